//! Splits a census among threads and shards.
//!
//! A job is a partial net of a fixed number of squares. Every worker goes through all of them in
//! the same order, and searches on from those whose numbers it draws.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::solve::{Context, Shard};

pub(super) struct Jobs {
    /// The squares in each job.
    pub depth: usize,
    total: usize,
    shard: Shard,
    drawn: AtomicUsize,
}

impl Jobs {
    pub fn new(depth: usize, total: usize, shard: Shard) -> Self {
        Self { depth, total, shard, drawn: AtomicUsize::new(0) }
    }

    /// How many jobs even out the work of this many shards.
    pub fn wanted(shard: Shard) -> usize {
        shard.count.saturating_mul(512).clamp(1 << 12, 1 << 24)
    }

    /// The number of the shard's next job that no worker has, if there is one.
    fn draw(&self) -> Option<usize> {
        let earlier = self.drawn.fetch_add(1, Relaxed).saturating_mul(self.shard.count);
        Some(earlier.saturating_add(self.shard.index)).filter(|&job| job < self.total)
    }
}

/// One worker's way through the jobs.
pub(super) struct Turn<'a> {
    jobs: &'a Jobs,
    /// How many it has passed or done.
    pub met: usize,
    drawn: Option<usize>,
}

impl<'a> Turn<'a> {
    pub fn new(jobs: &'a Jobs) -> Self {
        Self { jobs, met: 0, drawn: None }
    }

    /// Meets the next job, and says whether to do it.
    pub fn takes_next(&mut self, context: &Context) -> bool {
        let job = self.met;
        self.met += 1;
        if job == 0 || self.drawn.is_some_and(|drawn| drawn < job) {
            self.drawn = self.jobs.draw();
        }
        if self.drawn == Some(job) {
            context.set_progress(context.progress().max(job as f64 / self.jobs.total as f64));
        }
        self.drawn == Some(job)
    }
}
