//! The reasons why a board has no tiling, in words.

mod area;
mod coloring;
mod drawing;
mod groups;
pub(super) mod scoring;

use self::groups::name;
use crate::geometry::Cell;
use crate::model::tile::{Model, Motion, Reason};
use crate::report::explanation::{Explanation, MOST_CELLS, Place};
use crate::words::counted;

const MOST_LABELS: usize = 3;

pub(crate) fn explain(model: &Model, reason: &Reason) -> Explanation {
    match reason {
        Reason::Area(gap) => area::of_board(model, *gap),
        Reason::UnplaceablePiece(piece) => unplaceable_piece(model, *piece),
        Reason::UncoverableCells(cells) => uncoverable_cells(model, cells),
        Reason::RegionArea(cells, gap) => area::of_region(cells, *gap),
        Reason::Coloring(coloring) => coloring::explain(model, coloring),
        Reason::Scoring(scoring) => scoring::explain(model, scoring),
        Reason::Inseparable => Explanation {
            code: "exhausted",
            message: "no tiling comes apart by sliding its pieces; rotations are not tried".into(),
            help: Some("`group A, B` lets pieces stay together, and `count` counts the tilings whether they come apart or not".into()),
            labels: vec![(Place::Query, "in every tiling, some pieces lock each other".into())],
            ..Explanation::default()
        },
        Reason::NoChallenge { givens } => Explanation {
            code: "exhausted",
            message: format!("no choice of {} leaves exactly one tiling", counted(givens, "given")),
            help: Some("`minimize givens` finds the fewest that do".into()),
            labels: vec![(Place::Query, "the puzzle has tilings, but no such challenge".into())],
            ..Explanation::default()
        },
    }
}

fn unplaceable_piece(model: &Model, index: usize) -> Explanation {
    let piece = &model.pieces()[index];
    let clues = model.clues().iter().filter(|clue| clue.piece == index);
    let cells: Vec<Cell> = clues.map(|clue| clue.cell).collect();
    let extent = match model.lattice().is_square() {
        true => format!("spans {}", piece.shape.size()),
        false => format!("has {}", counted(piece.shape.area(), "cell")),
    };
    let mut labels = vec![(Place::Piece(index), format!("{} {extent}", name(piece)))];
    labels.extend(label_cells(&cells, "it must cover this cell"));
    let place = match (model.clues(), model.placed()) {
        ([], []) => "on the board",
        ([], _) => "beside the placed pieces",
        _ => "that the clues allow",
    };
    let help = match piece.motion {
        _ if !cells.is_empty() => "a clue is a cell that the piece of that name must cover",
        _ if !piece.shape.colors().is_empty() && model.colors().board.is_some() => {
            "a coloured cell lies only on a plain cell or on its own colour; `allow B on W` adds a pair"
        }
        Motion::Fixed => "it is `fixed`, so it may not turn",
        Motion::OneSided => "it is `one-sided`, so it turns only within the plane",
        Motion::Free => {
            "to make a piece optional, write `0..1` before it; `except` takes one out of a set"
        }
    };
    Explanation {
        code: "unplaceable-piece",
        message: format!("{} must be used, but it fits nowhere {place}", name(piece)),
        help: Some(help.into()),
        labels,
        cells,
        ..Explanation::default()
    }
}

fn uncoverable_cells(model: &Model, cells: &[Cell]) -> Explanation {
    let first = cells[0];
    let others = match cells.len() - 1 {
        0 => String::new(),
        count => format!(", nor {}", counted(count, "other cell")),
    };
    let help = match model.clues().iter().find(|clue| clue.cell == first) {
        Some(clue) => format!(
            "its clue asks for {}, which does not fit there",
            name(&model.pieces()[clue.piece])
        ),
        None if model.placed().iter().any(|copy| copy.cells.contains(&first)) => {
            "the piece that is placed there does not suit the colours or the clues".into()
        }
        None => format!("if it may stay bare, draw it as `?` or write `leave {first}`"),
    };
    Explanation {
        code: "uncoverable-cell",
        message: format!("no piece can cover the cell at {first}{others}"),
        help: Some(help),
        labels: label_cells(cells, "no piece fits over this cell").collect(),
        cells: cells.iter().copied().take(MOST_CELLS).collect(),
        ..Explanation::default()
    }
}

fn label_cells(cells: &[Cell], text: &str) -> impl Iterator<Item = (Place, String)> {
    cells.iter().take(MOST_LABELS).map(|&cell| (Place::Cell(cell), text.to_owned()))
}

#[cfg(test)]
mod tests;
