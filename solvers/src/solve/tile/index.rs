use super::exact_cover::ExactCover;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::{Context, Reservation};

/// The placements over each cell and of each piece, in ascending order.
pub(super) struct Index<'a> {
    by_cell: SparseRows,
    by_piece: SparseRows,
    _memory: Reservation<'a>,
}

impl<'a> Index<'a> {
    pub fn new(problem: &ExactCover<'_>, context: &'a Context) -> Result<Self, Stop> {
        let (cells, pieces) = (problem.board.cell_count() as usize, problem.supplies.len());
        let placements = problem.placement_count();
        let numbers = problem.entry_count() + placements as usize + cells + pieces;
        let _memory = context.reserve(numbers * size_of::<u32>())?;
        let pace = &mut Pace::new(context);
        let cells_of = |placement| problem.cells(placement);
        let by_cell = SparseRows::by_key(cells, placements, cells_of, pace)?;
        let piece_numbers: Vec<u32> = (0..pieces as u32).collect();
        let piece_of =
            |placement| std::slice::from_ref(&piece_numbers[problem.piece(placement) as usize]);
        let by_piece = SparseRows::by_key(pieces, placements, piece_of, pace)?;
        Ok(Self { by_cell, by_piece, _memory })
    }

    pub fn covering(&self, cell: u32) -> &[u32] {
        &self.by_cell[cell]
    }

    pub fn of_piece(&self, piece: u32) -> &[u32] {
        &self.by_piece[piece]
    }
}
