//! Challenges of a set number of givens, one for each distinct tiling. The sampler spreads the first
//! ones over the tilings, and the complete search finds those that it misses.

use std::sync::Mutex;

use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::super::methods;
use super::super::seen::SeenOrbits;
use super::itemsets::{Consumer, Itemsets};
use super::oracle::Oracle;
use super::sampler::Sampler;
use crate::model::{Outcome, Reason, Solution, Stop, Value, tile};
use crate::solve::turns::{Method, Turn, take_turns_within};
use crate::solve::{Context, Sink, locked};

/// Once the complete search has started, it has so many steps for each of the sampler's.
const STEPS_FOR_A_SAMPLED_STEP: u64 = 4;
/// The sampler's steps that it first has to itself.
const HEAD_START: u64 = 1 << 20;

pub(in super::super) fn list(
    problem: &ExactCover<'_>,
    first: Vec<u32>,
    limit: Option<u64>,
    givens: u64,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Stop> {
    let oracle = &Oracle::new(problem, context)?;
    let size = givens.min(u32::MAX.into()) as usize;
    let (sampler, shown) = (Sampler::new(oracle, first, givens), SeenOrbits::new(context)?);
    let listing = Mutex::new(Listing { oracle, sampler, size, limit, shown, sink });
    let ending = if givens <= problem.most_laid() { run(&listing, oracle, size) } else { Ok(()) };
    let count = locked(&listing).shown.len();
    Ok(match ending {
        Ok(()) if count == 0 => Outcome::Impossible(
            Value::Number(0u8.into()),
            Reason::Tile(tile::Reason::NoChallenge { givens }),
        ),
        Ok(()) | Err(Halt::Enough) => Outcome::counted(count),
        Err(Halt::Stopped(cause)) => {
            Outcome::Stopped { cause, at_least: Some(count.into()), at_most: None }
        }
    })
}

fn run(listing: &Mutex<Listing<'_, '_>>, oracle: &Oracle<'_>, size: usize) -> Result<(), Halt> {
    let context = oracle.context;
    let sample =
        || Halt::or_enough(locked(listing).sample_while_it_pays().map(|()| None), Some(()));
    if context.attempt(methods::SAMPLER, sample)?.is_some() {
        return Ok(());
    }
    let sampling = Method::resuming(methods::SAMPLER, |pace| {
        let listing = &mut *locked(listing);
        let ending = listing.sample(true);
        pace.charge(std::mem::take(&mut listing.sampler.steps));
        Halt::or_enough(ending.map(|_| Turn::Paused), Turn::Settled)
    });
    let others = Vec::from_iter((size > 0).then(|| sampling.needed()));
    let share = |steps: u64| steps.div_ceil(STEPS_FOR_A_SAMPLED_STEP).saturating_sub(HEAD_START);
    take_turns_within(methods::ITEMSETS, others, context, |turns| {
        Itemsets::new(oracle, turns, &share).search(size, listing)
    })
}

struct Listing<'a, 's> {
    oracle: &'a Oracle<'a>,
    sampler: Sampler<'a>,
    /// The givens in a challenge.
    size: usize,
    limit: Option<u64>,
    /// The canonical form of each tiling that has had its challenge.
    shown: SeenOrbits<'a>,
    sink: &'a Sink<'s>,
}

impl Listing<'_, '_> {
    fn sample_while_it_pays(&mut self) -> Result<(), Halt> {
        let (mut misses, most_misses) = (0, self.oracle.context.thresholds.tile.most_misses);
        while self.limit.is_some() && self.size > 0 && misses < most_misses {
            misses = if self.sample(misses == most_misses / 4)? { 0 } else { misses + 1 };
        }
        self.sampler.steps = 0;
        Ok(())
    }

    /// Tries one more tiling, and says whether it led to a challenge. If it needs too many givens,
    /// swaps may lead on from it to one that needs fewer.
    fn sample(&mut self, may_swap: bool) -> Result<bool, Halt> {
        self.sampler.move_at_random()?;
        let mut tiling = self.sampler.tiling.clone();
        if !self.wants(&tiling) {
            return Ok(false);
        }
        let (mut givens, mut idle) = (self.sampler.givens(self.size, self.size)?, 0);
        while may_swap && givens.len() > self.size && idle < self.sampler.most_swaps(&givens) {
            idle += 1;
            if let Some([other, its_tiling]) = self.sampler.swap(&givens)? {
                idle = if other.len() < givens.len() { 0 } else { idle };
                (givens, tiling) = (other, its_tiling);
            }
        }
        let is_new = givens.len() <= self.size && self.wants(&tiling);
        if is_new {
            self.take(&givens, &tiling)?;
        }
        Ok(is_new)
    }

    fn wants(&self, tiling: &[u32]) -> bool {
        self.oracle.givable(tiling).len() >= self.size
            && !self.shown.contains(&self.oracle.group.canonical(tiling))
    }

    fn take(&mut self, givens: &[u32], tiling: &[u32]) -> Result<(), Halt> {
        let givens = self.sampler.padded(givens, tiling, self.size);
        let challenge = self.oracle.confirmed(&givens, tiling)?;
        self.sink.emit(Solution::Challenge(challenge))?;
        self.shown.insert(self.oracle.group.canonical(tiling))?;
        self.oracle.context.report_at_least(&self.shown.len());
        if Some(self.shown.len() as u64) == self.limit { Err(Halt::Enough) } else { Ok(()) }
    }
}

impl Consumer for Mutex<Listing<'_, '_>> {
    fn wants(&self, tiling: &[u32]) -> bool {
        locked(self).wants(tiling)
    }

    fn take(&self, givens: &[u32], tiling: &[u32]) -> Result<(), Halt> {
        locked(self).take(givens, tiling)
    }
}
