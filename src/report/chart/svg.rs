//! Pieces as one SVG file, all at one scale unless they are large.

use crate::geometry::Shape;
use crate::model::tile::NamedShape;
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::board::{Board, Room, Window};
use crate::report::drawing::color::{Color, DISTINCT, FAINT_INK};
use crate::report::drawing::markup::point;
use crate::report::drawing::solid;
use crate::words::counted;

const WIDTH: f64 = 960.0;
const UNIT: f64 = 20.0;
const MOST_PIECES: usize = 5000;
/// A piece whose box has more cells than this is shown by its size.
const MOST_CELLS: usize = 2500;
const NOTE: Font = Font::new(12.0, FAINT_INK);

pub(crate) fn document<P: NamedShape>(title: &str, pieces: &[P]) -> String {
    let shown = &pieces[..pieces.len().min(MOST_PIECES)];
    let has_layers = shown.iter().any(|piece| piece.size().layers > 1);
    let figure = |(piece, color): (&P, Color)| {
        let picture = match piece.size() {
            size if size.volume() > MOST_CELLS => NOTE.paragraph(&size.to_string(), WIDTH),
            _ => picture(&piece.shape(), color, has_layers),
        };
        Font::bold(13.0).paragraph(piece.name(), WIDTH).above(0.0, &picture)
    };
    let figures = Vec::from_iter(shown.iter().zip(DISTINCT.into_iter().cycle()).map(figure));
    let mut note = counted(pieces.len(), "piece");
    if shown.len() < pieces.len() {
        note += &format!(", of which the first {MOST_PIECES} are shown");
    }
    let head = Font::bold(17.0).paragraph(title, WIDTH).above(0.0, &NOTE.paragraph(&note, WIDTH));
    let content = head.above(12.0, &Block::flow(&figures, point(24.0, 18.0), WIDTH));
    content.to_file(title, None)
}

/// Among solid pieces, a flat one is drawn as cubes too.
fn picture(shape: &Shape, color: Color, is_among_solids: bool) -> Block {
    let part_of = |cell| shape.contains(cell).then_some(0);
    let span = UNIT * shape.size().to_array().into_iter().sum::<usize>() as f64 * 0.8;
    if is_among_solids
        && shape.lattice().is_square()
        && let Some(view) =
            solid::draw(shape.size(), span.min(WIDTH / 2.0), &part_of, &|_, _| color)
    {
        return view;
    }
    let window = Window::whole(shape.size()).on(shape.lattice());
    let room = Room::new(window.like_square(UNIT), WIDTH, WIDTH / 2.0);
    let mut board = Board::new(window, room, false);
    board.paint(&[color], &part_of);
    board.enclose(&|cell| shape.contains(cell));
    board.into_figure(&[]).drawing
}
