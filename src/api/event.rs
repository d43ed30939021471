use super::{Answer, Query, Solution};
use crate::diagnostic::Diagnostic;

/// What happens while a [`Runner`](super::Runner) goes through its specs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// This query is next. It is left out if the listener breaks.
    Query(&'a Query<'a>),
    /// A solution of the latest query.
    Solution(&'a Solution<'a>),
    /// The end of the latest query, even if it was stopped.
    Answer(&'a Answer),
    /// A spec's warnings, before its first query. With a transcript, also the failed expectations
    /// of a sweep, after its table.
    Diagnostics(&'a [Diagnostic]),
    /// Only with a transcript: the text to print next.
    Text(&'a str),
    /// Only with a transcript: the reason or the failed expectation to draw under an answer's text.
    Footnote(&'a Diagnostic),
}
