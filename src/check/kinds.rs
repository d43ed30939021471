//! The one place that knows each kind's folder.

use super::editable::{EditableGrid, NotEditable};
use super::plan::Plan;
use super::scope::Scope;
use super::statements::Statements;
use super::{fold, spread, tile};
use crate::syntax::ast::{Kind, Puzzle, Shape};

/// What each kind works out once, however many runs need it.
#[derive(Debug, Default)]
pub(super) struct KindCaches {
    fold: fold::Cache,
    tile: tile::Cache,
}

/// Checks one run.
pub(super) fn plan(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    caches: &mut KindCaches,
) -> Option<Plan> {
    match statements.head.kind {
        Kind::Fold => {
            let help = "a net is made of squares; `lattice` belongs in a tile or spread puzzle";
            scope.check_squares("`fold`", statements.head.span, help)?;
            fold::plan(scope, statements, &mut caches.fold)
        }
        Kind::Tile => tile::plan(scope, statements, &mut caches.tile),
        Kind::Spread => spread::plan(scope, statements),
    }
}

/// Warns of what shows only once every run of a puzzle has been planned.
pub(super) fn review(scope: &mut Scope<'_>, kind: Kind, puzzle: &Puzzle) {
    match kind {
        Kind::Tile => tile::warn_of_unused_pieces(scope, puzzle),
        Kind::Fold | Kind::Spread => {}
    }
}

/// The name and the default symbols of each role in a kind of puzzle.
pub(crate) fn roles(kind: Kind) -> Vec<(&'static str, &'static [&'static str])> {
    let roles = match kind {
        Kind::Fold => fold::ROLES,
        Kind::Tile => tile::ROLES,
        Kind::Spread => spread::ROLES,
    };
    roles.all.iter().map(|role| (role.1, role.2)).collect()
}

/// A puzzle's grid, with the roles of its kind.
pub(super) fn editable_grid(
    scope: &mut Scope<'_>,
    shape: &Shape,
    statements: &Statements<'_>,
) -> Result<EditableGrid, NotEditable> {
    let roles = match statements.head.kind {
        Kind::Fold => &fold::ROLES,
        Kind::Tile => &tile::ROLES,
        Kind::Spread => spread::roles(statements),
    };
    EditableGrid::of_grid(scope, shape, statements, roles)
}
