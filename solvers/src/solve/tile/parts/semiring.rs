//! What a table keeps of a set of choices: the two semirings of the dynamic program.

use num_bigint::BigUint;

use crate::model::Stop;
use crate::solve::dynamic::pareto::{self, Entry};
use crate::solve::dynamic::trail::{NOTHING, Step, Trail};
use crate::solve::pace::Pace;

pub(super) trait Semiring: Sized {
    type Answer;
    /// Whether no entry can dominate another.
    const KEEPS_ALL: bool;

    /// Of choosing no option.
    fn nothing() -> Self;
    fn of(option: u32, gain: i64) -> Self;
    /// Of one choice from each.
    fn joined(&self, other: &Self) -> Self;
    /// Becomes that of one choice from either.
    fn absorb(&mut self, other: Self);
    fn answer(values: impl Iterator<Item = Self>, trail: &Trail) -> Self::Answer;

    fn heap_bytes(&self) -> usize {
        0
    }

    /// Notes on the trail how the new ones came about.
    fn note<'t>(_tallies: impl Iterator<Item = &'t mut Self>, _trail: &mut Trail)
    where
        Self: 't,
    {
    }

    fn step(&mut self) -> Option<&mut Step> {
        None
    }

    /// Each entry is its key, the optional items that it leaves in use, and its value. Only those
    /// that agree in the bits of `alike` are compared. Says whether it was done before the pace had
    /// so many steps.
    fn drop_dominated(
        _entries: &mut Vec<(u128, u128, Self)>,
        _alike: u128,
        _step: i64,
        _price: Option<i64>,
        _last_step: u64,
        _pace: &mut Pace<'_>,
    ) -> Result<bool, Stop> {
        Ok(true)
    }
}

/// The number of choices.
impl Semiring for BigUint {
    type Answer = Self;
    const KEEPS_ALL: bool = true;

    fn nothing() -> Self {
        1_u8.into()
    }

    fn of(_: u32, _: i64) -> Self {
        Self::nothing()
    }

    fn joined(&self, other: &Self) -> Self {
        self * other
    }

    fn absorb(&mut self, other: Self) {
        *self += other;
    }

    fn answer(values: impl Iterator<Item = Self>, _: &Trail) -> Self {
        values.sum()
    }

    fn heap_bytes(&self) -> usize {
        32 + self.bits() as usize / 8
    }
}

/// The choice that gains most.
#[derive(Clone, Copy)]
pub(super) struct Best {
    gain: i64,
    /// The two that it was joined from. Once it is on the trail, the second is nothing.
    steps: [Step; 2],
}

impl Semiring for Best {
    /// The options of a best solution, if there is any.
    type Answer = Option<Vec<u32>>;
    const KEEPS_ALL: bool = false;

    fn nothing() -> Self {
        Self::of(NOTHING, 0)
    }

    fn of(option: u32, gain: i64) -> Self {
        Self { gain, steps: [option, NOTHING] }
    }

    fn joined(&self, other: &Self) -> Self {
        Self { gain: self.gain + other.gain, steps: [self.steps[0], other.steps[0]] }
    }

    fn absorb(&mut self, other: Self) {
        if other.gain > self.gain {
            *self = other;
        }
    }

    fn answer(values: impl Iterator<Item = Self>, trail: &Trail) -> Self::Answer {
        values.max_by_key(|best| best.gain).map(|best| trail.columns_of(best.steps[0]))
    }

    fn note<'t>(values: impl Iterator<Item = &'t mut Self>, trail: &mut Trail) {
        values.for_each(|best| best.steps = [trail.join(best.steps), NOTHING]);
    }

    fn step(&mut self) -> Option<&mut Step> {
        Some(&mut self.steps[0])
    }

    fn drop_dominated(
        entries: &mut Vec<(u128, u128, Self)>,
        alike: u128,
        step: i64,
        price: Option<i64>,
        last_step: u64,
        pace: &mut Pace<'_>,
    ) -> Result<bool, Stop> {
        let mates = std::array::from_fn(|bit| 1 << bit);
        let price = price.and_then(|price| (price / step).try_into().ok()).unwrap_or(u32::MAX);
        entries.sort_unstable_by_key(|&(key, ..)| key & alike);
        let mut kept = Vec::new();
        for group in entries.chunk_by(|a, b| (a.0 ^ b.0) & alike == 0) {
            let most = group.iter().map(|(.., best)| best.gain).max().unwrap_or(0);
            let entry = |(place, &(_, covered, best)): (u32, &(u128, u128, Self))| {
                Some(Entry {
                    covered,
                    cost: ((most - best.gain) / step).try_into().ok()?,
                    step: place,
                })
            };
            match (0..).zip(group).map(entry).collect::<Option<Vec<_>>>() {
                Some(mut front) if group.len() > 1 => {
                    if !pareto::filter(&mut front, &mates, price, last_step, pace)? {
                        return Ok(false);
                    }
                    kept.extend(front.iter().map(|entry| group[entry.step as usize]));
                }
                _ => kept.extend(group),
            }
        }
        *entries = kept;
        Ok(true)
    }
}
