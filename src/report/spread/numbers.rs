//! A map's costs and weights in words.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::geometry::Grid;
use crate::model::Decimal;
use crate::model::spread::{Model, Query, Role, Scaled, Tick};
use crate::solve::sorting::inserted;

/// From the least to the greatest of some numbers, in their units, but for those on walls.
pub(super) fn range(model: &Model, numbers: &Scaled<Grid<u32>>) -> RangeInclusive<u32> {
    let (mut least, mut most) = (u32::MAX, 0);
    for (&role, &units) in model.map().values().iter().zip(numbers.units.values()) {
        if role != Role::Wall {
            (least, most) = (least.min(units), most.max(units));
        }
    }
    least.min(most)..=most
}

/// What the numbers add to the line that says how the grid was read.
pub(super) fn clauses(model: &Model) -> String {
    let mut text = String::new();
    if let Some(costs) = model.costs() {
        let (least, most) = range(model, costs).into_inner();
        let [least, most] = [least, most].map(|units| Decimal::new(units, costs.places));
        let ticks = if least == most { ticks(most) } else { format!("{least} to {most} ticks") };
        text += &format!("; a move takes {ticks}");
    }
    if let Some(factor) = diagonal(model) {
        text += &format!(", and a diagonal {factor} times as long");
    }
    if model.weights().is_some() {
        let (roles, in_region) = (model.map().values(), model.rules().reach_largest_region);
        let needed = (0..roles.len()).filter(|&index| model.is_needed(roles[index]));
        let regions = if in_region { " in all regions" } else { "" };
        text += &format!("; the cells to reach weigh {}{regions}", weight_of(model, needed));
        let is_left_out = |role| role == Role::Candidate && !model.is_needed(role);
        let left_out =
            weight_of(model, (0..roles.len()).filter(|&index| is_left_out(roles[index])));
        if left_out > Decimal::default() {
            text += &format!(", without the candidates' {left_out}");
        }
    }
    text
}

fn ticks(time: Decimal) -> String {
    crate::words::counted(time, "tick")
}

/// `2.5 ticks`
pub(super) fn duration(model: &Model, tick: Tick) -> String {
    ticks(model.time(tick))
}

/// How many times as long a diagonal move takes, unless that is once.
pub(super) fn diagonal(model: &Model) -> Option<Decimal> {
    let Scaled { units, places, .. } = model.diagonal();
    Some(Decimal::new(units, places)).filter(|factor| *factor != Decimal::from(1_u8))
}

/// What the cells with these numbers weigh together.
pub(super) fn weight_of(model: &Model, cells: impl Iterator<Item = usize>) -> Decimal {
    Decimal::new(cells.map(|index| model.weight(index)).sum::<u64>(), model.weight_places())
}

/// The most characters that a number of up to so many units has.
pub(super) fn width(units: u64, places: u32) -> usize {
    units.to_string().len().max(places as usize + 1) + usize::from(places > 0)
}

/// The numbers that bear on a query and were rounded, each with the places that they keep.
pub(crate) fn rounded(model: &Model, query: Query) -> BTreeMap<String, u32> {
    let is_timed = !matches!(query, Query::MaximizeSafe { .. } | Query::MinimizeWalls);
    let is_weighed = matches!(
        query,
        Query::MinimizeTotalTime | Query::MaximizeReached { .. } | Query::MaximizeSafe { .. }
    );
    let of_grid = |grid: &Scaled<Grid<u32>>| grid.is_rounded.then_some(grid.places);
    let diagonal = model.diagonal();
    let all = [
        ("costs", model.costs().filter(|_| is_timed).and_then(of_grid)),
        ("diagonals", (is_timed && diagonal.is_rounded).then_some(diagonal.places)),
        ("weights", model.weights().filter(|_| is_weighed).and_then(of_grid)),
    ];
    inserted(all.into_iter().filter_map(|(name, places)| Some((name.into(), places?))))
}
