//! Text for people.

mod answer;
mod stopped;
mod table;

pub(crate) use answer::{title, verdict};
pub(crate) use stopped::advice;
pub(crate) use table::Table;

pub use super::terminal::Paint;
pub(crate) use super::terminal::{Understood, fits, proof};
use super::tile::text::PlaceStatement;
pub(crate) use super::tile::text::{symmetries, symmetries_in_short};
use super::{fold, spread, tile};
use crate::model::{Puzzle, Solution, Task};

/// How the grid was read, and all else that a glance should find: the pieces, the aim and a small grid.
pub(crate) fn understood(puzzle: &Puzzle) -> Understood {
    match puzzle {
        Puzzle::Fold(model, _) => fold::understood::understood(model),
        Puzzle::Tile(model, _) => tile::understood::understood(model),
        Puzzle::Spread(model, queries) => spread::understood::understood(model, queries),
    }
}

/// The size of a run's grid, for its row of a sweep.
pub(crate) fn size(puzzle: &Puzzle) -> String {
    let (size, footprint) = match puzzle {
        Puzzle::Fold(model, _) => {
            return model.net().map(|it| it.size().to_string()).unwrap_or_default();
        }
        Puzzle::Tile(model, _) => (model.board().size(), model.footprint()),
        Puzzle::Spread(model, _) => (model.map().size(), model.footprint()),
    };
    match footprint.lattice().is_square() {
        true => size.to_string(),
        false => crate::words::counted(size.volume() - footprint.spaces(), "cell"),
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
