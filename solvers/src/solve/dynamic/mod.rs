//! Dynamic programming over a branch decomposition of a sparse matrix, in time that is linear in the
//! matrix but exponential in the width of the [`decomposition`].
//!
//! Each cluster of columns has a table of the ways to use its boundary. What a table holds is the
//! caller's matter: spread covers rows, and tile packs them. Unlike the textbook method, a search
//! for an optimum keeps only the entries that no other dominates ([`pareto`]), which on a map are a
//! tiny share. So the width says little, and decompositions that look alike differ a hundredfold.
//! One that passes its allowance of steps gives way to another, with a larger allowance.

mod decomposition;
pub(super) mod pareto;
mod rows;
pub(super) mod trail;

use self::decomposition::Recipe;
pub(super) use self::decomposition::{Decomposition, Incidence, STEPS_FOR_A_PAIR, WIDEST};
pub(super) use self::rows::Rows;
use super::Context;
use super::pace::Pace;
use super::random::Rng;
use crate::model::Stop;

/// Planning may take this share of the steps that the best decomposition is expected to.
const PLANNING_SHARE: f64 = 1.0 / 16.0;
const MOST_TRIES: u64 = 128;
/// It gives up if so many decompositions are all too wide.
const TRIES_IN_VAIN: u64 = 4;
/// Or expected to take more steps than this, which is days.
const MOST_WORK: f64 = 1e15;

/// The tables of one decomposition, which are filled from the columns up.
pub(super) trait Tables<'a>: Sized {
    type Matrix;
    type Answer;

    fn incidence(matrix: &Self::Matrix) -> Incidence<'_>;

    fn new(
        matrix: &Self::Matrix,
        decomposition: Decomposition,
        context: &'a Context,
    ) -> Result<Self, Stop>;

    /// Makes the next merge, unless that takes over `most_steps` or the pace past `last_step`.
    fn merge(
        &mut self,
        matrix: &Self::Matrix,
        most_steps: u64,
        last_step: u64,
        pace: &mut Pace<'_>,
    ) -> Result<Merge<Self::Answer>, Stop>;
}

/// How an attempt to go on ended.
pub(super) enum Merge<A> {
    Made,
    /// The next merge would take about so many steps, which is more than was allowed.
    Needs(u64),
    /// It would pass the last step that this decomposition is allowed, and cannot go on.
    TooSlow,
    Done(A),
}

/// The method at work on one matrix.
pub(super) struct Dynamic<T> {
    stage: Stage<T>,
    /// The steps that it has been given and has not taken, less than 0 if it is in debt.
    credit: i64,
    /// It waits until it has so much credit.
    needed: u64,
    /// The steps that a decomposition may take, and those that this one has left.
    allowance: u64,
    steps_left: u64,
    /// All that it has taken.
    steps: u64,
    widest: usize,
}

enum Stage<T> {
    Planning(Planner),
    Merging(T),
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

impl<'a, T: Tables<'a>> Dynamic<T> {
    pub fn new(matrix: &T::Matrix) -> Self {
        let planning: u64 =
            T::incidence(matrix).rows.iter().map(|row| (row.len() as u64).pow(2)).sum();
        Self {
            stage: Stage::Planning(Planner::default()),
            credit: 0,
            needed: 4 * planning,
            allowance: 0,
            steps_left: 0,
            steps: 0,
            widest: WIDEST,
        }
    }

    /// Gives up unless it finds a decomposition that is no wider.
    pub fn within(self, widest: usize) -> Self {
        Self { widest, ..self }
    }

    /// A guess at the steps of its tables, once it has tried a decomposition.
    pub fn expected_steps(&self) -> Option<f64> {
        match &self.stage {
            Stage::Planning(Planner { tries: 0, .. }) if self.allowance == 0 => None,
            Stage::Planning(planner) if self.allowance == 0 => {
                Some(planner.best.as_ref().map_or(f64::INFINITY, |best| best.work))
            }
            _ => Some(self.allowance as f64),
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Gives up its tables, and says whether it had any.
    pub fn retire(&mut self) -> bool {
        matches!(std::mem::replace(&mut self.stage, Stage::Retired), Stage::Merging(_))
    }

    pub fn is_retired(&self) -> bool {
        matches!(self.stage, Stage::Retired)
    }

    /// Goes on for about so many steps, and gives the answer if it gets that far.
    pub fn advance(
        &mut self,
        matrix: &T::Matrix,
        steps: u64,
        context: &'a Context,
    ) -> Result<Option<T::Answer>, Stop> {
        self.credit = self.credit.saturating_add_unsigned(steps);
        let mut pace = Pace::new(context);
        while let Ok(credit) = u64::try_from(self.credit)
            && credit >= self.needed
        {
            let before = pace.steps();
            let progress = match &mut self.stage {
                Stage::Planning(_) => self.plan(matrix, &mut pace).map(|()| Merge::Made),
                Stage::Merging(tables) => {
                    let last_step = before.saturating_add(self.steps_left);
                    let progress = tables.merge(matrix, credit, last_step, &mut pace);
                    self.steps_left = last_step.saturating_sub(pace.steps());
                    progress
                }
                Stage::Retired => break,
            };
            self.credit = self.credit.saturating_sub_unsigned(pace.steps() - before);
            self.steps += pace.steps() - before;
            match progress {
                Ok(Merge::Made) => self.needed = 0,
                Ok(Merge::Needs(steps)) => self.needed = steps,
                Ok(Merge::TooSlow) => {
                    self.allowance = self.allowance.saturating_mul(2);
                    let planner = Planner { seed: self.allowance, ..Planner::default() };
                    (self.stage, self.needed) = (Stage::Planning(planner), 0);
                }
                Ok(Merge::Done(answer)) => {
                    self.stage = Stage::Retired;
                    return Ok(Some(answer));
                }
                Err(Stop::Memory) => self.stage = Stage::Retired,
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }

    /// Tries one more decomposition, and if that was the last goes on to the next stage.
    fn plan(&mut self, matrix: &T::Matrix, pace: &mut Pace<'a>) -> Result<(), Stop> {
        let Stage::Planning(planner) = &mut self.stage else { return Ok(()) };
        let incidence = T::incidence(matrix);
        let widest = incidence.widest.min(self.widest);
        if !planner.advance(Incidence { widest, ..incidence }, pace)? {
            return Ok(());
        }
        let best = planner.best.take();
        self.stage = Stage::Retired;
        if let Some(best) = best {
            if self.allowance == 0 {
                let least = pace.context.thresholds.least_allowance;
                self.allowance = least.max((best.work / 2.0) as u64);
            }
            self.steps_left = self.allowance;
            self.stage = Stage::Merging(T::new(matrix, best, pace.context)?);
        }
        Ok(())
    }
}

impl Planner {
    /// Tries one more decomposition, and says whether that was the last.
    fn advance(&mut self, matrix: Incidence<'_>, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        let size = matrix.rows.entry_count() + matrix.rows.len() + matrix.columns.len();
        let _memory = pace.context.reserve(256 * size)?;
        let width = self.best.as_ref().map_or(WIDEST, |best| best.width);
        let seed = self.seed.wrapping_add(self.tries);
        let scan_from = match (self.tries % 8, matrix.keeps_all) {
            (1, false) | (0 | 2 | 4 | 6, true) => 0,
            (5, false) | (3 | 5 | 7, true) => Rng::with_seed(seed).usize(..width + 1),
            _ => WIDEST,
        };
        let before = pace.steps();
        let tried = Decomposition::new(matrix, Recipe { scan_from, seed }, pace)?;
        let tried = tried.filter(|tried| tried.work < MOST_WORK);
        self.best =
            self.best.take().into_iter().chain(tried).min_by(|a, b| a.work.total_cmp(&b.work));
        (self.tries, self.steps) = (self.tries + 1, self.steps + pace.steps() - before);
        Ok(match &self.best {
            Some(best) => {
                self.tries >= MOST_TRIES || PLANNING_SHARE * best.work <= self.steps as f64
            }
            None => self.tries >= TRIES_IN_VAIN,
        })
    }
}
