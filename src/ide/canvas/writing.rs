//! The text for a painted drawing: the old one with other symbols if that will do, or else a new one.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::choice::text_of;
use super::{Canvas, Edit, too_large};
use crate::check::editable::{MOST_PLACES, Marks, marks_of};
use crate::geometry::{Cell, Size, bounding_box};
use crate::ide::Highlight;
use crate::ide::format::INDENTATION;
use crate::picture::{Dialect, Origin, Reading};
use crate::solve::sorting::inserted;
use crate::source::{FileId, line_end, line_start, margin};
use crate::syntax::ast::Shape;
use crate::words::{in_quotes, padded};

/// A picture that stood on one line stays there up to this length.
const LONGEST_INLINE: usize = 60;

/// The first cell of a row, and the row's text. A line between layers has no cell.
type Line = (Option<Cell>, String);

impl Canvas<'_> {
    pub(super) fn write(&self, mut marks: Marks, keeps_places: bool) -> Edit {
        self.keep_orientation(&mut marks);
        let (corner, size) = bounding_box(marks.keys().copied()).ok_or("a drawing needs a cell")?;
        if size.volume() > MOST_PLACES {
            return Err(too_large());
        }
        let is_by_character = self.grid.reading.as_ref().is_none_or(|it| it.is_by_character());
        let separators = ["", " ", ","].into_iter().skip(usize::from(!is_by_character));
        let redrawn = separators.chain([""]).map(|it| self.framed(lines(&marks, corner, size, it)));
        let mut texts =
            keeps_places.then(|| self.patched(&marks)).flatten().into_iter().chain(redrawn);
        let text = texts.find(|text| self.reads_as(text, &marks));
        Ok((text_of(&self.shape), text.ok_or("the text cannot say that")?))
    }

    /// The old text, with each new symbol in the place of the old.
    fn patched(&self, marks: &Marks) -> Option<String> {
        let (reading, range) = (self.grid.reading.as_ref()?, text_of(&self.shape));
        let (old, mut new, mut copied) = (self.view.text(), String::new(), range.start);
        for place in self.places() {
            let symbol = marks.get(&place).map_or(" ", |symbol| symbol);
            if symbol != self.symbol(place) {
                let span = reading.span_of(self.view.sources(), place)?;
                let is_word = !reading.is_by_character() && old[span.end()..].starts_with(' ');
                new += old.get(copied..span.start())?;
                new += &padded(symbol, if is_word { old[span.range()].width() } else { 0 });
                copied = span.end();
            }
        }
        Some(new + old.get(copied..range.end)?)
    }

    /// The lines between braces. A comment stays beside its row, or else moves to the top.
    fn framed(&self, lines: Vec<Line>) -> String {
        let inline = Vec::from_iter(lines.iter().map(|(_, text)| &**text)).join(" / ");
        let was_inline = matches!(self.shape, Shape::Picture(picture) if picture.is_inline);
        if was_inline && !self.grid.lattice.is_staggered() && inline.len() <= LONGEST_INLINE {
            return format!("{{ {inline} }}");
        }
        let (text, mut comments) = (self.view.text(), self.comments());
        let with_comment = |(first, row): Line| {
            let span = first.and_then(|first| {
                self.grid
                    .reading
                    .as_ref()?
                    .span_of(self.view.sources(), Cell { column: 0, ..first })
            });
            match span.and_then(|span| comments.remove(&line_start(text, span.start()))) {
                Some(comment) => format!("{row} {comment}"),
                None => row,
            }
        };
        let rows = Vec::from_iter(lines.into_iter().map(with_comment));
        let (margin, end) = (margin(text, self.range.start), line_end(text));
        let all = comments.into_values().chain(rows.iter().map(String::as_str));
        let body = String::from_iter(all.flat_map(|line| [margin, INDENTATION, line, end]));
        format!("{{{end}{body}{margin}}}")
    }

    /// The comments in the picture, by the start of their line.
    fn comments(&self) -> BTreeMap<usize, &str> {
        let (text, picture) = (self.view.text(), text_of(&self.shape));
        let all = self.view.highlights().filter(|(_, kind)| *kind == Highlight::Comment);
        let inside = all.filter(|(range, _)| picture.contains(&range.start));
        inserted(inside.map(|(range, _)| (line_start(text, range.start), &text[range])))
    }

    /// Whether a picture with its braces has these symbols, in the same places but for a shift.
    fn reads_as(&self, picture: &str, marks: &Marks) -> bool {
        let is_inline = !picture.contains(['\n', '\r']);
        let rows = FileId::MAIN.span(1..picture.len() - 1);
        let origin = Origin::whole(rows, rows, Dialect { is_inline, ..self.grid.dialect });
        let reading = Reading::new(picture, &origin);
        let shifted = |marks: &Marks| {
            let (corner, _) = bounding_box(marks.keys().copied())?;
            Some(Marks::from_iter(marks.iter().map(|(&at, symbol)| (at - corner, symbol.clone()))))
        };
        !reading.findings.iter().any(|finding| finding.is_error())
            && shifted(&marks_of(&reading)) == shifted(marks)
    }
}

/// The rows with a separator between their symbols: none, a space or a comma.
fn lines(marks: &Marks, corner: Cell, size: Size, separator: &str) -> Vec<Line> {
    let word = |place: Cell| match marks.get(&(corner + place)) {
        None if separator.is_empty() => " ".into(),
        None => String::new(),
        Some(symbol) if !separator.is_empty() && symbol.contains([' ', ',', '/']) => {
            in_quotes(symbol)
        }
        Some(symbol) => symbol.to_string(),
    };
    let words = Vec::from_iter(size.cells().map(word));
    let width = |column| words.iter().skip(column).step_by(size.columns).map(|it| it.width()).max();
    let widths =
        Vec::from_iter((0..size.columns).map(|column| width(column).filter(|_| separator == " ")));
    let mut lines = Vec::new();
    for (index, row) in words.chunks(size.columns).enumerate() {
        if index > 0 && index % size.rows == 0 {
            lines.push((None, "---".into()));
        }
        let row = row.iter().zip(&widths).map(|(word, width)| padded(word, width.unwrap_or(0)));
        let first = corner + size.cell(index * size.columns);
        lines.push((Some(first), Vec::from_iter(row).join(separator).trim_end().into()));
    }
    lines
}
