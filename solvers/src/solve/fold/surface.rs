//! The surface of a box or a polycube, and the way from one face to the next.
//!
//! A box needs no table, so trying each of a thousand large boxes costs only the steps taken.

use super::frame::{Frame, Heading, Motion};
use crate::geometry::{Cell, Direction, Shape, Size};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// A solid without a flaw. Its faces are numbered from 0, and the missing lid of an open box has
/// the number after the last.
pub(super) struct Surface<'a> {
    size: Size,
    area: usize,
    /// Absent for a box.
    polycube: Option<Polycube<'a>>,
    motions: Vec<Motion>,
    is_open: bool,
    /// Whether no seam may run through a facet.
    pub keeps_facets: bool,
}

struct Polycube<'a> {
    shape: &'a Shape,
    /// For each cell, the number of its first face, above six bits for the sides that are faces.
    faces: Vec<u32>,
    _memory: Reservation<'a>,
}

impl<'a> Surface<'a> {
    pub fn of_box(size: Size) -> Self {
        let motions = Motion::all_of_box(size.far_corner()).collect();
        Self {
            size,
            area: box_area(size),
            polycube: None,
            motions,
            is_open: false,
            keeps_facets: false,
        }
    }

    pub fn of_open_box(size: Size) -> Self {
        let area = box_area(size) - size.rows * size.columns;
        let mut surface = Self { area, is_open: true, ..Self::of_box(size) };
        surface.motions.retain(|motion| motion.turn(Direction::Up) == Direction::Up);
        surface
    }

    pub fn of_polycube(shape: &'a Shape, context: &'a Context) -> Result<Self, Stop> {
        let (size, whole) = (shape.size(), Self::of_box(shape.size()));
        if shape.area() == size.volume() {
            return Ok(whole);
        }
        let _memory = context.reserve(size.volume() * size_of::<u32>())?;
        let mut faces = vec![0; size.volume()];
        let mut motions = whole.motions;
        let (mut area, mut pace) = (0, Pace::new(context));
        for cube in shape.cells() {
            pace.step(1)?;
            let is_bare = |side: &Direction| !shape.contains(cube + side.step());
            let sides: u32 = Direction::ALL.into_iter().filter(is_bare).map(bit).sum();
            faces[size.index(cube)] = area << 6 | sides;
            area += sides.count_ones();
            motions.retain(|motion| shape.contains(motion.move_cube(cube)));
        }
        let polycube = Some(Polycube { shape, faces, _memory });
        Ok(Self { area: area as usize, polycube, motions, ..whole })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn area(&self) -> usize {
        self.area
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether a frame lies where an open box has no face.
    pub fn is_lid(&self, frame: Frame) -> bool {
        self.is_open && frame.side == Direction::Up
    }

    /// The polycube, unless the solid is a box.
    pub fn polycube(&self) -> Option<&'a Shape> {
        self.polycube.as_ref().map(|polycube| polycube.shape)
    }

    /// The solid's symmetries, the identity first.
    pub fn motions(&self) -> &[Motion] {
        &self.motions
    }

    /// The frame of the square that is joined to this one along an edge.
    pub fn step(&self, frame: Frame, heading: Heading) -> Frame {
        let forward = frame.towards(heading);
        let ahead = frame.cube + forward.step();
        let above = ahead + frame.side.step();
        if !self.contains(ahead) {
            frame.bent(frame.cube, forward, heading, frame.side.opposite())
        } else if self.contains(above) {
            frame.bent(above, forward.opposite(), heading, frame.side)
        } else {
            Frame { cube: ahead, ..frame }
        }
    }

    fn contains(&self, cube: Cell) -> bool {
        self.polycube().map_or(self.size.contains(cube), |shape| shape.contains(cube))
    }

    /// The number of the face that a frame lies on.
    pub fn face(&self, frame: Frame) -> usize {
        use Direction::{Down, East, North, South, Up, West};
        if let Some(polycube) = &self.polycube {
            let entry = polycube.faces[self.size.index(frame.cube)];
            return ((entry >> 6) + (entry & (bit(frame.side) - 1)).count_ones()) as usize;
        }
        if self.is_lid(frame) {
            return self.area;
        }
        let Size { rows, columns, layers } = self.size;
        let [row, column, layer] = frame.cube.to_array().map(|value| value as usize);
        let within_half = match frame.side {
            Up | Down => row * columns + column,
            North | South => (rows + layer) * columns + column,
            West | East => (rows + layers) * columns + layer * rows + row,
        };
        let lid = if self.is_open { rows * columns } else { 0 };
        let half = if matches!(frame.side, Up | North | West) { 0 } else { (self.area + lid) / 2 };
        half + within_half - lid
    }

    /// The cube and the side of each face, in the order of their numbers.
    pub fn faces(&self) -> Box<dyn Iterator<Item = (Cell, Direction)> + '_> {
        use Direction::{Down, East, North, South, Up, West};
        if let Some(shape) = self.polycube() {
            let sides = shape.cells().flat_map(|cube| Direction::ALL.map(|side| (cube, side)));
            return Box::new(sides.filter(|&(cube, side)| !shape.contains(cube + side.step())));
        }
        let (size, far) = (self.size, self.size.far_corner());
        let sides = [Up, North, West, Down, South, East].into_iter().skip(self.is_open.into());
        Box::new(sides.flat_map(move |side| {
            let slab = match side {
                Up | Down => Size { layers: 1, ..size },
                North | South => Size { rows: 1, ..size },
                West | East => Size { columns: 1, ..size },
            };
            let shift = if matches!(side, Up | South | East) {
                far - slab.far_corner()
            } else {
                Cell::ORIGIN
            };
            slab.cells().map(move |cube| (cube + shift, side))
        }))
    }

    /// One frame of each class under the solid's symmetries.
    pub fn starts(&self) -> impl Iterator<Item = Frame> {
        let frames = self.faces().flat_map(|(cube, side)| Frame::all_on(cube, side));
        frames.filter(|&frame| self.is_standard(frame))
    }

    pub fn is_standard(&self, frame: Frame) -> bool {
        let rank = self.rank(frame);
        self.images(frame).all(|image| self.rank(image) >= rank)
    }

    /// The member of a frame's class that `starts` gives. It is printed side out if any is.
    pub fn standard(&self, frame: Frame) -> Frame {
        self.images(frame).min_by_key(|&image| self.rank(image)).unwrap_or(frame)
    }

    fn images(&self, frame: Frame) -> impl Iterator<Item = Frame> {
        self.motions.iter().map(move |motion| motion.move_frame(frame))
    }

    /// Orders the frames: printed side out, then upright on top of the solid, come first.
    pub fn rank(&self, frame: Frame) -> impl Ord + use<> {
        (!frame.is_printed_side_out(), self.face(frame), frame.number())
    }

    /// The face of a box that is straight across from this frame's.
    pub fn face_opposite(&self, frame: Frame) -> usize {
        let (step, far) = (frame.side.step().to_array(), self.size.far_corner().to_array());
        let cube = frame.cube.to_array();
        let across =
            |axis: usize| if step[axis] == 0 { cube[axis] } else { far[axis] - cube[axis] };
        let cube = Cell::from_array(std::array::from_fn(across));
        self.face(Frame { cube, side: frame.side.opposite(), ..frame })
    }

    /// A cube whose north, west and lower faces meet at a corner of the solid.
    pub fn corner_cube(&self) -> Cell {
        self.polycube().and_then(|shape| shape.cells().next()).unwrap_or(Cell::ORIGIN)
    }
}

pub(super) fn box_area(Size { rows, columns, layers }: Size) -> usize {
    2 * (rows * columns + columns * layers + layers * rows)
}

fn bit(side: Direction) -> u32 {
    1 << side as u32
}
