//! Pieces by themselves: those that are still to be placed, or one that fits nowhere.

use super::super::copies::with_copies;
use super::super::rules::terms;
use super::renderer::BoardRenderer;
use crate::geometry::{Grid, Shape};
use crate::model::tile::{Copies, Placement};
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::board::{Board, Room, Window};
use crate::report::drawing::color::{Color, FAINT_INK};
use crate::report::drawing::{Figure, key, solid};
use crate::words::counted;

/// How many are drawn beside an answer or on a card, and how many for a question.
pub(super) const MOST_PIECES: usize = 40;
const MOST_ASKED: usize = 1_500;
const MINIATURE: Room = Room::new(10.0, 200.0, 100.0);
/// In a question, a piece with no longer side is drawn so that its cells can be counted.
const LONGEST_COUNTED: f64 = 100.0;

impl BoardRenderer<'_, '_> {
    /// A picture of each piece that has copies left besides these, or a remark on those that are
    /// too many. It is small unless it gets a room.
    pub fn pieces(&self, laid: &[Placement], room: Option<Room>) -> Vec<Block> {
        let pieces = self.model.pieces();
        let entry = |index: usize| {
            let used = laid.iter().filter(|placement| placement.piece == index).count() as u64;
            let Copies { least, most } = pieces[index].copies;
            let left =
                Copies { least: least.saturating_sub(used), most: most.map(|most| most - used) };
            (left.most != Some(0)).then(|| self.captioned(&self.piece(index, room), index, left))
        };
        let drawn = pieces.len().min(if self.is_question() { MOST_ASKED } else { MOST_PIECES });
        let more = (drawn < pieces.len()).then(|| counted(pieces.len() - drawn, "more piece"));
        let more = more.map(|more| key::remark(&format!("and {more}, not drawn")));
        (0..drawn).filter_map(entry).chain(more).collect()
    }

    fn is_question(&self) -> bool {
        self.room.least.is_some()
    }

    pub fn piece_at_scale(&self, index: usize) -> Block {
        let (piece, room) = (&self.model.pieces()[index], Room { width: 400.0, ..self.room });
        self.captioned(&self.layers(&piece.shape, self.color_of(index), room), index, piece.copies)
    }

    fn color_of(&self, piece: usize) -> Color {
        self.palette[self.hues[piece]]
    }

    fn piece(&self, index: usize, room: Option<Room>) -> Block {
        let (shape, color) = (&self.model.pieces()[index].shape, self.color_of(index));
        let longest = shape.size().to_array().into_iter().max().unwrap_or(1) as f64;
        let part_of = |cube| shape.contains(cube).then_some(0);
        let span = (12.0 * longest + 14.0).min(MINIATURE.height);
        let has_view = self.is_solid() && shape.is_plain_square();
        let view = has_view.then(|| solid::draw(shape.size(), span, &part_of, &|_, _| color));
        let whole = |room: Room| Room {
            width: room.width.max(room.unit * longest),
            height: f64::INFINITY,
            ..room
        };
        let least =
            self.is_question().then_some(if longest <= LONGEST_COUNTED { 6.0 } else { 0.0 });
        let layers = || self.layers(shape, color, room.map_or(Room { least, ..MINIATURE }, whole));
        match view.flatten() {
            Some(view) if self.is_question() && solid::may_hide(shape.size()) => {
                layers().beside(8.0, &view)
            }
            view => view.unwrap_or_else(layers),
        }
    }

    fn layers(&self, shape: &Shape, color: Color, room: Room) -> Block {
        let mut board = Board::new(Window::whole(shape.size()).on(shape.lattice()), room, false);
        let mut shades = Grid::filled(shape.size(), None);
        shape.colored_cells().for_each(|(cell, color)| shades[cell] = Some(self.inks.shade(color)));
        let palette = if shape.colors().is_empty() { &[color] } else { &self.inks.palette[..] };
        board.paint(palette, &|cell| shades[cell]);
        board.join(&|cell| shape.contains(cell).then_some(0), &|cell| {
            palette[shades[cell].unwrap_or(0)]
        });
        board.enclose(&|cell| shape.contains(cell));
        let Figure { drawing, caption, .. } = board.into_figure(&[]);
        drawing.above(2.0, &key::remark(&caption))
    }

    fn captioned(&self, picture: &Block, index: usize, copies: Copies) -> Block {
        let piece = &self.model.pieces()[index];
        let mut caption = with_copies(&piece.name, copies);
        if self.subject.scale.is_for_class {
            let terms = terms(self.model, piece, copies).into_iter().flatten();
            caption = terms.fold(piece.name.to_string(), |caption, term| caption + ", " + &term);
        }
        if self.model.has_weights() {
            caption +=
                &format!(", weight {}", self.model.in_decimal(self.model.weight(index).into()));
        }
        Font::new(11.0, FAINT_INK).paragraph(&caption, 160.0).above(0.0, picture)
    }
}
