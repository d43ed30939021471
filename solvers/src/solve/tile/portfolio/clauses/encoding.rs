//! A tiling as clauses.
//!
//! That placements do not overlap is said by the product encoding of "at most one", and copies are
//! counted by sequential counters.

use batsat::{Callbacks, Lit, Solver, SolverInterface, lbool};

use super::super::super::exact_cover::{ExactCover, Supply};
use super::super::super::index::Index;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// With its two watches, and the slack of the vectors that hold them.
pub(super) const BYTES_FOR_A_CLAUSE: usize = 56;
const BYTES_FOR_A_VARIABLE: usize = 128;
/// "At most one" of no more literals is said pair by pair.
const SHORT_LIST: usize = 6;
/// A larger counter is left out, which only weakens the clauses.
const MOST_COUNTER_VARIABLES: usize = 1 << 16;

pub(super) fn bytes(solver: &Solver<impl Callbacks>) -> usize {
    solver.num_clauses() as usize * BYTES_FOR_A_CLAUSE
        + solver.num_vars() as usize * BYTES_FOR_A_VARIABLE
}

pub(super) struct Encoder<'e, 'a, C: Callbacks> {
    solver: &'e mut Solver<C>,
    memory: &'e mut Reservation<'a>,
    pace: Pace<'a>,
    clause: Vec<Lit>,
}

impl<'e, 'a, C: Callbacks> Encoder<'e, 'a, C> {
    pub fn new(
        solver: &'e mut Solver<C>,
        memory: &'e mut Reservation<'a>,
        context: &'a Context,
    ) -> Self {
        Self { solver, memory, pace: Pace::new(context), clause: Vec::new() }
    }

    /// Gives, for each placement, the literal that says that it is laid.
    pub fn encode(mut self, problem: &ExactCover<'_>, index: &Index<'_>) -> Result<Vec<Lit>, Stop> {
        self.memory.resize(problem.placement_count() as usize * BYTES_FOR_A_VARIABLE)?;
        // To lay a placement settles far more than to rule it out, so every decision lays one.
        let is_laid: Vec<Lit> = (0..problem.placement_count())
            .map(|_| Lit::new(self.solver.new_var(lbool::TRUE, true), true))
            .collect();
        let literals = |placements: &[u32]| {
            placements.iter().map(|&p| is_laid[p as usize]).collect::<Vec<_>>()
        };
        for cell in problem.board.required_cells() {
            self.add(&literals(index.covering(cell)))?;
        }
        for cell in 0..problem.board.cell_count() {
            self.at_most_one(&literals(index.covering(cell)))?;
        }
        for (piece, &supply) in (0..).zip(&problem.supplies) {
            self.count(&literals(index.of_piece(piece)), supply)?;
        }
        self.memory.resize(bytes(self.solver))?;
        Ok(is_laid)
    }

    fn add(&mut self, clause: &[Lit]) -> Result<(), Stop> {
        self.pace.step_with(32, || self.memory.resize(bytes(self.solver)))?;
        self.clause.clear();
        self.clause.extend(clause);
        self.solver.add_clause_reuse(&mut self.clause);
        Ok(())
    }

    fn new_literals(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| Lit::new(self.solver.new_var_default(), true)).collect()
    }

    /// The literals stand in a square, of which at most one row and one column are chosen.
    fn at_most_one(&mut self, literals: &[Lit]) -> Result<(), Stop> {
        if literals.len() <= SHORT_LIST {
            for (place, &literal) in literals.iter().enumerate() {
                literals[..place].iter().try_for_each(|&other| self.add(&[!other, !literal]))?;
            }
            return Ok(());
        }
        let side = literals.len().isqrt() + 1;
        let (rows, columns) =
            (self.new_literals(literals.len().div_ceil(side)), self.new_literals(side));
        for (place, &literal) in literals.iter().enumerate() {
            self.add(&[!literal, rows[place / side]])?;
            self.add(&[!literal, columns[place % side]])?;
        }
        self.at_most_one(&rows)?;
        self.at_most_one(&columns)
    }

    fn count(&mut self, literals: &[Lit], supply: Supply) -> Result<(), Stop> {
        let Supply { least, most, is_limited, .. } = supply;
        if least > 0 {
            self.add(literals)?;
        }
        if is_limited && most == 1 {
            self.at_most_one(literals)?;
        }
        let too_many = (is_limited && most != 1).then_some(most as usize + 1);
        let top = too_many.max((least > 1).then_some(least as usize)).unwrap_or(0);
        if top == 0 || top.saturating_mul(literals.len()) > MOST_COUNTER_VARIABLES {
            return Ok(());
        }
        let at_least = self.counter(literals, top)?;
        if let Some(&enough) = at_least.get(least as usize) {
            self.add(&[enough])?;
        }
        too_many.map_or(Ok(()), |too_many| self.add(&[!at_least[too_many]]))
    }

    /// For each number up to `top`, a literal that is true if at least so many of these are.
    fn counter(&mut self, literals: &[Lit], top: usize) -> Result<Vec<Lit>, Stop> {
        let truth = self.new_literals(1)[0];
        self.add(&[truth])?;
        let mut before = vec![!truth; top + 1];
        before[0] = truth;
        for &literal in literals {
            let after = [vec![truth], self.new_literals(top)].concat();
            for number in 1..=top {
                self.add(&[!before[number], after[number]])?;
                self.add(&[!before[number - 1], !literal, after[number]])?;
                self.add(&[!after[number], before[number], literal])?;
                self.add(&[!after[number], before[number - 1]])?;
            }
            before = after;
        }
        Ok(before)
    }
}
