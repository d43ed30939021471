//! What was understood of a puzzle.

use anstyle::Style;

use super::grid::{self, GridStyle};
use super::{CellText, Paint, fits};
use crate::geometry::{Cell, Footprint, Size};
use crate::words::printable;

/// A grid that takes more room than this is only summed up.
const WIDEST: usize = 72;
const TALLEST: usize = 16;

#[derive(Default)]
pub(crate) struct Understood {
    /// A sentence each, without line ends. The first says how the grid was read.
    pub facts: Vec<String>,
    /// The grid as it was read and its key, if it is small and not all alike.
    pub drawing: Vec<String>,
}

/// The lines that show each cell's symbol. A symbol with a meaning gets an entry in the key.
pub(crate) fn small_grid<'a>(
    footprint: &Footprint,
    size: Size,
    symbol: impl Fn(Cell) -> (&'a str, &'a str),
) -> Vec<String> {
    if size.volume() > WIDEST * TALLEST {
        return Vec::new();
    }
    let mut key: Vec<(&str, &str)> = Vec::new();
    for entry in size.cells().filter(|&cell| footprint.has(cell)).map(&symbol) {
        key.extend((!key.contains(&entry)).then_some(entry));
    }
    let text = |cell| CellText {
        text: printable(symbol(cell).0).into(),
        style: Style::new(),
        region: Some(0),
    };
    let mut lines = grid::draw(footprint, size, GridStyle::Tiles, Paint::Plain, &text);
    if key.len() < 2 || lines.len() > TALLEST || !fits(&lines, WIDEST) {
        return Vec::new();
    }
    let entries = key.iter().filter(|(_, meaning)| !meaning.is_empty());
    let entries = Vec::from_iter(entries.map(|(symbol, meaning)| format!("{symbol} {meaning}")));
    lines.extend((!entries.is_empty()).then(|| entries.join("   ")));
    lines
}
