//! What a query may use, and the only clock in the library.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use num_bigint::BigUint;
use web_time::Instant;

use super::jobs::{Shard, on_threads};
use super::pace::Allowance;
use super::{MethodInfo, MethodRecord, Thresholds, locked};
use crate::model::{Decimal, Stop};

const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

/// What one query may use, and how it says how far it has come. Its time starts when it is made.
#[derive(Clone)]
pub struct Context {
    /// At least 1.
    pub threads: usize,
    pub timeout: Option<Duration>,
    pub deadline: Option<Instant>,
    /// A timeout in the steps that a [`Pace`](super::pace::Pace) counts, which falls at the same
    /// point on every machine.
    pub step_limit: Option<u64>,
    pub cancelled: Arc<AtomicBool>,
    pub observer: Option<Observer>,
    /// Whether to spend time, once there is no solution, on what would give one.
    pub seeks_remedies: bool,
    /// The ceiling for tables and caches, in bytes.
    pub memory: usize,
    pub shard: Shard,
    pub thresholds: Thresholds,
    pub(super) switched_off: Vec<&'static MethodInfo>,
    /// Whether the bounds that a search reports are on the value of the query.
    pub(super) reports_bounds: bool,
    pub(super) state: Arc<State>,
    /// Present for a search within another's turn, which reports no progress of its own.
    pub(super) allowance: Option<Arc<Allowance>>,
}

/// Hears how far a query has come, and may stop it.
///
/// It is called on a thread that is solving, at most 20 times a second, and never twice at once.
pub type Observer = Arc<dyn Fn(&Progress) -> ControlFlow<()> + Send + Sync>;

/// How far a query has come.
#[derive(Clone, Debug)]
pub struct Progress {
    /// From 0 to 1, as well as it can be estimated.
    pub fraction: f64,
    pub elapsed: Duration,
    /// The value is known to lie within these bounds.
    pub at_least: Option<Decimal>,
    pub at_most: Option<Decimal>,
}

/// What changes while a query runs.
pub(super) struct State {
    start: Instant,
    reserved: AtomicUsize,
    steps: AtomicU64,
    /// The bits of an `f64`.
    fraction: AtomicU64,
    /// At least and at most, kept only for an observer.
    bounds: Mutex<(Option<BigUint>, Option<BigUint>)>,
    /// The decimal place in whose units those are.
    places: AtomicU32,
    /// When the observer last returned. Locked while it runs.
    last_report: Mutex<Duration>,
    observer_said_stop: AtomicBool,
    pub log: Mutex<Vec<MethodRecord>>,
}

impl Default for Context {
    /// One thread, no timeout, 2 GiB and the whole search.
    fn default() -> Self {
        Self {
            threads: 1,
            timeout: None,
            deadline: None,
            step_limit: None,
            cancelled: Arc::default(),
            observer: None,
            seeks_remedies: true,
            memory: 2048 << 20,
            shard: Shard::WHOLE,
            thresholds: Thresholds::default(),
            switched_off: Vec::new(),
            reports_bounds: true,
            allowance: None,
            state: Arc::new(State {
                start: Instant::now(),
                reserved: AtomicUsize::new(0),
                steps: AtomicU64::new(0),
                fraction: AtomicU64::new(0),
                bounds: Mutex::default(),
                places: AtomicU32::new(0),
                last_report: Mutex::default(),
                observer_said_stop: AtomicBool::new(false),
                log: Mutex::default(),
            }),
        }
    }
}

impl Context {
    /// The same limits for a search of all shards on so many threads, and this one besides.
    pub(super) fn nested(&self, threads: usize, allowance: Arc<Allowance>) -> Self {
        Self { threads, shard: Shard::WHOLE, allowance: Some(allowance), ..self.clone() }
    }

    /// For a search whose own value is not the query's.
    pub(super) fn without_bounds(&self) -> Self {
        Self { reports_bounds: false, ..self.clone() }
    }

    /// Whether to go on. It may read the clock, so an inner loop asks through a pace.
    pub fn check(&self) -> Result<(), Stop> {
        if let Some(observer) = &self.observer {
            self.report_if_due(observer);
        }
        if self.cancelled.load(Relaxed) || self.state.observer_said_stop.load(Relaxed) {
            Err(Stop::Cancelled)
        } else if self.timeout.is_some_and(|timeout| self.elapsed() >= timeout)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.step_limit.is_some_and(|limit| self.steps() >= limit)
            || self.allowance.as_ref().is_some_and(|allowance| allowance.is_spent())
        {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    fn report_if_due(&self, observer: &Observer) {
        let Ok(mut last_report) = self.state.last_report.try_lock() else { return };
        let elapsed = self.elapsed();
        if elapsed < *last_report + BETWEEN_REPORTS || self.state.observer_said_stop.load(Relaxed) {
            return;
        }
        let (at_least, at_most) = locked(&self.state.bounds).clone();
        let decimal = |units| Decimal::new(units, self.state.places.load(Relaxed));
        let (at_least, at_most) = (at_least.map(decimal), at_most.map(decimal));
        let progress = Progress { fraction: self.progress(), elapsed, at_least, at_most };
        self.state.observer_said_stop.store(observer(&progress).is_break(), Relaxed);
        // From its return, so that a slow observer still leaves time to solve.
        *last_report = self.elapsed();
    }

    pub fn elapsed(&self) -> Duration {
        self.state.start.elapsed()
    }

    /// Of the whole query so far.
    pub(super) fn steps(&self) -> u64 {
        self.state.steps.load(Relaxed)
    }

    pub(super) fn count_steps(&self, steps: u64) {
        if steps == 0 {
            return;
        }
        self.state.steps.fetch_add(steps, Relaxed);
        if let Some(allowance) = &self.allowance {
            allowance.count(steps);
        }
    }

    /// Says that the bounds which are reported are in units of a decimal place.
    pub(super) fn count_in(&self, places: u32) {
        self.state.places.store(places, Relaxed);
    }

    /// Says that the value is no less than this.
    pub(super) fn report_at_least(&self, value: &(impl Clone + Into<BigUint>)) {
        if self.observer.is_some() && self.reports_bounds && self.allowance.is_none() {
            let (at_least, _) = &mut *locked(&self.state.bounds);
            *at_least = at_least.take().max(Some(value.clone().into()));
        }
    }

    /// Says that the value is no more than this.
    pub(super) fn report_at_most(&self, value: impl Into<BigUint>) {
        if self.observer.is_some() && self.reports_bounds && self.allowance.is_none() {
            let (_, at_most) = &mut *locked(&self.state.bounds);
            *at_most = at_most.take().into_iter().chain([value.into()]).min();
        }
    }

    /// Claims memory for a table before it is allocated, until the reservation is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation<'_>, Stop> {
        let mut reservation = Reservation { context: self, bytes: 0 };
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    /// The bytes under the ceiling that nothing has claimed.
    pub fn memory_left(&self) -> usize {
        self.memory.saturating_sub(self.state.reserved.load(Relaxed))
    }

    /// Says what fraction of the work is done, from 0 to 1, as well as it can be estimated.
    pub fn set_progress(&self, fraction: f64) {
        if self.allowance.is_none() {
            self.state.fraction.store(fraction.to_bits(), Relaxed);
        }
    }

    /// As [`set_progress`](Self::set_progress), unless another thread has come further.
    pub(super) fn advance_progress(&self, fraction: f64) {
        // Positive floats are in the order of their bits.
        if self.allowance.is_none() {
            self.state.fraction.fetch_max(fraction.to_bits(), Relaxed);
        }
    }

    pub fn progress(&self) -> f64 {
        f64::from_bits(self.state.fraction.load(Relaxed))
    }

    /// Runs `work` once on each of the query's threads; see [`on_threads`].
    pub fn on_each_thread<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        on_threads(self.threads, work)
    }
}

/// Memory claimed under the ceiling.
#[must_use = "the memory is given back when this is dropped"]
pub struct Reservation<'a> {
    context: &'a Context,
    bytes: usize,
}

impl Reservation<'_> {
    /// Changes the claim to this many bytes in all, or leaves it as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let within_ceiling = |reserved: usize| {
            (reserved - self.bytes).checked_add(bytes).filter(|&sum| sum <= self.context.memory)
        };
        let reserved = &self.context.state.reserved;
        reserved.fetch_update(Relaxed, Relaxed, within_ceiling).map_err(|_| Stop::Memory)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.context.state.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::super::bounds::{Bounds, Incumbent, Sense};
    use super::super::pace::Pace;
    use super::*;

    #[test]
    fn an_observer_hears_the_bounds_and_stops_the_query_for_good() {
        let heard = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&heard);
        let observer: Observer = Arc::new(move |progress| {
            let mut log = locked(&log);
            log.push(progress.clone());
            if log.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let context = Context { threads: 2, observer: Some(observer), ..Context::default() };
        let first = Incumbent { best: 'a', value: 2_usize, bound: 17 };
        let bounds = Bounds::new(Sense::Maximize, first, &context);
        bounds.offer(5, || 'b');
        bounds.offer(4, || 'c');
        bounds.prove(8);
        bounds.prove(9);
        context.on_each_thread(|_| while context.check().is_ok() {});
        assert_eq!((context.check(), bounds.finish().best), (Err(Stop::Cancelled), 'b'));
        assert!(!context.cancelled.load(Relaxed));
        let [first, last] = &locked(&heard).clone()[..] else { panic!("not two reports") };
        assert!(last.elapsed >= first.elapsed + BETWEEN_REPORTS);
        assert_eq!((&last.at_least, &last.at_most), (&Some(5u8.into()), &Some(8u8.into())));
        assert_eq!(last.fraction, 0.0);
    }

    #[test]
    fn a_step_limit_adds_up_short_searches() {
        let context = Context { step_limit: Some(1000), ..Context::default() };
        let search = || context.check().and_then(|()| Pace::new(&context).step(100));
        assert_eq!((0..100).take_while(|_| search().is_ok()).count(), 10);
        assert_eq!(context.check(), Err(Stop::Timeout));
    }
}
