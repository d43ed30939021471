//! Baekjoon problems: their inputs as models and as specs, and the check of a tiling's output.

mod input;
mod problem;
mod spec;
mod verify;

pub(crate) use input::{Instance, read};
pub(crate) use problem::ProblemKind;
pub(crate) use spec::to_spec;
pub(crate) use verify::tiling_fault;
