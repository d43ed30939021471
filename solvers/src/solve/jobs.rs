//! Shares a search among shards and threads.
//!
//! A solver cuts its search into numbered *jobs*. The shards own them in turn, and the threads of
//! a shard take theirs from a queue. `tests/command/splits.rs` pins the parts to the version.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::locked;

/// One of several parts of a count or a list.
///
/// How a solver splits its work may depend on the model, the query and `count` alone: never on
/// the machine, the threads, the memory or the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0, and below `count`.
    pub index: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Whether this part does the job with that number. Work that does not split is job 0.
    pub fn owns(self, job: usize) -> bool {
        job % self.count == self.index
    }
}

/// Gives each job to the first thread that asks for it.
#[derive(Default)]
pub(super) struct JobQueue {
    /// The jobs before this one are taken.
    next: AtomicUsize,
}

impl JobQueue {
    /// A queue that gives out nothing, so that a walk through it only counts the jobs.
    pub fn closed() -> Self {
        Self { next: AtomicUsize::new(usize::MAX) }
    }

    /// Takes the next few jobs. `how_many` is given the first one's number, and says 0 at the end.
    pub fn take(&self, how_many: impl Fn(usize) -> usize) -> Option<Range<usize>> {
        let mut jobs = 0..0;
        let take = |first| {
            jobs = first..first + how_many(first);
            (!jobs.is_empty()).then_some(jobs.end)
        };
        self.next.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(jobs)
    }

    /// For jobs that are not stored: every thread meets them all, in the same order.
    pub fn cursor(&self, shard: Shard) -> JobCursor<'_> {
        JobCursor { queue: self, shard, met: 0 }
    }
}

/// One thread's place among the jobs.
pub(super) struct JobCursor<'a> {
    queue: &'a JobQueue,
    shard: Shard,
    /// How many it has passed or taken.
    pub met: usize,
}

impl JobCursor<'_> {
    /// Meets the next job, and says whether this thread is to do it.
    pub fn takes_next(&mut self) -> bool {
        let job = self.met;
        self.met += 1;
        self.shard.owns(job) && self.queue.next.fetch_max(job + 1, Relaxed) <= job
    }
}

/// Runs `work` once on each of so many threads, with the thread's number, and gives the results in
/// order.
///
/// Number 0 runs on the calling thread. If the system refuses a thread, fewer run, so the workers
/// should draw their jobs from a shared queue.
pub(super) fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let results = Mutex::new(Vec::from_iter((0..threads.max(1)).map(|_| None)));
    run_on_threads(threads, &|number| {
        let result = work(number);
        locked(&results)[number] = Some(result);
    });
    locked(&results).drain(..).flatten().collect()
}

/// Starting threads takes much code, of which this is the only copy.
fn run_on_threads(threads: usize, work: &(dyn Fn(usize) + Sync)) {
    std::thread::scope(|scope| {
        let spawn = |number| std::thread::Builder::new().spawn_scoped(scope, move || work(number));
        let others: Vec<_> = (1..threads).map_while(|number| spawn(number).ok()).collect();
        work(0);
        for other in others {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}
