//! The Lagrangian bound of some prices, in exact arithmetic.
//!
//! The cost of any solution is what it pays the rows at their prices, plus each column's reduced
//! cost times its value. Each of those terms is no less than it is at one of its bounds.

use super::Simplex;

/// Prices are rounded to multiples of one over this.
const SCALE: i128 = 1 << 30;
/// Greater prices are cut down to this, so that no sum can overflow.
const GREATEST_PRICE: f64 = 1e9;

/// A true bound on every solution in integers.
pub(in crate::solve) struct Certificate {
    /// Scaled. Absent if there is no solution.
    bound: Option<i128>,
    /// For each column, its scaled reduced cost, and the value at which that is cheapest.
    columns: Vec<(i128, u32)>,
}

impl Certificate {
    /// No solution costs less. It is `i64::MAX` if there is none.
    pub fn bound(&self) -> i64 {
        self.raised_by(0)
    }

    /// No solution in which the column has this value costs less.
    pub fn bound_with(&self, column: u32, value: u32) -> i64 {
        let (reduced_cost, cheapest) = self.columns[column as usize];
        self.raised_by(reduced_cost * (i128::from(value) - i128::from(cheapest)))
    }

    fn raised_by(&self, rise: i128) -> i64 {
        let whole = |bound: i128| (bound + rise + SCALE - 1).div_euclid(SCALE);
        let cut = |bound: i128| bound.clamp(i64::MIN.into(), (i64::MAX - 1).into()) as i64;
        self.bound.map(whole).map_or(i64::MAX, cut)
    }
}

impl Simplex {
    /// What the present prices prove, however the last solve ended.
    pub fn certificate(&self) -> Certificate {
        let (bound, columns) = self.lagrangian(&self.prices(), SCALE);
        Certificate { bound: self.ray.is_none().then_some(bound), columns }
    }

    /// Whether these prices prove a positive bound on a cost of zero.
    pub(super) fn is_refuted_by(&self, prices: &[f64]) -> bool {
        self.lagrangian(prices, 0).0 > 0
    }

    fn lagrangian(&self, prices: &[f64], cost_scale: i128) -> (i128, Vec<(i128, u32)>) {
        let scaled = |&cost: &i64| (i128::from(cost) * cost_scale, 0);
        let mut columns: Vec<(i128, u32)> = self.program.costs.iter().map(scaled).collect();
        let mut bound = 0;
        for (row, (price, &(least, most))) in prices.iter().zip(&self.row_bounds).enumerate() {
            let price = (price.clamp(-GREATEST_PRICE, GREATEST_PRICE) * SCALE as f64) as i64;
            if let Some(sum) = (if price > 0 { least } else { most }).filter(|_| price != 0) {
                bound += i128::from(price) * i128::from(sum);
                for &(column, factor) in self.program.rows.line(row) {
                    columns[column as usize].0 -= i128::from(price) * i128::from(factor);
                }
            }
        }
        for (column, (reduced_cost, cheapest)) in (0..).zip(&mut columns) {
            let (least, most) = self.column_bounds(column);
            *cheapest = if *reduced_cost < 0 { most } else { least };
            bound += *reduced_cost * i128::from(*cheapest);
        }
        (bound, columns)
    }
}
