//! Depth-first search of a tree, on several threads, that can be paused and taken up again.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::effort::Effort;
use crate::model::Stop;

/// Replaces the last open node by its children until none is left or `pause` says so.
///
/// Each thread expands nodes with a worker of its own. However this ends, `open` holds every node
/// that was not expanded.
pub(super) fn explore<Node: Send, Worker: FnMut(&Node) -> Result<Vec<Node>, Stop>>(
    open: &mut Vec<Node>,
    effort: &Effort<'_>,
    pause: impl Fn() -> bool + Sync,
    new_worker: impl Fn(usize) -> Option<Worker> + Sync,
) -> Result<(), Stop> {
    let stack = Stack {
        state: Mutex::new(State { open, busy_threads: 0, stop: None }),
        changed: Condvar::new(),
    };
    effort.share(|thread| {
        let Some(mut expand) = new_worker(thread) else { return };
        while let Some(node) = stack.take(&pause) {
            let _busy = Busy(&stack);
            match expand(&node) {
                Ok(children) => stack.lock().open.extend(children),
                Err(cause) => {
                    let mut state = stack.lock();
                    state.open.push(node);
                    state.stop = Some(cause);
                }
            }
        }
    });
    stack.lock().stop.map_or(Ok(()), Err)
}

struct Stack<'a, Node> {
    state: Mutex<State<'a, Node>>,
    changed: Condvar,
}

struct State<'a, Node> {
    open: &'a mut Vec<Node>,
    busy_threads: usize,
    stop: Option<Stop>,
}

impl<'a, Node> Stack<'a, Node> {
    fn lock(&self) -> MutexGuard<'_, State<'a, Node>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next node to expand, waiting for one while another thread may still add some.
    fn take(&self, pause: impl Fn() -> bool) -> Option<Node> {
        let is_waiting =
            |state: &mut State<'_, Node>| state.open.is_empty() && state.busy_threads > 0;
        let state = self.changed.wait_while(self.lock(), is_waiting);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if state.stop.is_some() || pause() {
            return None;
        }
        let node = state.open.pop()?;
        state.busy_threads += 1;
        Some(node)
    }
}

/// Wakes the waiting threads when an expansion ends, even by a panic.
struct Busy<'s, 'a, Node>(&'s Stack<'a, Node>);

impl<Node> Drop for Busy<'_, '_, Node> {
    fn drop(&mut self) {
        self.0.lock().busy_threads -= 1;
        self.0.changed.notify_all();
    }
}
