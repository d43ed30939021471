//! The flat grid that is folded.

use std::sync::Arc;

use crate::check::board::Board;
use crate::check::drawing::Implied;
use crate::check::legend::Legend;
use crate::check::role::{Role, Roles};
use crate::check::scope::Scope;
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::model::fold::Net;
use crate::syntax::ast::Atom;

pub(super) const FACE: Role = Role::Open;

pub(in crate::check) const ROLES: Roles =
    Roles { all: &[(Role::Wall, "outside", &[".", "0"]), (FACE, "face", &[])], is_net: true };

pub(super) fn flat_board(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    legend: &Legend,
) -> Option<Board> {
    let board = Board::new(scope, statements, legend, &|_| Implied::No)?;
    if board.size.layers == 1 {
        return Some(board);
    }
    scope.refuse(
        Finding::new(
            Code::BadNumber,
            format!("a net has 1 layer, and this has {}", board.size.layers),
        )
        .label(board.span, "not flat")
        .help("the grid is the flat net; the solid is named with `into box` or `into solid`"),
    )
}

/// The label that an atom names, which some square must have.
pub(super) fn face_label(scope: &mut Scope<'_>, net: &Board, atom: &Atom) -> Option<String> {
    let symbol = net.label(scope, atom, |role| role == FACE)?;
    Some(net.picture.as_ref()?.symbols.all()[symbol].text.to_string())
}

pub(super) fn build_net(board: &Board) -> Net {
    let text = |symbol: usize| {
        board
            .picture
            .as_ref()
            .map_or("#".into(), |picture| Arc::clone(&picture.symbols.all()[symbol].text))
    };
    let labels =
        board.roles.iter().enumerate().map(|(symbol, &role)| (role == FACE).then(|| text(symbol)));
    Net::new(board.symbols(), labels.collect())
}
