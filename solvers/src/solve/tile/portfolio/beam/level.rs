//! The positions of a beam that have equally many pieces, and the candidates for the next level.

use std::cmp::Reverse;

use super::super::super::exact_cover::ExactCover;

/// Several candidates may be one position, so this many times the width are kept until the end.
const SURPLUS: usize = 2;

/// Positions in the order of their scores, the best first.
pub(super) struct Level {
    summaries: Vec<Summary>,
    /// For each position, a bit for each cell that is covered. Those past the board are set.
    covered: Vec<u64>,
    /// For each position, the copies left of each piece.
    left: Vec<u16>,
    words: usize,
    pieces: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub score: i32,
    pub hash: u64,
    pub first_bare: u32,
    /// The bare cells beyond those that the owed copies need.
    pub spare_area: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Position<'l> {
    pub number: u32,
    pub summary: Summary,
    pub covered: &'l [u64],
    pub left: &'l [u16],
}

impl Position<'_> {
    pub fn owes(&self, piece: usize, problem: &ExactCover<'_>) -> bool {
        let supply = problem.supplies[piece];
        supply.most - u32::from(self.left[piece]) < supply.least
    }
}

impl Level {
    /// The empty board.
    pub fn start(problem: &ExactCover<'_>) -> Self {
        let cells = problem.board.cell_count() as usize;
        // A window of 128 cells can start at any of them.
        let mut covered = vec![0; cells / 64 + 3];
        (cells..64 * covered.len()).for_each(|cell| covered[cell / 64] |= 1 << (cell % 64));
        let spare_area = cells as i64 - problem.area_owed() as i64;
        Self {
            summaries: vec![Summary { score: 0, hash: 0, first_bare: 0, spare_area }],
            words: covered.len(),
            covered,
            left: problem.supplies.iter().map(|supply| supply.most as u16).collect(),
            pieces: problem.supplies.len(),
        }
    }

    pub fn len(&self) -> usize {
        self.summaries.len()
    }

    pub fn bytes_for_a_position(&self) -> usize {
        size_of::<Summary>() + self.words * size_of::<u64>() + self.pieces * size_of::<u16>()
    }

    pub fn position(&self, number: usize) -> Position<'_> {
        Position {
            number: number as u32,
            summary: self.summaries[number],
            covered: &self.covered[number * self.words..][..self.words],
            left: &self.left[number * self.pieces..][..self.pieces],
        }
    }

    /// The level of these candidates. Unless they `use_copies`, the supply stays as it is.
    pub fn after(
        &self,
        candidates: &[Candidate],
        problem: &ExactCover<'_>,
        use_copies: bool,
    ) -> Self {
        let mut next = Self {
            summaries: Vec::with_capacity(candidates.len()),
            covered: Vec::with_capacity(candidates.len() * self.words),
            left: Vec::with_capacity(candidates.len() * self.pieces),
            ..*self
        };
        for (number, &Candidate { score, hash, parent, placement }) in candidates.iter().enumerate()
        {
            let (parent, piece) =
                (self.position(parent as usize), problem.piece(placement) as usize);
            next.covered.extend(parent.covered);
            next.left.extend(parent.left);
            let covered = &mut next.covered[number * self.words..];
            problem
                .cells(placement)
                .iter()
                .for_each(|&cell| covered[cell as usize / 64] |= 1 << (cell % 64));
            let mut spare_area = parent.summary.spare_area;
            if use_copies {
                next.left[number * self.pieces + piece] -= 1;
                spare_area -= if parent.owes(piece, problem) {
                    0
                } else {
                    problem.supplies[piece].area.into()
                };
            }
            let word = (parent.summary.first_bare as usize / 64..self.words)
                .find(|&word| covered[word] != !0);
            let first_bare = word.map_or(problem.board.cell_count(), |word| {
                64 * word as u32 + covered[word].trailing_ones()
            });
            next.summaries.push(Summary { score, hash, first_bare, spare_area });
        }
        next
    }

    /// The positions that cover the board and owe nothing.
    pub fn tilings(&self, problem: &ExactCover<'_>) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&number| {
            let Summary { first_bare, spare_area, .. } = self.summaries[number];
            first_bare == problem.board.cell_count() && spare_area == 0
        })
    }

    /// For each piece, the share of the positions that still owe a copy.
    pub fn shares_left_over(&self, problem: &ExactCover<'_>) -> impl Iterator<Item = f64> {
        (0..self.pieces).map(|piece| {
            let owing =
                (0..self.len()).filter(|&number| self.position(number).owes(piece, problem));
            owing.count() as f64 / self.len() as f64
        })
    }
}

/// A position and a placement on its first bare cell.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub score: i32,
    /// Of the cells and the pieces, whatever the order that they were laid in.
    pub hash: u64,
    pub parent: u32,
    pub placement: u32,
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
            self.threshold = self.kept.select_nth_unstable_by_key(most, Self::rank).1.score;
            self.kept.truncate(most);
        }
    }

    /// No more than the width, each position once, the best first.
    pub fn take_best(&mut self) -> Vec<Candidate> {
        let mut best = std::mem::replace(self, Self::new(self.width)).kept;
        best.sort_unstable_by_key(Self::rank);
        best.dedup_by_key(|candidate| candidate.hash);
        best.truncate(self.width);
        best
    }

    fn rank(candidate: &Candidate) -> (Reverse<i32>, u64) {
        (Reverse(candidate.score), candidate.hash)
    }
}
