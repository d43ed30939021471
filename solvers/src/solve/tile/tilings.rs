//! Answers `find`, `count` and `list`: with an [`obstacle`] if there is one, and otherwise by the
//! [`strategy`].

use super::collector::{Collector, Strategy};
use super::exact_cover::ExactCover;
use super::{dimer, methods, obstacle, strategy};
use crate::model::tile::{Model, Query};
use crate::model::{Outcome, Reason, Stop, Value};
use crate::solve::pace::Pace;
use crate::solve::{Context, Sink};

const STEPS_FOR_A_REASON: u64 = 1 << 21;

pub(super) fn solve(
    model: &Model,
    query: Query,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Stop> {
    solve_by(strategy::run, model, query, context, sink)
}

pub(super) fn solve_by(
    strategy: Strategy,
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
    match answer(strategy, &problem, query, context, sink) {
        Outcome::Impossible(value, Reason::Exhausted) => {
            match better_reason(problem.whole(), context) {
                Err(Stop::Unverified) => Err(Stop::Unverified),
                reason => Ok(Outcome::Impossible(
                    value,
                    reason.ok().flatten().unwrap_or(Reason::Exhausted),
                )),
            }
        }
        outcome => Ok(outcome),
    }
}

/// Scores that a reader can check, if they are quickly found, though a search was quicker still.
fn better_reason(problem: &ExactCover<'_>, context: &Context) -> Result<Option<Reason>, Stop> {
    if dimer::suits(problem) {
        let matching = context.assist(methods::MATCHING, || dimer::find(problem, context))?;
        return Ok(matching.and_then(Result::err));
    }
    let reason = context.assist(methods::RELAXATION, || {
        let mut pace = Pace::with_budget(context, STEPS_FOR_A_REASON);
        pace.within(|context| obstacle::by_relaxation(problem, context))
    })?;
    Ok(reason.flatten().flatten())
}

pub(super) fn answer(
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
