//! The table of one cluster: for sets of rows on its boundary, the fewest of its columns that cover
//! them and every row within.

use rustc_hash::FxHashMap;

use crate::model::Stop;
use crate::solve::Reservation;
use crate::solve::dynamic::pareto::Entry;
use crate::solve::dynamic::trail::{Step, Trail};
use crate::solve::dynamic::{Rows, STEPS_FOR_A_PAIR};
use crate::solve::pace::Pace;

/// The pairs of entries from two tables that together cover the rows that their merge closes.
pub(super) struct Join<'t, R> {
    /// Each table, in runs that cover the same of those rows.
    runs: [Vec<&'t [Entry<R>]>; 2],
    closing: R,
}

impl<'t, R: Rows> Join<'t, R> {
    pub fn new(small: &'t mut [Entry<R>], large: &'t mut [Entry<R>], closing: R) -> Self {
        let runs = [small, large].map(|table| {
            table.sort_by_key(|entry| entry.covered & closing);
            table.chunk_by(|a, b| ((a.covered ^ b.covered) & closing).is_empty()).collect()
        });
        Self { runs, closing }
    }

    /// About how many steps it takes, or some number above the limit.
    pub fn work(&self, limit: u64) -> u64 {
        let comparisons = self.runs[0].len() as u64 * self.runs[1].len() as u64 / 2;
        if comparisons > limit {
            return comparisons;
        }
        let pairs = self.fitting_runs().map(|(one, other)| one.len() as u64 * other.len() as u64);
        comparisons + STEPS_FOR_A_PAIR as u64 * pairs.sum::<u64>()
    }

    fn fitting_runs(&self) -> impl Iterator<Item = (&'t [Entry<R>], &'t [Entry<R>])> {
        self.runs[0].iter().flat_map(move |&one| {
            let wanted = self.closing & !one[0].covered;
            let others =
                self.runs[1].iter().filter(move |other| (wanted & !other[0].covered).is_empty());
            others.map(move |&other| (one, other))
        })
    }

    /// The cheapest pair for each set of the other rows.
    pub fn run(
        &self,
        memory: &mut Reservation<'_>,
        pace: &mut Pace<'_>,
    ) -> Result<Joined<R>, Stop> {
        let expected = self.runs[1].iter().map(|run| run.len()).sum();
        memory.resize(expected * bytes_for_an_entry::<R>())?;
        let mut best = FxHashMap::with_capacity_and_hasher(expected, Default::default());
        pace.step(self.runs[0].len() * self.runs[1].len())?;
        for (ones, others) in self.fitting_runs() {
            for one in ones {
                if best.len() + others.len() > best.capacity() {
                    memory.resize(2 * (best.len() + others.len()) * bytes_for_an_entry::<R>())?;
                }
                for other in others {
                    let covered = (one.covered | other.covered) & !self.closing;
                    let pair = (one.cost + other.cost, [one.step, other.step]);
                    let known = best.entry(covered).or_insert(pair);
                    if pair.0 < known.0 {
                        *known = pair;
                    }
                }
                pace.step(STEPS_FOR_A_PAIR * others.len())?;
            }
        }
        let numbered = (0..).zip(best);
        let (entries, pairs) = numbered
            .map(|(step, (covered, (cost, pair)))| (Entry { covered, cost, step }, pair))
            .unzip();
        Ok(Joined { entries, pairs })
    }
}

/// In the hash table, which may be half empty, and in the lists made of it.
const fn bytes_for_an_entry<R>() -> usize {
    4 * size_of::<Entry<R>>() + 24
}

/// A new table, of whose entries most will be dropped.
pub(super) struct Joined<R> {
    /// Each one's step is its place in `pairs`.
    pub entries: Vec<Entry<R>>,
    pairs: Vec<[Step; 2]>,
}

impl<R> Joined<R> {
    /// Notes how the entries that are left came about.
    pub fn finish(mut self, trail: &mut Trail) -> Vec<Entry<R>> {
        for entry in &mut self.entries {
            entry.step = trail.join(self.pairs[entry.step as usize]);
        }
        self.entries.shrink_to_fit();
        self.entries
    }
}
