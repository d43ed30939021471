//! The cells that `leave` takes out of a board.

use crate::check::board::Board;
use crate::check::cells::{CellList, CellSet, select};
use crate::check::role::Role;
use crate::check::scope::Scope;
use crate::check::statements::Statements;
use crate::syntax::Form;
use crate::syntax::ast::Cells;

/// The labels that `leave` names.
pub(super) fn left_labels(scope: &mut Scope<'_>, statements: &Statements<'_>) -> Vec<Box<str>> {
    let lists = statements.of(&[Form::Leave]).flat_map(|(_, leave)| &leave.cells);
    lists
        .filter_map(|it| if let Cells::Label(label) = it { scope.text(label) } else { None })
        .collect()
}

/// Makes walls of the labels that are left, and gives the other cells that are to become walls.
pub(super) fn left_cells(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    board: &mut Option<Board>,
) -> Option<CellList> {
    let leaves = statements.of(&[Form::Leave]);
    let lists =
        scope.each(leaves, |scope, (_, leave)| select(scope, &leave.cells, board.as_ref()))?;
    let mut left = CellList::default();
    for (span, entry) in lists.into_iter().flat_map(|list| list.entries) {
        match entry {
            CellSet::Label(symbol) => board.as_mut()?.roles[symbol] = Role::Wall,
            _ => left.entries.push((span, entry)),
        }
    }
    Some(left)
}
