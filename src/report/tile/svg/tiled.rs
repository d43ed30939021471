//! A board with pieces on it.

use super::super::shown::Shown;
use super::inks::Spot;
use super::laid::PlacementMap;
use super::renderer::BoardRenderer;
use crate::geometry::{Cell, Grid, Lattice};
use crate::model::tile::Role;
use crate::report::drawing::block::Block;
use crate::report::drawing::board::{Board, SMALLEST_LABELLED, Window};
use crate::report::drawing::color::Stroke;
use crate::report::drawing::key::Marker;
use crate::report::drawing::{Figure, pile, solid};

impl BoardRenderer<'_, '_> {
    /// Copies differ in colour only where that says nothing about which piece they are, or where
    /// there are no outlines to tell them apart, as in a pile of balls.
    pub fn laid<'s>(&'s self, shown: &'s Shown<'_>, has_outlines: bool) -> PlacementMap<'s> {
        let is_one_piece = self.model.pieces().len() == 1 && self.model.placed().is_empty();
        let is_pile = self.model.lattice() == Lattice::SPHERE;
        let varies = is_one_piece && shown.givens.is_empty() || !has_outlines || is_pile;
        PlacementMap::new(self.model, &shown.tiling, &self.hues, varies)
    }

    /// The figure, and the entries of its key.
    pub fn tiled(&self, shown: &Shown<'_>, caption: Option<String>) -> (Figure, Vec<Block>) {
        let mut board = Board::new(self.window, self.room, false);
        let laid = self.laid(shown, board.is_detailed());
        // Pieces that are mostly coloured show that, and only their outlines tell them apart.
        let shade = |cell| match (laid.owner(cell), laid.color(cell)) {
            (None, _) => self.inked(self.model.colors().at(cell)),
            (Some(_), Some(color)) if laid.is_inked => self.inked(color),
            (Some(owner), _) => laid.shade(owner),
        };
        board.paint(&self.palette, &|cell| self.has(cell).then(|| shade(cell)));
        board.join(&|cell| laid.owner(cell), &|cell| self.palette[shade(cell)]);
        board.rule(&|cell| self.has(cell));
        let is_framed =
            |cell| self.has(cell) || !shown.is_hint && (self.subject.name_of)(cell).is_some();
        let region = |cell| (is_framed(cell), laid.owner(cell));
        let outline = Stroke { width: board.outline().width * laid.emphasis(), ..board.outline() };
        board.lines(outline, &|a, b| region(a) != region(b));
        let is_bare = |cell| laid.owner(cell).is_none();
        self.write_names(&mut board, &is_bare);
        self.write_clues(&mut board, &is_bare);
        let mut key = Vec::from_iter(self.inks.key());
        laid.write_names(&mut board, |cell| self.palette[shade(cell)]);
        key.extend(self.mark_cells(&mut board, shown, &laid));
        (board.into_figure(&[caption]), key)
    }

    /// Gives the key's entries for the marks.
    fn mark_cells(
        &self,
        board: &mut Board,
        shown: &Shown<'_>,
        laid: &PlacementMap<'_>,
    ) -> Vec<Block> {
        let (model, mut key) = (self.model, Vec::new());
        let is_hidden = |&cell: &Cell| {
            laid.owner(cell).is_some() && laid.color(cell) != Some(model.colors().at(cell))
        };
        let colored = self.window.cells().take_while(|_| model.has_colors());
        let hidden = colored.clone().filter(is_hidden);
        key.extend(self.inks.mark(
            board,
            Spot::Board,
            hidden.map(|cell| (cell, model.colors().at(cell))),
        ));
        let unpainted = colored.filter(|_| !laid.is_inked);
        key.extend(self.inks.mark(
            board,
            Spot::Piece,
            unpainted.filter_map(|cell| Some((cell, laid.color(cell)?))),
        ));
        let is_gap = |&cell: &Cell| {
            model.board()[cell] == Role::Optional
                && laid.owner(cell).is_none()
                && (self.subject.name_of)(cell).is_none()
        };
        if shown.is_hint {
            key.extend(self.mark_optional(board, &|cell| laid.owner(cell).is_none()));
        } else if board.has_cells_of(SMALLEST_LABELLED) {
            // On smaller cells their colour says as much.
            key.extend(board.mark(Marker::Dot, "left bare", self.window.cells().filter(is_gap)));
        }
        if shown.givens.is_empty() && model.placed().is_empty() && model.clues().is_empty() {
            return key;
        }

        // A hint shows nothing but what is forced, and marks what was known before it.
        let mut is_known = Grid::filled(model.board().size(), false);
        let givens = shown.givens.iter().filter(|_| !shown.is_hint).map(|given| &given.cells);
        let whole = model.placed().iter().map(|copy| &copy.cells).chain(givens);
        let clues = model.clues().iter().map(|clue| clue.cell);
        whole.clone().flatten().copied().chain(clues).for_each(|cell| is_known[cell] = true);
        let known =
            self.window.cells().filter(|&cell| is_known[cell] && laid.owner(cell).is_some());
        key.extend(board.mark(
            Marker::Corner,
            if whole.count() > 0 { "given" } else { "a clue" },
            known,
        ));
        key
    }

    /// Puts the layers of a solid together, beside them.
    pub fn add_assembled(&self, shown: &Shown<'_>, figure: &mut Figure) {
        let Window { first, size, .. } = self.window;
        if self.is_solid() && !shown.tiling.placements.is_empty() {
            let laid = self.laid(shown, true);
            let color = |owner: usize, _| self.palette[laid.shade(owner)];
            let span = self.room.unit * 3.7;
            let view = match self.model.lattice().is_square() {
                true => solid::draw(size, span, &|cube| laid.owner(cube + first), &color),
                false => pile::draw(size, 1.3 * span, |ball| {
                    Some(self.palette[laid.shade(laid.owner(ball + first)?)])
                }),
            };
            if let Some(view) = view {
                figure.drawing = std::mem::take(&mut figure.drawing).beside(20.0, &view);
            }
        }
    }
}
