use super::format::tests::{examples, perturbed};
use super::{Highlight, View};
use crate::source::NoFiles;
use crate::syntax::ast::Kind;
use crate::syntax::{Form, is_placeholder};

/// A view, and the offset that `|` marks.
fn view_at(marked: &str) -> (View, usize) {
    (View::new("a.puzzle", &marked.replacen('|', "", 1), &NoFiles), marked.find('|').unwrap())
}

fn completions(marked: &str) -> String {
    let (view, offset) = view_at(marked);
    view.completions(offset).iter().map(|one| one.text()).collect::<Vec<_>>().join(", ")
}

fn hover(marked: &str) -> String {
    let (view, offset) = view_at(marked);
    let hover = view.hover(offset);
    hover.map_or(String::new(), |hover| format!("{}\n\n{}", hover.figure(), hover.meaning()))
}

#[test]
fn completion_knows_where_it_is() {
    let cases = [
        (
            "|",
            "fold, tile, spread, piece, grid, set, use, lattice square, lattice hex, lattice triangle, lattice sphere, colors",
        ),
        ("tile t |", "for"),
        ("tile for n |", "in"),
        ("tile for n in |", "each"),
        ("tile for n in 1..9 |", "step, for"),
        ("tile for p in each soma |", "except, for"),
        ("tile for p in each trominoes except |", "I3, L3, for"),
        ("tile { leave | }", "border"),
        ("tile { count distinct | }", "expect, up to rotation"),
        ("tile { grid from \"a\" | }", "skip, lines, columns"),
        ("spread { cost 2 for | }", "border"),
        ("fold { find view top a, | }", "bottom, front, back, left, right"),
        ("fold { into |", "cube, box, any box, solid, open cube, open box"),
        ("fold { count | }", "expect, nets"),
        ("fold { find expect |}", "some, none"),
        ("spread { moves k| }", "orthogonal, king, king without corners, knight"),
        ("spread { maximise safe with 3 | }", "walls"),
        ("fold { into solid | }", "from"),
        ("piece p |", "from, hexagon, triangle, pyramid"),
        ("grid g |", "from, hexagon, triangle, pyramid"),
        ("tile { count expect 1, | }", "some, none"),
        ("spread { choose 2 | }", "anywhere"),
        ("tile { legend { open: a; |} }", "open, wall, optional"),
        ("fold {\n legend {\n  |\n }\n}", "outside, face"),
        ("tile { legend { open: |} }", "others"),
        ("spread { legend { candidate: o| } }", ""),
        ("spread { legend { candidate: oth| } }", "others"),
        ("spread { target b| }", ""),
        ("grid é 2 x 2\ntile { grid |", "é, from, hexagon, triangle, pyramid"),
        ("tile for n in 1 for m in 2 {\n grid $|\n}", "$n, $m"),
        ("tile { pieces 2 soma except | }", "V, L, T, Z, A, B, P"),
        ("tile { pieces soma | }", "except"),
        ("tile { // co|\n}", ""),
        ("tile { grid {\n|\n} }", ""),
        ("use \"a|", ""),
    ];
    for (marked, expected) in cases {
        assert_eq!(completions(marked), expected, "in {marked}");
    }
    assert!(completions("tile {}\nti|").starts_with("fold, tile, spread"));
    assert!(completions("tile {\n  grid 2 x 2\n  co|\n}").starts_with("grid, legend, piece"));
    assert!(completions("set kit = L\ntile for p in each |").starts_with("kit, trominoes"));
    let pieces = completions(
        "set s = L\ntile { piece b 1 x 1 }\ntile {\n piece L 1 x 1\n pieces T,\n  |\n}",
    );
    assert!(
        pieces.starts_with("L, s, trominoes,")
            && pieces.ends_with("F, I, N, P, T, U, V, W, X, Y, Z"),
        "{pieces}"
    );
}

#[test]
fn hover_draws_pieces() {
    assert_eq!(hover("tile { pieces |U }"), "U\n#.#\n###\n\nA piece of 5 cells.");
    assert_eq!(
        hover("tile { piece U { o. / --- / oo }; pieces U| }"),
        "U\n#.\n---\n##\n\nA piece of 3 cells."
    );
    assert_eq!(
        hover("set |s = trominoes"),
        "I3    L3\n###   #.\n      ##\n\n2 different pieces, with 6 cells in all."
    );
    assert!(hover("tile { pieces soma except |L }").ends_with("A piece of 4 cells."));
    assert!(hover("tile { pieces fixed poly|ominoes 5 }").contains("and 27 more\n\n63 different"));
    assert!(
        hover("tile for p in each |squares 1..3 {}")
            .ends_with("3 different pieces, with 14 cells in all.")
    );
    assert!(hover("piece |big 4000 x 4000").contains("(4000 x 4000)"));
}

#[test]
fn hover_explains_the_whole_statement() {
    let cases = [
        ("tile { |count distinct }", "count distinct"),
        ("tile { |count\n find }", "count"),
        ("tile { |list expect 3 }", "list"),
        ("fold { into |any box }", "into any box"),
        ("tile { pieces |any L }", "any NAME"),
        ("spread { MAXIMISE safe with 1 |wall }", "maximize safe with K walls"),
        ("|fold die {}", "fold NAME { ... }"),
        ("|grid g 1 x 1", "grid NAME SHAPE"),
        ("tile { |grid g }", "grid SHAPE"),
        ("tile { count\n |expect 1 }", "expect VALUE, ..."),
        ("tile for n in 1..3,2x2 { grid |$n }", "for n in 1..3, 2x2"),
        ("tile for n in 1..9 |step 2 {}", "step N"),
        ("tile for p in |each soma {}", "each SET"),
        ("tile { pieces |box 1 x 2 }", "box SIZE"),
        ("tile { leave (1, 1), |border }", "border"),
        ("tile { place 2x2 |at (1..2, 1..2) }", "place PIECE at CELLS"),
        ("tile { allow a on b, c |on d }", "allow COLOR on COLOR, ..."),
        ("fold { find view top a, |left b }", "left LABEL"),
        ("tile { grid |hexagon 3 }", "hexagon N"),
        ("tile { grid |U }", "U"),
        ("tile { pieces squares 1..3 except |2x2 }", "2x2"),
        ("tile { legend { |Wall: x } }", "wall"),
    ];
    for (marked, form) in cases {
        assert_eq!(hover(marked).lines().next(), Some(form), "in {marked}");
    }
}

#[test]
fn every_form_in_the_table_is_offered_explained_and_highlighted() {
    for &kind in Kind::ALL {
        for form in Form::in_puzzle(Some(kind)) {
            let (head, words) = (kind.name(), form.spelling().split(' '));
            let offered = completions(&format!("{head} {{ | }}"));
            assert!(offered.split(", ").any(|one| one == form.words()), "{}", form.spelling());

            let words: Vec<_> =
                words.map(|word| if is_placeholder(word) { "1" } else { word }).collect();
            let marked = format!("{head} {{ |{} }}", words.join(" "));
            assert_eq!(
                hover(&marked),
                format!("{}\n\n{}", form.spelling(), form.meaning(Some(kind)))
            );
            let (view, offset) = view_at(&marked);
            let verb = (offset..offset + words[0].len(), Highlight::Keyword);
            assert!(view.highlights().any(|highlight| highlight == verb), "{marked}");
        }
    }
}

#[test]
fn every_role_has_a_meaning() {
    for &kind in Kind::ALL {
        for (role, _) in crate::check::lookup::roles(kind) {
            assert_ne!(
                hover(&format!("{} {{ legend {{ |{role}: a }} }}", kind.name())),
                "",
                "{role}"
            );
        }
    }
}

/// Asks everything about a place in a text, and holds each range to lying where it should.
fn survive(path: &str, text: &str, offset: usize) {
    let view = View::new(path, text, &NoFiles);
    view.diagnostics.iter().for_each(|diagnostic| drop(diagnostic.to_record()));
    assert!(view.completions(offset).iter().all(|one| text.get(one.range()).is_some()), "{text}");
    assert!(view.hover(offset).is_none_or(|hover| text.get(hover.range()).is_some()), "{text}");
    assert!(view.go_to_definition(offset).is_none_or(|span| text.get(span.range()).is_some()));
    let mut end = 0;
    for (range, _) in view.highlights() {
        assert!(end <= range.start && !text[range.clone()].contains(['\r', '\n']), "{text}");
        end = range.end;
    }
}

#[test]
fn every_prefix_of_the_gallery_is_survived() {
    for (path, text) in examples() {
        text.char_indices().for_each(|(end, _)| survive(&path, &text[..end], end));
    }
}

#[test]
fn mutations_of_the_gallery_are_survived() {
    let (mut rng, specs) = (fastrand::Rng::with_seed(2), examples());
    let rounds = std::env::var("PUZZLESPEC_ROUNDS").map_or(1000, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let (path, text) = &specs[round % specs.len()];
        let (mut text, donor) = (perturbed(text, &mut rng), &specs[rng.usize(..specs.len())].1);
        let mut stretch = |text: &str| {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            start..text.floor_char_boundary(start + rng.usize(..12))
        };
        let (cut, pasted) = (stretch(&text), &donor[stretch(donor)]);
        text.replace_range(cut.clone(), pasted);
        survive(path, &text, cut.start + pasted.len());
    }
}
