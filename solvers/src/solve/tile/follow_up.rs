//! The queries that start from some tiling and go on from there: optima, hints and challenges.

use std::ops::ControlFlow;

use super::exact_cover::ExactCover;
use super::numbering::numbers_in;
use super::{challenge, methods, optimum, tilings};
use crate::model::tile::{Model, Query};
use crate::model::{Outcome, Solution, Stop, Value};
use crate::solve::{Context, Sink};

/// Answers a query that is no `find`, `count` or `list`. Without a tiling it has `find`'s reason.
pub(super) fn solve(
    model: &Model,
    query: Query,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Stop> {
    let mut found = None;
    let keep = |solution| {
        found = Some(solution);
        ControlFlow::Continue(())
    };
    // The first tiling decides which challenges are chosen, so no race of threads may find it.
    let is_for_cards = matches!(query, Query::Challenges { .. } | Query::FewestGivens);
    // Nor may the method whose ties follow a hash, which differs in a browser.
    let mut context = context.clone();
    context.switched_off.extend(is_for_cards.then_some(methods::PARTS));
    let context = &context;
    let threads = if is_for_cards { 1 } else { context.threads };
    let finding = &Context { threads, ..context.clone() };
    let outcome = tilings::solve(model, Query::Find, finding, &Sink::new(keep))?;
    let tiling = match (outcome, found) {
        (Outcome::Solved(_), Some(Solution::Tiling(tiling))) => tiling,
        (Outcome::Impossible(_, reason), _) if matches!(query, Query::Challenges { .. }) => {
            return Ok(Outcome::Impossible(Value::Number(0u8.into()), reason));
        }
        (outcome, _) => return Ok(outcome),
    };
    context.set_progress(0.0);
    let problem = &ExactCover::new(model, context)?;
    let first = numbers_in(problem, &tiling)?;
    match query {
        Query::Best(goal) => optimum::solve(problem, goal, first, context, sink),
        Query::Challenges { limit, givens } => {
            challenge::list(problem, first, limit, givens, context, sink)
        }
        Query::FewestGivens => challenge::fewest_givens(problem, first, context, sink),
        Query::Forced => challenge::forced(problem, first, context, sink),
        _ => unreachable!("{query:?} has a strategy"),
    }
}
