//! What `keep apart` and `keep alike apart` say, and what does not go with them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::gaps;
use crate::check::board::Board;
use crate::check::cells::CellList;
use crate::check::piece_list::PieceList;
use crate::check::role::Role;
use crate::check::scope::Scope;
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Cell, Touch};
use crate::model::tile::{Placed, Spacing};
use crate::source::Span;
use crate::syntax::Form;
use crate::words::quoted;

const RULES: [(Form, Spacing); 4] = [
    (Form::KeepApart, Spacing { touch: Touch::Side, is_for_alike: false }),
    (Form::KeepApartAtCorners, Spacing { touch: Touch::Corner, is_for_alike: false }),
    (Form::KeepAlikeApart, Spacing { touch: Touch::Side, is_for_alike: true }),
    (Form::KeepAlikeApartAtCorners, Spacing { touch: Touch::Corner, is_for_alike: true }),
];

pub(super) fn spacings(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    board: &Board,
    pieces: &PieceList,
    left: &CellList,
    placed: &[Placed],
    has_gaps: bool,
) -> Option<Vec<Spacing>> {
    let written = RULES.into_iter().filter_map(|(form, rule)| {
        Some((statements.find(|body| body.form() == Some(form))?, rule))
    });
    scope.each(written, |scope, (span, rule)| {
        if !rule.is_for_alike && !has_gaps && needs_several(board, pieces, left, rule.touch) {
            return scope.refuse(no_gaps(scope, span));
        }
        let Some([(one, here), (other, there)]) = touching(board, placed, rule) else {
            return Some(rule);
        };
        let places = Vec::from_iter(statements.of(&[Form::Place]).map(|(span, _)| span));
        let name = |copy: usize| quoted(&pieces.entries()[placed[copy].piece].name);
        let message = format!(
            "{} at {here} touches {} at {there}, but they are kept apart",
            name(one),
            name(other)
        );
        scope.refuse(
            Finding::new(Code::BadPlacement, message)
                .label(places[one], "placed here")
                .label(places[other], "it touches this")
                .label(span, "the rule")
                .help("the rule holds for placed pieces too"),
        )
    })
}

fn no_gaps(scope: &Scope<'_>, rule: Span) -> Finding {
    Finding::new(
        Code::MissingStatement,
        "every cell must be covered, so the pieces cannot be kept apart",
    )
    .label(rule, "this needs bare cells between them")
    .help("add `allow gaps`; to part only the copies of one piece, write `keep alike apart`")
    .fix(gaps::allowing(scope, rule))
}

/// Whether more cells hang together with the first than any one piece can cover.
fn needs_several(board: &Board, pieces: &PieceList, left: &CellList, touch: Touch) -> bool {
    let largest = pieces.entries().iter().map(|entry| entry.figure.area()).max().unwrap_or(0);
    let mut seen = FxHashSet::default();
    left.for_each(board, |cell, _| _ = seen.insert(cell));
    let mut is_new = |&cell: &Cell| {
        board.size.contains(cell) && board.role(cell) != Role::Wall && seen.insert(cell)
    };
    let (mut region, mut done) = (Vec::from_iter(board.size.cells().find(&mut is_new)), 0);
    while let Some(&cell) = region.get(done).filter(|_| region.len() <= largest) {
        region.extend(board.footprint.lattice().touching(cell, touch).filter(&mut is_new));
        done += 1;
    }
    region.len() > largest
}

/// A placed copy and an earlier one that break the rule, each with the cell where they touch.
fn touching(board: &Board, placed: &[Placed], rule: Spacing) -> Option<[(usize, Cell); 2]> {
    let cells = placed
        .iter()
        .enumerate()
        .flat_map(|(copy, it)| it.cells.iter().map(move |&cell| (cell, copy)));
    let owners = FxHashMap::from_iter(cells.clone());
    cells.into_iter().find_map(|(cell, copy)| {
        let is_parted = |&other: &usize| {
            other < copy && (!rule.is_for_alike || placed[other].piece == placed[copy].piece)
        };
        let mut around = board.footprint.lattice().touching(cell, rule.touch);
        around.find_map(|next| {
            Some([(copy, cell), (owners.get(&next).copied().filter(is_parted)?, next)])
        })
    })
}
