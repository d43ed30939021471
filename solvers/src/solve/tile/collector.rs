//! Where a strategy hands in what it finds.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_bigint::BigUint;

use super::exact_cover::ExactCover;
use super::partial::BestPartial;
use super::verify;
use crate::model::tile::Query;
use crate::model::{Outcome, Reason, Solution, Stop, Value};
use crate::solve::pace::Pace;
use crate::solve::{Context, Sink, locked};

/// Why a strategy ends before it has tried everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The query has all the tilings that it asked for.
    Enough,
    Stopped(Stop),
}

impl Halt {
    /// For a caller to whom enough tilings are no failure.
    pub fn or_enough<T>(ending: Result<T, Self>, if_enough: T) -> Result<T, Stop> {
        match ending {
            Ok(value) => Ok(value),
            Err(Self::Enough) => Ok(if_enough),
            Err(Self::Stopped(stop)) => Err(stop),
        }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// A way to answer a query. It hands the tilings of the context's shard, or their number, to the
/// collector, one for each orbit if the query is `distinct`, and is `Ok` once it has met them all.
pub(super) type Strategy =
    fn(&ExactCover<'_>, Query, &Context, &Collector<'_, '_>) -> Result<(), Halt>;

/// Takes the placements of a tiling.
pub(super) type Receiver<'a> = dyn Fn(&[u32]) -> Result<(), Halt> + Sync + 'a;

/// Other work, which a search does each time that it asks whether to go on.
pub(super) type Companion<'a> = dyn Fn() -> Result<(), Halt> + Sync + 'a;

#[derive(Clone, Copy)]
enum Destination<'a, 's> {
    /// The user, who is shown only what has been verified.
    Sink(&'a Sink<'s>),
    /// Another solver.
    Receiver(&'a Receiver<'a>),
}

/// Adds up a count, or verifies and emits tilings up to the query's limit. Threads share it.
///
/// For a `distinct` query, the strategy hands in one tiling of each orbit.
pub(super) struct Collector<'a, 's> {
    problem: &'a ExactCover<'a>,
    query: Query,
    context: &'a Context,
    destination: Destination<'a, 's>,
    companion: Option<&'a Companion<'a>>,
    total: Mutex<BigUint>,
    notes: Mutex<Notes>,
    /// Set once, by whatever ends the search early, so that every thread ends.
    halt: Mutex<Option<Halt>>,
    is_halted: AtomicBool,
}

/// What is worth saying if the search comes to no answer, or to no tiling.
#[derive(Default)]
struct Notes {
    /// The tilings that are known, though not yet counted.
    at_least: u64,
    partial: BestPartial,
    reason: Option<Reason>,
}

impl<'a, 's> Collector<'a, 's> {
    pub fn new(
        problem: &'a ExactCover<'a>,
        query: Query,
        context: &'a Context,
        sink: &'a Sink<'s>,
    ) -> Self {
        Self::with_destination(problem, query, context, Destination::Sink(sink))
    }

    pub fn for_receiver(
        problem: &'a ExactCover<'a>,
        query: Query,
        context: &'a Context,
        receiver: &'a Receiver<'a>,
    ) -> Self {
        Self::with_destination(problem, query, context, Destination::Receiver(receiver))
    }

    /// A new collector for the same query, with a total of its own.
    pub fn with_companion(&self, companion: &'a Companion<'a>) -> Self {
        let Self { problem, query, context, destination, .. } = *self;
        Self {
            companion: Some(companion),
            ..Self::with_destination(problem, query, context, destination)
        }
    }

    pub fn total(&self) -> BigUint {
        locked(&self.total).clone()
    }

    fn with_destination(
        problem: &'a ExactCover<'a>,
        query: Query,
        context: &'a Context,
        destination: Destination<'a, 's>,
    ) -> Self {
        let (total, notes, halt, is_halted) = Default::default();
        Self {
            problem,
            query,
            context,
            destination,
            companion: None,
            total,
            notes,
            halt,
            is_halted,
        }
    }

    /// Whether the query takes tilings by `emit`, and not a number by `add`.
    pub fn wants_tilings(&self) -> bool {
        !matches!(self.query, Query::Count { .. })
    }

    /// Counts tilings. A strategy hands in what it has counted even when it is stopped.
    pub fn add(&self, count: impl Into<BigUint>) {
        let mut total = locked(&self.total);
        *total += count.into();
        self.context.report_at_least(&*total);
    }

    /// Notes that there are so many tilings at least, without counting them.
    pub fn note_at_least(&self, count: u64) {
        locked(&self.notes).at_least = count;
        self.context.report_at_least(&count);
    }

    /// Notes why there is no tiling.
    pub fn note_reason(&self, reason: Reason) {
        locked(&self.notes).reason = Some(reason);
    }

    /// Notes placements that do not overlap, for a `find` to show if it is stopped.
    pub fn note_partial(&self, placements: &[u32]) {
        if self.query == Query::Find {
            locked(&self.notes).partial.offer(placements, self.problem);
        }
    }

    /// Verifies and emits one tiling, given as placements in any order.
    pub fn emit(&self, placements: &[u32]) -> Result<(), Halt> {
        match self.destination {
            Destination::Receiver(receiver) => self.deliver(|| receiver(placements)),
            Destination::Sink(sink) => {
                let tiling = self.problem.tiling(placements);
                if !verify::is_tiling(self.problem.model, &tiling) {
                    return Err(self.halt(Stop::Unverified.into()));
                }
                self.deliver(|| Ok(sink.emit(Solution::Tiling(tiling))?))
            }
        }
    }

    fn deliver(&self, send: impl FnOnce() -> Result<(), Halt>) -> Result<(), Halt> {
        let mut total = locked(&self.total);
        self.check()?;
        send().map_err(|halt| self.halt(halt))?;
        *total += 1u8;
        if self.query != Query::Find {
            self.context.report_at_least(&*total);
        }
        match self.query.limit() {
            Some(limit) if *total == limit.into() => Err(self.halt(Halt::Enough)),
            _ => Ok(()),
        }
    }

    /// Whether to go on: `Context::check`, and also whether another thread has ended the search.
    pub fn check(&self) -> Result<(), Halt> {
        self.halted()?;
        Ok(self.context.check()?)
    }

    /// Counts steps, and every few thousand asks what [`check`](Self::check) does.
    #[inline]
    pub fn step(&self, pace: &mut Pace<'_>, steps: usize) -> Result<(), Halt> {
        pace.step_with(steps, || self.give_way())
    }

    /// Lets the companion work, and fails if the search has been ended.
    pub fn give_way(&self) -> Result<(), Halt> {
        self.companion.map_or(Ok(()), |work| work()).and(self.halted())
    }

    /// Fails if some thread has ended the search.
    pub fn halted(&self) -> Result<(), Halt> {
        match self.is_halted.load(Relaxed) {
            true => Err(locked(&self.halt).unwrap_or(Halt::Enough)),
            false => Ok(()),
        }
    }

    /// Ends the search on every thread. Gives the first cause that was handed in.
    pub fn halt(&self, halt: Halt) -> Halt {
        let first = *locked(&self.halt).get_or_insert(halt);
        self.is_halted.store(true, Relaxed);
        first
    }

    /// The outcome, given how the strategy ended.
    pub fn finish(self, ending: Result<(), Halt>) -> Outcome {
        let halt = locked(&self.halt).or(ending.err());
        let total = std::mem::take(&mut *locked(&self.total));
        let Notes { at_least, partial, reason } = std::mem::take(&mut *locked(&self.notes));
        let is_complete = self.query.limit().is_some_and(|limit| total == limit.into());
        let reason = reason.unwrap_or(Reason::Exhausted);
        match (halt, self.query) {
            (_, Query::Find) if is_complete => Outcome::Solved(Value::Some),
            (Some(Halt::Stopped(cause)), Query::Find) => self.show_partial(partial, cause).into(),
            (Some(Halt::Stopped(cause)), _) if !is_complete => Outcome::Stopped {
                cause,
                at_least: Some(total.max(at_least.into()).into()),
                at_most: None,
            },
            (_, Query::Find) => Outcome::Impossible(Value::None, reason),
            _ if total == BigUint::ZERO => Outcome::Impossible(Value::Number(total.into()), reason),
            _ => Outcome::counted(total),
        }
    }

    /// Gives the cause of the stop.
    fn show_partial(&self, partial: BestPartial, cause: Stop) -> Stop {
        let Destination::Sink(sink) = self.destination else { return cause };
        let placements = &partial.filled_greedily(self.problem);
        if placements.is_empty() || cause == Stop::Unverified {
            return cause;
        }
        let tiling = self.problem.tiling(placements);
        if !verify::is_packing(self.problem.model, &tiling) {
            return Stop::Unverified;
        }
        sink.emit(Solution::Partial(tiling)).ok();
        cause
    }
}
