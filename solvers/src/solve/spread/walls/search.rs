//! Three searches for a placing take turns: the [`Tree`] that proves the optimum, and the same with
//! fewer walls, both from nothing and on top of the best placing.
//!
//! Few walls are far quicker to place than many, and what they save, more walls save too. So a run
//! that is stopped has usually built its best placing up from smaller ones.

use std::sync::Mutex;

use super::network::{Fixing, Network};
use super::placings::Placings;
use super::relaxation::Relaxation;
use super::tree::Tree;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::spread::methods::{WALLS_BRANCH, WALLS_EXTEND, WALLS_FEWER};
use crate::solve::turns::{Method, Turn, take_turns};

pub(super) fn run<'a>(
    network: &'a Network<'a>,
    placings: &'a Placings<'a>,
    context: &'a Context,
) -> Result<(), Stop> {
    let mut tree = Tree::new(network, placings, placings.budget, Vec::new(), context)?;
    let relaxations = Mutex::new(vec![Relaxation::new(network, context)?]);
    let thresholds = &context.thresholds.spread;
    let first = thresholds.first_walls_turn * network.cells() as u64;
    let deepen = |info, extends_best| {
        let mut deepening = Deepening { extends_best, base: 0, walls: 0, tree: None };
        let method = Method::sharing(info, &relaxations, move |relaxations, pace| {
            deepening.advance(network, placings, relaxations, context, pace).map(|()| Turn::Paused)
        });
        // A placing of few walls is the better one to extend, so that search starts first.
        let wait = thresholds.wait_for_fewer_walls.saturating_sub(first);
        method.weighted(1).delayed(if extends_best { wait / 2 } else { wait / 4 })
    };
    let branch = Method::sharing(WALLS_BRANCH, &relaxations, |relaxations, pace| {
        let ending = tree.advance(relaxations, pace);
        placings.prove(tree.bound());
        ending?;
        if tree.is_done() {
            return Ok(Turn::Settled);
        }
        while relaxations.len() < context.threads && context.memory_left() > context.memory / 2 {
            relaxations.push(Relaxation::new(network, context)?);
        }
        Ok(Turn::Paused)
    });
    let methods = vec![deepen(WALLS_FEWER, false), deepen(WALLS_EXTEND, true), branch.needed()];
    take_turns(methods, first, context).map(drop)
}

/// Iterative deepening: finds the best placing of one wall, then of two, and so on.
struct Deepening<'a> {
    /// Whether those walls come on top of the best placing, which keeps all that it saves.
    extends_best: bool,
    /// What that placing saved when this last started from one wall.
    base: i64,
    walls: usize,
    tree: Option<Tree<'a>>,
}

impl<'a> Deepening<'a> {
    fn advance(
        &mut self,
        network: &'a Network<'a>,
        placings: &'a Placings<'a>,
        relaxations: &mut [Relaxation<'a>],
        context: &'a Context,
        pace: &Pace<'_>,
    ) -> Result<(), Stop> {
        while !pace.is_spent() {
            if self.extends_best && self.base < placings.safe() {
                (self.base, self.walls, self.tree) = (placings.safe(), 0, None);
            }
            if let Some(tree) = self.tree.as_mut().filter(|tree| !tree.is_done()) {
                tree.advance(relaxations, pace)?;
                continue;
            }
            let base = if self.extends_best { placings.best() } else { Default::default() };
            let budget = base.walls.len() + self.walls + 1;
            let most = placings.budget - usize::from(!self.extends_best);
            if budget > most || self.extends_best && base.walls.is_empty() {
                break;
            }
            let fixings = base.sheltered.into_iter().map(|cell| Fixing { cell, is_safe: true });
            self.tree = Some(Tree::new(network, placings, budget, fixings.collect(), context)?);
            self.walls += 1;
        }
        Ok(())
    }
}
