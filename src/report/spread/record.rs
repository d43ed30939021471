//! Chosen sources, new walls and routes as records.

use crate::model::Solution;
use crate::record;
use crate::report::fields::cells;

pub(crate) fn solution(solution: &Solution) -> Option<record::Solution> {
    let Solution::Spread(found) = solution else { return None };
    let choice = &found.choice;
    let (chosen, walls) = (cells(&choice.chosen), cells(&choice.walls));
    Some(record::Solution::Spread(record::Spread { chosen, walls, path: cells(&choice.path) }))
}
