//! Notices a statement that a tile puzzle seems to lack, and offers to add it.

use std::collections::BTreeSet;

use super::mark::Mark;
use super::place::is_copy;
use crate::check::board::Board;
use crate::check::piece_list::PieceList;
use crate::check::scope::Scope;
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::Cell;
use crate::model::tile::{Placed, Role};
use crate::solve::sorting::inserted;
use crate::syntax::ast::{Body, Shape};
use crate::syntax::{Form, Keyword, place_statement};
use crate::words::{printable, quoted};

/// A warning is not worth looking through more cells than these, in all the runs together.
const MOST_CELLS_SEARCHED: usize = 1 << 22;
const MOST_WARNINGS: usize = 20;

/// `allow gaps` on a board that tells the cells which must be covered from those which need not.
pub(super) fn check_optional_cells(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    board: &Board<Mark>,
) {
    let Some((span, _)) = statements.of(&[Form::AllowGaps]).next() else { return };
    let has = |role| board.count(|mark| mark == Mark::Role(role)) > 0;
    if has(Role::Open) && has(Role::Optional) {
        let removal = Fix::choice("remove `allow gaps`").edit(span, "");
        scope.report(
            Finding::new(Code::AmbiguousStatement, "this board has both open and optional cells")
                .label(span, "this would make them all optional")
                .reading("the open cells must be covered", removal)
                .reading("any cell may stay bare", Fix::choice("draw them all alike")),
        );
    }
}

/// `maximize covered` where every tiling covers the same cells.
pub(super) fn check_gaps(scope: &mut Scope<'_>, statements: &Statements<'_>, board: &Board<Mark>) {
    let queries = statements.queries(Form::Find);
    let Some(query) =
        queries.iter().find(|it| it.ask.form == Form::MaximizeCovered).map(|it| it.span)
    else {
        return;
    };
    if statements.has(Form::AllowGaps)
        || statements.may_have_lost(&[Keyword::Allow])
        || board.count(|mark| mark == Mark::Role(Role::Optional)) > 0
    {
        return;
    }
    let start = query.file.span(query.start()..query.start());
    let fix = Fix::new("add `allow gaps`", false)
        .edit(start, format!("allow gaps{}", scope.sources.separator(query)));
    scope.report(
        Finding::new(Code::NoGaps, "every cell must be covered, so there is nothing to maximize")
            .label(query, "this gives all the cells, or `none`")
            .reading("the pieces are to cover as much as they can", fix)
            .reading("they must cover it all", Fix::choice("ask `find`").edit(query, "find")),
    );
}

/// Clues that draw a whole copy of a piece, although several copies could share those cells.
pub(super) fn warn_of_drawn_copies(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    board: &Board<Mark>,
    pieces: &PieceList,
    placed: &[Placed],
) {
    let has_copies = |mark| match mark {
        Mark::Clue(piece) => {
            let entry = &pieces.entries()[piece];
            entry.copies.most.is_none_or(|most| most > 1) && entry.figure.area() > 1
        }
        _ => false,
    };
    let runs = scope.binding.as_ref().map_or(1, |binding| binding.sweep.written_runs);
    if board.size.volume().saturating_mul(runs) > MOST_CELLS_SEARCHED
        || board.count(has_copies) == 0
    {
        return;
    }
    let (lattice, mark) = (board.footprint.lattice(), |cell: Cell| board.role(cell));
    let mut clues: BTreeSet<_> =
        inserted(board.size.cells().filter(|&cell| has_copies(mark(cell))));
    placed.iter().flat_map(|copy| &copy.cells).for_each(|cell| _ = clues.remove(cell));
    // The statement's own span leaves out a picture of several lines.
    let mut pictures = statements.pick(|body| match body {
        Body::Grid(Shape::Picture(picture)) => Some(picture.whole()),
        _ => None,
    });
    let end = pictures.next().map_or(board.span, |(_, picture)| picture).after();
    let mut warnings = 0;
    while let Some(first) = clues.pop_first().filter(|_| warnings < MOST_WARNINGS) {
        let (mut cells, mut done) = (vec![first], 0);
        while let Some(&cell) = cells.get(done) {
            let is_alike = |next: &Cell| {
                clues.contains(next) && mark(*next) == mark(first) && clues.remove(next)
            };
            cells.extend(lattice.neighbours(cell).filter(is_alike));
            done += 1;
        }
        cells.sort_unstable();
        let Mark::Clue(piece) = mark(first) else { continue };
        let entry = &pieces.entries()[piece];
        if is_copy(entry, entry.motion, lattice, &cells) {
            warnings += 1;
            let drawn = board.places().cell(first, scope.sources).unwrap_or(board.span);
            let statement = place_statement(&entry.name, &cells, &[]);
            let fix = Fix::new("place it", false)
                .edit(end, scope.sources.separator(board.span) + &statement);
            let message =
                format!("these clues draw a whole {}, but do not place it", quoted(&entry.name));
            scope.report(
                Finding::new(Code::DrawnNotPlaced, message)
                    .label(drawn, "any copy may cover each of these cells")
                    .label(entry.place, "it has several copies")
                    .help(format!(
                        "for one copy on exactly these cells, add `{}`",
                        printable(&statement)
                    ))
                    .fix(fix),
            );
        }
    }
}
