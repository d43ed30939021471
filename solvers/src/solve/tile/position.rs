//! A partial tiling that knows which placements still fit.
//!
//! A placement is *live* while it overlaps nothing laid, its piece has a copy left and it has not
//! been banned. Each cell and piece keeps its number of live placements, its *fits*. Every change
//! goes on a trail, so that it can be taken back.

use super::exact_cover::ExactCover;
use super::index::Index;
use crate::model::Stop;
use crate::solve::{Context, Reservation};

pub(super) struct Position<'a> {
    problem: &'a ExactCover<'a>,
    index: &'a Index<'a>,
    laid: Vec<u32>,
    is_live: Vec<bool>,
    /// The placements that are not live, in the order that they died.
    trail: Vec<u32>,
    cell_fits: Vec<u32>,
    piece_fits: Vec<u32>,
    /// For each piece, a placement before which it has no live one.
    piece_cursors: Vec<u32>,
    used: Vec<u32>,
    /// The required cells that are bare, as a ring in scan order through one extra link.
    links: Vec<Link>,
    areas: Areas,
    /// The table entries touched since a pace last counted them.
    pub steps: usize,
    _memory: Reservation<'a>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    previous: u32,
    next: u32,
}

/// Numbers of cells.
struct Areas {
    bare: u64,
    bare_and_required: u64,
    /// In the copies that must still be laid.
    owed: u64,
    /// In the copies that may still be laid.
    spare: u64,
}

/// Something for a search to branch on.
#[derive(Clone, Copy)]
pub(super) enum Item {
    /// A required cell that is bare.
    Cell(u32),
    /// A piece of which copies are owed.
    Piece(u32),
    /// The copies left cannot add up to what they must cover. It has no choices.
    Area,
    /// Nothing more is needed, but a spare copy of this piece still fits on optional cells.
    Spare(u32),
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    laid: u32,
    trail: u32,
}

impl<'a> Position<'a> {
    /// The empty board.
    pub fn new(
        problem: &'a ExactCover<'a>,
        index: &'a Index<'a>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let (cells, placements) = (problem.board.cell_count(), problem.placement_count() as usize);
        let pieces = problem.supplies.len();
        let _memory = context.reserve(5 * placements + 16 * cells as usize + 12 * pieces)?;
        let mut links = vec![Link::default(); cells as usize + 1];
        let mut previous = cells;
        for next in problem.board.required_cells().chain([cells]) {
            links[previous as usize].next = next;
            links[next as usize].previous = previous;
            previous = next;
        }
        let supplies = problem.supplies.iter();
        let areas = Areas {
            bare: cells.into(),
            bare_and_required: problem.board.required_count() as u64,
            owed: problem.area_owed(),
            spare: supplies.map(|s| u64::from(s.most) * u64::from(s.largest_area)).sum(),
        };
        Ok(Self {
            problem,
            index,
            laid: Vec::new(),
            is_live: vec![true; placements],
            trail: Vec::new(),
            cell_fits: (0..cells).map(|cell| index.covering(cell).len() as u32).collect(),
            piece_fits: (0..pieces as u32)
                .map(|piece| index.of_piece(piece).len() as u32)
                .collect(),
            piece_cursors: vec![0; pieces],
            used: vec![0; pieces],
            links,
            areas,
            steps: 0,
            _memory,
        })
    }

    pub fn laid(&self) -> &[u32] {
        &self.laid
    }

    /// What every tiling from here must still meet, with the choices for each. Of the bare cells,
    /// it gives only the first so many, so that a step on a huge board stays cheap.
    pub fn items(&self, most_cells: usize) -> impl Iterator<Item = (Item, u32)> {
        let Areas { bare, bare_and_required, owed, spare } = self.areas;
        let area = (owed > bare || bare_and_required > spare).then_some((Item::Area, 0));
        let end = self.problem.board.cell_count();
        let next = |&cell: &u32| Some(self.links[cell as usize].next);
        let ring = std::iter::successors(next(&end), next).take_while(move |&cell| cell != end);
        let cells =
            ring.take(most_cells).map(|cell| (Item::Cell(cell), self.cell_fits[cell as usize]));
        let pieces = (0..).zip(&self.piece_fits).filter_map(|(piece, &fits)| {
            // The first of the copies owed must leave a fit for each of the others.
            let others = self.copies_owed(piece).checked_sub(1)?;
            Some((Item::Piece(piece), fits.saturating_sub(others)))
        });
        area.into_iter().chain(cells).chain(pieces)
    }

    /// The item of a required cell, if it is bare.
    pub fn item_of_cell(&self, cell: u32) -> Option<(Item, u32)> {
        let is_bare = self.links[self.links[cell as usize].previous as usize].next == cell;
        is_bare.then_some((Item::Cell(cell), self.cell_fits[cell as usize]))
    }

    /// What is left to decide once there are no items: whether to lay a placement or not.
    pub fn spare_item(&self) -> Option<(Item, u32)> {
        self.piece_fits
            .iter()
            .position(|&fits| fits > 0)
            .map(|piece| (Item::Spare(piece as u32), 2))
    }

    /// The first live placement for an item that has choices.
    pub fn first_choice(&mut self, item: Item) -> u32 {
        let first = match item {
            Item::Cell(cell) => self.live_over(cell).next(),
            Item::Piece(piece) | Item::Spare(piece) => self.first_live_of(piece),
            Item::Area => None,
        };
        first.expect("an item with choices has a live placement")
    }

    fn copies_owed(&self, piece: u32) -> u32 {
        self.problem.supplies[piece as usize].least.saturating_sub(self.used[piece as usize])
    }

    pub fn is_live(&self, placement: u32) -> bool {
        self.is_live[placement as usize]
    }

    /// The live placements over a cell.
    pub fn live_over(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.index.covering(cell).iter().copied().filter(|&p| self.is_live[p as usize])
    }

    fn first_live_of(&mut self, piece: u32) -> Option<u32> {
        let (placements, cursor) =
            (self.index.of_piece(piece), &mut self.piece_cursors[piece as usize]);
        let start = placements.partition_point(|placement| placement < cursor);
        *cursor = placements[start..].iter().copied().find(|&p| self.is_live[p as usize])?;
        Some(*cursor)
    }

    pub fn mark(&self) -> Mark {
        Mark { laid: self.laid.len() as u32, trail: self.trail.len() as u32 }
    }

    /// Lays a live placement.
    pub fn lay(&mut self, placement: u32) {
        let (problem, index) = (self.problem, self.index);
        let piece = problem.piece(placement);
        let supply = problem.supplies[piece as usize];
        for &cell in problem.cells(placement) {
            self.ban_all(index.covering(cell));
            if problem.board.is_required(cell) {
                let Link { previous, next } = self.links[cell as usize];
                self.links[previous as usize].next = next;
                self.links[next as usize].previous = previous;
                self.areas.bare_and_required -= 1;
            }
        }
        let area = u64::from(supply.area);
        self.areas.bare -= area;
        self.areas.spare -= u64::from(supply.largest_area);
        self.areas.owed -= if self.copies_owed(piece) > 0 { area } else { 0 };
        self.used[piece as usize] += 1;
        if supply.is_limited && self.used[piece as usize] == supply.most {
            self.ban_all(index.of_piece(piece));
        }
        self.laid.push(placement);
    }

    /// Rules out a live placement.
    #[inline]
    pub fn ban(&mut self, placement: u32) {
        let cells = self.problem.cells(placement);
        self.is_live[placement as usize] = false;
        self.trail.push(placement);
        self.piece_fits[self.problem.piece(placement) as usize] -= 1;
        cells.iter().for_each(|&cell| self.cell_fits[cell as usize] -= 1);
        self.steps += 2 * cells.len();
    }

    fn ban_all(&mut self, placements: &[u32]) {
        self.steps += placements.len();
        for &placement in placements {
            if self.is_live[placement as usize] {
                self.ban(placement);
            }
        }
    }

    /// Takes back everything since the mark.
    pub fn undo(&mut self, mark: Mark) {
        while self.laid.len() > mark.laid as usize {
            self.lift_last();
        }
        for placement in self.trail.drain(mark.trail as usize..) {
            let piece = self.problem.piece(placement) as usize;
            self.is_live[placement as usize] = true;
            self.piece_fits[piece] += 1;
            self.piece_cursors[piece] = self.piece_cursors[piece].min(placement);
            self.problem
                .cells(placement)
                .iter()
                .for_each(|&cell| self.cell_fits[cell as usize] += 1);
        }
    }

    fn lift_last(&mut self) {
        let Some(placement) = self.laid.pop() else { return };
        let piece = self.problem.piece(placement);
        let area = u64::from(self.problem.supplies[piece as usize].area);
        self.used[piece as usize] -= 1;
        self.areas.bare += area;
        self.areas.spare += u64::from(self.problem.supplies[piece as usize].largest_area);
        self.areas.owed += if self.copies_owed(piece) > 0 { area } else { 0 };
        for &cell in self.problem.cells(placement).iter().rev() {
            if self.problem.board.is_required(cell) {
                let Link { previous, next } = self.links[cell as usize];
                self.links[previous as usize].next = cell;
                self.links[next as usize].previous = cell;
                self.areas.bare_and_required += 1;
            }
        }
    }
}
