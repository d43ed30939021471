//! The seams that run together, and are glued as one.

use rustc_hash::FxHashSet;

use crate::geometry::{Cell, Direction};
use crate::model::fold::Edge;

/// Neighbouring seams along two straight stretches of the outline.
pub(super) struct SeamRun {
    pub first: [Edge; 2],
    pub last: [Edge; 2],
}

impl SeamRun {
    /// The seam half way along it.
    pub fn middle(&self) -> [Edge; 2] {
        [0, 1].map(|half| {
            let (first, way) = (self.first[half], self.last[half].cell - self.first[half].cell);
            Edge { cell: first.cell + Cell::new(way.row / 2, way.column / 2, 0), ..first }
        })
    }
}

/// The first stretch of each run reads south or east, and the second in the order that meets it.
pub(super) fn runs(seams: &[[Edge; 2]]) -> Vec<SeamRun> {
    let mut unlisted: FxHashSet<[Edge; 2]> = seams.iter().copied().collect();
    let mut runs = Vec::new();
    for &first in seams {
        if !unlisted.remove(&first) {
            continue;
        }
        // Both sides of a seam are printed alike, so one runs clockwise and the other against it.
        let steps = first.map(|edge| Direction::FLAT[(edge.side as usize + 1) % 4].step());
        let steps =
            if steps[0] > Cell::ORIGIN { [steps[0], -steps[1]] } else { [-steps[0], steps[1]] };
        let next = |seam: [Edge; 2]| {
            [0, 1].map(|half| Edge { cell: seam[half].cell + steps[half], ..seam[half] })
        };
        let mut last = first;
        while unlisted.remove(&next(last)) || unlisted.remove(&[next(last)[1], next(last)[0]]) {
            last = next(last);
        }
        runs.push(SeamRun { first, last });
    }
    runs
}
