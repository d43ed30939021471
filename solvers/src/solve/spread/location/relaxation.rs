//! Lagrangian relaxation of the rule that a client counts one site's saving only, with its
//! multipliers found by the volume algorithm, a subgradient method that averages its directions.
//!
//! Give each client a *price*. A site's *profit* is what it saves its clients beyond their prices.
//! No choice saves more than all the prices plus the greatest profits. That holds for any prices,
//! and is added up in integers, so rounding can only weaken a bound.

use std::cmp::Reverse;

use super::savings::Savings;
use crate::model::Stop;
use crate::solve::pace::Pace;

/// The share of the newest subgradient in the direction.
const BLEND: f32 = 0.1;
const FIRST_STEP: f64 = 0.2;
/// The step shrinks after so many tries without a better bound.
const PATIENCE: u32 = 8;
/// No saving is greater, so no greater price is of use.
const MOST_PRICE: i32 = 1 << 30;
const MOST_CHANGE: f32 = (1 << 29) as f32;

/// The choices that have every open site, and otherwise only free ones.
#[derive(Clone)]
pub(super) struct Subproblem {
    pub open: Vec<u32>,
    pub free: Vec<u32>,
}

impl Subproblem {
    /// The size of the free sites' columns.
    pub fn entries(&self, savings: &Savings<'_>) -> usize {
        self.free.iter().map(|&site| savings.column(site).len()).sum()
    }
}

/// One thread's tables.
pub(super) struct Relaxation<'t> {
    savings: &'t Savings<'t>,
    count: usize,
    /// The best prices so far, and their bound.
    pub prices: Vec<u32>,
    pub bound: i64,
    /// How often each site has lately been among the most profitable, from 0 to 1.
    pub usage: Vec<f32>,
    trial: Vec<u32>,
    /// What the open sites save each client.
    floors: Vec<u32>,
    gradient: Vec<f32>,
    direction: Vec<f32>,
    /// The free sites that are priced, those that would be taken first.
    profits: Vec<(i64, u32)>,
    step: f64,
    failures: u32,
}

impl<'t> Relaxation<'t> {
    pub fn new(savings: &'t Savings<'t>, count: usize) -> Self {
        let clients = savings.clients();
        Self {
            savings,
            count,
            prices: vec![0; clients],
            bound: i64::MAX,
            usage: vec![0.0; savings.columns.len()],
            trial: vec![0; clients],
            floors: vec![0; clients],
            gradient: vec![0.0; clients],
            direction: vec![0.0; clients],
            profits: Vec::new(),
            step: FIRST_STEP,
            failures: 0,
        }
    }

    pub fn bytes(savings: &Savings<'_>) -> usize {
        20 * (savings.clients() + savings.columns.len())
    }

    /// Takes up a subproblem that still has a choice to make.
    pub fn load(
        &mut self,
        problem: &Subproblem,
        prices: &[u32],
        pace: &Pace<'_>,
    ) -> Result<(), Stop> {
        self.prices.copy_from_slice(prices);
        self.floors.fill(0);
        problem.open.iter().for_each(|&site| self.raise_floors(site));
        self.trial.copy_from_slice(&self.prices);
        let places = self.count - problem.open.len();
        self.bound = self.evaluate(&problem.free, places, pace)?;
        self.differentiate(places);
        self.direction.copy_from_slice(&self.gradient);
        problem.free.iter().for_each(|&site| self.usage[site as usize] = 0.0);
        self.profits[..places].iter().for_each(|&(_, site)| self.usage[site as usize] = 1.0);
        (self.step, self.failures) = (FIRST_STEP, 0);
        Ok(())
    }

    /// Takes so many steps towards a bound below `wanted`, and then decides each site whose other
    /// fate would bring the bound below it.
    pub fn improve(
        &mut self,
        problem: &mut Subproblem,
        wanted: i64,
        steps: usize,
        pace: &Pace<'_>,
    ) -> Result<(), Stop> {
        let places = self.count - problem.open.len();
        for _ in 0..steps {
            if self.bound < wanted {
                return Ok(());
            }
            self.step(&problem.free, places, wanted, pace)?;
        }
        self.trial.copy_from_slice(&self.prices);
        self.bound = self.evaluate(&problem.free, places, pace)?;
        let room = self.bound - wanted;
        let profits = std::mem::take(&mut self.profits);
        let (taken, others) = profits.split_at(places);
        let (last_taken, first_left) = (taken.iter().min().map_or(0, |last| last.0), others[0].0);
        problem.free.clear();
        for &(profit, site) in taken {
            if profit - first_left > room {
                problem.open.push(site);
                self.raise_floors(site);
            } else {
                problem.free.push(site);
            }
        }
        let rivals = others.iter().filter(|&&(profit, _)| last_taken - profit <= room);
        problem.free.extend(rivals.map(|&(_, site)| site));
        problem.free.sort_unstable();
        self.profits = profits;
        Ok(())
    }

    /// A price below what an open site saves is never better.
    fn raise_floors(&mut self, site: u32) {
        for entry in self.savings.column(site) {
            let client = entry.client as usize;
            self.floors[client] = self.floors[client].max(entry.saving);
            self.prices[client] = self.prices[client].max(entry.saving);
        }
    }

    fn step(
        &mut self,
        sites: &[u32],
        places: usize,
        wanted: i64,
        pace: &Pace<'_>,
    ) -> Result<(), Stop> {
        let weights = &self.savings.weights;
        let is_held = self.prices.iter().zip(&self.floors).map(|(price, floor)| price == floor);
        let squares =
            self.direction.iter().zip(weights).zip(is_held).map(|((&way, weight), is_held)| {
                if is_held && way > 0.0 { 0.0 } else { way * way * weight }
            });
        let norm = f64::from(squares.sum::<f32>()).max(1e-3);
        let gap = self.bound - wanted + (2 << self.savings.shift);
        let length = (self.step * gap as f64 / norm) as f32;
        let moves = self.direction.iter().zip(weights).map(|(way, weight)| length * way * weight);
        for (((trial, &price), &floor), change) in
            self.trial.iter_mut().zip(&self.prices).zip(&self.floors).zip(moves)
        {
            let change = change.clamp(-MOST_CHANGE, MOST_CHANGE) as i32;
            *trial = (price as i32 - change).clamp(floor as i32, MOST_PRICE) as u32;
        }
        let bound = self.evaluate(sites, places, pace)?;
        self.differentiate(places);
        let mut agreement = 0.0;
        for (way, &slope) in self.direction.iter_mut().zip(&self.gradient) {
            agreement += *way * slope;
            *way += BLEND * (slope - *way);
        }
        sites.iter().for_each(|&site| self.usage[site as usize] *= 1.0 - BLEND);
        self.profits[..places].iter().for_each(|&(_, site)| self.usage[site as usize] += BLEND);
        if bound < self.bound {
            std::mem::swap(&mut self.prices, &mut self.trial);
            (self.bound, self.failures) = (bound, 0);
            if agreement >= 0.0 {
                self.step = (self.step * 1.2).min(2.0);
            }
        } else {
            self.failures += 1;
            if self.failures.is_multiple_of(PATIENCE) {
                self.step *= 0.66;
            }
        }
        Ok(())
    }

    /// The bound at the trial prices, if so many of these sites are taken.
    fn evaluate(&mut self, sites: &[u32], places: usize, pace: &Pace<'_>) -> Result<i64, Stop> {
        let mut steps = 8 * self.trial.len();
        self.profits.clear();
        for &site in sites {
            let column = self.savings.column(site);
            let beyond = column.iter().map(|entry| {
                i64::from(entry.saving.saturating_sub(self.trial[entry.client as usize]))
            });
            self.profits.push((beyond.sum(), site));
            steps += column.len();
        }
        pace.spend(steps)?;
        self.profits.select_nth_unstable_by_key(places, |&entry| Reverse(entry));
        let prices: i64 = self.trial.iter().map(|&price| i64::from(price)).sum();
        Ok(prices + self.profits[..places].iter().map(|&(profit, _)| profit).sum::<i64>())
    }

    /// How the last bound changes with each price.
    fn differentiate(&mut self, places: usize) {
        self.gradient.fill(1.0);
        for &(_, site) in &self.profits[..places] {
            for entry in self.savings.column(site) {
                let client = entry.client as usize;
                self.gradient[client] -= f32::from(entry.saving > self.trial[client]);
            }
        }
    }
}
