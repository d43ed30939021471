use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::geometry::{Cell, Color, Grid};

/// The colours of a puzzle: what they are called, where the board has them, and which match.
#[derive(Clone, Debug, Default)]
pub struct Colors {
    /// Each colour of the board or of a piece, with its symbol, in ascending order.
    pub names: Vec<(Color, Arc<str>)>,
    /// Of the board's size, unless it is all plain.
    pub board: Option<Grid<Color>>,
    /// A colour of a piece, and another colour of the board that it may lie on.
    pub allowed: FxHashSet<(Color, Color)>,
}

impl Colors {
    /// The colour of a cell of the board.
    pub fn at(&self, cell: Cell) -> Color {
        self.board.as_ref().map_or(Color::PLAIN, |board| board[cell])
    }

    /// Whether a piece's cell of this colour may lie on that cell of the board.
    pub(crate) fn may_lie(&self, color: Color, cell: Cell) -> bool {
        let under = self.at(cell);
        color.is_plain()
            || under.is_plain()
            || color == under
            || self.allowed.contains(&(color, under))
    }

    /// The symbol of a colour, unless it is plain.
    pub fn name(&self, color: Color) -> Option<&str> {
        let index = self.names.binary_search_by_key(&color, |&(known, _)| known).ok()?;
        Some(&self.names[index].1)
    }
}
