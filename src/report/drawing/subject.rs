//! What there is to draw.

use super::scale::Scale;
use crate::geometry::Cell;
use crate::model::{Puzzle, Solution};
use crate::report::explanation::Explanation;

/// What one query gives to draw. With no solution and no explanation, that is its bare grid.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub solutions: &'a [Solution],
    /// How many the query had, drawn or not.
    pub found: u64,
    /// The cards before its own, which are numbered through a whole worksheet.
    pub earlier_cards: usize,
    /// For each solution, those of its [`FollowUp`] that were found. A query without a solution
    /// has one such list.
    pub details: &'a [Vec<Solution>],
    pub explanation: Option<&'a Explanation>,
    /// The symbol on a cell, if the grid names its cells one by one as a calendar does.
    pub name_of: &'a dyn Fn(Cell) -> Option<&'a str>,
    pub scale: Scale,
}

impl Subject<'_> {
    /// For a question, whose cells have to be this large to show all that they must.
    pub fn with_cells_of(self, least: f64) -> Self {
        Self { scale: Scale { least_cell: Some(least), ..self.scale }, ..self }
    }

    /// How many solutions to ask for, out of a limit: never more than there are, if there are any.
    pub fn attainable(&self, limit: u64) -> u64 {
        if self.found == 0 { limit } else { limit.min(self.found) }
    }
}

/// A puzzle with one query, whose solutions the picture of another solution shows if it has them.
pub(crate) struct FollowUp {
    pub puzzle: Puzzle,
    pub most_solutions: usize,
}
