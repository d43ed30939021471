//! Turns the bits that mark a batch's moves into a list.
//!
//! A loop over the set bits of a word would end at a moment that the processor cannot predict.
//! So these loops write an entry whether or not there is a bit, and move on only if there was.

use super::lanes::{LANE_COUNT, Lanes, WORDS_IN_LANES};
use super::table::set_length;

/// How many bits of a word are written out before asking whether there are more.
const STRIDE: usize = 8;

/// An option to lay in one state of a batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    pub state: u32,
    pub option: u32,
}

/// One word of the states in which an option is a move.
#[derive(Clone, Copy, Default)]
struct Word {
    states: u64,
    index: u32,
    option: u32,
}

#[derive(Default)]
pub(super) struct Moves {
    /// Where the words are, among those of all the slots.
    places: Vec<u32>,
    words: Vec<Word>,
    by_option: Vec<Move>,
    by_state: Vec<Move>,
}

impl Moves {
    pub fn bytes(moves: usize) -> usize {
        (moves + STRIDE) * size_of::<(u32, Word, Move, Move)>()
    }

    /// Lists the moves, or says at least how many there are if that is more than `most`.
    #[inline(always)]
    pub fn gather(
        &mut self,
        marked_words: &[u8],
        moves: &[Lanes],
        options: &[u32],
        most: usize,
    ) -> Result<(), usize> {
        let within_limit = |count: usize| if count <= most { Ok(count) } else { Err(count) };
        let marks = marked_words.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        let words = within_limit(marks.clone().map(|marks| marks.count_ones() as usize).sum())?;
        set_length(&mut self.places, words + STRIDE);
        self.find_places(marks);
        set_length(&mut self.words, words);
        let mut count = 0;
        for (word, &place) in self.words.iter_mut().zip(&self.places) {
            let (slot, index) = (place as usize / WORDS_IN_LANES, place as usize % WORDS_IN_LANES);
            *word =
                Word { states: moves[slot].0[index], index: index as u32, option: options[slot] };
            count += word.states.count_ones() as usize;
        }
        set_length(&mut self.by_option, within_limit(count)?);
        self.split_words();
        Ok(())
    }

    #[inline(always)]
    fn find_places(&mut self, marks: impl Iterator<Item = u64>) {
        let (places, mut count) = (&mut self.places[..], 0);
        for (number, mut marks) in marks.enumerate() {
            while marks != 0 {
                let found = STRIDE.min(marks.count_ones() as usize);
                for place in &mut places[count..count + STRIDE] {
                    *place = number as u32 * u64::BITS + marks.trailing_zeros();
                    marks &= marks.wrapping_sub(1);
                }
                count += found;
            }
        }
    }

    /// Each pass takes one bit from every word, and keeps the words that have more.
    #[inline(always)]
    fn split_words(&mut self) {
        let (mut words, mut unwritten) = (&mut self.words[..], &mut self.by_option[..]);
        while !words.is_empty() {
            let (moves, later) = unwritten.split_at_mut(words.len());
            let mut kept = 0;
            for (place, next) in moves.iter_mut().enumerate() {
                let Word { states, index, option } = words[place];
                *next =
                    Move { state: states.trailing_zeros() * WORDS_IN_LANES as u32 + index, option };
                let states = states & (states - 1);
                words[kept] = Word { states, index, option };
                kept += usize::from(states != 0);
            }
            (words, unwritten) = (&mut words[..kept], later);
        }
    }

    /// The moves. If they fill several batches they are sorted by state, to keep relatives
    /// together.
    pub fn grouped(&mut self) -> &[Move] {
        if self.by_option.len() <= LANE_COUNT {
            return &self.by_option;
        }
        let mut places = [0u32; LANE_COUNT];
        for next in &self.by_option {
            places[next.state as usize % LANE_COUNT] += 1;
        }
        let mut total = 0;
        for place in &mut places {
            (*place, total) = (total, total + *place);
        }
        set_length(&mut self.by_state, self.by_option.len());
        let by_state = &mut self.by_state[..];
        for &next in &self.by_option {
            let place = &mut places[next.state as usize % LANE_COUNT];
            by_state[*place as usize] = next;
            *place += 1;
        }
        by_state
    }
}
