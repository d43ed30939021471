use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::ast::{Body, Head, Kind, Picture, Shape};
use crate::source::Span;

/// What is known of the puzzle that a statement stands in, so that help can fit it.
#[derive(Clone, Default)]
pub(super) struct Surroundings {
    pub kind: Option<Kind>,
    pub parameters: FxHashSet<Box<str>>,
    /// The start of its grid's picture, if that has been read.
    pub picture: String,
    /// The rows and columns of a grid that is given by them.
    pub size: Option<[usize; 2]>,
}

impl Surroundings {
    pub fn of(head: &Head) -> Self {
        let parameters = head.sweeps.iter().map(|sweep| sweep.name.text.clone()).collect();
        Self { kind: Some(head.kind), parameters, ..Self::default() }
    }

    /// Learns from a statement, if it is the grid. `text` is that of the whole file.
    pub fn note(&mut self, body: &Body, text: &str) {
        match body {
            Body::Grid(Shape::Picture(picture)) => self.note_picture(picture, text),
            Body::Grid(Shape::Size(size)) if let [rows, columns] = &size.extents[..] => {
                self.size = rows.text.parse().ok().zip(columns.text.parse().ok()).map(Into::into);
            }
            _ => {}
        }
    }

    pub fn note_picture(&mut self, picture: &Picture, text: &str) {
        let rows = &text[picture.rows.range()];
        self.picture = rows[..rows.floor_char_boundary(4000)].into();
    }
}

/// A copy of one statement, with the way back from its offsets to the file's.
#[derive(Clone)]
pub(super) struct Draft {
    pub text: String,
    pub surroundings: Rc<Surroundings>,
    origin: Span,
    /// Each replaced range, with the length of what replaced it, in the order they were made.
    edits: Vec<(Range<usize>, usize)>,
}

impl Draft {
    /// The text at `origin`, which may have more after it that the file does not.
    pub fn new(text: String, origin: Span, surroundings: Rc<Surroundings>) -> Self {
        Self { text, surroundings, origin, edits: Vec::new() }
    }

    /// The place in the file that a range of the draft came from.
    pub fn span(&self, range: Range<usize>) -> Span {
        let start = self.original(range.start, false);
        self.origin.file.span(start..self.original(range.end, !range.is_empty()).max(start))
    }

    fn original(&self, mut offset: usize, is_end: bool) -> usize {
        for (replaced, length) in self.edits.iter().rev() {
            if offset > replaced.start || offset == replaced.start && *length == 0 && !is_end {
                offset = match offset.checked_sub(replaced.start + length) {
                    Some(beyond) => replaced.end + beyond,
                    None if is_end => replaced.end,
                    None => replaced.start,
                };
            }
        }
        (self.origin.start() + offset).min(self.origin.end())
    }

    /// The draft with more of the file in place of the `tail` bytes that the file does not have.
    pub fn extended(mut self, tail: usize, more: &str) -> Self {
        self.text.replace_range(self.text.len() - tail.., more);
        self.origin = self.origin.file.span(self.origin.start()..self.origin.end() + more.len());
        self
    }

    pub fn edited(&self, range: Range<usize>, text: &str) -> Self {
        let mut draft = self.clone();
        draft.text.replace_range(range.clone(), text);
        draft.edits.push((range, text.len()));
        draft
    }

    /// Whether it still reads as the file does.
    pub fn is_unedited(&self) -> bool {
        self.edits.is_empty()
    }
}
