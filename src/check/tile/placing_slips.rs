//! Notices clues that were meant as a `place` statement, and offers to add it.

use rustc_hash::FxHashSet;

use super::place::is_copy;
use crate::check::board::Board;
use crate::check::piece_list::PieceList;
use crate::check::role::Role;
use crate::check::scope::Scope;
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::Cell;
use crate::model::tile::Placed;
use crate::solve::sorting::sort;
use crate::syntax::ast::{Body, Shape};
use crate::syntax::place_statement;
use crate::words::{printable, quoted};

/// A warning is not worth looking through more cells than these, in all the runs together.
const MOST_CELLS_SEARCHED: usize = 1 << 22;
const MOST_WARNINGS: usize = 20;

/// Clues that draw a whole copy of a piece, although several copies could share those cells.
pub(super) fn warn_of_drawn_copies(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    board: &Board,
    pieces: &PieceList,
    placed: &[Placed],
) {
    let has_copies = |role| match role {
        Role::Clue(piece) => {
            let entry = &pieces.entries()[piece as usize];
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
    let lattice = board.footprint.lattice();
    let in_order = || board.size.cells().filter(|&cell| has_copies(board.role(cell)));
    let mut clues = FxHashSet::from_iter(in_order());
    placed.iter().flat_map(|copy| &copy.cells).for_each(|cell| _ = clues.remove(cell));
    // The statement's own span leaves out a picture of several lines.
    let mut pictures = statements.pick(|body| match body {
        Body::Grid(Shape::Picture(picture)) => Some(picture.whole()),
        _ => None,
    });
    let end = pictures.next().map_or(board.span, |(_, picture)| picture).after();
    let mut warnings = 0;
    for first in in_order() {
        if warnings == MOST_WARNINGS || !clues.remove(&first) {
            continue;
        }
        let (mut cells, mut done) = (vec![first], 0);
        while let Some(&cell) = cells.get(done) {
            let is_alike = |next: &Cell| {
                clues.contains(next) && board.role(*next) == board.role(first) && clues.remove(next)
            };
            cells.extend(lattice.neighbours(cell).filter(is_alike));
            done += 1;
        }
        sort(&mut cells);
        let Role::Clue(piece) = board.role(first) else { continue };
        let entry = &pieces.entries()[piece as usize];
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
