//! When the spread reaches each cell.

use std::collections::VecDeque;

use super::graph::{Move, MoveGraph, Visits};
use super::queue::TickQueue;
use crate::geometry::{Cell, Grid, Size};
use crate::model::Stop;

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
    pub(super) fn breadth_first(
        graph: &MoveGraph,
        starts: impl Iterator<Item = Cell>,
        mut visits: Visits,
    ) -> Result<Self, Stop> {
        let size = graph.size();
        let mut ticks = vec![u32::MAX; size.volume()];
        let mut queue: VecDeque<Cell> = starts.collect();
        queue.iter().for_each(|&start| ticks[size.index(start)] = 0);
        while let Some(cell) = queue.pop_front() {
            visits.count()?;
            let tick = ticks[size.index(cell)] + 1;
            for Move { end, index, .. } in graph.moves(cell) {
                if ticks[index] == u32::MAX {
                    ticks[index] = tick;
                    queue.push_back(end);
                }
            }
        }
        Ok(Self::Short(Grid::new(size, ticks)))
    }

    /// Dijkstra's algorithm. A cell whose tick falls joins the queue again, so the ticks are right
    /// in whatever order that gives its entries.
    pub(super) fn cheapest_first(
        graph: &MoveGraph,
        costs: &[u32],
        mut queue: TickQueue<Cell>,
        starts: impl Iterator<Item = Cell>,
        mut visits: Visits,
    ) -> Result<Self, Stop> {
        let size = graph.size();
        let mut ticks = vec![NEVER; size.volume()];
        for start in starts {
            ticks[size.index(start)] = 0;
            queue.push(0, start);
        }
        while let Some((now, cell)) = queue.pop() {
            visits.count()?;
            if ticks[size.index(cell)] < now {
                continue;
            }
            for Move { end, index, factor } in graph.moves(cell) {
                let tick = now + Tick::from(costs[index]) * factor;
                if tick < ticks[index] {
                    ticks[index] = tick;
                    queue.push(tick, end);
                }
            }
        }
        Ok(Self::Long(Grid::new(size, ticks)))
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
