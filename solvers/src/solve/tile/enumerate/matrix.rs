//! The puzzle as states, options and items.

use super::super::exact_cover::ExactCover;
use super::batch::Batch;
use super::islands::Islands;
use super::lanes::Instructions;
use super::layout::{CopyCounter, Field, Layout};
use super::rows::RowLists;
use super::state::{State, after, is_disjoint, with_bits};
use super::table::{Item, Table};
use crate::model::Stop;
use crate::solve::bits::BitRow;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::{Context, Reservation};

/// The options are the problem's placements, under the same numbers, and then a gap for each of
/// `gap_cells`.
pub(super) struct Matrix<'a, const W: usize> {
    pub start: State<W>,
    pub table: Table,
    islands: Option<Islands>,
    pub items: Vec<Item>,
    /// In ascending order.
    pub gap_cells: Vec<u32>,
    /// No tiling has more options.
    pub depth: usize,
    /// No tiling has fewer.
    pub least_depth: usize,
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
        let bytes = Table::bytes(option_count, width, 64 * W) + Islands::bytes(option_count);
        let _memory = context.reserve(bytes + option_count * size_of::<State<W>>())?;

        let (mut costs, mut pace) = (Vec::with_capacity(option_count), Pace::new(context));
        let (mut needs, mut bits) =
            (SparseRows::default(), RowLists::with_capacity(option_count, width, 64 * W));
        let options = Vec::from_iter(0..option_count as u32);
        for &option in &options {
            pace.step(width)?;
            let (cells, piece) = match option.checked_sub(problem.placement_count()) {
                None => (problem.cells(option), problem.piece(option) as usize),
                Some(gap) => (&gap_cells[gap as usize..][..1], problem.supplies.len()),
            };
            let counter = &layout.counters[piece];
            costs.push(cost(cells, counter));
            needs.push(cells.iter().copied().chain(counter.left.map(|field| field.top_bit as u32)));
            bits.push(&needs[option]);
        }
        Ok(Self {
            start: start(problem, layout),
            table: Table { options, bits, by_bit: needs.transposed(64 * W, &mut pace)? },
            islands: if layout.has_gaps { None } else { Islands::of(problem, &mut pace)? },
            least_depth: board.required_count().div_ceil(width - 1),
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
        after(state, &self.costs[option as usize])
    }

    pub fn costs(&self) -> &[State<W>] {
        &self.costs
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
        let bits = &self.table.bits;
        bits.of(option, bits.width).all(|bit| bit == bits.padding || state.has_bit(bit))
    }

    /// The options that help to meet an item, in ascending order.
    pub fn meeting(&self, item: usize) -> impl Iterator<Item = u32> + Clone {
        self.table.by_bit[self.items[item].met_by as u32].iter().copied()
    }

    /// No state has more moves than this.
    pub fn most_moves(&self) -> usize {
        self.items.iter().map(|item| self.table.by_bit[item.met_by as u32].len()).max().unwrap_or(0)
    }

    /// Room to branch on its states. The caller reserves the memory.
    pub fn batch(&self, instructions: Instructions) -> Batch<'_> {
        Batch::new(instructions, &self.table, &self.items, self.islands.as_ref(), self.bit_count)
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
