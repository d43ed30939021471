//! The copies that `place` puts on a board.

use rustc_hash::FxHashMap;

use super::in_play::piece_in_play;
use crate::check::board::Board;
use crate::check::cells::{CellList, CellSet, How, select};
use crate::check::piece_list::{ListedPiece, PieceList};
use crate::check::role::Role;
use crate::check::scope::{CELLS_IN_A_STEP, ITEM_STEPS, Scope};
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Cell, Color, Lattice, Shape};
use crate::model::tile::{Motion, Placed};
use crate::solve::sorting::{sort, sort_by_key};
use crate::source::Span;
use crate::syntax::Form;
use crate::syntax::ast::{Cells, PieceName};
use crate::words::{counted, quoted};

pub(super) fn placed(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    board: &Board,
    pieces: &PieceList,
    left: &CellList,
) -> Option<Vec<Placed>> {
    let written = statements.of(&[Form::Place]);
    let mut tray = Tray { board, pieces, covers: FxHashMap::default(), used: FxHashMap::default() };
    let placed = scope
        .each(written, |scope, (span, it)| tray.place(scope, span, &it.pieces[0], &it.cells))?;
    let mut clash = None;
    if !placed.is_empty() {
        left.for_each(board, |cell, how| {
            clash = clash.or_else(|| Some((cell, *tray.covers.get(&cell)?, span_of(how))));
        });
    }
    let Some((cell, placing, leaving)) = clash else { return Some(placed) };
    scope.refuse(
        bad(format!("a piece is placed on {cell}, which is left uncovered"))
            .label(placing, "placed here")
            .label(leaving, "left here")
            .help("place the piece elsewhere, or do not leave this cell"),
    )
}

struct Tray<'a> {
    board: &'a Board,
    pieces: &'a PieceList,
    /// The statement that covers each cell.
    covers: FxHashMap<Cell, Span>,
    /// The copies of each piece so far.
    used: FxHashMap<usize, u64>,
}

impl Tray<'_> {
    fn place(
        &mut self,
        scope: &mut Scope<'_>,
        span: Span,
        name: &PieceName,
        list: &[Cells],
    ) -> Option<Placed> {
        let help = "`place` takes one of the copies that `pieces` lists";
        let (piece, cells) =
            (piece_in_play(scope, self.pieces, name, help), self.cells(scope, list));
        let (piece, named) = (piece?, cells?);
        let (entry, cells) =
            (&self.pieces.entries()[piece], Vec::from_iter(named.iter().map(|one| one.0)));
        scope.spend(ITEM_STEPS * cells.len(), span)?;
        let obstacle = named.iter().find_map(|&(cell, place)| self.obstacle(piece, cell, place));
        let misfit = || misfit(entry, self.board.footprint.lattice(), &cells, span);
        if let Some(finding) = misfit().or(obstacle).or_else(|| self.shortage(piece, span)) {
            return scope.refuse(finding);
        }
        self.covers.extend(cells.iter().map(|&cell| (cell, span)));
        let colors = self.colors(scope, entry, list, &cells, span)?;
        Some(Placed { piece, cells, colors })
    }

    /// The colours that the list prescribes: none if they say nothing new, and all if they settle all.
    fn colors(
        &self,
        scope: &mut Scope<'_>,
        entry: &ListedPiece,
        list: &[Cells],
        cells: &[Cell],
        span: Span,
    ) -> Option<Vec<(Cell, Color)>> {
        let own = entry.figure.colors().iter().copied().filter(|color| !color.is_plain()).collect();
        let mut colors = Vec::new();
        for written in list {
            let Cells::Colored(_, atom) = written else { continue };
            let color = super::colors::named(scope, atom, &own)?;
            let named = self.cells(scope, std::slice::from_ref(written))?;
            colors.extend(named.into_iter().map(|(cell, _)| (cell, color)));
        }
        if colors.is_empty() {
            return Some(colors);
        }
        let (shape, laid) = (
            entry.figure.build(),
            Shape::on(self.board.footprint.lattice(), cells.iter().copied())?,
        );
        let turns = entry.motion.turns_of(&shape).map(|turn| shape.transformed(turn));
        let mut ways = Vec::from_iter(
            turns.filter(|it| (it.solid(), it.lattice()) == (laid.solid(), laid.lattice())),
        );
        sort(&mut ways);
        ways.dedup();
        let wanted = Placed { piece: 0, cells: cells.to_vec(), colors };
        let fitting = Vec::from_iter(ways.iter().filter(|way| wanted.allows(way.colors())));
        match fitting[..] {
            [] => scope.refuse(
                bad(format!(
                    "{} cannot lie with these colours on these cells",
                    quoted(&entry.name)
                ))
                .label(span, "no turn of it has them there")
                .help("a colour after a cell is the piece's own colour there"),
            ),
            _ if fitting.len() == ways.len() => Some(Vec::new()),
            [only] => Some(cells.iter().copied().zip(only.colors().iter().copied()).collect()),
            _ => Some(wanted.colors),
        }
    }

    /// Each once, in reading order, with where it is named.
    fn cells(&self, scope: &mut Scope<'_>, list: &[Cells]) -> Option<Vec<(Cell, Span)>> {
        let selection = select(scope, list, Some(self.board))?;
        if let Some(&(span, _)) =
            selection.entries.iter().find(|(_, e)| matches!(e, CellSet::Label(_)))
        {
            scope.spend(self.board.size.volume() / CELLS_IN_A_STEP, span)?;
        }
        let mut cells = Vec::new();
        selection.for_each(self.board, |cell, how| {
            let is_meant = self.board.footprint.has(cell) || !matches!(how, How::Area(_));
            cells.extend(is_meant.then(|| (cell, span_of(how))));
        });
        sort_by_key(&mut cells, |&(cell, _)| cell);
        cells.dedup_by_key(|&mut (cell, _)| cell);
        Some(cells)
    }

    /// Why this piece cannot lie on a cell.
    fn obstacle(&self, piece: usize, cell: Cell, place: Span) -> Option<Finding> {
        let name = |piece: usize| quoted(&self.pieces.entries()[piece].name);
        match self.board.role(cell) {
            Role::Wall => Some(
                bad(format!("{} is placed on the wall at {cell}", name(piece)))
                    .label(place, "no piece can lie here"),
            ),
            Role::Clue(other) if other as usize != piece => Some(
                bad(format!(
                    "{} is placed on {cell}, which is a clue for {}",
                    name(piece),
                    name(other as usize)
                ))
                .label(place, format!("only {} can lie here", name(other as usize))),
            ),
            _ => self.covers.get(&cell).map(|&first| {
                bad(format!("two pieces are placed on {cell}"))
                    .label(place, "covered again here")
                    .label(first, "first covered here")
            }),
        }
    }

    /// Takes a copy, or says that there is none left.
    fn shortage(&mut self, piece: usize, span: Span) -> Option<Finding> {
        let (entry, used) = (&self.pieces.entries()[piece], self.used.entry(piece).or_default());
        *used += 1;
        let most = entry.copies.most.filter(|most| most < used)?;
        let copies = counted(most, "copy");
        Some(
            bad(format!(
                "{} is placed {}, but has {copies}",
                quoted(&entry.name),
                counted(used, "time")
            ))
            .label(span, "no copy is left for this")
            .label(entry.place, "put in play here")
            .help("the copies that `pieces` lists include those that are placed"),
        )
    }
}

/// Why these cells are not the piece's shape.
fn misfit(entry: &ListedPiece, lattice: Lattice, cells: &[Cell], span: Span) -> Option<Finding> {
    let (name, area) = (quoted(&entry.name), entry.figure.area());
    let (message, label, help) = if cells.len() != area {
        let message =
            format!("{name} has {}, but is placed on {}", counted(area, "cell"), cells.len());
        (
            message,
            "wrong number of cells",
            "list every cell of the copy, as in `(1, 1), (2, 1..3)`; to say only that it covers a cell, draw the grid with its name there",
        )
    } else if is_copy(entry, entry.motion, lattice, cells) {
        return None;
    } else if is_copy(entry, Motion::Free, lattice, cells) {
        let help = match entry.motion {
            Motion::Fixed => "it is `fixed`, so it may not turn",
            _ => "it is `one-sided`, so it turns only within the plane",
        };
        (format!("{name} cannot turn to lie on these cells"), "it would have to turn", help)
    } else {
        let help = "a cell is `(row, column)` and counts from 1; `puzzlespec pieces` draws the built-in pieces";
        (format!("these cells are not the shape of {name}"), "another shape", help)
    };
    Some(bad(message).label(span, label).help(help))
}

/// Whether a motion can take the piece onto exactly these cells, whatever its colours.
pub(super) fn is_copy(
    entry: &ListedPiece,
    motion: Motion,
    lattice: Lattice,
    cells: &[Cell],
) -> bool {
    if entry.figure.area() != cells.len() {
        return false;
    }
    let shape = entry.figure.build();
    let shapes =
        Shape::on(shape.lattice(), shape.cells()).zip(Shape::on(lattice, cells.iter().copied()));
    shapes.is_some_and(|(piece, laid)| {
        let mut turns = motion.turns_of(&piece);
        turns.any(|turn| piece.size_after(turn) == laid.size() && piece.transformed(turn) == laid)
    })
}

fn bad(message: String) -> Finding {
    Finding::new(Code::BadPlacement, message)
}

fn span_of(how: How) -> Span {
    let (How::Single(span) | How::Label(span) | How::Area(span)) = how;
    span
}
