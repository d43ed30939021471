use super::flow::Cut;
use super::network::Network;
use crate::solve::Context;
use crate::solve::bounds::{Bounds, Incumbent, Sense};

/// The bounds on the map's safe weight, as the search sees them: it counts only the network's.
pub(super) struct Placings<'a> {
    pub budget: usize,
    /// That of the cells that are safe without any wall, and so not in the network.
    always_safe: u64,
    bounds: Bounds<'a, Placing, u64>,
}

#[derive(Clone, Default)]
pub(super) struct Placing {
    pub walls: Vec<u32>,
    /// The safe cells next to them.
    pub sheltered: Vec<u32>,
}

impl<'a> Placings<'a> {
    /// No placing leaves more than `ceiling` of the map safe.
    pub fn new(budget: usize, always_safe: u64, ceiling: u64, context: &'a Context) -> Self {
        let no_walls = Incumbent { best: Placing::default(), value: always_safe, bound: ceiling };
        Self { budget, always_safe, bounds: Bounds::new(Sense::Maximize, no_walls, context) }
    }

    /// What the best placing saves in the network.
    pub fn safe(&self) -> i64 {
        (self.bounds.value() - self.always_safe) as i64
    }

    pub fn best(&self) -> Placing {
        self.bounds.best()
    }

    /// Keeps a cut if it is within the budget and the best yet.
    pub fn offer(&self, cut: &Cut, network: &Network<'_>) {
        if let Ok(safe) = u64::try_from(cut.safe)
            && cut.walls.len() <= self.budget
        {
            self.bounds.offer(self.always_safe + safe, || {
                let near = cut.walls.iter().flat_map(|&wall| network.neighbours(wall as usize));
                let sheltered = near.filter(|&cell| cut.is_safe[cell]).map(|cell| cell as u32);
                Placing { walls: cut.walls.clone(), sheltered: sheltered.collect() }
            });
        }
    }

    /// Notes that no placing saves more of the network's cells.
    pub fn prove(&self, safe: i64) {
        self.bounds.prove(self.always_safe + safe as u64);
    }

    pub fn finish(self) -> Incumbent<Placing, u64> {
        self.bounds.finish()
    }
}
