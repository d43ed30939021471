//! Seeded random numbers that are the same on every machine.
//!
//! `fastrand` draws a `usize` from 32 bits or from 64, as the machine has them, so a browser would
//! choose other challenges than the command. These draws always take 64.

use std::ops::{Deref, DerefMut, RangeTo};

pub(super) struct Rng(fastrand::Rng);

impl Rng {
    pub fn with_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    #[inline]
    pub fn usize(&mut self, range: RangeTo<usize>) -> usize {
        self.0.u64(..range.end as u64) as usize
    }

    #[inline]
    pub fn choice<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.usize(..items.len())])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for place in 1..items.len() {
            items.swap(place, self.usize(..place + 1));
        }
    }
}

/// The draws of a fixed width are `fastrand`'s own.
impl Deref for Rng {
    type Target = fastrand::Rng;

    fn deref(&self) -> &fastrand::Rng {
        &self.0
    }
}

impl DerefMut for Rng {
    fn deref_mut(&mut self) -> &mut fastrand::Rng {
        &mut self.0
    }
}
