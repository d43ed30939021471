//! Numbers the cells that are not walls.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::geometry::{Cell, Grid, Lattice, Size, bounding_box};
use crate::model::Stop;
use crate::model::tile::{Model, Role};
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;
use crate::solve::{Context, Reservation};

const WALL: u32 = u32::MAX;

/// The cells that can be covered, numbered from 0 in *scan order*: the shortest side of their
/// bounding box runs fastest, so that a search in that order has the narrowest frontier.
pub(super) struct Board<'a> {
    pub lattice: Lattice,
    /// The least corner of the bounding box, in the model's grid.
    pub corner: Cell,
    /// The size of the bounding box.
    pub size: Size,
    /// The axes (row 0, column 1, layer 2) from the slowest to the fastest.
    pub axes: [usize; 3],
    cells: Vec<Cell>,
    required: Vec<bool>,
    numbers: Grid<u32>,
    _memory: Reservation<'a>,
}

/// What a cell of one board becomes on another.
#[derive(Clone, Copy)]
pub(super) enum BoardItem {
    /// Itself.
    Cell(u32),
    /// Itself, but it must be covered.
    Required(u32),
    /// An optional item that is no cell, and only lies near this one.
    Beside(u32),
}

impl<'a> Board<'a> {
    pub fn new(roles: &Grid<Role>, lattice: Lattice, context: &'a Context) -> Result<Self, Stop> {
        let count = roles.size().volume() - roles.count(Role::Wall);
        let bytes = count * size_of::<(Cell, bool)>() + roles.size().volume() * size_of::<u32>();
        let _memory = context.reserve(bytes)?;
        let coverable = roles.iter().filter(|&(_, role)| role != Role::Wall).map(|(cell, _)| cell);
        let (corner, size) = bounding_box(coverable).unwrap_or((Cell::ORIGIN, Size::new(0, 0, 0)));
        let mut axes = [2, 0, 1];
        // Among hexagons or triangles, a column is 4/7 as wide as a row is high.
        let scale = if lattice.is_staggered() { [7, 4, 1] } else { [1, 1, 1] };
        sort_by_key(&mut axes, |&axis| Reverse(size.to_array()[axis] * scale[axis]));
        let (cells, required) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let numbers = Grid::filled(roles.size(), WALL);
        let mut board = Self { lattice, corner, size, axes, cells, required, numbers, _memory };
        board.number_cells(roles, context)?;
        Ok(board)
    }

    fn number_cells(&mut self, roles: &Grid<Role>, context: &Context) -> Result<(), Stop> {
        let mut pace = Pace::new(context);
        let [slow, middle, fast] = self.axes.map(|axis| self.size.to_array()[axis]);
        for step in Size::new(middle, fast, slow).cells() {
            pace.step(1)?;
            let mut offset = [0; 3];
            for (axis, value) in self.axes.into_iter().zip([step.layer, step.row, step.column]) {
                offset[axis] = value;
            }
            let cell = self.corner + Cell::from_array(offset);
            if roles[cell] != Role::Wall {
                self.numbers[cell] = self.cells.len() as u32;
                self.cells.push(cell);
                self.required.push(roles[cell] == Role::Open);
            }
        }
        Ok(())
    }

    /// A board of other items, each of which is one of these cells or lies at it.
    pub fn of_items(
        &self,
        items: impl ExactSizeIterator<Item = BoardItem>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let size = self.numbers.size();
        let _memory = context
            .reserve(items.len() * size_of::<(Cell, bool)>() + size.volume() * size_of::<u32>())?;
        let (mut numbers, mut cells, mut required) =
            (Grid::filled(size, WALL), Vec::new(), Vec::new());
        for (item, number) in items.zip(0..) {
            let (BoardItem::Cell(cell) | BoardItem::Required(cell) | BoardItem::Beside(cell)) =
                item;
            cells.push(self.cell(cell));
            required.push(match item {
                BoardItem::Cell(_) => self.is_required(cell),
                BoardItem::Required(_) => true,
                BoardItem::Beside(_) => false,
            });
            if !matches!(item, BoardItem::Beside(_)) {
                numbers[self.cell(cell)] = number;
            }
        }
        Ok(Self { cells, required, numbers, _memory, ..*self })
    }

    /// For each clue's cell, its piece.
    pub fn clues(&self, model: &Model) -> FxHashMap<u32, u32> {
        let clues = model.clues().iter();
        clues.filter_map(|clue| Some((self.number(clue.cell)?, clue.piece as u32))).collect()
    }

    pub fn cell_count(&self) -> u32 {
        self.cells.len() as u32
    }

    /// Where the cell with that number lies in the model's grid.
    pub fn cell(&self, number: u32) -> Cell {
        self.cells[number as usize]
    }

    /// The number of a cell, unless it is a wall or outside.
    pub fn number(&self, cell: Cell) -> Option<u32> {
        self.numbers.get(cell).filter(|&number| number != WALL)
    }

    /// Whether a tiling must cover the cell.
    pub fn is_required(&self, number: u32) -> bool {
        self.required[number as usize]
    }

    /// The cells that a tiling must cover, in ascending order.
    pub fn required_cells(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.cell_count()).filter(|&cell| self.is_required(cell))
    }

    pub fn required_count(&self) -> usize {
        self.required_cells().count()
    }

    pub fn is_all_required(&self) -> bool {
        !self.required.contains(&false)
    }

    /// A key that sorts cells, or steps between cells, into scan order.
    pub fn scan_key(&self, cell: Cell) -> [i32; 3] {
        self.axes.map(|axis| cell.to_array()[axis])
    }
}
