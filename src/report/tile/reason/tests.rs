use std::ops::ControlFlow;

use super::*;
use crate::geometry::{Grid, Shape};
use crate::model::tile::{Copies, Piece, Query, Role};
use crate::model::{self, Outcome, Task};
use crate::solve::{Context, Sink, solve};

/// Why free pieces, named `A`, `B` and so on, cannot tile the board.
fn why_not(board: &str, copies: Copies, shapes: &[&str]) -> Explanation {
    let piece = |(shape, name): (&&str, char)| Piece {
        name: name.to_string().into(),
        shape: Shape::drawn(shape).into(),
        motion: Motion::Free,
        copies,
    };
    let board = Grid::drawn(board, |symbol| if symbol == '#' { Role::Wall } else { Role::Open });
    let model = Model::new(board, shapes.iter().zip('A'..).map(piece).collect(), Vec::new());
    let sink = Sink::new(|_| ControlFlow::Continue(()));
    match solve(Task::Tile(&model, &Query::Find), &Context::default(), &sink) {
        Outcome::Impossible(_, model::Reason::Tile(reason)) => explain(&model, &reason),
        other => panic!("{other:?} gives no reason"),
    }
}

#[test]
fn each_reason_names_its_witness() {
    let message = |board, copies, shapes| why_not(board, copies, shapes).message;
    assert_eq!(
        message("...", Copies::ANY, &["##"]),
        "the board has 3 cells to cover, but the pieces can add up to 2 or 4 and nothing between"
    );
    assert_eq!(
        message("...", Copies::ONE, &["##/#."]),
        "`A` must be used, but it fits nowhere on the board"
    );
    assert_eq!(
        message("..#.#.", Copies::ANY, &["##"]),
        "no piece can cover the cell at (1, 4), nor 1 other cell"
    );
    assert!(
        message(".....#...", Copies::ANY, &["##"])
            .starts_with("the region at (1, 7) has 3 cells to cover")
    );
}

#[test]
fn the_help_for_area_notices_common_mistakes() {
    let help = |board, copies, shapes| why_not(board, copies, shapes).help.unwrap();
    assert!(help("##/#.", Copies::ONE, &["##/#."]).contains("if you drew its cells with `#`"));
    assert!(
        help("../..", Copies::ONE, &["##/#."])
            .starts_with("if 1 cell may stay bare, add `allow gaps`")
    );
    assert!(help("..../....", Copies::ONE, &["##"]).starts_with("each piece is used once"));
    let two = Copies { least: 2, most: Some(2) };
    assert!(help(".../...", two, &["##/#.", "###"]).contains("2 copies of each of its 2 pieces"));
}

#[test]
fn a_coloring_is_drawn_with_its_sum() {
    let explanation = why_not("#.../..../..../...#", Copies::ANY, &["##"]);
    let drawing = "\
shade the cells marked X:

  # . X .
  . X . X
  X . X .
  . X . #

wherever it lies, `A` has exactly 1 of its 2 cells shaded
it takes 7 pieces to cover 14 cells
";
    assert_eq!(crate::report::terminal::proof(&explanation, 80).unwrap(), drawing);
    assert_eq!(explanation.cells.len(), 6);
}
