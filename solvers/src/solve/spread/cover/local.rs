//! Row weighting local search for a small cover (Gao, Yao, Weise and Li, "An efficient local search
//! heuristic with row weighting for the unicost set covering problem", EJOR, 2015). Here it runs in
//! turns, each from the best cover so far.
//!
//! It holds one column fewer than the best cover. Each step picks a bare row, and makes the swap
//! that covers it and leaves the least weight bare. Rows gain weight while they stay bare, which
//! pushes the search out of any rut. It proves nothing: all that it gives is a cover.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::matrix::Matrix;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::random::Rng;

/// One step compares at most this many columns to add, and as many unrelated ones to drop.
const SAMPLE: usize = 48;
const STEPS_IN_A_BATCH: usize = 1 << 14;

/// A cover with no needless column, built greedily on the hint.
pub(super) fn complete(
    matrix: &Matrix<'_>,
    hint: impl Iterator<Item = u32>,
    context: &Context,
) -> Result<Vec<u32>, Stop> {
    let _memory = context.reserve(Search::bytes(matrix))?;
    let mut search = Search::new(matrix, hint, 0);
    for row in matrix.rows.numbers() {
        if search.rows[row as usize].coverers == 0 {
            context.check()?;
            let gain = |&&column: &&u32| {
                matrix.columns[column]
                    .iter()
                    .filter(|&&row| search.rows[row as usize].coverers == 0)
                    .count()
            };
            search.add(*matrix.rows[row].iter().max_by_key(gain).ok_or(Stop::Unverified)?);
        }
    }
    search.drop_needless();
    Ok(search.chosen)
}

/// The smallest cover found on the way from `cover` down to `wanted` columns.
pub(super) fn shrink(
    matrix: &Matrix<'_>,
    cover: &[u32],
    wanted: usize,
    seed: u64,
    pace: &Pace<'_>,
) -> Result<Vec<u32>, Stop> {
    let is_found = AtomicBool::new(cover.len() <= wanted);
    let covers = pace.share(|thread| {
        let mut best = cover.to_vec();
        let Ok(_memory) = pace.context.reserve(Search::bytes(matrix)) else { return Ok(best) };
        let mut search = Search::new(matrix, cover.iter().copied(), seed ^ thread as u64);
        while !is_found.load(Relaxed) && !pace.is_spent() {
            while search.steps < STEPS_IN_A_BATCH && best.len() > wanted {
                search.step();
                if search.bare.is_empty() {
                    best.clone_from(&search.chosen);
                    search.steps += best.len() / 8;
                }
            }
            is_found.fetch_or(best.len() <= wanted, Relaxed);
            pace.spend(std::mem::take(&mut search.steps))?;
        }
        Ok(best)
    });
    let covers: Vec<Vec<u32>> = covers.into_iter().collect::<Result<_, Stop>>()?;
    Ok(covers.into_iter().min_by_key(Vec::len).unwrap_or_else(|| cover.to_vec()))
}

struct Search<'m> {
    matrix: &'m Matrix<'m>,
    rows: Vec<Row>,
    columns: Vec<Column>,
    chosen: Vec<u32>,
    /// The rows that no chosen column covers.
    bare: Vec<u32>,
    /// The chosen columns whose `spared` is not zero.
    touched: Vec<u32>,
    swaps: u64,
    steps: usize,
    random: Rng,
}

#[derive(Clone, Copy)]
struct Row {
    weight: i64,
    /// How many chosen columns cover it.
    coverers: u32,
    /// The exclusive or of their numbers, which names a lone one; its place in `bare` if none.
    link: u32,
}

#[derive(Clone, Copy, Default)]
struct Column {
    /// The weight of the rows that only this chosen column covers.
    loss: i64,
    /// How much of that the column being weighed up would cover.
    spared: i64,
    /// The swap that last added or dropped it.
    moved_at: u64,
    /// Its place in `chosen`.
    place: u32,
}

impl<'m> Search<'m> {
    fn bytes(matrix: &Matrix<'_>) -> usize {
        matrix.rows.len() * (size_of::<Row>() + 4)
            + matrix.columns.len() * (size_of::<Column>() + 8)
    }

    fn new(matrix: &'m Matrix<'m>, chosen: impl Iterator<Item = u32>, seed: u64) -> Self {
        let mut search = Self {
            matrix,
            rows: matrix.rows.numbers().map(|link| Row { weight: 1, coverers: 0, link }).collect(),
            columns: vec![Column::default(); matrix.columns.len()],
            chosen: Vec::new(),
            bare: matrix.rows.numbers().collect(),
            touched: Vec::new(),
            swaps: 0,
            steps: 0,
            random: Rng::with_seed(seed),
        };
        chosen.for_each(|column| search.add(column));
        search.swaps = 4;
        search
    }

    /// Drops a column from a cover, and otherwise swaps one.
    fn step(&mut self) {
        self.swaps += 1;
        let cheapest = self.cheapest_to_drop();
        if self.bare.is_empty() {
            return self.remove(cheapest);
        }
        let options = &self.matrix.rows[self.bare[self.random.usize(..self.bare.len())]];
        let first = self.random.usize(..options.len());
        let stride = options.len().div_ceil(SAMPLE);
        let mut best = ((i64::MAX, 0), options[first], cheapest);
        for &column in options[first % stride..].iter().step_by(stride) {
            if !self.has_just_moved(column) {
                let (change, dropped) = self.weigh_up(column, cheapest);
                best =
                    best.min(((change, self.columns[column as usize].moved_at), column, dropped));
            }
        }
        self.add(best.1);
        self.remove(best.2);
        self.bare.iter().for_each(|&row| self.rows[row as usize].weight += 1);
        self.steps += self.bare.len() + SAMPLE;
    }

    fn has_just_moved(&self, column: u32) -> bool {
        self.swaps - self.columns[column as usize].moved_at <= 1 + self.swaps % 2
    }

    fn cheapest_to_drop(&mut self) -> u32 {
        let count = self.chosen.len();
        let first = self.random.usize(..count);
        let (before, after) = self.chosen.split_at(first);
        let after = &after[..after.len().min(SAMPLE)];
        let mut best = (u128::MAX, after[0]);
        for sample in [after, &before[..first.min(SAMPLE - after.len())]] {
            for &column in sample {
                // One number compares without a branch, which a tuple does not.
                let Column { loss, moved_at, .. } = self.columns[column as usize];
                let high = u64::from(self.has_just_moved(column)) << 63 | loss as u64;
                let cost = u128::from(high) << 64 | u128::from(moved_at);
                best = std::hint::select_unpredictable(cost < best.0, (cost, column), best);
            }
        }
        best.1
    }

    /// The best column to drop for this one, and how the bare weight would change.
    fn weigh_up(&mut self, column: u32, cheapest: u32) -> (i64, u32) {
        let rows = &self.matrix.columns[column];
        let mut gain = 0;
        for &row in rows {
            let Row { weight, coverers, link } = self.rows[row as usize];
            if coverers == 0 {
                gain += weight;
            } else if coverers == 1 {
                let spared = &mut self.columns[link as usize].spared;
                if *spared == 0 {
                    self.touched.push(link);
                }
                *spared += weight;
            }
        }
        self.steps += 2 * rows.len();
        let mut best = (self.columns[cheapest as usize].loss, cheapest);
        while let Some(other) = self.touched.pop() {
            let spared = std::mem::take(&mut self.columns[other as usize].spared);
            if !self.has_just_moved(other) {
                best = best.min((self.columns[other as usize].loss - spared, other));
            }
        }
        (best.0 - gain, best.1)
    }

    fn add(&mut self, column: u32) {
        let mut loss = 0;
        for &number in &self.matrix.columns[column] {
            let Row { weight, coverers, mut link } = self.rows[number as usize];
            if coverers == 0 {
                self.bare.swap_remove(link as usize);
                if let Some(&moved) = self.bare.get(link as usize) {
                    self.rows[moved as usize].link = link;
                }
                (loss, link) = (loss + weight, 0);
            } else if coverers == 1 {
                self.columns[link as usize].loss -= weight;
            }
            self.rows[number as usize] =
                Row { weight, coverers: coverers + 1, link: link ^ column };
        }
        let place = self.chosen.len() as u32;
        self.columns[column as usize] = Column { loss, spared: 0, moved_at: self.swaps, place };
        self.chosen.push(column);
    }

    fn remove(&mut self, column: u32) {
        for &number in &self.matrix.columns[column] {
            let row = &mut self.rows[number as usize];
            row.coverers -= 1;
            row.link ^= column;
            if row.coverers == 0 {
                row.link = self.bare.len() as u32;
                self.bare.push(number);
            } else if row.coverers == 1 {
                self.columns[row.link as usize].loss += row.weight;
            }
        }
        let place = self.columns[column as usize].place;
        self.chosen.swap_remove(place as usize);
        if let Some(&moved) = self.chosen.get(place as usize) {
            self.columns[moved as usize].place = place;
        }
        self.columns[column as usize].moved_at = self.swaps;
        self.steps += 4 * self.matrix.columns[column].len();
    }

    fn drop_needless(&mut self) {
        for column in self.chosen.clone() {
            if self.columns[column as usize].loss == 0 {
                self.remove(column);
            }
        }
    }
}
