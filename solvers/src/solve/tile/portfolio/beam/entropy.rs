//! Iterative proportional fitting: the fractional tiling of maximum entropy.
//!
//! Each placement gets a share, which is the product of a factor for each of its cells and one for
//! its piece. The factors are scaled in turn, until each cell is covered once and each piece has its
//! copies. The share is then a guess at how many of the tilings have the placement. It is small if
//! that wastes something scarce, such as the cells of one colour of a chessboard.

use super::super::super::exact_cover::ExactCover;
use super::super::super::index::Index;
use crate::model::Stop;
use crate::solve::pace::Pace;

const SWEEPS: u64 = 200;
/// A placement of no fractional tiling tends to a share of 0, so the logarithms are cut off here.
const LEAST_LOGARITHM: f64 = -24.0;

/// About what [`log_shares`] takes.
pub(super) fn steps(problem: &ExactCover<'_>) -> u64 {
    SWEEPS * problem.entry_count() as u64
}

/// The logarithm of each placement's share. Every cell must be required.
pub(super) fn log_shares(
    problem: &ExactCover<'_>,
    index: &Index<'_>,
    pace: &mut Pace<'_>,
) -> Result<Vec<f64>, Stop> {
    let mut shares = vec![1.0; problem.placement_count() as usize];
    let mut factors = vec![1.0; problem.supplies.len()];
    // Scales the shares to the total that they would have without the factor, within its limits.
    let mut fit = |placements: &[u32], factor: &mut f64, least: u32, most: u32| {
        let total: f64 = placements.iter().map(|&placement| shares[placement as usize]).sum();
        let scale = (total / *factor).max(least.into()).min(most.into()) / total;
        if scale.is_normal() {
            placements.iter().for_each(|&placement| shares[placement as usize] *= scale);
            *factor *= scale;
        }
        pace.step(placements.len())
    };
    for _ in 0..SWEEPS {
        for ((piece, supply), factor) in (0..).zip(&problem.supplies).zip(&mut factors) {
            fit(index.of_piece(piece), factor, supply.least, supply.most)?;
        }
        for cell in 0..problem.board.cell_count() {
            fit(index.covering(cell), &mut 1.0, 1, 1)?;
        }
    }
    shares.iter_mut().for_each(|share| *share = share.ln().clamp(LEAST_LOGARITHM, 0.0));
    Ok(shares)
}

#[cfg(test)]
mod tests {
    use super::super::super::super::testing::{piece, rectangle};
    use super::*;
    use crate::geometry::Size;
    use crate::model::tile::{Copies, Motion};
    use crate::solve::Context;

    #[test]
    fn a_placement_that_wastes_a_colour_gets_almost_no_share() {
        let pieces =
            vec![piece("##", Motion::Free, Copies::ANY), piece("#", Motion::Free, Copies::ONE)];
        let (model, context) = (rectangle(Size::new(3, 3, 1), pieces), Context::default());
        let problem = ExactCover::new(&model, &context).unwrap();
        let index = Index::new(&problem, &context).unwrap();
        let logs = log_shares(&problem, &index, &mut Pace::new(&context)).unwrap();
        for &dot in index.of_piece(1) {
            let (share, is_black) =
                (logs[dot as usize].exp(), problem.cells(dot)[0].is_multiple_of(2));
            assert!(if is_black { share > 0.05 } else { share < 0.005 }, "{logs:?}");
        }
    }
}
