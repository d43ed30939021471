use super::super::exact_cover::Supply;

/// The copies used of one piece, as a field in one word of a state. For a piece without a limit it
/// stops at the least that are needed, since more makes no difference.
pub(in super::super) struct Counter {
    pub piece: u32,
    pub supply: Supply,
    /// The cells of one copy of each piece that it serves.
    pub(super) area: u64,
    /// Its lowest bit in a state.
    pub(super) start: usize,
    pub(super) bits: u32,
}

impl Counter {
    pub fn bits_for(supply: Supply) -> u32 {
        u32::BITS - if supply.is_limited { supply.most } else { supply.least }.leading_zeros()
    }

    /// A counter that serves so many pieces, in the bits after the last one's.
    pub(super) fn after(last: Option<&Self>, piece: u32, supply: Supply, pieces: u64) -> Self {
        let bits = Self::bits_for(supply).max(1);
        let end = last.map_or(0, |last| last.start + last.bits as usize);
        let start = if end % 64 + bits as usize > 64 { end.next_multiple_of(64) } else { end };
        Self { piece, supply, area: u64::from(supply.area) * pieces, start, bits }
    }

    #[inline]
    pub fn used(&self, state: &[u64]) -> u32 {
        (state[self.start / 64] >> (self.start % 64) & ((1 << self.bits) - 1)) as u32
    }

    /// The copies that must still be laid.
    #[inline]
    pub fn owed(&self, state: &[u64]) -> u32 {
        self.supply.least.saturating_sub(self.used(state))
    }

    #[inline]
    pub fn is_used_up(&self, state: &[u64]) -> bool {
        self.supply.is_limited & (self.used(state) == self.supply.most)
    }

    /// The word to add to and what to add, for so many more copies, unless that is too many.
    #[inline]
    pub(super) fn increment(&self, state: &[u64], copies: u32) -> Option<(usize, u64)> {
        let added = match self.supply.is_limited {
            true => (self.used(state) + copies <= self.supply.most).then_some(copies)?,
            false => copies.min(self.owed(state)),
        };
        Some((self.start / 64, u64::from(added) << (self.start % 64)))
    }
}
