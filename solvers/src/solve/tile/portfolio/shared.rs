//! What the methods of the portfolio share: their tables, and the tilings that they have found.

use std::sync::{Mutex, OnceLock};

use super::super::collector::{Collector, Halt};
use super::super::enumerate::Estimate;
use super::super::exact_cover::ExactCover;
use super::super::index::Index;
use super::super::seen::SeenOrbits;
use super::super::symmetry::Group;
use crate::model::Stop;
use crate::model::tile::Distinct;
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;
use crate::solve::{Context, locked};

/// A search that can pause. It fails with `Halt::Enough` when the portfolio wants no more tilings.
pub(super) trait Search: Send {
    /// Goes on until the pace is spent. `Settled` says that every tiling has been offered.
    fn advance(&mut self, portfolio: &Portfolio<'_, '_>, pace: &mut Pace<'_>)
    -> Result<Turn, Halt>;
}

pub(in super::super) struct Portfolio<'a, 's> {
    pub(super) problem: &'a ExactCover<'a>,
    pub(super) distinct: Distinct,
    /// So many different tilings end the search.
    pub(super) wanted: u64,
    is_showing: bool,
    pub(super) tree: Option<Estimate>,
    pub(super) context: &'a Context,
    pub(super) collector: &'a Collector<'a, 's>,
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
    frontier_has_offered: bool,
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
        let found = Mutex::new(Found {
            seen,
            count: 0,
            first: None,
            frontier_has_offered: false,
            halt: None,
        });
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

    /// What it means that the turns have ended so: whether a method came to its end.
    pub(super) fn conclude(&self, ending: Result<bool, Stop>) -> Result<bool, Halt> {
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

    /// Whether the frontier search has come upon any tiling, new or not.
    pub fn frontier_has_offered(&self) -> bool {
        locked(&self.found).frontier_has_offered
    }

    pub(super) fn note_frontier_offer(&self) {
        locked(&self.found).frontier_has_offered = true;
    }

    pub fn has_seen(&self, tiling: &[u32]) -> bool {
        self.form(tiling).is_ok_and(|form| locked(&self.found).seen.contains(&form))
    }

    /// The same for all the tilings that count as one.
    fn form(&self, tiling: &[u32]) -> Result<Vec<u32>, Stop> {
        let group =
            self.group.get_or_init(|| Group::dividing(self.distinct, self.problem, self.context));
        Ok(group.as_ref().map_err(|&stop| stop)?.canonical(tiling))
    }

    /// Takes a tiling, which may have come before. Fails with `Enough` once no more are wanted.
    pub(super) fn offer(&self, tiling: &[u32]) -> Result<(), Halt> {
        // A lone tiling is compared with no other.
        let form = if self.wanted == 1 { Ok(Vec::new()) } else { self.form(tiling) };
        let found = &mut *locked(&self.found);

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
    pub(super) fn searched(&self) -> Result<(&ExactCover<'_>, &Index<'_>), Stop> {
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
    pub(super) fn is_tight(&self) -> bool {
        let cells = u64::from(self.problem.board.cell_count());
        let required = self.problem.board.required_count() as u64;
        required < cells && self.problem.area_owed() > required.max(cells / 2)
    }

    /// As [`offer`](Self::offer), for placements of the searched problem.
    pub(super) fn offer_searched(&self, placements: &[u32]) -> Result<(), Halt> {
        self.offer(&renumbered(placements, self.searched()?.0, self.problem))
    }

    /// Notes placements of the searched problem that do not overlap, in case the query is stopped.
    pub(super) fn note_partial(&self, placements: &[u32]) {
        if let Ok((searched, _)) = self.searched() {
            self.collector.note_partial(&renumbered(placements, searched, self.problem));
        }
    }
}

/// Whether the board is a whole box of cubes, in which any piece may lie anywhere that it fits.
pub(super) fn is_plain_box(problem: &ExactCover<'_>) -> bool {
    let (model, board) = (problem.model, &problem.board);
    problem.is_on_cells
        && model.lattice().is_square()
        && !model.has_colors()
        && model.placed().is_empty()
        && model.clues().is_empty()
        && board.cell_count() as usize == board.size.volume().max(1)
}

/// Between a problem and the same with gaps, in either direction. The gaps are left out.
pub(super) fn renumbered(
    placements: &[u32],
    from: &ExactCover<'_>,
    to: &ExactCover<'_>,
) -> Vec<u32> {
    let number = |&placement: &u32| {
        let first = from.cells(placement)[0];
        to.starting_at(first).nth((placement - from.starting_at(first).start) as usize)
    };
    placements.iter().filter_map(number).collect()
}
