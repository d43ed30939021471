//! What a solution of a tile query shows.

use std::borrow::Cow;

use super::partial;
use super::reason::scoring::optimality;
use crate::model::Solution;
use crate::model::tile::{Challenge, Disassembly, Model, Placement, Query, Tiling};
use crate::report::explanation::Explanation;

pub(super) struct Shown<'a> {
    /// Of a hint, only the copies that are placed or forced.
    pub tiling: Cow<'a, Tiling>,
    /// The placements that are given or forced.
    pub givens: Vec<&'a Placement>,
    pub is_hint: bool,
    pub caption: Option<String>,
    /// Why no tiling is better.
    pub proof: Option<Explanation>,
    pub disassembly: Option<&'a Disassembly>,
}

impl<'a> Shown<'a> {
    pub fn of(model: &Model, query: &Query, solution: &'a Solution) -> Option<Self> {
        Some(match (solution, query) {
            (Solution::Tiling(tiling), _) => Self::plain(Cow::Borrowed(tiling)),
            (Solution::Partial(tiling), _) => Self {
                caption: Some(partial::caption(model, tiling)),
                ..Self::plain(Cow::Borrowed(tiling))
            },
            (Solution::Optimum(best), &Query::Best(goal)) => Self {
                proof: best.proof.as_ref().map(|proof| optimality(model, goal, proof)),
                ..Self::plain(Cow::Borrowed(&best.tiling))
            },
            (Solution::Disassembly(found), _) => {
                Self { disassembly: Some(found), ..Self::plain(Cow::Borrowed(&found.tiling)) }
            }
            (Solution::Challenge(hint), Query::Forced) => Self::givens_of(model, hint),
            (Solution::Challenge(challenge), _) => Self {
                givens: challenge.given_placements().collect(),
                ..Self::plain(Cow::Borrowed(&challenge.tiling))
            },
            _ => return None,
        })
    }

    pub fn plain(tiling: Cow<'a, Tiling>) -> Self {
        Self {
            tiling,
            givens: Vec::new(),
            is_hint: false,
            caption: None,
            proof: None,
            disassembly: None,
        }
    }

    /// The board as it stands before a challenge is solved.
    pub fn givens_of(model: &Model, challenge: &'a Challenge) -> Self {
        let givens = Vec::from_iter(challenge.given_placements());
        let is_new = |placed: &Placement| givens.iter().all(|given| given.cells != placed.cells);
        let mut placements = placed(model).placements;
        placements.retain(is_new);
        placements.extend(givens.iter().copied().cloned());
        placements.sort_unstable();
        Self { givens, is_hint: true, ..Self::plain(Cow::Owned(Tiling { placements })) }
    }
}

/// The copies that `place` puts on the board, with their colours if it gives them all.
pub(super) fn placed(model: &Model) -> Tiling {
    let placement = |copy: &crate::model::tile::Placed| {
        let colors = copy
            .colors
            .iter()
            .map(|&(_, color)| color)
            .filter(|_| copy.colors.len() == copy.cells.len());
        Placement { piece: copy.piece, cells: copy.cells.clone(), colors: colors.collect() }
    };
    Tiling { placements: model.placed().iter().map(placement).collect() }
}
