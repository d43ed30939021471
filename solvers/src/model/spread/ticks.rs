//! When the spread reaches each cell.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::graph::MoveGraph;
use crate::geometry::{Cell, Grid, Size};

pub type Tick = u64;

/// The tick of a cell that the spread never reaches.
pub const NEVER: Tick = Tick::MAX;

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
            for next in graph.neighbours(cell) {
                let tick = ticks[cell] + Tick::from(costs[next]);
                if tick < ticks[next] {
                    ticks[next] = tick;
                    queue.push(entry(tick, next));
                }
            }
        }
        Ok(Self::Long(ticks))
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
