//! Uses the structure of a board with holes, rooms or necks, for `find`, `count` and the optima alike.
//!
//! The problem becomes a [`Part`], which knows no geometry. A [`presolve`] shrinks it and splits it into
//! independent parts. Each of those is solved by dynamic programming over a branch decomposition, whose
//! [`tables`] follow its shape. Where one solution is sought, [`branch`] and cut takes turns with that,
//! and hands each node that has fallen apart to a [`forest`] of new parts.
//! Clause [`learning`] works on a part too.

mod branch;
mod count;
mod cuts;
mod forest;
mod join;
mod learning;
mod node;
mod part;
mod presolve;
mod prune;
mod relaxation;
mod semiring;
mod split;
mod tables;
#[cfg(test)]
mod tests;
mod whole;

pub(super) use self::count::PartsCount;
use self::forest::Forest;
pub(super) use self::learning::{Event, Learner};
use self::part::Part;
use self::presolve::Presolve;
use super::exact_cover::ExactCover;
use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::tile::Goal;
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::random::Rng;

/// So many pairs of cells are tried for a wall between them.
const PAIRS_TRIED: usize = 1 << 11;
/// On the rim of a round board, rounding puts a few midpoints outside.
const WALLS_BY_ROUNDING: usize = PAIRS_TRIED / 256;

/// Whether the board is not convex, or has clues, colours or placed copies in the way.
pub(super) fn is_irregular(problem: &ExactCover<'_>) -> bool {
    let (model, board) = (problem.model, &problem.whole().board);
    if model.has_colors() || !model.placed().is_empty() || !model.clues().is_empty() {
        return true;
    } else if board.cell_count() as usize == board.size.volume() {
        return false;
    }
    let mut rng = Rng::with_seed(0);
    let has_wall_between = |_: &usize| {
        let [one, other] = [(); 2].map(|()| board.cell(rng.u32(..board.cell_count())));
        let sum = (one + other).to_array();
        let rounded = |up: i32| Cell::from_array(sum.map(|twice| (twice + up) / 2));
        let places = [0, 1].map(rounded).into_iter().filter(|&it| board.lattice.has_place(it));
        places.clone().count() > 0 && places.clone().all(|place| board.number(place).is_none())
    };
    (0..PAIRS_TRIED).filter(has_wall_between).count() > WALLS_BY_ROUNDING
}

/// About the steps of the first presolve, which cannot pause.
pub(super) fn steps_to_start(problem: &ExactCover<'_>) -> u64 {
    let entries = problem.entry_count() as u64;
    let area = entries / u64::from(problem.placement_count().max(1));
    entries.saturating_mul(16 + area * entries / u64::from(problem.board.cell_count().max(1)))
}

/// The search for a best tiling, or without a goal for any, which can pause.
pub(super) struct PartsSearch<'a> {
    forest: Forest<'a>,
    /// Each dominated placement with its stand-in, in the order in which they went.
    stand_ins: Vec<(u32, u32)>,
    placements: usize,
}

impl<'a> PartsSearch<'a> {
    pub fn new(
        problem: &ExactCover<'_>,
        goal: Option<Goal>,
        context: &'a Context,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Stop> {
        let whole = Part::whole(problem, goal, None, context, pace)?;
        let mut presolve = Presolve::new(&whole);
        let forest = Forest::new(&mut presolve, &|_, _| None, context, pace)?;
        Ok(Self { forest, stand_ins: presolve.stand_ins, placements: whole.options.len() })
    }

    /// Lets each part start from what a tiling has there.
    pub fn suggest(&mut self, tiling: &[u32]) {
        let mut is_chosen = vec![false; self.placements];
        tiling.iter().for_each(|&placement| is_chosen[placement as usize] = true);
        for &(dominated, stand_in) in &self.stand_ins {
            is_chosen[stand_in as usize] |= is_chosen[dominated as usize];
        }
        self.forest.suggest(&is_chosen);
    }

    /// Goes on until the pace is spent. Says whether it has the best tiling, or there is none that
    /// gains the target, which may rise but never falls.
    pub fn advance(&mut self, target: i64, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        self.forest.advance(target, pace)
    }

    /// The placements of its best tiling, if that gains more than this.
    pub fn better_than(&self, gain: i64) -> Option<Vec<u32>> {
        self.forest.better_than(gain).map(|choice| choice.placements)
    }

    /// No tiling that gains the target gains more.
    pub fn bound(&self) -> i64 {
        self.forest.bound()
    }
}
