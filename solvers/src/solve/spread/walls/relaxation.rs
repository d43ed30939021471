//! Lagrangian relaxation of the budget of walls (see
//! <https://dm872.github.io/assets/Lagrangian_fisher.html>), which bounds the cuts that agree with
//! some fixings.
//!
//! There is one multiplier, the *price* of a wall, so each next one is worked out from the last cut
//! and not by subgradient steps.
//!
//! Put a price on a wall, and one flow finds the cut that gains most: its safe weight less the price
//! of its walls. Add the price of the whole budget, and that bounds every cut within the budget.
//! If no price brings the bound down to the best placing known, the search for one ends with two
//! cuts, one over the budget and one within it. The cells that they disagree on are in *dispute*.

use super::exposure::Exposure;
use super::flow::{Cut, Flow};
use super::network::{Fixing, Network};
use super::placings::Placings;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;

/// One thread's tables.
pub(super) struct Relaxation<'a> {
    network: &'a Network<'a>,
    flow: Flow<'a>,
    exposure: Exposure<'a>,
}

/// What is known of the cuts under some fixings.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// None within the budget saves more.
    pub bound: i64,
    /// The price to try next.
    pub price: i64,
}

impl<'a> Relaxation<'a> {
    pub fn new(network: &'a Network<'a>, context: &'a Context) -> Result<Self, Stop> {
        Ok(Self {
            network,
            flow: Flow::new(network, context)?,
            exposure: Exposure::new(network, context)?,
        })
    }

    /// Improves the estimate and perhaps the incumbent. Gives the cells in dispute, of which there
    /// are none just if no cut under the fixings and within the budget can beat
    /// the incumbent.
    pub fn dispute(
        &mut self,
        fixings: &[Fixing],
        budget: usize,
        estimate: &mut Estimate,
        placings: &Placings<'_>,
        pace: &Pace<'_>,
    ) -> Result<Vec<u32>, Stop> {
        if estimate.bound <= placings.safe() {
            return Ok(Vec::new());
        }
        let mut sides = self.network.sides(fixings);
        if !self.exposure.expose(&mut sides, budget, pace)? {
            return Ok(Vec::new());
        }
        self.flow.fix(sides);
        pace.spend(2 * self.network.links.len())?;
        let (budget, unit_price) = (budget as i64, self.network.unit_price);
        let mut over: Option<Cut> = None;
        let mut within: Option<Cut> = None;
        loop {
            let price = estimate.price;
            let cut = self.flow.best_cut(price, pace)?;
            let (safe, walls) = (cut.safe, cut.walls.len() as i64);
            let bound = safe + (price * (budget - walls)).div_euclid(unit_price);
            estimate.bound = estimate.bound.min(bound);
            placings.offer(&cut, self.network);
            *if walls > budget { &mut over } else { &mut within } = Some(cut);
            if estimate.bound <= placings.safe() {
                return Ok(Vec::new());
            }
            let Some(over) = &over else {
                estimate.price /= 2;
                continue;
            };
            // At any lower price, the cut that is over the budget keeps the bound above the
            // incumbent.
            let (lead, overdraft) =
                (over.safe - placings.safe() - 1, over.walls.len() as i64 - budget);
            estimate.price = (lead * unit_price).div_euclid(overdraft).max(-1) + 1;
            if let Some(within) = &within
                && walls <= budget
                && estimate.price >= price
            {
                let is_disputed =
                    |&cell: &u32| over.is_safe[cell as usize] != within.is_safe[cell as usize];
                return Ok((0..self.network.cells() as u32).filter(is_disputed).collect());
            }
        }
    }
}
