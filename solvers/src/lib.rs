//! The solvers of the `puzzlespec` crate, which is the one to depend on: nothing here is stable.
//!
//! They are a crate of their own so that they alone are optimised fully, and are not compiled again
//! when the interpreter changes.

pub mod geometry;
pub mod model;
pub mod solve;
