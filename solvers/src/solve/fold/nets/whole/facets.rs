//! A surface as its facets, each of which lies on the paper as one rigid piece.

use rustc_hash::FxHashMap;

use crate::geometry::{Cell, Direction};
use crate::model::Stop;
use crate::solve::fold::frame::{Frame, HEADINGS, Heading};
use crate::solve::fold::surface::Surface;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;

/// About what a face of a polycube takes here, if it is a facet by itself.
pub(super) const BYTES_PER_FACE: usize = 512;

pub(super) struct Facets<'a> {
    surface: &'a Surface<'a>,
    pub all: Vec<Facet>,
}

pub(super) struct Facet {
    side: Direction,
    /// Rectangles of faces, each as the cubes at two opposite corners.
    blocks: Vec<[Cell; 2]>,
    /// The longest first.
    pub hinges: Vec<Hinge>,
}

/// The edges along which another facet can be joined in one place.
pub(super) struct Hinge {
    pub facet: usize,
    pub length: i64,
    /// One of the edges, as a cube of the facet and the way to the edge.
    edge: (Cell, Direction),
}

/// A facet on the paper, printed side out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    pub facet: usize,
    /// Where the paper's north and east point on the solid.
    top: Direction,
    right: Direction,
    shift: Cell,
}

/// Squares of the paper: the first, and the one diagonally past the last.
pub(super) type Rectangle = [Cell; 2];

impl<'a> Facets<'a> {
    pub fn new(surface: &'a Surface<'a>, pace: &mut Pace) -> Result<Self, Stop> {
        let mut facets = Self { surface, all: Vec::new() };
        match surface.polycube() {
            None => facets.all = sides_of_box(surface),
            Some(_) => facets.gather(pace)?,
        }
        for facet in &mut facets.all {
            sort_by_key(&mut facet.hinges, |hinge| -hinge.length);
        }
        Ok(facets)
    }

    /// The facet to lay first. The walls of an open box then lie round its bottom.
    pub fn first(&self) -> usize {
        let bottom = self.all.iter().position(|facet| facet.side == Direction::Down);
        bottom.filter(|_| self.surface.is_open()).unwrap_or(0)
    }

    /// Some way to lay a facet.
    pub fn upright(&self, facet: usize) -> Placement {
        let Frame { top, right, .. } = Frame::all_on(Cell::ORIGIN, self.all[facet].side)[0];
        Placement { facet, top, right, shift: Cell::ORIGIN }
    }

    /// Where the facet beyond a hinge lies, if it is joined there.
    pub fn across(&self, placement: Placement, hinge: &Hinge) -> Placement {
        let ((cube, towards), Placement { facet, top, right, .. }) = (hinge.edge, placement);
        let frame = Frame { cube, side: self.all[facet].side, top, right };
        let points_there = |&heading: &Heading| frame.towards(heading) == towards;
        let heading = HEADINGS.into_iter().find(points_there).expect("an edge lies in its face");
        let Frame { cube: next, top, right, .. } = self.surface.step(frame, heading);
        let unshifted = Placement { facet: hinge.facet, top, right, shift: Cell::ORIGIN };
        let square = placement.square(cube) + Direction::FLAT[heading].step();
        Placement { shift: square - unshifted.square(next), ..unshifted }
    }

    pub fn rectangles(&self, placement: Placement) -> impl Iterator<Item = Rectangle> + Clone {
        self.all[placement.facet].blocks.iter().map(move |block| {
            let [one, other] = block.map(|cube| placement.square(cube));
            let first = Cell::new(one.row.min(other.row), one.column.min(other.column), 0);
            [first, one + other - first + Cell::new(1, 1, 0)]
        })
    }

    /// Floods a polycube's facets, and then finds their hinges.
    fn gather(&mut self, pace: &mut Pace) -> Result<(), Stop> {
        let surface = self.surface;
        let frames = || surface.faces().map(|(cube, side)| Frame::all_on(cube, side)[0]);
        let mut facet_of = vec![usize::MAX; surface.area()];
        for first in frames() {
            let mut pending = vec![first];
            let facet = facet_of[surface.face(first)].min(self.all.len());
            while let Some(frame) = pending.pop() {
                pace.step(1)?;
                if std::mem::replace(&mut facet_of[surface.face(frame)], facet) != facet {
                    let beside = HEADINGS.map(|heading| surface.step(frame, heading));
                    pending.extend(beside.filter(|next| next.side == frame.side));
                }
            }
            if facet == self.all.len() {
                self.all.push(Facet { side: first.side, blocks: Vec::new(), hinges: Vec::new() });
            }
            self.all[facet].add(first.cube);
        }
        let mut known = FxHashMap::default();
        for (frame, heading) in frames().flat_map(|frame| HEADINGS.map(move |way| (frame, way))) {
            pace.step(1)?;
            let [facet, next] =
                [frame, surface.step(frame, heading)].map(|frame| facet_of[surface.face(frame)]);
            if next != facet {
                let hinge =
                    Hinge { facet: next, length: 0, edge: (frame.cube, frame.towards(heading)) };
                let place = (facet, self.across(self.upright(facet), &hinge));
                let hinges = &mut self.all[facet].hinges;
                let index = *known.entry(place).or_insert_with(|| {
                    hinges.push(hinge);
                    hinges.len() - 1
                });
                hinges[index].length += 1;
            }
        }
        Ok(())
    }
}

impl Facet {
    /// Adds the next face in reading order, to the last strip if it continues that.
    fn add(&mut self, cube: Cell) {
        let is_across_rows = matches!(self.side, Direction::East | Direction::West);
        let step = if is_across_rows { Direction::South } else { Direction::East }.step();
        match self.blocks.last_mut() {
            Some([_, last]) if *last + step == cube => *last = cube,
            _ => self.blocks.push([cube, cube]),
        }
    }
}

impl Placement {
    /// Where the facet's face on this cube lies.
    fn square(self, cube: Cell) -> Cell {
        self.shift + Cell::new(-along(cube, self.top), along(cube, self.right), 0)
    }
}

/// A box's facets take no time that depends on its size.
fn sides_of_box(surface: &Surface) -> Vec<Facet> {
    let is_there = |&side: &Direction| !(surface.is_open() && side == Direction::Up);
    let sides = Vec::from_iter(Direction::ALL.into_iter().filter(is_there));
    let far = surface.size().far_corner();
    let pushed = |cube: Cell, side: Direction| {
        let [cube, far, step] = [cube, far, side.step()].map(Cell::to_array);
        Cell::from_array(
            [0, 1, 2].map(|axis| [0, cube[axis], far[axis]][(step[axis] + 1) as usize]),
        )
    };
    let facet = |&side: &Direction| {
        let beside = sides.iter().enumerate().filter(|(_, next)| along(side.step(), **next) == 0);
        let hinges = beside.map(|(facet, &next)| {
            let [first, last] = [Cell::ORIGIN, far].map(|cube| pushed(pushed(cube, side), next));
            let length = (last - first).to_array().into_iter().sum::<i32>() + 1;
            Hinge { facet, length: length.into(), edge: (first, next) }
        });
        let block = [Cell::ORIGIN, far].map(|cube| pushed(cube, side));
        Facet { side, blocks: vec![block], hinges: hinges.collect() }
    };
    sides.iter().map(facet).collect()
}

fn along(cube: Cell, way: Direction) -> i32 {
    cube.to_array().into_iter().zip(way.step().to_array()).map(|(at, step)| at * step).sum()
}
