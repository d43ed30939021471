use std::ops::Range;

use crate::solve::bits::BitRow;

/// One way to decide a place.
#[derive(Clone, Copy)]
pub(in super::super) struct Move {
    pub(super) placement: u32,
    /// The number of the counter that it adds so many copies to.
    pub counter: Option<u32>,
    pub(super) copies: u32,
}

impl Move {
    /// Leaves the place bare.
    pub(super) const BARE: Self = Self { placement: u32::MAX, counter: None, copies: 0 };

    #[inline]
    pub fn placement(self) -> Option<u32> {
        (self.placement != Self::BARE.placement).then_some(self.placement)
    }
}

/// The table of the moves at one place. Each has a *mask*: the bits that it sets in a window.
pub(in super::super) struct Moves {
    pub ways: Vec<Move>,
    masks: Vec<u64>,
    /// Of a mask.
    words: usize,
}

impl Moves {
    pub(super) fn new<I>(ways: Vec<Move>, words: usize, bits_of: impl Fn(u32) -> I) -> Self
    where
        I: Iterator<Item = u32>,
    {
        let mut masks = vec![0; ways.len() * words];
        for (way, mask) in ways.iter().zip(masks.chunks_exact_mut(words)) {
            mask[0] = 1;
            if let Some(placement) = way.placement() {
                bits_of(placement).for_each(|bit| mask.set_bit(bit as usize));
            }
        }
        Self { ways, masks, words }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.ways[..]) + size_of_val(&self.masks[..])
    }

    #[inline]
    pub fn mask(&self, rank: usize) -> &[u64] {
        &self.masks[rank * self.words..][..self.words]
    }

    /// All the masks, for a caller that knows their words.
    #[inline]
    pub fn masks<const W: usize>(&self) -> &[[u64; W]] {
        debug_assert_eq!(W, self.words);
        self.masks.as_chunks().0
    }

    /// The ranks in a range of the moves that take no place that the state has taken.
    #[inline]
    pub fn fitting(&self, ranks: Range<usize>, state: &[u64]) -> impl Iterator<Item = usize> {
        // Whether a move fits is hard to foresee, so the first words of 64 are tested without a branch.
        let (mut start, mut next, mut bits) = (0, ranks.start, 0_u64);
        std::iter::from_fn(move || {
            loop {
                while bits != 0 {
                    let rank = start + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    if self.words == 1 || self.fits(rank, state) {
                        return Some(rank);
                    }
                }
                if next == ranks.end {
                    return None;
                }
                (start, next) = (next, ranks.end.min(next + 64));
                let masks = self.masks[start * self.words..next * self.words]
                    .chunks_exact(self.words)
                    .rev();
                bits = masks.fold(0, |bits, mask| 2 * bits + u64::from(mask[0] & state[0] == 0));
            }
        })
    }

    /// Whether the move of this rank takes no place that the state has taken.
    #[inline]
    pub fn fits(&self, rank: usize, state: &[u64]) -> bool {
        // Most moves that do not fit fail in the first word.
        self.masks[rank * self.words] & state[0] == 0
            && (1..self.words).all(|word| self.masks[rank * self.words + word] & state[word] == 0)
    }
}
