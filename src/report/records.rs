//! Solutions and reasons as records.

pub(crate) use super::fields::reason;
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
