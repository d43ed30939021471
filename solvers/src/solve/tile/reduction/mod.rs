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
use super::collector::{Collector, Halt};
use super::exact_cover::ExactCover;
use super::{Strategy, enumerate, frontier, plain};
use crate::model::Stop;
use crate::model::tile::{Piece, Query};
use crate::solve::pace::Pace;
use crate::solve::{Context, Shard};

/// With only smaller pieces, or only boxes, few cells go together and few placements block.
const LEAST_AREA: usize = 10;
/// The most words of the matrix that are read before a search for all the tilings.
const MOST_WORK: usize = 2_000_000_000;
/// A tree of so few states is searched at once, whatever the query.
const FEW_STATES: f64 = 1e7;
const GONE: u32 = u32::MAX;

/// What a reduced problem keeps of the whole one.
pub(super) struct Reduction<'a> {
    pub whole: &'a ExactCover<'a>,
    /// One of each class of cells, in ascending order. It is required if any of its class is.
    pub cells: Vec<u32>,
    /// In the order of the reduced problem.
    pub placements: Vec<u32>,
    /// For each cell of the whole, the number of its class unless that is gone.
    classes: Vec<u32>,
    /// For each placement of the whole, its new number unless it is gone.
    numbers: Vec<u32>,
}

/// The reduced problem and the search for it, if that is a short way to answer the query.
///
/// All the shards of a count decide alike.
pub(super) fn shortcut<'a>(
    whole: &'a ExactCover<'a>,
    query: Query,
    context: &'a Context,
) -> Result<Option<(ExactCover<'a>, Strategy)>, Stop> {
    let is_irregular =
        |piece: &Piece| (LEAST_AREA..piece.shape.size().volume()).contains(&piece.shape.area());
    if !whole.model.pieces().iter().any(is_irregular) {
        return Ok(None);
    }
    let needs_all = query.limit().is_none();
    let reduced = match reduce(whole, if needs_all { MOST_WORK } else { MOST_WORK / 8 }, context) {
        Err(Stop::Memory) if context.shard == Shard::WHOLE => None,
        reduced => reduced?,
    };
    let Some(reduced) = reduced else { return Ok(None) };
    let strategy: Strategy = match enumerate::estimate(&reduced, context)? {
        Some(tree)
            if tree.states <= FEW_STATES
                || needs_all && tree.is_within_reach() && !tree.is_dense() =>
        {
            |problem, query, context, to| {
                enumerate::search(problem, query, context.shard, context, to)
            }
        }
        None if needs_all
            && reduced.placement_count() <= whole.placement_count() / 4
            && !frontier::suits(whole) =>
        {
            |problem, query, context, to| plain::search(problem, query, context.shard, context, to)
        }
        _ => return Ok(None),
    };
    Ok(Some((reduced, strategy)))
}

/// A problem with the same tilings, unless finding it would read more than so many words.
fn reduce<'a>(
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
    let mut reduction =
        Reduction { whole, cells, placements: Vec::new(), classes, numbers: vec![GONE; all] };
    let mut placements = matrix.placements;
    placements.sort_by_cached_key(|&placement| {
        let cells = Vec::from_iter(reduction.cells_of(placement));
        (cells[0], whole.piece(placement), cells)
    });
    placements
        .iter()
        .zip(0..)
        .for_each(|(&placement, number)| reduction.numbers[placement as usize] = number);
    ExactCover::reduced(Reduction { placements, ..reduction }, context).map(Some)
}

/// Answers a query about the whole problem by a search of the reduced one.
pub(super) fn search(
    strategy: Strategy,
    reduced: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    if !collector.wants_tilings() {
        return strategy(reduced, query, context, collector);
    }
    let emit = |tiling: &[u32]| {
        collector.emit(&Vec::from_iter(tiling.iter().map(|&placement| reduced.in_whole(placement))))
    };
    strategy(reduced, query, context, &Collector::for_receiver(reduced, query, context, &emit))
}

impl Reduction<'_> {
    /// The classes that a placement of the whole covers, in ascending order. There is at least one.
    pub fn cells_of(&self, placement: u32) -> impl Iterator<Item = u32> {
        self.whole.cells(placement).iter().filter_map(|&cell| {
            let class = self.classes[cell as usize];
            (self.cells.get(class as usize) == Some(&cell)).then_some(class)
        })
    }

    /// The new number of a placement of the whole, if it is kept.
    pub fn kept(&self, placement: u32) -> Option<u32> {
        Some(self.numbers[placement as usize]).filter(|&number| number != GONE)
    }

    /// Where a symmetry takes each class, given where it takes each cell of the whole.
    pub fn cell_images(&self, images: &[u32]) -> Vec<u32> {
        self.cells.iter().map(|&cell| self.classes[images[cell as usize] as usize]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{ALL_QUERIES, agrees_with_brute_force, random_models};
    use super::*;

    #[test]
    fn the_searches_agree_with_brute_force_on_what_is_left() {
        let (mut fewer_cells, mut fewer_placements) = (0, 0);
        for model in random_models(15, 100) {
            let strategies: [Strategy; 2] = [
                |whole, query, context, to| {
                    search(
                        plain::run,
                        &reduce(whole, usize::MAX, context)?.unwrap(),
                        query,
                        context,
                        to,
                    )
                },
                |whole, query, context, to| {
                    search(
                        enumerate::run,
                        &reduce(whole, usize::MAX, context)?.unwrap(),
                        query,
                        context,
                        to,
                    )
                },
            ];
            for strategy in strategies {
                agrees_with_brute_force(strategy, &model, &ALL_QUERIES);
            }
            let context = Context::default();
            let whole = ExactCover::new(&model, &context).unwrap();
            let reduced = reduce(&whole, usize::MAX, &context).unwrap().unwrap();
            fewer_cells += usize::from(reduced.board.cell_count() < whole.board.cell_count());
            fewer_placements += usize::from(reduced.placement_count() < whole.placement_count());
        }
        assert!(fewer_cells > 10 && fewer_placements > 10, "{fewer_cells} and {fewer_placements}");
    }
}
