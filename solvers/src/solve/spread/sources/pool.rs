//! The targets that stand in for all of them.
//!
//! One flood backwards from a target finds the sites that reach it. They are
//! kept nearest first, and the target's row for any number of ticks is then a prefix of its list.

use std::sync::{Mutex, PoisonError};

use super::shortlist::shortlist;
use crate::model::Stop;
use crate::model::spread::{NEVER, Tick};
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::spread::cover::{Matrix, SetCover};
use crate::solve::spread::flood::Flood;
use crate::solve::spread::numbering::{DROPPED, marked, new_numbers};
use crate::solve::spread::survey::Survey;
use crate::solve::{Context, Reservation, locked};

/// All the targets are pooled if their floods reach no more cells than this on average, and in all.
const SHORT_REACH: usize = 160;
const MOST_REACHED: usize = 1 << 25;
const SAMPLED_TARGETS: usize = 8;

pub(super) struct Pool<'a> {
    batches: Vec<Batch<'a>>,
    /// Rows for so many ticks or more are too long to hold them all.
    too_long: Tick,
    is_full: bool,
    site_at: Vec<u32>,
    /// One for each thread, as far as memory allows.
    floods: Vec<Mutex<Flood<'a>>>,
    context: &'a Context,
    _memory: Reservation<'a>,
}

/// The targets that one thread added at one time.
struct Batch<'a> {
    /// For each target, the sites that reach it, nearest first.
    sites: SparseRows,
    /// For each target, the two halves of each tick, and the number of sites that reach it by then.
    counts: SparseRows,
    /// For each target, the tick at which a fixed source reaches it.
    source_ticks: Vec<Tick>,
    memory: Reservation<'a>,
}

impl<'a> Pool<'a> {
    pub fn new(survey: &Survey<'a>, context: &'a Context) -> Result<Self, Stop> {
        let spots = survey.terrain.roles().len();
        let _memory = context.reserve(spots * (size_of::<u32>() + size_of::<bool>()))?;
        let mut floods = vec![Mutex::new(Flood::new(survey.terrain, context)?)];
        while floods.len() < context.threads && context.memory_left() / 4 > 9 * spots * floods.len()
        {
            floods.push(Mutex::new(Flood::new(survey.terrain, context)?));
        }
        Ok(Self {
            batches: Vec::new(),
            too_long: NEVER,
            is_full: false,
            site_at: survey.sites_by_spot(),
            floods,
            context,
            _memory,
        })
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Pools every target if each is within reach of few cells, since then most would join in the
    /// end. Says whether it did so now.
    pub fn fill_if_small(&mut self, survey: &Survey<'_>, most_ticks: Tick) -> Result<bool, Stop> {
        if self.is_full || most_ticks >= self.too_long {
            return Ok(false);
        }
        self.too_long = most_ticks - most_ticks / 4;
        let flood = self.floods[0].get_mut().unwrap_or_else(PoisonError::into_inner);
        let (targets, mut sampled) = (survey.targets().count(), 0);
        for target in survey.targets().step_by(targets / SAMPLED_TARGETS + 1) {
            flood.run_back(target, most_ticks)?;
            sampled += flood.reached().len();
        }
        let reach = sampled / SAMPLED_TARGETS.min(targets.max(1));
        let most = MOST_REACHED.min(self.context.memory_left() / 64);
        if reach > SHORT_REACH || (reach + 8).saturating_mul(targets) > most {
            return Ok(false);
        }
        let (mut batch, mut pace) = (Batch::new(self.context)?, Pace::new(self.context));
        for target in survey.targets() {
            flood.run_back(target, most_ticks)?;
            pace.step(flood.reached().len())?;
            batch.push(flood, survey, &self.site_at)?;
        }
        (self.batches, self.is_full) = (vec![batch], true);
        Ok(true)
    }

    /// Adds targets that the survey's last choice does not reach within `ticks`: the worst one of
    /// each neighbourhood. Their rows will be asked for up to `most_ticks`, which is no less.
    pub fn add_late(
        &mut self,
        survey: &Survey<'_>,
        ticks: Tick,
        most_ticks: Tick,
    ) -> Result<(), Stop> {
        let late = survey.missed_targets().chain(survey.late_targets(ticks));
        let claims = Mutex::new((late, vec![false; self.site_at.len()]));
        let batches = Pace::with_budget(self.context, self.site_at.len() as u64).share(|thread| {
            let mut batch = Batch::new(self.context)?;
            let Some(Ok(mut flood)) = self.floods.get(thread).map(Mutex::lock) else {
                return Ok(batch);
            };
            loop {
                // The threads take turns to claim a neighbourhood, and widen it side by side.
                let mut turn = locked(&claims);
                let (late, is_claimed) = &mut *turn;
                let Some(target) = late.find(|&target| !is_claimed[target as usize]) else {
                    return Ok(batch);
                };
                self.context.check()?;
                flood.run_back(target, ticks / 2)?;
                flood.mark(is_claimed);
                drop(turn);
                flood.widen(most_ticks)?;
                batch.push(&flood, survey, &self.site_at)?;
            }
        });
        batches.into_iter().try_for_each(|batch| batch.map(|batch| self.batches.push(batch)))
    }

    /// Sites that reach within `ticks` every target that the survey's last choice does not, those
    /// for the worst targets first.
    pub fn repair(&mut self, survey: &Survey<'_>, ticks: Tick) -> Result<Vec<u32>, Stop> {
        let flood = self.floods[0].get_mut().unwrap_or_else(PoisonError::into_inner);
        let (mut added, mut is_served) = (Vec::new(), vec![false; self.site_at.len()]);
        for target in survey.missed_targets().chain(survey.late_targets(ticks)) {
            if is_served[target as usize] {
                continue;
            }
            self.context.check()?;
            flood.run_back(
                target,
                if self.site_at[target as usize] == DROPPED { ticks } else { 0 },
            )?;
            let mut sites = flood.reached().iter().map(|&spot| self.site_at[spot as usize]);
            let nearest = sites.find(|&site| site != DROPPED).ok_or(Stop::Unverified)?;
            added.push(nearest);
            flood.run([survey.sites[nearest as usize]], ticks)?;
            flood.mark(&mut is_served);
        }
        Ok(added)
    }

    /// The problem of reaching the pool within `ticks`, with a first cover built on `hint`.
    pub fn problem(
        &self,
        survey: &Survey<'_>,
        ticks: Tick,
        hint: &[u32],
    ) -> Result<SetCover<'a>, Stop> {
        let targets: usize = self.batches.iter().map(|batch| batch.sites.len()).sum();
        let scratch = targets * size_of::<&[u32]>() + survey.sites.len() * 3 * size_of::<u32>();
        let mut memory = self.context.reserve(scratch)?;
        let rows: Vec<&[u32]> = self.batches.iter().flat_map(|batch| batch.rows(ticks)).collect();
        let mut is_kept = shortlist(&rows, survey, &self.site_at, self.context)?;
        hint.iter().for_each(|&site| is_kept[site as usize] = true);
        let kept = marked(&is_kept);
        let columns = new_numbers(&kept, is_kept.len());
        let mut lists = SparseRows::default();
        for row in rows {
            self.context.check()?;
            memory.resize(scratch + lists.bytes() + size_of_val(row))?;
            lists.check_room(row.len())?;
            let row = row.iter().filter(|&&site| is_kept[site as usize]);
            lists.push(row.map(|&site| columns[site as usize]));
        }
        memory.resize(scratch)?;
        let hint: Vec<u32> = hint.iter().map(|&site| columns[site as usize]).collect();
        SetCover::new(Matrix::new(lists, kept.len(), self.context)?, &kept, &hint, self.context)
    }
}

impl<'a> Batch<'a> {
    fn new(context: &'a Context) -> Result<Self, Stop> {
        let (sites, counts) = Default::default();
        Ok(Self { sites, counts, source_ticks: Vec::new(), memory: context.reserve(0)? })
    }

    /// Adds the target that the flood started from.
    fn push(
        &mut self,
        flood: &Flood<'_>,
        survey: &Survey<'_>,
        site_at: &[u32],
    ) -> Result<(), Stop> {
        let held = self.sites.bytes() + self.counts.bytes() + size_of_val(&self.source_ticks[..]);
        let most_sites = flood.reached().len().min(survey.sites.len());
        self.memory.resize(held + (most_sites + 3 * flood.rings().len()) * size_of::<u32>())?;
        self.sites.check_room(most_sites)?;
        self.counts.check_room(3 * flood.rings().len())?;
        let (mut sites, mut counts, mut source_tick) = (Vec::new(), Vec::new(), NEVER);
        let rules = survey.model.rules();
        for (tick, ring) in flood.rings() {
            let known = sites.len();
            for &spot in ring {
                match survey.terrain.role(spot) {
                    role if role.is_source() => source_tick = source_tick.min(tick),
                    role if rules.may_choose(role) => sites.push(site_at[spot as usize]),
                    _ => {}
                }
            }
            if sites.len() > known {
                counts.extend([(tick >> 32) as u32, tick as u32, sites.len() as u32]);
            }
        }
        self.sites.push(sites);
        self.counts.push(counts);
        self.source_ticks.push(source_tick);
        Ok(())
    }

    fn rows(&self, ticks: Tick) -> impl Iterator<Item = &[u32]> {
        let needs_a_site = move |&target: &u32| self.source_ticks[target as usize] > ticks;
        self.sites.numbers().filter(needs_a_site).map(move |target| {
            let (counts, _) = self.counts[target].as_chunks();
            let is_in_time =
                |&[high, low, _]: &[u32; 3]| Tick::from(high) << 32 | Tick::from(low) <= ticks;
            let in_time = &counts[..counts.partition_point(is_in_time)];
            &self.sites[target][..in_time.last().map_or(0, |&[.., count]| count as usize)]
        })
    }
}
