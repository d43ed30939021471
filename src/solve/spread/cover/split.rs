//! Where to branch.
//!
//! A *split* is a set of columns: a cover has one of them, or none. Forbidding a single column
//! does little, since its neighbour on the map takes over. The columns that two dear rows share
//! make a better split, which asks whether one source serves both targets.

use super::matrix::Matrix;
use super::simplex::Simplex;

/// Splits that cut off the relaxation's optimum on both sides, the most promising first.
pub(super) fn promising(matrix: &Matrix<'_>, simplex: &Simplex, most: usize) -> Vec<Vec<u32>> {
    let mut values = vec![0.0; matrix.columns.len()];
    simplex.solution().for_each(|(column, value)| values[column as usize] = value);
    let mut prices = vec![0.0; matrix.rows.len()];
    simplex.prices().for_each(|(row, price)| prices[row as usize] = price);
    let mut dear: Vec<(u32, f64)> = simplex.prices().filter(|&(_, price)| price > 1e-3).collect();
    dear.sort_by(|a, b| b.1.total_cmp(&a.1));
    dear.truncate(64);
    let mut pairs = Vec::new();
    let mut shared = vec![0.0; matrix.rows.len()];
    for (place, &(row, price)) in dear.iter().enumerate() {
        dear.iter().for_each(|&(other, _)| shared[other as usize] = 0.0);
        for &column in matrix.rows[row].iter().filter(|&&column| values[column as usize] > 1e-6) {
            let value = values[column as usize];
            matrix.columns[column].iter().for_each(|&other| shared[other as usize] += value);
        }
        for &(other, other_price) in &dear[place + 1..] {
            let value = shared[other as usize];
            if (0.02..0.98).contains(&value) {
                pairs.push((value * (1.0 - value) * (price * other_price).sqrt(), row, other));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut splits: Vec<Vec<u32>> = Vec::new();
    for (_, row, other) in pairs {
        let in_both = |&column: &u32| {
            simplex.is_allowed(column) && matrix.columns[column].binary_search(&other).is_ok()
        };
        let mut split: Vec<u32> = matrix.rows[row].iter().copied().filter(in_both).collect();
        split.sort_unstable();
        if !split.is_empty() && !splits.contains(&split) {
            splits.push(split);
        }
        if splits.len() == most {
            break;
        }
    }
    splits
}

/// Half of the shortest row that has a choice of columns, which needs no relaxation.
pub(super) fn plain(matrix: &Matrix<'_>, simplex: &Simplex, has_row: &[bool]) -> Option<Vec<u32>> {
    let allowed =
        |row: u32| matrix.rows[row].iter().copied().filter(|&column| simplex.is_allowed(column));
    let rows = matrix.rows.numbers().filter(|&row| has_row[row as usize]);
    let (count, row) =
        rows.map(|row| (allowed(row).count(), row)).filter(|&(count, _)| count > 1).min()?;
    Some(allowed(row).take(count / 2).collect())
}
