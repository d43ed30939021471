use std::sync::{Mutex, MutexGuard, PoisonError};

use super::flow::Cut;

/// The best placing yet, which the threads share.
pub(super) struct Record {
    pub budget: usize,
    /// Its safe cells, and its walls.
    best: Mutex<(i64, Vec<u32>)>,
}

impl Record {
    pub fn new(budget: usize) -> Self {
        Self { budget, best: Mutex::default() }
    }

    pub fn safe(&self) -> i64 {
        self.best().0
    }

    pub fn walls(&self) -> Vec<u32> {
        self.best().1.clone()
    }

    /// Keeps a cut if it is within the budget and the best yet.
    pub fn offer(&self, cut: &Cut) {
        let mut best = self.best();
        if cut.walls.len() <= self.budget && cut.safe > best.0 {
            *best = (cut.safe, cut.walls.clone());
        }
    }

    fn best(&self) -> MutexGuard<'_, (i64, Vec<u32>)> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
