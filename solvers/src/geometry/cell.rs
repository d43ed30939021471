use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A cell of the lattice, or the step from one cell to another. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub layer: i32,
    pub row: i32,
    pub column: i32,
}

impl Cell {
    pub const ORIGIN: Self = Self::new(0, 0, 0);

    pub const fn new(row: i32, column: i32, layer: i32) -> Self {
        Self { layer, row, column }
    }

    pub const fn from_array([row, column, layer]: [i32; 3]) -> Self {
        Self { layer, row, column }
    }

    /// Row, column and layer.
    pub const fn to_array(self) -> [i32; 3] {
        [self.row, self.column, self.layer]
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.row + step.row, self.column + step.column, self.layer + step.layer)
    }
}

impl Neg for Cell {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.row, -self.column, -self.layer)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

/// As a spec writes it: from 1, and without the layer when that is the first.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.layer {
            0 => write!(f, "({}, {})", self.row + 1, self.column + 1),
            layer => write!(f, "({}, {}, {})", self.row + 1, self.column + 1, layer + 1),
        }
    }
}
