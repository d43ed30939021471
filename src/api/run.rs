use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Puzzle, Query, Spec};
use crate::check::{Bound, Program, Template};
use crate::words::printable;

/// One puzzle, with a value for each of its parameters.
#[derive(Debug)]
pub struct Run<'a> {
    pub(crate) bound: Arc<Bound>,
    pub(super) puzzle: Puzzle<'a>,
    pub(super) index: usize,
}

impl<'a> Run<'a> {
    pub(super) fn new(puzzle: Puzzle<'a>, index: usize) -> Self {
        Self { bound: puzzle.spec.program.bind(puzzle.template, index).into(), puzzle, index }
    }

    /// The puzzle's name, or its kind and place in the file if it has none.
    pub fn puzzle(&self) -> &'a str {
        self.puzzle.name()
    }

    /// `fold`, `tile` or `spread`.
    pub fn kind(&self) -> &'static str {
        self.puzzle.kind()
    }

    /// The name and value of each `for` parameter, in the order written.
    pub fn parameters(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.puzzle.template.kept_parameters(self.index)
    }

    /// The same without the spec's keeping them, so that a long sweep takes no more memory.
    pub(super) fn values(&self) -> impl Iterator<Item = (&'a str, String)> + use<'a> {
        self.puzzle.template.parameters(self.index)
    }

    /// `n = 3` for each parameter.
    pub(super) fn settings(&self) -> Vec<String> {
        self.values().map(|(name, value)| format!("{name} = {}", printable(&value))).collect()
    }

    /// The queries in the order written, or the kind's default one.
    pub fn queries(&self) -> impl Iterator<Item = Query<'_>> {
        (0..self.bound.questions.len()).map(|index| Query { run: self, index })
    }

    /// The same run, holding its spec in place of borrowing it.
    pub fn into_owned(self) -> OwnedRun {
        let Self { bound, puzzle, index, .. } = self;
        OwnedRun { spec: puzzle.spec.clone(), bound, puzzle: puzzle.index, index }
    }

    /// What the queries are called over all the runs of a sweep. The table has a column for each
    /// parameter, so `maximize safe with $n walls` is `maximize safe`, unless two would be alike.
    pub(super) fn query_headings(&self) -> Vec<String> {
        let written = self.bound.questions.iter().map(|question| question.written.as_str());
        let stem = |query: &'_ str| {
            let cuts = [" with $", " within $", " of $"].map(|mark| query.find(mark));
            query[..cuts.into_iter().flatten().min().unwrap_or(query.len())].to_owned()
        };
        let mut headings = Vec::from_iter(written.clone().map(stem));
        if FxHashSet::from_iter(&headings).len() < headings.len() {
            headings = written.map(String::from).collect();
        }
        headings.iter().map(|heading| printable(heading).replace(" $", " ")).collect()
    }

    /// The size of its grid, if a parameter has a say in that.
    pub(super) fn swept_size(&self) -> Option<String> {
        let statement = self.program().sources.slice(self.bound.places.grid?);
        let shape = statement.split('{').next().unwrap_or_default();
        shape.contains('$').then(|| crate::report::text::size(&self.bound.puzzle))
    }

    pub(super) fn program(&self) -> &'a Program {
        &self.puzzle.spec.program
    }

    pub(super) fn template(&self) -> &'a Template {
        self.puzzle.template
    }
}

/// A [`Run`] that keeps its spec alive, for a thread or another language that cannot hold a borrow.
#[derive(Clone, Debug)]
pub struct OwnedRun {
    spec: Spec,
    bound: Arc<Bound>,
    puzzle: usize,
    index: usize,
}

impl OwnedRun {
    /// The run itself. Its grids are not built again, so this is cheap.
    pub fn as_run(&self) -> Run<'_> {
        let puzzle = self.spec.puzzle(self.puzzle);
        Run { bound: Arc::clone(&self.bound), puzzle, index: self.index }
    }
}
