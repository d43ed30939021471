use std::sync::Arc;

use super::Arrivals;
use super::id::QueryId;
use crate::check::Bound;
use crate::model::{self, Task};
use crate::record;
use crate::report::text::{self, Paint};
use crate::report::{csv, records};
use crate::syntax::place_statement;

/// A solution that has just been found and verified.
#[derive(Debug)]
pub struct Solution<'a> {
    pub(super) run: &'a Arc<Bound>,
    pub(super) task: Task<'a>,
    pub(super) found: &'a model::Solution,
    pub(super) origin: &'a QueryId,
}

impl Solution<'_> {
    /// The solution as data.
    pub fn record(&self) -> record::Solution {
        records::solution(self.task, self.found)
    }

    /// For a spread, each cell's tick and nearest source.
    pub fn arrivals(&self) -> Option<Arrivals> {
        let model::Solution::Spread(solution) = self.found else { return None };
        Some(Arrivals { run: Arc::clone(self.run), solution: solution.clone() })
    }

    /// The solution in its grid's own shape, as `--csv` writes it: each cell's tick, piece or side.
    ///
    /// An empty line stands between layers. What a stopped search had laid gives nothing.
    pub fn to_csv(&self) -> String {
        csv::solution(self.task, self.found)
    }

    /// The solution drawn for people, each line with its line end. A large one is summed up.
    pub fn text(&self, paint: Paint) -> String {
        self.text_within(paint, usize::MAX)
    }

    pub(super) fn text_within(&self, paint: Paint, columns: usize) -> String {
        text::solution(self.task, self.found, paint, columns, place_statement)
    }
}
