//! An algorithm portfolio that finds a first tiling, or a few, where any one search may never end.
//!
//! Every [`Technique`] that suits the puzzle takes [turns](crate::solve::turns), and offers what it
//! finds. Some never prove anything, but [`restarts`] always takes part and at last covers the whole
//! search tree. So the portfolio also proves that there is no tiling, or no further one.

mod beam;
mod blocks;
mod clauses;
mod rectangles;
mod repair;
mod restarts;
mod technique;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::{Mutex, OnceLock};

pub(super) use self::technique::Technique;
use super::collector::{Collector, Halt};
use super::enumerate::Estimate;
use super::exact_cover::ExactCover;
use super::index::Index;
use super::seen::SeenOrbits;
use super::symmetry::Group;
use crate::model::Stop;
use crate::model::tile::Distinct;
use crate::solve::turns::{Method, take_turns};
use crate::solve::{Context, locked};

const LEAST_TURN: u64 = 1 << 16;
/// With more cells, a turn is long enough for the repair to finish an easy board before any other
/// method has built its tables.
const LARGE_BOARD: u32 = 1 << 11;

/// What the methods of the portfolio share.
pub(super) struct Portfolio<'a, 's> {
    problem: &'a ExactCover<'a>,
    distinct: Distinct,
    /// So many different tilings end the search.
    wanted: u64,
    is_showing: bool,
    tree: Option<Estimate>,
    context: &'a Context,
    collector: &'a Collector<'a, 's>,
    group: OnceLock<Result<Group<'a>, Stop>>,
    tables: OnceLock<Result<Tables<'a>, Stop>>,
    found: Mutex<Found<'a>>,
}

/// For the methods that work cell by cell.
struct Tables<'a> {
    /// What they search instead, if the pieces must fill most of a board with optional cells.
    with_gaps: Option<ExactCover<'a>>,
    index: Index<'a>,
}

struct Found<'a> {
    seen: SeenOrbits<'a>,
    count: u64,
    first: Option<Vec<u32>>,
    finders: Vec<Technique>,
    /// Why no more tilings are taken.
    halt: Option<Halt>,
}

impl<'a, 's> Portfolio<'a, 's> {
    /// `tree` is the estimate for a small board. The collector gets only reasons and partial
    /// tilings, unless the portfolio is [`showing`](Self::showing).
    pub fn new(
        problem: &'a ExactCover<'a>,
        distinct: Distinct,
        wanted: u64,
        tree: Option<Estimate>,
        context: &'a Context,
        collector: &'a Collector<'a, 's>,
    ) -> Result<Self, Stop> {
        let seen = SeenOrbits::new(context)?;
        let found =
            Mutex::new(Found { seen, count: 0, first: None, finders: Vec::new(), halt: None });
        let (group, tables) = Default::default();
        let is_showing = false;
        Ok(Self {
            problem,
            distinct,
            wanted,
            is_showing,
            tree,
            context,
            collector,
            group,
            tables,
            found,
        })
    }

    /// Emits each new tiling.
    pub fn showing(self) -> Self {
        Self { is_showing: true, ..self }
    }

    /// Gives turns to the techniques that suit, and to the caller's own method if it has one. Says
    /// whether a method came to its end before the portfolio had the tilings that it wanted.
    pub fn run(
        &self,
        techniques: &[Technique],
        own: Option<Method<'_>>,
        turns: &Context,
    ) -> Result<bool, Halt> {
        let mut methods = technique::methods(self, techniques, own.is_none(), turns.threads);
        if let Some(own) = own {
            methods.insert(0, own);
        }
        let steps_for_an_entry = if self.problem.board.cell_count() > LARGE_BOARD { 32 } else { 8 };
        let first_budget = LEAST_TURN + steps_for_an_entry * self.problem.entry_count() as u64;
        let ending = take_turns(methods, first_budget, turns);
        let found = locked(&self.found);
        match found.halt {
            Some(halt) => Err(halt),
            None if found.count == self.wanted => Ok(false),
            None => Ok(ending?),
        }
    }

    pub fn tilings_seen(&self) -> u64 {
        locked(&self.found).count
    }

    pub fn first_tiling(&self) -> Option<Vec<u32>> {
        locked(&self.found).first.clone()
    }

    /// Whether this technique has come upon any tiling, new or not.
    pub fn has_offered(&self, technique: Technique) -> bool {
        locked(&self.found).finders.contains(&technique)
    }

    pub fn has_seen(&self, tiling: &[u32]) -> bool {
        self.form(tiling).is_ok_and(|form| locked(&self.found).seen.contains(&form))
    }

    /// The same for all the tilings that count as one.
    fn form(&self, tiling: &[u32]) -> Result<Vec<u32>, Stop> {
        if self.distinct == Distinct::No {
            let mut sorted = tiling.to_vec();
            sorted.sort_unstable();
            return Ok(sorted);
        }
        let group = self.group.get_or_init(|| Group::of(self.problem, self.context));
        Ok(group.as_ref().map_err(|&stop| stop)?.canonical(tiling))
    }

    /// Takes a tiling, which may have come before. Fails with `Enough` once no more are wanted.
    fn offer(&self, finder: Technique, tiling: &[u32]) -> Result<(), Halt> {
        // A lone tiling is compared with no other.
        let form = if self.wanted == 1 { Ok(Vec::new()) } else { self.form(tiling) };
        let found = &mut *locked(&self.found);
        if !found.finders.contains(&finder) {
            found.finders.push(finder);
        }
        let is_over = |found: &Found<'_>| found.halt.is_some() || found.count == self.wanted;
        if !is_over(found) {
            found.halt =
                form.map_err(Halt::from).and_then(|form| self.keep(form, tiling, found)).err();
        }
        if is_over(found) { Err(Halt::Enough) } else { Ok(()) }
    }

    fn keep(&self, form: Vec<u32>, tiling: &[u32], found: &mut Found<'_>) -> Result<(), Halt> {
        if found.seen.contains(&form) {
            return Ok(());
        }
        found.count += 1;
        found.first.get_or_insert_with(|| tiling.to_vec());
        if self.is_showing {
            self.collector.emit(tiling)?;
        }
        found.seen.insert(form)?;
        Ok(())
    }

    /// The problem for the methods that work cell by cell, with its index.
    fn searched(&self) -> Result<(&ExactCover<'_>, &Index<'_>), Stop> {
        let tables = self.tables.get_or_init(|| {
            let with_gaps =
                self.is_tight().then(|| self.problem.with_gaps(self.context)).transpose()?;
            let index = Index::new(with_gaps.as_ref().unwrap_or(self.problem), self.context)?;
            Ok(Tables { with_gaps, index })
        });
        let Tables { with_gaps, index } = tables.as_ref().map_err(|&stop| stop)?;
        Ok((with_gaps.as_ref().unwrap_or(self.problem), index))
    }

    /// Whether the pieces must fill most of a board with optional cells.
    fn is_tight(&self) -> bool {
        let cells = u64::from(self.problem.board.cell_count());
        let required = self.problem.board.required_cells().count() as u64;
        required < cells && self.problem.area_owed() > required.max(cells / 2)
    }

    /// As [`offer`](Self::offer), for placements of the searched problem.
    fn offer_searched(&self, finder: Technique, placements: &[u32]) -> Result<(), Halt> {
        self.offer(finder, &renumbered(placements, self.searched()?.0, self.problem))
    }

    /// Notes placements of the searched problem that do not overlap, in case the query is stopped.
    fn note_partial(&self, placements: &[u32]) {
        if let Ok((searched, _)) = self.searched() {
            self.collector.note_partial(&renumbered(placements, searched, self.problem));
        }
    }
}

/// Whether the board is a whole box of cubes, in which any piece may lie anywhere that it fits.
fn is_plain_box(problem: &ExactCover<'_>) -> bool {
    let (model, board) = (problem.model, &problem.board);
    model.lattice().is_square()
        && !model.has_colors()
        && model.placed().is_empty()
        && model.clues().is_empty()
        && board.cell_count() as usize == board.size.volume().max(1)
}

/// Between a problem and the same with gaps, in either direction. The gaps are left out.
fn renumbered(placements: &[u32], from: &ExactCover<'_>, to: &ExactCover<'_>) -> Vec<u32> {
    let number = |&placement: &u32| {
        let first = from.cells(placement)[0];
        to.starting_at(first).nth((placement - from.starting_at(first).start) as usize)
    };
    placements.iter().filter_map(number).collect()
}
