//! The solvers' methods, as a caller sees them.

use std::time::Duration;

use super::Refusal;
use crate::diagnostic::nearest;
use crate::solve::{MethodRecord, methods};
use crate::words::{listed, quoted};

/// What one of the solvers' methods did for a query, with any methods that it called on.
#[derive(Clone, Debug)]
pub struct MethodWork(pub(super) MethodRecord);

impl MethodWork {
    /// Such as `tile.frontier`. The methods and their names may change with any release.
    pub fn name(&self) -> &'static str {
        self.0.method.name
    }

    /// What the method is, in a few words.
    pub fn meaning(&self) -> &'static str {
        self.0.method.meaning
    }

    /// The units of work by which methods take turns.
    pub fn steps(&self) -> u64 {
        self.0.steps
    }

    /// The wall time that it ran for.
    pub fn time(&self) -> Duration {
        self.0.time
    }

    /// Whether it gave the answer. That is true of one method at most.
    pub fn has_settled(&self) -> bool {
        self.0.has_settled
    }
}

/// The table's own copy of the name of a method that can be switched off.
pub(super) fn optional(name: &str) -> Result<&'static str, Refusal> {
    match methods().find(|method| method.name == name) {
        Some(method) if method.is_required => Err(Refusal(format!(
            "the method {} cannot be switched off, since some queries have no other",
            quoted(name)
        ))),
        Some(method) => Ok(method.name),
        None => {
            let names = || methods().filter(|method| !method.is_required).map(|method| method.name);
            let guess = nearest(name, names())
                .map_or(".".into(), |near| format!("; did you mean {}?", quoted(near.word)));
            Err(Refusal(format!(
                "there is no method {}{guess} Those that can be switched off are {}",
                quoted(name),
                listed(names().map(quoted), "and")
            )))
        }
    }
}
