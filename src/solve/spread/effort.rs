use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::model::Stop;
use crate::solve::Context;

/// An allowance of work, which lets searches take turns without reading the clock.
///
/// A step is about one pass through an inner loop. Threads share one allowance.
pub(super) struct Effort<'a> {
    pub context: &'a Context,
    allowed: usize,
    spent: AtomicUsize,
}

impl<'a> Effort<'a> {
    /// Less work than this is not worth starting threads for.
    pub const WORTH_THREADS: usize = if cfg!(test) { 1 << 12 } else { 1 << 21 };

    pub fn new(context: &'a Context, allowed: usize) -> Self {
        Self { context, allowed, spent: AtomicUsize::new(0) }
    }

    /// Records work, and asks the context whether to go on.
    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        self.spent.fetch_add(steps, Relaxed);
        self.context.check()
    }

    pub fn left(&self) -> usize {
        self.allowed.saturating_sub(self.spent.load(Relaxed))
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }

    /// Runs `work` on each thread if enough is left to repay that, and else on this one.
    pub fn share<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        if self.left() < Self::WORTH_THREADS {
            vec![work(0)]
        } else {
            self.context.on_each_thread(work)
        }
    }
}
