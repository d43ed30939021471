use std::fmt;

use super::Cell;

/// The extent of a box of cells, which numbers them in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
    pub layers: usize,
}

impl Size {
    pub const fn new(rows: usize, columns: usize, layers: usize) -> Self {
        Self { rows, columns, layers }
    }

    /// Rows, columns and layers.
    pub const fn to_array(self) -> [usize; 3] {
        [self.rows, self.columns, self.layers]
    }

    pub const fn volume(self) -> usize {
        self.rows * self.columns * self.layers
    }

    pub const fn contains(self, cell: Cell) -> bool {
        // A negative coordinate wraps to a number that no size reaches.
        (cell.row as usize) < self.rows
            && (cell.column as usize) < self.columns
            && (cell.layer as usize) < self.layers
    }

    /// Whether a box of the other size fits inside without turning.
    pub const fn holds(self, other: Self) -> bool {
        other.rows <= self.rows && other.columns <= self.columns && other.layers <= self.layers
    }

    /// The number of a cell that the box contains.
    pub const fn index(self, cell: Cell) -> usize {
        (cell.layer as usize * self.rows + cell.row as usize) * self.columns + cell.column as usize
    }

    /// The cell with that number.
    pub const fn cell(self, index: usize) -> Cell {
        let (line, column) = (index / self.columns, index % self.columns);
        Cell::new((line % self.rows) as i32, column as i32, (line / self.rows) as i32)
    }

    /// The last cell.
    pub const fn far_corner(self) -> Cell {
        Cell::new(self.rows as i32 - 1, self.columns as i32 - 1, self.layers as i32 - 1)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let [rows, columns, layers] = self.to_array().map(|extent| extent as i32);
        (0..layers).flat_map(move |layer| {
            (0..rows)
                .flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column, layer)))
        })
    }
}

/// As a spec writes it, without the layers when there is one.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.layers {
            1 => write!(f, "{} x {}", self.rows, self.columns),
            layers => write!(f, "{} x {} x {layers}", self.rows, self.columns),
        }
    }
}
