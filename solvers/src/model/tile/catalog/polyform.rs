//! A shape that is small enough to keep, and to turn, as the bits of one number.

use std::cmp::Reverse;

use crate::geometry::{Cell, Lattice, Shape, Size, Symmetry, bounding_box};

/// A shape whose bounding box has at most 128 places.
///
/// The order is the documented one: fewest layers, then rows, then columns, then the shape whose
/// cells come first in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Polyform {
    layers: u8,
    rows: u8,
    columns: u8,
    /// The first place of the box is the highest bit.
    cells: Reverse<u128>,
    /// As seen from the box.
    lattice: Lattice,
}

const FIRST_PLACE: u128 = 1 << 127;

impl Polyform {
    pub fn of(shape: &Shape) -> Self {
        Self::new(shape.lattice(), shape.cells())
    }

    pub fn new(lattice: Lattice, cells: impl Iterator<Item = Cell> + Clone) -> Self {
        let (corner, size) = bounding_box(cells.clone()).expect("a polyform has a cell");
        let bits = cells.map(|cell| FIRST_PLACE >> size.index(cell - corner)).sum();
        Self::in_box(size, bits, lattice.seen_from(corner))
    }

    pub fn in_box(size: Size, bits: u128, lattice: Lattice) -> Self {
        let [rows, columns, layers] = size.to_array().map(|extent| extent as u8);
        Self { layers, rows, columns, cells: Reverse(bits), lattice }
    }

    pub fn area(self) -> usize {
        self.cells.0.count_ones() as usize
    }

    pub fn cells(self) -> Vec<Cell> {
        let size = Size::new(self.rows.into(), self.columns.into(), self.layers.into());
        let is_solid = |&(_, index): &(Cell, u32)| self.cells.0 << index >= FIRST_PLACE;
        let mut cells = Vec::with_capacity(self.area());
        cells.extend(size.cells().zip(0..).filter(is_solid).map(|(cell, _)| cell));
        cells
    }

    pub fn shape(self) -> Shape {
        Shape::on(self.lattice, self.cells().iter().copied()).expect("a polyform has a cell")
    }

    /// Its image under each of some symmetries of its lattice.
    pub fn images(self, turns: &[Symmetry]) -> impl Iterator<Item = Self> {
        let cells = self.cells();
        turns.iter().map(move |&turn| {
            Self::new(self.lattice, cells.iter().map(|&cell| self.lattice.apply(turn, cell)))
        })
    }

    /// The least of its images.
    pub fn canonical(self, turns: &[Symmetry]) -> Self {
        self.images(turns).fold(self, Self::min)
    }
}

/// A turn of a box of squares or cubes onto itself, as what it does to the number of each place.
pub(super) struct BoxTurn {
    strides: [i32; 3],
    offset: i32,
}

impl BoxTurn {
    /// There is none if the turn gives the box another size.
    pub fn new(size: Size, turn: Symmetry) -> Option<Self> {
        let extents = size.to_array().map(|extent| extent as i32);
        if turn.apply(Cell::from_array(extents)).to_array().map(i32::abs) != extents {
            return None;
        }
        let strides = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|step| {
            let image = turn.apply(Cell::from_array(step));
            (image.layer * extents[0] + image.row) * extents[1] + image.column
        });
        let offset = (0..3).map(|axis| (-strides[axis] * (extents[axis] - 1)).max(0)).sum();
        Some(Self { strides, offset })
    }

    /// The bits of the image of some cells, which fill a box that starts at `corner`.
    pub fn bits(&self, cells: &[Cell], corner: Cell) -> u128 {
        let [row, column, layer] = self.strides;
        let place = |cell: Cell| cell.row * row + cell.column * column + cell.layer * layer;
        let offset = self.offset - place(corner);
        cells.iter().fold(0, |bits, &cell| bits | FIRST_PLACE >> (place(cell) + offset))
    }
}
