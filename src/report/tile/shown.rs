//! What a solution of a tile query shows.

use std::borrow::Cow;

use super::reason::scoring::optimality;
use crate::model::Solution;
use crate::model::tile::{Challenge, Disassembly, Model, Placement, Query, Role, Tiling};
use crate::report::explanation::Explanation;
use crate::words::counted;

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
                caption: Some(partial_caption(model, tiling)),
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

/// Such as `not a solution: the best partial tiling has 11 pieces, and leaves 5 open cells bare`.
fn partial_caption(model: &Model, partial: &Tiling) -> String {
    let cells = partial.placements.iter().flat_map(|placement| &placement.cells);
    let covered = cells.filter(|&&cell| model.board()[cell] == Role::Open).count();
    let mut missing: Vec<u64> = model.pieces().iter().map(|piece| piece.copies.least).collect();
    for placement in &partial.placements {
        missing[placement.piece] = missing[placement.piece].saturating_sub(1);
    }
    let shortfall = match (model.board().count(Role::Open) - covered, missing.iter().sum::<u64>()) {
        (0, 0) => String::new(),
        (0, missing) => format!(", and leaves out {missing}"),
        (bare, _) => format!(", and leaves {} bare", counted(bare, "open cell")),
    };
    let pieces = counted(partial.placements.len(), "piece");
    format!("not a solution: the best partial tiling has {pieces}{shortfall}")
}
