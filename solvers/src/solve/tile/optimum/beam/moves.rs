//! The moves of a beam, as masks on a state.
//!
//! A state is some words with a bit for each covered cell from the first undecided one on, and then
//! some words of counters for the pieces whose copies matter.

use std::ops::Range;
use std::sync::Arc;

use super::super::super::exact_cover::ExactCover;
use super::super::super::obstacle::Weights;
use super::layer::Edge;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// What a beam is to tile.
pub(in super::super) struct Region {
    /// In ascending order.
    pub cells: Vec<u32>,
    /// For each piece, its copies that lie elsewhere.
    pub used: Vec<u32>,
}

impl Region {
    pub fn whole(problem: &ExactCover<'_>) -> Self {
        let cells = (0..problem.board.cell_count()).collect();
        Self { cells, used: vec![0; problem.supplies.len()] }
    }
}

pub(in super::super) struct Moves<'a> {
    pub weights: Arc<Weights>,
    /// For each cell of the region, the moves that decide it, by rising loss.
    by_cell: Vec<Range<usize>>,
    moves: Vec<Move>,
    /// The cells of each move.
    masks: Vec<u64>,
    cell_words: usize,
    counter_words: usize,
    counters: Vec<Counter>,
    _memory: Reservation<'a>,
}

#[derive(Clone, Copy)]
struct Move {
    loss: i64,
    placement: u32,
    counter: Option<u32>,
}

/// The copies of one piece so far. It stops at `least` unless there is a `most`.
#[derive(Clone, Copy)]
struct Counter {
    word: usize,
    shift: u32,
    mask: u64,
    least: u64,
    most: Option<u64>,
    surplus: i64,
}

impl Counter {
    #[inline]
    fn read(&self, counters: &[u64]) -> u64 {
        counters[self.word] >> self.shift & self.mask
    }
}

impl<'a> Moves<'a> {
    pub fn new(
        problem: &ExactCover<'_>,
        weights: Arc<Weights>,
        region: &Region,
        context: &'a Context,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Stop> {
        let (counters, numbers) = counters(problem, &weights, region);
        let is_whole = region.cells.len() == problem.board.cell_count() as usize;
        let place_of = |cell: &u32| match is_whole {
            true => Some(*cell as usize),
            false => region.cells.binary_search(cell).ok(),
        };
        let (mut moves, mut by_cell, mut span) = (Vec::new(), Vec::new(), 0);
        let mut memory = context.reserve(0)?;
        for (first, &cell) in region.cells.iter().enumerate() {
            let start = moves.len();
            for placement in problem.starting_at(cell) {
                let (cells, piece) = (problem.cells(placement), problem.piece(placement) as usize);
                pace.step(8 * cells.len())?;
                if let Some(last) = cells.iter().try_fold(0, |_, cell| place_of(cell)) {
                    let (counter, surplus) = (numbers[piece], weights.surpluses[piece]);
                    let due = weights.lightest[piece].unwrap_or(0)
                        + if counter.is_some() { 0 } else { surplus.min(0) };
                    let loss = weights.of_placement(problem, placement) - due;
                    moves.push(Move { loss, placement, counter });
                    span = span.max(last - first);
                }
            }
            if !problem.board.is_required(cell) {
                let loss = weights.cells[cell as usize];
                moves.push(Move { loss, placement: Edge::BARE, counter: None });
            }
            moves[start..].sort_by_key(|one| one.loss);
            by_cell.push(start..moves.len());
            memory.resize(moves.len() * (size_of::<Move>() + 8 * (span / 64 + 1)))?;
        }
        let cell_words = span / 64 + 1;
        let mut masks = vec![0; moves.len() * cell_words];
        for (first, range) in by_cell.iter().enumerate() {
            for number in range.clone() {
                let cells = match moves[number].placement {
                    Edge::BARE => &region.cells[first..=first],
                    placement => problem.cells(placement),
                };
                for bit in cells.iter().filter_map(place_of).map(|place| place - first) {
                    masks[number * cell_words + bit / 64] |= 1 << (bit % 64);
                }
            }
        }
        let counter_words = counters.last().map_or(0, |counter| counter.word + 1);
        let _memory = memory;
        Ok(Self { weights, by_cell, moves, masks, cell_words, counter_words, counters, _memory })
    }

    pub fn cell_count(&self) -> usize {
        self.by_cell.len()
    }

    /// In a state.
    pub fn words(&self) -> usize {
        self.cell_words + self.counter_words
    }

    pub(super) fn scratch(&self) -> Vec<u64> {
        vec![0; self.words()]
    }

    /// Visits each move from a state that loses no more than `room`, as the next undecided cell,
    /// the state there, the loss and the placement. Gives the steps that it took.
    #[inline]
    pub(super) fn each(
        &self,
        cell: usize,
        state: &[u64],
        room: i64,
        child: &mut [u64],
        mut visit: impl FnMut(usize, &[u64], i64, u32),
    ) -> usize {
        let (words, range) = (self.cell_words, self.by_cell[cell].clone());
        let (covered, counters) = state.split_at(words);
        let masks = self.masks[range.start * words..range.end * words].chunks_exact(words);
        let mut steps = 4;
        for (one, mask) in self.moves[range].iter().zip(masks).take_while(|(m, _)| m.loss <= room) {
            steps += 2;
            if covered.iter().zip(mask).any(|(covered, mask)| covered & mask != 0) {
                continue;
            }
            let (next_covered, next_counters) = child.split_at_mut(words);
            next_counters.iter_mut().zip(counters).for_each(|(next, word)| *next = *word);
            let mut loss = one.loss;
            if let Some(counter) = one.counter.map(|number| &self.counters[number as usize]) {
                let used = counter.read(counters);
                loss -= if used >= counter.least { counter.surplus.min(0) } else { 0 };
                if Some(used) == counter.most || loss > room {
                    continue;
                } else if counter.most.is_some() || used < counter.least {
                    next_counters[counter.word] += 1 << counter.shift;
                }
            }
            let decided = shift_past_covered(covered, mask, next_covered);
            visit(cell + decided, child, loss, one.placement);
        }
        steps
    }

    /// What a last state loses by the copies that it has not used, unless some are owed.
    pub(super) fn close(&self, state: &[u64]) -> Option<i64> {
        let loss = |counter: &Counter| {
            let used = counter.read(&state[self.cell_words..]);
            let unused = counter.most.map_or(0, |most| most - used);
            (used >= counter.least).then(|| unused as i64 * counter.surplus.max(0))
        };
        self.counters.iter().map(loss).sum()
    }
}

/// The counters, and each piece's number among them.
fn counters(
    problem: &ExactCover<'_>,
    weights: &Weights,
    region: &Region,
) -> (Vec<Counter>, Vec<Option<u32>>) {
    let (mut counters, mut numbers, mut end) = (Vec::new(), Vec::new(), 0_u32);
    for ((supply, &used), &surplus) in
        problem.supplies.iter().zip(&region.used).zip(&weights.surpluses)
    {
        let least = u64::from(supply.least.saturating_sub(used));
        let most = (supply.is_limited || surplus > 0).then(|| u64::from(supply.most - used));
        let matters = supply.most > 0 && (least > 0 || most.is_some());
        numbers.push(matters.then_some(counters.len() as u32));
        if matters {
            let bits = most.unwrap_or(least).max(1).ilog2() + 1;
            let start = if end % 64 + bits > 64 { end.next_multiple_of(64) } else { end };
            let (word, shift, mask) = (start as usize / 64, start % 64, (1 << bits) - 1);
            counters.push(Counter { word, shift, mask, least, most, surplus });
            end = start + bits;
        }
    }
    (counters, numbers)
}

/// Joins two sets of cells, drops the run of cells at their start, and gives its length.
#[inline]
fn shift_past_covered(one: &[u64], other: &[u64], rest: &mut [u64]) -> usize {
    if let ([one], [other], [rest]) = (one, other, &mut *rest) {
        let run = (one | other).trailing_ones();
        *rest = (one | other).unbounded_shr(run);
        return run as usize;
    }
    let word = |place: usize| one.get(place).map_or(0, |word| word | other[place]);
    let full = (0..one.len()).take_while(|&place| word(place) == u64::MAX).count();
    let bits = word(full).trailing_ones();
    for (place, rest) in rest.iter_mut().enumerate() {
        *rest = word(full + place) >> bits | word(full + place + 1).unbounded_shl(64 - bits);
    }
    64 * full + bits as usize
}
