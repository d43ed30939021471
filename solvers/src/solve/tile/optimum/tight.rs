//! Seeks a tiling that gains all that the scores allow, by clause learning.
//!
//! By complementary slackness it covers each cell that has a score, has only placements of their
//! piece's lowest score, and as many copies as the scores count on. That is a plain exact cover.

use std::sync::Arc;

use super::super::exact_cover::Supply;
use super::super::obstacle::Scores;
use super::super::parts::{Event, Learner};
use super::shared::Shared;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;

#[derive(Default)]
pub(super) struct Tight<'a> {
    search: Option<(Arc<Scores>, Learner<'a>)>,
}

impl<'a> Tight<'a> {
    /// Says whether it can go on. It does nothing while the bound is below the scores' ceiling.
    pub fn advance(
        &mut self,
        shared: &Shared<'_>,
        context: &'a Context,
        pace: &mut Pace<'_>,
    ) -> Result<bool, Stop> {
        let (problem, scores, bound) = (shared.problem, shared.scores(), shared.bound());
        let known = self.search.take().filter(|(own, _)| Arc::ptr_eq(own, &scores));
        if scores.ceiling != i128::from(scores.scale) * i128::from(bound) {
            return Ok(Learner::suits(problem));
        }
        let mut learner = match known {
            Some((_, learner)) => learner,
            None if !Learner::suits(problem) => return Ok(false),
            None => {
                let exact = |(&supply, &surplus): (&Supply, &i64)| {
                    let copies = if surplus > 0 { supply.most } else { supply.least };
                    let exact = Supply { least: copies, most: copies, is_limited: true, ..supply };
                    if surplus == 0 { supply } else { exact }
                };
                let supplies =
                    Vec::from_iter(problem.supplies.iter().zip(&scores.surpluses).map(exact));
                let is_kept = |placement: u32| {
                    let lowest = scores.lowest[problem.piece(placement) as usize];
                    lowest == Some(scores.of_placement(problem, placement))
                };
                let is_owed = |cell: u32| scores.cells[cell as usize] > 0;
                pace.step(16 * problem.entry_count())?;
                Learner::narrowed(problem, &supplies, &is_owed, &is_kept, context)?
            }
        };
        match learner.resume(pace)? {
            Event::Solution(tiling) => shared.offer(&tiling),
            Event::Exhausted => shared.prove(bound - 1),
            Event::Paused => self.search = Some((scores, learner)),
        }
        Ok(true)
    }
}
