//! How a map was understood, in the lines above its answers.

use super::numbers::clauses;
use crate::model::spread::{Model, Role};
use crate::report::terminal::{extent, tally};
use crate::words::counted;

/// The largest region of a larger map is left to the solver, which can be stopped.
const MOST_CELLS_FLOODED: usize = 1 << 18;

/// One line that says how the grid was read.
pub(crate) fn reading(model: &Model) -> String {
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
