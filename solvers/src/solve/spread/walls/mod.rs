//! Places walls so that the most open cells stay safe: the minimum-size bounded-capacity cut
//! (Hayrapetyan, Kempe, Pál and Svitkina, "Unbalanced graph cuts", ESA 2005). They approximate it;
//! here it is solved exactly, and the cut is of cells.
//!
//! It is enough to find the best placing of *at most* so many walls: the rest go on cells that are
//! reached anyway, and cost a safe cell each only when there are none of those left. That is a cut
//! with a budget in a [`network`], which [`search`] finds by branch and bound.

mod exposure;
mod flow;
mod network;
mod placings;
mod relaxation;
mod search;
mod tree;

use super::Findings;
use super::flood::Flood;
use super::methods::FLOOD;
use super::terrain::{Spot, Terrain};
use crate::model::Stop;
use crate::model::spread::{Choice, Model, NEVER, Role};
use crate::solve::Context;
use crate::solve::bounds::Incumbent;
use network::Network;
use placings::Placings;

pub(super) fn place(model: &Model, walls: usize, context: &Context) -> Result<Findings, Stop> {
    let terrain = Terrain::timeless(model, context)?;
    let reached = spread(&terrain, &[], context)?.reached().to_vec();
    let open = model.map().count(Role::Open);
    let always_safe =
        open - reached.iter().filter(|&&spot| terrain.role(spot) == Role::Open).count();
    let ceiling = open.saturating_sub(walls);
    let (mut placed, mut bound, mut stop) = (Vec::new(), ceiling.min(always_safe), None);
    if let Some(fence) = context.settle(FLOOD, || fence(&terrain, walls, context))? {
        (placed, bound) = (fence, ceiling);
    } else if walls > 0 && always_safe < ceiling {
        let network = Network::new(&terrain, reached, context)?;
        let placings = Placings::new(walls, always_safe, ceiling, context);
        stop = search::run(&network, &placings, context).err();
        let incumbent = placings.finish();
        bound = incumbent.bound;
        placed.extend(incumbent.best.walls.iter().map(|&cell| network.spots[cell as usize]));
    }
    let value = complete(&terrain, &mut placed, walls)?;
    let best = Choice { walls: terrain.cells(placed), ..Choice::default() };
    Ok((Incumbent { best, value: value as u128, bound: bound as u128 }, stop))
}

/// The first open cells that the spread meets, if there are walls enough for all of them.
fn fence(
    terrain: &Terrain<'_>,
    walls: usize,
    context: &Context,
) -> Result<Option<Vec<Spot>>, Stop> {
    let mut flood = Flood::new(terrain, context)?;
    flood.run(terrain.spots(|role| role == Role::Open), 0)?;
    let open = flood.reached().len();
    flood.resume(terrain.spots(Role::is_source), NEVER)?;
    let fence = Vec::from_iter(terrain.fence(&flood.reached()[open..]).take(walls + 1));
    Ok((fence.len() <= walls).then_some(fence))
}

/// Adds walls until there are so many, where they do least harm, and counts the safe cells.
fn complete(terrain: &Terrain<'_>, placed: &mut Vec<Spot>, walls: usize) -> Result<usize, Stop> {
    // A stopped run needs this too, and its tables have fitted once.
    let unlimited = Context { memory: usize::MAX, ..Context::default() };
    let flood = spread(terrain, placed, &unlimited)?;
    let latest_first = flood.reached()[placed.len()..].iter().rev().copied();
    let reached = latest_first.filter(|&spot| terrain.role(spot) == Role::Open);
    let mut safe = terrain.spots(|role| role == Role::Open).filter(|&spot| flood.missed(spot));
    placed.extend(reached.chain(&mut safe).take(walls - placed.len()));
    Ok(safe.count())
}

/// The flood from the sources, in which the new walls come first and pass nothing on.
fn spread<'a>(
    terrain: &'a Terrain<'a>,
    walls: &[Spot],
    context: &'a Context,
) -> Result<Flood<'a>, Stop> {
    let mut flood = Flood::new(terrain, context)?;
    flood.run(walls.iter().copied(), 0)?;
    flood.resume(terrain.spots(Role::is_source), NEVER)?;
    Ok(flood)
}
