//! Exact cover by backtracking (Knuth's Algorithm X), with counts and a trail in place of dancing
//! links.
//!
//! It branches two ways, not once for each option. Each step picks a bare cell or an owed piece,
//! and one of its fits. The tilings that use that placement come first, then those that do not, so
//! every tiling is met exactly once whatever a [`Heuristic`] picks, and copies of a piece are never
//! told apart.

use super::position::{Item, Mark, Position};
use crate::model::Stop;
use crate::solve::pace::Pace;

/// How many bare cells a step compares, so that it stays cheap on a huge board.
pub(super) const CELLS_COMPARED: usize = 512;
pub(super) const BYTES_FOR_A_BRANCH: usize = size_of::<(Mark, u32)>();

/// A depth-first search that can pause.
pub(super) struct Backtracker<'a, H> {
    pub position: Position<'a>,
    pub heuristic: H,
    /// The placements that were laid and are yet to be banned, each with the moment before.
    branches: Vec<(Mark, u32)>,
    /// Whether the position is a tiling that the caller has seen.
    is_at_tiling: bool,
}

/// Why [`Backtracker::resume`] returned.
pub(super) enum Event {
    /// The position is a tiling.
    Tiling,
    Paused,
    /// Every tiling has been met.
    Exhausted,
}

/// What one search does differently from another. It adds its work to the position's steps.
pub(super) trait Heuristic {
    /// What to branch on, with its number of choices. With no choice the position is given up, and
    /// with no item it is a tiling.
    fn select_item(&mut self, position: &mut Position<'_>) -> Option<(Item, u32)>;

    /// The placement to try first. With more than one choice, it opens a branch.
    fn select_placement(&mut self, position: &mut Position<'_>, item: Item, _choices: u32) -> u32 {
        position.first_choice(item)
    }

    fn note_dead_end(&mut self, _position: &mut Position<'_>, _item: Item) {}

    /// The last open branch has been closed: its placement is now banned.
    fn note_backtrack(&mut self) {}

    fn wants_pause(&mut self, _pace: &Pace<'_>) -> bool {
        false
    }
}

impl<'a, H: Heuristic> Backtracker<'a, H> {
    /// A search for the tilings that complete this position.
    pub fn new(position: Position<'a>, heuristic: H) -> Self {
        Self { position, heuristic, branches: Vec::new(), is_at_tiling: false }
    }

    /// Searches on to the next event. It calls `check` whenever the pace asks whether to go on.
    pub fn resume<E: From<Stop>>(
        &mut self,
        pace: &mut Pace<'_>,
        mut check: impl FnMut(&H) -> Result<(), E>,
    ) -> Result<Event, E> {
        if self.is_at_tiling && !self.backtrack() {
            return Ok(Event::Exhausted);
        }
        self.is_at_tiling = false;
        loop {
            let Self { position, heuristic, branches, .. } = self;
            pace.step_with(std::mem::take(&mut position.steps), || check(heuristic))?;
            if heuristic.wants_pause(pace) {
                return Ok(Event::Paused);
            }
            match heuristic.select_item(position) {
                None => {
                    self.is_at_tiling = true;
                    return Ok(Event::Tiling);
                }
                Some((item, 0)) => {
                    heuristic.note_dead_end(position, item);
                    if !self.backtrack() {
                        return Ok(Event::Exhausted);
                    }
                }
                Some((item, choices)) => {
                    let placement = heuristic.select_placement(position, item, choices);
                    if choices > 1 {
                        branches.push((position.mark(), placement));
                    }
                    position.lay(placement);
                }
            }
        }
    }

    /// Goes back to the first open branch. What was banned before it is settled for good.
    pub fn restart(&mut self) {
        if let Some(&(before, _)) = self.branches.first() {
            self.position.undo(before);
            self.is_at_tiling = false;
        }
        self.branches.clear();
    }

    /// Says whether there was an open branch to go back to.
    fn backtrack(&mut self) -> bool {
        let Some((before, placement)) = self.branches.pop() else { return false };
        self.position.undo(before);
        self.position.ban(placement);
        self.heuristic.note_backtrack();
        true
    }
}

/// The terms 1, 1, 2, 1, 1, 2, 4, 1, ... from the first, which give every length of run equal time.
pub(super) fn luby(term: u64) -> u64 {
    let half = 1 << term.ilog2();
    if term == 2 * half - 1 { half } else { luby(term - half + 1) }
}
