//! Which cells of a map must be reached, and the map as it was understood.

use super::numbers::clauses;
use crate::model::spread::{Model, Moves, Query, Role};
use crate::report::terminal::{Understood, extent, small_grid, tally};
use crate::words::counted;

/// The largest region of a larger map is left to the solver, which can be stopped.
const MOST_CELLS_FLOODED: usize = 1 << 18;

pub(crate) fn understood(model: &Model, queries: &[Query]) -> Understood {
    let mut facts = vec![reading(model)];
    for fact in queries.iter().map(|query| aim(model, query)) {
        facts.extend((!facts.contains(&fact)).then_some(fact));
    }
    facts.extend(match model.rules().moves {
        Moves::Orthogonal => None,
        Moves::King => Some("it moves as a king does".into()),
        Moves::KingWithoutCorners => Some("it moves as a king does, but not past corners".into()),
        Moves::Knight => Some("it moves as a knight does".into()),
    });
    let size = model.map().size();
    let is_left_out =
        |cell| model.is_needed(model.map()[cell]) && !model.must_reach(size.index(cell));
    let symbol = |cell| match model.map()[cell] {
        _ if is_left_out(cell) && model.weight(size.index(cell)) == 0 => ("0", "weighs nothing"),
        _ if is_left_out(cell) => ("-", "outside the largest region"),
        Role::Open => (".", ""),
        Role::Wall => ("#", "wall"),
        Role::Target => ("T", "target"),
        Role::Source => ("*", "source"),
        Role::Candidate => ("o", "candidate"),
        Role::Optional => ("?", "optional"),
        Role::SourceTarget => ("S", "source and target"),
        Role::CandidateTarget => ("C", "candidate and target"),
    };
    Understood { facts, drawing: small_grid(model.footprint(), size, symbol) }
}

fn aim(model: &Model, query: &Query) -> String {
    let rules = model.rules();
    let cells = if model.has_targets() { "target" } else { "open cell" };
    let candidates = if rules.reach_candidates { " and candidate" } else { "" };
    let region = if rules.reach_largest_region { " of the largest region" } else { "" };
    let weighty = if model.weights().is_some() { " that has weight" } else { "" };
    match query {
        Query::FindPath => "to be reached: the nearest target".into(),
        Query::MinimizeWalls => "to be kept safe: every target".into(),
        Query::MaximizeSafe { .. } => "to be kept safe: the open cells".into(),
        _ => format!("to be reached: every {cells}{candidates}{region}{weighty}"),
    }
}

/// One line that says how the grid was read.
pub(super) fn reading(model: &Model) -> String {
    let count = |test| model.cells(test).count();
    let counts = [
        (model.map().count(Role::Open), "open cell"),
        (count(Role::is_target), "target"),
        (model.map().count(Role::Wall) - model.footprint().spaces(), "wall"),
        (count(Role::is_source), "source"),
        (count(Role::is_candidate), "candidate"),
        (model.map().count(Role::Optional), "optional cell"),
    ];
    let extent = extent("grid", model.map().size(), model.footprint().lattice());
    let mut line = format!("{extent}: {}", tally(counts));
    line += &clauses(model);
    if model.map().size().volume() <= MOST_CELLS_FLOODED
        && let Some(region) = model.region()
    {
        line += &format!("; the largest region has {}", counted(region.count(true), "cell"));
    }
    line
}
