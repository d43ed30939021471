//! Whether some choice of copies adds up to a number of cells.
//!
//! The copies that must be used give a base. What the spare ones can add is a subset sum, kept as
//! a bitset that reaches one piece past the board, far enough to name the nearest total above it.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::super::exact_cover::ExactCover;
use crate::model::Stop;
use crate::model::tile::{AreaGap, Copies};
use crate::solve::pace::Pace;

/// The gap that the cells fall into, unless the pieces (area and copies) can add up to them.
pub(super) fn gap(
    open: usize,
    optional: usize,
    pieces: impl Iterator<Item = (usize, Copies)>,
    pace: &mut Pace<'_>,
) -> Result<Option<AreaGap>, Stop> {
    let (mut base, mut spares) = (0, BTreeMap::<u64, u64>::new());
    for (area, Copies { least, most }) in pieces {
        base += area as u128 * u128::from(least);
        let spare = spares.entry(area as u64).or_default();
        *spare = spare.saturating_add(most.map_or(u64::MAX, |most| most - least));
    }
    let Some(room) = ((open + optional) as u128).checked_sub(base) else {
        return Ok(Some(AreaGap { open, optional, below: None, above: Some(base) }));
    };
    let (room, needed) = (room as u64, (open as u64).saturating_sub(base as u64));
    let reach = room + spares.keys().last().unwrap_or(&0);
    let sums = subset_sums(&spares, reach, pace)?;
    let total = |sum: u64| base + u128::from(sum);
    Ok(match (needed..=reach).find(|&sum| sums.bit(sum)) {
        Some(sum) if sum <= room => None,
        above => {
            let below = (0..needed).rfind(|&sum| sums.bit(sum));
            Some(AreaGap { open, optional, below: below.map(total), above: above.map(total) })
        }
    })
}

/// The numbers of cells, up to the board's, that the copies of a tiling could add up to.
pub(in super::super) struct Totals {
    base: u64,
    sums: BigUint,
}

impl Totals {
    pub fn of(problem: &ExactCover<'_>, pace: &mut Pace<'_>) -> Result<Self, Stop> {
        let (base, mut spares) = (problem.area_owed(), BTreeMap::<u64, u64>::new());
        for supply in &problem.supplies {
            let spare = supply.most.saturating_sub(supply.least);
            *spares.entry(supply.area.into()).or_default() += u64::from(spare);
        }
        let reach = u64::from(problem.board.cell_count()).saturating_sub(base);
        Ok(Self { base, sums: subset_sums(&spares, reach, pace)? })
    }

    /// The least that is no less than this.
    pub fn at_least(&self, cells: i64) -> Option<i64> {
        let start = (cells.max(0) as u64).saturating_sub(self.base);
        (start..self.sums.bits())
            .find(|&sum| self.sums.bit(sum))
            .map(|sum| (self.base + sum) as i64)
    }

    /// The greatest that is no more than this.
    pub fn at_most(&self, cells: i64) -> Option<i64> {
        let end = u64::try_from(cells).ok()?.checked_sub(self.base)?.min(self.sums.bits());
        (0..=end).rfind(|&sum| self.sums.bit(sum)).map(|sum| (self.base + sum) as i64)
    }
}

/// A bit for each sum up to `reach` that so many copies of each area can make.
fn subset_sums(
    spares: &BTreeMap<u64, u64>,
    reach: u64,
    pace: &mut Pace<'_>,
) -> Result<BigUint, Stop> {
    let mut sums = BigUint::from(1u8);
    let within_reach = (BigUint::from(2u8) << reach) - 1u8;
    for (&area, &copies) in spares {
        // Bundles of 1, 2, 4 and so on, and then the rest, can make every number of copies.
        let (mut left, mut bundle) = (copies.min(reach / area), 1);
        while left > 0 {
            pace.step(1 + reach as usize / 32)?;
            sums |= (&sums << (bundle * area)) & &within_reach;
            left -= bundle;
            bundle = left.min(2 * bundle);
        }
    }
    Ok(sums)
}
