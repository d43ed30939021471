//! The cells behind a "no solution", drawn alike for every kind.

use rustc_hash::FxHashSet;

use super::block::Block;
use super::board::Board;
use super::color::Color;
use super::key::{self, Marker};
use super::markup::point;
use crate::geometry::Cell;
use crate::report::explanation::{Explanation, Place};

/// The colour of a cell that a reason is about.
pub(crate) const COLOR: Color = Color::hex(0xf6b48a);
/// A reason lists only the first of its cells, but never fewer than this.
const SHORTEST_CUT_LIST: usize = 10_000;
const LARGEST_BADGE: f64 = 26.0;

pub(crate) struct Witness<'a> {
    explanation: Option<&'a Explanation>,
    cells: FxHashSet<Cell>,
}

impl<'a> Witness<'a> {
    pub fn new(explanation: Option<&'a Explanation>) -> Self {
        let cells = explanation.into_iter().flat_map(|explanation| &explanation.cells);
        Self { explanation, cells: cells.copied().collect() }
    }

    /// Only the cells, with no numbers on them and no key.
    pub fn without_badges(explanation: Option<&'a Explanation>) -> Self {
        Self { explanation: None, ..Self::new(explanation) }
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
        self.point_out_beside(board, |_| false)
    }

    /// The same, where some cells have words that must stay clear however small the cells are.
    pub fn point_out_beside(
        &self,
        board: &mut Board,
        has_words: impl Fn(Cell) -> bool,
    ) -> Vec<Block> {
        // On a large cell the number keeps to a corner, and leaves the middle to a label.
        let is_roomy = board.unit() >= 42.0;
        let size = if is_roomy { 18.0 } else { board.unit().clamp(18.0, LARGEST_BADGE) };
        let shift = if is_roomy { (board.unit() - size) / 2.0 - 1.0 } else { 0.0 };
        let mut meanings = Vec::from_iter(self.labels().map(|(_, words)| words));
        meanings.dedup();
        for (cell, words) in self.labels() {
            let number = meanings.iter().take_while(|&&other| other != words).count() + 1;
            if board.shows(cell) {
                let is_crowded = !is_roomy && has_words(cell);
                let (size, shift) =
                    if is_crowded { (14.0, board.unit() * 0.4) } else { (size, shift) };
                let middle = board.middle(cell) + point(-shift, -shift);
                board.add(&Marker::Badge(number).draw(middle, size));
            }
        }
        let badges =
            meanings.iter().zip(1..).map(|(words, number)| Marker::Badge(number).meaning(words));
        let has_more = self.needs_rulers() && self.cells.len() > self.labels().count();
        badges.chain(has_more.then(|| self.meaning(COLOR, "cells in question"))).collect()
    }

    /// The key's entry for the cells, which says how many they are if there may be more.
    pub fn meaning(&self, color: Color, cells: &str) -> Block {
        match self.cells.len() {
            ..SHORTEST_CUT_LIST => key::swatch(color, cells),
            count => key::swatch(color, &format!("the first {count} {cells}")),
        }
    }

    fn labels(&self) -> impl Iterator<Item = (Cell, &'a str)> {
        let labels = self.explanation.into_iter().flat_map(|explanation| &explanation.labels);
        labels.filter_map(|(place, words)| match *place {
            Place::Cell(cell) => Some((cell, words.as_str())),
            _ => None,
        })
    }
}
