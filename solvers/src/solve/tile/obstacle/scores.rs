//! A colouring with whole scores in a problem's numbers, and how fractions are rounded to one.

use super::super::exact_cover::ExactCover;
use super::verify;
use crate::geometry::Grid;
use crate::model::Stop;
use crate::model::tile::{Goal, Scoring, gcd};
use crate::solve::Context;
use crate::solve::pace::Pace;

/// As a [`Scoring`], whose rules it keeps.
#[derive(Clone)]
pub(in super::super) struct Scores {
    pub cells: Vec<i64>,
    pub lowest: Vec<Option<i64>>,
    pub scale: i64,
    /// For each piece, its scaled gain less its lowest score. It is not positive for a piece
    /// whose copies need no counting.
    pub surpluses: Vec<i64>,
    /// No tiling's scaled gain is above this.
    pub ceiling: i128,
}

impl Scores {
    /// The sum that these scores prove. No optional cell's is negative.
    pub fn new(
        problem: &ExactCover<'_>,
        goal: Option<Goal>,
        cells: Vec<i64>,
        scale: i64,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Stop> {
        let mut lowest = vec![None::<i64>; problem.supplies.len()];
        for placement in 0..problem.placement_count() {
            pace.step(problem.cells(placement).len())?;
            let score = score_of(problem, &cells, placement);
            let lowest = &mut lowest[problem.piece(placement) as usize];
            *lowest = Some(lowest.map_or(score, |other| other.min(score)));
        }
        let (mut ceiling, mut surpluses) = (cells.iter().copied().map(i128::from).sum(), vec![]);
        for (piece, (supply, lowest)) in problem.supplies.iter().zip(&lowest).enumerate() {
            let gain = goal.map_or(0, |goal| goal.gain(problem.model, piece));
            let surplus = lowest.map_or(0, |lowest| scale * gain - lowest);
            let copies = if surplus > 0 { supply.most } else { supply.least };
            ceiling += i128::from(surplus) * i128::from(copies);
            surpluses.push(surplus);
        }
        Ok(Self { cells, lowest, scale, surpluses, ceiling })
    }

    /// Rounds a multiple of the prices. Where a placement then falls short of its piece's score,
    /// the cell of it that lost most makes that up.
    pub fn rounded(
        problem: &ExactCover<'_>,
        goal: Option<Goal>,
        prices: &[f64],
        factor: i64,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Stop> {
        let exact = |cell: u32| match prices[cell as usize] * factor as f64 {
            price if problem.board.is_required(cell) => price,
            price => price.max(0.0),
        };
        let mut lowest = vec![f64::INFINITY; problem.supplies.len()];
        for placement in 0..problem.placement_count() {
            pace.step(3 * problem.cells(placement).len())?;
            let lowest = &mut lowest[problem.piece(placement) as usize];
            *lowest = lowest.min(problem.cells(placement).iter().copied().map(exact).sum());
        }
        let scale = if goal.is_some() { factor } else { 0 };
        let targets: Vec<i64> = (problem.supplies.iter().zip(lowest).enumerate())
            .map(|(piece, (supply, lowest))| {
                let gain = scale * goal.map_or(0, |goal| goal.gain(problem.model, piece));
                let target = lowest.round() as i64;
                let target = if supply.least == 0 { target.min(gain) } else { target };
                let is_free = !supply.is_limited && (supply.least < supply.most);
                if is_free { target.max(gain) } else { target }
            })
            .collect();
        let all = 0..problem.board.cell_count();
        let mut cells: Vec<i64> = all.map(|cell| exact(cell).round() as i64).collect();
        for placement in 0..problem.placement_count() {
            let target = targets[problem.piece(placement) as usize];
            let shortfall = target - score_of(problem, &cells, placement);
            if shortfall > 0 {
                let loss = |cell: u32| exact(cell) - cells[cell as usize] as f64;
                let own = problem.cells(placement).iter().copied();
                let cell = own.max_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or_default();
                cells[cell as usize] += shortfall;
            }
        }
        let divisor = cells.iter().fold(scale, |divisor, score| gcd(divisor, score.abs())).max(1);
        cells.iter_mut().for_each(|score| *score /= divisor);
        Self::new(problem, goal, cells, scale / divisor, pace)
    }

    /// The smallest multiple of the prices that is found to round to scores that are enough.
    pub fn smallest(
        problem: &ExactCover<'_>,
        goal: Option<Goal>,
        prices: &[f64],
        greatest_factor: i64,
        is_enough: impl Fn(&Self) -> bool,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Self>, Stop> {
        let next = |&factor: &i64| Some(if factor < 48 { factor + 1 } else { factor + factor / 4 });
        for factor in std::iter::successors(Some(1), next).take_while(|&f| f <= greatest_factor) {
            let scores = Self::rounded(problem, goal, prices, factor, pace)?;
            if is_enough(&scores) {
                return Ok(Some(scores));
            }
        }
        Ok(None)
    }

    pub fn of_placement(&self, problem: &ExactCover<'_>, placement: u32) -> i64 {
        score_of(problem, &self.cells, placement)
    }

    /// No tiling that loses so much of the ceiling gains more than this. It needs a goal.
    pub fn most_gain(&self, loss: i64) -> i64 {
        (self.ceiling - i128::from(loss)).div_euclid(self.scale.into()) as i64
    }

    /// The same in the model's terms, once the verifier has found that they prove this ceiling.
    pub fn verified(
        &self,
        problem: &ExactCover<'_>,
        goal: Option<Goal>,
        context: &Context,
    ) -> Result<Scoring, Stop> {
        let mut scores = Grid::filled(problem.model.board().size(), 0);
        (0..).zip(&self.cells).for_each(|(cell, &own)| scores[problem.board.cell(cell)] = own);
        let scoring = Scoring { scores, lowest: self.lowest.clone(), scale: self.scale };
        let is_proof = verify::is_scoring(problem.model, &scoring, context)?
            && scoring.ceiling(problem.model, goal) <= self.ceiling;
        if is_proof { Ok(scoring) } else { Err(Stop::Unverified) }
    }
}

fn score_of(problem: &ExactCover<'_>, scores: &[i64], placement: u32) -> i64 {
    problem.cells(placement).iter().map(|&cell| scores[cell as usize]).sum()
}
