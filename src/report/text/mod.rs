//! Text for people.

mod answer;
mod fold;
mod spread;
mod table;
mod tile;

use anstyle::Style;
pub(crate) use answer::{title, verdict};
pub(crate) use table::Table;

use crate::model::{Solution, Task};

/// One line that says how the grid was read: its size, and how many cells have each role.
pub(crate) fn reading(task: Task<'_>) -> String {
    match task {
        Task::Fold(model, _) => fold::reading(model),
        Task::Tile(model, _) => tile::reading(model),
        Task::Spread(model, _) => spread::reading(model),
    }
}

/// Lines that show a solution, each with its line end.
pub(crate) fn solution(task: Task<'_>, solution: &Solution, paint: Paint) -> String {
    match task {
        Task::Fold(model, query) => fold::solution(model, query, solution, paint),
        Task::Tile(model, query) => tile::solution(model, query, solution, paint),
        Task::Spread(model, query) => spread::solution(model, query, solution, paint),
    }
}

/// Whether text is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Plain,
    Color,
}

impl Paint {
    pub fn apply(self, style: Style, text: &str) -> String {
        match self {
            Self::Plain => text.to_owned(),
            Self::Color => format!("{style}{text}{style:#}"),
        }
    }
}
