//! Kasteleyn's method: with the right signs, the perfect matchings of a planar graph are the terms
//! of a Pfaffian, whose square is a determinant.
//!
//! The signs need no search for faces here. All three lattices lie in rows, with edges along a row
//! or to the next one. An edge along a row points right, and one between rows points down or up as
//! its upper cell is odd or even in reading order. Then each face has an odd number of clockwise
//! edges. Walls are not counted in that order, which puts the signs right around every hole.

use num_bigint::BigUint;

use super::super::exact_cover::ExactCover;
use super::determinant::{Row, magnitude};
use crate::geometry::LatticeKind;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;

/// The number of tilings of a problem that [`suits`](super::suits), if the board is flat, every
/// cell is required and the two cells of a piece are neighbours.
pub(in super::super) fn count(
    problem: &ExactCover<'_>,
    context: &Context,
) -> Result<Option<BigUint>, Stop> {
    let (board, lattice) = (&problem.board, problem.model.lattice());
    let edges = (0..problem.placement_count()).map(|placement| problem.cells(placement));
    let is_short = |cells: &[u32]| {
        lattice.neighbours(board.cell(cells[0])).any(|next| next == board.cell(cells[1]))
    };
    if board.size.layers > 1 || !board.is_all_required() || !edges.clone().all(is_short) {
        return Ok(None);
    }
    let _memory = context.reserve(128 * board.cell_count() as usize + 16 * edges.len())?;
    let mut by_reading: Vec<u32> = (0..board.cell_count()).collect();
    sort_by_key(&mut by_reading, |&cell| board.cell(cell));
    let mut is_odd = vec![false; by_reading.len()];
    by_reading.iter().skip(1).step_by(2).for_each(|&cell| is_odd[cell as usize] = true);

    // Where every edge joins a dark cell to a light one, a quarter of the matrix gives the Pfaffian.
    let is_bipartite = lattice.kind() != LatticeKind::Hex;
    let is_dark =
        |cell: u32| is_bipartite && (board.cell(cell).row ^ board.cell(cell).column) & 1 == 1;
    let (mut sizes, mut places) = ([0, 0], Vec::new());
    for side in (0..board.cell_count()).map(is_dark).map(usize::from) {
        places.push(sizes[side]);
        sizes[side] += 1;
    }
    if is_bipartite && sizes[0] != sizes[1] {
        return Ok(Some(BigUint::ZERO));
    }
    let (mut rows, mut pace) = (vec![Row::new(); sizes[0] as usize], Pace::new(context));
    for (from, to) in edges.flat_map(|cells| [(cells[0], cells[1]), (cells[1], cells[0])]) {
        pace.step(4)?;
        let (one, other) = (board.cell(from), board.cell(to));
        let first = if one < other { from } else { to };
        let is_flipped = one.row != other.row && is_odd[first as usize];
        let sign = if (first == from) == is_flipped { -1 } else { 1 };
        if !is_dark(from) {
            let (row, column) = (&mut rows[places[from as usize] as usize], places[to as usize]);
            match row.iter_mut().find(|(other, _)| *other == column) {
                Some((_, entry)) => *entry += sign,
                None => row.push((column, sign)),
            }
        }
    }
    let determinant = magnitude(&rows, context)?;
    Ok(Some(if is_bipartite { determinant } else { determinant.sqrt() }))
}
