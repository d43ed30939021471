//! A picture whose numbers measure something, as NumPy and GIS programs write them.
//!
//! Such a picture may hold millions of different fractions, so they share one symbol.

use rustc_hash::FxHashMap;

use super::numbers::whole_number;
use super::split::Split;
use super::symbols::Symbols;
use crate::diagnostic::{Code, Finding};
use crate::source::Span;

/// A greater number keeps its own symbol, so that an error can name it.
pub(super) const GREATEST_SHARED: f64 = crate::model::spread::MAX_COST as f64;

/// What the numbers in a picture are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum NumberCells {
    /// Symbols like any other.
    #[default]
    Symbols,
    /// Measures, of which a statement may name any.
    NamedMeasures,
    /// Measures, of which no statement names one with a fraction.
    Measures,
}

/// The numbers of the cells that share a symbol.
#[derive(Debug, Default)]
pub(crate) struct Fractions {
    pub symbol: u32,
    /// By the cell's number, up to the last that has this symbol.
    pub values: Vec<f64>,
    pub greatest: f64,
}

/// Gives each cell of a raster its symbol. All the spellings of a whole number get its plainest.
pub(super) struct RasterReader {
    pub fractions: Option<Fractions>,
    /// The symbol of each whole number, by the bits of its float.
    wholes: FxHashMap<u64, u32>,
    shares_fractions: bool,
    keeps_spellings: bool,
    /// Where `;` separates the fields, `1,5` is 1.5.
    has_decimal_commas: bool,
    /// There, the first number with a comma, and the first whose point could part its thousands.
    marks: [Option<Span>; 2],
}

impl RasterReader {
    /// One for a picture that is read as a raster, and can hold more than digits.
    pub fn new(numbers: NumberCells, keeps_spellings: bool, split: Split) -> Option<Self> {
        let has_words = !matches!(split, Split::Characters | Split::WithBlanks);
        (numbers != NumberCells::Symbols && has_words).then(|| Self {
            fractions: None,
            wholes: FxHashMap::default(),
            shares_fractions: numbers == NumberCells::Measures,
            keeps_spellings,
            has_decimal_commas: matches!(split, Split::Fields { separator: ';', .. }),
            marks: [None; 2],
        })
    }

    /// Its fractions, unless it marks them in two ways.
    pub fn finish(self) -> Result<Option<Fractions>, Box<Finding>> {
        let [Some(comma), Some(point)] = self.marks else { return Ok(self.fractions) };
        let finding = Finding::new(Code::BadNumber, "these numbers have both commas and points")
            .label(comma, "a comma")
            .label(point, "a point, so one of the two may part thousands")
            .help("save the numbers with one mark for their fractions, and none for thousands");
        Err(finding.into())
    }

    #[inline]
    pub fn add(
        &mut self,
        symbols: &mut Symbols,
        text: &str,
        cell: usize,
        span: impl Fn() -> Span,
    ) -> u32 {
        let with_point = (self.has_decimal_commas && text.contains(',') && !text.contains('.'))
            .then(|| text.replacen(',', ".", 1))
            .filter(|text| text.parse::<f64>().is_ok());
        if self.has_decimal_commas {
            let has_thousands = text.split_once('.').is_some_and(|(_, digits)| digits.len() == 3);
            for (first, is_here) in self.marks.iter_mut().zip([with_point.is_some(), has_thousands])
            {
                *first = first.or_else(|| is_here.then(&span));
            }
        }
        let text = with_point.as_deref().unwrap_or(text);
        let is_plain = text.len() < 2 || text.as_bytes().iter().all(u8::is_ascii_digit);
        let number: f64 = if is_plain { f64::NAN } else { text.parse().unwrap_or(f64::NAN) };
        if number as i64 as f64 == number {
            if self.keeps_spellings {
                return symbols.add(text, span);
            } else if let Some(&symbol) = self.wholes.get(&number.to_bits()) {
                return symbols.add_again(symbol);
            }
            let symbol = symbols.add(whole_number(text).as_deref().unwrap_or(text), span);
            self.wholes.insert(number.to_bits(), symbol);
            symbol
        } else if self.shares_fractions && (0.0..=GREATEST_SHARED).contains(&number) {
            let fractions = match &mut self.fractions {
                Some(fractions) => {
                    symbols.add_again(fractions.symbol);
                    fractions
                }
                none => {
                    none.insert(Fractions { symbol: symbols.add(text, span), ..Default::default() })
                }
            };
            if fractions.values.len() < cell {
                fractions.values.resize(cell, 0.0);
            }
            fractions.values.push(number);
            fractions.greatest = fractions.greatest.max(number);
            fractions.symbol
        } else {
            symbols.add(text, span)
        }
    }
}

/// The `NODATA_value` of an ESRI header at the start of a text.
pub(crate) fn declared_no_data(text: &str) -> Option<f64> {
    const LONGEST_HEADER: usize = 8;
    text.lines().take(LONGEST_HEADER).find_map(|line| {
        let (key, value) = line.trim().split_once([' ', '\t'])?;
        value.trim().parse().ok().filter(|_| key.eq_ignore_ascii_case("nodata_value"))
    })
}
