use std::collections::BTreeMap;

use super::{Canvas, Edit, Side};
use crate::geometry::Cell;
use crate::ide::View;
use crate::model::Puzzle;
use crate::picture::Purpose;
use crate::source::NoFiles;

/// The text after an edit of the drawing at the `@`, which is taken out.
fn edited(text: &str, edit: impl Fn(&Canvas<'_>) -> Edit) -> Result<String, String> {
    let (cursor, mut text) = (text.find('@').unwrap_or(0), text.replace('@', ""));
    let (range, new) = edit(&View::new("test", &text, &NoFiles).canvas(cursor)?)?;
    text.replace_range(range, &new);
    Ok(text)
}

fn painted(text: &str, row: i32, column: i32, role: &str) -> Result<String, String> {
    edited(text, |canvas| {
        let brush = canvas.grid.brushes.all.iter().position(|(_, other)| *other == role);
        canvas.paint(&[Cell::new(row - 1, column - 1, 0)], brush.unwrap())
    })
}

#[test]
fn painting_keeps_the_authors_form_and_symbols() {
    let cases = [
        ("tile { grid { 00 / 00 } }", "wall", "tile { grid { 01 / 00 } }"),
        ("tile { grid { [[0, 0], [1, 0]] } }", "wall", "tile { grid { [[0, 1], [1, 0]] } }"),
        ("tile { grid { Jan Feb Mar } }", "wall", "tile { grid { Jan #   Mar } }"),
        ("fold { grid { 1 . / 2 4 } }", "face", "fold { grid { 1 3 / 2 4 } }"),
        ("fold { grid { #. / ## } }", "face", "fold { grid { ## / ## } }"),
        (
            "spread { grid { T~ }; legend { open: T } }",
            "open",
            "spread { grid { TT }; legend { open: T } }",
        ),
        ("tile { colors B; grid { .. } }", "color", "tile { colors B; grid { .B } }"),
        ("tile { grid 1 x 2; piece @p { ## } }", "gap", "tile { grid 1 x 2; piece p { #. } }"),
        ("piece p { (0, 0), (1, 0), (1, 1) }", "solid", "piece p { XX / XX }"),
        ("grid g { .. }\nspread { grid g }", "source", "grid g { .* }\nspread { grid g }"),
        (
            "tile {\r\n  grid 2 x 2\r\n}",
            "wall",
            "tile {\r\n  grid {\r\n      .#\r\n      ..\r\n  }\r\n}",
        ),
    ];
    for (old, role, new) in cases {
        assert_eq!(painted(old, 1, 2, role).as_deref(), Ok(new));
    }
}

#[test]
fn erasing_makes_no_label_and_joins_no_piece() {
    let erased = |text: &str, column: i32| {
        edited(text, |canvas| {
            let place = Cell::new(0, column - 1, 0);
            canvas.paint(&[place], canvas.eraser(canvas.brush(place).unwrap()))
        })
    };
    let cases = [
        ("tile { grid { Jan # 1 }; legend { open: others } }", "{ Jan # 1 }", "{ Jan . 1 }"),
        ("tile { legend { open: a b }; grid { a#b } }", "b }; grid { a#b", "b . }; grid { a.b"),
        ("tile { grid 1 x 3; pieces @{ ABB } }", "@{ ABB", "{ A.B"),
        ("tile { grid 1 x 3; pieces @{ A.B } }", "@", ""),
        ("fold { grid { a.ab / b... } }", "a.ab", "a#ab"),
    ];
    for (text, old, new) in cases {
        assert_eq!(erased(text, 2), Ok(text.replace(old, new)));
    }
}

#[test]
fn a_role_without_a_symbol_gets_one() {
    let text = painted("spread { grid { *. } }", 1, 2, "target").unwrap();
    assert_eq!(text, "spread { legend { target: T }; grid { *T } }");
    let text = painted("spread { grid { S.. }; source S }", 1, 2, "source").unwrap();
    assert_eq!(text, "spread { grid { SS. }; source S }");
}

#[test]
fn painting_takes_a_cell_out_of_the_statement_that_names_it() {
    let cases = [
        (
            "spread { grid 2 x 2; source (1, 2), (2, 2) }",
            "open",
            "spread { grid 2 x 2; source (2, 2) }",
        ),
        ("spread { grid { .S }; source S; find }", "wall", "spread { grid { .# }; find }"),
        (
            "spread { grid 1 x 4; wall (1, 1..4) }",
            "open",
            "spread { grid 1 x 4; wall (1, 1), (1, 3..4) }",
        ),
        (
            "tile { grid { a b }; legend { open: others }; leave a }",
            "left free",
            "tile { grid { a b }; legend { open: others }; leave a, b }",
        ),
        (
            "tile for d in b { grid { a b }; legend { open: others }; leave $d }",
            "open",
            "tile { grid { a b }; legend { open: others } }",
        ),
        ("tile { grid { .. }; place domino at (1, 1), (1, 2) }", "wall", "tile { grid { .# } }"),
    ];
    for (old, role, new) in cases {
        assert_eq!(painted(old, 1, 2, role).as_deref(), Ok(new));
    }
}

#[test]
fn named_cells_move_with_their_drawing() {
    let grown = |text, side| edited(text, |canvas| canvas.grow(side));
    let text = "spread { source (1, 1); grid 2 x 3; target (2, 2..last); cost 2 for (1, 2) }";
    let moved = "spread { source (1, 2); grid 2 x 4; target (2, 3..last); cost 2 for (1, 3) }";
    assert_eq!(grown(text, Side::Left).as_deref(), Ok(moved));
    let cut = edited(text, |canvas| canvas.shrink(Side::Top));
    assert_eq!(cut.as_deref(), Ok("spread { grid 1 x 3; target (1, 2..last) }"));
    let shared = "grid g { .. }\ntile { grid g; leave (1, 1) }\nspread { grid g; source (1, 2) }";
    let lower =
        "grid g { .. / .. }\ntile { grid g; leave (2, 1) }\nspread { grid g; source (2, 2) }";
    assert_eq!(grown(shared, Side::Top).as_deref(), Ok(lower));
    assert!(grown("tile for r in 1..2 { grid 2 x 2; leave ($r, 1) }", Side::Top).is_err());
    assert!(grown("spread { grid 1 x 2; cost { 1 2 } }", Side::Bottom).is_err());
}

#[test]
fn a_drawing_shows_the_roles_that_the_checker_finds_after_any_strokes() {
    let starts = [
        "spread { grid 3 x 4; source (2, 2); target (1..2, 3..4); wall (3, 1) }",
        "spread { grid { S.. / .#. / ... }; source S; candidate (3, 1..3); target (1, 3) }",
        "lattice hex\nspread { grid hexagon 3; source 10; target (1, 3) }",
        "lattice triangle\nspread { grid 2 x 2; source (1, 2); wall (2, 2..3) }",
    ];
    let sides = [Side::Top, Side::Bottom, Side::Left, Side::Right];
    let (mut random, mut compared) = (fastrand::Rng::with_seed(3), 0);
    for start in starts.repeat(4) {
        let mut text = start.replace("spread {", "spread { choose 0;");
        for _ in 0..8 {
            let view = View::new("test", &text, &NoFiles);
            let canvas = view.canvas(0).unwrap();
            let Some(Puzzle::Spread(model, _)) = view.first_run(0) else { panic!("{text}") };
            for place in canvas.places().filter(|&place| model.footprint().has(place)) {
                let shown = canvas.grid.brushes.all[canvas.brush(place).unwrap()].1;
                assert_eq!(format!("{:?}", model.map()[place]).to_lowercase(), shown, "{text}");
                compared += 1;
            }
            let (side, place) =
                (sides[random.usize(..4)], random.choice(Vec::from_iter(canvas.places())));
            let edit = match random.u8(..4) {
                0 => canvas.shrink(side),
                1 => canvas.grow(side),
                _ => canvas.paint(&[place.unwrap()], random.usize(..canvas.grid.brushes.all.len())),
            };
            if let Ok((range, new)) = edit {
                text.replace_range(range, &new);
            }
        }
    }
    assert!(compared > 1000);
}

#[test]
fn a_new_size_keeps_the_comments() {
    let old = "piece p {\n    X. // top\n    // between\n    XX // bottom\n}";
    let wider = "piece p {\n    // between\n    .X. // top\n    .XX // bottom\n}";
    assert_eq!(edited(old, |canvas| canvas.grow(Side::Left)).as_deref(), Ok(wider));
    let lower = "piece p {\n    // top\n    // between\n    XX // bottom\n}";
    assert_eq!(edited(old, |canvas| canvas.shrink(Side::Top)).as_deref(), Ok(lower));
}

#[test]
fn sizes_and_polygons_stay_numbers() {
    let grown = |text, side| edited(text, |canvas| canvas.grow(side)).unwrap();
    assert_eq!(grown("piece p 2 x 3", Side::Back), "piece p 2 x 3 x 2");
    assert_eq!(
        grown("lattice hex\npiece p hexagon 2", Side::Top),
        "lattice hex\npiece p hexagon 3"
    );
    let shrunk = |text| edited(text, |canvas| canvas.shrink(Side::Back));
    assert_eq!(shrunk("piece p 2 x 3 x 2").as_deref(), Ok("piece p 2 x 3"));
    assert_eq!(shrunk("piece p 2 x 3"), Err("it cannot get any smaller".into()));
}

#[test]
fn what_cannot_be_painted_says_why() {
    let cases = [
        ("tile for n in 2, 3 { grid $n x 2 }", "depends on a parameter"),
        ("tile { grid from \"a.txt\" }", "from a file"),
        ("tile { grid 100 x 100 }", "more than 4096"),
        ("tile { grid { .. / . } }", "no mistake"),
        ("tile { grid {\n..\n", "closing brace"),
        ("tile { grid 1 x 1 }", "no cell at"),
        ("grid g { .. }", "once a puzzle uses it"),
        ("", "no grid or piece"),
    ];
    for (text, words) in cases {
        let refusal = painted(text, 1, 2, "wall").unwrap_err();
        assert!(refusal.contains(words), "{text}: {refusal}");
    }
}

#[test]
fn no_half_typed_text_makes_painting_panic() {
    let text = "grid g { é. / .. }\ntile { grid g; piece p {\n X. // é\n XX\n }; pieces { AB } }";
    let mut edits = 0;
    for (end, _) in text.char_indices() {
        for text in [text[..end].to_owned(), text[..end].to_owned() + "é" + &text[end..]] {
            let view = View::new("test", &text, &NoFiles);
            for (range, _) in view.drawings(end) {
                assert!(text.get(range.clone()).is_some(), "{text}");
                let Ok(canvas) = view.canvas(range.start) else { continue };
                let all = [canvas.paint(&[Cell::ORIGIN], 1), canvas.grow(Side::Top)];
                for (range, _) in all.into_iter().flatten() {
                    assert!(text[range].ends_with('}'), "{text}");
                    edits += 1;
                }
            }
        }
    }
    assert!(edits > 100);
}

/// The role of each written cell and the way that it points, by its place from the first.
fn meaning(canvas: &Canvas<'_>, roles: BTreeMap<Cell, usize>) -> Vec<(Cell, &'static str, bool)> {
    let role = |brush: usize| canvas.grid.brushes.all[brush].1;
    let cells = roles.iter().filter(|&(_, &brush)| brush != 1 && role(brush) != "no cell");
    let first = cells.clone().next().map(|(&place, _)| place).unwrap_or_default();
    cells
        .map(|(&at, &brush)| (at - first, role(brush), canvas.grid.lattice.points_up(at)))
        .collect()
}

#[test]
fn random_strokes_change_the_painted_cells_and_no_others() {
    let starts = [
        "spread { grid 3 x 3 }",
        "fold { grid { . A . / B C D } }",
        "tile { colors R; grid {\n| . | R |\n| # | . |\n} }",
        "lattice hex\nspread { grid hexagon 2 }",
        "lattice hex\npiece p 2 x 2",
        "lattice triangle\nspread { grid triangle 3 }",
        "lattice triangle\ntile { grid {\n...\n...\n} }",
        "lattice triangle\ntile { pieces {\nAAB\nABB\n} }",
        "lattice sphere\ntile { grid pyramid 3 }",
        "lattice sphere\npiece p 2 x 2 x 2",
    ];
    let sides = [Side::Top, Side::Bottom, Side::Left, Side::Right];
    let brushes = |canvas: &Canvas<'_>| {
        BTreeMap::from_iter(canvas.places().map(|place| (place, canvas.brush(place).unwrap())))
    };
    let (mut random, mut edits) = (fastrand::Rng::with_seed(7), 0);
    for mut text in starts.map(String::from) {
        for _ in 0..60 {
            let view = View::new("test", &text, &NoFiles);
            let canvas = view.canvas(0).unwrap_or_else(|refusal| panic!("{refusal}:\n{text}"));
            let (mut roles, side) = (brushes(&canvas), sides[random.usize(..4)]);
            let (edit, expected) = match random.u8(..6) {
                0 => (canvas.shrink(side), None),
                // A board grows by cells, and so does a size.
                1 if canvas.grid.dialect.purpose == Purpose::Board
                    || canvas.grid.reading.is_none() =>
                {
                    (canvas.grow(side), None)
                }
                1 => (canvas.grow(side), Some(meaning(&canvas, roles))),
                _ => {
                    let place = random.choice(Vec::from_iter(canvas.places())).unwrap();
                    let brush = random.usize(..canvas.grid.brushes.all.len());
                    roles.insert(place, brush);
                    (canvas.paint(&[place], brush), Some(meaning(&canvas, roles)))
                }
            };
            let Ok((range, new)) = edit else { continue };
            text.replace_range(range, &new);
            edits += 1;
            let view = View::new("test", &text, &NoFiles);
            let after = view.canvas(0).unwrap_or_else(|refusal| panic!("{refusal}:\n{text}"));
            if let Some(expected) = expected {
                assert_eq!(meaning(&after, brushes(&after)), expected, "{text}");
            }
        }
    }
    assert!(edits > 430, "only {edits} strokes were taken");
}
