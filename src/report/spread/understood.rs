//! Which cells of a map must be reached, and the map as it was understood.

use crate::model::spread::{Model, Moves, Query, Role};
use crate::report::terminal::{Understood, small_grid};

pub(crate) fn understood(model: &Model, queries: &[Query]) -> Understood {
    let mut facts = Vec::new();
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
