//! Splits one row into cells.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::list_tokens::{ListToken, inside, tokens, unescaped};
use super::quotes::{has_quote_first, quoted_length, quoted_word, unquoted};
use super::table;
use crate::words::word_ranges;

/// How the rows of one picture split into cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Split {
    /// Each character that is not a space, as a reader sees it.
    #[default]
    Characters,
    /// Each character, spaces too.
    WithBlanks,
    Words,
    /// Words, of which some are in quotes and may hold spaces.
    QuotedWords,
    /// The items of a list, between which a picture on one line may have a `/`.
    Items {
        is_inline: bool,
    },
    /// The fields between the bars of a table.
    Bars,
    /// Each character of a string, once its escapes are undone.
    Escaped,
    /// The fields from `first` up to `end`, as a spreadsheet saves them.
    Fields {
        separator: char,
        first: usize,
        end: usize,
    },
}

impl Split {
    /// Gives each cell's range in the row, and its symbol. Any space or empty field is the symbol `" "`.
    pub fn each(self, row: &str, mut cell: impl FnMut(Range<usize>, &str)) {
        match self {
            Self::Characters => characters(row, |range, symbol| {
                if symbol != " " {
                    cell(range, symbol);
                }
            }),
            Self::WithBlanks => characters(row, cell),
            Self::Words if row.is_ascii() => ascii_words(row, cell),
            Self::Words => word_ranges(row).for_each(|range| cell(range.clone(), &row[range])),
            Self::QuotedWords => quoted_words(row).for_each(|(range, inside)| match inside {
                Some(inside) => cell(range, or_blank(&inside.replace("\"\"", "\""))),
                None => cell(range.clone(), &row[range]),
            }),
            Self::Items { is_inline } => {
                tokens(row, 0..row.len(), is_inline).for_each(|(range, token)| match token {
                    ListToken::Word => cell(range.clone(), &row[range]),
                    ListToken::String => {
                        cell(range.clone(), or_blank(&unescaped(&row[inside(row, range)])))
                    }
                    _ => {}
                })
            }
            Self::Bars => table::fields(row).for_each(|range| field(row, range, &mut cell)),
            Self::Escaped => characters(&unescaped(row), |_, symbol| cell(0..row.len(), symbol)),
            Self::Fields { separator, first, end } => {
                let kept = fields(row, separator).take(end).skip(first);
                kept.for_each(|range| field(row, range, &mut cell));
            }
        }
    }

    /// The same as a list, where speed does not matter, so that `each` is not compiled once more.
    pub fn cells(self, row: &str) -> Vec<(Range<usize>, String)> {
        let mut cells = Vec::new();
        self.each(row, |range, symbol| cells.push((range, symbol.into())));
        cells
    }

    /// How many empty columns are left out before the first cell.
    pub fn dropped(self) -> usize {
        if let Self::Fields { first, .. } = self { first } else { 0 }
    }

    pub fn count(self, row: &str) -> usize {
        if let Self::Fields { separator, first, end } = self {
            let count = count_plain_fields(row, separator);
            let count = count.unwrap_or_else(|| fields(row, separator).count());
            return count.min(end).saturating_sub(first);
        }
        let mut count = 0;
        self.each(row, |_, _| count += 1);
        count
    }
}

fn field(row: &str, range: Range<usize>, cell: &mut impl FnMut(Range<usize>, &str)) {
    match unquoted(&row[range.clone()]) {
        Some(inside) if inside.contains(['\n', '\r']) => {
            let words = Vec::from_iter(inside.split_whitespace());
            cell(range, or_blank(&words.join(" ").replace("\"\"", "\"")));
        }
        Some(inside) => cell(range, or_blank(&inside.replace("\"\"", "\""))),
        None if range.is_empty() => cell(range, " "),
        None => cell(range.clone(), &row[range]),
    }
}

/// The same as [`word_ranges`], without decoding any character.
fn ascii_words(row: &str, mut cell: impl FnMut(Range<usize>, &str)) {
    let (bytes, mut start) = (row.as_bytes(), 0);
    while start < bytes.len() {
        let mut end = start;
        while end < bytes.len() && !matches!(bytes[end], b' ' | b'\t'..=b'\r') {
            end += 1;
        }
        if end > start {
            cell(start..end, &row[start..end]);
        }
        start = end + 1;
    }
}

fn or_blank(symbol: &str) -> &str {
    Some(symbol.trim()).filter(|symbol| !symbol.is_empty()).unwrap_or(" ")
}

fn characters(row: &str, mut cell: impl FnMut(Range<usize>, &str)) {
    let mut add = |start: usize, symbol: &str| {
        let is_blank = symbol.chars().all(char::is_whitespace);
        cell(start..start + symbol.len(), if is_blank { " " } else { symbol });
    };
    if row.is_ascii() {
        (0..row.len()).for_each(|start| add(start, &row[start..=start]));
    } else {
        row.grapheme_indices(true).for_each(|(start, symbol)| add(start, symbol));
    }
}

/// The range of each word, and what stands between its quotes if it has them.
pub(super) fn quoted_words(row: &str) -> impl Iterator<Item = (Range<usize>, Option<&str>)> {
    let mut rest = row;
    std::iter::from_fn(move || {
        rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
        let ends_word = |after: &str| after.is_empty() || after.starts_with(char::is_whitespace);
        let (length, inside) = match quoted_word(rest) {
            Some((length, inside)) if ends_word(&rest[length..]) => (length, Some(inside)),
            _ => (rest.find(char::is_whitespace).unwrap_or(rest.len()), None),
        };
        let start = row.len() - rest.len();
        rest = &rest[length..];
        Some((start..start + length, inside))
    })
}

/// The range of each field, without the spaces around it.
pub(super) fn fields(row: &str, separator: char) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        // Nearly every field of a large file has no quote and no space around it.
        let (start, bytes) = (next?, &row.as_bytes()[next?..]);
        if let Some(length) =
            memchr::memchr(separator as u8, bytes).filter(|_| separator.is_ascii())
            && let [b'#'..=b'~', .., b'#'..=b'~'] | [b'#'..=b'~'] = bytes[..length]
        {
            next = Some(start + length + 1);
            return Some(start..start + length);
        }
        let is_blank = |character: char| character.is_whitespace() && character != separator;
        let start = row.len() - row[next?..].trim_start_matches(is_blank).len();
        let after_quotes = start + quoted_length(&row[start..]).unwrap_or(0);
        let end = row[after_quotes..].find(separator).map(|at| after_quotes + at);
        next = end.map(|end| end + separator.len_utf8());
        Some(start..start + row[start..end.unwrap_or(row.len())].trim_end().len())
    })
}

/// The number of fields, if none is empty or has a quote or a space, as in a large raster.
pub(super) fn count_plain_fields(row: &str, separator: char) -> Option<usize> {
    let (bytes, mark) = (row.as_bytes(), u8::try_from(separator).ok()?);
    let is_plain = row.is_ascii()
        && memchr::memchr3(b'"', b' ', b'\t', bytes).is_none()
        && memchr::memchr3(b'\n', b'\r', 0xb, bytes).is_none()
        && memchr::memchr(0xc, bytes).is_none()
        && memchr::memmem::find(bytes, &[mark; 2]).is_none()
        && [bytes.first()?, bytes.last()?].iter().all(|&&end| end != mark);
    is_plain.then(|| memchr::memchr_iter(mark, bytes).count() + 1)
}

pub(super) fn is_empty_field(field: &str) -> bool {
    !matches!(field.as_bytes(), [b'#'..=b'~', ..])
        && unquoted(field).unwrap_or(field).trim().is_empty()
}

pub(super) fn is_unclosed_field(field: &str) -> bool {
    has_quote_first(field) && quoted_length(field).is_none()
}

#[cfg(test)]
mod tests {
    #[test]
    fn plain_fields_are_counted_as_they_are_split() {
        let (mut random, mut plain) = (fastrand::Rng::with_seed(0), 0);
        let marks = Vec::from_iter("1111.,,,,; \t\u{b}\u{c}\u{a0}'\"“".chars());
        for _ in 0..20_000 {
            let row = String::from_iter(
                (0..random.usize(..7)).map(|_| marks[random.usize(..marks.len())]),
            );
            for separator in [',', ';', '\t'] {
                let Some(count) = super::count_plain_fields(&row, separator) else { continue };
                let fields = Vec::from_iter(super::fields(&row, separator).map(|it| &row[it]));
                assert_eq!(fields.len(), count, "{row:?}");
                assert!(
                    !fields
                        .iter()
                        .any(|it| super::is_empty_field(it) || super::is_unclosed_field(it))
                );
                plain += usize::from(count > 1);
            }
        }
        assert!(plain > 100);
    }
}
