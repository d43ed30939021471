//! Splits a puzzle in space whose mirror maps only some of its tilings onto tilings.
//!
//! The mirror image of a tiling uses the mirror image of each piece. So it is a tiling too if the
//! number of each piece's copies would also do for its image, which only those numbers decide.
//! Such tilings are those of a puzzle with narrower COPIES, of which the mirror is a true symmetry.
//! Each other tiling has a first piece whose number is below or above its narrower range.

use std::collections::BTreeMap;

use super::super::board::Board;
use crate::geometry::{Shape, Symmetry};
use crate::model::Stop;
use crate::model::tile::{Copies, Model, Motion, Piece};
use crate::solve::Context;

const NO_COPIES: Copies = Copies { least: 0, most: Some(0) };

/// A puzzle, and the COPIES that leave only the tilings whose mirror images are tilings.
pub(in super::super) struct MirrorSplit<'a> {
    model: &'a Model,
    narrow: Vec<Copies>,
}

impl<'a> MirrorSplit<'a> {
    /// There is none if the mirror keeps all the tilings, or none.
    pub fn of(model: &'a Model, context: &Context) -> Result<Option<Self>, Stop> {
        let pieces = model.pieces();
        let in_play = || pieces.iter().enumerate().filter(|(_, it)| it.copies.most != Some(0));
        if model.board().size().layers == 1
            || model.lattice().is_staggered()
            || in_play().any(|(_, piece)| piece.motion != Motion::Free)
            || Board::new(model.board(), model.lattice(), context)?.size.layers == 1
        {
            return Ok(None);
        }
        let mirror = Symmetry::all().find(|it| !it.is_rotation()).expect("space has reflections");
        // Each chiral shape with its image, and the pieces that have either.
        let mut hands: BTreeMap<Shape, [Vec<usize>; 2]> = BTreeMap::new();
        let is_solid = |piece: &Piece| piece.shape.size().to_array().iter().all(|&it| it > 1);
        for (index, piece) in in_play().filter(|(_, piece)| is_solid(piece)) {
            context.check()?;
            let own = Motion::Free.canonical(&piece.shape);
            let image = Motion::Free.canonical(&own.transformed(mirror));
            if own != image {
                let hand = usize::from(image < own);
                hands.entry(own.min(image)).or_default()[hand].push(index);
            }
        }
        let mut narrow = Vec::from_iter(pieces.iter().map(|piece| piece.copies));
        for [mut left, mut right] in hands.into_values() {
            left.retain(|&one| {
                let equal = right.iter().position(|&other| narrow[other] == narrow[one]);
                equal.map(|at| right.remove(at)).is_none()
            });
            for at in 0..left.len().max(right.len()) {
                let pair = [left.get(at), right.get(at)];
                let [one, other] = pair.map(|index| index.map_or(NO_COPIES, |&it| narrow[it]));
                let least = one.least.max(other.least);
                let most = one.most.into_iter().chain(other.most).min();
                if most.is_some_and(|most| most < least) {
                    return Ok(None);
                }
                pair.into_iter().flatten().for_each(|&it| narrow[it] = Copies { least, most });
            }
        }
        let mut given =
            model.clues().iter().map(|it| it.piece).chain(model.placed().iter().map(|it| it.piece));
        let is_narrower = pieces.iter().zip(&narrow).any(|(piece, &it)| piece.copies != it);
        Ok((is_narrower && given.all(|piece| narrow[piece] != NO_COPIES))
            .then_some(Self { model, narrow }))
    }

    /// The puzzle of the tilings whose mirror images use pieces that are there.
    pub fn mirrored(&self) -> Model {
        self.with_copies(|index| self.narrow[index])
    }

    /// Puzzles that have each of the other tilings once.
    pub fn others(&self) -> impl Iterator<Item = Model> {
        let pieces = self.model.pieces();
        let ranges =
            pieces.iter().zip(&self.narrow).enumerate().flat_map(|(first, (piece, narrow))| {
                let wide = piece.copies;
                let below = (wide.least < narrow.least)
                    .then(|| Copies { most: Some(narrow.least - 1), ..wide });
                let above = narrow
                    .most
                    .filter(|_| narrow.most != wide.most)
                    .map(|most| Copies { least: most + 1, ..wide });
                below.into_iter().chain(above).map(move |copies| (first, copies))
            });
        ranges.map(move |(first, copies)| {
            self.with_copies(|index| match index.cmp(&first) {
                std::cmp::Ordering::Less => self.narrow[index],
                std::cmp::Ordering::Equal => copies,
                std::cmp::Ordering::Greater => pieces[index].copies,
            })
        })
    }

    fn with_copies(&self, copies: impl Fn(usize) -> Copies) -> Model {
        let pieces = self.model.pieces().iter().enumerate();
        let pieces = pieces.map(|(index, piece)| Piece { copies: copies(index), ..piece.clone() });
        self.model.varied(self.model.board().clone(), pieces.collect())
    }
}
