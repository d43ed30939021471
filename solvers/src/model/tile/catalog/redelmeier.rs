//! Redelmeier's method, which visits each fixed polyform once and stores none.
//!
//! A shape grows from its first cell in reading order. Each neighbour is offered once: it is either
//! taken, or passed over for good. Here a finished shape is kept only if it is the least of its
//! turns, so the free shapes need no table either.

use rustc_hash::FxHashMap;

use super::family::Family;
use super::polyform::{BoxTurn, Polyform};
use crate::geometry::{Cell, Grid, Lattice, LatticeKind, Size, Symmetry, bounding_box};
use crate::model::tile::Motion;

/// Every connected shape with so many cells, once up to rotation, each in its least turn, in order.
pub(super) fn free_shapes(family: Family, area: usize) -> Vec<Polyform> {
    let reach = 2 * area;
    let layers = if family == Family::Polycubes { area } else { 1 };
    let (page, first) =
        (Size::new(2 * reach, 2 * reach, layers), Cell::new(reach as i32, reach as i32, 0));
    let mut shapes = Vec::new();
    // The first triangle of a shape may point up or down.
    for shift in 0..if family.lattice() == LatticeKind::Triangle { 2 } else { 1 } {
        let mut growth = Growth {
            lattice: Lattice::through(family.lattice(), first + Cell::new(0, shift, 0)),
            area,
            turns: family.turns(Motion::Free),
            box_turns: FxHashMap::default(),
            is_offered: Grid::new(page, page.cells().map(|cell| cell <= first).collect()),
            offered: vec![first],
            cells: Vec::new(),
            shapes: &mut shapes,
        };
        growth.grow(0);
    }
    shapes.sort_unstable();
    shapes
}

struct Growth<'a> {
    lattice: Lattice,
    area: usize,
    turns: Vec<Symmetry>,
    /// Those of the turns that keep a box of each size, the identity first.
    box_turns: FxHashMap<Size, Vec<BoxTurn>>,
    /// The places before the first cell count as offered.
    is_offered: Grid<bool>,
    offered: Vec<Cell>,
    cells: Vec<Cell>,
    shapes: &'a mut Vec<Polyform>,
}

impl Growth<'_> {
    /// Takes each of the offered cells from an index on, having passed over those before it.
    fn grow(&mut self, first_untried: usize) {
        let end = self.offered.len();
        for index in first_untried..end {
            let cell = self.offered[index];
            self.cells.push(cell);
            if self.cells.len() == self.area {
                let shape = self.least_turn();
                self.shapes.extend(shape);
            } else {
                for next in self.lattice.neighbours(cell) {
                    if self.is_offered.get(next) == Some(false) {
                        self.is_offered[next] = true;
                        self.offered.push(next);
                    }
                }
                self.grow(index + 1);
                self.offered.drain(end..).for_each(|next| self.is_offered[next] = false);
            }
            self.cells.pop();
        }
    }

    /// The shape so far, if no turn of it comes before it.
    fn least_turn(&mut self) -> Option<Polyform> {
        let (lattice, cells) = (self.lattice, &self.cells);
        if !lattice.is_square() {
            let image =
                |turn| Polyform::new(lattice, cells.iter().map(|&cell| lattice.apply(turn, cell)));
            let shape = image(Symmetry::IDENTITY);
            return self.turns.iter().all(|&turn| image(turn) >= shape).then_some(shape);
        }
        let (corner, size) = bounding_box(cells.iter().copied())?;
        if size.layers > size.rows || size.rows > size.columns {
            return None;
        }
        let turns = self.box_turns.entry(size).or_insert_with(|| {
            self.turns.iter().filter_map(|&turn| BoxTurn::new(size, turn)).collect()
        });
        let bits = turns[0].bits(cells, corner);
        let is_least = turns[1..].iter().all(|turn| turn.bits(cells, corner) <= bits);
        is_least.then(|| Polyform::in_box(size, bits, lattice))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_shapes_are_those_that_grow_from_the_smaller_ones() {
        for family in Family::ALL {
            let turns = family.turns(Motion::Free);
            for area in 2..=6 {
                let mut grown = BTreeSet::new();
                for smaller in free_shapes(family, area - 1).iter().map(|shape| shape.shape()) {
                    let around = smaller.cells().flat_map(|it| smaller.lattice().neighbours(it));
                    let may_be = |cell: &Cell| family == Family::Polycubes || cell.layer == 0;
                    for added in around.filter(may_be).filter(|&cell| !smaller.contains(cell)) {
                        let cells = smaller.cells().chain([added]);
                        grown.insert(Polyform::new(smaller.lattice(), cells).canonical(&turns));
                    }
                }
                assert_eq!(free_shapes(family, area), Vec::from_iter(grown), "{family:?} {area}");
            }
        }
    }
}
