use std::fmt;
use std::ops::Range;

use super::Refusal;
use crate::check::editable::Ink;
use crate::geometry;
use crate::ide::{self, Side};
use crate::record::Cell;
use crate::report::cell_corners;

/// A grid or a piece to paint, from [`View::canvas`](super::editor::View::canvas).
///
/// It never changes. Painting gives a range of the spec's text and what to put in its place, and a
/// view of the new text has the new canvas. Statements that name its cells are edited with it.
///
/// ```
/// use puzzlespec::editor::View;
///
/// let mut text = String::from("piece bar { XX / XX }");
/// let view = View::parse("draft", &text);
/// let canvas = view.canvas(0)?;
/// let gap = canvas.brushes().position(|(_, role)| role == "gap").unwrap();
/// let (range, picture) = canvas.paint(&[[1, 2, 1]], gap)?;
/// text.replace_range(range, &picture);
/// assert_eq!(text, "piece bar { X. / XX }");
/// # Ok::<(), puzzlespec::Refusal>(())
/// ```
pub struct Canvas<'a>(pub(super) ide::Canvas<'a>);

impl Canvas<'_> {
    /// The statement that draws it.
    pub fn range(&self) -> Range<usize> {
        self.0.range.clone()
    }

    /// Every place where a cell is or could be, layer by layer in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.places().map(|place| place.to_array().map(|index| index as u32 + 1))
    }

    /// The corners of a cell within its layer, as x and y. A cell is 1 wide, and y runs down.
    pub fn corners(&self, cell: Cell) -> Vec<[f64; 2]> {
        cell_corners(self.0.grid.lattice, place(cell))
    }

    /// A cell's symbol, unless it is just that of a plain cell, a wall or a gap; or what
    /// `place`, `cost` or `weight` says of it.
    pub fn label(&self, cell: Cell) -> Option<&str> {
        self.0.label(place(cell))
    }

    /// The index of the brush that a cell is painted with, if any could have painted it.
    ///
    /// A role that a statement such as `source (1, 1)` gives counts as painted.
    pub fn brush(&self, cell: Cell) -> Option<usize> {
        self.0.brush(place(cell))
    }

    /// Each brush's symbol, which is empty if it depends on the cell, and its role in a word or two.
    ///
    /// The first makes a cell, and the second a wall or a gap.
    pub fn brushes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.grid.brushes.all.iter().map(|(ink, role)| match ink {
            Ink::Symbol(symbol) => (&**symbol, *role),
            Ink::Arrow | Ink::NewLabel | Ink::Leave => ("", *role),
        })
    }

    /// The brush that takes back what another has painted.
    pub fn eraser(&self, brush: usize) -> usize {
        self.0.eraser(brush)
    }

    /// How far to the right, and how far down, the [corners](Self::corners) of each layer lie from
    /// those of the one before.
    pub fn layer_shift(&self) -> f64 {
        if self.0.grid.lattice == geometry::Lattice::SPHERE { 0.5 } else { 0.0 }
    }

    /// Whether it can grow at the [back](Side::Back).
    pub fn can_have_layers(&self) -> bool {
        self.0.can_have_layers()
    }

    /// The edit that paints some cells with the brush at an index. A size becomes a picture.
    pub fn paint(&self, cells: &[Cell], brush: usize) -> Result<(Range<usize>, String), Refusal> {
        self.0.paint(&Vec::from_iter(cells.iter().copied().map(place)), brush).map_err(Refusal)
    }

    /// The edit that adds a row, a column or a layer: open cells on a board, and gaps elsewhere.
    pub fn grow(&self, side: Side) -> Result<(Range<usize>, String), Refusal> {
        self.0.grow(side).map_err(Refusal)
    }

    /// The edit that takes a row, a column or a layer away.
    pub fn shrink(&self, side: Side) -> Result<(Range<usize>, String), Refusal> {
        self.0.shrink(side).map_err(Refusal)
    }
}

impl fmt::Debug for Canvas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canvas").field("range", &self.range()).finish_non_exhaustive()
    }
}

/// A cell that is out of range stays so.
fn place(cell: Cell) -> geometry::Cell {
    geometry::Cell::from_array(cell.map(|number| number.min(1 << 30) as i32 - 1))
}
