//! The *broken profile*: the state of a search that decides the cells in scan order, and the
//! moves from one state to the next.
//!
//! A cell's *place* is its number in that order. All that the rest of a partial tiling depends on is
//! the first undecided place, which of the next few places are taken, and how many copies of each
//! counted piece are used. A state is some words that hold the last two. In its *window*, bit `i`
//! says that the `i`-th place from the first undecided one is taken, so bit 0 is clear. Its
//! [`Counter`]s come after that.
//!
//! A profile may be of just the tilings that one symmetry leaves as they are. Such a tiling holds,
//! with each placement, the placement's whole orbit. So a place is then an orbit of cells, and a move
//! is an orbit of placements that do not overlap. Pieces that the symmetry exchanges are used
//! equally often and have equal copies, so one counter serves them all.

mod counter;
mod moves;

pub(super) use self::counter::Counter;
pub(super) use self::moves::{Move, Moves};
use super::exact_cover::{ExactCover, Supply};
use super::symmetry::{Action, copies_in_orbit, orbit};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::{Context, Reservation};

const NOWHERE: u32 = u32::MAX;

pub(super) struct Profile<'a> {
    problem: &'a ExactCover<'a>,
    /// For each place, its cell, or the first of its orbit.
    cells: Vec<u32>,
    /// For each cell, its place.
    places: Vec<u32>,
    moves: Vec<Move>,
    /// For each place, the numbers of the moves that start there.
    starting: SparseRows,
    pub counters: Vec<Counter>,
    /// The most places from the first to the last of one move.
    pub span: u32,
    /// The most cells that one place stands for.
    pub largest_orbit: u64,
    /// The words of a state that its window lies in, and the window's bits in the last of them.
    window_words: usize,
    last_window_bits: u64,
    memory: Reservation<'a>,
}

impl<'a> Profile<'a> {
    /// Its window takes whole words, unless it is then [`packed`](Self::packed).
    pub fn new(
        problem: &'a ExactCover<'a>,
        supplies: &[Supply],
        symmetry: Option<&Action>,
        context: &'a Context,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Stop> {
        let (cells, placements) =
            (problem.board.cell_count() as usize, problem.placement_count() as usize);
        let numbers = 3 * cells + 2 * placements;
        let mut profile = Self {
            memory: context.reserve(numbers * size_of::<u32>() + placements * size_of::<Move>())?,
            problem,
            cells: Vec::new(),
            places: vec![NOWHERE; cells],
            moves: Vec::new(),
            starting: SparseRows::default(),
            counters: Vec::new(),
            span: 1,
            largest_orbit: 1,
            window_words: 1,
            last_window_bits: u64::MAX,
        };
        profile.add_places(symmetry.map(|action| &action.cells[..]));
        let counters = profile.add_counters(supplies, symmetry.map(|action| &action.pieces[..]));
        let mut firsts = Vec::new();
        for placement in 0..problem.placement_count() {
            pace.step(8 * problem.cells(placement).len())?;
            firsts.extend(profile.add_move(placement, symmetry, &counters));
        }
        let first = |number: u32| std::slice::from_ref(&firsts[number as usize]);
        let (places, moves) = (profile.cells.len(), firsts.len() as u32);
        profile.starting = SparseRows::by_key(places, moves, first, &mut Pace::new(context))?;
        profile.window_words = profile.span.div_ceil(u64::BITS) as usize;
        profile.counters.iter_mut().for_each(|counter| counter.start += 64 * profile.window_words);
        let tables = size_of_val(&profile.moves[..]) + profile.starting.bytes();
        profile.memory.resize(tables + (cells + places) * size_of::<u32>())?;
        Ok(profile)
    }

    /// With states of just so many words, the last of which the window shares with the counters.
    pub fn packed(mut self, words: usize) -> Self {
        let (bits, old_start) = (self.counter_bits(), 64 * self.window_words);
        let start = 64 * words - bits as usize;
        assert!(bits < u64::BITS && self.span as usize <= start);
        self.counters.iter_mut().for_each(|one| one.start = one.start - old_start + start);
        Self { window_words: words, last_window_bits: u64::MAX >> bits, ..self }
    }

    fn add_places(&mut self, images: Option<&[u32]>) {
        for cell in 0..self.problem.board.cell_count() {
            if self.places[cell as usize] == NOWHERE {
                let place = self.place_count();
                for other in orbit(images, cell) {
                    self.places[other as usize] = place;
                }
                self.cells.push(cell);
                self.largest_orbit = self.largest_orbit.max(orbit(images, cell).count() as u64);
            }
        }
    }

    /// Gives, for each piece, the number of its counter if it needs one.
    fn add_counters(&mut self, supplies: &[Supply], images: Option<&[u32]>) -> Vec<Option<u32>> {
        let mut numbers = Vec::new();
        for (piece, &supply) in (0..).zip(supplies) {
            if let Some(earlier) = orbit(images, piece).find(|&other| other < piece) {
                numbers.push(numbers[earlier as usize]);
            } else if supply.least > 0 || supply.is_limited && supply.most > 0 {
                numbers.push(Some(self.counters.len() as u32));
                let pieces = orbit(images, piece).count() as u64;
                self.counters.push(Counter::after(self.counters.last(), piece, supply, pieces));
            } else {
                numbers.push(None);
            }
        }
        numbers
    }

    /// Gives the move's first place, unless the placement makes no move of its own.
    fn add_move(
        &mut self,
        placement: u32,
        symmetry: Option<&Action>,
        counters: &[Option<u32>],
    ) -> Option<u32> {
        let copies = copies_in_orbit(self.problem, symmetry, placement)?;
        let (mut first, mut last) = (NOWHERE, 0);
        for place in self.places_of(placement) {
            (first, last) = (first.min(place), last.max(place));
        }
        let piece = self.problem.piece(placement);
        self.moves.push(Move { placement, counter: counters[piece as usize], copies });
        self.span = self.span.max(last - first + 1);
        Some(first)
    }

    pub fn place_count(&self) -> u32 {
        self.cells.len() as u32
    }

    /// The places that a move's placement takes. With a symmetry, some may come twice.
    #[inline]
    pub fn places_of(&self, placement: u32) -> impl Iterator<Item = u32> + Clone {
        let cells = self.problem.cells(placement).iter();
        cells.map(|&cell| self.places[cell as usize])
    }

    pub fn is_required(&self, place: u32) -> bool {
        self.problem.board.is_required(self.cells[place as usize])
    }

    /// The words of a state.
    pub fn words(&self) -> usize {
        self.counters.last().map_or(self.window_words, |counter| counter.start / 64 + 1)
    }

    pub fn counter_bits(&self) -> u32 {
        self.counters.iter().map(|counter| counter.bits).sum()
    }

    /// The moves that lay a piece and have this as their first place.
    pub fn starting_at(&self, place: u32) -> impl Iterator<Item = Move> {
        self.starting[place].iter().map(|&number| self.moves[number as usize])
    }

    /// The ways to decide a place: each move that starts there, and then leaving it bare.
    pub fn ways_at(&self, place: u32) -> Vec<Move> {
        self.starting_at(place).chain((!self.is_required(place)).then_some(Move::BARE)).collect()
    }

    /// The table of these ways to decide a place, in their order.
    pub fn table(&self, place: u32, ways: Vec<Move>) -> Moves {
        Moves::new(ways, self.window_words, |placement| {
            self.places_of(placement).map(move |other| other - place)
        })
    }

    /// One word of a state's window. Those past its end are empty.
    #[inline]
    pub fn window(&self, state: &[u64], word: usize) -> u64 {
        match (word + 1).cmp(&self.window_words) {
            std::cmp::Ordering::Less => state[word],
            std::cmp::Ordering::Equal => state[word] & self.last_window_bits,
            std::cmp::Ordering::Greater => 0,
        }
    }

    /// The cells in the copies that must still be laid.
    #[inline]
    pub fn area_owed(&self, state: &[u64]) -> u64 {
        self.counters.iter().map(|counter| u64::from(counter.owed(state)) * counter.area).sum()
    }

    #[inline]
    pub fn counter(&self, way: Move) -> Option<&Counter> {
        way.counter.map(|number| &self.counters[number as usize])
    }

    /// Makes a move whose mask fits the state, unless its copies are used up. Writes the state at
    /// the next undecided place, and gives how far on that is.
    ///
    /// It is inlined so that its loops unroll for a caller whose states are arrays.
    #[inline(always)]
    pub fn make(&self, state: &[u64], way: Move, mask: &[u64], next: &mut [u64]) -> Option<u32> {
        let added = match self.counter(way) {
            Some(counter) => Some(counter.increment(state, way.copies)?),
            None => None,
        };
        let last = mask.len() - 1;
        let (window, rest) = next.split_at_mut(mask.len());
        let counters = state[last] & !self.last_window_bits;
        for word in 0..mask.len() {
            window[word] = state[word] | mask[word];
        }
        window[last] ^= counters;
        let mut distance = 0;
        while window[0] == u64::MAX {
            window.copy_within(1.., 0);
            (window[last], distance) = (0, distance + u64::BITS);
        }
        let run = window[0].trailing_ones() % u64::BITS;
        for word in 0..last {
            let pair = u128::from(window[word + 1]) << 64 | u128::from(window[word]);
            window[word] = (pair >> run) as u64;
        }
        window[last] = window[last] >> run | counters;
        if !rest.is_empty() {
            rest.copy_from_slice(&state[mask.len()..]);
        }
        if let Some((word, increment)) = added {
            next[word] += increment;
        }
        Some(distance + run)
    }
}

#[cfg(test)]
mod tests;
