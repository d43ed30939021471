//! A colouring, drawn, and its sum in words that a reader can check by hand.

use super::drawing::drawing;
use super::groups::grouped;
use crate::geometry::{Cell, Grid};
use crate::model::tile::{Claim, Coloring, Model, Piece, Progression, Role};
use crate::report::explanation::{Explanation, MOST_CELLS, Place};
use crate::words::{counted, listed};

pub(super) fn explain(model: &Model, coloring: &Coloring) -> Explanation {
    let (board, shaded) = (model.board(), &coloring.shaded);
    let cells = || board.values().iter().copied().zip(shaded.values().iter().copied());
    let (open, all) =
        (cells().filter(|&cell| cell == (Role::Open, true)).count(), shaded.count(true));
    let shaded_cells = |count| counted(count, "shaded cell");
    let (claim, count, purpose) = match coloring.claim {
        Claim::AtMost(most) => (format!("at most {}", shaded_cells(most)), open, " to cover"),
        Claim::AtLeast(least) => (format!("at least {}", shaded_cells(least)), all, ""),
        Claim::Remainder { modulus, remainder } => (shaded_cells_with(modulus, remainder), all, ""),
    };
    let clash = format!("cover {claim}, but the board has {count}{purpose}");
    Explanation {
        code: "coloring",
        message: format!("under a colouring of the board, the pieces always {clash}"),
        help: None,
        labels: vec![(Place::Grid, shaded_cells(count as i64) + purpose)],
        cells: shaded.cells_with(true).take(MOST_CELLS).collect(),
        scores: None,
        drawing: Some(picture(model, shaded)),
        steps: covers(model, coloring).into_iter().chain([all_pieces(model, coloring)]).collect(),
    }
}

fn shaded_cells_with(modulus: i64, remainder: i64) -> String {
    match (modulus, remainder) {
        (2, 0) => "an even number of shaded cells".into(),
        (2, _) => "an odd number of shaded cells".into(),
        (_, 0) => format!("a multiple of {modulus} shaded cells"),
        _ => format!("{remainder} more than a multiple of {modulus} shaded cells"),
    }
}

/// What is known of the pieces of any tiling.
fn all_pieces(model: &Model, coloring: &Coloring) -> String {
    let (open, optional) = (model.board().count(Role::Open), model.board().count(Role::Optional));
    let pieces: Vec<&Piece> = fitting(model, coloring).map(|(piece, _)| piece).collect();
    let area = pieces.first().map_or(1, |piece| piece.shape.area());
    if pieces.iter().all(|piece| piece.copies.most == Some(piece.copies.least)) {
        let copies: u64 = pieces.iter().map(|piece| piece.copies.least).sum();
        format!("{} must be used", counted(copies, "piece"))
    } else if optional > 0 {
        format!("the pieces must cover between {open} and {} cells", open + optional)
    } else if pieces.iter().all(|piece| piece.shape.area() == area) {
        format!("it takes {} to cover {open} cells", counted(open / area, "piece"))
    } else {
        format!("the pieces must cover {open} cells")
    }
}

fn fitting<'a>(
    model: &'a Model,
    coloring: &Coloring,
) -> impl Iterator<Item = (&'a Piece, Progression)> {
    model.pieces().iter().zip(&coloring.covers).filter_map(|(piece, &cover)| Some((piece, cover?)))
}

fn covers(model: &Model, coloring: &Coloring) -> Vec<String> {
    let keyed = fitting(model, coloring).map(|(piece, cover)| (piece, (piece.shape.area(), cover)));
    grouped(keyed, |&(area, cover), pieces| {
        format!("wherever it lies, {pieces} has {} of its {area} cells shaded", numbers(cover))
    })
}

fn numbers(Progression { least, most, step }: Progression) -> String {
    match step {
        0 => format!("exactly {least}"),
        1 if most > least + 1 => format!("{least} to {most}"),
        _ if most > least + 3 * step => format!("{least}, {} and so on up to {most}", least + step),
        _ => listed((least..=most).step_by(step as usize), "or"),
    }
}

/// The board with its shaded cells as `X`, and a line that says so.
fn picture(model: &Model, shaded: &Grid<bool>) -> String {
    let symbol = |cell: Cell| match (model.board()[cell], shaded[cell]) {
        (Role::Optional, true) => "x".into(),
        (Role::Optional, false) => "?".into(),
        (_, true) => "X".into(),
        (_, false) => ".".into(),
    };
    let has_optional = model.board().count(Role::Optional) > 0;
    let aside = if has_optional { " (x where they are optional)" } else { "" };
    drawing(model, &format!("shade the cells marked X{aside}"), &symbol)
}
