//! The three lattices as they lie on a page, with plain plane geometry.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use fastrand::Rng;

/// A row and a column, from 0.
pub type Place = (i32, i32);

/// A symbol for each cell.
pub type Picture = BTreeMap<Place, char>;

#[derive(Clone, Copy, PartialEq)]
pub enum Lattice {
    Square,
    Hex,
    Triangle,
}

/// A turn about the origin by some share of a full one, perhaps after a reflection.
#[derive(Clone, Copy)]
pub struct Motion {
    pub turn: f64,
    pub is_mirrored: bool,
}

impl Lattice {
    pub fn draw(random: &mut Rng) -> (Self, &'static str) {
        let all = [(Self::Square, "square"), (Self::Hex, "hex"), (Self::Triangle, "triangle")];
        all[random.usize(..3)]
    }

    /// `is_up` matters to triangles only.
    fn steps(self, is_up: bool) -> Vec<Place> {
        match self {
            Self::Square => vec![(0, 1), (0, -1), (1, 0), (-1, 0)],
            Self::Hex => vec![(0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)],
            Self::Triangle => vec![(0, 1), (0, -1), (if is_up { 1 } else { -1 }, 0)],
        }
    }

    pub fn neighbours(self, picture: &Picture, (row, column): Place) -> Vec<Place> {
        let steps = self.steps(points_up(picture, (row, column)));
        steps.into_iter().map(|(down, right)| (row + down, column + right)).collect()
    }

    /// A connected shape of so many cells, pushed into the page's corner.
    pub fn blob(self, area: usize, random: &mut Rng) -> Picture {
        let mut blob = Picture::from([((0, 0), '.')]);
        while blob.len() < area {
            let from = *random.choice(blob.keys()).unwrap();
            let next = random.choice(self.neighbours(&blob, from)).unwrap();
            // The first cell stays the first, so that it points up.
            if next > (0, 0) {
                blob.insert(next, '.');
            }
        }
        let left = blob.keys().map(|place| place.1).min().unwrap();
        blob.into_iter().map(|((row, column), symbol)| ((row, column - left), symbol)).collect()
    }

    pub fn motions(self) -> Vec<Motion> {
        let turns = if self == Self::Square { 4 } else { 6 };
        let motion = |index| Motion {
            turn: f64::from(index) / f64::from(turns),
            is_mirrored: index >= turns,
        };
        (0..2 * turns).map(motion).collect()
    }

    fn centre(self, picture: &Picture, place: Place) -> (f64, f64) {
        let (row, column, height) = (f64::from(place.0), f64::from(place.1), 0.75f64.sqrt());
        match self {
            Self::Square => (column, row),
            Self::Hex => (column / 2.0, row * height),
            Self::Triangle => {
                (column / 2.0, (row + f64::from(points_up(picture, place)) / 3.0) * height)
            }
        }
    }

    /// Whether two cells of a picture share a side, or else perhaps a corner.
    pub fn touch(self, picture: &Picture, one: Place, other: Place, at_corners: bool) -> bool {
        let (a, b) = (self.centre(picture, one), self.centre(picture, other));
        self.neighbours(picture, one).contains(&other)
            || at_corners && (a.0 - b.0).hypot(a.1 - b.1) < 1.45
    }

    /// Each way to lay a moved shape of two cells or more on a board: where its cells go, in order.
    pub fn fits(self, shape: &Picture, motion: Motion, board: &Picture) -> Vec<Vec<Place>> {
        let (sine, cosine) = (motion.turn * TAU).sin_cos();
        let moved = |&place: &Place| {
            let (x, y) = self.centre(shape, place);
            let x = if motion.is_mirrored { -x } else { x };
            (x * cosine - y * sine, x * sine + y * cosine)
        };
        let points: Vec<_> = shape.keys().map(moved).collect();
        let cell_at = |x: f64, y: f64| {
            let is_there = |centre: (f64, f64)| (centre.0 - x).hypot(centre.1 - y) < 1e-6;
            board.keys().copied().find(|&place| is_there(self.centre(board, place)))
        };
        let from = |&anchor: &Place| {
            let (x, y) = self.centre(board, anchor);
            points
                .iter()
                .map(|point| cell_at(point.0 - points[0].0 + x, point.1 - points[0].1 + y))
                .collect()
        };
        board.keys().filter_map(from).collect()
    }

    /// The picture in braces. On squares, `filler` stands where there is no cell.
    pub fn spell(self, picture: &Picture, filler: char) -> String {
        let filler = if self == Self::Square { filler } else { ' ' };
        let (rows, columns) =
            picture.keys().fold((0, 0), |most, place| (place.0, place.1.max(most.1)));
        let line =
            |row| (0..=columns).map(move |column| *picture.get(&(row, column)).unwrap_or(&filler));
        let lines: String = (0..=rows).flat_map(|row| line(row).chain(['\n'])).collect();
        format!("{{\n{lines}}}")
    }
}

fn points_up(picture: &Picture, (row, column): Place) -> bool {
    let first = picture.keys().next().unwrap();
    (row + column - first.0 - first.1) % 2 == 0
}

pub fn spell_cells<'a>(places: impl IntoIterator<Item = &'a Place>) -> String {
    let cells: Vec<_> =
        places.into_iter().map(|(row, column)| format!("({}, {})", row + 1, column + 1)).collect();
    cells.join(", ")
}

/// Every subset of a few things.
pub fn subsets<T: Copy>(all: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..1u32 << all.len()).map(|bits| {
        (0..all.len()).filter(|index| bits >> index & 1 == 1).map(|index| all[index]).collect()
    })
}
