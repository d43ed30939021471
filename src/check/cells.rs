//! The cells that a statement names: single ones, blocks, labels and the border.

use super::board::Board;
use super::names::misspelt_as_label;
use super::number::is_number;
use super::scope::{CELLS_IN_A_STEP, ITEM_STEPS, Scope};
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::{Cell, Size};
use crate::source::Span;
use crate::syntax::Keyword;
use crate::syntax::ast::{Atom, Cells, Interval};

/// A list of cells that is checked against a grid, but not written out.
#[derive(Clone, Debug, Default)]
pub(super) struct CellList {
    pub entries: Vec<(Span, CellSet)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellSet {
    Cell(Cell),
    /// Its first cell and its last.
    Block(Cell, Cell),
    /// An index into the roles of the board.
    Label(usize),
    Border,
}

/// How a cell is named, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum How {
    Single(Span),
    Label(Span),
    /// As one of a block or of the border.
    Area(Span),
}

/// The cells in a list, whose numbers are checked even if the grid has a mistake.
pub(super) fn select(
    scope: &mut Scope<'_>,
    list: &[Cells],
    board: Option<&Board>,
) -> Option<CellList> {
    if let Some(finding) = lost_parentheses(list, board) {
        return scope.refuse(finding);
    }
    Some(CellList { entries: scope.each(list, |scope, cells| entry(scope, cells, board))? })
}

fn entry(scope: &mut Scope<'_>, cells: &Cells, board: Option<&Board>) -> Option<(Span, CellSet)> {
    match cells {
        Cells::At { span, coordinates } => Some((*span, at(scope, *span, coordinates, board)?)),
        Cells::Colored(cells, _) => entry(scope, cells, board),
        Cells::Label(label) => Some((label.span, labelled(scope, label, board)?)),
    }
}

impl CellList {
    /// Visits each cell: those with a label first, in one pass, and then the rest as written.
    ///
    /// A cell that several entries name may be visited for each.
    pub fn for_each(&self, board: &Board, mut visit: impl FnMut(Cell, How)) {
        if self.entries.iter().any(|(_, entry)| matches!(entry, CellSet::Label(_))) {
            let mut places = vec![None; board.roles.len()];
            for &(span, entry) in &self.entries {
                if let CellSet::Label(symbol) = entry {
                    places[symbol] = Some(span);
                }
            }
            for (cell, symbol) in board.symbols().iter() {
                if let Some(span) = places[symbol as usize] {
                    visit(cell, How::Label(span));
                }
            }
        }
        for &(span, entry) in &self.entries {
            match entry {
                CellSet::Cell(cell) => visit(cell, How::Single(span)),
                CellSet::Block(first, last) => {
                    let places = block(first, last).cells().map(|place| first + place);
                    let cells = places.filter(|&place| board.footprint.has(place));
                    cells.for_each(|cell| visit(cell, How::Area(span)))
                }
                CellSet::Border if !board.footprint.lattice().is_square() => {
                    let cells =
                        board.size.cells().filter(|&place| board.footprint.is_on_border(place));
                    cells.for_each(|cell| visit(cell, How::Area(span)))
                }
                CellSet::Border => border(board.size).for_each(|cell| visit(cell, How::Area(span))),
                CellSet::Label(_) => {}
            }
        }
    }
}

fn block(first: Cell, last: Cell) -> Size {
    let [rows, columns, layers] = (last - first).to_array().map(|extent| extent as usize + 1);
    Size::new(rows, columns, layers)
}

/// The cells on the outside of a box. In a single layer, only those on its edge.
fn border(size: Size) -> impl Iterator<Item = Cell> {
    let [rows, columns, layers] = size.to_array().map(|extent| extent as i32);
    let lines = (0..layers).flat_map(move |layer| (0..rows).map(move |row| (row, layer)));
    lines.flat_map(move |(row, layer)| {
        let is_whole =
            row == 0 || row == rows - 1 || layers > 1 && (layer == 0 || layer == layers - 1);
        let step = if is_whole { 1 } else { (size.columns - 1).max(1) };
        (0..columns).step_by(step).map(move |column| Cell::new(row, column, layer))
    })
}

/// `leave 2, 6` on a grid without labels was meant as one cell.
fn lost_parentheses(list: &[Cells], board: Option<&Board>) -> Option<Finding> {
    let [Cells::Label(row), Cells::Label(column)] = list else { return None };
    let size = board.filter(|it| it.picture.is_none() && it.footprint.lattice().is_square())?.size;
    let span = row.span.to(column.span);
    let (row, column) = (row.text.trim_start_matches('['), column.text.trim_end_matches(']'));
    let fits = |text: &str, extent: usize| Some((1..=extent).contains(&text.parse().ok()?));
    let (row_fits, column_fits) = (fits(row, size.rows)?, fits(column, size.columns)?);
    let cell = format!("({row}, {column})");
    let finding = Finding::new(Code::UnknownName, "this grid has no labels")
        .label(span, "without parentheses, these are labels")
        .help(format!("a cell is written `{cell}`"));
    Some(match row_fits && column_fits {
        true => finding.fix(Fix::new("write parentheses", true).edit(span, cell)),
        false => finding,
    })
}

fn labelled(scope: &mut Scope<'_>, label: &Atom, board: Option<&Board>) -> Option<CellSet> {
    scope.spend(ITEM_STEPS, label.span)?;
    let (text, board) = (scope.text(label)?, board?);
    let is_square = board.footprint.lattice().is_square();
    if !is_square && !label.is_quoted() && is_number(&text) && !has_digit(board) {
        return numbered(scope, label, board).map(CellSet::Cell);
    }
    let is_drawn = || board.picture.as_ref().is_some_and(|it| it.symbols.index_of(&text).is_some());
    let word = Keyword::Border.spelling();
    if label.is_bare()
        && !is_drawn()
        && !text.eq_ignore_ascii_case(word)
        && let Some(finding) = misspelt_as_label(label.span, &text, Keyword::Border)
    {
        return scope.refuse(finding);
    } else if label.is_quoted() || !text.eq_ignore_ascii_case(word) || is_drawn() {
        return board.label(scope, label, |_| true).map(CellSet::Label);
    }
    let Size { rows, columns, layers } = board.size;
    let cells = 2 * (rows + columns) * layers + if layers > 1 { 2 * rows * columns } else { 0 };
    let cells = if is_square { cells } else { 4 * board.size.volume() };
    scope.spend(cells / CELLS_IN_A_STEP, label.span).map(|()| CellSet::Border)
}

fn has_digit(board: &Board) -> bool {
    let mut symbols = board.picture.iter().flat_map(|picture| picture.symbols.all());
    symbols.any(|symbol| is_number(&symbol.text))
}

/// The hexagon or triangle with this number in reading order.
fn numbered(scope: &mut Scope<'_>, label: &Atom, board: &Board) -> Option<Cell> {
    let number = scope.number(label)?;
    scope.spend(board.size.volume() / CELLS_IN_A_STEP, label.span)?;
    let mut cells = board.size.cells().filter(|&place| board.footprint.has(place));
    let index = number.checked_sub(1).and_then(|index| usize::try_from(index).ok());
    index.and_then(|index| cells.nth(index)).or_else(|| {
        let count = board.size.volume() - board.footprint.spaces();
        scope.refuse(
            Finding::new(Code::BadNumber, format!("the grid has no cell number {number}"))
                .label(label.span, "no such cell")
                .help(format!("its cells are numbered from 1 to {count}, row by row")),
        )
    })
}

/// A place within the grid at which there is no hexagon or triangle.
fn no_cell(span: Span, place: Cell, board: &Board) -> Finding {
    let row = (0..board.size.columns as i32).map(|column| Cell { column, ..place });
    let nearest = row.filter(|&other| board.footprint.has(other));
    let nearest = nearest.min_by_key(|other| (other.column - place.column).abs());
    let nearest = nearest.map(|cell| format!("; the nearest in this row is {cell}"));
    let finding = Finding::new(Code::BadNumber, format!("the grid has no cell at {place}"));
    if !board.footprint.lattice().is_staggered() {
        let help =
            "a ball is `(row, column, layer)`, and each layer counts its rows and columns from 1";
        return finding.label(span, "outside the pyramid").help(help);
    }
    finding.label(span, "a space in its picture").help(format!(
        "the column of one of its {} is its place on the page, spaces included{}",
        board.footprint.lattice().kind().cells(),
        nearest.unwrap_or_default()
    ))
}

/// The cell or the block at some coordinates.
fn at(
    scope: &mut Scope<'_>,
    span: Span,
    coordinates: &[Interval],
    board: Option<&Board>,
) -> Option<CellSet> {
    scope.spend(ITEM_STEPS, span)?;
    let ranges = scope.each(coordinates.iter().enumerate(), |scope, (axis, stretch)| {
        let mut resolved = |atom: &Atom| match Keyword::of(&scope.text(atom)?) {
            Some(Keyword::Last) => {
                Some(Atom::bare(atom.span, &board?.size.to_array()[axis].to_string()))
            }
            _ => Some(atom.clone()),
        };
        let first = resolved(&stretch.first)?;
        let last = stretch.last.as_ref().map_or(Some(None), |last| resolved(last).map(Some))?;
        scope.interval(&Interval { first, last })
    })?;
    let board = board?;
    let corner = |is_last: bool| {
        let from_zero = |axis: usize| {
            let number =
                ranges.get(axis).map_or(1, |it| *if is_last { it.end() } else { it.start() });
            number.min(i32::MAX as u64) as i32 - 1
        };
        Cell::new(from_zero(0), from_zero(1), from_zero(2))
    };
    let (first, last) = (corner(false), corner(true));
    let is_single = coordinates.iter().all(|coordinate| coordinate.last.is_none());
    if board.size.contains(first) && board.size.contains(last) {
        if is_single && !board.footprint.has(first) {
            return scope.refuse(no_cell(span, first, board));
        }
        scope.spend(block(first, last).volume() / CELLS_IN_A_STEP, span)?;
        return Some(if is_single { CellSet::Cell(first) } else { CellSet::Block(first, last) });
    }
    let written = ranges.iter().map(|range| match range.start() == range.end() {
        true => range.start().to_string(),
        false => format!("{}..{}", range.start(), range.end()),
    });
    let written = written.collect::<Vec<_>>().join(", ");
    let message = match is_single {
        true => format!("the cell ({written}) is outside the grid"),
        false => format!("the block ({written}) reaches outside the grid"),
    };
    let last = board.size.cell(board.size.volume() - 1);
    let is_from_zero = ranges.iter().any(|range| *range.start() == 0);
    let shift =
        if is_from_zero { "; if you count from 0, add 1 in every cell that you name" } else { "" };
    scope.refuse(
        Finding::new(Code::BadNumber, message)
            .label(span, "no such cell")
            .label(board.span, format!("this grid is {}", board.size))
            .help(format!(
                "a cell is `(row, column)` and counts from 1, so they run from (1, 1) to {last}{shift}"
            )),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Direction;

    #[test]
    fn the_border_is_each_cell_with_nothing_beyond_a_side() {
        for size in Size::new(4, 4, 4).cells().map(|last| block(Cell::new(0, 0, 0), last)) {
            let ways: &[Direction] =
                if size.layers == 1 { &Direction::FLAT } else { &Direction::ALL };
            let is_outer = |&cell: &Cell| ways.iter().any(|way| !size.contains(cell + way.step()));
            assert!(border(size).eq(size.cells().filter(is_outer)), "{size}");
        }
    }
}
