//! Queries and solutions that outlive a runner's event, to be read or drawn only when wanted.

use std::sync::{Arc, Weak};

use super::id::QueryId;
use super::{Query, Run, Solution, Spec};
use crate::check::Bound;
use crate::model::{self, Task};

/// A [`Query`] that keeps its spec alive. It does not keep its run's grids, so a sweep stays small.
#[derive(Clone, Debug)]
pub struct OwnedQuery {
    spec: Spec,
    bound: Weak<Bound>,
    puzzle: usize,
    run: usize,
    index: usize,
}

/// A [`Solution`] that keeps its run's grids alive.
#[derive(Clone, Debug)]
pub struct OwnedSolution {
    bound: Arc<Bound>,
    found: model::Solution,
    origin: QueryId,
}

impl Query<'_> {
    /// The rows, columns and layers of its grid, unless it is a fold without a net.
    pub fn size(&self) -> Option<[usize; 3]> {
        let size = match self.task() {
            Task::Fold(model, _) => model.net()?.size(),
            Task::Tile(model, _) => model.board().size(),
            Task::Spread(model, _) => model.map().size(),
        };
        Some(size.to_array())
    }

    /// The same query, holding its spec in place of borrowing it.
    pub fn into_owned(self) -> OwnedQuery {
        let Run { bound, puzzle, index: run } = self.run;
        let (spec, bound) = (puzzle.spec.clone(), Arc::downgrade(bound));
        OwnedQuery { spec, bound, puzzle: puzzle.index, run: *run, index: self.index }
    }
}

impl OwnedQuery {
    /// Lends the query itself. Its grids are built again if nothing has kept them.
    pub fn with<T>(&self, look: impl FnOnce(&Query<'_>) -> T) -> T {
        let puzzle = self.spec.puzzle(self.puzzle);
        let run = match self.bound.upgrade() {
            Some(bound) => Run { bound, puzzle, index: self.run },
            None => Run::new(puzzle, self.run),
        };
        look(&Query { run: &run, index: self.index })
    }

    /// Whether the two were made from queries of one and the same [`Run`].
    pub fn shares_run_with(&self, other: &Self) -> bool {
        self.bound.ptr_eq(&other.bound)
    }
}

impl Solution<'_> {
    /// A copy that borrows nothing. It shares the ticks of a map.
    pub fn to_owned(&self) -> OwnedSolution {
        let (bound, origin) = (Arc::clone(self.run), self.origin.clone());
        OwnedSolution { bound, found: self.found.clone(), origin }
    }
}

impl OwnedSolution {
    /// The solution itself.
    pub fn as_solution(&self) -> Solution<'_> {
        let Self { bound, found, origin } = self;
        Solution { task: bound.puzzle.task(origin.index), run: bound, found, origin }
    }
}
