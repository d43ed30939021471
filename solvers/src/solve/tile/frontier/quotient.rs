//! The tilings that one symmetry leaves as they are, as a covering problem of their own.
//!
//! Such a tiling holds, with each placement, the placement's whole orbit under the symmetry. So
//! the quotient's cells are orbits of cells, and its *moves* are the orbits of placements that do
//! not overlap themselves. Pieces that the symmetry exchanges are used equally often and have equal
//! copies, so one counter serves them all. Under the identity, this is the problem itself.

use std::iter::successors;

use super::super::exact_cover::{ExactCover, Supply};
use super::super::symmetry::Action;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::{Context, Reservation};

pub(super) struct Quotient<'a> {
    /// For each cell, in scan order, whether it must be covered.
    pub required: Vec<bool>,
    /// The cells of each move, in ascending order.
    pub cells: SparseRows,
    /// For each move, the copies that it adds to a counter.
    pub costs: Vec<Option<Cost>>,
    /// For each cell, the moves that cover it.
    pub covering: SparseRows,
    pub counters: Vec<Counter>,
    /// The most cells from the first to the last of one move.
    pub span: u32,
    /// The most cells of the board that one cell here stands for.
    pub largest_orbit: u64,
    _memory: Reservation<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub counter: u32,
    pub copies: u32,
}

/// The copies used of one piece, as a field in the top of a word. For a piece without a limit it
/// stops at the least that are needed, since more makes no difference.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub bits: u32,
    /// The bits of the counters before it, and its own.
    pub end: u32,
    supply: Supply,
    /// The cells of one copy of each piece that it serves.
    area: u64,
}

impl Counter {
    pub fn bits_for(supply: Supply) -> u32 {
        u32::BITS - if supply.is_limited { supply.most } else { supply.least }.leading_zeros()
    }

    /// The word after so many more copies, unless that is too many.
    pub fn add(self, word: u64, copies: u32) -> Option<u64> {
        let used = self.read(word);
        let added = match self.supply.is_limited {
            true => (used + copies <= self.supply.most).then_some(copies)?,
            false => copies.min(self.supply.least - used),
        };
        Some(word + (u64::from(added) << (u64::BITS - self.end)))
    }

    /// The cells in the copies that must still be laid.
    pub fn area_owed(self, word: u64) -> u64 {
        u64::from(self.supply.least.saturating_sub(self.read(word))) * self.area
    }

    fn read(self, word: u64) -> u32 {
        (word >> (u64::BITS - self.end)) as u32 & ((1 << self.bits) - 1)
    }
}

impl<'a> Quotient<'a> {
    /// The quotient by a symmetry, or by the identity.
    pub fn new(
        problem: &ExactCover<'_>,
        action: Option<&Action>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let numbers = 2 * problem.entry_count()
            + 4 * problem.placement_count() as usize
            + 3 * problem.board.cell_count() as usize;
        let mut quotient = Self {
            required: Vec::new(),
            cells: SparseRows::default(),
            costs: Vec::new(),
            covering: SparseRows::default(),
            counters: Vec::new(),
            span: 1,
            largest_orbit: 1,
            _memory: context.reserve(numbers * size_of::<u32>())?,
        };
        let mut pace = Pace::new(context);
        let cell_numbers = quotient.add_cells(problem, action.map(|action| &action.cells[..]));
        let piece_images = action.map(|action| &action.pieces[..]);
        let counter_numbers = quotient.add_counters(problem, piece_images);
        let mut cells = Vec::new();
        for placement in 0..problem.placement_count() {
            let orbit = orbit(action.map(|action| &action.placements[..]), placement);
            pace.step(8 * problem.cells(placement).len())?;
            if orbit.clone().any(|other| other < placement) {
                continue;
            }
            cells.clear();
            cells.extend(orbit.clone().flat_map(|other| problem.cells(other)));
            cells.sort_unstable();
            if cells.is_sorted_by(|a, b| a < b) {
                let piece = problem.piece(placement);
                let copies = orbit.filter(|&other| problem.piece(other) == piece).count() as u32;
                cells.iter_mut().for_each(|cell| *cell = cell_numbers[*cell as usize]);
                quotient.add_move(
                    &mut cells,
                    counter_numbers[piece as usize].map(|counter| Cost { counter, copies }),
                );
            }
        }
        quotient.covering = quotient.cells.transposed(quotient.required.len(), &mut pace)?;
        Ok(quotient)
    }

    pub fn counter_bits(&self) -> u32 {
        self.counters.last().map_or(0, |counter| counter.end)
    }

    /// Gives, for each cell of the board, the number of its orbit.
    fn add_cells(&mut self, problem: &ExactCover<'_>, images: Option<&[u32]>) -> Vec<u32> {
        let mut numbers = Vec::with_capacity(problem.board.cell_count() as usize);
        for cell in 0..problem.board.cell_count() {
            if let Some(earlier) = orbit(images, cell).find(|&other| other < cell) {
                numbers.push(numbers[earlier as usize]);
                continue;
            }
            numbers.push(self.required.len() as u32);
            self.required.push(problem.board.is_required(cell));
            self.largest_orbit = self.largest_orbit.max(orbit(images, cell).count() as u64);
        }
        numbers
    }

    /// Gives, for each piece, the number of its counter if it needs one.
    fn add_counters(
        &mut self,
        problem: &ExactCover<'_>,
        images: Option<&[u32]>,
    ) -> Vec<Option<u32>> {
        let mut numbers = Vec::new();
        for (piece, &supply) in (0..).zip(&problem.supplies) {
            let bits = Counter::bits_for(supply);
            if let Some(earlier) = orbit(images, piece).find(|&other| other < piece) {
                numbers.push(numbers[earlier as usize]);
            } else if bits == 0 {
                numbers.push(None);
            } else {
                numbers.push(Some(self.counters.len() as u32));
                let area = u64::from(supply.area) * orbit(images, piece).count() as u64;
                self.counters.push(Counter { bits, end: self.counter_bits() + bits, supply, area });
            }
        }
        numbers
    }

    fn add_move(&mut self, cells: &mut Vec<u32>, cost: Option<Cost>) {
        cells.sort_unstable();
        cells.dedup();
        self.span = self.span.max(span(cells));
        self.cells.push(cells.iter().copied());
        self.costs.push(cost);
    }
}

/// The cells from the first to the last of these ascending ones.
pub(super) fn span(cells: &[u32]) -> u32 {
    cells[cells.len() - 1] - cells[0] + 1
}

/// A number and its images under a permutation, or under the identity.
fn orbit(images: Option<&[u32]>, start: u32) -> impl Iterator<Item = u32> + Clone {
    successors(Some(start), move |&number| {
        Some(images?[number as usize]).filter(|&next| next != start)
    })
}
