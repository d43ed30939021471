//! The tree of a branch and bound, searched on several threads. It can be paused and taken up
//! again.

use std::collections::BinaryHeap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::locked;
use super::pace::Pace;
use crate::model::Stop;

/// Replaces the next open node by its children until none is left or `pause` says so.
///
/// Each thread needs a set of `tables` of its own. However this ends, `open` holds every node that
/// was not expanded.
pub(super) fn explore<Open: OpenNodes + Send, Tables: Send>(
    open: &mut Open,
    tables: &mut [Tables],
    pace: &Pace<'_>,
    pause: impl Fn() -> bool + Sync,
    expand: impl Fn(&mut Tables, &Open::Node) -> Result<Vec<Open::Node>, Stop> + Sync,
) -> Result<(), Stop> {
    let state = Mutex::new(State { open, busy_threads: 0, stop: None });
    let shared = Shared { state, changed: Condvar::new() };
    let tables: Vec<_> = tables.iter_mut().map(Mutex::new).collect();
    pace.share(|thread| {
        let Some(Ok(mut tables)) = tables.get(thread).map(Mutex::lock) else { return };
        while let Some(node) = shared.take(&pause) {
            let _busy = Busy(&shared);
            match expand(&mut tables, &node) {
                Ok(children) => shared.lock().open.put(children),
                Err(cause) => {
                    let mut state = shared.lock();
                    state.open.put(vec![node]);
                    state.stop = Some(cause);
                }
            }
        }
    });
    shared.lock().stop.map_or(Ok(()), Err)
}

/// The open nodes of a search, in the order that it takes them.
pub(super) trait OpenNodes {
    type Node;

    fn take(&mut self) -> Option<Self::Node>;
    fn put(&mut self, nodes: Vec<Self::Node>);
}

/// Depth first.
impl<Node> OpenNodes for Vec<Node> {
    type Node = Node;

    fn take(&mut self) -> Option<Node> {
        self.pop()
    }

    fn put(&mut self, nodes: Vec<Node>) {
        self.extend(nodes);
    }
}

/// The greatest first.
impl<Node: Ord> OpenNodes for BinaryHeap<Node> {
    type Node = Node;

    fn take(&mut self) -> Option<Node> {
        self.pop()
    }

    fn put(&mut self, nodes: Vec<Node>) {
        self.extend(nodes);
    }
}

struct Shared<'a, Open> {
    state: Mutex<State<'a, Open>>,
    changed: Condvar,
}

struct State<'a, Open> {
    open: &'a mut Open,
    busy_threads: usize,
    stop: Option<Stop>,
}

impl<'a, Open: OpenNodes> Shared<'a, Open> {
    fn lock(&self) -> MutexGuard<'_, State<'a, Open>> {
        locked(&self.state)
    }

    /// The next node to expand, waiting for one while another thread may still add some.
    fn take(&self, pause: impl Fn() -> bool) -> Option<Open::Node> {
        let mut state = self.lock();
        while state.stop.is_none() && !pause() {
            if let Some(node) = state.open.take() {
                state.busy_threads += 1;
                return Some(node);
            } else if state.busy_threads == 0 {
                break;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

/// Wakes the waiting threads when an expansion ends, even by a panic.
struct Busy<'s, 'a, Open: OpenNodes>(&'s Shared<'a, Open>);

impl<Open: OpenNodes> Drop for Busy<'_, '_, Open> {
    fn drop(&mut self) {
        self.0.lock().busy_threads -= 1;
        self.0.changed.notify_all();
    }
}
