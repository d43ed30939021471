//! What every figure of a spread has: the walls, the marks of the roles, and numbers on cells.

use crate::geometry::Cell;
use crate::model::Decimal;
use crate::model::spread::{Choice, Model, Role};
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::board::{Board, Window};
use crate::report::drawing::color::{BLUE, Color, INK, Stroke, WHITE};
use crate::report::drawing::key::{self, Marker};
use crate::report::drawing::witness;

/// Cells that are smaller than this take no number.
pub(super) const SMALLEST_NUMBERED: f64 = 16.0;
/// A smaller number could not be read.
const SMALLEST_FONT: f64 = 5.0;

/// The shades that come before those of the ticks, or of the costs.
#[derive(Clone, Copy)]
pub(super) enum Shade {
    Wall,
    Unreached,
    Safe,
    Source,
    NewWall,
    Witness,
    Late,
}

pub(super) const FIXED: [Color; 7] = [
    Color::hex(0x3b4250),
    WHITE,
    Color::hex(0xd3ebf8),
    Color::hex(0x009e73),
    BLUE,
    witness::COLOR,
    Color::hex(0xd9dce1),
];

impl Shade {
    pub fn meaning(self, meaning: &str) -> Block {
        key::swatch(FIXED[self as usize], meaning)
    }
}

pub(super) fn window(model: &Model) -> Window {
    Window::whole(model.map().size()).on(model.footprint().lattice())
}

pub(super) fn frame(board: &mut Board, model: &Model) {
    let map = model.map();
    let has = |place| map.size().contains(place) && model.footprint().has(place);
    board.rule(&|cell| map.get(cell).is_some_and(|role| role != Role::Wall));
    let outline = Stroke { color: FIXED[Shade::Wall as usize], ..board.outline() };
    board.lines(outline, &|a, b| has(a) != has(b));
}

/// Marks the sources and the cells with special roles, and gives the key to them and the walls.
pub(super) fn mark_roles(board: &mut Board, model: &Model, choice: &Choice) -> Vec<Block> {
    let map = model.map();
    let unchosen =
        |test| model.cells(test).filter(|cell| choice.chosen.binary_search(cell).is_err());
    let mut key = Vec::from_iter(board.mark(Marker::Disc, "source", model.cells(Role::is_source)));
    key.extend(board.mark(Marker::Star, "chosen source", choice.chosen.iter().copied()));
    key.extend(board.mark(Marker::Ring, "candidate", unchosen(Role::is_candidate)));
    key.extend(board.mark(Marker::Diamond, "target", unchosen(Role::is_target)));
    key.extend(board.mark(Marker::Corner, "optional", unchosen(|role| role == Role::Optional)));
    key.extend(
        (map.count(Role::Wall) > model.footprint().spaces()).then(|| Shade::Wall.meaning("wall")),
    );
    key
}

/// The side of a cell that takes numbers of so many digits in a font of this size.
pub(super) fn cell_for_numbers(width: usize, size: f64) -> f64 {
    (Font::new(size, INK).width_of(&"0".repeat(width)) / 0.8).ceil().max(SMALLEST_NUMBERED)
}

/// The cells that have a number of up to so many digits, if it can be read there.
pub(super) fn numbered(
    board: &mut Board,
    what: &str,
    width: usize,
    has: &dyn Fn(Cell) -> bool,
) -> Vec<Cell> {
    board.cells_with(what, cell_for_numbers(width, SMALLEST_FONT), has)
}

/// A number on a cell, in a size at which so many digits would fit.
pub(super) fn number(
    board: &Board,
    cell: Cell,
    value: Decimal,
    width: usize,
    color: Color,
) -> String {
    let widest = Font::new(1.0, INK).width_of(&"0".repeat(width));
    let size = (board.unit() * 0.42).max(9.0).min(board.unit() * 0.8 / widest);
    if size < SMALLEST_FONT || !board.shows(cell) {
        return String::new();
    }
    Font::new(size, color).centred(&value.to_string(), board.middle(cell))
}
