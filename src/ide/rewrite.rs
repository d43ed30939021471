//! Adds, replaces and removes statements and the entries of their lists, and keeps the rest of a text.

use std::ops::Range;

use crate::diagnostic::Fix;
use crate::solve::sorting::sort_by_key;
use crate::source::{Span, line_end, line_start, margin};
use crate::syntax::ast::{Body, Picture, Shape, Statement};
use crate::syntax::{Keyword, is_word};
use crate::words::in_quotes;

/// An edit of a spec's text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// What to take out.
    pub range: Range<usize>,
    /// What to put in its place.
    pub text: String,
    /// Where the cursor belongs in the new text.
    pub cursor: usize,
}

/// What becomes of one entry of a list.
#[derive(PartialEq)]
pub(super) enum Entry {
    Kept,
    Replaced(String),
    Removed,
}

/// Edits of one text, at its old offsets. Only removals may overlap.
#[derive(Clone)]
pub(super) struct Rewrite<'a> {
    text: &'a str,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Rewrite<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, edits: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.edits.push((range, text.into()));
    }

    pub fn apply(&mut self, fix: &Fix) {
        for edit in &fix.edits {
            self.replace(edit.span.range(), &edit.text.replace('\n', line_end(self.text)));
        }
    }

    /// Adds a statement after another: on a line of its own, if that one ends its line.
    pub fn add_after(&mut self, statement: &Statement, new: &str) {
        let Range { start, end } = extent(statement);
        let next_line = format!("{}{}", line_end(self.text), margin(self.text, start));
        let (at, between) = self.end_of_line(end).map_or((end, "; "), |at| (at, &next_line));
        self.replace(at..at, &format!("{between}{}", new.replace('\n', &next_line)));
    }

    pub fn add_before(&mut self, statement: &Statement, new: &str) {
        let (text, start) = (self.text, statement.span.start());
        let between = match &text[line_start(text, start)..start] {
            before if before.trim().is_empty() => format!("{}{before}", line_end(text)),
            _ => "; ".into(),
        };
        self.replace(start..start, &format!("{new}{between}"));
    }

    /// Removes a statement with its lines if it has them to itself, and else with one `;`.
    pub fn remove(&mut self, statement: &Statement) {
        let (text, Range { start, end }) = (self.text, extent(statement));
        let (first, before) = (line_start(text, start), text[..start].trim_end_matches(' '));
        let range = match self.end_of_line(end).filter(|_| text[first..start].trim().is_empty()) {
            Some(last) if text[..first].ends_with("\r\n") => first - 2..last,
            Some(last) => first.saturating_sub(1)..last,
            None if before.ends_with(';') => before.len() - 1..end,
            None => start..text.len() - text[end..].trim_start_matches([' ', ';']).len(),
        };
        self.replace(range, "");
    }

    /// Changes a list with commas. Without any entry, its statement goes too.
    pub fn list(&mut self, statement: &Statement, entries: &[(Span, Entry)]) {
        let Some(last) = entries.iter().rposition(|(_, entry)| *entry != Entry::Removed) else {
            return self.remove(statement);
        };
        for (index, (span, entry)) in entries.iter().enumerate() {
            match entry {
                Entry::Kept => {}
                Entry::Replaced(text) => self.replace(span.range(), text),
                Entry::Removed if index < last => {
                    self.replace(span.start()..entries[index + 1].0.start(), "");
                }
                Entry::Removed => self.replace(entries[index - 1].0.end()..span.end(), ""),
            }
        }
    }

    /// All the edits as one. A cursor inside one of them moves to its start.
    pub fn finish(mut self, cursor: usize) -> Change {
        sort_by_key(&mut self.edits, |(range, _)| (range.start, range.end));
        let start = self.edits.first().map_or(cursor, |(range, _)| range.start);
        let (mut text, mut copied, mut moved) = (String::new(), start, cursor);
        for (range, new) in &self.edits {
            text += &self.text[copied..range.start.max(copied)];
            let at = start + text.len();
            text += new;
            copied = copied.max(range.end);
            if cursor > range.start {
                moved = if cursor < copied { at } else { at + new.len() + cursor - copied };
            }
        }
        Change { range: start..copied, text, cursor: moved }
    }

    /// Where a line ends, if from an offset on it holds no more statements.
    fn end_of_line(&self, offset: usize) -> Option<usize> {
        let rest = self.text[offset..].split(['\n', '\r']).next().unwrap_or_default();
        let code = rest.trim_start_matches([' ', '\t', ';']);
        (code.is_empty() || code.starts_with("//")).then_some(offset + rest.len())
    }
}

impl Change {
    pub(super) fn made_in(&self, text: &str) -> String {
        [&text[..self.range.start], &self.text, &text[self.range.end..]].concat()
    }
}

/// A statement with all of its picture, which must be closed.
pub(super) fn extent(statement: &Statement) -> Range<usize> {
    statement.span.start()..picture_in(statement).map_or(statement.span, |it| it.whole()).end()
}

pub(super) fn picture_in(statement: &Statement) -> Option<Picture> {
    match (&statement.body, statement.body.shape()) {
        (Body::DrawnPieces { picture, .. }, _) | (_, Some(Shape::Picture(picture))) => {
            Some(*picture)
        }
        _ => None,
    }
}

pub(super) fn is_closed(picture: Picture, text: &str) -> bool {
    text[picture.rows.end()..].starts_with('}')
}

/// In quotes, unless it is one word and no keyword.
pub(super) fn spelt_label(label: &str) -> String {
    if is_word(label) && Keyword::of(label).is_none() { label.into() } else { in_quotes(label) }
}
