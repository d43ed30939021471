use std::collections::VecDeque;

use super::{Cell, Direction, Grid, Size, Symmetry, bounding_box};

/// A set of cells, never empty, moved so that its bounding box starts at the origin.
///
/// Two shapes are equal when one is a translation of the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shape {
    solid: Grid<bool>,
    area: usize,
}

impl Shape {
    /// The shape of these cells, unless there are none.
    pub fn from_cells(cells: impl Iterator<Item = Cell> + Clone) -> Option<Self> {
        let (corner, size) = bounding_box(cells.clone())?;
        let mut solid = Grid::filled(size, false);
        cells.for_each(|cell| solid[cell - corner] = true);
        Some(Self { area: solid.count(true), solid })
    }

    /// A box with every cell solid.
    pub fn block(size: Size) -> Self {
        Self { solid: Grid::filled(size, true), area: size.volume() }
    }

    /// The size of the bounding box.
    pub fn size(&self) -> Size {
        self.solid.size()
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.area
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.solid.get(cell) == Some(true)
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.solid.cells_with(true)
    }

    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let [rows, columns, layers] = self.size().to_array().map(|extent| extent as i32 - 1);
        let far = symmetry.apply(Cell::new(rows, columns, layers)).to_array();
        let shift = Cell::from_array(far.map(|value| (-value).max(0)));
        let [rows, columns, layers] = far.map(|value| value.unsigned_abs() as usize + 1);
        let mut solid = Grid::filled(Size::new(rows, columns, layers), false);
        self.cells().for_each(|cell| solid[symmetry.apply(cell) + shift] = true);
        Self { solid, area: self.area }
    }

    /// Whether every cell can be reached from every other through shared faces.
    pub fn is_connected(&self) -> bool {
        let mut unseen = self.solid.clone();
        let mut queue: VecDeque<Cell> = self.cells().take(1).collect();
        unseen[queue[0]] = false;
        let mut seen = 0;
        while let Some(cell) = queue.pop_front() {
            seen += 1;
            for next in Direction::ALL.map(|direction| cell + direction.step()) {
                if unseen.get(next) == Some(true) {
                    unseen[next] = false;
                    queue.push_back(next);
                }
            }
        }
        seen == self.area
    }

    /// Reads `"##./.##|#../..."`: `#` is solid, `/` parts rows and `|` layers.
    pub fn drawn(picture: &str) -> Self {
        let cells = picture.split('|').zip(0..).flat_map(|(rows, layer)| {
            rows.split('/').zip(0..).flat_map(move |(symbols, row)| {
                let solid = symbols.chars().zip(0..).filter(|&(symbol, _)| symbol == '#');
                solid.map(move |(_, column)| Cell::new(row, column, layer))
            })
        });
        Self::from_cells(cells).expect("a picture in the source has a solid cell")
    }
}
