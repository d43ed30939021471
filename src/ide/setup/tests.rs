use super::Setup;
use crate::ide::{Change, View};
use crate::source::NoFiles;
use crate::syntax::ast::Kind;
use crate::syntax::{Form, is_placeholder};

type Edit<'a> = &'a dyn Fn(&Setup<'_>) -> Result<Change, String>;

fn edited(text: &str, edit: Edit<'_>) -> String {
    let view = View::new("test", text, &NoFiles);
    let change = view.setup(0).and_then(|setup| edit(&setup));
    change.map_or_else(|refusal| format!("refused: {refusal}"), |change| change.made_in(text))
}

/// The text after picking the offer whose words start so.
fn chosen(text: &str, start: &str, values: &[&str]) -> String {
    edited(text, &|setup| {
        let index = setup.offers().iter().position(|it| it.words.join("_").starts_with(start));
        setup.choose(index.unwrap(), values)
    })
}

#[test]
fn a_new_piece_is_in_play_under_a_free_name() {
    let text = "tile {\r\n  grid { .B } // tray\r\n  pieces soma\r\n}";
    let change = View::new("test", text, &NoFiles).setup(0).unwrap().add_piece().unwrap();
    let rows = "      .....\r\n".repeat(4);
    let piece = format!("piece C {{\r\n{rows}  }}\r\n  pieces soma, C\r\n}}");
    assert_eq!(change.made_in(text), format!("tile {{\r\n  grid {{ .B }} // tray\r\n  {piece}"));
    assert_eq!(change.made_in(text)[change.cursor..], piece);
    assert_eq!(
        edited("tile { grid 2 x 3; piece a 1 x 1; find }", &|it| it.add_built_in("domino")),
        "tile { grid 2 x 3; piece a 1 x 1; pieces a, domino; find }"
    );
}

#[test]
fn copies_go_where_the_piece_is_listed() {
    let cases = [
        ("piece a 1 x 1; piece b 1 x 2", 1, "piece a 1 x 1; piece b 1 x 2; pieces a, 0..2 fixed b"),
        ("pieces L3, any domino", 1, "pieces L3, 0..2 fixed domino"),
        ("pieces 3 { AA }", 0, "pieces 0..2 fixed { AA }"),
        ("piece a 1 x 1; pieces L3", 1, "piece a 1 x 1; pieces L3, 0..2 fixed a"),
    ];
    let spec = |pieces| format!("tile {{ grid 2 x 3; {pieces}; count }}");
    for (old, index, new) in cases {
        assert_eq!(edited(&spec(old), &|it| it.set_usage(index, "0..2", "fixed")), spec(new));
    }
    for copies in ["1; find", "3..1", "."] {
        let text = edited(&spec("pieces L3"), &|it| it.set_usage(0, copies, ""));
        assert!(text.starts_with("refused"), "{text}");
    }
}

#[test]
fn a_piece_is_renamed_and_removed_wherever_it_stands() {
    let text = "piece a 1 x 2\ntile { grid { a.. / ... }; pieces a, 4 monomino; weight 2 for a, monomino; place a at (1, 1..2) }";
    assert_eq!(
        edited(text, &|it| it.rename_piece(0, " my bar")),
        "piece my_bar 1 x 2\ntile { grid { my_bar . . / .      . . }; pieces my_bar, 4 monomino; weight 2 for my_bar, monomino; place my_bar at (1, 1..2) }"
    );
    assert_eq!(
        edited(text, &|it| it.remove_piece(0)),
        "\ntile { grid { ... / ... }; pieces 4 monomino; weight 2 for monomino }"
    );
    for name in ["monomino", "", "2", "a; find", "count"] {
        assert!(edited(text, &|it| it.rename_piece(0, name)).starts_with("refused"), "{name}");
    }
    let shared = "piece a 1 x 2\ntile { grid 1 x 3; pieces a, I3 }\ntile { grid 1 x 2; pieces a }";
    assert_eq!(edited(shared, &|it| it.remove_piece(0)), shared.replace("a, ", ""));
    assert_eq!(edited(shared, &|it| it.rename_piece(0, "b")), shared.replace(" a", " b"));
    let lines = "tile {\n  grid 1 x 2\n  piece a {\n    XX\n  } // bar\n  pieces a\n  find\n}";
    assert_eq!(edited(lines, &|it| it.remove_piece(0)), "tile {\n  grid 1 x 2\n  find\n}");
}

#[test]
fn every_drawing_follows_the_lattice_and_comes_back() {
    let square = "tile {\n    grid {\n        ..#\n        ...\n    }\n    piece a {\n        X.\n        XX\n    }\n}";
    let hex = edited(square, &|it| it.set_lattice(1));
    assert!(
        hex.starts_with("tile {\n    lattice hex\n    grid {\n        . . #\n         . . .\n"),
        "{hex}"
    );
    for (first, second) in [(1, 2), (2, 1), (3, 1), (2, 3)] {
        let mut text = square.to_owned();
        for index in [first, second, 0] {
            text = edited(&text, &|it| it.set_lattice(index));
        }
        assert_eq!(text, square);
    }
    let outside =
        edited("piece a { XX }\ntile { grid 2 x 2; pieces any a }", &|it| it.set_lattice(1));
    assert_eq!(outside, "lattice hex\npiece a {\n    X X\n}\ntile { grid 2 x 2; pieces any a }");
    for rest in
        ["2 x 2 x 2; piece a 1 x 1", "2 x 2; pieces L3", "2 x 2; piece a 1 x 1; leave (1, 2)"]
    {
        let text = edited(&format!("tile {{ grid {rest} }}"), &|it| it.set_lattice(1));
        assert!(text.starts_with("refused"), "{text}");
    }
}

#[test]
fn a_question_brings_the_choose_that_it_needs() {
    let spec = |rest: &str| format!("spread {{ grid {rest} }}");
    let cases: [(_, _, &[&str], _); 6] = [
        (
            "{ *. }; target (1, 2); choose 1 anywhere; minimize time expect 0",
            "What is the shortest",
            &[],
            "{ *. }; target (1, 2); find path",
        ),
        (
            "2 x 2; choose 2 anywhere; minimize time",
            "How few sensors",
            &["3"],
            "2 x 2; choose anywhere; minimize sources within 3",
        ),
        (
            "2 x 2; choose anywhere; minimize sources within 3",
            "How soon",
            &[],
            "2 x 2; choose 1 anywhere; minimize time",
        ),
        ("{ o.o }; minimize sources within 3", "How soon", &[], "{ o.o }; choose 1; minimize time"),
        (
            "{ *. }; maximize reached within 3; minimize time",
            "How much",
            &["1"],
            "{ *. }; maximize reached within 1; minimize time",
        ),
        ("{ *. }; moves king", "Steps are a knight", &[], "{ *. }; moves knight"),
    ];
    for (old, start, values, new) in cases {
        assert_eq!(chosen(&spec(old), start, values), spec(new));
    }
    let net = "fold { grid { .1.. / 2345 / .6.. }; find }";
    assert_eq!(chosen(net, "Which face", &["2"]), net.replace("find", "find opposite of 2"));
    for value in ["", "1; find path", "x"] {
        assert!(chosen(&spec("{ *. }"), "How much", &[value]).starts_with("refused"), "{value}");
    }
}

#[test]
fn only_questions_with_a_meaning_suit() {
    let suited = |text: &str| {
        let view = View::new("test", text, &NoFiles);
        let setup = view.setup(0).unwrap();
        let offers = setup.offers().into_iter().enumerate().filter(|(index, offer)| {
            let values = Vec::from_iter(offer.values.iter().map(String::as_str));
            offer.is_question && setup.choose(*index, &values).is_ok()
        });
        String::from_iter(offers.map(|(_, offer)| offer.words.join("_")))
    };
    let cases = [
        (
            "tile { grid 2 x 3; pieces 3 domino }",
            "How many solutions",
            "slide|covered|few pieces will|weighs",
        ),
        (
            "tile { grid 2 x 3 x 2; pieces any domino; allow gaps }",
            "slide|covered|many pieces fit",
            "weighs",
        ),
        ("tile { grid 2 x 3; pieces any domino }", "few pieces will", "many pieces fit"),
        ("tile { grid 2 x 3; pieces any domino, any L3 }", "many pieces fit", "covered"),
        ("spread { grid 3 x 3 }", "sensors|soon", "route|walls"),
        ("spread { grid 3 x 3; target (1, 1) }", "sensors", "route"),
        ("spread { grid { *.. }; target (1, 3) }", "route|few new walls", "pieces"),
        ("fold { grid { .1.. / 2345 / .6.. } }", "opposite|fold up", "nets"),
    ];
    for (text, present, absent) in cases {
        let all = suited(text);
        assert!(present.split('|').all(|words| all.contains(words)), "{text}: {all}");
        assert!(!absent.split('|').any(|words| all.contains(words)), "{text}: {all}");
    }
}

#[test]
fn an_offer_has_the_placeholders_of_its_spelling() {
    for (&form, &kind) in
        Form::all().iter().flat_map(|form| Kind::ALL.iter().map(move |it| (form, it)))
    {
        let Some(offer) = form.offer(kind) else { continue };
        let own = Vec::from_iter(form.spelling().split(' ').filter(|word| is_placeholder(word)));
        assert_eq!(Vec::from_iter(offer.split(' ').filter(|word| own.contains(word))), own);
    }
}

#[test]
fn no_half_typed_text_makes_a_change_panic() {
    let text = "piece é 1 x 2\ntile { grid { é. / .. }; leave (1, 1)\n piece p {\n X // é\n }\n pieces é, p; count }";
    let mut edits = 0;
    for (end, _) in text.char_indices() {
        for text in [text[..end].to_owned(), text[..end].to_owned() + "é" + &text[end..]] {
            let view = View::new("test", &text, &NoFiles);
            let Ok(setup) = view.setup(end) else { continue };
            let all = [
                setup.add_piece(),
                setup.remove_piece(0),
                setup.rename_piece(1, "q"),
                setup.set_usage(0, "2", ""),
                setup.set_lattice(3),
                setup.choose(0, &[]),
            ];
            for change in all.into_iter().flatten() {
                assert!(change.made_in(&text).is_char_boundary(change.cursor), "{text}");
                edits += 1;
            }
        }
    }
    assert!(edits > 100, "{edits}");
}

#[test]
fn a_grid_that_comes_on_standard_input_is_missing_but_no_mistake() {
    for text in ["spread { grid from \"-\" }", "spread for map in \"-\" { grid from $map }"] {
        let view = View::new("test", text, &NoFiles);
        assert!(view.errors().is_empty() && view.first_run(0).is_none(), "{text}");
    }
    assert_eq!(View::new("test", "use \"-\"", &NoFiles).errors().len(), 1);
}
