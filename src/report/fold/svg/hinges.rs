//! How the paper bends between neighbouring squares, as a reader of its printed side sees it.

use std::collections::VecDeque;

use serde_json::json;

use crate::geometry::{Cell, Direction, Grid, Size};
use crate::model::fold::{Edge, Face, Folding};
use crate::report::drawing::Animation;
use crate::report::drawing::board::Board;
use crate::report::drawing::color::Color;

/// A larger net is not folded up on a page.
const MOST_MOVING_SQUARES: usize = 400;
const OUTSIDE: u32 = u32::MAX;

/// The number is the quarter turns away from the reader.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bend {
    Valley = -1,
    Flat = 0,
    Mountain = 1,
}

pub(super) struct Hinges<'a> {
    folding: &'a Folding,
    /// The index of the face on each cell, or [`OUTSIDE`].
    squares: Grid<u32>,
    /// For each face, which of its edges are glued or on the rim, and not joined.
    is_seam: Vec<[bool; 4]>,
}

impl<'a> Hinges<'a> {
    pub fn new(size: Size, folding: &'a Folding) -> Self {
        let mut squares = Grid::filled(size, OUTSIDE);
        folding.faces.iter().zip(0..).for_each(|(face, index)| squares[face.cell] = index);
        let mut is_seam = vec![[false; 4]; folding.faces.len()];
        for &Edge { cell, side } in folding.seams.iter().flatten().chain(&folding.rim) {
            is_seam[squares[cell] as usize][side as usize] = true;
        }
        Self { folding, squares, is_seam }
    }

    pub fn face(&self, cell: Cell) -> Option<Face> {
        self.folding.faces.get(self.squares.get(cell)? as usize).copied()
    }

    /// The bend between two neighbours, unless one is missing or they are cut apart.
    pub fn bend(&self, from: Cell, to: Cell) -> Option<Bend> {
        let (near, far) = (self.face(from)?, self.face(to)?);
        let way = Direction::FLAT.into_iter().find(|way| from + way.step() == to)?;
        // Round an outer edge of the solid, both squares lie on one cube.
        let bend = match (near.side == far.side, near.cube == far.cube) {
            (true, _) => Bend::Flat,
            (_, is_outer) if is_outer == self.folding.printed_side_out => Bend::Mountain,
            _ => Bend::Valley,
        };
        (!self.is_seam[self.squares[from] as usize][way as usize]).then_some(bend)
    }

    /// The squares in an order in which each hangs from an earlier one, for a page to fold up.
    ///
    /// Flat joins come first, so that a side of the solid moves as one.
    pub fn animation(&self, board: &Board, fill: &dyn Fn(Face) -> Color) -> Option<Animation> {
        let faces = Some(&self.folding.faces).filter(|faces| faces.len() <= MOST_MOVING_SQUARES)?;
        let (mut squares, mut is_hung) = (Vec::new(), vec![false; faces.len()]);
        let mut pending = VecDeque::from([(faces.get(faces.len() / 2)?.cell, json!(null))]);
        while let Some((cell, hinge)) = pending.pop_front() {
            let index = self.squares[cell] as usize;
            if std::mem::replace(&mut is_hung[index], true) {
                continue;
            }
            let bends = Direction::FLAT.map(|way| self.bend(cell, cell + way.step()));
            for (way, bend) in Direction::FLAT.into_iter().zip(bends) {
                let Some(bend) = bend else { continue };
                let next = (
                    cell + way.step(),
                    json!({ "parent": squares.len(), "way": way, "turns": bend as i8 }),
                );
                if bend == Bend::Flat { pending.push_front(next) } else { pending.push_back(next) }
            }
            let (corner, fill) = (board.corner(cell), fill(faces[index]).to_string());
            let outlined = bends.map(|bend| u8::from(bend != Some(Bend::Flat)));
            squares.push(json!({ "x": corner.x, "y": corner.y, "fill": fill, "outlined": outlined, "hinge": hinge }));
        }
        let data = json!({ "unit": board.unit(), "squares": squares }).to_string();
        board.is_detailed().then_some(Animation { player: "fold", data })
    }
}
