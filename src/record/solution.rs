use serde::{Deserialize, Serialize};

use super::{Cell, Reason};
pub use crate::geometry::Direction;

/// One solution, which a verifier has checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Solution {
    /// Of a tile puzzle.
    Tiling(Tiling),
    /// Of a fold puzzle with a net.
    Folding(Folding),
    /// Of a net query.
    Net(Net),
    /// Of a spread puzzle.
    Spread(Spread),
    /// No solution: the most that a stopped `find` of a tile puzzle had laid without overlaps.
    PartialTiling(Tiling),
    /// Of `find view` and `list views`.
    View(View),
}

/// Pieces on a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tiling {
    /// One for each copy of a piece that is used.
    pub placements: Vec<Placement>,
    /// For a best tiling, the scores that show that none is better, where small ones do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<Reason>,
    /// For a separable tiling, the fewest moves up to and including the first that separates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<usize>,
    /// For a separable tiling, the moves that take it apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<Move>>,
}

/// Some pieces of a tiling slide together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// Their places among the tiling's placements, from 1.
    pub pieces: Vec<usize>,
    /// The way that they slide.
    pub direction: Direction,
    /// In cells. Without one it goes on for ever, and separates them from the rest.
    pub distance: Option<u32>,
}

/// One copy of a piece on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placement {
    /// The piece's name.
    pub piece: String,
    /// The cells that it covers.
    pub cells: Vec<Cell>,
    /// If the piece has colours, the one that lies on each of the cells, unless it is plain there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub colors: Vec<Option<String>>,
    /// Whether it is one of a challenge's givens, or one that `find forced` counts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub given: bool,
}

/// A net laid on one solid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Folding {
    /// The solid's rows, columns and layers.
    pub size: [u32; 3],
    /// One for each square of the net.
    pub faces: Vec<Face>,
    /// The pairs of edges to glue.
    pub seams: Vec<[Edge; 2]>,
    /// Whether the side of the paper that the reader sees ends up outside.
    pub printed_side_out: bool,
}

/// Where one square of a net lands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Face {
    /// The square, in the net.
    pub cell: Cell,
    /// Its symbol.
    pub label: String,
    /// The solid's cell that it lies on.
    pub cube: Cell,
    /// The way that it faces.
    pub side: Direction,
    /// The way that its north edge points.
    pub top: Direction,
}

/// One edge of one square of a net.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edge {
    /// The square.
    pub cell: Cell,
    /// Which of its edges, as the net lies flat.
    pub edge: Direction,
}

/// The label on each side of a cube that is turned some way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// On top.
    pub top: String,
    /// Underneath.
    pub bottom: String,
    /// Towards the viewer.
    pub front: String,
    /// Away from the viewer.
    pub back: String,
    /// On the viewer's left.
    pub left: String,
    /// On the viewer's right.
    pub right: String,
}

/// A net that folds into every solid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Net {
    /// `#` is a square and `.` a gap.
    pub rows: Vec<String>,
}

/// A choice that attains a spread's value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spread {
    /// The cells that become sources.
    pub chosen: Vec<Cell>,
    /// The cells that become walls.
    pub walls: Vec<Cell>,
    /// For `find path`, and `minimize time` with one target, the route from its source to its target.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<Cell>,
}
