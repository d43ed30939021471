use std::ops::Range;

use super::quotes::find_unquoted;
use super::raster::NumberCells;
use crate::diagnostic::Fix;
use crate::source::{FileId, Sources, Span, lines};
use crate::syntax::ast;

/// The text of a picture, and all that decides how it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub text: Span,
    /// Where the spec draws or names the picture.
    pub place: Span,
    /// How many lines at the start are left out.
    pub skip: usize,
    /// The last line that is read, from 1, if the spec picks lines.
    pub last_line: Option<usize>,
    /// The first and the last column that are read, from 1, if the spec picks columns.
    pub columns: Option<(usize, usize)>,
    /// All that follows a file's name: `skip`, `lines` and `columns`.
    pub clauses: Span,
    pub dialect: Dialect,
}

impl Origin {
    /// The last line or column of a range that has no end.
    pub const TO_THE_END: usize = usize::MAX;

    pub fn whole(text: Span, place: Span, dialect: Dialect) -> Self {
        Self {
            text,
            place,
            skip: 0,
            last_line: None,
            columns: None,
            clauses: place.after(),
            dialect,
        }
    }

    pub fn drawn(picture: &ast::Picture, dialect: Dialect) -> Self {
        Self::whole(picture.rows, picture.open, Dialect { is_inline: picture.is_inline, ..dialect })
    }

    pub fn file(place: Span, file: FileId, sources: &Sources, dialect: Dialect) -> Self {
        if sources.array(file).is_some() {
            // It has no text in which to find a header, a frame or another lattice.
            return Self::whole(file.span(0..0), place, dialect);
        }
        let name = sources.name(file).to_lowercase();
        let has_tab_fields = name.ends_with(".tsv");
        let is_sheet = has_tab_fields || name.ends_with(".csv");
        let dialect = Dialect { is_file: true, is_sheet, has_tab_fields, ..dialect };
        Self::whole(file.span(0..sources.text(file).len()), place, dialect)
    }

    /// The fix that makes the spec read this part of its file.
    pub(super) fn fix(&self) -> Fix {
        let range = |word, first: usize, last| match last {
            Self::TO_THE_END => format!(" {word} {first}.."),
            last => format!(" {word} {first}..{last}"),
        };
        let mut text = match (self.skip, self.last_line) {
            (0, None) => String::new(),
            (skip, None) => format!(" skip {skip}"),
            (skip, Some(last)) => range("lines", skip + 1, last),
        };
        text.extend(self.columns.map(|(first, last)| range("columns", first, last)));
        Fix::choice(format!("write `{}` after the file's name", text.trim()))
            .edit(self.clauses, text)
    }

    pub(super) fn span(&self, range: Range<usize>) -> Span {
        self.text.file.span(range)
    }

    /// What a fix writes between two rows, of which the first starts at this offset.
    pub(super) fn row_break(&self, text: &str, start: usize) -> String {
        let before = &text[..start];
        match self.dialect.is_inline {
            true => " / ".into(),
            false => format!("\n{}", &before[before.trim_end_matches([' ', '\t']).len()..]),
        }
    }

    /// The part of the text that is read.
    pub(super) fn body(&self, text: &str) -> Range<usize> {
        let (whole, offset) = (lines(&text[self.text.range()]), self.text.start());
        let start =
            whole.clone().nth(self.skip).map_or(self.text.end(), |line| offset + line.start);
        let last = self.last_line.and_then(|last| whole.clone().nth(last.saturating_sub(1)));
        start..last.map_or(self.text.end(), |line| offset + line.end).max(start)
    }

    /// Each line without its comment, and whether it had one.
    pub(super) fn lines<'a>(
        &self,
        text: &'a str,
    ) -> Box<dyn Iterator<Item = (Range<usize>, bool)> + 'a> {
        let (Range { start, end }, dialect) = (self.body(text), self.dialect);
        if dialect.is_inline {
            let mut next = Some(start);
            let has_quotes = !dialect.has_quote_cells && !dialect.is_on_page;
            return Box::new(std::iter::from_fn(move || {
                let (start, rest) = (next?, &text[next?..end]);
                let length = if has_quotes { find_unquoted(rest, "/") } else { rest.find('/') };
                next = length.map(|length| start + length + 1);
                // One space after `{` or `/` is only spacing, even where spaces are cells.
                let spacing = rest.chars().next().filter(|c| c.is_whitespace());
                let row_end = start + length.unwrap_or(rest.len());
                Some((start + spacing.map_or(0, char::len_utf8)..row_end, false))
            }));
        }
        Box::new(lines(&text[start..end]).map(move |line| {
            let line = start + line.start..start + line.end;
            // A sheet's field may hold an address.
            let is_apart = |&at: &usize| at == 0 || text[..line.start + at].ends_with([' ', '\t']);
            let comment = find_unquoted(&text[line.clone()], "//");
            let comment = comment.filter(|at| !dialect.is_sheet || is_apart(at));
            (line.start..comment.map_or(line.end, |at| line.start + at), comment.is_some())
        }))
    }

    /// Each line that holds something, without its comment and the spaces around it.
    pub(super) fn filled_lines<'a>(
        &self,
        text: &'a str,
    ) -> impl Iterator<Item = Range<usize>> + use<'a> {
        self.lines(text).map(|(line, _)| trimmed(text, line)).filter(|line| !line.is_empty())
    }
}

/// A range without the spaces at either end.
pub(super) fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    start..start + rest.trim_end().len()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dialect {
    pub purpose: Purpose,
    /// `/` separates the rows.
    pub is_inline: bool,
    /// Semicolons may separate fields.
    pub is_file: bool,
    /// The file's name ends in `.csv` or `.tsv`.
    pub is_sheet: bool,
    pub has_tab_fields: bool,
    /// Each character is a cell where it lies on the page, and no other form applies.
    pub is_on_page: bool,
    /// It goes with a map of one column, so a row without a separator is one cell.
    pub is_one_column: bool,
    /// The legend gives the space a role.
    pub has_blank_cells: bool,
    /// The legend lists `-`, so a line of them is a row.
    pub has_dash_cells: bool,
    /// The legend lists a bracket, a bar or a quote, which is then a symbol like any other.
    pub has_bracket_cells: bool,
    pub has_bar_cells: bool,
    pub has_quote_cells: bool,
    /// The legend says `wall: others`.
    pub has_other_walls: bool,
    /// A statement names a spelling such as `1.0`, so that it differs from `1`.
    pub keeps_spellings: bool,
    pub numbers: NumberCells,
    /// The legend's own symbol for a wall or for the outside, for a fix to draw with.
    pub gap: Option<char>,
}

impl Dialect {
    /// Whether the spaces around a picture are cells too. Between braces they are its indentation.
    pub(super) fn keeps_outer_blanks(self) -> bool {
        self.is_file && self.has_blank_cells && !self.is_on_page
    }

    /// Whether a line holds only the dashes that start the next layer.
    pub(super) fn starts_layer(self, line: &str) -> bool {
        !self.has_dash_cells && line.len() >= 3 && line.bytes().all(|byte| byte == b'-')
    }
}

/// What a picture is drawn for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    /// Several pieces at once, or anything else in which `.` and `0` are gaps.
    #[default]
    Pieces,
    /// One piece or solid, which may be given by its coordinates.
    Figure,
    Net,
    /// A board or a map.
    Board,
}
