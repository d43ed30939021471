use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A set of rows, each at the bit that the decomposition gives it.
pub(in crate::solve) trait Rows:
    Copy
    + Default
    + Ord
    + Hash
    + Send
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Into<u128>
{
    /// The set with these bits, which all fit.
    fn from_bits(bits: u128) -> Self;

    /// The set of one bit.
    fn single(bit: u8) -> Self;

    #[inline]
    fn lowest(self) -> u8 {
        self.into().trailing_zeros() as u8
    }

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl Rows for u64 {
    fn from_bits(bits: u128) -> Self {
        bits as Self
    }

    fn single(bit: u8) -> Self {
        1 << bit
    }
}

impl Rows for u128 {
    fn from_bits(bits: u128) -> Self {
        bits
    }

    fn single(bit: u8) -> Self {
        1 << bit
    }
}
