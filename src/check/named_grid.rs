//! What `grid NAME` stands for: a defined grid, or else a piece.

use super::figure::Figure;
use super::names::suggesting;
use super::pieces::outside_puzzle;
use super::scope::Scope;
use super::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::model::tile::catalog;
use crate::syntax::Keyword;
use crate::syntax::ast::{self, Atom, Body};
use crate::words::{counted, quoted};

pub(super) enum Named<'a> {
    Grid(&'a ast::Shape),
    Piece(Figure),
}

pub(super) fn named_grid<'a>(
    scope: &mut Scope<'a>,
    statements: &Statements<'_>,
    atom: &Atom,
) -> Option<Named<'a>> {
    let value = scope.value(atom)?;
    let name = value.text();
    if let Some((definition, shape)) = scope.definitions.grid(name) {
        scope.cache.index.link(atom.span, *definition);
        return Some(Named::Grid(shape));
    } else if scope.files.has_gaps || scope.definitions.is_broken(name) {
        return None;
    }
    let mut own_pieces = statements.pick(|body| match body {
        Body::DefinePiece { name, shape } => Some((name, shape)),
        _ => None,
    });
    let figure = match own_pieces.find(|(_, (own, _))| scope.text(own).as_deref() == Some(name)) {
        Some((_, (own, shape))) => {
            scope.cache.index.link(atom.span, own.span);
            scope.figure(shape)?
        }
        None => match outside_puzzle(scope, &value, atom.span) {
            Some(list) => match list?.entries() {
                [piece] => piece.figure.clone(),
                pieces => return scope.refuse(whole_set(atom, name, pieces.len())),
            },
            None if statements.may_have_lost(&[Keyword::Piece]) => return None,
            None => return scope.refuse(unknown(scope, atom, name)),
        },
    };
    scope.check_lattice(name, atom.span, figure.lattice())?;
    Some(Named::Piece(figure))
}

fn whole_set(atom: &Atom, name: &str, pieces: usize) -> Finding {
    let message = format!("{} is a set of {}, and no grid", quoted(name), counted(pieces, "piece"));
    Finding::new(Code::UnknownName, message)
        .label(atom.span, "expected one piece")
        .help(each_help(name))
}

fn each_help(set: &str) -> String {
    let sweep = quoted(&format!("for p in each {set}"));
    format!("to take each piece in turn, write {sweep} before the puzzle's brace, and `grid $p`")
}

fn unknown(scope: &Scope<'_>, atom: &Atom, name: &str) -> Finding {
    let finding = Finding::new(Code::UnknownName, format!("there is no grid {}", quoted(name)))
        .label(atom.span, "unknown grid");
    if let Some((set, catalog::Named::Set(_))) = catalog::set(name) {
        return finding.help(each_help(set));
    }
    let finding = finding.help(
        "define one outside the puzzle with `grid NAME { ... }`, or give a size such as `6 x 10`",
    );
    suggesting(finding, atom, name, &mut scope.definitions.grid_names())
}
