//! How one square of paper lies on a solid.

use crate::geometry::{Cell, Direction, Symmetry};

/// One of a square's four edges, numbered clockwise from north as the paper is read.
pub(super) type Heading = usize;

pub(super) const HEADINGS: std::ops::Range<Heading> = 0..4;

pub(super) const fn back(heading: Heading) -> Heading {
    heading ^ 2
}

pub(super) const fn clockwise(heading: Heading) -> Heading {
    (heading + 1) % 4
}

/// A face of a solid, and one of the eight ways that a square can lie on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Frame {
    pub cube: Cell,
    /// The way out of the solid.
    pub side: Direction,
    /// Where the square's north edge points.
    pub top: Direction,
    /// Where its east edge points.
    pub right: Direction,
}

impl Frame {
    /// The eight frames of a face: four turns with the printed side out, then four with it in.
    pub fn all_on(cube: Cell, side: Direction) -> [Self; 8] {
        let [top, right] = upright(side);
        let around = [top, right, top.opposite(), right.opposite()];
        std::array::from_fn(|number| {
            let right = if number < 4 { number + 1 } else { number + 3 };
            Self { cube, side, top: around[number % 4], right: around[right % 4] }
        })
    }

    /// The frame's place in [`Frame::all_on`].
    pub fn number(self) -> usize {
        let [top, right] = upright(self.side);
        let turns = |edge: Direction| match edge {
            _ if edge == top => 0,
            _ if edge == right => 1,
            _ if edge == top.opposite() => 2,
            _ => 3,
        };
        turns(self.top) + if turns(self.right) == clockwise(turns(self.top)) { 0 } else { 4 }
    }

    pub fn is_printed_side_out(self) -> bool {
        self.number() < 4
    }

    /// Where one of the square's edges points.
    pub fn towards(self, heading: Heading) -> Direction {
        let direction = if heading.is_multiple_of(2) { self.top } else { self.right };
        if heading < 2 { direction } else { direction.opposite() }
    }

    /// The frame on another face in which one edge points a new way, and the two beside it do not.
    pub fn bent(self, cube: Cell, side: Direction, heading: Heading, towards: Direction) -> Self {
        let direction = if heading < 2 { towards } else { towards.opposite() };
        if heading.is_multiple_of(2) {
            Self { cube, side, top: direction, ..self }
        } else {
            Self { cube, side, right: direction, ..self }
        }
    }
}

/// The `top` and `right` of a square that is printed side out on that side of a cube.
fn upright(side: Direction) -> [Direction; 2] {
    use Direction::{Down, East, North, South, Up, West};
    match side {
        Up => [North, East],
        Down => [North, West],
        North => [Up, West],
        East => [Up, North],
        South => [Up, East],
        West => [Up, South],
    }
}

/// A rotation or reflection of a solid's bounding box onto itself.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    symmetry: Symmetry,
    shift: Cell,
    /// The image of each direction.
    directions: [Direction; 6],
}

impl Motion {
    /// Those of the box from the origin to the far cell, the identity first.
    pub fn all_of_box(far: Cell) -> impl Iterator<Item = Self> {
        Symmetry::all().filter_map(move |symmetry| {
            let image = symmetry.apply(far).to_array();
            let turn = |direction: Direction| {
                let step = symmetry.apply(direction.step());
                Direction::ALL.into_iter().find(|image| image.step() == step).unwrap_or(direction)
            };
            (image.map(i32::abs) == far.to_array()).then(|| Self {
                symmetry,
                shift: Cell::from_array(image.map(|value| (-value).max(0))),
                directions: Direction::ALL.map(turn),
            })
        })
    }

    pub fn move_cube(&self, cube: Cell) -> Cell {
        self.symmetry.apply(cube) + self.shift
    }

    pub fn turn(&self, way: Direction) -> Direction {
        self.directions[way as usize]
    }

    pub fn move_frame(&self, frame: Frame) -> Frame {
        let [side, top, right] = [frame.side, frame.top, frame.right].map(|way| self.turn(way));
        Frame { cube: self.move_cube(frame.cube), side, top, right }
    }
}
