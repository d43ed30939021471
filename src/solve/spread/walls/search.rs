//! Branch and bound for the best cut within a budget of walls.
//!
//! Put a price on a wall, and one flow finds the cut that gains most: its safe cells less the price
//! of its walls. Add the price of the whole budget, and that bounds every cut within the budget.
//! If no price brings the bound down to the best cut known, there are two best cuts, one over the
//! budget and one within it. The search then branches on a node that they put on different sides.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::flow::{CELL_WORTH, Cut, Fixing, Flow};
use super::network::Network;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::spread::effort::Effort;
use crate::solve::spread::explore::explore;
use crate::solve::spread::terrain::Spot;

pub(super) struct Search<'a> {
    brancher: Brancher<'a>,
    open: Vec<Node>,
    context: &'a Context,
}

struct Node {
    fixings: Vec<Fixing>,
    /// No cut here that is within the budget has more safe cells.
    bound: i64,
    /// The price to try first.
    price: i64,
}

struct Brancher<'a> {
    network: &'a Network<'a>,
    budget: i64,
    most_safe: AtomicI64,
    best_walls: Mutex<Vec<Spot>>,
}

impl<'a> Search<'a> {
    pub fn new(network: &'a Network<'a>, budget: usize, context: &'a Context) -> Self {
        let (budget, cells) = (budget as i64, network.open_cells as i64);
        let root = Node { fixings: Vec::new(), bound: cells - budget, price: CELL_WORTH };
        let brancher =
            Brancher { network, budget, most_safe: 0.into(), best_walls: Mutex::default() };
        Self { brancher, open: vec![root], context }
    }

    pub fn run(&mut self) -> Result<(), Stop> {
        let (brancher, context) = (&self.brancher, self.context);
        for allowance in [Effort::WORTH_THREADS - 1, usize::MAX] {
            let effort = &Effort::new(context, allowance);
            let first_flow = Mutex::new(Some(Flow::new(brancher.network, context)?));
            explore(
                &mut self.open,
                effort,
                || effort.is_spent(),
                |_| {
                    let first = first_flow.lock().ok()?.take();
                    let mut flow = first.or_else(|| Flow::new(brancher.network, context).ok())?;
                    Some(move |node: &Node| brancher.expand(node, &mut flow, effort))
                },
            )?;
        }
        Ok(())
    }

    /// No placing saves more of the network's cells.
    pub fn bound(&self) -> usize {
        self.open.iter().map(|node| node.bound).fold(self.brancher.most_safe(), i64::max) as usize
    }

    pub fn best_walls(self) -> Vec<Spot> {
        self.brancher.best_walls.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Brancher<'_> {
    fn most_safe(&self) -> i64 {
        self.most_safe.load(Relaxed)
    }

    fn expand(
        &self,
        node: &Node,
        flow: &mut Flow<'_>,
        effort: &Effort<'_>,
    ) -> Result<Vec<Node>, Stop> {
        let (mut bound, mut price) = (node.bound, node.price);
        let (mut over, mut within): (Option<Vec<bool>>, Option<Vec<bool>>) = (None, None);
        let mut over_cut = None;
        flow.fix(&node.fixings);
        let nodes = 0..2 * self.network.cells();
        loop {
            if bound <= self.most_safe() {
                return Ok(Vec::new());
            }
            let cut = flow.best_cut(price, effort)?;
            bound =
                bound.min(cut.safe + (price * (self.budget - cut.walls)).div_euclid(CELL_WORTH));
            let sides = Some(nodes.clone().map(|node| flow.is_spread(node)).collect());
            if cut.walls > self.budget {
                (over, over_cut) = (sides, Some(cut));
            } else {
                self.offer(cut, flow);
                within = sides;
            }
            let Some(Cut { walls, safe }) = over_cut else {
                price /= 2;
                continue;
            };
            let least_price =
                ((safe - self.most_safe() - 1) * CELL_WORTH / (walls - self.budget) + 1).max(0);
            if cut.walls <= self.budget && least_price >= price && bound > self.most_safe() {
                break;
            }
            price = least_price;
        }
        let (over, within) = (over.unwrap(), within.unwrap());
        let node_number =
            nodes.rev().find(|&node| over[node] != within[node]).ok_or(Stop::Unverified)? as u32;
        let child = |is_spread| {
            let fixings = [&node.fixings[..], &[Fixing { node: node_number, is_spread }]].concat();
            Node { fixings, bound, price }
        };
        Ok(vec![child(true), child(false)])
    }

    fn offer(&self, cut: Cut, flow: &Flow<'_>) {
        let mut best_walls = self.best_walls.lock().unwrap_or_else(PoisonError::into_inner);
        if self.most_safe.fetch_max(cut.safe, Relaxed) < cut.safe {
            *best_walls = flow.walls().map(|cell| self.network.spots[cell]).collect();
        }
    }
}
