//! Asks a query's kind for its pictures.

pub(crate) use super::drawing::{CellSize, Scale, Subject};
use super::drawing::{FollowUp, Illustration, Question};
use super::{fold, spread, tile};
use crate::model::{Solution, Task};

pub(crate) fn follow_up(task: Task<'_>, solution: Option<&Solution>) -> Option<FollowUp> {
    match task {
        Task::Fold(model, query) => fold::svg::follow_up(model, query, solution),
        Task::Tile(..) | Task::Spread(..) => None,
    }
}

pub(super) fn draw(task: Task<'_>, subject: &Subject<'_>) -> Illustration {
    match task {
        Task::Fold(model, query) => fold::svg::draw(model, query, subject),
        Task::Tile(model, query) => tile::svg::draw(model, query, subject),
        Task::Spread(model, query) => spread::svg::draw(model, query, subject),
    }
}

pub(super) fn question(task: Task<'_>, subject: &Subject<'_>) -> Question {
    match task {
        Task::Fold(model, query) => fold::svg::question(model, query, subject),
        Task::Tile(model, query) => tile::svg::question(model, query, subject),
        Task::Spread(model, query) => spread::question::question(model, query, subject),
    }
}

/// Whether a worksheet has a card for each solution.
pub(crate) fn has_cards(task: Task<'_>) -> bool {
    matches!(task, Task::Tile(_, query) if tile::svg::has_cards(query))
}

/// The grid that an answer is about, where the answer's own picture does not show it.
pub(super) fn setting(task: Task<'_>, subject: &Subject<'_>) -> Option<Illustration> {
    match task {
        Task::Fold(model, query) => fold::svg::setting(model, query, subject),
        Task::Tile(..) | Task::Spread(..) => None,
    }
}

/// A few words that stand for a reason, where its picture says the rest.
pub(super) fn brief_reason(task: Task<'_>, subject: &Subject<'_>) -> Option<&'static str> {
    match task {
        Task::Fold(..) => fold::svg::brief_reason(subject),
        Task::Tile(..) | Task::Spread(..) => None,
    }
}

/// About how many cells it takes to keep and to draw a solution, or else the bare grid.
pub(crate) fn weight(task: Task<'_>, solution: Option<&Solution>) -> usize {
    match task {
        Task::Fold(model, _) => fold::svg::weight(model, solution),
        Task::Tile(model, _) => tile::svg::weight(model),
        Task::Spread(model, _) => spread::svg::weight(model),
    }
}
