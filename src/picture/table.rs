//! A picture that is a table: fields between bars, in Markdown, ASCII or box-drawing characters.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::blanks::indentation;
use super::origin::{Origin, Purpose, trimmed};
use super::rows::Rows;
use crate::diagnostic::{Code, Finding, Fix};
use crate::solve::sorting::sort;
use crate::words::in_quotes;

/// A larger table gets its message without the fix.
const LARGEST_REDRAWN: usize = 10_000;

pub(crate) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '┆' | '┊')
}

fn is_stroke(character: char) -> bool {
    matches!(character, '-' | '=' | '─' | '━' | '═' | '┄' | '┈' | '╌' | '—')
}

/// The range of each field of a row that starts and ends with a bar, without the spaces around it.
pub(super) fn fields(row: &str) -> impl Iterator<Item = Range<usize>> {
    let bars = || row.match_indices(is_bar);
    let between = |((start, bar), (end, _)): ((usize, &str), _)| start + bar.len()..end;
    bars().zip(bars().skip(1)).map(between).map(|field| trimmed(row, field))
}

#[derive(Clone, Copy, PartialEq)]
enum TableLine {
    Empty,
    Row,
    /// `|---|---|` or `+---+---+`.
    Rule,
    /// `| - | - |`, which Markdown allows as the rule under the first row.
    SingleDashes,
    /// Only dashes: a rule, or the start of a layer.
    Dashes,
}

impl TableLine {
    fn of(line: &str) -> Option<Self> {
        let is_joint = |c: char| matches!(c, '+' | ':' | '\u{2500}'..='\u{257f}');
        let is_ruled = |part: &str| {
            let is_mark = |c: char| is_stroke(c) || is_joint(c) || is_bar(c) || c.is_whitespace();
            part.contains(is_stroke) && part.chars().all(is_mark)
        };
        let mut parts = fields(line).map(|field| &line[field]);
        Some(if line.is_empty() {
            Self::Empty
        } else if line.len() >= 3 && line.bytes().all(|byte| byte == b'-') {
            Self::Dashes
        } else if !line.starts_with(is_bar) || !line.ends_with(is_bar) {
            is_ruled(line).then_some(Self::Rule)?
        } else if !is_ruled(line) || !fields(line).all(|field| is_ruled(&line[field])) {
            Self::Row
        } else if parts.any(|part| part.chars().count() > 1) {
            Self::Rule
        } else if fields(line).all(|field| &line[field] == "-") {
            Self::SingleDashes
        } else {
            Self::Row
        })
    }
}

/// The rows of a table with their indentation, unless the picture is none.
pub(super) fn rows(text: &str, origin: &Origin) -> Result<Option<Rows>, Box<Finding>> {
    let dialect = origin.dialect;
    let is_table_line = |line: Range<usize>| TableLine::of(&text[line]).is_some();
    if dialect.has_bar_cells
        || dialect.has_other_walls
        || !origin.filled_lines(text).all(is_table_line)
    {
        return Ok(None);
    }
    let kind =
        |line: &Range<usize>| TableLine::of(text[line.clone()].trim()).unwrap_or(TableLine::Empty);
    let kinds = || origin.filled_lines(text).map(|line| kind(&line));
    let drawn = || origin.filled_lines(text).filter(|line| kind(line) == TableLine::Row);
    let rules = kinds().filter(|&kind| kind == TableLine::Rule).count();
    if !has_fields(|| drawn().map(|row| &text[row]), rules > 0, dialect.purpose) {
        return Ok(None);
    }
    let second = origin.filled_lines(text).nth(1);
    let dashes = second.clone().filter(|line| kind(line) == TableLine::SingleDashes);
    let delimiter = dashes.filter(|_| rules == 0 && !dialect.has_dash_cells);
    if let Some(line) = delimiter.clone()
        && (drawn().any(|row| cells(&text[row]).any(|cell| cell == "-"))
            || kinds().filter(|&kind| kind == TableLine::SingleDashes).count() > 1)
    {
        return Err(rule_or_row(origin, line).into());
    }
    let is_markdown = delimiter.is_some()
        || rules == 1 && second.is_some_and(|line| kind(&line) == TableLine::Rule);
    let width = drawn().next().map_or(0, |row| text[row].width());
    let (mut rows, mut is_after_gap) = (Rows::of(origin, std::iter::empty()), false);
    // Markdown needs a first row above the rule, which people leave empty.
    let mut may_be_header = is_markdown;
    for (line, is_comment) in origin.lines(text) {
        let content = trimmed(text, line.clone());
        match kind(&line) {
            TableLine::Empty => is_after_gap |= !is_comment && rows.len() > 0,
            TableLine::Dashes if content.len() == 3 || 2 * content.len() < width => {
                rows.start_layer(content);
            }
            TableLine::Rule | TableLine::Dashes => {}
            _ if delimiter.as_ref() == Some(&content) => {}
            _ if std::mem::take(&mut may_be_header)
                && cells(&text[line.clone()]).all(str::is_empty) =>
            {
                if dialect.has_blank_cells && dialect.gap != Some(' ') {
                    return Err(header_or_row(origin, content).into());
                }
            }
            TableLine::Row | TableLine::SingleDashes => {
                rows.after_gaps.extend(std::mem::take(&mut is_after_gap).then_some(rows.len()));
                rows.push(line.start..content.end);
            }
        }
    }
    let margin = |row: usize| indentation(&text[rows.span(row).range()]);
    match (0..rows.len()).find(|&row| margin(row) != margin(0)).filter(|_| !dialect.is_inline) {
        Some(row) => Err(uneven(text, origin, &rows, row).into()),
        None => Ok(Some(rows)),
    }
}

fn cells(row: &str) -> impl Iterator<Item = &str> {
    fields(row).map(|field| &row[field])
}

/// Whether the bars separate fields, and are neither a frame nor the cells of a shape.
fn has_fields<'a, I: Iterator<Item = &'a str>>(
    rows: impl Fn() -> I,
    is_ruled: bool,
    purpose: Purpose,
) -> bool {
    let filled = |row| cells(row).filter(|cell| !cell.is_empty()).count();
    let has_gaps = matches!(purpose, Purpose::Figure | Purpose::Pieces);
    if has_gaps && !is_ruled && rows().flat_map(cells).all(|cell| matches!(cell, "" | "." | "0")) {
        return false;
    }
    let columns = rows().next().map_or(0, |row| cells(row).count());
    let is_even = columns > 1 && rows().all(|row| cells(row).count() == columns);
    rows().any(|row| filled(row) > 1 || is_ruled && cells(row).count() > 1)
        || is_even && rows().any(|row| filled(row) > 0 || row.contains("  "))
}

fn rule_or_row(origin: &Origin, line: Range<usize>) -> Finding {
    Finding::new(Code::AmbiguousPicture, "this line could be a rule, or a row of `-` cells")
        .label(origin.span(line), "`-` is also a cell of this table")
        .help("write a rule with three dashes in each field; for cells, list `-` in the legend")
}

fn header_or_row(origin: &Origin, line: Range<usize>) -> Finding {
    Finding::new(Code::AmbiguousPicture, "this line could be an empty header, or a row of cells")
        .label(origin.span(line), "the legend makes empty fields cells")
        .help("delete the rule below it, and this line too if it is no row")
}

/// For boxes that are drawn only where there are cells, as a net's often are.
fn uneven(text: &str, origin: &Origin, rows: &Rows, row: usize) -> Finding {
    let finding =
        Finding::new(Code::AmbiguousPicture, "the rows of this table do not start in one column")
            .label(rows.trimmed(text, row), "this row starts here")
            .label(rows.trimmed(text, 0), "and the first one here");
    let Some(plain) = plain_rows(text, origin, rows) else {
        return finding.help("line the rows up, and give each the same number of fields");
    };
    let lines = || {
        origin
            .lines(text)
            .map(|(line, _)| line)
            .filter(|line| !text[line.clone()].trim().is_empty())
    };
    let whole = lines().reduce(|first, last| first.start..last.end).unwrap_or_default();
    let margin = " ".repeat(rows.texts(text).map(indentation).min().unwrap_or(0));
    let indented = |margin: &str| {
        plain.iter().map(|row| format!("{margin}{row}")).collect::<Vec<_>>().join("\n")
    };
    let help = "line the rows up, or draw the cells without their boxes";
    let is_small = plain.len() <= 12 && plain.iter().all(|row| row.len() <= 60);
    finding
        .help(if is_small { format!("{help}:\n{}", indented("    ")) } else { help.into() })
        .fix(Fix::new("draw it without boxes", false).edit(origin.span(whole), indented(&margin)))
}

/// The table's cells as words, with gaps where a row has no box, if its bars stand in columns.
fn plain_rows(text: &str, origin: &Origin, rows: &Rows) -> Option<Vec<String>> {
    if origin.body(text).len() > LARGEST_REDRAWN || rows.layers.len() > 1 {
        return None;
    }
    let bars = |row: &str| -> Vec<usize> {
        let (margin, row) = (indentation(row), row.trim_start());
        row.match_indices(is_bar).map(|(at, _)| margin + row[..at].width()).collect()
    };
    let mut columns = Vec::from_iter(rows.texts(text).flat_map(bars));
    sort(&mut columns);
    columns.dedup();
    let (gap, cell) =
        if origin.dialect.purpose == Purpose::Board { ('#', ".") } else { ('.', "X") };
    let (gap, separator) = match origin.dialect.has_blank_cells {
        true => (String::new(), ","),
        false => (origin.dialect.gap.unwrap_or(gap).to_string(), " "),
    };
    let plain = |row: &str| {
        let own = bars(row);
        let first = columns.windows(own.len()).position(|window| window == own)?;
        let mut words = vec![gap.clone(); columns.len() - 1];
        for (word, field) in words[first..].iter_mut().zip(cells(row)) {
            *word = match field {
                "" => cell.into(),
                _ if field.contains([' ', ',', ';']) => in_quotes(field),
                _ => field.into(),
            };
        }
        Some(words.join(separator))
    };
    rows.texts(text).map(plain).collect()
}
