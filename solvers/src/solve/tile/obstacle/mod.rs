//! The reasons for "no tiling" that can be found without a search, in the language's order.

mod area;
mod coloring;
mod pattern;
mod region;
mod relaxation;
mod scores;
#[cfg(test)]
mod tests;
mod verify;

pub(super) use area::Totals;
pub(super) use relaxation::{Relaxation, by_relaxation};
pub(super) use scores::Scores;

use super::exact_cover::ExactCover;
use super::methods;
use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::tile::{Model, Reason, Role};
use crate::solve::Context;
use crate::solve::pace::Pace;

/// The reason that needs no placements, so that it is found however large the tables would be.
pub(super) fn in_model(model: &Model, context: &Context) -> Result<Option<Reason>, Stop> {
    let (open, optional) = (model.board().count(Role::Open), model.board().count(Role::Optional));
    let pieces = model.pieces().iter().map(|piece| (piece.shape.area(), piece.copies));
    let gap = || area::gap(open, optional, pieces, &mut Pace::new(context));
    Ok(context.attempt(methods::AREA, gap)?.map(Reason::Area))
}

/// The first of the other reasons that applies, for a model that `in_model` has passed.
pub(super) fn in_problem(
    problem: &ExactCover<'_>,
    context: &Context,
) -> Result<Option<Reason>, Stop> {
    // What cannot be tiled by pieces that may touch cannot be by pieces that may not.
    let problem = problem.whole();
    if let Some(reason) =
        context.attempt(methods::PLACEMENTS, || in_placements(problem, context))?
    {
        return Ok(Some(reason));
    }
    if let Some(reason) = context.attempt(methods::REGIONS, || region::misfit(problem, context))? {
        return Ok(Some(reason));
    }
    match context.attempt(methods::COLORING, || coloring::find(problem, context))? {
        Some(coloring) if !verify::is_proof(problem.model, &coloring, context)? => {
            Err(Stop::Unverified)
        }
        coloring => Ok(coloring.map(Reason::Coloring)),
    }
}

fn in_placements(problem: &ExactCover<'_>, context: &Context) -> Result<Option<Reason>, Stop> {
    if let Some(piece) = unplaceable_piece(problem) {
        return Ok(Some(Reason::UnplaceablePiece(piece)));
    }
    let cells = uncoverable_cells(problem, context)?;
    Ok((!cells.is_empty()).then_some(Reason::UncoverableCells(cells)))
}

fn unplaceable_piece(problem: &ExactCover<'_>) -> Option<usize> {
    let mut pieces = problem.supplies.iter().zip(problem.placements_per_piece());
    pieces.position(|(supply, placements)| supply.least > 0 && placements == 0)
}

fn uncoverable_cells(problem: &ExactCover<'_>, context: &Context) -> Result<Vec<Cell>, Stop> {
    let (board, mut pace) = (&problem.board, Pace::new(context));
    let mut is_coverable = vec![false; board.cell_count() as usize];
    for cells in (0..problem.placement_count()).map(|placement| problem.cells(placement)) {
        pace.step(cells.len())?;
        cells.iter().for_each(|&cell| is_coverable[cell as usize] = true);
    }
    let bare = board.required_cells().filter(|&cell| !is_coverable[cell as usize]);
    Ok(in_reading_order(problem, bare))
}

fn in_reading_order(problem: &ExactCover<'_>, numbers: impl Iterator<Item = u32>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = numbers.map(|number| problem.board.cell(number)).collect();
    cells.sort_unstable();
    cells
}
