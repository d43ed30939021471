//! The different symbols of one picture.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::numbers::{is_number, is_respelt, whole_number, with_point};
use super::rows::Rows;
use crate::diagnostic::{Code, Finding, Fix};
use crate::source::Span;
use crate::syntax::normalized;
use crate::words::invisible_name;

const MOST_SYMBOLS: usize = 2_000_000;
const UNSEEN: u32 = u32::MAX;

/// One spelling for symbols that look alike, such as an emoji with and without its style mark.
pub(crate) fn symbol_key(symbol: &str) -> Box<str> {
    match symbol.strip_suffix(['\u{fe0e}', '\u{fe0f}']) {
        Some(plain) if !plain.is_empty() => normalized(plain),
        _ if symbol.trim().is_empty() => " ".into(),
        _ => normalized(symbol),
    }
}

#[derive(Debug)]
pub(crate) struct Symbol {
    /// As it is first written.
    pub text: Arc<str>,
    pub count: usize,
    pub first: Span,
    /// Whether its quotes make it a label, where it would stand for the outside without them.
    pub is_label: bool,
}

impl Symbol {
    /// Whether it is a space or an empty field.
    pub fn is_blank(&self) -> bool {
        &*self.text == " "
    }
}

/// The symbols in the order that they first stand.
#[derive(Debug, Default)]
pub(crate) struct Symbols {
    all: Vec<Symbol>,
    /// Each symbol's index under its key, and under each way that it is written.
    by_text: FxHashMap<Arc<str>, u32>,
    /// The same for single bytes, which nearly all large pictures are made of.
    by_byte: Vec<u32>,
    /// The few symbols that are labels only in quotes.
    labels: Vec<u32>,
}

impl Symbols {
    pub fn all(&self) -> &[Symbol] {
        &self.all
    }

    pub fn index_of(&self, symbol: &str) -> Option<usize> {
        let written = || self.by_text.get(&*symbol_key(symbol)).copied();
        self.label(symbol).or_else(written).map(|index| index as usize)
    }

    fn label(&self, symbol: &str) -> Option<u32> {
        self.labels.iter().copied().find(|&index| *self.all[index as usize].text == *symbol)
    }

    /// Counts one more cell with a label, which is another symbol than the same text without quotes.
    pub(super) fn add_label(&mut self, symbol: &str, first: Span) -> u32 {
        let index = self.label(symbol).unwrap_or_else(|| {
            self.labels.push(self.all.len() as u32);
            self.all.push(Symbol { text: symbol.into(), count: 0, first, is_label: true });
            self.all.len() as u32 - 1
        });
        self.all[index as usize].count += 1;
        index
    }

    /// Where all symbols are numbers, makes `1.0` and `1` one symbol, in the cells too.
    pub(super) fn merge_spellings(&mut self, cells: &mut [u32], has_decimal_commas: bool) {
        let texts = || self.all.iter().map(|symbol| with_point(&symbol.text, has_decimal_commas));
        if !texts().all(|text| text == " " || is_number(&text))
            || !texts().any(|it| is_respelt(&it))
        {
            return;
        }
        let old = std::mem::take(self).all;
        let merge = |symbol: &Symbol| {
            let text = with_point(&symbol.text, has_decimal_commas);
            let plain = whole_number(&text).filter(|_| is_respelt(&text));
            let index = match symbol.is_label {
                true => self.add_label(&symbol.text, symbol.first),
                false => self.add(plain.as_deref().unwrap_or(&symbol.text), || symbol.first),
            };
            self.all[index as usize].count += symbol.count - 1;
            index
        };
        let indices: Vec<u32> = old.iter().map(merge).collect();
        cells.iter_mut().for_each(|cell| *cell = indices[*cell as usize]);
    }

    /// Counts one more cell with this symbol, and gives the symbol's index.
    #[inline]
    pub(super) fn add(&mut self, symbol: &str, span: impl FnOnce() -> Span) -> u32 {
        let known = match symbol.as_bytes() {
            &[byte] => {
                self.by_byte.get(usize::from(byte)).copied().filter(|&index| index != UNSEEN)
            }
            _ => self.by_text.get(symbol).copied(),
        };
        let index = known.unwrap_or_else(|| self.learn(symbol, span()));
        self.all[index as usize].count += 1;
        index
    }

    /// The same for several cells.
    pub(super) fn add_many(&mut self, symbol: &str, first: Span, count: usize) -> u32 {
        let index = self.add(symbol, || first);
        self.all[index as usize].count += count - 1;
        index
    }

    /// The same for a symbol that is known by its index.
    #[inline]
    pub(super) fn add_again(&mut self, index: u32) -> u32 {
        self.all[index as usize].count += 1;
        index
    }

    fn learn(&mut self, symbol: &str, first: Span) -> u32 {
        if self.all.len() > MOST_SYMBOLS {
            return 0;
        }
        let (key, text) = (symbol_key(symbol), Arc::<str>::from(symbol));
        let index = self.by_text.get(&*key).copied().unwrap_or(self.all.len() as u32);
        if index as usize == self.all.len() {
            self.all.push(Symbol { text: Arc::clone(&text), count: 0, first, is_label: false });
        }
        if *key != *text {
            self.by_text.insert(key.into(), index);
        }
        self.by_text.insert(text, index);
        if let &[byte] = symbol.as_bytes() {
            self.by_byte.resize(128, UNSEEN);
            self.by_byte[usize::from(byte)] = index;
        }
        index
    }

    pub(super) fn check_limit(&self, place: Span) -> Result<(), Box<Finding>> {
        if self.all.len() <= MOST_SYMBOLS {
            return Ok(());
        }
        let message =
            format!("this picture has more different symbols than the limit of {MOST_SYMBOLS}");
        Err(Finding::new(Code::LimitExceeded, message)
            .label(place, "too many symbols")
            .help("cells may share a symbol")
            .into())
    }

    /// A cell that cannot be seen would make the picture another shape than it looks.
    pub(super) fn check_visible(&self, text: &str, rows: &Rows) -> Result<(), Box<Finding>> {
        let hidden = |symbol: &Symbol| {
            let is_mark = |character: char| {
                crate::words::is_control(character)
                    || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
            };
            let inner = || symbol.text.matches(is_mark).find(|&mark| mark != "\t");
            let mark = invisible_name(&symbol.text).map(|_| &*symbol.text).or_else(inner)?;
            Some((symbol.first, mark.chars().next()?, invisible_name(mark)?))
        };
        let Some((first, character, name)) = self.all.iter().find_map(hidden) else {
            return Ok(());
        };
        let in_row = |row: Span| {
            text[row.range()]
                .match_indices(character)
                .map(move |(at, mark)| row.part(at..at + mark.len()))
        };
        let places = rows.spans().flat_map(in_row).take(10_000);
        let finding = Finding::new(Code::UnknownSymbol, format!("this picture holds {name}"))
            .label(first, "it is here")
            .help(match character {
                '\0' => "the file may be UTF-16 without a byte-order mark; save it as UTF-8",
                _ => "it may have come with text copied from a web page; delete it",
            })
            .fix(places.fold(Fix::new("delete it", !character.is_control()), |fix, span| {
                fix.edit(span, "")
            }));
        Err(finding.into())
    }
}
