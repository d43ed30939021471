//! An algorithm portfolio that finds a first tiling, or a few, where any one search may never end.
//!
//! Every [`Technique`] that suits the puzzle takes [turns](crate::solve::turns), and offers what it
//! finds. Some never prove anything, but [`restarts`] always takes part and at last covers the whole
//! search tree. So the portfolio also proves that there is no tiling, or no further one.

mod beam;
mod blocks;
mod candidates;
mod clauses;
mod rectangles;
mod repair;
mod restarts;
mod shared;
mod technique;
#[cfg(test)]
mod tests;

use std::iter::repeat;

use self::beam::Beam;
use self::blocks::Blocks;
use self::rectangles::{Columns, Rectangles, Skyline, SkylineBeam};
use self::repair::Repair;
use self::restarts::Restarts;
pub(super) use self::shared::Portfolio;
use self::shared::Search;
pub(super) use self::technique::Technique;
use self::technique::{Traits, counted_pieces};
use super::collector::{Collector, Halt};
use super::exact_cover::ExactCover;
use super::frontier::{self, FrontierSearch};
use super::parts::{self, Learner, PartsSearch};
use super::{dimer, enumerate, methods, obstacle};
use crate::model::Stop;
use crate::model::tile::{Distinct, Query};
use crate::solve::pace::Pace;
use crate::solve::turns::{Method, Turn, take_turns};
use crate::solve::{Context, MethodInfo, Shard};

const LEAST_TURN: u64 = 1 << 16;
/// The methods that only hard puzzles need are held back by so many steps.
const LATE_START: u64 = 1 << 23;
/// With more cells, a turn is long enough for the repair to finish an easy board before any other
/// method has built its tables.
const LARGE_BOARD: u32 = 1 << 11;

/// About the most steps that the enumeration takes for each state of its estimated tree.
const STEPS_FOR_A_STATE: f64 = 4.0;
/// The enumeration may stretch a turn by this factor, if that should take it to its end.
const MOST_STRETCH: u64 = 16;

/// About so many techniques suit a puzzle and last.
const USUAL_METHODS: usize = 5;

impl Portfolio<'_, '_> {
    /// Gives turns to the techniques that suit, and to the caller's own methods. Says
    /// whether a method came to its end before the portfolio had the tilings that it wanted.
    pub fn run(
        &self,
        techniques: &[Technique],
        own: Vec<Method<'_>>,
        turns: &Context,
    ) -> Result<bool, Halt> {
        let mut methods = suitable(self, techniques, own.is_empty(), turns.threads);
        methods.splice(..0, own);
        let steps_for_an_entry = if self.problem.board.cell_count() > LARGE_BOARD { 32 } else { 8 };
        let first_budget = LEAST_TURN + steps_for_an_entry * self.problem.entry_count() as u64;
        self.conclude(take_turns(methods, first_budget, turns))
    }
}

/// The techniques that suit the puzzle. The random ones come again with other seeds for spare
/// threads. If they `are_alone`, one that is complete must have the memory to go on.
fn suitable<'h>(
    portfolio: &'h Portfolio<'_, '_>,
    techniques: &[Technique],
    are_alone: bool,
    threads: usize,
) -> Vec<Method<'h>> {
    let rectangles = Rectangles::of(portfolio.problem);
    let traits = Traits::of(portfolio.problem, rectangles.is_some());
    let random = [Technique::Restarts, Technique::Repair, Technique::Beam];
    let again = random.iter().filter(|technique| techniques.contains(technique)).cycle();
    let spare_threads = threads.saturating_sub(USUAL_METHODS) as u64;
    let mut methods = Vec::new();
    for (&technique, seed) in techniques.iter().zip(repeat(0)).chain(again.zip(1..=spare_threads)) {
        for method in technique.methods(portfolio, rectangles.as_ref(), seed) {
            let method = method.weighted(traits.weight(technique, portfolio));
            let is_needed = are_alone && (technique, seed) == (Technique::Restarts, 0);
            methods.push(if is_needed { method.needed() } else { method });
        }
    }
    methods
}

impl Technique {
    /// None, if it does not suit the puzzle.
    fn methods<'h>(
        self,
        portfolio: &'h Portfolio<'_, '_>,
        rectangles: Option<&Rectangles>,
        seed: u64,
    ) -> Vec<Method<'h>> {
        let (problem, context): (&ExactCover<'_>, _) = (portfolio.problem, portfolio.context);
        let entries = problem.entry_count() as u64;
        let method = match (self, rectangles) {
            (Self::Enumeration, _) => return Vec::from_iter(enumeration(portfolio)),
            (Self::Matching, _) if dimer::suits(problem) => matching(portfolio),
            (Self::Columns, Some(rectangles)) if Columns::suits(rectangles) => {
                let columns = |puzzle| {
                    lazily(methods::COLUMNS, portfolio, move || Columns::new(puzzle, context))
                };
                return vec![columns(rectangles.clone()), columns(rectangles.transposed())];
            }
            (Self::Skyline, Some(rectangles)) => {
                let puzzle = rectangles.clone();
                lazily(methods::SKYLINE, portfolio, move || Skyline::new(puzzle, context))
            }
            (Self::SkylineBeam, Some(rectangles)) if counted_pieces(problem) > 1 => {
                let puzzle = rectangles.clone();
                let new = move || SkylineBeam::new(puzzle, context);
                lazily(methods::SKYLINE_BEAM, portfolio, new).delayed(LATE_START)
            }
            (Self::Repair, _) => lazily(methods::REPAIR, portfolio, move || {
                let (problem, index) = portfolio.searched()?;
                Repair::new(problem, index, seed, context)
            }),
            (Self::Blocks, _) if Blocks::suits(problem) => {
                lazily(methods::BLOCKS, portfolio, move || {
                    Blocks::new(problem, tile_block, context)
                })
            }
            (Self::Restarts, _) => lazily(methods::RESTARTS, portfolio, move || {
                let (problem, index) = portfolio.searched()?;
                Restarts::new(problem, index, seed, context)
            }),
            (Self::Frontier, _) if frontier::fits(problem) => {
                lazily(methods::FRONTIER, portfolio, move || FrontierSearch::new(problem, context))
            }
            (Self::Beam | Self::EntropyBeam, _)
                if counted_pieces(problem) < 2 || !Beam::suits(problem, portfolio.is_tight()) =>
            {
                return Vec::new();
            }
            (Self::Beam, _) => lazily(methods::BEAM, portfolio, move || {
                Beam::new(portfolio.searched()?.0, seed, context)
            }),
            (Self::EntropyBeam, _) => {
                let new = move || {
                    let (problem, index) = portfolio.searched()?;
                    Beam::new(problem, seed, context)?.by_entropy(index)
                };
                lazily(methods::ENTROPY_BEAM, portfolio, new)
                    .delayed(Beam::steps_for_entropy(problem).max(LATE_START))
            }
            (Self::Relaxation, _) => relaxation(portfolio).delayed(4 * entries),
            (Self::Clauses, _) if Learner::suits(problem) => {
                let new = move || Learner::of(portfolio.searched()?.0, context);
                lazily(methods::CLAUSES, portfolio, new).delayed(32 * entries)
            }
            (Self::Parts, _) if frontier::merges(problem) && parts::is_irregular(problem) => {
                by_parts(portfolio).delayed(parts::steps_to_start(problem))
            }
            _ => return Vec::new(),
        };
        vec![method]
    }
}

/// Any tiling of one block, by all the other techniques.
fn tile_block(problem: &ExactCover<'_>, context: &Context) -> Result<Option<Vec<u32>>, Stop> {
    let ignore = |_: &[u32]| Ok(());
    let collector = Collector::for_receiver(problem, Query::Find, context, &ignore);
    let tree = enumerate::estimate(problem, context)?;
    let portfolio = Portfolio::new(problem, Distinct::No, 1, tree, context, &collector)?;
    let others = Technique::all_but(&[Technique::Blocks]);
    Halt::or_enough(portfolio.run(&others, Vec::new(), context), false)?;
    Ok(portfolio.first_tiling())
}

/// A method whose search is made in its first turn.
fn lazily<'h, S: Search + 'h>(
    info: &'static MethodInfo,
    portfolio: &'h Portfolio<'_, '_>,
    new: impl FnOnce() -> Result<S, Stop> + Send + 'h,
) -> Method<'h> {
    let (mut new, mut search) = (Some(new), None);
    Method::resuming(info, move |pace| {
        if let Some(new) = new.take() {
            search = Some(new()?);
        }
        let turn =
            search.as_mut().map_or(Ok(Turn::Retired), |search| search.advance(portfolio, pace));
        Halt::or_enough(turn, Turn::Settled)
    })
}

/// The bit-sliced search of a small board, which cannot pause.
fn enumeration<'h>(portfolio: &'h Portfolio<'_, '_>) -> Option<Method<'h>> {
    let tree = portfolio.tree?;
    let query = Query::List { distinct: portfolio.distinct, limit: Some(portfolio.wanted) };
    let whole_tree = (tree.states * STEPS_FOR_A_STATE) as u64;
    let method = Method::restarting(methods::ENUMERATION, move |pace| {
        let is_in_sight = whole_tree / MOST_STRETCH <= pace.left();
        let budget = if is_in_sight { whole_tree.max(pace.left()) } else { pace.left() };
        let offer = |tiling: &[u32]| portfolio.offer(tiling);
        let ending = pace.within_steps(budget, |context| {
            let collector = Collector::for_receiver(portfolio.problem, query, context, &offer);
            let ending =
                enumerate::search(portfolio.problem, query, Shard::WHOLE, context, &collector);
            Halt::or_enough(ending, ())
        })?;
        Ok(ending.map_or(Turn::Paused, |()| Turn::Settled))
    });
    Some(if tree.is_within_reach() { method } else { method.delayed(1 << 18) })
}

/// It takes little more time than listing the placements did, so it is done in one turn.
fn matching<'h>(portfolio: &'h Portfolio<'_, '_>) -> Method<'h> {
    Method::resuming(methods::MATCHING, move |_| {
        match dimer::find(portfolio.problem, portfolio.context)? {
            Ok(tiling) => {
                let turn = portfolio.offer(&tiling).map(|()| Turn::Retired);
                Halt::or_enough(turn, Turn::Settled)
            }
            Err(reason) => {
                portfolio.collector.note_reason(reason);
                Ok(Turn::Settled)
            }
        }
    })
}

/// The linear relaxation, which can only show that there is no tiling.
fn relaxation<'h>(portfolio: &'h Portfolio<'_, '_>) -> Method<'h> {
    Method::restarting(methods::RELAXATION, move |pace| {
        if portfolio.tilings_seen() > 0 {
            return Ok(Turn::Retired);
        }
        match pace.within(|context| obstacle::by_relaxation(portfolio.problem, context))? {
            None => Ok(Turn::Paused),
            Some(None) => Ok(Turn::Retired),
            Some(Some(reason)) => {
                portfolio.collector.note_reason(reason);
                Ok(Turn::Settled)
            }
        }
    })
}

/// The search of the independent parts, which gives one tiling at most.
fn by_parts<'h>(portfolio: &'h Portfolio<'_, '_>) -> Method<'h> {
    let mut search = None;
    Method::resuming(methods::PARTS, move |pace| {
        let search = match &mut search {
            _ if portfolio.tilings_seen() > 0 => return Ok(Turn::Retired),
            Some(search) => search,
            None => {
                search.insert(PartsSearch::new(portfolio.problem, None, portfolio.context, pace)?)
            }
        };
        let is_done = search.advance(0, pace)?;
        match search.better_than(-1) {
            Some(tiling) => {
                Halt::or_enough(portfolio.offer(&tiling).map(|()| Turn::Retired), Turn::Settled)
            }
            None => Ok(if is_done { Turn::Settled } else { Turn::Paused }),
        }
    })
}

impl Search for FrontierSearch<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        let ending = self.resume(pace, &mut |tiling| {
            portfolio.note_frontier_offer();
            portfolio.offer(tiling)
        });
        portfolio.collector.note_partial(self.furthest());
        Ok(if ending? { Turn::Settled } else { Turn::Paused })
    }
}
