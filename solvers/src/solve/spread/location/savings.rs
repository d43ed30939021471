//! What each site saves each target, beside the fixed sources alone.
//!
//! A choice saves a target the most that any of its sites does. A *client* is a target that some
//! site could help, or several targets that the same sites help.
//!
//! A saving with more bits than the table holds is rounded up. The table then still bounds every
//! choice, but only a flood can say what one attains.

use super::loss::{Loss, Objective};
use crate::model::Stop;
use crate::model::spread::{LATEST_TICK, NEVER, Tick};
use crate::solve::pace::Pace;
use crate::solve::spread::numbering::DROPPED;
use crate::solve::spread::survey::Survey;
use crate::solve::{Context, Reservation};

/// Savings are scaled up to this many bits, which leaves room for fractions in the prices.
const BITS: u32 = 30;
/// The size of the table is guessed from the floods of so many sites.
const SAMPLED_SITES: usize = 16;

#[derive(Clone, Copy)]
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
    /// For each site, the clients that it helps, in order.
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
        let mut memory = context.reserve(fixed_bytes)?;
        let mut stakes = vec![Stake { client: DROPPED, weight: 0, loss: 0 }; spots];
        let loss = |tick: Tick| if is_total { tick.min(horizon) } else { (tick > horizon).into() };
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

        let sites = survey.sites.len();
        let mut pace = Pace::new(context);
        let mut column = |site: usize| {
            survey.spread_alone(site as u32, horizon)?;
            let mut entries = Vec::new();
            for (tick, ring) in survey.flood().rings() {
                let (loss, ring) = (loss(tick), ring.iter().map(|&spot| stakes[spot as usize]));
                entries.extend(ring.filter(|stake| stake.loss > loss).map(|stake| {
                    let saving = Loss::from(stake.loss - loss) * Loss::from(stake.weight);
                    Saving { client: stake.client, saving: rounded_up(saving, dropped_bits) as u32 }
                }));
            }
            entries.shrink_to_fit();
            entries.sort_unstable_by_key(|entry| entry.client);
            Ok::<_, Stop>(entries)
        };
        let sample = (0..SAMPLED_SITES).map(|place| (2 * place + 1) * sites / (2 * SAMPLED_SITES));
        let sampled = sample.map(|site| Ok(column(site)?.len())).sum::<Result<usize, Stop>>()?;
        let guess = (sampled / SAMPLED_SITES).saturating_mul(sites);
        drop(context.reserve(guess.saturating_mul(size_of::<Saving>()))?);
        let (mut columns, mut bytes) = (Vec::with_capacity(sites), fixed_bytes);
        for site in 0..sites {
            let entries = column(site)?;
            bytes += size_of_val(&entries[..]);
            memory.resize(bytes)?;
            columns.push(entries);
        }

        let useful = (0..sites as u32).filter(|&site| !columns[site as usize].is_empty()).collect();
        let mut table = Self {
            columns,
            useful,
            weights: weights.iter().map(|&weight| weight as f32).collect(),
            is_remote,
            base,
            dropped_bits,
            shift: 0,
            _memory: memory,
        };
        if !is_total {
            table.merge_clients(&weights, &mut pace)?;
            table.drop_dominated_sites(survey, &mut pace)?;
        }
        let most = table.columns.iter().flatten().map(|entry| entry.saving).max().unwrap_or(1);
        table.shift = most.leading_zeros() - (u32::BITS - BITS);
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

    /// Drops each site whose clients are all helped by one next to it.
    fn drop_dominated_sites(
        &mut self,
        survey: &Survey<'_>,
        pace: &mut Pace<'_>,
    ) -> Result<(), Stop> {
        let mut helpers = vec![DROPPED; self.clients()];
        let mut is_dominated = vec![false; self.columns.len()];
        for &site in &self.useful {
            let column = self.column(site);
            pace.step(column.len())?;
            column.iter().for_each(|entry| helpers[entry.client as usize] = site);
            let spots = survey.terrain.neighbours(survey.sites[site as usize]);
            for other in spots.filter_map(|spot| survey.sites.binary_search(&spot).ok()) {
                let others = &self.columns[other];
                is_dominated[other] |= (others.len(), other as u32) < (column.len(), site)
                    && others.iter().all(|entry| helpers[entry.client as usize] == site);
            }
        }
        self.useful.retain(|&site| !is_dominated[site as usize]);
        Ok(())
    }
}

/// How many bits savings of up to this must lose, to have at most [`BITS`] once rounded up.
fn bits_to_drop(most: Loss) -> u32 {
    if most >> BITS == 0 { 0 } else { most.ilog2() + 2 - BITS }
}

#[inline]
fn rounded_up(amount: Loss, dropped_bits: u32) -> Loss {
    (amount + (1 << dropped_bits) - 1) >> dropped_bits
}
