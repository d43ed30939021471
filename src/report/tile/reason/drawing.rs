//! A board in text with a symbol on each cell, for a reader to check a colouring on.

use anstyle::Style;

use crate::geometry::{Cell, Size};
use crate::model::tile::{Model, Role};
use crate::report::terminal::grid::{self, GridStyle};
use crate::report::terminal::{CellText, Paint};

/// The part of a larger board that is drawn.
const LARGEST_DRAWING: Size = Size::new(24, 36, 8);

/// The words that introduce it, and then the board. `symbol` is not asked about walls.
pub(super) fn drawing(model: &Model, words: &str, symbol: &dyn Fn(Cell) -> String) -> String {
    let board = model.board();
    let symbol = |cell| if board[cell] == Role::Wall { "#".into() } else { symbol(cell) };
    let (whole, largest) = (board.size().to_array(), LARGEST_DRAWING.to_array());
    let [rows, columns, layers] = std::array::from_fn(|axis| whole[axis].min(largest[axis]));
    let size = Size::new(rows, columns, layers);
    let mut text = String::from(words);
    if size != board.size() {
        text += &format!(", shown for the first {size} of the board");
    }
    let lines = grid::draw(model.footprint(), size, GridStyle::Spec, Paint::Plain, &|cell| {
        CellText { text: symbol(cell), style: Style::new(), region: None }
    });
    lines.iter().fold(text + ":\n\n", |text, line| text + "  " + line + "\n")
}
