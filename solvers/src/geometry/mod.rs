//! Lattices, cells, grids, symmetries and shapes.
//!
//! A *cell* is a unit cube, and a flat grid is one layer of them. Rows run south, columns east
//! and layers up, towards a reader of the page, so the three axes are right-handed.
//! A hexagon or a triangle is known by its row and column on the page; see [`Lattice`].
//! Everything here counts from 0; only what a user reads or writes counts from 1.

mod bounds;
mod cell;
mod color;
mod contact;
mod direction;
mod footprint;
mod grid;
mod lattice;
mod regular;
mod shape;
mod side;
mod size;
pub mod solid;
mod symmetry;

pub use bounds::bounding_box;
pub use cell::Cell;
pub use color::Color;
pub use contact::{Contact, Touch};
pub use direction::Direction;
pub use footprint::Footprint;
pub use grid::Grid;
pub use lattice::{Lattice, LatticeKind};
pub use regular::RegularShape;
pub use shape::Shape;
pub use side::Side;
pub use size::Size;
pub use symmetry::Symmetry;

/// The most cells that a shape may span, and the most squares that a surface may have.
pub const MAX_CELLS: usize = 1 << 24;
