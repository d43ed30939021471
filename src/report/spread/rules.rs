//! The rules of a spread, in sentences for a pupil.

use super::numbers::diagonal;
use crate::model::spread::{Contents, Model, Moves, Query, Role, Rules};

/// Every rule that the map does not show by itself, but for what may be chosen.
pub(super) fn rules(model: &Model, query: Query) -> Vec<String> {
    // No `..` here, so that a new part of the model needs its words.
    let Contents { map, footprint, rules, costs, diagonal: _, weights } = model.contents();
    let Rules { choose: _, anywhere: _, reach_candidates, reach_largest_region, moves } = *rules;
    let has_layers = map.size().layers > 1;
    let step = match moves {
        Moves::Orthogonal if !footprint.lattice().is_square() => "across one edge",
        Moves::Orthogonal if has_layers => {
            "one cell along a row or a column, or one layer up or down"
        }
        Moves::Orthogonal => "one cell along a row or a column",
        Moves::King => "one cell straight or diagonally, even between two walls",
        Moves::KingWithoutCorners => {
            "one cell straight or diagonally, but not past the corner of a wall"
        }
        Moves::Knight => "as a knight does in chess, even over walls",
    };
    let layers =
        if has_layers && moves != Moves::Orthogonal { ", and also across layers" } else { "" };
    let mut words = vec![
        "The spread starts on each source, at tick zero.".to_owned(),
        format!("From every cell that it has reached, it moves {step}{layers}."),
    ];
    let mut say = |holds: bool, rule: &str| words.extend(holds.then(|| rule.into()));
    say(map.count(Role::Wall) > footprint.spaces(), "It never enters a wall.");
    say(costs.is_none(), "A move takes one tick.");
    say(
        costs.is_some(),
        "A move takes as many ticks as the cell that it enters shows, or one if it shows no number.",
    );
    if let Some(factor) = diagonal(model) {
        say(true, &format!("A diagonal move takes {factor} times as long."));
    }
    let (has_to_reach, counts_weights) = match query {
        Query::MinimizeTime | Query::MinimizeSources { .. } => (true, false),
        Query::MinimizeTotalTime | Query::MaximizeReached { .. } => (true, true),
        Query::MaximizeSafe { .. } => (false, true),
        Query::FindPath | Query::MinimizeWalls => (false, false),
    };
    let has_candidates = reach_candidates && model.cells(Role::is_candidate).next().is_some();
    say(
        has_to_reach,
        match (model.has_targets(), has_candidates) {
            (true, true) => "The cells that count are the targets and the candidates.",
            (true, false) => "The cells that count are the targets.",
            (false, true) => {
                "The cells that count are the candidates, and the open cells that have no mark."
            }
            (false, false) => "The cells that count are the open cells that have no mark.",
        },
    );
    say(
        has_to_reach && reach_largest_region,
        match model.has_targets() {
            true => {
                "Where walls part the map, only the largest region counts, or the first of equals, unless it has no target."
            }
            false => {
                "Where walls part the map, only the largest region counts, or the first of equals."
            }
        },
    );
    say(
        weights.is_some() && (has_to_reach || counts_weights),
        "A cell that shows no weight does not count.",
    );
    say(
        weights.is_some() && counts_weights,
        "Where cells or their ticks are added up, each counts as often as its weight says.",
    );
    let ends = matches!(query, Query::MinimizeTime | Query::MinimizeSources { .. });
    say(ends, "The spread is done when it has reached every cell that counts.");
    words
}
