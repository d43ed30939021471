//! What all pictures of one board share.

use super::hues;
use super::inks::Inks;
use crate::geometry::Cell;
use crate::model::tile::{Model, Role};
use crate::report::drawing::Subject;
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::board::{Board, Room, Window};
use crate::report::drawing::color::{Color, FAINT_INK, PAPER};
use crate::report::drawing::key::Marker;

/// Cells that are smaller than this take no text.
pub(super) const SMALLEST_LABELLED: f64 = 14.0;

/// The board, with or without pieces in it.
pub(super) struct BoardRenderer<'a, 'b> {
    pub model: &'a Model,
    pub subject: &'a Subject<'b>,
    pub window: Window,
    pub room: Room,
    pub inks: Inks<'a>,
    /// The colours of pieces, and then the inks.
    pub palette: Vec<Color>,
    /// For each piece, an index into the palette.
    pub hues: Vec<usize>,
}

impl<'a, 'b> BoardRenderer<'a, 'b> {
    /// There is none if the board has nothing to show.
    pub fn new(model: &'a Model, subject: &'a Subject<'b>) -> Option<Self> {
        let is_shown =
            |&(cell, role): &(Cell, Role)| role != Role::Wall || (subject.name_of)(cell).is_some();
        let cells = model.board().iter().filter(is_shown).map(|(cell, _)| cell);
        let window = Window::around(cells.clone())?.on_showing(model.lattice(), cells);
        let unit = window.like_square(match (subject.solutions.len(), subject.explanation) {
            (0, None) => 24.0,
            (0..=2, _) => 36.0,
            _ => 20.0,
        });
        let width = if window.size.layers > 1 { 700.0 } else { 900.0 };
        let room = subject.scale.fit(Room { unit, width, height: 720.0 }, window.size);
        let inks = Inks::new(model.colors());
        let palette = [hues::palette(), inks.palette.clone()].concat();
        Some(Self { model, subject, window, room, inks, palette, hues: hues::of(model.pieces()) })
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.model.board().get(cell).is_some_and(|role| role != Role::Wall)
    }

    pub fn is_solid(&self) -> bool {
        self.window.size.layers > 1
    }

    /// The place in the palette of a colour that the spec names.
    pub fn inked(&self, color: crate::geometry::Color) -> usize {
        hues::COUNT + self.inks.shade(color)
    }

    pub fn bottom_note(&self) -> Option<Block> {
        let words = || format!("layer {} is the bottom", self.window.first.layer + 1);
        self.is_solid().then(|| Font::new(12.0, FAINT_INK).paragraph(&words(), 200.0))
    }

    /// The names of cells, with those that are left out in bold.
    pub fn write_names(&self, board: &mut Board, is_bare: impl Fn(Cell) -> bool) {
        let size = board.unit() * 0.4;
        for cell in board.cells_of_at_least(SMALLEST_LABELLED).filter(|&cell| is_bare(cell)) {
            let Some(name) = (self.subject.name_of)(cell) else { continue };
            let font = if self.has(cell) { Font::new(size, FAINT_INK) } else { Font::bold(size) };
            board.label(cell, 1, name, font);
        }
    }

    pub fn write_clues(&self, board: &mut Board, is_bare: impl Fn(Cell) -> bool) {
        for clue in self.model.clues().iter().filter(|clue| is_bare(clue.cell)) {
            if board.has_cells_of(SMALLEST_LABELLED) {
                let name = &self.model.pieces()[clue.piece].name;
                board.label(clue.cell, 1, name, Font::bold(board.unit() * 0.45));
            }
        }
    }

    /// Gives the key's entry, if any cell was marked.
    pub fn mark_optional(
        &self,
        board: &mut Board,
        cells: impl Iterator<Item = Cell> + Clone,
    ) -> Option<Block> {
        let is_marked = board.unit() >= SMALLEST_LABELLED && board.mark(Marker::Dot, cells);
        is_marked.then(|| Marker::Dot.meaning_on(PAPER, "optional"))
    }
}
