//! A least cover, by [dynamic programming](crate::solve::dynamic) over a branch decomposition.
//!
//! Each cluster of columns has a [`table`] of the ways to cover its boundary.

mod table;
mod tabulation;

use self::tabulation::Tabulation;
use super::Matrix;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::dynamic::{self, Decomposition, Incidence, Merge, Tables};
use crate::solve::pace::Pace;

/// The method at work on a matrix that is connected, and in which each row has a choice.
pub(super) type Dynamic<'a> = dynamic::Dynamic<Covers<'a>>;

pub(super) enum Covers<'a> {
    Narrow(Tabulation<'a, u64>),
    Wide(Tabulation<'a, u128>),
}

impl<'a> Tables<'a> for Covers<'a> {
    type Matrix = Matrix<'a>;
    /// The columns of a least cover.
    type Answer = Vec<u32>;

    fn incidence<'m>(matrix: &'m Matrix<'a>) -> Incidence<'m> {
        Incidence::new(&matrix.rows, &matrix.columns)
    }

    fn new(matrix: &Matrix<'a>, plan: Decomposition, context: &'a Context) -> Result<Self, Stop> {
        match plan.width <= context.thresholds.spread.widest_in_a_word {
            true => Tabulation::new(matrix, plan, context).map(Self::Narrow),
            false => Tabulation::new(matrix, plan, context).map(Self::Wide),
        }
    }

    fn merge(
        &mut self,
        matrix: &Matrix<'a>,
        most_steps: u64,
        last_step: u64,
        pace: &mut Pace<'_>,
    ) -> Result<Merge<Vec<u32>>, Stop> {
        match self {
            Self::Narrow(tables) => tables.advance(matrix, most_steps, last_step, pace),
            Self::Wide(tables) => tables.advance(matrix, most_steps, last_step, pace),
        }
    }
}
