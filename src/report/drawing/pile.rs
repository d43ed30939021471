//! A pile of balls, seen from above and from the south-east. The far ones are painted first.

use super::block::Block;
use super::color::{Color, INK, Stroke, WHITE};
use super::markup::{Point, Px, point};
use crate::geometry::{Cell, Lattice, Size};
use crate::solve::sorting::sort_by;

/// A pile that shows more balls than this is left out.
const MOST_BALLS: usize = 2_000;
const MOST_PLACES: usize = 32_000;
/// How far the viewer stands east of south, and above the ground, in radians.
const BEARING: f64 = 0.42;
const ELEVATION: f64 = 0.55;

/// Draws the balls that have a colour, in a square of side `span`.
pub(crate) fn draw(
    size: Size,
    span: f64,
    color_of: impl Fn(Cell) -> Option<Color>,
) -> Option<Block> {
    let is_hidden =
        |ball: Cell| Lattice::SPHERE.neighbours(ball).all(|next| color_of(next).is_some());
    let shown = |ball: Cell| Some((project(ball), color_of(ball).filter(|_| !is_hidden(ball))?));
    let mut balls = Vec::from_iter(size.cells().take(MOST_PLACES).filter_map(shown));
    if size.volume() > MOST_PLACES || !(1..=MOST_BALLS).contains(&balls.len()) {
        return None;
    }
    sort_by(&mut balls, |a, b| a.0.1.total_cmp(&b.0.1));
    let bound = |pick: fn(f64, f64) -> f64| {
        balls.iter().map(|ball| ball.0.0).reduce(|a, b| point(pick(a.x, b.x), pick(a.y, b.y)))
    };
    let corner = bound(f64::min)? * -1.0 + point(0.5, 0.5);
    let extent = bound(f64::max)? + corner + point(0.5, 0.5);
    let unit = (span / extent.x.max(extent.y)).min(span / 3.0);
    let mut body = String::new();
    for ((centre, _), color) in balls {
        let disc = |shift: f64, radius: f64, fill: Color, rim: &str| {
            let Point { x, y } = (centre + corner + point(shift, shift)) * unit + point(2.0, 2.0);
            format!(
                "<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{fill}\"{rim}/>",
                Px(x),
                Px(y),
                Px(radius * unit)
            )
        };
        let rim = format!(" {}", Stroke::solid((unit / 28.0).clamp(0.5, 1.2)));
        body += &disc(0.0, 0.5, color.mixed(INK, 0.16), &rim);
        body += &disc(-0.05, 0.41, color, "");
        body += &disc(-0.17, 0.11, color.mixed(WHITE, 0.55), "");
        body += "\n";
    }
    Some(Block { width: extent.x * unit + 4.0, height: extent.y * unit + 4.0, body })
}

/// Where a ball's centre is on the page, in widths of a ball, and how near it is.
fn project(ball: Cell) -> (Point, f64) {
    let [row, column, layer] = ball.to_array().map(f64::from);
    let (south, east, up) =
        (row + layer / 2.0, column + layer / 2.0, layer * std::f64::consts::FRAC_1_SQRT_2);
    let ((aside, ahead), (rise, run)) = (BEARING.sin_cos(), ELEVATION.sin_cos());
    let towards = south * ahead + east * aside;
    (point(east * ahead - south * aside, towards * rise - up * run), towards * run + up * rise)
}
