//! Chooses sources for a sum over all the targets: the least total time, which is the p-median
//! problem, or the most weight reached in time, which is maximal covering location.
//!
//! Both come to the least *loss*, and one method serves both. A table of what each site saves each
//! target ([`savings`]) is searched by [`swap`]s, and by branch and bound ([`tree`]) on a Lagrangian
//! [`relaxation`]. Where no table fits, floods take its place ([`tableless`]).

mod loss;
mod relaxation;
mod savings;
mod swap;
mod tableless;
mod tree;

use super::methods::{FLOOD, SUM_BOUND, SUM_BRANCH, SUM_LAGRANGIAN, SUM_SHIFT};
use super::survey::{Goal, Survey};
use super::terrain::Terrain;
use super::{Findings, proven};
use crate::model::Stop;
use crate::model::spread::{Choice, Model, NEVER, Reason, Tick};
use crate::solve::Context;
use crate::solve::bounds::Incumbent;
use loss::LossBounds;
pub(super) use loss::Objective;
use savings::Savings;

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

fn search(survey: &mut Survey<'_>, bounds: &LossBounds<'_>, context: &Context) -> Result<(), Stop> {
    let horizon = first_horizon(survey, bounds.objective);
    let bound = || tableless::bound(survey, bounds).map(|()| bounds.is_settled().then_some(()));
    if bounds.is_settled() || context.attempt(SUM_BOUND, bound)?.is_some() {
        return Ok(());
    }
    // One site is found in the time that its table would take to fill.
    if context.is_on(SUM_LAGRANGIAN) && bounds.count > 1 {
        match with_tables(survey, bounds, horizon, context) {
            Err(Stop::Memory) => {}
            ending => return ending,
        }
    }
    let shift = || tableless::shift(survey, bounds).map(|()| bounds.is_settled().then_some(()));
    if context.attempt(SUM_SHIFT, shift)?.is_some() {
        return Ok(());
    }
    context.settle(SUM_BRANCH, || tableless::search(survey, bounds, context))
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
        horizon = if time == NEVER { 4 * horizon } else { time + time / 8 + 1 };
        hint = underestimated;
    }
    Ok(())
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
