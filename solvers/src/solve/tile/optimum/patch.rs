//! Large neighbourhood search: lifts the copies out of a random window of a good tiling, and lets a
//! narrow beam tile that place again. It takes what is no worse, so that bare cells can wander
//! until enough of them meet.

use std::sync::Arc;

use super::beam::{Beam, Losses};
use super::shared::Shared;
use crate::geometry::{Cell, Size};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::random::Rng;

const BARE: u32 = u32::MAX;
const WIDTH: usize = 48;

pub(super) struct Patcher {
    rng: Rng,
    /// Of the tiling that is being changed: the placement on each cell, the copies of each piece,
    /// and the gain.
    owners: Vec<u32>,
    used: Vec<u32>,
    gain: i64,
}

impl Default for Patcher {
    fn default() -> Self {
        Self { rng: Rng::with_seed(0), owners: Vec::new(), used: Vec::new(), gain: i64::MIN }
    }
}

impl Patcher {
    /// Says whether it can go on.
    pub fn advance(&mut self, shared: &Shared<'_>, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        if shared.gain() > self.gain {
            self.owners = vec![BARE; shared.problem.board.cell_count() as usize];
            (self.used, self.gain) = (vec![0; shared.problem.supplies.len()], 0);
            self.lay(shared, &shared.best());
        }
        let mut ending = Ok(());
        while !pace.is_spent() && self.gain < shared.bound() && ending.is_ok() {
            ending = self.patch(shared, pace);
        }
        if self.gain > shared.gain() {
            shared.offer(&self.placements_on(0..self.owners.len() as u32));
        }
        ending.map(|()| true)
    }

    fn patch(&mut self, shared: &Shared<'_>, pace: &mut Pace<'_>) -> Result<(), Stop> {
        let (problem, scores, context) = (shared.problem, shared.scores(), pace.context);
        let mut cells = self.window(shared);
        let old = self.placements_on(cells.iter().copied());
        let mut used = self.used.clone();
        for &placement in &old {
            cells.extend(problem.cells(placement));
            used[problem.piece(placement) as usize] -= 1;
        }
        cells.sort_unstable();
        cells.dedup();
        pace.step(32 * cells.len() + 4 * used.len())?;

        // What the old copies lose at most, as the beam counts it.
        let score: i64 = cells.iter().map(|&cell| scores.cells[cell as usize]).sum();
        let spare = (problem.supplies.iter().zip(&used).zip(&scores.surpluses)).map(
            |((supply, &used), &surplus)| {
                let copies = if surplus > 0 { supply.most } else { supply.least };
                surplus * i64::from(copies.saturating_sub(used))
            },
        );
        let room = score + spare.sum::<i64>() - scores.scale * shared.gain_of(&old);

        let losses = Losses::new(problem, scores, &cells, &used, context, pace)?;
        let mut beam = Beam::new(Arc::new(losses), WIDTH, self.rng.u64(..), context)?;
        while !beam.advance(room, pace)? {}
        if let Some(new) = beam.best().filter(|new| shared.gain_of(new) >= shared.gain_of(&old)) {
            self.lift(shared, &old);
            self.lay(shared, &new);
        }
        Ok(())
    }

    /// The cells of a box that has room for a few copies, around a cell that is often bare.
    fn window(&mut self, shared: &Shared<'_>) -> Vec<u32> {
        let (problem, rng) = (shared.problem, &mut self.rng);
        let tries = std::iter::repeat_with(|| rng.u32(..problem.board.cell_count())).take(4);
        let centre = tries.max_by_key(|&cell| self.owners[cell as usize] == BARE).unwrap_or(0);
        let area = problem.whole().cells(rng.u32(..problem.placement_count())).len();
        let (volume, board) = (area * (4 + rng.usize(..12)), problem.board.size.to_array());
        let mut sides = [1; 3];
        while sides.iter().product::<usize>() < volume && sides != board {
            let axis = rng.usize(..3);
            sides[axis] = board[axis].min(sides[axis] + 1);
        }
        let centre = (problem.board.cell(centre) - problem.board.corner).to_array();
        let start = |axis: usize| {
            (centre[axis] - rng.i32(0..sides[axis] as i32))
                .clamp(0, (board[axis] - sides[axis]) as i32)
        };
        let corner = problem.board.corner + Cell::from_array(std::array::from_fn(start));
        let window = Size::new(sides[0], sides[1], sides[2]).cells();
        window.flat_map(|step| problem.items_at(corner + step)).collect()
    }

    fn placements_on(&self, cells: impl Iterator<Item = u32>) -> Vec<u32> {
        let owners = cells.map(|cell| self.owners[cell as usize]);
        let mut placements: Vec<u32> = owners.filter(|&owner| owner != BARE).collect();
        placements.sort_unstable();
        placements.dedup();
        placements
    }

    fn lay(&mut self, shared: &Shared<'_>, placements: &[u32]) {
        for &placement in placements {
            let cells = shared.problem.cells(placement).iter();
            cells.for_each(|&cell| self.owners[cell as usize] = placement);
            self.used[shared.problem.piece(placement) as usize] += 1;
        }
        self.gain += shared.gain_of(placements);
    }

    fn lift(&mut self, shared: &Shared<'_>, placements: &[u32]) {
        for &placement in placements {
            let cells = shared.problem.cells(placement).iter();
            cells.for_each(|&cell| self.owners[cell as usize] = BARE);
            self.used[shared.problem.piece(placement) as usize] -= 1;
        }
        self.gain -= shared.gain_of(placements);
    }
}
