//! Searches a [reduction](super::super::reduction) in place of a puzzle with large pieces.

use super::super::collector::{Collector, Halt, Strategy};
use super::super::exact_cover::ExactCover;
use super::super::reduction::reduce;
use super::super::{enumerate, frontier, methods};
use super::exhaustive;
use crate::model::Stop;
use crate::model::tile::{Piece, Query};
use crate::solve::{Context, Shard};

/// With only smaller pieces, or only boxes, few cells go together and few placements block.
const LEAST_AREA: usize = 10;
/// The most words of the matrix that are read before a search for all the tilings.
const MOST_WORK: usize = 2_000_000_000;
/// A tree of so few states is searched at once, whatever the query.
const FEW_STATES: f64 = 1e7;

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
    if !whole.is_on_cells || !whole.model.pieces().iter().any(is_irregular) {
        return Ok(None);
    }
    let needs_all = query.limit().is_none();
    let work = if needs_all { MOST_WORK } else { MOST_WORK / 8 };
    let reduced = match context.assist(methods::REDUCTION, || reduce(whole, work, context)) {
        Err(Stop::Memory) if context.shard == Shard::WHOLE => None,
        reduced => reduced?.flatten(),
    };
    let Some(reduced) = reduced else { return Ok(None) };
    let strategy: Strategy = match exhaustive::estimate(&reduced, context)? {
        Some(tree)
            if tree.states <= FEW_STATES
                || needs_all && tree.is_within_reach() && !tree.is_dense() =>
        {
            exhaustive::enumeration
        }
        // The sticks of a burr leave each other so few places that a larger board is still in reach.
        None if needs_all
            && whole.board.size.to_array().iter().all(|&side| side > 1)
            && context.is_on(methods::ENUMERATION)
            && enumerate::can_hold(&reduced)
            && !frontier::suits(whole) =>
        {
            exhaustive::enumeration
        }
        None if needs_all
            && reduced.placement_count() <= whole.placement_count() / 4
            && !frontier::suits(whole) =>
        {
            |problem, query, context, to| exhaustive::plain_from(&[], problem, query, context, to)
        }
        _ => return Ok(None),
    };
    Ok(Some((reduced, strategy)))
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

#[cfg(test)]
mod tests {
    use super::super::super::testing::{ALL_QUERIES, agrees_with_brute_force, random_models};
    use super::super::super::{enumerate, plain};
    use super::*;

    #[test]
    fn the_searches_agree_with_brute_force_on_what_is_left() {
        let (mut fewer_cells, mut fewer_placements) = (0, 0);
        for model in random_models(15, 130).filter(|model| model.spacings().is_empty()) {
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
