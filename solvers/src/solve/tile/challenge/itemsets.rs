//! The complete search for challenges: depth-first mining of the minimal itemsets that just one
//! transaction has, where placements are the items and tilings the transactions.
//!
//! Unlike a miner, it does not have the transactions beforehand. Each node lists a limited number
//! of its tilings. If that is all of them, nothing below it asks again; if not, they still spare
//! the question for each last given that two of them share. The first given is the first of its
//! orbit under the puzzle's symmetries.

use std::collections::BTreeMap;

use super::super::collector::Halt;
use super::oracle::Oracle;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::random::Rng;
use crate::solve::turns::GiveTurns;

/// A list that only spares questions is given up after this many steps.
const LAST_BUDGET_FOR_A_LIST: u64 = 1 << 29;
/// So little that a browser has it too, and comes to the same challenges.
const MOST_BYTES_FOR_A_LIST: usize = 96 << 20;
/// The tilings in a list, for each placement of the puzzle, where one given is left to choose.
const TILINGS_FOR_A_PLACEMENT: usize = 8;

/// Who wants the challenges.
pub(super) trait Consumer {
    /// Whether a challenge for this tiling is still of use.
    fn wants(&self, tiling: &[u32]) -> bool;
    fn take(&self, givens: &[u32], tiling: &[u32]) -> Result<(), Halt>;
}

pub(super) struct Itemsets<'a> {
    oracle: &'a Oracle<'a>,
    /// The placements that can be given, in a random order that keeps each orbit together, each
    /// with whether it starts its orbit; and each placement's place in that order.
    order: Vec<(u32, bool)>,
    ranks: Vec<Option<u32>>,
    givens: Vec<u32>,
    steps: u64,
    turns: &'a GiveTurns<'a>,
    /// The steps that the other methods may have had, once this search has had so many.
    share: &'a dyn Fn(u64) -> u64,
}

impl<'a> Itemsets<'a> {
    pub fn new(
        oracle: &'a Oracle<'a>,
        turns: &'a GiveTurns<'a>,
        share: &'a dyn Fn(u64) -> u64,
    ) -> Self {
        let mut shuffled: Vec<u32> = (0..oracle.problem.placement_count()).collect();
        Rng::with_seed(0).shuffle(&mut shuffled);
        let (mut order, mut ranks) = (Vec::new(), vec![None; shuffled.len()]);
        for first in shuffled.into_iter().filter(|&placement| oracle.can_give(placement)) {
            let images = oracle.group.others.iter().map(|action| action.placements[first as usize]);
            for placement in [first].into_iter().chain(images) {
                ranks[placement as usize].get_or_insert_with(|| {
                    order.push((placement, placement == first));
                    order.len() as u32 - 1
                });
            }
        }
        Self { oracle, order, ranks, givens: Vec::new(), steps: 0, turns, share }
    }

    /// Hands over a challenge of at most so many givens for some image of each tiling that has one.
    pub fn search(&mut self, most: usize, consumer: &dyn Consumer) -> Result<(), Halt> {
        self.givens.clear();
        self.ask_and_branch(most, consumer)
    }

    fn give_turns(&self) -> Result<(), Halt> {
        if (self.turns)((self.share)(self.steps))? { Err(Halt::Enough) } else { Ok(()) }
    }

    fn ask_and_branch(&mut self, left: usize, consumer: &dyn Consumer) -> Result<(), Halt> {
        let Oracle { problem, context, .. } = self.oracle;
        let areas = problem.supplies.iter().map(|supply| supply.area);
        let longest = (problem.board.cell_count() / areas.min().unwrap_or(1)) as usize;
        let bytes = 64 + 48 * longest;
        let wanted = match left {
            0 => 2,
            _ => (TILINGS_FOR_A_PLACEMENT * self.order.len()) << (2 * left.min(4) - 2),
        };
        let thresholds = &context.thresholds.tile;
        let room = (context.memory_left() / 4).min(MOST_BYTES_FOR_A_LIST);
        let most = wanted.min(thresholds.most_tilings_asked).min(room / bytes).max(2);
        let _memory = context.reserve(most * bytes)?;
        let mut budget = thresholds.first_question_steps;
        let reply = loop {
            let reply = self.oracle.ask(&self.givens, most, budget)?;
            self.steps += reply.steps;
            self.give_turns()?;
            if reply.is_finished || reply.tilings.len() >= 2 && budget >= LAST_BUDGET_FOR_A_LIST {
                break reply;
            }
            budget = budget.saturating_mul(8);
        };
        let known: Vec<&[u32]> = reply.tilings.iter().map(Vec::as_slice).collect();
        self.branch(&known, reply.is_finished && known.len() < most, left, consumer)
    }

    /// Tries each next given, knowing some or all of the tilings that have the givens so far.
    fn branch(
        &mut self,
        known: &[&[u32]],
        are_all: bool,
        left: usize,
        consumer: &dyn Consumer,
    ) -> Result<(), Halt> {
        if let ([only], true) = (known, are_all) {
            return if consumer.wants(only) { consumer.take(&self.givens, only) } else { Ok(()) };
        } else if left == 0 || are_all && !known.iter().any(|tiling| consumer.wants(tiling)) {
            return Ok(());
        }
        let start = self.givens.last().and_then(|&last| self.ranks[last as usize]);
        let start = start.map_or(0, |rank| rank + 1);
        let mut having = self.by_rank(known, start)?;
        self.give_turns()?;
        if are_all {
            having.retain(|_, tilings| tilings.len() < known.len());
        } else {
            let packing = self.oracle.packing(&self.givens);
            for (rank, &(placement, _)) in (0..).zip(&self.order).skip(start as usize) {
                if packing.fits(placement) {
                    having.entry(rank).or_default();
                }
            }
        }
        for (rank, tilings) in having {
            let (placement, starts_orbit) = self.order[rank as usize];
            if self.givens.is_empty() && !starts_orbit || left == 1 && tilings.len() > 1 {
                continue;
            }
            self.givens.push(placement);
            match are_all {
                true => self.branch(&tilings, true, left - 1, consumer)?,
                false => self.ask_and_branch(left - 1, consumer)?,
            }
            self.givens.pop();
        }
        Ok(())
    }

    /// For each placement from some rank on, the tilings that have it.
    fn by_rank<'t>(
        &mut self,
        tilings: &[&'t [u32]],
        start: u32,
    ) -> Result<BTreeMap<u32, Vec<&'t [u32]>>, Stop> {
        let (mut having, mut pace) = (BTreeMap::<_, Vec<_>>::new(), Pace::new(self.oracle.context));
        for &tiling in tilings {
            pace.step(16 * tiling.len())?;
            let ranks = tiling.iter().filter_map(|&placement| self.ranks[placement as usize]);
            ranks
                .filter(|&rank| rank >= start)
                .for_each(|r| having.entry(r).or_default().push(tiling));
        }
        self.steps += pace.steps();
        self.oracle.context.check()?;
        Ok(having)
    }
}
