//! Solves spread puzzles.
//!
//! [`sources`] chooses sources for the worst cell, by way of the set cover problems of [`cover`],
//! and [`location`] chooses them for the sum over all cells. [`walls`] and [`barrier`] place walls,
//! and [`route`] finds a path. Each keeps its best choice and a proven bound while it runs, so it
//! has something to show whenever it is stopped.

mod barrier;
mod cover;
mod flood;
mod location;
pub(super) mod methods;
mod numbering;
mod ranked;
mod remedy;
mod route;
mod sources;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
pub(super) mod thresholds;
mod verify;
mod walls;

use std::time::Duration;

use super::bounds::Incumbent;
use super::pace::Pace;
use super::{Context, Sink};
use crate::model::spread::{Choice, Model, Query, Reason, Role, Tick, Ticks};
use crate::model::{self, Outcome, Solution, Stop, Value};
use location::Objective;
use survey::Goal;

pub(super) fn solve(model: &Model, query: &Query, context: &Context, sink: &Sink<'_>) -> Outcome {
    let solution = |choice, ticks: Ticks| {
        Solution::Spread(model::spread::Solution { choice, ticks: ticks.into() })
    };
    match without_choice(model, query, context) {
        Ok(Some((value, ticks))) => {
            let (only, stop) = proven(Choice::default(), value);
            return only.conclude(Some(value), stop, |choice| solution(choice, ticks), sink);
        }
        Ok(None) => {}
        Err(cause) => return cause.into(),
    }
    match search(model, *query, context) {
        Ok(Ok((mut incumbent, stop))) => {
            if *query == Query::MinimizeTime {
                // The value stands without a route, so a stop only leaves that out.
                let (best, time) = (&mut incumbent.best, incumbent.value as Tick);
                best.path = route::to_only_target(model, best, time, context).unwrap_or_default();
            }
            let replayed = verify::replay(model, query, &incumbent.best, &mut with_grace(context));
            let (value, ticks) = match replayed {
                Ok(replayed) => replayed,
                Err(cause) => return cause.into(),
            };
            incumbent.conclude(Some(value), stop, |choice| solution(choice, ticks), sink)
        }
        Ok(Err(Reason::Unstoppable(path)))
            if verify::time_of_route(model, &path).is_none()
                || path.iter().any(|&cell| model.map()[cell] == Role::Open) =>
        {
            Stop::Unverified.into()
        }
        Ok(Err(reason)) => {
            let remedy = remedy::find(model, *query, &reason, context);
            Outcome::Impossible(Value::None, model::Reason::Spread(reason, remedy))
        }
        Err(cause) => cause.into(),
    }
}

/// With nothing to choose, the verifier's flood is all that a value takes. A route, and the reason
/// for having no value, are left to the search.
fn without_choice(
    model: &Model,
    query: &Query,
    context: &Context,
) -> Result<Option<(u128, Ticks)>, Stop> {
    let is_one_flood = match query {
        Query::MinimizeTime => !model.has_targets(),
        Query::MinimizeTotalTime | Query::MaximizeReached { .. } => true,
        _ => false,
    };
    if !is_one_flood || model.rules().choose > 0 {
        return Ok(None);
    }
    context.attempt(methods::FLOOD, || {
        context.check()?;
        let bytes_each = if model.costs().is_some() { size_of::<Tick>() } else { size_of::<u32>() };
        let _memory = context.reserve(model.map().size().volume() * bytes_each)?;
        let pace = Pace::new(context);
        model.find_region(&mut |cells| pace.spend(cells))?;
        match verify::replay(model, query, &Choice::default(), &mut |cells| pace.spend(cells)) {
            Err(Stop::Unverified) => Ok(None),
            replayed => replayed.map(Some),
        }
    })
}

/// Heeds a stop only after a while, in which a stopped search's best choice can mostly be verified.
fn with_grace(context: &Context) -> impl FnMut(usize) -> Result<(), Stop> {
    const LEAST_GRACE: Duration = Duration::from_millis(500);
    let mut stopped_at = None;
    move |_| {
        let Err(stop) = context.check() else { return Ok(()) };
        let now = context.elapsed();
        let since = *stopped_at.get_or_insert(now);
        let share = if stop == Stop::Timeout { since / 20 } else { Duration::ZERO };
        if now - since > share.max(LEAST_GRACE) { Err(stop) } else { Ok(()) }
    }
}

fn search(
    model: &Model,
    query: Query,
    context: &Context,
) -> Result<Result<Findings, Reason>, Stop> {
    context.check()?;
    if !matches!(query, Query::MaximizeSafe { .. } | Query::MinimizeWalls) {
        let pace = Pace::new(context);
        model.find_region(&mut |cells| pace.spend(cells))?;
    }
    match query {
        Query::MinimizeTime => {
            sources::choose(model, Goal::Time { sources: model.rules().choose }, context)
        }
        Query::MinimizeSources { within } => {
            sources::choose(model, Goal::Sources { within }, context)
        }
        Query::MaximizeReached { within } => {
            location::choose(model, Objective::Reached { within }, context)
        }
        Query::MinimizeTotalTime => location::choose(model, Objective::TotalTime, context),
        Query::FindPath => context.settle(methods::ROUTE, || route::find(model, context)),
        Query::MaximizeSafe { walls } => walls::place(model, walls, context).map(Ok),
        Query::MinimizeWalls => context.settle(methods::CUT, || barrier::build(model, context)),
    }
}

/// What a search knew when it ended, and what stopped it if it did not end by itself.
type Findings = (Incumbent<Choice, u128>, Option<Stop>);

/// The findings of a search that has ended with this optimum.
fn proven(best: Choice, value: u128) -> Findings {
    (Incumbent { best, value, bound: value }, None)
}
