//! A colouring with scores, and the sum that it proves.

use super::{Goal, Model, Piece, Role};
use crate::geometry::Grid;

/// A whole number on each cell. The copies of a tiling share no cell, so together they cover no
/// more score than the board holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Scoring {
    /// Of the board's size: 0 on a wall, and not negative on an optional cell.
    pub scores: Grid<i64>,
    /// For each piece, a score that a copy covers wherever it lies, unless it fits nowhere.
    pub lowest: Vec<Option<i64>>,
    /// The score that stands for a gain of 1. It is 0 in a proof that there is no tiling.
    pub scale: i64,
}

/// One piece's part in the sum of a scoring.
#[derive(Clone, Copy)]
pub struct Share<'a> {
    pub piece: &'a Piece,
    /// The piece's, in the model.
    pub index: usize,
    pub lowest: i64,
    /// By how much its scaled gain passes the score that it covers. It may be negative.
    pub surplus: i128,
    /// The number of copies at which their surplus is greatest.
    pub copies: u64,
}

impl Scoring {
    pub fn total(&self) -> i128 {
        self.scores.values().iter().copied().map(i128::from).sum()
    }

    /// The pieces that fit somewhere.
    pub fn shares<'a>(&self, model: &'a Model, goal: Option<Goal>) -> Vec<Share<'a>> {
        let cells = model.board().size().volume() - model.board().count(Role::Wall);
        let share = |(index, (piece, &lowest)): (usize, (&'a Piece, &Option<i64>))| {
            let (area, lowest) = (piece.shape.area(), lowest?);
            let gain = i128::from(goal.map_or(0, |goal| goal.gain(model, index)));
            let surplus = gain * i128::from(self.scale) - i128::from(lowest);
            let most = piece.copies.most.unwrap_or(u64::MAX).min((cells / area) as u64);
            let copies = if surplus > 0 { most } else { piece.copies.least };
            Some(Share { piece, index, lowest, surplus, copies })
        };
        model.pieces().iter().zip(&self.lowest).enumerate().filter_map(share).collect()
    }

    /// No tiling's scaled gain is above this. Without a goal that gain is 0.
    pub fn ceiling(&self, model: &Model, goal: Option<Goal>) -> i128 {
        let shares = self.shares(model, goal).into_iter();
        self.total() + shares.map(|share| share.surplus * i128::from(share.copies)).sum::<i128>()
    }
}
