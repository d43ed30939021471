//! Streams the tilings of a tray, and stops at the first with the W pentomino in a corner.

use std::ops::ControlFlow;
use std::time::Duration;

use puzzlespec::record::Solution;
use puzzlespec::{Options, Spec};

fn main() -> miette::Result<()> {
    let spec = Spec::parse("tray", "tile { grid 6 x 10; pieces pentominoes; list }")?;
    let options = Options::new().threads(1).timeout(Duration::from_secs(10));
    for run in spec.runs() {
        for query in run.queries() {
            query.solve_with(&options, |solution| {
                let Solution::Tiling(tiling) = solution else { return ControlFlow::Continue(()) };
                let in_corner =
                    tiling.placements.iter().find(|placed| placed.cells.contains(&[1, 1, 1]));
                if in_corner.is_none_or(|placed| placed.piece != "W") {
                    return ControlFlow::Continue(());
                }
                tiling
                    .placements
                    .iter()
                    .for_each(|placed| println!("{}: {:?}", placed.piece, placed.cells));
                ControlFlow::Break(())
            });
        }
    }
    Ok(())
}
