//! Where cells touch.

use super::{Cell, Lattice, LatticeKind};

/// What two cells must share to touch. Hexagons and balls that meet at all share a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// An edge, or in layers a face.
    Side,
    /// Any point.
    Corner,
}

/// A point at which some cells all touch each other, in twelfths of a row, a column and a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Contact(pub Cell);

impl Contact {
    /// The middle of a cell, where it meets no other.
    pub fn within(cell: Cell) -> Self {
        Self(Cell::from_array(cell.to_array().map(|value| 12 * value)))
    }
}

#[rustfmt::skip]
mod offsets {
    type Offsets = &'static [[i32; 3]];

    /// For a cube, those of a square come first.
    pub const FACES: Offsets = &[[-6, 0, 0], [0, -6, 0], [0, 6, 0], [6, 0, 0], [0, 0, -6], [0, 0, 6]];
    pub const CORNERS: Offsets = &[
        [-6, -6, 6], [-6, 6, 6], [6, -6, 6], [6, 6, 6], [-6, -6, -6], [-6, 6, -6], [6, -6, -6], [6, 6, -6],
    ];
    pub const HEXAGON: Offsets = &[[-8, 0, 0], [-4, -12, 0], [-4, 12, 0], [4, -12, 0], [4, 12, 0], [8, 0, 0]];
    pub const UP_SIDES: Offsets = &[[0, -6, 0], [0, 6, 0], [6, 0, 0]];
    pub const DOWN_SIDES: Offsets = &[[-6, 0, 0], [0, -6, 0], [0, 6, 0]];
    pub const UP_CORNERS: Offsets = &[[-6, 0, 0], [6, -12, 0], [6, 12, 0]];
    pub const DOWN_CORNERS: Offsets = &[[-6, -12, 0], [-6, 12, 0], [6, 0, 0]];
    /// The hollows between four balls.
    pub const BALL: Offsets = &[
        [-9, -3, 6], [3, -3, 6], [-3, -9, 6], [-3, 3, 6], [-3, 3, -6], [9, 3, -6], [3, -3, -6], [3, 9, -6],
    ];
}

impl Lattice {
    /// Two cells touch if they have one of these in common. Where all cells lie in one layer, fewer
    /// are enough.
    pub fn contacts(
        self,
        cell: Cell,
        touch: Touch,
        is_flat: bool,
    ) -> impl Iterator<Item = Contact> {
        let offsets = match (self.kind(), touch, self.points_up(cell)) {
            (LatticeKind::Square, Touch::Side, _) => offsets::FACES,
            (LatticeKind::Square, Touch::Corner, _) => offsets::CORNERS,
            (LatticeKind::Hex, ..) => offsets::HEXAGON,
            (LatticeKind::Triangle, Touch::Side, true) => offsets::UP_SIDES,
            (LatticeKind::Triangle, Touch::Side, false) => offsets::DOWN_SIDES,
            (LatticeKind::Triangle, Touch::Corner, true) => offsets::UP_CORNERS,
            (LatticeKind::Triangle, Touch::Corner, false) => offsets::DOWN_CORNERS,
            (LatticeKind::Sphere, ..) => offsets::BALL,
        };
        let count = if is_flat && !self.is_staggered() { 4 } else { offsets.len() };
        let Contact(middle) = Contact::within(cell);
        offsets[..count].iter().map(move |&offset| Contact(middle + Cell::from_array(offset)))
    }

    /// The cells that touch this one, from their coordinates and without any [`Contact`].
    pub fn touching(self, cell: Cell, touch: Touch) -> impl Iterator<Item = Cell> {
        let is_near = move |&step: &Cell| match (self.kind(), touch) {
            (LatticeKind::Square, Touch::Corner) => step.column.abs() < 2,
            (LatticeKind::Triangle, Touch::Corner) => {
                let past_tip = if self.points_up(cell) { -1 } else { 1 };
                step.layer == 0 && (step.row != past_tip || step.column.abs() < 2)
            }
            _ => self.steps(cell).contains(&step),
        };
        let steps =
            (0..45).map(|index| Cell::new(index / 5 % 3 - 1, index % 5 - 2, index / 15 - 1));
        steps.filter(|&step| step != Cell::ORIGIN).filter(is_near).map(move |step| cell + step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Size;

    #[test]
    fn cells_touch_just_where_they_have_a_contact_in_common() {
        use LatticeKind::{Hex, Sphere, Square, Triangle};
        for (kind, counts) in
            [(Square, [6, 26]), (Hex, [6, 6]), (Triangle, [3, 12]), (Sphere, [12, 12])]
        {
            let lattice = Lattice::through(kind, Cell::ORIGIN);
            for (touch, count) in [Touch::Side, Touch::Corner].into_iter().zip(counts) {
                assert_eq!(lattice.touching(Cell::ORIGIN, touch).count(), count);
                for layers in [1, if lattice.is_staggered() { 1 } else { 3 }] {
                    let cells = Size::new(4, 6, layers).cells().filter(|&it| lattice.has_place(it));
                    let contacts = |cell| lattice.contacts(cell, touch, layers == 1);
                    for (a, b) in cells.clone().flat_map(|a| cells.clone().map(move |b| (a, b))) {
                        let meet = contacts(a).any(|one| contacts(b).any(|other| one == other));
                        assert_eq!(meet, a == b || lattice.touching(a, touch).any(|it| it == b));
                    }
                }
            }
        }
    }
}
