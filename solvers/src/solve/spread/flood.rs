//! Breadth-first search over the terrain, in time linear in the cells that it reaches, or
//! Dijkstra's algorithm where moves have costs.
//!
//! A move's cost depends only on the cell that it enters, so the first neighbour to be reached is
//! the best way in, and no spot is queued twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::terrain::{Spot, Terrain};
use crate::model::Stop;
use crate::model::spread::{Role, Tick};
use crate::solve::{Context, Reservation};

const SPOTS_BETWEEN_CHECKS: usize = 1 << 16;

/// One spread, kept ring by ring. A *ring* is the spots first reached at one tick.
pub(super) struct Flood<'a> {
    terrain: &'a Terrain<'a>,
    context: &'a Context,
    /// Whether each spot is free and not yet reached.
    is_unreached: Vec<bool>,
    /// The spots in the order reached, and room for one more.
    order: Vec<Spot>,
    /// Where in `order` each ring starts, and where the last one ends.
    ring_starts: Vec<u32>,
    /// The tick of each ring. Without costs that is its number, and this stays empty.
    ring_ticks: Vec<Tick>,
    /// The spots that wait for a tick, which is in the high half.
    queue: BinaryHeap<Reverse<u128>>,
    _memory: Reservation<'a>,
}

impl<'a> Flood<'a> {
    pub fn new(terrain: &'a Terrain<'a>, context: &'a Context) -> Result<Self, Stop> {
        let free = terrain.spots(|role| role != Role::Wall).count();
        let bytes_each = if terrain.costs().is_some() { 20 } else { 8 };
        Ok(Self {
            _memory: context.reserve(terrain.roles().len() + free * bytes_each)?,
            terrain,
            context,
            is_unreached: terrain.roles().iter().map(|&role| role != Role::Wall).collect(),
            order: vec![0; free + 1],
            ring_starts: vec![0],
            ring_ticks: Vec::new(),
            queue: BinaryHeap::new(),
        })
    }

    /// A flood that takes the cells of one more role for walls. It can only be resumed.
    pub fn without(mut self, role: Role) -> Self {
        self.terrain
            .spots(|other| other == role)
            .for_each(|spot| self.is_unreached[spot as usize] = false);
        self
    }

    /// Forgets the last spread, and spreads from `starts` until `last_tick`.
    pub fn run(
        &mut self,
        starts: impl IntoIterator<Item = Spot>,
        last_tick: Tick,
    ) -> Result<(), Stop> {
        self.forget();
        self.resume(starts, last_tick)
    }

    /// Forgets the last spread, and finds the spots from which one would reach `target` by
    /// `last_tick`. A ring's tick is how long it would take.
    pub fn run_back(&mut self, target: Spot, last_tick: Tick) -> Result<(), Stop> {
        let Some(costs) = self.terrain.costs() else { return self.run([target], last_tick) };
        self.forget();
        self.is_unreached[target as usize] = false;
        self.settle(target, 0, true);
        self.wait(target, costs[target as usize].into());
        self.widen(last_tick)
    }

    /// Lets [`run_back`](Self::run_back) go on until a later tick.
    pub fn widen(&mut self, last_tick: Tick) -> Result<(), Stop> {
        let Some(costs) = self.terrain.costs() else {
            let [.., first, end] = self.ring_starts[..] else { return Ok(()) };
            self.ring_starts.pop();
            let ticks = last_tick - (self.ring_starts.len() - 1) as Tick;
            return self.spread_from(first as usize, end as usize, ticks);
        };
        while let Some((tick, spot)) = self.next_due(last_tick) {
            for neighbour in self.terrain.neighbours(spot) {
                if std::mem::take(&mut self.is_unreached[neighbour as usize]) {
                    self.settle(neighbour, tick, false);
                    self.wait(neighbour, tick + Tick::from(costs[neighbour as usize]));
                    self.check_if_due()?;
                }
            }
        }
        Ok(())
    }

    /// Spreads for `ticks` from new starts, through spots that are not yet reached.
    pub fn resume(
        &mut self,
        starts: impl IntoIterator<Item = Spot>,
        ticks: Tick,
    ) -> Result<(), Stop> {
        let first = self.reached().len();
        let mut end = first;
        for start in starts {
            self.order[end] = start;
            end += usize::from(std::mem::take(&mut self.is_unreached[start as usize]));
        }
        match self.terrain.costs() {
            None => self.spread_from(first, end, ticks),
            Some(costs) => self.spread_with_costs(costs, first, end, ticks),
        }
    }

    fn forget(&mut self) {
        let reached = self.reached().len();
        if reached < self.is_unreached.len() / 16 {
            self.order[..reached].iter().for_each(|&spot| self.is_unreached[spot as usize] = true);
        } else {
            let spots = self.is_unreached.iter_mut().zip(self.terrain.roles());
            spots.for_each(|(is_unreached, &role)| *is_unreached = role != Role::Wall);
        }
        self.ring_starts.truncate(1);
        self.ring_ticks.clear();
        self.queue.clear();
    }

    /// Takes this stretch of `order` as the next ring.
    fn spread_from(&mut self, first: usize, end: usize, ticks: Tick) -> Result<(), Stop> {
        let (terrain, moves) = (self.terrain, self.terrain.moves());
        // A known number of moves lets the compiler unroll the inner loop.
        if !terrain.is_regular() {
            self.spread(moves, |spot| terrain.exits(spot), first, end, ticks)
        } else if let Ok(moves) = <[u32; 4]>::try_from(moves) {
            self.spread(moves, |_| u32::MAX, first, end, ticks)
        } else if let Ok(moves) = <[u32; 8]>::try_from(moves) {
            self.spread(moves, |_| u32::MAX, first, end, ticks)
        } else {
            self.spread(moves, |_| u32::MAX, first, end, ticks)
        }
    }

    fn spread(
        &mut self,
        moves: impl AsRef<[u32]>,
        exits_of: impl Fn(Spot) -> u32,
        mut next: usize,
        mut end: usize,
        mut ticks_left: Tick,
    ) -> Result<(), Stop> {
        let (order, is_unreached) = (&mut self.order[..], &mut self.is_unreached[..]);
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
                let mut barred = !exits_of(spot);
                for &step in moves.as_ref() {
                    // Always writing, and keeping only what is new, spares a branch that no
                    // processor can predict. A barred move stays where it is.
                    let neighbour = spot.wrapping_add(if barred & 1 == 0 { step } else { 0 });
                    barred >>= 1;
                    order[end] = neighbour;
                    end += usize::from(std::mem::take(&mut is_unreached[neighbour as usize]));
                }
            }
            next = ring_end;
        }
        Ok(())
    }

    fn spread_with_costs(
        &mut self,
        costs: &[u32],
        first: usize,
        end: usize,
        last_tick: Tick,
    ) -> Result<(), Stop> {
        let mut starts = first..end;
        while let Some((tick, spot)) =
            starts.next().map(|place| (0, self.order[place])).or_else(|| self.next_due(last_tick))
        {
            self.settle(spot, tick, self.reached().len() == first);
            self.check_if_due()?;
            for neighbour in self.terrain.neighbours(spot) {
                let arrival = tick + Tick::from(costs[neighbour as usize]);
                if arrival <= last_tick
                    && std::mem::take(&mut self.is_unreached[neighbour as usize])
                {
                    self.wait(neighbour, arrival);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn wait(&mut self, spot: Spot, tick: Tick) {
        self.queue.push(Reverse(u128::from(tick) << 64 | u128::from(spot)));
    }

    #[inline]
    fn next_due(&mut self, last_tick: Tick) -> Option<(Tick, Spot)> {
        let tick = Some((self.queue.peek()?.0 >> 64) as Tick).filter(|&tick| tick <= last_tick)?;
        Some((tick, self.queue.pop()?.0 as Spot))
    }

    /// Adds a spot to the ring of its tick.
    #[inline]
    fn settle(&mut self, spot: Spot, tick: Tick, is_first: bool) {
        let place = self.reached().len();
        self.order[place] = spot;
        if is_first || self.ring_ticks.last() != Some(&tick) {
            self.ring_ticks.push(tick);
        } else {
            self.ring_starts.pop();
        }
        self.ring_starts.push(place as u32 + 1);
    }

    #[inline]
    fn check_if_due(&self) -> Result<(), Stop> {
        let is_due = self.reached().len().is_multiple_of(SPOTS_BETWEEN_CHECKS);
        if is_due { self.context.check() } else { Ok(()) }
    }

    /// The spots reached, the earliest first.
    #[inline]
    pub fn reached(&self) -> &[Spot] {
        &self.order[..self.ring_starts[self.ring_starts.len() - 1] as usize]
    }

    /// The spots reached after a tick, the earliest first.
    pub fn reached_after(&self, tick: Tick) -> &[Spot] {
        let rings = match self.terrain.costs() {
            None => tick.min(self.ring_starts.len() as Tick) as usize + 1,
            Some(_) => self.ring_ticks.partition_point(|&other| other <= tick),
        };
        self.ring_starts.get(rings).map_or(&[], |&start| &self.reached()[start as usize..])
    }

    /// Each tick at which spots are reached, with those spots.
    pub fn rings(&self) -> impl DoubleEndedIterator<Item = (Tick, &[Spot])> + ExactSizeIterator {
        self.ring_starts.windows(2).enumerate().map(|(ring, ends)| {
            let tick = self.ring_ticks.get(ring).copied().unwrap_or(ring as Tick);
            (tick, &self.order[ends[0] as usize..ends[1] as usize])
        })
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
        self.is_unreached[spot as usize]
    }
}
