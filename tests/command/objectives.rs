//! `place`, best tilings, hints and challenges, as a user meets them.

use std::collections::{BTreeMap, BTreeSet};

use puzzlespec::record::{Record, Solution, Tiling};

use super::{Desk, Ran};

fn json(spec: &str) -> Ran {
    Desk::new().run(&["run", "--format", "json", "--threads", "1", "-e", spec])
}

fn tilings(ran: &Ran) -> Vec<Tiling> {
    let tiling = |record| match record {
        Record::Solution(Solution::Tiling(tiling)) => Some(tiling),
        _ => None,
    };
    ran.records().into_iter().filter_map(tiling).collect()
}

/// The texts of an SVG file, and the colours that its cells are filled with.
fn drawn(desk: &Desk, name: &str) -> (Vec<String>, BTreeSet<String>) {
    let text = String::from_utf8(desk.read(name)).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let cells = document.descendants().filter(|node| node.has_attribute("data-shade"));
    (
        texts.filter_map(|node| node.text()).map(String::from).collect(),
        cells.filter_map(|node| node.attribute("fill")).map(String::from).collect(),
    )
}

#[test]
fn a_placement_that_cannot_be_says_why() {
    for (statements, message) in [
        ("pieces 2 L3; place L3 at (1, 1..2)", "`L3` has 3 cells, but is placed on 2"),
        ("pieces 2 L3; place L3 at (1, 1..3)", "these cells are not the shape of `L3`"),
        (
            "pieces 3 fixed domino; place domino at (1..2, 1)",
            "`domino` cannot turn to lie on these cells",
        ),
        (
            "pieces domino, O4; place domino at (1..2, 1); place domino at (1..2, 3)",
            "`domino` is placed 2 times, but has 1 copy",
        ),
        (
            "pieces any domino; place domino at (1, 1..2); place domino at (1, 2..3)",
            "two pieces are placed on (1, 2)",
        ),
        (
            "pieces any domino; leave (1, 1); place domino at (1, 1..2)",
            "a piece is placed on (1, 1), which is left uncovered",
        ),
        ("pieces any domino; place dommino at (1, 1..2)", "no piece `dommino` is in play"),
    ] {
        let ran = json(&format!("tile {{ grid 2 x 3; {statements} }}"));
        assert_eq!((ran.status, &*ran.diagnostics()[0].message), (2, message));
    }
    let first = |spec| json(spec).diagnostics().remove(0).message;
    assert_eq!(
        first("tile { grid { .#. }; pieces any domino; place domino at (1, 1..2) }"),
        "`domino` is placed on the wall at (1, 2)"
    );
    assert_eq!(
        first("tile { grid { I.... / ..... }; pieces I, any domino; place domino at (1, 1..2) }"),
        "`domino` is placed on (1, 1), which is a clue for `I`"
    );
}

#[test]
fn a_gap_in_a_piece_that_is_the_grid_is_a_wall() {
    let spec = |grid, cells| {
        format!(
            "tile {{ grid {grid}; pieces any domino, monomino; place domino at {cells}; count }}"
        )
    };
    for grid in ["X", "{ #.# / ... / #.# }"] {
        let message = json(&spec(grid, "(1, 1..2)")).diagnostics().remove(0).message;
        assert_eq!(message, "`domino` is placed on the wall at (1, 1)");
    }
}

#[test]
fn the_fix_for_a_drawn_copy_follows_a_picture_of_several_lines() {
    let spec = "tile {\n  grid {\n    LL..\n    L...\n    ....\n  }\n  piece L { #. / ## }\n  pieces 4 L\n  count\n}";
    let edit = json(spec).diagnostics().remove(0).fixes.remove(0).edits.remove(0);
    assert_eq!(spec[..edit.offset].lines().last(), Some("  }"));
}

#[test]
fn the_fix_for_a_drawn_copy_places_it() {
    let spec =
        "tile {\n  grid { LL.. / L... / .... }\n  piece L { #. / ## }\n  pieces 4 L\n  count\n}";
    let ran = json(spec);
    assert_eq!((ran.codes(), ran.values()), (vec!["drawn-not-placed".into()], vec!["4".into()]));
    let edit = ran.diagnostics().remove(0).fixes.remove(0).edits.remove(0);
    assert_eq!(edit.text, "\n  place L at (1, 1..2), (2, 1)");
    let fixed = json(&spec.replacen(".... }", &format!(".... }}{}", edit.text), 1));
    assert_eq!((fixed.codes(), fixed.values()), (vec![], vec!["2".into()]));
}

#[test]
fn the_printed_statements_set_each_challenge() {
    for puzzle in [
        "grid 4 x 4; pieces any box 1 x 2",
        "grid 2 x 2 x 3; pieces 4 { @. / @@ }",
        "lattice hex; grid 3 x 4; pieces any trihexes",
        "lattice triangle; grid hexagon 2; pieces any polyiamonds 4",
    ] {
        let spec = format!("tile {{ {puzzle}; list challenges 2 with 3 givens expect 2 }}");
        let ran = Desk::new().run(&["run", "-e", &spec]);
        let lines = ran.out.lines().map(str::trim).filter(|line| line.starts_with("place "));
        let statements = Vec::from_iter(lines);
        assert_eq!((ran.status, statements.len()), (0, 6), "{}{}", ran.out, ran.err);
        for givens in statements.chunks(3) {
            let set = json(&format!("tile {{ {puzzle}; {}; count }}", givens.join("; ")));
            assert_eq!(set.values(), ["1"], "{givens:?}");
        }
    }
}

#[test]
fn a_hint_shows_only_what_is_forced() {
    let spec = "tile { grid { ..#... / ..#### }; pieces any domino, I3; find forced }";
    let desk = Desk::new();
    let ran = desk.run(&["run", "-e", spec, "--svg", "hint.svg"]);
    assert!(ran.out.contains(".  .  #  I3 I3 I3"), "{}", ran.out);
    assert!(
        !ran.out.contains("= domino") && !drawn(&desk, "hint.svg").0.contains(&"domino".into())
    );
    let placements = tilings(&json(spec)).remove(0).placements;
    let given = placements.iter().filter(|placement| placement.given);
    assert_eq!(Vec::from_iter(given.map(|placement| &*placement.piece)), ["I3"]);
}

#[test]
fn the_weights_in_a_record_are_a_proof() {
    let ran = json("tile for n in 6, 7 { grid 7 x 7; pieces $n.. X; allow gaps; maximize pieces }");
    assert_eq!(ran.values(), ["6", "none"]);
    let (bound, none) = (tilings(&ran).remove(0).proof, ran.answers().remove(1).reason);
    for proof in [bound.unwrap(), none.unwrap()] {
        let weights = BTreeMap::from_iter(proof.cells.iter().copied().zip(proof.weights.clone()));
        let cross = |(r, c): (u32, u32)| -> i64 {
            let cells = [(r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)];
            cells.iter().filter_map(|&(row, column)| weights.get(&[row, column, 1])).sum()
        };
        let lightest = (2..7).flat_map(|r| (2..7).map(move |c| (r, c))).map(cross).min().unwrap();
        assert!(weights.values().all(|&weight| weight > 0));
        assert!(7 * lightest > weights.values().sum(), "{proof:?}");
    }
}

#[test]
fn a_card_shows_its_givens_and_the_pieces_left_in_the_colours_of_the_key() {
    let desk = Desk::new();
    let spec = "tile { grid 3 x 3 x 3; pieces soma; list challenges 2 with 3 givens }";
    assert_eq!(desk.run(&["run", "-e", spec, "--questions", "q.svg", "--svg", "a.svg"]).status, 0);
    let ((cards, card_colors), (key, key_colors)) = (drawn(&desk, "q.svg"), drawn(&desk, "a.svg"));
    for words in ["challenge 1", "challenge 2", "layer 1 is the bottom", "V", "P"] {
        assert!(cards.contains(&words.into()) && key.contains(&words.into()), "{words}");
    }
    assert_eq!((key_colors.len(), card_colors.difference(&key_colors).count()), (7, 1));
}

#[test]
fn a_piece_has_one_colour_whatever_else_is_in_play() {
    let colors = |puzzle: &str| {
        let desk = Desk::new();
        desk.run(&["run", "-e", &format!("tile {{ {puzzle} }}"), "--svg", "a.svg"]);
        drawn(&desk, "a.svg").1
    };
    let (two, three) = (colors("grid 3 x 5; pieces X, 2 U"), colors("grid 3 x 5; pieces P, U, V"));
    assert_eq!((two.len(), three.len(), two.intersection(&three).count()), (2, 3, 1));
}

#[test]
fn the_badge_of_a_reason_leaves_its_clue_clear() {
    let desk = Desk::new();
    desk.run(&[
        "run",
        "-e",
        "tile { grid { X.... / ..... / ..... }; pieces X, 2 U }",
        "--svg",
        "a.svg",
    ]);
    let text = String::from_utf8(desk.read("a.svg")).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let clue = document.descendants().find(|node| node.text() == Some("X")).unwrap();
    let badge = clue.next_siblings().find(|node| node.has_tag_name("circle")).unwrap();
    let number =
        |node: roxmltree::Node<'_, '_>, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let clear = number(clue, "x") - number(clue, "font-size") / 2.0;
    assert!(number(badge, "cx") + number(badge, "r") <= clear + 0.5);
}
