//! A colouring with whole weights in a problem's numbers, and how fractions are rounded to one.

use super::super::exact_cover::ExactCover;
use super::verify;
use crate::geometry::Grid;
use crate::model::Stop;
use crate::model::tile::{Goal, Weighting, gcd};
use crate::solve::Context;
use crate::solve::pace::Pace;

/// As a [`Weighting`], whose rules it keeps.
#[derive(Clone)]
pub(in super::super) struct Weights {
    pub cells: Vec<i64>,
    pub lightest: Vec<Option<i64>>,
    pub scale: i64,
    /// For each piece, its scaled gain less its lightest weight. It is not positive for a piece
    /// whose copies need no counting.
    pub surpluses: Vec<i64>,
    /// No tiling's scaled gain is above this.
    pub ceiling: i128,
}

impl Weights {
    /// The sum that these weights prove. No optional cell's is negative.
    pub fn new(
        problem: &ExactCover<'_>,
        goal: Option<Goal>,
        cells: Vec<i64>,
        scale: i64,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Stop> {
        let mut lightest = vec![None::<i64>; problem.supplies.len()];
        for placement in 0..problem.placement_count() {
            pace.step(problem.cells(placement).len())?;
            let weight = weight_of(problem, &cells, placement);
            let lightest = &mut lightest[problem.piece(placement) as usize];
            *lightest = Some(lightest.map_or(weight, |other| other.min(weight)));
        }
        let (mut ceiling, mut surpluses) = (cells.iter().copied().map(i128::from).sum(), vec![]);
        for (supply, lightest) in problem.supplies.iter().zip(&lightest) {
            let gain = goal.map_or(0, |goal| goal.gain(supply.area as usize));
            let surplus = lightest.map_or(0, |lightest| scale * gain - lightest);
            let copies = if surplus > 0 { supply.most } else { supply.least };
            ceiling += i128::from(surplus) * i128::from(copies);
            surpluses.push(surplus);
        }
        Ok(Self { cells, lightest, scale, surpluses, ceiling })
    }

    /// Rounds a multiple of the prices. Where a placement then falls short of its piece's weight,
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
        let mut lightest = vec![f64::INFINITY; problem.supplies.len()];
        for placement in 0..problem.placement_count() {
            pace.step(3 * problem.cells(placement).len())?;
            let lightest = &mut lightest[problem.piece(placement) as usize];
            *lightest = lightest.min(problem.cells(placement).iter().copied().map(exact).sum());
        }
        let scale = if goal.is_some() { factor } else { 0 };
        let targets: Vec<i64> = (problem.supplies.iter().zip(lightest))
            .map(|(supply, lightest)| {
                let gain = scale * goal.map_or(0, |goal| goal.gain(supply.area as usize));
                let target = lightest.round() as i64;
                let target = if supply.least == 0 { target.min(gain) } else { target };
                let is_free = !supply.is_limited && (supply.least < supply.most);
                if is_free { target.max(gain) } else { target }
            })
            .collect();
        let all = 0..problem.board.cell_count();
        let mut cells: Vec<i64> = all.map(|cell| exact(cell).round() as i64).collect();
        for placement in 0..problem.placement_count() {
            let target = targets[problem.piece(placement) as usize];
            let shortfall = target - weight_of(problem, &cells, placement);
            if shortfall > 0 {
                let loss = |cell: u32| exact(cell) - cells[cell as usize] as f64;
                let own = problem.cells(placement).iter().copied();
                let cell = own.max_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or_default();
                cells[cell as usize] += shortfall;
            }
        }
        let divisor = cells.iter().fold(scale, |divisor, weight| gcd(divisor, weight.abs())).max(1);
        cells.iter_mut().for_each(|weight| *weight /= divisor);
        Self::new(problem, goal, cells, scale / divisor, pace)
    }

    /// The smallest multiple of the prices that is found to round to weights that are enough.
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
            let weights = Self::rounded(problem, goal, prices, factor, pace)?;
            if is_enough(&weights) {
                return Ok(Some(weights));
            }
        }
        Ok(None)
    }

    pub fn of_placement(&self, problem: &ExactCover<'_>, placement: u32) -> i64 {
        weight_of(problem, &self.cells, placement)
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
    ) -> Result<Weighting, Stop> {
        let mut weights = Grid::filled(problem.model.board().size(), 0);
        (0..).zip(&self.cells).for_each(|(cell, &own)| weights[problem.board.cell(cell)] = own);
        let weighting = Weighting { weights, lightest: self.lightest.clone(), scale: self.scale };
        let is_proof = verify::is_weighting(problem.model, &weighting, context)?
            && weighting.ceiling(problem.model, goal) <= self.ceiling;
        if is_proof { Ok(weighting) } else { Err(Stop::Unverified) }
    }
}

fn weight_of(problem: &ExactCover<'_>, weights: &[i64], placement: u32) -> i64 {
    problem.cells(placement).iter().map(|&cell| weights[cell as usize]).sum()
}
