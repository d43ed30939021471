//! Breadth-first search over the terrain, in time linear in the cells that it reaches, or
//! Dijkstra's algorithm where moves have costs.

use std::ops::Range;

use super::terrain::{Spot, Terrain};
use crate::model::Stop;
use crate::model::spread::{NEVER, Role, Tick, TickQueue};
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
    /// The spots that wait for a tick.
    queue: TickQueue<Spot>,
    /// The earliest tick that each spot waits for, or [`NEVER`]. Empty without costs.
    due: Vec<Tick>,
    /// Whether it goes against the moves, and so pays for the spot that it leaves.
    is_backwards: bool,
    /// Where in `order` the starts end.
    starts_end: usize,
    _memory: Reservation<'a>,
}

impl<'a> Flood<'a> {
    pub fn new(terrain: &'a Terrain<'a>, context: &'a Context) -> Result<Self, Stop> {
        let free = terrain.spots(|role| role != Role::Wall).count();
        let bytes_each = if terrain.costs().is_some() { 20 } else { 8 };
        let timed = terrain.costs().map_or(0, <[u32]>::len);
        let bytes = terrain.roles().len() + free * bytes_each + timed * size_of::<Tick>();
        Ok(Self {
            _memory: context.reserve(bytes)?,
            terrain,
            context,
            is_unreached: terrain.roles().iter().map(|&role| role != Role::Wall).collect(),
            order: vec![0; free + 1],
            ring_starts: vec![0],
            ring_ticks: Vec::new(),
            queue: TickQueue::new(0),
            due: vec![NEVER; timed],
            is_backwards: false,
            starts_end: 0,
        })
    }

    /// The flood from the cells of some roles that no wall can stop, as it passes no open cell.
    pub fn unstoppable(
        terrain: &'a Terrain<'a>,
        starts: fn(Role) -> bool,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let mut flood = Self::new(terrain, context)?;
        let open = terrain.spots(|role| role == Role::Open);
        open.for_each(|spot| flood.is_unreached[spot as usize] = false);
        flood.resume(terrain.spots(starts), NEVER)?;
        Ok(flood)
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
        self.forget();
        self.is_backwards = true;
        self.resume([target], last_tick)
    }

    /// Lets [`run_back`](Self::run_back) go on until a later tick.
    pub fn widen(&mut self, last_tick: Tick) -> Result<(), Stop> {
        let Some(costs) = self.terrain.costs() else {
            let [.., first, end] = self.ring_starts[..] else { return Ok(()) };
            self.ring_starts.pop();
            let ticks = last_tick - (self.ring_starts.len() - 1) as Tick;
            return self.spread_from(first as usize, end as usize, ticks);
        };
        self.spread_with_costs(costs, 0..0, last_tick)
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
        self.starts_end = end;
        self.queue.restart(|spot| self.due[spot as usize] = NEVER);
        match self.terrain.costs() {
            None => self.spread_from(first, end, ticks),
            Some(costs) => self.spread_with_costs(costs, first..end, ticks),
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
        self.is_backwards = false;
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

    /// Takes this stretch of `order` as starts, and then what waits in the queue.
    fn spread_with_costs(
        &mut self,
        costs: &[u32],
        mut starts: Range<usize>,
        last_tick: Tick,
    ) -> Result<(), Stop> {
        let (terrain, first, is_backwards) = (self.terrain, starts.start, self.is_backwards);
        // Only a flood that goes backwards is widened later.
        let last_queued = if is_backwards { NEVER } else { last_tick };
        while let Some((tick, spot)) =
            starts.next().map(|place| (0, self.order[place])).or_else(|| self.next_due(last_tick))
        {
            self.settle(spot, tick, self.reached().len() == first);
            self.check_if_due()?;
            for (next, factor) in terrain.timed_moves(spot) {
                if self.is_unreached[next as usize] {
                    let entered = if is_backwards { spot } else { next };
                    let arrival = tick + factor * Tick::from(costs[entered as usize]);
                    if arrival < self.due[next as usize] && arrival <= last_queued {
                        self.due[next as usize] = arrival;
                        self.queue.push(arrival, next);
                    }
                }
            }
        }
        Ok(())
    }

    /// Takes the spot that is reached next, unless that is after `last_tick`.
    #[inline]
    fn next_due(&mut self, last_tick: Tick) -> Option<(Tick, Spot)> {
        loop {
            let (tick, spot) = self.queue.pop_by(last_tick)?;
            if std::mem::take(&mut self.is_unreached[spot as usize]) {
                self.due[spot as usize] = NEVER;
                return Some((tick, spot));
            }
        }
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

    /// The tick of the spot at this place among those [reached](Self::reached).
    pub fn tick_at(&self, place: u32) -> Tick {
        let ring = self.ring_starts.partition_point(|&start| start <= place) - 1;
        self.ring_ticks.get(ring).copied().unwrap_or(ring as Tick)
    }

    /// Whether the spot at this place is a start, in a flood that was not resumed.
    pub fn is_start(&self, place: u32) -> bool {
        (place as usize) < self.starts_end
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
