//! The best single site, by bounds from the triangle inequality, as for an exact medoid.
//!
//! If a flood from one site reaches another after `d` ticks, that other is no more than `d` ticks
//! sooner at any target. So each flood bounds the loss of every site that it reaches, and a site whose
//! bound has passed the best needs no flood of its own.
//!
//! The bound is tight for the targets that lie beyond the other site. So the targets are split into
//! *sectors* around their centre, and each site keeps its best bound for each sector.

use super::loss::{Loss, LossBounds, Objective};
use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::spread::{LATEST_TICK, NEVER, Tick};
use crate::solve::pace::Pace;
use crate::solve::random::Rng;
use crate::solve::spread::numbering::DROPPED;
use crate::solve::spread::survey::Survey;
use crate::solve::spread::terrain::Spot;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

const SECTORS: usize = 16;
/// The next flood is from the site with the least bound among so many.
const DRAWS: usize = 16;
/// The most bins of a histogram over the head starts.
const BINS: Tick = 256;
/// Later than any tick, with room to subtract.
const NO_LIMIT: Tick = 2 * LATEST_TICK;

/// A spot, with the tick that a site must beat to gain anything there.
#[derive(Clone, Copy, Default)]
struct Stake {
    limit: Tick,
    /// 0 if there is nothing to gain.
    weight: u32,
    sector: u8,
}

pub(super) struct Medoid<'a> {
    stakes: Vec<Stake>,
    /// What each sector loses without a site.
    bases: [i128; SECTORS],
    /// How far a flood goes, and the greatest head start for which it then gives a bound.
    last_tick: Tick,
    most_lead: Tick,
    /// The site at each spot, until it is ruled out.
    site_at: Vec<u32>,
    /// These, and some that have been ruled out.
    open: Vec<u32>,
    /// For each site, a bound on what each sector loses, without so many low bits.
    parts: Vec<[u32; SECTORS]>,
    dropped_bits: u32,
    random: Rng,
    _memory: Reservation<'a>,
}

/// Some targets: their weight, and the weighted sum of how late a flood is for their limits.
#[derive(Clone, Copy, Default)]
struct Lateness {
    weight: u64,
    sum: i128,
}

impl<'a> Medoid<'a> {
    pub fn new(
        survey: &mut Survey<'_>,
        bounds: &LossBounds<'_>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let (terrain, objective) = (survey.terrain, bounds.objective);
        let (spots, is_total) = (terrain.roles().len(), objective == Objective::TotalTime);
        let bytes = spots * (size_of::<Stake>() + 4) + survey.sites.len() * (4 * SECTORS + 4);
        let _memory = context.reserve(bytes)?;
        let (mut stakes, limit) =
            (vec![Stake::default(); spots], objective.horizon().min(NO_LIMIT));
        for spot in survey.targets() {
            stakes[spot as usize] = Stake { limit, weight: terrain.weight(spot) as u32, sector: 0 };
        }
        survey.spread(&[], objective.horizon())?;
        for (tick, ring) in survey.flood().rings() {
            for &spot in ring {
                let stake = &mut stakes[spot as usize];
                (stake.limit, stake.weight) = (tick, if is_total { stake.weight } else { 0 });
            }
        }
        let (centre, mut bases, mut latest) = (centre(&stakes, survey), [0; SECTORS], 0);
        for (spot, stake) in (0..).zip(&mut stakes).filter(|(_, stake)| stake.weight > 0) {
            stake.sector = sector(terrain.cell(spot) - centre);
            let loss = if is_total { stake.limit } else { 1 };
            bases[usize::from(stake.sector)] += i128::from(stake.weight) * i128::from(loss);
            latest = latest.max(stake.limit);
        }
        let mut open = Vec::from_iter(0..survey.sites.len() as u32);
        if is_total && latest == NO_LIMIT {
            // Some targets have no source, so the site must be in their region, as the best one is.
            survey.spread_alone(bounds.best()[0], NEVER)?;
            open.retain(|&site| !survey.flood().missed(survey.sites[site as usize]));
        }
        let mut site_at = vec![DROPPED; spots];
        open.iter().for_each(|&site| site_at[survey.sites[site as usize] as usize] = site);
        Ok(Self {
            stakes,
            bases,
            last_tick: latest + latest / 4,
            most_lead: latest / 4,
            site_at,
            open,
            parts: vec![[0; SECTORS]; survey.sites.len()],
            dropped_bits: (bounds.loss() | 1).ilog2().saturating_sub(30),
            random: Rng::with_seed(0),
            _memory,
        })
    }

    pub fn advance(
        &mut self,
        survey: &mut Survey<'_>,
        bounds: &LossBounds<'_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Stop> {
        while !pace.is_spent() && !bounds.is_settled() {
            match self.next_site(survey, bounds.loss()) {
                Some(site) => self.flood(site, survey, bounds, pace)?,
                None => bounds.prove(bounds.loss()),
            }
        }
        if self.open.len() as u64 <= pace.steps() / SECTORS as u64 {
            let is_open =
                |&&site: &&u32| self.site_at[survey.sites[site as usize] as usize] == site;
            let least = self.open.iter().filter(is_open).map(|&site| self.bound(site)).min();
            bounds.prove(least.unwrap_or(Loss::MAX));
        }
        Ok(if bounds.is_settled() { Turn::Settled } else { Turn::Paused })
    }

    #[inline]
    fn bound(&self, site: u32) -> Loss {
        let sum: u64 = self.parts[site as usize].iter().map(|&part| u64::from(part)).sum();
        Loss::from(sum) << self.dropped_bits
    }

    fn next_site(&mut self, survey: &Survey<'_>, best: Loss) -> Option<u32> {
        let (mut next, mut draws) = (None, 0);
        while draws < DRAWS && !self.open.is_empty() {
            let place = self.random.usize(..self.open.len());
            let (site, bound) = (self.open[place], self.bound(self.open[place]));
            let entry = &mut self.site_at[survey.sites[site as usize] as usize];
            if *entry == DROPPED || bound >= best {
                *entry = DROPPED;
                self.open.swap_remove(place);
            } else {
                (next, draws) = (next.into_iter().chain([(bound, site)]).min(), draws + 1);
            }
        }
        next.map(|(_, site)| site)
    }

    /// Offers a site, and raises the bounds of the others.
    fn flood(
        &mut self,
        site: u32,
        survey: &mut Survey<'_>,
        bounds: &LossBounds<'_>,
        pace: &mut Pace<'_>,
    ) -> Result<(), Stop> {
        survey.spread_alone(site, self.last_tick)?;
        let (flood, is_total) = (survey.flood(), bounds.objective == Objective::TotalTime);
        // The targets in time, and a histogram of those that are late. Each counts as little late as
        // any in its bin.
        let bin_bits = (self.most_lead / BINS + 1).next_power_of_two().ilog2();
        let (mut in_time, mut late) = ([Lateness::default(); SECTORS], Vec::new());
        for (tick, ring) in flood.rings() {
            for &spot in ring {
                let Stake { limit, weight, sector } = self.stakes[spot as usize];
                if tick <= limit {
                    in_time[usize::from(sector)].add(weight.into(), tick as i64 - limit as i64);
                } else if weight > 0 && tick - limit <= self.most_lead {
                    let bin = ((tick - limit - 1) >> bin_bits) as usize;
                    late.resize(late.len().max(bin + 1), [0_u64; SECTORS]);
                    late[bin][usize::from(sector)] += u64::from(weight);
                }
            }
        }
        let losses = |in_time: &[Lateness; SECTORS], lead: Tick| -> [Loss; SECTORS] {
            std::array::from_fn(|sector| {
                let Lateness { weight, sum } = in_time[sector];
                let gain = if is_total {
                    i128::from(lead) * i128::from(weight) - sum
                } else {
                    weight.into()
                };
                (self.bases[sector] - gain).max(0) as Loss
            })
        };
        bounds.offer(losses(&in_time, 0).iter().sum(), &[site]);
        self.site_at[survey.sites[site as usize] as usize] = DROPPED;

        let (best, mut steps) = (bounds.loss(), 100 + 4 * flood.reached().len());
        let mut bins = (0..).map(|bin: Tick| 1 + (bin << bin_bits)).zip(&late).peekable();
        for (lead, ring) in flood.rings().take_while(|&(lead, _)| lead <= self.most_lead) {
            while let Some((by, weights)) = bins.next_if(|&(by, _)| by <= lead) {
                in_time
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(sum, &weight)| sum.add(weight, by as i64));
            }
            let mut parts = None;
            for &spot in ring {
                let other = self.site_at[spot as usize];
                if other == DROPPED {
                    continue;
                }
                let parts = parts.get_or_insert_with(|| {
                    let part = |loss: Loss| (loss >> self.dropped_bits).min(u32::MAX.into()) as u32;
                    losses(&in_time, lead).map(part)
                });
                let known = &mut self.parts[other as usize];
                *known = std::array::from_fn(|sector| known[sector].max(parts[sector]));
                if self.bound(other) >= best {
                    self.site_at[spot as usize] = DROPPED;
                }
                steps += SECTORS / 2;
            }
        }
        pace.step(steps)
    }
}

impl Lateness {
    #[inline]
    fn add(&mut self, weight: u64, by: i64) {
        self.weight += weight;
        self.sum += i128::from(weight) * i128::from(by);
    }
}

/// The centre of gravity of all that is at stake.
fn centre(stakes: &[Stake], survey: &Survey<'_>) -> Cell {
    let (mut rows, mut columns, mut total) = (0.0, 0.0, f64::MIN_POSITIVE);
    for (spot, stake) in (0 as Spot..).zip(stakes).filter(|(_, stake)| stake.weight > 0) {
        let (cell, weight) = (survey.terrain.cell(spot), f64::from(stake.weight));
        rows += weight * f64::from(cell.row);
        columns += weight * f64::from(cell.column);
        total += weight;
    }
    Cell::new((rows / total) as i32, (columns / total) as i32, 0)
}

/// Each octant is cut in two.
fn sector(Cell { row, column, .. }: Cell) -> u8 {
    let (down, across) = (row.abs(), column.abs());
    let sides = [row > 0, column > 0, down > across, 2 * down.min(across) > down.max(across)];
    sides.into_iter().fold(0, |sector, side| 2 * sector + u8::from(side))
}
