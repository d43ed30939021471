//! Sets of the pieces of one tiling.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use crate::solve::bits::BitRow;

/// Numbers below `64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceSet<const W: usize>([u64; W]);

impl<const W: usize> PieceSet<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline]
    pub fn only(piece: usize) -> Self {
        let mut set = Self::EMPTY;
        set.toggle(piece);
        set
    }

    #[inline]
    pub fn toggle(&mut self, piece: usize) {
        self.0[piece / 64 % W] ^= 1 << (piece % 64);
    }

    #[inline]
    pub fn has(self, piece: usize) -> bool {
        self.0.has_bit(piece)
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The place that a piece has among these, in ascending order.
    #[inline]
    pub fn count_below(self, piece: usize) -> usize {
        let (word, bits) = (piece / 64 % W, (1 << (piece % 64)) - 1);
        let whole_words: u32 = self.0[..word].iter().map(|word| word.count_ones()).sum();
        (whole_words + (self.0[word] & bits).count_ones()) as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn pop_first(&mut self) -> Option<usize> {
        self.first().inspect(|&piece| self.toggle(piece))
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop_first())
    }
}

impl<const W: usize> FromIterator<usize> for PieceSet<W> {
    fn from_iter<T: IntoIterator<Item = usize>>(pieces: T) -> Self {
        pieces.into_iter().fold(Self::EMPTY, |set, piece| set | Self::only(piece))
    }
}

impl<const W: usize> BitOr for PieceSet<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitAnd for PieceSet<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for PieceSet<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
