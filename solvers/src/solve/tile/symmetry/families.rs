//! Whether a symmetry of the lattice is one of a puzzle, judged without its placements.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::board::Board;
use super::super::orientation::turned_shapes;
use crate::geometry::{Cell, Shape, Symmetry, bounding_box};
use crate::model::Stop;
use crate::model::tile::{Copies, Distinct, Model, Motion, Placed};
use crate::solve::sorting::sort;
use crate::solve::{Context, Reservation};

/// Where each cell goes, and where each piece does.
type Images = (Vec<u32>, Vec<u32>);

/// The pieces in play, with twins together. A piece with no copies is not in play.
pub(super) struct Families<'a> {
    model: &'a Model,
    /// The pieces that have these sorted turns and these copies.
    twins: FxHashMap<(Vec<Shape>, Copies), Vec<u32>>,
    _memory: Reservation<'a>,
}

impl<'a> Families<'a> {
    pub fn of(model: &'a Model, context: &'a Context) -> Result<Self, Stop> {
        let mut twins: FxHashMap<_, Vec<u32>> = FxHashMap::default();
        let (mut bytes, mut memory) = (0, context.reserve(0)?);
        for (piece, index) in model.pieces().iter().zip(0..) {
            if piece.copies.most != Some(0) {
                let shapes = turned_shapes(&piece.shape, piece.turns(), context)?;
                bytes += shapes
                    .iter()
                    .map(|shape| size_of::<Shape>() + shape.size().volume())
                    .sum::<usize>();
                memory.resize(bytes)?;
                twins.entry((shapes, piece.copies)).or_default().push(index);
            }
        }
        Ok(Self { model, twins, _memory: memory })
    }

    /// Where each cell and each piece goes, if this is a symmetry of the puzzle.
    pub fn images(
        &self,
        board: &Board<'_>,
        symmetry: Symmetry,
        context: &Context,
    ) -> Result<Option<Images>, Stop> {
        context.check()?;
        let Some(cells) = cell_images(self.model, board, symmetry) else { return Ok(None) };
        let Some(pieces) = self.piece_images(symmetry, context)? else { return Ok(None) };
        let is_kept = keeps_clues(self.model, board, &cells, &pieces)
            && keeps_placed(self.model, board, &cells, &pieces);
        Ok(is_kept.then_some((cells, pieces)))
    }

    /// Where each piece goes, if the symmetry maps the pieces in play onto themselves.
    fn piece_images(
        &self,
        symmetry: Symmetry,
        context: &Context,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let mut images: Vec<u32> = (0..self.model.pieces().len() as u32).collect();
        for ((shapes, copies), family) in &self.twins {
            context.check()?;
            // The image of a free piece's turns is all the turns of the image of any one of them.
            let is_free = self.model.pieces()[family[0] as usize].motion == Motion::Free;
            if is_free
                && (self.model.lattice().turns_in_space(symmetry)
                    || shapes.contains(&shapes[0].transformed(symmetry)))
            {
                continue;
            }
            let moved =
                shapes.iter().map(|shape| context.check().map(|()| shape.transformed(symmetry)));
            let mut moved = moved.collect::<Result<Vec<Shape>, Stop>>()?;
            sort(&mut moved);
            match self.twins.get(&(moved, *copies)) {
                Some(other) if other.len() == family.len() => {
                    family.iter().zip(other).for_each(|(&from, &to)| images[from as usize] = to);
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(images))
    }
}

/// The symmetries of the lattice that may be the puzzle's, the identity first.
pub(super) fn candidates(
    board: &Board<'_>,
    distinct: Distinct,
) -> impl Iterator<Item = Symmetry> + use<> {
    let (lattice, is_flat) = (board.lattice, board.size.layers == 1);
    lattice.symmetries().filter(move |&symmetry| match distinct {
        Distinct::No | Distinct::UpToSymmetry => true,
        Distinct::UpToRotation if is_flat => lattice.turns_in_plane(symmetry),
        Distinct::UpToRotation => lattice.turns_in_space(symmetry),
    })
}

/// Where each cell goes, if the symmetry maps the cells onto those of like role and colour.
fn cell_images(model: &Model, board: &Board<'_>, symmetry: Symmetry) -> Option<Vec<u32>> {
    let turned = |cell: u32| board.lattice.apply(symmetry, board.cell(cell));
    let corner = match board.lattice.is_square() {
        true => bounding_box(
            [board.corner, board.corner + board.size.far_corner()]
                .map(|cell| symmetry.apply(cell))
                .into_iter(),
        ),
        false => bounding_box((0..board.cell_count()).map(turned)),
    };
    let shift = corner.map_or(Cell::ORIGIN, |(corner, _)| board.corner - corner);
    if board.lattice.seen_from(shift) != board.lattice {
        return None;
    }
    let look = |cell: u32| (board.is_required(cell), model.colors().at(board.cell(cell)));
    let image =
        |cell: u32| board.number(turned(cell) + shift).filter(|&image| look(image) == look(cell));
    (0..board.cell_count()).map(image).collect()
}

/// Whether the placed copies go to each other.
fn keeps_placed(model: &Model, board: &Board<'_>, cells: &[u32], pieces: &[u32]) -> bool {
    let placed: FxHashSet<&Placed> = model.placed().iter().collect();
    placed.iter().all(|copy| {
        let moved = |cell: Cell| Some(board.cell(cells[board.number(cell)? as usize]));
        let mut image = Placed {
            piece: pieces[copy.piece] as usize,
            cells: copy.cells.iter().filter_map(|&cell| moved(cell)).collect(),
            colors: copy
                .colors
                .iter()
                .filter_map(|&(it, color)| Some((moved(it)?, color)))
                .collect(),
        };
        image.cells.sort_unstable();
        image.colors.sort_unstable();
        placed.contains(&image)
    })
}

fn keeps_clues(model: &Model, board: &Board<'_>, cells: &[u32], pieces: &[u32]) -> bool {
    let clues = board.clues(model);
    clues
        .iter()
        .all(|(&cell, &piece)| clues.get(&cells[cell as usize]) == Some(&pieces[piece as usize]))
}
