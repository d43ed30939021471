use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::spread::numbering::DROPPED;
use crate::solve::{Context, Reservation};

/// Which columns cover which rows.
pub(in crate::solve::spread) struct Matrix<'a> {
    /// The columns that cover each row.
    pub(super) rows: SparseRows,
    /// The rows that each column covers.
    pub(super) columns: SparseRows,
    _memory: Reservation<'a>,
}

impl<'a> Matrix<'a> {
    pub fn new(rows: SparseRows, columns: usize, context: &'a Context) -> Result<Self, Stop> {
        let _memory =
            context.reserve(rows.bytes() + SparseRows::bytes_for(columns, rows.entry_count()))?;
        Ok(Self { columns: rows.transposed(columns, &mut Pace::new(context))?, rows, _memory })
    }

    /// A measure of the work in one pass over the matrix.
    pub(super) fn size(&self) -> usize {
        self.rows.entry_count() + self.rows.len() + self.columns.len()
    }

    /// These rows, with each column under its new number.
    pub(super) fn renumbered_rows(&self, rows: &[u32], new_numbers: &[u32]) -> SparseRows {
        let mut lists = SparseRows::default();
        for &row in rows {
            let columns = self.rows[row].iter().map(|&column| new_numbers[column as usize]);
            lists.push(columns.filter(|&column| column != DROPPED));
        }
        lists
    }

    pub(super) fn is_covered_by(&self, columns: &[u32]) -> bool {
        let mut is_covered = vec![false; self.rows.len()];
        let rows = columns.iter().flat_map(|&column| &self.columns[column]);
        rows.for_each(|&row| is_covered[row as usize] = true);
        !is_covered.contains(&false)
    }

    /// A number of columns that every cover needs.
    ///
    /// Rows get weights such that no column covers more than 1 in all, so a cover has at least as
    /// many columns as the weights add up to. Two greedy ways to give them out are tried.
    pub(super) fn packing_bound(&self) -> usize {
        let mut rows: Vec<&[u32]> = self.rows.iter().collect();
        sort_by_key(&mut rows, |row| row.len());
        let widest = |row: &[u32]| row.iter().map(|&column| self.columns[column].len()).max();
        let even_share = |row: &[u32]| 1.0 / widest(row).unwrap_or(1) as f64;
        let pack = |first_share: &dyn Fn(&[u32]) -> f64| {
            let mut room = vec![1.0; self.columns.len()];
            let mut total = 0.0;
            for is_first_pass in [true, false] {
                for &row in &rows {
                    let most = if is_first_pass { first_share(row) } else { 1.0 };
                    let weight =
                        row.iter().map(|&column| room[column as usize]).fold(most, f64::min);
                    row.iter().for_each(|&column| room[column as usize] -= weight);
                    total += weight;
                }
            }
            total
        };
        (pack(&even_share).max(pack(&|_| 1.0)) * (1.0 - 1e-8)).ceil() as usize
    }
}
