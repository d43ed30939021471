//! Puts the methods together for each query.
//!
//! A few tilings are left to the [`Portfolio`], in which every method that suits takes turns. A
//! count or a long list needs a search that meets all the tilings, and the portfolio goes ahead of
//! it or beside it, since it often shows much sooner that there are none, or only a few.
//!
//! Which search meets the tilings of a shard depends on the puzzle and the query alone. The
//! portfolio depends on the memory and the threads too, so all that a shard takes from it is that
//! there is no tiling.

mod count;
mod exhaustive;
mod reduced;

use super::collector::{Collector, Halt};
use super::enumerate::Estimate;
use super::exact_cover::ExactCover;
use super::frontier;
use super::portfolio::{Portfolio, Technique};
use super::{dimer, methods};
use crate::model::Stop;
use crate::model::tile::{Distinct, Query};
use crate::solve::pace::Pace;
use crate::solve::{Context, Shard};

/// The longest list for which it is worth remembering every tiling.
const LONGEST_SHORT_LIST: u64 = 1000;
/// A portfolio that only goes ahead remembers tilings of no more cells than this in all.
const MOST_CELLS_REMEMBERED: u64 = 1 << 22;
/// Past this span, a determinant beats a frontier count of pieces of two cells.
const WIDEST_DIMER_FRONTIER: u32 = 12;
/// Before a small board is enumerated, other methods get one step for so many of its states.
const STATES_FOR_A_STEP: f64 = 128.0;

pub(super) fn run(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    let mut context = context.clone();
    let is_plain_count = query == Query::Count { distinct: Distinct::No };
    if is_plain_count
        && context.is_on(methods::DETERMINANT)
        && dimer::suits(problem)
        && frontier::longest_span(problem) > WIDEST_DIMER_FRONTIER
    {
        // A determinant does not split.
        if !std::mem::replace(&mut context.shard, Shard::WHOLE).owns(0) {
            return Ok(());
        } else if let Some(count) =
            context.attempt(methods::DETERMINANT, || dimer::count(problem, &context))?
        {
            collector.add(count);
            return Ok(());
        }
    }
    let context = &context;
    if let Some((reduced, strategy)) = reduced::shortcut(problem, query, context)? {
        return reduced::search(strategy, &reduced, query, context, collector);
    }
    let tree = exhaustive::estimate(problem, context)?;
    Dispatcher { problem, query, tree, context, collector }.run()
}

struct Dispatcher<'a, 's> {
    problem: &'a ExactCover<'a>,
    query: Query,
    /// The search tree, if the board is small.
    tree: Option<Estimate>,
    context: &'a Context,
    collector: &'a Collector<'a, 's>,
}

impl<'a, 's> Dispatcher<'a, 's> {
    fn run(&self) -> Result<(), Halt> {
        match self.query.limit() {
            Some(limit) if limit <= LONGEST_SHORT_LIST => self
                .portfolio(limit)?
                .showing()
                .run(&Technique::ALL, Vec::new(), self.context)
                .map(drop),
            _ if self.collector.wants_tilings() => self.list(),
            _ => self.count(),
        }
    }

    fn portfolio(&self, wanted: u64) -> Result<Portfolio<'a, 's>, Stop> {
        Portfolio::new(
            self.problem,
            self.query.distinct(),
            wanted,
            self.tree,
            self.context,
            self.collector,
        )
    }

    fn is_whole(&self) -> bool {
        self.context.shard == Shard::WHOLE
    }

    fn list(&self) -> Result<(), Halt> {
        let Self { problem, query, context, collector, .. } = *self;
        if !self.is_whole() || !frontier::suits(problem) {
            return self.find_and_search();
        }
        let portfolio = self.portfolio(LONGEST_SHORT_LIST.min(self.most_remembered()))?.showing();
        if portfolio.run(&Technique::ALL, Vec::new(), context)? {
            return Ok(());
        }
        let show_if_new = |tiling: &[u32]| match portfolio.has_seen(tiling) {
            true => Ok(()),
            false => collector.emit(tiling),
        };
        let others = Collector::for_receiver(problem, query, context, &show_if_new);
        match portfolio.frontier_has_offered() {
            true => self.list_by_frontier(&others),
            false => self.search_from(&portfolio.first_tiling().unwrap_or_default(), &others),
        }
    }

    /// Looks for one tiling, and unless there is none, searches the shard for all of them.
    fn find_and_search(&self) -> Result<(), Halt> {
        let Self { problem, context, collector, .. } = *self;
        let mut known = None;
        if self.head_start() >= context.thresholds.tile.least_head_start {
            let find = |turns: &Context| {
                let portfolio = self.portfolio(1)?;
                let ending = portfolio.run(
                    &Technique::all_but(&[Technique::Enumeration]),
                    Vec::new(),
                    turns,
                );
                known = portfolio.first_tiling().filter(|_| self.is_whole());
                Halt::or_enough(ending, false)
            };
            match Pace::with_budget(context, self.head_start()).within(find) {
                Ok(Some(true)) => return Ok(()),
                Ok(_) | Err(Stop::Memory) => {}
                Err(stop) => return Err(stop.into()),
            }
        }
        let is_short = self.tree.is_some_and(|tree| tree.is_within_reach());
        let is_narrow = || context.is_on(methods::FRONTIER) && frontier::is_narrow(problem);
        if collector.wants_tilings() && !is_short && is_narrow() {
            return self.list_by_frontier(collector);
        }
        if !collector.wants_tilings()
            && self.is_whole()
            && (self.suits_frontier_count() || self.suits_parts_count())
        {
            return self.search_and_counters();
        }
        self.search_from(&known.unwrap_or_default(), collector)
    }

    fn list_by_frontier(&self, collector: &Collector<'_, '_>) -> Result<(), Halt> {
        let Self { problem, query, context, .. } = *self;
        context.settle(methods::FRONTIER, || frontier::list(problem, query, context, collector))
    }

    /// On a large board it starts from a known tiling, so that others like it come soon.
    fn search_from(&self, known: &[u32], collector: &Collector<'_, '_>) -> Result<(), Halt> {
        let Self { problem, query, context, .. } = *self;
        match self.tree {
            Some(_) => exhaustive::enumeration(problem, query, context, collector),
            None => exhaustive::plain_from(known, problem, query, context, collector),
        }
    }

    /// The steps that other methods get before the search for all tilings.
    fn head_start(&self) -> u64 {
        self.tree.map_or(u64::MAX, |tree| (tree.states / STATES_FOR_A_STEP) as u64)
    }

    fn most_remembered(&self) -> u64 {
        (MOST_CELLS_REMEMBERED / u64::from(self.problem.board.cell_count().max(1))).max(2)
    }
}

#[cfg(test)]
mod tests;
