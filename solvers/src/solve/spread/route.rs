//! A quickest route from a source to a target.

use super::flood::Flood;
use super::terrain::{Spot, Terrain};
use super::{Findings, proven};
use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::spread::{Choice, Model, NEVER, Reason, Role, Tick, Witnesses};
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

/// The route by which a choice reaches the one target that must be reached, if there is just one.
pub(super) fn to_only_target(
    model: &Model,
    choice: &Choice,
    time: Tick,
    context: &Context,
) -> Result<Vec<Cell>, Stop> {
    let size = model.map().size();
    let mut needed = (0..size.volume()).filter(|&index| model.must_reach(index));
    let (true, Some(target), None) = (model.has_targets(), needed.next(), needed.next()) else {
        return Ok(Vec::new());
    };
    let terrain = Terrain::new(model, context)?;
    let mut flood = Flood::new(&terrain, context)?;
    flood.run(model.starts(choice).map(|cell| terrain.spot(cell)), time)?;
    trace(&terrain, &flood, terrain.spot(size.cell(target)), context)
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
    let mut places = vec![u32::MAX; terrain.roles().len()];
    (0..).zip(flood.reached()).for_each(|(place, &spot)| places[spot as usize] = place);
    let (mut path, mut spot, mut heading) = (vec![terrain.cell(end)], end, Cell::ORIGIN);
    while !flood.is_start(places[spot as usize]) {
        let (here, place, cost) = (terrain.cell(spot), places[spot as usize], terrain.cost(spot));
        let tick = flood.tick_at(place);
        // Among free moves, only the order of the flood keeps the route from going in a circle.
        let is_way_in = |&(before, factor): &(Spot, Tick)| {
            let earlier = places[before as usize];
            earlier < place && flood.tick_at(earlier) + factor * cost == tick
        };
        let rank = |&before: &Spot| {
            let step = terrain.cell(before) - here;
            (
                if cost == 0 { places[before as usize] } else { 0 },
                step != heading,
                step.to_array().map(i32::abs).iter().sum::<i32>(),
            )
        };
        let ways_in = terrain.timed_moves(spot).filter(is_way_in).map(|(before, _)| before);
        spot = ways_in.min_by_key(rank).ok_or(Stop::Unverified)?;
        heading = terrain.cell(spot) - here;
        path.push(terrain.cell(spot));
    }
    path.reverse();
    Ok(path)
}
