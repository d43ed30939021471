//! Dynamic programming on a broken profile (see "Dynamic Programming on Broken Profile" in
//! cp-algorithms), here called the *frontier*. It counts tilings without visiting them, which pays
//! when copies of a piece are interchangeable.
//!
//! Unlike the textbook table of all profiles, it keeps only those that occur, for any pieces and
//! with counters for their copies.
//!
//! The board is filled in scan order. Partial tilings in one state of the
//! [`profile`](super::profile) are merged, and their numbers added.
//!
//! Orbits are counted by Burnside's lemma: their number is the mean, over the symmetries, of the
//! tilings that a symmetry leaves as they are. Those have a smaller profile of their own.
//!
//! The tilings themselves come from a [`FrontierSearch`] of the same states.

mod batch;

mod progress;
mod scan;
mod search;
mod step;

use num_bigint::BigUint;

use self::scan::Scan;
pub(super) use self::search::FrontierSearch;
use super::collector::{Collector, Halt};
use super::exact_cover::ExactCover;
use super::profile::Counter;
use super::symmetry::Group;
use crate::model::Stop;
use crate::model::tile::Query;
use crate::solve::Context;
use crate::solve::pace::Pace;

/// A frontier of no more cells has few states, whatever the pieces.
const NARROW_SPAN: u32 = 64;

/// Whether a state is small enough.
pub(super) fn fits(problem: &ExactCover<'_>) -> bool {
    let counter_bits = problem.in_play().map(Counter::bits_for).sum();
    step::words_for(longest_span(problem), counter_bits).is_some()
}

/// Whether it fits, and [`merges`].
pub(super) fn suits(problem: &ExactCover<'_>) -> bool {
    merges(problem) && fits(problem)
}

/// Whether many partial tilings are likely to share a state.
pub(super) fn merges(problem: &ExactCover<'_>) -> bool {
    // Each cell left bare is as good as a copy of one more piece.
    let in_pieces: u64 = problem.in_play().map(|s| u64::from(s.most) * u64::from(s.area)).sum();
    let is_roomy = u64::from(problem.board.cell_count()) >= 2 * in_pieces;
    is_roomy || has_copies(problem)
}

/// Whether it suits so well that no other search is likely to do better.
pub(super) fn is_narrow(problem: &ExactCover<'_>) -> bool {
    has_copies(problem) && longest_span(problem) <= NARROW_SPAN && fits(problem)
}

fn has_copies(problem: &ExactCover<'_>) -> bool {
    let copies: u64 = problem.in_play().map(|supply| u64::from(supply.most)).sum();
    copies >= 2 * problem.in_play().count() as u64
}

/// The most cells from the first to the last of one placement.
pub(super) fn longest_span(problem: &ExactCover<'_>) -> u32 {
    let span = |cells: &[u32]| cells[cells.len() - 1] - cells[0] + 1;
    (0..problem.placement_count()).map(|p| span(problem.cells(p))).max().unwrap_or(1)
}

/// Emits the tilings. Every shard meets them all, and they own them in turn.
pub(super) fn list(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    let group = Group::dividing(query.distinct(), problem, context)?;
    let mut jobs = 0..;
    let mut emit = |tiling: &[u32]| {
        let is_wanted =
            group.is_canonical(tiling) && jobs.next().is_some_and(|job| context.shard.owns(job));
        if is_wanted { collector.emit(tiling) } else { Ok(()) }
    };
    FrontierSearch::new(problem, context)?.resume(&mut Pace::new(context), &mut emit).map(drop)
}

/// A count of all the tilings or their orbits, which can pause.
pub(super) struct FrontierCount<'a> {
    problem: &'a ExactCover<'a>,
    group: Group<'a>,
    /// The symmetries whose tilings are in the sum. The identity comes last.
    done: usize,
    sum: BigUint,
    scan: Option<Box<dyn Scan + 'a>>,
    /// A scan that was stopped has lost states.
    stop: Option<Stop>,
    reports_progress: bool,
    context: &'a Context,
}

impl<'a> FrontierCount<'a> {
    pub fn new(
        problem: &'a ExactCover<'a>,
        query: Query,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let group = Group::dividing(query.distinct(), problem, context)?;
        Ok(Self {
            problem,
            group,
            done: 0,
            sum: BigUint::ZERO,
            scan: None,
            stop: None,
            reports_progress: true,
            context,
        })
    }

    pub fn without_progress(self) -> Self {
        Self { reports_progress: false, ..self }
    }

    /// The count, unless the pace is spent first. After a stop it cannot go on.
    pub fn advance(&mut self, pace: &mut Pace<'_>) -> Result<Option<BigUint>, Stop> {
        let ending = self.stop.map_or_else(|| self.resume(pace), Err);
        self.stop = ending.as_ref().err().copied();
        ending
    }

    fn resume(&mut self, pace: &mut Pace<'_>) -> Result<Option<BigUint>, Stop> {
        let order = self.group.order();
        while self.done < order {
            let action = self.group.others.get(self.done);
            let scan = match &mut self.scan {
                Some(scan) => scan,
                None => {
                    let profile = step::packed_profile(self.problem, action, self.context)?;
                    pace.step(8 * self.problem.entry_count())?;
                    self.scan.insert(scan::start(profile, self.context)?)
                }
            };
            // The identity has by far the most work.
            let report = |fraction| {
                if action.is_none() && self.reports_progress {
                    self.context.set_progress(fraction);
                }
            };
            let Some(count) = scan.resume(pace, &report)? else { return Ok(None) };
            self.sum += count;
            (self.done, self.scan) = (self.done + 1, None);
        }
        if &self.sum % order != BigUint::ZERO {
            return Err(Stop::Unverified);
        }
        Ok(Some(&self.sum / order))
    }
}

#[cfg(test)]
mod tests;
