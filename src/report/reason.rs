//! Puts the reason for "no solution" into words.

pub(crate) use super::explanation::{Explanation, Place};
use super::{fold, spread, tile};
use crate::model::{Reason, Task};

pub(crate) fn explain(task: Task<'_>, reason: &Reason) -> Explanation {
    match (task, reason) {
        (Task::Fold(model, _), Reason::Fold(reason)) => fold::reason::explain(model, reason),
        (Task::Tile(model, _), Reason::Tile(reason)) => tile::reason::explain(model, reason),
        (Task::Spread(model, query), Reason::Spread(reason, remedy)) => {
            spread::reason::explain(model, *query, reason, *remedy)
        }
        _ => Explanation {
            code: "exhausted",
            message: "the search tried every possibility, and none works".into(),
            labels: vec![(Place::Query, "this has no solution".into())],
            ..Explanation::default()
        },
    }
}
