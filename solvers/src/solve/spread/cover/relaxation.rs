//! A set cover problem within a branch and bound, with its linear relaxation.

use std::sync::Arc;

use super::matrix::Matrix;
use crate::model::Stop;
use crate::solve::Reservation;
use crate::solve::linear::{Program, Simplex};
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::spread::numbering::{marked, new_numbers};

/// A cover has one of these columns of the root, or none.
pub(super) struct Decision {
    pub columns: Vec<u32>,
    pub has_one: bool,
    pub parent: Option<Arc<Decision>>,
}

/// A long chain is dropped link by link, so that it cannot overflow the stack.
impl Drop for Decision {
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.take().and_then(Arc::into_inner) {
            self.parent = parent.parent.take();
        }
    }
}

pub(super) struct Relaxation<'a> {
    pub matrix: Arc<Matrix<'a>>,
    /// Of the same rows and columns.
    pub simplex: Simplex,
    /// Each column's number at the root.
    names: Arc<[u32]>,
    _memory: Reservation<'a>,
}

impl<'a> Relaxation<'a> {
    /// The root under a chain of decisions, from the basis with no column.
    pub fn new(
        root: &Arc<Matrix<'a>>,
        last: Option<&Decision>,
        pace: &Pace<'a>,
    ) -> Result<Self, Stop> {
        let scratch = pace.context.reserve(32 * root.size())?;
        let decisions = || std::iter::successors(last, |decision| decision.parent.as_deref());
        let mut matrix = root.clone();
        if decisions().any(|decision| decision.has_one) {
            let mut rows = SparseRows::default();
            let added = decisions().filter(|it| it.has_one).map(|it| &it.columns[..]);
            root.rows.iter().chain(added).for_each(|row| rows.push(row.iter().copied()));
            matrix = Arc::new(Matrix::new(rows, root.columns.len(), pace.context)?);
        }
        let mut program = Program::default();
        let names = matrix.columns.numbers().map(|_| program.add_column(1, 1)).collect();
        for row in matrix.rows.iter() {
            program.add_row(row.iter().map(|&column| (column, 1)), Some(1), None);
        }
        let mut simplex = Simplex::new(program);
        let forbidden = decisions().filter(|it| !it.has_one).flat_map(|it| &it.columns);
        forbidden.for_each(|&column| simplex.set_column_bounds(column, 0, 0));
        pace.spend(4 * matrix.size())?;
        drop(scratch);
        Self::of(matrix, simplex, names, pace)
    }

    fn of(
        matrix: Arc<Matrix<'a>>,
        simplex: Simplex,
        names: Arc<[u32]>,
        pace: &Pace<'a>,
    ) -> Result<Self, Stop> {
        let _memory = pace.context.reserve(simplex.bytes() + size_of_val(&*names))?;
        Ok(Self { matrix, simplex, names, _memory })
    }

    pub fn copy(&self, pace: &Pace<'a>) -> Result<Self, Stop> {
        Self::of(self.matrix.clone(), self.simplex.clone(), self.names.clone(), pace)
    }

    /// The numbers that these columns have at the root.
    pub fn named(&self, columns: &[u32]) -> Vec<u32> {
        columns.iter().map(|&column| self.names[column as usize]).collect()
    }

    /// The side of a split that has one of its columns and the side that has none, both rid of all
    /// that neither matters nor is in the basis.
    pub fn branch(
        self,
        mut has_row: Vec<bool>,
        split: &[u32],
        pace: &Pace<'a>,
    ) -> Result<[Self; 2], Stop> {
        let Self { matrix, simplex, .. } = &self;
        let is_kept = |column| is_allowed(simplex, column) || simplex.is_basic(column);
        let has_column = Vec::from_iter(matrix.columns.numbers().map(is_kept));
        (0..).zip(&mut has_row).for_each(|(row, has_row)| *has_row |= simplex.is_tight(row));
        let (rows, columns) = (marked(&has_row), marked(&has_column));
        let numbers = new_numbers(&columns, has_column.len());
        let split = || split.iter().map(|&column| numbers[column as usize]);
        pace.spend(12 * matrix.size())?;

        let mut without = simplex.restricted(&rows, &columns);
        let mut with = without.clone();
        split().for_each(|column| without.set_column_bounds(column, 0, 0));
        with.add_row(split().map(|column| (column, 1)), Some(1), None);
        let names: Arc<[u32]> = self.named(&columns).into();
        let side = |lists, simplex| {
            let matrix = Matrix::new(lists, columns.len(), pace.context)?;
            Self::of(Arc::new(matrix), simplex, names.clone(), pace)
        };
        let mut lists = matrix.renumbered_rows(&rows, &numbers);
        lists.push(split());
        Ok([side(lists, with)?, side(matrix.renumbered_rows(&rows, &numbers), without)?])
    }
}

pub(super) fn is_allowed(simplex: &Simplex, column: u32) -> bool {
    simplex.column_bounds(column).1 > 0
}
