//! Layers of balls in text. Each is shifted by half a ball, so a ball stands where its hollow is.
//!
//! ```text
//! layer 1   layer 2
//! (A)(A)
//!           (B)
//! (A)(B)
//! ```

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::grid::{LAYER_GAP, PAGE_WIDTH, title};
use super::{CellText, Paint};
use crate::geometry::{Cell, Size, bounding_box};
use crate::words::padded;

/// The layers side by side, in as many bands as they need. A wall is no ball, and has no brackets.
pub(super) fn draw(
    size: Size,
    paint: Paint,
    text_of: &dyn Fn(Cell) -> Option<CellText>,
) -> Vec<String> {
    let texts = Vec::from_iter(size.cells().map(text_of));
    let width = texts.iter().flatten().map(|cell| cell.text.width()).max().unwrap_or(1);
    let ball = |cell: Cell| match &texts[size.index(cell)] {
        Some(CellText { text, style, .. }) if text != "#" => {
            paint.apply(*style, &format!("({})", padded(text, width)))
        }
        Some(CellText { text, style, .. }) => {
            paint.apply(*style, &format!(" {} ", padded(text, width)))
        }
        None => paint.apply(Style::new(), &" ".repeat(width + 2)),
    };
    let lines_in_a_row = size.layers.min(2);
    let mut bands: Vec<(usize, Vec<Layer>)> = Vec::new();
    for layer in 0..size.layers {
        let places =
            Size { layers: 1, ..size }.cells().map(|it| Cell { layer: layer as i32, ..it });
        let balls = places.filter(|&place| texts[size.index(place)].is_some());
        let (first, own) = bounding_box(balls).unwrap_or((Cell::ORIGIN, Size::new(0, 0, 0)));
        let row = |row: i32| {
            (0..own.columns as i32).map(|column| ball(first + Cell::new(row, column, 0))).collect()
        };
        let drawn = Layer {
            title: title(layer),
            top: lines_in_a_row * first.row as usize + layer,
            rows: (0..own.rows as i32).map(row).collect(),
            width: own.columns * (width + 2),
        };
        match bands.last_mut().filter(|(used, _)| used + drawn.pitch() <= PAGE_WIDTH + LAYER_GAP) {
            Some((used, band)) => {
                *used += drawn.pitch();
                band.push(drawn);
            }
            None => bands.push((drawn.pitch(), vec![drawn])),
        }
    }
    let mut lines = Vec::new();
    for (_, band) in bands {
        lines.extend((!lines.is_empty()).then(String::new));
        if size.layers > 1 {
            lines.push(band.iter().map(|layer| padded(&layer.title, layer.pitch())).collect());
        }
        let top = band.iter().map(|layer| layer.top).min().unwrap_or(0);
        let end =
            |layer: &Layer| (layer.top + lines_in_a_row * layer.rows.len() + 1) - lines_in_a_row;
        for line in top..band.iter().map(end).max().unwrap_or(0) {
            lines.push(band.iter().map(|layer| layer.line(line, lines_in_a_row)).collect());
        }
    }
    lines.iter().map(|line: &String| line.trim_end().into()).collect()
}

struct Layer {
    title: String,
    /// The line of its first row.
    top: usize,
    rows: Vec<String>,
    /// Of each row, in columns of text.
    width: usize,
}

impl Layer {
    fn pitch(&self) -> usize {
        self.width.max(self.title.len()) + LAYER_GAP
    }

    fn line(&self, line: usize, lines_in_a_row: usize) -> String {
        let below = line.checked_sub(self.top).filter(|below| below % lines_in_a_row == 0);
        match below.and_then(|below| self.rows.get(below / lines_in_a_row)) {
            Some(row) => row.clone() + &" ".repeat(self.pitch() - self.width),
            None => " ".repeat(self.pitch()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Grid;

    #[test]
    fn a_ball_stands_between_the_rows_that_it_lies_on() {
        let symbols = Grid::drawn("AA/A#|B /  ", |symbol| symbol);
        let lines = draw(symbols.size(), Paint::Plain, &|cell| {
            let text = symbols[cell].to_string();
            (text != " ").then(|| CellText { text, style: Style::new(), region: None })
        });
        assert_eq!(lines, ["layer 1   layer 2", "(A)(A)", "          (B)", "(A) #"]);
    }
}
