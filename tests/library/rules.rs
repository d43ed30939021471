//! What goes with pieces that are kept apart, weighed or made of balls: pictures, painting and export.

use std::collections::BTreeSet;

use puzzlespec::editor::{Side, View};
use puzzlespec::{Options, Spec};
use roxmltree::Document;

use crate::worksheets::{words, worksheet};

fn value(text: &str) -> String {
    let spec = Spec::parse("spec", text).unwrap();
    let run = spec.runs().next().unwrap();
    run.queries().next().unwrap().solve(&Options::new()).value().unwrap().to_string()
}

#[test]
fn a_worksheet_states_the_rule_and_shows_the_weights() {
    let text = "tile { grid 3 x 4; pieces any L3, 0..1 domino; allow gaps; keep apart at corners
        weight 2.5 for L3; maximize weight }";
    let words = words(&worksheet(text).questions_to_svg());
    for phrase in [
        "greatest weight",
        "not even at a corner",
        "L3, as often as you like, weight 2.5",
        "domino, at most once, weight 1",
    ] {
        assert!(words.contains(phrase), "{phrase}: {words}");
    }
}

#[test]
fn each_ball_is_a_circle_over_its_hollow() {
    let svg = worksheet("tile { lattice sphere; grid pyramid 2; pieces any monomino }")
        .questions_to_svg();
    let document = Document::parse(&svg).unwrap();
    let circles = document.descendants().filter(|node| node.has_tag_name("circle"));
    let rows =
        Vec::from_iter(circles.map(|node| node.attribute("cy").unwrap().parse::<f64>().unwrap()));
    assert_eq!([rows[0], rows[2], rows[4]], [rows[1], rows[3], rows[0].midpoint(rows[2])]);
}

#[test]
fn a_painted_pyramid_is_a_picture_of_the_other_balls() {
    let text = "tile { lattice sphere; grid pyramid 2; pieces any monomino; maximize pieces }";
    let view = View::parse("draft", text);
    let canvas = view.canvas(text.find("grid").unwrap()).unwrap();
    let edited = |(range, new): (std::ops::Range<usize>, String)| {
        format!("{}{new}{}", &text[..range.start], &text[range.end..])
    };
    assert!(canvas.can_have_layers() && canvas.corners([1, 1, 2]).len() > 8);
    assert_eq!([[1, 1, 2], [2, 2, 2]].map(|ball| canvas.brush(ball)), [Some(0), Some(1)]);
    assert_eq!(value(&edited(canvas.paint(&[[1, 2, 1]], 1).unwrap())), "4");
    assert_eq!(value(&edited(canvas.paint(&[[2, 2, 2]], 0).unwrap())), "6");
    assert_eq!(value(&edited(canvas.grow(Side::Back).unwrap())), "14");
}

#[test]
fn the_exported_exact_covers_keep_the_pieces_apart() {
    fn covers(primary: &[&str], options: &[BTreeSet<&str>]) -> usize {
        let Some((item, rest)) = primary.split_first() else { return 1 };
        let after = |taken: &BTreeSet<&str>| {
            let rest = Vec::from_iter(rest.iter().copied().filter(|item| !taken.contains(item)));
            covers(
                &rest,
                &Vec::from_iter(options.iter().filter(|it| it.is_disjoint(taken)).cloned()),
            )
        };
        options.iter().filter(|option| option.contains(item)).map(after).sum()
    }
    for puzzle in [
        "grid 3 x 4; pieces any domino; allow gaps; keep apart",
        "grid 3 x 4; pieces L3, domino; allow gaps; keep apart at corners",
        "grid 3 x 3; pieces any polyominoes 1..3; keep alike apart",
        "lattice sphere; grid pyramid 3; pieces I3, any domino; allow gaps; keep apart",
    ] {
        let text = format!("tile {{ {puzzle}; count }}");
        let export = Spec::parse("spec", &text).unwrap().runs().next().unwrap().to_dlx().unwrap();
        let mut lines = export.lines().filter(|line| !line.starts_with('|'));
        let primary =
            Vec::from_iter(lines.next().unwrap().split(' ').take_while(|&item| item != "|"));
        let options = Vec::from_iter(lines.map(|line| line.split(' ').collect()));
        assert_eq!(covers(&primary, &options).to_string(), value(&text), "{puzzle}");
    }
}

#[test]
fn a_flat_piece_takes_half_a_turn_in_a_slanted_plane() {
    // The boards mirror each other, so the rotations of the whole lattice fit it into only one.
    let piece = "{ XXX / ... / --- / X.. / ... }";
    let count =
        |board| value(&format!("tile {{ lattice sphere; grid {board}; piece p {piece}; count }}"));
    assert_eq!(count("{ #.# / --- / ... }"), "1");
    assert_eq!(count("{ ##. / --- / ... }"), "1");
}
