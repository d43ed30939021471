//! Breadth-first search over the terrain, in time linear in the cells that it reaches.

use super::terrain::{Spot, Terrain};
use crate::model::Stop;
use crate::model::spread::Role;
use crate::solve::{Context, Reservation};

const SPOTS_BETWEEN_CHECKS: usize = 1 << 16;

/// One spread, kept ring by ring. A *ring* is the spots first reached at one tick.
pub(super) struct Flood<'a> {
    terrain: &'a Terrain<'a>,
    context: &'a Context,
    /// Whether each spot is free and not yet reached.
    is_dry: Vec<bool>,
    /// The spots in the order reached, and room for one more.
    order: Vec<Spot>,
    /// Where in `order` each ring starts, and where the last one ends.
    ring_starts: Vec<u32>,
    _memory: Reservation<'a>,
}

impl<'a> Flood<'a> {
    pub fn new(terrain: &'a Terrain<'a>, context: &'a Context) -> Result<Self, Stop> {
        let free = terrain.spots(|role| role != Role::Wall).count();
        let _memory = context.reserve(terrain.roles().len() + 2 * free * size_of::<u32>())?;
        let is_dry = terrain.roles().iter().map(|&role| role != Role::Wall).collect();
        let order = vec![0; free + 1];
        Ok(Self { terrain, context, is_dry, order, ring_starts: vec![0], _memory })
    }

    /// Forgets the last spread, and spreads from `starts` until `last_tick`.
    pub fn run(
        &mut self,
        starts: impl IntoIterator<Item = Spot>,
        last_tick: u32,
    ) -> Result<(), Stop> {
        let reached = self.reached().len();
        if reached < self.is_dry.len() / 16 {
            self.order[..reached].iter().for_each(|&spot| self.is_dry[spot as usize] = true);
        } else {
            let spots = self.is_dry.iter_mut().zip(self.terrain.roles());
            spots.for_each(|(is_dry, &role)| *is_dry = role != Role::Wall);
        }
        self.ring_starts.truncate(1);
        self.resume(starts, last_tick)
    }

    /// Spreads for `ticks` more from new starts, through spots that are not yet reached.
    pub fn resume(
        &mut self,
        starts: impl IntoIterator<Item = Spot>,
        ticks: u32,
    ) -> Result<(), Stop> {
        let first = self.reached().len();
        let mut end = first;
        for start in starts {
            self.order[end] = start;
            end += usize::from(std::mem::take(&mut self.is_dry[start as usize]));
        }
        self.spread_from(first, end, ticks)
    }

    /// Lets the spread go on from its last ring for `ticks` more.
    pub fn widen(&mut self, ticks: u32) -> Result<(), Stop> {
        let [.., first, end] = self.ring_starts[..] else { return Ok(()) };
        self.ring_starts.pop();
        self.spread_from(first as usize, end as usize, ticks)
    }

    /// Takes this stretch of `order` as the next ring.
    fn spread_from(&mut self, first: usize, end: usize, ticks: u32) -> Result<(), Stop> {
        let moves = self.terrain.moves();
        // A known number of moves lets the compiler unroll the inner loop.
        if let Ok(moves) = <[u32; 4]>::try_from(moves) {
            self.spread(moves, first, end, ticks)
        } else if let Ok(moves) = <[u32; 8]>::try_from(moves) {
            self.spread(moves, first, end, ticks)
        } else {
            self.spread(moves, first, end, ticks)
        }
    }

    fn spread(
        &mut self,
        moves: impl AsRef<[u32]>,
        mut next: usize,
        mut end: usize,
        mut ticks_left: u32,
    ) -> Result<(), Stop> {
        let (order, is_dry) = (&mut self.order[..], &mut self.is_dry[..]);
        while next < end {
            let ring_end = end;
            self.ring_starts.push(ring_end as u32);
            if ticks_left == 0 {
                break;
            }
            ticks_left -= 1;
            for place in next..ring_end {
                if place % SPOTS_BETWEEN_CHECKS == SPOTS_BETWEEN_CHECKS - 1 {
                    self.context.check()?;
                }
                let spot = order[place];
                for &step in moves.as_ref() {
                    // Always writing, and keeping only what was dry, spares a branch that no
                    // processor can predict.
                    let neighbour = spot.wrapping_add(step);
                    order[end] = neighbour;
                    end += usize::from(std::mem::take(&mut is_dry[neighbour as usize]));
                }
            }
            next = ring_end;
        }
        Ok(())
    }

    /// The spots reached, the earliest first.
    pub fn reached(&self) -> &[Spot] {
        &self.order[..self.ring_starts[self.ring_starts.len() - 1] as usize]
    }

    /// The spots reached after a tick, the earliest first.
    pub fn reached_after(&self, tick: u32) -> &[Spot] {
        let start = self.ring_starts.get(tick as usize + 1);
        start.map_or(&[], |&start| &self.reached()[start as usize..])
    }

    /// The spots reached at each tick.
    pub fn rings(&self) -> impl DoubleEndedIterator<Item = &[Spot]> + ExactSizeIterator {
        self.ring_starts.windows(2).map(|ends| &self.order[ends[0] as usize..ends[1] as usize])
    }

    /// Sets the mark of each spot reached.
    pub fn mark(&self, marks: &mut [bool]) {
        self.reached().iter().for_each(|&spot| marks[spot as usize] = true);
    }

    pub fn is_everywhere(&self) -> bool {
        self.reached().len() + 1 == self.order.len()
    }

    /// Whether a spot is free and was not reached.
    pub fn missed(&self, spot: Spot) -> bool {
        self.is_dry[spot as usize]
    }
}
