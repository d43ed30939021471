//! Tilings, bare boards, and the colouring or the cells that rule a tiling out.

use super::block::{Block, Font};
use super::board::{Board, Room, Window};
use super::color::{Color, DISTINCT, FAINT_INK, INK, PAPER, WHITE};
use super::key::{self, Marker};
use super::witness::{self, Witness};
use super::{Figure, Plate, Subject, solid};
use crate::geometry::{Cell, Direction, Grid};
use crate::model::Solution;
use crate::model::tile::{Model, Piece, Placement, Role, Tiling};
use crate::report::reason::Place;

const SHADED: Color = Color::hex(0x7d93b2);
/// Cells that are smaller than this take no text.
const SMALLEST_LABELLED: f64 = 14.0;
const BARE: u32 = u32::MAX;

pub(super) fn draw(model: &Model, subject: &Subject<'_>) -> Plate {
    let is_shown =
        |&(cell, role): &(Cell, Role)| role != Role::Wall || (subject.name_of)(cell).is_some();
    let Some(window) = Window::around(model.board().iter().filter(is_shown).map(|(cell, _)| cell))
    else {
        return Plate::default();
    };
    let is_one_of_many = subject.solutions.len() > 2;
    let width = if window.size.layers > 1 { 700.0 } else { 900.0 };
    let room = Room { unit: if is_one_of_many { 20.0 } else { 36.0 }, width, height: 720.0 };
    let tray = Tray { model, subject, window, room };
    let tilings = subject.solutions.iter().filter_map(|solution| match solution {
        Solution::Tiling(tiling) => Some(tiling),
        _ => None,
    });
    match subject.solutions {
        [] => tray.bare(),
        _ => {
            let mut key = Vec::new();
            Plate { figures: tilings.map(|tiling| tray.tiled(tiling, &mut key)).collect(), key }
        }
    }
}

/// The board, with or without pieces in it.
struct Tray<'a, 'b> {
    model: &'a Model,
    subject: &'a Subject<'b>,
    window: Window,
    room: Room,
}

impl Tray<'_, '_> {
    fn has(&self, cell: Cell) -> bool {
        self.model.board().get(cell).is_some_and(|role| role != Role::Wall)
    }

    fn bare(&self) -> Plate {
        let (explanation, roles) = (self.subject.explanation, self.model.board());
        let witness = Witness::new(explanation);
        let is_coloring = explanation.is_some_and(|explanation| explanation.code == "coloring");
        let mut board = Board::new(self.window, self.room, witness.needs_rulers());
        let palette = [PAPER, if is_coloring { SHADED } else { witness::COLOR }];
        board.paint(&palette, |cell| self.has(cell).then(|| witness.includes(cell).into()));
        board.rule(|cell| self.has(cell));
        board.lines(board.outline(), |a, b| self.has(a) != self.has(b));
        self.write_names(&mut board, |_| true);
        for clue in self.model.clues() {
            if board.is_detailed() && board.unit() >= SMALLEST_LABELLED && board.shows(clue.cell) {
                let name = &self.model.pieces()[clue.piece].name;
                board.label(clue.cell, name, Font::bold(board.unit() * 0.45));
            }
        }
        let mut key = Vec::from_iter(is_coloring.then(|| key::swatch(SHADED, "shaded")));
        if board.unit() >= SMALLEST_LABELLED
            && board.mark(Marker::Dot, roles.cells_with(Role::Optional))
        {
            key.push(Marker::Dot.meaning_on(PAPER, "optional"));
        }
        key.extend(witness.point_out(&mut board));
        let mut figure = board.into_figure(None);
        if let Some(piece) = self.blamed_piece() {
            figure.drawing = figure.drawing.beside(28.0, &lone_piece(piece, self.room));
        }
        Plate { figures: vec![figure], key }
    }

    fn blamed_piece(&self) -> Option<&Piece> {
        self.subject.explanation?.labels.iter().find_map(|(place, _)| match *place {
            Place::Piece(index) => self.model.pieces().get(index),
            _ => None,
        })
    }

    /// The names of cells, with those that are left out in bold.
    fn write_names(&self, board: &mut Board, is_bare: impl Fn(Cell) -> bool) {
        let size = board.unit() * 0.4;
        for cell in board.cells_of_at_least(SMALLEST_LABELLED).filter(|&cell| is_bare(cell)) {
            let Some(name) = (self.subject.name_of)(cell) else { continue };
            let font = if self.has(cell) { Font::new(size, FAINT_INK) } else { Font::bold(size) };
            board.label(cell, name, font);
        }
    }

    /// Draws one tiling, and leaves the key for it unless there is a longer one.
    fn tiled(&self, tiling: &Tiling, key: &mut Vec<Block>) -> Figure {
        let laid = Laid::new(self.model, tiling);
        let mut board = Board::new(self.window, self.room, false);
        let palette = [&DISTINCT[..], &[PAPER]].concat();
        let shade =
            |cell| laid.owner(cell).map_or(DISTINCT.len(), |owner| laid.shades[owner].into());
        board.paint(&palette, |cell| self.has(cell).then(|| shade(cell)));
        board.rule(|cell| self.has(cell));
        let is_framed = |cell| self.has(cell) || (self.subject.name_of)(cell).is_some();
        let region = |cell| (is_framed(cell), laid.owner(cell));
        board.lines(board.outline(), |a, b| region(a) != region(b));
        self.write_names(&mut board, |cell| laid.owner(cell).is_none());
        let mut entries = Vec::new();
        if board.is_detailed() && board.unit() >= SMALLEST_LABELLED {
            laid.write_names(&mut board, self.model);
            let is_gap = |&cell: &Cell| self.has(cell) && laid.owner(cell).is_none();
            let gaps = self.window.cells().filter(|&cell| (self.subject.name_of)(cell).is_none());
            if board.mark(Marker::Dot, gaps.filter(is_gap)) {
                entries.push(Marker::Dot.meaning_on(PAPER, "left bare"));
            }
            if board.mark(Marker::Corner, self.model.clues().iter().map(|clue| clue.cell)) {
                entries.push(Marker::Corner.meaning_on(WHITE, "a clue"));
            }
        }
        if entries.len() > key.len() {
            *key = entries;
        }
        let mut figure = board.into_figure(None);
        if let Some(view) = self.assembled(&laid) {
            figure.drawing = figure.drawing.beside(20.0, &view);
        }
        figure
    }

    /// The layers of a solid, put together.
    fn assembled(&self, laid: &Laid<'_>) -> Option<Block> {
        let Window { first, size } = Some(self.window).filter(|window| window.size.layers > 1)?;
        let color = |owner: usize, _| DISTINCT[usize::from(laid.shades[owner])];
        solid::draw(size, self.room.unit * 3.7, |cube| laid.owner(cube + first), color)
    }
}

fn lone_piece(piece: &Piece, room: Room) -> Block {
    let shape = &piece.shape;
    let mut board = Board::new(Window::whole(shape.size()), Room { width: 400.0, ..room }, false);
    board.paint(&DISTINCT, |cell| shape.contains(cell).then_some(0));
    board.rule(|cell| shape.contains(cell));
    board.lines(board.outline(), |a, b| shape.contains(a) != shape.contains(b));
    board.into_figure(None).drawing.above(4.0, &Font::new(12.0, INK).paragraph(&piece.name, 400.0))
}

/// A tiling cell by cell, with a colour for each placement.
struct Laid<'a> {
    placements: &'a [Placement],
    /// The placement on each cell, or [`BARE`].
    owners: Grid<u32>,
    /// For each placement, an index into [`DISTINCT`].
    shades: Vec<u8>,
}

impl<'a> Laid<'a> {
    fn new(model: &Model, tiling: &'a Tiling) -> Self {
        let mut owners = Grid::filled(model.board().size(), BARE);
        for (placement, owner) in tiling.placements.iter().zip(0..) {
            placement.cells.iter().for_each(|&cell| owners[cell] = owner);
        }
        let mut laid = Self { placements: &tiling.placements, owners, shades: Vec::new() };
        laid.shades = laid.choose_shades();
        laid
    }

    fn owner(&self, cell: Cell) -> Option<usize> {
        self.owners.get(cell).filter(|&owner| owner != BARE).map(|owner| owner as usize)
    }

    /// A piece keeps one colour from tiling to tiling, unless a neighbour has it. The placements
    /// that this leaves take the colour that they touch least, and of those the rarest.
    fn choose_shades(&self) -> Vec<u8> {
        let (mut shades, mut uses) = (vec![None; self.placements.len()], [0_usize; DISTINCT.len()]);
        let contacts = |owner: usize, shades: &[Option<u8>]| {
            let cells = self.placements[owner].cells.iter();
            let around = cells.flat_map(|&cell| Direction::ALL.map(|way| cell + way.step()));
            let mut contacts = [0_usize; DISTINCT.len()];
            around
                .filter_map(|cell| shades[self.owner(cell)?])
                .for_each(|shade| contacts[usize::from(shade)] += 1);
            contacts
        };
        let mut order = Vec::from_iter(0..self.placements.len());
        order.sort_by_key(|&owner| self.placements[owner].piece);
        let is_alone = |at: usize| {
            let piece_at = |at: usize| order.get(at).map(|&owner| self.placements[owner].piece);
            piece_at(at) != piece_at(at + 1) && piece_at(at) != piece_at(at.wrapping_sub(1))
        };
        for owner in (0..order.len()).filter(|&at| is_alone(at)).map(|at| order[at]) {
            let own = self.placements[owner].piece % DISTINCT.len();
            if contacts(owner, &shades)[own] == 0 {
                shades[owner] = Some(own as u8);
                uses[own] += 1;
            }
        }
        for owner in 0..shades.len() {
            if shades[owner].is_none() {
                let contacts = contacts(owner, &shades);
                let best = (0..DISTINCT.len()).min_by_key(|&shade| (contacts[shade], uses[shade]));
                shades[owner] = best.map(|shade| shade as u8);
                uses[best.unwrap_or(0)] += 1;
            }
        }
        shades.into_iter().flatten().collect()
    }

    /// Names each placement in each of its layers. Copies get numbers where outlines alone would
    /// not say which cells belong together.
    fn write_names(&self, board: &mut Board, model: &Model) {
        let mut copies = vec![0_usize; model.pieces().len()];
        self.placements.iter().for_each(|placement| copies[placement.piece] += 1);
        let needs_numbers =
            |piece: &Piece| self.owners.size().layers > 1 || !piece.shape.is_connected();
        for (owner, placement) in self.placements.iter().enumerate() {
            let (piece, copies) = (&model.pieces()[placement.piece], copies[placement.piece]);
            let name = match (copies > 1 && needs_numbers(piece), model.pieces().len() > 1) {
                (true, _) if copies == self.placements.len() => (owner + 1).to_string(),
                (true, _) => format!("{}·{}", piece.name, owner + 1),
                (false, false) if copies > 1 => continue,
                (false, _) => piece.name.to_string(),
            };
            let color = DISTINCT[usize::from(self.shades[owner])].lettering();
            let font = Font { color, ..Font::bold((board.unit() * 0.42).max(9.0)) };
            for part in self.parts(placement) {
                let cell = innermost(&part);
                if board.shows(cell) {
                    board.label(cell, &name, font);
                }
            }
        }
    }

    /// The sets of a placement's cells that hang together within a layer.
    fn parts(&self, placement: &Placement) -> Vec<Vec<Cell>> {
        let mut left = std::collections::BTreeSet::from_iter(placement.cells.iter().copied());
        let mut parts = Vec::new();
        while let Some(first) = left.pop_first() {
            let (mut part, mut done) = (vec![first], 0);
            while let Some(&cell) = part.get(done) {
                part.extend(
                    Direction::FLAT.into_iter().filter_map(|way| left.take(&(cell + way.step()))),
                );
                done += 1;
            }
            parts.push(part);
        }
        parts
    }
}

/// The cell that is nearest to the centre of some cells.
fn innermost(cells: &[Cell]) -> Cell {
    let (count, sum) = (cells.len() as i64, |axis: fn(&Cell) -> i32| {
        cells.iter().map(axis).map(i64::from).sum::<i64>()
    });
    let (rows, columns) = (sum(|cell| cell.row), sum(|cell| cell.column));
    let offset = |at: i32, sum: i64| (i128::from(at) * i128::from(count) - i128::from(sum)).pow(2);
    let nearest =
        cells.iter().min_by_key(|cell| offset(cell.row, rows) + offset(cell.column, columns));
    nearest.copied().unwrap_or_default()
}
