//! Carries the states across the board, within the memory ceiling.
//!
//! States wait at their first undecided place, and the earliest place goes next, so that all the ways
//! to reach a state are in before it is merged. A large set of them is divided by hash into pieces
//! that fit the processor's cache, which the threads share out. When the waiting states outgrow the
//! memory that is left, parts are set aside and scanned later by themselves. The counts simply add
//! up, so that loses merging and nothing else.

use std::sync::Mutex;

use num_bigint::BigUint;

use super::super::bit_set::BitSet;
use super::super::profile::Profile;
use super::batch::Batch;
use super::progress::ProgressEstimate;
use super::step::{Step, with_words};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation, locked};

const LARGEST_PART: usize = 1 << 14;
const SMALLEST_PART: usize = 4;
/// It is merged, looked ahead from and moved on.
const STEPS_FOR_A_STATE: usize = 32;

/// Counts the ways to finish a profile, and can pause between two places.
pub(super) trait Scan: Send {
    /// The number, unless the pace is spent first. `report` is told about what share of the work is
    /// done, or 0 if there is no telling.
    fn resume(&mut self, pace: &Pace<'_>, report: &dyn Fn(f64)) -> Result<Option<BigUint>, Stop>;
}

pub(super) fn start<'a>(
    profile: Profile<'a>,
    context: &'a Context,
) -> Result<Box<dyn Scan + 'a>, Stop> {
    let progress = Some(ProgressEstimate::new(profile.span, profile.place_count()));
    with_words!(profile, W => {
        let mut start = Batch::<W>::with_capacity(1, 1);
        start.push(BitSet::EMPTY, &[1]);
        let (waiting, aside, memory) = (Vec::new(), Vec::new(), context.reserve(0)?);
        let mut store = Store { waiting, waiting_bytes: 0, aside, bytes: 0, memory };
        store.add_waiting(vec![(0, start)])?;
        Ok(Box::new(ScanOf { profile, store, total: BigUint::ZERO, progress, context }))
    })
}

struct ScanOf<'a, const W: usize> {
    profile: Profile<'a>,
    store: Store<'a, W>,
    total: BigUint,
    /// Until states are set aside, which may multiply the work by any factor.
    progress: Option<ProgressEstimate>,
    context: &'a Context,
}

impl<const W: usize> Scan for ScanOf<'_, W> {
    fn resume(&mut self, pace: &Pace<'_>, report: &dyn Fn(f64)) -> Result<Option<BigUint>, Stop> {
        let Self { profile, store, total, progress, context } = self;
        let end = profile.place_count();
        while !pace.is_spent() {
            let Some((place, batches)) = store.take_next() else { return Ok(Some(total.clone())) };
            let (states, _) = Batch::extent(&batches);
            pace.spend(STEPS_FOR_A_STATE * states + profile.span as usize)?;
            report(progress.as_mut().map_or(0.0, |progress| progress.after(place, states)));
            if place == end {
                let is_complete = |state: BitSet<W>| profile.area_owed(&state.0) == 0;
                *total += batches.iter().map(|batch| batch.total(is_complete)).sum::<BigUint>();
                store.release(&batches)?;
            } else {
                let mut step = Step::new(profile, place);
                if states >= Step::<W>::states_worth_a_look_ahead(profile) {
                    step.look_ahead(profile);
                }
                advance(&step, profile, batches, store, context)?;
                progress.take_if(|_| !store.aside.is_empty());
            }
        }
        Ok(None)
    }
}

/// Takes the states at one place onward, or as many as there is memory for.
fn advance<const W: usize>(
    step: &Step<W>,
    profile: &Profile<'_>,
    batches: Vec<Batch<W>>,
    store: &mut Store<'_, W>,
    context: &Context,
) -> Result<(), Stop> {
    let (count, width) = Batch::extent(&batches);
    let bytes_for_a_state = Batch::<W>::entry_bytes(width + 1) * (step.moves.ways.len() + 4);
    let affordable = context.memory_left() / 4 / context.threads / bytes_for_a_state;
    let part_count = count.div_ceil(affordable.clamp(SMALLEST_PART, LARGEST_PART));
    if part_count == 1 {
        store.release(&batches)?;
        return store.add_waiting(step.advance(profile, &Batch::merged(&batches)));
    }
    let parts = store.split(batches, part_count)?;
    let shared = Mutex::new((parts, &mut *store));
    let next_part = || {
        let (parts, store) = &mut *locked(&shared);
        let has_room = store.waiting_bytes < context.memory_left() || parts.len() == part_count;
        parts.pop_if(|_| has_room).map(|part| [part])
    };
    let endings = context.on_each_thread(|_| {
        while let Some(part) = next_part() {
            context.check()?;
            let following = step.advance(profile, &Batch::merged(&part));
            let (_, store) = &mut *locked(&shared);
            store.release(&part)?;
            store.add_waiting(following)?;
        }
        Ok(())
    });
    let left = std::mem::take(&mut locked(&shared).0);
    store.aside.extend(left.into_iter().map(|part| (step.place, part)));
    endings.into_iter().collect()
}

/// Every state that is yet to be advanced, and the memory that they take.
struct Store<'a, const W: usize> {
    /// By place, the earliest last.
    waiting: Vec<(u32, Vec<Batch<W>>)>,
    waiting_bytes: usize,
    /// With their places, which ascend. The last comes back first, as in a depth-first search.
    aside: Vec<(u32, Batch<W>)>,
    /// Of the batches here, and of those taken out and not yet released.
    bytes: usize,
    memory: Reservation<'a>,
}

impl<const W: usize> Store<'_, W> {
    fn take_next(&mut self) -> Option<(u32, Vec<Batch<W>>)> {
        if let Some((place, batches)) = self.waiting.pop() {
            self.waiting_bytes -= bytes_of(&batches);
            return Some((place, batches));
        }
        let place = self.aside.last()?.0;
        let first = self.aside.partition_point(|&(other, _)| other < place);
        Some((place, self.aside.drain(first..).map(|(_, batch)| batch).collect()))
    }

    fn add_waiting(&mut self, batches: Vec<(u32, Batch<W>)>) -> Result<(), Stop> {
        for (place, batch) in batches {
            self.bytes += batch.bytes();
            self.waiting_bytes += batch.bytes();
            match self.waiting.binary_search_by(|(other, _)| place.cmp(other)) {
                Ok(index) => self.waiting[index].1.push(batch),
                Err(index) => self.waiting.insert(index, (place, vec![batch])),
            }
        }
        self.memory.resize(self.bytes)
    }

    fn release(&mut self, batches: &[Batch<W>]) -> Result<(), Stop> {
        self.bytes -= bytes_of(batches);
        self.memory.resize(self.bytes)
    }

    fn split(&mut self, batches: Vec<Batch<W>>, parts: usize) -> Result<Vec<Batch<W>>, Stop> {
        let before = bytes_of(&batches);
        self.memory.resize(self.bytes + before)?;
        let parts = Batch::split(batches, parts);
        self.bytes = self.bytes - before + bytes_of(&parts);
        self.memory.resize(self.bytes).map(|()| parts)
    }
}

fn bytes_of<const W: usize>(batches: &[Batch<W>]) -> usize {
    batches.iter().map(Batch::bytes).sum()
}
