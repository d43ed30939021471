//! Conflict-driven clause learning (CDCL) on a part, with a variable for each option.
//!
//! It learns why a corner of the board cannot be finished, wherever the search came from, so it finds
//! rare tilings of wide boards and refutes boards whose flaw is local.
//!
//! Unlike a general solver it has no clauses for "at most": to lay an option rules its rivals out
//! directly. And to lay one settles far more than to rule one out. So every decision lays an option, and
//! a learnt clause names the options that were laid, not the many that those ruled out.

mod activity;
mod analysis;
mod assignment;

use self::activity::Activity;
use self::analysis::Analysis;
use self::assignment::{Antecedent, Assignment, Literal};
use super::super::backtrack::luby;
use super::super::exact_cover::{ExactCover, Supply};
use super::part::{Label, Part, Quota};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::{Context, Reservation};

/// Of all the placements together.
const MOST_ENTRIES: usize = 1 << 20;
/// Each time that it forgets half of its learnt clauses, it allows so many more.
const MORE_CLAUSES_KEPT: usize = 300;
const BYTES_FOR_AN_OPTION: usize = 96;

/// Why [`Learner::resume`] returned.
pub(in super::super) enum Event {
    /// These placements are a solution that has not come before.
    Solution(Vec<u32>),
    Paused,
    /// Every solution has been met.
    Exhausted,
}

pub(in super::super) struct Learner<'a> {
    part: Part<'a>,
    assignment: Assignment,
    activity: Activity,
    analysis: Analysis,
    /// A clause whose literals are all false, if the assignment has one.
    conflict: Vec<Literal>,
    is_exhausted: bool,
    runs: u64,
    short_run: u64,
    conflicts_left: u64,
    clauses_kept: usize,
    memory: Reservation<'a>,
}

impl<'a> Learner<'a> {
    pub fn suits(problem: &ExactCover<'_>) -> bool {
        problem.entry_count() <= MOST_ENTRIES
    }

    /// For the tilings of a problem.
    pub fn of(problem: &ExactCover<'_>, context: &'a Context) -> Result<Self, Stop> {
        Self::narrowed(problem, &problem.supplies, &|_| false, &|_| true, context)
    }

    /// For those with these supplies that cover some more cells, and have only some of the placements.
    pub fn narrowed(
        problem: &ExactCover<'_>,
        supplies: &[Supply],
        is_owed: &dyn Fn(u32) -> bool,
        is_kept: &dyn Fn(u32) -> bool,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let (mut options, mut labels) = (SparseRows::default(), Vec::new());
        for placement in (0..problem.placement_count()).filter(|&placement| is_kept(placement)) {
            options.push(problem.cells(placement).iter().copied());
            labels.push(Label {
                placement,
                gain: 0,
                quota: Some(problem.piece(placement)),
                copies: 1,
            });
        }
        let cells = 0..problem.board.cell_count();
        let is_required =
            cells.map(|cell| problem.board.is_required(cell) || is_owed(cell)).collect();
        let quotas = supplies.iter().map(Quota::of).collect();
        Self::new(Part::new(options, is_required, labels, quotas, context)?, context)
    }

    /// Each option counts as one copy.
    pub(super) fn new(part: Part<'a>, context: &'a Context) -> Result<Self, Stop> {
        let count = part.options.len();
        let memory = context.reserve(count * BYTES_FOR_AN_OPTION + part.items.bytes())?;
        let mut assignment = Assignment::new(&part);
        Ok(Self {
            is_exhausted: !assignment.start(&part),
            assignment,
            activity: Activity::new(count),
            analysis: Analysis::new(count),
            conflict: Vec::new(),
            runs: 1,
            short_run: context.thresholds.tile.conflicts_in_a_short_run,
            conflicts_left: context.thresholds.tile.conflicts_in_a_short_run,
            clauses_kept: context.thresholds.tile.first_clauses_kept,
            part,
            memory,
        })
    }

    pub fn resume(&mut self, pace: &mut Pace<'_>) -> Result<Event, Stop> {
        while !self.is_exhausted {
            if pace.is_spent() {
                return Ok(Event::Paused);
            }
            let Self { part, assignment, activity, conflict, .. } = self;
            pace.step(
                16 + std::mem::take(&mut assignment.steps) + std::mem::take(&mut activity.steps),
            )?;
            conflict.clear();
            if !assignment.propagate(part, conflict) {
                self.learn();
            } else if self.conflicts_left == 0 {
                self.restart()?;
            } else if let Some(option) = activity.most_active(|it| assignment.is_open(it)) {
                assignment.decide(option);
            } else if assignment.misses_a_quota(part, conflict) {
                self.learn();
            } else {
                return Ok(Event::Solution(self.take_solution()));
            }
        }
        Ok(Event::Exhausted)
    }

    fn backtrack(&mut self, level: u32) {
        self.assignment.backtrack(&self.part, level, |option| self.activity.restore(option));
    }

    /// Learns from the conflict, and goes back to where that implies something.
    fn learn(&mut self) {
        let levels = self.conflict.iter().map(|literal| self.assignment.level_of(literal.option()));
        let level = levels.max().unwrap_or(0);
        if level == 0 {
            self.is_exhausted = true;
            return;
        }
        self.backtrack(level);
        let Self { assignment, activity, analysis, conflict, .. } = self;
        let glue = analysis.first_unique_implication(assignment, activity, conflict);
        activity.decay();
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.assert(Some(glue));
    }

    /// Adds the conflict as a clause. Its first two literals are of the highest levels, and differ in that.
    fn assert(&mut self, glue: Option<u32>) {
        self.backtrack(self.conflict.get(1).map_or(0, |it| self.assignment.level_of(it.option())));
        let reason = match self.conflict.len() {
            1 => Antecedent::None,
            _ => self.assignment.add_clause(&self.conflict, glue),
        };
        self.assignment.set(self.conflict[0], reason);
    }

    /// Any other solution lacks one of the decisions.
    fn take_solution(&mut self) -> Vec<u32> {
        let laid =
            Vec::from_iter(self.part.options.numbers().filter(|&it| self.assignment.is_laid(it)));
        self.assignment.steps += self.part.options.len();
        self.conflict = self.assignment.decisions().rev().map(|literal| !literal).collect();
        match self.conflict.is_empty() {
            true => self.is_exhausted = true,
            false => self.assert(None),
        }
        self.part.choice(&laid).placements
    }

    fn restart(&mut self) -> Result<(), Stop> {
        self.runs += 1;
        self.conflicts_left = self.short_run * luby(self.runs);
        self.backtrack(0);
        if self.assignment.learnt_count() > self.clauses_kept {
            self.clauses_kept += MORE_CLAUSES_KEPT;
            self.assignment.forget_half();
        }
        self.memory.resize(self.part.options.len() * BYTES_FOR_AN_OPTION + self.assignment.bytes())
    }
}
