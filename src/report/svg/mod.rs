//! Pictures of answers, as SVG.
//!
//! Each kind turns a [`Subject`] into a [`Plate`]. A [`Sheet`] gathers the plates of a whole
//! command, and [`document`] lays it out. The drawings use no style sheet and no `id`, so any
//! number of them can stand in one page.

mod block;
mod board;
mod color;
mod excerpt;
mod fold;
mod key;
mod markup;
mod page;
mod raster;
mod sheet;
mod solid;
mod spread;
mod tile;
mod witness;

pub(crate) use block::Block;
pub(crate) use markup::Escaped;
pub(crate) use page::document;
pub(crate) use sheet::{Entry, Kept, Panel, Section, Sheet};

use super::reason::Explanation;
use crate::geometry::Cell;
use crate::model::{Solution, Task};

/// What one query gives to draw. With no solution and no explanation, that is its bare grid.
pub(crate) struct Subject<'a> {
    pub solutions: &'a [Solution],
    pub explanation: Option<&'a Explanation>,
    /// The symbol on a cell, if the grid names its cells one by one as a calendar does.
    pub name_of: &'a dyn Fn(Cell) -> Option<&'a str>,
}

/// The figures of one query, and the key that they share.
#[derive(Default)]
pub(crate) struct Plate {
    pub figures: Vec<Figure>,
    pub key: Vec<Block>,
}

/// One solution, or one grid.
pub(crate) struct Figure {
    pub drawing: Block,
    /// May be empty.
    pub caption: String,
    pub motion: Option<Motion>,
}

/// What a page needs to make a figure move.
pub(crate) struct Motion {
    /// The name that one of the page's scripts registers.
    pub player: &'static str,
    /// As JSON.
    pub data: String,
}

fn draw(task: Task<'_>, subject: &Subject<'_>) -> Plate {
    match task {
        Task::Fold(model, query) => fold::draw(model, query, subject),
        Task::Tile(model, _) => tile::draw(model, subject),
        Task::Spread(model, query) => spread::draw(model, query, subject),
    }
}

/// About how many cells it takes to keep and to draw a solution, or else the bare grid.
fn weight(task: Task<'_>, solution: Option<&Solution>) -> usize {
    match task {
        Task::Fold(model, _) => fold::weight(model, solution),
        Task::Tile(model, _) => model.board().size().volume(),
        Task::Spread(model, _) => model.map().size().volume(),
    }
}
