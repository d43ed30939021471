//! Painting a grid or a piece, as edits of its text.
//!
//! A new text counts only if the checker's own reader finds the painted cells in it.

mod choice;
mod named;
mod resize;
#[cfg(test)]
mod tests;
mod writing;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use self::choice::Choice;
use self::named::Naming;
pub use self::resize::Side;
use super::View;
use super::rewrite::{Rewrite, is_closed};
use crate::check::editable::{EditableGrid, Ink, MOST_PLACES, Marks, NotEditable};
use crate::geometry::{Cell, LatticeKind};
use crate::picture::Purpose;
use crate::syntax::ast::{Puzzle, Shape};

/// A range of the spec's text and what takes its place, or why that cannot be.
pub(crate) type Edit = Result<(Range<usize>, String), String>;

pub(crate) struct Canvas<'a> {
    view: &'a View,
    /// From the statement's start to the shape's end.
    pub range: Range<usize>,
    shape: Shape,
    pub grid: EditableGrid,
    /// The puzzles whose grid it is, and their statements that name cells.
    puzzles: Vec<&'a Puzzle>,
    namings: Vec<Naming<'a>>,
    /// The brush for each cell that has its role from a statement.
    stated: BTreeMap<Cell, usize>,
    /// The piece that is placed on a cell, or its cost or weight.
    notes: BTreeMap<Cell, &'a str>,
}

impl View {
    pub fn canvas(&self, offset: usize) -> Result<Canvas<'_>, String> {
        let choice = self.choice(offset).ok_or("there is no grid or piece to paint here")?;
        match &choice.shape {
            Shape::File { .. } => {
                return Err("this picture comes from a file, so it cannot be painted here".into());
            }
            Shape::Picture(picture) if !is_closed(*picture, self.text()) => {
                return Err("this picture can be painted once it has its closing brace".into());
            }
            _ => {}
        }
        let grid = self.editable_grid(&choice)?.map_err(|cause| match cause {
            NotEditable::TooLarge => too_large(),
            NotEditable::Unreadable if self.text()[choice.range.clone()].contains('$') => {
                "this shape depends on a parameter; write a size in its place to paint it".into()
            }
            NotEditable::Unreadable => {
                "this can be painted once it and its legend have no mistake and no parameter".into()
            }
        })?;
        let (puzzles, (namings, stated, notes)) = (self.puzzles_on(&choice), Default::default());
        let Choice { range, shape, .. } = choice;
        Ok(Canvas { view: self, range, shape, grid, puzzles, namings, stated, notes }
            .with_named_cells())
    }
}

impl Canvas<'_> {
    /// Where a cell is or could be, layer by layer in reading order.
    pub fn places(&self) -> impl Iterator<Item = Cell> {
        self.grid.size.cells().filter(|&place| self.grid.lattice.has_place(place))
    }

    pub fn symbol(&self, place: Cell) -> &str {
        self.grid.marks.get(&place).map_or(" ", |symbol| symbol)
    }

    pub fn label(&self, place: Cell) -> Option<&str> {
        let of_role = || match &self.grid.brushes.all[*self.stated.get(&place)?].0 {
            Ink::Symbol(symbol) if self.brush(place) != Some(1) => Some(&**symbol),
            _ => None,
        };
        self.notes.get(&place).copied().or(self.drawn_label(place)).or_else(of_role)
    }

    /// The symbol, unless it is just that of a cell, a wall or a gap.
    fn drawn_label(&self, place: Cell) -> Option<&str> {
        let (symbol, brushes) = (self.symbol(place), &self.grid.brushes);
        let is_plain = brushes.present().is(symbol) && self.grid.dialect.purpose != Purpose::Pieces;
        Some(symbol).filter(|_| symbol != " " && !is_plain && !brushes.absent().is(symbol))
    }

    pub fn brush(&self, place: Cell) -> Option<usize> {
        self.stated.get(&place).copied().or_else(|| self.drawn_brush(place))
    }

    fn drawn_brush(&self, place: Cell) -> Option<usize> {
        self.grid.brushes.index_of(self.symbol(place))
    }

    /// A board's ground is its open cells, and that of anything else its gaps.
    pub fn eraser(&self, brush: usize) -> usize {
        match self.grid.dialect.purpose {
            Purpose::Board => usize::from(brush == 0),
            // A gap could join any of the pieces.
            Purpose::Pieces => 1,
            Purpose::Figure | Purpose::Net => usize::from(brush != 1),
        }
    }

    pub fn can_have_layers(&self) -> bool {
        !self.grid.lattice.is_staggered() && self.grid.dialect.purpose != Purpose::Net
    }

    /// A cell that has the brush's role already keeps its own symbol.
    pub fn paint(&self, places: &[Cell], brush: usize) -> Edit {
        let (ink, _) = self.grid.brushes.all.get(brush).ok_or("there is no such brush")?;
        let (mut marks, mut painted) = (self.grid.marks.clone(), BTreeSet::new());
        for &place in places {
            if !self.grid.size.contains(place) || !self.grid.lattice.has_place(place) {
                return Err(format!("there is no cell at {place}"));
            }
            painted.extend((self.brush(place) != Some(brush)).then_some(place));
        }
        let mut rewrite = Rewrite::new(self.view.text());
        if *ink == Ink::Leave {
            self.leave(&painted, &mut rewrite);
            return self.finish(rewrite);
        }
        for &place in places.iter().filter(|place| painted.contains(place)) {
            if self.drawn_brush(place) != Some(brush) || self.shares_label(place, &painted) {
                self.put(&mut marks, place, ink);
            }
        }
        self.write(marks, &painted, &mut rewrite)?;
        if rewrite.is_empty() && !painted.is_empty() {
            return Err(
                "`border` gives these cells their role, so it is changed in the text".into()
            );
        }
        self.finish(rewrite)
    }

    /// Gives the clues for a piece another name, or makes plain cells of them.
    pub(super) fn replace_clue(
        &self,
        old: &str,
        new: Option<&str>,
        rewrite: &mut Rewrite<'_>,
    ) -> Result<(), String> {
        let mut marks = self.grid.marks.clone();
        let ink = new.map_or(self.grid.brushes.present().clone(), |new| Ink::Symbol(new.into()));
        let is_clue =
            |&place: &Cell| self.symbol(place) == old && self.drawn_brush(place) != Some(1);
        self.places().filter(is_clue).for_each(|place| self.put(&mut marks, place, &ink));
        self.write(marks, &BTreeSet::new(), rewrite)
    }

    fn finish(&self, rewrite: Rewrite<'_>) -> Edit {
        let change = rewrite.finish(self.range.start);
        Ok((change.range, change.text))
    }

    fn put(&self, marks: &mut Marks, place: Cell, ink: &Ink) {
        match ink.symbol_at(place, self.grid.lattice, marks) {
            symbol if &*symbol == " " => marks.remove(&place),
            symbol => marks.insert(place, symbol),
        };
    }

    /// Without `^` or `v`, the first triangle points up. If it must not, this says so with arrows,
    /// or else with a wall or a gap before it.
    fn keep_orientation(&self, marks: &mut Marks) {
        let EditableGrid { lattice, brushes, dialect, .. } = &self.grid;
        let may_point = dialect.purpose != Purpose::Pieces;
        let points = |marks: &Marks| may_point && marks.values().any(|it| Ink::Arrow.is(it));
        let Some(&first) = marks.keys().next() else { return };
        if lattice.kind() != LatticeKind::Triangle || lattice.points_up(first) || points(marks) {
            return;
        }
        for (place, symbol) in marks.clone() {
            if may_point && brushes.present().is(&symbol) {
                self.put(marks, place, &Ink::Arrow);
            }
        }
        if !points(marks) {
            self.put(marks, first - Cell::new(0, 1, 0), brushes.absent());
        }
    }
}

fn too_large() -> String {
    format!("a drawing of more than {MOST_PLACES} cells cannot be painted")
}
