//! The four lattices, as they lie on a page of rows and columns.
//!
//! ```text
//!  . . .     Hexagons stand in every second      ^v^v     Triangles stand in every column,
//! . . . .    column, and each row is shifted    ^v^v^v    and point up and down in turn.
//! ```
//!
//! To be turned, either is laid in the plane x + y + z = 0 of the cubic lattice, whose 48
//! symmetries include its 12: a hexagon at each point, or a triangle at each point whose
//! coordinates are all 1, or all 2, modulo 3.
//!
//! Balls stand in every place, as cubes do, but each layer lies half a row further south and half a
//! column further east than the one before. That is the face-centred cubic lattice: to be turned,
//! they are laid on the points of the cubic lattice whose coordinates have an even sum.

use std::fmt;

use super::{Cell, Direction, Symmetry};

/// What the cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum LatticeKind {
    /// Squares, or cubes where there are layers.
    #[default]
    Square,
    Hex,
    Triangle,
    /// Balls, each of which touches twelve.
    Sphere,
}

/// A kind of cell, and which places of the page hold the hexagons or the triangles that point up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lattice {
    kind: LatticeKind,
    /// Whether row and column add up to an odd number at those places. Never true of squares or balls.
    is_odd: bool,
}

const CUBE_STEPS: [Cell; 6] = {
    let [north, east, south, west, up, down] = Direction::ALL;
    [north.step(), east.step(), south.step(), west.step(), up.step(), down.step()]
};
const HEXAGON_STEPS: [Cell; 6] =
    [flat(-1, 1), flat(0, 2), flat(1, 1), flat(1, -1), flat(0, -2), flat(-1, -1)];
const UP_TRIANGLE_STEPS: [Cell; 3] = [flat(0, 1), flat(1, 0), flat(0, -1)];
const DOWN_TRIANGLE_STEPS: [Cell; 3] = [flat(-1, 0), flat(0, 1), flat(0, -1)];

#[rustfmt::skip]
const BALL_STEPS: [Cell; 12] = [
    flat(-1, 0), flat(0, 1), flat(1, 0), flat(0, -1),
    Cell::new(-1, -1, 1), Cell::new(-1, 0, 1), Cell::new(0, 0, 1), Cell::new(0, -1, 1),
    Cell::new(0, 0, -1), Cell::new(0, 1, -1), Cell::new(1, 1, -1), Cell::new(1, 0, -1),
];

const fn flat(row: i32, column: i32) -> Cell {
    Cell::new(row, column, 0)
}

impl Lattice {
    pub const SQUARE: Self = Self { kind: LatticeKind::Square, is_odd: false };
    pub const SPHERE: Self = Self { kind: LatticeKind::Sphere, is_odd: false };

    /// The lattice that has a hexagon, or a triangle that points up, at this place.
    pub fn through(kind: LatticeKind, place: Cell) -> Self {
        Self { kind, is_odd: false }.seen_from(place)
    }

    /// The same lattice on a page that starts at this place.
    pub fn seen_from(self, corner: Cell) -> Self {
        Self { is_odd: self.is_staggered() && !self.is_in_step(corner), ..self }
    }

    pub fn kind(self) -> LatticeKind {
        self.kind
    }

    pub fn is_square(self) -> bool {
        self.kind == LatticeKind::Square
    }

    pub fn is_staggered(self) -> bool {
        self.kind.is_staggered()
    }

    /// Whether a cell can stand at this place: between two hexagons there is none.
    pub fn has_place(self, place: Cell) -> bool {
        self.kind != LatticeKind::Hex || self.is_in_step(place)
    }

    /// Whether the cell is a triangle that points up.
    pub fn points_up(self, cell: Cell) -> bool {
        self.kind == LatticeKind::Triangle && self.is_in_step(cell)
    }

    fn is_in_step(self, place: Cell) -> bool {
        ((place.row ^ place.column) & 1 == 1) == self.is_odd
    }

    /// The steps across each side of a cell, clockwise within its layer.
    pub fn steps(self, cell: Cell) -> &'static [Cell] {
        match self.kind {
            LatticeKind::Square => &CUBE_STEPS,
            LatticeKind::Sphere => &BALL_STEPS,
            LatticeKind::Hex => &HEXAGON_STEPS,
            LatticeKind::Triangle if self.is_in_step(cell) => &UP_TRIANGLE_STEPS,
            LatticeKind::Triangle => &DOWN_TRIANGLE_STEPS,
        }
    }

    /// The step to the next cell in a row.
    pub fn east(self) -> Cell {
        flat(0, if self.kind == LatticeKind::Hex { 2 } else { 1 })
    }

    /// The cells that share a side with this one.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.steps(cell).iter().map(move |&step| cell + step)
    }

    /// All 48, or the 12 of hexagons and triangles, the identity first.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
        Symmetry::all().filter(move |symmetry| !self.is_staggered() || symmetry.keeps_diagonal())
    }

    /// Whether a hand can do it. A flat piece can be turned over, so that is all of the 12.
    pub fn turns_in_space(self, symmetry: Symmetry) -> bool {
        self.is_staggered() || symmetry.is_rotation()
    }

    /// Whether a hand can do it without lifting anything off the page.
    pub fn turns_in_plane(self, symmetry: Symmetry) -> bool {
        match self.kind {
            LatticeKind::Square | LatticeKind::Sphere => {
                symmetry.is_rotation() && symmetry.keeps_layers()
            }
            LatticeKind::Hex | LatticeKind::Triangle => symmetry.cycles_axes(),
        }
    }

    /// Where one of the lattice's symmetries takes a cell.
    #[inline]
    pub fn apply(self, symmetry: Symmetry, cell: Cell) -> Cell {
        let shift = i32::from(self.is_odd);
        let (row, column) = (cell.row, cell.column - shift);
        let in_plane = |x, y| symmetry.apply(Cell::new(x, y, -x - y)).to_array();
        match self.kind {
            LatticeKind::Square => symmetry.apply(cell),
            LatticeKind::Sphere => {
                let point = Cell::new(row + column + cell.layer, column - row, cell.layer);
                let [x, y, z] = symmetry.apply(point).to_array();
                Cell::new((x - y - z) / 2, (x + y - z) / 2, z)
            }
            LatticeKind::Hex => {
                let [x, y, z] = in_plane(row, (column - row) / 2);
                flat(x, y - z + shift)
            }
            LatticeKind::Triangle => {
                // The height of the centre, in thirds of a row.
                let height = 3 * row + if self.is_in_step(cell) { 2 } else { 1 };
                let [x, y, z] = in_plane(height, (3 * column - height) / 2);
                flat(x.div_euclid(3), (y - z) / 3 + shift)
            }
        }
    }
}

impl LatticeKind {
    /// Whether it is hexagons or triangles, which lie in one layer and in rows that interlock.
    pub fn is_staggered(self) -> bool {
        matches!(self, Self::Hex | Self::Triangle)
    }

    /// What its cells are called.
    pub fn cells(self) -> &'static str {
        match self {
            Self::Square => "squares",
            Self::Hex => "hexagons",
            Self::Triangle => "triangles",
            Self::Sphere => "balls",
        }
    }
}

/// As `lattice` spells it.
impl fmt::Display for LatticeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Square => "square",
            Self::Hex => "hex",
            Self::Triangle => "triangle",
            Self::Sphere => "sphere",
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn staggered() -> impl Iterator<Item = Lattice> {
        let kinds = [LatticeKind::Hex, LatticeKind::Triangle].into_iter();
        kinds.flat_map(|kind| [0, 1].map(|column| Lattice::through(kind, flat(0, column))))
    }

    fn cells(lattice: Lattice) -> impl Iterator<Item = Cell> {
        let places = (-4..4).flat_map(|row| (-4..4).map(move |column| flat(row, column)));
        places.filter(move |&place| lattice.has_place(place))
    }

    #[test]
    fn a_symmetry_takes_neighbours_to_neighbours() {
        for lattice in staggered().chain([Lattice::SPHERE]) {
            for (symmetry, cell) in
                lattice.symmetries().flat_map(|s| cells(lattice).map(move |cell| (s, cell)))
            {
                let image = lattice.apply(symmetry, cell);
                let around = lattice.neighbours(cell).map(|next| lattice.apply(symmetry, next));
                assert!(lattice.has_place(image));
                assert_eq!(around.collect::<BTreeSet<_>>(), lattice.neighbours(image).collect());
            }
        }
    }

    #[test]
    fn six_of_the_twelve_symmetries_keep_the_sense_of_a_turn() {
        for lattice in staggered() {
            let cell = cells(lattice).next().unwrap();
            let images: BTreeSet<_> =
                lattice.symmetries().map(|s| lattice.apply(s, cell + flat(1, 41))).collect();
            assert_eq!(images.len(), 12);
            assert_eq!(lattice.apply(Symmetry::IDENTITY, cell), cell);
            for symmetry in lattice.symmetries() {
                let [corner, east, south] = [flat(0, 0), flat(0, 2), flat(2, 0)]
                    .map(|step| lattice.apply(symmetry, cell + step));
                let (east, south) = (east - corner, south - corner);
                let keeps_sense = east.column * south.row > east.row * south.column;
                assert_eq!(lattice.turns_in_plane(symmetry), keeps_sense);
            }
        }
    }
}
