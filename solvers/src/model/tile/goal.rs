//! What the queries for a best tiling and for challenges ask, and what they give.

use super::{Model, Placement, Scoring, Tiling};

/// What makes one tiling better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    MostCovered,
    MostPieces,
    FewestPieces,
    MostWeight,
    LeastWeight,
}

impl Goal {
    /// What a copy of the piece with this index adds to a sum that the best tiling makes greatest.
    /// The query's value is that sum without its sign.
    pub fn gain(self, model: &Model, piece: usize) -> i64 {
        self.sign()
            * match self {
                Self::MostCovered => model.pieces()[piece].shape.area() as i64,
                Self::MostPieces | Self::FewestPieces => 1,
                Self::MostWeight | Self::LeastWeight => model.weight(piece).into(),
            }
    }

    /// That of every gain.
    pub fn sign(self) -> i64 {
        if matches!(self, Self::FewestPieces | Self::LeastWeight) { -1 } else { 1 }
    }

    pub fn is_weight(self) -> bool {
        matches!(self, Self::MostWeight | Self::LeastWeight)
    }

    /// What every sum of the gains of these pieces is a multiple of.
    pub fn step(self, model: &Model, pieces: impl Iterator<Item = usize>) -> i64 {
        pieces.map(|piece| self.gain(model, piece).abs()).fold(0, gcd).max(1)
    }
}

pub(crate) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The best tiling that was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimum {
    pub tiling: Tiling,
    /// Small scores that show that none is better, where there are such and they are not all alike.
    pub proof: Option<Scoring>,
}

/// A tiling of which some placements are shown: those that are given, or those that are forced.
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub tiling: Tiling,
    /// Places in the tiling, in ascending order. None is a copy that `place` has put there.
    pub givens: Vec<usize>,
}

impl Challenge {
    pub fn given_placements(&self) -> impl Iterator<Item = &Placement> + Clone {
        self.givens.iter().map(|&place| &self.tiling.placements[place])
    }
}
