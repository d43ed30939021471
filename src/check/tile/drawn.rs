//! Several pieces in one picture, and the limit on the size of all the pieces together.

use std::sync::Arc;

use crate::check::figure::Figure;
use crate::check::piece_list::{ListedPiece, MOST_PIECES, PieceList, too_many_pieces};
use crate::check::pieces::warn_if_disconnected;
use crate::check::scope::{ITEM_STEPS, Scope};
use crate::check::shape::{is_gap, is_ground, only_gaps};
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Cell, Lattice, LatticeKind, MAX_CELLS, Shape, bounding_box};
use crate::picture::{Dialect, Origin, Reading};
use crate::source::Span;
use crate::syntax::ast;
use crate::words::quoted;

/// The most cells that the boxes around all the pieces in play may have together.
const MOST_CELLS_IN_ALL: usize = 4 * MAX_CELLS;

pub(super) fn read_drawn(scope: &mut Scope<'_>, picture: &ast::Picture) -> Option<Arc<PieceList>> {
    let origin = scope.origin(&ast::Shape::Picture(*picture), Dialect::default())?;
    let kind = scope.site(picture.open)?.lattice;
    scope.on_lattice(origin, kind, false, &|scope, origin, footprint| {
        pieces_by_symbol(scope, origin, footprint.lattice())
    })
}

fn pieces_by_symbol(
    scope: &mut Scope<'_>,
    origin: Origin,
    lattice: Lattice,
) -> Option<Arc<PieceList>> {
    let reading = scope.gapped_reading(origin)?;
    let symbols = reading.symbols.all();
    if let Some(arrow) =
        reading.symbols.index_of("^").filter(|_| lattice.kind() == LatticeKind::Triangle)
    {
        return scope.refuse(
            Finding::new(Code::UnknownSymbol, "`^` and `v` cannot say which piece a triangle belongs to")
                .label(symbols[arrow].first, "expected the name of a piece")
                .help("here each symbol is a piece, and the first points up, even if it is a `.`; `piece NAME { ... }` draws one with `^` and `v`"),
        );
    }
    if symbols.len() > MOST_PIECES + 3 {
        return scope.refuse(too_many_pieces(origin.place, symbols.len()));
    }
    let mut cells: Vec<Vec<Cell>> = vec![Vec::new(); symbols.len()];
    for (cell, symbol) in
        reading.grid.as_ref()?.iter().filter(|&(_, symbol)| !is_gap(&symbols[symbol as usize].text))
    {
        cells[symbol as usize].push(cell);
    }
    if let Some(ground) = ground(scope, &reading, &cells, lattice)? {
        cells[ground].clear();
    }
    let boxes = cells.iter().filter_map(|cells| bounding_box(cells.iter().copied()));
    check_total(scope, boxes.map(|(_, size)| (origin.place, size.volume())))?;
    let mut entries = Vec::new();
    for (symbol, cells) in symbols.iter().zip(cells) {
        let Some(figure) = Shape::on(lattice, cells.into_iter()).map(Figure::of) else { continue };
        warn_if_disconnected(scope, &symbol.text, symbol.first, &figure)?;
        entries.push(ListedPiece::new(&symbol.text, figure, symbol.first));
    }
    scope.spend(entries.len() * ITEM_STEPS, origin.place)?;
    if entries.is_empty() {
        scope.refuse(only_gaps(origin.place))
    } else {
        Some(PieceList::of(entries))
    }
}

/// The symbol that the pieces are drawn on, where no `.` or `0` is.
fn ground(
    scope: &mut Scope<'_>,
    reading: &Reading,
    cells: &[Vec<Cell>],
    lattice: Lattice,
) -> Option<Option<usize>> {
    let symbols = reading.symbols.all();
    let has_gap =
        symbols.iter().any(|it| is_gap(&it.text) && (!lattice.is_staggered() || !it.is_blank()));
    let looks_empty = |&index: &usize| {
        let text = &*symbols[index].text;
        is_ground(text) || matches!(text, "_" | "-" | "·" | "□")
    };
    let found = (0..symbols.len()).filter(looks_empty).max_by_key(|&index| cells[index].len());
    let Some(found) = found.filter(|_| !has_gap && symbols.len() > 1) else { return Some(None) };
    let is_apart =
        Shape::on(lattice, cells[found].iter().copied()).is_some_and(|it| !it.is_connected());
    let is_much_smaller = |(index, other): (usize, &Vec<Cell>)| {
        index == found || 2 * other.len() <= cells[found].len()
    };
    if is_ground(&symbols[found].text)
        && (is_apart || cells.iter().enumerate().all(is_much_smaller))
    {
        return Some(Some(found));
    }
    let symbol = &symbols[found];
    let unused = ('a'..='z').map(String::from).find(|it| reading.symbols.index_of(it).is_none());
    let respelling = |new: &str| reading.respelling(scope.sources, symbol, new);
    let message = format!("{} could be a piece, or the ground between them", quoted(&symbol.text));
    scope.refuse(
        Finding::new(Code::FilledBackground, message)
            .label(symbol.first, "its first cell")
            .reading("it is the ground", respelling("."))
            .reading("it is a piece", respelling(unused.as_deref().unwrap_or("Ω"))),
    )
}

pub(super) fn check_total(
    scope: &mut Scope<'_>,
    volumes: impl Iterator<Item = (Span, usize)>,
) -> Option<()> {
    let mut total = 0_usize;
    for (place, volume) in volumes {
        total = total.saturating_add(volume);
        if total > MOST_CELLS_IN_ALL {
            let message = format!(
                "the pieces so far span {total} cells together, and the limit is {MOST_CELLS_IN_ALL}"
            );
            let finding = Finding::new(Code::LimitExceeded, message).label(place, "too large");
            return scope
                .refuse(finding.help(
                    "each different piece counts with the box around it; copies count once",
                ));
        }
    }
    Some(())
}
