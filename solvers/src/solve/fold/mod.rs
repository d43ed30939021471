//! Folds nets onto solids, and finds the nets of solids.
//!
//! | word | meaning |
//! | --- | --- |
//! | square | a unit of the paper |
//! | face | a unit of a solid's surface |
//! | facet | a flat side of a solid: a largest connected set of faces in one plane |
//! | frame, pose | a face, with the way that a square lies on it; a pose is a frame's number |
//! | join | an edge that holds two neighbouring squares together |
//! | cut | a join that is given up |
//! | seam | two edges of the paper that meet on the solid |
//!
//! No symmetry of a solid but the identity keeps a frame in place. So the foldings that differ only
//! by a symmetry have exactly one member in which square 0 has a *standard* frame, and the searches
//! count those.

mod atlas;
mod chain;
mod cut;
mod cutter;
mod domains;
mod folding;
mod frame;
mod goals;
pub(super) mod methods;
mod near_miss;
mod nets;
mod opposite;
mod paper;
mod surface;
#[cfg(test)]
mod tests;
mod uncut;
mod verify;
mod views;
mod walk;

use num_bigint::BigUint;

use self::cut::WithCuts;
use self::methods::{CHECKS, CUT, WALK};
use self::opposite::Opposites;
use self::paper::Paper;
use self::uncut::Uncut;
use self::views::Views;
use super::{Context, Sink};
use crate::model::fold::{self, Model, Net, Query};
use crate::model::{Outcome, Reason, Stop, Value};

pub(super) fn solve(model: &Model, query: &Query, context: &Context, sink: &Sink<'_>) -> Outcome {
    let answer = match (query, model.net()) {
        (Query::Count, _) if !context.shard.owns(0) => Ok(Outcome::counted(0u8)),
        (_, Some(net)) => fold_drawn_net(model, net, query, context, sink),
        (_, None) => nets::solve(model, query, context, sink),
    };
    let nothing = match query {
        Query::Find | Query::Opposite { .. } | Query::FindNet | Query::FindView(_) => Value::None,
        Query::Count | Query::CountNets | Query::ListNets { .. } | Query::ListViews { .. } => {
            Value::Number(BigUint::ZERO.into())
        }
    };
    answer.unwrap_or_else(|halt| match halt {
        Halt::Stopped(cause) => cause.into(),
        Halt::Exhausted => Outcome::Impossible(nothing, Reason::Exhausted),
        Halt::Impossible(reason) => Outcome::Impossible(nothing, Reason::Fold(reason)),
    })
}

fn fold_drawn_net(
    model: &Model,
    net: &Net,
    query: &Query,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Halt> {
    let goals =
        &context.settle(CHECKS, || goals::goals(model, Some(net.squares().count()), context))?;
    let paper = &Paper::new(net.squares(), context)?;
    if let Some(stray) = paper.first_stray(context)? {
        return Err(fold::Reason::Disconnected(paper.cell(0), paper.cell(stray)).into());
    }
    // No cut helps six squares to make a cube.
    let is_view = matches!(query, Query::FindView(_) | Query::ListViews { .. });
    let walk = || context.settle(WALK, || Uncut::search(paper, goals, context));
    let value = if model.allows_cuts() && paper.can_be_cut() && !is_view {
        let cut = WithCuts { paper, goals, context };
        match query {
            Query::Count => return Ok(context.settle(CUT, || cut.count())),
            Query::Opposite { label } => {
                context.settle(CUT, || cut.find_opposite(Opposites::new(net, label), sink))?
            }
            _ => match walk()?.unless_cuts_could_help() {
                Some(mut uncut) => uncut.find(sink)?,
                None => context.settle(CUT, || cut.find(sink))?,
            },
        }
    } else {
        let mut uncut = walk()?.or_reason()?;
        match query {
            Query::Count => uncut.count(),
            Query::Opposite { label } => uncut.find_opposite(Opposites::new(net, label), sink)?,
            Query::FindView(sights) => {
                Views::new(net, paper, &uncut.first()?, context).find(sights, sink)?
            }
            Query::ListViews { limit } => {
                Views::new(net, paper, &uncut.first()?, context).list(*limit, sink)?
            }
            _ => uncut.find(sink)?,
        }
    };
    Ok(Outcome::Solved(value))
}

/// Why a query ends early.
enum Halt {
    Stopped(Stop),
    Exhausted,
    Impossible(fold::Reason),
}

impl From<Stop> for Halt {
    fn from(cause: Stop) -> Self {
        Self::Stopped(cause)
    }
}

impl From<fold::Reason> for Halt {
    fn from(reason: fold::Reason) -> Self {
        Self::Impossible(reason)
    }
}
