//! Colouring arguments: looks for a shading of the board whose shaded cells the pieces cannot add
//! up to.
//!
//! Under one shading, each piece covers a progression of numbers of shaded cells. With the area
//! that the pieces must fill, these bound the shaded cells of any tiling from both sides, and fix
//! their remainder by some modulus. The board's own number may break any of the three.
//!
//! More placements only widen the progressions, so a shading that proves nothing about a sample
//! of the placements is dropped without a look at the rest. Nearly all are.

use super::super::exact_cover::{ExactCover, Supply};
use super::pattern::Pattern;
use crate::geometry::Grid;
use crate::model::Stop;
use crate::model::tile::{Claim, Coloring, Progression, Rate, gcd};
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by;

/// No further shading is tried once this many table entries have been read.
const BUDGET: u64 = 1 << 27;

pub(super) fn find(problem: &ExactCover<'_>, context: &Context) -> Result<Option<Coloring>, Stop> {
    let board = &problem.board;
    let _memory =
        context.reserve(board.cell_count() as usize + problem.model.board().size().volume())?;
    let mut trial = PatternTrial { problem, colors: Vec::new(), pace: Pace::new(context) };
    let sample = sample(problem);
    for pattern in Pattern::all(problem) {
        let (all, tallies) = trial.paint(pattern)?;
        for (color, shaded) in (0..).zip(tallies) {
            if trial.pace.steps() > BUDGET {
                return Ok(None);
            }
            let covers = trial.covers(color, sample.iter().copied())?;
            if (Sums { supplies: &problem.supplies, covers: &covers, all, shaded })
                .broken_claim()
                .is_none()
            {
                continue;
            }
            let covers = trial.covers(color, 0..problem.placement_count())?;
            let sums = Sums { supplies: &problem.supplies, covers: &covers, all, shaded };
            if let Some((claim, rate)) = sums.broken_claim() {
                return Ok(Some(Coloring { shaded: trial.shaded(color), covers, claim, rate }));
            }
        }
    }
    Ok(None)
}

/// A few random placements of each piece that has any.
fn sample(problem: &ExactCover<'_>) -> Vec<u32> {
    let wanted = (128 / problem.supplies.len().max(1)).max(4);
    let mut left = problem.placements_per_piece();
    let (mut rng, mut wanted) = (fastrand::Rng::with_seed(0), vec![wanted; left.len()]);
    let is_drawn = |&placement: &u32| {
        let piece = problem.piece(placement) as usize;
        let is_drawn = rng.u32(..left[piece]) < wanted[piece] as u32;
        left[piece] -= 1;
        wanted[piece] -= usize::from(is_drawn);
        is_drawn
    };
    (0..problem.placement_count()).filter(is_drawn).collect()
}

/// The board in one pattern's colours.
struct PatternTrial<'a> {
    problem: &'a ExactCover<'a>,
    colors: Vec<u8>,
    pace: Pace<'a>,
}

/// A number of cells that a tiling covers: all the required ones, and at most all.
#[derive(Clone, Copy, Default)]
struct CellRange {
    least: i64,
    most: i64,
}

impl PatternTrial<'_> {
    /// Gives the tally of the whole board, and of each colour.
    fn paint(&mut self, pattern: Pattern) -> Result<(CellRange, Vec<CellRange>), Stop> {
        let board = &self.problem.board;
        let mut tallies = vec![CellRange::default(); pattern.color_count().into()];
        self.colors.clear();
        for cell in 0..board.cell_count() {
            self.pace.step(2)?;
            let color = pattern.color(board, board.cell(cell));
            self.colors.push(color);
            tallies[usize::from(color)].least += i64::from(board.is_required(cell));
            tallies[usize::from(color)].most += 1;
        }
        let least = tallies.iter().map(|tally| tally.least).sum();
        Ok((CellRange { least, most: board.cell_count().into() }, tallies))
    }

    /// For each piece, how many cells of the colour these placements cover.
    fn covers(
        &mut self,
        color: u8,
        placements: impl Iterator<Item = u32>,
    ) -> Result<Vec<Option<Progression>>, Stop> {
        let mut covers = vec![None; self.problem.supplies.len()];
        self.pace.step(8 * covers.len())?;
        for placement in placements {
            let cells = self.problem.cells(placement);
            self.pace.step(cells.len())?;
            let count =
                cells.iter().filter(|&&cell| self.colors[cell as usize] == color).count() as u32;
            let only = Progression { least: count, most: count, step: 0 };
            let cover = covers[self.problem.piece(placement) as usize].get_or_insert(only);
            if cover.step != 1 {
                cover.step = gcd(cover.step.into(), cover.least.abs_diff(count).into()) as u32;
            }
            (cover.least, cover.most) = (cover.least.min(count), cover.most.max(count));
        }
        Ok(covers)
    }

    fn shaded(&self, color: u8) -> Grid<bool> {
        let mut shaded = Grid::filled(self.problem.model.board().size(), false);
        for (cell, &own) in (0..).zip(&self.colors) {
            shaded[self.problem.board.cell(cell)] = own == color;
        }
        shaded
    }
}

/// The figures of one shading.
struct Sums<'a> {
    supplies: &'a [Supply],
    covers: &'a [Option<Progression>],
    all: CellRange,
    shaded: CellRange,
}

impl Sums<'_> {
    /// Something true of every tiling, and false of the board.
    fn broken_claim(&self) -> Option<(Claim, Rate)> {
        let (most, rate) = self.fill(self.all.most, 1, |cover| cover.most);
        if most < self.shaded.least {
            return Some((Claim::AtMost(most), rate));
        }
        let (least, rate) = self.fill(self.all.least, -1, |cover| cover.least);
        if least > self.shaded.most {
            return Some((Claim::AtLeast(least), rate));
        }
        let (modulus, remainder, rate) = self.remainder()?;
        (self.shaded.least % modulus != remainder)
            .then_some((Claim::Remainder { modulus, remainder }, rate))
    }

    fn pieces(&self) -> impl Iterator<Item = (Supply, Progression)> {
        self.supplies.iter().zip(self.covers).filter_map(|(&supply, &cover)| Some((supply, cover?)))
    }

    /// The most (`sign` 1) or fewest (-1) shaded cells under pieces of this total area, if spare
    /// copies could be cut, and the rate of the one that is cut.
    fn fill(&self, area: i64, sign: i64, count: fn(Progression) -> u32) -> (i64, Rate) {
        let (mut room, mut shaded, mut spares) = (area, 0, Vec::new());
        for (supply, cover) in self.pieces() {
            let rate = Rate { shaded: count(cover).into(), cells: supply.area.into() };
            room -= i64::from(supply.least) * rate.cells;
            shaded += i64::from(supply.least) * rate.shaded;
            spares.extend(
                (supply.most > supply.least).then(|| (rate, i64::from(supply.most - supply.least))),
            );
        }
        sort_by(&mut spares, |(a, _), (b, _)| {
            (sign * b.shaded * a.cells).cmp(&(sign * a.shaded * b.cells))
        });
        for (rate, copies) in spares {
            if (0..=copies * rate.cells).contains(&room) {
                return (shaded + sign * (sign * room * rate.shaded).div_euclid(rate.cells), rate);
            } else if room > 0 {
                room -= copies * rate.cells;
                shaded += copies * rate.shaded;
            }
        }
        (shaded, Rate { shaded: 0, cells: 1 })
    }

    /// A modulus above 1 and the remainder of the shaded cells, where the area is fixed.
    ///
    /// Moving a copy changes (cells, shaded cells) by a multiple of (0, its step), and adding a
    /// spare one by its own pair. Euclid's algorithm reduces all these to (0, modulus) and a rate.
    fn remainder(&self) -> Option<(i64, i64, Rate)> {
        let mut modulus =
            self.pieces().fold(0, |modulus, (_, cover)| gcd(modulus, cover.step.into()));
        let (mut room, mut shaded, mut rate) = (self.all.most, 0, Rate { shaded: 0, cells: 0 });
        for (supply, cover) in self.pieces() {
            let mut other = Rate { shaded: cover.least.into(), cells: supply.area.into() };
            room -= i64::from(supply.least) * other.cells;
            shaded += i64::from(supply.least) * other.shaded;
            if supply.most > supply.least {
                while other.cells != 0 {
                    let times = rate.cells / other.cells;
                    let shaded = rate.shaded.checked_sub(times.checked_mul(other.shaded)?)?;
                    (rate, other) = (other, Rate { shaded, cells: rate.cells % other.cells });
                }
                modulus = gcd(modulus, other.shaded.abs());
                rate.shaded = rate.shaded.checked_rem_euclid(modulus).unwrap_or(rate.shaded);
            }
        }
        rate.cells = rate.cells.max(1);
        if modulus < 2 || self.all.least < self.all.most || room % rate.cells != 0 {
            return None;
        }
        let total = (room / rate.cells).checked_mul(rate.shaded)?.checked_add(shaded)?;
        Some((modulus, total.rem_euclid(modulus), rate))
    }
}
