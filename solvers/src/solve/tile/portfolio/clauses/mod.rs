//! Conflict-driven clause learning, by the MiniSat port `batsat`, on a variable for each placement.
//!
//! It learns why a corner of the board cannot be finished, wherever the search came from, so it
//! finds rare tilings of wide boards and refutes boards whose flaw is local.

mod encoding;

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use self::encoding::{BYTES_FOR_A_CLAUSE, Encoder};
use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::super::index::Index;
use super::shared::{Portfolio, Search};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

/// Of all the placements together.
const MOST_ENTRIES: usize = 1 << 20;
const STEPS_FOR_A_PROPAGATION: u64 = 24;
const STEPS_FOR_A_CONFLICT: usize = 1 << 10;

pub(super) struct Clauses<'a> {
    problem: &'a ExactCover<'a>,
    solver: Solver<Meter>,
    /// For each placement.
    is_laid: Vec<Lit>,
    /// Of the clauses that are not learnt.
    bytes: usize,
    memory: Reservation<'a>,
}

/// Counts the solver's steps and memory, and tells it when to pause.
#[derive(Default)]
struct Meter {
    /// That of the turn.
    context: Option<Context>,
    steps: Cell<usize>,
    /// Propagations cannot be read during a search, so a decision costs as many as the earlier ones.
    steps_for_a_decision: usize,
    is_stopped: Cell<bool>,
    learnt_bytes: usize,
    most_learnt_bytes: usize,
}

impl Callbacks for Meter {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.learnt_bytes += BYTES_FOR_A_CLAUSE + 2 * size_of_val(clause);
        *self.steps.get_mut() += STEPS_FOR_A_CONFLICT;
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.learnt_bytes =
            self.learnt_bytes.saturating_sub(BYTES_FOR_A_CLAUSE + 2 * size_of_val(clause));
    }

    /// The solver asks before each decision.
    fn stop(&self) -> bool {
        let steps = self.steps.take() + self.steps_for_a_decision;
        let is_spent = |context: &Context| Pace::new(context).spend(steps).is_err();
        if self.learnt_bytes > self.most_learnt_bytes || self.context.as_ref().is_none_or(is_spent)
        {
            self.is_stopped.set(true);
        }
        self.is_stopped.get()
    }
}

impl<'a> Clauses<'a> {
    /// About what it costs to write the clauses.
    pub const STEPS_FOR_AN_ENTRY: u64 = 128;

    pub fn suits(problem: &ExactCover<'_>) -> bool {
        problem.entry_count() <= MOST_ENTRIES
    }

    pub fn new(
        problem: &'a ExactCover<'a>,
        index: &Index<'_>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let mut solver = Solver::new(SolverOpts::default(), Meter::default());
        let mut memory = context.reserve(0)?;
        let is_laid = Encoder::new(&mut solver, &mut memory, context).encode(problem, index)?;
        let bytes = encoding::bytes(&solver);
        solver.cb_mut().learnt_bytes = 0;
        Ok(Self { problem, solver, is_laid, bytes, memory })
    }

    /// Whether the clauses can be met, unless the pace is spent or more memory is needed first.
    fn solve(&mut self, pace: &mut Pace<'_>) -> Result<lbool, Stop> {
        let propagations = self.solver.num_propagations() + u64::from(self.solver.num_vars());
        let steps = STEPS_FOR_A_PROPAGATION * propagations / (self.solver.num_decisions() + 16);
        let meter = self.solver.cb_mut();
        meter.steps_for_a_decision = 16 + steps as usize;
        meter.most_learnt_bytes = 2 * meter.learnt_bytes + self.bytes;
        self.memory.resize(self.bytes + meter.most_learnt_bytes)?;
        let verdict = pace.within(|context| {
            let meter = self.solver.cb_mut();
            (meter.context, meter.is_stopped) = (Some(context.clone()), Cell::new(false));
            let verdict = self.solver.solve_limited(&[]);
            if verdict == lbool::UNDEF { context.check().map(|()| verdict) } else { Ok(verdict) }
        })?;
        Ok(verdict.unwrap_or(lbool::UNDEF))
    }

    /// Large numbers of copies have no clauses, so a model may break them.
    fn is_within_supplies(&self, laid: &[u32]) -> bool {
        let mut used = vec![0; self.problem.supplies.len()];
        laid.iter().for_each(|&placement| used[self.problem.piece(placement) as usize] += 1);
        self.problem
            .supplies
            .iter()
            .zip(used)
            .all(|(supply, used)| (supply.least..=supply.most).contains(&used))
    }

    /// Any other tiling lacks one of these placements, or has one more on the cells that they leave.
    fn rule_out(&mut self, laid: &[u32]) {
        let problem = self.problem;
        let mut is_bare = vec![true; problem.board.cell_count() as usize];
        laid.iter()
            .flat_map(|&p| problem.cells(p))
            .for_each(|&cell| is_bare[cell as usize] = false);
        let fits = |&p: &u32| problem.cells(p).iter().all(|&cell| is_bare[cell as usize]);
        let further = (0..problem.placement_count()).filter(fits).map(|p| self.is_laid[p as usize]);
        let mut clause: Vec<Lit> =
            laid.iter().map(|&p| !self.is_laid[p as usize]).chain(further).collect();
        self.bytes += BYTES_FOR_A_CLAUSE + size_of_val(&clause[..]);
        self.solver.add_clause_reuse(&mut clause);
    }
}

impl Search for Clauses<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        while !pace.is_spent() {
            let verdict = self.solve(pace)?;
            if verdict == lbool::FALSE {
                return Ok(Turn::Settled);
            } else if verdict == lbool::TRUE {
                let is_laid =
                    |&p: &u32| self.solver.value_lit(self.is_laid[p as usize]) == lbool::TRUE;
                let laid: Vec<u32> = (0..self.problem.placement_count()).filter(is_laid).collect();
                if !self.is_within_supplies(&laid) {
                    return Ok(Turn::Retired);
                }
                portfolio.offer_searched(&laid)?;
                self.rule_out(&laid);
                pace.step(16 * self.problem.entry_count())?;
            }
        }
        Ok(Turn::Paused)
    }
}
