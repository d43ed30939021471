//! The choice between the two searches that visit every tiling of a shard.

use super::super::collector::{Collector, Halt};
use super::super::enumerate::{self, Estimate};
use super::super::exact_cover::ExactCover;
use super::super::{methods, plain};
use crate::model::Stop;
use crate::model::tile::Query;
use crate::solve::{Context, Shard};

/// The size of the search tree, if the enumeration can be used.
pub(super) fn estimate(
    problem: &ExactCover<'_>,
    context: &Context,
) -> Result<Option<Estimate>, Stop> {
    match context.is_on(methods::ENUMERATION) {
        true => enumerate::estimate(problem, context),
        false => Ok(None),
    }
}

/// The enumeration, for a problem that it [can hold](enumerate::can_hold).
pub(super) fn enumeration(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    let search = || enumerate::search(problem, query, context.shard, context, collector);
    match context.settle(methods::ENUMERATION, search) {
        // The plain search needs less, but its shards are other ones.
        Err(Halt::Stopped(Stop::Memory)) if context.shard == Shard::WHOLE => {
            plain_from(&[], problem, query, context, collector)
        }
        ending => ending,
    }
}

/// The plain search, which starts from a known tiling so that others like it come soon.
pub(super) fn plain_from(
    known: &[u32],
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    context.settle(methods::PLAIN, || plain::search(known, problem, query, context, collector))
}
