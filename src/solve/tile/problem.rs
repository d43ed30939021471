//! A tile puzzle as tables of numbers, which every strategy starts from.
//!
//! Cells, pieces and placements are `u32` numbers from 0. A *placement* is one way to lay one
//! piece that respects the walls, the clues and the piece's motion. A *tiling* is a set of
//! placements that share no cell, cover every required cell, and use each piece within its supply.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::board::Board;
use super::lists::Lists;
use super::pace::Pace;
use crate::geometry::{Cell, Shape};
use crate::model::Stop;
use crate::model::tile::{Model, Piece, Placement, Tiling};
use crate::solve::{Context, Reservation};

/// The board, the pieces and every placement.
///
/// Placements are numbered by their first cell, then by piece, then by their other cells.
pub(super) struct Problem<'a> {
    pub model: &'a Model,
    pub board: Board<'a>,
    /// One for each of the model's pieces, in its order.
    pub supplies: Vec<Supply>,
    placement_cells: Lists,
    placement_pieces: Vec<u32>,
    /// For each cell, the number of placements that start before it; then the number of all.
    placements_before: Vec<u32>,
    memory: Reservation<'a>,
}

/// How many copies of a piece a tiling uses, cut down to what the board could hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Supply {
    /// The cells of one copy.
    pub area: u32,
    /// Above `most` if the board is too small for the copies that are asked for.
    pub least: u32,
    pub most: u32,
    /// Whether the board has room for more than `most`, so that a search must count the copies.
    pub is_limited: bool,
}

impl Supply {
    fn new(piece: &Piece, cell_count: u32) -> Self {
        let area = piece.shape.area() as u32;
        let room = u64::from(cell_count / area);
        let most = piece.copies.most.unwrap_or(room).min(room);
        let least = piece.copies.least.min(room + 1);
        Self { area, least: least as u32, most: most as u32, is_limited: most < room }
    }
}

/// One turn of a piece.
struct Orientation {
    piece: u32,
    /// From its first cell in sweep order to each of its cells, in sweep order.
    steps: Vec<Cell>,
    /// From that cell to the two far corners of its bounding box.
    corners: [Cell; 2],
    /// The clues that it must cover: all of its piece's, if there is only one copy.
    clues_owed: usize,
}

impl<'a> Problem<'a> {
    pub fn new(model: &'a Model, context: &'a Context) -> Result<Self, Stop> {
        let board = Board::new(model.board(), context)?;
        let supply = |piece| Supply::new(piece, board.cell_count());
        let mut problem = Self {
            model,
            supplies: model.pieces().iter().map(supply).collect(),
            board,
            placement_cells: Lists::default(),
            placement_pieces: Vec::new(),
            placements_before: vec![0],
            memory: context.reserve(0)?,
        };
        let (orientations, _memory) = problem.orientations(context)?;
        problem.add_placements(&orientations, context)?;
        Ok(problem)
    }

    pub fn placement_count(&self) -> u32 {
        self.placement_pieces.len() as u32
    }

    /// The cells of all the placements, added up.
    pub fn entry_count(&self) -> usize {
        self.placement_cells.item_count()
    }

    /// The cells of a placement, in ascending order.
    pub fn cells(&self, placement: u32) -> &[u32] {
        &self.placement_cells[placement]
    }

    pub fn piece(&self, placement: u32) -> u32 {
        self.placement_pieces[placement as usize]
    }

    /// The placements whose first cell this is.
    pub fn starting_at(&self, cell: u32) -> Range<u32> {
        self.placements_before[cell as usize]..self.placements_before[cell as usize + 1]
    }

    /// The placement of this piece on these ascending cells, if there is one.
    pub fn find_placement(&self, piece: u32, cells: &[u32]) -> Option<u32> {
        let Range { mut start, mut end } = self.starting_at(cells[0]);
        while start < end {
            let middle = start.midpoint(end);
            match (self.piece(middle), self.cells(middle)).cmp(&(piece, cells)) {
                std::cmp::Ordering::Less => start = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => end = middle,
            }
        }
        None
    }

    /// These placements in the model's terms, by piece and then in reading order.
    pub fn tiling(&self, placements: &[u32]) -> Tiling {
        let in_model = |&placement: &u32| {
            let numbers = self.cells(placement).iter();
            let mut cells: Vec<Cell> = numbers.map(|&cell| self.board.cell(cell)).collect();
            cells.sort_unstable();
            Placement { piece: self.piece(placement) as usize, cells }
        };
        let mut placements: Vec<Placement> = placements.iter().map(in_model).collect();
        placements.sort_unstable();
        Tiling { placements }
    }

    /// The turns that fit in the board's bounding box, in the order of their placements.
    fn orientations<'c>(
        &self,
        context: &'c Context,
    ) -> Result<(Vec<Orientation>, Reservation<'c>), Stop> {
        let mut clue_counts = vec![0; self.supplies.len()];
        self.model.clues().iter().for_each(|clue| clue_counts[clue.piece] += 1);
        let (mut orientations, mut bytes, mut memory) = (Vec::new(), 0, context.reserve(0)?);
        let pieces = self.model.pieces().iter().enumerate();
        for (index, piece) in pieces.filter(|&(index, _)| self.supplies[index].most > 0) {
            let clues_owed = if piece.copies.most == Some(1) { clue_counts[index] } else { 0 };
            let first = orientations.len();
            for shape in turned_shapes(piece, context)? {
                let far = Cell::from_array(shape.size().to_array().map(|side| side as i32 - 1));
                if self.board.size.contains(far) {
                    context.check()?;
                    bytes += size_of::<Orientation>() + shape.area() * size_of::<Cell>();
                    memory.resize(bytes)?;
                    let mut cells: Vec<Cell> = shape.cells().collect();
                    cells.sort_by_key(|&cell| self.board.sweep_key(cell));
                    let (piece, corners) = (index as u32, [-cells[0], far - cells[0]]);
                    let steps = cells.iter().map(|&cell| cell - cells[0]).collect();
                    orientations.push(Orientation { piece, steps, corners, clues_owed });
                }
            }
            let key = |&step: &Cell| self.board.sweep_key(step);
            orientations[first..]
                .sort_by(|a, b| a.steps.iter().map(key).cmp(b.steps.iter().map(key)));
        }
        Ok((orientations, memory))
    }

    fn add_placements(
        &mut self,
        orientations: &[Orientation],
        context: &Context,
    ) -> Result<(), Stop> {
        let numbered_clues = self.model.clues().iter().filter_map(|clue| {
            self.board.number(clue.cell).map(|number| (number, clue.piece as u32))
        });
        let clues: FxHashMap<u32, u32> = numbered_clues.collect();
        let (mut pace, mut cells, mut claimed) = (Pace::new(context), Vec::new(), 0);
        for first in 0..self.board.cell_count() {
            for orientation in orientations {
                let fits = orientation.lay(&self.board, first, &mut cells);
                pace.step(1 + cells.len())?;
                if fits && (clues.is_empty() || orientation.respects(&clues, &cells)) {
                    self.claim_memory(cells.len(), &mut claimed)?;
                    self.placement_cells.push(&cells);
                    self.placement_pieces.push(orientation.piece);
                }
            }
            self.placements_before.push(self.placement_count());
        }
        Ok(())
    }

    /// Makes sure that the reservation has room for one more placement of this area.
    fn claim_memory(&mut self, area: usize, claimed: &mut usize) -> Result<(), Stop> {
        let entries = self.entry_count() + area;
        let numbers = entries + 2 * self.placement_pieces.len() + self.board.cell_count() as usize;
        if entries >= Lists::CAPACITY {
            return Err(Stop::Memory);
        }
        if numbers > *claimed {
            *claimed = numbers + numbers / 64;
            self.memory.resize(*claimed * size_of::<u32>())?;
        }
        Ok(())
    }
}

impl Orientation {
    /// Whether it lies on the board from this first cell. If so, `cells` are those that it covers.
    fn lay(&self, board: &Board<'_>, first: u32, cells: &mut Vec<u32>) -> bool {
        let origin = board.cell(first);
        cells.clear();
        if self.corners.iter().all(|&step| board.size.contains(origin + step - board.corner)) {
            cells.extend(self.steps.iter().map_while(|&step| board.number(origin + step)));
        }
        cells.len() == self.steps.len()
    }

    fn respects(&self, clues: &FxHashMap<u32, u32>, cells: &[u32]) -> bool {
        let mut covered = cells.iter().filter_map(|cell| clues.get(cell));
        covered.clone().count() >= self.clues_owed && covered.all(|&piece| piece == self.piece)
    }
}

/// The different shapes that a piece's motion gives it, sorted.
pub(super) fn turned_shapes(piece: &Piece, context: &Context) -> Result<Vec<Shape>, Stop> {
    let (mut shapes, mut memory) = (Vec::new(), context.reserve(0)?);
    for turn in piece.motion.turns() {
        context.check()?;
        memory.resize((shapes.len() + 1) * piece.shape.size().volume())?;
        let shape = piece.shape.transformed(turn);
        if let Err(place) = shapes.binary_search(&shape) {
            shapes.insert(place, shape);
        }
    }
    Ok(shapes)
}
