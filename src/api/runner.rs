//! The one loop over specs, puzzles, runs and queries.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use super::in_order::in_order;
use super::listener::{Callback, Listener, TICK};
use super::{Answer, Event, Options, Puzzle, Query, Run, Sheet, Solution, Spec, Transcript};
use crate::model;
use crate::report::text::Paint;
use crate::solve::{Context, locked};
use crate::syntax::ast::Ask;

/// After a run that took less than this, the next ones get a thread each.
const SMALL_RUN: Duration = Duration::from_millis(100);
/// One of their queries that takes longer than this starts again, with all the threads.
const LONGEST_ON_ONE_THREAD: Duration = Duration::from_millis(400);

/// The solutions and the answer of a query whose turn to be told has not come.
type Solved = (Vec<model::Solution>, Answer);

/// Answers every query of some specs in order, and tells its caller what happens.
///
/// The small runs of a sweep are solved side by side, and still told in order.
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
/// assert!(text.ends_with("  n  grid   count\n  3  2 x 3  3\n  4  2 x 4  5\n"));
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

    /// Leaves out of that text, and says so, each picture that is wider than so many columns.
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
        let transcript =
            self.paint.map(|it| Transcript::new(it).laid_out(self.columns, self.names_files));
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
            let flow = self.puzzle(puzzle);
            self.listener().end_puzzle();
            flow
        })
    }

    fn puzzle(&self, puzzle: Puzzle<'_>) -> ControlFlow<()> {
        let (runs, threads) = (puzzle.template.runs(), self.limits.threads);
        // A list may have more solutions than could wait for their turn.
        let may_share =
            threads > 1 && !puzzle.template.asks(&puzzle.spec.program.files).any(Ask::is_list);
        let mut next = 0;
        while next < runs {
            let start = self.limits.elapsed();
            self.run(&Run::new(puzzle, next), Vec::new())?;
            next += 1;
            if may_share && runs - next > 1 && self.limits.elapsed() - start < SMALL_RUN {
                let threads = threads.min(runs - next);
                let options = self.runner.options.for_one_of(threads);
                let options = options.ending_within(Some(LONGEST_ON_ONE_THREAD));
                let work = |index| self.solve_ahead(Run::new(puzzle, index), &options);
                next = in_order(next..runs, threads, work, |(run, solved)| self.run(&run, solved))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Solves a run without telling anyone, unless a query is stopped.
    fn solve_ahead<'s>(&self, run: Run<'s>, options: &Options) -> Option<(Run<'s>, Vec<Solved>)> {
        let solve = |query: Query<'_>| {
            let mut found = Vec::new();
            let answer = query.solve_each(&options.ending_within(self.time_left()), |solution| {
                found.push(solution.found.clone());
                ControlFlow::Continue(())
            });
            answer.value().is_ok().then_some((found, answer))
        };
        let solved = run.queries().map(solve).collect::<Option<_>>()?;
        Some((run, solved))
    }

    /// `solved` is empty, or has what each query gave.
    fn run(&self, run: &Run<'_>, solved: Vec<Solved>) -> ControlFlow<()> {
        self.may_go_on()?;
        self.listener().begin_run(run);
        let mut solved = solved.into_iter();
        let flow = run.queries().try_for_each(|query| self.query(&query, solved.next()));
        self.listener().end_run();
        self.draw(|sheet| sheet.end_run(run));
        flow
    }

    fn query(&self, query: &Query<'_>, solved: Option<Solved>) -> ControlFlow<()> {
        self.may_go_on()?;
        self.listener().tell(Event::Query(query));
        self.listener().flow?;
        let tell = |solution: &Solution<'_>| {
            self.draw(|sheet| sheet.keep(solution));
            self.listener().solution(solution)
        };
        let answer = match solved {
            None => query.solve_each(&self.runner.options.ending_within(self.time_left()), tell),
            Some((found, answer)) => {
                let (run, task, origin) = (&query.run.bound, query.task(), &answer.origin);
                _ = found.iter().try_for_each(|found| tell(&Solution { run, task, found, origin }));
                answer
            }
        };
        self.listener().answer(&answer);
        self.draw(|sheet| sheet.add(query, &answer));
        ControlFlow::Continue(())
    }

    fn time_left(&self) -> Option<Duration> {
        self.limits.timeout.map(|limit| limit.saturating_sub(self.limits.elapsed()))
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
