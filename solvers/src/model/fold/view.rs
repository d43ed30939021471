//! A cube as someone who holds it sees it.

use super::{Face, Folding};
use crate::geometry::Side;

/// A label that is to show on a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    pub side: Side,
    pub label: String,
}

/// Six squares folded into a cube, printed side out, and turned some way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View(pub Folding);

impl View {
    pub fn face(&self, side: Side) -> Face {
        let mut faces = self.0.faces.iter();
        *faces.find(|face| face.side == side.direction()).expect("a cube has every side")
    }
}
