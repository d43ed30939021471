//! Problems of the Baekjoon online judge: their inputs, and the outputs that they ask for.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::source::{errors, only};
use super::{Options, Source};
use crate::diagnostic::{Code, Diagnostic, Errors, Finding};
use crate::geometry::Grid;
use crate::import::judge::{self, Instance};
use crate::model::{Outcome, Puzzle, Reason, Solution, Stop, Task, Value, tile};
use crate::report::reason::{Place, explain};
use crate::solve::{Context, Sink, solve};
use crate::source::{FileId, Sources};
use crate::words::quoted;

/// One of the problems whose input can be read.
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    rules: judge::ProblemKind,
    id: &'static str,
    summary: &'static str,
}

impl Problem {
    /// Every problem.
    pub fn all() -> impl Iterator<Item = Self> {
        judge::ProblemKind::ALL.into_iter().map(|(rules, id, summary)| Self { rules, id, summary })
    }

    /// The problem with this number.
    pub fn find(id: &str) -> Option<Self> {
        Self::all().find(|problem| problem.id == id)
    }

    /// Its number, such as `2642`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// What it asks, in a few words.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Reads and checks an input.
    pub fn read(&self, input: &Source) -> Result<Case, Errors> {
        let sources = Arc::new(only(input.name(), input.text().into()));
        match judge::read(self.rules, input.text()) {
            Ok(instances) => Ok(Case { problem: self.rules, sources, instances }),
            Err(finding) => Err(errors(vec![*finding], &sources)),
        }
    }
}

/// Why there is no output to print.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NoOutput {
    /// There is no solution, for this reason, and the problem has no way to say so.
    #[error(transparent)]
    Impossible(Box<Diagnostic>),
    /// The search did not finish.
    #[error(transparent)]
    Stopped(Stop),
}

/// A problem's input, read and checked. It is always solved whole, whatever the shard.
#[derive(Debug)]
pub struct Case {
    problem: judge::ProblemKind,
    sources: Arc<Sources>,
    instances: Vec<Instance>,
}

impl Case {
    /// Exactly what the problem asks to be printed.
    pub fn output(&self, options: &Options) -> Result<String, NoOutput> {
        let mut context = options.context();
        context.seeks_remedies = false;
        self.instances.iter().map(|instance| self.lines(instance, &context)).collect()
    }

    /// What is wrong with an output, if anything is. White space does not matter.
    pub fn fault(&self, output: &str, options: &Options) -> Result<Option<String>, Stop> {
        let words: Vec<&str> = output.split_whitespace().collect();
        if self.problem == judge::ProblemKind::Pentominoes && !words.is_empty() {
            return Ok(judge::tiling_fault(&self.instances[0], &words));
        }
        Ok(match self.output(options) {
            Err(NoOutput::Stopped(stop)) => return Err(stop),
            Err(NoOutput::Impossible(_)) => None,
            Ok(_) if words.is_empty() => Some("the output is empty, but there is an answer".into()),
            Ok(right) => {
                let right: Vec<&str> = right.split_whitespace().collect();
                (words != right).then(|| {
                    format!(
                        "the output is {}, but the answer is {}",
                        quoted(&words.join(" ")),
                        quoted(&right.join(" "))
                    )
                })
            }
        })
    }

    /// The text of a spec that asks what the problem asks.
    pub fn to_text(&self) -> String {
        judge::to_spec(self.problem, &self.instances)
    }

    fn lines(&self, instance: &Instance, context: &Context) -> Result<String, NoOutput> {
        let Some(puzzle) = self.problem.puzzle(instance) else { return Ok("0\n".into()) };
        let mut found = None;
        let sink = Sink::new(|solution| {
            found = Some(solution);
            ControlFlow::Continue(())
        });
        let outcome = solve(puzzle.task(0), context, &sink);
        drop(sink);
        Ok(match (outcome, self.problem.no_solution(), &puzzle, found) {
            (Outcome::Stopped { cause, .. }, ..) => return Err(NoOutput::Stopped(cause)),
            (Outcome::Impossible(_, reason), None, ..) => {
                return Err(NoOutput::Impossible(
                    self.reason(puzzle.task(0), &reason, instance).into(),
                ));
            }
            (Outcome::Impossible(..), Some(word), ..) => format!("{word}\n"),
            (_, _, Puzzle::Tile(model, _), Some(Solution::Tiling(tiling))) => {
                lettered(model, &tiling)
            }
            (Outcome::Solved(Value::Number(number)), ..) => format!("{number}\n"),
            (Outcome::Solved(Value::Label(label)), ..) => format!("{label}\n"),
            (Outcome::Solved(_), ..) => "yes\n".into(),
        })
    }

    fn reason(&self, task: Task<'_>, reason: &Reason, instance: &Instance) -> Diagnostic {
        let explanation = explain(task, reason);
        let on_input = |(place, text): (Place, String)| {
            let Place::Cell(cell) = place else { return None };
            Some((instance.span_of(cell, self.sources.text(FileId::MAIN))?, text))
        };
        let labels = explanation.labels.into_iter().filter_map(on_input).collect();
        let finding = Finding::new(Code::Reason(explanation.code), explanation.message);
        Diagnostic::new(Finding { labels, ..finding }, &self.sources)
    }
}

/// The board with each piece's letter on its cells, and `1` on the walls.
fn lettered(model: &tile::Model, tiling: &tile::Tiling) -> String {
    let mut letters = Grid::filled(model.board().size(), "1");
    for placement in &tiling.placements {
        placement
            .cells
            .iter()
            .for_each(|&cell| letters[cell] = &model.pieces()[placement.piece].name);
    }
    letters.values().chunks(letters.size().columns).map(|row| row.join(" ") + "\n").collect()
}
