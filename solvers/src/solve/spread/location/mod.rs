//! Chooses sources for a sum over all the targets: the least total time, which is the p-median
//! problem, or the most weight reached in time, which is maximal covering location.
//!
//! Both come to the least *loss*, and the same methods serve both. A table of what each site saves
//! each target ([`savings`]) is searched by [`swap`]s, by branch and bound ([`tree`]) on a Lagrangian
//! [`relaxation`], and by branch and cut ([`cuts`]). Before a large table, and where none fits, floods
//! take its place: [`layouts`] and [`relocation`] find good choices, and [`medoid`] or [`tableless`]
//! the best.

mod arrivals;
mod cuts;
mod dominance;
mod layouts;
mod loss;
mod medoid;
mod relaxation;
mod relocation;
mod savings;
mod swap;
mod tableless;
mod tree;

use std::sync::Mutex;

use super::methods::{
    FLOOD, SUM_BOUND, SUM_BRANCH, SUM_LAGRANGIAN, SUM_LAYOUT, SUM_MEDOID, SUM_RELOCATE,
};
use super::survey::{Goal, Survey};
use super::terrain::Terrain;
use super::{Findings, proven};
use crate::model::Stop;
use crate::model::spread::{Choice, Model, NEVER, Reason, Tick};
use crate::solve::Context;
use crate::solve::bounds::Incumbent;
use crate::solve::pace::Pace;
use crate::solve::turns::{Method, take_turns};
use loss::LossBounds;
pub(super) use loss::Objective;
use medoid::Medoid;
use relocation::Relocation;
use savings::{Savings, floods_from_targets};

pub(super) fn choose(
    model: &Model,
    objective: Objective,
    context: &Context,
) -> Result<Result<Findings, Reason>, Stop> {
    let terrain = Terrain::new(model, context)?;
    let mut survey = Survey::new(model, &terrain, context)?;
    let (count, mut first) = (model.rules().choose, Vec::new());
    if objective == Objective::TotalTime {
        match context.settle(FLOOD, || survey.start(Goal::Time { sources: count }))? {
            Ok(start) => first = start.chosen,
            Err(reason) => return Ok(Err(reason)),
        }
    } else {
        survey.pad(&mut first, count);
        context.settle(FLOOD, || survey.spread(&first, objective.horizon()))?;
    }
    let choice = |survey: &Survey<'_>, sites: &[u32]| {
        let spots = sites.iter().map(|&site| survey.sites[site as usize]).collect();
        Choice { chosen: terrain.cells(spots), ..Choice::default() }
    };
    let bounds = LossBounds::new(&survey, objective, first, context);
    if count == 0 || count == survey.sites.len() {
        let Incumbent { best, value, .. } = bounds.finish();
        return Ok(Ok(proven(choice(&survey, &best), value)));
    }
    let stop = search(&mut survey, &bounds, context).err();
    let Incumbent { best, value, bound } = bounds.finish();
    Ok(Ok((Incumbent { best: choice(&survey, &best), value, bound }, stop)))
}

fn search<'a>(
    survey: &mut Survey<'a>,
    bounds: &LossBounds<'_>,
    context: &'a Context,
) -> Result<(), Stop> {
    let mut horizon = first_horizon(survey, bounds.objective);
    let settled = |()| bounds.is_settled().then_some(());
    let bound = || tableless::bound(survey, bounds).map(settled);
    if bounds.is_settled() || context.attempt(SUM_BOUND, bound)?.is_some() {
        return Ok(());
    }
    let table = steps_of_table(survey, bounds).filter(|_| context.is_on(SUM_LAGRANGIAN));
    let wait =
        Some(table.unwrap_or(u64::MAX)).filter(|&it| it > context.thresholds.spread.first_sum_turn);
    if let Some(steps) = wait {
        let offer = || layouts::offer(survey, bounds, steps / 4, context).map(settled);
        if context.attempt(SUM_LAYOUT, offer)?.is_some() {
            return Ok(());
        }
    }
    if table.is_some() {
        if let Some(steps) = wait {
            with_floods(survey, bounds, steps / 2, context)?;
            if bounds.objective == Objective::TotalTime && !bounds.is_settled() {
                horizon = beyond(survey.complete_time(&bounds.best())?);
            }
        }
        match with_tables(survey, bounds, horizon, context) {
            Err(Stop::Memory) => {}
            ending => return ending,
        }
    }
    with_floods(survey, bounds, u64::MAX, context)?;
    if bounds.is_settled() {
        return Ok(());
    }
    context.settle(SUM_BRANCH, || tableless::search(survey, bounds, context))
}

/// About how many steps it takes to fill the table, if that may be of use.
fn steps_of_table(survey: &Survey<'_>, bounds: &LossBounds<'_>) -> Option<u64> {
    let (targets, sites) = (bounds.targets.cells as usize, survey.sites.len());
    let floods = if floods_from_targets(targets, sites) { 2 * targets } else { sites };
    let spots = survey.terrain.roles().len();
    let area = match bounds.objective {
        Objective::Reached { within } => survey.model.most_within(within),
        Objective::TotalTime => spots.min(3 * spots / bounds.count) as u64,
    };
    // One site takes a flood from each site at the worst.
    (bounds.count > 1 || floods < sites / 4).then_some(floods as u64 * area)
}

/// Gives the methods that need no table about so many steps.
fn with_floods<'a>(
    survey: &mut Survey<'a>,
    bounds: &LossBounds<'_>,
    most_steps: u64,
    context: &'a Context,
) -> Result<(), Stop> {
    let (survey, mut medoid, mut relocation) = (Mutex::new(survey), None, None);
    let bound_sites = Method::sharing(SUM_MEDOID, &survey, |survey, pace| {
        let medoid = match &mut medoid {
            Some(medoid) => medoid,
            none => none.insert(Medoid::new(survey, bounds, context)?),
        };
        medoid.advance(survey, bounds, pace)
    });
    let relocate = Method::sharing(SUM_RELOCATE, &survey, |survey, pace| {
        let relocation = match &mut relocation {
            Some(relocation) => relocation,
            none => none.insert(Relocation::new(survey, bounds, context)?),
        };
        relocation.advance(survey, bounds, pace)
    });
    // The bounds on one site mostly lead to the best by themselves.
    let methods = match bounds.count {
        1 => vec![bound_sites.weighted(16), relocate.weighted(1)],
        _ => vec![relocate],
    };
    let first = context.thresholds.spread.first_sum_turn / 4;
    match Pace::new(context).within_steps(most_steps, |it| take_turns(methods, first, it)) {
        Err(Stop::Memory) => Ok(()),
        ending => ending.map(drop),
    }
}

/// A table counts no time beyond its horizon, so it can only underestimate a loss. Whenever it
/// does that for a choice that seems better than the best, the horizon moves out.
fn with_tables(
    survey: &mut Survey<'_>,
    bounds: &LossBounds<'_>,
    mut horizon: Tick,
    context: &Context,
) -> Result<(), Stop> {
    let mut hint = bounds.best();
    while !bounds.is_settled() {
        let savings = context
            .logged(SUM_LAGRANGIAN, || Savings::new(survey, bounds.objective, horizon, context))?;
        let Some(underestimated) = tree::search(&savings, survey, bounds, hint, context)? else {
            break;
        };
        let time = survey.complete_time(&underestimated)?;
        bounds.offer(bounds.loss_of_flood(survey), &underestimated);
        horizon = if time == NEVER { 4 * horizon } else { beyond(time.max(horizon)) };
        hint = underestimated;
    }
    Ok(())
}

fn beyond(time: Tick) -> Tick {
    time + time / 8 + 1
}

/// A time that a good choice should not pass: the last flood's, but for its worst few targets.
fn first_horizon(survey: &Survey<'_>, objective: Objective) -> Tick {
    let Objective::TotalTime = objective else { return objective.horizon() };
    let mut left_out = survey.targets_by_tick().map(|(_, targets)| targets.cells).sum::<u64>() / 16;
    for (tick, targets) in survey.targets_by_tick().rev() {
        let Some(rest) = left_out.checked_sub(targets.cells) else { return tick + 1 };
        left_out = rest;
    }
    1
}
