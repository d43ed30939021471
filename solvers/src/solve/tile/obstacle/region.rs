//! The area of each *region*: a set of cells that placements link to each other and to no others.
//!
//! Every placement lies within one region, so each region is tiled by the pieces that fit in it.
//! A piece that fits in no other region must put its required copies there too.

use super::super::exact_cover::ExactCover;
use super::{area, in_reading_order};
use crate::model::Stop;
use crate::model::tile::{Copies, Reason};
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::union_find::join;

/// The smallest region that the pieces cannot add up to.
pub(super) fn misfit(problem: &ExactCover<'_>, context: &Context) -> Result<Option<Reason>, Stop> {
    let cell_count = problem.board.cell_count();
    let _memory = context.reserve(3 * size_of::<u32>() * cell_count as usize)?;
    let mut pace = Pace::new(context);
    let roots = link_cells(problem, &mut pace)?;
    let root_of = |cell: u32| std::slice::from_ref(&roots[cell as usize]);
    let regions = SparseRows::by_key(roots.len(), cell_count, root_of, &mut pace)?;
    let fits = problem.placements_per_piece();

    let (mut smallest, mut fits_here) = (None::<(&[u32], _)>, vec![0u32; fits.len()]);
    for cells in (0..cell_count).map(|root| &regions[root]) {
        if cells.is_empty() || smallest.is_some_and(|(other, _)| other.len() <= cells.len()) {
            continue;
        }
        let mut pieces = Vec::new();
        for placement in cells.iter().flat_map(|&cell| problem.starting_at(cell)) {
            pace.step(1)?;
            let piece = problem.piece(placement) as usize;
            pieces.extend((fits_here[piece] == 0).then_some(piece));
            fits_here[piece] += 1;
        }
        let supplies = pieces.into_iter().map(|index| {
            let fits_elsewhere = std::mem::take(&mut fits_here[index]) < fits[index];
            let piece = &problem.model.pieces()[index];
            let least = if fits_elsewhere { 0 } else { piece.copies.least };
            (piece.shape.area(), Copies { least, ..piece.copies })
        });
        let open = cells.iter().filter(|&&cell| problem.board.is_required(cell)).count();
        pace.step(cells.len())?;
        if let Some(gap) = area::gap(open, cells.len() - open, supplies, &mut pace)? {
            smallest = Some((cells, gap));
        }
    }
    let in_model = |cells: &[u32]| in_reading_order(problem, cells.iter().copied());
    Ok(smallest.map(|(cells, gap)| Reason::RegionArea(in_model(cells), gap)))
}

/// For each cell, the first cell of its region.
fn link_cells(problem: &ExactCover<'_>, pace: &mut Pace<'_>) -> Result<Vec<u32>, Stop> {
    let mut parents: Vec<u32> = (0..problem.board.cell_count()).collect();
    for cells in (0..problem.placement_count()).map(|placement| problem.cells(placement)) {
        pace.step(cells.len())?;
        join(&mut parents, cells[0], cells[1..].iter().copied());
    }
    // A parent comes before its children, so it already points at its root.
    for cell in 0..parents.len() {
        parents[cell] = parents[parents[cell] as usize];
    }
    Ok(parents)
}
