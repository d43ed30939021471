//! What the queries about taking a tiling apart ask, and what they give.

use super::{Distinct, Query, Tiling};
use crate::geometry::Direction;

/// A query about the tilings of cubes whose pieces can all be slid free of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separable {
    Find,
    Count {
        distinct: Distinct,
    },
    /// The limit is at least 1.
    List {
        distinct: Distinct,
        limit: Option<u64>,
    },
    HighestLevel,
}

impl Separable {
    /// The same query without the word `separable`, if there is one.
    pub fn plain(self) -> Option<Query> {
        match self {
            Self::Find => Some(Query::Find),
            Self::Count { distinct } => Some(Query::Count { distinct }),
            Self::List { distinct, limit } => Some(Query::List { distinct, limit }),
            Self::HighestLevel => None,
        }
    }
}

/// A tiling, with the moves that take it apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disassembly {
    pub tiling: Tiling,
    /// Parts that have been separated are far apart, and no later move takes pieces of both.
    pub moves: Vec<Move>,
}

/// Some pieces slide together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Places in the tiling, in ascending order.
    pub pieces: Vec<usize>,
    pub direction: Direction,
    /// In cells. Without one it goes on for ever, and so separates the pieces from the rest.
    pub distance: Option<u32>,
}

impl Disassembly {
    /// The number of moves up to and including the first that separates, or 0 if none does.
    pub fn level(&self) -> usize {
        self.stages().next().map_or(0, <[Move]>::len)
    }

    /// The moves in runs that each end with a separation.
    pub fn stages(&self) -> impl Iterator<Item = &[Move]> {
        self.moves.split_inclusive(|step| step.distance.is_none())
    }
}
