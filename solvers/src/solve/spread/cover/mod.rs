//! Set cover: do so many columns of a matrix cover all of its rows?
//!
//! After [`dominance`], the matrix falls into parts that share no column, and a least cover is a
//! least cover of each. Every part keeps its own best cover, which [`local`] search shrinks, and
//! its own lower bound, which a [`proof`] raises, or [`dynamic`] programming makes exact. The
//! question is settled once the covers together fit the budget, or the bounds together do not.

mod dominance;
mod dynamic;
mod local;
mod matrix;
mod part;
mod proof;
mod relaxation;
mod split;
#[cfg(test)]
mod tests;

pub(super) use matrix::Matrix;

use super::numbering::DROPPED;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;
use dominance::Remainder;
use part::Part;

/// A matrix, with all that has been learnt about its covers.
pub(super) struct SetCover<'a> {
    /// Columns that are parts by themselves.
    forced: Vec<u32>,
    /// The smallest first.
    parts: Vec<Part<'a>>,
    has_cover: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    /// These columns cover every row, within the budget.
    Cover(Vec<u32>),
    Refuted,
    Undecided,
}

impl<'a> SetCover<'a> {
    /// The first cover is built on the columns in `hint`. A verdict calls columns by their `names`.
    pub fn new(
        matrix: Matrix<'a>,
        names: &[u32],
        hint: &[u32],
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let (rows, columns) = (matrix.rows.len(), matrix.columns.len());
        let pace = Pace::new(context);
        let remainder = Remainder::of(&matrix, vec![true; rows], vec![true; columns], &pace)?;
        let mut problem =
            Self { forced: Vec::new(), parts: Vec::new(), has_cover: remainder.is_some() };
        let Some(mut remainder) = remainder else { return Ok(problem) };
        let mut is_hinted = vec![false; columns];
        let heirs = hint.iter().filter_map(|&column| remainder.heir(column));
        heirs.for_each(|column| is_hinted[column as usize] = true);
        let mut new_numbers = vec![DROPPED; columns];
        for column in matrix.columns.numbers() {
            if !remainder.has_column[column as usize] {
                continue;
            }
            context.check()?;
            let (rows, columns) = take_part(&matrix, &mut remainder, column);
            if columns.len() == 1 {
                problem.forced.push(names[column as usize]);
                continue;
            }
            (0..).zip(&columns).for_each(|(new, &old)| new_numbers[old as usize] = new);
            let part =
                Matrix::new(matrix.renumbered_rows(&rows, &new_numbers), columns.len(), context)?;
            let hint =
                part.columns.numbers().filter(|&new| is_hinted[columns[new as usize] as usize]);
            let names = columns.iter().map(|&column| names[column as usize]).collect();
            problem.parts.push(Part::new(part, names, hint, context)?);
        }
        sort_by_key(&mut problem.parts, |part| part.matrix.size());
        Ok(problem)
    }

    /// Looks for a cover by local search.
    pub fn search(&mut self, budget: usize, seed: u64, pace: &Pace<'_>) -> Result<Verdict, Stop> {
        if self.verdict(budget) != Verdict::Undecided {
            return Ok(self.verdict(budget));
        }
        let mut excess = self.best_size() - budget;
        let open = self.parts.iter().filter(|part| part.is_open());
        let total_size: usize = open.map(|part| part.matrix.size()).sum();
        for part in self.parts.iter_mut().filter(|part| part.is_open()) {
            let share = pace.left() as f64 * part.matrix.size() as f64 / total_size as f64;
            let known = part.best.len();
            let wanted = known.saturating_sub(excess).max(part.bound);
            let pace = Pace::with_budget(pace.context, share as u64 + part.matrix.size() as u64);
            part.best = local::shrink(&part.matrix, &part.best, wanted, seed, &pace)?;
            excess = excess.saturating_sub(known - part.best.len());
        }
        Ok(self.verdict(budget))
    }

    /// Goes on with the exact searches, from where they last left off. Dynamic programming gets
    /// `dynamic_share` steps for each that branch and bound does.
    pub fn prove(
        &mut self,
        budget: usize,
        dynamic_share: f64,
        pace: &Pace<'a>,
    ) -> Result<Verdict, Stop> {
        let (mut least, mut most) = (self.bound(), self.best_size());
        let open = || self.parts.iter().filter(|part| part.is_open());
        let (mut open_parts, mut size_left) =
            (open().count(), open().map(|part| part.matrix.size()).sum::<usize>());
        let mut steps_left = pace.left();
        for part in self.parts.iter_mut().filter(|part| part.is_open()) {
            let share = steps_left as f64 * part.matrix.size() as f64 / size_left as f64;
            let pace = Pace::with_budget(pace.context, share as u64 + 1);
            while part.is_open() && (least..most).contains(&budget) && !pace.is_spent() {
                (least, most) = (least - part.bound, most - part.best.len());
                // The parts are solved outright, but the last gets what the others leave.
                let share = if open_parts == 1 { budget - least } else { usize::MAX };
                part.prove(share.min(part.best.len() - 1), dynamic_share, &pace)?;
                (least, most) = (least + part.bound, most + part.best.len());
            }
            open_parts -= usize::from(!part.is_open());
            size_left -= part.matrix.size();
            steps_left = steps_left.saturating_sub(pace.steps().min(share as u64));
        }
        Ok(self.verdict(budget))
    }

    /// Frees what memory the exact searches can do without, and says whether that was much.
    pub fn shed(&mut self) -> bool {
        let mut any = |shed: fn(&mut Part<'a>) -> bool| {
            self.parts.iter_mut().fold(false, |has_shed, part| shed(part) | has_shed)
        };
        any(Part::shed_nodes) || any(Part::shed_tables)
    }

    fn verdict(&self, budget: usize) -> Verdict {
        if !self.has_cover || self.bound() > budget {
            Verdict::Refuted
        } else if self.best_size() <= budget {
            let others = self.parts.iter().flat_map(Part::named_best);
            Verdict::Cover(self.forced.iter().copied().chain(others).collect())
        } else {
            Verdict::Undecided
        }
    }

    /// No cover has fewer columns.
    pub fn bound(&self) -> usize {
        self.forced.len() + self.parts.iter().map(|part| part.bound).sum::<usize>()
    }

    fn best_size(&self) -> usize {
        self.forced.len() + self.parts.iter().map(|part| part.best.len()).sum::<usize>()
    }
}

/// Takes out of the remainder the rows and columns that are linked to a column.
fn take_part(matrix: &Matrix<'_>, remainder: &mut Remainder, first: u32) -> (Vec<u32>, Vec<u32>) {
    let (mut rows, mut columns) = (Vec::new(), vec![first]);
    remainder.has_column[first as usize] = false;
    let mut visited = 0;
    while let Some(&column) = columns.get(visited) {
        visited += 1;
        for &row in &matrix.columns[column] {
            if std::mem::take(&mut remainder.has_row[row as usize]) {
                rows.push(row);
                let is_new =
                    |&&other: &&u32| std::mem::take(&mut remainder.has_column[other as usize]);
                columns.extend(matrix.rows[row].iter().filter(is_new));
            }
        }
    }
    (rows, columns)
}
