//! Checked puzzles, and what solving them gives.
//!
//! A model is one run of one puzzle. It knows nothing of the text that it came from.

pub(crate) mod fold;
mod outcome;
pub(crate) mod spread;
pub(crate) mod tile;

pub(crate) use outcome::{Outcome, Reason, Solution};
pub use outcome::{Stop, Value};

/// One query of one model: what a solver is asked, and what a report is about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Task<'a> {
    Fold(&'a fold::Model, &'a fold::Query),
    Tile(&'a tile::Model, &'a tile::Query),
    Spread(&'a spread::Model, &'a spread::Query),
}
