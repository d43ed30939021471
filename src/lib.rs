//! A language for grid puzzles, and its interpreter.
//!
//! A [`Spec`] holds puzzles. Each puzzle gives a [`Run`] for each value of its parameters, each run
//! has a [`Query`] or several, and solving one gives an [`Answer`].
//!
//! ```
//! use puzzlespec::{Options, Spec, Value};
//!
//! let spec = Spec::parse("strip", "tile { grid 2 x 10; pieces any domino; count }")?;
//! for run in spec.runs() {
//!     for query in run.queries() {
//!         let answer = query.solve(&Options::new());
//!         assert_eq!(answer.value()?, &Value::Number(89.into()));
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Runner`] does all of that in one call, and can write the text and draw the pictures too.
//!
//! The default `cli` feature only adds the command; a library needs `default-features = false`.

mod api;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
mod ide;
mod import;
mod picture;
pub mod record;
mod report;
mod source;
mod syntax;
mod words;

// The command names what it uses as any other client would.
#[cfg(feature = "cli")]
extern crate self as puzzlespec;

use puzzlespec_solvers::{geometry, model, solve};

pub use api::{
    Analysis, Answer, Arrivals, Ending, Event, Fixed, Merge, MethodWork, Number, Options,
    OwnedQuery, OwnedRun, OwnedSolution, Pieces, Progress, Puzzle, Query, Refusal, Run, Runner,
    Selection, Shard, Sheet, Solution, Source, Spec, Transcript, Value, codes, describe, editor,
    explain, judge, printable,
};
#[cfg(feature = "cli")]
pub use cli::command;
pub use diagnostic::{Diagnostic, Errors};
pub use import::document::Document;
pub use model::Stop;
pub use report::text::Paint;
pub use source::{Array, Element, FileSystem, Loader};

/// Has the tests run the manual's Rust example.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
