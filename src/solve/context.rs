use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::model::Stop;

/// What one query may use, and how it says how far it has come.
#[derive(Debug)]
pub(crate) struct Context {
    /// At least 1.
    pub threads: usize,
    pub deadline: Option<Instant>,
    pub cancelled: Arc<AtomicBool>,
    /// The ceiling for tables and caches, in bytes.
    pub memory: usize,
    pub shard: Shard,
    pub(super) reserved: AtomicUsize,
    /// The bits of an `f64`.
    pub(super) progress: AtomicU64,
}

impl Default for Context {
    /// One thread, no deadline, 2 GiB and the whole search.
    fn default() -> Self {
        Self {
            threads: 1,
            deadline: None,
            cancelled: Arc::default(),
            memory: 2048 << 20,
            shard: Shard::WHOLE,
            reserved: AtomicUsize::new(0),
            progress: AtomicU64::new(0),
        }
    }
}

impl Context {
    /// Whether to go on. It reads the clock, so an inner loop asks every few thousand steps.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancelled.load(Relaxed) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    /// Claims memory for a table before it is allocated, until the reservation is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation<'_>, Stop> {
        let mut reservation = Reservation { context: self, bytes: 0 };
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    /// The bytes under the ceiling that nothing has claimed.
    pub fn memory_left(&self) -> usize {
        self.memory.saturating_sub(self.reserved.load(Relaxed))
    }

    /// Says what fraction of the work is done, from 0 to 1, as well as it can be estimated.
    pub fn set_progress(&self, fraction: f64) {
        self.progress.store(fraction.to_bits(), Relaxed);
    }

    pub fn progress(&self) -> f64 {
        f64::from_bits(self.progress.load(Relaxed))
    }

    /// Runs `work` once on each thread, with the thread's number, and gives the results in order.
    ///
    /// Number 0 runs on the calling thread. If the system refuses a thread, fewer run, so the
    /// workers should draw their jobs from a shared queue.
    pub fn on_each_thread<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        std::thread::scope(|scope| {
            let work = &work;
            let spawn =
                |number| std::thread::Builder::new().spawn_scoped(scope, move || work(number));
            let others: Vec<_> = (1..self.threads).map_while(|number| spawn(number).ok()).collect();
            let mut results = vec![work(0)];
            for other in others {
                results.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results
        })
    }
}

/// Memory claimed under the ceiling.
#[derive(Debug)]
#[must_use = "the memory is given back when this is dropped"]
pub(crate) struct Reservation<'a> {
    context: &'a Context,
    bytes: usize,
}

impl Reservation<'_> {
    /// Changes the claim to this many bytes in all, or leaves it as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let within_ceiling = |reserved: usize| {
            (reserved - self.bytes).checked_add(bytes).filter(|&sum| sum <= self.context.memory)
        };
        let reserved = &self.context.reserved;
        reserved.fetch_update(Relaxed, Relaxed, within_ceiling).map_err(|_| Stop::Memory)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.context.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

/// One of several parts of a count or a list.
///
/// How a solver splits its work may depend on the model, the query and `count` alone: never on
/// the machine, the threads, the memory or the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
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
