//! Dynamic shortest paths: the tick of every spot under a choice that gains and loses sites, at the
//! cost of only the spots whose ticks change.

use super::loss::{Loss, Objective};
use crate::model::Stop;
use crate::model::spread::{NEVER, Role, Tick, TickQueue};
use crate::solve::pace::Pace;
use crate::solve::spread::survey::{Demand, Survey};
use crate::solve::spread::terrain::{Spot, Terrain};
use crate::solve::{Context, Reservation};

const STEPS_FOR_A_SPOT: usize = 4;

/// After a stop, it is of no further use.
pub(super) struct Arrivals<'a> {
    terrain: &'a Terrain<'a>,
    objective: Objective,
    /// [`NEVER`] beyond the objective's horizon, and 0 on walls, so that no move improves on them.
    ticks: Vec<Tick>,
    /// 0 on whatever is no target.
    weights: Vec<u32>,
    is_start: Vec<bool>,
    loss: Loss,
    queue: TickQueue<Spot>,
    /// The ticks that the last change replaced, in order.
    trail: Vec<(Spot, Tick)>,
    _memory: Reservation<'a>,
}

impl<'a> Arrivals<'a> {
    /// Under the fixed sources and these sites.
    pub fn new(
        survey: &mut Survey<'a>,
        objective: Objective,
        chosen: &[u32],
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let (terrain, roles) = (survey.terrain, survey.terrain.roles());
        let weight = |spot| if survey.is_target(spot) { terrain.weight(spot) as u32 } else { 0 };
        let mut this = Self {
            _memory: context.reserve(roles.len() * (13 + 2 * size_of::<(Spot, Tick)>()))?,
            terrain,
            objective,
            ticks: roles.iter().map(|&role| if role == Role::Wall { 0 } else { NEVER }).collect(),
            weights: (0..roles.len() as Spot).map(weight).collect(),
            is_start: roles.iter().map(|role| role.is_source()).collect(),
            loss: 0,
            queue: TickQueue::new(survey.model.quickest_move()),
            trail: Vec::new(),
        };
        chosen.iter().for_each(|&site| this.is_start[survey.sites[site as usize] as usize] = true);
        survey.spread(chosen, objective.horizon())?;
        for (tick, ring) in survey.flood().rings() {
            ring.iter().for_each(|&spot| this.ticks[spot as usize] = tick);
        }
        this.loss = (0..roles.len() as Spot).map(|spot| this.loss_at(spot)).sum();
        Ok(this)
    }

    pub fn loss(&self) -> Loss {
        self.loss
    }

    #[inline]
    pub fn loss_at(&self, spot: Spot) -> Loss {
        self.loss_if(spot, self.ticks[spot as usize])
    }

    #[inline]
    fn loss_if(&self, spot: Spot, tick: Tick) -> Loss {
        let weight = self.weights[spot as usize].into();
        self.objective.loss(tick, Demand { cells: u64::from(weight > 0), weight })
    }

    pub fn is_start(&self, spot: Spot) -> bool {
        self.is_start[spot as usize]
    }

    /// The loss if the site at this spot were chosen too. It is chosen if that is below `wanted`.
    pub fn add_if_below(
        &mut self,
        spot: Spot,
        wanted: Loss,
        pace: &mut Pace<'_>,
    ) -> Result<Loss, Stop> {
        let before = self.loss;
        self.add(spot, pace)?;
        let loss = self.loss;
        if loss >= wanted {
            self.trail.iter().rev().for_each(|&(spot, tick)| self.ticks[spot as usize] = tick);
            (self.loss, self.is_start[spot as usize]) = (before, false);
        }
        Ok(loss)
    }

    /// Chooses the site at this spot.
    pub fn add(&mut self, spot: Spot, pace: &mut Pace<'_>) -> Result<(), Stop> {
        self.is_start[spot as usize] = true;
        self.trail.clear();
        self.set(spot, 0);
        self.queue.push(0, spot);
        self.spread(pace)
    }

    /// Gives up a chosen site: forgets each tick that may have come from it, and lets the spots around
    /// those spread into them.
    pub fn remove(&mut self, spot: Spot, pace: &mut Pace<'_>) -> Result<(), Stop> {
        let (terrain, mut border) = (self.terrain, Vec::new());
        self.is_start[spot as usize] = false;
        self.trail.clear();
        self.set(spot, NEVER);
        let mut visited = 0;
        while let Some(&(spot, tick)) = self.trail.get(visited) {
            visited += 1;
            pace.step(STEPS_FOR_A_SPOT)?;
            for (next, factor) in terrain.timed_moves(spot) {
                let known = self.ticks[next as usize];
                if known == NEVER || terrain.role(next) == Role::Wall {
                } else if known == tick + factor * terrain.cost(next) && !self.is_start(next) {
                    self.set(next, NEVER);
                } else {
                    border.push(next);
                }
            }
        }
        border.retain(|&spot| self.ticks[spot as usize] != NEVER);
        border.sort_unstable();
        border.dedup();
        self.trail.clear();
        border.iter().for_each(|&spot| self.queue.push(self.ticks[spot as usize], spot));
        self.spread(pace)
    }

    #[inline(always)]
    fn set(&mut self, spot: Spot, tick: Tick) {
        let old = std::mem::replace(&mut self.ticks[spot as usize], tick);
        if self.objective == Objective::TotalTime && tick < old && old != NEVER {
            self.loss -= Loss::from(old - tick) * Loss::from(self.weights[spot as usize]);
        } else {
            self.loss = self.loss + self.loss_if(spot, tick) - self.loss_if(spot, old);
        }
        self.trail.push((spot, old));
    }

    /// Dijkstra's algorithm, which goes on only where it is earlier than what is known.
    fn spread(&mut self, pace: &mut Pace<'_>) -> Result<(), Stop> {
        let (terrain, horizon) = (self.terrain, self.objective.horizon());
        while let Some((tick, spot)) = self.queue.pop() {
            if tick > self.ticks[spot as usize] {
                continue;
            }
            pace.step(STEPS_FOR_A_SPOT)?;
            for (next, factor) in terrain.timed_moves(spot) {
                let arrival = tick + factor * terrain.cost(next);
                if arrival < self.ticks[next as usize] && arrival <= horizon {
                    self.set(next, arrival);
                    self.queue.push(arrival, next);
                }
            }
        }
        self.queue.restart(drop);
        Ok(())
    }
}
