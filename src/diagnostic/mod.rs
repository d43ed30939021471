//! Mistakes and remarks about a spec, from the stage that finds one to its drawing.
//!
//! A stage adds a [`Finding`], which holds spans. Joined with the texts, it becomes the public
//! [`Diagnostic`], which miette can draw.

mod code;
mod doubt;
mod excerpt;
mod finding;
mod findings;
mod located;
mod nearest;
pub(crate) mod record;
mod unreadable;

pub(crate) use code::Code;
pub(crate) use finding::{Finding, Fix};
pub(crate) use findings::Findings;
pub use located::{Diagnostic, Errors};
pub(crate) use nearest::nearest;
