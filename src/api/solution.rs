use super::id::QueryId;
use crate::model::{self, Task};
use crate::record;
use crate::report::records;
use crate::report::text::{self, Paint};
use crate::syntax::place_statement;

/// A solution that has just been found and verified.
#[derive(Debug)]
pub struct Solution<'a> {
    pub(super) task: Task<'a>,
    pub(super) found: &'a model::Solution,
    pub(super) origin: &'a QueryId,
}

impl Solution<'_> {
    /// The solution as data.
    pub fn record(&self) -> record::Solution {
        records::solution(self.task, self.found)
    }

    /// The solution drawn for people, each line with its line end. A large one is summed up.
    pub fn text(&self, paint: Paint) -> String {
        self.text_within(paint, usize::MAX)
    }

    pub(super) fn text_within(&self, paint: Paint, columns: usize) -> String {
        text::solution(self.task, self.found, paint, columns, place_statement)
    }
}
