//! The tables for [dynamic programming](crate::solve::dynamic) on a part.
//!
//! A cluster's options can be chosen in many ways. All that the rest depends on is a *key*: the items
//! of the boundary that are taken, and in the highest bits the copies towards each quota. A table has
//! one value of a [`Semiring`] for all the ways that share a key: their number, or the best of them.

use std::collections::hash_map;

use rustc_hash::FxHashMap;

use super::join::{Counters, Join};
use super::part::Part;
use super::prune::{Boundary, Pruner};
use super::semiring::Semiring;
use crate::model::Stop;
use crate::solve::dynamic::trail::Trail;
use crate::solve::dynamic::{Decomposition, Incidence, Merge, STEPS_FOR_A_PAIR, Tables, WIDEST};
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

type Entries<T> = FxHashMap<u128, T>;

pub(super) struct Tabulation<'a, T> {
    decomposition: Decomposition,
    /// Of each item.
    bits: Vec<u8>,
    counters: Counters,
    pruner: Pruner,
    /// For each merge so far, the table of its cluster until that is merged.
    tables: Vec<Table<T>>,
    trail: Trail,
    /// Of the decomposition and the tables.
    bytes: usize,
    memory: Reservation<'a>,
}

struct Table<T> {
    entries: Entries<T>,
    /// How many entries it had when it was last pruned.
    pruned: usize,
    bytes: usize,
}

impl<'a, T: Semiring> Tables<'a> for Tabulation<'a, T> {
    type Matrix = Part<'a>;
    type Answer = T::Answer;

    fn incidence<'m>(part: &'m Part<'a>) -> Incidence<'m> {
        let required = part.is_required.iter().filter(|&&is_required| is_required).count();
        Incidence {
            keeps_all: T::KEEPS_ALL || 2 * required > part.items.len(),
            widest: WIDEST.saturating_sub(Counters::bits_for(&part.quotas)),
            ..Incidence::new(&part.items, &part.options)
        }
    }

    fn new(part: &Part<'a>, plan: Decomposition, context: &'a Context) -> Result<Self, Stop> {
        let bytes = plan.bytes() + part.options.len() * (size_of::<Table<T>>() + 16);
        Ok(Self {
            memory: context.reserve(bytes)?,
            bits: plan.bits(part.items.len()),
            counters: Counters::new(&part.quotas).ok_or(Stop::Memory)?,
            pruner: Pruner::new(part, &plan),
            decomposition: plan,
            tables: Vec::new(),
            trail: Trail::new(part.options.len()),
            bytes,
        })
    }

    fn merge(
        &mut self,
        part: &Part<'a>,
        most_steps: u64,
        last_step: u64,
        pace: &mut Pace<'_>,
    ) -> Result<Merge<T::Answer>, Stop> {
        let union = (part.options.len() + self.tables.len()) as u32;
        let Some(&(mut pair)) = self.decomposition.merges.get(self.tables.len()) else {
            let entries = self.take(part, union - 1).entries.into_iter();
            let met = entries.filter(|&(key, _)| self.counters.are_met(key));
            return Ok(Merge::Done(T::answer(met.map(|(_, value)| value), &self.trail)));
        };
        let size = |cluster: u32| self.table(part, cluster).map_or(0, |it| it.entries.len());
        if size(pair[0]) > size(pair[1]) {
            pair.reverse();
        }
        let [one, other, open] = [pair[0], pair[1], union].map(|it| self.boundary(part, it));
        let closing = (one.all | other.all) & !open.all;
        let [small, mut large] = pair.map(|cluster| self.take(part, cluster));
        let freed = small.bytes + large.bytes;
        let mut scratch = pace.context.reserve(2 * freed)?;
        if closing == 0 && self.table(part, pair[0]).is_none() && small.entries.len() == 2 {
            self.extend(&mut large.entries, &small.entries, pace)?;
        } else {
            let owed = (one.required | other.required) & closing;
            let join = Join::new(&small.entries, &large.entries, one.all & other.all, owed);
            let work = join.work(most_steps.min(last_step.saturating_sub(pace.steps())));
            if pace.steps() + work > last_step {
                return Ok(Merge::TooSlow);
            } else if work > most_steps {
                self.put_back(part, pair, [small, large]);
                return Ok(Merge::Needs(work));
            }
            let bytes = bytes_for_an_entry(&large.entries) + bytes_for_an_entry(&small.entries);
            let mut reserve = |entries: usize| scratch.resize(2 * (freed + entries * bytes));
            large.entries = self.joined(&join, closing, &mut reserve, pace)?;
        }
        pace.step(200)?;
        let size = large.entries.len();
        if size > large.pruned + large.pruned / 2 + 4 && !(T::KEEPS_ALL && open.required == 0) {
            let items = &self.decomposition.boundaries[union as usize];
            let reaches = self.pruner.reaches(part, union, items, &self.bits, pace)?;
            let (entries, counters) = (&mut large.entries, self.counters.mask);
            if !self.pruner.prune(entries, &reaches, open, counters, last_step, pace)? {
                return Ok(Merge::TooSlow);
            }
            large.pruned = large.entries.len();
        }
        if pace.steps() > last_step {
            return Ok(Merge::TooSlow);
        } else if large.entries.is_empty() {
            return Ok(Merge::Done(T::answer(std::iter::empty(), &self.trail)));
        } else if !self.trail.has_room_for(size) {
            return Err(Stop::Memory);
        }
        T::note(large.entries.values_mut(), &mut self.trail);
        large.pruned = large.pruned.min(large.entries.len());
        large.bytes = large.entries.capacity() * bytes_for_an_entry(&large.entries);
        self.bytes = self.bytes + large.bytes - freed;
        self.tables.push(large);
        if self.trail.is_cluttered() {
            let values = self.tables.iter_mut().flat_map(|table| table.entries.values_mut());
            self.trail.collect_garbage(values.filter_map(T::step).collect());
        }
        drop(scratch);
        let bytes = self.bytes + self.trail.bytes();
        self.memory.resize(bytes)?;
        // The methods that take turns with it may be the only ones that can finish.
        if bytes > pace.context.memory_left() {
            return Err(Stop::Memory);
        }
        Ok(Merge::Made)
    }
}

impl<T: Semiring> Tabulation<'_, T> {
    /// That of a cluster of several options.
    fn table(&self, part: &Part<'_>, cluster: u32) -> Option<&Table<T>> {
        (cluster as usize).checked_sub(part.options.len()).map(|place| &self.tables[place])
    }

    fn take(&mut self, part: &Part<'_>, cluster: u32) -> Table<T> {
        let mut table = Table { entries: Entries::default(), pruned: 2, bytes: 0 };
        if let Some(place) = (cluster as usize).checked_sub(part.options.len()) {
            return std::mem::replace(&mut self.tables[place], table);
        }
        let is_its_own =
            |&item: &u32| part.is_required[item as usize] && part.items[item].len() == 1;
        if !part.options[cluster].iter().any(is_its_own) {
            table.entries.insert(0, T::nothing());
        }
        let label = part.label(cluster);
        let key = self.boundary(part, cluster).all | self.counters.key_of(label);
        add(&mut table.entries, key, T::of(cluster, label.gain));
        table
    }

    fn put_back(&mut self, part: &Part<'_>, clusters: [u32; 2], tables: [Table<T>; 2]) {
        for (cluster, table) in clusters.into_iter().zip(tables) {
            if let Some(place) = (cluster as usize).checked_sub(part.options.len()) {
                self.tables[place] = table;
            }
        }
    }

    fn boundary(&self, part: &Part<'_>, cluster: u32) -> Boundary {
        let mut boundary = Boundary { all: 0, required: 0 };
        for &item in &self.decomposition.boundaries[cluster as usize] {
            let bit = self.bits[item as usize];
            boundary.all |= 1 << bit;
            boundary.required |= u128::from(part.is_required[item as usize]) << bit;
        }
        boundary
    }

    /// The entries of a join, without the items that it closes. `reserve` is told their number.
    fn joined(
        &self,
        join: &Join<'_, T>,
        closing: u128,
        reserve: &mut dyn FnMut(usize) -> Result<(), Stop>,
        pace: &mut Pace<'_>,
    ) -> Result<Entries<T>, Stop> {
        let mut joined = Entries::with_capacity_and_hasher(join.larger_size(), Default::default());
        pace.step(join.overhead())?;
        for (ones, others) in join.fitting_runs() {
            for &(key, value) in ones {
                if joined.len() + others.len() > joined.capacity() {
                    reserve(joined.len() + others.len())?;
                }
                for &(other_key, other_value) in others {
                    if let Some(key) = self.counters.joined(key, other_key) {
                        add(&mut joined, key & !closing, value.joined(other_value));
                    }
                }
                pace.step(2 * STEPS_FOR_A_PAIR * others.len())?;
            }
        }
        Ok(joined)
    }

    /// Joins in place with the table of one option, which may be left out.
    fn extend(
        &self,
        entries: &mut Entries<T>,
        option: &Entries<T>,
        pace: &mut Pace<'_>,
    ) -> Result<(), Stop> {
        let Some((&own, own_value)) = option.iter().find(|&(&key, _)| key != 0) else {
            return Ok(());
        };
        let items = own & !self.counters.mask;
        let fitting = entries.iter().filter(|&(key, _)| key & items == 0);
        let longer = Vec::from_iter(fitting.filter_map(|(&key, value)| {
            Some((self.counters.joined(key, own)?, value.joined(own_value)))
        }));
        pace.step(4 * entries.len() + 2 * STEPS_FOR_A_PAIR * longer.len())?;
        longer.into_iter().for_each(|(key, value)| add(entries, key, value));
        Ok(())
    }
}

#[inline]
fn add<T: Semiring>(entries: &mut Entries<T>, key: u128, value: T) {
    match entries.entry(key) {
        hash_map::Entry::Occupied(known) => known.into_mut().absorb(value),
        hash_map::Entry::Vacant(place) => _ = place.insert(value),
    }
}

/// With the slack of the hash table.
fn bytes_for_an_entry<T: Semiring>(entries: &Entries<T>) -> usize {
    size_of::<(u128, T)>() * 5 / 4 + entries.values().next().map_or(0, T::heap_bytes)
}
