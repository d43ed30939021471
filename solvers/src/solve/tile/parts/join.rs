//! Which entries of two tables go together, and the key that they make.

use rustc_hash::FxHashMap;

use super::part::{Label, Quota};
use crate::solve::dynamic::{STEPS_FOR_A_PAIR, WIDEST};

/// Entries that take the same of the items that the two tables share.
type Run<'j, 't, T> = &'j [(u128, &'t T)];

/// The pairs of entries that take no item twice, and together all that is owed.
pub(super) struct Join<'t, T> {
    /// Each table, in the order of what it takes of the owed items and then of the shared ones.
    sides: [Vec<(u128, &'t T)>; 2],
    shared: u128,
    owed: u128,
}

impl<'t, T> Join<'t, T> {
    pub fn new(
        small: &'t FxHashMap<u128, T>,
        large: &'t FxHashMap<u128, T>,
        shared: u128,
        owed: u128,
    ) -> Self {
        let sides = [small, large].map(|table| {
            let mut side = Vec::from_iter(table.iter().map(|(&key, value)| (key, value)));
            if small.len() > 2 {
                side.sort_unstable_by_key(|&(key, _)| (key & owed, key & shared));
            }
            side
        });
        Self { sides, shared, owed }
    }

    pub fn larger_size(&self) -> usize {
        self.sides[1].len()
    }

    /// The steps of sorting and of finding the runs that fit.
    pub fn overhead(&self) -> usize {
        let [small, large] = &self.sides;
        let sorting = if small.len() > 2 { 32 } else { 4 };
        sorting * (small.len() + large.len()) + self.comparisons()
    }

    /// About how many steps it takes, or some number above the limit.
    pub fn work(&self, limit: u64) -> u64 {
        let overhead = self.overhead() as u64;
        if overhead > limit {
            return overhead;
        }
        let pairs = self.fitting_runs().map(|(one, other)| one.len() as u64 * other.len() as u64);
        overhead + 2 * STEPS_FOR_A_PAIR as u64 * pairs.sum::<u64>()
    }

    fn runs<'j>(&'j self, side: Run<'j, 't, T>) -> impl Iterator<Item = Run<'j, 't, T>> {
        side.chunk_by(|a, b| (a.0 ^ b.0) & self.shared == 0)
    }

    /// Of the large table, those that take just the owed items that this key does not.
    fn candidates(&self, key: u128) -> Run<'_, 't, T> {
        let ([small, large], wanted) = (&self.sides, self.owed & !key);
        if small.len() <= 2 {
            return large;
        }
        let rest = &large[large.partition_point(|&(other, _)| other & self.owed < wanted)..];
        &rest[..rest.partition_point(|&(other, _)| other & self.owed == wanted)]
    }

    fn comparisons(&self) -> usize {
        2 * self.runs(&self.sides[0]).map(|run| self.candidates(run[0].0).len()).sum::<usize>()
    }

    pub fn fitting_runs(&self) -> impl Iterator<Item = (Run<'_, 't, T>, Run<'_, 't, T>)> {
        self.runs(&self.sides[0]).flat_map(move |one| {
            let key = one[0].0;
            let fits = move |other: &Run<'_, 't, T>| {
                key & other[0].0 & self.shared == 0 && self.owed & !(key | other[0].0) == 0
            };
            self.runs(self.candidates(key)).filter(fits).map(move |other| (one, other))
        })
    }
}

/// The fields of a key that count the copies towards each quota. Without a limit a field stops at
/// the least that are needed, since more makes no difference.
pub(super) struct Counters {
    /// Each with its lowest bit.
    fields: Vec<(Quota, u32)>,
    pub mask: u128,
}

impl Counters {
    pub fn bits_for(quotas: &[Quota]) -> usize {
        quotas.iter().map(|&quota| bits(quota) as usize).sum()
    }

    /// Unless they would fill a key.
    pub fn new(quotas: &[Quota]) -> Option<Self> {
        let first = WIDEST.checked_sub(Self::bits_for(quotas))? as u32;
        let mut start = first;
        let field = |&quota: &Quota| {
            start += bits(quota);
            (quota, start - bits(quota))
        };
        Some(Self {
            fields: quotas.iter().map(field).collect(),
            mask: u128::MAX.unbounded_shl(first),
        })
    }

    /// Of one option, for which its quota has room.
    pub fn key_of(&self, label: Label) -> u128 {
        label.quota.map_or(0, |quota| {
            let (Quota { least, most }, start) = self.fields[quota as usize];
            u128::from(label.copies.min(most.unwrap_or(least))) << start
        })
    }

    /// The key of two entries together, unless they have too many copies.
    #[inline]
    pub fn joined(&self, one: u128, other: u128) -> Option<u128> {
        if one & self.mask == 0 || other & self.mask == 0 {
            return Some(one | other);
        }
        self.fields.iter().try_fold((one | other) & !self.mask, |key, &(quota, start)| {
            let sum = used(one, quota, start) + used(other, quota, start);
            let sum = quota
                .most
                .map_or(Some(sum.min(quota.least)), |most| (sum <= most).then_some(sum))?;
            Some(key | u128::from(sum) << start)
        })
    }

    pub fn are_met(&self, key: u128) -> bool {
        self.fields.iter().all(|&(quota, start)| used(key, quota, start) >= quota.least)
    }
}

fn bits(quota: Quota) -> u32 {
    quota.most.unwrap_or(quota.least).max(1).ilog2() + 1
}

#[inline]
fn used(key: u128, quota: Quota, start: u32) -> u32 {
    (key >> start) as u32 & u32::MAX >> (u32::BITS - bits(quota))
}
