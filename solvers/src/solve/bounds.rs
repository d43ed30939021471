//! The best solution so far, and the proven bound that closes in on it.

use std::ops::Range;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::{Context, Sink, locked};
use crate::model::{Decimal, Outcome, Solution, Stop, Value};

/// The value of a solution: a count, or a wider number where it is a sum of costs.
pub(super) trait Amount: Copy + Ord + Into<BigUint> {}

impl<V: Copy + Ord + Into<BigUint>> Amount for V {}

#[derive(Clone, Copy)]
pub(super) enum Sense {
    Minimize,
    Maximize,
}

impl Sense {
    fn prefers<V: Amount>(self, one: V, other: V) -> bool {
        match self {
            Self::Minimize => one < other,
            Self::Maximize => one > other,
        }
    }
}

/// What an optimisation knows while it runs. Its methods and threads share it, and the context's
/// bounds follow it.
pub(super) struct Bounds<'a, T, V = usize> {
    sense: Sense,
    incumbent: Mutex<Incumbent<T, V>>,
    context: &'a Context,
}

/// The best solution so far.
pub(super) struct Incumbent<T, V = usize> {
    pub best: T,
    /// What it attains.
    pub value: V,
    /// No solution does better than this.
    pub bound: V,
}

impl<'a, T, V: Amount> Bounds<'a, T, V> {
    pub fn new(sense: Sense, first: Incumbent<T, V>, context: &'a Context) -> Self {
        let bounds = Self { sense, incumbent: Mutex::new(first), context };
        bounds.report(&locked(&bounds.incumbent));
        bounds
    }

    /// What the best solution attains.
    pub fn value(&self) -> V {
        locked(&self.incumbent).value
    }

    pub fn bound(&self) -> V {
        locked(&self.incumbent).bound
    }

    pub fn best(&self) -> T
    where
        T: Clone,
    {
        locked(&self.incumbent).best.clone()
    }

    /// Keeps a solution if it beats the best.
    pub fn offer(&self, value: V, solution: impl FnOnce() -> T) {
        let mut incumbent = locked(&self.incumbent);
        if self.sense.prefers(value, incumbent.value) {
            (incumbent.value, incumbent.best) = (value, solution());
            self.report(&incumbent);
        }
    }

    /// Notes a proof that no solution does better than this.
    pub fn prove(&self, bound: V) {
        let mut incumbent = locked(&self.incumbent);
        if self.sense.prefers(incumbent.bound, bound) {
            incumbent.bound = bound;
            self.report(&incumbent);
        }
    }

    pub fn finish(self) -> Incumbent<T, V> {
        self.incumbent.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// The gap says nothing of the work that is left, so there is no share to report.
    fn report(&self, incumbent: &Incumbent<T, V>) {
        let values = incumbent.open_values();
        self.context.report_at_least(&values.start);
        self.context.report_at_most(values.end);
    }
}

impl<T, V: Amount> Incumbent<T, V> {
    /// From the lower bound to the upper.
    fn open_values(&self) -> Range<V> {
        self.value.min(self.bound)..self.value.max(self.bound)
    }

    /// Shows the solution, given the value that a verifier found for it and what ended the search
    /// if it did not end by itself.
    pub fn conclude(
        self,
        verified_value: Option<V>,
        stop: Option<Stop>,
        solution: impl FnOnce(T) -> Solution,
        sink: &Sink<'_>,
    ) -> Outcome {
        let values = self.open_values();
        if verified_value != Some(self.value) || stop.is_none() && !values.is_empty() {
            return Stop::Unverified.into();
        }
        match sink.emit(solution(self.best)).err().or(stop.filter(|_| !values.is_empty())) {
            None => Outcome::Solved(Value::Number(Decimal::from(self.value))),
            Some(cause) => Outcome::Stopped {
                cause,
                at_least: Some(Decimal::from(values.start)),
                at_most: Some(Decimal::from(values.end)),
            },
        }
    }
}
