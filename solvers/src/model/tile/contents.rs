use super::{Clue, Colors, Model, Piece, Placed, Role, Spacing};
use crate::geometry::{Footprint, Grid};

/// All that a model holds. What states its rules takes this apart, and so cannot miss a new one.
pub struct Contents<'a> {
    pub board: &'a Grid<Role>,
    pub pieces: &'a [Piece],
    pub clues: &'a [Clue],
    pub groups: &'a [Vec<usize>],
    pub footprint: &'a Footprint,
    pub colors: &'a Colors,
    pub placed: &'a [Placed],
    pub spacings: &'a [Spacing],
    pub weights: &'a [u32],
}

impl Model {
    pub fn contents(&self) -> Contents<'_> {
        let Self {
            board,
            pieces,
            clues,
            groups,
            footprint,
            colors,
            placed,
            spacings,
            weights,
            weight_places: _,
        } = self;
        Contents { board, pieces, clues, groups, footprint, colors, placed, spacings, weights }
    }
}
