//! The best tiling: the one that covers most, or has the most or the least in pieces or weight.
//!
//! Each goal is a sum of the copies' gains, to be made greatest. A first tiling comes from the
//! methods of `find`. Then these take turns, and keep what they learn in [`Shared`]:
//!
//! - the linear [`Relaxation`], whose prices bound the gain and guide the others;
//! - an ever wider [`beam`] search of the board, which is a proof once it drops nothing;
//! - [`counts`], which asks `find` for a tiling with exactly so many copies of each piece;
//! - [`tight`], which seeks a tiling that meets the bound exactly;
//! - the search of the independent [`parts`], which always ends.

mod beam;
mod counts;
mod knapsack;
mod shared;
#[cfg(test)]
mod tests;
mod tight;

use self::beam::Widening;
use self::counts::Counts;
use self::shared::Shared;
use self::tight::Tight;
use super::exact_cover::ExactCover;
use super::obstacle::{Relaxation, Scores};
use super::parts::{self, PartsSearch};
use super::symmetry::Group;
use super::{dimer, verify};
use crate::model::tile::{Goal, Optimum, Scoring};
use crate::model::{Outcome, Solution, Stop};
use crate::solve::pace::Pace;
use crate::solve::turns::{Method, Turn, take_turns};
use crate::solve::{Context, Sink, locked};

const FIRST_BUDGET: u64 = 1 << 16;
/// A proof with higher scores than this is not worth checking by hand.
const HIGHEST_SHOWN: i64 = 99;
/// The steps that looking for a proof to show may take.
const STEPS_FOR_A_PROOF: u64 = 1 << 24;

/// Answers the query, given some tiling.
pub(super) fn solve(
    problem: &ExactCover<'_>,
    goal: Goal,
    first: Vec<u32>,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Stop> {
    let shared = Shared::new(problem, goal, first, context)?;
    let stop = improve(&shared, context).err();
    let proof = match stop.map_or_else(|| proof(&shared, context), |_| Ok(None)) {
        Err(Stop::Unverified) => return Err(Stop::Unverified),
        proof => proof.unwrap_or_default(),
    };
    let incumbent = shared.finish();
    let tiling = problem.tiling(&incumbent.best);
    let gain: i64 = tiling.placements.iter().map(|copy| goal.gain(problem.model, copy.piece)).sum();
    let value = verify::is_tiling(problem.model, &tiling).then_some(gain.unsigned_abs());
    Ok(incumbent.conclude(value, stop, |_| Solution::Optimum(Optimum { tiling, proof }), sink))
}

fn improve<'a>(shared: &'a Shared<'a>, context: &'a Context) -> Result<(), Stop> {
    if shared.is_settled() {
        return Ok(());
    }
    let largest = || dimer::largest(shared.problem, context).map(Some);
    let mut in_play = (0..).zip(&shared.problem.supplies).filter(|(_, supply)| supply.most > 0);
    if dimer::suits(shared.problem)
        && in_play.all(|(piece, _)| shared.gain_of_piece(piece) == shared.step)
        && let Some(tiling) = context.attempt(super::methods::MATCHING, largest)?
    {
        shared.offer(&tiling);
        shared.prove(shared.gain());
        return Ok(());
    }
    take_turns(methods(shared, context).into(), FIRST_BUDGET, context).map(|_| ())
}

fn methods<'a>(shared: &'a Shared<'a>, context: &'a Context) -> [Method<'a>; 5] {
    // A method says whether it can go on.
    let turn = move |goes_on: bool| match goes_on {
        _ if shared.is_settled() => Turn::Settled,
        true => Turn::Paused,
        false => Turn::Retired,
    };
    let (mut relaxation, mut widening) = (None, Widening::default());
    let (mut search, mut tight) = (None, Tight::default());
    let (mut counts, is_irregular) = (Counts::default(), parts::is_irregular(shared.problem));
    [
        Method::resuming(super::methods::OPTIMUM_BOUND, move |pace| {
            relax(shared, &mut relaxation, context, pace).map(turn)
        })
        .weighted(24),
        Method::resuming(super::methods::OPTIMUM_BEAM, move |pace| {
            widening.advance(shared, context, pace).map(turn)
        })
        .weighted(16),
        Method::restarting(super::methods::OPTIMUM_COUNTS, move |pace| {
            counts.advance(shared, pace).map(turn)
        })
        // Few choices of copies share the best weight, and one of them mostly fits.
        .weighted(if shared.goal.is_weight() && !is_irregular {
            48
        } else if shared.goal.is_weight() {
            12
        } else {
            3
        }),
        Method::resuming(super::methods::OPTIMUM_BRANCH, move |pace| {
            search_parts(shared, &mut search, context, pace).map(turn)
        })
        // Without walls in the way, the symmetries and the scan of the other methods count for more.
        .weighted(if is_irregular { 128 } else { 4 })
        .delayed(parts::steps_to_start(shared.problem))
        .needed(),
        Method::resuming(super::methods::OPTIMUM_TIGHT, move |pace| {
            tight.advance(shared, context, pace).map(turn)
        })
        .weighted(32)
        .delayed(128 * shared.problem.entry_count() as u64),
    ]
}

/// The search is kept with the gain of the best tiling that it knows of.
fn search_parts<'a>(
    shared: &Shared<'_>,
    search: &mut Option<(PartsSearch<'a>, i64)>,
    context: &'a Context,
    pace: &mut Pace<'_>,
) -> Result<bool, Stop> {
    let (search, known) = match search {
        Some(search) => search,
        None => search.insert((
            PartsSearch::new(shared.problem, Some(shared.goal), context, pace)?,
            i64::MIN,
        )),
    };
    if shared.gain() > *known {
        *known = shared.gain();
        search.suggest(&shared.best());
        pace.step(shared.problem.entry_count())?;
    }
    let ending = search.advance(shared.target(), pace);
    search.better_than(shared.gain()).inspect(|tiling| shared.offer(tiling));
    shared.prove(search.bound().max(shared.gain()));
    ending.map(|_| true)
}

/// Works on the relaxation, and shares its prices once they are final.
fn relax<'a>(
    shared: &Shared<'_>,
    relaxation: &mut Option<Relaxation<'a>>,
    context: &'a Context,
    pace: &mut Pace<'_>,
) -> Result<bool, Stop> {
    let (problem, goal) = (shared.problem, Some(shared.goal));
    let relaxation = match relaxation {
        Some(relaxation) => relaxation,
        None => {
            let mut group = Group::of(problem, context)?;
            let keeps_gain = |(from, &to): (usize, &u32)| {
                shared.gain_of_piece(from) == shared.gain_of_piece(to as usize)
            };
            group.others.retain(|action| action.pieces.iter().enumerate().all(keeps_gain));
            relaxation.insert(Relaxation::new(problem, goal, &group, context)?)
        }
    };
    while !relaxation.advance(pace)? {
        if pace.is_spent() {
            return Ok(true);
        }
    }
    let prices = relaxation.prices();
    // With heavy pieces a smaller multiple is fine enough, and keeps the sums within 64 bits.
    let gains = (0..problem.supplies.len()).map(|piece| shared.gain_of_piece(piece).abs());
    let factor = ((1 << 56)
        / (gains.fold(1, i64::max) * i64::from(problem.board.cell_count() + 1)))
    .clamp(1, Relaxation::FINEST);
    shared.adopt(Scores::rounded(problem, goal, &prices, factor, pace)?);
    *locked(&shared.prices) = Some(prices);
    Ok(false)
}

/// Scores that a reader can check, if the relaxation is tight and area alone is no proof.
fn proof(shared: &Shared<'_>, context: &Context) -> Result<Option<Scoring>, Stop> {
    let (problem, goal) = (shared.problem, Some(shared.goal));
    let is_proof = |scores: &Scores| scores.most_gain(0) < shared.gain() + shared.step;
    if shared.gain() == shared.first_bound || !problem.is_on_cells {
        return Ok(None);
    }
    let found = Pace::with_budget(context, STEPS_FOR_A_PROOF).within(|context| {
        let pace = &mut Pace::new(context);
        if locked(&shared.prices).is_none() {
            relax(shared, &mut None, context, pace)?;
        }
        match locked(&shared.prices).as_ref().filter(|_| is_proof(&shared.scores())) {
            Some(prices) => Scores::smallest(problem, goal, prices, 256, is_proof, pace),
            None => Ok(None),
        }
    })?;
    let is_low = |scores: &Scores| scores.cells.iter().all(|w| w.abs() <= HIGHEST_SHOWN);
    let shown = found.flatten().filter(is_low);
    shown.map(|scores| scores.verified(problem, goal, context)).transpose()
}
