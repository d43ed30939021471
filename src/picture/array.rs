//! An array as a picture, whose symbols are its elements.

use std::sync::Arc;

use super::split::Split;
use super::{Reading, Symbols};
use crate::diagnostic::{Code, Finding};
use crate::source::{Array, Elements, FileId, MOST_DIFFERENT, lines};

impl Reading {
    /// `listing` is the text of `file`, which stands for the array in diagnostics.
    pub fn of_array(array: &Array, file: FileId, listing: &str) -> Self {
        let mut lines = lines(listing).map(|line| file.span(line));
        let name = lines.next().expect("a listing starts with the name");
        let Elements::Few(tallies, cells) = &array.0 else {
            let message = format!(
                "this array has more different elements than the limit of {MOST_DIFFERENT} for a map"
            );
            let finding = Finding::new(Code::LimitExceeded, message)
                .label(name, "too many symbols")
                .help("the grid of `cost NAME` or `weight NAME` may hold any number of them");
            return Self { findings: vec![finding], ..Self::default() };
        };
        let mut symbols = Symbols::default();
        let indices = Vec::from_iter(
            (tallies.iter().zip(lines))
                .map(|(tally, line)| symbols.add_many(&tally.symbol, line, tally.count)),
        );
        let grid = match symbols.all().len() == tallies.len() {
            true => Arc::clone(cells),
            false => Arc::new(cells.map(|tally| indices[tally as usize])),
        };
        Self { symbols, grid: Some(grid), split: Split::Bars, ..Self::default() }
    }
}
