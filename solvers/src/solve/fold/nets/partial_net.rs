//! A partial net that squares can be added to and taken from, on any number of solids.

use rustc_hash::FxHashMap;

use super::NetPuzzle;
use crate::geometry::{Cell, Direction};
use crate::solve::fold::atlas::{Atlas, Pose};
use crate::solve::fold::frame::{HEADINGS, Heading, back};

/// A square of the partial net is known by the face that it covers on the first solid.
pub(super) struct PartialNet<'a> {
    atlases: &'a [&'a Atlas<'a>],
    allows_cuts: bool,
    cells: Vec<Cell>,
    squares_at: FxHashMap<Cell, u32>,
    covers: Vec<Cover>,
}

/// How the partial net lies on one solid.
struct Cover {
    /// For each square.
    poses: Vec<Pose>,
    /// The faces, the free ones first.
    faces: Vec<u32>,
    free_faces: usize,
    /// For each face, where it stands in `faces`, and the square on it if it is not free.
    entries: Vec<(u32, u32)>,
}

/// A square that is not on the partial net.
#[derive(Clone, Default)]
pub(super) struct Loose {
    pub cell: Cell,
    /// One for each solid.
    pub poses: Vec<Pose>,
}

impl<'a> PartialNet<'a> {
    pub fn new(problem: NetPuzzle<'a>) -> Self {
        let area = problem.area();
        let cover = |_| Cover {
            poses: vec![Pose::default(); area],
            faces: (0..area as u32).collect(),
            free_faces: area,
            entries: (0..area as u32).map(|face| (face, 0)).collect(),
        };
        Self {
            atlases: problem.atlases,
            allows_cuts: problem.allows_cuts,
            cells: vec![Cell::ORIGIN; area],
            squares_at: FxHashMap::with_capacity_and_hasher(area, Default::default()),
            covers: problem.atlases.iter().map(cover).collect(),
        }
    }

    pub fn bytes(problem: NetPuzzle) -> usize {
        problem.area() * (48 + 16 * problem.atlases.len())
    }

    pub fn free_faces(&self, solid: usize) -> &[u32] {
        &self.covers[solid].faces[..self.covers[solid].free_faces]
    }

    pub fn cell(&self, square: usize) -> Cell {
        self.cells[square]
    }

    pub fn pose(&self, square: usize, solid: usize) -> Pose {
        self.covers[solid].poses[square]
    }

    pub fn square_on(&self, solid: usize, face: usize) -> Option<usize> {
        let &(index, square) = self.covers[solid].entries.get(face)?;
        (index as usize >= self.covers[solid].free_faces).then_some(square as usize)
    }

    pub fn square_at(&self, cell: Cell) -> Option<usize> {
        self.squares_at.get(&cell).map(|&square| square as usize)
    }

    /// The neighbour that is joined to a square on every solid.
    pub fn joined(&self, square: usize, heading: Heading) -> Option<usize> {
        let next = self.square_on(0, self.atlases[0].step(self.pose(square, 0), heading).face())?;
        let holds = self.cells[next] == self.cells[square] + Direction::FLAT[heading].step()
            && self.leads_to(square, heading, |solid| self.pose(next, solid));
        holds.then_some(next)
    }

    fn leads_to(&self, square: usize, heading: Heading, pose: impl Fn(usize) -> Pose) -> bool {
        let mut solids = self.atlases.iter().enumerate();
        solids.all(|(solid, atlas)| atlas.step(self.pose(square, solid), heading) == pose(solid))
    }

    /// Makes `loose` the square that would be joined to this one.
    pub fn continue_into(&self, square: usize, heading: Heading, loose: &mut Loose) {
        let step = |(solid, atlas): (usize, &&Atlas)| atlas.step(self.pose(square, solid), heading);
        loose.cell = self.cells[square] + Direction::FLAT[heading].step();
        loose.poses.clear();
        loose.poses.extend(self.atlases.iter().enumerate().map(step));
    }

    /// Whether a square would lie where an open box has no lid.
    pub fn is_on_lid(&self, loose: &Loose) -> bool {
        loose.poses.iter().any(|pose| pose.face() == self.cells.len())
    }

    /// A square that is in the way: on its place or a face, or beside it and in need of a cut.
    pub fn obstacle(&self, loose: &Loose) -> Option<usize> {
        let torn_neighbour = |heading: Heading| {
            let neighbour = self.square_at(loose.cell + Direction::FLAT[heading].step())?;
            (!self.leads_to(neighbour, back(heading), |solid| loose.poses[solid]))
                .then_some(neighbour)
        };
        let mut poses = loose.poses.iter().enumerate();
        poses
            .find_map(|(solid, pose)| self.square_on(solid, pose.face()))
            .or_else(|| self.square_at(loose.cell))
            .or_else(|| HEADINGS.filter(|_| !self.allows_cuts).find_map(torn_neighbour))
    }

    /// Lays a square that has no obstacle.
    pub fn lay(&mut self, loose: &Loose) -> usize {
        let square = loose.poses[0].face();
        self.cells[square] = loose.cell;
        for (cover, &pose) in self.covers.iter_mut().zip(&loose.poses) {
            cover.poses[square] = pose;
        }
        self.put_back(square);
        square
    }

    /// Undoes [`PartialNet::lift`], if nothing has been laid since.
    pub fn put_back(&mut self, square: usize) {
        self.squares_at.insert(self.cells[square], square as u32);
        for cover in &mut self.covers {
            cover.free_faces -= 1;
            cover.move_to_border(square);
        }
    }

    pub fn lift(&mut self, square: usize) {
        self.squares_at.remove(&self.cells[square]);
        for cover in &mut self.covers {
            cover.move_to_border(square);
            cover.free_faces += 1;
        }
    }
}

impl Cover {
    /// Swaps a square's face with the first that is not free.
    fn move_to_border(&mut self, square: usize) {
        let (face, other) = (self.poses[square].face(), self.faces[self.free_faces] as usize);
        let index = self.entries[face].0;
        self.faces.swap(index as usize, self.free_faces);
        self.entries[other].0 = index;
        self.entries[face] = (self.free_faces as u32, square as u32);
    }
}
