//! Turns the bits that mark a batch's moves into a list.
//!
//! A loop over the set bits of a word would end at a moment that the processor cannot predict.
//! So each pass takes one bit from every word, and keeps the words that have more.

use super::lanes::{LANE_COUNT, Lanes, WORDS_IN_LANES};
use super::table::set_length;

/// A row to lay in one state of a batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    pub state: u32,
    pub row: u32,
}

/// A slot whose row is a move in some state, with a bit for each word that holds such a state.
#[derive(Clone, Copy, Default)]
pub(super) struct Hit {
    pub slot: u32,
    pub words: u8,
}

/// One word of the states in which a row is a move.
#[derive(Clone, Copy, Default)]
struct Word {
    states: u64,
    index: u32,
    row: u32,
}

#[derive(Default)]
pub(super) struct Moves {
    words: Vec<Word>,
    unordered: Vec<Move>,
    ordered: Vec<Move>,
}

impl Moves {
    pub fn bytes(moves: usize) -> usize {
        moves * (size_of::<Word>() + 2 * size_of::<Move>())
    }

    /// Lists the moves, or says at least how many there are if that is more than `most`.
    #[inline(always)]
    pub fn gather(
        &mut self,
        hits: &mut [Hit],
        moves: &[Lanes],
        rows: &[u32],
        most: usize,
    ) -> Result<(), usize> {
        let within_limit = |count: usize| if count <= most { Ok(count) } else { Err(count) };
        let words = hits.iter().map(|hit| hit.words.count_ones() as usize).sum();
        set_length(&mut self.words, within_limit(words)?);
        let count = self.split_hits(hits, moves, rows);
        set_length(&mut self.unordered, within_limit(count)?);
        self.split_words();
        Ok(())
    }

    /// Fills `words`, and gives the number of moves in them.
    #[inline(always)]
    fn split_hits(&mut self, mut hits: &mut [Hit], moves: &[Lanes], rows: &[u32]) -> usize {
        let (mut unwritten, mut count) = (&mut self.words[..], 0);
        while !hits.is_empty() {
            let (words, later) = unwritten.split_at_mut(hits.len());
            let mut kept = 0;
            for (place, word) in words.iter_mut().enumerate() {
                let Hit { slot, words } = hits[place];
                let index = words.trailing_zeros() % WORDS_IN_LANES as u32;
                let states = moves[slot as usize].0[index as usize];
                *word = Word { states, index, row: rows[slot as usize] };
                count += states.count_ones() as usize;
                let words = words & (words - 1);
                hits[kept] = Hit { slot, words };
                kept += usize::from(words != 0);
            }
            (hits, unwritten) = (&mut hits[..kept], later);
        }
        count
    }

    #[inline(always)]
    fn split_words(&mut self) {
        let (mut words, mut unwritten) = (&mut self.words[..], &mut self.unordered[..]);
        while !words.is_empty() {
            let (moves, later) = unwritten.split_at_mut(words.len());
            let mut kept = 0;
            for (place, next) in moves.iter_mut().enumerate() {
                let Word { states, index, row } = words[place];
                *next =
                    Move { state: states.trailing_zeros() * WORDS_IN_LANES as u32 + index, row };
                let states = states & (states - 1);
                words[kept] = Word { states, index, row };
                kept += usize::from(states != 0);
            }
            (words, unwritten) = (&mut words[..kept], later);
        }
    }

    /// The moves by state, which keeps the children of related states together.
    pub fn in_order(&mut self) -> &[Move] {
        let mut places = [0u32; LANE_COUNT];
        for next in &self.unordered {
            places[next.state as usize % LANE_COUNT] += 1;
        }
        let mut total = 0;
        for place in &mut places {
            (*place, total) = (total, total + *place);
        }
        set_length(&mut self.ordered, self.unordered.len());
        for &next in &self.unordered {
            let place = &mut places[next.state as usize % LANE_COUNT];
            self.ordered[*place as usize] = next;
            *place += 1;
        }
        &self.ordered
    }
}
