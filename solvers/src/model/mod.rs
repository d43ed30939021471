//! Checked puzzles, and what solving them gives.
//!
//! A model is one run of one puzzle. It knows nothing of the text that it came from.

mod decimal;
pub mod fold;
mod outcome;
pub mod spread;
pub mod tile;

pub use decimal::{Decimal, NotDecimal};
pub use outcome::{Outcome, Reason, Solution, Stop, Value};

/// One query of one model: what a solver is asked, and what a report is about.
#[derive(Clone, Copy, Debug)]
pub enum Task<'a> {
    Fold(&'a fold::Model, &'a fold::Query),
    Tile(&'a tile::Model, &'a tile::Query),
    Spread(&'a spread::Model, &'a spread::Query),
}

impl Task<'_> {
    /// The decimal place in whose units the solver counts the query's value.
    pub fn places(self) -> u32 {
        match self {
            Self::Fold(..) => 0,
            Self::Tile(model, tile::Query::Best(goal)) if goal.is_weight() => model.weight_places(),
            Self::Tile(..) => 0,
            Self::Spread(model, &query) => model.value_places(query),
        }
    }
}

/// A model of any kind, with its queries in order.
#[derive(Clone, Debug)]
pub enum Puzzle {
    Fold(fold::Model, Vec<fold::Query>),
    Tile(tile::Model, Vec<tile::Query>),
    Spread(spread::Model, Vec<spread::Query>),
}

impl Puzzle {
    pub fn task(&self, query: usize) -> Task<'_> {
        match self {
            Self::Fold(model, queries) => Task::Fold(model, &queries[query]),
            Self::Tile(model, queries) => Task::Tile(model, &queries[query]),
            Self::Spread(model, queries) => Task::Spread(model, &queries[query]),
        }
    }
}
