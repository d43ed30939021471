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
    /// Less work than this for each thread is not worth starting them for.
    const WORTH_A_THREAD: usize = if cfg!(test) { 1 << 10 } else { 1 << 17 };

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

    /// Runs `work` once on each of as many threads as what is left would repay.
    pub fn share<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let threads = (self.left() / Self::WORTH_A_THREAD).clamp(1, self.context.threads);
        Context { threads, ..Context::default() }.on_each_thread(work)
    }
}
