//! What the methods know together: the best tiling, the bound, and the best weights.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use super::super::exact_cover::ExactCover;
use super::super::obstacle::{Totals, Weights};
use crate::model::Stop;
use crate::model::tile::Goal;
use crate::solve::bounds::{Bounds, Incumbent, Sense};
use crate::solve::pace::Pace;
use crate::solve::{Context, locked};

/// Of so many areas at most, each is tried as the one that sets the worth of a cell.
const MOST_RATES: usize = 8;

pub(super) struct Shared<'a> {
    pub problem: &'a ExactCover<'a>,
    pub goal: Goal,
    /// The bound that follows from area alone.
    pub first_bound: i64,
    /// The linear relaxation's price of each cell, once it is solved.
    pub prices: Mutex<Option<Vec<f64>>>,
    bounds: Bounds<'a, Vec<u32>>,
    weights: Mutex<Arc<Weights>>,
    /// The numbers of cells that the pieces can add up to, if that is the goal.
    totals: Option<Totals>,
}

impl<'a> Shared<'a> {
    pub fn new(
        problem: &'a ExactCover<'a>,
        goal: Goal,
        first: Vec<u32>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let pace = &mut Pace::new(context);
        let weights = even_weights(problem, goal, pace)?;
        let totals = (goal == Goal::MostCovered).then(|| Totals::of(problem, pace)).transpose()?;
        let first_bound = attainable(totals.as_ref(), weights.most_gain(0));
        let sense = if goal.gain(1) > 0 { Sense::Maximize } else { Sense::Minimize };
        let value = gain_of(problem, goal, &first).unsigned_abs() as usize;
        let bound = (first_bound * goal.gain(1)).max(0) as usize;
        let bounds = Bounds::new(sense, Incumbent { best: first, value, bound }, context);
        let (prices, weights) = (Mutex::default(), Mutex::new(Arc::new(weights)));
        Ok(Self { problem, goal, first_bound, prices, bounds, weights, totals })
    }

    pub fn gain_of(&self, placements: &[u32]) -> i64 {
        gain_of(self.problem, self.goal, placements)
    }

    /// That of the best tiling.
    pub fn gain(&self) -> i64 {
        self.bounds.value() as i64 * self.goal.gain(1)
    }

    pub fn best(&self) -> Vec<u32> {
        self.bounds.best()
    }

    /// No tiling gains more.
    pub fn bound(&self) -> i64 {
        self.bounds.bound() as i64 * self.goal.gain(1)
    }

    /// The least gain that a better tiling could have.
    pub fn target(&self) -> i64 {
        let next = self.gain() + 1;
        self.totals.as_ref().and_then(|totals| totals.at_least(next)).unwrap_or(next)
    }

    pub fn is_settled(&self) -> bool {
        self.gain() >= self.bound()
    }

    pub fn offer(&self, tiling: &[u32]) {
        self.bounds.offer(self.gain_of(tiling).unsigned_abs() as usize, || tiling.to_vec());
    }

    /// Notes that no tiling that beats the best gains more than this.
    pub fn prove(&self, bound: i64) {
        let bound = attainable(self.totals.as_ref(), bound).max(self.gain());
        self.bounds.prove((bound * self.goal.gain(1)).max(0) as usize);
    }

    pub fn weights(&self) -> Arc<Weights> {
        Arc::clone(&locked(&self.weights))
    }

    /// Takes these weights if they prove clearly more. If not, even ones guide a search better.
    pub fn adopt(&self, weights: Weights) {
        self.prove(weights.most_gain(0));
        let ceiling = |weights: &Weights| weights.ceiling as f64 / weights.scale as f64;
        let mut own = locked(&self.weights);
        if ceiling(&weights) < ceiling(&own) - 0.01 {
            *own = Arc::new(weights);
        }
    }

    pub fn finish(self) -> Incumbent<Vec<u32>> {
        self.bounds.finish()
    }
}

fn gain_of(problem: &ExactCover<'_>, goal: Goal, placements: &[u32]) -> i64 {
    placements.iter().map(|&placement| goal.gain(problem.cells(placement).len())).sum()
}

fn attainable(totals: Option<&Totals>, bound: i64) -> i64 {
    totals.and_then(|totals| totals.at_most(bound)).unwrap_or(bound)
}

/// The same weight on every cell: nothing, or what some piece gains for each of its cells.
fn even_weights(
    problem: &ExactCover<'_>,
    goal: Goal,
    pace: &mut Pace<'_>,
) -> Result<Weights, Stop> {
    let in_play = problem.supplies.iter().filter(|supply| supply.most > 0);
    let mut areas = Vec::from_iter(in_play.map(|supply| supply.area).collect::<BTreeSet<_>>());
    match goal {
        Goal::MostCovered => areas.truncate(1),
        Goal::MostPieces => {}
        Goal::FewestPieces => areas.reverse(),
    }
    let mut even = |gain: i64, area: u32| {
        let prices = vec![gain as f64 / f64::from(area); problem.board.cell_count() as usize];
        Weights::rounded(problem, Some(goal), &prices, area.into(), pace)
    };
    let Some((&first, others)) = areas.split_first() else { return even(0, 1) };
    let mut best = even(goal.gain(first as usize), first)?;
    let rates = others.iter().take(MOST_RATES).map(|&area| (goal.gain(area as usize), area));
    for (gain, area) in rates.chain([(0, 1)]) {
        let other = even(gain, area)?;
        if other.cells.windows(2).all(|pair| pair[0] == pair[1])
            && other.ceiling * i128::from(best.scale) < best.ceiling * i128::from(other.scale)
        {
            best = other;
        }
    }
    Ok(best)
}
