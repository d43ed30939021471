//! Dynamic programming over a branch decomposition: a least cover, in time that is linear in the
//! matrix but exponential in the width of the [`decomposition`].
//!
//! Each cluster of columns has a [`table`] of the ways to cover its boundary. Unlike the textbook
//! method, it keeps only the entries that no other dominates ([`pareto`]), which on a map are a
//! tiny share. So the width says little, and decompositions that look alike differ a hundredfold.
//! One that passes its allowance of steps gives way to another, with a larger allowance.

mod decomposition;
mod pareto;
mod table;
mod tabulation;
mod trail;

use super::Matrix;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;
use decomposition::{Decomposition, Recipe, WIDEST};
use tabulation::{Merge, Tabulation};

/// Planning may take this share of the steps that the best decomposition is expected to.
const PLANNING_SHARE: f64 = 1.0 / 16.0;
const MOST_TRIES: u64 = 128;
/// It gives up if so many decompositions are all too wide.
const TRIES_IN_VAIN: u64 = 4;

/// The method at work on one matrix.
pub(super) struct Dynamic<'a> {
    stage: Stage<'a>,
    /// The steps that it has been given and has not taken, less than 0 if it is in debt.
    credit: i64,
    /// It waits until it has so much credit.
    needed: u64,
    /// The steps that a decomposition may take, and those that this one has left.
    allowance: u64,
    steps_left: u64,
}

enum Stage<'a> {
    Planning(Planner),
    Narrow(Tabulation<'a, u64>),
    Wide(Tabulation<'a, u128>),
    /// The matrix is too wide, or the tables too large.
    Retired,
}

/// Tries decompositions for as long as that is quick beside the work that the best would take.
#[derive(Default)]
struct Planner {
    best: Option<Decomposition>,
    seed: u64,
    tries: u64,
    steps: u64,
}

impl<'a> Dynamic<'a> {
    pub fn new(matrix: &Matrix<'_>) -> Self {
        let planning = matrix.rows.iter().map(|row| (row.len() as u64).pow(2)).sum::<u64>();
        Self {
            stage: Stage::Planning(Planner::default()),
            credit: 0,
            needed: 4 * planning,
            allowance: 0,
            steps_left: 0,
        }
    }

    /// Gives up its tables, and says whether it had any.
    pub fn retire(&mut self) -> bool {
        let stage = std::mem::replace(&mut self.stage, Stage::Retired);
        matches!(stage, Stage::Narrow(_) | Stage::Wide(_))
    }

    /// Goes on for about so many steps, and gives a least cover if it gets that far.
    pub fn advance(
        &mut self,
        matrix: &Matrix<'_>,
        steps: u64,
        context: &'a Context,
    ) -> Result<Option<Vec<u32>>, Stop> {
        self.credit = self.credit.saturating_add_unsigned(steps);
        let mut pace = Pace::new(context);
        while let Ok(credit) = u64::try_from(self.credit)
            && credit >= self.needed
        {
            let before = pace.steps();
            let was_merging = !matches!(self.stage, Stage::Planning(_));
            let last_step = before.saturating_add(self.steps_left);
            let progress = match &mut self.stage {
                Stage::Planning(planner) => planner.advance(matrix, &mut pace).map(|stage| {
                    if let Some((stage, work)) = stage {
                        if self.allowance == 0 {
                            self.allowance =
                                context.thresholds.spread.least_allowance.max((work / 2.0) as u64);
                        }
                        (self.stage, self.steps_left) = (stage, self.allowance);
                    }
                    Merge::Made
                }),
                Stage::Narrow(tabulation) => {
                    tabulation.advance(matrix, credit, last_step, &mut pace)
                }
                Stage::Wide(tabulation) => tabulation.advance(matrix, credit, last_step, &mut pace),
                Stage::Retired => break,
            };
            if was_merging {
                self.steps_left = last_step.saturating_sub(pace.steps());
            }
            self.credit = self.credit.saturating_sub_unsigned(pace.steps() - before);
            match progress {
                Ok(Merge::Made) => self.needed = 0,
                Ok(Merge::Needs(steps)) => self.needed = steps,
                Ok(Merge::TooSlow) => {
                    self.allowance = self.allowance.saturating_mul(2);
                    let planner = Planner { seed: self.allowance, ..Planner::default() };
                    (self.stage, self.needed) = (Stage::Planning(planner), 0);
                }
                Ok(Merge::Done(cover)) => {
                    self.stage = Stage::Retired;
                    return Ok(Some(cover));
                }
                Err(Stop::Memory) => self.stage = Stage::Retired,
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }
}

impl Planner {
    /// Tries one more decomposition, and if that was the last gives the next stage and its work.
    fn advance<'a>(
        &mut self,
        matrix: &Matrix<'_>,
        pace: &mut Pace<'a>,
    ) -> Result<Option<(Stage<'a>, f64)>, Stop> {
        let memory = pace.context.reserve(256 * matrix.size())?;
        let width = self.best.as_ref().map_or(WIDEST, |best| best.width);
        let seed = self.seed.wrapping_add(self.tries);
        let scan_from = match self.tries % 8 {
            1 => 0,
            5 => fastrand::Rng::with_seed(seed).usize(..=width),
            _ => WIDEST,
        };
        let before = pace.steps();
        let tried = Decomposition::new(matrix, Recipe { scan_from, seed }, pace)?;
        self.best =
            self.best.take().into_iter().chain(tried).min_by(|a, b| a.work.total_cmp(&b.work));
        (self.tries, self.steps) = (self.tries + 1, self.steps + pace.steps() - before);
        drop(memory);
        let work = self.best.as_ref().map(|best| best.work);
        let most_tries = if work.is_some() { MOST_TRIES } else { TRIES_IN_VAIN };
        if self.tries < most_tries
            && work.is_none_or(|work| PLANNING_SHARE * work > self.steps as f64)
        {
            return Ok(None);
        }
        let stage = match self.best.take() {
            None => Stage::Retired,
            Some(best) if best.width <= pace.context.thresholds.spread.widest_in_a_word => {
                Stage::Narrow(Tabulation::new(matrix, best, pace.context)?)
            }
            Some(best) => Stage::Wide(Tabulation::new(matrix, best, pace.context)?),
        };
        Ok(Some((stage, work.unwrap_or(0.0))))
    }
}
