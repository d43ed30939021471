//! The states at one depth of the search, with equal ones merged.

use std::hint::select_unpredictable;
use std::mem::replace;

use super::dead_ends::DeadEnds;
use super::lanes::LANE_COUNT;
use super::matrix::Matrix;
use super::moves::{Move, first_of};
use super::state::{State, after, is_equal};
use crate::solve::bits::hash_words;

const NO_ARRIVAL: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Level<const W: usize> {
    pub states: Vec<State<W>>,
    /// For each state, how many paths lead to it.
    pub paths: Vec<u64>,
    /// For each state, whether a tiling has been found below it.
    is_solvable: Vec<bool>,
    /// For each state, its latest arrival.
    last_arrivals: Vec<u32>,
    arrivals: Vec<Arrival>,
    merges_to_skip: u8,
}

/// A move that led to a state.
#[derive(Clone, Copy, Default)]
struct Arrival {
    /// A state of the level above.
    parent: u32,
    option: u32,
    /// The arrival at the same state before this one.
    earlier: u32,
}

impl<const W: usize> Level<W> {
    pub const BYTES_FOR_EACH_MOVE: usize = size_of::<(State<W>, u64, u32, Arrival)>() + 1;

    /// Becomes the top level.
    pub fn start(&mut self, states: impl ExactSizeIterator<Item = State<W>>) {
        refill(&mut self.states, states);
        refill(&mut self.paths, std::iter::repeat_n(1, self.states.len()));
    }

    pub fn clear(&mut self) {
        self.arrivals.clear();
    }

    pub fn move_count(&self) -> usize {
        self.arrivals.len()
    }

    /// Notes the moves of a batch that began at this state of the level above.
    pub fn add_moves(&mut self, first_parent: usize, moves: &[Move]) {
        make_room(&mut self.arrivals, moves.len());
        self.arrivals.extend(moves.iter().map(|&Move { state, option }| Arrival {
            parent: first_parent as u32 + state,
            option,
            earlier: NO_ARRIVAL,
        }));
    }

    /// Makes the moves, and merges equal states unless that has lately been of little use.
    pub fn make_moves(&mut self, above: &Self, matrix: &Matrix<'_, W>, by_hash: &mut Vec<u32>) {
        let moves = self.arrivals.len();
        let (parents, paths) = (&above.states[..], &above.paths[..]);
        let arrivals = self.arrivals.iter();
        let costs = matrix.costs();
        refill(
            &mut self.states,
            arrivals
                .clone()
                .map(|it| after(&parents[it.parent as usize], &costs[it.option as usize])),
        );
        refill(&mut self.paths, arrivals.map(|it| paths[it.parent as usize]));
        refill(&mut self.last_arrivals, 0..moves as u32);
        if self.merges_to_skip > 0 {
            self.merges_to_skip -= 1;
        } else {
            self.merge(by_hash);
            let is_futile = moves >= LANE_COUNT && self.states.len() > moves - moves / 12;
            self.merges_to_skip = if is_futile { 7 } else { 0 };
        }
    }

    /// Merges each state with the latest one of the same hash, if the two are equal. A merge that
    /// is missed costs only time.
    fn merge(&mut self, by_hash: &mut Vec<u32>) {
        let count = self.states.len();
        let by_hash = first_of(by_hash, (2 * count + 2).next_power_of_two());
        let shift = u64::BITS - by_hash.len().ilog2();
        by_hash.fill(0);
        let (states, paths) = (&self.states[..], &mut self.paths[..count]);
        let (arrivals, last_arrivals) =
            (&mut self.arrivals[..count], &mut self.last_arrivals[..count]);
        for (number, state) in states.iter().enumerate().skip(1) {
            // Where the hash is new, this is the first state.
            let other = replace(&mut by_hash[(hash_words(state) >> shift) as usize], number as u32)
                as usize;
            if is_equal(&states[other], state)
                && let Some(sum) = paths[other].checked_add(paths[number])
            {
                paths[number] = sum;
                arrivals[number].earlier = replace(&mut last_arrivals[other], NO_ARRIVAL);
            }
        }
        self.drop_unreached();
    }

    pub fn drop_dead_ends(&mut self, dead_ends: &DeadEnds<W>) {
        for (state, last) in self.states.iter().zip(&mut self.last_arrivals) {
            *last = select_unpredictable(dead_ends.contains(state), NO_ARRIVAL, *last);
        }
        self.drop_unreached();
    }

    /// Starts with only the finished states as solvable, and says whether there are any. No state has
    /// more than so many options laid.
    pub fn mark_finished(&mut self, matrix: &Matrix<'_, W>, options_laid: usize) -> bool {
        if options_laid < matrix.least_depth {
            refill(&mut self.is_solvable, std::iter::repeat_n(false, self.states.len()));
            return false;
        }
        refill(&mut self.is_solvable, self.states.iter().map(|state| matrix.is_finished(state)));
        self.is_solvable.iter().fold(false, |any, &is_solvable| any | is_solvable)
    }

    pub fn solvable_states(&self) -> impl Iterator<Item = usize> {
        self.is_solvable
            .iter()
            .enumerate()
            .filter_map(|(state, &is_solvable)| is_solvable.then_some(state))
    }

    pub fn dead_ends(&self) -> impl Iterator<Item = &State<W>> {
        let marked = self.states.iter().zip(&self.is_solvable);
        marked.filter_map(|(state, &is_solvable)| (!is_solvable).then_some(state))
    }

    pub fn pass_up_solvable(&self, above: &mut Self) {
        for (parent, _) in self.solvable_states().flat_map(|state| self.arrivals_at(state)) {
            above.is_solvable[parent] = true;
        }
    }

    /// Keeps the states that have a last arrival.
    fn drop_unreached(&mut self) {
        let moves = self.states.len();
        let (states, paths) = (&mut self.states[..], &mut self.paths[..moves]);
        let (last_arrivals, mut kept) = (&mut self.last_arrivals[..moves], 0);
        for number in 0..moves {
            let last = last_arrivals[number];
            (states[kept], paths[kept], last_arrivals[kept]) =
                (states[number], paths[number], last);
            kept += usize::from(last != NO_ARRIVAL);
        }
        self.states.truncate(kept);
    }

    /// Each state of the level above that leads to this one, and by which option.
    pub fn arrivals_at(&self, state: usize) -> impl Iterator<Item = (usize, u32)> {
        let arrival = |number: u32| self.arrivals.get(number as usize);
        std::iter::successors(arrival(self.last_arrivals[state]), move |last| arrival(last.earlier))
            .map(|arrival| (arrival.parent as usize, arrival.option))
    }
}

#[inline(always)]
fn refill<T>(entries: &mut Vec<T>, new: impl ExactSizeIterator<Item = T>) {
    entries.clear();
    make_room(entries, new.len());
    entries.extend(new);
}

/// Grows to a power of two and no further, which the allocation counts on.
fn make_room<T>(entries: &mut Vec<T>, more: usize) {
    entries.reserve_exact((entries.len() + more).next_power_of_two() - entries.len());
}
