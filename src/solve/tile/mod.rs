//! Covers a board with pieces.
//!
//! The model becomes a [`Problem`], and the problem and the query pick a [`Strategy`].

mod board;
mod collector;
mod index;
mod lists;
mod pace;
mod plain;
mod position;
mod problem;
mod symmetry;
#[cfg(test)]
mod testing;
mod verify;

use collector::{Collector, Halt};
use problem::Problem;

use super::{Context, Sink};
use crate::model::Outcome;
use crate::model::tile::{Model, Query};

/// A way to answer a query. It hands the tilings of the context's shard, or their number, to the
/// collector, one for each orbit if the query is `distinct`, and is `Ok` once it has met them all.
type Strategy = fn(&Problem<'_>, Query, &Context, &Collector<'_, '_>) -> Result<(), Halt>;

pub(super) fn solve(model: &Model, query: &Query, context: &Context, sink: &Sink<'_>) -> Outcome {
    match Problem::new(model, context) {
        Ok(problem) => answer(choose_strategy(&problem, *query), &problem, *query, context, sink),
        Err(stop) => stop.into(),
    }
}

/// The choice never looks at the context, so that all the shards of a count make the same one.
fn choose_strategy(_problem: &Problem<'_>, _query: Query) -> Strategy {
    plain::run
}

fn answer(
    strategy: Strategy,
    problem: &Problem<'_>,
    query: Query,
    context: &Context,
    sink: &Sink<'_>,
) -> Outcome {
    let collector = Collector::new(problem, query, context, sink);
    let ending = strategy(problem, query, context, &collector);
    collector.finish(ending)
}
