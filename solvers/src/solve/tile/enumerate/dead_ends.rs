//! A transposition table of the states that lead to no tiling.
//!
//! A long scan meets the same state again and again, mostly too far apart for a level to merge
//! them. Nearly all are dead ends, so remembering those is about as good as remembering counts,
//! and serves a list too. A new state evicts the one in its place.

use std::array;

use super::state::{State, is_equal};
use crate::solve::bits::hash_words;

pub(super) struct DeadEnds<const W: usize> {
    /// Each state as its difference from the start. That is never 0, which marks an empty place.
    keys: Vec<State<W>>,
    start: State<W>,
}

impl<const W: usize> DeadEnds<W> {
    /// The capacity is at most `u32::MAX`.
    pub fn new(start: State<W>, capacity: usize) -> Self {
        Self { keys: vec![[0; W]; capacity], start }
    }

    /// If not, nothing may be looked up or inserted.
    pub fn has_room(&self) -> bool {
        !self.keys.is_empty()
    }

    /// The state must not be the start.
    #[inline(always)]
    pub fn contains(&self, state: &State<W>) -> bool {
        is_equal(&self.keys[self.place(state)], &self.key(state))
    }

    #[inline(always)]
    pub fn insert(&mut self, state: &State<W>) {
        let place = self.place(state);
        self.keys[place] = self.key(state);
    }

    #[inline(always)]
    fn key(&self, state: &State<W>) -> State<W> {
        array::from_fn(|word| state[word] ^ self.start[word])
    }

    #[inline(always)]
    fn place(&self, state: &State<W>) -> usize {
        (((hash_words(state) >> 32) * self.keys.len() as u64) >> 32) as usize
    }
}
