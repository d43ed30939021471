//! A picture's rows and layers, as places in its text.

use std::ops::Range;

use super::origin::Origin;
use super::split::{self, Split, fields};
use crate::diagnostic::{Code, Finding};
use crate::geometry::MAX_CELLS;
use crate::solve::sorting::sort_by_key;
use crate::source::{FileId, Span};

#[derive(Debug, Default)]
pub(super) struct Rows {
    file: FileId,
    /// Each row with its indentation, but without its comment and the spaces at its end.
    ranges: Vec<Range<u32>>,
    pub layers: Vec<Layer>,
    /// The rows that come after an empty line.
    pub after_gaps: Vec<usize>,
    /// The rows of empty fields that were left out, each with the number of rows before it.
    dropped: Vec<(usize, Range<u32>)>,
}

#[derive(Debug)]
pub(super) struct Layer {
    /// The `---` before it, or the picture's own place.
    pub start: Span,
    pub rows: usize,
}

impl Rows {
    /// One layer with these rows.
    pub fn of(origin: &Origin, ranges: impl Iterator<Item = Range<usize>>) -> Self {
        let layers = vec![Layer { start: origin.place, rows: 0 }];
        let mut rows = Self { file: origin.text.file, layers, ..Self::default() };
        ranges.for_each(|range| rows.push(range));
        rows
    }

    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    pub fn span(&self, row: usize) -> Span {
        self.file.span(self.ranges[row].start as usize..self.ranges[row].end as usize)
    }

    /// A row without its indentation.
    pub fn trimmed(&self, text: &str, row: usize) -> Span {
        let span = self.span(row);
        self.file.span(span.end() - text[span.range()].trim_start().len()..span.end())
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> {
        (0..self.len()).map(|row| self.span(row))
    }

    pub fn texts<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.spans().map(|span| &text[span.range()])
    }

    /// A row for each line, as they stand in a plain picture.
    pub fn gather(
        text: &str,
        origin: &Origin,
        separator: Option<char>,
    ) -> Result<Self, Box<Finding>> {
        let Origin { dialect, place, .. } = *origin;
        let mut rows = Self::of(origin, std::iter::empty());
        let mut empty_lines = Vec::new();
        let keeps_blanks = dialect.keeps_outer_blanks() && separator.is_none();
        let mut lines = origin.lines(text);
        while let Some((mut line, is_comment)) = lines.next() {
            if let Some(separator) = separator.filter(|_| dialect.is_sheet) {
                line.end = record_end(text, line.clone(), separator, &mut lines);
            }
            let keeps_blanks = keeps_blanks && !is_comment;
            let row = &text[line.clone()];
            let is_empty = match separator {
                Some(separator) if !dialect.has_blank_cells => {
                    fields(row, separator).all(|field| split::is_empty_field(&row[field]))
                }
                _ if keeps_blanks => row.is_empty(),
                _ => {
                    row.trim().is_empty()
                        && !separator.is_some_and(|separator| row.contains(separator))
                }
            };
            if is_empty {
                let is_kept = rows.len() > 0 && rows.dropped.len() <= MAX_CELLS;
                if is_kept && separator.is_some_and(|separator| row.contains(separator)) {
                    rows.dropped.push((rows.len(), line.start as u32..line.end as u32));
                }
                let is_wanted = dialect.has_blank_cells || empty_lines.is_empty();
                // On Windows, Python's `csv` ends each row with CR CR LF, which holds no empty row.
                let is_line_end =
                    text[..line.start].ends_with('\r') && text[line.start..].starts_with("\r\n");
                if is_wanted
                    && !is_comment
                    && !is_line_end
                    && rows.len() > 0
                    && empty_lines.len() <= MAX_CELLS
                {
                    empty_lines.push(line.start as u32);
                }
                continue;
            }
            if dialect.has_blank_cells {
                empty_lines.drain(..).for_each(|start| rows.push(start as usize..start as usize));
            } else if !std::mem::take(&mut empty_lines).is_empty() {
                rows.after_gaps.push(rows.len());
            }
            let dashes = row.trim_matches(|c: char| c.is_whitespace() || Some(c) == separator);
            if dialect.starts_layer(dashes) {
                let start = line.start + row.find('-').unwrap_or(0);
                rows.start_layer(start..start + dashes.len());
            } else {
                let is_trailing =
                    |c: char| c.is_whitespace() && Some(c) != separator && !keeps_blanks;
                rows.push(line.start..line.start + row.trim_end_matches(is_trailing).len());
            }
            if rows.len().max(rows.layers.len()) > MAX_CELLS {
                return Err(too_many_cells(place, format!("more than {MAX_CELLS}")).into());
            }
        }
        Ok(rows)
    }

    pub fn start_layer(&mut self, mark: Range<usize>) {
        self.layers.push(Layer { start: self.file.span(mark), rows: 0 });
    }

    pub fn push(&mut self, range: Range<usize>) {
        self.ranges.push(range.start as u32..range.end as u32);
        self.layers.last_mut().expect("there is always a layer").rows += 1;
    }

    /// Leaves out the columns at either side that are empty in every row, unless they are cells.
    pub fn fields(
        &mut self,
        text: &str,
        origin: &Origin,
        separator: char,
    ) -> Result<Split, Box<Finding>> {
        let has_blank_cells = origin.dialect.has_blank_cells;
        let (mut first, mut end, mut filled) = (usize::MAX, 0, 0);
        for row in self.spans() {
            let row_text = &text[row.range()];
            if let Some(count) = split::count_plain_fields(row_text, separator) {
                (first, end, filled) = (0, end.max(count), filled + count);
                continue;
            }
            for (column, field) in fields(row_text, separator).enumerate() {
                if split::is_unclosed_field(&row_text[field.clone()]) {
                    let quote = row.start() + field.start;
                    let finding =
                        Finding::new(Code::UnclosedString, "this field's quote is never closed")
                            .label(self.file.span(quote..quote + 1), "opened here")
                            .help("close it; `\"\"\"\"` is a field that holds one quote");
                    return Err(finding.into());
                }
                // Between braces, the tabs that all rows start with are indentation.
                let is_cell = has_blank_cells
                    && (origin.dialect.is_file || separator != '\t' || column > first);
                if is_cell || !split::is_empty_field(&row_text[field]) {
                    filled += 1;
                    (first, end) = (first.min(column), end.max(column + 1));
                }
            }
        }
        if filled < self.len() * end.saturating_sub(first) {
            self.restore_empty_rows();
        }
        Ok(Split::Fields { separator, first, end })
    }

    /// Where some empty fields are cells, so are those of an empty row between two others.
    fn restore_empty_rows(&mut self) {
        let (count, dropped) = (self.len(), std::mem::take(&mut self.dropped));
        let mut inner = dropped.into_iter().filter(|&(before, _)| before < count).peekable();
        if inner.peek().is_some() && self.layers.len() == 1 {
            self.ranges.extend(inner.map(|(_, range)| range));
            sort_by_key(&mut self.ranges, |range| range.start);
            self.layers[0].rows = self.ranges.len();
            self.after_gaps.clear();
        }
    }

    pub fn trim_ends(&mut self, text: &str) {
        for range in &mut self.ranges {
            let row = &text[range.start as usize..range.end as usize];
            range.end = range.start + row.trim_end().len() as u32;
        }
    }

    pub fn drop_shared_indentation(&mut self, text: &str) {
        let shared = shared_indentation(self.texts(text));
        for range in &mut self.ranges {
            let row = &text[range.start as usize..range.end as usize];
            range.start += row.chars().take(shared).map(char::len_utf8).sum::<usize>() as u32;
        }
    }

    /// The split in which a space is a cell, and so a tab is a mistake.
    pub fn with_blanks(&self, text: &str) -> Result<Split, Box<Finding>> {
        let tab = self.spans().find_map(|row| Some(row.start() + text[row.range()].find('\t')?));
        let Some(tab) = tab else { return Ok(Split::WithBlanks) };
        let finding = Finding::new(Code::BlankInPicture, "a tab stands where spaces are cells")
            .label(self.file.span(tab..tab + 1), "this could be any number of cells")
            .help("each space counts in this picture, so write spaces in place of the tab");
        Err(finding.into())
    }
}

/// Where a sheet's row ends, which is in a later line if a quoted field holds a line break.
fn record_end(
    text: &str,
    mut row: Range<usize>,
    separator: char,
    later: impl Iterator<Item = (Range<usize>, bool)>,
) -> usize {
    const MOST_LINES_IN_A_ROW: usize = 100;
    let is_open = |row: &str| {
        row.contains('"')
            && fields(row, separator).any(|field| split::is_unclosed_field(&row[field]))
    };
    let mut later = later.take(MOST_LINES_IN_A_ROW);
    while is_open(&text[row.clone()])
        && let Some((next, _)) = later.next()
    {
        row.end = next.end;
    }
    row.end
}

/// How many spaces and tabs all the rows start with alike.
pub(super) fn shared_indentation<'a>(rows: impl Iterator<Item = &'a str>) -> usize {
    let tabs = |row: &'a str| row.chars().take_while(|c| c.is_whitespace()).map(|c| c == '\t');
    let mut rows = rows.filter(|row| !row.is_empty());
    let first = rows.next().unwrap_or_default();
    rows.fold(tabs(first).count(), |shared, row| {
        tabs(first).zip(tabs(row)).take(shared).take_while(|(a, b)| a == b).count()
    })
}

pub(crate) fn too_many_cells(span: Span, cells: impl std::fmt::Display) -> Finding {
    Finding::new(
        Code::LimitExceeded,
        format!("this has {cells} cells, and the limit is {MAX_CELLS}"),
    )
    .label(span, "too large")
    .help("the limit is the size of a 4096 x 4096 grid")
}
