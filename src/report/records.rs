//! Solutions and reasons as records.

use std::collections::BTreeMap;

pub(crate) use super::fields::{cells, reason};
use super::{fold, spread, tile};
use crate::model::{Solution, Task};
use crate::record;

pub(crate) fn solution(task: Task<'_>, solution: &Solution) -> record::Solution {
    let record = match task {
        Task::Fold(model, _) => fold::record::solution(model, solution),
        Task::Tile(model, query) => tile::record::solution(model, query, solution),
        Task::Spread(..) => spread::record::solution(solution),
    };
    record.expect("a solver gives solutions of its own kind")
}

/// The numbers of a query that were rounded, each with the decimal places that they keep.
pub(crate) fn rounded(task: Task<'_>) -> BTreeMap<String, u32> {
    match task {
        Task::Fold(..) | Task::Tile(..) => BTreeMap::new(),
        Task::Spread(model, &query) => spread::numbers::rounded(model, query),
    }
}
