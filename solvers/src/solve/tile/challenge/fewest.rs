//! The fewest givens: the complete search raises the bound one given at a time, while the sampler
//! lowers the best.

use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::super::methods;
use super::itemsets::{Consumer, Itemsets};
use super::oracle::Oracle;
use super::sampler::Sampler;
use crate::model::tile::Challenge;
use crate::model::{Outcome, Solution, Stop};
use crate::solve::bounds::{Bounds, Incumbent, Sense};
use crate::solve::turns::{Method, Turn, take_turns_within};
use crate::solve::{Context, Sink};

/// After its head start, the complete search has so many steps for each of the sampler's.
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
    let fewest = Fewest { oracle, bounds: Bounds::new(Sense::Minimize, first, context) };
    let stop = match fewest.close_in(sampler) {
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
    bounds: Bounds<'a, Challenge>,
}

impl Fewest<'_> {
    fn close_in(&self, sampler: Sampler<'_>) -> Result<(), Halt> {
        let context = self.oracle.context;
        let mut local = LocalSearch { sampler, givens: Vec::new(), swaps_left: 0 };
        let sampling = Method::resuming(methods::SAMPLER, move |pace| {
            let ending = local.step(self);
            pace.charge(std::mem::take(&mut local.sampler.steps));
            Halt::or_enough(ending.map(|()| Turn::Paused), Turn::Settled)
        });
        let head_start = context.thresholds.tile.itemsets_head_start;
        let share =
            |steps: u64| steps.saturating_sub(head_start).div_ceil(STEPS_FOR_A_SAMPLED_STEP);
        take_turns_within(methods::ITEMSETS, vec![sampling.needed()], context, |turns| {
            let mut itemsets = Itemsets::new(self.oracle, turns, &share);
            while self.bounds.bound() < self.bounds.value() {
                itemsets.search(self.bounds.bound(), self)?;
                self.bounds.prove(self.bounds.bound() + 1);
            }
            Ok(())
        })
    }
}

/// Swaps the givens of one challenge after another.
struct LocalSearch<'a> {
    sampler: Sampler<'a>,
    /// Those of the challenge that it is trying to improve.
    givens: Vec<u32>,
    swaps_left: usize,
}

impl LocalSearch<'_> {
    fn step(&mut self, fewest: &Fewest<'_>) -> Result<(), Halt> {
        let is_fresh = self.swaps_left == 0;
        self.swaps_left = self.swaps_left.saturating_sub(1);
        let found = if is_fresh {
            let givens = self.sampler.givens(fewest.bounds.bound(), fewest.bounds.value() - 1)?;
            Some([givens, self.sampler.tiling.clone()])
        } else {
            self.sampler.swap(&self.givens)?
        };
        if let Some([givens, tiling]) = found {
            fewest.take(&givens, &tiling)?;
            if is_fresh || givens.len() < self.givens.len() {
                self.swaps_left = self.sampler.most_swaps(&givens);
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

    fn take(&self, givens: &[u32], tiling: &[u32]) -> Result<(), Halt> {
        if givens.len() < self.bounds.value() {
            let challenge = self.oracle.confirmed(givens, tiling)?;
            self.bounds.offer(givens.len(), || challenge);
        }
        if self.bounds.value() <= self.bounds.bound() { Err(Halt::Enough) } else { Ok(()) }
    }
}
