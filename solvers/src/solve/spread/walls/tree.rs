//! Branch and bound for the best cut within a budget of walls.
//!
//! A node that the [`Relaxation`] cannot close branches on whether one disputed cell is safe. The
//! cell deepest in the dispute does best: either branch tightens the bound most. The node with the
//! highest bound goes first, so the bound falls all through a run.

use std::collections::BinaryHeap;

use super::network::{Fixing, Network};
use super::placings::Placings;
use super::relaxation::{Estimate, Relaxation};
use crate::model::Stop;
use crate::solve::explore::explore;
use crate::solve::pace::Pace;
use crate::solve::spread::ranked::Ranked;
use crate::solve::{Context, Reservation};

/// How many moves away a cell's depth in the dispute is felt.
const DEPTH_HORIZON: usize = 8;

pub(super) struct Tree<'a> {
    network: &'a Network<'a>,
    placings: &'a Placings<'a>,
    budget: usize,
    open: BinaryHeap<Ranked<Node<'a>>>,
    context: &'a Context,
}

struct Node<'a> {
    fixings: Vec<Fixing>,
    estimate: Estimate,
    _memory: Reservation<'a>,
}

impl<'a> Tree<'a> {
    /// The search of the cuts that agree with some fixings.
    pub fn new(
        network: &'a Network<'a>,
        placings: &'a Placings<'a>,
        budget: usize,
        fixings: Vec<Fixing>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let estimate = Estimate { bound: network.ceiling, price: network.first_price };
        let root = node(fixings, estimate, context)?;
        Ok(Self { network, placings, budget, open: BinaryHeap::from([root]), context })
    }

    /// None of its cuts saves more, unless the best placing does.
    pub fn bound(&self) -> i64 {
        self.open.iter().map(|node| node.item.estimate.bound).fold(self.placings.safe(), i64::max)
    }

    pub fn is_done(&self) -> bool {
        self.bound() == self.placings.safe()
    }

    pub fn advance(
        &mut self,
        relaxations: &mut [Relaxation<'a>],
        pace: &Pace<'_>,
    ) -> Result<(), Stop> {
        let Self { network, placings, budget, context, .. } = *self;
        let expand = |relaxation: &mut Relaxation<'a>, parent: &Ranked<Node<'a>>| {
            let (fixings, mut estimate) = (&parent.item.fixings[..], parent.item.estimate);
            let disputed = relaxation.dispute(fixings, budget, &mut estimate, placings, pace)?;
            let Some(cell) = deepest(network, &disputed) else { return Ok(Vec::new()) };
            let child =
                |is_safe| node([fixings, &[Fixing { cell, is_safe }]].concat(), estimate, context);
            [true, false].into_iter().map(child).collect()
        };
        explore(&mut self.open, relaxations, pace, &|| pace.is_spent(), expand)
    }
}

fn node(
    fixings: Vec<Fixing>,
    estimate: Estimate,
    context: &Context,
) -> Result<Ranked<Node<'_>>, Stop> {
    let _memory = context.reserve(2 * size_of::<Ranked<Node<'_>>>() + size_of_val(&fixings[..]))?;
    let depth = fixings.len();
    Ok(Ranked::new(Node { fixings, estimate, _memory }, estimate.bound, depth, context))
}

/// The cell with the most short walks that stay among these cells.
fn deepest(network: &Network<'_>, cells: &[u32]) -> Option<u32> {
    let mut walks = vec![0.0_f32; if cells.is_empty() { 0 } else { network.cells() }];
    cells.iter().for_each(|&cell| walks[cell as usize] = 1.0);
    let mut longer_walks = walks.clone();
    for _ in 0..DEPTH_HORIZON {
        for cell in cells.iter().map(|&cell| cell as usize) {
            let onwards: f32 = network.neighbours(cell).map(|neighbour| walks[neighbour]).sum();
            longer_walks[cell] = walks[cell] + onwards;
        }
        std::mem::swap(&mut walks, &mut longer_walks);
    }
    cells.iter().copied().max_by(|&a, &b| walks[a as usize].total_cmp(&walks[b as usize]))
}
