//! Checks a choice against the definition of the spread.

use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::spread::{Choice, GoOn, Model, NEVER, Query, Role, Tick, Ticks};

/// The value that a choice gives the query and the tick of each cell, unless it breaks a rule.
pub(super) fn replay(
    model: &Model,
    query: &Query,
    choice: &Choice,
    go_on: &mut GoOn<'_>,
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
    let weighed = model.needed(ticks).map(|(index, tick)| (tick, u128::from(model.weight(index))));
    let time = || Some(needed.clone().max().unwrap_or(0)).filter(|&last| last != NEVER);
    let ticks_of = |test: fn(Role) -> bool| {
        let cells = model.map().values().iter().zip(ticks.iter());
        cells.filter(move |&(&role, _)| test(role)).map(|(_, tick)| tick)
    };
    match *query {
        Query::MinimizeTime => {
            let (time, path) = (time()?, &choice.path);
            let is_route = |(&first, &last): (&Cell, &Cell)| {
                time_of_walk(model, path) == Some(time)
                    && model.starts(choice).any(|start| start == first)
                    && model.must_reach(ticks.size().index(last))
            };
            path.first().zip(path.last()).is_none_or(is_route).then_some(time.into())
        }
        Query::MinimizeSources { within } => (time()? <= within).then_some(sources as u128),
        Query::MaximizeReached { within } => {
            let reached = weighed.filter(|&(tick, _)| tick <= within && tick != NEVER);
            Some(reached.map(|(_, weight)| weight).sum())
        }
        Query::MinimizeTotalTime => {
            weighed.map(|(tick, weight)| (tick != NEVER).then(|| weight * u128::from(tick))).sum()
        }
        Query::FindPath => {
            let time = time_of_route(model, &choice.path)?;
            (ticks_of(Role::is_target).min() == Some(time)).then_some(time.into())
        }
        Query::MaximizeSafe { .. } => {
            let (roles, weight) = (model.map().values(), |index| u128::from(model.weight(index)));
            let is_unreached =
                |&index: &usize| roles[index] == Role::Open && ticks.at(index) == NEVER;
            let walled = choice.walls.iter().map(|&wall| ticks.size().index(wall)).map(weight);
            Some(
                (0..roles.len()).filter(is_unreached).map(weight).sum::<u128>()
                    - walled.sum::<u128>(),
            )
        }
        Query::MinimizeWalls => {
            ticks_of(Role::is_target).all(|tick| tick == NEVER).then_some(walls as u128)
        }
    }
}

#[cfg(test)]
pub(super) fn value_of(model: &Model, query: &Query, choice: &Choice) -> Option<u128> {
    Some(replay(model, query, choice, &mut |_| Ok(())).ok()?.0)
}

/// How long these cells take to walk, if they lead from a source to a target.
pub(super) fn time_of_route(model: &Model, path: &[Cell]) -> Option<Tick> {
    let is_route =
        model.map().get(*path.first()?)?.is_source() && model.map().get(*path.last()?)?.is_target();
    time_of_walk(model, path).filter(|_| is_route)
}

fn time_of_walk(model: &Model, path: &[Cell]) -> Option<Tick> {
    model.is_walk(path).then(|| path.windows(2).map(|pair| model.move_time(pair[0], pair[1])).sum())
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
