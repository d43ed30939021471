//! A quickest route from a source to a target.

use super::flood::Flood;
use super::terrain::{Spot, Terrain};
use super::{Findings, proven};
use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::spread::{Choice, Model, NEVER, Reason, Role, Witnesses};
use crate::solve::Context;

pub(super) fn find(model: &Model, context: &Context) -> Result<Result<Findings, Reason>, Stop> {
    let terrain = Terrain::new(model, context)?;
    let mut flood = Flood::new(&terrain, context)?;
    flood.run(terrain.spots(Role::is_source), NEVER)?;
    let is_target = |spot: &&Spot| terrain.role(**spot).is_target();
    let first =
        flood.rings().find_map(|(tick, ring)| Some((tick, *ring.iter().filter(is_target).min()?)));
    let Some((tick, target)) = first else {
        let targets = Witnesses::gather(model.cells(Role::is_target));
        return Ok(Err(Reason::Unreachable(targets.ok_or(Stop::Unverified)?)));
    };
    let path = trace(&terrain, &flood, target, context)?;
    Ok(Ok(proven(Choice { path, ..Choice::default() }, tick.into())))
}

/// The route by which a flood came to a spot, from its start on. Of equally quick ways into a cell
/// it takes the one that keeps straight on, or else the shortest step.
pub(super) fn trace(
    terrain: &Terrain<'_>,
    flood: &Flood<'_>,
    end: Spot,
    context: &Context,
) -> Result<Vec<Cell>, Stop> {
    let _memory = context.reserve(size_of::<u32>() * terrain.roles().len())?;
    let mut rings = vec![u32::MAX; terrain.roles().len()];
    for (number, (_, ring)) in (0..).zip(flood.rings()) {
        ring.iter().for_each(|&spot| rings[spot as usize] = number);
    }
    let (mut path, mut spot, mut heading) = (vec![terrain.cell(end)], end, Cell::ORIGIN);
    while !terrain.role(spot).is_source() {
        let here = terrain.cell(spot);
        let rank = |&next: &Spot| {
            let step = terrain.cell(next) - here;
            (
                rings[next as usize],
                step != heading,
                step.to_array().map(i32::abs).iter().sum::<i32>(),
            )
        };
        spot = terrain.neighbours(spot).min_by_key(rank).ok_or(Stop::Unverified)?;
        heading = terrain.cell(spot) - here;
        path.push(terrain.cell(spot));
    }
    path.reverse();
    Ok(path)
}
