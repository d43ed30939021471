//! One step of the dual simplex method.

use super::{Basic, Column, DROPPED, Kernel, Matrix, Row, Simplex, TOLERANCE, Tight};

/// A basic variable that is out of bounds.
#[derive(Clone, Copy)]
pub(super) enum Leaving {
    /// The surplus of the row with this number.
    Surplus(u32),
    /// The column at this place in the kernel.
    Column(usize),
}

#[derive(Clone, Copy)]
enum Entering {
    /// The surplus of the row at this place in the kernel.
    Surplus(usize),
    /// The column with this number.
    Column(u32),
}

/// An exchange of two variables, by its figures.
struct Exchange {
    leaving: Leaving,
    entering: Entering,
    /// How the leaving variable moves with the entering one.
    rate: f64,
    /// The value that the entering variable takes.
    amount: f64,
    /// The reduced cost, or price, that the leaving variable takes.
    price: f64,
    /// The leaving variable's norm.
    norm: f64,
}

/// The vectors of one pivot.
pub(super) struct Scratch {
    /// How the leaving variable moves with the surplus of each tight row.
    tight_rates: Vec<f64>,
    /// How it moves with each column.
    column_rates: Vec<f64>,
    /// How each basic column moves with the entering variable.
    direction: Vec<f64>,
    /// The same for each row's surplus, beside the product that updates its norm.
    row_changes: Vec<[f64; 2]>,
}

impl Scratch {
    pub fn new(matrix: &Matrix<'_>) -> Self {
        Self {
            tight_rates: Vec::new(),
            column_rates: vec![0.0; matrix.columns.len()],
            direction: Vec::new(),
            row_changes: vec![[0.0; 2]; matrix.rows.len()],
        }
    }
}

impl Simplex {
    /// The variable that is furthest out of bounds for the length of its edge.
    pub(super) fn choose_leaving(&self) -> Option<Leaving> {
        let (mut best, mut best_score) = (None, 0.0);
        for (number, row) in self.rows.iter().enumerate() {
            let shortfall = (row.surplus + TOLERANCE).min(0.0);
            if shortfall * shortfall > best_score * row.norm {
                best = Some(Leaving::Surplus(number as u32));
                best_score = shortfall * shortfall / row.norm;
            }
        }
        for (place, basic) in self.basics.iter().enumerate() {
            let excess =
                if self.is_allowed(basic.column) { -basic.value } else { basic.value.abs() };
            if excess > TOLERANCE && excess * excess > best_score * basic.norm {
                best = Some(Leaving::Column(place));
                best_score = excess * excess / basic.norm;
            }
        }
        best
    }

    /// Brings a variable to zero and out of the basis. Gives the work done, unless it is stuck.
    pub(super) fn pivot(
        &mut self,
        leaving: Leaving,
        matrix: &Matrix<'_>,
        scratch: &mut Scratch,
    ) -> Option<usize> {
        let value = match leaving {
            Leaving::Surplus(row) => self.rows[row as usize].surplus,
            Leaving::Column(place) => self.basics[place].value,
        };
        let mut steps = self.find_rates(leaving, matrix, scratch);
        let (entering, rate, cost) = self.choose_entering(-value.signum(), scratch)?;
        let grows = matches!((leaving, entering), (Leaving::Surplus(_), Entering::Column(_)));
        if grows && self.basics.len() == Kernel::LARGEST {
            return None;
        }
        let own_part = if let Leaving::Surplus(_) = leaving { 1.0 } else { 0.0 };
        let norm = own_part + scratch.tight_rates.iter().map(|rate| rate * rate).sum::<f64>();
        let exchange =
            Exchange { leaving, entering, rate, amount: -value / rate, price: cost / rate, norm };
        self.objective += cost * exchange.amount;
        self.find_direction(entering, matrix, scratch);
        self.move_prices(exchange.price, scratch);
        steps += self.move_values(&exchange, matrix, scratch);
        if grows {
            self.kernel.grow();
        }
        self.change_basis(&exchange, scratch);
        Some(steps + self.basics.len().pow(2) / 2 + 3 * (self.rows.len() + self.columns.len()))
    }

    fn find_rates(&self, leaving: Leaving, matrix: &Matrix<'_>, scratch: &mut Scratch) -> usize {
        let Scratch { tight_rates, column_rates, .. } = scratch;
        column_rates.fill(0.0);
        match leaving {
            Leaving::Surplus(row) => {
                self.kernel.sum_rows(self.basic_places(&matrix.rows[row]), tight_rates);
                matrix.rows[row].iter().for_each(|&column| column_rates[column as usize] = 1.0);
            }
            Leaving::Column(place) => self.kernel.sum_rows([place].into_iter(), tight_rates),
        }
        let mut steps = 0;
        for (tight, &rate) in self.tights.iter().zip(&*tight_rates) {
            if rate.abs() > 1e-12 {
                let columns = &matrix.rows[tight.row];
                columns.iter().for_each(|&column| column_rates[column as usize] -= rate);
                steps += columns.len();
            }
        }
        self.basics.iter().for_each(|basic| column_rates[basic.column as usize] = 0.0);
        steps
    }

    /// The variable that moves the leaving one the right way most cheaply, with its rate and cost.
    /// Among near ties it takes the largest rate, which keeps rounding small.
    fn choose_entering(&self, sign: f64, scratch: &Scratch) -> Option<(Entering, f64, f64)> {
        let (mut best, mut best_ratio) = (None, f64::INFINITY);
        let mut consider = |entering, rate: f64, cost: f64| {
            let (speed, cost) = (sign * rate, cost.max(0.0));
            if cost + 1e-9 < best_ratio * speed && speed > 1e-6 {
                (best, best_ratio) = (Some((entering, rate, cost)), (cost + 1e-9) / speed);
            }
        };
        for (place, (tight, &rate)) in self.tights.iter().zip(&scratch.tight_rates).enumerate() {
            consider(Entering::Surplus(place), rate, tight.price);
        }
        for (number, (column, &rate)) in self.columns.iter().zip(&scratch.column_rates).enumerate()
        {
            if column.is_allowed {
                consider(Entering::Column(number as u32), rate, column.reduced_cost);
            }
        }
        best
    }

    fn find_direction(&self, entering: Entering, matrix: &Matrix<'_>, scratch: &mut Scratch) {
        let kernel_rows = (0..self.basics.len()).map(|place| self.kernel.row(place));
        scratch.direction.clear();
        match entering {
            Entering::Surplus(place) => scratch.direction.extend(kernel_rows.map(|row| row[place])),
            Entering::Column(column) => {
                let changes = &mut scratch.row_changes;
                matrix.columns[column].iter().for_each(|&row| changes[row as usize][0] = 1.0);
                let is_covered =
                    |&place: &usize| changes[self.tights[place].row as usize][0] == 1.0;
                let covered: Vec<usize> = (0..self.tights.len()).filter(is_covered).collect();
                let fall = |row: &[f64]| -covered.iter().map(|&place| row[place]).sum::<f64>();
                scratch.direction.extend(kernel_rows.map(fall));
            }
        }
    }

    fn move_prices(&mut self, step: f64, scratch: &Scratch) {
        for (tight, rate) in self.tights.iter_mut().zip(&scratch.tight_rates) {
            tight.price -= step * rate;
        }
        for (column, rate) in self.columns.iter_mut().zip(&scratch.column_rates) {
            column.reduced_cost -= step * rate;
        }
    }

    /// Raises the entering variable, and updates the inverse and the norms to match.
    fn move_values(
        &mut self,
        exchange: &Exchange,
        matrix: &Matrix<'_>,
        scratch: &mut Scratch,
    ) -> usize {
        let Exchange { rate, amount, norm, .. } = *exchange;
        let per_rate = 1.0 / rate;
        let new_norm = |old: f64, change: f64, product: f64| {
            let factor = change * per_rate;
            old + factor * (factor * norm - 2.0 * product)
        };
        let mut steps = 0;
        for (place, (basic, &change)) in self.basics.iter_mut().zip(&scratch.direction).enumerate()
        {
            let product = self.kernel.eliminate(place, change * per_rate, &scratch.tight_rates);
            basic.value += amount * change;
            basic.norm = new_norm(basic.norm, change, product).max(1e-4);
            let rows = &matrix.columns[basic.column];
            for &row in rows {
                let [row_change, row_product] = &mut scratch.row_changes[row as usize];
                *row_change += change;
                *row_product += product;
            }
            steps += rows.len();
        }
        for (row, changes) in self.rows.iter_mut().zip(&mut scratch.row_changes) {
            let [change, product] = std::mem::take(changes);
            row.surplus += amount * change;
            row.norm = new_norm(row.norm, change, product).max(1.0);
        }
        self.tights.iter().for_each(|tight| self.rows[tight.row as usize].surplus = 0.0);
        steps
    }

    /// Puts the entering variable in the basis, and takes the leaving one out.
    fn change_basis(&mut self, exchange: &Exchange, scratch: &Scratch) {
        let Exchange { leaving, entering, rate, amount, price, norm } = *exchange;
        let (size, norm) = (self.basics.len(), norm / (rate * rate));
        // The places in the kernel that the pivot frees, or new ones at its end.
        let basic_place = match leaving {
            Leaving::Column(place) => place,
            Leaving::Surplus(_) => size,
        };
        let tight_place = match entering {
            Entering::Surplus(place) => place,
            Entering::Column(_) => size,
        };

        match leaving {
            Leaving::Surplus(row) => {
                for (place, change) in scratch.direction.iter().enumerate() {
                    self.kernel.row_mut(place)[tight_place] = change / rate;
                }
                self.tights.push(Tight { row, price });
                self.rows[row as usize].surplus = 0.0;
            }
            Leaving::Column(place) => {
                let column = &mut self.columns[self.basics[place].column as usize];
                *column = Column { reduced_cost: price, place: DROPPED, ..*column };
            }
        }
        match entering {
            Entering::Column(column) => {
                let row = self.kernel.row_mut(basic_place);
                row.fill(1.0 / rate);
                row.iter_mut().zip(&scratch.tight_rates).for_each(|(entry, rate)| *entry *= -rate);
                self.basics.push(Basic { column, value: amount, norm });
                self.columns[column as usize] =
                    Column { reduced_cost: 0.0, place: size as u32, is_allowed: true };
            }
            Entering::Surplus(place) => {
                let Tight { row, .. } = self.tights.swap_remove(place);
                self.rows[row as usize] = Row { surplus: amount, norm };
            }
        }
        if let Leaving::Column(place) = leaving {
            self.basics.swap_remove(place);
            if let Some(moved) = self.basics.get(place) {
                self.columns[moved.column as usize].place = place as u32;
            }
            if let Entering::Surplus(_) = entering {
                self.kernel.swap_remove(basic_place, tight_place);
            }
        }
    }
}
