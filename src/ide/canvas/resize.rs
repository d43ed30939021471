//! One row, column or layer more or less.

use std::collections::BTreeSet;

use super::choice::text_of;
use super::named::Redrawn;
use super::{Canvas, Edit};
use crate::check::editable::Marks;
use crate::geometry::{Cell, LatticeKind, Size};
use crate::ide::rewrite::Rewrite;
use crate::picture::Purpose;
use crate::syntax::ast::{Atom, Shape};

const TOO_SMALL: &str = "it cannot get any smaller";

/// Where a drawing grows or shrinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// The first row.
    Top,
    /// The last row.
    Bottom,
    /// The first cell of each row.
    Left,
    /// The last cell of each row.
    Right,
    /// The last layer.
    Back,
}

impl Canvas<'_> {
    /// A board grows by open cells, and a piece or a net by gaps.
    pub fn grow(&self, side: Side) -> Edit {
        if side == Side::Back && !self.can_have_layers() {
            return Err("it has only one layer".into());
        }
        self.renumbered(side, 1).unwrap_or_else(|| {
            let (brushes, mut marks) = (&self.grid.brushes, self.grid.marks.clone());
            let is_board = self.grid.dialect.purpose == Purpose::Board;
            for place in self.beyond(side) {
                self.put(
                    &mut marks,
                    place,
                    if is_board { brushes.present() } else { brushes.absent() },
                );
            }
            match marks == self.grid.marks {
                true => Err("it draws its gaps as spaces, so it has to grow in the text".into()),
                false => self.resized(marks),
            }
        })
    }

    pub fn shrink(&self, side: Side) -> Edit {
        self.renumbered(side, -1).unwrap_or_else(|| {
            let mut marks: Marks = self.grid.marks.clone();
            self.edge(side).for_each(|place| _ = marks.remove(&place));
            if marks.is_empty() { Err(TOO_SMALL.into()) } else { self.resized(marks) }
        })
    }

    fn resized(&self, marks: Marks) -> Edit {
        let mut rewrite = Rewrite::new(self.view.text());
        self.write(marks, &BTreeSet::new(), &mut rewrite)?;
        self.finish(rewrite)
    }

    /// A size or a polygon stays one, with another number, unless its named cells would be others.
    fn renumbered(&self, side: Side, change: isize) -> Option<Edit> {
        let number = |atom: &Atom| atom.text.replace('_', "").parse::<usize>().ok();
        let changed = |old: usize| old.checked_add_signed(change).filter(|&new| new > 0);
        let is_box = matches!(self.shape, Shape::Size(_)) && !self.grid.lattice.is_staggered();
        let mut rewrite = Rewrite::new(self.view.text());
        let done = match &self.shape {
            _ if !is_box && self.has_coordinates() => return None,
            Shape::Polygon { side, .. } => changed(number(side)?).map(|new| {
                rewrite.replace(side.span.range(), &new.to_string());
                Ok(())
            }),
            Shape::Size(size) => {
                let mut extents = size.extents.iter().map(number).collect::<Option<Vec<_>>>()?;
                extents.resize(3, 1);
                let (axis, is_first) = match side {
                    Side::Top | Side::Bottom => (0, side == Side::Top),
                    Side::Left | Side::Right => (1, side == Side::Left),
                    Side::Back => (2, false),
                };
                changed(extents[axis]).map(|new| {
                    let mut shift = [0; 3];
                    (extents[axis], shift[axis]) = (new, if is_first { change as i32 } else { 0 });
                    let size = Size::new(extents[0], extents[1], extents[2]);
                    extents.pop_if(|layers| *layers == 1);
                    let extents = Vec::from_iter(extents.iter().map(usize::to_string));
                    rewrite.replace(text_of(&self.shape), &extents.join(" x "));
                    let (marks, shift) = (&self.grid.marks, Cell::from_array(shift));
                    self.follow(
                        &Redrawn { marks, shift, size, painted: &BTreeSet::new() },
                        &mut rewrite,
                    )
                })
            }
            _ => return None,
        };
        Some(done.unwrap_or_else(|| Err(TOO_SMALL.into())).and_then(|()| self.finish(rewrite)))
    }

    /// The step outwards, to the next place in the same row, column or pile.
    fn step(&self, side: Side) -> Cell {
        let across = if self.grid.lattice.kind() == LatticeKind::Hex { 2 } else { 1 };
        Cell::from_array(match side {
            Side::Top => [-1, 0, 0],
            Side::Bottom => [1, 0, 0],
            Side::Left => [0, -across, 0],
            Side::Right => [0, across, 0],
            Side::Back => [0, 0, 1],
        })
    }

    /// The cells along a side. A row of hexagons or triangles has its own ends.
    fn edge(&self, side: Side) -> impl Iterator<Item = Cell> {
        let (grid, step) = (&self.grid, self.step(side));
        let is_cell = move |place| !grid.lattice.is_staggered() || grid.marks.contains_key(&place);
        self.places().filter(move |&place| {
            let further = std::iter::successors(Some(place + step), |&next| Some(next + step));
            let mut further = further.take_while(|&next| grid.size.contains(next));
            is_cell(place)
                && if step.column == 0 { further.next().is_none() } else { !further.any(is_cell) }
        })
    }

    /// The places next to a side. A new row of hexagons is no wider than the drawing.
    fn beyond(&self, side: Side) -> Vec<Cell> {
        let (lattice, width) = (self.grid.lattice, self.grid.size.columns.max(2) as i32);
        let next = self.edge(side).map(|place| place + self.step(side));
        let nearby = next.flat_map(|place| {
            let beside = [-1, 1].map(|shift| place + Cell::new(0, shift, 0)).into_iter();
            match lattice.has_place(place) {
                true => vec![place],
                false => beside.filter(|other| (0..width).contains(&other.column)).collect(),
            }
        });
        nearby.collect()
    }
}
