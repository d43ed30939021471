//! Exact cover by backtracking on the item with the fewest options (Knuth's Algorithm X). This plain
//! search takes any puzzle and any query.
//!
//! It keeps counts and a trail in place of dancing links, and it branches two ways, not once for
//! each option.
//!
//! Each step picks the bare cell or the owed piece with the fewest fits, and one of those fits.
//! The tilings that use that placement come first, then those that do not, so every tiling is met
//! exactly once however the placement is picked, and copies of a piece are never told apart.
//!
//! A branch that lays one of `n` fits is given `1/n` of its parent's *share* of the work. The
//! subtrees whose share first falls below a fixed size are the jobs. Every thread of every shard
//! walks the same small top of the tree, numbers the jobs alike, and enters only those it wins.

use std::sync::Mutex;

use super::collector::{Collector, Halt};
use super::exact_cover::ExactCover;
use super::index::Index;
use super::position::{Item, Mark, Position};
use super::symmetry::Group;
use crate::model::tile::Query;
use crate::solve::jobs::{JobCursor, JobQueue};
use crate::solve::pace::Pace;
use crate::solve::{Context, Shard, locked};

const JOBS_FOR_EACH_SHARD: f64 = 1024.0;
const CELLS_COMPARED: usize = 512;

#[cfg(test)]
pub(super) fn run(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    search(problem, query, context.shard, context, collector)
}

/// Searches this shard, whatever the context's is.
pub(super) fn search(
    problem: &ExactCover<'_>,
    query: Query,
    shard: Shard,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    search_from(&[], problem, query, shard, context, collector)
}

/// Tries the placements of a known tiling first, so that others like it come soon.
pub(super) fn search_from(
    known: &[u32],
    problem: &ExactCover<'_>,
    query: Query,
    shard: Shard,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    let group = query.is_distinct().then(|| Group::of(problem, context)).transpose()?;
    let mut known = group.as_ref().map_or_else(|| known.to_vec(), |group| group.canonical(known));
    known.sort_unstable();
    let index = Index::new(problem, context)?;
    let first_position = Mutex::new(Some(Position::new(problem, &index, context)?));
    let queue = JobQueue::default();
    let endings = context.on_each_thread(|_| {
        // A thread that finds no memory for a position leaves the jobs to the others.
        let first = locked(&first_position).take();
        let Ok(position) = first.map_or_else(|| Position::new(problem, &index, context), Ok) else {
            return Ok(());
        };
        let mut walk = Walk {
            problem,
            context,
            collector,
            group: group.as_ref(),
            known: &known,
            position,
            shard,
            jobs: queue.cursor(shard),
            count: 0,
        };
        let ending = walk.run();
        collector.add(walk.count);
        ending.map_err(|halt| collector.halt(halt))
    });
    endings.into_iter().collect()
}

/// One thread's way through the tree.
struct Walk<'a, 's> {
    problem: &'a ExactCover<'a>,
    context: &'a Context,
    collector: &'a Collector<'a, 's>,
    group: Option<&'a Group<'a>>,
    /// The sorted placements to try first.
    known: &'a [u32],
    position: Position<'a>,
    shard: Shard,
    jobs: JobCursor<'a>,
    count: u64,
}

/// A placement that was laid, and is yet to be banned.
struct Branch {
    before: Mark,
    placement: u32,
    /// Of the tilings without the placement.
    rest: Subtree,
}

#[derive(Clone, Copy)]
struct Subtree {
    share: f64,
    is_inside_job: bool,
}

impl Walk<'_, '_> {
    fn run(&mut self) -> Result<(), Halt> {
        let job_share = 1.0 / (JOBS_FOR_EACH_SHARD * self.shard.count as f64);
        let (mut branches, mut memory) = (Vec::<Branch>::new(), self.context.reserve(0)?);
        let mut here = Subtree { share: 1.0, is_inside_job: false };
        let (mut share_done, mut pace) = (0.0, Pace::new(self.context));
        loop {
            pace.step_with(std::mem::take(&mut self.position.steps), || {
                self.context.advance_progress(share_done);
                memory.resize(branches.len() * size_of::<Branch>())?;
                self.collector.halted()
            })?;
            let item = self.next_item();
            let starts_job = !here.is_inside_job && (here.share < job_share || item.is_none());
            here.is_inside_job |= starts_job;
            match item {
                _ if starts_job && !self.jobs.takes_next() => {}
                None => self.hand_in()?,
                Some((_, 0)) => {}
                Some((item, choices)) => {
                    let placement = self.choice_for(item);
                    let share = here.share / f64::from(choices);
                    if choices > 1 {
                        let rest = Subtree { share: here.share - share, ..here };
                        branches.push(Branch { before: self.position.mark(), placement, rest });
                    }
                    here.share = share;
                    self.position.lay(placement);
                    continue;
                }
            }
            share_done += here.share;
            let Some(branch) = branches.pop() else { return Ok(()) };
            self.position.undo(branch.before);
            self.position.ban(branch.placement);
            here = branch.rest;
        }
    }

    /// An item with one choice or else with the fewest, unless the position is a whole tiling.
    fn next_item(&mut self) -> Option<(Item, u32)> {
        let (mut fewest, mut compared) = (None::<(Item, u32)>, self.problem.supplies.len());
        for (item, choices) in self.position.items(CELLS_COMPARED) {
            compared += 1;
            if fewest.is_none_or(|(_, others)| choices < others) {
                fewest = Some((item, choices));
            }
            if choices <= 1 {
                break;
            }
        }
        self.position.steps += compared;
        fewest.or_else(|| self.position.spare_item())
    }

    fn choice_for(&mut self, item: Item) -> u32 {
        let is_known = |placement: &u32| self.known.binary_search(placement).is_ok();
        let known = match item {
            Item::Cell(cell) if !self.known.is_empty() => {
                self.position.live_over(cell).find(is_known)
            }
            Item::Piece(piece) => self.known.iter().copied().find(|&placement| {
                self.problem.piece(placement) == piece && self.position.is_live(placement)
            }),
            _ => None,
        };
        known.unwrap_or_else(|| self.position.first_choice(item))
    }

    fn hand_in(&mut self) -> Result<(), Halt> {
        self.position.steps += self.position.laid().len();
        let tiling = self.position.laid();
        if self.group.is_some_and(|group| !group.is_canonical(tiling)) {
            return Ok(());
        }
        if self.collector.wants_tilings() {
            return self.collector.emit(tiling);
        }
        self.count += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{ALL_QUERIES, agrees_with_brute_force, random_models};

    #[test]
    fn it_agrees_with_brute_force() {
        for model in random_models(1, 400) {
            agrees_with_brute_force(super::run, &model, &ALL_QUERIES);
        }
    }
}
