//! The positions of a beam that have equally many pieces.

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
