//! The plain search, which takes any puzzle and any query: [backtracking](super::backtrack) on the
//! item with the fewest options, split among threads and shards.
//!
//! A branch that lays one of `n` fits is given `1/n` of its parent's *share* of the work. The
//! subtrees whose share first falls below a fixed size are the jobs. Every thread of every shard
//! walks the same small top of the tree, numbers the jobs alike, and enters only those it wins.

use std::sync::Mutex;

use super::backtrack::{BYTES_FOR_A_BRANCH, Backtracker, CELLS_COMPARED, Event, Heuristic};
use super::collector::{Collector, Halt};
use super::exact_cover::ExactCover;
use super::index::Index;
use super::position::{Item, Position};
use super::symmetry::Group;
use crate::model::tile::Query;
use crate::solve::jobs::{JobCursor, JobQueue};
use crate::solve::pace::Pace;
use crate::solve::{Context, locked};

const JOBS_FOR_EACH_SHARD: f64 = 1024.0;

#[cfg(test)]
pub(super) fn run(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    search(&[], problem, query, context, collector)
}

/// Tries the placements of a known tiling first.
pub(super) fn search(
    known: &[u32],
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    let group = Group::dividing(query.distinct(), problem, context)?;
    let known = group.canonical(known);
    let index = Index::new(problem, context)?;
    let first_position = Mutex::new(Some(Position::new(problem, &index, context)?));
    let queue = JobQueue::default();
    let endings = context.on_each_thread(|_| {
        // A thread that finds no memory for a position leaves the jobs to the others.
        let first = locked(&first_position).take();
        let Ok(position) = first.map_or_else(|| Position::new(problem, &index, context), Ok) else {
            return Ok(());
        };
        let walk = JobWalk {
            problem,
            known: &known,
            jobs: queue.cursor(context.shard),
            job_share: 1.0 / (JOBS_FOR_EACH_SHARD * context.shard.count as f64),
            here: Subtree { share: 1.0, is_inside_job: false },
            pending: Vec::new(),
            share_done: 0.0,
        };
        let mut count = 0u64;
        let ending =
            visit_tilings(Backtracker::new(position, walk), context, collector, |tiling| {
                if !group.is_canonical(tiling) {
                    return Ok(());
                }
                count += 1;
                if collector.wants_tilings() { collector.emit(tiling) } else { Ok(()) }
            });
        collector.add(if collector.wants_tilings() { 0 } else { count });
        ending.map_err(|halt| collector.halt(halt))
    });
    endings.into_iter().collect()
}

fn visit_tilings(
    mut search: Backtracker<'_, JobWalk<'_>>,
    context: &Context,
    collector: &Collector<'_, '_>,
    mut visit: impl FnMut(&[u32]) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let (mut pace, mut memory) = (Pace::new(context), context.reserve(0)?);
    let mut check = |walk: &JobWalk<'_>| {
        context.advance_progress(walk.share_done);
        memory.resize(walk.pending.len() * (BYTES_FOR_A_BRANCH + size_of::<Subtree>()))?;
        collector.give_way()
    };
    while let Event::Tiling = search.resume(&mut pace, &mut check)? {
        search.position.steps += search.position.laid().len();
        visit(search.position.laid())?;
    }
    Ok(())
}

/// One thread's way through the tree, which passes by the jobs of others.
struct JobWalk<'a> {
    problem: &'a ExactCover<'a>,
    /// The sorted placements to try first.
    known: &'a [u32],
    jobs: JobCursor<'a>,
    job_share: f64,
    here: Subtree,
    /// For each open branch, the tilings without its placement.
    pending: Vec<Subtree>,
    share_done: f64,
}

#[derive(Clone, Copy)]
struct Subtree {
    share: f64,
    is_inside_job: bool,
}

impl Heuristic for JobWalk<'_> {
    /// An item with one choice or else with the fewest.
    fn select_item(&mut self, position: &mut Position<'_>) -> Option<(Item, u32)> {
        let (mut fewest, mut compared) = (None::<(Item, u32)>, self.problem.supplies.len());
        for (item, choices) in position.items(CELLS_COMPARED) {
            compared += 1;
            if fewest.is_none_or(|(_, others)| choices < others) {
                fewest = Some((item, choices));
            }
            if choices <= 1 {
                break;
            }
        }
        position.steps += compared;
        let (item, here) = (fewest.or_else(|| position.spare_item()), &mut self.here);
        let starts_job = !here.is_inside_job && (here.share < self.job_share || item.is_none());
        here.is_inside_job |= starts_job;
        // The job of another is passed by as a dead end is.
        if starts_job && !self.jobs.takes_next() { Some((Item::Area, 0)) } else { item }
    }

    fn select_placement(&mut self, position: &mut Position<'_>, item: Item, choices: u32) -> u32 {
        let share = self.here.share / f64::from(choices);
        if choices > 1 {
            self.pending.push(Subtree { share: self.here.share - share, ..self.here });
        }
        self.here.share = share;
        let is_known = |placement: &u32| self.known.binary_search(placement).is_ok();
        let known = match item {
            Item::Cell(cell) if !self.known.is_empty() => position.live_over(cell).find(is_known),
            Item::Piece(piece) => self.known.iter().copied().find(|&placement| {
                self.problem.piece(placement) == piece && position.is_live(placement)
            }),
            _ => None,
        };
        known.unwrap_or_else(|| position.first_choice(item))
    }

    fn note_backtrack(&mut self) {
        self.share_done += self.here.share;
        self.here = self.pending.pop().expect("each open branch has a subtree");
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
