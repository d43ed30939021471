//! A cube as someone who holds it sees it.

use super::{Arrow, Face, Folding, Net};
use crate::geometry::{Direction, Side};

/// A label that is to show on a side. An arrow is spelt as [`Arrow::turned`] spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    pub side: Side,
    pub label: String,
}

/// Six squares folded into a cube, printed side out, and turned some way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View(pub Folding);

/// A label as it looks on a side, where its square's top edge points some way. Only an arrow changes.
pub fn label_seen(label: &str, side: Side, top: Direction) -> &str {
    let (up, right) = (side.upright(), side.rightward());
    let clockwise = [up, right, up.opposite(), right.opposite()];
    let quarters = clockwise.iter().position(|way| way.direction() == top).unwrap_or(0);
    Arrow::of(label).map_or(label, |arrow| arrow.turned(quarters))
}

impl View {
    /// What a side shows.
    pub fn label<'a>(&self, net: &'a Net, side: Side) -> &'a str {
        let face = self.face(side);
        label_seen(net.label(face.cell).unwrap_or_default(), side, face.top)
    }

    pub fn face(&self, side: Side) -> Face {
        let mut faces = self.0.faces.iter();
        *faces.find(|face| face.side == side.direction()).expect("a cube has every side")
    }
}
