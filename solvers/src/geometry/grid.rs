use std::ops::{Index, IndexMut};

use super::{Cell, Size};

/// A value for each cell of a box.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// The grid with these values in reading order, one for each cell.
    pub fn new(size: Size, values: Vec<T>) -> Self {
        assert_eq!(size.volume(), values.len(), "a grid has one value for each cell");
        Self { size, values }
    }

    pub fn filled(size: Size, value: T) -> Self {
        Self { size, values: vec![value; size.volume()] }
    }

    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The values in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The value at a cell, unless the cell is outside.
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.size.contains(cell).then(|| self[cell])
    }

    /// Each cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> + Clone {
        self.size.cells().zip(self.values.iter().copied())
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().copied().map(convert).collect() }
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    /// How many cells hold the value.
    pub fn count(&self, wanted: T) -> usize {
        self.values.iter().filter(|&&value| value == wanted).count()
    }

    /// The cells that hold the value, in reading order.
    pub fn cells_with(&self, wanted: T) -> impl Iterator<Item = Cell> + Clone {
        let numbered = self.values.iter().enumerate();
        numbered.filter(move |&(_, &value)| value == wanted).map(|(index, _)| self.size.cell(index))
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        debug_assert!(self.size.contains(cell));
        &self.values[self.size.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        debug_assert!(self.size.contains(cell));
        &mut self.values[self.size.index(cell)]
    }
}

impl<T: Copy> Grid<T> {
    /// Reads `"..#/.#.|###/###"`: `/` parts rows and `|` layers.
    pub fn drawn(picture: &str, read: impl FnMut(char) -> T) -> Self {
        let layers = picture.split('|').count();
        let rows = picture.split('|').next().unwrap().split('/').count();
        let values: Vec<T> = picture.chars().filter(|c| !"/|".contains(*c)).map(read).collect();
        Self::new(Size::new(rows, values.len() / rows / layers, layers), values)
    }
}
