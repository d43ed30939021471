//! Challenges of a set number of givens, one for each distinct tiling. The sampler spreads the first
//! ones over the tilings, and the complete search finds those that it misses.

use rustc_hash::FxHashSet;

use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::itemsets::{Consumer, Itemsets};
use super::oracle::Oracle;
use super::sampler::{SWAPS_FOR_A_GIVEN, Sampler};
use crate::model::{Outcome, Reason, Solution, Stop, Value, tile};
use crate::solve::{Context, Reservation, Sink};

/// After so many tilings in a row that give nothing new, the complete search starts.
const MOST_MISSES: usize = if cfg!(test) { 2 } else { 12 };
/// From then on it has so many steps for each of the sampler's.
const STEPS_FOR_A_SAMPLED_STEP: u64 = 4;

pub(in super::super) fn list(
    problem: &ExactCover<'_>,
    first: Vec<u32>,
    limit: Option<u64>,
    givens: u64,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Stop> {
    let oracle = &Oracle::new(problem, context)?;
    let areas = problem.supplies.iter().map(|supply| supply.area);
    let room = problem.board.cell_count() / areas.min().unwrap_or(1);
    let copies = problem.supplies.iter().map(|supply| u64::from(supply.most)).sum::<u64>();
    let size = givens.min(u32::MAX.into()) as usize;
    let (sampler, shown, memory) =
        (Sampler::new(oracle, first, givens), FxHashSet::default(), context.reserve(0)?);
    let mut listing = Listing { oracle, sampler, size, limit, shown, bytes: 0, memory, sink };
    let is_possible = givens <= copies.min(room.into());
    let ending = if is_possible { listing.run() } else { Ok(()) };
    let count = listing.shown.len();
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

struct Listing<'a, 's> {
    oracle: &'a Oracle<'a>,
    sampler: Sampler<'a>,
    /// The givens in a challenge.
    size: usize,
    limit: Option<u64>,
    /// The canonical form of each tiling that has had its challenge.
    shown: FxHashSet<Vec<u32>>,
    bytes: usize,
    memory: Reservation<'a>,
    sink: &'a Sink<'s>,
}

impl Listing<'_, '_> {
    fn run(&mut self) -> Result<(), Halt> {
        let mut misses = 0;
        while self.limit.is_some() && self.size > 0 && misses < MOST_MISSES {
            misses = if self.sample(misses == MOST_MISSES / 4)? { 0 } else { misses + 1 };
        }
        self.sampler.steps = 0;
        Itemsets::new(self.oracle).search(self.size, self)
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
        while may_swap && givens.len() > self.size && idle < SWAPS_FOR_A_GIVEN * givens.len() {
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
}

impl Consumer for Listing<'_, '_> {
    fn wants(&self, tiling: &[u32]) -> bool {
        self.oracle.givable(tiling).len() >= self.size
            && !self.shown.contains(&self.oracle.group.canonical(tiling))
    }

    fn take(&mut self, givens: &[u32], tiling: &[u32]) -> Result<(), Halt> {
        let givens = self.sampler.padded(givens, tiling, self.size);
        let challenge = self.oracle.confirmed(&givens, tiling)?;
        self.bytes += 64 + size_of_val(tiling);
        self.memory.resize(self.bytes)?;
        self.sink.emit(Solution::Challenge(challenge))?;
        self.shown.insert(self.oracle.group.canonical(tiling));
        self.oracle.context.report_at_least(&self.shown.len());
        if Some(self.shown.len() as u64) == self.limit { Err(Halt::Enough) } else { Ok(()) }
    }

    fn pause(&mut self, steps: u64) -> Result<(), Halt> {
        while self.size > 0 && STEPS_FOR_A_SAMPLED_STEP * (self.sampler.steps + (1 << 20)) < steps {
            self.sample(true)?;
        }
        Ok(())
    }
}
