//! What stands below a tiling: the statements that set a challenge, a caption or a proof.

use super::super::shown::Shown;
use crate::geometry::Cell;
use crate::model::tile::{Model, Placement};
use crate::report::terminal::proof;
use crate::words::printable;

/// Spells the statement that puts the piece of this name on these cells. A report knows no syntax.
pub(crate) type PlaceStatement = fn(&str, &[Cell], &[Option<&str>]) -> String;

/// Lines, each with its line end.
pub(super) fn remarks(
    model: &Model,
    shown: &Shown<'_>,
    columns: usize,
    place_statement: PlaceStatement,
) -> String {
    let statement = |given: &&Placement| {
        let colors = Vec::from_iter(given.colors.iter().map(|&it| model.colors().name(it)));
        let statement = place_statement(&model.pieces()[given.piece].name, &given.cells, &colors);
        format!("{}\n", printable(&statement))
    };
    let mut text: String = shown.givens.iter().map(statement).collect();
    text.extend(shown.caption.iter().map(|caption| format!("{caption}\n")));
    if let Some(explanation) = &shown.proof {
        let steps = proof(explanation, columns).unwrap_or_default();
        text += &format!("\nto see that none is better, {steps}{}\n", explanation.message);
    }
    text
}
