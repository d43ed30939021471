//! The regular shapes that hexagons and triangles make.

use super::{Cell, Lattice, LatticeKind, Shape};

/// Its numbers are at least 1, and count hexagons or the sides of triangles.
#[derive(Clone, Copy, Debug)]
pub enum RegularShape {
    /// It leans to the right.
    Parallelogram {
        rows: u64,
        columns: u64,
    },
    Hexagon(u64),
    /// It points up.
    Triangle(u64),
}

impl RegularShape {
    /// The rows and the columns that it takes on the page.
    pub fn extents(self, kind: LatticeKind) -> [u128; 2] {
        let is_hex = u128::from(kind == LatticeKind::Hex);
        match self {
            Self::Parallelogram { rows, columns } => {
                [rows.into(), u128::from(rows) + 2 * u128::from(columns) - 1 - is_hex]
            }
            Self::Hexagon(side) => {
                [2 * u128::from(side) - is_hex, 4 * u128::from(side) - 1 - 2 * is_hex]
            }
            Self::Triangle(side) => [side.into(), 2 * u128::from(side) - 1],
        }
    }

    /// Its hexagons or triangles, which must be few enough for a shape.
    pub fn shape(self, kind: LatticeKind) -> Shape {
        let [rows, columns] = self.extents(kind).map(|extent| extent as i32);
        // The empty places on the left and on the right of a row.
        let margins = move |row: i32| match self {
            Self::Parallelogram { .. } => (rows - 1 - row, row),
            Self::Hexagon(_) => [(2 * row + 1 - rows).abs() / 2; 2].into(),
            Self::Triangle(_) => [rows - 1 - row; 2].into(),
        };
        let lattice = Lattice::through(kind, Cell::new(0, margins(0).0, 0));
        let places = (0..rows).flat_map(|row| {
            let (left, right) = margins(row);
            (left..columns - right).map(move |column| Cell::new(row, column, 0))
        });
        Shape::on(lattice, places.filter(|&place| lattice.has_place(place)))
            .expect("a regular shape has a cell")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_has_its_area_and_its_symmetries() {
        for n in 2..6 {
            let leaning = RegularShape::Parallelogram { rows: n, columns: n + 1 };
            let cases = [
                (LatticeKind::Hex, leaning, n * (n + 1), 2),
                (LatticeKind::Hex, RegularShape::Hexagon(n), 3 * n * (n - 1) + 1, 12),
                (LatticeKind::Hex, RegularShape::Triangle(n), n * (n + 1) / 2, 6),
                (LatticeKind::Triangle, leaning, 2 * n * (n + 1), 2),
                (LatticeKind::Triangle, RegularShape::Hexagon(n), 6 * n * n, 12),
                (LatticeKind::Triangle, RegularShape::Triangle(n), n * n, 6),
            ];
            for (kind, regular, area, symmetries) in cases {
                let shape = regular.shape(kind);
                let kept = shape.lattice().symmetries().filter(|&s| shape.transformed(s) == shape);
                assert_eq!((shape.area() as u64, kept.count()), (area, symmetries), "{regular:?}");
                let (size, first) = (shape.size(), shape.cells().next().unwrap());
                assert_eq!([size.rows as u128, size.columns as u128], regular.extents(kind));
                assert_eq!(shape.lattice().points_up(first), kind == LatticeKind::Triangle);
            }
        }
    }
}
