use std::sync::Arc;

use crate::geometry::{Lattice, Shape, Size, Symmetry};

/// A piece in play. It need not be connected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub name: Arc<str>,
    pub shape: Arc<Shape>,
    pub motion: Motion,
    pub copies: Copies,
}

impl Piece {
    /// The symmetries of its lattice that its motion allows, the identity first.
    pub fn turns(&self) -> impl Iterator<Item = Symmetry> + Clone + use<> {
        self.motion.turns_of(&self.shape)
    }
}

/// A piece that is only shown, and whose cells may be too many to build.
pub trait NamedShape {
    fn name(&self) -> &str;
    fn size(&self) -> Size;
    fn shape(&self) -> Arc<Shape>;
}

/// How many copies of a piece a tiling uses. `least` is never above `most`; both may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Copies {
    pub least: u64,
    pub most: Option<u64>,
}

impl Copies {
    pub const ONE: Self = Self { least: 1, most: Some(1) };
    pub const ANY: Self = Self { least: 0, most: None };
}

/// How a piece may turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    /// Any rotation in space.
    Free,
    /// Only within the plane.
    OneSided,
    /// Not at all.
    Fixed,
}

impl Motion {
    /// The rotations that it allows, the identity first.
    pub fn turns(self, lattice: Lattice) -> impl Iterator<Item = Symmetry> + Clone {
        lattice.symmetries().filter(move |&symmetry| match self {
            Self::Free => lattice.turns_in_space(symmetry),
            Self::OneSided => lattice.turns_in_plane(symmetry),
            Self::Fixed => symmetry == Symmetry::IDENTITY,
        })
    }

    /// The same for one shape. Half a turn in a slanted plane of balls fits, though it is no
    /// rotation of the whole lattice. It does to a flat shape what a reflection does.
    pub fn turns_of(self, shape: &Shape) -> impl Iterator<Item = Symmetry> + Clone + use<> {
        let lattice = shape.lattice();
        let mirrors = self == Self::Free && lattice == Lattice::SPHERE && shape.is_planar();
        self.turns(lattice)
            .chain(lattice.symmetries().filter(move |turn| mirrors && !turn.is_rotation()))
    }

    /// The least turn of a shape: equal for two shapes when this motion takes one to the other.
    pub fn canonical(self, shape: &Shape) -> Shape {
        let turned = self.turns_of(shape).map(|turn| shape.transformed(turn));
        turned.min().expect("every motion allows the identity")
    }
}
