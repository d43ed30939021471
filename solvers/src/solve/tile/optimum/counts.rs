//! Guesses the answer, and asks `find` for a tiling with just so many copies of each piece.
//!
//! That brings in every method for exact packings: for blocks, for large sets of different pieces,
//! for solids. It tries the bound, where a "none" for all the counts lowers the bound, and the next
//! gain above the best tiling's.

use std::collections::BTreeSet;

use super::super::exact_cover::ExactCover;
use super::super::numbering::numbers_in;
use super::super::{obstacle, subquery};
use super::shared::Shared;
use crate::model::Stop;
use crate::model::tile::{Copies, Model, Role};
use crate::solve::Context;
use crate::solve::pace::Pace;

/// With more ways than this to make a gain, only the first is tried.
const MOST_COUNTS: usize = 64;
const MOST_STEPS_TO_LIST: u64 = 1 << 16;

#[derive(Default)]
pub(super) struct Counts {
    /// The numbers of copies that are known to make no tiling.
    refuted: BTreeSet<Vec<u32>>,
}

impl Counts {
    /// Says whether it can go on.
    pub fn advance(&mut self, shared: &Shared<'_>, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        let share = pace.left() / 2;
        for aim in [Shared::bound, Shared::target] {
            pace.within(|context| {
                let pace = &mut Pace::with_budget(context, share);
                while !shared.is_settled() && !pace.is_spent() {
                    let gain = aim(shared);
                    match self.attain(shared, gain, pace)? {
                        Some(true) => {}
                        Some(false) if gain == shared.bound() => shared.prove(gain - 1),
                        _ => break,
                    }
                }
                Ok(())
            })?;
        }
        Ok(true)
    }

    /// Whether some tiling has just this gain, if that is found out. The tiling is offered as the best.
    fn attain(
        &mut self,
        shared: &Shared<'_>,
        gain: i64,
        pace: &mut Pace<'_>,
    ) -> Result<Option<bool>, Stop> {
        let (mut all, is_complete) = counts_for(shared, gain, pace)?;
        all.retain(|counts| !self.refuted.contains(counts));
        all.truncate(if is_complete { MOST_COUNTS } else { 1 });
        for counts in all {
            pace.step(shared.problem.entry_count())?;
            match pace.within(|context| tiling_with(shared.problem, &counts, context))? {
                None => return Ok(None),
                Some(None) => _ = self.refuted.insert(counts),
                Some(Some(tiling)) => {
                    shared.offer(&tiling);
                    return Ok(Some(true));
                }
            }
        }
        Ok(is_complete.then_some(false))
    }
}

fn tiling_with(
    problem: &ExactCover<'_>,
    counts: &[u32],
    context: &Context,
) -> Result<Option<Vec<u32>>, Stop> {
    let model = with_counts(problem, counts);
    if obstacle::in_model(&model, context)?.is_some() {
        return Ok(None);
    }
    let narrower = ExactCover::new(&model, context)?;
    if obstacle::in_problem(&narrower, context)?.is_some() {
        return Ok(None);
    }
    let found = subquery::tilings(&narrower, 1, &mut Pace::new(context))?;
    let tiling = found.ok_or(Stop::Timeout)?.pop();
    tiling.map(|tiling| numbers_in(problem, &narrower.tiling(&tiling))).transpose()
}

fn with_counts(problem: &ExactCover<'_>, counts: &[u32]) -> Model {
    let mut pieces = problem.model.pieces().to_vec();
    for (piece, &count) in pieces.iter_mut().zip(counts) {
        piece.copies = Copies { least: count.into(), most: Some(count.into()) };
    }
    let area: u32 = problem.supplies.iter().zip(counts).map(|(supply, n)| supply.area * n).sum();
    let is_full = area == problem.board.cell_count();
    let role = |role| if is_full && role == Role::Optional { Role::Open } else { role };
    problem.model.varied(problem.model.board().map(role), pieces)
}

/// Numbers of copies that have this gain and an area that suits the board, and whether they are all.
fn counts_for(
    shared: &Shared<'_>,
    gain: i64,
    pace: &mut Pace<'_>,
) -> Result<(Vec<Vec<u32>>, bool), Stop> {
    let (supplies, board) = (&shared.problem.supplies, &shared.problem.board);
    let areas = board.required_cells().count() as i64..=i64::from(board.cell_count());
    // A piece that fits nowhere takes no part, and an odometer runs down through the others.
    let weights = shared.weights();
    let has_choice = |&piece: &usize| {
        supplies[piece].least < supplies[piece].most && weights.lightest[piece].is_some()
    };
    let free: Vec<usize> = (0..supplies.len()).filter(has_choice).collect();
    let mut counts: Vec<u32> = supplies.iter().map(|supply| supply.least).collect();
    let (mut found, mut next, start) = (Vec::new(), 0, pace.steps());
    let sum = |counts: &[u32], each: &dyn Fn(u32) -> i64| -> i64 {
        supplies.iter().zip(counts).map(|(supply, &n)| each(supply.area) * i64::from(n)).sum()
    };
    while found.len() <= MOST_COUNTS && pace.steps() - start < MOST_STEPS_TO_LIST {
        pace.step(2 * counts.len())?;
        let mut area = sum(&counts, &i64::from);
        let mut missing = gain - sum(&counts, &|area| shared.goal.gain(area as usize));
        for &piece in &free[next..] {
            let supply = supplies[piece];
            let (own_area, own_gain) =
                (i64::from(supply.area), shared.goal.gain(supply.area as usize));
            let more = (missing / own_gain).min((areas.end() - area) / own_area);
            let more = more.clamp(0, (supply.most - supply.least).into());
            counts[piece] += more as u32;
            (area, missing) = (area + more * own_area, missing - more * own_gain);
        }
        found.extend((missing == 0 && areas.contains(&area)).then(|| counts.clone()));
        // Fewer copies would only miss the gain: of the last piece, or of any once the rest are spent.
        let is_spent = free[next..].iter().all(|&piece| counts[piece] == supplies[piece].most);
        let is_short = is_spent && missing * shared.goal.gain(1) > 0;
        for &piece in &free[if is_short { next } else { free.len() }.saturating_sub(1)..] {
            counts[piece] = supplies[piece].least;
        }
        let Some(place) = free.iter().rposition(|&piece| counts[piece] > supplies[piece].least)
        else {
            let is_complete = found.len() <= MOST_COUNTS;
            return Ok((found, is_complete));
        };
        counts[free[place]] -= 1;
        next = place + 1;
    }
    Ok((found, false))
}
