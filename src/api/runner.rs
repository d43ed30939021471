//! The one loop over specs, puzzles, runs and queries.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::listener::{Callback, Listener, TICK};
use super::{Event, Options, Query, Run, Sheet, Spec, Transcript};
use crate::report::text::Paint;
use crate::solve::Context;

/// Answers every query of some specs in order, and tells its caller what happens.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use puzzlespec::{Event, Options, Paint, Runner, Spec};
///
/// let spec = Spec::parse("strips", "tile for n in 3..4 { grid 2 x $n; pieces any domino; count }")?;
/// let (mut values, mut text) = (Vec::new(), String::new());
/// Runner::new(&Options::new()).transcript(Paint::Plain).run(&[spec], |event| {
///     match event {
///         Event::Answer(answer) => values.extend(answer.value().map(ToString::to_string)),
///         Event::Text(more) => text += more,
///         _ => {}
///     }
///     ControlFlow::Continue(())
/// });
/// assert_eq!(values, ["3", "5"]);
/// assert!(text.ends_with("  n  count\n  3  3\n  4  5\n"));
/// # Ok::<(), puzzlespec::Errors>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Runner<'a> {
    options: &'a Options,
    paint: Option<Paint>,
    columns: usize,
    names_files: bool,
    sheet: Option<&'a Mutex<Sheet>>,
    time_limit: Option<Duration>,
}

/// Whether a [`Runner`] came to every query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Each query has its answer, though some may have been stopped.
    Complete,
    /// Queries were left out, since the listener broke, the work was cancelled or the time was up.
    CutShort,
}

impl<'a> Runner<'a> {
    /// One that solves each query with these options.
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            paint: None,
            columns: usize::MAX,
            names_files: false,
            sheet: None,
            time_limit: None,
        }
    }

    /// Also gives the text that `puzzlespec run` prints, as [`Event::Text`].
    pub fn transcript(self, paint: Paint) -> Self {
        Self { paint: Some(paint), ..self }
    }

    /// Keeps the pictures of that text [`within`](Transcript::within) a terminal's width.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns, ..self }
    }

    /// Has that text name each file above its first puzzle.
    pub fn naming_files(self) -> Self {
        Self { names_files: true, ..self }
    }

    /// Also draws the answers on a sheet, [`within`](Sheet::within) the options.
    ///
    /// The sheet is locked only while it is drawn on, so the listener or an observer of
    /// [progress](Options::on_progress) can show what it has so far.
    pub fn sheet(self, sheet: &'a Mutex<Sheet>) -> Self {
        Self { sheet: Some(sheet), ..self }
    }

    /// Stops after this long in all, where [`Options::timeout`] is for each query.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Runs the specs. `listener` may be called on any thread, but never twice at once.
    ///
    /// If it breaks, the query in hand gives no more solutions and no other is started. It still
    /// hears that query's answer, and the rest of the transcript.
    pub fn run(
        &self,
        specs: &[Spec],
        mut listener: impl FnMut(Event<'_>) -> ControlFlow<()> + Send,
    ) -> Ending {
        self.run_dyn(specs, &mut listener)
    }

    fn run_dyn(&self, specs: &[Spec], callback: Callback<'_>) -> Ending {
        let mut limits = self.options.context();
        (limits.timeout, limits.observer) = (self.time_limit, None);
        let transcript = self.paint.map(|paint| Transcript::new(paint).within(self.columns));
        let transcript = transcript.map(|it| if self.names_files { it.naming_files() } else { it });
        let listener = Mutex::new(Listener::new(callback, transcript));
        let job = Job { runner: self, limits, listener };
        job.draw(|sheet| *sheet = std::mem::take(sheet).within(self.options));
        let work = || specs.iter().try_for_each(|spec| job.spec(spec));
        let has_text = self.paint.is_some();
        let flow = if has_text { with_ticks(|| job.listener().tick(), work) } else { work() };
        if flow.is_continue() {
            return Ending::Complete;
        }
        job.draw(Sheet::cut_short);
        Ending::CutShort
    }
}

/// One call of [`Runner::run`]. Its steps break if they leave a query out.
struct Job<'a, 'b> {
    runner: &'a Runner<'a>,
    /// The cancellation and the time limit of the whole.
    limits: Context,
    listener: Mutex<Listener<'b>>,
}

impl<'b> Job<'_, 'b> {
    fn spec(&self, spec: &Spec) -> ControlFlow<()> {
        self.listener().tell(Event::Diagnostics(spec.warnings()));
        spec.puzzles().try_for_each(|puzzle| {
            let flow = puzzle.runs().try_for_each(|run| self.run(&run));
            self.listener().end_puzzle();
            flow
        })
    }

    fn run(&self, run: &Run<'_>) -> ControlFlow<()> {
        self.may_go_on()?;
        self.listener().begin_run(run);
        let flow = run.queries().try_for_each(|query| self.query(&query));
        self.listener().end_run();
        self.draw(|sheet| sheet.end_run(run));
        flow
    }

    fn query(&self, query: &Query<'_>) -> ControlFlow<()> {
        self.may_go_on()?;
        self.listener().tell(Event::Query(query));
        self.listener().flow?;
        let left = self.limits.timeout.map(|limit| limit.saturating_sub(self.limits.elapsed()));
        let answer = query.solve_each(&self.runner.options.ending_within(left), |solution| {
            self.draw(|sheet| sheet.keep(solution));
            self.listener().solution(solution)
        });
        self.listener().answer(&answer);
        self.draw(|sheet| sheet.add(query, &answer));
        ControlFlow::Continue(())
    }

    fn may_go_on(&self) -> ControlFlow<()> {
        if self.limits.check().is_ok() { self.listener().flow } else { ControlFlow::Break(()) }
    }

    fn listener(&self) -> MutexGuard<'_, Listener<'b>> {
        locked(&self.listener)
    }

    fn draw(&self, change: impl FnOnce(&mut Sheet)) {
        if let Some(sheet) = self.runner.sheet {
            change(&mut locked(sheet));
        }
    }
}

/// Has another thread call `tick` for as long as `work` takes.
fn with_ticks<T>(tick: impl Fn() + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_working, done) = mpsc::sync_channel::<()>(0);
        // Without this thread the rows are the same, only later to show.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        work()
    })
}

/// A panic on one thread must not keep the others from reporting what they have.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
