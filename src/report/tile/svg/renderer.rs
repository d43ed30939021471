//! What all pictures of one board share.

use super::super::rules::Marked;
use super::hues;
use super::inks::Inks;
use crate::geometry::Cell;
use crate::model::tile::{Model, Role};
use crate::report::drawing::Subject;
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::board::{Board, Room, SMALLEST_LABELLED, Window};
use crate::report::drawing::color::{Color, FAINT_INK, PAPER};
use crate::report::drawing::key::{self, Marker};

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
        let room = subject.scale.fit(Room::new(unit, width, 720.0), window.size);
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
        self.is_solid().then(|| key::remark(&words()))
    }

    /// The names of cells, with those that are left out in bold.
    pub fn write_names(&self, board: &mut Board, is_bare: &dyn Fn(Cell) -> bool) {
        let size = (board.unit() * 0.4).max(8.0);
        let is_named = |cell| is_bare(cell) && (self.subject.name_of)(cell).is_some();
        for cell in board.cells_with("the names of cells", SMALLEST_LABELLED, &is_named) {
            let name = (self.subject.name_of)(cell).unwrap_or_default();
            let font = if self.has(cell) { Font::new(size, FAINT_INK) } else { Font::bold(size) };
            board.label(cell, 1, name, font);
        }
    }

    pub fn write_clues(&self, board: &mut Board, is_bare: &dyn Fn(Cell) -> bool) {
        for clue in self.model.clues().iter().filter(|clue| is_bare(clue.cell)) {
            if board.has_room_for("the clues", SMALLEST_LABELLED) {
                let name = &self.model.pieces()[clue.piece].name;
                board.label(clue.cell, 1, name, Font::bold((board.unit() * 0.45).max(8.0)));
            }
        }
    }

    /// Shows which of the bare cells may stay so, and gives the key's entry.
    pub fn mark_optional(
        &self,
        board: &mut Board,
        is_bare: &dyn Fn(Cell) -> bool,
    ) -> Option<Block> {
        let cells = |role| self.model.board().cells_with(role).filter(|&cell| is_bare(cell));
        match Marked::of(self.model) {
            Marked::Optional => {
                let has_names =
                    cells(Role::Optional).any(|cell| (self.subject.name_of)(cell).is_some());
                let dot = if has_names { Marker::LowDot } else { Marker::Dot };
                board.mark(dot, "may stay empty", cells(Role::Optional))
            }
            Marked::Needed => board.mark(Marker::Ring, "must be covered", cells(Role::Open)),
            Marked::Nothing if self.subject.scale.is_for_class => None,
            Marked::Nothing => Some(key::swatch(PAPER, "every cell may stay empty")),
        }
    }
}
