//! Where one move leads.

use std::collections::VecDeque;

use super::{Model, Moves, Role, Tick};
use crate::geometry::{Cell, Grid, Size};
use crate::model::Stop;

const CELLS_BETWEEN_CHECKS: usize = 1 << 12;

/// Hears of so many more cells that a flood has visited, and says whether to go on.
pub(crate) type GoOn<'a> = dyn FnMut(usize) -> Result<(), Stop> + 'a;

/// Counts the cells of a flood, and every few thousand asks whether to go on.
pub(super) struct Visits<'a> {
    unchecked: usize,
    go_on: &'a mut GoOn<'a>,
}

impl<'a> Visits<'a> {
    pub fn new(go_on: &'a mut GoOn<'a>) -> Self {
        Self { unchecked: 0, go_on }
    }

    #[inline]
    pub fn count(&mut self) -> Result<(), Stop> {
        self.unchecked = (self.unchecked + 1) % CELLS_BETWEEN_CHECKS;
        if self.unchecked == 0 { (self.go_on)(CELLS_BETWEEN_CHECKS) } else { Ok(()) }
    }
}

/// The cells that are no walls, and the moves between them.
pub(super) struct MoveGraph {
    is_free: Grid<bool>,
    steps: [Vec<Step>; 2],
    avoids_corners: bool,
}

struct Step {
    offset: Cell,
    /// What it adds to a cell's number.
    stride: isize,
    factor: Tick,
}

pub(super) struct Move {
    pub end: Cell,
    /// The number of that cell.
    pub index: usize,
    /// What its cost is multiplied by.
    pub factor: Tick,
}

impl MoveGraph {
    pub fn new(model: &Model, new_walls: &[Cell]) -> Self {
        let (map, moves) = (model.map(), model.rules().moves);
        let mut is_free = map.map(|role| role != Role::Wall);
        new_walls.iter().for_each(|&wall| is_free[wall] = false);
        let avoids_corners = moves == Moves::KingWithoutCorners;
        let [rows, columns, _] = map.size().to_array().map(|extent| extent as isize);
        let step = |offset: Cell| {
            let [row, column, layer] = offset.to_array().map(|along| along as isize);
            let stride = (layer * rows + row) * columns + column;
            Step { offset, stride, factor: model.factor(offset) }
        };
        let steps = moves.steps_on(model.footprint().lattice(), map.size());
        let steps = steps.map(|offsets| offsets.into_iter().map(step).collect());
        Self { is_free, steps, avoids_corners }
    }

    pub fn size(&self) -> Size {
        self.is_free.size()
    }

    #[inline]
    pub fn moves(&self, cell: Cell) -> impl Iterator<Item = Move> {
        let (size, is_free) = (self.size(), self.is_free.values());
        let start = size.index(cell);
        let moves = self.steps[Moves::parity(cell)].iter().map(move |step| Move {
            end: cell + step.offset,
            index: start.wrapping_add_signed(step.stride),
            factor: step.factor,
        });
        moves.filter(move |&Move { end, index, .. }| {
            size.contains(end)
                && is_free[index]
                && (!self.avoids_corners || self.is_block_free(cell, end))
        })
    }

    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.moves(cell).map(|it| it.end)
    }

    fn is_block_free(&self, one: Cell, other: Cell) -> bool {
        [one.layer, other.layer].into_iter().all(|layer| {
            [one.row, other.row].into_iter().all(|row| {
                self.is_free[Cell::new(row, one.column, layer)]
                    && self.is_free[Cell::new(row, other.column, layer)]
            })
        })
    }

    /// Whether each cell is in the largest connected region, or of equals the first.
    pub fn largest_region(&self, go_on: &mut GoOn<'_>) -> Result<Grid<bool>, Stop> {
        let visits = &mut Visits::new(go_on);
        let mut is_seen = Grid::filled(self.size(), false);
        let mut largest: Option<(usize, Cell)> = None;
        for first in self.is_free.cells_with(true) {
            if !is_seen[first] {
                let area = self.fill(first, &mut is_seen, visits)?;
                largest = largest.filter(|&(most, _)| most >= area).or(Some((area, first)));
            }
        }
        let mut region = Grid::filled(self.size(), false);
        if let Some((_, first)) = largest {
            self.fill(first, &mut region, visits)?;
        }
        Ok(region)
    }

    /// Marks the region of a cell, and counts it.
    fn fill(
        &self,
        first: Cell,
        marks: &mut Grid<bool>,
        visits: &mut Visits,
    ) -> Result<usize, Stop> {
        let (mut queue, mut area) = (VecDeque::from([first]), 0);
        marks[first] = true;
        while let Some(cell) = queue.pop_front() {
            visits.count()?;
            area += 1;
            let is_new = |&next: &Cell| !std::mem::replace(&mut marks[next], true);
            queue.extend(self.neighbours(cell).filter(is_new));
        }
        Ok(area)
    }
}
