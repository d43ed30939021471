//! Which polycubes have a surface that a net can fold onto.

use std::collections::VecDeque;

use super::{Cell, Direction, Grid, Shape};

/// Why a polycube's surface is not one sheet without pinches. Cells count within the shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// These two cubes are in different parts.
    Disconnected(Cell, Cell),
    /// This empty cell is sealed inside.
    Hollow(Cell),
    /// The surface touches itself along the edge between these two cubes.
    PinchedEdge(Cell, Cell),
    /// The surface touches itself at a corner of this cube.
    PinchedCorner(Cell),
}

/// The number of unit squares on the solid's surface, or its first flaw.
pub fn surface_area(solid: &Shape) -> Result<usize, Flaw> {
    let first = solid.cells().next().unwrap_or_default();
    if let Some(stray) = first_unreached(solid, true, [first]) {
        return Err(Flaw::Disconnected(first, stray));
    }
    let size = solid.size();
    let pinch_at = |cell| pinched_edge(solid, cell).or_else(|| pinched_corner(solid, cell));
    if let Some(pinch) = size.cells().find_map(pinch_at) {
        return Err(pinch);
    }
    let rim = size.cells().filter(|&cell| neighbours(cell).any(|next| !size.contains(next)));
    if let Some(sealed) = first_unreached(solid, false, rim) {
        return Err(Flaw::Hollow(sealed));
    }
    Ok(solid.cells().flat_map(neighbours).filter(|&next| !solid.contains(next)).count())
}

fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.into_iter().map(move |direction| cell + direction.step())
}

/// The first solid cell, or the first empty one, that no path of its like joins to a start.
fn first_unreached(
    solid: &Shape,
    is_solid: bool,
    starts: impl IntoIterator<Item = Cell>,
) -> Option<Cell> {
    let is_alike = solid.size().cells().map(|cell| solid.contains(cell) == is_solid);
    let mut unreached = Grid::new(solid.size(), is_alike.collect());
    let mut queue = VecDeque::new();
    let mut reach = |cell: Cell, queue: &mut VecDeque<Cell>| {
        if unreached.get(cell) == Some(true) {
            unreached[cell] = false;
            queue.push_back(cell);
        }
    };
    for start in starts {
        reach(start, &mut queue);
        while let Some(cell) = queue.pop_front() {
            neighbours(cell).for_each(|next| reach(next, &mut queue));
        }
    }
    unreached.cells_with(true).next()
}

const AXES: [Cell; 3] = [Cell::new(1, 0, 0), Cell::new(0, 1, 0), Cell::new(0, 0, 1)];

/// Looks for a chequered 2 x 2 block that starts at the cell.
fn pinched_edge(solid: &Shape, cell: Cell) -> Option<Flaw> {
    (0..3).find_map(|axis| {
        let (along, across) = (AXES[axis], AXES[(axis + 1) % 3]);
        let ring = [cell, cell + along, cell + along + across, cell + across];
        match ring.map(|cell| solid.contains(cell)) {
            [true, false, true, false] => Some(Flaw::PinchedEdge(ring[0], ring[2])),
            [false, true, false, true] => Some(Flaw::PinchedEdge(ring[1], ring[3])),
            _ => None,
        }
    })
}

/// Looks for a 2 x 2 x 2 block that starts at the cell, in which two opposite cells differ from
/// the other six. Every other pinch at a corner includes a pinched edge.
fn pinched_corner(solid: &Shape, cell: Cell) -> Option<Flaw> {
    let member = |index: u32| cell + Cell::from_array([0, 1, 2].map(|at| (index >> at & 1) as i32));
    let block = (0..8).fold(0u8, |bits, at| bits | u8::from(solid.contains(member(at))) << at);
    let is_opposite_pair = |bits: u8| bits.count_ones() == 2 && bits == bits.reverse_bits();
    (is_opposite_pair(block) || is_opposite_pair(!block))
        .then(|| Flaw::PinchedCorner(member(block.trailing_zeros())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area(picture: &str) -> Result<usize, Flaw> {
        surface_area(&Shape::drawn(picture))
    }

    #[test]
    fn sound_solids_have_an_area() {
        assert_eq!(area("#"), Ok(6));
        assert_eq!(area("##/#."), Ok(14));
        assert_eq!(area("###/#.#/###"), Ok(32));
        assert_eq!(area("###/###/###|###/#.#/###"), Ok(46));
    }

    #[test]
    fn each_flaw_has_a_witness() {
        let cell = Cell::new;
        assert_eq!(area("#./.#"), Err(Flaw::Disconnected(cell(0, 0, 0), cell(1, 1, 0))));
        assert_eq!(area("##/##|#./.#"), Err(Flaw::PinchedEdge(cell(0, 0, 1), cell(1, 1, 1))));
        assert_eq!(area(".#/##|##/#."), Err(Flaw::PinchedCorner(cell(1, 0, 0))));
        assert_eq!(area("###/###/###|###/#.#/###|###/###/###"), Err(Flaw::Hollow(cell(1, 1, 1))));
    }

    #[test]
    fn two_cubes_may_not_meet_at_a_corner_alone() {
        let looped = "###/#../...|..#/..#/.##";
        assert_eq!(area(looped), Err(Flaw::PinchedCorner(Cell::new(1, 0, 0))));
    }
}
