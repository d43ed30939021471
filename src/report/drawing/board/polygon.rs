//! The proportions of a lattice's cells, measured in the size of a cell: the side of a square or a
//! triangle, or the width of a hexagon.

use crate::geometry::{Cell, Lattice, LatticeKind};
use crate::report::drawing::markup::{Point, point};

/// The height of a triangle, which is also the distance between rows of hexagons.
const RISE: f64 = 0.866_025_403_784_438_6;
const THIRD: f64 = RISE / 3.0;

const SQUARE: [Point; 4] = [point(0.0, 0.0), point(1.0, 0.0), point(1.0, 1.0), point(0.0, 1.0)];
const HEXAGON: [Point; 6] = [
    point(0.5, 0.0),
    point(1.0, THIRD),
    point(1.0, RISE),
    point(0.5, RISE + THIRD),
    point(0.0, RISE),
    point(0.0, THIRD),
];
const UP_TRIANGLE: [Point; 3] = [point(0.5, 0.0), point(1.0, RISE), point(0.0, RISE)];
const DOWN_TRIANGLE: [Point; 3] = [point(0.0, 0.0), point(1.0, 0.0), point(0.5, RISE)];

/// A ball's outline where a polygon must do.
const BALL: [Point; 16] = {
    let sines = [0.0, 0.191, 0.354, 0.462, 0.5, 0.462, 0.354, 0.191];
    let (mut corners, mut index) = ([point(0.0, 0.0); 16], 0);
    while index < 16 {
        let (x, y) = (sines[index % 8], sines[(index + 4) % 8]);
        corners[index] = point(
            0.5 + if index < 8 { x } else { -x },
            0.5 + if (index + 4) % 16 < 8 { -y } else { y },
        );
        index += 1;
    }
    corners
};

/// A cell's corners in the box around it. The side after each leads along the step with its index,
/// unless it is a ball.
pub(super) fn corners(lattice: Lattice, cell: Cell) -> &'static [Point] {
    match lattice.kind() {
        LatticeKind::Square => &SQUARE,
        LatticeKind::Sphere => &BALL,
        LatticeKind::Hex => &HEXAGON,
        LatticeKind::Triangle if lattice.points_up(cell) => &UP_TRIANGLE,
        LatticeKind::Triangle => &DOWN_TRIANGLE,
    }
}

/// A cell's corners on a page whose cells are 1 wide.
pub(crate) fn cell_corners(lattice: Lattice, cell: Cell) -> Vec<[f64; 2]> {
    let pitch = pitch(lattice);
    let [x, y] = [pitch.x * f64::from(cell.column), pitch.y * f64::from(cell.row)];
    corners(lattice, cell).iter().map(|corner| [x + corner.x, y + corner.y]).collect()
}

/// A cell's centre in the box around it.
pub(super) fn centre(lattice: Lattice, cell: Cell) -> Point {
    let corners = corners(lattice, cell);
    corners.iter().fold(Point::default(), |sum, &corner| sum + corner)
        * (1.0 / corners.len() as f64)
}

/// From one column, and from one row, to the next.
pub(super) fn pitch(lattice: Lattice) -> Point {
    if lattice.is_staggered() { point(0.5, RISE) } else { point(1.0, 1.0) }
}

/// How far a cell reaches into the next column and row.
pub(super) fn overhang(lattice: Lattice) -> Point {
    match lattice.kind() {
        LatticeKind::Square | LatticeKind::Sphere => Point::default(),
        LatticeKind::Hex => point(0.5, THIRD),
        LatticeKind::Triangle => point(0.5, 0.0),
    }
}

/// The side of the square that a label or a round sign may take for its own.
pub(super) fn inner_size(lattice: Lattice) -> f64 {
    match lattice.kind() {
        LatticeKind::Triangle => 0.6,
        LatticeKind::Sphere => 0.9,
        LatticeKind::Square | LatticeKind::Hex => 1.0,
    }
}
