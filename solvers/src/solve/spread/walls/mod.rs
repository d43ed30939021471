//! Places walls so that the most weight stays safe: the minimum-size bounded-capacity cut
//! (Hayrapetyan, Kempe, Pál and Svitkina, "Unbalanced graph cuts", ESA 2005). They approximate it;
//! here it is solved exactly, and the cut is of cells.
//!
//! It is enough to find the best placing of *at most* so many walls: the rest go on cells that are
//! reached anyway, and there are enough of those unless the walls can fence the sources in. That is a
//! cut with a budget in a [`network`], which [`search`] finds by branch and bound.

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
    let is_open = |&spot: &Spot| terrain.role(spot) == Role::Open;
    let weights = || terrain.spots(|role| role == Role::Open).map(|spot| terrain.weight(spot));
    let at_risk = reached.iter().copied().filter(is_open).map(|spot| terrain.weight(spot));
    let total: u64 = weights().sum();
    let always_safe = total - at_risk.sum::<u64>();
    let ceiling = total.saturating_sub(walls as u64 * weights().min().unwrap_or(0));
    // Without a search, the placing is the best as it stands.
    let (mut placed, mut bound, mut stop) = (Vec::new(), None, None);
    if let Some(fence) = context.settle(FLOOD, || fence(&terrain, walls, context))? {
        placed = fence;
    } else if walls > 0 && always_safe < ceiling {
        let network = Network::new(&terrain, reached, ceiling - always_safe, context)?;
        let placings = Placings::new(walls, always_safe, ceiling, context);
        stop = search::run(&network, &placings, context).err();
        let incumbent = placings.finish();
        bound = Some(incumbent.bound);
        placed.extend(incumbent.best.walls.iter().map(|&cell| network.spots[cell as usize]));
    }
    let value = complete(&terrain, &mut placed, walls)?;
    let best = Choice { walls: terrain.cells(placed), ..Choice::default() };
    Ok((Incumbent { best, value: value.into(), bound: bound.unwrap_or(value).into() }, stop))
}

/// The first open cells that the spread meets, if there are walls enough for all of them.
fn fence(
    terrain: &Terrain<'_>,
    walls: usize,
    context: &Context,
) -> Result<Option<Vec<Spot>>, Stop> {
    let flood = Flood::unstoppable(terrain, Role::is_source, context)?;
    let fence = Vec::from_iter(terrain.fence(flood.reached()).take(walls + 1));
    Ok((fence.len() <= walls).then_some(fence))
}

/// Adds walls until there are so many, where they do least harm, and weighs the safe cells.
fn complete(terrain: &Terrain<'_>, placed: &mut Vec<Spot>, walls: usize) -> Result<u64, Stop> {
    // A stopped run needs this too, and its tables have fitted once.
    let unlimited = Context { memory: usize::MAX, ..Context::default() };
    let flood = spread(terrain, placed, &unlimited)?;
    let latest_first = flood.reached()[placed.len()..].iter().rev().copied();
    let reached = latest_first.filter(|&spot| terrain.role(spot) == Role::Open);
    placed.extend(reached.take(walls - placed.len()));
    let safe = terrain.spots(|role| role == Role::Open).filter(|&spot| flood.missed(spot));
    let (mut safe, spare) = (Vec::from_iter(safe), walls - placed.len());
    if (1..safe.len()).contains(&spare) {
        safe.select_nth_unstable_by_key(spare, |&spot| (terrain.weight(spot), spot));
    }
    placed.extend(safe.drain(..spare.min(safe.len())));
    Ok(safe.into_iter().map(|spot| terrain.weight(spot)).sum())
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
