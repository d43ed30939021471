//! Checks a folding by coordinates alone, with none of the solvers' geometry.
//!
//! The squares must lie on different faces of the solid, and be as many as its faces. Each edge
//! must have a partner, the other edge of its seam or else of the square beside it, that lies on
//! the same two points in space. And the squares must hang together without the seams.

use rustc_hash::FxHashSet;

use super::pace::Pace;
use crate::geometry::{Cell, Direction, Shape};
use crate::model::Stop;
use crate::model::fold::{Edge, Face, Folding};
use crate::solve::Context;

/// The solid is the polycube if there is one, and else the box of the folding's size.
pub(super) fn verify(
    folding: &Folding,
    polycube: Option<&Shape>,
    may_be_cut: bool,
    context: &Context,
) -> Result<(), Stop> {
    let mut pace = Pace::new(context);
    require(folding.faces.is_sorted_by(|first, second| first.cell < second.cell))?;
    covers_the_solid(folding, polycube, &mut pace)?;
    let find = |cell: Cell| folding.faces.binary_search_by_key(&cell, |face| face.cell).ok();
    let meet = |[first, second]: [(usize, Direction); 2]| {
        let [start, end] = ends(folding, first);
        require(first != second && ends(folding, second) == [end, start])
    };
    let mut glued = vec![[false; 4]; folding.faces.len()];
    for seam in &folding.seams {
        pace.step()?;
        let mut glue = |Edge { cell, side }: Edge| {
            let square = find(cell).ok_or(Stop::Unverified)?;
            require(may_be_cut || find(cell + side.step()).is_none())?;
            require(!std::mem::replace(&mut glued[square][side as usize], true))?;
            Ok((square, side))
        };
        meet([glue(seam[0])?, glue(seam[1])?])?;
    }
    let mut is_reached = vec![false; folding.faces.len()];
    let mut pending = std::collections::VecDeque::from([0]);
    is_reached[0] = true;
    while let Some(square) = pending.pop_front() {
        pace.step()?;
        for side in Direction::FLAT.into_iter().filter(|&side| !glued[square][side as usize]) {
            let next = find(folding.faces[square].cell + side.step()).ok_or(Stop::Unverified)?;
            require(!glued[next][side.opposite() as usize])?;
            meet([(square, side), (next, side.opposite())])?;
            if !std::mem::replace(&mut is_reached[next], true) {
                pending.push_back(next);
            }
        }
    }
    require(!is_reached.contains(&false))
}

fn covers_the_solid(
    folding: &Folding,
    polycube: Option<&Shape>,
    pace: &mut Pace,
) -> Result<(), Stop> {
    let is_solid =
        |cube| polycube.map_or(folding.size.contains(cube), |shape| shape.contains(cube));
    let [rows, columns, layers] = folding.size.to_array();
    let area = polycube.map_or(2 * (rows * columns + columns * layers + layers * rows), |shape| {
        let beside = shape.cells().flat_map(|cube| Direction::ALL.map(|side| cube + side.step()));
        beside.filter(|&cell| !is_solid(cell)).count()
    });
    let mut covered = FxHashSet::with_capacity_and_hasher(folding.faces.len(), Default::default());
    for &Face { cube, side, top, .. } in &folding.faces {
        pace.step()?;
        require(is_solid(cube) && !is_solid(cube + side.step()))?;
        require(
            top != side && top != side.opposite() && covered.insert(cube + cube + side.step()),
        )?;
    }
    require(covered.len() == area)
}

/// Where an edge starts and ends, going clockwise round its printed square, in half cells.
fn ends(folding: &Folding, (square, edge): (usize, Direction)) -> [Cell; 2] {
    let Face { cube, side, top, .. } = folding.faces[square];
    let reader = if folding.printed_side_out { side } else { side.opposite() };
    let ([a, b, c], [x, y, z]) = (top.step().to_array(), reader.step().to_array());
    let (top, right) = (top.step(), Cell::new(b * z - c * y, c * x - a * z, a * y - b * x));
    let corners = [top - right, top + right, right - top, -top - right];
    [0, 1].map(|end| cube + cube + side.step() + corners[(edge as usize + end) % 4])
}

fn require(holds: bool) -> Result<(), Stop> {
    if holds { Ok(()) } else { Err(Stop::Unverified) }
}
