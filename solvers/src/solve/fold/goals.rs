//! Turns the `into` statements into surfaces of the right area.

use rustc_hash::FxHashMap;

use super::Halt;
use super::surface::{Surface, box_area};
use crate::geometry::Size;
use crate::model::Stop;
use crate::model::fold::{Model, Reason, Target, Wanted};
use crate::solve::Context;
use crate::solve::sorting::sort;

/// What one or more `into` statements that say the same thing ask for.
pub(super) struct Goal<'a> {
    /// Their indices, at least one.
    pub targets: Vec<usize>,
    /// The solids, of which any will do. Only `any box` has more than one.
    pub surfaces: Vec<Surface<'a>>,
}

/// The goals for a net of this many squares, or for the net queries, in the order written.
pub(super) fn goals<'a>(
    model: &'a Model,
    squares: Option<usize>,
    context: &'a Context,
) -> Result<Vec<Goal<'a>>, Halt> {
    let mut goals: Vec<Goal> = Vec::new();
    let mut numbers = FxHashMap::default();
    for (index, target) in model.targets().iter().enumerate() {
        context.check()?;
        let number = *numbers.entry(target).or_insert(goals.len());
        if number == goals.len() {
            let unit_cube = if target.is_open() { 5 } else { 6 };
            let mut surfaces = surfaces(target, squares.unwrap_or(unit_cube), context)?;
            surfaces.iter_mut().for_each(|surface| surface.keeps_facets = model.keeps_faces());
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
    sort(&mut pairs);
    pairs
}

fn surfaces<'a>(
    target: &'a Target,
    squares: usize,
    context: &'a Context,
) -> Result<Vec<Surface<'a>>, Stop> {
    Ok(match target {
        Target::Cube => cube(squares, 6).into_iter().map(Surface::of_box).collect(),
        Target::OpenCube => cube(squares, 5).into_iter().map(Surface::of_open_box).collect(),
        Target::OpenBox(size) => vec![Surface::of_open_box(*size)],
        Target::Box(size) => vec![Surface::of_box(*size)],
        Target::AnyBox => boxes(squares).map(Surface::of_box).collect(),
        Target::Solid(shape) => vec![Surface::of_polycube(shape, context)?],
    })
}

/// The cube of which so many sides have this area.
fn cube(area: usize, sides: usize) -> Option<Size> {
    let edge = (area / sides).isqrt();
    (edge > 0 && sides * edge * edge == area).then(|| Size::new(edge, edge, edge))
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
        Target::OpenCube => area % 5 == 0 && cube(area, 5).is_some(),
        _ => area % 6 == 0 && cube(area, 6).is_some(),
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
            sort(&mut expected);
            assert_eq!(boxes(area).collect::<Vec<_>>(), expected);
        }
    }
}
