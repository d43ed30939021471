//! Pieces by themselves: those that are still to be placed, or one that fits nowhere.

use super::super::copies::with_copies;
use super::renderer::BoardRenderer;
use crate::geometry::{Grid, Shape};
use crate::model::tile::{Copies, Placement};
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::board::{Board, Room, Window};
use crate::report::drawing::color::{Color, FAINT_INK};
use crate::report::drawing::solid;

const MOST_PIECES: usize = 40;
const MOST_WEIGHTS: usize = 400;
const MINIATURE: Room = Room { unit: 10.0, width: 200.0, height: 100.0 };

impl BoardRenderer<'_, '_> {
    /// A picture of each piece that has copies left besides these, unless the pieces are too many.
    /// It is small unless it gets a room.
    pub fn pieces(&self, laid: &[Placement], room: Option<Room>) -> Vec<Block> {
        let pieces = self.model.pieces();
        if pieces.len() > MOST_PIECES {
            // Their weights are still part of the question.
            let listed = (0..pieces.len().min(MOST_WEIGHTS)).filter(|_| self.model.has_weights());
            return listed
                .map(|index| self.captioned(&Block::default(), index, pieces[index].copies))
                .collect();
        }
        let entry = |index: usize| {
            let used = laid.iter().filter(|placement| placement.piece == index).count() as u64;
            let Copies { least, most } = pieces[index].copies;
            let left =
                Copies { least: least.saturating_sub(used), most: most.map(|most| most - used) };
            (left.most != Some(0)).then(|| self.captioned(&self.piece(index, room), index, left))
        };
        (0..pieces.len()).filter_map(entry).collect()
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
        let view = has_view.then(|| solid::draw(shape.size(), span, part_of, |_, _| color));
        let whole = |room: Room| Room {
            width: room.width.max(room.unit * longest),
            height: f64::INFINITY,
            ..room
        };
        view.flatten().unwrap_or_else(|| self.layers(shape, color, room.map_or(MINIATURE, whole)))
    }

    fn layers(&self, shape: &Shape, color: Color, room: Room) -> Block {
        let mut board = Board::new(Window::whole(shape.size()).on(shape.lattice()), room, false);
        let mut shades = Grid::filled(shape.size(), None);
        shape.colored_cells().for_each(|(cell, color)| shades[cell] = Some(self.inks.shade(color)));
        let palette = if shape.colors().is_empty() { &[color] } else { &self.inks.palette[..] };
        board.paint(palette, |cell| shades[cell]);
        board.join(
            |cell| shape.contains(cell).then_some(0),
            |cell| palette[shades[cell].unwrap_or(0)],
        );
        board.enclose(|cell| shape.contains(cell));
        board.into_figure(None).drawing
    }

    fn captioned(&self, picture: &Block, index: usize, copies: Copies) -> Block {
        let mut caption = with_copies(&self.model.pieces()[index].name, copies);
        if self.model.has_weights() {
            caption +=
                &format!(", weight {}", self.model.in_decimal(self.model.weight(index).into()));
        }
        Font::new(11.0, FAINT_INK).paragraph(&caption, 160.0).above(0.0, picture)
    }
}
