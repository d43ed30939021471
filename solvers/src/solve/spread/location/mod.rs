//! Chooses sources for a sum over all the targets: the least total time, which is the p-median
//! problem, or the most cells reached in time, which is maximal covering location.
//!
//! Both come to the least *loss*, and one method serves both. A table of what each site saves each
//! target ([`savings`]) is searched by [`swap`]s, and by branch and bound ([`tree`]) on a Lagrangian
//! [`relaxation`]. Where no table fits, floods take its place ([`tableless`]).

mod relaxation;
mod savings;
mod standing;
mod swap;
mod tableless;
mod tree;

use super::methods::Methods;
use super::survey::{Goal, Survey};
use super::terrain::Terrain;
use super::{Findings, proven};
use crate::model::Stop;
use crate::model::spread::{Choice, Model, NEVER, Reason, Tick};
use crate::solve::Context;
use crate::solve::bounds::Incumbent;
use savings::Savings;
pub(super) use standing::Objective;
use standing::Standing;

pub(super) fn choose(
    model: &Model,
    objective: Objective,
    methods: Methods,
    context: &Context,
) -> Result<Result<Findings, Reason>, Stop> {
    let terrain = Terrain::new(model, context)?;
    let mut survey = Survey::new(model, &terrain, context)?;
    let (count, mut first) = (model.rules().choose, Vec::new());
    if objective == Objective::TotalTime {
        match survey.start(Goal::Time { sources: count })? {
            Ok(start) => first = start.chosen,
            Err(reason) => return Ok(Err(reason)),
        }
    } else {
        survey.pad(&mut first, count);
        survey.spread(&first, objective.horizon())?;
    }
    let choice = |survey: &Survey<'_>, sites: &[u32]| {
        let spots = sites.iter().map(|&site| survey.sites[site as usize]).collect();
        Choice { chosen: terrain.cells(spots), ..Choice::default() }
    };
    let standing = Standing::new(&survey, objective, first, context);
    if count == 0 || count == survey.sites.len() {
        let Incumbent { best, value, .. } = standing.finish();
        return Ok(Ok(proven(choice(&survey, &best), value)));
    }
    let stop = search(&mut survey, &standing, methods, context).err();
    let Incumbent { best, value, bound } = standing.finish();
    Ok(Ok((Incumbent { best: choice(&survey, &best), value, bound }, stop)))
}

fn search(
    survey: &mut Survey<'_>,
    standing: &Standing<'_>,
    methods: Methods,
    context: &Context,
) -> Result<(), Stop> {
    let horizon = first_horizon(survey, standing.objective);
    tableless::bound(survey, standing)?;
    // One site is found in the time that its table would take to fill.
    if methods.tables && standing.count > 1 {
        match with_tables(survey, standing, horizon, methods, context) {
            Err(Stop::Memory) => {}
            ending => return ending,
        }
    }
    if methods.guesses {
        tableless::shift(survey, standing)?;
    }
    tableless::search(survey, standing, context)
}

/// A table counts no time beyond its horizon, so it can only flatter a choice. Whenever it does
/// that for one that seems better than the best, the horizon moves out.
fn with_tables(
    survey: &mut Survey<'_>,
    standing: &Standing<'_>,
    mut horizon: Tick,
    methods: Methods,
    context: &Context,
) -> Result<(), Stop> {
    let mut hint = standing.best();
    while !standing.is_settled() {
        let savings = Savings::new(survey, standing.objective, horizon, context)?;
        let swaps = methods.guesses;
        let Some(flattered) = tree::search(&savings, standing, hint, swaps, context)? else {
            break;
        };
        let time = survey.complete_time(&flattered)?;
        standing.offer(standing.loss_of_flood(survey), &flattered);
        horizon = if time == NEVER { 4 * horizon } else { time + time / 8 + 1 };
        hint = flattered;
    }
    Ok(())
}

/// A time that a good choice should not pass: the last flood's, but for its worst few targets.
fn first_horizon(survey: &Survey<'_>, objective: Objective) -> Tick {
    let Objective::TotalTime = objective else { return objective.horizon() };
    let mut left_out = survey.targets_by_tick().map(|(_, targets)| targets).sum::<usize>() / 16;
    for (tick, targets) in survey.targets_by_tick().rev() {
        let Some(rest) = left_out.checked_sub(targets) else { return tick + 1 };
        left_out = rest;
    }
    1
}
