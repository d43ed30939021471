//! Places walls so that the most open cells stay safe.
//!
//! It is enough to find the best placing of *at most* so many walls: the rest go on cells that are
//! reached anyway, and cost a safe cell each only when there are none of those left. That is a cut
//! with a budget in a [`network`], which [`search`] finds by branch and bound.

mod flow;
mod network;
mod search;

use super::Findings;
use super::flood::Flood;
use super::terrain::{Spot, Terrain};
use crate::model::Stop;
use crate::model::spread::{Choice, Model, NEVER, Role};
use crate::solve::Context;
use network::Network;
use search::Search;

pub(super) fn place(model: &Model, walls: usize, context: &Context) -> Result<Findings, Stop> {
    context.check()?;
    let terrain = Terrain::new(model, context)?;
    let mut flood = Flood::new(&terrain, context)?;
    flood.run(terrain.spots(|role| role == Role::Source), NEVER)?;
    let is_open = |&spot: &Spot| terrain.role(spot) == Role::Open;
    let open = model.map().count(Role::Open);
    let always_safe = open - flood.reached().iter().copied().filter(is_open).count();
    let ceiling = open.saturating_sub(walls);
    let (mut placed, mut bound, mut stop) = (Vec::new(), ceiling.min(always_safe), None);
    if walls > 0 && always_safe < ceiling {
        let network = Network::new(&terrain, flood.reached().to_vec(), context)?;
        let mut search = Search::new(&network, walls, context);
        stop = search.run().err();
        bound = ceiling.min(always_safe + search.bound());
        placed = search.best_walls();
    }
    let (placed, value) = complete(&terrain, placed, walls);
    let best = Choice { chosen: Vec::new(), walls: terrain.cells(placed) };
    Ok(Findings { best, value, bound, stop })
}

/// Adds walls until there are so many, where they do least harm, and counts the safe cells.
fn complete(terrain: &Terrain<'_>, mut placed: Vec<Spot>, walls: usize) -> (Vec<Spot>, usize) {
    // This must finish even though the search was stopped.
    let context = Context { memory: usize::MAX, ..Context::default() };
    let mut flood = Flood::new(terrain, &context).unwrap();
    flood.resume(placed.iter().copied(), 0).unwrap();
    flood.resume(terrain.spots(|role| role == Role::Source), NEVER).unwrap();
    let is_open = |&spot: &Spot| terrain.role(spot) == Role::Open;
    let reached = flood.reached()[placed.len()..].iter().rev().copied().filter(is_open);
    let mut safe = terrain.spots(|role| role == Role::Open).filter(|&spot| flood.missed(spot));
    placed.extend(reached.chain(&mut safe).take(walls - placed.len()));
    (placed, safe.count())
}
