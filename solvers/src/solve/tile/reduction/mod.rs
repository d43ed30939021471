//! Preprocessing for exact cover: removes blocking options, and then dominated items.
//!
//! A placement *blocks* a required cell or an owed piece if it clashes with every way to meet it, so
//! no tiling has it. Once none of those is left, cells that the same placements cover are one item,
//! and an optional cell is no item at all if some other cell is covered whenever it is. Puzzles
//! with a few large pieces, such as burrs, shrink to a size that the vector kernels take.
//!
//! The tilings stay the same, one for one. What is removed does not depend on the order of the
//! steps, so each symmetry of the puzzle is also one of what is left.

mod incidence;

use self::incidence::Incidence;
use super::exact_cover::{ExactCover, Reduction};
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort;

/// A problem with the same tilings, unless finding it would read more than so many words.
pub(super) fn reduce<'a>(
    whole: &'a ExactCover<'a>,
    mut work: usize,
    context: &'a Context,
) -> Result<Option<ExactCover<'a>>, Stop> {
    let (cells, all) = (whole.board.cell_count() as usize, whole.placement_count() as usize);
    let mut can_afford = |placements: usize| {
        let rows = (whole.entry_count() / all.max(1)).saturating_mul(placements);
        let words =
            rows.saturating_add(cells.saturating_mul(cells)).saturating_mul(placements / 64 + 1);
        work = work.saturating_sub(words);
        work > 0
    };
    if !can_afford(all) {
        return Ok(None);
    }
    let _memory = context
        .reserve((cells + whole.supplies.len()) * all.div_ceil(64) * 16 + 16 * (cells + all))?;
    let mut pace = Pace::new(context);
    let mut matrix = Incidence::new(whole, (0..whole.placement_count()).collect());
    while let Some(left) = matrix.without_blocking(&mut pace)? {
        if !can_afford(left.len()) {
            return Ok(None);
        }
        matrix = Incidence::new(whole, left);
    }
    let (cells, classes) = matrix.classes(&mut pace)?;
    let reduction = Reduction::new(whole, cells, classes, Vec::new());
    let keyed = |&placement: &u32| {
        let cells = Vec::from_iter(reduction.cells_of(placement));
        (cells[0], whole.piece(placement), cells, placement)
    };
    let mut keyed = Vec::from_iter(matrix.placements.iter().map(keyed));
    sort(&mut keyed);
    let placements = keyed.into_iter().map(|(.., placement)| placement).collect();
    let Reduction { cells, classes, .. } = reduction;
    ExactCover::reduced(Reduction::new(whole, cells, classes, placements), context).map(Some)
}
