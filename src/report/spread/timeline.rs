//! What becomes of each cell under a choice, as text and pictures both show it.

use super::numbers::weight_of;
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
            (role, 0) if role.is_source() || self.choice.chosen.binary_search(&cell).is_ok() => {
                CellState::Start
            }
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
        let (model, size) = (self.model, self.ticks.size());
        let needed = model.needed(self.ticks);
        let is_weighted = model.weights().is_some();
        match self.query {
            Query::MaximizeSafe { .. } | Query::MinimizeWalls => {
                let (roles, walls) = (model.map().values(), &self.choice.walls);
                let open = (0..size.volume()).filter(|&index| roles[index] == Role::Open);
                let reached = open.clone().filter(|&index| self.ticks.at(index) != NEVER);
                let safe = open.filter(|&index| {
                    self.ticks.at(index) == NEVER && walls.binary_search(&size.cell(index)).is_err()
                });
                Some(format!(
                    "{}: {} safe, {} reached",
                    if is_weighted { "weight of the open cells" } else { "open cells" },
                    weight_of(model, safe),
                    weight_of(model, reached)
                ))
            }
            Query::MaximizeReached { within } => {
                let reached = needed.clone().filter(|&(_, tick)| tick <= self.limit());
                let reached = weight_of(model, reached.map(|(index, _)| index));
                let all = weight_of(model, needed.map(|(index, _)| index));
                let all =
                    if is_weighted { format!("a weight of {all}") } else { counted(all, "cell") };
                let sources = model.cells(Role::is_source).count();
                let is_area = !is_weighted && model.cells(Role::is_target).next().is_none();
                let besides = match is_area && sources > 0 {
                    true => format!(", besides {}", counted(sources, "source")),
                    false => String::new(),
                };
                Some(format!("reached by tick {}: {reached} of {all}{besides}", model.time(within)))
            }
            Query::MinimizeTotalTime => {
                let (mut cells, mut latest, mut weight, mut total) = (0, None, 0.0, 0.0);
                for (index, tick) in needed {
                    (cells, latest) = (cells + 1, latest.max(Some(tick)));
                    weight += model.weight(index) as f64;
                    total += model.weight(index) as f64 * tick as f64;
                }
                Some(format!(
                    "{}mean tick of {}: {:.2}; latest: {}",
                    if is_weighted { "weighted " } else { "" },
                    counted(cells, "cell"),
                    total / weight / 10_f64.powi(model.tick_places() as i32),
                    model.time(latest?)
                ))
            }
            _ => {
                let cell = self.last_reached().next()?;
                Some(format!("last reached: {cell} at tick {}", model.time(self.ticks.of(cell))))
            }
        }
    }
}

/// Each cell of a route, with the tick at which it comes there.
pub(super) fn timed(model: &Model, path: &[Cell]) -> impl Iterator<Item = (Cell, Tick)> {
    let later = path.windows(2).scan(0, |tick, pair| {
        *tick += model.move_time(pair[0], pair[1]);
        Some((pair[1], *tick))
    });
    path.first().map(|&first| (first, 0)).into_iter().chain(later)
}

/// `from (1, 1) to (4, 5) in 7 moves`
pub(super) fn route_in_words(path: &[Cell]) -> Option<String> {
    let (first, last) = (path.first()?, path.last()?);
    Some(format!("from {first} to {last} in {}", counted(path.len() - 1, "move")))
}
