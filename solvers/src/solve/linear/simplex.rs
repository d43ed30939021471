//! The dual simplex method for bounded variables (see
//! <https://ergo-code.github.io/HiGHS/dev/solvers/>), and what a search may change between solves.
//!
//! The variables are the columns, and after them a *slack* for each row: minus its sum. Unlike a
//! general solver, we give every variable two finite bounds, a slack those that the columns imply.
//! Any basis is then dual feasible once each other variable stands at the right bound, so there is
//! no first phase, and every change keeps the basis.

use std::sync::Arc;

use super::factor::Factors;
use super::markowitz::factorize;
use super::pivot::{Pivoted, Scratch};
use super::program::{Lines, Program, RowBounds};
use crate::model::Stop;
use crate::solve::pace::Pace;

/// A reduced cost may have the wrong sign by this much.
pub(super) const DUAL_TOLERANCE: f64 = 1e-8;
/// Equal costs would make ties, in which the method stalls, so each is lowered by up to this much.
const PERTURBATION: f64 = 2e-5;
const MOST_UPDATES: usize = 200;

#[derive(Clone)]
pub(in crate::solve) struct Simplex {
    pub(super) program: Arc<Program>,
    /// The program's matrix by columns. It may lack the newest rows while there are no factors.
    pub(super) columns: Arc<Lines>,
    pub(super) row_bounds: Vec<RowBounds>,
    pub(super) variables: Vec<Variable>,
    /// For each row, the basic variable that has its pivot there.
    pub(super) basics: Vec<Basic>,
    pub(super) factors: Factors,
    pub(super) objective: f64,
    /// The prices that showed the last solve to be infeasible.
    pub(super) ray: Option<Vec<f64>>,
    /// The steps that the factors took to make, unless they need making again.
    factor_steps: Option<usize>,
    /// Their size when they were made, the updates since, and the steps that those have added.
    fresh_size: usize,
    updates: usize,
    extra_steps: usize,
    /// Whether bounds have changed since the values were worked out.
    is_stale: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub least: f64,
    pub most: f64,
    pub value: f64,
    pub cost: f64,
    pub reduced_cost: f64,
    /// The way in which it can leave its bound: 1 or -1, or 0 if it is basic or fixed.
    pub way: f32,
    pub is_basic: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Basic {
    pub variable: u32,
    /// The squared length of its row in the inverse of the basis.
    pub norm: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) enum Status {
    Optimal,
    /// The objective has passed the cutoff.
    CutOff,
    /// Nothing satisfies the rows. This has been checked in integers.
    Infeasible,
    /// The pivots or the pace are spent, and another solve will go on from here.
    Paused,
    /// Rounding lets it get no further.
    Stuck,
}

impl Variable {
    fn new(most: f64, cost: f64, is_basic: bool) -> Self {
        Self { least: 0.0, most, value: 0.0, cost, reduced_cost: cost, way: 0.0, is_basic }
    }

    /// Stands at a bound, out of the basis.
    pub fn stand(&mut self, at_most: bool) {
        let (value, way) = if at_most { (self.most, -1.0) } else { (self.least, 1.0) };
        (self.value, self.way) = (value, if self.least < self.most { way } else { 0.0 });
    }
}

impl Simplex {
    /// Starts from the basis of all the slacks.
    pub fn new(program: Program) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        let column = |(&cost, &most): (&i64, &u32)| {
            let perturbation = PERTURBATION * (0.1 + random.f64()) / f64::from(most.max(1));
            Variable::new(most.into(), cost as f64 - perturbation, false)
        };
        let mut simplex = Self {
            variables: program.costs.iter().zip(&program.ceilings).map(column).collect(),
            program: Arc::new(program),
            columns: Arc::default(),
            row_bounds: Vec::new(),
            basics: Vec::new(),
            factors: Factors::default(),
            objective: f64::NEG_INFINITY,
            ray: None,
            factor_steps: None,
            fresh_size: 0,
            updates: 0,
            extra_steps: 0,
            is_stale: true,
        };
        (0..simplex.program.rows.len()).for_each(|row| simplex.add_slack(row));
        simplex
    }

    fn add_slack(&mut self, row: usize) {
        self.basics.push(Basic { variable: self.variables.len() as u32, norm: 1.0 });
        self.variables.push(Variable::new(0.0, 0.0, true));
        self.row_bounds.push((None, None));
        let (least, most) = self.program.row_bounds[row];
        self.set_row_bounds(row as u32, least, most);
    }

    /// As [`Program::add_row`].
    pub fn add_row(
        &mut self,
        entries: impl IntoIterator<Item = (u32, i32)>,
        least: Option<i64>,
        most: Option<i64>,
    ) -> u32 {
        let row = Arc::make_mut(&mut self.program).add_row(entries, least, most);
        self.add_slack(row as usize);
        self.factor_steps = None;
        row
    }

    /// The bounds are in order, and within those that the column was added with.
    pub fn set_column_bounds(&mut self, column: u32, least: u32, most: u32) {
        assert!(least <= most && most <= self.program.ceilings[column as usize]);
        let variable = &mut self.variables[column as usize];
        (variable.least, variable.most) = (least.into(), most.into());
        (self.is_stale, self.ray) = (true, None);
    }

    /// The bounds are in order.
    pub fn set_row_bounds(&mut self, row: u32, least: Option<i64>, most: Option<i64>) {
        let (mut lowest, mut highest) = (0.0, 0.0);
        for &(column, factor) in self.program.rows.line(row as usize) {
            let extreme = f64::from(factor) * f64::from(self.program.ceilings[column as usize]);
            *(if factor < 0 { &mut lowest } else { &mut highest }) += extreme;
        }
        let given = [least, most].map(|bound| bound.map(|bound| bound as f64));
        let slack = &mut self.variables[self.program.costs.len() + row as usize];
        slack.most = -given[0].unwrap_or(given[1].unwrap_or(lowest).min(lowest));
        slack.least = -given[1].unwrap_or(given[0].unwrap_or(highest).max(highest));
        self.row_bounds[row as usize] = (least, most);
        (self.is_stale, self.ray) = (true, None);
    }

    /// The program of these rows and columns, renumbered in their order, with as much of the basis
    /// as lies in them. The other columns count as 0.
    pub fn restricted(&self, rows: &[u32], columns: &[u32]) -> Self {
        let slacks = rows.iter().map(|&row| row + self.column_count() as u32);
        let kept: Vec<u32> = columns.iter().copied().chain(slacks).collect();
        let mut numbers = vec![None; self.variables.len()];
        (0..).zip(&kept).for_each(|(new, &old)| numbers[old as usize] = Some(new));
        let (old, mut program) = (&self.program, Program::default());
        for &column in columns {
            program.add_column(old.costs[column as usize], old.ceilings[column as usize]);
        }
        for &row in rows {
            let renumbered = |&(column, factor)| Some((numbers[column as usize]?, factor));
            let (least, most) = self.row_bounds(row);
            program.add_row(old.rows.line(row as usize).iter().filter_map(renumbered), least, most);
        }
        let renumbered =
            |basic: &Basic| Some(Basic { variable: numbers[basic.variable as usize]?, ..*basic });
        Self {
            variables: kept.iter().map(|&old| self.variables[old as usize]).collect(),
            basics: self.basics.iter().filter_map(renumbered).collect(),
            objective: self.objective,
            ..Self::new(program)
        }
    }

    pub fn column_count(&self) -> usize {
        self.program.costs.len()
    }

    pub fn row_count(&self) -> u32 {
        self.row_bounds.len() as u32
    }

    /// Its columns, with their factors.
    pub fn row(&self, row: u32) -> &[(u32, i32)] {
        self.program.rows.line(row as usize)
    }

    /// How the objective rises with a column.
    pub fn reduced_cost(&self, column: u32) -> f64 {
        self.variables[column as usize].reduced_cost
    }

    pub fn column_bounds(&self, column: u32) -> (u32, u32) {
        let Variable { least, most, .. } = self.variables[column as usize];
        (least as u32, most as u32)
    }

    pub fn row_bounds(&self, row: u32) -> (Option<i64>, Option<i64>) {
        self.row_bounds[row as usize]
    }

    pub fn is_basic(&self, column: u32) -> bool {
        self.variables[column as usize].is_basic
    }

    /// Whether the basis holds the row at one of its bounds.
    pub fn is_tight(&self, row: u32) -> bool {
        !self.variables[self.column_count() + row as usize].is_basic
    }

    /// About the bound that the prices prove, after a solve.
    pub fn objective(&self) -> f64 {
        self.objective
    }

    pub fn value(&self, column: u32) -> f64 {
        self.variables[column as usize].value
    }

    /// The columns that are not 0, with their values.
    pub fn solution(&self) -> impl Iterator<Item = (u32, f64)> {
        let values = (0..self.column_count() as u32).map(|column| (column, self.value(column)));
        values.filter(|&(_, value)| value.abs() > 1e-9)
    }

    /// For each row, how the objective rises with its sum. After an infeasible solve, these are
    /// prices under which the rows cannot be met at any cost.
    pub fn prices(&self) -> Vec<f64> {
        let slacks = self.variables[self.column_count()..].iter();
        self.ray.clone().unwrap_or_else(|| slacks.map(|s| s.cost - s.reduced_cost).collect())
    }

    /// Its memory, with the matrix that its clones share.
    pub fn bytes(&self) -> usize {
        let matrix = 16 * self.program.rows.entry_count() + 20 * self.variables.len();
        matrix
            + size_of_val(&self.variables[..])
            + 48 * self.basics.len()
            + 24 * self.factors.size()
    }

    /// Pivots until the objective is least or passes the cutoff.
    pub fn solve(
        &mut self,
        cutoff: f64,
        most_pivots: usize,
        pace: &Pace<'_>,
    ) -> Result<Status, Stop> {
        if self.ray.is_some() {
            return Ok(Status::Infeasible);
        }
        let (mut scratch, mut pivots) = (Scratch::new(self), 0);
        loop {
            let is_worn = |steps| self.updates >= MOST_UPDATES || self.extra_steps > steps;
            if self.factor_steps.is_none_or(is_worn) {
                self.refactor(pace)?;
            }
            if std::mem::take(&mut self.is_stale) {
                self.find_values();
                pace.spend(2 * self.variables.len() + self.factors.size())?;
            }
            if self.objective > cutoff {
                return Ok(Status::CutOff);
            }
            let Some(row) = self.choose_leaving() else { return Ok(Status::Optimal) };
            if pivots == most_pivots || pivots > 0 && pace.is_spent() {
                return Ok(Status::Paused);
            }
            let pivoted = self.pivot(row, self.updates == 0, &mut scratch);
            pace.spend(std::mem::take(&mut scratch.steps))?;
            match pivoted {
                Pivoted::Done => {
                    (pivots, self.updates) = (pivots + 1, self.updates + 1);
                    self.extra_steps += self.factors.size().saturating_sub(self.fresh_size);
                }
                Pivoted::Unbounded(ray) if self.is_refuted_by(&ray) => {
                    self.ray = Some(ray);
                    return Ok(Status::Infeasible);
                }
                _ if self.updates == 0 => return Ok(Status::Stuck),
                _ => self.factor_steps = None,
            }
        }
    }

    /// Factors the basis afresh, and works out the reduced costs, which rids them of rounding.
    fn refactor(&mut self, pace: &Pace<'_>) -> Result<(), Stop> {
        let (width, height) = (self.column_count(), self.row_bounds.len());
        let (rows, columns) = (&self.program.rows, &self.columns);
        if (columns.len(), columns.entry_count()) != (width, rows.entry_count()) {
            self.columns = Arc::new(rows.transposed(width));
        }
        let basics: Vec<u32> = (0..width as u32).filter(|&column| self.is_basic(column)).collect();
        let is_tight: Vec<bool> = (0..height as u32).map(|row| self.is_tight(row)).collect();
        let made = factorize(&self.columns, &basics, &is_tight, pace)?;
        let mut norms = vec![1.0; self.variables.len()];
        self.basics.iter().for_each(|basic| norms[basic.variable as usize] = basic.norm);
        let basic = |variable: usize| Basic { variable: variable as u32, norm: norms[variable] };
        self.basics = (width..width + height).map(basic).collect();
        for (row, column) in made.pivots {
            self.basics[row as usize] = basic(column as usize);
        }
        self.variables.iter_mut().for_each(|variable| variable.is_basic = false);
        self.basics
            .iter()
            .for_each(|basic| self.variables[basic.variable as usize].is_basic = true);
        self.factors = made.factors;
        let steps = self.program.rows.entry_count() + 4 * self.variables.len();
        (self.fresh_size, self.updates, self.extra_steps) = (self.factors.size(), 0, 0);
        (self.factor_steps, self.is_stale) = (Some(made.steps + steps), true);
        self.find_reduced_costs();
        pace.spend(steps)
    }

    fn find_reduced_costs(&mut self) {
        let cost = |basic: &Basic| self.variables[basic.variable as usize].cost;
        let mut prices: Vec<f64> = self.basics.iter().map(cost).collect();
        self.factors.solve_row_upper(&mut prices, None);
        self.factors.solve_row_lower(&mut prices);
        for number in 0..self.variables.len() {
            let mut paid = 0.0;
            self.for_each_entry(number, |row, factor| paid += factor * prices[row]);
            let variable = &mut self.variables[number];
            variable.reduced_cost = if variable.is_basic { 0.0 } else { variable.cost - paid };
        }
    }

    /// Puts each variable outside the basis at its cheaper bound, and works out the others.
    fn find_values(&mut self) {
        let mut values = vec![0.0; self.basics.len()];
        for number in 0..self.variables.len() {
            let variable = &mut self.variables[number];
            if variable.is_basic {
                variable.way = 0.0;
                continue;
            }
            let is_tie = variable.reduced_cost.abs() <= 10.0 * DUAL_TOLERANCE;
            variable.stand(if is_tie { variable.way < 0.0 } else { variable.reduced_cost < 0.0 });
            let value = variable.value;
            if value != 0.0 {
                self.for_each_entry(number, |row, factor| values[row] -= factor * value);
            }
        }
        self.factors.solve(&mut values);
        for (basic, value) in self.basics.iter().zip(values) {
            self.variables[basic.variable as usize].value = value;
        }
        self.objective = self.variables.iter().map(|variable| variable.cost * variable.value).sum();
    }

    /// Visits the rows of a variable's column, with their factors.
    #[inline]
    pub(super) fn for_each_entry(&self, variable: usize, mut visit: impl FnMut(usize, f64)) {
        match variable.checked_sub(self.column_count()) {
            Some(row) => visit(row, 1.0),
            None => (self.columns.line(variable).iter())
                .for_each(|&(row, factor)| visit(row as usize, factor.into())),
        }
    }
}
