//! Sets of small numbers as rows of words, the lowest word first.

pub(super) trait BitRow {
    fn has_bit(&self, bit: usize) -> bool;
    fn set_bit(&mut self, bit: usize);
}

impl BitRow for [u64] {
    #[inline(always)]
    fn has_bit(&self, bit: usize) -> bool {
        self[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn set_bit(&mut self, bit: usize) {
        self[bit / 64] |= 1 << (bit % 64);
    }
}

/// Fibonacci hashing: a number whose high bits depend on every bit of the row.
#[inline(always)]
pub(super) fn hash_words(words: &[u64]) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    words.iter().fold(0, |hash: u64, word| (hash.rotate_left(32) ^ word).wrapping_mul(GOLDEN_RATIO))
}
