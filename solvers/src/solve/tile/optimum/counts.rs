//! Guesses the answer, and asks `find` for a tiling with just so many copies of each piece.
//!
//! That brings in every method for exact packings: for blocks, for large sets of different pieces,
//! for solids. It tries the counts that gain most, where each "none" lowers the bound, and some that
//! gain a little more than the best tiling.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::super::exact_cover::ExactCover;
use super::super::numbering::numbers_in;
use super::super::{obstacle, subquery};
use super::knapsack::best_choices;
use super::shared::Shared;
use crate::model::Stop;
use crate::model::tile::{Copies, Model, Role};
use crate::solve::Context;
use crate::solve::pace::Pace;

#[derive(Default)]
pub(super) struct Counts {
    /// The numbers of copies that are known to make no tiling.
    refuted: FxHashSet<Vec<u32>>,
}

impl Counts {
    /// Says whether it can go on.
    pub fn advance(&mut self, shared: &Shared<'_>, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        let lesser = pace.left() / if shared.goal.is_weight() { 8 } else { 2 };
        for (part_of_gap, share) in [(1, pace.left() - lesser), (4, lesser)] {
            pace.within(|context| {
                let pace = &mut Pace::with_budget(context, share);
                while !shared.is_settled() && !pace.is_spent() {
                    let (target, bound) = (shared.target(), shared.bound());
                    if !self.attain(
                        shared,
                        target..=target + (bound - target) / part_of_gap,
                        pace,
                    )? {
                        break;
                    }
                }
                Ok(())
            })?;
        }
        Ok(true)
    }

    /// Tries the counts that gain most within a range. Says whether it has learnt anything.
    fn attain(
        &mut self,
        shared: &Shared<'_>,
        gains: RangeInclusive<i64>,
        pace: &mut Pace<'_>,
    ) -> Result<bool, Stop> {
        let is_to_bound = *gains.end() >= shared.bound();
        let (choices, ceiling) = best_choices(shared, gains, &self.refuted, pace)?;
        if is_to_bound {
            shared.prove(ceiling);
        }
        let has_choices = !choices.is_empty();
        for counts in choices {
            pace.step(shared.problem.entry_count())?;
            match pace.within(|context| tiling_with(shared.problem, &counts, context))? {
                None => return Ok(false),
                Some(None) => _ = self.refuted.insert(counts),
                Some(Some(tiling)) => {
                    shared.offer(&tiling);
                    break;
                }
            }
        }
        Ok(has_choices)
    }
}

fn tiling_with(
    problem: &ExactCover<'_>,
    counts: &[u32],
    context: &Context,
) -> Result<Option<Vec<u32>>, Stop> {
    let model = with_counts(problem.whole(), counts);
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
