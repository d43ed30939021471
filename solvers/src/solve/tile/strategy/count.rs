//! A frontier count and a count of the parts, with the portfolio or a search beside them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use super::super::collector::Halt;
use super::super::frontier::{self, FrontierCount};
use super::super::parts::{self, PartsCount};
use super::super::portfolio::Technique;
use super::super::{enumerate, methods, plain};
use super::{Dispatcher, exhaustive};
use crate::model::Stop;
use crate::solve::Shard;
use crate::solve::turns::{Method, Turn, take_turns, take_turns_within};

/// The portfolio beside a frontier count gives up once it has seen so many tilings.
const FEW_TILINGS: u64 = 16;
const FRONTIER_WEIGHT: u64 = 128;
/// Its steps are shorter, and it retires at once unless it is narrower.
const PARTS_WEIGHT: u64 = 384;
/// A start of so many steps for each entry is no longer than a first turn, and need not wait.
const QUICK_START: u64 = 256;
const FIRST_BUDGET: u64 = 1 << 12;
/// What the counters get each time that the enumeration, or the far slower plain search, asks whether
/// to go on.
const STEPS_AT_A_CHECK: u64 = 1 << 9;
const STEPS_AT_A_PLAIN_CHECK: u64 = 1 << 13;
/// The more tilings there are, the more a counter gains by not visiting them.
const STEPS_FOR_A_TILING: f64 = 32.0;

impl<'a> Dispatcher<'a, '_> {
    pub fn suits_parts_count(&self) -> bool {
        self.context.is_on(methods::PARTS)
            && frontier::merges(self.problem)
            && parts::is_irregular(self.problem)
    }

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
        match self.counters_and_portfolio() {
            Err(Stop::Memory) => {
                let mut context = context.clone();
                context.shard = Shard::WHOLE;
                Dispatcher { context: &context, ..*self }.search_from(&[], collector)
            }
            count => count.map(|count| collector.add(count)).map_err(Halt::from),
        }
    }

    fn counters(&self, frontier: Option<FrontierCount<'a>>) -> Counters<'a> {
        let Self { problem, query, context, .. } = *self;
        // A decomposition that is about as wide as the frontier would only be slower.
        let span = frontier.as_ref().map(|_| frontier::longest_span(problem) as usize);
        let widest = span.map_or(usize::MAX, |span| span - span / 8);
        let parts =
            self.suits_parts_count().then(|| PartsCount::new(problem, query, widest, context));
        let quick = QUICK_START * problem.entry_count() as u64;
        let delay = parts::steps_to_start(problem).saturating_sub(quick);
        Counters { frontier, frontier_count: None, parts, delay }
    }

    fn counters_and_portfolio(&self) -> Result<BigUint, Stop> {
        let frontier = FrontierCount::new(self.problem, self.query, self.context)?;
        let mut counters = self.counters(Some(frontier));
        let portfolio = self.portfolio(FEW_TILINGS.min(self.most_remembered()))?;
        let others = Technique::all_but(&[Technique::Frontier]);
        let ending = portfolio.run(&others, counters.methods(Method::needed), self.context);
        let seen = portfolio.tilings_seen();
        drop(portfolio);
        self.collector.note_at_least(seen);
        if let Some(count) = counters.count() {
            return Ok(count);
        } else if Halt::or_enough(ending, false)? {
            return Ok(seen.into());
        }
        take_turns(counters.methods(Method::needed), FIRST_BUDGET, self.context)?;
        counters.count().ok_or(Stop::Unverified)
    }

    /// A search that visits the tilings cannot pause, so it is the one to give the counters their turns.
    pub fn search_and_counters(&self) -> Result<(), Halt> {
        let Self { problem, query, context, collector, .. } = *self;
        let frontier =
            self.suits_frontier_count().then(|| FrontierCount::new(problem, query, context));
        let mut counters =
            self.counters(frontier.and_then(Result::ok).map(FrontierCount::without_progress));
        let (method, head_start, steps_at_a_check) = match self.tree {
            Some(tree) => (
                methods::ENUMERATION,
                self.head_start() + (STEPS_FOR_A_TILING * tree.tilings) as u64,
                STEPS_AT_A_CHECK,
            ),
            None => (methods::PLAIN, 0, STEPS_AT_A_PLAIN_CHECK),
        };
        let steps = AtomicU64::new(context.thresholds.tile.least_head_start + head_start);
        let others = counters.methods(|method| method);
        let (ending, so_far) = take_turns_within(method, others, context, |turns| {
            let give_turns = || {
                let steps = steps.fetch_add(steps_at_a_check, Relaxed);
                if turns(steps)? { Err(Halt::Enough) } else { Ok(()) }
            };
            let own = collector.with_companion(&give_turns);
            let search = |()| match self.tree {
                Some(_) => enumerate::search(problem, query, Shard::WHOLE, context, &own),
                None => plain::search(&[], problem, query, context, &own),
            };
            (give_turns().and_then(search), own.total())
        });
        let count = counters.count();
        drop(counters);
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

/// The methods that count tilings without visiting them.
struct Counters<'a> {
    frontier: Option<FrontierCount<'a>>,
    frontier_count: Option<BigUint>,
    parts: Option<PartsCount<'a>>,
    /// The steps that the count of the parts is held back by.
    delay: u64,
}

impl Counters<'_> {
    /// `mark` is applied to the frontier count.
    fn methods<'m>(&'m mut self, mark: fn(Method<'m>) -> Method<'m>) -> Vec<Method<'m>> {
        let count = &mut self.frontier_count;
        let frontier = self.frontier.as_mut().map(|frontier| {
            mark(Method::resuming(methods::FRONTIER_COUNT, move |pace| {
                *count = frontier.advance(pace)?;
                Ok(if count.is_some() { Turn::Settled } else { Turn::Paused })
            }))
        });
        let parts = self.parts.as_mut().map(|parts| {
            let method = Method::resuming(methods::PARTS, |pace| parts.advance(pace));
            method.weighted(PARTS_WEIGHT).delayed(self.delay)
        });
        parts.into_iter().chain(frontier.map(|method| method.weighted(FRONTIER_WEIGHT))).collect()
    }

    fn count(&mut self) -> Option<BigUint> {
        self.frontier_count.take().or_else(|| self.parts.as_mut()?.count.take())
    }
}
