//! Where to branch.
//!
//! A *split* is a set of columns: a cover has one of them, or none. Forbidding a single column does
//! little, since its neighbour on the map takes over. The columns that two rows with high prices
//! share make a better split, which asks whether one source serves both targets.

use super::matrix::Matrix;
use super::relaxation::is_allowed;
use crate::solve::linear::Simplex;
use crate::solve::sorting::sort_by;

/// Only the pairs among so many of the costliest rows are compared.
const ROWS_COMPARED: usize = 64;

/// The split whose two sides cut deepest into the relaxation's optimum, by a rough guess.
pub(super) fn shared_by_costly_rows(matrix: &Matrix<'_>, simplex: &Simplex) -> Option<Vec<u32>> {
    let mut values = vec![0.0; matrix.columns.len()];
    simplex.solution().for_each(|(column, value)| values[column as usize] = value);
    let mut priced: Vec<(u32, f64)> =
        (0..).zip(simplex.prices()).filter(|&(_, price)| price > 1e-9).collect();
    let is_fraction = |&column: &u32| (0.02..0.98).contains(&values[column as usize]);
    priced.retain(|&(row, _)| matrix.rows[row].iter().any(is_fraction));
    sort_by(&mut priced, |a, b| b.1.total_cmp(&a.1));
    priced.truncate(ROWS_COMPARED);
    let (mut best, mut best_score) = (None, 0.0);
    // The value of the columns that each row shares with the one in hand.
    let mut shared = vec![0.0; matrix.rows.len()];
    for (place, &(row, price)) in priced.iter().enumerate() {
        priced.iter().for_each(|&(other, _)| shared[other as usize] = 0.0);
        for &column in matrix.rows[row].iter().filter(|&&column| values[column as usize] > 1e-6) {
            let value = values[column as usize];
            matrix.columns[column].iter().for_each(|&other| shared[other as usize] += value);
        }
        for &(other, other_price) in &priced[place + 1..] {
            let value = shared[other as usize];
            let score = value * (1.0 - value) * (price * other_price).sqrt();
            if score > best_score && (0.02..0.98).contains(&value) {
                (best, best_score) = (Some((row, other)), score);
            }
        }
    }
    let (row, other) = best?;
    let covers_other = |&column: &u32| matrix.columns[column].binary_search(&other).is_ok();
    let split: Vec<u32> = allowed(matrix, simplex, row).filter(covers_other).collect();
    (!split.is_empty()).then_some(split)
}

/// Half of the shortest row that has a choice of columns, which needs no relaxation.
pub(super) fn half_a_row(
    matrix: &Matrix<'_>,
    simplex: &Simplex,
    has_row: &[bool],
) -> Option<Vec<u32>> {
    let rows = matrix.rows.numbers().filter(|&row| has_row[row as usize]);
    let lengths = rows.map(|row| (allowed(matrix, simplex, row).count(), row));
    let (length, row) = lengths.filter(|&(length, _)| length > 1).min()?;
    Some(allowed(matrix, simplex, row).take(length / 2).collect())
}

fn allowed(matrix: &Matrix<'_>, simplex: &Simplex, row: u32) -> impl Iterator<Item = u32> {
    matrix.rows[row].iter().copied().filter(|&column| is_allowed(simplex, column))
}
