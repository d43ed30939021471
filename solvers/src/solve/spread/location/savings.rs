//! What each site saves each target, beside the fixed sources alone.
//!
//! A choice saves a target the most that any of its sites does. A *client* is a target that some
//! site could help, or several targets that the same sites help.
//!
//! A saving with more bits than the table holds is rounded up. The table then still bounds every
//! choice, but only a flood can say what one attains.

use rustc_hash::FxHashSet;

use super::dominance::Dominance;
use super::loss::{Loss, Objective};
use crate::model::Stop;
use crate::model::spread::{LATEST_TICK, NEVER, Tick};
use crate::solve::pace::Pace;
use crate::solve::spread::methods::SUM_DOMINANCE;
use crate::solve::spread::numbering::DROPPED;
use crate::solve::spread::survey::Survey;
use crate::solve::spread::terrain::Spot;
use crate::solve::{Context, Reservation};

/// The size of the table is guessed from the floods of so many sites.
const SAMPLED_SITES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Saving {
    pub client: u32,
    pub saving: u32,
}

/// A spot, with what it has to lose for each unit of its weight.
#[derive(Clone, Copy)]
struct Stake {
    client: u32,
    weight: u32,
    loss: u64,
}

pub(super) struct Savings<'a> {
    /// For each site, the clients that it helps, in order. A site that is not useful may have none.
    pub columns: Vec<Vec<Saving>>,
    /// The sites that a best choice can do with.
    pub useful: Vec<u32>,
    /// What each client weighs.
    pub weights: Vec<f32>,
    /// Whether the horizon comes before any fixed source reaches each client.
    pub is_remote: Vec<bool>,
    /// The loss if nothing is chosen, with no time counted beyond the horizon.
    pub base: Loss,
    /// Savings are rounded up to whole multiples of 2 to this.
    pub dropped_bits: u32,
    /// They are then in units of 2 to the minus this.
    pub shift: u32,
    _memory: Reservation<'a>,
}

impl<'a> Savings<'a> {
    /// Savings are scaled up to this many bits, which leaves room for fractions in the prices.
    pub const BITS: u32 = 30;

    pub fn new(
        survey: &mut Survey<'_>,
        objective: Objective,
        horizon: Tick,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let is_total = objective == Objective::TotalTime;
        if is_total && horizon > 2 * LATEST_TICK {
            return Err(Stop::Memory);
        }
        let spots = survey.terrain.roles().len();
        let fixed_bytes = 32 * (spots + survey.sites.len());
        let memory = context.reserve(fixed_bytes)?;
        let mut stakes = vec![Stake { client: DROPPED, weight: 0, loss: 0 }; spots];
        let loss = |tick| loss_by(tick, horizon, objective);
        survey.targets().for_each(|spot| stakes[spot as usize].loss = loss(NEVER));
        survey.spread(&[], horizon)?;
        for (tick, ring) in survey.flood().rings() {
            for &spot in ring.iter().filter(|&&spot| survey.is_target(spot)) {
                stakes[spot as usize].loss = loss(tick);
            }
        }
        let (mut is_remote, mut weights, mut base, mut most) = (Vec::new(), Vec::new(), 0, 0);
        for (spot, stake) in (0..).zip(&mut stakes).filter(|(_, stake)| stake.loss > 0) {
            (stake.client, stake.weight) =
                (weights.len() as u32, survey.terrain.weight(spot) as u32);
            is_remote.push(is_total && survey.flood().missed(spot));
            weights.push(stake.weight);
            let at_stake = Loss::from(stake.loss) * Loss::from(stake.weight);
            (base, most) = (base + at_stake, at_stake.max(most));
        }
        let dropped_bits = bits_to_drop(most);

        let mut filling = Filling { stakes, objective, horizon, dropped_bits, fixed_bytes, memory };
        let columns = match floods_from_targets(weights.len(), survey.sites.len()) {
            true => filling.by_clients(survey, context)?,
            false => filling.by_sites(survey, context)?,
        };
        let sites = 0..columns.len() as u32;
        let useful = sites.filter(|&site| !columns[site as usize].is_empty()).collect();
        let mut table = Self {
            columns,
            useful,
            weights: weights.iter().map(|&weight| weight as f32).collect(),
            is_remote,
            base,
            dropped_bits,
            shift: 0,
            _memory: filling.memory,
        };
        if !is_total {
            table.merge_clients(&weights, &mut Pace::new(context))?;
            let mut seen = FxHashSet::default();
            table.useful.retain(|&site| seen.insert(&table.columns[site as usize][..]));
        }
        let most = table.columns.iter().flatten().map(|entry| entry.saving).max().unwrap_or(1);
        table.shift = most.leading_zeros() - (u32::BITS - Self::BITS);
        table.columns.iter_mut().flatten().for_each(|entry| entry.saving <<= table.shift);
        Ok(table)
    }

    pub fn clients(&self) -> usize {
        self.weights.len()
    }

    pub fn column(&self, site: u32) -> &[Saving] {
        &self.columns[site as usize]
    }

    /// The loss that is left after so much is saved, or at least after so much at most.
    pub fn loss_after(&self, saved: i64) -> Loss {
        self.base.saturating_sub(((saved >> self.shift) as Loss) << self.dropped_bits)
    }

    /// The least that must be saved to lose less than this.
    pub fn saving_to_beat(&self, loss: Loss) -> i64 {
        (rounded_up((self.base + 1).saturating_sub(loss), self.dropped_bits) as i64) << self.shift
    }

    /// Partition refinement: each site in turn splits the classes of clients that it partly helps.
    fn merge_clients(&mut self, weights: &[u32], pace: &mut Pace<'_>) -> Result<(), Stop> {
        let mut classes = vec![0_u32; self.clients()];
        // Each class's size, and where the last site that met it moves its clients.
        let mut sizes = vec![self.clients() as u32];
        let (mut moves, mut emptied) = (vec![(DROPPED, 0)], Vec::new());
        for (site, column) in (0..).zip(&self.columns) {
            pace.step(column.len())?;
            for entry in column {
                let old = classes[entry.client as usize] as usize;
                if moves[old].0 != site {
                    let new = emptied.pop().unwrap_or(sizes.len());
                    sizes.resize(sizes.len().max(new + 1), 0);
                    moves.resize(sizes.len(), (DROPPED, 0));
                    moves[old] = (site, new as u32);
                }
                classes[entry.client as usize] = moves[old].1;
                sizes[moves[old].1 as usize] += 1;
                sizes[old] -= 1;
                emptied.extend((sizes[old] == 0).then_some(old));
            }
        }
        let mut totals = vec![0; sizes.len()];
        for (&class, &weight) in classes.iter().zip(weights) {
            totals[class as usize] += Loss::from(weight);
        }
        self.dropped_bits = bits_to_drop(totals.iter().copied().max().unwrap_or(0));
        // The first client of each class stands for it.
        self.weights.clear();
        let mut merged = |class: u32| {
            let total = std::mem::take(&mut totals[class as usize]);
            let (client, saving) =
                (self.weights.len() as u32, rounded_up(total, self.dropped_bits) as u32);
            self.weights.extend((saving > 0).then_some(saving as f32));
            Saving { client, saving }
        };
        let merged: Vec<Saving> = classes.into_iter().map(&mut merged).collect();
        for column in &mut self.columns {
            pace.step(column.len())?;
            let entries = column.iter().map(|entry| merged[entry.client as usize]);
            *column = entries.filter(|entry| entry.saving > 0).collect();
        }
        self.is_remote.truncate(self.clients());
        Ok(())
    }
}

/// Whether the table is filled from the clients' side. That takes two floods for each, but leaves
/// out the needless sites.
pub(super) fn floods_from_targets(clients: usize, sites: usize) -> bool {
    clients <= 2 * sites
}

/// What is needed to work out the columns.
struct Filling<'a> {
    stakes: Vec<Stake>,
    objective: Objective,
    horizon: Tick,
    dropped_bits: u32,
    /// The memory that is claimed besides the columns.
    fixed_bytes: usize,
    memory: Reservation<'a>,
}

impl Filling<'_> {
    fn by_sites(
        &mut self,
        survey: &mut Survey<'_>,
        context: &Context,
    ) -> Result<Vec<Vec<Saving>>, Stop> {
        let sites = survey.sites.len();
        let sample = (0..SAMPLED_SITES).map(|place| (2 * place + 1) * sites / (2 * SAMPLED_SITES));
        let sampled = sample.map(|site| Ok(self.column(site, survey)?.len()));
        let guess = (sampled.sum::<Result<usize, Stop>>()? / SAMPLED_SITES).saturating_mul(sites);
        drop(context.reserve(guess.saturating_mul(size_of::<Saving>()))?);
        let (mut columns, mut entries) = (Vec::with_capacity(sites), 0);
        for site in 0..sites {
            let column = self.column(site, survey)?;
            entries += column.len();
            self.claim(entries)?;
            columns.push(column);
        }
        Ok(columns)
    }

    fn column(&self, site: usize, survey: &mut Survey<'_>) -> Result<Vec<Saving>, Stop> {
        survey.spread_alone(site as u32, self.horizon)?;
        let mut entries = Vec::new();
        for (tick, ring) in survey.flood().rings() {
            let loss = loss_by(tick, self.horizon, self.objective);
            let stakes = ring.iter().map(|&spot| self.stakes[spot as usize]);
            let helped = stakes.filter(|stake| stake.loss > loss);
            entries.extend(helped.map(|stake| self.entry(stake, stake.loss - loss)));
        }
        entries.shrink_to_fit();
        entries.sort_unstable_by_key(|entry| entry.client);
        Ok(entries)
    }

    fn by_clients(
        &mut self,
        survey: &mut Survey<'_>,
        context: &Context,
    ) -> Result<Vec<Vec<Saving>>, Stop> {
        let clients =
            Vec::from_iter(survey.targets().filter(|&it| self.stakes[it as usize].loss > 0));
        let (mut row, mut site_at) = (Vec::new(), survey.sites_by_spot());
        let lengths = context.assist(SUM_DOMINANCE, || {
            let mut dominance = Dominance::new(survey.terrain, context)?;
            for &client in &clients {
                self.row(client, &site_at, survey, &mut row)?;
                dominance.add(&row);
                self.claim(dominance.entries_kept)?;
            }
            Ok(Vec::from_iter(survey.sites.iter().map(|&spot| dominance.entries(spot))))
        })?;
        let mut columns = vec![Vec::new(); survey.sites.len()];
        self.claim(lengths.iter().flatten().sum())?;
        for (site, &length) in lengths.iter().flatten().enumerate() {
            columns[site].reserve_exact(length);
            if length == 0 {
                site_at[survey.sites[site] as usize] = DROPPED;
            }
        }
        let mut entries = 0;
        for &client in &clients {
            self.row(client, &site_at, survey, &mut row)?;
            entries += row.len();
            if lengths.is_none() {
                self.claim(2 * entries)?;
            }
            for &(spot, saving) in &row {
                let entry = self.entry(self.stakes[client as usize], saving);
                columns[site_at[spot as usize] as usize].push(entry);
            }
        }
        Ok(columns)
    }

    /// The spots of the sites that help a client, and what they save each unit of its weight.
    fn row(
        &self,
        client: Spot,
        site_at: &[u32],
        survey: &mut Survey<'_>,
        row: &mut Vec<(Spot, u64)>,
    ) -> Result<(), Stop> {
        let at_stake = self.stakes[client as usize].loss;
        let is_total = self.objective == Objective::TotalTime;
        survey.spread_back(client, if is_total { at_stake - 1 } else { self.horizon })?;
        row.clear();
        for (tick, ring) in survey.flood().rings() {
            let saving = at_stake - loss_by(tick, self.horizon, self.objective);
            let sites = ring.iter().filter(|&&spot| site_at[spot as usize] != DROPPED);
            row.extend(sites.map(|&spot| (spot, saving)));
        }
        Ok(())
    }

    #[inline]
    fn entry(&self, stake: Stake, saving: u64) -> Saving {
        let saving = Loss::from(saving) * Loss::from(stake.weight);
        Saving { client: stake.client, saving: rounded_up(saving, self.dropped_bits) as u32 }
    }

    fn claim(&mut self, entries: usize) -> Result<(), Stop> {
        self.memory
            .resize(self.fixed_bytes.saturating_add(entries.saturating_mul(size_of::<Saving>())))
    }
}

/// What each unit of a target's weight loses at a tick, with no time counted beyond the horizon.
fn loss_by(tick: Tick, horizon: Tick, objective: Objective) -> u64 {
    if objective == Objective::TotalTime { tick.min(horizon) } else { (tick > horizon).into() }
}

/// How many bits savings of up to this must lose, to have at most [`Savings::BITS`] once rounded up.
fn bits_to_drop(most: Loss) -> u32 {
    if most >> Savings::BITS == 0 { 0 } else { most.ilog2() + 2 - Savings::BITS }
}

#[inline]
fn rounded_up(amount: Loss, dropped_bits: u32) -> Loss {
    (amount + (1 << dropped_bits) - 1) >> dropped_bits
}
