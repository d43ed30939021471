//! A state, and its arithmetic.

use std::array;

use crate::solve::bits::BitRow;

/// The bare cells and the copies left, as the layout arranges them in `W` words.
pub(super) type State<const W: usize> = [u64; W];

/// What is left of a state after an option of this cost.
#[inline(always)]
pub(super) fn after<const W: usize>(state: &State<W>, cost: &State<W>) -> State<W> {
    array::from_fn(|word| state[word] - cost[word])
}

pub(super) fn with_bits<const W: usize>(bits: impl Iterator<Item = usize>) -> State<W> {
    let mut state = [0; W];
    bits.for_each(|bit| state.set_bit(bit));
    state
}

#[inline(always)]
pub(super) fn is_equal(one: &[u64], other: &[u64]) -> bool {
    one.iter().zip(other).fold(0, |difference, (a, b)| difference | a ^ b) == 0
}

#[inline(always)]
pub(super) fn is_disjoint(one: &[u64], other: &[u64]) -> bool {
    one.iter().zip(other).fold(0, |common, (a, b)| common | a & b) == 0
}
