//! Takes tilings of cubes apart, by sliding their pieces.
//!
//! The [`filter`] keeps the separable tilings of a search for them all, which needs only the
//! [`sliding`] search. A tiling that is shown then gets the [`fewest_moves`], which the [`verify`]er
//! replays.

mod assembly;
mod blocking;
mod fewest_moves;
mod filter;
mod judge;
mod plan;
mod pulling;
mod sliding;
mod states;
#[cfg(test)]
mod tests;
mod verify;

use std::ops::ControlFlow;

use self::assembly::Workspace;
use self::plan::plan;
use super::collector::Strategy;
use super::{distinct, strategy, tilings};
use crate::model::tile::{Disassembly, Distinct, Model, Piece, Query, Separable, Tiling};
use crate::model::{Outcome, Solution, Stop, Value};
use crate::solve::{Context, Sink};

pub(super) fn solve(
    model: &Model,
    query: Separable,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Stop> {
    let mut work = Workspace::new(model, context)?;
    let Some(query) = query.plain() else { return highest_level(&mut work, context, sink) };
    let mut shown = 0_u64;
    let outcome = visit_separable(model, query, context, &mut |tiling| {
        sink.emit(Solution::Disassembly(verified(model, plan(&mut work, tiling, usize::MAX)?)?))?;
        shown += 1;
        Ok(())
    });
    outcome.or_else(|cause| match query {
        Query::List { .. } => {
            Ok(Outcome::Stopped { cause, at_least: Some(shown.into()), at_most: None })
        }
        _ => Err(cause),
    })
}

fn highest_level(
    work: &mut Workspace<'_>,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Stop> {
    let (model, mut best) = (work.model, None::<Disassembly>);
    let mut search = |query, best: &mut Option<Disassembly>| {
        visit_separable(model, query, &context.without_bounds(), &mut |tiling| {
            let first = plan(work, tiling, 1)?;
            if best.as_ref().is_none_or(|best| first.level() > best.level()) {
                context.report_at_least(&first.level());
                *best = Some(verified(model, plan(work, first.tiling, usize::MAX)?)?);
            }
            Ok(())
        })
    };
    let all = Query::List { distinct: Distinct::UpToSymmetry, limit: None };
    let is_at_most_one = pulls_straight_apart(model);
    let mut outcome = search(if is_at_most_one { Query::Find } else { all }, &mut best);
    if is_at_most_one && outcome.is_ok() && best.as_ref().is_some_and(|best| best.level() == 0) {
        outcome = search(all, &mut best);
    }
    let Some(best) = best else {
        return outcome.map(|outcome| match outcome {
            Outcome::Impossible(_, reason) => Outcome::Impossible(Value::None, reason),
            Outcome::Stopped { cause, .. } => cause.into(),
            solved => solved,
        });
    };
    let level = best.level().into();
    sink.emit(Solution::Disassembly(best))?;
    Ok(match outcome {
        Err(cause) | Ok(Outcome::Stopped { cause, .. }) => {
            Outcome::Stopped { cause, at_least: Some(level), at_most: None }
        }
        Ok(_) => Outcome::Solved(Value::Number(level)),
    })
}

/// Answers a `find`, a `count` or a `list` over the separable tilings. Fails as `visit` does.
fn visit_separable(
    model: &Model,
    query: Query,
    context: &Context,
    visit: &mut (dyn FnMut(Tiling) -> Result<(), Stop> + Send),
) -> Result<Outcome, Stop> {
    let mut ending = Ok(());
    let sink = Sink::new(|solution| {
        if let Solution::Tiling(tiling) = solution {
            ending = visit(tiling);
        }
        if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let strategy: Strategy = if pulls_straight_apart(model) { strategy::run } else { filter::run };
    let outcome = distinct::by_chirality(model, query, context, &|part, query| {
        tilings::solve_by(strategy, part, query, context, &sink)
    });
    drop(sink);
    ending.and(outcome)
}

/// Whether every tiling comes apart with one move for a piece: on a flat board the pieces lift out,
/// and of some boxes one is always on top.
fn pulls_straight_apart(model: &Model) -> bool {
    let is_box = |piece: &Piece| piece.shape.area() == piece.shape.size().volume();
    model.board().size().to_array().contains(&1) || model.pieces().iter().all(is_box)
}

fn verified(model: &Model, disassembly: Disassembly) -> Result<Disassembly, Stop> {
    verify::comes_apart(model, &disassembly).then_some(disassembly).ok_or(Stop::Unverified)
}
