//! Visits every net once, on all threads.
//!
//! Every worker goes through all the partial nets of a fixed size in the same order, and searches
//! on from those that it gets as jobs.

use super::chart::Chart;
use super::face_set::FaceSet;
use super::growth::Growth;
use super::results::Results;
use super::{NetPuzzle, pair};
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::fold::domains::Domains;
use crate::solve::jobs::{JobCursor, JobQueue};

pub(super) fn take(problem: NetPuzzle, results: &Results) -> Result<(), Stop> {
    let chart = &Chart::new(problem.atlases[0]);
    // The missing lid of an open box takes a bit too.
    match problem.area() + usize::from(chart.atlas.surface.is_open()) {
        _ if problem.atlases.len() > 1 => pair::take(problem, chart, results),
        ..=32 => take_with::<u32, 4>(problem, chart, results),
        33..=64 => take_with::<u64, 8>(problem, chart, results),
        _ => take_with::<u128, 16>(problem, chart, results),
    }
}

fn take_with<S: FaceSet, const BYTES: usize>(
    problem: NetPuzzle,
    chart: &Chart,
    results: &Results,
) -> Result<(), Stop> {
    deal(problem, results, Growth::<S, BYTES>::bytes(chart), |split| {
        Growth::<S, BYTES>::new(problem, chart, split, results).run()
    })
}

/// Runs a search on each thread that there is memory for. It gives the number of jobs that it met.
pub(super) fn deal(
    problem: NetPuzzle,
    results: &Results,
    tables: usize,
    work: impl Fn(&Split) -> Result<usize, Stop> + Sync,
) -> Result<(), Stop> {
    let context = problem.context;
    // Threads must leave each other the room to fold their nets again.
    let refolding = 2 * Domains::bytes(problem.area()) * problem.atlases.len();
    let workers = (context.memory_left() / (tables + refolding)).clamp(1, context.threads);
    let _memory = context.reserve(workers * tables)?;
    // So many jobs even out the work of the shards.
    let wanted = context.shard.count.saturating_mul(512).clamp(1 << 12, 1 << 24);
    let (mut depth, mut count) = (0, 0);
    while depth + 1 < problem.area() && count < wanted {
        depth += 1;
        count = work(&Split { depth, count: 0, queue: JobQueue::closed() })?;
    }
    let split = Split { depth, count, queue: JobQueue::default() };
    context.on_each_thread(|thread| {
        if thread < workers
            && let Err(stop) = work(&split)
        {
            results.abandon(stop);
        }
    });
    results.outcome()
}

/// The census cut into jobs, each of which is a partial net of `depth` squares.
pub(super) struct Split {
    pub depth: usize,
    count: usize,
    queue: JobQueue,
}

/// One worker's way through them.
pub(super) struct Jobs<'a> {
    depth: usize,
    count: usize,
    cursor: JobCursor<'a>,
    context: &'a Context,
}

impl<'a> Jobs<'a> {
    pub fn new(split: &'a Split, context: &'a Context) -> Self {
        let cursor = split.queue.cursor(context.shard);
        Self { depth: split.depth, count: split.count, cursor, context }
    }

    /// Whether to go on from the partial net in hand, which has so many squares.
    #[inline(always)]
    pub fn is_own(&mut self, squares: usize) -> bool {
        squares != self.depth || self.takes_next()
    }

    pub fn met(&self) -> usize {
        self.cursor.met
    }

    fn takes_next(&mut self) -> bool {
        let job = self.cursor.met;
        let is_taken = self.cursor.takes_next();
        if is_taken {
            self.context.advance_progress(job as f64 / self.count as f64);
        }
        is_taken
    }
}
