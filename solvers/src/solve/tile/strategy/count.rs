//! A frontier count, with the portfolio or the enumeration beside it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use super::super::collector::Halt;
use super::super::frontier::{self, FrontierCount};
use super::super::portfolio::Technique;
use super::super::{enumerate, methods};
use super::{Dispatcher, exhaustive};
use crate::model::Stop;
use crate::solve::Shard;
use crate::solve::turns::{Method, Turn, take_turns_within};

/// The portfolio beside a frontier count gives up once it has seen so many tilings.
const FEW_TILINGS: u64 = 16;
const FRONTIER_WEIGHT: u64 = 128;
/// Each time that the enumeration asks whether to go on.
const FRONTIER_STEPS_AT_A_CHECK: u64 = 1 << 9;
/// The more tilings there are, the more the frontier count gains by not visiting them.
const FRONTIER_STEPS_FOR_A_TILING: f64 = 32.0;

impl Dispatcher<'_, '_> {
    pub fn suits_frontier_count(&self) -> bool {
        self.context.is_on(methods::FRONTIER_COUNT) && frontier::suits(self.problem)
    }

    pub fn count(&self) -> Result<(), Halt> {
        let Self { context, collector, .. } = *self;
        let is_short = self.tree.is_some_and(|tree| tree.is_within_reach() && !tree.is_dense());
        if is_short || !self.suits_frontier_count() {
            return self.find_and_search();
        }
        // Merging is what makes it fast, so it does not split, and the first shard does it all.
        if !context.shard.owns(0) {
            return Ok(());
        }
        match self.frontier_and_portfolio() {
            Err(Stop::Memory) => {
                let mut context = context.clone();
                context.shard = Shard::WHOLE;
                Dispatcher { context: &context, ..*self }.search_from(&[], collector)
            }
            count => count.map(|count| collector.add(count)).map_err(Halt::from),
        }
    }

    fn frontier_and_portfolio(&self) -> Result<BigUint, Stop> {
        let mut frontier = FrontierCount::new(self.problem, self.query, self.context)?;
        let mut count = None;
        let own = Method::resuming(methods::FRONTIER_COUNT, |pace| {
            count = frontier.advance(pace)?;
            Ok(if count.is_some() { Turn::Settled } else { Turn::Paused })
        });
        let own = own.weighted(FRONTIER_WEIGHT).needed();
        let portfolio = self.portfolio(FEW_TILINGS.min(self.most_remembered()))?;
        let ending =
            portfolio.run(&Technique::all_but(&[Technique::Frontier]), Some(own), self.context);
        let seen = portfolio.tilings_seen();
        drop(portfolio);
        self.collector.note_at_least(seen);
        match (count, Halt::or_enough(ending, false)) {
            (Some(count), _) => Ok(count),
            (None, Ok(true)) => Ok(seen.into()),
            (None, Ok(false)) => self.context.settle(methods::FRONTIER_COUNT, || frontier.finish()),
            (None, Err(stop)) => Err(stop),
        }
    }

    /// The enumeration cannot pause, so it is the one to give the frontier count its turns.
    pub fn enumeration_and_frontier(&self) -> Result<(), Halt> {
        let Self { problem, query, context, collector, .. } = *self;
        let mut count = None;
        let frontier = FrontierCount::new(problem, query, context).ok().map(|frontier| {
            let (mut frontier, count) = (frontier.without_progress(), &mut count);
            let method = Method::resuming(methods::FRONTIER_COUNT, move |pace| {
                *count = frontier.advance(pace)?;
                Ok(if count.is_some() { Turn::Settled } else { Turn::Paused })
            });
            method.weighted(FRONTIER_WEIGHT)
        });
        let tilings = self.tree.map_or(0.0, |tree| tree.tilings);
        let frontier_steps = AtomicU64::new(
            context.thresholds.tile.least_head_start
                + self.head_start()
                + (FRONTIER_STEPS_FOR_A_TILING * tilings) as u64,
        );
        let others = Vec::from_iter(frontier);
        let (ending, so_far) = take_turns_within(methods::ENUMERATION, others, context, |turns| {
            let give_turns = || {
                let steps = frontier_steps.fetch_add(FRONTIER_STEPS_AT_A_CHECK, Relaxed);
                if turns(steps)? { Err(Halt::Enough) } else { Ok(()) }
            };
            let own = collector.with_companion(&give_turns);
            let search = |()| enumerate::search(problem, query, Shard::WHOLE, context, &own);
            (give_turns().and_then(search), own.total())
        });
        match (count, ending) {
            (Some(count), _) => collector.add(count),
            (None, Err(Halt::Stopped(Stop::Memory))) => {
                exhaustive::plain_from(&[], problem, query, context, collector)?;
            }
            (None, ending) => {
                collector.add(so_far);
                ending?;
            }
        }
        Ok(())
    }
}
