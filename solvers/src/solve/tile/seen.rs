//! Remembers what a list has shown, so that nothing is shown twice.

use rustc_hash::FxHashSet;

use crate::model::Stop;
use crate::solve::{Context, Reservation};

/// Orbits of tilings, each by its canonical form. Without symmetries, that is the sorted tiling.
pub(super) struct SeenOrbits<'a> {
    forms: FxHashSet<Vec<u32>>,
    /// What the forms take, unless their memory was claimed beforehand.
    bytes: Option<usize>,
    memory: Reservation<'a>,
}

impl<'a> SeenOrbits<'a> {
    /// Claims memory as it grows.
    pub fn new(context: &'a Context) -> Result<Self, Stop> {
        Ok(Self { forms: FxHashSet::default(), bytes: Some(0), memory: context.reserve(0)? })
    }

    /// Claims room now for so many forms of this length, unless that is much of the memory.
    pub fn with_room_for(count: u64, length: usize, context: &'a Context) -> Option<Self> {
        let bytes = usize::try_from(count).ok()?.checked_mul(bytes_for(length))?;
        let memory = context.reserve(bytes).ok().filter(|_| bytes <= context.memory_left())?;
        Some(Self { forms: FxHashSet::default(), bytes: None, memory })
    }

    pub fn len(&self) -> usize {
        self.forms.len()
    }

    pub fn contains(&self, form: &[u32]) -> bool {
        self.forms.contains(form)
    }

    /// Says whether the orbit is new.
    pub fn insert(&mut self, form: Vec<u32>) -> Result<bool, Stop> {
        let size = bytes_for(form.len());
        let is_new = self.forms.insert(form);
        if is_new && let Some(bytes) = &mut self.bytes {
            *bytes += size;
            self.memory.resize(*bytes)?;
        }
        Ok(is_new)
    }
}

/// Of one form, with its part of the hash table.
fn bytes_for(length: usize) -> usize {
    3 * size_of::<Vec<u32>>() + length * size_of::<u32>()
}
