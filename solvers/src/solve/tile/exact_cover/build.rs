//! Lists the placements of a model, or makes one problem from another.

use rustc_hash::FxHashMap;

use super::super::board::{Board, BoardItem};
use super::super::orientation::Orientation;
use super::{Contacts, ExactCover, GONE, NO_TURN, Reduction, Supply};
use crate::model::Stop;
use crate::model::tile::{Distinct, Model, Piece};
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;

impl<'a> ExactCover<'a> {
    pub fn new(model: &'a Model, context: &'a Context) -> Result<Self, Stop> {
        let board = Board::new(model.board(), model.lattice(), context)?;
        let supplies =
            model.pieces().iter().map(|piece| Supply::new(piece, board.cell_count())).collect();
        let mut problem = Self::without_placements(model, board, supplies, context)?;
        let is_in_play = |piece: usize| problem.supplies[piece].most > 0;
        let (orientations, _memory) = Orientation::all(model, &problem.board, is_in_play, context)?;
        problem.add_placements(&orientations, context)?;
        Contacts::added_to(problem, context)
    }

    /// The same tilings with every cell required: a last piece of one cell, the *gap*, lies on the
    /// optional cells that stay bare. A search then notices when it has left too many. The
    /// placements that start at a cell keep their order, and the gap comes after them.
    pub fn with_gaps(&self, context: &'a Context) -> Result<Self, Stop> {
        let most = u64::from(self.board.cell_count()).saturating_sub(self.area_owed()) as u32;
        let gap = Supply { area: 1, largest_area: 1, least: 0, most, is_limited: true };
        let supplies = self.supplies.iter().copied().chain([gap]).collect();
        let board =
            self.board.of_items((0..self.board.cell_count()).map(BoardItem::Required), context)?;
        let mut filled = Self::without_placements(self.model, board, supplies, context)?;
        (filled.distinct, filled.turn_colors) = (self.distinct, self.turn_colors.clone());
        filled.is_on_cells = self.is_on_cells;
        let mut pace = Pace::new(context);
        for cell in 0..self.board.cell_count() {
            for placement in self.starting_at(cell) {
                pace.step(self.cells(placement).len())?;
                filled.push(self.piece(placement), self.cells(placement), self.turn(placement))?;
            }
            if most > 0 && !self.board.is_required(cell) {
                filled.push(self.supplies.len() as u32, &[cell], NO_TURN)?;
            }
            filled.placements_before.push(filled.placement_count());
        }
        Ok(filled)
    }

    /// The problem with the cells and placements that a reduction keeps, in its order.
    pub fn reduced(reduction: Reduction<'a>, context: &'a Context) -> Result<Self, Stop> {
        let whole = reduction.whole;
        let board =
            whole.board.of_items(reduction.cells.iter().copied().map(BoardItem::Cell), context)?;
        let cells_of = |placement| Vec::from_iter(reduction.cells_of(placement));
        let problem = whole.on_board(board, &reduction.placements, &cells_of, context)?;
        Ok(Self { reduction: Some(reduction), ..problem })
    }

    /// What is left to do once these placements are laid, if an optional item is to stay bare.
    /// It has lost the model's symmetries, so it must be one of a problem with contacts.
    pub fn rest(
        &'a self,
        laid: &[u32],
        bare: Option<u32>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let mut supplies = self.supplies.clone();
        let mut classes = vec![0; self.board.cell_count() as usize];
        let taken = laid.iter().flat_map(|&placement| self.cells(placement)).copied();
        taken.chain(bare).for_each(|cell| classes[cell as usize] = GONE);
        for &placement in laid {
            let supply = &mut supplies[self.piece(placement) as usize];
            (supply.least, supply.most) = (supply.least.saturating_sub(1), supply.most - 1);
        }
        let is_left = |&cell: &u32| classes[cell as usize] != GONE;
        let fits = |&placement: &u32| {
            supplies[self.piece(placement) as usize].most > 0
                && self.cells(placement).iter().all(is_left)
        };
        let placements = Vec::from_iter((0..self.placement_count()).filter(fits));
        let cells = Vec::from_iter((0..self.board.cell_count()).filter(is_left));
        cells.iter().zip(0..).for_each(|(&cell, class)| classes[cell as usize] = class);
        let mut rest = Self::reduced(Reduction::new(self, cells, classes, placements), context)?;
        for (own, left) in rest.supplies.iter_mut().zip(supplies) {
            (own.least, own.most) = (left.least, left.most);
        }
        Ok(rest)
    }

    /// Some of its placements with other items in place of their cells. They come in the order of
    /// their first items.
    pub(super) fn on_board(
        &self,
        board: Board<'a>,
        placements: &[u32],
        items_of: &dyn Fn(u32) -> Vec<u32>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let mut problem =
            Self::without_placements(self.model, board, self.supplies.clone(), context)?;
        let (mut pace, mut areas) = (Pace::new(context), vec![None; self.supplies.len()]);
        for &placement in placements {
            pace.step(self.cells(placement).len())?;
            let (piece, items) = (self.piece(placement), items_of(placement));
            let count = problem.placement_count();
            problem.placements_before.resize(items[0] as usize + 1, count);
            problem.push(piece, &items, NO_TURN)?;
            let (least, most) = areas[piece as usize].get_or_insert((u32::MAX, 0));
            (*least, *most) = ((items.len() as u32).min(*least), (items.len() as u32).max(*most));
        }
        let count = problem.placement_count();
        problem.placements_before.resize(problem.board.cell_count() as usize + 1, count);
        for (supply, areas) in problem.supplies.iter_mut().zip(areas) {
            (supply.area, supply.largest_area) = areas.unwrap_or((1, 1));
        }
        Ok(Self { distinct: self.distinct, is_on_cells: false, ..problem })
    }

    fn without_placements(
        model: &'a Model,
        board: Board<'a>,
        supplies: Vec<Supply>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        Ok(Self {
            model,
            board,
            supplies,
            distinct: Distinct::UpToSymmetry,
            reduction: None,
            contacts: None,
            is_on_cells: true,
            placement_cells: SparseRows::default(),
            placement_pieces: Vec::new(),
            turn_colors: Vec::new(),
            placement_turns: Vec::new(),
            placements_before: vec![0],
            numbers_claimed: 0,
            memory: context.reserve(0)?,
        })
    }

    fn add_placements(
        &mut self,
        orientations: &[Orientation],
        context: &Context,
    ) -> Result<(), Stop> {
        let (clues, mut pace, mut cells) = (self.clues(), Pace::new(context), Vec::new());
        let placed = self.placed_over_cells();
        if orientations.iter().any(|orientation| !orientation.colors.is_empty()) {
            self.turn_colors = orientations.iter().map(|turn| turn.colors.clone()).collect();
        }
        for first in 0..self.board.cell_count() {
            for (orientation, turn) in orientations.iter().zip(0..) {
                let fits = orientation.lay(&self.board, first, &mut cells);
                pace.step(1 + cells.len())?;
                if fits
                    && (clues.is_empty() || orientation.respects(&clues, &cells))
                    && (placed.is_empty() || self.respects_placed(&placed, orientation, &cells))
                    && orientation.matches(self.model.colors(), &self.board, &cells)
                {
                    self.push(orientation.piece, &cells, turn)?;
                }
            }
            self.placements_before.push(self.placement_count());
        }
        Ok(())
    }

    /// For each cell under a placed copy, that copy's index in the model.
    fn placed_over_cells(&self) -> FxHashMap<u32, usize> {
        let placed = self.model.placed().iter().enumerate();
        let cells =
            placed.flat_map(|(index, copy)| copy.cells.iter().map(move |&cell| (cell, index)));
        cells.filter_map(|(cell, index)| Some((self.board.number(cell)?, index))).collect()
    }

    /// Whether the piece on these cells is one of the placed copies, or touches none.
    fn respects_placed(
        &self,
        placed: &FxHashMap<u32, usize>,
        turn: &Orientation,
        cells: &[u32],
    ) -> bool {
        let over = placed.get(&cells[0]);
        // The turn's colours are in scan order, which need not be the copy's reading order.
        let shows = |&(cell, color): &(_, _)| {
            let mut laid = cells.iter().zip(&turn.colors);
            laid.any(|(&number, &own)| own == color && self.board.cell(number) == cell)
        };
        let is_this_copy = |&index: &usize| {
            let copy = &self.model.placed()[index];
            copy.piece == turn.piece as usize
                && copy.cells.len() == cells.len()
                && copy.colors.iter().all(shows)
        };
        over.is_none_or(is_this_copy) && cells.iter().all(|cell| placed.get(cell) == over)
    }

    fn push(&mut self, piece: u32, cells: &[u32], turn: u32) -> Result<(), Stop> {
        let entries = self.entry_count() + cells.len();
        let per_placement = 2 * self.placement_pieces.len() + self.placement_turns.len();
        let numbers = entries + per_placement + self.board.cell_count() as usize;
        self.placement_cells.check_room(cells.len())?;
        if numbers > self.numbers_claimed {
            self.numbers_claimed = numbers + numbers / 64;
            self.memory.resize(self.numbers_claimed * size_of::<u32>())?;
        }
        self.placement_cells.push(cells.iter().copied());
        self.placement_pieces.push(piece);
        if !self.turn_colors.is_empty() {
            self.placement_turns.push(turn);
        }
        Ok(())
    }
}

impl Supply {
    fn new(piece: &Piece, cell_count: u32) -> Self {
        let area = piece.shape.area() as u32;
        let room = u64::from(cell_count / area);
        let most = piece.copies.most.unwrap_or(room).min(room);
        let least = piece.copies.least.min(room + 1);
        Self {
            area,
            largest_area: area,
            least: least as u32,
            most: most as u32,
            is_limited: most < room,
        }
    }
}
