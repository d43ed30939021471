//! What the strategies' tests share: small models, and a brute force to hold them against.

mod brute_force;
mod random;
mod variety;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

pub(super) use brute_force::{all_tilings, orbit_names};
pub(super) use random::{random_models, unsolvable_models};

use super::collector::Strategy;
use super::exact_cover::ExactCover;
use super::thresholds::Thresholds;
use super::tilings::answer;
use crate::geometry::{Grid, Shape, Size};
use crate::model::tile::{Copies, Distinct, Model, Motion, Piece, Placement, Query, Role};
use crate::model::{Outcome, Solution, Value};
use crate::solve::{Context, Shard, Sink};

pub(super) const ALL_QUERIES: [Query; 9] = [
    Query::Find,
    Query::Count { distinct: Distinct::No },
    Query::Count { distinct: Distinct::UpToSymmetry },
    Query::Count { distinct: Distinct::UpToRotation },
    Query::List { distinct: Distinct::UpToRotation, limit: None },
    Query::List { distinct: Distinct::No, limit: None },
    Query::List { distinct: Distinct::UpToSymmetry, limit: None },
    Query::List { distinct: Distinct::No, limit: Some(3) },
    Query::List { distinct: Distinct::UpToSymmetry, limit: Some(2) },
];

/// A context in which small puzzles take the paths of large ones.
pub(super) fn with_small_thresholds() -> Context {
    let mut context = Context::default();
    context.thresholds.worth_a_thread = 1 << 10;
    context.thresholds.least_allowance = 1 << 12;
    context.thresholds.tile = Thresholds {
        least_head_start: 1 << 8,
        short_search_steps: 300,
        first_steps_for_an_entry: 1,
        conflicts_in_a_short_run: 2,
        first_clauses_kept: 4,
        few_tilings: 2,
        swaps_for_a_given: 2,
        most_misses: 2,
        itemsets_head_start: 1 << 12,
        first_question_steps: 1 << 16,
        most_tilings_asked: 4,
        ..Thresholds::default()
    };
    context
}

/// Reads `"..#/.?.|###/..."`: `/` separates rows and `|` layers.
pub(super) fn model(picture: &str, pieces: Vec<Piece>) -> Model {
    let role = |symbol| match symbol {
        '#' => Role::Wall,
        '?' => Role::Optional,
        _ => Role::Open,
    };
    Model::new(Grid::drawn(picture, role), pieces, Vec::new())
}

/// A box of open cells.
pub(super) fn rectangle(size: Size, pieces: Vec<Piece>) -> Model {
    Model::new(Grid::filled(size, Role::Open), pieces, Vec::new())
}

/// A piece that is named by its picture.
pub(super) fn piece(picture: &str, motion: Motion, copies: Copies) -> Piece {
    Piece { name: picture.into(), shape: Arc::new(Shape::drawn(picture)), motion, copies }
}

/// What one strategy answers, with the sorted placements of each tiling that it emits.
pub(super) fn solve_with(
    strategy: Strategy,
    model: &Model,
    query: Query,
    context: &Context,
) -> (Outcome, Vec<Vec<Placement>>) {
    let mut tilings = Vec::new();
    let sink = Sink::new(|solution| {
        match solution {
            Solution::Tiling(tiling) => tilings.push(tiling.placements),
            other => assert!(matches!(other, Solution::Partial(_)), "{other:?} is no tiling"),
        }
        ControlFlow::Continue(())
    });
    let outcome = match ExactCover::new(model, context) {
        Ok(mut problem) => {
            problem.distinct = query.distinct();
            answer(strategy, &problem, query, context, &sink)
        }
        Err(stop) => stop.into(),
    };
    drop(sink);
    (outcome, tilings)
}

/// The number in a finished outcome; `some` is 1 and `none` is 0.
pub(super) fn number(outcome: &Outcome) -> usize {
    match outcome {
        Outcome::Solved(Value::Number(number)) => number.whole().unwrap().try_into().unwrap(),
        Outcome::Solved(_) => 1,
        Outcome::Impossible(..) => 0,
        Outcome::Stopped { cause, .. } => panic!("stopped: {cause}"),
    }
}

/// Asserts that a strategy answers these queries rightly on one thread, on two, and in shards.
pub(super) fn agrees_with_brute_force(strategy: Strategy, model: &Model, queries: &[Query]) {
    let tilings = all_tilings(model);
    for &query in queries {
        let orbits = orbit_names(query.distinct(), model, &tilings);
        let name = |tiling: &Vec<Placement>| {
            let place = tilings.binary_search(tiling).expect("brute force finds every tiling");
            orbits[place]
        };
        let all = tilings.iter().map(name).collect::<BTreeSet<_>>().len();
        let expected = query.limit().map_or(all, |limit| all.min(limit as usize));
        let shards = if query.limit().is_none() { 3 } else { 1 };
        for (threads, count) in [(1, 1), (2, 1), (1, shards)] {
            let (mut total, mut emitted) = (0, Vec::new());
            for index in 0..count {
                let context =
                    Context { threads, shard: Shard { index, count }, ..with_small_thresholds() };
                let (outcome, tilings) = solve_with(strategy, model, query, &context);
                total += number(&outcome);
                emitted.extend(tilings);
            }
            let different = emitted.iter().map(name).collect::<BTreeSet<_>>().len();
            let shown = if matches!(query, Query::Count { .. }) { 0 } else { expected };
            assert_eq!(
                (total, emitted.len(), different),
                (expected, shown, shown),
                "{query:?} on {threads} threads in {count} shards of {model:?}"
            );
        }
    }
}
