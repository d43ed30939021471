//! Linear programs with integer data, for the bounds of tile and spread.
//!
//! A [`Program`] is solved by a [`Simplex`], which works in floating point and is never trusted.
//! A [`Certificate`](certificate::Certificate) rounds its prices and works out in integers the bound that they prove, and any
//! prices prove a true one. So rounding can make a search slower, but not wrong.

mod certificate;
mod factor;
mod gomory;
mod markowitz;
mod pivot;
mod program;
mod simplex;
#[cfg(test)]
mod tests;
mod zero_half;

pub(super) use gomory::Gomory;
pub(super) use program::{Cut, Program};
pub(super) use simplex::{Simplex, Status};
