//! What becomes of each cell under a choice, as text and pictures both show it.

use std::ops::RangeInclusive;

use crate::geometry::Cell;
use crate::model::spread::{Choice, Model, NEVER, Query, Role, Solution, Tick, Ticks};
use crate::words::counted;

/// When the spread reaches each cell, and what that means for the query.
pub(super) struct Timeline<'a> {
    pub model: &'a Model,
    pub query: Query,
    pub choice: &'a Choice,
    pub ticks: &'a Ticks,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellState {
    Wall,
    NewWall,
    /// At tick 0, as a source or a chosen cell.
    Start,
    Reached(Tick),
    /// Reached only after the time that the query allows.
    Late,
    /// An open cell that new walls protect, or would not have to.
    Safe,
    Unreached,
}

impl<'a> Timeline<'a> {
    pub fn new(model: &'a Model, query: Query, solution: &'a Solution) -> Self {
        Self { model, query, choice: &solution.choice, ticks: &solution.ticks }
    }

    pub fn places_walls(&self) -> bool {
        matches!(self.query, Query::MaximizeSafe { .. } | Query::MinimizeWalls)
    }

    /// The last tick that counts.
    pub fn limit(&self) -> Tick {
        match self.query {
            Query::MaximizeReached { within } => within.min(NEVER - 1),
            _ => NEVER - 1,
        }
    }

    /// The last tick that counts at which any cell is reached.
    pub fn latest(&self) -> Tick {
        let limit = self.limit();
        self.ticks.iter().filter(|&tick| tick <= limit).max().unwrap_or(0)
    }

    pub fn state(&self, cell: Cell) -> CellState {
        match (self.model.map()[cell], self.ticks.of(cell)) {
            (Role::Wall, _) => CellState::Wall,
            (_, NEVER) if self.choice.walls.binary_search(&cell).is_ok() => CellState::NewWall,
            (Role::Open, NEVER) if self.places_walls() => CellState::Safe,
            (_, NEVER) => CellState::Unreached,
            (_, 0) => CellState::Start,
            (_, tick) if tick > self.limit() => CellState::Late,
            (_, tick) => CellState::Reached(tick),
        }
    }

    /// The cells that set the time, if the query has one.
    pub fn last_reached(&self) -> impl Iterator<Item = Cell> + Clone {
        let has_time = matches!(self.query, Query::MinimizeTime | Query::MinimizeSources { .. });
        let needed = self.model.needed(self.ticks).take(if has_time { usize::MAX } else { 0 });
        let time = needed.clone().map(|(_, tick)| tick).max();
        let last = needed.filter(move |&(_, tick)| Some(tick) == time);
        last.map(|(index, _)| self.ticks.size().cell(index))
    }

    /// One line on how it ends.
    pub fn summary(&self) -> Option<String> {
        let needed = self.model.needed(self.ticks).map(|(_, tick)| tick);
        match self.query {
            Query::MaximizeSafe { .. } | Query::MinimizeWalls => {
                let map = self.model.map();
                let cells = map.values().iter().zip(self.ticks.iter());
                let reached =
                    cells.filter(|&(&role, tick)| role == Role::Open && tick != NEVER).count();
                let safe = map.count(Role::Open) - self.choice.walls.len() - reached;
                Some(format!("open cells: {safe} safe, {reached} reached"))
            }
            Query::MaximizeReached { within } => {
                let reached = needed.clone().filter(|&tick| tick <= self.limit()).count();
                Some(format!(
                    "reached by tick {within}: {reached} of {}",
                    counted(needed.count(), "cell")
                ))
            }
            Query::MinimizeTotalTime => {
                let (cells, latest) = (needed.clone().count(), needed.clone().max()?);
                let mean = needed.map(u128::from).sum::<u128>() as f64 / cells as f64;
                Some(format!(
                    "mean tick of {}: {mean:.2}; latest: {latest}",
                    counted(cells, "cell")
                ))
            }
            _ => {
                let cell = self.last_reached().next()?;
                Some(format!("last reached: {cell} at tick {}", self.ticks.of(cell)))
            }
        }
    }
}

/// From the cheapest move to the costliest, if any costs more than a tick.
pub(super) fn cost_range(model: &Model) -> Option<RangeInclusive<u32>> {
    let cells = model.map().values().iter().zip(model.costs()?.values());
    let costs = cells.filter(|&(&role, _)| role != Role::Wall).map(|(_, &cost)| cost);
    Some(costs.clone().min()?..=costs.max()?)
}

/// Each cell of a route, with the tick at which it comes there.
pub(super) fn timed(model: &Model, path: &[Cell]) -> impl Iterator<Item = (Cell, Tick)> {
    let later = path.iter().skip(1).scan(0, |tick, &cell| {
        *tick += model.cost(cell);
        Some((cell, *tick))
    });
    path.first().map(|&first| (first, 0)).into_iter().chain(later)
}

/// `from (1, 1) to (4, 5) in 7 moves`
pub(super) fn route_in_words(path: &[Cell]) -> Option<String> {
    let (first, last) = (path.first()?, path.last()?);
    Some(format!("from {first} to {last} in {}", counted(path.len() - 1, "move")))
}
