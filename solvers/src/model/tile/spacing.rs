use super::Placement;
use crate::geometry::Touch;

/// A rule that pieces do not touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spacing {
    pub touch: Touch,
    /// Whether it holds only between the copies of one piece.
    pub is_for_alike: bool,
}

impl Spacing {
    /// Whether it holds between these two.
    pub fn holds_between(self, one: &Placement, other: &Placement) -> bool {
        !self.is_for_alike || one.piece == other.piece
    }
}
