//! Where one move leads.

use std::collections::VecDeque;

use super::{Model, Moves, Role, Tick};
use crate::geometry::{Cell, Grid, Size};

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
    pub fn largest_region<E>(
        &self,
        mut go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Grid<bool>, E> {
        let mut is_seen = Grid::filled(self.size(), false);
        let mut largest: Option<(usize, Cell)> = None;
        for first in self.is_free.cells_with(true) {
            if !is_seen[first] {
                let area = self.fill(first, &mut is_seen, &mut go_on)?;
                largest = largest.filter(|&(most, _)| most >= area).or(Some((area, first)));
            }
        }
        let mut region = Grid::filled(self.size(), false);
        if let Some((_, first)) = largest {
            self.fill(first, &mut region, &mut go_on)?;
        }
        Ok(region)
    }

    /// Marks the region of a cell, and counts it.
    fn fill<E>(
        &self,
        first: Cell,
        marks: &mut Grid<bool>,
        mut go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<usize, E> {
        let (mut queue, mut area) = (VecDeque::from([first]), 0);
        marks[first] = true;
        while let Some(cell) = queue.pop_front() {
            go_on()?;
            area += 1;
            let is_new = |&next: &Cell| !std::mem::replace(&mut marks[next], true);
            queue.extend(self.neighbours(cell).filter(is_new));
        }
        Ok(area)
    }
}
