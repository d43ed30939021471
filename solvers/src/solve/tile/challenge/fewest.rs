//! The fewest givens: the complete search raises the bound one given at a time, while the sampler
//! lowers the best.

use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::itemsets::{Consumer, Itemsets};
use super::oracle::Oracle;
use super::sampler::{SWAPS_FOR_A_GIVEN, Sampler};
use crate::model::tile::Challenge;
use crate::model::{Outcome, Solution, Stop};
use crate::solve::bounds::{Bounds, Incumbent, Sense};
use crate::solve::{Context, Sink};

/// The complete search has so many steps to itself, and then so many for each of the sampler's.
const HEAD_START: u64 = if cfg!(test) { 1 << 12 } else { 1 << 24 };
const STEPS_FOR_A_SAMPLED_STEP: u64 = 2;

pub(in super::super) fn fewest_givens(
    problem: &ExactCover<'_>,
    first: Vec<u32>,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Stop> {
    let oracle = &Oracle::new(problem, context)?;
    let sampler = Sampler::new(oracle, first, 0);
    let best = oracle.confirmed(&oracle.givable(&sampler.tiling), &sampler.tiling)?;
    let first = Incumbent { value: best.givens.len(), best, bound: 0 };
    let mut fewest = Fewest {
        oracle,
        sampler,
        givens: Vec::new(),
        swaps_left: 0,
        bounds: Bounds::new(Sense::Minimize, first, context),
    };
    let stop = match fewest.close_in() {
        Err(Halt::Stopped(Stop::Unverified)) => return Err(Stop::Unverified),
        Err(Halt::Stopped(stop)) => Some(stop),
        Ok(()) | Err(Halt::Enough) => None,
    };
    let incumbent = fewest.bounds.finish();
    let value = incumbent.best.givens.len();
    Ok(incumbent.conclude(Some(value), stop, Solution::Challenge, sink))
}

struct Fewest<'a> {
    oracle: &'a Oracle<'a>,
    sampler: Sampler<'a>,
    /// Those of the challenge that the sampler is trying to improve.
    givens: Vec<u32>,
    swaps_left: usize,
    bounds: Bounds<'a, Challenge>,
}

impl Fewest<'_> {
    fn close_in(&mut self) -> Result<(), Halt> {
        let mut itemsets = Itemsets::new(self.oracle);
        while self.bounds.bound() < self.bounds.value() {
            itemsets.search(self.bounds.bound(), self)?;
            self.bounds.prove(self.bounds.bound() + 1);
        }
        Ok(())
    }

    fn sample(&mut self) -> Result<(), Halt> {
        let is_fresh = self.swaps_left == 0;
        self.swaps_left = self.swaps_left.saturating_sub(1);
        let found = if is_fresh {
            let givens = self.sampler.givens(self.bounds.bound(), self.bounds.value() - 1)?;
            Some([givens, self.sampler.tiling.clone()])
        } else {
            self.sampler.swap(&self.givens)?
        };
        if let Some([givens, tiling]) = found {
            self.take(&givens, &tiling)?;
            if is_fresh || givens.len() < self.givens.len() {
                self.swaps_left = SWAPS_FOR_A_GIVEN * givens.len();
            }
            self.givens = givens;
        }
        if self.swaps_left == 0 {
            self.sampler.move_at_random()?;
        }
        Ok(())
    }
}

impl Consumer for Fewest<'_> {
    fn wants(&self, _: &[u32]) -> bool {
        true
    }

    fn take(&mut self, givens: &[u32], tiling: &[u32]) -> Result<(), Halt> {
        if givens.len() < self.bounds.value() {
            let challenge = self.oracle.confirmed(givens, tiling)?;
            self.bounds.offer(givens.len(), || challenge);
        }
        if self.bounds.value() <= self.bounds.bound() { Err(Halt::Enough) } else { Ok(()) }
    }

    fn pause(&mut self, steps: u64) -> Result<(), Halt> {
        while HEAD_START + STEPS_FOR_A_SAMPLED_STEP * self.sampler.steps < steps {
            self.sample()?;
        }
        Ok(())
    }
}
