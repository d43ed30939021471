//! Pieces of two cells, such as dominoes and diamonds: the *dimers* of physics.
//!
//! The cells are the vertices of a graph, the placements its edges, and a tiling a matching. So
//! [`matching`] finds one or shows that there is none, and on a flat board [`kasteleyn`] counts them,
//! both in polynomial time.

mod determinant;
mod kasteleyn;
mod matching;
#[cfg(test)]
mod tests;

pub(super) use kasteleyn::count;

use self::matching::Matching;
use super::exact_cover::ExactCover;
use super::obstacle::Scores;
use crate::model::{Reason, Stop, tile};
use crate::solve::Context;
use crate::solve::pace::Pace;

/// Whether the pieces have two cells each, and every matching of the required cells is a tiling.
pub(super) fn suits(problem: &ExactCover<'_>) -> bool {
    let in_play = || problem.supplies.iter().filter(|supply| supply.most > 0 || supply.least > 0);
    let is_filled_by_one = in_play().count() == 1 && problem.board.is_all_required();
    problem.is_on_cells
        && in_play().all(|supply| {
            let is_met = supply.least == 0 || is_filled_by_one && supply.least <= supply.most;
            supply.area == 2 && !supply.is_limited && is_met
        })
}

/// The placements of a tiling of a problem that [`suits`], or the reason why there is none.
pub(super) fn find(
    problem: &ExactCover<'_>,
    context: &Context,
) -> Result<Result<Vec<u32>, Reason>, Stop> {
    let pace = &mut Pace::new(context);
    let mut matching = Matching::greedy(problem, context)?;
    let Some(sides) = matching.cover_required(pace)? else { return Ok(Ok(matching.placements())) };
    // These scores are no proof where an odd cycle is to blame.
    let scores = Scores::new(problem, None, sides, 0, pace)?;
    Ok(Err(match scores.ceiling {
        ..0 => Reason::Tile(tile::Reason::Scoring(scores.verified(problem, None, context)?)),
        _ => Reason::Exhausted,
    }))
}

/// A tiling with the most pieces, of a problem that [`suits`] and has a tiling.
pub(super) fn largest(problem: &ExactCover<'_>, context: &Context) -> Result<Vec<u32>, Stop> {
    let pace = &mut Pace::new(context);
    let mut matching = Matching::greedy(problem, context)?;
    matching.cover_required(pace)?;
    matching.enlarge(pace)?;
    Ok(matching.placements())
}
