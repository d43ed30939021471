//! A whole problem as one part.

use super::super::exact_cover::{ExactCover, Supply};
use super::super::symmetry::{Action, copies_in_orbit, orbit};
use super::part::{Label, Part, Quota};
use crate::model::Stop;
use crate::model::tile::Goal;
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;

impl Quota {
    pub fn of(supply: &Supply) -> Self {
        Self { least: supply.least, most: supply.is_limited.then_some(supply.most) }
    }
}

impl<'a> Part<'a> {
    /// Its options are the placements, and its solutions the tilings.
    ///
    /// With a symmetry, they are just the tilings that it leaves as they are. An item is then an orbit
    /// of cells, and an option an orbit of placements that do not overlap, under the number of the
    /// first. Pieces that the symmetry exchanges are used equally often, so one quota serves them all.
    pub fn whole(
        problem: &ExactCover<'_>,
        goal: Option<Goal>,
        symmetry: Option<&Action>,
        context: &'a Context,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Stop> {
        let count = problem.placement_count();
        let bytes = SparseRows::bytes_for(count as usize, problem.entry_count());
        let memory = context.reserve(bytes + count as usize * size_of::<Label>())?;
        let (mut items, mut is_required) = (Vec::<u32>::new(), Vec::new());
        for cell in 0..problem.board.cell_count() {
            let earlier = orbit(symmetry.map(|it| &it.cells[..]), cell).find(|&other| other < cell);
            items.push(earlier.map_or(is_required.len() as u32, |other| items[other as usize]));
            is_required.extend(earlier.is_none().then(|| problem.board.is_required(cell)));
        }
        let (mut quota_of, mut quotas) = (Vec::<Option<u32>>::new(), Vec::new());
        for (piece, supply) in (0..).zip(&problem.supplies) {
            let earlier =
                orbit(symmetry.map(|it| &it.pieces[..]), piece).find(|&other| other < piece);
            let is_counted = earlier.is_none() && (supply.least > 0 || supply.is_limited);
            let own = is_counted.then_some(quotas.len() as u32);
            quota_of.push(earlier.map_or(own, |other| quota_of[other as usize]));
            quotas.extend(is_counted.then(|| Quota::of(supply)));
        }
        let (mut options, mut labels, mut own) = (SparseRows::default(), Vec::new(), Vec::new());
        for placement in 0..count {
            let (cells, piece) = (problem.cells(placement), problem.piece(placement));
            pace.step(8 * cells.len())?;
            let Some(copies) = copies_in_orbit(problem, symmetry, placement) else { continue };
            own.clear();
            own.extend(cells.iter().map(|&cell| items[cell as usize]));
            own.sort_unstable();
            own.dedup();
            options.push(own.iter().copied());
            let images = orbit(symmetry.map(|it| &it.placements[..]), placement);
            let gain = |piece: u32| goal.map_or(0, |goal| goal.gain(problem.model, piece as usize));
            labels.push(Label {
                placement,
                gain: images.map(|image| gain(problem.piece(image))).sum(),
                quota: quota_of[piece as usize],
                copies,
            });
        }
        drop(memory);
        Self::new(options, is_required, labels, quotas, context)
    }
}
