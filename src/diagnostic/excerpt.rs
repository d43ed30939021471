//! The short, clean text that miette is given in place of a user's file.
//!
//! miette prints long lines whole, passes control characters through, measures joined emoji by
//! their parts and takes one source for each diagnostic. So labels that lie near each other share
//! an excerpt of a few clipped and cleaned lines, and all the excerpts are joined into one text.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::solve::sorting::sort_by_key;
use crate::source::{Sources, Span, line_start};
use crate::words::printable;

/// How many characters of a line are shown.
const WINDOW: usize = 100;
/// Labels up to this many lines apart share an excerpt.
const NEARBY_LINES: usize = 4;
const TAB_STOP: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Excerpts {
    text: String,
    excerpts: Vec<Excerpt>,
    marks: Vec<Mark>,
}

#[derive(Clone)]
struct Excerpt {
    file: String,
    range: Range<usize>,
    /// From 0, as miette counts.
    first_line: usize,
}

/// A label, with its place in the user's file and its range in the excerpts.
#[derive(Clone)]
struct Mark {
    text: String,
    is_primary: bool,
    span: Span,
    /// From 0, as miette counts.
    line: usize,
    column: usize,
    /// Where the shown part of its line starts, in UTF-16 units, which the line index can find.
    window: usize,
    range: Range<usize>,
}

impl Excerpts {
    pub fn new(labels: &[(Span, String)], sources: &Sources) -> Self {
        let mark = |(index, (span, text)): (usize, &(Span, String))| {
            let position = sources.position(*span);
            let (line, column) = (position.line - 1, position.column - 1);
            let text = printable(text).into_owned();
            let window = window_start(position.utf16_column - 1);
            Mark { text, is_primary: index == 0, span: *span, line, column, window, range: 0..0 }
        };
        let mut marks: Vec<Mark> = labels.iter().enumerate().map(mark).collect();
        sort_by_key(&mut marks, |mark| mark.span);
        let is_near = |a: &Mark, b: &Mark| {
            a.span.file == b.span.file && b.line - a.line <= NEARBY_LINES && a.window == b.window
        };
        let mut groups: Vec<&mut [Mark]> = marks.chunk_by_mut(is_near).collect();
        // The primary label's file comes first.
        sort_by_key(&mut groups, |group| group[0].span.file != labels[0].0.file);
        let mut excerpts = Self::default();
        groups.into_iter().for_each(|group| excerpts.add(group, sources));
        Self { marks, ..excerpts }
    }

    pub fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.marks.iter().map(|mark| {
            let text = Some(mark.text.clone()).filter(|text| !text.is_empty());
            match mark.is_primary {
                true => LabeledSpan::new_primary_with_span(text, mark.range.clone()),
                false => LabeledSpan::new_with_span(text, mark.range.clone()),
            }
        })
    }

    /// Adds the lines of these marks, with one more line before and after.
    fn add(&mut self, marks: &mut [Mark], sources: &Sources) {
        let (file, start) = (marks[0].span.file, self.text.len());
        let source = sources.text(file);
        let first_line = marks[0].line.saturating_sub(1);
        let (index, left) = (sources.line_index(file), marks[0].window);
        let last_marked = marks[marks.len() - 1].line;
        for number in first_line..=last_marked + 1 {
            let offset = |column: usize| index.utf16_offset(number + 1, column + 1);
            if number <= last_marked || !is_line_end(source, offset(0)) {
                self.add_line(source, offset(left)..offset(left + WINDOW), number, marks);
            }
        }
        let file = printable(&sources.place_name(file)).into_owned();
        self.excerpts.push(Excerpt { file, range: start..self.text.len(), first_line });
        self.text.push('\n');
    }

    fn add_line(&mut self, source: &str, shown: Range<usize>, number: usize, marks: &mut [Mark]) {
        let line_begins = self.text.len();
        if marks[0].window > 0 {
            self.text.push('…');
        }
        // Where each grapheme starts, in the source and in the excerpt.
        let mut starts = Vec::new();
        for (offset, grapheme) in source[shown.clone()].grapheme_indices(true) {
            starts.push((shown.start + offset, self.text.len()));
            let clean = clean(grapheme, self.text[line_begins..].width());
            self.text.push_str(&clean);
        }
        starts.push((shown.end, self.text.len()));
        for mark in marks.iter_mut().filter(|mark| mark.line == number) {
            let first = starts.partition_point(|&(offset, _)| offset <= mark.span.start());
            let last = starts.partition_point(|&(offset, _)| offset < mark.span.end());
            let start = starts[first.saturating_sub(1)].1;
            mark.range = start..starts[last.min(starts.len() - 1)].1.max(start);
        }
        if !is_line_end(source, shown.end) {
            self.text.push('…');
        }
        self.text.push('\n');
    }
}

/// The first column that is shown of a line with a label at this column.
fn window_start(column: usize) -> usize {
    const STEP: usize = WINDOW / 2;
    if column < WINDOW * 4 / 5 { 0 } else { (column - STEP / 2) / STEP * STEP }
}

fn is_line_end(text: &str, offset: usize) -> bool {
    matches!(text.as_bytes().get(offset), None | Some(b'\n' | b'\r'))
}

/// A stand-in for a grapheme that is safe to print, and as wide as miette takes it to be.
fn clean(grapheme: &str, column: usize) -> String {
    if grapheme == "\t" {
        return " ".repeat(TAB_STOP - column % TAB_STOP);
    }
    let text = printable(grapheme);
    let width_of_parts: usize = text.chars().filter_map(UnicodeWidthChar::width).sum();
    match text.chars().next() {
        _ if width_of_parts == text.width() && width_of_parts > 0 => text.into_owned(),
        Some(base) if base.width() > Some(0) => base.into(),
        _ => "\u{fffd}".into(),
    }
}

impl SourceCode for Excerpts {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (start, end) = (span.offset(), span.offset() + span.len());
        let holds_span =
            |excerpt: &&Excerpt| excerpt.range.start <= start && end < excerpt.range.end;
        let excerpt = self.excerpts.iter().find(holds_span).ok_or(MietteError::OutOfBounds)?;
        let (mut range, mut line, mut column) = (excerpt.range.clone(), excerpt.first_line, 0);
        // miette asks without context for the position that it prints in the header.
        if lines_before + lines_after == 0
            && let Some(mark) = self.marks.iter().find(|mark| mark.range.start == start)
        {
            let line_end = self.text[end..].find('\n').map_or(range.end, |at| end + at + 1);
            (range, line, column) =
                (line_start(&self.text, start)..line_end, mark.line, mark.column);
        }
        let text = &self.text[range.clone()];
        let (name, count) = (excerpt.file.clone(), text.lines().count());
        let contents =
            MietteSpanContents::new_named(name, text.as_bytes(), range.into(), line, column, count);
        Ok(Box::new(contents))
    }
}
