use super::Scoring;
use crate::geometry::{Cell, Grid};

/// Why a tile puzzle has no solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// No choice of copies adds up to the board.
    Area(AreaGap),
    /// The piece with this index must be used, and fits nowhere.
    UnplaceablePiece(usize),
    /// No placement covers these open cells, which are in reading order.
    UncoverableCells(Vec<Cell>),
    /// No placement links these cells, which are in reading order, to any other, and no choice
    /// of the copies that fit among them adds up.
    RegionArea(Vec<Cell>, AreaGap),
    Coloring(Coloring),
    /// The pieces cover more score than the board holds.
    Scoring(Scoring),
    /// No tiling comes apart by sliding.
    Inseparable,
    /// There are tilings, but no set of so many givens leaves just one.
    NoChallenge {
        givens: u64,
    },
}

/// Cells whose number falls between the totals that the pieces can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AreaGap {
    pub open: usize,
    pub optional: usize,
    /// The greatest total below the open cells, if there is one.
    pub below: Option<u128>,
    /// The least total above the open and optional cells, if there is one.
    pub above: Option<u128>,
}

/// Shaded cells whose number the pieces cannot match.
#[derive(Clone, Debug, PartialEq)]
pub struct Coloring {
    /// Of the board's size. No wall is shaded.
    pub shaded: Grid<bool>,
    /// For each piece, the shaded cells that a copy can cover, unless it fits nowhere.
    pub covers: Vec<Option<Progression>>,
    /// What follows for the shaded cells under all the pieces of a tiling.
    pub claim: Claim,
    /// The witness of the claim: measured against this rate, each piece's gain or loss is
    /// bounded, or is a multiple of the modulus, however many copies are used.
    pub rate: Rate,
}

/// The numbers from `least` to `most`, `step` apart. The step is 0 if there is only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progression {
    pub least: u32,
    pub most: u32,
    pub step: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    AtMost(i64),
    AtLeast(i64),
    Remainder { modulus: i64, remainder: i64 },
}

/// So many shaded cells for so many cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    pub shaded: i64,
    pub cells: i64,
}
