//! Whether cells may stay bare, and the statements that make no sense one way or the other.

use crate::check::board::Board;
use crate::check::piece_list::PieceList;
use crate::check::role::Role;
use crate::check::scope::Scope;
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding, Fix};

use crate::source::Span;
use crate::syntax::ast::{Body, Copies, Query};
use crate::syntax::{Form, Keyword};

/// Whether a cell may stay bare, as far as is known. `allow gaps` is questioned on a board that tells
/// the cells which must be covered from those which need not.
pub(super) fn check(scope: &mut Scope<'_>, statements: &Statements<'_>, board: &Board) -> bool {
    let has = |role| board.count(|other| other == role) > 0;
    let Some((span, _)) = statements.of(&[Form::AllowGaps]).next() else {
        return has(Role::Optional) || statements.may_have_lost(&[Keyword::Allow]);
    };
    if has(Role::Open) && has(Role::Optional) {
        let removal = Fix::choice("remove `allow gaps`").edit(span, "");
        scope.report(
            Finding::new(Code::AmbiguousStatement, "this board has both open and optional cells")
                .label(span, "this would make them all optional")
                .reading("the open cells must be covered", removal)
                .reading("any cell may stay bare", Fix::choice("draw them all alike")),
        );
    }
    true
}

/// The fix that allows gaps before a statement.
pub(super) fn allowing(scope: &Scope<'_>, statement: Span) -> Fix {
    let start = statement.before();
    let text = format!("allow gaps{}", scope.sources.separator(statement));
    Fix::choice("add `allow gaps`").edit(start, text)
}

/// Refuses an optimum that is the same in every tiling, and so was meant for another puzzle.
pub(super) fn check_optimum(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    query: &Query,
    pieces: &PieceList,
    has_gaps: bool,
) {
    let (form, span, entries) = (query.ask.form, query.span, pieces.entries());
    let is_packing = matches!(form, Form::MaximizeCovered | Form::MaximizePieces);
    if !is_packing && form != Form::MinimizePieces {
        return;
    }
    // Whoever expects a value knows what is asked.
    let is_open = query.expect.is_empty() && !statements.may_have_lost(&[Keyword::Pieces]);
    let area = entries.first().map_or(1, |entry| entry.figure.area());
    let are_alike = area > 1 && entries.iter().all(|entry| entry.figure.area() == area);
    let are_fixed = entries.iter().all(|entry| entry.copies.most == Some(entry.copies.least));
    let find = Fix::choice("ask `find`").edit(span, "find");
    if !has_gaps && (form == Form::MaximizeCovered || is_packing && is_open && are_alike) {
        scope.report(
            Finding::new(
                Code::NoGaps,
                "every cell must be covered, so there is nothing to maximize",
            )
            .label(span, "every tiling gives the same, if there is one")
            .reading("the pieces are to cover as much as they can", allowing(scope, span))
            .reading("they must cover it all", find.clone()),
        );
    }
    if is_open
        && are_fixed
        && let Some(first) = entries.first()
    {
        let mut readings = [
            ("there is no limit to the copies", varying(statements, "any")),
            ("some may be left over", varying(statements, "0..1")),
        ];
        readings.swap(0, (is_packing && (entries.len() > 1 || first.copies.least > 1)).into());
        let finding = Finding::new(Code::AmbiguousStatement, "every tiling has the same pieces")
            .label(first.place, "each piece is used once, or as often as it says")
            .label(span, "so this has nothing to choose");
        let finding = readings.into_iter().fold(finding, |all, (case, fix)| all.reading(case, fix));
        scope.report(finding.reading("all must be used", find));
    }
}

/// The fix that gives each item these copies. `0..1` keeps a stated number as the most.
fn varying(statements: &Statements<'_>, copies: &str) -> Fix {
    let lists =
        statements.pick(|body| if let Body::Pieces(items) = body { Some(items) } else { None });
    let edits = lists.flat_map(|(_, items)| items).map(|item| match item.copies.as_deref() {
        Some(Copies::Exactly(most)) if copies == "any" => (most.span, copies.into()),
        stated => {
            let start = item.span.before();
            (start, if stated.is_some() { "0..".into() } else { format!("{copies} ") })
        }
    });
    let example = if copies == "any" { "pieces any L3" } else { "pieces 0..1 L3, 0..4 domino" };
    Fix::choice(format!("say so before each piece, as in `{example}`")).edits(edits)
}
