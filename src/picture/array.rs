//! An array as a picture, whose symbols are its elements.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::raster::{Fractions, GREATEST_SHARED, NumberCells};
use super::split::Split;
use super::{Origin, Reading, Symbols};
use crate::diagnostic::{Code, Finding};
use crate::geometry::Grid;
use crate::source::{Array, Element, Elements, MOST_DIFFERENT, lines};

/// Its cells are apart as a table's are, whatever they hold.
const SPLIT: Split = Split::Bars;

impl Reading {
    /// `listing` is the text that stands for the array in diagnostics.
    pub fn of_array(array: &Array, listing: &str, origin: &Origin) -> Self {
        let (tallies, cells) = match &array.0 {
            Elements::Few(tallies, cells) => (tallies, cells),
            Elements::Many(numbers) => {
                return Self::of_numbers(numbers, origin).unwrap_or_else(|finding| Self {
                    findings: vec![*finding],
                    ..Self::default()
                });
            }
        };
        let (mut symbols, lines) = (Symbols::default(), lines(listing).skip(1));
        let indices =
            Vec::from_iter((tallies.iter().zip(lines)).map(|(tally, line)| {
                symbols.add_many(&tally.symbol, origin.span(line), tally.count)
            }));
        let grid = match symbols.all().len() == tallies.len() {
            true => Arc::clone(cells),
            false => Arc::new(cells.map(|tally| indices[tally as usize])),
        };
        Self { symbols, grid: Some(grid), split: SPLIT, ..Self::default() }
    }

    /// As in a raster's text, fractions share a symbol unless a statement names one.
    fn of_numbers(numbers: &Grid<f64>, origin: &Origin) -> Result<Self, Box<Finding>> {
        if origin.dialect.numbers == NumberCells::Symbols {
            let message = format!(
                "this array has more different elements than the limit of {MOST_DIFFERENT}"
            );
            let finding =
                Finding::new(Code::LimitExceeded, message).label(origin.place, "too many");
            return Err(finding.help("only costs and weights may have more").into());
        }
        let may_share = origin.dialect.numbers == NumberCells::Measures;
        let (mut symbols, mut by_bits) = (Symbols::default(), FxHashMap::default());
        let (mut shared, mut greatest) = (None, 0f64);
        let mut cells = Vec::with_capacity(numbers.values().len());
        for row in numbers.values().chunks(numbers.size().columns) {
            for &number in row {
                let is_fraction = number as i64 as f64 != number;
                let known = if may_share && is_fraction && (0.0..=GREATEST_SHARED).contains(&number)
                {
                    greatest = greatest.max(number);
                    &mut shared
                } else {
                    by_bits.entry(number.to_bits()).or_default()
                };
                cells.push(match *known {
                    Some(symbol) => symbols.add_again(symbol),
                    None => *known.insert(symbols.add(&number.symbol(), || origin.place)),
                });
            }
            symbols.check_limit(origin.place)?;
        }
        let fractions =
            shared.map(|symbol| Fractions { symbol, values: numbers.values().into(), greatest });
        let grid = Some(Arc::new(Grid::new(numbers.size(), cells)));
        Ok(Self { symbols, grid, fractions, split: SPLIT, ..Self::default() })
    }
}
