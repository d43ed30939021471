//! Takes the states that stand at one cell to the states that follow them.
//!
//! In a state, bit `i` says that the `i`-th cell from the first undecided one is taken, so bit 0 is
//! clear. The counters sit in the top of the last word, above this *window*.

use super::batch::Batch;
use super::bits::Bits;
use super::quotient::{Cost, Quotient};

/// The look ahead is tried on this many states, and kept up if it drops one in `WORTHWHILE`.
const TRIAL_STATES: usize = 256;
const WORTHWHILE: usize = 16;

/// The words of a state with such a window and counters, unless that is too many.
pub(super) fn words_for(span: u32, counter_bits: u32) -> Option<u32> {
    let words = (span + counter_bits).div_ceil(u64::BITS).next_power_of_two();
    // A clear bit above the window ends every search for the next undecided cell.
    let words = if span == words * u64::BITS { 2 * words } else { words };
    (words <= 8 && counter_bits < u64::BITS).then_some(words)
}

/// Evaluates the expression with a constant for the words of the quotient's states.
macro_rules! with_words {
    ($quotient:expr, $name:ident => $body:expr) => {
        with_words!($quotient, $name => $body, 1, 2, 4, 8)
    };
    ($quotient:expr, $name:ident => $body:expr, $($words:literal),*) => {
        match super::step::words_for($quotient.span, $quotient.counter_bits()) {
            $(Some($words) => {
                const $name: usize = $words;
                $body
            })*
            _ => Err(crate::model::Stop::Memory),
        }
    };
}
pub(super) use with_words;

pub(super) struct Step<const W: usize> {
    pub cell: u32,
    window: Bits<W>,
    /// The ways to decide the cell: each move that starts there, or leaving it bare.
    moves: Vec<(Bits<W>, Option<Cost>)>,
    look_ahead: Option<LookAhead<W>>,
}

impl<const W: usize> Step<W> {
    pub fn new(quotient: &Quotient<'_>, cell: u32) -> Self {
        let covering = quotient.covering[cell]
            .iter()
            .map(|&m| (&quotient.cells[m], quotient.costs[m as usize]));
        let starting = covering.filter(|(cells, _)| cells[0] == cell);
        let bare =
            (!quotient.required[cell as usize]).then_some((std::slice::from_ref(&cell), None));
        let mask = |cells: &[u32]| cells.iter().map(|other| other - cell).collect();
        let moves = starting.chain(bare).map(|(cells, cost)| (mask(cells), cost)).collect();
        let mut window = !Bits::EMPTY;
        window.0[W - 1] >>= quotient.counter_bits();
        Self { cell, window, moves, look_ahead: None }
    }

    /// Fewer do not repay its tables.
    pub fn states_worth_a_look_ahead(quotient: &Quotient<'_>) -> usize {
        8 * quotient.span as usize
    }

    /// From now on, it drops states that have shut a cell in.
    pub fn look_ahead(&mut self, quotient: &Quotient<'_>) {
        self.look_ahead = Some(LookAhead::new(quotient, self.cell));
    }

    /// About what its tables would take.
    pub fn look_ahead_bytes(&self, quotient: &Quotient<'_>) -> usize {
        let cells = (self.cell..quotient.required.len() as u32).take(quotient.span as usize);
        cells.map(|cell| quotient.covering[cell].len() * size_of::<Bits<W>>()).sum()
    }

    pub fn bytes(&self) -> usize {
        let covers = self.look_ahead.iter().flat_map(|ahead| &ahead.covers);
        size_of_val(&self.moves[..])
            + covers.map(|masks| size_of_val(masks) + size_of_val(&masks[..])).sum::<usize>()
    }

    pub fn is_hopeless(&self, quotient: &Quotient<'_>, state: Bits<W>) -> bool {
        self.look_ahead.as_ref().is_some_and(|ahead| ahead.is_dead(state))
            || !self.has_room_for_owed(quotient, state)
    }

    /// The first move from this rank on that fits: its rank, how far it leads, and the state there.
    #[inline]
    pub fn next_move(
        &self,
        quotient: &Quotient<'_>,
        state: Bits<W>,
        first: usize,
    ) -> Option<(usize, usize, Bits<W>)> {
        self.moves[first..].iter().zip(first..).find_map(|(&(mask, cost), rank)| {
            self.after(quotient, state, mask, cost).map(|(distance, next)| (rank, distance, next))
        })
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// The states that follow, in one batch for each cell that they stand at.
    pub fn advance(&self, quotient: &Quotient<'_>, merged: &Batch<W>) -> Vec<(u32, Batch<W>)> {
        let width = merged.width_in_use();
        let (mut by_distance, mut dropped) = (Vec::<Batch<W>>::new(), 0);
        for (seen, (state, number)) in merged.iter().enumerate() {
            let pays = seen < TRIAL_STATES || dropped * WORTHWHILE >= seen;
            if pays && self.look_ahead.as_ref().is_some_and(|ahead| ahead.is_dead(state)) {
                dropped += 1;
                continue;
            }
            if !self.has_room_for_owed(quotient, state) {
                continue;
            }
            for &(mask, cost) in &self.moves {
                let Some((distance, next)) = self.after(quotient, state, mask, cost) else {
                    continue;
                };
                if by_distance.len() <= distance {
                    by_distance.resize_with(distance + 1, || Batch::with_capacity(0, width));
                }
                by_distance[distance].push(next, number);
            }
        }
        by_distance.iter_mut().for_each(Batch::shrink_to_fit);
        (self.cell..).zip(by_distance).filter(|(_, batch)| !batch.is_empty()).collect()
    }

    /// How far on the next undecided cell is after a move, and the state there, if the move fits.
    #[inline]
    fn after(
        &self,
        quotient: &Quotient<'_>,
        state: Bits<W>,
        mask: Bits<W>,
        cost: Option<Cost>,
    ) -> Option<(usize, Bits<W>)> {
        if !(state & mask).is_empty() {
            return None;
        }
        let mut counters = (state & !self.window).0[W - 1];
        if let Some(Cost { counter, copies }) = cost {
            counters = quotient.counters[counter as usize].add(counters, copies)?;
        }
        let taken = (state | mask) & self.window;
        let distance = (!taken).first()?;
        let mut next = taken >> distance;
        next.0[W - 1] |= counters;
        Some((distance as usize, next))
    }

    fn has_room_for_owed(&self, quotient: &Quotient<'_>, state: Bits<W>) -> bool {
        let owed = area_owed(quotient, state);
        let undecided = || quotient.required.len() as u32 - self.cell - (state & self.window).len();
        owed == 0 || owed <= u64::from(undecided()) * quotient.largest_orbit
    }
}

/// The cells in the copies that must still be laid.
pub(super) fn area_owed<const W: usize>(quotient: &Quotient<'_>, state: Bits<W>) -> u64 {
    quotient.counters.iter().map(|counter| counter.area_owed(state.0[W - 1])).sum()
}

/// Finds states in which a required cell of the window can no longer be covered.
struct LookAhead<const W: usize> {
    /// The required cells that some state could shut in.
    watched: Bits<W>,
    /// For each cell of the window, the part within the window of each move that could cover it.
    covers: Vec<Vec<Bits<W>>>,
}

impl<const W: usize> LookAhead<W> {
    fn new(quotient: &Quotient<'_>, cell: u32) -> Self {
        let end = (cell + quotient.span).min(quotient.required.len() as u32);
        let mask = |cells: &[u32]| {
            cells.iter().filter(|&&other| other < end).map(|other| other - cell).collect()
        };
        let covers_of = |covered: u32| {
            let moves = quotient.covering[covered].iter().map(|&number| &quotient.cells[number]);
            let mut masks: Vec<Bits<W>> =
                moves.filter(|cells| cells[0] >= cell).map(mask).collect();
            // The further on a move lies, the likelier it is to fit.
            masks.sort_unstable_by_key(|&mask| std::cmp::Reverse((mask.first(), mask)));
            masks.dedup();
            masks
        };
        let required = (cell..end).filter(|&other| quotient.required[other as usize]);
        Self {
            watched: required.map(|other| other - cell).collect(),
            covers: (cell..end).map(covers_of).collect(),
        }
    }

    fn is_dead(&self, state: Bits<W>) -> bool {
        let mut doubtful = self.watched & !state;
        while let Some(cell) = doubtful.first() {
            match self.covers[cell as usize].iter().find(|&&mask| (mask & state).is_empty()) {
                Some(&mask) => doubtful = doubtful & !mask,
                None => return true,
            }
        }
        false
    }
}
