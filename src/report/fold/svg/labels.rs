//! The labels on a net's squares.

use crate::geometry::Cell;
use crate::model::fold::Net;
use crate::report::drawing::block::Font;
use crate::report::drawing::board::Board;
use crate::report::drawing::color::{Stroke, VERMILION};
use crate::report::drawing::markup::{Point, Px, point};

/// Squares that are smaller than this take no label.
pub(super) const SMALLEST_LABELLED: f64 = 20.0;
/// The share of a square that a label may take, if it is a sign and if it is a word.
const SIGN: Point = point(0.5, 0.5);
const WORD: Point = point(0.84, 0.36);

pub(super) struct Labels<'a> {
    net: &'a Net,
    /// Labels that are all alike only draw the net, and are left out.
    pub are_shown: bool,
    /// Whether some label needs the whole width of its square.
    pub are_words: bool,
}

impl<'a> Labels<'a> {
    pub fn new(net: &'a Net) -> Self {
        let mut labels = net.labels();
        let are_words = labels.clone().any(|label| Font::bold(0.26).width_of(label) > SIGN.x);
        let first = labels.next();
        Self { net, are_shown: labels.any(|label| Some(label) != first), are_words }
    }

    pub fn write(&self, board: &mut Board) {
        for cell in board.cells_of_at_least(SMALLEST_LABELLED).filter(|_| self.are_shown) {
            if let Some(label) = self.net.label(cell) {
                board.add(&self.set(label, board.middle(cell), board.unit()));
            }
        }
    }

    /// A label on a square of this side.
    pub fn set(&self, label: &str, middle: Point, unit: f64) -> String {
        let (size, room) = if self.are_words { (0.2, WORD) } else { (0.34, SIGN) };
        Font::bold((unit * size).max(9.0)).boxed(label, middle, room * unit)
    }

    /// Draws a ring round a square's label.
    pub fn ring(&self, board: &mut Board, cell: Cell) {
        let extent = if self.are_words { point(0.94, 0.36) } else { point(0.5, 0.5) };
        board.add(&ring(board.middle(cell), extent * board.unit().max(16.0)));
    }
}

pub(super) fn ring(middle: Point, extent: Point) -> String {
    let corner = middle + extent * -0.5;
    let [x, y, width, height, radius] =
        [corner.x, corner.y, extent.x, extent.y, extent.y / 2.0].map(Px);
    let stroke = Stroke { color: VERMILION, ..Stroke::solid(2.0) };
    format!(
        "<rect data-ring=\"\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" fill=\"none\" {stroke}/>\n"
    )
}
