//! The best choice and the proven bound, in terms of loss.

use crate::model::spread::{NEVER, SUM_CEILING, Tick};
use crate::solve::Context;
use crate::solve::bounds::{Bounds, Incumbent, Sense};
use crate::solve::spread::survey::{Demand, Survey};

/// A sum over the targets, which is to be least.
pub(super) type Loss = u128;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::solve::spread) enum Objective {
    /// A target loses its weight unless it is reached in time.
    Reached { within: Tick },
    /// A target loses its weight at each tick.
    TotalTime,
}

impl Objective {
    /// What some targets lose if they are reached at this tick.
    #[inline]
    pub(super) fn loss(self, tick: Tick, demand: Demand) -> Loss {
        match self {
            Self::Reached { .. } if tick > self.horizon() => demand.weight.into(),
            Self::Reached { .. } => 0,
            // More than the total time of any choice that reaches every target.
            Self::TotalTime if tick == NEVER => SUM_CEILING * Loss::from(demand.cells),
            Self::TotalTime => Loss::from(tick) * Loss::from(demand.weight),
        }
    }

    /// The last tick that is better than never.
    pub(super) fn horizon(self) -> Tick {
        match self {
            Self::Reached { within } => within.min(NEVER - 1),
            Self::TotalTime => NEVER - 1,
        }
    }
}

pub(super) struct LossBounds<'a> {
    pub objective: Objective,
    /// How many sites are chosen.
    pub count: usize,
    pub targets: Demand,
    /// Of the query's own value.
    bounds: Bounds<'a, Vec<u32>, u128>,
}

impl<'a> LossBounds<'a> {
    /// The survey's last flood is that of the first choice, which has a value.
    pub fn new(
        survey: &Survey<'_>,
        objective: Objective,
        first: Vec<u32>,
        context: &'a Context,
    ) -> Self {
        let (count, targets) = (first.len(), survey.demand(survey.targets()));
        let weight = Loss::from(targets.weight);
        let loss = loss_of_flood(survey, objective, targets);
        let (sense, value, bound) = match objective {
            Objective::Reached { .. } => (Sense::Maximize, weight - loss, weight),
            Objective::TotalTime => (Sense::Minimize, loss, 0),
        };
        let bounds = Bounds::new(sense, Incumbent { best: first, value, bound }, context);
        Self { objective, count, targets, bounds }
    }

    /// The loss of the choice that the survey flooded last.
    pub fn loss_of_flood(&self, survey: &Survey<'_>) -> Loss {
        loss_of_flood(survey, self.objective, self.targets)
    }

    /// The loss of the best choice.
    pub fn loss(&self) -> Loss {
        self.convert(self.bounds.value())
    }

    pub fn best(&self) -> Vec<u32> {
        self.bounds.best()
    }

    pub fn offer(&self, loss: Loss, sites: &[u32]) {
        self.bounds.offer(self.convert(loss), || sites.to_vec());
    }

    /// Notes that no choice loses less than this, unless the best does.
    pub fn prove(&self, loss: Loss) {
        self.bounds.prove(self.convert(loss.min(self.loss())));
    }

    pub fn is_settled(&self) -> bool {
        self.bounds.value() == self.bounds.bound()
    }

    pub fn finish(self) -> Incumbent<Vec<u32>, u128> {
        self.bounds.finish()
    }

    /// From a loss to the query's value, or back.
    fn convert(&self, amount: u128) -> u128 {
        match self.objective {
            Objective::Reached { .. } => Loss::from(self.targets.weight) - amount,
            Objective::TotalTime => amount,
        }
    }
}

fn loss_of_flood(survey: &Survey<'_>, objective: Objective, targets: Demand) -> Loss {
    let (mut loss, mut missed) = (0, targets);
    for (tick, reached) in survey.targets_by_tick() {
        loss += objective.loss(tick, reached);
        missed.cells -= reached.cells;
        missed.weight -= reached.weight;
    }
    loss + objective.loss(NEVER, missed)
}
