use std::sync::Arc;

use super::cache::{BUDGET, RUNS_IN_BUDGET};
use super::each;
use super::files::Files;
use super::kinds::{self, KindCaches};
use super::plan::Plan;
use super::scope::{ITEM_STEPS, Scope};
use super::statements::Statements;
use super::sweep::{Binding, Override, Sweep};
use super::values::MOST_RUNS;
use crate::source::Span;
use crate::syntax::ast::{self, Kind};

/// One puzzle, with its parameters still open.
#[derive(Debug)]
pub(crate) struct Template {
    pub name: String,
    pub kind: Kind,
    /// An index into the puzzles of the spec's syntax tree.
    puzzle: usize,
    sweep: Arc<Sweep>,
}

impl Template {
    /// One for each puzzle of the spec itself that has a readable head.
    pub(super) fn all(scope: &mut Scope<'_>, overrides: &[Override]) -> Vec<Self> {
        let (mut templates, mut runs_left) = (Vec::new(), MOST_RUNS);
        for (index, puzzle) in scope.files.main().puzzles.iter().enumerate() {
            let Some(head) = &puzzle.head else { continue };
            let name = match &head.name {
                Some(name) => name.text.to_string(),
                None => format!("{} {}", head.kind.name(), index + 1),
            };
            let sweep = each::sets(scope, head, overrides).and_then(|sets| {
                let sweep = Sweep::new(head, overrides, &sets, runs_left);
                sweep.map_err(|finding| scope.report(*finding)).ok()
            });
            if sweep.is_none() && runs_left == 0 {
                break;
            }
            // Without a sweep, its statements are still checked as far as they use no parameter.
            let sweep = Arc::new(sweep.unwrap_or_default());
            runs_left -= sweep.runs;
            templates.push(Self { name, kind: head.kind, puzzle: index, sweep });
        }
        templates
    }

    pub fn runs(&self) -> usize {
        self.sweep.runs
    }

    /// Whether a parameter takes `each` member of a set, in an order that nobody chose.
    pub fn is_over_set(&self, files: &Files) -> bool {
        let sweeps = files.main().puzzles[self.puzzle].head.iter().flat_map(|head| &head.sweeps);
        sweeps.flat_map(|sweep| &sweep.values).any(|it| matches!(it, ast::Values::Each(_)))
    }

    /// Where the puzzle is written, from its kind to its closing brace.
    pub fn span(&self, files: &Files) -> Span {
        files.main().puzzles[self.puzzle].span
    }

    /// Each parameter's name and its value in a run.
    pub fn parameters(&self, run: usize) -> impl Iterator<Item = (&str, String)> {
        self.sweep.values(run)
    }

    /// The same, for a caller that needs them as long as the spec. They take memory until then.
    pub fn kept_parameters(&self, run: usize) -> impl Iterator<Item = (&str, &str)> {
        self.sweep.kept_values(run)
    }

    /// The queries as they are written, which may be none.
    pub fn asks<'a>(&self, files: &'a Files) -> impl Iterator<Item = &'a ast::Ask> + use<'a> {
        files.main().puzzles[self.puzzle].statements.iter().filter_map(|statement| match &statement
            .body
        {
            ast::Body::Query(query) => Some(&*query.ask),
            _ => None,
        })
    }

    /// Plans every run, or so many of the first, for what that reports.
    pub(super) fn check(&self, scope: &mut Scope<'_>, caches: &mut KindCaches, most_runs: usize) {
        let puzzle = &scope.files.main().puzzles[self.puzzle];
        let steps = (puzzle.statements.len() + self.sweep.len() + 1) * ITEM_STEPS;
        let mut is_sound = (1..=most_runs).contains(&self.runs());
        for run in 0..self.runs().clamp(1, most_runs) {
            scope.cache.runs_checked += 1;
            if scope.cache.runs_checked > RUNS_IN_BUDGET {
                scope.cache.steps_left =
                    scope.cache.steps_left.saturating_add(BUDGET / RUNS_IN_BUDGET);
            }
            if scope.spend(steps, puzzle.span).is_none() {
                return;
            }
            is_sound &= self.plan(scope, caches, run).is_some();
        }
        scope.binding = None;
        if is_sound && !puzzle.has_gaps && !self.sweep.is_overridden() {
            kinds::review(scope, self.kind, puzzle);
        }
    }

    pub(super) fn plan(
        &self,
        scope: &mut Scope<'_>,
        caches: &mut KindCaches,
        run: usize,
    ) -> Option<Plan> {
        let puzzle = &scope.files.main().puzzles[self.puzzle];
        scope.binding = Some(Binding { sweep: Arc::clone(&self.sweep), run, puzzle: puzzle.span });
        let statements = Statements::new(scope, puzzle.head.as_ref()?, puzzle);
        kinds::plan(scope, &statements, caches)
    }
}
