//! Tells the placements of a tiling apart, by colour and by name.

use std::collections::BTreeSet;

use super::hues;
use crate::geometry::{self, Cell, Grid, Lattice};
use crate::model::tile::{Model, Piece, Placement, Tiling};
use crate::report::drawing::block::Font;
use crate::report::drawing::board::{Board, SMALLEST_LABELLED};
use crate::report::drawing::color::{Color, DISTINCT};
use crate::solve::sorting::{inserted, sort};

const BARE: u32 = u32::MAX;

/// A tiling cell by cell, with a colour for each placement.
pub(super) struct PlacementMap<'a> {
    model: &'a Model,
    placements: &'a [Placement],
    /// How often each piece is used.
    copies: Vec<usize>,
    /// The placement on each cell, or [`BARE`].
    owners: Grid<u32>,
    /// For each placement, an index into the palette. All have one once it is built.
    shades: Vec<Option<u8>>,
    /// The colour that the pieces have on each cell, unless they are all plain.
    colors: Option<Grid<geometry::Color>>,
    /// Whether most cells of the pieces have colours, which are then painted in place of the shades.
    pub is_inked: bool,
}

impl<'a> PlacementMap<'a> {
    /// Each copy has its piece's hue, unless the copies of a piece are to vary.
    pub fn new(model: &'a Model, tiling: &'a Tiling, hues: &[usize], varies: bool) -> Self {
        let placements = tiling.placements.as_slice();
        let mut copies = vec![0; model.pieces().len()];
        let mut owners = Grid::filled(model.board().size(), BARE);
        for (placement, owner) in placements.iter().zip(0..) {
            copies[placement.piece] += 1;
            placement.cells.iter().for_each(|&cell| owners[cell] = owner);
        }
        let own_hue = |&Placement { piece, .. }: &Placement| {
            (copies[piece] == 1 || !varies).then_some(hues[piece] as u8)
        };
        let (shades, colors) =
            (placements.iter().map(own_hue).collect(), tiling.colors(owners.size()));
        let is_inked = colors.is_some() && is_mostly_colored(model);
        let mut laid = Self { model, placements, copies, owners, shades, colors, is_inked };
        laid.choose_shades();
        laid
    }

    pub fn owner(&self, cell: Cell) -> Option<usize> {
        self.owners.get(cell).filter(|&owner| owner != BARE).map(|owner| owner as usize)
    }

    /// The colour of the piece on a cell, unless all the pieces are plain.
    pub fn color(&self, cell: Cell) -> Option<geometry::Color> {
        self.colors.as_ref()?.get(cell)
    }

    /// How much thicker the outlines are, where no shades tell the pieces apart.
    pub fn emphasis(&self) -> f64 {
        if self.is_inked { 1.8 } else { 1.0 }
    }

    pub fn shade(&self, owner: usize) -> usize {
        self.shades[owner].unwrap_or_default().into()
    }

    /// The placements without a colour take the one that they touch least, and of those the rarest.
    fn choose_shades(&mut self) {
        // Balls of one colour look like one piece wherever they lie, so a pile takes every colour.
        let is_pile = self.model.lattice() == Lattice::SPHERE;
        let (mut uses, shades) =
            ([0_usize; hues::COUNT], if is_pile { hues::UNNAMED } else { DISTINCT.len() });
        for &shade in self.shades.iter().flatten().filter(|_| is_pile) {
            uses[usize::from(shade)] += 1;
        }
        for owner in 0..self.placements.len() {
            if self.shades[owner].is_none() {
                let contacts = self.contacts(owner);
                let best = (0..shades).min_by_key(|&shade| (contacts[shade], uses[shade]));
                self.shades[owner] = best.map(|shade| shade as u8);
                uses[self.shade(owner)] += 1;
            }
        }
    }

    /// Along how many faces a placement touches each colour.
    fn contacts(&self, owner: usize) -> [usize; hues::COUNT] {
        let cells = self.placements[owner].cells.iter();
        let around = cells.flat_map(|&cell| self.model.lattice().neighbours(cell));
        let mut contacts = [0; hues::COUNT];
        for shade in around.filter_map(|cell| self.shades[self.owner(cell)?]) {
            contacts[usize::from(shade)] += 1;
        }
        contacts
    }

    /// Names each placement in each of its layers.
    pub fn write_names(&self, board: &mut Board, fill: impl Fn(Cell) -> Color) {
        let lattice = self.model.lattice();
        for (owner, placement) in self.placements.iter().enumerate() {
            let Some(name) = self.name(owner, &self.model.pieces()[placement.piece]) else {
                continue;
            };
            if !board.has_room_for("the names of pieces", SMALLEST_LABELLED) {
                return;
            }
            let font = Font::bold((board.unit() * 0.42).max(9.0));
            let is_long = font.width_of(&name) > board.unit() * 0.88 && !self.is_inked;
            for part in flat_parts(lattice, placement) {
                let (cell, length) =
                    if is_long { innermost_run(lattice, &part) } else { (innermost(&part), 1) };
                let font = Font { color: fill(cell).lettering(), ..font };
                let is_cramped = font.width_of(&name) > board.unit() * (length as f64 + 0.2);
                match (is_long && is_cramped && lattice.is_square()).then(|| longest_column(&part))
                {
                    Some((top, height)) if height > length => {
                        board.label_upwards(top, height, &name, font)
                    }
                    _ => board.label(cell, length, &name, font),
                }
            }
        }
    }

    /// What a sentence calls a placement: as the drawing does, if that tells it from the others.
    pub fn name_in_words(&self, owner: usize) -> String {
        let Placement { piece, cells, .. } = &self.placements[owner];
        let (copies, piece) = (self.copies[*piece], &self.model.pieces()[*piece]);
        let drawn = self.name(owner, piece).filter(|name| copies == 1 || **name != *piece.name);
        match drawn {
            Some(number) if copies > 1 && self.model.pieces().len() == 1 => {
                format!("piece {number}")
            }
            Some(name) => name,
            None => format!("the {} at {}", piece.name, cells[0]),
        }
    }

    /// Copies get numbers where outlines alone would not say which cells belong together, and
    /// the copies of an only piece need no name.
    fn name(&self, owner: usize, piece: &Piece) -> Option<String> {
        let copies = self.copies[self.placements[owner].piece];
        let is_scattered = || self.owners.size().layers > 1 || !piece.shape.is_connected();
        match (copies > 1, self.model.pieces().len() == 1) {
            (true, true) => is_scattered().then(|| (owner + 1).to_string()),
            (true, false) if is_scattered() => Some(format!("{}·{}", piece.name, owner + 1)),
            _ => Some(piece.name.to_string()),
        }
    }
}

fn is_mostly_colored(model: &Model) -> bool {
    let shapes = model.pieces().iter().map(|piece| &piece.shape);
    let colored = shapes.clone().flat_map(|shape| shape.colors()).filter(|color| !color.is_plain());
    2 * colored.count() > shapes.map(|shape| shape.area()).sum()
}

/// The sets of a placement's cells that hang together within a layer, each in reading order.
fn flat_parts(lattice: Lattice, placement: &Placement) -> Vec<Vec<Cell>> {
    let mut left: BTreeSet<_> = inserted(placement.cells.iter().copied());
    let mut parts = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut part, mut done) = (vec![first], 0);
        while let Some(&cell) = part.get(done) {
            let beside = lattice.neighbours(cell).filter(|next| next.layer == cell.layer);
            part.extend(beside.filter_map(|next| left.take(&next)));
            done += 1;
        }
        part.sort_unstable();
        parts.push(part);
    }
    parts
}

/// The cell that is nearest to the centre of some cells.
fn innermost(cells: &[Cell]) -> Cell {
    let mean = |axis: usize| {
        cells.iter().map(|cell| f64::from(cell.to_array()[axis])).sum::<f64>() / cells.len() as f64
    };
    let (row, column) = (mean(0), mean(1));
    let distance = |cell: &Cell| {
        (f64::from(cell.row) - row).powi(2) + (f64::from(cell.column) - column).powi(2)
    };
    cells.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
}

/// The start and the length of the longest run of cells in a row, and of those the innermost.
fn innermost_run(lattice: Lattice, cells: &[Cell]) -> (Cell, usize) {
    let (middle, runs) = (innermost(cells), cells.chunk_by(|&a, &b| a + lattice.east() == b));
    let best = runs.max_by_key(|run| (run.len(), -(run[0].row - middle.row).abs()));
    best.map_or((middle, 1), |run| (run[0], run.len()))
}

/// The same for a run in a column of squares.
fn longest_column(cells: &[Cell]) -> (Cell, usize) {
    let transposed = |cell: Cell| Cell::new(cell.column, cell.row, cell.layer);
    let mut cells = Vec::from_iter(cells.iter().copied().map(transposed));
    sort(&mut cells);
    let (first, length) = innermost_run(Lattice::SQUARE, &cells);
    (transposed(first), length)
}
