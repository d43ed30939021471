use crate::geometry::{Cell, Lattice, LatticeKind, Symmetry};
use crate::model::tile::Motion;

/// The connected shapes of one kind of cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Polyominoes,
    Polycubes,
    Polyhexes,
    Polyiamonds,
}

impl Family {
    pub const ALL: [Self; 4] =
        [Self::Polyominoes, Self::Polycubes, Self::Polyhexes, Self::Polyiamonds];

    /// The most cells that a built-in piece of it has.
    pub fn largest(self) -> usize {
        match self {
            Self::Polyominoes | Self::Polyiamonds => 12,
            Self::Polycubes => 8,
            Self::Polyhexes => 9,
        }
    }

    /// What the names of its numbered pieces start with.
    pub(super) fn letter(self) -> char {
        match self {
            Self::Polyominoes => 'P',
            Self::Polycubes => 'C',
            Self::Polyhexes => 'H',
            Self::Polyiamonds => 'T',
        }
    }

    pub(super) fn lattice(self) -> LatticeKind {
        match self {
            Self::Polyominoes | Self::Polycubes => LatticeKind::Square,
            Self::Polyhexes => LatticeKind::Hex,
            Self::Polyiamonds => LatticeKind::Triangle,
        }
    }

    /// The turns that a motion allows, the identity first, but for those that stand a polyomino up.
    pub(super) fn turns(self, motion: Motion) -> Vec<Symmetry> {
        let stays_flat = |turn: &Symmetry| turn.apply(Cell::new(0, 0, 1)).layer != 0;
        let turns = motion.turns(Lattice::through(self.lattice(), Cell::new(0, 0, 0)));
        turns.filter(|turn| self != Self::Polyominoes || stays_flat(turn)).collect()
    }
}
