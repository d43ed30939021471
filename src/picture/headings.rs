//! Notices a first row or column that numbers or names the others, as pandas, R and spreadsheets
//! write them. It would read as cells, whatever the legend says.

use super::layout::Form;
use super::numbers::is_number;
use super::preamble::Preamble;
use super::split::Split;
use super::{Origin, Reading, Symbol};
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::Grid;
use crate::source::lines;
use crate::words::in_quotes;

/// `0, 1` is as likely to be two cells.
const SHORTEST_COUNT: usize = 3;
/// A larger table between braces gets its message without the fixes.
const LARGEST_REDRAWN: usize = 10_000;

/// Which of the first row and the first column are headings.
#[derive(Clone, Copy, Default, PartialEq)]
struct Headings {
    row: bool,
    column: bool,
}

pub(super) fn doubt(text: &str, origin: &Origin, reading: &Reading) -> Option<Finding> {
    let is_plain = matches!(reading.form, Form::Plain | Form::After(Preamble::Separator(_)));
    let is_sheet = origin.dialect.is_file && is_plain && !origin.dialect.is_on_page;
    let grid = reading.grid.as_ref().filter(|_| is_sheet || reading.split == Split::Bars)?;
    let table = Table { reading, grid };
    let (found, open) = (table.headings(), unsettled(text, origin));
    let found = Headings { row: found.row && open.row, column: found.column && open.column };
    let (what, are, meaning) = match (found.row, found.column) {
        (true, true) => ("row and column look like headings", "they are", "headings"),
        (true, false) => ("row looks like a header", "it is", "a header"),
        (false, true) => ("column looks like an index", "it is", "an index"),
        (false, false) => return None,
    };
    let finding = Finding::new(Code::LooksLikeSheet, format!("the first {what}"));
    let mut finding = match found.row {
        true => finding.label(reading.rows.trimmed(text, 0), "this would be a row of cells"),
        false => finding.label(table.at(0, 0).first, "this would start a column of cells"),
    };
    let [without, with] =
        [found, Headings::default()].map(|left_out| match origin.dialect.is_file {
            true => table.picking(text, origin, found, left_out),
            false => table.redrawing(text, origin, left_out),
        });
    if origin.dialect.is_file {
        finding = finding.label(origin.place, "the file is named here");
    }
    Some(finding.reading(format!("{are} {meaning}"), without).reading(format!("{are} cells"), with))
}

/// `lines` or `columns` settles both, unless it cuts off one of two headings with an empty corner.
fn unsettled(text: &str, origin: &Origin) -> Headings {
    let has_corner = text.starts_with([',', ';', '\t', ' ']) || text.starts_with("\"\"");
    match (origin.last_line, origin.columns) {
        (None, None) => Headings { row: true, column: true },
        (Some(_), None) => Headings { row: false, column: has_corner && origin.skip > 0 },
        (None, Some((first, _))) => {
            Headings { row: has_corner && first > 1 && origin.skip == 0, column: false }
        }
        (Some(_), Some(_)) => Headings::default(),
    }
}

/// Whether these are `0 1 2`, `1 2 3` or `A B C`.
pub(super) fn counts_up<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_letter = |(text, letter): (&str, char)| text.chars().eq([letter]);
    counts_from(0, texts.clone())
        || counts_from(1, texts.clone())
        || texts.zip('A'..='Z').all(is_letter)
}

fn counts_from<'a>(first: usize, texts: impl Iterator<Item = &'a str>) -> bool {
    texts.zip(first..).all(|(text, number)| text.parse() == Ok(number))
}

#[derive(Clone, Copy)]
struct Table<'a> {
    reading: &'a Reading,
    grid: &'a Grid<u32>,
}

impl<'a> Table<'a> {
    fn at(self, row: usize, column: usize) -> &'a Symbol {
        let index = self.grid.values()[row * self.grid.size().columns + column];
        &self.reading.symbols.all()[index as usize]
    }

    /// A row of the first layer, or else a column.
    fn line(self, is_row: bool, index: usize) -> impl Iterator<Item = &'a Symbol> + Clone {
        let size = self.grid.size();
        let at = move |along| if is_row { self.at(index, along) } else { self.at(along, index) };
        (0..if is_row { size.columns } else { size.rows }).map(at)
    }

    fn headings(self) -> Headings {
        let size = self.grid.size();
        if size.layers > 1 || self.reading.is_by_character() {
            // Above characters, a ruler counts from 0.
            let is_ruler = |is_row| &*self.at(0, 0).text == "0" && self.is_count(is_row, 0);
            return Headings { row: is_ruler(true), column: is_ruler(false) };
        }
        let corner = self.at(0, 0);
        let is_corner = (corner.is_blank() || is_name(corner) && is_long(corner))
            && size.rows.min(size.columns) > 1;
        let is_heading = |is_row, from| self.is_count(is_row, from) || self.is_names(is_row, from);
        let is_named = |is_row| {
            self.line(is_row, 0).skip(1).all(|it| it.count == 1 || it.count == 2 && is_word(it))
        };
        let has_both = |is_row: bool| {
            is_heading(is_row, 1) && (is_named(!is_row) || self.is_numbered(!is_row, 1))
        };
        match is_corner && (has_both(true) || has_both(false)) {
            true => Headings { row: true, column: true },
            false => Headings { row: is_heading(true, 0), column: is_heading(false, 0) },
        }
    }

    fn texts(self, is_row: bool, index: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.line(is_row, index).map(|symbol| &*symbol.text)
    }

    fn is_numbered(self, is_row: bool, from: usize) -> bool {
        counts_up(self.texts(is_row, 0).skip(from))
    }

    /// Whether the first line counts from its place `from` on, and the next does not count further.
    fn is_count(self, is_row: bool, from: usize) -> bool {
        let first = self.texts(is_row, 0);
        if first.clone().count() < SHORTEST_COUNT
            || self.line(!is_row, 0).count() < 2
            || !self.is_numbered(is_row, from)
        {
            return false;
        }
        let next = self.texts(is_row, 1);
        match first.last().map(str::parse::<usize>) {
            Some(Ok(last)) => !counts_from(last + 1, next),
            _ => !self.line(is_row, 1).all(is_name),
        }
    }

    /// Whether the first line is all names, and the other cells are numbers or a few short symbols.
    /// Beside a corner, the rows and the columns may have the same names.
    fn is_names(self, is_row: bool, from: usize) -> bool {
        let (first, across) = (self.line(is_row, 0).skip(from), self.line(!is_row, 0).count());
        // NumPy starts a header with `#`.
        let is_comment = is_row && from == 0 && &*self.at(0, 0).text == "#";
        let first = first.skip(is_comment.into());
        let (length, are_long) = (first.clone().count(), first.clone().all(is_long));
        if across < 2
            || length < SHORTEST_COUNT - usize::from(are_long)
            || !first.clone().all(|it| is_word(it) && it.count <= 1 + from)
        {
            return false;
        }
        let mut rest = (1..across).flat_map(|index| self.line(is_row, index).skip(from));
        let is_mark = |symbol: &Symbol| are_long && !is_long(symbol) && symbol.count > 1;
        rest.all(|symbol| is_number(&symbol.text.replace(',', ".")) || is_mark(symbol))
    }

    /// The fix that says outright whether the headings that were found are read.
    fn picking(self, text: &str, origin: &Origin, found: Headings, left_out: Headings) -> Fix {
        let mut picked = *origin;
        if left_out.row {
            picked.skip = lines(&text[..self.reading.rows.span(1).start()]).count() - 1;
        } else if found.row {
            picked.last_line = origin.last_line.or(Some(Origin::TO_THE_END));
        }
        if found.column {
            let first = self.reading.split.dropped() + 1 + usize::from(left_out.column);
            picked.columns = Some((first, Origin::TO_THE_END));
        }
        picked.fix()
    }

    /// The fix that draws a table's cells without its bars.
    fn redrawing(self, text: &str, origin: &Origin, left_out: Headings) -> Fix {
        let size = self.grid.size();
        let fix = Fix::choice(match left_out == Headings::default() {
            true => "write the rows with commas in place of the bars",
            false => "delete those fields",
        });
        let whole = origin.filled_lines(text).reduce(|first, last| first.start..last.end);
        let Some(whole) = whole.filter(|it| it.len() <= LARGEST_REDRAWN && size.layers == 1) else {
            return fix;
        };
        let field = |symbol: &'a str| match symbol.chars().all(char::is_alphanumeric) {
            true => symbol.to_owned(),
            false => in_quotes(symbol),
        };
        let row = |index| {
            Vec::from_iter(self.texts(true, index).skip(left_out.column.into()).map(field))
                .join(", ")
        };
        let rows = Vec::from_iter((left_out.row.into()..size.rows).map(row));
        fix.edit(origin.span(whole.clone()), rows.join(&origin.row_break(text, whole.start)))
    }
}

fn is_name(symbol: &Symbol) -> bool {
    symbol.count == 1 && is_word(symbol)
}

fn is_word(symbol: &Symbol) -> bool {
    symbol.text.contains(char::is_alphabetic) && !is_number(&symbol.text)
}

fn is_long(symbol: &Symbol) -> bool {
    symbol.text.chars().nth(1).is_some()
}
