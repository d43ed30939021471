//! The positions of a beam that have equally many pieces, and the candidates for the next level.

use std::cmp::Reverse;

/// Several candidates may be one position, so this many times the width are kept until the end.
const SURPLUS: usize = 2;

/// Positions in the order of their scores, the best first.
pub(super) struct Level {
    pub summaries: Vec<Summary>,
    /// For each position, its state in the profile.
    states: Vec<u64>,
    words: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub score: i32,
    pub hash: u64,
    /// The first undecided one.
    pub place: u32,
    /// The bare cells beyond those that the owed copies need.
    pub spare_area: i64,
}

impl Level {
    /// With room for so many positions whose states have these words.
    pub fn with_capacity(positions: usize, words: usize) -> Self {
        let states = Vec::with_capacity(positions * words);
        Self { summaries: Vec::with_capacity(positions), states, words }
    }

    pub fn len(&self) -> usize {
        self.summaries.len()
    }

    pub fn bytes_for_a_position(&self) -> usize {
        size_of::<Summary>() + self.words * size_of::<u64>()
    }

    pub fn state(&self, position: usize) -> &[u64] {
        &self.states[position * self.words..][..self.words]
    }

    pub fn push(&mut self, summary: Summary, state: &[u64]) {
        self.summaries.push(summary);
        self.states.extend_from_slice(state);
    }
}

/// A position, and the rank of a move at its first undecided place.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub score: i32,
    /// Of the cells and the pieces, whatever the order that they were laid in.
    pub hash: u64,
    pub parent: u32,
    pub rank: u32,
}

/// The best candidates so far.
pub(super) struct Candidates {
    width: usize,
    kept: Vec<Candidate>,
    /// A candidate must score more than this.
    pub threshold: i32,
}

impl Candidates {
    pub const BYTES_FOR_A_PLACE: usize = 2 * SURPLUS * size_of::<Candidate>();

    pub fn new(width: usize) -> Self {
        Self { width, kept: Vec::new(), threshold: i32::MIN }
    }

    pub fn push(&mut self, candidate: Candidate) {
        self.kept.push(candidate);
        let most = SURPLUS * self.width;
        if self.kept.len() == most + most / 2 {
            self.threshold = self.kept.select_nth_unstable_by_key(most, Self::order).1.score;
            self.kept.truncate(most);
        }
    }

    /// No more than the width, each position once, the best first.
    pub fn take_best(&mut self) -> Vec<Candidate> {
        let mut best = std::mem::replace(self, Self::new(self.width)).kept;
        best.sort_unstable_by_key(Self::order);
        best.dedup_by_key(|candidate| candidate.hash);
        best.truncate(self.width);
        best
    }

    fn order(candidate: &Candidate) -> (Reverse<i32>, u64) {
        (Reverse(candidate.score), candidate.hash)
    }
}
