//! Chvátal-Gomory cuts from the rows of the simplex tableau.
//!
//! Any sum of the program's rows, with its factors and its bound rounded down, holds for every
//! solution in integers. The inverse of the basis suggests the multiples of the rows, and the rest is
//! done in integers, so a cut is valid whatever the rounding was. Odd cycles and the other cuts modulo
//! 2 or 3 are among them.

use super::{Cut, Simplex};

/// Multiples are rounded up to a whole number of these parts.
const PARTS: i64 = 1 << 20;
/// Greater numbers would grow with each round, and spoil the simplex.
const GREATEST_BOUND: i64 = 1 << 12;
/// A row of the tableau is tried at each of these multiples.
const FACTORS: [f64; 6] = [1.0, -1.0, 2.0, -2.0, 3.0, -3.0];

/// Makes the cuts of one optimal basis, for a program of columns up to 1 with no negative entry.
/// They have none either, and leave out the columns that are fixed at 0.
pub(in crate::solve) struct Gomory<'s> {
    simplex: &'s Simplex,
    inverse_row: Vec<f64>,
    /// For each column, its factor in the sum.
    sums: Vec<i64>,
    touched: Vec<u32>,
    pub steps: usize,
}

impl<'s> Gomory<'s> {
    pub fn new(simplex: &'s Simplex) -> Self {
        let (inverse_row, sums) =
            (vec![0.0; simplex.basics.len()], vec![0; simplex.column_count()]);
        Self { simplex, inverse_row, sums, touched: Vec::new(), steps: 0 }
    }

    /// The cut from one row of the tableau, if its value is a fraction and it is a sum of no more
    /// than so many rows.
    pub fn cut(&mut self, row: usize, most_rows: usize) -> Option<Cut> {
        let simplex = self.simplex;
        let value = simplex.variables[simplex.basics[row].variable as usize].value;
        let excess = |factor: f64| (factor * value + 1e-6).rem_euclid(1.0) - 1e-3 * factor.abs();
        let factor = FACTORS.into_iter().max_by(|&a, &b| excess(a).total_cmp(&excess(b)))?;
        if excess(factor) < 0.3 {
            return None;
        }
        self.inverse_row.fill(0.0);
        self.inverse_row[row] = 1.0;
        simplex.factors.solve_row_upper(&mut self.inverse_row, Some(row));
        simplex.factors.solve_row_lower(&mut self.inverse_row);
        self.steps += simplex.factors.size() + 2 * self.inverse_row.len();
        let mut multiples = Vec::new();
        for (row, share) in self.inverse_row.iter().enumerate().filter(|(_, it)| it.abs() > 1e-9) {
            let parts = ((factor * share * PARTS as f64 - 1e-3).ceil() as i64).rem_euclid(PARTS);
            if parts > 0 {
                multiples.push((row, parts, simplex.row_bounds[row].1?));
            }
        }
        let cut = (multiples.len() <= most_rows).then(|| self.rounded_sum(&multiples));
        cut.filter(|cut| cut.most <= GREATEST_BOUND)
    }

    fn rounded_sum(&mut self, multiples: &[(usize, i64, i64)]) -> Cut {
        let (simplex, mut most) = (self.simplex, 0);
        for &(row, parts, bound) in multiples {
            most += parts * bound;
            let entries = simplex.program.rows.line(row);
            self.steps += 4 * entries.len();
            for &(column, factor) in entries {
                let sum = &mut self.sums[column as usize];
                self.touched.extend((*sum == 0).then_some(column));
                *sum += parts * i64::from(factor);
            }
        }
        let mut entries = Vec::new();
        self.touched.sort_unstable();
        for column in self.touched.drain(..) {
            let mut sum = std::mem::take(&mut self.sums[column as usize]);
            let variable = &simplex.variables[column as usize];
            // Its own bound makes up the rest, which loses nothing at the present value.
            if !variable.is_basic && variable.value == 1.0 {
                let rest = (-sum).rem_euclid(PARTS);
                let rest = if rest > PARTS - PARTS / 256 { 0 } else { rest };
                (sum, most) = (sum + rest, most + rest);
            }
            if sum >= PARTS && variable.most > 0.0 {
                entries.push((column, (sum / PARTS).min(i32::MAX.into()) as i32));
            }
        }
        Cut { entries, most: most.div_euclid(PARTS) }
    }
}
