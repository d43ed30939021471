mod location;
mod maps;
mod plain;
mod routes;
mod sources;
mod walls;

use std::ops::ControlFlow;

use fastrand::Rng;

use super::methods::{self, FLOOD};
use super::thresholds::Thresholds;
use super::{solve, verify};
use crate::geometry::Cell;
use crate::model::spread::{Choice, Model, Query, Reason, Role, Rules};
use crate::model::{self, Outcome, Solution, Stop, Value};
use crate::solve::{Context, MethodInfo, Sink};
use maps::{Draft, drawn, random_model};
use plain::value_of_sources;

#[test]
fn each_reason_has_its_witnesses() {
    let reason = |picture, choose, query| match run(&drawn(picture, choose), query, &without(&[])).0
    {
        Outcome::Impossible(Value::None, model::Reason::Spread(reason, _)) => reason,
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
            true => Context { memory: random.usize(500..5000), ..without(&[]) },
            false => Context { step_limit: Some(1 << random.u32(..12)), ..without(&[]) },
        };
        match run(&model, query, &context) {
            (Outcome::Stopped { cause, at_least: Some(least), at_most: Some(most) }, shown) => {
                assert_ne!(cause, Stop::Unverified, "seed {seed}");
                assert!((least.clone()..=most.clone()).contains(&optimum.into()), "seed {seed}");
                let attained = if matches!(kind, 3 | 5) { least } else { most };
                assert_eq!(
                    verify::value_of(&model, &query, &shown[0]),
                    attained.whole().unwrap().try_into().ok()
                );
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

#[test]
fn any_method_can_be_left_out_and_one_of_the_others_settles_the_query() {
    let optional = Vec::from_iter(methods::ALL.iter().copied().filter(|it| !it.is_required));
    let mut searched = 0;
    for seed in 0..90 {
        let random = &mut Rng::with_seed(seed);
        let (model, queries) = if seed % 3 == 0 {
            let draft = Draft::small(random).with(Role::Source, 1, random);
            (draft.finish(Rules::default(), random), vec![Query::MaximizeSafe { walls: 2 }])
        } else {
            let worst = [Query::MinimizeTime, Query::MinimizeSources { within: 2 }];
            let sums = [Query::MinimizeTotalTime, Query::MaximizeReached { within: 2 }];
            (random_model(random), [worst, sums].concat())
        };
        for query in queries.into_iter().filter(|_| model.map().count(Role::Open) >= 2) {
            let expected = run(&model, query, &Context::default()).0;
            for off in optional.chunks(1).chain([&optional[..]]) {
                let context = without(off);
                assert_eq!(run(&model, query, &context).0, expected, "seed {seed}, {off:?}");
                let log = context.log();
                assert!(log.iter().all(|it| !off.contains(&it.method)), "seed {seed}, {off:?}");
                let settlers = Vec::from_iter(log.iter().filter(|it| it.has_settled));
                assert_eq!(settlers.len(), 1, "seed {seed}, {query:?}");
                searched += usize::from(settlers[0].method != FLOOD);
            }
        }
    }
    assert!(searched > 100, "{searched}");
}

/// The methods that are left out, which in a test may be required ones.
type Off<'a> = &'a [&'static MethodInfo];

/// Its thresholds are so low that small maps take the paths of large ones.
pub(super) fn without(off: Off) -> Context {
    let mut context = Context { switched_off: off.to_vec(), ..Context::default() };
    context.thresholds.worth_a_thread = 1 << 10;
    context.thresholds.least_allowance = 1 << 10;
    context.thresholds.spread = Thresholds {
        first_cover_turn: 1 << 8,
        widest_in_a_word: 16,
        worth_mates: 4,
        always_filtered: 8,
        first_sum_turn: 1 << 10,
        many_sites: 3.0,
        jumps_for_a_site: 1,
        price_updates: 3,
        first_walls_turn: 100,
        wait_for_fewer_walls: 1 << 11,
    };
    context
}

fn answer(model: &Model, query: Query, seed: u64) -> Option<u128> {
    answer_with(&[], model, query, seed)
}

/// The value of a query, on one thread or three, after checking the choice that came with it.
fn answer_with(off: Off, model: &Model, query: Query, seed: u64) -> Option<u128> {
    let context = Context { threads: if seed % 8 == 7 { 3 } else { 1 }, ..without(off) };
    match run(model, query, &context) {
        (Outcome::Solved(value), shown) if shown.len() == 1 => {
            let attained = verify::value_of(model, &query, &shown[0])?;
            assert_eq!(value, Value::Number(attained.into()));
            Some(attained)
        }
        (Outcome::Impossible(Value::None, _), shown) if shown.is_empty() => None,
        other => panic!("seed {seed}, without {off:?}: {other:?}"),
    }
}

fn run(model: &Model, query: Query, context: &Context) -> (Outcome, Vec<Choice>) {
    let mut shown = Vec::new();
    let sink = Sink::new(|solution| {
        let Solution::Spread(found) = solution else { panic!("{solution:?}") };
        assert_eq!(*found.ticks, model.ticks(&found.choice));
        shown.push(found.choice);
        ControlFlow::Continue(())
    });
    let outcome = solve(model, &query, context, &sink);
    drop(sink);
    (outcome, shown)
}
