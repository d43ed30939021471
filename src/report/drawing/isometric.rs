//! A small isometric view of cubes, from above and from the south-east.
//!
//! Every side of a cube is two triangles of one triangular grid, so what is hidden is never written,
//! and a hundred views fit in a page. A place on that grid is `(u, v)`, the column and the row less
//! the layer. Triangle `2u` of row `v` has its edge on row `v + 1`, and triangle `2u + 1` on row `v`.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::block::Block;
use super::color::{Color, Stroke};
use super::markup::{Point, point};
use super::solid::lit;
use crate::geometry::{Cell, Direction};

const ACROSS: f64 = 0.866;

/// The part, the side and the plane that a triangle shows.
type Facet = (usize, Direction, i32);

/// Where a step goes on the page, for cubes of side 1.
pub(crate) fn project(step: Cell) -> Point {
    on_page(step.column - step.layer, step.row - step.layer)
}

fn on_page(u: i32, v: i32) -> Point {
    point(f64::from(u - v) * ACROSS, f64::from(u + v) / 2.0)
}

/// Draws cubes, each with its part, within a square of side `span`. No cube is larger than `unit`.
pub(crate) fn draw(
    mut cubes: Vec<(Cell, usize)>,
    color_of: impl Fn(usize) -> Color,
    unit: f64,
    span: f64,
) -> Block {
    // A cube can only hide those before it in reading order.
    cubes.sort_unstable();
    let mut facets = BTreeMap::<(i32, i32), Facet>::new();
    let (mut least, mut most) = (point(f64::MAX, f64::MAX), point(f64::MIN, f64::MIN));
    for (cube, part) in cubes {
        let (k, v, middle) = (2 * (cube.column - cube.layer), cube.row - cube.layer, project(cube));
        for (side, plane, triangles) in [
            (Direction::Up, cube.layer, [(v - 1, k - 2), (v - 1, k - 1)]),
            (Direction::East, cube.column, [(v - 1, k), (v, k + 1)]),
            (Direction::South, cube.row, [(v, k - 1), (v, k)]),
        ] {
            facets.extend(triangles.map(|triangle| (triangle, (part, side, plane))));
        }
        least = point(least.x.min(middle.x - 1.0), least.y.min(middle.y - 1.1));
        most = point(most.x.max(middle.x + 1.0), most.y.max(middle.y + 1.1));
    }
    let extent = most + least * -1.0;
    let unit = unit.min(span / extent.x.max(extent.y));
    let [u, v, origin] = [on_page(1, 0) * unit, on_page(0, 1) * unit, least * -unit];
    let mut body = format!("<g transform=\"matrix({u} {v} {origin})\">\n");
    for ((part, side), path) in fills(&facets) {
        let fill = lit(color_of(part), side);
        _ = writeln!(
            body,
            "<path d=\"{path}\" fill=\"{fill}\" stroke=\"{fill}\" stroke-width=\".05\"/>"
        );
    }
    let outline = Stroke::solid((0.6 / unit).min(0.12));
    _ = writeln!(body, "<path d=\"{}\" {outline}/>\n</g>", outlines(&facets));
    Block { width: extent.x * unit, height: extent.y * unit, body }
}

/// Where the left edge of a triangle meets its own row, and the next.
fn left_edge(k: i32) -> (i32, i32) {
    (k.div_euclid(2), (k + 1).div_euclid(2))
}

/// A path for each side of each part, with one trapezium for each run of triangles.
fn fills(facets: &BTreeMap<(i32, i32), Facet>) -> BTreeMap<(usize, Direction), String> {
    let triangles = facets.iter().map(|(&(v, k), &(part, side, _))| (v, k, (part, side)));
    let mut paths = BTreeMap::<_, String>::new();
    for run in Vec::from_iter(triangles).chunk_by(|a, b| (a.0, a.1 + 1, a.2) == *b) {
        let (v, k, fill) = run[0];
        let ((top, bottom), (top_end, bottom_end)) =
            (left_edge(k), left_edge(k + run.len() as i32));
        let path = paths.entry(fill).or_default();
        _ = write!(path, "M{top} {v}H{top_end}L{bottom_end} {}H{bottom}z", v + 1);
    }
    paths
}

/// The edges between different facets.
fn outlines(facets: &BTreeMap<(i32, i32), Facet>) -> String {
    let mut path = String::new();
    for (&(v, k), facet) in facets {
        let (u, is_odd) = (k.div_euclid(2), k.rem_euclid(2));
        let level = if is_odd == 1 { (v - 1, k - 1) } else { (v + 1, k + 1) };
        for (beyond, start, step) in [
            ((v, k - 1), (u, v), ["v1", "l1 1"][is_odd as usize]),
            ((v, k + 1), (u + is_odd, v), ["l1 1", "v1"][is_odd as usize]),
            (level, (u, v + 1 - is_odd), "h1"),
        ] {
            if facets.get(&beyond).is_none_or(|other| other < facet) {
                _ = write!(path, "M{} {}{step}", start.0, start.1);
            }
        }
    }
    path
}
