//! Turns the bits that mark a batch's moves into a list.
//!
//! A loop over the set bits of a word would end at a moment that the processor cannot predict.
//! So these loops write an entry whether or not there is a bit, and move on only if there was.

use super::lanes::{LANE_COUNT, Lanes, WORDS_IN_LANES};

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

/// Its lists only grow, and hold stale entries beyond those in use.
#[derive(Default)]
pub(super) struct Moves {
    count: usize,
    words: Vec<Word>,
    by_option: Vec<Move>,
    by_state: Vec<Move>,
}

impl Moves {
    pub fn bytes(moves: usize) -> usize {
        (moves + WORDS_IN_LANES) * size_of::<(Word, Move, Move)>()
    }

    /// Lists the moves of each option in its states, or says how many there are if that is more
    /// than `most`.
    pub fn gather(&mut self, options: &[u32], states: &[Lanes], most: usize) -> Result<(), usize> {
        let words = self.find_words(options, states, most);
        self.count = words.and_then(|words| self.split_words(words, most)).ok_or_else(|| {
            states
                .iter()
                .flat_map(|lanes| lanes.0)
                .map(|word| word.count_ones() as usize)
                .sum::<usize>()
        })?;
        Ok(())
    }

    /// Lists the words that are not 0, and gives their number unless it is more than `most`.
    fn find_words(&mut self, options: &[u32], states: &[Lanes], most: usize) -> Option<usize> {
        let room = most.min(options.len() * WORDS_IN_LANES) + WORDS_IN_LANES;
        let (words, mut count) = (first_of(&mut self.words, room), 0);
        for (&option, lanes) in options.iter().zip(states) {
            let (words, mut kept) = (words.get_mut(count..count + WORDS_IN_LANES)?, 0);
            for (index, states) in (0..).zip(lanes.0) {
                words[kept] = Word { states, index, option };
                kept += usize::from(states != 0);
            }
            count += kept;
        }
        Some(count)
    }

    /// Each pass takes one bit from every word, and keeps the words that have more. Gives the
    /// number of moves, unless it is more than `most`.
    fn split_words(&mut self, words: usize, most: usize) -> Option<usize> {
        let (mut words, mut count) = (&mut self.words[..words], 0);
        while !words.is_empty() {
            let end = Some(count + words.len()).filter(|&end| end <= most)?;
            let (moves, mut kept) = (&mut first_of(&mut self.by_option, end)[count..], 0);
            for (place, next) in moves.iter_mut().enumerate() {
                let Word { states, index, option } = words[place];
                *next =
                    Move { state: states.trailing_zeros() * WORDS_IN_LANES as u32 + index, option };
                let states = states & (states - 1);
                words[kept] = Word { states, index, option };
                kept += usize::from(states != 0);
            }
            (words, count) = (&mut words[..kept], end);
        }
        Some(count)
    }

    /// The moves. Unless they are few they are sorted by state, to keep relatives
    /// together.
    pub fn grouped(&mut self) -> &[Move] {
        let by_option = &self.by_option[..self.count];
        if by_option.len() <= LANE_COUNT / 2 {
            return by_option;
        }
        let mut places = [0u32; LANE_COUNT];
        for next in by_option {
            places[next.state as usize % LANE_COUNT] += 1;
        }
        let mut total = 0;
        for place in &mut places {
            (*place, total) = (total, total + *place);
        }
        let by_state = first_of(&mut self.by_state, self.count);
        for &next in by_option {
            let place = &mut places[next.state as usize % LANE_COUNT];
            by_state[*place as usize] = next;
            *place += 1;
        }
        by_state
    }
}

/// So many entries, whatever their values. It makes room for no more.
#[inline(always)]
pub(super) fn first_of<T: Clone + Default>(entries: &mut Vec<T>, count: usize) -> &mut [T] {
    if entries.len() < count {
        entries.reserve_exact(count - entries.len());
        entries.resize(count, T::default());
    }
    &mut entries[..count]
}
