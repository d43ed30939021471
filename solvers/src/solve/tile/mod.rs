//! Covers a board with pieces.
//!
//! The model becomes an [`ExactCover`]. Unless an [`obstacle`] shows that it has no tiling, the
//! [`strategy`] gives it to the methods that suit it.
//!
//! A module imports only from its own layer and those above it in this table, and never in a circle.
//!
//! | layer | modules |
//! | --- | --- |
//! | the problem | `methods`, `thresholds`, `board`, `orientation`, `exact_cover`, `verify` |
//! | toolkits | `bit_set`, `index`, `numbering`, `packing`, `partial`, `position`, `backtrack`, `symmetry`, `profile`, `reduction`, `seen`, `collector` |
//! | methods | `obstacle`, `dimer`, `plain`, `enumerate`, `frontier`, `parts` |
//! | `find`, `count` and `list` | `portfolio`, `strategy`, `tilings`, `distinct`, `subquery` |
//! | queries that go on from a tiling | `optimum`, `challenge`, `follow_up`, `apart` |

mod apart;
mod backtrack;
mod bit_set;
mod board;
mod challenge;
mod collector;
mod dimer;
mod distinct;
mod enumerate;
mod exact_cover;
mod follow_up;
mod frontier;
mod index;
pub(super) mod methods;
mod numbering;
mod obstacle;
mod optimum;
mod orientation;
mod packing;
mod partial;
mod parts;
mod plain;
mod portfolio;
mod position;
mod profile;
mod reduction;
mod seen;
mod strategy;
mod subquery;
mod symmetry;
#[cfg(test)]
mod testing;
pub(super) mod thresholds;
mod tilings;
mod verify;

use exact_cover::ExactCover;
pub use symmetry::symmetries;

use super::{Context, Sink};
use crate::geometry::Cell;
use crate::model::tile::{Model, Placement, Query};
use crate::model::{Outcome, Stop};

pub(super) fn solve(model: &Model, query: &Query, context: &Context, sink: &Sink<'_>) -> Outcome {
    let ending = match query {
        Query::Find | Query::Count { .. } | Query::List { .. } => {
            distinct::by_chirality(model, *query, context, &|part, query| {
                tilings::solve(part, query, context, sink)
            })
        }
        Query::Separable(query) => apart::solve(model, *query, context, sink),
        _ => follow_up::solve(model, *query, context, sink),
    };
    ending.unwrap_or_else(Outcome::from)
}

/// Every way to lay one piece that respects the walls, the clues and the piece's motion.
pub fn placements(model: &Model, context: &Context) -> Result<Vec<Placement>, Stop> {
    let problem = ExactCover::new(model, context)?;
    let all: Vec<u32> = (0..problem.placement_count()).collect();
    let _memory = context
        .reserve(problem.entry_count() * size_of::<Cell>() + all.len() * size_of::<Placement>())?;
    Ok(problem.tiling(&all).placements)
}
