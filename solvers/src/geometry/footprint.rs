use std::sync::Arc;

use super::{Cell, Grid, Lattice, Shape};

/// The lattice of a grid, and which of its places are cells.
///
/// A grid of squares has a cell at every place. Among hexagons or triangles, a space in the picture
/// is no cell at all: a solver takes it for a wall, but it has no label and is not drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    lattice: Lattice,
    is_cell: Option<Arc<Grid<bool>>>,
}

impl Footprint {
    pub fn new(lattice: Lattice, is_cell: Grid<bool>) -> Self {
        Self { lattice, is_cell: Some(Arc::new(is_cell)) }
    }

    /// That of a grid whose cells are those of a shape.
    pub fn of(shape: &Shape) -> Self {
        match shape.lattice() {
            Lattice::SQUARE => Self::default(),
            lattice => Self::new(lattice, shape.solid().clone()),
        }
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// How many places of the grid are no cells.
    pub fn spaces(&self) -> usize {
        self.is_cell.as_ref().map_or(0, |is_cell| is_cell.count(false))
    }

    /// Whether a place is a hexagon, a triangle or a ball with no cell beyond one of its sides.
    /// In a single layer, only the sides within it count.
    pub fn is_on_border(&self, place: Cell) -> bool {
        let is_flat = self.is_cell.as_ref().is_none_or(|is_cell| is_cell.size().layers == 1);
        let mut around =
            self.lattice.neighbours(place).filter(|next| !is_flat || next.layer == place.layer);
        self.has(place) && !around.all(|next| self.has(next))
    }

    /// Whether a place within the grid is a cell, if only a wall.
    pub fn has(&self, place: Cell) -> bool {
        self.is_cell.as_ref().is_none_or(|is_cell| is_cell.get(place) == Some(true))
    }
}
