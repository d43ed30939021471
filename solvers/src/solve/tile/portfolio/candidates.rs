//! The best positions for the next level of a beam search, and the way back from one.

use std::cmp::Reverse;

/// Several candidates may be one position, so this many times the width are kept until the end.
const SURPLUS: usize = 2;

/// A position, and the rank of one of its moves.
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

/// The moves that led to a position of the last level, the last first. The history has each level
/// but the first, with each position's parent and move.
pub(super) fn moves_to<M: Copy>(history: &[Vec<(u32, M)>], mut position: usize) -> Vec<M> {
    let back = |level: &Vec<(u32, M)>| {
        let (parent, made) = level[position];
        position = parent as usize;
        made
    };
    history.iter().rev().map(back).collect()
}
