//! Sets of small numbers in a fixed number of words.

use std::array::from_fn;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Sub};

use crate::solve::bits::BitRow;

/// Numbers below `64 * W`, the lowest word first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BitSet<const W: usize>(pub [u64; W]);

impl<const W: usize> BitSet<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline]
    pub fn only(member: usize) -> Self {
        let mut set = Self::EMPTY;
        set.toggle(member);
        set
    }

    #[inline]
    pub fn toggle(&mut self, member: usize) {
        self.0[member / 64 % W] ^= 1 << (member % 64);
    }

    #[inline]
    pub fn has(self, member: usize) -> bool {
        self.0.has_bit(member)
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The place that a member has among these, in ascending order.
    #[inline]
    pub fn count_below(self, member: usize) -> usize {
        let (word, bits) = (member / 64 % W, (1 << (member % 64)) - 1);
        let whole_words: u32 = self.0[..word].iter().map(|word| word.count_ones()).sum();
        (whole_words + (self.0[word] & bits).count_ones()) as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn pop_first(&mut self) -> Option<usize> {
        self.first().inspect(|&member| self.toggle(member))
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop_first())
    }
}

impl<const W: usize> FromIterator<usize> for BitSet<W> {
    fn from_iter<T: IntoIterator<Item = usize>>(members: T) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.0.set_bit(member));
        set
    }
}

impl<const W: usize> Hash for BitSet<W> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<const W: usize> BitOr for BitSet<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitAnd for BitSet<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for BitSet<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
