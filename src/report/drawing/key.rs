//! The signs that stand on cells, and the key that explains them.

use super::block::{Block, Font};
use super::color::{BLUE, Color, FAINT_INK, INK, PAPER, Stroke, VERMILION, WHITE};
use super::markup::{Point, Px, point};

const SAMPLE: f64 = 18.0;
const WIDEST_MEANING: f64 = 420.0;

/// A sign on a cell. The hollow ones leave room for a number.
#[derive(Clone, Copy)]
pub(crate) enum Marker {
    Disc,
    Star,
    Cross,
    Ring,
    Diamond,
    Frame,
    Dot,
    /// A dot that leaves room for a name.
    LowDot,
    /// A small triangle in the top right corner.
    Corner,
    /// A number on a disc.
    Badge(usize),
}

impl Marker {
    /// The sign for a cell of this size.
    pub fn draw(self, middle: Point, size: f64) -> String {
        let at = |x, y| middle + point(x, y) * size;
        let circle = |radius: f64, paint: String| {
            let [x, y, radius] = [middle.x, middle.y, radius * size].map(Px);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paint}/>\n")
        };
        let polygon = |corners: &[Point], paint: String| {
            let corners = Vec::from_iter(corners.iter().map(Point::to_string)).join(" ");
            format!("<polygon points=\"{corners}\" {paint}/>\n")
        };
        let square =
            |half: f64| [at(-half, -half), at(half, -half), at(half, half), at(-half, half)];
        let white_line = |width| Stroke { color: WHITE, ..Stroke::solid(width) };
        // A pale rim lets a dark line show on a dark cell.
        let rimmed = |share: f64, shape: &dyn Fn(String) -> String| {
            let line = Stroke::solid((size * share).max(1.0));
            let rim = Stroke { opacity: 0.7, ..white_line(line.width + 1.6) };
            [rim, line].map(|stroke| shape(format!("fill=\"none\" {stroke}"))).concat()
        };
        let filled = |color: Color| format!("fill=\"{color}\" {}", white_line(1.0));
        match self {
            Self::Disc => circle(0.32, filled(INK)),
            Self::Star => {
                circle(0.42, filled(BLUE)) + &polygon(&star(at), format!("fill=\"{WHITE}\""))
            }
            Self::Cross => {
                let [a, b, c, d] = square(0.2);
                polygon(&square(0.5), format!("fill=\"{BLUE}\""))
                    + &format!("<path d=\"M{a}L{c}M{b}L{d}\" {}/>\n", white_line(size * 0.1))
            }
            Self::Ring => rimmed(0.04, &|paint| circle(0.39, paint)),
            Self::Diamond => {
                let corners = [at(0.0, -0.47), at(0.47, 0.0), at(0.0, 0.47), at(-0.47, 0.0)];
                rimmed(0.04, &|paint| polygon(&corners, paint))
            }
            Self::Frame => rimmed(0.07, &|paint| polygon(&square(0.43), paint)),
            Self::Dot => circle(0.08, format!("fill=\"{FAINT_INK}\"")),
            Self::LowDot => Self::Dot.draw(at(0.0, 0.33), size),
            Self::Corner => {
                polygon(&[at(0.2, -0.5), at(0.5, -0.5), at(0.5, -0.2)], format!("fill=\"{INK}\""))
            }
            Self::Badge(number) => {
                let font = Font { color: WHITE, ..Font::bold(size * 0.56) };
                circle(0.44, filled(VERMILION.mixed(INK, 0.15)))
                    + &font.centred(&number.to_string(), middle)
            }
        }
    }

    /// How much it must shrink to stay within a cell that has no square corners.
    pub fn share_in_circle(self) -> f64 {
        match self {
            Self::Cross | Self::Corner => 0.72,
            Self::Frame => 0.82,
            _ => 1.0,
        }
    }

    /// The colour of a cell, for a small sign that only makes sense within one.
    pub fn ground(self) -> Option<Color> {
        match self {
            Self::Dot | Self::LowDot => Some(PAPER),
            Self::Corner => Some(WHITE),
            _ => None,
        }
    }

    /// Its entry in a key.
    pub fn meaning(self, meaning: &str) -> Block {
        let (cell, size) =
            self.ground().map_or((String::new(), SAMPLE), |it| (square_of(it), SAMPLE - 2.0));
        entry(SAMPLE, cell + &self.draw(point(SAMPLE, SAMPLE) * 0.5, size), meaning)
    }
}

fn star(at: impl Fn(f64, f64) -> Point) -> [Point; 10] {
    std::array::from_fn(|corner| {
        let (sine, cosine) = (corner as f64 * std::f64::consts::PI / 5.0).sin_cos();
        let radius = if corner % 2 == 0 { 0.31 } else { 0.13 };
        at(radius * sine, -radius * cosine)
    })
}

/// The key's entry for cells of a colour.
pub(crate) fn swatch(color: Color, meaning: &str) -> Block {
    entry(SAMPLE, square_of(color), meaning)
}

/// The key's entry for a kind of line.
pub(crate) fn line(stroke: Stroke, meaning: &str) -> Block {
    entry(36.0, format!("<path d=\"M1 9h34\" {stroke}/>\n"), meaning)
}

fn square_of(color: Color) -> String {
    let stroke = Stroke { opacity: 0.4, ..Stroke::solid(1.0) };
    format!("<path d=\"M1 1h16v16H1z\" fill=\"{color}\" {stroke}/>\n")
}

/// An entry with any drawing of this width.
pub(crate) fn entry(width: f64, body: String, meaning: &str) -> Block {
    let words = Font::new(12.0, INK).paragraph(meaning, WIDEST_MEANING);
    Block { width, height: SAMPLE, body }.beside(6.0, &words)
}

/// An entry that is only words.
pub(crate) fn remark(words: &str) -> Block {
    Font::new(12.0, FAINT_INK).paragraph(words, WIDEST_MEANING)
}
