//! The tree of a branch and bound, searched on several threads. It can be paused and taken up
//! again.

use std::collections::BinaryHeap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::locked;
use super::pace::Pace;
use crate::model::Stop;

/// Replaces the next open node by its children until none is left or `pause` says so.
///
/// Each thread needs a set of `tables` of its own. However this ends, `open` holds every node that
/// was not expanded.
pub(super) fn explore<Node, Tables: Send>(
    open: &mut (impl OpenNodes<Node> + Send),
    tables: &mut [Tables],
    pace: &Pace<'_>,
    pause: &(dyn Fn() -> bool + Sync),
    expand: impl Fn(&mut Tables, &Node) -> Result<Vec<Node>, Stop> + Sync,
) -> Result<(), Stop> {
    let (open, workers) = (Mutex::new(open), Workers::default());
    let tables: Vec<_> = tables.iter_mut().map(Mutex::new).collect();
    pace.share(|thread| {
        let Some(Ok(mut tables)) = tables.get(thread).map(Mutex::lock) else { return };
        while let Some(_busy) = workers.wait(pause, &|| locked(&open).is_empty()) {
            let Some(node) = locked(&open).pop() else { continue };
            let children = expand(&mut tables, &node).unwrap_or_else(|cause| {
                locked(&workers.state).stop = Some(cause);
                vec![node]
            });
            locked(&open).extend(children);
        }
    });
    locked(&workers.state).stop.map_or(Ok(()), Err)
}

/// The open nodes of a search, in the order that it takes them.
pub(super) trait OpenNodes<Node>: Extend<Node> {
    fn is_empty(&self) -> bool;
    fn pop(&mut self) -> Option<Node>;
}

/// Depth first.
impl<Node> OpenNodes<Node> for Vec<Node> {
    fn is_empty(&self) -> bool {
        Vec::is_empty(self)
    }

    fn pop(&mut self) -> Option<Node> {
        Vec::pop(self)
    }
}

/// The greatest first.
impl<Node: Ord> OpenNodes<Node> for BinaryHeap<Node> {
    fn is_empty(&self) -> bool {
        BinaryHeap::is_empty(self)
    }

    fn pop(&mut self) -> Option<Node> {
        BinaryHeap::pop(self)
    }
}

#[derive(Default)]
struct Workers {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    busy_threads: usize,
    stop: Option<Stop>,
}

impl Workers {
    /// Waits for an open node, for as long as another thread may still add some.
    fn wait(&self, pause: &dyn Fn() -> bool, is_empty: &dyn Fn() -> bool) -> Option<Busy<'_>> {
        let mut state = locked(&self.state);
        while state.stop.is_none() && !pause() {
            if !is_empty() {
                state.busy_threads += 1;
                return Some(Busy(self));
            } else if state.busy_threads == 0 {
                break;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

/// Wakes the waiting threads when an expansion ends, even by a panic.
struct Busy<'a>(&'a Workers);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        locked(&self.0.state).busy_threads -= 1;
        self.0.changed.notify_all();
    }
}
