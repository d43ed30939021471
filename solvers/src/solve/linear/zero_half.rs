//! {0, 1/2}-Chvátal-Gomory cuts, which include those of odd cycles, found by Gaussian elimination
//! modulo 2.
//!
//! Add up some rows, and make each factor even with a bound of its column. If the right side is then
//! odd, half of it can be rounded down, since every column is an integer. That cuts off the present
//! solution if the rows and bounds that were used have less than 1 of slack in all.

use super::{Cut, Simplex};
use crate::model::Stop;
use crate::solve::bits::BitRow;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by;

const TOLERANCE: f64 = 1e-6;
/// A sum with more slack would cut off too little.
const MOST_SLACK: f64 = 0.95;

/// A row of the program, turned so that its nearer bound is the most that it may add up to.
#[derive(Clone, Copy)]
struct Inequality {
    row: usize,
    sign: i64,
    most: i64,
}

/// A sum of sides, modulo 2.
#[derive(Default)]
struct Sum {
    /// Its odd factors among the columns that are off their bounds, and in later words its sides.
    bits: Vec<u64>,
    is_odd: bool,
    slack: f64,
}

impl Simplex {
    /// Up to so many cuts that the present solution breaks, the deepest first. They hold whatever
    /// bounds a search gives the columns.
    pub fn zero_half_cuts(&self, most: usize, pace: &Pace<'_>) -> Result<Vec<Cut>, Stop> {
        let mut inner = Vec::from_iter(
            (0..self.column_count() as u32).filter(|&it| self.nearer_bound(it).1 > TOLERANCE),
        );
        sort_by(&mut inner, |&a, &b| self.nearer_bound(b).1.total_cmp(&self.nearer_bound(a).1));
        let mut places = vec![None; self.column_count()];
        inner.iter().enumerate().for_each(|(place, &column)| places[column as usize] = Some(place));
        let is_of_use = |&row: &usize| {
            let mut entries = self.program.rows.line(row).iter();
            entries.any(|&(column, _)| places[column as usize].is_some())
        };
        let rows = (0..self.row_bounds.len()).filter(is_of_use);
        let mut sides = Vec::from_iter(rows.filter_map(|row| self.tight_side(row)));
        // Short rows make the first pivots, and so short cuts.
        let length = |side: &(Inequality, f64)| self.program.rows.line(side.0.row).len();
        sort_by(&mut sides, |a, b| length(a).cmp(&length(b)));
        let column_words = inner.len().div_ceil(64);
        let words = column_words + sides.len().div_ceil(64);
        let _memory = pace.context.reserve(sides.len() * (words + 8) * size_of::<u64>())?;
        let sum = |(number, &(side, slack)): (usize, &(Inequality, f64))| {
            let mut sum = Sum { bits: vec![0; words], is_odd: side.most % 2 != 0, slack };
            sum.bits[column_words..].set_bit(number);
            for &(column, _) in self.program.rows.line(side.row).iter().filter(|it| it.1 % 2 != 0) {
                places[column as usize].into_iter().for_each(|place| sum.bits.set_bit(place));
                sum.is_odd ^= !self.nearer_bound(column).0.is_multiple_of(2);
            }
            sum
        };
        let mut sums = Vec::from_iter(sides.iter().enumerate().map(sum));
        pace.spend(2 * self.program.rows.entry_count() + sums.len() * words)?;
        eliminate(&mut sums, inner.len(), pace)?;

        let (mut cuts, mut factors) = (Vec::new(), vec![0; self.column_count()]);
        for sum in sums.iter().filter(|sum| sum.is_odd) {
            let (columns, used) = sum.bits.split_at(column_words);
            let of_bounds = ones(columns).map(|place| self.nearer_bound(inner[place]).1);
            let slack = of_bounds.chain(ones(used).map(|number| sides[number].1)).sum::<f64>();
            if slack < MOST_SLACK {
                let cut = self.halved(ones(used).map(|number| sides[number].0), &mut factors);
                pace.spend(factors.len())?;
                let squares = |cut: &Cut| {
                    cut.entries.iter().map(|entry| f64::from(entry.1).powi(2)).sum::<f64>()
                };
                cuts.extend(cut.map(|cut| ((1.0 - slack) / squares(&cut).sqrt(), cut)));
            }
        }
        sort_by(&mut cuts, |a, b| b.0.total_cmp(&a.0).then_with(|| a.1.entries.cmp(&b.1.entries)));
        cuts.dedup_by(|a, b| (&a.1.entries, a.1.most) == (&b.1.entries, b.1.most));
        Ok(cuts.into_iter().take(most).map(|(_, cut)| cut).collect())
    }

    /// Of those that a column was added with, and how far its value is from that.
    fn nearer_bound(&self, column: u32) -> (u32, f64) {
        let (value, ceiling) = (self.value(column), self.program.ceilings[column as usize]);
        let room = f64::from(ceiling) - value;
        if room < value { (ceiling, room) } else { (0, value) }
    }

    /// With its slack, if that is small.
    fn tight_side(&self, row: usize) -> Option<(Inequality, f64)> {
        let (total, (least, most)) =
            (-self.variables[self.column_count() + row].value, self.row_bounds[row]);
        let sides = [(-1, least), (1, most)].into_iter().filter_map(|(sign, bound)| {
            let side = Inequality { row, sign, most: sign * bound? };
            Some((side, side.most as f64 - sign as f64 * total))
        });
        sides.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|side| side.1 < MOST_SLACK)
    }

    /// The cut of these sides, unless a factor is too great. `factors` is all 0 before and after.
    fn halved(&self, sides: impl Iterator<Item = Inequality>, factors: &mut [i64]) -> Option<Cut> {
        let mut most = 0;
        for side in sides {
            most += side.most;
            for &(column, factor) in self.program.rows.line(side.row) {
                factors[column as usize] += side.sign * i64::from(factor);
            }
        }
        let (mut entries, mut fits) = (Vec::new(), true);
        for (column, factor) in (0..).zip(factors).filter(|(_, factor)| **factor != 0) {
            let mut factor = std::mem::take(factor);
            if factor % 2 != 0 {
                let (bound, _) = self.nearer_bound(column);
                factor += if bound == 0 { -1 } else { 1 };
                most += i64::from(bound);
            }
            fits &= i32::try_from(factor / 2).is_ok();
            entries.extend((factor != 0).then_some((column, (factor / 2) as i32)));
        }
        fits.then_some(Cut { entries, most: most.div_euclid(2) })
    }
}

/// Clears each column in turn from all the sums but one that has no slack.
fn eliminate(sums: &mut [Sum], columns: usize, pace: &Pace<'_>) -> Result<(), Stop> {
    let mut may_pivot = Vec::from_iter(sums.iter().map(|sum| sum.slack < TOLERANCE));
    for column in 0..columns {
        let is_pivot = |&place: &usize| may_pivot[place] && sums[place].bits.has_bit(column);
        let Some(place) = (0..sums.len()).find(is_pivot) else { continue };
        may_pivot[place] = false;
        let (pivot, mut steps) = (std::mem::take(&mut sums[place]), 2 * sums.len());
        for sum in sums.iter_mut().filter(|sum| !sum.bits.is_empty() && sum.bits.has_bit(column)) {
            sum.bits.iter_mut().zip(&pivot.bits).for_each(|(word, other)| *word ^= other);
            sum.is_odd ^= pivot.is_odd;
            steps += pivot.bits.len() / 2;
        }
        sums[place] = pivot;
        pace.spend(steps)?;
    }
    Ok(())
}

fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(place, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * place + rest.trailing_zeros() as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::super::{Program, Status};
    use super::*;
    use crate::solve::Context;

    #[test]
    fn a_cut_removes_the_present_solution_and_none_in_integers() {
        let (context, mut found) = (Context::default(), 0);
        for seed in 0..400 {
            let (mut random, mut program) = (fastrand::Rng::with_seed(seed), Program::default());
            let ceilings = [0; 7].map(|_| [1, 1, 2][random.usize(..3)]);
            for ceiling in ceilings {
                program.add_column(random.i64(-5..5), ceiling);
            }
            for _ in 0..7 {
                let row =
                    Vec::from_iter((0..7).map(|it| (it, random.i32(-1..=2) * random.i32(0..2))));
                let (least, most) = (random.bool().then_some(1), random.i64(1..4));
                program.add_row(row, least, random.bool().then_some(most));
            }
            let (mut simplex, pace) = (Simplex::new(program.clone()), Pace::new(&context));
            if simplex.solve(f64::MAX, usize::MAX, &pace) != Ok(Status::Optimal) {
                continue;
            }
            let total = |entries: &[(u32, i32)], point: &[u32; 7]| -> i64 {
                entries.iter().map(|it| i64::from(it.1) * i64::from(point[it.0 as usize])).sum()
            };
            let points =
                (0..ceilings.iter().map(|ceiling| ceiling + 1).product()).map(|mut code: u32| {
                    ceilings.map(|ceiling| {
                        let value = code % (ceiling + 1);
                        code /= ceiling + 1;
                        value
                    })
                });
            let solutions = Vec::from_iter(points.filter(|point| {
                program.row_bounds.iter().enumerate().all(|(row, (least, most))| {
                    (least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX))
                        .contains(&total(program.rows.line(row), point))
                })
            }));
            for Cut { entries, most } in simplex.zero_half_cuts(10, &pace).unwrap() {
                let now = entries.iter().map(|it| f64::from(it.1) * simplex.value(it.0));
                assert!(now.sum::<f64>() > most as f64 + 0.01, "seed {seed}");
                assert!(
                    solutions.iter().all(|point| total(&entries, point) <= most),
                    "seed {seed}"
                );
                found += 1;
            }
        }
        assert!(found > 100, "{found}");
    }
}
