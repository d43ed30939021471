//! The plain search, which takes any puzzle and any query.
//!
//! Each step picks the bare cell or the owed piece with the fewest fits, and one of those fits.
//! The tilings that use that placement come first, then those that do not, so every tiling is met
//! exactly once however the placement is picked, and copies of a piece are never told apart.
//!
//! A branch that lays one of `n` fits is given `1/n` of its parent's *share* of the work. The
//! subtrees whose share first falls below a fixed size are the jobs. Every thread of every shard
//! walks the same small top of the tree, numbers the jobs alike, and enters only those it wins.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::collector::{Collector, Halt};
use super::index::Index;
use super::position::{Mark, Position};
use super::problem::Problem;
use super::symmetry::Group;
use crate::model::tile::Query;
use crate::solve::Context;

const JOBS_FOR_EACH_SHARD: f64 = 1024.0;
/// How many bare cells a step compares, so that a step on a huge board stays cheap.
const CELLS_COMPARED: usize = 512;
const WORK_BETWEEN_CHECKS: u64 = 1 << 16;

pub(super) fn run(
    problem: &Problem<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    let group = query.is_distinct().then(|| Group::of(problem, context)).transpose()?;
    let index = Index::new(problem, context)?;
    let first_position = std::sync::Mutex::new(Some(Position::new(problem, &index, context)?));
    let jobs_taken = AtomicUsize::new(0);
    let endings = context.on_each_thread(|_| {
        // A thread that finds no memory for a position leaves the jobs to the others.
        let first = first_position.lock().ok().and_then(|mut position| position.take());
        let Ok(position) = first.map_or_else(|| Position::new(problem, &index, context), Ok) else {
            return Ok(());
        };
        let (group, jobs_taken) = (group.as_ref(), &jobs_taken);
        let mut walk = Walk {
            problem,
            context,
            collector,
            group,
            position,
            jobs_taken,
            jobs_met: 0,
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
    problem: &'a Problem<'a>,
    context: &'a Context,
    collector: &'a Collector<'a, 's>,
    group: Option<&'a Group<'a>>,
    position: Position<'a>,
    jobs_taken: &'a AtomicUsize,
    jobs_met: usize,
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

enum Step {
    DeadEnd,
    Tiling,
    /// One of this many fits.
    Try(u32, u32),
}

impl Walk<'_, '_> {
    fn run(&mut self) -> Result<(), Halt> {
        let job_share = 1.0 / (JOBS_FOR_EACH_SHARD * self.context.shard.count as f64);
        let (mut branches, mut memory) = (Vec::<Branch>::new(), self.context.reserve(0)?);
        let mut here = Subtree { share: 1.0, is_inside_job: false };
        let (mut share_done, mut next_check) = (0.0, 0);
        loop {
            if self.position.work >= next_check {
                next_check = self.position.work + WORK_BETWEEN_CHECKS;
                self.collector.check()?;
                memory.resize(branches.len() * size_of::<Branch>())?;
                self.context.set_progress(self.context.progress().max(share_done));
            }
            let mut step = self.next_step();
            if !here.is_inside_job && (here.share < job_share || matches!(step, Step::Tiling)) {
                here.is_inside_job = true;
                if !self.wins_next_job() {
                    step = Step::DeadEnd;
                }
            }
            match step {
                Step::Try(placement, fits) => {
                    let share = here.share / f64::from(fits);
                    if fits > 1 {
                        let rest = Subtree { share: here.share - share, ..here };
                        branches.push(Branch { before: self.position.mark(), placement, rest });
                    }
                    here.share = share;
                    self.position.lay(placement);
                    continue;
                }
                Step::Tiling => self.hand_in()?,
                Step::DeadEnd => {}
            }
            share_done += here.share;
            let Some(branch) = branches.pop() else { return Ok(()) };
            self.position.undo(branch.before);
            self.position.ban(branch.placement);
            here = branch.rest;
        }
    }

    /// A job goes to the first thread of its shard that reaches it.
    fn wins_next_job(&mut self) -> bool {
        let job = self.jobs_met;
        self.jobs_met += 1;
        self.context.shard.owns(job) && self.jobs_taken.fetch_max(job + 1, Relaxed) <= job
    }

    fn next_step(&mut self) -> Step {
        let position = &mut self.position;
        if !position.areas_agree() {
            return Step::DeadEnd;
        }
        let pieces = 0..self.problem.supplies.len() as u32;
        position.work += (pieces.len() + CELLS_COMPARED / 8) as u64;
        let cell = position.bare_cells().take(CELLS_COMPARED).min_by_key(|&(_, fits)| fits);
        // The first of the copies owed must leave a fit for each of the others.
        let choices =
            |piece| (position.piece_fits(piece) + 1).saturating_sub(position.copies_owed(piece));
        let owed = pieces.clone().filter(|&piece| position.copies_owed(piece) > 0);
        let piece = owed.map(|piece| (piece, choices(piece))).min_by_key(|&(_, fits)| fits);
        let (placement, fits) = match (cell, piece) {
            (Some((cell, fits)), _) if piece.is_none_or(|(_, other)| fits <= other) => {
                (position.live_over(cell).next(), fits)
            }
            (_, Some((piece, fits))) => (position.first_live_of(piece), fits),
            // Nothing more is needed, but a spare copy may still fit on optional cells.
            _ => match pieces.into_iter().find(|&piece| position.piece_fits(piece) > 0) {
                Some(piece) => (position.first_live_of(piece), 2),
                None => return Step::Tiling,
            },
        };
        placement.filter(|_| fits > 0).map_or(Step::DeadEnd, |placement| Step::Try(placement, fits))
    }

    fn hand_in(&mut self) -> Result<(), Halt> {
        self.position.work += self.position.laid().len() as u64;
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
