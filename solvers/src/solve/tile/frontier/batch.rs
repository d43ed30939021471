//! States that stand at one place, each with its number of partial tilings.
//!
//! The numbers of a batch lie end to end, as equally many 64-bit limbs each, the lowest first. That
//! is exact at any size, and costs one word a state while the numbers are small.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::super::bit_set::BitSet;
use crate::solve::bits::hash_words;

/// A state may stand in it several times, until it is merged.
pub(super) struct Batch<const W: usize> {
    states: Vec<BitSet<W>>,
    limbs: Vec<u64>,
    /// The limbs of one number.
    width: usize,
}

impl<const W: usize> Batch<W> {
    pub fn with_capacity(states: usize, width: usize) -> Self {
        Self {
            states: Vec::with_capacity(states),
            limbs: Vec::with_capacity(states * width),
            width,
        }
    }

    /// The states of some batches, and the limbs of their widest number.
    pub fn extent(batches: &[Self]) -> (usize, usize) {
        let width = batches.iter().map(|batch| batch.width).max();
        (batches.iter().map(|batch| batch.states.len()).sum(), width.unwrap_or(1))
    }

    /// Each state once, with the sum of its numbers.
    pub fn merged(batches: &[Self]) -> Self {
        let (count, width) = Self::extent(batches);
        let mut places = FxHashMap::with_capacity_and_hasher(count, Default::default());
        // One more limb holds the carries of any sum that fits in memory.
        let mut merged = Self::with_capacity(count, width + 1);
        for (state, number) in batches.iter().flat_map(Self::iter) {
            let place = *places.entry(state).or_insert(merged.states.len());
            if place == merged.states.len() {
                merged.push(state, number);
            } else {
                add(&mut merged.limbs[place * merged.width..][..merged.width], number);
            }
        }
        merged
    }

    /// The same entries in so many batches, with equal states together.
    pub fn split(batches: Vec<Self>, parts: usize) -> Vec<Self> {
        let part =
            |state: BitSet<W>| (((hash_words(&state.0) >> 32) * parts as u64) >> 32) as usize;
        let (mut sizes, (_, width)) = (vec![0; parts], Self::extent(&batches));
        batches.iter().flat_map(|batch| &batch.states).for_each(|&state| sizes[part(state)] += 1);
        let mut split: Vec<Self> =
            sizes.into_iter().map(|size| Self::with_capacity(size, width)).collect();
        for batch in batches {
            batch.iter().for_each(|(state, number)| split[part(state)].push(state, number));
        }
        split
    }

    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (BitSet<W>, &[u64])> {
        self.states.iter().copied().zip(self.limbs.chunks_exact(self.width))
    }

    /// Adds an entry whose number has at most the batch's limbs.
    #[inline]
    pub fn push(&mut self, state: BitSet<W>, number: &[u64]) {
        self.states.push(state);
        for limb in 0..self.width {
            self.limbs.push(number.get(limb).copied().unwrap_or(0));
        }
    }

    /// The limbs that the greatest number needs.
    pub fn width_in_use(&self) -> usize {
        let in_use = |number: &[u64]| number.iter().rposition(|&limb| limb != 0).unwrap_or(0) + 1;
        self.iter().map(|(_, number)| in_use(number)).max().unwrap_or(1)
    }

    pub fn shrink_to_fit(&mut self) {
        self.states.shrink_to_fit();
        self.limbs.shrink_to_fit();
    }

    /// With half as much again for the holes that short-lived batches leave in the heap.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.states.len() * Self::entry_bytes(self.width) * 3 / 2
    }

    pub fn entry_bytes(width: usize) -> usize {
        (W + width) * size_of::<u64>()
    }

    /// The sum of the numbers of the states that are wanted.
    pub fn total(&self, is_wanted: impl Fn(BitSet<W>) -> bool) -> BigUint {
        let value = |number: &[u64]| {
            BigUint::from_bytes_le(
                &number.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>(),
            )
        };
        self.iter().filter(|&(state, _)| is_wanted(state)).map(|(_, number)| value(number)).sum()
    }
}

fn add(sum: &mut [u64], number: &[u64]) {
    let mut carry = false;
    for (place, limb) in sum.iter_mut().enumerate() {
        (*limb, carry) = limb.carrying_add(number.get(place).copied().unwrap_or(0), carry);
    }
}
