//! The cells behind a "no solution", drawn alike for every kind.

use rustc_hash::FxHashSet;

use super::block::Block;
use super::board::Board;
use super::color::Color;
use super::key::{self, Marker};
use super::markup::point;
use crate::geometry::Cell;
use crate::report::reason::{Explanation, Place};

/// The colour of a cell that a reason is about.
pub(super) const COLOR: Color = Color::hex(0xf6b48a);
const LARGEST_BADGE: f64 = 26.0;

pub(super) struct Witness<'a> {
    explanation: Option<&'a Explanation>,
    cells: FxHashSet<Cell>,
}

impl<'a> Witness<'a> {
    pub fn new(explanation: Option<&'a Explanation>) -> Self {
        let cells = explanation.into_iter().flat_map(|explanation| &explanation.cells);
        Self { explanation, cells: cells.copied().collect() }
    }

    pub fn includes(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    /// Whether a reader has to find cells by their rows and columns.
    pub fn needs_rulers(&self) -> bool {
        self.labels().next().is_some()
    }

    /// Numbers the cells that the reason has words for, and gives the key to them.
    pub fn point_out(&self, board: &mut Board) -> Vec<Block> {
        // On a large cell the number keeps to a corner, and leaves the middle to a label.
        let size = board.unit().clamp(18.0, LARGEST_BADGE);
        let shift = if board.unit() > 1.8 * size { (board.unit() - size) / 2.0 - 2.0 } else { 0.0 };
        let mut key = Vec::new();
        for (number, (cell, words)) in (1..).zip(self.labels()) {
            if board.shows(cell) {
                let middle = board.middle(cell) + point(-shift, -shift);
                board.add(&Marker::Badge(number).draw(middle, size));
            }
            key.push(Marker::Badge(number).meaning(words));
        }
        if self.cells.len() > key.len() && !key.is_empty() {
            key.push(key::swatch(COLOR, "the cells in question"));
        }
        key
    }

    fn labels(&self) -> impl Iterator<Item = (Cell, &'a str)> {
        let labels = self.explanation.into_iter().flat_map(|explanation| &explanation.labels);
        labels.filter_map(|(place, words)| match *place {
            Place::Cell(cell) => Some((cell, words.as_str())),
            _ => None,
        })
    }
}
