//! What the queries for a best tiling and for challenges ask, and what they give.

use super::{Placement, Tiling, Weighting};

/// What makes one tiling better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    MostCovered,
    MostPieces,
    FewestPieces,
}

impl Goal {
    /// What a copy of so many cells adds to a sum that the best tiling makes greatest. The query's
    /// value is that sum without its sign.
    pub fn gain(self, area: usize) -> i64 {
        match self {
            Self::MostCovered => area as i64,
            Self::MostPieces => 1,
            Self::FewestPieces => -1,
        }
    }

    /// What every sum of the gains of pieces with these areas is a multiple of.
    pub fn step(self, areas: impl Iterator<Item = usize>) -> i64 {
        areas.map(|area| self.gain(area).abs()).fold(0, gcd).max(1)
    }
}

pub fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The best tiling that was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimum {
    pub tiling: Tiling,
    /// Small weights that show that none is better, where there are such and they are not all alike.
    pub proof: Option<Weighting>,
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
