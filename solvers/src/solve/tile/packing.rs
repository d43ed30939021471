//! Some placements on a board, and what else would fit.

use super::exact_cover::ExactCover;

pub(super) struct Packing<'a> {
    problem: &'a ExactCover<'a>,
    is_covered: Vec<bool>,
    /// For each piece, the copies that may still be used.
    left: Vec<u32>,
}

impl<'a> Packing<'a> {
    pub fn new(problem: &'a ExactCover<'a>, placements: &[u32]) -> Self {
        let is_covered = vec![false; problem.board.cell_count() as usize];
        let left = problem.supplies.iter().map(|supply| supply.most).collect();
        let mut packing = Self { problem, is_covered, left };
        placements.iter().for_each(|&placement| packing.lay(placement));
        packing
    }

    pub fn fits(&self, placement: u32) -> bool {
        self.left[self.problem.piece(placement) as usize] > 0
            && self.problem.cells(placement).iter().all(|&cell| !self.is_covered[cell as usize])
    }

    pub fn lay(&mut self, placement: u32) {
        self.left[self.problem.piece(placement) as usize] -= 1;
        self.problem.cells(placement).iter().for_each(|&c| self.is_covered[c as usize] = true);
    }
}
