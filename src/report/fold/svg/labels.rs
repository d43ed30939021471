//! The labels on a net's squares.

use crate::geometry::Cell;
use crate::model::fold::Net;
use crate::report::drawing::block::Font;
use crate::report::drawing::board::Board;
use crate::report::drawing::color::{self, Color, NAMED, PAPER, Stroke, VERMILION, WHITE};
use crate::report::drawing::markup::{Point, Px, point};

/// Squares that are smaller than this take no label.
pub(super) const SMALLEST_LABELLED: f64 = 20.0;
/// The share of a square that a label may take, if it is a sign and if it is a word.
const SIGN: Point = point(0.5, 0.5);
const WORD: Point = point(0.84, 0.36);
/// Pairs of signs that look like each other once they are turned.
const TURNED: &[u8] = b"69bqdpnuMWNZ001188";

pub(super) struct Labels<'a> {
    net: &'a Net,
    /// Labels that are all alike only draw the net, and are left out.
    pub are_shown: bool,
    /// Whether some label needs the whole width of its square.
    pub are_words: bool,
    /// Whether some label names a colour. No square then has another tint than its own.
    pub has_colors: bool,
}

impl<'a> Labels<'a> {
    pub fn new(net: &'a Net) -> Self {
        let mut labels = net.labels();
        let are_words = labels.clone().any(|label| Font::bold(0.26).width_of(label) > SIGN.x);
        let has_colors = labels.clone().any(|label| color::named(label).is_some());
        let first = labels.next();
        Self { net, are_shown: labels.any(|label| Some(label) != first), are_words, has_colors }
    }

    /// The side at which a square shows its label.
    pub fn least_square(&self) -> f64 {
        match (self.are_shown, self.are_words) {
            (false, _) => 0.0,
            (true, false) => SMALLEST_LABELLED,
            (true, true) => 2.0 * SMALLEST_LABELLED,
        }
    }

    /// Some colours, and after them those of the labels.
    pub fn palette(first: &[Color]) -> Vec<Color> {
        let named = NAMED.map(|(_, color)| color.mixed(WHITE, 0.25));
        [first, &[PAPER], &named].concat()
    }

    /// The place of a label's colour among those of the labels, if they have colours.
    pub fn shade(&self, label: &str) -> Option<usize> {
        self.has_colors.then(|| color::named(label).map_or(0, |place| place + 1))
    }

    pub fn fill(&self, label: &str) -> Option<Color> {
        self.shade(label).map(|shade| Self::palette(&[])[shade])
    }

    pub fn write(&self, board: &mut Board) {
        let is_labelled = |cell| self.are_shown && self.net.label(cell).is_some();
        for cell in board.cells_with("the labels", SMALLEST_LABELLED, &is_labelled) {
            let label = self.net.label(cell).unwrap_or_default();
            board.add_label(label, &self.set(label, board.middle(cell), board.unit()));
        }
    }

    /// A label on a square of this side.
    pub fn set(&self, label: &str, middle: Point, unit: f64) -> String {
        let (size, room) = if self.are_words { (0.2, WORD) } else { (0.34, SIGN) };
        let is_underlined = may_be_misread(label, self.net.labels());
        Font { is_underlined, ..Font::bold((unit * size).max(9.0)) }.boxed(
            label,
            middle,
            room * unit,
        )
    }

    /// Draws a ring round a square's label.
    pub fn ring(&self, board: &mut Board, cell: Cell) {
        let extent = if self.are_words { point(0.94, 0.36) } else { point(0.5, 0.5) };
        board.add(&ring(board.middle(cell), extent * board.unit().max(16.0)));
    }
}

/// Whether it looks like another number when it is turned, or like one of these labels.
pub(super) fn may_be_misread<'a>(label: &str, mut others: impl Iterator<Item = &'a str>) -> bool {
    let turn = |sign| Some(TURNED[TURNED.iter().position(|&known| known == sign)? ^ 1]);
    let turned: Option<Vec<u8>> = label.bytes().rev().map(turn).collect();
    let Some(turned) = turned.filter(|turned| turned != label.as_bytes()) else { return false };
    label.contains(['6', '9']) && turned[0] != b'0'
        || others.any(|other| other.as_bytes() == turned)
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
