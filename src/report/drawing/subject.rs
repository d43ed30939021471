//! What there is to draw.

use super::scale::Scale;
use crate::geometry::Cell;
use crate::model::{Puzzle, Solution};
use crate::report::explanation::Explanation;

/// What one query gives to draw. With no solution and no explanation, that is its bare grid.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub solutions: &'a [Solution],
    /// For each solution, those of its [`FollowUp`] that were found. A query without a solution
    /// has one such list.
    pub details: &'a [Vec<Solution>],
    pub explanation: Option<&'a Explanation>,
    /// The symbol on a cell, if the grid names its cells one by one as a calendar does.
    pub name_of: &'a dyn Fn(Cell) -> Option<&'a str>,
    pub scale: Scale,
}

/// A puzzle with one query, whose solutions the picture of another solution shows if it has them.
pub(crate) struct FollowUp {
    pub puzzle: Puzzle,
    pub most_solutions: usize,
}
