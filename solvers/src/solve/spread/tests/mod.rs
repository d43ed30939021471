mod location;
mod maps;
mod plain;
mod routes;
mod sources;
mod walls;

use std::ops::ControlFlow;

use fastrand::Rng;

use super::methods::Methods;
use super::{solve_with, verify};
use crate::geometry::Cell;
use crate::model::spread::{Choice, Model, Query, Reason, Role, Rules};
use crate::model::{self, Outcome, Solution, Stop, Value};
use crate::solve::{Context, Sink};
use maps::{Draft, drawn, random_model};
use plain::value_of_sources;

#[test]
fn each_reason_has_its_witnesses() {
    let reason = |picture, choose, query| match run(
        Methods::ALL,
        &drawn(picture, choose),
        query,
        &Context::default(),
    )
    .0
    {
        Outcome::Impossible(Value::None, model::Reason::Spread(reason)) => reason,
        other => panic!("{other:?}"),
    };
    let columns = |cells: &[Cell]| cells.iter().map(|cell| cell.column).collect::<Vec<_>>();
    assert!(matches!(reason("o.#..#o.", 1, Query::MinimizeTime),
        Reason::Unreachable(cells) if columns(&cells.first) == [3, 4]));
    assert!(matches!(reason("o.#*.#o#.o", 1, Query::MinimizeTotalTime),
        Reason::TooFewSources(cells) if columns(&cells.first) == [1, 8]));
    assert!(matches!(reason("o....", 1, Query::MinimizeSources { within: 2 }),
        Reason::TooFar { cells, tick: 4, within: 2 } if columns(&cells.first) == [4, 3]));
    assert!(matches!(reason("T#*.#T", 0, Query::FindPath),
        Reason::Unreachable(cells) if columns(&cells.first) == [0, 5]));
    assert!(matches!(reason("T.*?T", 0, Query::MinimizeWalls),
        Reason::Unstoppable(path) if columns(&path) == [2, 3, 4]));
}

#[test]
fn a_stopped_run_gives_true_bounds_and_its_best_choice() {
    let mut stops_with_bounds = [0; 6];
    for seed in 0..1800 {
        let (mut random, kind) = (Rng::with_seed(seed), seed as usize % 6);
        let query = [
            Query::MinimizeTime,
            Query::MinimizeSources { within: 2 },
            Query::MinimizeTotalTime,
            Query::MaximizeReached { within: 2 },
            Query::MinimizeWalls,
            Query::MaximizeSafe { walls: 2 },
        ][kind];
        let mut model = random_model(&mut random);
        if kind >= 4 {
            let draft = Draft::small(&mut random).with(Role::Target, 1, &mut random);
            model = draft.with(Role::Source, 1, &mut random).finish(Rules::default(), &mut random);
        }
        let is_valid = model.map().count(Role::Open) >= 2;
        let Some(optimum) = is_valid.then(|| answer(&model, query, 0)).flatten() else { continue };
        let context = match random.bool() {
            true => Context { memory: random.usize(500..5000), ..Context::default() },
            false => Context { step_limit: Some(1 << random.u32(..12)), ..Context::default() },
        };
        match run(Methods::ALL, &model, query, &context) {
            (Outcome::Stopped { cause, at_least: Some(least), at_most: Some(most) }, shown) => {
                assert_ne!(cause, Stop::Unverified, "seed {seed}");
                assert!((least.clone()..=most.clone()).contains(&optimum.into()), "seed {seed}");
                let attained = if matches!(kind, 3 | 5) { least } else { most };
                assert_eq!(verify::value_of(&model, &query, &shown[0]), attained.try_into().ok());
                stops_with_bounds[kind] += 1;
            }
            (Outcome::Stopped { cause, .. }, _) => {
                assert_ne!(cause, Stop::Unverified, "seed {seed}")
            }
            (outcome, _) => assert_eq!(outcome, Outcome::Solved(Value::Number(optimum.into()))),
        }
    }
    assert!(stops_with_bounds.iter().all(|&stops| stops > 3), "{stops_with_bounds:?}");
}

#[test]
fn the_verifier_rejects_a_choice_that_breaks_a_rule() {
    let cells = |columns: &[i32]| Vec::from_iter(columns.iter().map(|&at| Cell::new(0, at, 0)));
    let model = drawn("o.o#.o", 2);
    let value = |query, columns: &[i32]| value_of_sources(&model, query, cells(columns));
    assert_eq!(value(Query::MinimizeTime, &[0, 5]), Some(1));
    for columns in [&[0, 2][..], &[5, 5], &[1, 5], &[0, 2, 5], &[0, 6]] {
        assert_eq!(value(Query::MinimizeTime, columns), None);
        assert_eq!(value(Query::MinimizeTotalTime, columns), None);
    }
    assert_eq!(value(Query::MinimizeSources { within: 0 }, &[0, 5]), None);

    let model = drawn("T.*..T", 0);
    let time = |columns: &[i32]| {
        verify::value_of(
            &model,
            &Query::FindPath,
            &Choice { path: cells(columns), ..Choice::default() },
        )
    };
    assert_eq!(time(&[2, 1, 0]), Some(2));
    for columns in [&[][..], &[2, 0], &[1, 0], &[2, 3, 4], &[2, 3, 4, 5], &[2, 5, 0]] {
        assert_eq!(time(columns), None);
    }
    assert_eq!(plain::value_of_walls(&model, Query::MinimizeWalls, cells(&[1, 3])), Some(2));
    assert_eq!(plain::value_of_walls(&model, Query::MinimizeWalls, cells(&[1])), None);
}

fn answer(model: &Model, query: Query, seed: u64) -> Option<u128> {
    answer_with(Methods::ALL, model, query, seed)
}

/// The value of a query, on one thread or three, after checking the choice that came with it.
fn answer_with(methods: Methods, model: &Model, query: Query, seed: u64) -> Option<u128> {
    let context = Context { threads: if seed % 8 == 7 { 3 } else { 1 }, ..Context::default() };
    match run(methods, model, query, &context) {
        (Outcome::Solved(value), shown) if shown.len() == 1 => {
            let attained = verify::value_of(model, &query, &shown[0])?;
            assert_eq!(value, Value::Number(attained.into()));
            Some(attained)
        }
        (Outcome::Impossible(Value::None, _), shown) if shown.is_empty() => None,
        other => panic!("seed {seed}, {methods:?}: {other:?}"),
    }
}

fn run(methods: Methods, model: &Model, query: Query, context: &Context) -> (Outcome, Vec<Choice>) {
    let mut shown = Vec::new();
    let sink = Sink::new(|solution| {
        let Solution::Spread(choice) = solution else { panic!("{solution:?}") };
        shown.push(choice);
        ControlFlow::Continue(())
    });
    let outcome = solve_with(methods, model, &query, context, &sink);
    drop(sink);
    (outcome, shown)
}
