//! Chooses sources: the least time for a number of them, which is the discrete p-center problem, or
//! the fewest for a time, which is set cover.
//!
//! The method is relaxation to a subset of the demand points (see Chen and Chen, "A
//! relaxation-based algorithm for solving the conditional p-center problem", Operations Research
//! Letters 38, 2010). Here floods of the map take the place of a table of distances.
//!
//! Both queries narrow a range by asking one question: do so many sites reach every target within so many
//! ticks? That is a set cover problem with a row for each target, but a small [`pool`] of targets
//! stands in for them all. If the pool has no cover, the map has none, and the lower bound rises.
//! If it has one, a flood of the whole map either confirms it, and the upper bound falls, or finds
//! targets that it misses, which join the pool.

mod greedy;
mod narrow;
mod pattern;
mod pool;
mod shortlist;

use super::Findings;
use super::methods::FLOOD;
use super::survey::{Goal, Survey};
use super::terrain::Terrain;
use crate::model::Stop;
use crate::model::spread::{Choice, Model, Reason};
use crate::solve::Context;
use crate::solve::bounds::Incumbent;
use narrow::Narrowing;

pub(super) fn choose(
    model: &Model,
    goal: Goal,
    context: &Context,
) -> Result<Result<Findings, Reason>, Stop> {
    let terrain = Terrain::new(model, context)?;
    let mut survey = Survey::new(model, &terrain, context)?;
    let start = match context.settle(FLOOD, || survey.start(goal))? {
        Ok(start) => start,
        Err(reason) => return Ok(Err(reason)),
    };
    let mut narrowing = Narrowing::new(survey, goal, start, context);
    let stop = narrowing.run().err();
    let Incumbent { best: chosen, value, bound } = narrowing.finish();
    let best = Choice { chosen: terrain.cells(chosen), ..Choice::default() };
    Ok(Ok((Incumbent { best, value: value.into(), bound: bound.into() }, stop)))
}
