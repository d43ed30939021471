//! Covers a board with pieces.
//!
//! The model becomes an [`ExactCover`]. Unless an [`obstacle`] shows that it has no tiling, the
//! [`strategy`] gives it to the methods that suit it.

mod board;
mod challenge;
mod collector;
mod dimer;
mod enumerate;
mod exact_cover;
mod follow_up;
mod frontier;
mod index;
pub(super) mod methods;
mod numbering;
mod obstacle;
mod optimum;
mod orientation;
mod partial;
mod plain;
mod portfolio;
mod position;
mod reduction;
mod seen;
mod strategy;
mod subquery;
mod symmetry;
#[cfg(test)]
mod testing;
pub(super) mod thresholds;
mod tray;
mod verify;

use collector::{Collector, Halt};
use exact_cover::ExactCover;
pub use symmetry::symmetries;

use super::pace::Pace;
use super::{Context, Sink};
use crate::geometry::Cell;
use crate::model::tile::{Model, Placement, Query};
use crate::model::{Outcome, Reason, Stop, Value};

const STEPS_FOR_A_REASON: u64 = 1 << 21;

/// A way to answer a query. It hands the tilings of the context's shard, or their number, to the
/// collector, one for each orbit if the query is `distinct`, and is `Ok` once it has met them all.
type Strategy = fn(&ExactCover<'_>, Query, &Context, &Collector<'_, '_>) -> Result<(), Halt>;

pub(super) fn solve(model: &Model, query: &Query, context: &Context, sink: &Sink<'_>) -> Outcome {
    let ending = match query {
        Query::Find | Query::Count { .. } | Query::List { .. } => {
            explain_or_search(model, *query, context, sink)
        }
        _ => follow_up::solve(model, *query, context, sink),
    };
    ending.unwrap_or_else(Outcome::from)
}

/// Every way to lay one piece that respects the walls, the clues and the piece's motion.
pub fn placements(model: &Model, context: &Context) -> Result<Vec<Placement>, Stop> {
    let problem = ExactCover::new(model, context)?;
    let all: Vec<u32> = (0..problem.placement_count()).collect();
    let _memory = context
        .reserve(problem.entry_count() * size_of::<Cell>() + all.len() * size_of::<Placement>())?;
    Ok(problem.tiling(&all).placements)
}

fn explain_or_search(
    model: &Model,
    query: Query,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Stop> {
    let impossible = |reason| {
        let value = if query == Query::Find { Value::None } else { Value::Number(0u8.into()) };
        Ok(Outcome::Impossible(value, Reason::Tile(reason)))
    };
    if let Some(reason) = obstacle::in_model(model, context)? {
        return impossible(reason);
    }
    let mut problem = ExactCover::new(model, context)?;
    problem.distinct = query.distinct();
    if let Some(reason) = obstacle::in_problem(&problem, context)? {
        return impossible(reason);
    }
    match answer(strategy::run, &problem, query, context, sink) {
        Outcome::Impossible(value, Reason::Exhausted) => match better_reason(&problem, context) {
            Err(Stop::Unverified) => Err(Stop::Unverified),
            reason => {
                Ok(Outcome::Impossible(value, reason.ok().flatten().unwrap_or(Reason::Exhausted)))
            }
        },
        outcome => Ok(outcome),
    }
}

/// Weights that a reader can check, if they are quickly found, though a search was quicker still.
fn better_reason(problem: &ExactCover<'_>, context: &Context) -> Result<Option<Reason>, Stop> {
    if dimer::suits(problem) {
        return Ok(dimer::find(problem, context)?.err());
    }
    let mut pace = Pace::with_budget(context, STEPS_FOR_A_REASON);
    Ok(pace
        .within(|context| obstacle::by_relaxation(problem, context))?
        .flatten()
        .map(Reason::Tile))
}

fn answer(
    strategy: Strategy,
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    sink: &Sink<'_>,
) -> Outcome {
    let collector = Collector::new(problem, query, context, sink);
    let ending = strategy(problem, query, context, &collector);
    collector.finish(ending)
}
