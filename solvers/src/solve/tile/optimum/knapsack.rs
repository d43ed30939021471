//! The numbers of copies that gain most, by their areas alone: a bounded knapsack problem.
//!
//! It is branch and bound after Horowitz and Sahni. The pieces go by their gain for a cell, and a
//! branch is bounded by filling what is left with parts of copies.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::shared::Shared;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by;

const MOST_CHOICES: usize = 64;
const MOST_STEPS: u64 = 1 << 20;
/// The search is as deep as there are pieces whose copies may vary.
const MOST_PIECES: usize = 2000;

/// Numbers of copies of each piece, none of them refuted, that have the greatest gain that it finds
/// within a range. With them comes a gain that no others in the range pass.
pub(super) fn best_choices(
    shared: &Shared<'_>,
    gains: RangeInclusive<i64>,
    refuted: &FxHashSet<Vec<u32>>,
    pace: &mut Pace<'_>,
) -> Result<(Vec<Vec<u32>>, i64), Stop> {
    // Contacts may leave less room than cells do, but say nothing of what must be covered.
    let is_packing = shared.problem.board.required_cells().next().is_none();
    let is_for_all = shared.problem.model.spacings().iter().all(|rule| !rule.is_for_alike);
    let problem = if is_packing && is_for_all { shared.problem } else { shared.problem.whole() };
    let (scores, mut spares, mut start) = (shared.scores(), Vec::new(), Sum::default());
    for (piece, supply) in problem.supplies.iter().enumerate() {
        let each = Sum { area: supply.area.into(), gain: shared.gain_of_piece(piece) };
        start = start.plus(each, supply.least.into());
        if supply.least < supply.most && scores.lowest[piece].is_some() {
            spares.push(Spare { piece, each, copies: (supply.most - supply.least).into() });
        }
    }
    sort_by(&mut spares, |a, b| (b.each.gain * a.each.area).cmp(&(a.each.gain * b.each.area)));
    let mut search = Search {
        spares: &spares,
        refuted,
        areas: problem.board.required_count() as i64..=problem.board.cell_count().into(),
        floor: *gains.start(),
        ceiling: *gains.end(),
        counts: problem.supplies.iter().map(|supply| supply.least).collect(),
        found: Vec::new(),
        last_step: pace.steps() + MOST_STEPS.min(pace.left() / 2),
    };
    let is_complete = !search.is_promising(0, start)
        || spares.len() <= MOST_PIECES && search.extend(0, start, pace)?;
    let best = search.floor - i64::from(search.found.is_empty());
    Ok((search.found, if is_complete { best } else { search.ceiling }))
}

#[derive(Clone, Copy, Default)]
struct Sum {
    area: i64,
    gain: i64,
}

impl Sum {
    fn plus(self, each: Self, copies: i64) -> Self {
        Self { area: self.area + each.area * copies, gain: self.gain + each.gain * copies }
    }
}

/// The copies of a piece beyond those that are owed.
struct Spare {
    piece: usize,
    each: Sum,
    copies: i64,
}

struct Search<'a> {
    spares: &'a [Spare],
    refuted: &'a FxHashSet<Vec<u32>>,
    areas: RangeInclusive<i64>,
    /// The gain of what has been found, or else the least that is wanted.
    floor: i64,
    ceiling: i64,
    counts: Vec<u32>,
    found: Vec<Vec<u32>>,
    last_step: u64,
}

impl Search<'_> {
    /// Chooses the spare copies from one piece on. Says whether it came to the end.
    fn extend(&mut self, next: usize, sum: Sum, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        let Some(&Spare { piece, each, copies }) = self.spares.get(next) else {
            if sum.gain <= self.ceiling && !self.refuted.contains(&self.counts) {
                self.found.retain(|_| sum.gain == self.floor);
                self.found.push(self.counts.clone());
                self.floor = sum.gain;
            }
            return Ok(true);
        };
        let mut most = copies.min((self.areas.end() - sum.area) / each.area);
        if each.gain > 0 {
            most = most.min((self.ceiling - sum.gain).div_euclid(each.gain));
        }
        let least = self.counts[piece];
        for copies in (0..=most).rev() {
            self.counts[piece] = least + copies as u32;
            pace.step(4 + self.spares.len() - next)?;
            let sum = sum.plus(each, copies);
            let is_promising = self.is_promising(next + 1, sum);
            if pace.steps() > self.last_step || is_promising && !self.extend(next + 1, sum, pace)? {
                return Ok(false);
            } else if !is_promising && each.gain > 0 {
                // What would take the place of a copy gains no more for a cell.
                break;
            }
        }
        self.counts[piece] = least;
        Ok(true)
    }

    fn is_promising(&self, next: usize, sum: Sum) -> bool {
        let wanted = self.floor + i64::from(self.found.len() == MOST_CHOICES);
        self.most_gain(next, sum).is_some_and(|most| most.min(self.ceiling) >= wanted)
    }

    /// What the sum could come to if the spare copies from one piece on could be cut, unless they
    /// cannot bring it to an area that suits the board.
    fn most_gain(&self, next: usize, mut sum: Sum) -> Option<i64> {
        for &Spare { each, copies, .. } in &self.spares[next..] {
            let aim = if each.gain > 0 { self.areas.end() } else { self.areas.start() };
            let area = (aim - sum.area).clamp(0, copies * each.area);
            if area < copies * each.area {
                sum = Sum {
                    area: sum.area + area,
                    gain: sum.gain + (area * each.gain).div_euclid(each.area),
                };
                break;
            }
            sum = sum.plus(each, copies);
        }
        self.areas.contains(&sum.area).then_some(sum.gain)
    }
}
