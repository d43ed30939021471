//! Search by floods alone, for a map whose table would not fit.
//!
//! A site gains no more beside a larger choice than beside a smaller one: the loss is
//! supermodular. So the greatest gains of the sites that are left bound every way to complete a
//! choice, which is enough for a branch and bound that keeps next to nothing.

use std::cmp::Reverse;

use super::arrivals::Arrivals;
use super::loss::{Loss, LossBounds, Objective};
use crate::model::Stop;
use crate::model::spread::Tick;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;
use crate::solve::spread::survey::Survey;
use crate::solve::{Context, Reservation};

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

pub(super) fn search<'a>(
    survey: &mut Survey<'a>,
    bounds: &LossBounds<'_>,
    context: &'a Context,
) -> Result<(), Stop> {
    let (mut chosen, pace) = (Vec::new(), &mut Pace::new(context));
    let arrivals = &mut Arrivals::new(survey, bounds.objective, &chosen, context)?;
    let spot = |site: u32| survey.sites[site as usize];
    let all = (0..survey.sites.len() as u32).collect();
    let mut levels = vec![Level::new(survey, arrivals, all, pace)?];
    while !bounds.is_settled() {
        let places = bounds.count + 1 - levels.len();
        let Some(level) = levels.last_mut() else { break };
        let bound = level.bound(places);
        if chosen.is_empty() {
            bounds.prove(bound);
        }
        let Some((gain, site)) = level.gains.pop().filter(|_| bound < bounds.loss()) else {
            levels.pop();
            chosen.pop().map_or(Ok(()), |site| arrivals.remove(spot(site), pace))?;
            continue;
        };
        chosen.push(site);
        if places == 1 {
            bounds.offer(level.loss - gain, &chosen);
            chosen.pop();
        } else {
            let others = level.gains.iter().map(|&(_, site)| site).collect();
            arrivals.add(spot(site), pace)?;
            levels.push(Level::new(survey, arrivals, others, pace)?);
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
        survey: &Survey<'_>,
        arrivals: &mut Arrivals<'_>,
        sites: Vec<u32>,
        pace: &mut Pace<'a>,
    ) -> Result<Self, Stop> {
        let _memory = pace.context.reserve(sites.len() * size_of::<(Loss, u32)>())?;
        let (loss, mut gains) = (arrivals.loss(), Vec::with_capacity(sites.len()));
        for site in sites {
            gains.push((loss - arrivals.add_if_below(survey.sites[site as usize], 0, pace)?, site));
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
