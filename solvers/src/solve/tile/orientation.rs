//! The turns of the pieces, ready to be laid on the board.

use rustc_hash::FxHashMap;

use super::board::Board;
use crate::geometry::{Cell, Color, Lattice, Shape, Symmetry};
use crate::model::Stop;
use crate::model::tile::{Colors, Model};
use crate::solve::sorting::{sort_by, sort_by_key};
use crate::solve::{Context, Reservation};

/// One turn of a piece.
pub(super) struct Orientation {
    pub piece: u32,
    /// From its first cell in scan order to each of its cells, in scan order.
    steps: Vec<Cell>,
    /// The colour of each of those cells, or nothing if the piece is plain.
    pub colors: Vec<Color>,
    /// As seen from the first cell, which tells a triangle that points up from one that points down.
    lattice: Lattice,
    /// From that cell to the two far corners of its bounding box.
    corners: [Cell; 2],
    /// The clues that it must cover: all of its piece's, if there is only one copy.
    clues_owed: usize,
}

impl Orientation {
    /// The turns that fit in the board's bounding box, in the order of their placements.
    pub fn all<'c>(
        model: &Model,
        board: &Board<'_>,
        is_in_play: impl Fn(usize) -> bool,
        context: &'c Context,
    ) -> Result<(Vec<Self>, Reservation<'c>), Stop> {
        let mut clue_counts = vec![0; model.pieces().len()];
        model.clues().iter().for_each(|clue| clue_counts[clue.piece] += 1);
        let (mut orientations, mut bytes, mut memory) = (Vec::new(), 0, context.reserve(0)?);
        let pieces = model.pieces().iter().enumerate();
        for (index, piece) in pieces.filter(|&(index, _)| is_in_play(index)) {
            let clues_owed = if piece.copies.most == Some(1) { clue_counts[index] } else { 0 };
            let first = orientations.len();
            let fits = |&turn: &Symmetry| board.size.holds(piece.shape.size_after(turn));
            for shape in turned_shapes(&piece.shape, piece.turns().filter(fits), context)? {
                context.check()?;
                bytes += size_of::<Self>() + shape.area() * size_of::<(Cell, Color)>();
                memory.resize(bytes)?;
                orientations.push(Self::new(board, &shape, index as u32, clues_owed));
            }
            let key = |&step: &Cell| board.scan_key(step);
            sort_by(&mut orientations[first..], |a, b| {
                let by_cells = a.steps.iter().map(key).cmp(b.steps.iter().map(key));
                by_cells.then_with(|| a.colors.cmp(&b.colors))
            });
        }
        Ok((orientations, memory))
    }

    fn new(board: &Board<'_>, shape: &Shape, piece: u32, clues_owed: usize) -> Self {
        let mut cells: Vec<(Cell, Color)> = shape.colored_cells().collect();
        sort_by_key(&mut cells, |&(cell, _)| board.scan_key(cell));
        let first = cells[0].0;
        Self {
            piece,
            steps: cells.iter().map(|&(cell, _)| cell - first).collect(),
            colors: cells.iter().map(|&(_, color)| color).take(shape.colors().len()).collect(),
            lattice: shape.lattice().seen_from(first),
            corners: [-first, shape.size().far_corner() - first],
            clues_owed,
        }
    }

    /// Whether it lies on the board from this first cell. If so, `cells` are those that it covers.
    pub fn lay(&self, board: &Board<'_>, first: u32, cells: &mut Vec<u32>) -> bool {
        let origin = board.cell(first);
        cells.clear();
        if self.corners.iter().all(|&step| board.size.contains(origin + step - board.corner))
            && board.lattice.seen_from(origin) == self.lattice
        {
            cells.extend(self.steps.iter().map_while(|&step| board.number(origin + step)));
        }
        cells.len() == self.steps.len()
    }

    /// Whether each of its coloured cells may lie where it is laid.
    pub fn matches(&self, colors: &Colors, board: &Board<'_>, cells: &[u32]) -> bool {
        self.colors.iter().zip(cells).all(|(&color, &cell)| colors.may_lie(color, board.cell(cell)))
    }

    pub fn respects(&self, clues: &FxHashMap<u32, u32>, cells: &[u32]) -> bool {
        let mut covered = cells.iter().filter_map(|cell| clues.get(cell));
        covered.clone().count() >= self.clues_owed && covered.all(|&piece| piece == self.piece)
    }
}

/// The different shapes that these turns give, sorted.
pub(super) fn turned_shapes(
    shape: &Shape,
    turns: impl Iterator<Item = Symmetry>,
    context: &Context,
) -> Result<Vec<Shape>, Stop> {
    let (mut shapes, mut memory) = (Vec::new(), context.reserve(0)?);
    for turn in turns {
        context.check()?;
        memory.resize((shapes.len() + 1) * shape.size_after(turn).volume())?;
        let turned = shape.transformed(turn);
        if let Err(place) = shapes.binary_search(&turned) {
            shapes.insert(place, turned);
        }
    }
    Ok(shapes)
}
