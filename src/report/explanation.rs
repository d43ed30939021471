//! A reason for "no solution", in words.

use crate::geometry::{Cell, Grid};

/// The most cells that an explanation lists, or gives scores to.
pub(super) const MOST_CELLS: usize = 1 << 20;

/// A reason in words, with the places that it points at.
#[derive(Clone, Debug, Default)]
pub(crate) struct Explanation {
    pub code: &'static str,
    /// One line in lower case, without a full stop.
    pub message: String,
    pub help: Option<String>,
    /// A few places to mark on the spec's text, the most telling first.
    pub labels: Vec<(Place, String)>,
    /// The cells behind the reason, for records and pictures.
    pub cells: Vec<Cell>,
    /// For a colouring with scores, the score of each cell that is part of the board.
    pub scores: Option<Grid<Option<i64>>>,
    /// The cells as a picture in text, each line with its line end.
    pub drawing: Option<String>,
    /// The argument that leads to the message, a line for each step.
    pub steps: Vec<String>,
}

/// Something in a model that its spec has a place for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    Cell(Cell),
    Grid,
    /// Where the piece with this index is put in play.
    Piece(usize),
    /// The `into` statement with this index.
    Target(usize),
    /// The `choose` statement.
    Choose,
    Query,
}
