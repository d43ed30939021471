//! Edmonds's blossom algorithm for matchings in any graph, with blossoms as disjoint sets.
//!
//! Only the required cells must be matched, so a path from one may also end by freeing an optional
//! cell.

use super::super::exact_cover::ExactCover;
use super::super::index::Index;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::union_find::root;
use crate::solve::{Context, Reservation};

const NONE: u32 = u32::MAX;

pub(super) struct Matching<'a> {
    problem: &'a ExactCover<'a>,
    index: Index<'a>,
    mates: Vec<u32>,
    /// The alternating tree: each cell's side, and the cell before it on an odd path from the root.
    sides: Vec<Side>,
    parents: Vec<u32>,
    /// Disjoint sets, each known by its base.
    blossoms: Vec<u32>,
    /// The last walk to the root that passed each base.
    visits: Vec<u64>,
    walks: u64,
    /// The tree's cells, and its outer ones in the order in which they are searched from.
    reached: Vec<u32>,
    queue: Vec<u32>,
    _memory: Reservation<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Unreached,
    /// An even number of steps from the root.
    Outer,
    Inner,
}

impl<'a> Matching<'a> {
    pub fn greedy(problem: &'a ExactCover<'a>, context: &'a Context) -> Result<Self, Stop> {
        let count = problem.board.cell_count() as usize;
        let _memory = context.reserve(40 * count)?;
        let mut mates = vec![NONE; count];
        for cells in (0..problem.placement_count()).map(|placement| problem.cells(placement)) {
            let (one, other) = (cells[0], cells[1]);
            if mates[one as usize] == NONE && mates[other as usize] == NONE {
                (mates[one as usize], mates[other as usize]) = (other, one);
            }
        }
        Ok(Self {
            problem,
            index: Index::new(problem, context)?,
            mates,
            sides: vec![Side::Unreached; count],
            parents: vec![NONE; count],
            blossoms: (0..count as u32).collect(),
            visits: vec![0; count],
            walks: 0,
            reached: Vec::new(),
            queue: Vec::new(),
            _memory,
        })
    }

    pub fn placements(&self) -> Vec<u32> {
        let placement = |(cell, &mate): (u32, &u32)| {
            self.problem.starting_at(cell).find(|&way| self.problem.cells(way)[1] == mate)
        };
        (0..).zip(&self.mates).filter_map(placement).collect()
    }

    /// Matches every required cell. If one cannot be, gives -1 for each cell that it competes with
    /// and for itself, 1 for each of their other neighbours, and 0 for the rest.
    pub fn cover_required(&mut self, pace: &mut Pace<'_>) -> Result<Option<Vec<i64>>, Stop> {
        for cell in self.problem.board.required_cells() {
            if self.mates[cell as usize] == NONE && !self.augment(cell, true, pace)? {
                let weight = |side: &Side| match side {
                    Side::Unreached => 0,
                    Side::Outer => -1,
                    Side::Inner => 1,
                };
                return Ok(Some(self.sides.iter().map(weight).collect()));
            }
        }
        Ok(None)
    }

    /// Makes it a maximum matching, and frees no cell.
    pub fn enlarge(&mut self, pace: &mut Pace<'_>) -> Result<(), Stop> {
        for cell in 0..self.mates.len() as u32 {
            if self.mates[cell as usize] == NONE && !self.augment(cell, false, pace)? {
                // No later path can pass through a tree that found none, so it stays closed.
                self.reached.drain(..).for_each(|cell| self.sides[cell as usize] = Side::Inner);
            }
        }
        Ok(())
    }

    /// Grows a tree from a free cell until a path matches it. If there is none, the tree stays.
    fn augment(&mut self, start: u32, may_free: bool, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        self.queue.clear();
        self.reach(start, Side::Outer);
        let mut done = 0;
        while let Some(&cell) = self.queue.get(done) {
            done += 1;
            if may_free && !self.problem.board.is_required(cell) {
                let mate = std::mem::replace(&mut self.mates[cell as usize], NONE);
                self.flip_path_to(mate);
                return Ok(true);
            }
            for place in 0..self.index.covering(cell).len() {
                pace.step(4)?;
                let cells = self.problem.cells(self.index.covering(cell)[place]);
                let other = cells[usize::from(cells[0] == cell)];
                match (self.sides[other as usize], self.mates[other as usize]) {
                    (Side::Unreached, mate) => {
                        self.parents[other as usize] = cell;
                        if mate == NONE {
                            self.flip_path_to(other);
                            return Ok(true);
                        }
                        self.reach(other, Side::Inner);
                        self.reach(mate, Side::Outer);
                    }
                    (Side::Outer, _) if self.base(cell) != self.base(other) => {
                        let base = self.common_base(cell, other);
                        let mut members = self.open_path(cell, other, base);
                        members.extend(self.open_path(other, cell, base));
                        for member in members {
                            let old = self.base(member);
                            self.blossoms[old as usize] = base;
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(false)
    }

    fn reach(&mut self, cell: u32, side: Side) {
        if std::mem::replace(&mut self.sides[cell as usize], side) == Side::Unreached {
            self.reached.push(cell);
        }
        if side == Side::Outer {
            self.queue.push(cell);
        }
    }

    fn base(&mut self, cell: u32) -> u32 {
        root(&mut self.blossoms, cell)
    }

    /// Walks to the root from two outer cells in turn, until one meets the other's track.
    fn common_base(&mut self, mut one: u32, mut other: u32) -> u32 {
        self.walks += 1;
        loop {
            if one != NONE {
                let base = self.base(one);
                if std::mem::replace(&mut self.visits[base as usize], self.walks) == self.walks {
                    return base;
                }
                let mate = self.mates[base as usize];
                one = if mate == NONE { NONE } else { self.parents[mate as usize] };
            }
            std::mem::swap(&mut one, &mut other);
        }
    }

    /// Makes the cells between this one and a new blossom's base outer, by way of the edge across.
    fn open_path(&mut self, mut cell: u32, mut across: u32, base: u32) -> Vec<u32> {
        let mut members = Vec::new();
        while self.base(cell) != base {
            self.parents[cell as usize] = across;
            across = self.mates[cell as usize];
            if self.sides[across as usize] == Side::Inner {
                self.reach(across, Side::Outer);
            }
            members.extend([cell, across]);
            cell = self.parents[across as usize];
        }
        members
    }

    /// Exchanges the edges of the path from the root to this cell, and takes the tree down.
    fn flip_path_to(&mut self, mut cell: u32) {
        while cell != NONE {
            let parent = self.parents[cell as usize];
            self.mates[cell as usize] = parent;
            cell = std::mem::replace(&mut self.mates[parent as usize], cell);
        }
        for cell in self.reached.drain(..) {
            (self.sides[cell as usize], self.blossoms[cell as usize]) = (Side::Unreached, cell);
        }
    }
}
