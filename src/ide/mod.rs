//! What an editor asks about a spec, answered in byte offsets and plain text.
//!
//! Nothing here solves, or knows a protocol. Statements and keywords come from the tables in
//! `syntax`, so a new statement needs no change in this folder.

mod canvas;
mod completion;
mod context;
pub(crate) mod format;
mod glossary;
mod guess;
pub(crate) mod guide;
mod highlight;
mod hover;
mod names;
mod rewrite;
mod setup;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use canvas::Canvas;
pub use canvas::Side;
pub use completion::{Completion, CompletionKind};
pub use guess::Guess;
pub(crate) use guess::guesses;
pub use highlight::Highlight;
pub use hover::Hover;
pub use rewrite::Change;
pub(crate) use setup::Setup;
pub use setup::{Offer, Piece};
pub(crate) use view::View;
