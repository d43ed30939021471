use std::collections::VecDeque;

use super::{Cell, Color, Grid, Lattice, Size, Symmetry, bounding_box};

/// A set of cells, never empty, moved so that its bounding box starts at the origin.
///
/// Two shapes are equal when one is a translation of the other, colours included.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    solid: Grid<bool>,
    area: usize,
    /// As seen from the bounding box.
    lattice: Lattice,
    /// For each cell in reading order, unless all are plain.
    colors: Vec<Color>,
}

impl Shape {
    /// The shape of these squares or cubes, unless there are none.
    pub fn from_cells(cells: impl Iterator<Item = Cell> + Clone) -> Option<Self> {
        Self::on(Lattice::SQUARE, cells)
    }

    /// The shape of these cells of a lattice, unless there are none.
    pub fn on(lattice: Lattice, cells: impl Iterator<Item = Cell> + Clone) -> Option<Self> {
        let (corner, size) = bounding_box(cells.clone())?;
        let mut solid = Grid::filled(size, false);
        cells.for_each(|cell| solid[cell - corner] = true);
        let lattice = lattice.seen_from(corner);
        Some(Self { area: solid.count(true), solid, lattice, colors: Vec::new() })
    }

    /// The shape of these different cells with their colours, unless there are none.
    pub fn colored(lattice: Lattice, cells: impl Iterator<Item = (Cell, Color)>) -> Option<Self> {
        let mut cells: Vec<(Cell, Color)> = cells.collect();
        let mut shape = Self::on(lattice, cells.iter().map(|&(cell, _)| cell))?;
        if cells.iter().any(|(_, color)| !color.is_plain()) {
            cells.sort_unstable();
            shape.colors = cells.into_iter().map(|(_, color)| color).collect();
        }
        Some(shape)
    }

    /// A box with every cell solid.
    pub fn block(size: Size) -> Self {
        let (solid, area) = (Grid::filled(size, true), size.volume());
        Self { solid, area, lattice: Lattice::SQUARE, colors: Vec::new() }
    }

    /// Layers of balls, each a square with one ball less on a side than the one before.
    pub fn pyramid(side: usize) -> Self {
        let is_ball = |cell: &Cell| cell.row.max(cell.column) + cell.layer < side as i32;
        let balls = Size::new(side, side, side).cells().filter(is_ball);
        Self::on(Lattice::SPHERE, balls).expect("a pyramid has a ball")
    }

    /// Balls in the places of its squares.
    pub fn as_balls(&self) -> Self {
        Self { lattice: Lattice::SPHERE, ..self.clone() }
    }

    /// The lattice as seen from the bounding box.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The colour of each cell in reading order, or nothing if all are plain.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// Whether it is squares or cubes without colours.
    pub fn is_plain_square(&self) -> bool {
        self.lattice.is_square() && self.colors.is_empty()
    }

    /// The size of the bounding box.
    pub fn size(&self) -> Size {
        self.solid.size()
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.area
    }

    /// For each place of the bounding box, whether it is one of the cells.
    pub fn solid(&self) -> &Grid<bool> {
        &self.solid
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.solid.get(cell) == Some(true)
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.solid.cells_with(true)
    }

    /// The cells in reading order, with their colours.
    pub fn colored_cells(&self) -> impl Iterator<Item = (Cell, Color)> + Clone {
        self.cells().zip(self.colors.iter().copied().chain(std::iter::repeat(Color::PLAIN)))
    }

    /// The size after one of its lattice's symmetries, without building that turn.
    pub fn size_after(&self, symmetry: Symmetry) -> Size {
        if self.lattice.is_square() {
            let sides = Cell::from_array(self.size().to_array().map(|side| side as i32));
            let [rows, columns, layers] =
                symmetry.apply(sides).to_array().map(|side| side.unsigned_abs() as usize);
            return Size::new(rows, columns, layers);
        }
        let turned = self.cells().map(|cell| self.lattice.apply(symmetry, cell));
        bounding_box(turned).expect("a shape has a cell").1
    }

    /// Its image under one of its lattice's symmetries.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        if !self.is_plain_square() {
            let turn = |(cell, color)| (self.lattice.apply(symmetry, cell), color);
            return Self::colored(self.lattice, self.colored_cells().map(turn))
                .expect("a shape has a cell");
        }
        let far = symmetry.apply(self.size().far_corner()).to_array();
        let shift = Cell::from_array(far.map(|value| (-value).max(0)));
        let [rows, columns, layers] = far.map(|value| value.unsigned_abs() as usize + 1);
        let mut solid = Grid::filled(Size::new(rows, columns, layers), false);
        self.cells().for_each(|cell| solid[symmetry.apply(cell) + shift] = true);
        Self { solid, area: self.area, lattice: self.lattice, colors: Vec::new() }
    }

    /// Whether its cells lie in one plane, which may be a slanted one.
    pub fn is_planar(&self) -> bool {
        let first = self.cells().next().unwrap_or_default();
        let steps = self.cells().map(|cell| (cell - first).to_array().map(i128::from));
        let Some([a, b, c]) = steps.clone().nth(1) else { return true };
        let mut normals =
            steps.clone().map(|[x, y, z]| [b * z - c * y, c * x - a * z, a * y - b * x]);
        let [a, b, c] = normals.find(|&normal| normal != [0; 3]).unwrap_or_default();
        steps.into_iter().all(|[x, y, z]| a * x + b * y + c * z == 0)
    }

    /// Whether every cell can be reached from every other through shared sides.
    pub fn is_connected(&self) -> bool {
        let mut unseen = self.solid.clone();
        let mut queue: VecDeque<Cell> = self.cells().take(1).collect();
        unseen[queue[0]] = false;
        let mut seen = 0;
        while let Some(cell) = queue.pop_front() {
            seen += 1;
            for next in self.lattice.neighbours(cell) {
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
