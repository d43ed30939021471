//! Tells a runner's caller what happens, with the text of the transcript in its place.

use std::ops::ControlFlow;
use std::time::Duration;

use super::{Answer, Event, Run, Solution, Transcript};
use crate::diagnostic::Diagnostic;

/// How often [`Listener::tick`] is to be called.
pub(super) const TICK: Duration = Duration::from_millis(50);

/// A table's rows wait this many ticks for later ones, so that the columns can line up.
const MOST_TICKS: u32 = 6;

/// They wait only while their values take fewer bytes than this.
const MOST_WAITING: usize = 1 << 18;

/// A list's drawings wait this many ticks for its value, which then cannot stand above them.
const MOST_TICKS_FOR_LIST: u32 = 60;

/// Only so many of a table's failed expectations are drawn under it. Its rows mark them all.
const MOST_FAILURES: usize = 1000;

pub(super) type Callback<'a> = &'a mut (dyn FnMut(Event<'_>) -> ControlFlow<()> + Send);

pub(super) struct Listener<'a> {
    callback: Callback<'a>,
    /// A break, from the first that the callback gave.
    pub flow: ControlFlow<()>,
    transcript: Option<Transcript>,
    /// The ticks since the first of the waiting rows was finished, and the size of their values.
    waiting_ticks: Option<u32>,
    waiting_bytes: usize,
    /// The ticks since the latest answer.
    query_ticks: u32,
    /// A table's failed expectations, which are drawn under it.
    failures: Vec<Diagnostic>,
}

impl<'a> Listener<'a> {
    pub fn new(callback: Callback<'a>, transcript: Option<Transcript>) -> Self {
        Self {
            callback,
            flow: ControlFlow::Continue(()),
            transcript,
            waiting_ticks: None,
            waiting_bytes: 0,
            query_ticks: 0,
            failures: Vec::new(),
        }
    }

    pub fn tell(&mut self, event: Event<'_>) {
        let is_empty = matches!(event, Event::Text("") | Event::Diagnostics([]));
        if !is_empty && (self.callback)(event).is_break() {
            self.flow = ControlFlow::Break(());
        }
    }

    pub fn begin_run(&mut self, run: &Run<'_>) {
        self.print(|transcript| transcript.begin_run(run));
    }

    pub fn solution(&mut self, solution: &Solution<'_>) -> ControlFlow<()> {
        self.tell(Event::Solution(solution));
        self.print(|transcript| transcript.solution(solution));
        self.flow
    }

    pub fn answer(&mut self, answer: &Answer) {
        self.query_ticks = 0;
        self.tell(Event::Answer(answer));
        self.print(|transcript| transcript.answer(answer));
        let diagnostics = answer.diagnostics().iter();
        match self.transcript.as_ref().map(Transcript::is_table) {
            Some(true) => {
                self.waiting_bytes += answer.record().value.as_ref().map_or(0, String::len);
                let room = MOST_FAILURES - self.failures.len();
                self.failures.extend(diagnostics.filter(|it| it.is_error()).take(room).cloned());
            }
            Some(false) => diagnostics.for_each(|it| self.tell(Event::Footnote(it))),
            None => {}
        }
    }

    pub fn end_run(&mut self) {
        self.transcript.iter_mut().for_each(Transcript::end_run);
        self.waiting_ticks.get_or_insert(0);
        if self.waiting_bytes > MOST_WAITING {
            self.print_rows();
        }
    }

    pub fn end_puzzle(&mut self) {
        self.print_rows();
        let failures = std::mem::take(&mut self.failures);
        self.tell(Event::Diagnostics(&failures));
    }

    /// Prints the rows or the drawings that have waited long enough.
    pub fn tick(&mut self) {
        self.query_ticks = self.query_ticks.saturating_add(1);
        if self.query_ticks > MOST_TICKS_FOR_LIST {
            self.print(Transcript::take_drawings);
        }
        self.waiting_ticks = self.waiting_ticks.map(|ticks| ticks + 1);
        if self.waiting_ticks > Some(MOST_TICKS) {
            self.print_rows();
        }
    }

    fn print_rows(&mut self) {
        (self.waiting_ticks, self.waiting_bytes) = (None, 0);
        self.print(Transcript::take_rows);
    }

    fn print(&mut self, step: impl FnOnce(&mut Transcript) -> String) {
        if let Some(text) = self.transcript.as_mut().map(step) {
            self.tell(Event::Text(&text));
        }
    }
}
