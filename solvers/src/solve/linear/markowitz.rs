//! Sparse LU factorisation by Markowitz's rule with threshold pivoting.
//!
//! It takes any set of columns and rows. A column that depends on the others is left out, and a row
//! that gets no pivot keeps its slack, so the result is always a basis.

use super::factor::{Factors, TINY};
use super::program::Lines;
use crate::model::Stop;
use crate::solve::pace::Pace;

/// A pivot is at least this share of the largest entry in its column.
const THRESHOLD: f64 = 0.1;
const SMALLEST_PIVOT: f64 = 1e-8;

pub(super) struct Factorization {
    pub factors: Factors,
    /// Each column that got a pivot, after the row of that pivot.
    pub pivots: Vec<(u32, u32)>,
    pub steps: usize,
}

/// Factors these columns of a matrix, with pivots in the tight rows.
pub(super) fn factorize(
    matrix: &Lines,
    basics: &[u32],
    is_tight: &[bool],
    pace: &Pace<'_>,
) -> Result<Factorization, Stop> {
    let mut active = Active::new(matrix, basics, is_tight);
    let (mut factors, mut pivots, mut charged) = (Factors::default(), Vec::new(), 0);
    while let Some((row, column)) = active.choose_pivot() {
        active.eliminate(row, column, &mut factors);
        pivots.push((row, basics[column as usize]));
        if active.steps > charged + (1 << 14) {
            pace.spend(active.steps - charged)?;
            charged = active.steps;
        }
    }
    pace.spend(active.steps - charged)?;
    Ok(Factorization { factors, pivots, steps: active.steps })
}

/// What is left to eliminate.
struct Active {
    columns: Vec<Vec<(u32, f64)>>,
    /// For each column, its entries in the rows that are done.
    uppers: Vec<Vec<(u32, f64)>>,
    /// The columns in each row.
    rows: Vec<Vec<u32>>,
    short_columns: Shortest,
    short_rows: Shortest,
    /// For each row, its multiple of the pivot's row, and the last column that was seen to have it.
    multiples: Vec<(f64, u32)>,
    steps: usize,
}

impl Active {
    fn new(matrix: &Lines, basics: &[u32], is_tight: &[bool]) -> Self {
        let (mut columns, mut uppers, mut steps) = (Vec::new(), Vec::new(), is_tight.len());
        let mut rows = vec![Vec::new(); is_tight.len()];
        for (column, &basic) in (0..).zip(basics) {
            let entries = matrix.line(basic as usize).iter();
            steps += 40 + 8 * entries.len();
            let entries = entries.map(|&(row, factor)| (row, f64::from(factor)));
            let (tight, upper): (Vec<_>, _) = entries.partition(|&(row, _)| is_tight[row as usize]);
            tight.iter().for_each(|&(row, _)| rows[row as usize].push(column));
            columns.push(tight);
            uppers.push(upper);
        }
        let (short_columns, short_rows) = (Shortest::of(&columns), Shortest::of(&rows));
        let multiples = vec![(0.0, u32::MAX); rows.len()];
        Self { columns, uppers, rows, short_columns, short_rows, multiples, steps }
    }

    /// The row and column of the entry that makes least fill, in a shortest column or row.
    fn choose_pivot(&mut self) -> Option<(u32, u32)> {
        let least_pivot = |entries: &[(u32, f64)]| {
            let largest = entries.iter().fold(0.0, |largest, (_, value)| value.abs().max(largest));
            (THRESHOLD * largest).max(SMALLEST_PIVOT)
        };
        loop {
            let column = self.short_columns.first(&self.columns)?;
            let entries = &self.columns[column as usize];
            let least = least_pivot(entries);
            let fill = |row: u32, length: usize| (self.rows[row as usize].len() - 1) * (length - 1);
            let stable = entries.iter().filter(|(_, value)| value.abs() >= least);
            let best = stable.map(|&(row, _)| (fill(row, entries.len()), row, column)).min();
            let Some(mut best) = best else {
                self.take_column(column);
                continue;
            };
            if let Some(row) = self.short_rows.first(&self.rows).filter(|_| best.0 > 0) {
                for &column in &self.rows[row as usize] {
                    let entries = &self.columns[column as usize];
                    let candidate = (fill(row, entries.len()), row, column);
                    if candidate.0 < best.0 {
                        let least = least_pivot(entries);
                        if entries.iter().any(|&(at, value)| at == row && value.abs() >= least) {
                            best = candidate;
                        }
                    }
                }
            }
            return Some((best.1, best.2));
        }
    }

    fn take_column(&mut self, column: u32) -> Vec<(u32, f64)> {
        let entries = std::mem::take(&mut self.columns[column as usize]);
        for &(row, _) in &entries {
            let columns = &mut self.rows[row as usize];
            self.steps += 4 + columns.len() / 4;
            if let Some(place) = columns.iter().position(|&other| other == column) {
                columns.swap_remove(place);
            }
            self.short_rows.note(row, columns.len());
        }
        entries
    }

    fn eliminate(&mut self, row: u32, column: u32, factors: &mut Factors) {
        let mut below = self.take_column(column);
        let pivot = take_entry(&mut below, row);
        for (other, value) in &mut below {
            *value /= pivot;
            self.multiples[*other as usize] = (*value, u32::MAX);
        }
        factors.upper.push(row, pivot, self.uppers[column as usize].drain(..));
        factors.lower.push(row, 1.0, below.iter().copied());
        for target in std::mem::take(&mut self.rows[row as usize]) {
            let entries = &mut self.columns[target as usize];
            let value = take_entry(entries, row);
            self.uppers[target as usize].push((row, value));
            self.steps += 8 + 2 * entries.len() + below.len();
            if value.abs() > TINY && !below.is_empty() {
                for (other, entry) in entries.iter_mut() {
                    let (multiple, seen) = &mut self.multiples[*other as usize];
                    *entry -= value * *multiple;
                    *seen = target;
                }
                for &(other, multiple) in &below {
                    if self.multiples[other as usize].1 != target {
                        entries.push((other, -value * multiple));
                        self.rows[other as usize].push(target);
                    }
                }
            }
            self.short_columns.note(target, entries.len());
        }
        for &(other, _) in &below {
            self.multiples[other as usize].0 = 0.0;
            self.short_rows.note(other, self.rows[other as usize].len());
        }
    }
}

fn take_entry(entries: &mut Vec<(u32, f64)>, row: u32) -> f64 {
    let place = entries.iter().position(|&(other, _)| other == row);
    place.map_or(0.0, |place| entries.swap_remove(place).1)
}

/// A bucket queue of lines by their length. A line whose length changes is noted again.
#[derive(Default)]
struct Shortest {
    buckets: Vec<Vec<u32>>,
    least: usize,
}

impl Shortest {
    fn of<T>(lines: &[Vec<T>]) -> Self {
        let mut queue = Self::default();
        (0..).zip(lines).for_each(|(line, entries)| queue.note(line, entries.len()));
        queue
    }

    fn note(&mut self, line: u32, length: usize) {
        if length > 0 {
            if length >= self.buckets.len() {
                self.buckets.resize_with(length + 1, Vec::new);
            }
            self.buckets[length].push(line);
            self.least = self.least.min(length);
        }
    }

    /// A shortest line that is not empty.
    fn first<T>(&mut self, lines: &[Vec<T>]) -> Option<u32> {
        loop {
            let bucket = self.buckets.get_mut(self.least)?;
            match bucket.last() {
                Some(&line) if lines[line as usize].len() == self.least => return Some(line),
                Some(_) => _ = bucket.pop(),
                None => self.least += 1,
            }
        }
    }
}
