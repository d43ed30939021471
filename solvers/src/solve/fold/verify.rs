//! Checks a folding by coordinates alone, with none of the solvers' geometry.
//!
//! The squares must lie on different faces of the solid, and be as many as its faces. Each edge
//! must have a partner, the other edge of its seam or else of the square beside it, that lies on
//! the same two points in space, unless it is on the rim of an open box. And the squares must hang
//! together without the seams.

use rustc_hash::FxHashSet;

use crate::geometry::{Cell, Direction, Shape};
use crate::model::Stop;
use crate::model::fold::{Edge, Face, Folding};
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::union_find::root;

/// What a folding must be.
#[derive(Clone, Copy, Default)]
pub(super) struct Demands<'a> {
    /// Without it, the solid is the box of the folding's size.
    pub polycube: Option<&'a Shape>,
    pub is_open: bool,
    pub keeps_facets: bool,
    pub may_be_cut: bool,
}

pub(super) fn verify(folding: &Folding, demands: Demands, context: &Context) -> Result<(), Stop> {
    let mut pace = Pace::new(context);
    require(folding.faces.is_sorted_by(|first, second| first.cell < second.cell))?;
    covers_the_solid(folding, demands, &mut pace)?;
    let glued = glue_seams(folding, demands, &mut pace)?;
    is_connected(folding, &glued, &mut pace)
}

/// Checks the seams and the rim, and gives the edges of each square that are in either.
fn glue_seams(
    folding: &Folding,
    demands: Demands,
    pace: &mut Pace,
) -> Result<Vec<[bool; 4]>, Stop> {
    let find = |cell: Cell| folding.faces.binary_search_by_key(&cell, |face| face.cell).ok();
    let mut glued = vec![[false; 4]; folding.faces.len()];
    let mut glue = |Edge { cell, side }: Edge| {
        pace.step(1)?;
        let square = find(cell).ok_or(Stop::Unverified)?;
        require(demands.may_be_cut || find(cell + side.step()).is_none())?;
        require(!std::mem::replace(&mut glued[square][side as usize], true))?;
        Ok::<_, Stop>((square, side))
    };
    for seam in &folding.seams {
        let (first, second) = (glue(seam[0])?, glue(seam[1])?);
        meet(folding, first, second)?;
        require(
            !demands.keeps_facets || folding.faces[first.0].side != folding.faces[second.0].side,
        )?;
    }
    let top = 2 * folding.size.layers as i32 - 1;
    for &edge in &folding.rim {
        require(demands.is_open && ends(folding, glue(edge)?).iter().all(|end| end.layer == top))?;
    }
    Ok(glued)
}

/// Checks that all other edges are joins, which hold the squares together.
fn is_connected(folding: &Folding, glued: &[[bool; 4]], pace: &mut Pace) -> Result<(), Stop> {
    let faces = &folding.faces;
    let mut links: Vec<u32> = (0..faces.len() as u32).collect();
    let (mut joins, mut parts) = (0, faces.len());
    for side in [Direction::East, Direction::South] {
        let mut next = 0;
        for square in (0..faces.len()).filter(|&square| !glued[square][side as usize]) {
            pace.step(1)?;
            let beside = faces[square].cell + side.step();
            next += faces[next..]
                .iter()
                .position(|face| face.cell == beside)
                .ok_or(Stop::Unverified)?;
            require(!glued[next][side.opposite() as usize])?;
            meet(folding, (square, side), (next, side.opposite()))?;
            let [kept, merged] = [square, next].map(|square| root(&mut links, square as u32));
            links[merged as usize] = kept;
            joins += 1;
            parts -= usize::from(kept != merged);
        }
    }
    require(parts == 1 && 2 * (joins + folding.seams.len()) + folding.rim.len() == 4 * faces.len())
}

fn meet(
    folding: &Folding,
    first: (usize, Direction),
    second: (usize, Direction),
) -> Result<(), Stop> {
    let [start, end] = ends(folding, first);
    require(ends(folding, second) == [end, start])
}

fn covers_the_solid(
    folding: &Folding,
    Demands { polycube, is_open, .. }: Demands,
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
        pace.step(1)?;
        require(is_solid(cube) && !is_solid(cube + side.step()))?;
        require(!is_open || side != Direction::Up)?;
        require(
            top != side && top != side.opposite() && covered.insert(cube + cube + side.step()),
        )?;
    }
    require(covered.len() + if is_open { rows * columns } else { 0 } == area)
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
