//! A sheet states every rule that its key depends on, and leaves nothing out without saying so.

use std::collections::BTreeSet;

use puzzlespec::Sheet;
use roxmltree::Document;

use crate::worksheets::{filled, texts, words, worksheet};

fn asked(spec: &str) -> String {
    words(&worksheet(spec).questions_to_svg())
}

fn answered(spec: &str) -> String {
    filled(Sheet::new(), spec).to_svg()
}

/// The attribute of each element that has it.
fn attributes(svg: &str, tag: &str, name: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(tag));
    elements.filter_map(|node| node.attribute(name).map(String::from)).collect()
}

/// Each spec has `@` for a part that it may do without, and only with that do both sheets have the words.
#[test]
fn each_rule_is_on_the_sheet_and_its_key() {
    let tile = "tile { grid 3 x 4; pieces any domino, any L3; @; count }";
    let spread = "spread { grid { o..o / .#.. / *..o }; choose 1; @; minimize total time }";
    for (spec, part, rule) in [
        ("tile { grid 2 x 4; pieces any @ domino; count }", "fixed", "no turning or flipping"),
        ("tile { grid 2 x 4; pieces any @ L4; count }", "one-sided", "not flip it over"),
        ("tile { grid 1 x 2; pieces @ domino; count }", "0..1", "once, or not at all"),
        ("tile { grid 2 x 4; pieces any domino; count @ }", "distinct", "reflection count as one"),
        (tile, "allow gaps", "Cells may stay empty"),
        (tile, "keep alike apart", "No two copies of one piece may share an edge"),
        (tile, "place domino at (1, 1..2)", "The pieces on the board stay there"),
        (
            "tile { colors R G; grid { RG }; piece p { RR }; @; count }",
            "allow R on G",
            "R may also lie on G",
        ),
        ("tile { grid 1 x 2 x 2; pieces 2 domino; count @ }", "separable", "must slide into place"),
        (
            "tile { grid 1 x 2 x 2; pieces L3, monomino; @; count separable }",
            "group L3, monomino",
            "L3 and monomino need not come apart",
        ),
        (spread, "reach candidates", "The cells that count are the candidates, and"),
        (spread, "reach largest region", "only the largest region counts"),
        (spread, "target (1, 2)", "The cells that count are the targets"),
        (spread, "moves knight", "even over walls"),
        (spread, "cost 2 for (1, 2)", "as many ticks as the cell that it enters shows"),
        (spread, "weight 2 for (1, 2)", "as often as its weight says"),
        (spread, "moves king; cost 1.5 for diagonals", "A diagonal move takes 1.5 times as long"),
        ("spread { grid 2 x 2 @ ; source (1, 1) }", "x 2", "or one layer up or down"),
        (
            "fold { into box 1 x 1 x 2; @; find net }",
            "keep faces",
            "Each face must stay in one piece",
        ),
        ("fold { @; find net }", "allow cuts", "You may cut between squares"),
    ] {
        let sheet = worksheet(&spec.replace('@', part));
        for sheet in [sheet.questions_to_svg(), sheet.to_svg()].map(|svg| words(&svg)) {
            assert!(sheet.contains(rule), "{part}: {sheet}");
        }
        assert!(!asked(&spec.replace("@;", "").replace('@', "")).contains(rule), "{part}");
    }
}

#[test]
fn pieces_that_differ_say_their_own_rules_in_words() {
    let sheet =
        asked("tile { grid 4 x 4; pieces 0..2 L4, 1..3 fixed T4, 2 one-sided S4, O4; find }");
    for words in [
        "L4, at most 2 times",
        "T4, 1 to 3 times, no turning or flipping",
        "S4, 2 times, no flipping",
    ] {
        assert!(sheet.contains(words) && !sheet.contains(".."), "{words}: {sheet}");
    }
}

#[test]
fn a_rule_is_said_once_or_with_each_run_that_has_it() {
    let sheet = asked(
        "spread for wall in 1, 2 { grid 1 x 3; source (1, 1); cost $wall for (1, 3); minimize time; minimize total time }",
    );
    assert_eq!(sheet.matches("starts on each source").count(), 1);
    let [first, second] = ["1. A move takes one tick.", "2. A move takes as many ticks"];
    assert!(sheet.contains(first) && sheet.contains(second), "{sheet}");
}

#[test]
fn only_the_rarer_kind_of_cell_is_marked() {
    let circles = |board: &str| {
        let svg =
            worksheet(&format!("tile {{ {board}; pieces any domino; count }}")).questions_to_svg();
        attributes(&svg, "circle", "r").len()
    };
    // The key has the sign too, and a ring has a pale rim.
    assert_eq!(circles("grid 3 x 3; allow gaps"), 0);
    assert_eq!(circles("grid { ... / .?. / ... }"), 2);
    assert_eq!(circles("grid { ??? / ?.? / ??? }"), 4);
    assert_eq!(circles("legend { optional: e; open: others }; grid { a b c / d e f }"), 2);
}

#[test]
fn all_of_many_pieces_are_drawn_or_counted() {
    let sheet = asked("tile { grid 2 x 7; pieces 0..1 heptominoes; find }");
    assert_eq!(sheet.matches("P7_").count(), 108);
    let cards = asked(
        "tile { grid 2 x 7; pieces 0..1 heptominoes; allow gaps; list challenges 1 with 1 given }",
    );
    assert!(cards.contains("P7_108") && cards.contains("drawn after the cards"), "{cards}");
    let key = answered("tile { grid 2 x 7 x 2; pieces any domino, 0..1 heptominoes; find }");
    assert!(words(&key).contains("and 69 more pieces, not drawn"));
}

#[test]
fn cards_are_numbered_through_the_sheet_as_in_the_key() {
    let sheet = worksheet(
        "tile for givens in 9, 10 { grid 2 x 12; pieces 12 domino; list challenges 80 with $givens givens }",
    );
    let numbers = Vec::from_iter((1..=160).map(|number| format!("challenge {number}")));
    for svg in [sheet.questions_to_svg(), sheet.to_svg()] {
        assert_eq!(
            Vec::from_iter(texts(&svg).into_iter().filter(|it| it.starts_with("challenge"))),
            numbers
        );
    }
    let page = sheet.questions_to_html();
    let card = page.split("<figure>").nth(81).unwrap().split("</svg>").next().unwrap();
    assert!(card.contains(">challenge 81<") && card.contains("Use each piece"));
}

#[test]
fn cards_that_are_missing_are_owned_up_to() {
    let cards = |query| asked(&format!("tile {{ grid 2 x 4; pieces 4 domino; {query} }}"));
    let none = cards("list challenges 2 with 0 givens");
    assert!(none.contains("There is no card") && !none.contains("only one way"), "{none}");
    assert!(cards("list challenges 9 with 3 givens").contains("only 4 of 9 challenges were found"));
    assert!(cards("leave (1, 1); minimize givens").contains("There is no card"));
    let many = asked("tile { grid 2 x 16; pieces 16 domino; list challenges 510 with 15 givens }");
    assert!(many.contains("showing the first 500 of 510"));
}

#[test]
fn no_more_is_asked_for_than_there_is() {
    for (spec, words) in [
        ("fold { list nets 12 }", "Draw 11 different nets"),
        ("fold { into box 1 x 1 x 2; into cube; find net }", "if that can be done"),
        ("fold { grid { .a.. / bcde / .f.. }; list views 30 }", "Draw 24 different views"),
        ("tile { grid 2 x 3; pieces any domino; list 5 }", "Find 3 ways"),
        ("tile { grid 3 x 3; pieces any domino; list 5 }", "if there are any"),
    ] {
        assert!(asked(spec).contains(words), "{spec}");
    }
}

#[test]
fn a_question_grows_to_show_what_it_must_or_says_what_it_lacks() {
    let wide = "spread { grid 3 x 90; source (1, 1); cost 777 for (2, 1..90) }";
    let weighty =
        "spread { grid 3 x 90; source (1, 1); weight 777 for (2, 1..90); minimize total time }";
    let clue = "tile { piece Rectangle 1 x 2; grid { Rectangle . / . . }; pieces any Rectangle }";
    let net = format!("fold {{ grid {{ x{} }} }}", "y".repeat(59));
    let gaps = format!("tile {{ grid {{ ?{} }}; pieces any domino }}", ".".repeat(100));
    for (spec, shown, count, lack) in [
        (wide, "777", 91, "the costs"),
        (weighty, "777", 91, "the weights"),
        (clue, "Rectangle", 1, "the clues"),
        (&net, "y", 59, "the labels"),
        (&gaps, "may stay empty", 1, "the marks for ‘may stay empty’"),
    ] {
        let sheet = texts(&worksheet(spec).questions_to_svg());
        assert!(sheet.iter().filter(|&text| text == shown).count() >= count, "{sheet:?}");
        assert!(
            !sheet.join(" ").contains("too small") && !sheet.join(" ").contains('…'),
            "{sheet:?}"
        );
        let small =
            words(&filled(Sheet::new().with_questions().cell_size(1.5), spec).questions_to_svg());
        assert!(small.contains(&format!("too small to show {lack}")), "{small}");
    }
    assert!(
        asked("spread { grid 300 x 300; source (1, 1); cost 2 for (2, 2) }")
            .contains("and the costs")
    );
}

#[test]
fn a_long_name_runs_along_its_piece_or_is_spelled_out() {
    let name = |shape| {
        words(&answered(&format!(
            "tile {{ piece Rectangular {shape}; piece b 1 x 1; grid {shape}; pieces Rectangular, 0..1 b }}"
        )))
    };
    assert!(!name("3 x 1").contains('…'));
    assert!(name("1 x 1").contains("cut short: Rectangular"));
}

#[test]
fn only_a_sweep_over_a_set_is_mixed() {
    let answers = |values| {
        let key = worksheet(&format!("fold for net in {values} {{ grid $net; into open cube }}"))
            .to_svg();
        let words =
            texts(&key).into_iter().filter_map(|text| Some(text.split_once(". ")?.1.to_owned()));
        Vec::from_iter(words.filter(|word| word == "yes" || word == "no")).join(" ")
    };
    let in_order = "yes no yes yes no yes no no yes yes yes yes";
    assert_eq!(answers("F, I, L, N, P, T, U, V, W, X, Y, Z"), in_order);
    assert_ne!(answers("each pentominoes"), in_order);

    let sheet = worksheet("fold for net in each hexominoes { grid $net }");
    let sizes = |page: &str| {
        let boxes = page.split("<div class=\"stage\">").skip(1);
        Vec::from_iter(boxes.map(|stage| {
            stage.split("viewBox=").nth(1).unwrap().split(" font").next().unwrap().to_owned()
        }))
    };
    assert_eq!(sizes(&sheet.questions_to_html()), sizes(&sheet.to_html()));
}

#[test]
fn what_is_named_after_a_colour_has_it() {
    let is_red = |fill: &String| {
        let channel =
            |at| i32::from_str_radix(fill.get(at..at + 2).unwrap_or("0"), 16).unwrap_or(0);
        channel(1) > channel(3) + 80 && (channel(3) - channel(5)).abs() < 25
    };
    let sheet =
        worksheet("fold { grid { . Red . . / a b c d / . e . . }; find; find view top Red }");
    let tiling = answered("tile { piece red 1 x 2; grid 1 x 2 }");
    for svg in [sheet.questions_to_svg(), sheet.to_svg(), tiling] {
        assert!(attributes(&svg, "path", "fill").iter().any(is_red));
    }
    let net = answered("fold { grid { . red . . / a b c d / . e . . } }");
    assert_eq!(attributes(&net, "path", "data-shade").len(), 2);
}

#[test]
fn what_could_be_read_upside_down_is_underlined() {
    let underlined = |net: &str| {
        let svg = worksheet(&format!("fold {{ grid {{ {net} }} }}")).questions_to_svg();
        let document = Document::parse(&svg).unwrap();
        let texts = document.descendants().filter(|node| node.has_attribute("text-decoration"));
        Vec::from_iter(texts.map(|node| node.text().unwrap())).join(" ")
    };
    assert_eq!(underlined(". 6 . . / 1 8 9 10 / . 69 . ."), "6 9");
    assert_eq!(underlined(".b.. / dnpa / .M.."), "d p");
}

#[test]
fn a_straight_seam_has_one_number() {
    for size in ["2 x 3 x 4", "35 x 60 x 90"] {
        let svg = answered(&format!("fold {{ into box {size}; find net }}"));
        let document = Document::parse(&svg).unwrap();
        let paper = document.descendants().find(|node| node.has_attribute("data-paper")).unwrap();
        let texts = paper.descendants().filter(|node| node.has_tag_name("text"));
        assert_eq!(String::from_iter(texts.filter_map(|node| node.text())), "11223344556677");
    }
}

#[test]
fn an_open_tray_is_a_cross_that_fits_the_page() {
    for rule in ["", "keep faces;"] {
        let spec = format!("fold {{ into open box 10 x 12 x 2; {rule} find net }}");
        let sheet = words(&filled(Sheet::new().cell_size(10.0), &spec).to_svg());
        assert!(
            sheet.contains("mountain fold") && !sheet.contains("larger than a page"),
            "{sheet}"
        );
    }
}

#[test]
fn each_piece_in_a_pile_of_balls_has_its_own_colour() {
    let svg = answered("tile { lattice sphere; grid pyramid 4; pieces 9 L3, domino, monomino }");
    assert_eq!(BTreeSet::from_iter(attributes(&svg, "g", "data-shade")).len(), 11);
}

#[test]
fn an_author_gets_the_help_of_a_reason_and_a_class_does_not() {
    let spec = "spread { grid { ....#. }; choose 1 anywhere; minimize time }";
    assert!(words(&answered(spec)).contains("reach largest region"));
    assert!(!asked(spec).contains("reach largest region"));
}
