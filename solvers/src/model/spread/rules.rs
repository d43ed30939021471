//! How the spread moves, what may be chosen, and what must be reached.

use super::Role;
use crate::geometry::{Cell, Lattice, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// How many cells are chosen: 0 without `choose K`.
    pub choose: usize,
    pub anywhere: bool,
    pub reach_candidates: bool,
    pub reach_largest_region: bool,
    pub moves: Moves,
}

impl Rules {
    /// Whether cells with this role may be chosen as sources.
    pub fn may_choose(self, role: Role) -> bool {
        role.is_candidate() || self.anywhere && role != Role::Wall && !role.is_source()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    #[default]
    Orthogonal,
    King,
    /// A diagonal move needs every cell of the block that it spans.
    KingWithoutCorners,
    Knight,
}

impl Moves {
    /// The steps of one move from the cells of each [`parity`](Self::parity).
    pub fn steps_on(self, lattice: Lattice, size: Size) -> [Vec<Cell>; 2] {
        [0, 1].map(|column| match lattice.is_square() {
            true => self.steps(size),
            false => lattice.steps(Cell::new(0, column, 0)).to_vec(),
        })
    }

    /// Cells of one parity have the same steps. On triangles, the two point up and down.
    #[inline]
    pub fn parity(cell: Cell) -> usize {
        ((cell.row + cell.column) & 1) as usize
    }

    /// The steps of one move among squares or cubes, which stay in the layer if there is only one.
    pub fn steps(self, size: Size) -> Vec<Cell> {
        let is_move = |step: &Cell| {
            let squared_length: i32 = step.to_array().map(|along| along * along).iter().sum();
            match self {
                Self::Orthogonal => squared_length == 1,
                Self::King | Self::KingWithoutCorners => (1..=3).contains(&squared_length),
                Self::Knight => squared_length == 5,
            }
        };
        let nearby = Size::new(5, 5, 5).cells().map(|cell| cell - Cell::new(2, 2, 2));
        nearby.filter(|step| size.layers > 1 || step.layer == 0).filter(is_move).collect()
    }
}
