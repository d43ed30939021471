//! One step of the dual simplex method: steepest-edge pricing, and the bound-flipping ratio test
//! with Harris's tolerance.

use super::simplex::{Basic, DUAL_TOLERANCE, Simplex, Variable};

/// A value may pass its bound by this much.
const PRIMAL_TOLERANCE: f64 = 1e-7;
const SMALLEST_RATE: f64 = 1e-7;

pub(super) enum Pivoted {
    Done,
    /// Nothing can enter, and the objective rises without end along these prices.
    Unbounded(Vec<f64>),
    /// The pivot differs as seen from its row and from its column. Nothing was changed.
    Unstable,
}

/// The vectors of one pivot.
pub(super) struct Scratch {
    /// The leaving row of the inverse of U, and of the basis.
    upper_row: Vec<f64>,
    inverse_row: Vec<f64>,
    /// How fast the leaving variable falls as each variable rises.
    rates: Vec<f64>,
    spike: Vec<f64>,
    /// How fast each basic variable falls as the entering one rises.
    direction: Vec<f64>,
    breakpoints: Vec<Breakpoint>,
    /// The variables that cross over to their other bound.
    flips: Vec<u32>,
    pub steps: usize,
}

/// A variable that can move the leaving one towards its bound.
#[derive(Clone, Copy)]
struct Breakpoint {
    variable: u32,
    speed: f64,
    cost: f64,
}

impl Scratch {
    pub fn new(simplex: &Simplex) -> Self {
        let by_row = || vec![0.0; simplex.row_bounds.len()];
        Self {
            upper_row: by_row(),
            inverse_row: by_row(),
            rates: vec![0.0; simplex.variables.len()],
            spike: by_row(),
            direction: by_row(),
            breakpoints: Vec::new(),
            flips: Vec::new(),
            steps: 0,
        }
    }
}

impl Variable {
    /// How far it is above its upper bound, or if negative below its lower one.
    #[inline]
    fn excess(&self) -> f64 {
        (self.value - self.most).max(0.0) + (self.value - self.least).min(0.0)
    }
}

impl Simplex {
    /// The row whose variable is furthest out of bounds for the length of its edge.
    pub(super) fn choose_leaving(&self) -> Option<usize> {
        let (mut best, mut best_score) = (None, 0.0);
        for (row, basic) in self.basics.iter().enumerate() {
            let excess = self.variables[basic.variable as usize].excess();
            if excess * excess > best_score * basic.norm && excess.abs() > PRIMAL_TOLERANCE {
                (best, best_score) = (Some(row), excess * excess / basic.norm);
            }
        }
        best
    }

    /// Brings the variable of this row to its bound and out of the basis.
    pub(super) fn pivot(&mut self, row: usize, is_fresh: bool, scratch: &mut Scratch) -> Pivoted {
        let leaving = self.basics[row].variable as usize;
        let excess = self.variables[leaving].excess();
        self.find_rates(row, scratch);
        let Some(entering) = self.choose_entering(excess, scratch) else {
            let ray = scratch.inverse_row.iter().map(|price| price * excess.signum());
            return Pivoted::Unbounded(ray.collect());
        };
        let Scratch { spike, direction, .. } = scratch;
        spike.fill(0.0);
        self.for_each_entry(entering, |row, factor| spike[row] = factor);
        self.factors.solve_lower(spike);
        direction.copy_from_slice(spike);
        self.factors.solve_upper(direction);
        let (pivot, rate) = (direction[row], scratch.rates[entering]);
        if (pivot - rate).abs() > rate.abs() * if is_fresh { 1e-3 } else { 1e-7 } {
            return Pivoted::Unstable;
        }
        self.update_norms(row, scratch);
        self.flip(scratch);
        self.exchange(row, entering, excess > 0.0, scratch);
        self.factors.replace(row, &scratch.upper_row, &scratch.spike, pivot);
        scratch.steps += 3 * self.factors.size() + 2 * self.variables.len() + 8 * self.basics.len();
        Pivoted::Done
    }

    fn find_rates(&self, row: usize, scratch: &mut Scratch) {
        let Scratch { upper_row, inverse_row, rates, steps, .. } = scratch;
        upper_row.fill(0.0);
        upper_row[row] = 1.0;
        self.factors.solve_row_upper(upper_row, Some(row));
        inverse_row.copy_from_slice(upper_row);
        self.factors.solve_row_lower(inverse_row);
        let (columns, slacks) = rates.split_at_mut(self.column_count());
        columns.fill(0.0);
        slacks.copy_from_slice(inverse_row);
        for (row, &share) in inverse_row.iter().enumerate().filter(|(_, share)| share.abs() > 1e-12)
        {
            let entries = self.program.rows.line(row);
            *steps += entries.len();
            for &(column, factor) in entries {
                columns[column as usize] += share * f64::from(factor);
            }
        }
    }

    /// Passes groups of near ties in the order of their ratios, for as long as flipping them leaves
    /// the leaving variable out of bounds. The fastest of the last group enters.
    fn choose_entering(&self, excess: f64, scratch: &mut Scratch) -> Option<usize> {
        let Scratch { rates, breakpoints, flips, steps, .. } = scratch;
        breakpoints.clear();
        flips.clear();
        let sign = excess.signum();
        for ((number, variable), rate) in (0..).zip(&self.variables).zip(&*rates) {
            let way = f64::from(variable.way);
            let speed = sign * way * rate;
            if speed > SMALLEST_RATE {
                let cost = (way * variable.reduced_cost).max(0.0);
                breakpoints.push(Breakpoint { variable: number, speed, cost });
            }
        }
        let (mut slope, mut chosen) = (excess.abs(), None::<(Breakpoint, usize)>);
        let mut rest = &mut breakpoints[..];
        let mut passes = 0;
        while !rest.is_empty() && slope > PRIMAL_TOLERANCE {
            // Most tests end within a few groups, and only the others repay sorting.
            if passes == 6 {
                rest.sort_unstable_by(|a, b| (a.cost / a.speed).total_cmp(&(b.cost / b.speed)));
                *steps += 16 * rest.len();
            }
            let size = move_ties_first(rest, passes >= 6);
            *steps += if passes >= 6 { size } else { 2 * rest.len() };
            let (group, later) = rest.split_at_mut(size);
            let fastest = *group.iter().max_by(|a, b| a.speed.total_cmp(&b.speed))?;
            if chosen.is_none_or(|(earlier, _)| fastest.speed > 0.1 * earlier.speed.min(0.1)) {
                chosen = Some((fastest, flips.len()));
            }
            for point in &*group {
                let Variable { least, most, .. } = self.variables[point.variable as usize];
                slope -= point.speed * (most - least);
                flips.push(point.variable);
            }
            (rest, passes) = (later, passes + 1);
        }
        let (entering, flipped) = chosen.filter(|_| slope <= PRIMAL_TOLERANCE)?;
        flips.truncate(flipped);
        Some(entering.variable as usize)
    }

    /// This uses up the row of the inverse.
    fn update_norms(&mut self, row: usize, scratch: &mut Scratch) {
        let Scratch { inverse_row: products, direction, .. } = scratch;
        let norm: f64 = products.iter().map(|entry| entry * entry).sum();
        self.factors.solve(products);
        let per_pivot = 1.0 / direction[row];
        for ((basic, change), product) in self.basics.iter_mut().zip(&*direction).zip(&*products) {
            let factor = change * per_pivot;
            basic.norm = (basic.norm + factor * (factor * norm - 2.0 * product)).max(1e-4);
        }
        self.basics[row].norm = (norm * per_pivot * per_pivot).max(1e-4);
    }

    fn flip(&mut self, scratch: &mut Scratch) {
        let Scratch { inverse_row: changes, flips, steps, .. } = scratch;
        if flips.is_empty() {
            return;
        }
        changes.fill(0.0);
        for &number in &*flips {
            let variable = &mut self.variables[number as usize];
            let change = f64::from(variable.way) * (variable.most - variable.least);
            variable.stand(variable.way > 0.0);
            self.objective += variable.reduced_cost * change;
            self.for_each_entry(number as usize, |row, factor| changes[row] += factor * change);
        }
        self.factors.solve(changes);
        *steps += self.factors.size() + 8 * flips.len();
        for (basic, change) in self.basics.iter().zip(&*changes) {
            self.variables[basic.variable as usize].value -= change;
        }
    }

    fn exchange(&mut self, row: usize, entering: usize, to_most: bool, scratch: &Scratch) {
        let (leaving, pivot) = (self.basics[row].variable as usize, scratch.direction[row]);
        let Variable { value, least, most, .. } = self.variables[leaving];
        let amount = (value - if to_most { most } else { least }) / pivot;
        for (basic, change) in self.basics.iter().zip(&scratch.direction) {
            self.variables[basic.variable as usize].value -= amount * change;
        }
        let variable = &mut self.variables[entering];
        // A cost of the wrong sign would lower the objective, so it is shifted to zero.
        if f64::from(variable.way) * variable.reduced_cost < 0.0 {
            variable.cost -= std::mem::take(&mut variable.reduced_cost);
        }
        self.objective += variable.reduced_cost * amount;
        let step = variable.reduced_cost / pivot;
        *variable = Variable { value: variable.value + amount, way: 0.0, ..*variable };
        variable.is_basic = true;
        self.variables[leaving].is_basic = false;
        self.variables[leaving].stand(to_most);
        for (variable, rate) in self.variables.iter_mut().zip(&scratch.rates) {
            let moved = variable.reduced_cost - step * rate;
            variable.reduced_cost = if variable.is_basic { 0.0 } else { moved };
        }
        self.basics[row] = Basic { variable: entering as u32, ..self.basics[row] };
    }
}

/// Moves the points whose ratios are least, within the tolerance, to the front, and counts them.
fn move_ties_first(points: &mut [Breakpoint], is_sorted: bool) -> usize {
    let mut limit = f64::INFINITY;
    for (place, point) in points.iter().enumerate() {
        if point.cost + DUAL_TOLERANCE < limit * point.speed {
            limit = (point.cost + DUAL_TOLERANCE) / point.speed;
        } else if is_sorted && point.cost > limit * point.speed {
            return place.max(1);
        }
    }
    let mut size = 0;
    for place in 0..points.len() {
        if points[place].cost <= limit * points[place].speed {
            points.swap(size, place);
            size += 1;
        }
    }
    size.max(1)
}
