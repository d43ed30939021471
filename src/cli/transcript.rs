//! The text that `run` prints: a block for each run, or a table for a sweep.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anstyle::Style;

use super::arguments::Format;
use super::console::Console;
use crate::api::{Answer, Run, Spec};
use crate::check::Template;
use crate::diagnostic::Diagnostic;
use crate::model::{Solution, Task, fold};
use crate::report::text::{self, Table};
use crate::syntax::ast::Ask;
use crate::words::{counted, printable};

/// A table's rows wait this long for later ones, so that the columns can line up.
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) struct Transcript<'a> {
    console: &'a Console,
    sweep: Option<Sweep>,
    has_printed: bool,
    /// The run's latest folding, which `find opposite` does not draw again.
    folding: Mutex<String>,
}

struct Sweep {
    runs: usize,
    table: Table,
    start: Instant,
    is_headed: bool,
    row: Vec<String>,
    /// Failed expectations, which are drawn under the table.
    failures: Vec<Diagnostic>,
}

impl<'a> Transcript<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self { console, sweep: None, has_printed: false, folding: Mutex::default() }
    }

    pub fn begin_puzzle(&mut self, spec: &Spec, template: &Template) {
        let has_list = template.asks(&spec.program.files).any(Ask::is_list);
        self.sweep = (self.console.format == Format::Text && template.runs() > 1 && !has_list)
            .then(|| Sweep {
                runs: template.runs(),
                table: Table::default(),
                start: Instant::now(),
                is_headed: false,
                row: Vec::new(),
                failures: Vec::new(),
            });
    }

    pub fn begin_run(&mut self, run: &Run<'_>) {
        self.folding = Mutex::default();
        let values = run.parameters().map(|(_, value)| printable(value).into_owned());
        if let Some(sweep) = &mut self.sweep {
            sweep.row = values.collect();
            if std::mem::replace(&mut sweep.is_headed, true) {
                return;
            }
            let queries = run.bound.questions.iter().map(|question| question.written.as_str());
            sweep.table.add(
                run.parameters()
                    .map(|(name, _)| name)
                    .chain(queries)
                    .map(|name| printable(name).into())
                    .collect(),
            );
        }
        if self.console.format != Format::Text {
            return;
        }
        let title = text::title(
            run.kind(),
            run.puzzle(),
            run.parameters().filter(|_| self.sweep.is_none()),
        );
        let reading = text::reading(run.bound.puzzle.task(0));
        let reading = match &self.sweep {
            Some(sweep) => format!("the first of {}: {reading}\n", counted(sweep.runs, "run")),
            None => reading,
        };
        let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
        self.console.print(&format!(
            "{gap}{}\n  {reading}\n",
            self.console.paint.apply(Style::new().bold(), &title)
        ));
    }

    pub fn solution(&self, task: Task<'_>, solution: &Solution) {
        if self.sweep.is_some() {
            return;
        }
        let drawing = text::solution(task, solution, self.console.paint);
        let Task::Fold(_, query) = task else { return self.drawing(&drawing) };
        let mut latest = self.folding.lock().unwrap_or_else(PoisonError::into_inner);
        if !matches!(query, fold::Query::Opposite { .. }) || *latest != drawing {
            self.drawing(&drawing);
            *latest = drawing;
        }
    }

    fn drawing(&self, lines: &str) {
        self.console.print(&format!("\n{}", indented(lines, "    ")));
    }

    pub fn answer(&mut self, answer: &Answer) {
        let (record, paint) = (answer.record(), self.console.paint);
        if let Some(sweep) = &mut self.sweep {
            sweep.row.push(text::verdict(record, text::Paint::Plain));
            let failures = answer.diagnostics().iter().filter(|diagnostic| diagnostic.is_error());
            return sweep.failures.extend(failures.cloned());
        }
        if let Some(drawing) =
            answer.explanation.as_ref().and_then(|explanation| explanation.drawing.as_ref())
        {
            self.drawing(drawing);
        }
        self.console.print(&format!(
            "\n  {}: {}\n",
            printable(&record.query),
            text::verdict(record, paint)
        ));
        for diagnostic in answer.diagnostics() {
            self.console.remark("\n");
            self.console.draw(diagnostic);
        }
    }

    pub fn end_run(&mut self) {
        if let Some(sweep) = &mut self.sweep {
            sweep.table.add(std::mem::take(&mut sweep.row));
            if sweep.start.elapsed() > PATIENCE {
                self.console.print(&indented(&sweep.table.take_lines(), "  "));
            }
        }
    }

    pub fn end_puzzle(&mut self) {
        if let Some(mut sweep) = self.sweep.take() {
            self.console.print(&indented(&sweep.table.take_lines(), "  "));
            self.console.diagnose(&sweep.failures);
        }
    }
}

fn indented(lines: &str, margin: &str) -> String {
    lines
        .lines()
        .map(|line| format!("{}{line}\n", if line.is_empty() { "" } else { margin }))
        .collect()
}
