//! Turns the `into` statements into surfaces of the right area.

use rustc_hash::FxHashMap;

use super::Halt;
use super::surface::{Surface, box_area};
use crate::geometry::Size;
use crate::model::Stop;
use crate::model::fold::{Reason, Target, Wanted};
use crate::solve::Context;

/// What one or more `into` statements that say the same thing ask for.
pub(super) struct Goal<'a> {
    /// Their indices, at least one.
    pub targets: Vec<usize>,
    /// The solids, of which any will do. Only `any box` has more than one.
    pub surfaces: Vec<Surface<'a>>,
}

/// The goals for a net of this many squares, or for the net queries, in the order written.
pub(super) fn goals<'a>(
    targets: &'a [Target],
    squares: Option<usize>,
    context: &'a Context,
) -> Result<Vec<Goal<'a>>, Halt> {
    let mut goals: Vec<Goal> = Vec::new();
    let mut numbers = FxHashMap::default();
    for (index, target) in targets.iter().enumerate() {
        context.check()?;
        let number = *numbers.entry(target).or_insert(goals.len());
        if number == goals.len() {
            let surfaces = surfaces(target, squares.unwrap_or(6), context)?;
            goals.push(Goal { targets: Vec::new(), surfaces });
        }
        goals[number].targets.push(index);
        let area = goals[number].surfaces.first().map(Surface::area);
        match (squares, area) {
            (Some(squares), _) if area != Some(squares) => {
                let wanted = area.map_or_else(|| nearest_areas(target, squares), Wanted::Exactly);
                return Err(Reason::Area { target: index, squares, wanted }.into());
            }
            (None, Some(area)) if area != goals[0].surfaces[0].area() => {
                let first = (0, goals[0].surfaces[0].area());
                return Err(Reason::UnequalAreas([first, (index, area)]).into());
            }
            _ => {}
        }
    }
    Ok(goals)
}

/// The index of each target, with that of its goal.
pub(super) fn in_order_written(goals: &[Goal]) -> Vec<(usize, usize)> {
    let targets_of = |goal: usize| goals[goal].targets.iter().map(move |&target| (target, goal));
    let mut pairs: Vec<_> = (0..goals.len()).flat_map(targets_of).collect();
    pairs.sort_unstable();
    pairs
}

fn surfaces<'a>(
    target: &'a Target,
    squares: usize,
    context: &'a Context,
) -> Result<Vec<Surface<'a>>, Stop> {
    Ok(match target {
        Target::Cube => cube(squares).into_iter().map(Surface::of_box).collect(),
        Target::Box(size) => vec![Surface::of_box(*size)],
        Target::AnyBox => boxes(squares).map(Surface::of_box).collect(),
        Target::Solid(shape) => vec![Surface::of_polycube(shape, context)?],
    })
}

fn cube(area: usize) -> Option<Size> {
    let side = (area / 6).isqrt();
    Some(Size::new(side, side, side)).filter(|&size| side > 0 && box_area(size) == area)
}

/// Every box with this area, its sides in rising order.
fn boxes(area: usize) -> impl Iterator<Item = Size> {
    let half = area / 2;
    (1..=(half / 3).isqrt()).flat_map(move |short| {
        let middles = (short..).take_while(move |middle| middle * (2 * short + middle) <= half);
        let sizes = middles.map(move |middle| {
            Size::new(short, middle, (half - short * middle) / (short + middle))
        });
        sizes.filter(move |&size| box_area(size) == area)
    })
}

fn nearest_areas(target: &Target, squares: usize) -> Wanted {
    // Every fourth area has a box of 1 x 1 x N, so neither search is long.
    let will_do = |&area: &usize| match target {
        Target::AnyBox => area % 2 == 0 && boxes(area).next().is_some(),
        _ => area % 6 == 0 && cube(area).is_some(),
    };
    let above = (squares..usize::MAX).find(will_do).unwrap_or(squares);
    Wanted::Nearest { below: (0..squares).rfind(will_do), above }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_box_of_an_area_comes_once() {
        for area in 0..200 {
            let sizes =
                Size::new(50, 50, 50).cells().map(|cell| cell.to_array().map(|at| at as usize + 1));
            let rising =
                sizes.filter(|sides| sides.is_sorted()).map(|[a, b, c]| Size::new(a, b, c));
            let mut expected: Vec<Size> = rising.filter(|&size| box_area(size) == area).collect();
            expected.sort();
            assert_eq!(boxes(area).collect::<Vec<_>>(), expected);
        }
    }
}
