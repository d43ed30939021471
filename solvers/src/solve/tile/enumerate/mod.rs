//! Exact cover by backtracking (Knuth's Algorithm X), bit-sliced: it visits every tiling of a small
//! board, hundreds of positions at a time and with no links.
//!
//! A *state* is a few words that say which cells are bare and which copies are left. An *option* is
//! a placement, which fits a state that has all of its bits. An *item* is a bare cell that must be
//! covered or a piece that is owed, and a state with no item is a tiling. Each state branches on
//! one item that every tiling meets exactly once, so each tiling has exactly one path.
//!
//! Three things make that fast. A [`batch`] tests the options, drops those that leave [`islands`] and
//! picks the items of 512 states with the same few vector instructions. States that are near in the
//! tree have most of their options in common, so the [`search`] keeps them together and narrows its
//! table as it goes down.
//! And different paths to one state are merged in a [`level`], since they go on alike.
//!
//! Before that, a [`plan`] is picked by sampling, the [`opening`]s break the puzzle's symmetry,
//! and the top of the tree is cut into [`seeds`].

mod allocation;
mod batch;
mod dead_ends;
mod fits;
mod islands;
mod lanes;
mod layout;
mod level;
mod matrix;
mod moves;
mod opening;
mod plan;
mod probe;
mod results;
mod rows;
mod search;
mod seeds;
mod state;
mod table;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use self::allocation::Allocation;
use self::batch::{Batch, Rule};
use self::lanes::{Instructions, LANE_COUNT};
use self::layout::Layout;
use self::matrix::Matrix;
use self::opening::{Forks, OptionSymmetries};
use self::plan::Plan;
pub(super) use self::probe::Estimate;
use self::probe::Prober;
use self::search::SharedSearch;
use self::seeds::{Grower, Seeds};
use super::collector::{Collector, Halt};
use super::exact_cover::ExactCover;
use super::seen::SeenOrbits;
use super::symmetry::Group;
use crate::model::Stop;
use crate::model::tile::{Distinct, Query};
use crate::solve::{Context, Reservation, Shard, locked};

const MOST_CELLS: u32 = 256;
const MOST_BITS: usize = 512;
/// Of all the options together. A batch reads them all between two checks for a stop.
const MOST_ENTRIES: usize = 1 << 22;

/// Whether the puzzle is small enough for everything else here.
pub(super) fn suits(problem: &ExactCover<'_>) -> bool {
    problem.board.cell_count() <= MOST_CELLS && can_hold(problem)
}

/// Whether it can be searched at all, though it may have too many cells to be called small.
pub(super) fn can_hold(problem: &ExactCover<'_>) -> bool {
    problem.placement_count() as usize * matrix::option_width(problem) <= MOST_ENTRIES
        && Layout::of(problem).bit_count <= MOST_BITS
}

#[cfg(test)]
pub(super) fn run(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    search(problem, query, context.shard, context, collector)
}

/// Searches this shard, whatever the context's is. All memory is claimed before the first tiling.
pub(super) fn search(
    problem: &ExactCover<'_>,
    query: Query,
    shard: Shard,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    let (instructions, amend) = (Instructions::fastest(), |plan| plan);
    Enumeration { problem, query, shard, context, collector, instructions, amend }.run()
}

/// Evaluates the expression with the problem's matrix, in the fewest words that hold a state.
macro_rules! with_matrix {
    ($matrix:ident = ($problem:expr, $context:expr), $body:expr) => {
        with_matrix!($matrix = ($problem, $context), $body, 0..=2 => 2, 3..=4 => 4, _ => 8)
    };
    ($matrix:ident = ($problem:expr, $context:expr), $body:expr, $($used:pat => $words:literal),*) => {{
        let layout = Layout::of($problem);
        match layout.bit_count.div_ceil(64) {
            $($used => {
                let $matrix = &Matrix::<$words>::new($problem, &layout, $context)?;
                $body
            })*
        }
    }};
}

/// The size of the search tree, if the board is small enough for this search.
pub(super) fn estimate(
    problem: &ExactCover<'_>,
    context: &Context,
) -> Result<Option<Estimate>, Stop> {
    let probe = || {
        with_matrix!(matrix = (problem, context), {
            let (mut batch, _memory) = planning_batch(matrix, Instructions::fastest(), context)?;
            Prober::new(matrix, &mut batch, context).probe(&[matrix.start], Rule::FewestFits)
        })
    };
    match suits(problem).then(probe).transpose() {
        // The plain search needs less, but its shards are other ones.
        Err(Stop::Memory) if context.shard == Shard::WHOLE => Ok(None),
        estimate => estimate,
    }
}

struct Enumeration<'a, 's> {
    problem: &'a ExactCover<'a>,
    query: Query,
    shard: Shard,
    context: &'a Context,
    collector: &'a Collector<'a, 's>,
    instructions: Instructions,
    /// Lets a test force a plan that small puzzles would not get.
    amend: fn(Plan) -> Plan,
}

impl Enumeration<'_, '_> {
    fn run(&self) -> Result<(), Halt> {
        with_matrix!(matrix = (self.problem, self.context), self.run_on(matrix))
    }

    fn run_on<const W: usize>(&self, matrix: &Matrix<'_, W>) -> Result<(), Halt> {
        let Self { problem, query, shard, context, collector, instructions, amend } = *self;
        let group = Group::of(problem, context)?;
        let symmetries = &OptionSymmetries {
            others: &group.others,
            gap_cells: &matrix.gap_cells,
            placement_count: problem.placement_count(),
        };

        let (mut batch, batch_memory) = planning_batch(matrix, instructions, context)?;
        let may_end_early = query.limit().is_some();
        let plan = amend(Plan::by_probing(matrix, symmetries, may_end_early, &mut batch, context)?);
        // Among countless tilings a canonical one may be long in coming, and a list of all of them
        // is no faster than its output anyway.
        let lists_all = query == Query::List { distinct: Distinct::No, limit: None };
        let ignores_symmetry = plan.is_dense && lists_all && shard == Shard::WHOLE;
        let others = if ignores_symmetry { &[] } else { symmetries.others };
        let symmetries = &OptionSymmetries { others, ..*symmetries };
        let clean_only = plan.is_dense && query == Query::Count { distinct: Distinct::No };
        let forks = Forks { matrix, symmetries, clean_only };
        let (openings, _memory) = forks.openings(plan.first_item, context)?;
        let (openings, rule) = (&openings[..], plan.rule);
        let jobs =
            &Seeds::new(Grower { matrix, openings, rule, batch: &mut batch }, shard, context)?;
        drop((batch, batch_memory));

        let moves = if may_end_early { LANE_COUNT } else { plan.moves_in_a_level };
        let allocation = &Allocation::new(matrix, moves, plan.dead_ends, context)?;
        let room_for = |limit| SeenOrbits::with_room_for(limit, matrix.depth, context);
        let seen = query.limit().and_then(room_for).map(Mutex::new);
        let is_new = seen.as_ref().map(|seen| move |form| locked(seen).insert(form));
        let search = SharedSearch {
            matrix,
            symmetries,
            openings,
            jobs,
            rule,
            looks_ahead: openings.len() <= plan.most_openings_to_look_ahead,
            is_distinct: query.is_distinct(),
            seen: is_new.as_ref().map(|is_new| is_new as _),
            allocation,
            instructions,
            context,
            collector,
            share_done: Default::default(),
        };
        let work = |thread| match thread < allocation.threads {
            true => search.work().map_err(|halt| collector.halt(halt)),
            false => Ok(()),
        };
        context.on_each_thread(work).into_iter().collect()
    }
}

/// A batch for the work that comes before the threads start.
fn planning_batch<'a, const W: usize>(
    matrix: &'a Matrix<'_, W>,
    instructions: Instructions,
    context: &'a Context,
) -> Result<(Batch<'a>, Reservation<'a>), Stop> {
    let most_moves = probe::MOST_MOVES.max(matrix.most_moves());
    let memory = context.reserve(Batch::bytes(&matrix.table, most_moves))?;
    Ok((matrix.batch(instructions), memory))
}
