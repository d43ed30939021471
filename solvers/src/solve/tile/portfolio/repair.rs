//! Local search with constraint weighting, after the breakout method (Morris, "The breakout method
//! for escaping from local minima", AAAI 1993). It repairs a partial tiling, and never proves
//! anything. Here no two placements ever overlap, and a weight grows at every step, not only at a
//! local minimum.
//!
//! A step takes the first bare cell, adds to its weight, and lays over it the placement that gains
//! the most weight, lifting whatever is in the way. Cells that keep coming bare grow heavy, until
//! the fault is pushed somewhere that it can be fixed. A placement just lifted may not come back
//! at once. Owed copies have a weight too, and take their turn when no cell is bare.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::super::board::Board;
use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::super::index::Index;
use super::shared::{Portfolio, Search};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::random::Rng;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

const BARE: u32 = u32::MAX;
const BARRED_PLACEMENTS: usize = 2;
/// The weight of each copy by which a piece lags behind the scan.
const LAG_WEIGHT: i64 = 4;
/// How many random placements of an owed piece a step compares.
const PLACES_TRIED: usize = 32;
/// A large board is noted as a partial tiling no more than so many times.
const NOTES: usize = 256;

pub(super) struct Repair<'a> {
    problem: &'a ExactCover<'a>,
    index: &'a Index<'a>,
    /// The placement on each cell.
    owners: Vec<u32>,
    /// For each piece, its placements that are laid.
    copies: Vec<Vec<u32>>,
    /// For the first cell of each laid placement, its place among the copies.
    places: Vec<u32>,
    /// Zero for an optional cell.
    cell_weights: Vec<u32>,
    piece_weights: Vec<i64>,
    /// Every bare required cell is in `reopened`, or not before `frontier`.
    reopened: BinaryHeap<Reverse<u32>>,
    frontier: u32,
    barred: VecDeque<u32>,
    /// Numbers of cells.
    covered: usize,
    most_noted: usize,
    /// What `gain` last found to be in the way.
    in_the_way: Vec<u32>,
    /// Since the pace last counted them.
    steps: usize,
    rng: Rng,
    _memory: Reservation<'a>,
}

impl<'a> Repair<'a> {
    pub fn new(
        problem: &'a ExactCover<'a>,
        index: &'a Index<'a>,
        seed: u64,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let (cells, pieces) = (problem.board.cell_count(), problem.supplies.len());
        Ok(Self {
            _memory: context.reserve(5 * cells as usize * size_of::<u32>())?,
            problem,
            index,
            owners: vec![BARE; cells as usize],
            copies: vec![Vec::new(); pieces],
            places: vec![0; cells as usize],
            cell_weights: (0..cells).map(|cell| first_weight(&problem.board, cell)).collect(),
            piece_weights: vec![0; pieces],
            reopened: BinaryHeap::new(),
            frontier: 0,
            barred: VecDeque::new(),
            covered: 0,
            most_noted: 0,
            in_the_way: Vec::new(),
            steps: 0,
            rng: Rng::with_seed(seed),
        })
    }

    /// Shows the portfolio the packing, if it has grown by enough since the last time.
    fn note_partial(&mut self, portfolio: &Portfolio<'_, '_>) {
        if self.covered > self.most_noted + self.owners.len() / NOTES {
            self.most_noted = self.covered;
            portfolio.note_partial(&self.copies.concat());
        }
    }

    fn first_bare_cell(&mut self) -> Option<u32> {
        let is_wanting =
            |cell: u32| self.owners[cell as usize] == BARE && self.problem.board.is_required(cell);
        while let Some(&Reverse(cell)) = self.reopened.peek() {
            if is_wanting(cell) {
                return Some(cell);
            }
            self.reopened.pop();
        }
        let end = self.problem.board.cell_count();
        self.frontier = (self.frontier..end).find(|&cell| is_wanting(cell)).unwrap_or(end);
        (self.frontier < end).then_some(self.frontier)
    }

    fn owed_piece(&mut self) -> Option<usize> {
        self.steps += self.copies.len();
        (0..self.copies.len()).find(|&piece| self.used(piece) < self.problem.supplies[piece].least)
    }

    fn used(&self, piece: usize) -> u32 {
        self.copies[piece].len() as u32
    }

    fn lay_best_of(&mut self, placements: &[u32]) {
        let (mut best, lot) = (None, self.rng.u64(..));
        for &placement in placements {
            if !self.barred.contains(&placement) {
                best = best.max(Some((self.gain(placement, lot), self.rng.u32(..), placement)));
            }
        }
        let Some((_, _, placement)) = best else {
            self.barred.pop_front();
            return;
        };
        self.gain(placement, lot);
        while let Some(other) = self.in_the_way.pop() {
            self.lift(other);
        }
        self.lay(placement);
    }

    /// The weight won by laying a placement. If no copy is left, the lot picks one to give way.
    fn gain(&mut self, placement: u32, lot: u64) -> i64 {
        let problem = self.problem;
        self.in_the_way.clear();
        for &cell in problem.cells(placement) {
            let owner = self.owners[cell as usize];
            if owner != BARE && !self.in_the_way.contains(&owner) {
                self.in_the_way.push(owner);
            }
        }
        let piece = problem.piece(placement);
        let (supply, copies) = (problem.supplies[piece as usize], &self.copies[piece as usize]);
        let frees_a_copy = self.in_the_way.iter().any(|&other| problem.piece(other) == piece);
        if supply.is_limited && copies.len() as u32 == supply.most && !frees_a_copy {
            self.in_the_way.push(copies[(lot % copies.len() as u64) as usize]);
        }
        self.steps += (2 + self.in_the_way.len()) * supply.area as usize;
        self.worth(placement) - self.in_the_way.iter().map(|&other| self.worth(other)).sum::<i64>()
    }

    fn worth(&self, placement: u32) -> i64 {
        let cells = self.problem.cells(placement).iter();
        let cells_worth: i64 = cells.map(|&cell| i64::from(self.cell_weights[cell as usize])).sum();
        cells_worth + self.copy_worth(self.problem.piece(placement) as usize)
    }

    /// Owed copies should be used up as the board fills, or the awkward ones are all left to the
    /// end.
    fn copy_worth(&self, piece: usize) -> i64 {
        let (least, used) = (self.problem.supplies[piece].least, self.used(piece));
        if least == 0 || used > least {
            return 0;
        }
        let due = i64::from(least) * i64::from(self.frontier) / self.owners.len() as i64;
        self.piece_weights[piece] + LAG_WEIGHT * (due - i64::from(used))
    }

    fn lay(&mut self, placement: u32) {
        let (cells, copies) = (
            self.problem.cells(placement),
            &mut self.copies[self.problem.piece(placement) as usize],
        );
        cells.iter().for_each(|&cell| self.owners[cell as usize] = placement);
        self.places[cells[0] as usize] = copies.len() as u32;
        copies.push(placement);
        self.covered += cells.len();
    }

    fn lift(&mut self, placement: u32) {
        let (cells, copies) = (
            self.problem.cells(placement),
            &mut self.copies[self.problem.piece(placement) as usize],
        );
        let place = self.places[cells[0] as usize];
        copies.swap_remove(place as usize);
        self.covered -= cells.len();
        if let Some(&moved) = copies.get(place as usize) {
            self.places[self.problem.cells(moved)[0] as usize] = place;
        }
        for &cell in cells {
            self.owners[cell as usize] = BARE;
            self.reopened.extend((cell < self.frontier).then_some(Reverse(cell)));
        }
        self.barred.push_back(placement);
        if self.barred.len() > BARRED_PLACEMENTS {
            self.barred.pop_front();
        }
    }
}

impl Search for Repair<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        let mut ending = Ok(());
        while !pace.is_spent() && ending.is_ok() {
            self.steps += 16;
            if let Some(cell) = self.first_bare_cell() {
                self.cell_weights[cell as usize] =
                    self.cell_weights[cell as usize].saturating_add(1);
                self.lay_best_of(self.index.covering(cell));
            } else if let Some(piece) = self.owed_piece() {
                self.piece_weights[piece] += 1;
                let all = self.index.of_piece(piece as u32);
                let some: Vec<u32> =
                    (0..PLACES_TRIED).filter_map(|_| self.rng.choice(all).copied()).collect();
                self.lay_best_of(&some);
            } else {
                let tiling = self.copies.concat();
                self.steps += 16 * tiling.len();
                self.rng.choice(&tiling).into_iter().for_each(|&placement| self.lift(placement));
                portfolio.offer_searched(&tiling)?;
            }
            // Most large boards are done in the first turn, which is noted only at its end.
            if self.most_noted > 0 {
                self.note_partial(portfolio);
            }
            ending = pace.step(std::mem::take(&mut self.steps));
        }
        self.note_partial(portfolio);
        Ok(ending.map(|()| Turn::Paused)?)
    }
}

/// Weights slope down to the last cell, so that faults drift there and meet, and none wanders off.
fn first_weight(board: &Board<'_>, cell: u32) -> u32 {
    let steps = (board.cell(board.cell_count() - 1) - board.cell(cell)).to_array();
    if board.is_required(cell) { 1 + steps.map(i32::unsigned_abs).iter().sum::<u32>() } else { 0 }
}
