//! A net as a graph: its squares, and which lie beside which.

use std::collections::VecDeque;

use super::frame::{HEADINGS, Heading};
use crate::geometry::{Cell, Direction, Size, bounding_box};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// The squares of a net, numbered in reading order.
pub(super) struct Paper<'a> {
    cells: Vec<Cell>,
    neighbours: Vec<[u32; 4]>,
    joins: Joins,
    _memory: Reservation<'a>,
}

impl<'a> Paper<'a> {
    /// The cells come in reading order.
    pub fn new(
        cells: impl Iterator<Item = Cell> + Clone,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let area = cells.clone().count();
        let _memory = context.reserve(area * (size_of::<Cell>() + size_of::<[u32; 4]>() + 1))?;
        let cells: Vec<Cell> = cells.collect();
        let mut neighbours = vec![[0; 4]; area];
        let mut joins = Joins(vec![0; area]);
        let mut pace = Pace::new(context);
        for heading in HEADINGS {
            let mut next = 0;
            for (square, &cell) in cells.iter().enumerate() {
                pace.step(1)?;
                let wanted = cell + Direction::FLAT[heading].step();
                next += cells[next..].iter().take_while(|&&earlier| earlier < wanted).count();
                if cells.get(next) == Some(&wanted) {
                    neighbours[square][heading] = next as u32;
                    joins.0[square] |= 1 << heading;
                }
            }
        }
        Ok(Self { cells, neighbours, joins, _memory })
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, square: usize) -> Cell {
        self.cells[square]
    }

    /// The size of the bounding box of the squares.
    pub fn extent(&self) -> Size {
        bounding_box(self.cells.iter().copied()).map_or(Size::new(0, 0, 1), |(_, size)| size)
    }

    /// The joins of the uncut paper.
    pub fn joins(&self) -> &Joins {
        &self.joins
    }

    pub fn neighbour(&self, square: usize, heading: Heading) -> Option<usize> {
        self.joins.has(square, heading).then(|| self.neighbours[square][heading] as usize)
    }

    /// The square at each heading, or square 0 where there is none.
    pub fn neighbours(&self, square: usize) -> &[u32; 4] {
        &self.neighbours[square]
    }

    /// The neighbours that these joins hold to a square.
    pub fn joined(&self, joins: &Joins, square: usize) -> impl Iterator<Item = (Heading, usize)> {
        let held = HEADINGS.filter(move |&heading| joins.has(square, heading));
        held.map(move |heading| (heading, self.neighbours[square][heading] as usize))
    }

    /// Those of the joins that pass a test, which is given a square, a heading and the neighbour.
    pub fn joins_where(
        &self,
        joins: &Joins,
        holds: impl Fn(usize, Heading, usize) -> bool,
    ) -> Joins {
        let kept = |square| {
            let kept =
                self.joined(joins, square).filter(|&(heading, next)| holds(square, heading, next));
            kept.map(|(heading, _)| 1 << heading).sum::<u8>()
        };
        Joins((0..self.area()).map(kept).collect())
    }

    /// The first square that no path joins to square 0. There must be a square 0.
    pub fn first_stray(&self, context: &Context) -> Result<Option<usize>, Stop> {
        let mut is_reached = vec![false; self.area()];
        is_reached[0] = true;
        let (mut queue, mut pace) = (VecDeque::from([0]), Pace::new(context));
        while let Some(square) = queue.pop_front() {
            pace.step(1)?;
            for (_, next) in self.joined(&self.joins, square) {
                if !std::mem::replace(&mut is_reached[next], true) {
                    queue.push_back(next);
                }
            }
        }
        Ok(is_reached.iter().position(|&is_reached| !is_reached))
    }

    /// Whether a connected net has a join that can be cut without its falling apart.
    pub fn can_be_cut(&self) -> bool {
        let ends: usize = self.joins.0.iter().map(|edges| edges.count_ones() as usize).sum();
        ends / 2 >= self.area()
    }
}

/// For each square, a bit for each edge along which it is held to its neighbour. Above those
/// four are the bits of the *fixed* joins, which may not be cut.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Joins(Vec<u8>);

impl Joins {
    pub fn has(&self, square: usize, heading: Heading) -> bool {
        self.0[square] >> heading & 1 == 1
    }

    /// A bit for each edge along which a square is held.
    pub fn headings(&self, square: usize) -> u8 {
        self.0[square] & 15
    }

    pub fn fixed(&self, square: usize) -> u8 {
        self.0[square] >> 4
    }

    pub fn fix(&mut self, square: usize, headings: u8) {
        self.0[square] |= headings << 4;
    }
}
