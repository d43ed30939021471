use std::ops::ControlFlow;

use super::super::testing::{
    ALL_QUERIES, agrees_with_brute_force, number, piece, random_models, rectangle, solve_with,
    with_small_thresholds,
};
use super::*;
use crate::geometry::{Cell, Grid, Size};
use crate::model::tile::{Copies, Distinct, Model, Motion, Role};
use crate::model::{Outcome, Solution};
use crate::solve::Sink;

const COUNT: Query = Query::Count { distinct: Distinct::No };

fn list(limit: Option<u64>) -> Query {
    Query::List { distinct: Distinct::No, limit }
}

fn any(rows: usize, columns: usize, shape: &str) -> Model {
    rectangle(Size::new(rows, columns, 1), vec![piece(shape, Motion::Free, Copies::ANY)])
}

/// Treats any board as one that is too large to enumerate.
fn as_if_large(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    Dispatcher { problem, query, tree: None, context, collector }.run()
}

#[test]
fn it_agrees_with_brute_force() {
    for model in random_models(6, 100) {
        agrees_with_brute_force(run, &model, &ALL_QUERIES);
        agrees_with_brute_force(as_if_large, &model, &ALL_QUERIES);
    }
}

#[test]
fn a_count_sees_a_flaw_that_no_frontier_would_reach() {
    let mut board = Grid::filled(Size::new(60, 60, 1), Role::Open);
    // Two dead ends have only one neighbour between them.
    for (row, column) in [(49, 49), (51, 49), (50, 48), (49, 51), (51, 51), (50, 52)] {
        board[Cell::new(row, column, 0)] = Role::Wall;
    }
    (0..6).for_each(|row| board[Cell::new(10 + 4 * row, 21, 0)] = Role::Wall);
    let model = Model::new(board, vec![piece("##", Motion::Free, Copies::ANY)], Vec::new());
    assert_eq!(number(&solve_with(run, &model, COUNT, &Context::default()).0), 0);
}

#[test]
fn a_frontier_count_that_overtakes_the_enumeration_gives_the_whole_count() {
    for threads in [1, 2] {
        let context = Context { threads, step_limit: Some(1 << 22), ..with_small_thresholds() };
        assert_eq!(number(&solve_with(run, &any(3, 44, "##/#."), COUNT, &context).0), 1 << 22);
    }
}

#[test]
fn a_long_list_goes_on_from_the_portfolio_and_repeats_nothing() {
    for (model, limit, count) in
        [(any(2, 16, "##"), None, 1597), (any(24, 24, "##/#."), Some(1010), 1010)]
    {
        let (outcome, mut tilings) =
            solve_with(as_if_large, &model, list(limit), &Context::default());
        tilings.sort_unstable();
        tilings.dedup();
        assert_eq!((number(&outcome), tilings.len()), (count, count));
    }
}

#[test]
fn it_gives_the_answer_or_says_that_memory_is_short() {
    let (model, mut answered) = (any(5, 10, "####/.#.."), 0);
    for (memory, threads) in (1..=20).flat_map(|size| [(size << 11, 1), (size << 11, 2)]) {
        for query in [list(Some(20)), list(None), COUNT] {
            let context = Context { threads, memory, ..with_small_thresholds() };
            match solve_with(run, &model, query, &context).0 {
                Outcome::Stopped { cause, .. } => assert_eq!(cause, Stop::Memory),
                outcome => {
                    assert_eq!(number(&outcome), 10);
                    answered += 1;
                }
            }
        }
    }
    assert!((1..120).contains(&answered), "{answered}");
}

#[test]
fn a_stopped_find_shows_one_partial_tiling() {
    let context = Context { step_limit: Some(1 << 22), ..Context::default() };
    let mut shown = Vec::new();
    let sink = Sink::new(|solution| {
        shown.push(solution);
        ControlFlow::Continue(())
    });
    let outcome = super::super::solve(&any(23, 24, "#####/.#..."), &Query::Find, &context, &sink);
    drop(sink);
    let [Solution::Partial(partial)] = &shown[..] else { panic!("{shown:?}") };
    assert_eq!(outcome, Stop::Timeout.into());
    assert!((60..92).contains(&partial.placements.len()));
}

#[test]
fn too_little_memory_for_the_enumeration_stops_a_shard_but_not_the_whole() {
    let shapes = ["####", "##/##", "###/.#.", "###/#..", ".##/##."];
    let two = Copies { least: 2, most: Some(2) };
    let model = rectangle(Size::new(5, 8, 1), shapes.map(|it| piece(it, Motion::Free, two)).into());
    let whole = Context { memory: 70_000, ..Context::default() };
    assert_eq!(number(&solve_with(exhaustive::enumeration, &model, COUNT, &whole).0), 3106);
    let part = Context { shard: Shard { index: 0, count: 2 }, ..whole };
    let outcome = solve_with(exhaustive::enumeration, &model, COUNT, &part).0;
    assert!(matches!(outcome, Outcome::Stopped { cause: Stop::Memory, .. }), "{outcome:?}");
}
