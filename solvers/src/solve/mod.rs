//! The solvers, one for each kind of puzzle, behind one function.
//!
//! A solver knows no text, files or terminal. It hands each solution to the sink once a verifier
//! has checked it, asks the context whether to go on, and returns an outcome.
//!
//! What the searches share stands here: the `pace` that counts their steps, the `turns` that
//! methods take, `jobs` for shards and threads, the `bounds` of an optimisation, and
//! `sparse_rows`.

mod bits;
mod bounds;
mod context;
mod dynamic;
mod explore;
mod fold;
mod jobs;
mod linear;
mod methods;
mod pace;
mod random;
mod sink;
pub mod sorting;
mod sparse_rows;
mod spread;
mod thresholds;
pub mod tile;
mod turns;
mod union_find;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use context::{Context, Observer, Progress, Reservation};
pub use jobs::Shard;
pub use methods::{MethodInfo, MethodRecord, SwitchError, methods};
pub use sink::Sink;
pub use thresholds::Thresholds;

use crate::model::{Outcome, Task};

/// Answers one query.
pub fn solve(task: Task<'_>, context: &Context, sink: &Sink<'_>) -> Outcome {
    context.count_in(task.places());
    let outcome = match task {
        Task::Fold(model, query) => fold::solve(model, query, context, sink),
        Task::Tile(model, query) => tile::solve(model, query, context, sink),
        Task::Spread(model, query) => spread::solve(model, query, context, sink),
    };
    if matches!(outcome, Outcome::Stopped { .. }) {
        context.credit(None);
    }
    outcome.shifted(task.places())
}

/// A thread's panic is raised when it is joined, so the others need not mind a poisoned lock.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
