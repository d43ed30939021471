//! The text for a painted drawing: the old one with other symbols if that will do, or else a new one.

use std::collections::{BTreeMap, BTreeSet};

use unicode_width::UnicodeWidthStr;

use super::choice::text_of;
use super::named::Redrawn;
use super::{Canvas, too_large};
use crate::check::editable::{Ink, MOST_PLACES, Marks, marks_of};
use crate::geometry::{Cell, LatticeKind, Size, bounding_box};
use crate::ide::Highlight;
use crate::ide::format::INDENTATION;
use crate::ide::rewrite::Rewrite;
use crate::picture::{Dialect, Origin, Purpose, Reading};
use crate::solve::sorting::inserted;
use crate::source::{FileId, line_end, line_start, margin};
use crate::syntax::ast::Shape;
use crate::words::{in_quotes, padded};

/// A picture that stood on one line stays there up to this length.
const LONGEST_INLINE: usize = 60;

/// The first cell of a row, and the row's text. A line between layers has no cell.
type Line = (Option<Cell>, String);

impl Canvas<'_> {
    /// Writes the drawing, the legend that its new symbols need, and the statements that name its cells.
    pub(super) fn write(
        &self,
        mut marks: Marks,
        painted: &BTreeSet<Cell>,
        rewrite: &mut Rewrite<'_>,
    ) -> Result<(), String> {
        let (mut shift, mut size) = (Cell::ORIGIN, self.grid.size);
        if marks != self.grid.marks {
            let keeps_places = !painted.is_empty() || marks.keys().eq(self.grid.marks.keys());
            self.keep_orientation(&mut marks);
            let text;
            (text, shift, size) = self.picture_of(&marks, keeps_places)?;
            rewrite.replace(text_of(&self.shape), &text);
            let is_used = |ink: &Ink| marks.values().any(|symbol| ink.is(symbol));
            let additions = self.grid.brushes.additions.iter();
            additions.filter(|(ink, _)| is_used(ink)).for_each(|(_, fix)| rewrite.apply(fix));
        }
        self.follow(&Redrawn { marks: &marks, shift, size, painted }, rewrite)
    }

    /// The picture with its braces, how far the cells have moved in it, and its size.
    fn picture_of(
        &self,
        marks: &Marks,
        keeps_places: bool,
    ) -> Result<(String, Cell, Size), String> {
        let (corner, size) = bounding_box(marks.keys().copied()).ok_or("a drawing needs a cell")?;
        if size.volume() > MOST_PLACES {
            return Err(too_large());
        }
        let is_by_character = self.grid.reading.as_ref().is_none_or(|it| it.is_by_character());
        let separators = ["", " ", ","].into_iter().skip(usize::from(!is_by_character));
        let kind = self.grid.lattice.kind();
        let redrawn =
            separators.chain([""]).map(|it| self.framed(lines(marks, corner, size, it), kind));
        let texts = keeps_places.then(|| self.patched(marks)).flatten().into_iter();
        let found = texts.chain(redrawn).find_map(|text| {
            let (first, size) = self.read_back(&text, marks)?;
            Some((text, first - corner, size))
        });
        found.ok_or_else(|| "the text cannot say that".into())
    }

    /// Writes the drawing for another lattice, with the same rows. A size stays as it is.
    pub(in crate::ide) fn put_on_lattice(
        &self,
        kind: LatticeKind,
        rewrite: &mut Rewrite<'_>,
    ) -> Result<(), String> {
        let (old, purpose) = (self.grid.lattice.kind(), self.grid.dialect.purpose);
        if self.has_coordinates() {
            return Err("a statement names cells by row and column, which would be others".into());
        } else if kind.is_staggered() && self.grid.size.layers > 1 {
            return Err(format!("{} lie in one layer, and a drawing has several", kind.cells()));
        } else if matches!(self.shape, Shape::Size(_)) {
            return Ok(());
        }
        let mut marks = Marks::new();
        for (&place, symbol) in &self.grid.marks {
            if kind.is_staggered() && symbol.width() > 1 {
                return Err(format!("among {}, each label is one character", kind.cells()));
            }
            let column = if old == LatticeKind::Hex { place.column / 2 } else { place.column };
            let column = if kind == LatticeKind::Hex { 2 * column + place.row % 2 } else { column };
            let symbol = match purpose {
                _ if old != LatticeKind::Triangle || !Ink::Arrow.is(symbol) => symbol.clone(),
                Purpose::Pieces => symbol.clone(),
                Purpose::Board => ".".into(),
                _ => "X".into(),
            };
            marks.insert(Cell { column, ..place }, symbol);
        }
        let (corner, size) = bounding_box(marks.keys().copied()).ok_or("a drawing needs a cell")?;
        for place in size.cells().filter(|_| !kind.is_staggered()).map(|place| corner + place) {
            if !marks.contains_key(&place) {
                self.put(&mut marks, place, self.grid.brushes.absent());
            }
        }
        let separator = if marks.values().any(|symbol| symbol.width() > 1) { " " } else { "" };
        let picture = self.framed(lines(&marks, corner, size, separator), kind);
        rewrite.replace(text_of(&self.shape), &picture);
        Ok(())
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
    fn framed(&self, lines: Vec<Line>, kind: LatticeKind) -> String {
        let inline = Vec::from_iter(lines.iter().map(|(_, text)| &**text)).join(" / ");
        let was_inline = matches!(self.shape, Shape::Picture(picture) if picture.is_inline);
        if was_inline && !kind.is_staggered() && inline.len() <= LONGEST_INLINE {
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

    /// Where the symbols start in a picture with its braces, and its size, if it has just these
    /// symbols, in the same places but for a shift.
    fn read_back(&self, picture: &str, marks: &Marks) -> Option<(Cell, Size)> {
        let is_inline = !picture.contains(['\n', '\r']);
        let rows = FileId::MAIN.span(1..picture.len() - 1);
        let origin = Origin::whole(rows, rows, Dialect { is_inline, ..self.grid.dialect });
        let reading = Reading::new(picture, &origin);
        let shifted = |marks: &Marks| {
            let (corner, _) = bounding_box(marks.keys().copied())?;
            Some(Marks::from_iter(marks.iter().map(|(&at, symbol)| (at - corner, symbol.clone()))))
        };
        let read = marks_of(&reading);
        let is_same = !reading.findings.iter().any(|finding| finding.is_error())
            && shifted(&read) == shifted(marks);
        let (corner, _) = bounding_box(read.keys().copied()).filter(|_| is_same)?;
        Some((corner, reading.grid.as_ref()?.size()))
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
