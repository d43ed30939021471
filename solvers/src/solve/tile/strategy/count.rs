//! A frontier count, with the portfolio or the enumeration beside it.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use num_bigint::BigUint;

use super::super::collector::Halt;
use super::super::frontier::{self, FrontierCount};
use super::super::portfolio::Technique;
use super::super::{enumerate, methods, plain};
use super::{Dispatcher, LEAST_HEAD_START};
use crate::model::Stop;
use crate::solve::Shard;
use crate::solve::pace::Pace;
use crate::solve::turns::{Method, Turn};

/// The portfolio beside a frontier count gives up once it has seen so many tilings.
const FEW_TILINGS: u64 = 16;
const FRONTIER_WEIGHT: u64 = 128;
/// Each time that the enumeration asks whether to go on.
const FRONTIER_STEPS_AT_A_CHECK: i64 = 1 << 9;
/// The more tilings there are, the more the frontier count gains by not visiting them.
const FRONTIER_STEPS_FOR_A_TILING: f64 = 32.0;

impl Dispatcher<'_, '_> {
    pub fn count(&self) -> Result<(), Halt> {
        let Self { problem, query, context, collector, .. } = *self;
        let is_short = self.tree.is_some_and(|tree| tree.is_within_reach() && !tree.is_dense());
        if is_short || !frontier::suits(problem) {
            return self.find_and_search();
        }
        // Merging is what makes it fast, so it does not split, and the first shard does it all.
        if !context.shard.owns(0) {
            return Ok(());
        }
        match (self.frontier_and_portfolio(), self.tree) {
            (Err(Stop::Memory), Some(_)) => {
                enumerate::search(problem, query, Shard::WHOLE, context, collector)
            }
            (Err(Stop::Memory), None) => {
                plain::search(problem, query, Shard::WHOLE, context, collector)
            }
            (count, _) => count.map(|count| collector.add(count)).map_err(Halt::from),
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
            (None, Ok(false)) => frontier.finish(),
            (None, Err(stop)) => Err(stop),
        }
    }

    /// The enumeration cannot pause, so it is the one to give the frontier count its turns.
    pub fn enumeration_and_frontier(&self) -> Result<(), Halt> {
        let Self { problem, query, context, collector, .. } = *self;
        let frontier =
            FrontierCount::new(problem, query, context).map(FrontierCount::without_progress).ok();
        let tilings = self.tree.map_or(0.0, |tree| tree.tilings);
        let credit =
            LEAST_HEAD_START + self.head_start() + (FRONTIER_STEPS_FOR_A_TILING * tilings) as u64;
        let (frontier, credit, count) =
            (Mutex::new(frontier), AtomicI64::new(credit as i64), OnceLock::new());
        let give_turn = || {
            let budget = credit.fetch_add(FRONTIER_STEPS_AT_A_CHECK, Relaxed);
            if let (Ok(budget), Ok(mut slot)) = (u64::try_from(budget), frontier.try_lock())
                && let Some(frontier) = &mut *slot
            {
                let pace = &mut Pace::with_budget(context, budget);
                match frontier.advance(pace) {
                    Ok(None) => _ = credit.fetch_sub(pace.steps() as i64, Relaxed),
                    Ok(Some(total)) => _ = count.set(total),
                    Err(Stop::Memory) => *slot = None,
                    Err(stop) => return Err(stop.into()),
                }
            }
            count.get().map_or(Ok(()), |_| Err(Halt::Enough))
        };
        let own = collector.with_companion(&give_turn);
        let ending = give_turn()
            .and_then(|()| enumerate::search(problem, query, Shard::WHOLE, context, &own));
        collector.add(count.get().cloned().unwrap_or_else(|| own.total()));
        if count.get().is_some() { Ok(()) } else { ending }
    }
}
