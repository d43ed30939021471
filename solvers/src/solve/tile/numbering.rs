//! From a tiling in the model's terms back to a problem's numbers.

use super::exact_cover::{ExactCover, sort_with_colors};
use crate::model::Stop;
use crate::model::tile::{Placement, Tiling};

/// The number of each placement, in ascending order. The tiling is of this problem, or of one that
/// has the same pieces and only some of its placements.
pub(super) fn numbers_in(problem: &ExactCover<'_>, tiling: &Tiling) -> Result<Vec<u32>, Stop> {
    let whole = problem.whole();
    let number = |placement: &Placement| {
        let cells = placement.cells.iter().map(|&cell| whole.board.number(cell));
        let mut cells: Vec<u32> = cells.collect::<Option<_>>()?;
        let colors = sort_with_colors(&mut cells, &placement.colors);
        problem.kept(whole.find_placement(placement.piece as u32, &cells, &colors)?)
    };
    let numbers: Option<Vec<u32>> = tiling.placements.iter().map(number).collect();
    let mut numbers = numbers.ok_or(Stop::Unverified)?;
    numbers.sort_unstable();
    Ok(numbers)
}
