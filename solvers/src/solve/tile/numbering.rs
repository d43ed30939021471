//! From a tiling in the model's terms back to a problem's numbers.

use super::exact_cover::ExactCover;
use crate::geometry::Color;
use crate::model::Stop;
use crate::model::tile::{Placement, Tiling};

/// The number of each placement, in ascending order. The tiling is of this problem, or of one that
/// has the same pieces and only some of its placements.
pub(super) fn numbers_in(problem: &ExactCover<'_>, tiling: &Tiling) -> Result<Vec<u32>, Stop> {
    let whole = problem.whole();
    let number = |placement: &Placement| {
        let numbered = |(cell, color)| Some((whole.board.number(cell)?, color));
        let mut both: Vec<_> = placement.colored_cells().map(numbered).collect::<Option<_>>()?;
        both.sort_unstable();
        let (cells, mut colors): (Vec<u32>, Vec<Color>) = both.into_iter().unzip();
        colors.truncate(placement.colors.len());
        problem.kept(whole.find_placement(placement.piece as u32, &cells, &colors)?)
    };
    let numbers: Option<Vec<u32>> = tiling.placements.iter().map(number).collect();
    let mut numbers = numbers.ok_or(Stop::Unverified)?;
    numbers.sort_unstable();
    Ok(numbers)
}
