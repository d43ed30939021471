//! When the spread reaches each cell.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::graph::MoveGraph;
use crate::geometry::{Cell, Grid, Size};

/// A time, in units of the model's [last decimal place](super::Model::tick_places).
pub type Tick = u64;

/// The tick of a cell that the spread never reaches.
pub const NEVER: Tick = Tick::MAX;

/// The nearest source of such a cell.
pub const NO_SOURCE: u32 = u32::MAX;

/// The tick of each cell, or [`NEVER`].
#[derive(Debug, PartialEq)]
pub enum Ticks {
    /// Without costs, half the memory is enough.
    Short(Grid<u32>),
    Long(Grid<Tick>),
}

impl Ticks {
    pub(super) fn breadth_first<E>(
        graph: &MoveGraph,
        starts: impl Iterator<Item = Cell>,
        mut go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut ticks = Grid::filled(graph.size(), u32::MAX);
        let mut queue: VecDeque<Cell> = starts.collect();
        queue.iter().for_each(|&start| ticks[start] = 0);
        while let Some(cell) = queue.pop_front() {
            go_on()?;
            let tick = ticks[cell] + 1;
            graph.neighbours(cell).for_each(|next| {
                if ticks[next] == u32::MAX {
                    ticks[next] = tick;
                    queue.push_back(next);
                }
            });
        }
        Ok(Self::Short(ticks))
    }

    /// Dijkstra's algorithm.
    pub(super) fn cheapest_first<E>(
        graph: &MoveGraph,
        costs: &Grid<u32>,
        factor: impl Fn(Cell) -> Tick,
        starts: impl Iterator<Item = Cell>,
        mut go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E> {
        let size = graph.size();
        let entry = |tick: Tick, cell| Reverse(u128::from(tick) << 64 | size.index(cell) as u128);
        let mut ticks = Grid::filled(size, NEVER);
        let mut queue: BinaryHeap<_> =
            starts.inspect(|&start| ticks[start] = 0).map(|start| entry(0, start)).collect();
        while let Some(Reverse(first)) = queue.pop() {
            go_on()?;
            let cell = size.cell(first as u64 as usize);
            let now = ticks[cell];
            if now < (first >> 64) as Tick {
                continue;
            }
            graph.neighbours(cell).for_each(|next| {
                let tick = now + Tick::from(costs[next]) * factor(next - cell);
                if tick < ticks[next] {
                    ticks[next] = tick;
                    queue.push(entry(tick, next));
                }
            });
        }
        Ok(Self::Long(ticks))
    }

    /// Each start in turn claims the cells that it reaches by moves which lose no time.
    pub(super) fn nearest(
        &self,
        graph: &MoveGraph,
        starts: &[Cell],
        move_time: impl Fn(Cell, Cell) -> Tick,
    ) -> Grid<u32> {
        let (mut nearest, mut waiting) = (Grid::filled(self.size(), NO_SOURCE), Vec::new());
        (0..).zip(starts).for_each(|(number, &start)| nearest[start] = number);
        for (number, &start) in (0..).zip(starts) {
            waiting.push(start);
            while let Some(cell) = waiting.pop() {
                let now = self.of(cell);
                graph.neighbours(cell).for_each(|next| {
                    if nearest[next] == NO_SOURCE && self.of(next) == now + move_time(cell, next) {
                        nearest[next] = number;
                        waiting.push(next);
                    }
                });
            }
        }
        nearest
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Short(ticks) => ticks.size(),
            Self::Long(ticks) => ticks.size(),
        }
    }

    /// The tick of the cell with this number.
    #[inline]
    pub fn at(&self, index: usize) -> Tick {
        match self {
            Self::Short(ticks) if ticks.values()[index] == u32::MAX => NEVER,
            Self::Short(ticks) => ticks.values()[index].into(),
            Self::Long(ticks) => ticks.values()[index],
        }
    }

    pub fn of(&self, cell: Cell) -> Tick {
        self.at(self.size().index(cell))
    }

    /// The ticks in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Tick> + Clone {
        (0..self.size().volume()).map(|index| self.at(index))
    }
}
