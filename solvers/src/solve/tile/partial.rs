//! The best partial tiling of a `find`, to show if it is stopped.

use super::exact_cover::ExactCover;
use super::packing::Packing;

/// Placements that do not overlap, and use no piece too often.
#[derive(Default)]
pub(super) struct BestPartial {
    cells: usize,
    placements: Vec<u32>,
}

impl BestPartial {
    /// Keeps these placements if they cover more cells.
    pub fn offer(&mut self, placements: &[u32], problem: &ExactCover<'_>) {
        let cells = placements.iter().map(|&placement| problem.cells(placement).len()).sum();
        if cells > self.cells {
            *self = Self { cells, placements: placements.to_vec() };
        }
    }

    /// With whatever else still fits, since a search gives up at the first cell that it cannot cover.
    pub fn filled_greedily(self, problem: &ExactCover<'_>) -> Vec<u32> {
        let (mut packing, mut placements) =
            (Packing::new(problem, &self.placements), self.placements);
        for placement in 0..problem.placement_count() {
            if packing.fits(placement) {
                packing.lay(placement);
                placements.push(placement);
            }
        }
        placements
    }
}
