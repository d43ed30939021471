//! How large cells are drawn.

use super::board::Room;
use super::cell_size::PRINTED_WIDTH;
use crate::geometry::Size;

/// A question's grid grows to show what it must, unless it then passes about eight pages.
const LONGEST_GROWN: f64 = 2_700.0;
const LARGEST_GROWN: f64 = 4e6;

/// What the size of a puzzle's pictures depends on.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// The side of a cell in pixels, if the user has set it.
    pub cell: Option<f64>,
    /// How many runs the puzzle has.
    pub runs: usize,
    /// Whether the sheet is a worksheet or its key, and so as wide as paper.
    pub is_for_class: bool,
    /// For a question, the side at which a cell shows all that it must.
    pub least_cell: Option<f64>,
}

impl Scale {
    /// The room for a grid of this size, given what it would get by itself on a screen.
    pub fn fit(self, room: Room, size: Size) -> Room {
        // A board's rulers and outline stand outside its room.
        let paper = if self.is_for_class { PRINTED_WIDTH - 32.0 } else { f64::INFINITY };
        let width = room.width.min(paper);
        let [rows, columns, layers] = size.to_array().map(|extent| extent as f64 + 1.0);
        let least = self.least_cell.map(|side| {
            let fits = rows.max(columns) * side <= LONGEST_GROWN
                && size.volume() as f64 * side * side <= LARGEST_GROWN;
            if fits && self.cell.is_none() { side } else { 0.0 }
        });
        if let Some(unit) = self.cell {
            let (width, height) = (width.max(unit * columns), unit * rows * layers);
            return Room { unit, width, height, least };
        }
        let largest = match self.runs {
            ..=1 => room.unit,
            2..=4 => 44.0,
            5..=12 => 30.0,
            _ => 20.0,
        };
        Room { unit: room.unit.min(largest), width, least, ..room }
    }

    /// Whether so many runs share the sheet that each shows only what matters most.
    pub fn is_crowded(self) -> bool {
        self.runs > 4
    }
}
