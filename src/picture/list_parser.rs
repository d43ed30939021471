//! Matches a list's brackets in one pass, and notes all that tells a list from a drawing.

use std::ops::Range;

use super::list_tokens::{Bracket, ListToken, inside};
use super::numbers::is_number;
use super::origin::Origin;
use super::rows::Rows;
use crate::diagnostic::{Code, Finding};
use crate::source::Span;

/// Cells, rows and layers.
const DEEPEST: usize = 3;

pub(super) struct List {
    /// The innermost lists, with their brackets.
    pub rows: Rows,
    /// From the first bracket to the last.
    pub span: Span,
    /// Whether it is one list of strings, each of which is a row.
    pub has_string_rows: bool,
    pub has_round_rows: bool,
    /// Why its rows are in doubt, unless they are coordinates.
    pub doubt: Option<Finding>,
}

#[derive(Default)]
pub(super) struct ListParser {
    open: Vec<Open>,
    /// The finished lists at each depth.
    lists: [Vec<Range<u32>>; DEEPEST],
    /// How many brackets are open around every cell, or 0 before the first.
    depth: usize,
    /// The lines of dashes between rows that have no outer brackets.
    dashes: Vec<Range<u32>>,
    /// The rows without outer brackets that come after an empty line.
    after_gaps: Vec<usize>,
    /// The end of the last item, unless a comma or an opening bracket came after it.
    item_end: Option<usize>,
    line_ends: usize,
    cells_on_line: usize,
    /// The most items of any list, and the most cells on any line.
    longest: usize,
    widest: usize,
    words: usize,
    pub numbers: usize,
    has_long_cells: bool,
    has_commas: bool,
    has_commas_between_cells: bool,
    has_spaces_between_cells: bool,
    has_round_rows: bool,
    /// Whether a list of cells goes on in another line.
    wraps: bool,
    /// Whether an outermost list follows another on its line, with no comma, or on the next line.
    shares_line: bool,
    lacks_comma: bool,
    has_own_line: bool,
    /// Whether a `;` has ended it, as in a program.
    is_ended: bool,
}

struct Open {
    start: usize,
    bracket: Bracket,
    items: usize,
    has_comma: bool,
}

impl ListParser {
    /// Gives nothing if the text is no list.
    pub fn take(
        &mut self,
        text: &str,
        at: Range<usize>,
        token: ListToken,
        origin: &Origin,
    ) -> Option<()> {
        match token {
            ListToken::Stray => return None,
            ListToken::Semicolon => self.is_ended = self.open.is_empty().then_some(true)?,
            ListToken::LineEnd => {
                (self.line_ends, self.cells_on_line) = (self.line_ends + 1, 0);
                return Some(());
            }
            _ if self.is_ended => return None,
            ListToken::Comma => {
                self.item_end.take()?;
                self.has_commas = true;
                self.open.last_mut().into_iter().for_each(|list| list.has_comma = true);
            }
            ListToken::Open(bracket) => self.open(at.start, bracket)?,
            ListToken::Close(bracket) => self.close(at.end, bracket)?,
            ListToken::Word | ListToken::String if !self.open.is_empty() => {
                self.cell(text, at, token)?
            }
            _ if self.line_ends > 0 && origin.dialect.starts_layer(&text[at.clone()]) => {
                self.dashes.push(at.start as u32..at.end as u32);
            }
            _ => return None,
        }
        self.line_ends = 0;
        Some(())
    }

    fn open(&mut self, start: usize, bracket: Bracket) -> Option<()> {
        match self.open.last_mut() {
            Some(outer) => outer.items += 1,
            None if self.lists[0].is_empty() => {}
            None if self.line_ends > 0 => {
                self.has_own_line = true;
                self.after_gaps.extend((self.line_ends > 1).then_some(self.lists[0].len()));
            }
            None => {
                self.shares_line = true;
                self.lacks_comma |= self.item_end.is_some();
            }
        }
        self.item_end = None;
        self.open.push(Open { start, bracket, items: 0, has_comma: false });
        (self.open.len() <= DEEPEST).then_some(())
    }

    fn close(&mut self, end: usize, bracket: Bracket) -> Option<()> {
        let is_round_row = self.open.len() == self.depth && bracket == Bracket::Round;
        let list = self.open.pop().filter(|list| list.bracket == bracket)?;
        self.has_round_rows |= is_round_row;
        self.longest = self.longest.max(list.items);
        self.lists[self.open.len()].push(list.start as u32..end as u32);
        self.item_end = Some(end);
        // No language prints a tuple without a comma, or spaces between cells in braces.
        let is_spaced = bracket == Bracket::Curly && list.items > 1;
        (list.has_comma || !is_round_row && !is_spaced).then_some(())
    }

    fn cell(&mut self, text: &str, at: Range<usize>, token: ListToken) -> Option<()> {
        if self.depth != 0 && self.depth != self.open.len() || self.item_end == Some(at.start) {
            return None;
        }
        self.depth = self.open.len();
        let list = self.open.last_mut()?;
        if list.items > 0 {
            self.has_spaces_between_cells |= self.item_end.is_some();
            self.has_commas_between_cells |= self.item_end.is_none();
            self.wraps |= self.line_ends > 0;
        }
        list.items += 1;
        self.item_end = Some(at.end);
        self.cells_on_line += 1;
        self.widest = self.widest.max(self.cells_on_line);
        let cell = &text[if token == ListToken::String { inside(text, at) } else { at }];
        self.has_long_cells |= cell.chars().nth(1).is_some();
        self.words += usize::from(token == ListToken::Word);
        self.numbers += usize::from(
            token == ListToken::Word && (is_number(cell) || matches!(cell, "True" | "False")),
        );
        Some(())
    }

    fn is_well_formed(&self, origin: &Origin) -> bool {
        let outermost = self.lists[0].len();
        let is_complete = self.open.is_empty() && self.depth > 0;
        let is_even = self.lists.iter().skip(self.depth).all(Vec::is_empty)
            && !(self.has_commas_between_cells && self.has_spaces_between_cells)
            && (self.depth < DEEPEST || outermost == 1)
            && (self.depth < 2 || outermost > 1 || self.dashes.is_empty());
        // `[A]` is a label, and `[0110]` a row in a frame.
        let are_labels = self.longest == 1
            && (self.shares_line
                || self.numbers < self.words
                || self.words > 0 && self.has_long_cells && !self.has_commas && self.depth == 1);
        let are_walls = origin.dialect.has_other_walls && !self.has_commas && self.depth == 1;
        let are_words = self.lacks_comma && !self.has_commas_between_cells;
        is_complete && is_even && !are_labels && !are_words && (!are_walls || self.words == 0)
    }

    pub fn finish(self, origin: &Origin) -> Option<List> {
        if !self.is_well_formed(origin) {
            return None;
        }
        let wide = |range: &Range<u32>| range.start as usize..range.end as usize;
        let outermost = &self.lists[0];
        let span = origin.span(wide(outermost.first()?).start..wide(outermost.last()?).end);
        let layers = match self.depth {
            1 => &self.dashes[..],
            _ => &self.lists[self.depth - 2][1..],
        };
        let mut layers = layers.iter().map(wide).peekable();
        let mut rows = Rows::of(origin, std::iter::empty());
        for row in self.lists[self.depth - 1].iter().map(wide) {
            while let Some(layer) = layers.next_if(|layer| layer.start < row.start) {
                rows.start_layer(layer.start..layer.start + 1);
            }
            rows.push(row);
        }
        layers.for_each(|layer| rows.start_layer(layer.start..layer.start + 1));
        let is_flat = self.depth == 1 && outermost.len() == 1;
        let has_string_rows = is_flat && self.words == 0;
        let is_laid_out =
            self.wraps && self.widest > 1 && !(has_string_rows && self.has_long_cells);
        let doubt = if is_laid_out && (is_flat || origin.dialect.is_inline) {
            Some("this is one list of cells, but it is laid out in rows")
        } else if self.shares_line && (self.has_own_line || self.lacks_comma) {
            Some("these lists could be rows or single cells")
        } else {
            None
        };
        let doubt = doubt.map(|message| {
            Finding::new(Code::AmbiguousPicture, message)
                .label(origin.span(span.start()..span.start() + 1), "the list starts here")
                .help("write a list that holds one list for each row: `{ [[0, 1], [1, 0]] }`")
        });
        if self.depth == 1 {
            rows.after_gaps = self.after_gaps;
        }
        Some(List { rows, span, has_string_rows, has_round_rows: self.has_round_rows, doubt })
    }
}
