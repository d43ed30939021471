//! Checks a choice against the definition of the spread.

use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::spread::{Choice, Model, NEVER, Query, Role, Tick, Ticks};

/// The value that a choice gives the query and the tick of each cell, unless it breaks a rule.
///
/// It asks at each cell whether to go on.
pub(super) fn replay(
    model: &Model,
    query: &Query,
    choice: &Choice,
    go_on: impl FnMut() -> Result<(), Stop>,
) -> Result<(u128, Ticks), Stop> {
    let (sources, walls) = match *query {
        Query::MinimizeTime | Query::MaximizeReached { .. } | Query::MinimizeTotalTime => {
            (model.rules().choose, 0)
        }
        Query::MinimizeSources { .. } => (choice.chosen.len(), 0),
        Query::FindPath => (0, 0),
        Query::MaximizeSafe { walls } => (0, walls),
        Query::MinimizeWalls => (0, choice.walls.len()),
    };
    let is_legal =
        are_distinct(model, &choice.chosen, sources, |role| model.rules().may_choose(role))
            && are_distinct(model, &choice.walls, walls, |role| role == Role::Open);
    if !is_legal {
        return Err(Stop::Unverified);
    }
    let ticks = model.try_ticks(choice, go_on)?;
    Ok((value_from(model, query, choice, &ticks).ok_or(Stop::Unverified)?, ticks))
}

/// The value of a legal choice, unless its spread falls short of what the query asks.
fn value_from(model: &Model, query: &Query, choice: &Choice, ticks: &Ticks) -> Option<u128> {
    let (sources, walls) = (choice.chosen.len(), choice.walls.len());
    let needed = model.needed(ticks).map(|(_, tick)| tick);
    let time = || Some(needed.clone().max().unwrap_or(0)).filter(|&last| last != NEVER);
    let ticks_of = |test: fn(Role) -> bool| {
        let cells = model.map().values().iter().zip(ticks.iter());
        cells.filter(move |&(&role, _)| test(role)).map(|(_, tick)| tick)
    };
    match *query {
        Query::MinimizeTime => Some(time()?.into()),
        Query::MinimizeSources { within } => (time()? <= within).then_some(sources as u128),
        Query::MaximizeReached { within } => {
            Some(needed.filter(|&tick| tick <= within && tick != NEVER).count() as u128)
        }
        Query::MinimizeTotalTime => {
            needed.map(|tick| (tick != NEVER).then_some(tick as u128)).sum()
        }
        Query::FindPath => {
            let time = time_of_route(model, &choice.path)?;
            (ticks_of(Role::is_target).min() == Some(time)).then_some(time.into())
        }
        Query::MaximizeSafe { .. } => Some(
            (ticks_of(|role| role == Role::Open).filter(|&tick| tick == NEVER).count() - walls)
                as u128,
        ),
        Query::MinimizeWalls => {
            ticks_of(Role::is_target).all(|tick| tick == NEVER).then_some(walls as u128)
        }
    }
}

#[cfg(test)]
pub(super) fn value_of(model: &Model, query: &Query, choice: &Choice) -> Option<u128> {
    Some(replay(model, query, choice, || Ok(())).ok()?.0)
}

/// How long these cells take to walk, if they lead from a source to a target.
pub(super) fn time_of_route(model: &Model, path: &[Cell]) -> Option<Tick> {
    let is_route = model.map().get(*path.first()?)?.is_source()
        && model.map().get(*path.last()?)?.is_target()
        && model.is_walk(path);
    is_route.then(|| path[1..].iter().map(|&cell| model.cost(cell)).sum())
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
