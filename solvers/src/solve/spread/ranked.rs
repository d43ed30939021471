//! The order in which a branch and bound takes its nodes.

use std::cmp::Ordering;

use crate::solve::Context;

/// A node in a heap that gives the highest bound first, and of equals the deepest.
pub(super) struct Ranked<T> {
    pub item: T,
    priority: (i64, usize),
}

impl<T> Ranked<T> {
    /// Short of memory, the search goes depth first, which keeps few nodes.
    pub fn new(item: T, bound: i64, depth: usize, context: &Context) -> Self {
        let is_short = context.memory_left() < context.memory / 4;
        Self { item, priority: (if is_short { i64::MAX } else { bound }, depth) }
    }
}

impl<T> Ord for Ranked<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.priority.cmp(&other.priority)
    }
}

impl<T> PartialOrd for Ranked<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Ranked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.priority == other.priority
    }
}

impl<T> Eq for Ranked<T> {}
