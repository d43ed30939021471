//! A grid of any lattice in text.

use unicode_width::UnicodeWidthStr;

use super::balls;
use super::cell_text::CellText;
use super::paint::Paint;
use super::staggered;
use crate::geometry::{Cell, Footprint, Lattice, Size};
use crate::words::padded;

/// Layers stand side by side for as long as they fit in this many columns of text.
pub(crate) const PAGE_WIDTH: usize = 80;
pub(super) const LAYER_GAP: usize = 3;

/// How squares are set out. The other lattices have one way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GridStyle {
    /// Texts stand to the left, and their colours fill the gaps. Layers stand side by side.
    Tiles,
    /// Texts stand to the right. Each layer stands under its title.
    Numbers,
    /// The same, but with `---` between layers.
    Spec,
}

/// The lines that show the cells of a footprint within a size.
pub(crate) fn draw(
    footprint: &Footprint,
    size: Size,
    style: GridStyle,
    paint: Paint,
    text_of: &dyn Fn(Cell) -> CellText,
) -> Vec<String> {
    match footprint.lattice() {
        lattice if lattice.is_square() => {
            squares(&Vec::from_iter(size.cells().map(text_of)), size, style, paint)
        }
        Lattice::SPHERE => {
            balls::draw(size, paint, &|place| footprint.has(place).then(|| text_of(place)))
        }
        lattice => staggered::draw(lattice, size, paint, &|place| {
            footprint.has(place).then(|| text_of(place))
        }),
    }
}

fn squares(cells: &[CellText], size: Size, style: GridStyle, paint: Paint) -> Vec<String> {
    let width = cells.iter().map(|cell| cell.text.width()).max().unwrap_or(1);
    let (gap_within, gap_between) = if style == GridStyle::Tiles { (" ", "") } else { ("", " ") };
    let cell = |cell: &CellText| {
        let (text, spare) = (&*cell.text, &*" ".repeat(width - cell.text.width()));
        let aligned = if style == GridStyle::Tiles { [text, spare] } else { [spare, text] };
        paint.apply(cell.style, &(aligned.concat() + gap_within))
    };
    let row = |row: &[CellText]| Vec::from_iter(row.iter().map(cell)).join(gap_between);
    let rows = Vec::from_iter(cells.chunks(size.columns).map(row));
    let layers = Vec::from_iter(rows.chunks(size.rows));
    let lines = match style {
        _ if size.layers == 1 => rows,
        GridStyle::Tiles => side_by_side(&layers, size.columns * (width + 1)),
        GridStyle::Numbers => {
            let titled = |(layer, rows): (usize, &&[String])| [&[title(layer)], *rows].concat();
            layers.iter().enumerate().flat_map(titled).collect()
        }
        GridStyle::Spec => layers.join(&String::from("---")),
    };
    lines.iter().map(|line| line.trim_end().into()).collect()
}

/// Layers under their titles, in as many bands as they need. Each row takes so many columns.
fn side_by_side(layers: &[&[String]], row_width: usize) -> Vec<String> {
    let width = row_width.max(title(layers.len() - 1).len()) + LAYER_GAP;
    let (gap, across) = (" ".repeat(width - row_width), (PAGE_WIDTH / width).max(1));
    let mut lines = Vec::new();
    for (band, first) in layers.chunks(across).zip((0..).step_by(across)) {
        lines.extend((first > 0).then(String::new));
        lines.push((first..first + band.len()).map(|layer| padded(&title(layer), width)).collect());
        let line = |row: usize| band.iter().flat_map(|rows| [&*rows[row], &*gap]).collect();
        lines.extend((0..band[0].len()).map(line));
    }
    lines
}

pub(super) fn title(layer: usize) -> String {
    format!("layer {}", layer + 1)
}
