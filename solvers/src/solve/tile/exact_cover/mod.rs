//! A tile puzzle as an exact cover problem, in tables of numbers that every strategy starts from.
//!
//! Cells, pieces and placements are `u32` numbers from 0. A *placement* is one way to lay one
//! piece that respects the walls, the clues, the colours, what is placed and the piece's motion. Two
//! placements of a coloured piece may have the same cells. A *tiling* is a set of placements that
//! share no cell, cover every required cell, and use each piece within its supply.
//!
//! In the terms of exact cover, the cells and pieces are the *items* and the placements are the
//! *options*. An optional cell is a secondary item. Unlike a plain item, a piece may be wanted any
//! number of times within a range.
//!
//! Where pieces are kept apart, the problem's "cells" are the items of its [`Contacts`].

mod build;
mod contacts;
mod reduced;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::contacts::Contacts;
pub(super) use self::reduced::{GONE, Reduction};
use super::board::Board;
use crate::geometry::{Cell, Color};
use crate::model::Stop;
use crate::model::tile::{Distinct, Model, Placement, Tiling};
use crate::solve::Reservation;
use crate::solve::sorting::sort_by_key;
use crate::solve::sparse_rows::SparseRows;

/// Stands for the turn of a placement that has no colours.
const NO_TURN: u32 = u32::MAX;

/// The board, the pieces and every placement.
///
/// Placements are numbered by their first cell, then by piece, then by their other cells, and
/// then by their colours.
pub(super) struct ExactCover<'a> {
    pub model: &'a Model,
    pub board: Board<'a>,
    /// One for each of the model's pieces, in its order.
    pub supplies: Vec<Supply>,
    /// Which symmetries its group has: all, unless this is `UpToRotation`.
    pub distinct: Distinct,
    /// How it stands for a larger problem, if it does. Its cells then say nothing of geometry.
    pub reduction: Option<Reduction<'a>>,
    /// Whether its items are the board's cells, and its tilings all that do not overlap. Only then
    /// does a method suit that reasons about shapes, or a proof that is drawn on the board.
    pub is_on_cells: bool,
    contacts: Option<Box<Contacts<'a>>>,
    placement_cells: SparseRows,
    placement_pieces: Vec<u32>,
    /// The colours of each turn of a piece, unless all pieces are plain.
    turn_colors: Vec<Vec<Color>>,
    /// For each placement, its place in `turn_colors`, unless that is empty.
    placement_turns: Vec<u32>,
    /// For each cell, the number of placements that start before it; then the number of all.
    placements_before: Vec<u32>,
    /// How many `u32` the reservation has room for.
    numbers_claimed: usize,
    memory: Reservation<'a>,
}

/// How many copies of a piece a tiling uses, cut down to what the board could hold.
#[derive(Clone, Copy)]
pub(super) struct Supply {
    /// The cells of one copy. Among other items, the fewest that one takes.
    pub area: u32,
    /// The most cells that one copy takes, which only among other items is more than `area`.
    pub largest_area: u32,
    /// Above `most` if the board is too small for the copies that are asked for.
    pub least: u32,
    pub most: u32,
    /// Whether the board has room for more than `most`, so that a search must count the copies.
    pub is_limited: bool,
}

impl ExactCover<'_> {
    /// The problem that this was made from, or else itself. For one with contacts, that is the
    /// problem on the board's cells in which pieces may touch.
    pub fn whole(&self) -> &ExactCover<'_> {
        match (&self.reduction, &self.contacts) {
            (Some(reduction), _) => reduction.whole,
            (_, Some(contacts)) => &contacts.whole,
            _ => self,
        }
    }

    /// The number of a placement in the whole problem.
    pub fn in_whole(&self, placement: u32) -> u32 {
        match (&self.reduction, &self.contacts) {
            (Some(reduction), _) => reduction.placements[placement as usize],
            (_, Some(contacts)) => contacts.placements[placement as usize],
            _ => placement,
        }
    }

    /// The number here of a placement of the whole problem, if it is kept.
    pub fn kept(&self, placement: u32) -> Option<u32> {
        match (&self.reduction, &self.contacts) {
            (Some(reduction), _) => reduction.kept(placement),
            (_, Some(contacts)) => Some(contacts.numbers[placement as usize]),
            _ => Some(placement),
        }
    }

    /// Where a symmetry takes each item, given where it takes the whole problem's cells and pieces.
    pub fn item_images(&self, cells: &[u32], pieces: &[u32]) -> Result<Vec<u32>, Stop> {
        match (&self.reduction, &self.contacts) {
            (Some(reduction), _) => Ok(reduction.cell_images(cells)),
            (_, Some(contacts)) => contacts.images(cells, pieces).ok_or(Stop::Unverified),
            _ => Ok(cells.to_vec()),
        }
    }

    /// The supplies of the pieces that a tiling can use.
    pub fn in_play(&self) -> impl Iterator<Item = Supply> {
        self.supplies.iter().copied().filter(|supply| supply.most > 0)
    }

    /// No tiling has more placements.
    pub fn most_laid(&self) -> u64 {
        let copies: u64 = self.supplies.iter().map(|supply| u64::from(supply.most)).sum();
        let smallest = self.supplies.iter().map(|supply| supply.area).min().unwrap_or(1);
        copies.min((self.board.cell_count() / smallest).into())
    }

    pub fn placements_per_piece(&self) -> Vec<u32> {
        let mut counts = vec![0; self.supplies.len()];
        self.placement_pieces.iter().for_each(|&piece| counts[piece as usize] += 1);
        counts
    }

    /// The cells in the copies that every tiling uses.
    pub fn area_owed(&self) -> u64 {
        self.supplies.iter().map(|supply| u64::from(supply.least) * u64::from(supply.area)).sum()
    }

    /// For each clue's cell, its piece.
    pub fn clues(&self) -> FxHashMap<u32, u32> {
        self.board.clues(self.model)
    }

    pub fn placement_count(&self) -> u32 {
        self.placement_pieces.len() as u32
    }

    /// The cells of all the placements, added up.
    pub fn entry_count(&self) -> usize {
        self.placement_cells.entry_count()
    }

    /// The cells of a placement, in ascending order.
    pub fn cells(&self, placement: u32) -> &[u32] {
        &self.placement_cells[placement]
    }

    pub fn piece(&self, placement: u32) -> u32 {
        self.placement_pieces[placement as usize]
    }

    /// The piece's colour on each of a placement's cells, or nothing if the piece is plain.
    pub fn colors(&self, placement: u32) -> &[Color] {
        self.turn_colors.get(self.turn(placement) as usize).map_or(&[], Vec::as_slice)
    }

    fn turn(&self, placement: u32) -> u32 {
        self.placement_turns.get(placement as usize).copied().unwrap_or(NO_TURN)
    }

    /// The placements whose first cell this is.
    pub fn starting_at(&self, cell: u32) -> Range<u32> {
        self.placements_before[cell as usize]..self.placements_before[cell as usize + 1]
    }

    /// The placement of this piece with these colours on these ascending cells, if there is one.
    pub fn find_placement(&self, piece: u32, cells: &[u32], colors: &[Color]) -> Option<u32> {
        let Range { mut start, mut end } = self.starting_at(cells[0]);
        while start < end {
            let middle = start.midpoint(end);
            let found = (self.piece(middle), self.cells(middle), self.colors(middle));
            match found.cmp(&(piece, cells, colors)) {
                std::cmp::Ordering::Less => start = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => end = middle,
            }
        }
        None
    }

    /// These placements in the model's terms, by piece and then in reading order.
    pub fn tiling(&self, placements: &[u32]) -> Tiling {
        let in_model = |&placement: &u32| {
            let (whole, placement) = (self.whole(), self.in_whole(placement));
            let numbers = whole.cells(placement).iter();
            let mut cells: Vec<Cell> = numbers.map(|&cell| whole.board.cell(cell)).collect();
            let colors = sort_with_colors(&mut cells, whole.colors(placement));
            Placement { piece: whole.piece(placement) as usize, cells, colors }
        };
        let mut placements: Vec<Placement> = placements.iter().map(in_model).collect();
        placements.sort_unstable();
        Tiling { placements }
    }
}

/// Sorts a placement's cells, and gives its colours, if it has any, in their new order.
pub(super) fn sort_with_colors<C: Copy + Ord>(cells: &mut [C], colors: &[Color]) -> Vec<Color> {
    let mut places = Vec::from_iter(0..colors.len());
    sort_by_key(&mut places, |&place| cells[place]);
    cells.sort_unstable();
    places.into_iter().map(|place| colors[place]).collect()
}
