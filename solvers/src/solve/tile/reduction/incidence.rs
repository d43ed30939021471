//! Which placements cover each cell, as rows of bits.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::super::exact_cover::{ExactCover, GONE};
use crate::model::Stop;
use crate::solve::bits::BitRow;
use crate::solve::pace::Pace;

/// For each cell and then each piece, a row with a bit for each of some placements.
pub(super) struct Incidence<'a> {
    problem: &'a ExactCover<'a>,
    pub placements: Vec<u32>,
    width: usize,
    words: Vec<u64>,
    /// For each row, the words outside which it has no bit.
    spans: Vec<Range<usize>>,
}

impl<'a> Incidence<'a> {
    pub fn new(problem: &'a ExactCover<'a>, placements: Vec<u32>) -> Self {
        let cells = problem.board.cell_count();
        let (rows, width) =
            (cells as usize + problem.supplies.len(), placements.len().div_ceil(64));
        let (mut words, mut spans) = (vec![0; rows * width], vec![0..0; rows]);
        for (bit, &placement) in placements.iter().enumerate() {
            for &row in problem.cells(placement).iter().chain([&(cells + problem.piece(placement))])
            {
                words[row as usize * width..].set_bit(bit);
                let span: &mut Range<usize> = &mut spans[row as usize];
                *span = if span.end == 0 { bit / 64 } else { span.start }..bit / 64 + 1;
            }
        }
        Self { problem, placements, width, words, spans }
    }

    fn row(&self, row: u32) -> &[u64] {
        &self.words[row as usize * self.width..][..self.width]
    }

    /// Whether each bit of a row is also one of these.
    fn is_within(&self, row: u32, bits: &[u64]) -> bool {
        let span = self.spans[row as usize].clone();
        self.row(row)[span.clone()].iter().zip(&bits[span]).all(|(own, other)| own & !other == 0)
    }

    /// The placements that one pass does not find blocking, unless that is all of them.
    pub fn without_blocking(&self, pace: &mut Pace<'_>) -> Result<Option<Vec<u32>>, Stop> {
        let (problem, cells) = (self.problem, self.problem.board.cell_count());
        let owed = (0..).zip(&problem.supplies).filter(|(_, supply)| supply.least > 0);
        let needed = Vec::from_iter(
            problem.board.required_cells().chain(owed.map(|(piece, _)| cells + piece)),
        );
        let (mut left, mut gone, mut clashes) =
            (Vec::new(), vec![0; self.width], vec![0; self.width]);
        for (bit, &placement) in self.placements.iter().enumerate() {
            let (own, piece) = (problem.cells(placement), problem.piece(placement));
            pace.step(needed.len() + own.len() * self.width / 8)?;
            let only_copy = (problem.supplies[piece as usize].most == 1).then_some(cells + piece);
            clashes.copy_from_slice(&gone);
            for row in own.iter().copied().chain(only_copy) {
                let span = self.spans[row as usize].clone();
                let pairs = clashes[span.clone()].iter_mut().zip(&self.row(row)[span]);
                pairs.for_each(|(clashes, word)| *clashes |= word);
            }
            // It is itself a way to meet its own cells and its own piece.
            clashes[bit / 64] &= !(1 << (bit % 64));
            match needed.iter().any(|&row| self.is_within(row, &clashes)) {
                true => gone.set_bit(bit),
                false => left.push(placement),
            }
        }
        Ok((left.len() < self.placements.len()).then_some(left))
    }

    /// One cell for each class that is an item, and for each cell the number of its class.
    pub fn classes(&self, pace: &mut Pace<'_>) -> Result<(Vec<u32>, Vec<u32>), Stop> {
        let board = &self.problem.board;
        let mut representatives = FxHashMap::<&[u64], u32>::default();
        for cell in 0..board.cell_count() {
            match representatives.entry(self.row(cell)) {
                Entry::Vacant(entry) => _ = entry.insert(cell),
                Entry::Occupied(mut entry)
                    if board.is_required(cell) && !board.is_required(*entry.get()) =>
                {
                    entry.insert(cell);
                }
                Entry::Occupied(_) => {}
            }
        }
        let mut all = Vec::from_iter(representatives.values().copied());
        all.sort_unstable();
        let mut items = Vec::new();
        for &cell in &all {
            pace.step(all.len())?;
            let dominates = |&other: &u32| other != cell && self.is_within(cell, self.row(other));
            items.extend((board.is_required(cell) || !all.iter().any(dominates)).then_some(cell));
        }
        let class = |cell| {
            items.binary_search(&representatives[self.row(cell)]).map_or(GONE, |class| class as u32)
        };
        let classes = (0..board.cell_count()).map(class).collect();
        Ok((items, classes))
    }
}
