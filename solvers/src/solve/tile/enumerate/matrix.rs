//! The puzzle as states, options and items.

use std::array;

use super::super::exact_cover::ExactCover;
use super::batch::Batch;
use super::lanes::Instructions;
use super::layout::{CopyCounter, Field, Layout};
use super::table::{Bit, Item, Table};
use crate::model::Stop;
use crate::solve::bits::BitRow;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// The bare cells and the copies left, as the layout arranges them in `W` words.
pub(super) type State<const W: usize> = [u64; W];

/// The options are the problem's placements, under the same numbers, and then a gap for each of
/// `gap_cells`.
pub(super) struct Matrix<'a, const W: usize> {
    pub start: State<W>,
    /// Every option.
    pub table: Table,
    pub items: Vec<Item>,
    /// In ascending order.
    pub gap_cells: Vec<u32>,
    /// No tiling has more options.
    pub depth: usize,
    /// Whether any piece, or the gap, is other than single.
    pub has_copies: bool,
    bit_count: usize,
    /// What laying each option subtracts from each word.
    costs: Vec<State<W>>,
    /// The bits of all the items.
    needed: State<W>,
    _memory: Reservation<'a>,
}

impl<'a, const W: usize> Matrix<'a, W> {
    pub fn new(
        problem: &ExactCover<'_>,
        layout: &Layout,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let board = &problem.board;
        let is_gap = |&cell: &u32| layout.has_gaps && !board.is_required(cell);
        let gap_cells: Vec<u32> = (0..board.cell_count()).filter(is_gap).collect();
        let option_count = problem.placement_count() as usize + gap_cells.len();
        let (items, width) = (items(problem, layout), option_width(problem));
        let bytes = Table::bytes(option_count, width, items.len()) + option_count * W * 8;
        let _memory = context.reserve(bytes)?;

        let placements = (0..problem.placement_count())
            .map(|option| (problem.cells(option), problem.piece(option) as usize));
        let gaps = gap_cells.chunks(1).map(|cells| (cells, problem.supplies.len()));
        let (mut costs, mut bits) = (Vec::with_capacity(option_count), Vec::new());
        let mut pace = Pace::new(context);
        bits.reserve_exact(option_count * width);
        for (cells, piece) in placements.chain(gaps) {
            pace.step(width)?;
            let counter = &layout.counters[piece];
            costs.push(cost(cells, counter));
            let needed = cells.iter().map(|&cell| cell as usize);
            let needed = needed.chain(counter.left.map(|field| field.top_bit));
            bits.extend(
                needed.chain(std::iter::repeat(cells[0] as usize)).take(width).map(Bit::new),
            );
        }
        Ok(Self {
            start: start(problem, layout),
            table: Table::new(bits, width, &items),
            needed: with_bits(items.iter().map(|item| item.bit)),
            depth: layout.depth,
            has_copies: layout.counters.iter().any(|counter| !counter.is_single),
            bit_count: layout.bit_count,
            items,
            gap_cells,
            costs,
            _memory,
        })
    }

    /// The state after laying an option that fits.
    #[inline(always)]
    pub fn lay(&self, state: &State<W>, option: u32) -> State<W> {
        let cost = &self.costs[option as usize];
        array::from_fn(|word| state[word] - cost[word])
    }

    /// Whether the options that led here are a tiling.
    #[inline(always)]
    pub fn is_finished(&self, state: &State<W>) -> bool {
        is_disjoint(state, &self.needed)
    }

    /// The items that a state can branch on.
    pub fn open_items(&self, state: &State<W>) -> impl Iterator<Item = usize> {
        (0..self.items.len())
            .filter(|&item| self.items[item].is_exclusive && state.has_bit(self.items[item].bit))
    }

    pub fn fits(&self, state: &State<W>, option: u32) -> bool {
        self.table.bits_of(option).iter().all(|&bit| state.has_bit(bit.index()))
    }

    /// Room to branch on its states. The caller reserves the memory.
    pub fn batch(&self, instructions: Instructions) -> Batch<'_> {
        Batch::new(instructions, &self.items, self.table.len(), self.bit_count)
    }
}

/// The most bits that an option needs: its cells, and one for its piece.
pub(super) fn option_width(problem: &ExactCover<'_>) -> usize {
    let areas = (0..problem.placement_count()).map(|option| problem.cells(option).len());
    areas.max().unwrap_or(1) + 1
}

fn items(problem: &ExactCover<'_>, layout: &Layout) -> Vec<Item> {
    let cells = (0..problem.board.cell_count())
        .filter(|&cell| layout.has_gaps || problem.board.is_required(cell))
        .map(|cell| Item { bit: cell as usize, met_by: cell as usize, is_exclusive: true });
    let pieces = layout.counters.iter().filter_map(|counter| {
        let (bit, met_by) = (counter.owed?.top_bit, counter.left?.top_bit);
        Some(Item { bit, met_by, is_exclusive: counter.is_single })
    });
    cells.chain(pieces).collect()
}

fn start<const W: usize>(problem: &ExactCover<'_>, layout: &Layout) -> State<W> {
    let mut state = with_bits(0..problem.board.cell_count() as usize);
    for field in layout.counters.iter().flat_map(fields) {
        state[field.low_bit / 64] |= field.start();
    }
    state
}

fn cost<const W: usize>(cells: &[u32], counter: &CopyCounter) -> State<W> {
    let cells = cells.iter().map(|&cell| cell as usize);
    with_bits(cells.chain(fields(counter).map(|field| field.low_bit)))
}

fn fields(counter: &CopyCounter) -> impl Iterator<Item = Field> + use<> {
    counter.left.into_iter().chain(counter.owed)
}

pub(super) fn with_bits<const W: usize>(bits: impl Iterator<Item = usize>) -> State<W> {
    let mut state = [0; W];
    bits.for_each(|bit| state.set_bit(bit));
    state
}

#[inline(always)]
pub(super) fn is_equal(one: &[u64], other: &[u64]) -> bool {
    one.iter().zip(other).fold(0, |difference, (a, b)| difference | a ^ b) == 0
}

#[inline(always)]
pub(super) fn is_disjoint(one: &[u64], other: &[u64]) -> bool {
    one.iter().zip(other).fold(0, |common, (a, b)| common | a & b) == 0
}
