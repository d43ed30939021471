//! Closes the range between the proven bound and the best choice.
//!
//! Nobody knows beforehand whether the best choice can be beaten, so three kinds of work take
//! turns, with a growing budget of steps: local search for a better choice, a proof that there is
//! none, and easier proofs further down, which raise the bound that a stopped run reports.

mod bracket;

use std::ops::Range;
use std::sync::Mutex;

use super::pool::Pool;
use crate::model::Stop;
use crate::model::spread::Tick;
use crate::solve::Context;
use crate::solve::bounds::{Bounds, Incumbent, Sense};
use crate::solve::pace::Pace;
use crate::solve::random::Rng;
use crate::solve::spread::cover::{SetCover, Verdict};
use crate::solve::spread::methods::{COVER_BOUND, COVER_LOCAL, COVER_PROOF, FULL_POOL, GREEDY};
use crate::solve::spread::survey::{Goal, Start, Survey};
use crate::solve::spread::terrain::Spot;
use crate::solve::turns::{Method, Turn, take_turns};

/// A proof counts its steps more finely than local search does.
const PROOF_WEIGHT: u64 = 6;
/// A bisection ends at this share of its range, which with fractions may hold billions of values.
const FINEST_SHARE: u64 = 256;

pub(super) struct Narrowing<'a> {
    survey: Survey<'a>,
    goal: Goal,
    bounds: Bounds<'a, Vec<u32>, u64>,
    /// The last cover of the pool, where the next local search starts.
    latest: Vec<u32>,
    /// Made when first needed, since many puzzles need none.
    pool: Option<Pool<'a>>,
    /// The problems under way, in order of their ticks. Each has the pool as it was at the time.
    problems: Vec<(Tick, SetCover<'a>)>,
    random: Rng,
    context: &'a Context,
}

#[derive(Clone, Copy, PartialEq)]
enum Effort {
    LocalSearch,
    Proof,
}

impl<'a> Narrowing<'a> {
    pub fn new(survey: Survey<'a>, goal: Goal, start: Start, context: &'a Context) -> Self {
        let first = Incumbent { best: start.chosen, value: start.value, bound: start.bound };
        Self {
            survey,
            goal,
            bounds: Bounds::new(Sense::Minimize, first, context),
            latest: Vec::new(),
            pool: None,
            problems: Vec::new(),
            random: Rng::with_seed(0),
            context,
        }
    }

    pub fn run(&mut self) -> Result<(), Stop> {
        if self.doubt().is_empty() {
            return Ok(());
        }
        let context = self.context;
        let bracket = || self.bracket().map(|()| self.doubt().is_empty().then_some(()));
        if context.attempt(GREEDY, bracket)?.is_some() {
            return Ok(());
        }
        let (first, this) = (context.thresholds.spread.first_cover_turn, Mutex::new(self));
        // A turn asks several questions, and its budget sets the steps for each of them.
        let method = |info, work: fn(&mut Self, u64) -> Result<(), Stop>| {
            let method = Method::sharing(info, &this, move |this, pace| {
                work(this, pace.left())?;
                Ok(if this.doubt().is_empty() { Turn::Settled } else { Turn::Paused })
            });
            method.growing(4)
        };
        let methods = vec![
            method(COVER_LOCAL, Self::lower_the_best),
            method(COVER_PROOF, Self::refute_a_better_value).needed(),
            method(COVER_BOUND, Self::raise_the_bound),
        ];
        take_turns(methods, first, context).map(drop)
    }

    pub fn finish(self) -> Incumbent<Vec<Spot>, u64> {
        let Incumbent { best, value, bound } = self.bounds.finish();
        let best = best.iter().map(|&site| self.survey.sites[site as usize]).collect();
        Incumbent { best, value, bound }
    }

    /// The values still in doubt. Those below are impossible, and the best choice attains the end.
    fn doubt(&self) -> Range<u64> {
        self.bounds.bound()..self.bounds.value()
    }

    /// Takes ever longer strides down while local search keeps up, and then ever shorter ones.
    fn lower_the_best(&mut self, budget: u64) -> Result<(), Stop> {
        // Local search mostly succeeds soon or never, so its share shrinks.
        let first = self.context.thresholds.spread.first_cover_turn;
        let steps = 8 * first * ((budget / first) as f64).powf(0.6) as u64;
        let Range { start, end } = self.doubt();
        let mut stride = if self.pool.is_none() { (end - start).div_ceil(4) } else { 1 };
        let mut floor = self.bounds.bound();
        while floor < self.bounds.value() {
            let value = self.bounds.value() - stride.min((self.bounds.value() - floor).div_ceil(2));
            if self.decide(value, Effort::LocalSearch, steps)? {
                stride = stride.saturating_mul(2);
            } else if self.bounds.value() - value <= (end - start) / FINEST_SHARE {
                break;
            } else {
                floor = value + 1;
            }
            floor = floor.max(self.bounds.bound());
        }
        Ok(())
    }

    fn refute_a_better_value(&mut self, budget: u64) -> Result<(), Stop> {
        self.decide(self.bounds.value() - 1, Effort::Proof, budget.saturating_mul(2)).map(drop)
    }

    /// Bisects for the highest value that is quick to refute.
    fn raise_the_bound(&mut self, budget: u64) -> Result<(), Stop> {
        let mut ceiling = self.bounds.value().saturating_sub(1);
        let too_fine = ceiling.saturating_sub(self.bounds.bound()) / FINEST_SHARE;
        while self.bounds.bound() + too_fine < ceiling {
            let value = self.bounds.bound().midpoint(ceiling - 1);
            if !self.decide(value, Effort::Proof, budget / 32)? {
                ceiling = value;
            }
            ceiling = ceiling.min(self.bounds.value());
        }
        Ok(())
    }

    /// Tries to attain or refute a value, and says whether it is now out of doubt.
    fn decide(&mut self, value: u64, effort: Effort, steps: u64) -> Result<bool, Stop> {
        let (ticks, _) = self.goal.limits(value);
        let (mut has_pool_grown, mut has_shed_in_vain) = (false, false);
        while self.doubt().contains(&value) {
            let verdict = match self.ask_the_pool(value, effort, has_pool_grown, steps) {
                Err(Stop::Memory) if self.shed(ticks) => return Ok(false),
                Err(Stop::Memory) if !std::mem::replace(&mut has_shed_in_vain, true) => continue,
                verdict => verdict?,
            };
            match verdict {
                Verdict::Undecided => return Ok(false),
                Verdict::Refuted => self.bounds.prove(value + 1),
                Verdict::Cover(cover) => self.try_on_the_map(cover, ticks)?,
            }
            has_pool_grown = true;
        }
        let in_doubt = self.goal.limits(self.bounds.bound()).0..=self.most_ticks();
        self.problems.retain(|(ticks, _)| in_doubt.contains(ticks));
        Ok(true)
    }

    /// One turn at the pool's problem for a value.
    fn ask_the_pool(
        &mut self,
        value: u64,
        effort: Effort,
        has_pool_grown: bool,
        steps: u64,
    ) -> Result<Verdict, Stop> {
        let (ticks, budget) = self.goal.limits(value);
        let (seed, context) = (self.random.u64(..), self.context);
        self.problem(ticks)?;
        let dynamic_share = self.dynamic_share();
        let problem = self.problem(ticks)?;
        let mut search = || problem.search(budget, seed, &Pace::with_budget(context, steps));
        context.credit(None);
        let mut verdict = match effort {
            Effort::LocalSearch => search(),
            // After a cover has failed, local search can often fix it.
            Effort::Proof if has_pool_grown => {
                let repair = || search().map(|it| Some(it).filter(|it| *it != Verdict::Undecided));
                context.attempt(COVER_LOCAL, repair).map(|it| it.unwrap_or(Verdict::Undecided))
            }
            Effort::Proof => Ok(Verdict::Undecided),
        };
        if effort == Effort::Proof && verdict == Ok(Verdict::Undecided) {
            let pace = Pace::with_budget(context, steps.saturating_mul(PROOF_WEIGHT));
            verdict = problem.prove(budget, dynamic_share, &pace);
        }
        let fewest = problem.bound();
        if let Goal::Sources { .. } = self.goal {
            self.bounds.prove(fewest as u64);
        }
        verdict
    }

    /// A pool of all the targets has short rows, and a narrow branch decomposition as a rule. Any
    /// other has long ones, and seldom does.
    fn dynamic_share(&self) -> f64 {
        if self.pool.as_ref().is_some_and(Pool::is_full) { 16.0 } else { 1.0 / 32.0 }
    }

    /// Frees what memory can be done without, and says whether the problem in hand had much.
    fn shed(&mut self, ticks: Tick) -> bool {
        self.problems.retain(|&(other, _)| other == ticks);
        self.problems.first_mut().is_some_and(|(_, problem)| problem.shed())
    }

    /// The most ticks that any value in doubt allows.
    fn most_ticks(&self) -> Tick {
        self.goal.limits(self.bounds.value().saturating_sub(1)).0
    }

    fn problem(&mut self, ticks: Tick) -> Result<&mut SetCover<'a>, Stop> {
        let most_ticks = self.most_ticks();
        let pool = match &mut self.pool {
            Some(pool) => pool,
            none => none.insert(Pool::new(&self.survey, self.context)?),
        };
        let fill = || pool.fill_if_small(&self.survey, most_ticks);
        if self.context.assist(FULL_POOL, fill)? == Some(true) {
            self.problems.clear();
        }
        if self.context.memory_left() < self.context.memory / 2 {
            self.problems.retain(|&(other, _)| other == ticks);
        }
        let place = self.problems.partition_point(|&(other, _)| other < ticks);
        if self.problems.get(place).is_none_or(|&(other, _)| other != ticks) {
            self.problems.insert(place, (ticks, pool.problem(&self.survey, ticks, &self.latest)?));
        }
        Ok(&mut self.problems[place].1)
    }

    /// Pools the targets that a cover of the pool misses, and makes what choice it can of it.
    fn try_on_the_map(&mut self, mut chosen: Vec<u32>, ticks: Tick) -> Result<(), Stop> {
        self.latest.clone_from(&chosen);
        let time = self.survey.complete_time(&chosen)?;
        let is_full = matches!(self.goal, Goal::Time { sources } if sources == chosen.len());
        if is_full {
            self.bounds.offer(time, || chosen.clone());
        }
        let most_ticks = self.most_ticks();
        if let Some(pool) = &mut self.pool
            && time > ticks
        {
            // A harder problem with a smaller pool would only find covers that fail.
            self.problems.retain(|&(other, _)| other > ticks);
            pool.add_late(&self.survey, ticks, most_ticks)?;
            if !is_full {
                chosen.extend(pool.repair(&self.survey, ticks)?);
            }
        }
        if is_full { Ok(()) } else { self.offer(chosen) }
    }

    /// Keeps a choice if it is the best yet. One for the fewest sources must be in time.
    fn offer(&mut self, mut chosen: Vec<u32>) -> Result<(), Stop> {
        let value = match self.goal {
            Goal::Time { sources } => {
                chosen.truncate(sources);
                self.survey.pad(&mut chosen, sources);
                self.survey.complete_time(&chosen)?
            }
            Goal::Sources { .. } => chosen.len() as u64,
        };
        self.bounds.offer(value, || chosen);
        Ok(())
    }
}
