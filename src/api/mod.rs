//! All that is public: load a spec, go through its runs, solve their queries.

mod analysis;
mod annotated;
mod answer;
mod arrivals;
#[cfg(test)]
mod attempt_tests;
mod canvas;
mod convert;
pub mod editor;
mod event;
mod explain;
mod fix;
#[cfg(test)]
mod help_tests;
mod id;
mod in_order;
pub mod judge;
mod listener;
mod merge;
mod method;
#[cfg(test)]
mod mutation_tests;
mod options;
mod owned;
mod pieces;
mod progress;
mod query;
mod refusal;
mod run;
mod runner;
mod selection;
mod setup;
mod shard;
mod sheet;
mod solution;
mod source;
mod spec;
mod summary;
mod transcript;

pub use analysis::Analysis;
pub use answer::{Answer, Number, Value};
pub use arrivals::Arrivals;
pub use event::Event;
pub use explain::{codes, describe, explain};
pub use fix::Fixed;
pub use merge::Merge;
pub use method::MethodWork;
pub use options::Options;
pub use owned::{OwnedQuery, OwnedSolution};
pub use pieces::Pieces;
pub use progress::Progress;
pub use query::Query;
pub use refusal::Refusal;
pub use run::{OwnedRun, Run};
pub use runner::{Ending, Runner};
pub use selection::Selection;
pub use shard::Shard;
pub use sheet::Sheet;
pub use solution::Solution;
pub use source::Source;
pub use spec::{Puzzle, Spec};
pub use transcript::Transcript;

/// A user's text with a visible stand-in for each character that a terminal would obey.
pub fn printable(text: &str) -> std::borrow::Cow<'_, str> {
    crate::words::printable(text)
}
