//! Remembers the orbits that a `find` or a short `list` has shown.
//!
//! Where tilings are countless, the search can spend for ever among those that are not canonical.
//! A query with a limit is never sharded, so it may as well take whichever member it meets first.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::opening::Symmetries;
use crate::solve::{Context, Reservation};

pub(super) struct SeenOrbits<'a> {
    least_members: Mutex<FxHashSet<Vec<u32>>>,
    _memory: Reservation<'a>,
}

impl<'a> SeenOrbits<'a> {
    /// Unless so many tilings of so many rows would take much of the memory.
    pub fn new(limit: u64, depth: usize, context: &'a Context) -> Option<Self> {
        let each = 3 * size_of::<Vec<u32>>() + depth * size_of::<u32>();
        let bytes = usize::try_from(limit).ok()?.checked_mul(each)?;
        let _memory = context.reserve(bytes).ok().filter(|_| bytes <= context.memory_left())?;
        Some(Self { least_members: Mutex::default(), _memory })
    }

    /// Whether this is the first tiling of its orbit to be noted. Its rows are in ascending order.
    pub fn note(&self, tiling: &[u32], symmetries: &Symmetries<'_>) -> bool {
        let (mut least, mut image) = (tiling.to_vec(), Vec::new());
        for symmetry in 1..symmetries.order() {
            symmetries.map(symmetry, tiling, &mut image);
            if image < least {
                least.clone_from(&image);
            }
        }
        self.least_members.lock().unwrap_or_else(PoisonError::into_inner).insert(least)
    }
}
