//! Finds a first tiling, or a few, where a search in one fixed order would be lost for ever.
//!
//! Two methods take turns, each for a measure of work that grows from round to round. [`Repair`]
//! is quick on any size of board where tilings are plentiful. [`Restarts`] finds rare ones, and
//! since its runs grow without bound, one of them at last covers the whole search tree: so this
//! strategy too proves that there is no tiling, or no further one. Threads differ only in their
//! random numbers, and in which method goes first.

mod repair;
mod restarts;

use std::collections::HashSet;
use std::sync::Mutex;

use self::repair::Repair;
use self::restarts::Restarts;
use super::collector::{Collector, Halt, locked};
use super::index::Index;
use super::problem::Problem;
use super::symmetry::Group;
use crate::model::Stop;
use crate::model::tile::Query;
use crate::solve::{Context, Reservation};

/// The longest list for which it is worth remembering every tiling.
const LONGEST_LIST: u64 = 1000;
const LEAST_TURN: u64 = 1 << 16;

pub(super) fn suits(query: Query) -> bool {
    query.limit().is_some_and(|limit| limit <= LONGEST_LIST)
}

pub(super) fn run(
    problem: &Problem<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    let with_gaps = is_tight_packing(problem).then(|| problem.with_gaps(context)).transpose()?;
    let searched = with_gaps.as_ref().unwrap_or(problem);
    let index = Index::new(searched, context)?;
    let wants_several = query.limit() != Some(1);
    let group =
        (wants_several && query.is_distinct()).then(|| Group::of(problem, context)).transpose()?;
    let seen = Seen { tilings: HashSet::new(), bytes: 0, memory: context.reserve(0)? };
    let seen = wants_several.then_some(Mutex::new(seen));
    let finds = Finds { problem, searched, collector, group, seen };
    let endings = context.on_each_thread(|thread| {
        match take_turns(searched, &index, thread, context, &finds) {
            // A thread that finds no memory for its tables leaves the search to the others.
            Err(Halt::Stopped(Stop::Memory)) => Err(Stop::Memory.into()),
            ending => Err(collector.halt(ending.err().unwrap_or(Halt::Enough))),
        }
    });
    endings.into_iter().collect()
}

/// Whether some cells are optional, and yet the pieces must fill most of the board.
fn is_tight_packing(problem: &Problem<'_>) -> bool {
    let cells = u64::from(problem.board.cell_count());
    let required = problem.board.required_cells().count() as u64;
    required < cells && problem.area_owed() > required.max(cells / 2)
}

/// `Ok` once every tiling has been offered.
fn take_turns(
    problem: &Problem<'_>,
    index: &Index<'_>,
    thread: usize,
    context: &Context,
    finds: &Finds<'_, '_>,
) -> Result<(), Halt> {
    let mut repair = Repair::new(problem, index, thread as u64, context).ok();
    // A turn is long enough to cross the board.
    let mut work = LEAST_TURN + 32 * problem.entry_count() as u64;
    let mut repair_for = |work| repair.as_mut().map_or(Ok(()), |repair| repair.run(work, finds));
    if thread.is_multiple_of(2) {
        repair_for(work)?;
    }
    let mut restarts = Restarts::new(problem, index, thread as u64, context)?;
    while !restarts.run(work, finds)? {
        work += work / 8;
        repair_for(work)?;
    }
    Ok(())
}

/// Passes each tiling, or orbit, to the collector the first time that it is found.
struct Finds<'a, 's> {
    problem: &'a Problem<'a>,
    /// The problem itself, or the same with gaps.
    searched: &'a Problem<'a>,
    collector: &'a Collector<'a, 's>,
    group: Option<Group<'a>>,
    /// Not kept if one tiling ends the search.
    seen: Option<Mutex<Seen<'a>>>,
}

struct Seen<'a> {
    /// Each is sorted, and for a `distinct` query the least of its orbit.
    tilings: HashSet<Vec<u32>>,
    bytes: usize,
    memory: Reservation<'a>,
}

impl Finds<'_, '_> {
    fn offer(&self, placements: &[u32]) -> Result<(), Halt> {
        let in_problem = |&placement: &u32| {
            let first = self.searched.cells(placement)[0];
            let rank = placement - self.searched.starting_at(first).start;
            self.problem.starting_at(first).nth(rank as usize)
        };
        let mut tiling: Vec<u32> = placements.iter().filter_map(in_problem).collect();
        let Some(seen) = &self.seen else { return self.collector.emit(&tiling) };
        tiling.sort_unstable();
        if let Some(group) = &self.group {
            tiling = group.images(&tiling).fold(tiling.clone(), Vec::min);
        }
        // Held until the tiling is out, so that no thread can finish while one is on its way.
        let Seen { tilings, bytes, memory } = &mut *locked(seen);
        if !tilings.contains(&tiling) {
            self.collector.emit(&tiling)?;
            *bytes += size_of_val(&tiling[..]);
            memory.resize(*bytes).map_err(|stop| self.collector.halt(stop.into()))?;
            tilings.insert(tiling);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
