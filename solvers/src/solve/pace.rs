//! Counts the steps of a search, so that it can obey a stop and take turns with other methods.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Context;
use super::jobs::on_threads;
use crate::model::Stop;

const STEPS_BETWEEN_CHECKS: usize = 1 << 12;

/// A count of steps, each about one pass through an inner loop.
///
/// A pace with a budget is one turn of a method. Spending the budget stops nothing: the method
/// asks [`is_spent`](Self::is_spent) where it can pause. No clock decides a turn, so one thread
/// gives the same solution on every run.
pub(super) struct Pace<'a> {
    pub context: &'a Context,
    budget: u64,
    threads: usize,
    /// Set once a method on another thread has settled the query, which spends this turn.
    is_over: Option<Arc<AtomicBool>>,
    /// The steps that the context has heard of, and those since.
    checked: AtomicU64,
    unchecked: usize,
}

impl<'a> Pace<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self::with_budget(context, u64::MAX)
    }

    pub fn with_budget(context: &'a Context, budget: u64) -> Self {
        let (threads, checked) = (context.threads, AtomicU64::new(0));
        Self { context, budget, threads, is_over: None, checked, unchecked: 0 }
    }

    pub fn for_turn(
        context: &'a Context,
        budget: u64,
        threads: usize,
        is_over: Arc<AtomicBool>,
    ) -> Self {
        let mut pace = Self::with_budget(context, budget);
        (pace.threads, pace.is_over) = (threads, Some(is_over));
        pace
    }

    /// Keeps its work on one thread, so that the result does not depend on their number.
    pub fn on_one_thread(mut self) -> Self {
        self.threads = 1;
        self
    }

    /// Runs a search that cannot pause, and gives up on it once the budget is spent.
    ///
    /// The search gets a context of its own, whose time seems to run out at that point. Its steps
    /// count as this pace's.
    pub fn within<T>(
        &mut self,
        search: impl FnOnce(&Context) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.within_steps(self.left(), search)
    }

    /// As [`within`](Self::within), with a budget of its own that may overspend the pace's.
    pub fn within_steps<T>(
        &mut self,
        budget: u64,
        search: impl FnOnce(&Context) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let allowance = Arc::new(Allowance {
            budget,
            steps: AtomicU64::new(0),
            is_over: self.is_over.clone(),
            outer: self.context.allowance.clone(),
        });
        let ending = search(&self.context.nested(self.threads, Arc::clone(&allowance)));
        self.checked.fetch_add(allowance.steps.load(Relaxed), Relaxed);
        match ending {
            Err(Stop::Timeout) => self.context.check().map(|()| None),
            ending => ending.map(Some),
        }
    }

    /// Counts steps, and every few thousand asks the context whether to go on.
    #[inline]
    pub fn step(&mut self, steps: usize) -> Result<(), Stop> {
        self.step_with(steps, || Ok(()))
    }

    /// As [`step`](Self::step), for a search that has checks of its own to make at the same time.
    #[inline]
    pub fn step_with<E: From<Stop>>(
        &mut self,
        steps: usize,
        check: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        self.unchecked += steps;
        if self.unchecked < STEPS_BETWEEN_CHECKS {
            return Ok(());
        }
        check()?;
        let steps = std::mem::take(&mut self.unchecked);
        Ok(self.spend(steps)?)
    }

    /// Counts a batch of steps and asks at once. Threads that share a budget count this way.
    #[inline(never)]
    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        self.checked.fetch_add(steps as u64, Relaxed);
        self.context.count_steps(steps as u64);
        self.context.check()
    }

    /// Counts steps that were taken on other paces, so that the context has heard of them.
    pub fn charge(&self, steps: u64) {
        self.checked.fetch_add(steps, Relaxed);
    }

    #[inline]
    pub fn steps(&self) -> u64 {
        self.checked.load(Relaxed) + self.unchecked as u64
    }

    #[inline]
    pub fn left(&self) -> u64 {
        if is_set(self.is_over.as_deref()) { 0 } else { self.budget.saturating_sub(self.steps()) }
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }

    /// Runs `work` once on each of as many threads as what is left of the budget would repay.
    pub fn share<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let threads =
            (self.left() / self.context.thresholds.worth_a_thread).clamp(1, self.threads as u64);
        on_threads(threads as usize, work)
    }
}

/// The steps that a search [`within`](Pace::within) a turn may take.
pub(super) struct Allowance {
    budget: u64,
    steps: AtomicU64,
    is_over: Option<Arc<AtomicBool>>,
    outer: Option<Arc<Allowance>>,
}

impl Allowance {
    pub fn count(&self, steps: u64) {
        self.steps.fetch_add(steps, Relaxed);
        self.outer.iter().for_each(|outer| outer.count(steps));
    }

    pub fn is_spent(&self) -> bool {
        self.steps.load(Relaxed) >= self.budget
            || is_set(self.is_over.as_deref())
            || self.outer.as_ref().is_some_and(|outer| outer.is_spent())
    }
}

#[inline]
fn is_set(flag: Option<&AtomicBool>) -> bool {
    flag.is_some_and(|flag| flag.load(Relaxed))
}

/// Many short searches count towards a step limit as one long one does.
impl Drop for Pace<'_> {
    fn drop(&mut self) {
        self.context.count_steps(self.unchecked as u64);
    }
}
