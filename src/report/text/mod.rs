//! Text for people.

mod answer;
mod stopped;
mod table;

pub(crate) use answer::{title, verdict};
pub(crate) use stopped::advice;
pub(crate) use table::Table;

pub use super::terminal::Paint;
pub(crate) use super::terminal::proof;
use super::tile::text::PlaceStatement;
pub(crate) use super::tile::text::{symmetries, symmetries_in_short};
use super::{fold, spread, tile};
use crate::model::{Solution, Task};

/// One line that says how the grid was read: its size, and how many cells have each role.
pub(crate) fn reading(task: Task<'_>) -> String {
    match task {
        Task::Fold(model, _) => fold::text::reading(model),
        Task::Tile(model, _) => tile::text::reading(model),
        Task::Spread(model, _) => spread::text::reading(model),
    }
}

/// Lines that show a solution, each with its line end. A picture wider than `columns` is left out.
pub(crate) fn solution(
    task: Task<'_>,
    solution: &Solution,
    paint: Paint,
    columns: usize,
    place_statement: PlaceStatement,
) -> String {
    match task {
        Task::Fold(model, query) => fold::text::solution(model, query, solution, paint, columns),
        Task::Tile(model, query) => {
            tile::text::solution(model, query, solution, paint, columns, place_statement)
        }
        Task::Spread(model, query) => {
            spread::text::solution(model, query, solution, paint, columns)
        }
    }
}

/// Whether a query is about a solution that an earlier one may have shown, and does not repeat it.
pub(crate) fn skips_repeats(task: Task<'_>) -> bool {
    match task {
        Task::Fold(_, query) => fold::text::skips_repeats(query),
        Task::Tile(..) | Task::Spread(..) => false,
    }
}
