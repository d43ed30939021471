use super::Tick;
use crate::geometry::Cell;

/// Why a spread puzzle has no solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// No path leads to these cells from a source, or from a cell that may be chosen.
    Unreachable(Witnesses),
    /// These cells are reached too late even if everything is chosen, the first at `tick`.
    TooFar { cells: Witnesses, tick: Tick, within: Tick },
    /// One cell to reach from each region without a source. There are more than may be chosen.
    TooFewSources(Witnesses),
    /// This route from a source to a target has no open cell, so no wall can block it.
    Unstoppable(Vec<Cell>),
}

/// A change of the rules under which the query would have a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    ReachLargestRegion,
}

/// One or more cells, of which only the first few are kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Witnesses {
    pub first: Vec<Cell>,
    pub count: usize,
}

impl Witnesses {
    const MOST_KEPT: usize = 10_000;

    /// The witnesses, unless there are none.
    pub fn gather(mut cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let first: Vec<Cell> = cells.by_ref().take(Self::MOST_KEPT).collect();
        let count = first.len() + cells.count();
        (count > 0).then_some(Self { first, count })
    }
}
