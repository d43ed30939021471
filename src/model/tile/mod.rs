//! Cover a board with pieces.

pub(crate) mod catalog;
mod piece;
mod reason;

pub(crate) use piece::{Copies, Motion, Piece};
pub(crate) use reason::{AreaGap, Claim, Coloring, Progression, Rate, Reason};

use crate::geometry::{Cell, Grid};

/// A board and the pieces in play.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    board: Grid<Role>,
    pieces: Vec<Piece>,
    clues: Vec<Clue>,
}

impl Model {
    /// Each clue names one of the pieces; its cell becomes open, whatever it was.
    pub fn new(mut board: Grid<Role>, pieces: Vec<Piece>, clues: Vec<Clue>) -> Self {
        for clue in &clues {
            assert!(clue.piece < pieces.len(), "a clue names a piece in play");
            board[clue.cell] = Role::Open;
        }
        Self { board, pieces, clues }
    }

    /// The board after `leave` has made walls and `allow gaps` has made cells optional.
    pub fn board(&self) -> &Grid<Role> {
        &self.board
    }

    /// The pieces in play. Their names differ; their shapes need not.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// At most one for each cell.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// Must be covered.
    Open,
    /// Must not be covered.
    Wall,
    /// May be covered.
    Optional,
}

/// A cell that a copy of one piece must cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clue {
    pub cell: Cell,
    /// An index into the model's pieces.
    pub piece: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    Find,
    Count {
        distinct: bool,
    },
    /// The limit is at least 1.
    List {
        distinct: bool,
        limit: Option<u64>,
    },
}

impl Query {
    /// Whether tilings that a symmetry of the puzzle maps onto each other are one.
    pub fn is_distinct(self) -> bool {
        matches!(self, Self::Count { distinct: true } | Self::List { distinct: true, .. })
    }

    /// The number of tilings that settles it, unless it needs them all.
    pub fn limit(self) -> Option<u64> {
        match self {
            Self::Find => Some(1),
            Self::Count { .. } => None,
            Self::List { limit, .. } => limit,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tiling {
    pub placements: Vec<Placement>,
}

/// One copy of a piece on the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Placement {
    /// An index into the model's pieces.
    pub piece: usize,
    /// In reading order.
    pub cells: Vec<Cell>,
}
