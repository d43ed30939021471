//! What the methods know together: the best tiling, the bound, and the best scores.

use std::sync::{Arc, Mutex};

use super::super::exact_cover::ExactCover;
use super::super::obstacle::{Scores, Totals};
use crate::model::Stop;
use crate::model::tile::Goal;
use crate::solve::bounds::{Bounds, Incumbent, Sense};
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by;
use crate::solve::{Context, locked};

/// Of so many gains for a cell at most, each is tried as the worth of every cell.
const MOST_RATES: usize = 12;

pub(super) struct Shared<'a> {
    pub problem: &'a ExactCover<'a>,
    pub goal: Goal,
    /// Every gain is a multiple of this.
    pub step: i64,
    /// The bound that follows from area alone.
    pub first_bound: i64,
    /// The linear relaxation's price of each cell, once it is solved.
    pub prices: Mutex<Option<Vec<f64>>>,
    bounds: Bounds<'a, Vec<u32>, u64>,
    scores: Mutex<Arc<Scores>>,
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
        let scores = even_scores(problem, goal, pace)?;
        let totals =
            (goal == Goal::MostCovered).then(|| Totals::of(problem.whole(), pace)).transpose()?;
        let fitting = (0..problem.supplies.len()).filter(|&piece| scores.lowest[piece].is_some());
        let step = goal.step(problem.model, fitting);
        let first_bound = attainable(totals.as_ref(), step, scores.most_gain(0));
        let sense = if goal.sign() > 0 { Sense::Maximize } else { Sense::Minimize };
        let value = gain_of(problem, goal, &first).unsigned_abs();
        let bound = (first_bound * goal.sign()).max(0) as u64;
        let bounds = Bounds::new(sense, Incumbent { best: first, value, bound }, context);
        let (prices, scores) = (Mutex::default(), Mutex::new(Arc::new(scores)));
        Ok(Self { problem, goal, step, first_bound, prices, bounds, scores, totals })
    }

    /// What one copy gains.
    pub fn gain_of_piece(&self, piece: usize) -> i64 {
        self.goal.gain(self.problem.model, piece)
    }

    /// That of the best tiling.
    pub fn gain(&self) -> i64 {
        self.bounds.value() as i64 * self.goal.sign()
    }

    pub fn best(&self) -> Vec<u32> {
        self.bounds.best()
    }

    /// No tiling gains more.
    pub fn bound(&self) -> i64 {
        self.bounds.bound() as i64 * self.goal.sign()
    }

    /// The least gain that a better tiling could have.
    pub fn target(&self) -> i64 {
        let next = self.gain() + self.step;
        self.totals.as_ref().and_then(|totals| totals.at_least(next)).unwrap_or(next)
    }

    pub fn is_settled(&self) -> bool {
        self.gain() >= self.bound()
    }

    pub fn offer(&self, tiling: &[u32]) {
        self.bounds
            .offer(gain_of(self.problem, self.goal, tiling).unsigned_abs(), || tiling.to_vec());
    }

    /// Notes that no tiling that beats the best gains more than this.
    pub fn prove(&self, bound: i64) {
        let bound = attainable(self.totals.as_ref(), self.step, bound).max(self.gain());
        self.bounds.prove((bound * self.goal.sign()).max(0) as u64);
    }

    pub fn scores(&self) -> Arc<Scores> {
        Arc::clone(&locked(&self.scores))
    }

    /// Takes these scores if they prove clearly more. If not, even ones guide a search better.
    pub fn adopt(&self, scores: Scores) {
        self.prove(scores.most_gain(0));
        let ceiling = |scores: &Scores| scores.ceiling as f64 / scores.scale as f64;
        let mut own = locked(&self.scores);
        if ceiling(&scores) < ceiling(&own) - 0.01 {
            *own = Arc::new(scores);
        }
    }

    pub fn finish(self) -> Incumbent<Vec<u32>, u64> {
        self.bounds.finish()
    }
}

fn gain_of(problem: &ExactCover<'_>, goal: Goal, placements: &[u32]) -> i64 {
    placements
        .iter()
        .map(|&placement| goal.gain(problem.model, problem.piece(placement) as usize))
        .sum()
}

fn attainable(totals: Option<&Totals>, step: i64, bound: i64) -> i64 {
    totals.and_then(|totals| totals.at_most(bound)).unwrap_or(bound - bound.rem_euclid(step))
}

/// The same score on every cell: nothing, or what some piece gains for each of its cells.
fn even_scores(problem: &ExactCover<'_>, goal: Goal, pace: &mut Pace<'_>) -> Result<Scores, Stop> {
    let in_play = problem.supplies.iter().enumerate().filter(|(_, supply)| supply.most > 0);
    let mut rates =
        Vec::from_iter(in_play.map(|(piece, it)| (goal.gain(problem.model, piece), it.area)));
    let order =
        |a: &(i64, u32), b: &(i64, u32)| (b.0 * i64::from(a.1)).cmp(&(a.0 * i64::from(b.1)));
    sort_by(&mut rates, |a, b| order(a, b).then(a.1.cmp(&b.1)));
    rates.dedup_by(|a, b| order(a, b).is_eq());
    let mut even = |gain: i64, area: u32| {
        let prices = vec![gain as f64 / f64::from(area); problem.board.cell_count() as usize];
        Scores::rounded(problem, Some(goal), &prices, area.into(), pace)
    };
    let Some((&(gain, area), others)) = rates.split_first() else { return even(0, 1) };
    let mut best = even(gain, area)?;
    for &(gain, area) in others.iter().take(MOST_RATES).chain([&(0, 1)]) {
        let other = even(gain, area)?;
        if other.cells.windows(2).all(|pair| pair[0] == pair[1])
            && other.ceiling * i128::from(best.scale) < best.ceiling * i128::from(other.scale)
        {
            best = other;
        }
    }
    Ok(best)
}
