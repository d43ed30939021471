use std::sync::Arc;

use crate::geometry::{Color, LatticeKind, Shape, Size};

/// A shape that is not built until a run needs it, if it is only a size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Figure {
    Block(Size),
    /// Never a full block of plain squares.
    Drawn(Arc<Shape>),
}

impl Figure {
    pub fn of(shape: Shape) -> Self {
        if shape.is_plain_square() && shape.area() == shape.size().volume() {
            Self::Block(shape.size())
        } else {
            Self::Drawn(Arc::new(shape))
        }
    }

    pub fn area(&self) -> usize {
        match self {
            Self::Block(size) => size.volume(),
            Self::Drawn(shape) => shape.area(),
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Block(size) => *size,
            Self::Drawn(shape) => shape.size(),
        }
    }

    /// The most places in the box around any of its turns. A row of hexagons can lie diagonally.
    pub fn room_to_turn(&self) -> usize {
        let size = self.size();
        let reach = size.rows + size.columns / 2 + 1;
        match self.lattice() {
            LatticeKind::Square => size.volume(),
            LatticeKind::Sphere => size.to_array().iter().sum::<usize>().saturating_pow(3),
            LatticeKind::Hex | LatticeKind::Triangle => reach.saturating_mul(2 * reach),
        }
    }

    pub fn lattice(&self) -> LatticeKind {
        match self {
            Self::Block(_) => LatticeKind::Square,
            Self::Drawn(shape) => shape.lattice().kind(),
        }
    }

    /// The colour of each cell, or nothing if all are plain.
    pub fn colors(&self) -> &[Color] {
        match self {
            Self::Block(_) => &[],
            Self::Drawn(shape) => shape.colors(),
        }
    }

    pub fn build(&self) -> Arc<Shape> {
        match self {
            Self::Block(size) => Arc::new(Shape::block(*size)),
            Self::Drawn(shape) => Arc::clone(shape),
        }
    }
}
