//! What floods of the whole map tell: why there is no solution, where a search can start, and how
//! good a choice is.
//!
//! A *site* is a cell that may be chosen, and a *target* a cell that must be reached.

use super::flood::Flood;
use super::numbering::new_numbers;
use super::terrain::{Spot, Terrain};
use crate::model::Stop;
use crate::model::spread::{LATEST_TICK, Model, NEVER, Reason, Role, Tick, Witnesses};
use crate::solve::pace::Pace;
use crate::solve::random::Rng;
use crate::solve::{Context, Reservation};

/// What is to be least, and what is given.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Time { sources: usize },
    Sources { within: Tick },
}

impl Goal {
    /// The ticks and the number of sites that a choice may take to attain a value.
    pub fn limits(self, value: u64) -> (Tick, usize) {
        match self {
            Self::Time { sources } => (value, sources),
            Self::Sources { within } => (within.min(NEVER - 1), value as usize),
        }
    }
}

/// The map's sites and fixed sources. Elsewhere a site goes by its place in `sites`.
pub(super) struct Survey<'a> {
    pub model: &'a Model,
    pub terrain: &'a Terrain<'a>,
    pub sites: Vec<Spot>,
    sources: Vec<Spot>,
    flood: Flood<'a>,
    context: &'a Context,
    _memory: Reservation<'a>,
}

/// How many some targets are, and what they weigh together.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub cells: u64,
    pub weight: u64,
}

/// A first choice, the value that it attains, and a bound that no choice beats.
pub(super) struct Start {
    pub chosen: Vec<u32>,
    pub value: u64,
    pub bound: u64,
}

impl<'a> Survey<'a> {
    pub fn new(
        model: &'a Model,
        terrain: &'a Terrain<'a>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let is_site = |role| model.rules().may_choose(role);
        let starts = terrain.spots(|role| role.is_source() || is_site(role)).count();
        // Room for the list of sites, and for a few choices of them.
        let _memory = context.reserve(4 * starts * size_of::<Spot>())?;
        let sites = terrain.spots(is_site).collect();
        let sources = terrain.spots(Role::is_source).collect();
        let flood = Flood::new(terrain, context)?;
        Ok(Self { model, terrain, sites, sources, flood, context, _memory })
    }

    /// For the least time, the last flood is then that of the first choice.
    pub fn start(&mut self, goal: Goal) -> Result<Result<Start, Reason>, Stop> {
        let everything: Vec<u32> = (0..self.sites.len() as u32).collect();
        let soonest = self.time(&everything)?;
        if let Some(reason) = self.out_of_reach(goal, soonest) {
            return Ok(Err(reason));
        }
        let (all, bound) = (everything.len(), soonest);
        match goal {
            Goal::Time { sources } if sources == all => {
                return Ok(Ok(Start { chosen: everything, value: bound, bound }));
            }
            _ => drop(everything),
        }
        let (targets, mut chosen) = self.regions_without_a_source()?;
        Ok(match goal {
            Goal::Time { sources } if chosen.len() > sources => {
                let cells = Witnesses::gather(targets.iter().map(|&spot| self.terrain.cell(spot)));
                Err(Reason::TooFewSources(cells.ok_or(Stop::Unverified)?))
            }
            Goal::Time { sources } => {
                self.pad(&mut chosen, sources);
                let value = self.time(&chosen)?;
                Ok(Start { chosen, value, bound: if sources == 0 { value } else { bound } })
            }
            Goal::Sources { .. } => {
                let bound = chosen.len() as u64;
                if self.time(&chosen)? > goal.limits(0).0 {
                    chosen = (0..all as u32).collect();
                }
                Ok(Start { value: chosen.len() as u64, chosen, bound })
            }
        })
    }

    /// The time that a choice takes, which is [`NEVER`] if it misses a target.
    pub fn complete_time(&mut self, chosen: &[u32]) -> Result<Tick, Stop> {
        let time = self.time(chosen)?;
        Ok(if self.missed_targets().next().is_some() { NEVER } else { time })
    }

    /// The tick at which a choice reaches the last target that it reaches at all.
    fn time(&mut self, chosen: &[u32]) -> Result<Tick, Stop> {
        self.spread(chosen, NEVER)?;
        let has_target =
            |(_, ring): &(Tick, &[Spot])| ring.iter().any(|&spot| self.is_target(spot));
        Ok(self.flood.rings().rfind(has_target).map_or(0, |(tick, _)| tick))
    }

    /// Floods from the fixed sources and a choice.
    pub fn spread(&mut self, chosen: &[u32], last_tick: Tick) -> Result<(), Stop> {
        self.context.check()?;
        let chosen = chosen.iter().map(|&site| self.sites[site as usize]);
        self.flood.run(self.sources.iter().copied().chain(chosen), last_tick)
    }

    /// Floods from one site, and no fixed source.
    pub fn spread_alone(&mut self, site: u32, last_tick: Tick) -> Result<(), Stop> {
        self.flood.run([self.sites[site as usize]], last_tick)?;
        Pace::new(self.context).spend(self.flood.reached().len())
    }

    /// The spots of so many sites that reach a spot soonest, or of all that reach it.
    pub fn nearest_sites(&mut self, spot: Spot, count: usize) -> Result<Vec<Spot>, Stop> {
        let (mut sites, mut seen, mut last_tick) = (Vec::new(), 0, 0);
        self.flood.run_back(spot, last_tick)?;
        loop {
            let is_site = |&spot: &Spot| self.model.rules().may_choose(self.terrain.role(spot));
            sites.extend(self.flood.reached()[seen..].iter().copied().filter(is_site));
            seen = self.flood.reached().len();
            if sites.len() >= count || last_tick > LATEST_TICK {
                sites.truncate(count);
                return Pace::new(self.context).spend(seen).map(|()| sites);
            }
            last_tick += (last_tick / 4).max(self.model.quickest_move()).max(1);
            self.flood.widen(last_tick)?;
        }
    }

    /// Floods against the moves, to find how soon each site would reach a target.
    pub fn spread_back(&mut self, target: Spot, last_tick: Tick) -> Result<(), Stop> {
        self.flood.run_back(target, last_tick)?;
        Pace::new(self.context).spend(self.flood.reached().len())
    }

    pub fn site_at(&self, spot: Spot) -> Option<u32> {
        self.sites.binary_search(&spot).ok().map(|site| site as u32)
    }

    /// The site at each spot, or [`DROPPED`](super::numbering::DROPPED).
    pub fn sites_by_spot(&self) -> Vec<u32> {
        new_numbers(&self.sites, self.terrain.roles().len())
    }

    pub fn flood(&self) -> &Flood<'a> {
        &self.flood
    }

    /// The targets in reading order.
    pub fn targets(&self) -> impl Iterator<Item = Spot> {
        (0..self.terrain.roles().len() as Spot).filter(|&spot| self.is_target(spot))
    }

    /// The targets that the last flood reached at each tick.
    pub fn targets_by_tick(&self) -> impl DoubleEndedIterator<Item = (Tick, Demand)> {
        self.flood.rings().map(|(tick, ring)| {
            (tick, self.demand(ring.iter().copied().filter(|&spot| self.is_target(spot))))
        })
    }

    pub fn demand(&self, targets: impl Iterator<Item = Spot>) -> Demand {
        targets.fold(Demand::default(), |sum, spot| Demand {
            cells: sum.cells + 1,
            weight: sum.weight + self.terrain.weight(spot),
        })
    }

    /// The targets that the last choice reaches after this tick, the latest first.
    pub fn late_targets(&self, tick: Tick) -> impl Iterator<Item = Spot> {
        self.flood.reached_after(tick).iter().rev().copied().filter(|&spot| self.is_target(spot))
    }

    /// The targets that the last choice never reaches.
    pub fn missed_targets(&self) -> impl Iterator<Item = Spot> {
        let is_missed = |&spot: &Spot| self.flood.missed(spot) && self.is_target(spot);
        let spots = if self.flood.is_everywhere() { 0 } else { self.terrain.roles().len() };
        (0..spots as Spot).filter(is_missed)
    }

    /// Adds sites from all over the map until so many are chosen.
    pub fn pad(&self, chosen: &mut Vec<u32>, count: usize) {
        let mut is_chosen = vec![false; self.sites.len()];
        chosen.iter().for_each(|&site| is_chosen[site as usize] = true);
        let mut random = Rng::with_seed(chosen.len() as u64);
        let mut others_left = self.sites.len() - chosen.len();
        for site in (0..self.sites.len()).filter(|&site| !is_chosen[site]) {
            if chosen.len() + random.usize(..others_left) < count {
                chosen.push(site as u32);
            }
            others_left -= 1;
        }
    }

    #[inline]
    pub fn is_target(&self, spot: Spot) -> bool {
        self.model.is_needed(self.terrain.role(spot))
            && self.terrain.is_in_region(spot)
            && self.terrain.weight(spot) > 0
    }

    /// Why choosing every site, as the last flood did, is not enough.
    fn out_of_reach(&self, goal: Goal, tick: Tick) -> Option<Reason> {
        let cell = |spot| self.terrain.cell(spot);
        if let Some(cells) = Witnesses::gather(self.missed_targets().map(cell)) {
            return Some(Reason::Unreachable(cells));
        }
        let Goal::Sources { within } = goal else { return None };
        let cells = Witnesses::gather(self.late_targets(goal.limits(0).0).map(cell))?;
        Some(Reason::TooFar { cells, tick, within })
    }

    /// A target and a site from each region that has a target and no source.
    fn regions_without_a_source(&mut self) -> Result<(Vec<Spot>, Vec<u32>), Stop> {
        let (mut targets, mut sites) = (Vec::new(), Vec::new());
        self.flood.run(self.sources.iter().copied(), NEVER)?;
        for (site, &spot) in self.sites.iter().enumerate() {
            if !self.flood.missed(spot) {
                continue;
            }
            let known = self.flood.reached().len();
            self.flood.resume([spot], NEVER)?;
            let region = self.flood.reached()[known..].iter().copied();
            if let Some(target) = region.filter(|&spot| self.is_target(spot)).min() {
                targets.push(target);
                sites.push(site as u32);
            }
        }
        Ok((targets, sites))
    }
}
