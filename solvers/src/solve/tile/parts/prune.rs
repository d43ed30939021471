//! Drops the entries of a table that have shut a required item in, and those that others dominate.
//!
//! An item that an entry leaves is of use only if some option outside the cluster still fits over it.
//! Entries are compared by those items alone, which makes far more of them comparable.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::part::Part;
use super::semiring::Semiring;
use crate::model::Stop;
use crate::solve::dynamic::Decomposition;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort;

/// The items that a cluster shares with the rest, as the bits of a key.
#[derive(Clone, Copy)]
pub(super) struct Boundary {
    pub all: u128,
    pub required: u128,
}

pub(super) struct Pruner {
    /// For each cluster, the places of its options in an order in which they stand together.
    spans: Vec<Range<u32>>,
    step: i64,
    /// What giving up any one option costs at most, if that can always be done.
    price: Option<i64>,
}

impl Pruner {
    pub fn new(part: &Part<'_>, decomposition: &Decomposition) -> Self {
        let gains = part.labels.iter().map(|label| label.gain);
        let price = part.is_packing().then(|| gains.fold(part.step, i64::max));
        Self { spans: spans(decomposition), step: part.step, price }
    }

    /// The sets of the items of a cluster's boundary that the options outside it take.
    pub fn reaches(
        &self,
        part: &Part<'_>,
        cluster: u32,
        boundary: &[u32],
        bits: &[u8],
        pace: &mut Pace<'_>,
    ) -> Result<Vec<u128>, Stop> {
        let (inside, mut entries) = (&self.spans[cluster as usize], Vec::new());
        for &item in boundary {
            let is_outside = |&&option: &&u32| !inside.contains(&self.spans[option as usize].start);
            let options = part.items[item].iter().filter(is_outside);
            entries.extend(options.map(|&it| u64::from(it) << 8 | u64::from(bits[item as usize])));
        }
        entries.sort_unstable();
        let mask = |option: &[u64]| option.iter().map(|entry| 1 << (entry & 0xff)).sum::<u128>();
        let mut masks = Vec::from_iter(entries.chunk_by(|a, b| a >> 8 == b >> 8).map(mask));
        sort(&mut masks);
        masks.dedup();
        // A set tells nothing more if smaller ones add up to it.
        let mut kept = Vec::<u128>::new();
        for &mask in &masks {
            let within = kept.iter().filter(|&&other| other & !mask == 0);
            if within.fold(0, |all, other| all | other) != mask {
                kept.push(mask);
            }
        }
        pace.step(24 * entries.len() + masks.len() * kept.len() / 2)?;
        Ok(kept)
    }

    /// Says whether it was done before the pace had so many steps.
    pub fn prune<T: Semiring>(
        &self,
        entries: &mut FxHashMap<u128, T>,
        reaches: &[u128],
        Boundary { all, required }: Boundary,
        counters: u128,
        last_step: u64,
        pace: &mut Pace<'_>,
    ) -> Result<bool, Stop> {
        pace.step(entries.len() * (24 + reaches.len()))?;
        let usable = |key: u128| {
            reaches.iter().fold(0, |all, &mask| all | if mask & key == 0 { mask } else { 0 })
        };
        let mut left = Vec::from_iter(entries.drain().filter_map(|(key, value)| {
            let usable = usable(key);
            (required & !(key | usable) == 0).then_some((key, usable & !required, value))
        }));
        let is_done = all == required
            || T::drop_dominated(
                &mut left,
                required | counters,
                self.step,
                self.price,
                last_step,
                pace,
            )?;
        entries.shrink_to(2 * left.len());
        entries.extend(left.into_iter().map(|(key, _, value)| (key, value)));
        Ok(is_done)
    }
}

fn spans(decomposition: &Decomposition) -> Vec<Range<u32>> {
    let Decomposition { merges, boundaries, .. } = decomposition;
    let (options, mut spans) = (boundaries.len() - merges.len(), vec![0..1; boundaries.len()]);
    for (union, pair) in (options..).zip(merges) {
        spans[union] = 0..pair.iter().map(|&cluster| spans[cluster as usize].end).sum();
    }
    for (place, &[one, other]) in merges.iter().enumerate().rev() {
        let Range { start, end } = spans[options + place];
        let middle = start + spans[one as usize].end;
        (spans[one as usize], spans[other as usize]) = (start..middle, middle..end);
    }
    spans
}
