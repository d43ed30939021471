//! A drawing that is larger than a page: printed sideways, or in parts that overlap.

use super::block::{Block, Font};
use super::cell_size::{CellSize, PRINTED_WIDTH};
use super::color::FAINT_INK;
use super::markup::{Point, Px, point};

/// What A4 and Letter both have room for, in pixels.
const PAGE: Point = point(PRINTED_WIDTH + 8.0, 940.0);
/// A part leaves room for the headings above it.
const PART: Point = point(PRINTED_WIDTH, 800.0);
const OVERLAP: f64 = 40.0;
/// Each part holds the whole drawing, and shows some of it.
const MOST_PARTS: usize = 64;
const MOST_BYTES: usize = 12 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Paging {
    Sideways,
    InParts { across: usize, down: usize },
    Shrunk(f64),
}

impl Paging {
    /// There is none for a drawing that fits.
    pub fn of(drawing: &Block, cell_size: Option<CellSize>) -> Option<Self> {
        let size = point(drawing.width, drawing.height) * cell_size.map_or(1.0, CellSize::zoom);
        let parts =
            |length: f64, room: f64| ((length - OVERLAP) / (room - OVERLAP)).ceil().max(1.0);
        let [across, down] = [parts(size.x, PART.x), parts(size.y, PART.y)].map(|it| it as usize);
        if size.x <= PAGE.x && size.y <= PAGE.y {
            None
        } else if size.y <= PAGE.x && size.x <= PAGE.y {
            Some(Self::Sideways)
        } else if across.saturating_mul(down)
            <= MOST_PARTS.min(MOST_BYTES / (drawing.body.len() + 1))
        {
            Some(Self::InParts { across, down })
        } else {
            Some(Self::Shrunk((PART.x / size.x).min(PART.y / size.y)))
        }
    }

    /// How many times it holds the drawing.
    pub fn copies(self) -> usize {
        if let Self::InParts { across, down } = self { across * down } else { 1 }
    }

    pub fn remark(self) -> String {
        let how = match self {
            Self::Sideways => "sideways".into(),
            Self::InParts { .. } => format!("in {} parts that overlap", self.copies()),
            Self::Shrunk(_) => "smaller, and not to scale".into(),
        };
        format!("a picture is larger than a page, so a browser prints it {how}")
    }

    /// What is printed in the drawing's place.
    pub fn parts(self, drawing: &Block) -> Vec<Block> {
        let Block { width, height, ref body } = *drawing;
        let moved = |how: String, width, height| {
            vec![Block { width, height, body: format!("<g transform=\"{how}\">\n{body}</g>\n") }]
        };
        let (across, down) = match self {
            Self::Sideways => {
                return moved(format!("translate(0 {}) rotate(-90)", Px(width)), height, width);
            }
            Self::Shrunk(share) => {
                return moved(format!("scale({share})"), width * share, height * share);
            }
            Self::InParts { across, down } => (across, down),
        };
        let step = point((width - OVERLAP) / across as f64, (height - OVERLAP) / down as f64);
        let size = step + point(OVERLAP, OVERLAP);
        let part = |index: usize| {
            let (row, column) = (index / across, index % across);
            let corner = point(step.x * column as f64, step.y * row as f64);
            let [width, height] = [size.x, size.y].map(Px);
            let body = format!(
                "<svg width=\"{width}\" height=\"{height}\" viewBox=\"{corner} {size}\">\n{body}</svg>\n"
            );
            let place = format!(
                "part {} of {}: {} down, {} across",
                index + 1,
                across * down,
                row + 1,
                column + 1
            );
            let part = Block { width: size.x, height: size.y, body };
            Font::new(11.0, FAINT_INK).paragraph(&place, PART.x).above(2.0, &part)
        };
        (0..across * down).map(part).collect()
    }
}
