use std::ops::ControlFlow;

use super::id::{QueryId, RunId};
use super::{Answer, MethodWork, Options, Run, Solution};
use crate::check::Question;
use crate::model::{Outcome, Task, tile};
use crate::record;
use crate::solve::{self, Sink};

/// One question about one run.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) index: usize,
}

impl<'a> Query<'a> {
    /// The query in its standard spelling, such as `count distinct`.
    pub fn text(&self) -> &'a str {
        &self.question().text
    }

    /// The run that it is about.
    pub fn run(&self) -> &'a Run<'a> {
        self.run
    }

    /// Finds the answer, and keeps no solution.
    pub fn solve(&self, options: &Options) -> Answer {
        self.solve_each(options, |_| ControlFlow::Continue(()))
    }

    /// Finds the answer, and hands each solution to `sink` as it is found.
    ///
    /// If the sink breaks and there is more to show, the query is stopped.
    pub fn solve_with(
        &self,
        options: &Options,
        mut sink: impl FnMut(record::Solution) -> ControlFlow<()> + Send,
    ) -> Answer {
        self.solve_each(options, move |solution| sink(solution.record()))
    }

    /// The same as [`solve_with`](Self::solve_with), but the sink gets solutions that can be drawn.
    pub fn solve_each(
        &self,
        options: &Options,
        mut sink: impl FnMut(&Solution<'_>) -> ControlFlow<()> + Send,
    ) -> Answer {
        let task = self.task();
        let (origin, run) = (&self.id(), &self.run.bound);
        let sink = Sink::new(move |found| sink(&Solution { run, task, found: &found, origin }));
        let solve = |shard| {
            let mut context = options.context();
            context.shard = shard;
            let outcome = solve::solve(task, &context, &sink);
            let methods = context.log().into_iter().map(MethodWork).collect();
            let counts_tilings = matches!(task, Task::Tile(_, query) if matches!(query.plain(), tile::Query::Count { .. }));
            let progress = if counts_tilings { context.progress() } else { 0.0 };
            let symmetries = match (task, &outcome) {
                (Task::Tile(model, query), Outcome::Solved(_)) if query.is_distinct() => {
                    solve::tile::symmetries(model, query.distinct(), &context).ok()
                }
                _ => None,
            };
            let mut answer = Answer::new(self, outcome, context.elapsed()).with_progress(progress);
            (answer.symmetries, answer.methods) = (symmetries, methods);
            answer
        };
        match &options.shard {
            Some(shard) => shard.answer(self, options, solve),
            None => solve(solve::Shard::WHOLE),
        }
    }

    pub(super) fn id(&self) -> QueryId {
        QueryId { run: RunId::of(self.run), index: self.index }
    }

    pub(super) fn task(&self) -> Task<'a> {
        self.run.bound.puzzle.task(self.index)
    }

    pub(super) fn question(&self) -> &'a Question {
        &self.run.bound.questions[self.index]
    }
}
