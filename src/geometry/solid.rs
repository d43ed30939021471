//! Which polycubes have a surface that a net can fold onto.

use super::{Cell, Shape};

/// Why a polycube's surface is not one sheet without pinches. Cells count within the shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// These two cubes are in different parts.
    Disconnected(Cell, Cell),
    /// This empty cell is sealed inside.
    Hollow(Cell),
    /// The surface touches itself along the edge between these two cubes.
    PinchedEdge(Cell, Cell),
    /// The surface touches itself at a corner of this cube.
    PinchedCorner(Cell),
}

/// The number of unit squares on the solid's surface, or its first flaw.
pub(crate) fn surface_area(solid: &Shape) -> Result<usize, Flaw> {
    let _ = solid;
    todo!()
}
