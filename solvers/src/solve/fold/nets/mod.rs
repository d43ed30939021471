//! The net queries: polyominoes that fold into every solid.
//!
//! The *census* visits every net once and keeps none, on solids of up to [`MOST_FACES`] faces. The
//! *sampler* finds nets of any size, but cannot tell when it has them all. A query that wants only
//! some nets starts with the sampler, and turns to the census when that stops paying.
//! Under `keep faces` a search of its own lays out whole facets. It also gives the one net of a
//! box that `find net` shows, which is then the schoolbook's cross.

mod canonical;
mod census;
mod chart;
mod face_set;
mod growth;
mod moves;
mod pair;
mod partial_net;
mod results;
mod sampler;
mod whole;

use std::cmp::Reverse;

use self::chart::MOST_FACES;
use self::results::Results;
use self::whole::WholeFacets;
use super::Halt;
use super::atlas::Atlas;
use super::goals::{Goal, goals};
use super::methods::{CENSUS, CHECKS, COMMON_CENSUS, EARLY_SAMPLER, FACETS, SAMPLER};
use super::surface::Surface;
use crate::model::fold::{Model, Query};
use crate::model::{Outcome, Stop, Value};
use crate::solve::sorting::sort_by_key;
use crate::solve::{Context, Sink};

pub(super) fn solve(
    model: &Model,
    query: &Query,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Halt> {
    let goals = &context.settle(CHECKS, || goals(model, None, context))?;
    let allows_cuts = model.allows_cuts();
    let (sink, limit) = match *query {
        Query::FindNet => (Some(sink), Some(1)),
        Query::ListNets { limit } => (Some(sink), limit),
        _ => (None, None),
    };
    let mut count = 0;
    let is_one_box = matches!(&goals[..], [only] if only.surfaces[0].polycube().is_none());
    let ending = if model.keeps_faces() || is_one_box && *query == Query::FindNet {
        context.settle(FACETS, || {
            WholeFacets { goals, allows_cuts, context }.gather(sink, limit, &mut count)
        })
    } else {
        let atlases = different_solids(goals).into_iter().map(|solid| Atlas::new(solid, context));
        let atlases = atlases.collect::<Result<Vec<_>, _>>()?;
        let problem = NetPuzzle { atlases: &Vec::from_iter(&atlases), allows_cuts, context };
        let mut results = Results::new(problem, sink, limit)?;
        let ending = gather(problem, &mut results);
        count = results.count();
        ending
    };
    let is_full = limit == Some(count);
    match (ending, query) {
        (Err(cause), Query::FindNet) if !is_full => Err(cause.into()),
        (Err(cause), _) if !is_full => {
            Ok(Outcome::Stopped { cause, at_least: Some(count.into()), at_most: None })
        }
        (_, Query::FindNet) if is_full => Ok(Outcome::Solved(Value::Some)),
        (_, Query::FindNet) => Err(Halt::Exhausted),
        _ => Ok(Outcome::counted(count)),
    }
}

#[derive(Clone, Copy)]
struct NetPuzzle<'a> {
    /// Of equal area, and at least one.
    atlases: &'a [&'a Atlas<'a>],
    allows_cuts: bool,
    context: &'a Context,
}

impl NetPuzzle<'_> {
    fn area(&self) -> usize {
        self.atlases[0].area()
    }
}

/// Ends with a stop when the results are full.
fn gather(problem: NetPuzzle, results: &mut Results) -> Result<(), Stop> {
    let context = problem.context;
    if problem.area() > MOST_FACES {
        return match context.shard.owns(0) {
            true => context.settle(SAMPLER, || sampler::sample(problem, results, u64::MAX)),
            false => Ok(()),
        };
    }
    if results.has_limit() && context.is_on(EARLY_SAMPLER) {
        // What the sampler remembers stays reserved, so it must leave room for the census.
        let _room = context.reserve(context.memory_left() / 2)?;
        // This grows with the area a little more slowly than the census does.
        let patience = 1 << (problem.area() / 2);
        match context.settle(EARLY_SAMPLER, || sampler::sample(problem, results, patience)) {
            Ok(()) | Err(Stop::Memory) => {}
            Err(stop) => return Err(stop),
        }
    }
    let census = if problem.atlases.len() > 1 { COMMON_CENSUS } else { CENSUS };
    context.settle(census, || census::take(problem, results))
}

/// Each solid once. The longest comes first, since the census grows along it.
fn different_solids<'a>(goals: &'a [Goal<'a>]) -> Vec<&'a Surface<'a>> {
    let key = |surface: &&'a Surface| {
        let mut extents = surface.size().to_array();
        extents.sort_unstable();
        extents.reverse();
        (Reverse(extents), surface.polycube(), surface.is_open().then_some(surface.size().layers))
    };
    let mut surfaces: Vec<&Surface> = goals.iter().flat_map(|goal| &goal.surfaces).collect();
    sort_by_key(&mut surfaces, key);
    surfaces.dedup_by_key(|surface| key(surface));
    surfaces
}
