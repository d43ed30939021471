use std::time::Duration;

use super::Number;
use crate::solve;

/// How far a query has come, for [`Options::on_progress`](super::Options::on_progress).
#[derive(Clone, Debug)]
pub struct Progress(pub(super) solve::Progress);

impl Progress {
    /// An estimate of the share of the work that is done, from 0 to 1. An optimum has bounds instead.
    pub fn fraction(&self) -> f64 {
        self.0.fraction.clamp(0.0, 1.0)
    }

    /// The time since the query started.
    pub fn elapsed(&self) -> Duration {
        self.0.elapsed
    }

    /// A lower bound on the value, if one is known.
    pub fn at_least(&self) -> Option<Number> {
        self.0.at_least.clone().map(Number)
    }

    /// An upper bound on the value, if one is known.
    pub fn at_most(&self) -> Option<Number> {
        self.0.at_most.clone().map(Number)
    }
}
