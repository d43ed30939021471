//! Search by floods alone, for one site or for a map whose table would not fit.
//!
//! A site gains no more beside a larger choice than beside a smaller one: the loss is
//! supermodular. So the greatest gains of the sites that are left bound every way to complete a
//! choice, which is enough for a branch and bound that keeps next to nothing.

use std::cmp::Reverse;

use super::loss::{Loss, LossBounds, Objective};
use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::spread::{NEVER, Tick};
use crate::solve::sorting::sort_by_key;
use crate::solve::spread::survey::{Demand, Survey};
use crate::solve::{Context, Reservation};

/// Shifting ends once each chosen site has stayed put so often, on average.
const TRIES_FOR_A_SITE: usize = 40;

/// Two quick bounds: no choice beats all the sites together, or sites that each reach as many
/// cells as on open ground.
pub(super) fn bound(survey: &mut Survey<'_>, bounds: &LossBounds<'_>) -> Result<(), Stop> {
    let objective = bounds.objective;
    survey.spread(&Vec::from_iter(0..survey.sites.len() as u32), objective.horizon())?;
    bounds.prove(bounds.loss_of_flood(survey));
    survey.spread(&[], objective.horizon())?;
    let (mut rings, mut left) = (survey.targets_by_tick().peekable(), bounds.targets.weight);
    let most_for_a_cell = bounds.count as u64 * survey.terrain.heaviest();
    let mut later_than = |tick: Tick| {
        while let Some((_, reached)) = rings.next_if(|&(other, _)| other <= tick) {
            left -= reached.weight;
        }
        let gained = most_for_a_cell.saturating_mul(survey.model.most_within(tick));
        Loss::from(left.saturating_sub(gained))
    };
    bounds.prove(match objective {
        Objective::Reached { .. } => later_than(objective.horizon()),
        Objective::TotalTime => {
            let step = survey.model.quickest_move();
            let ends = (1..).map_while(|moves: u64| (moves * step).checked_sub(1));
            ends.map(later_than).take_while(|&late| late > 0).sum::<Loss>() * Loss::from(step)
        }
    });
    Ok(())
}

pub(super) fn search(
    survey: &mut Survey<'_>,
    bounds: &LossBounds<'_>,
    context: &Context,
) -> Result<(), Stop> {
    let _memory = context.reserve(survey.terrain.roles().len() * size_of::<Tick>())?;
    let mut ticks = vec![0; survey.terrain.roles().len()];
    let mut chosen = Vec::new();
    let all = (0..survey.sites.len() as u32).collect();
    let mut levels = vec![Level::new(survey, bounds, &chosen, all, &mut ticks, context)?];
    while !bounds.is_settled() {
        let places = bounds.count + 1 - levels.len();
        let Some(level) = levels.last_mut() else { break };
        let bound = level.bound(places);
        if chosen.is_empty() {
            bounds.prove(bound);
        }
        let Some((gain, site)) = level.gains.pop().filter(|_| bound < bounds.loss()) else {
            levels.pop();
            chosen.pop();
            continue;
        };
        chosen.push(site);
        if places == 1 {
            bounds.offer(level.loss - gain, &chosen);
            chosen.pop();
        } else {
            let others = level.gains.iter().map(|&(_, site)| site).collect();
            levels.push(Level::new(survey, bounds, &chosen, others, &mut ticks, context)?);
        }
    }
    Ok(())
}

/// Local search: moves a chosen site at random, mostly a short way, and keeps what is no worse.
pub(super) fn shift(survey: &mut Survey<'_>, bounds: &LossBounds<'_>) -> Result<(), Stop> {
    let (mut chosen, mut random) = (bounds.best(), fastrand::Rng::with_seed(0));
    let (mut failures, most_bits) = (0, survey.terrain.roles().len().ilog2() / 2);
    while failures < TRIES_FOR_A_SITE * chosen.len() && !bounds.is_settled() {
        failures += 1;
        let (place, moves) = (random.usize(..chosen.len()), 1 << random.u32(..=most_bits));
        let cost = survey.terrain.cost(survey.sites[chosen[place] as usize]);
        survey.spread_alone(chosen[place], moves * cost * survey.model.factor(Cell::ORIGIN))?;
        let near = survey.flood().reached();
        let spot = near[random.usize(..near.len())];
        let site = match survey.sites.binary_search(&spot) {
            Ok(site) if site as u32 != chosen[place] => site,
            _ => random.usize(..survey.sites.len()),
        } as u32;
        if chosen.contains(&site) {
            continue;
        }
        let old = std::mem::replace(&mut chosen[place], site);
        survey.spread(&chosen, bounds.objective.horizon())?;
        let loss = bounds.loss_of_flood(survey);
        if loss < bounds.loss() {
            bounds.offer(loss, &chosen);
            failures = 0;
        } else if loss > bounds.loss() {
            chosen[place] = old;
        }
    }
    Ok(())
}

/// A part of a choice, and the sites that are still to be tried next.
struct Level<'a> {
    loss: Loss,
    /// What each of them would gain, the greatest last.
    gains: Vec<(Loss, u32)>,
    _memory: Reservation<'a>,
}

impl<'a> Level<'a> {
    fn new(
        survey: &mut Survey<'_>,
        bounds: &LossBounds<'_>,
        chosen: &[u32],
        sites: Vec<u32>,
        ticks: &mut [Tick],
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let objective = bounds.objective;
        let _memory = context.reserve(sites.len() * size_of::<(Loss, u32)>())?;
        survey.spread(chosen, objective.horizon())?;
        let loss = bounds.loss_of_flood(survey);
        // Whatever is no target has nothing to gain, like a target at tick 0.
        survey.targets().for_each(|spot| ticks[spot as usize] = NEVER);
        for (tick, ring) in survey.flood().rings() {
            let targets = ring.iter().filter(|&&spot| survey.is_target(spot));
            targets.for_each(|&spot| ticks[spot as usize] = tick);
        }
        let horizon = objective.horizon().min(ticks.iter().copied().max().unwrap_or(0));
        let mut gains = Vec::with_capacity(sites.len());
        for site in sites {
            survey.spread_alone(site, horizon)?;
            let mut gain = 0;
            for (tick, ring) in survey.flood().rings() {
                for &spot in ring.iter().filter(|&&spot| ticks[spot as usize] > tick) {
                    let demand = Demand { cells: 1, weight: survey.terrain.weight(spot) };
                    gain +=
                        objective.loss(ticks[spot as usize], demand) - objective.loss(tick, demand);
                }
            }
            gains.push((gain, site));
        }
        sort_by_key(&mut gains, |&(gain, site)| (gain, Reverse(site)));
        Ok(Self { loss, gains, _memory })
    }

    /// The least loss with so many more of the sites that are left.
    fn bound(&self, places: usize) -> Loss {
        let Some(first) = self.gains.len().checked_sub(places) else { return Loss::MAX };
        self.gains[first..].iter().fold(self.loss, |loss, &(gain, _)| loss.saturating_sub(gain))
    }
}
