//! Notices a title or a header above the rows of a picture file, whatever the legend says.

use unicode_segmentation::UnicodeSegmentation;

use super::headings::counts_up;
use super::layout::Form;
use super::numbers::is_number;
use super::{Origin, Purpose, Reading, Symbol};
use crate::diagnostic::{Code, Finding};
use crate::source::{Span, lines};
use crate::words::counted;

/// A title or a header is looked for in so many lines, of a file of at most so many bytes.
const LONGEST_HEADER: usize = 6;
const LARGEST_RETRIED: usize = 8 << 20;
/// Only the start of a longer line is looked at.
const MOST_WORDS: usize = 200;

/// The lines at the start of a file that seem to be no rows of its picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    /// The `skip` that leaves them out.
    pub skip: usize,
    /// The last of them.
    pub line: Span,
}

impl Header {
    /// `reading` is that of the origin. Each line that is tried costs one more.
    pub fn find(text: &str, origin: Origin, reading: &Reading) -> Option<Self> {
        let is_whole = origin.dialect.is_file && origin.last_line.is_none();
        if !is_whole
            || text.len() > LARGEST_RETRIED
            || !matches!(reading.form, Form::Plain | Form::After(_))
        {
            return None;
        }
        let is_preamble = |line: &str| line.to_lowercase().contains("sep=");
        let (mut header, mut rest, mut title) = (None, None::<Reading>, None);
        for (line, skip) in lines(text).zip(1..).skip(origin.skip).take(LONGEST_HEADER) {
            let words = || words(&text[line.clone()]);
            if words().next().is_none()
                || text[line.clone()].starts_with("//")
                || skip == 1 && is_preamble(&text[line.clone()])
            {
                continue;
            }
            let current = rest.as_ref().unwrap_or(reading);
            let is_ragged = current.grid.is_none();
            let is_header = match is_ragged {
                true => {
                    !current.ragged.is_empty() && is_unlike(&text[line.clone()], &text[line.end..])
                }
                false => current.starts_with_heading(origin),
            };
            if !is_header {
                break;
            }
            let next = Reading::new(text, &Origin { skip, ..origin });
            let title = title.get_or_insert(&text[line.clone()]);
            if next.grid.is_some()
                && (!is_ragged || next.could_follow(title, origin) || next.has_headings())
            {
                header = Some(Self { skip, line: origin.span(line) });
            }
            rest = Some(next);
        }
        header
    }

    /// Adds to a finding how the picture would read without the header.
    pub fn explain(self, finding: Finding, origin: Origin) -> Finding {
        let lines = match self.skip {
            1 => "line is".into(),
            skip => format!("{} are", counted(skip, "line")),
        };
        let fix = Origin { skip: self.skip, ..origin }.fix();
        let finding =
            Finding { help: None, ..finding }.label(origin.place, "the file is named here");
        finding.reading(format!("the first {lines} a title or a header"), fix)
    }

    /// The same where it could also be read as a row.
    pub fn doubt(self, origin: Origin) -> Finding {
        let finding = Finding::new(Code::LooksLikeSheet, "this line looks like a header")
            .label(self.line, "unlike the other rows");
        let whole = Origin { last_line: Some(Origin::TO_THE_END), ..origin };
        self.explain(finding, origin).reading("it is a row of cells", whole.fix())
    }
}

fn is_break(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_break).filter(|word| !word.is_empty()).take(MOST_WORDS)
}

/// Whether a line is unlike the rows after it, and not just a row with a slip.
fn is_unlike(line: &str, after: &str) -> bool {
    let (line, mut rows) = (line.trim(), lines(after).map(|row| after[row].trim()));
    let Some(row) = rows.find(|row| !row.is_empty()) else { return false };
    let cells: Vec<&str> = match row.contains(is_break) {
        true => words(line).collect(),
        false => line.graphemes(true).take(MOST_WORDS).collect(),
    };
    let known = cells.iter().filter(|cell| after.contains(**cell)).count();
    // A judge's header is two or three numbers.
    // R and pandas may write no corner above a column of row names.
    let lacks_corner =
        cells.len() > 1 && cells.len() + 1 == words(row).count() || cells.len() == MOST_WORDS;
    let is_name = |cell: &&str| cell.len() > 1 && cell.contains(char::is_alphabetic);
    let is_beside_numbers = cells.iter().all(is_name) && words(row).skip(1).all(is_number);
    2 * known <= cells.len()
        || line.starts_with("# ") && !after.contains('#') && words(row).all(is_number)
        || lacks_corner && (counts_up(cells.iter().copied()) || is_beside_numbers)
        || line.contains(' ') && cells.len() <= 3 && 2 * line.len() < row.len() + 3
}

impl Reading {
    /// The symbols of the first row.
    pub(crate) fn first_row(&self) -> impl Iterator<Item = (usize, &Symbol)> + Clone {
        let row = self.grid.as_ref().map_or(&[][..], |grid| &grid.values()[..grid.size().columns]);
        row.iter().map(|&index| (index as usize, &self.symbols.all()[index as usize]))
    }

    /// Whether the first row is a title or names the columns, above rows that are not labels.
    pub(crate) fn starts_with_heading(&self, origin: Origin) -> bool {
        let Some(size) = self.grid.as_ref().map(|grid| grid.size()) else { return false };
        let row = || self.first_row().map(|(_, symbol)| symbol);
        let filled = || row().filter(|symbol| !symbol.is_blank());
        let is_name = |symbol: &Symbol| {
            symbol.count == 1
                && symbol.text.chars().count() > 1
                && symbol.text.contains(char::is_alphabetic)
        };
        let is_title = filled().count() == 1 && row().take(1).all(is_name);
        let is_heading = if self.is_by_character() {
            let in_row =
                |symbol: &Symbol| row().filter(|other| other.first == symbol.first).count();
            let is_own_letter = |symbol: &&Symbol| {
                symbol.text.starts_with(char::is_lowercase) && symbol.count == in_row(symbol)
            };
            size.columns <= 200
                && 2 * filled().filter(is_own_letter).count() > filled().count().max(3)
        } else {
            is_title || row().all(is_name)
        };
        let last = self.first_row().map(|(index, _)| index).max().unwrap_or(0);
        let rest = &self.symbols.all()[last + 1..];
        let below = self.grid.as_ref().and_then(|grid| grid.values().get(size.columns));
        let stands_apart = below
            .is_some_and(|&below| &*self.symbols.all()[below as usize].text == " ")
            || rest.iter().all(|symbol| symbol.text.chars().count() == 1);
        size.rows > 1
            && is_heading
            && (is_title && stands_apart || repeat(rest, size.volume() - size.columns, origin))
    }

    fn has_headings(&self) -> bool {
        self.findings.iter().any(|finding| finding.code == Code::LooksLikeSheet)
    }

    /// Whether a line of another length is more likely this picture's title than a row of it.
    fn could_follow(&self, title: &str, origin: Origin) -> bool {
        let Some(size) = self.grid.as_ref().map(|grid| grid.size()) else { return false };
        let longest = self.symbols.all().iter().map(|symbol| symbol.text.chars().count()).max();
        let is_size = words(title).any(|word| word.parse() == Ok(size.rows));
        let fields = title.split([',', ';', '\t']).count();
        let cells = if fields > 1 { fields } else { words(title).count() };
        let is_longer = words(title).map(|word| word.chars().count()).max() > longest;
        repeat(self.symbols.all(), size.volume(), origin)
            || cells != size.columns && (is_size || is_longer || 2 * cells <= size.columns)
    }
}

/// Whether so many cells share their symbols, as those of a map do and labelled ones do not.
fn repeat(symbols: &[Symbol], cells: usize, origin: Origin) -> bool {
    let singles = symbols.iter().filter(|symbol| symbol.count == 1).count();
    match origin.dialect.purpose {
        Purpose::Net => singles == 0,
        _ => singles <= (cells / 20).max(3) && 2 * singles <= cells,
    }
}
