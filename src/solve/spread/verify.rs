//! Checks a choice against the definition of the spread.

use crate::geometry::Cell;
use crate::model::spread::{Choice, Model, NEVER, Query, Role};

/// The value that a choice gives the query, unless it breaks a rule.
pub(super) fn value_of(model: &Model, query: &Query, choice: &Choice) -> Option<usize> {
    let (sources, walls) = match *query {
        Query::MinimizeTime => (model.rules().choose, 0),
        Query::MinimizeSources { .. } => (choice.chosen.len(), 0),
        Query::MaximizeSafe { walls } => (0, walls),
    };
    let is_legal =
        are_distinct(model, &choice.chosen, sources, |role| model.rules().may_choose(role))
            && are_distinct(model, &choice.walls, walls, |role| role == Role::Open);
    if !is_legal {
        return None;
    }
    let ticks = model.ticks(choice);
    let cells = || model.map().values().iter().copied().zip(ticks.values().iter().copied());
    let time = || {
        let needed = cells().filter(|&(role, _)| model.must_reach(role));
        Some(needed.map(|(_, tick)| tick).max().unwrap_or(0)).filter(|&last| last != NEVER)
    };
    let unreached = || cells().filter(|&cell| cell == (Role::Open, NEVER)).count();
    match *query {
        Query::MinimizeTime => Some(time()? as usize),
        Query::MinimizeSources { within } => (u64::from(time()?) <= within).then_some(sources),
        Query::MaximizeSafe { .. } => Some(unreached() - walls),
    }
}

/// Whether these are `count` cells of the map, in reading order, each with an allowed role.
fn are_distinct(
    model: &Model,
    cells: &[Cell],
    count: usize,
    allows: impl Fn(Role) -> bool,
) -> bool {
    cells.len() == count
        && cells.is_sorted_by(|a, b| a < b)
        && cells.iter().all(|&cell| model.map().get(cell).is_some_and(&allows))
}
