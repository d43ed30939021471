use super::Paint;
use crate::model::Solution;
use crate::model::tile::{Model, Query};

/// One line that says how the grid was read.
pub(super) fn reading(_: &Model) -> String {
    todo!()
}

/// Lines that show a solution, each with its line end.
pub(super) fn solution(_: &Model, _: &Query, _: &Solution, _: Paint) -> String {
    todo!()
}
