mod maps;
mod plain;

use std::ops::ControlFlow;

use fastrand::Rng;

use super::{solve, verify};
use crate::geometry::{Cell, Grid, Size};
use crate::model::spread::{Choice, Model, Moves, NEVER, Query, Reason, Role, Rules};
use crate::model::{self, Outcome, Solution, Stop, Value};
use crate::solve::{Context, Sink};
use maps::{drawn, random_map, random_model};
use plain::{can_serve, distances, sites, subsets, value_of_sources};

#[test]
fn the_least_time_agrees_with_brute_force() {
    for seed in 0..1200 {
        let mut random = Rng::with_seed(seed);
        let model = random_model(&mut random);
        let times = subsets(&sites(&model), model.rules().choose).into_iter();
        let times =
            times.filter_map(|chosen| value_of_sources(&model, Query::MinimizeTime, chosen));
        assert_eq!(answer(&model, Query::MinimizeTime, seed), times.min(), "seed {seed}");
    }
}

#[test]
fn the_fewest_sources_agree_with_brute_force() {
    for seed in 0..1200 {
        let mut random = Rng::with_seed(seed);
        let model = random_model(&mut random);
        let query = Query::MinimizeSources { within: random.u64(0..6) };
        let sites = sites(&model);
        if sites.len() <= 12 {
            let mut choices = (0..=sites.len()).flat_map(|count| subsets(&sites, count));
            let fewest = choices.find_map(|chosen| value_of_sources(&model, query, chosen));
            assert_eq!(answer(&model, query, seed), fewest, "seed {seed}");
        }
    }
}

/// Greedy guesses settle most tiny maps. These need the pool, and many need a proof.
#[test]
fn larger_maps_agree_with_a_table_of_distances() {
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let anywhere = seed % 3 == 0;
        let side = if anywhere { random.usize(6..10) } else { random.usize(10..24) };
        let mut map = Grid::filled(Size::new(side, side, 1), Role::Open);
        for (role, count) in
            [(Role::Wall, side), (Role::Source, seed as usize % 2), (Role::Candidate, 24)]
        {
            (0..count).for_each(|_| {
                map[Size::new(side, side, 1).cell(random.usize(..side * side))] = role
            });
        }
        let choose = random.usize(2..if anywhere { 5 } else { 8 });
        let moves = [Moves::Orthogonal, Moves::King, Moves::Knight][seed as usize / 6 % 3];
        let model = Model::new(map, Rules { choose, anywhere, reach_candidates: false, moves });
        let table = distances(&model);
        let Some(time) = answer(&model, Query::MinimizeTime, seed) else {
            assert!(!can_serve(&table, choose, NEVER - 1), "seed {seed}");
            continue;
        };
        assert!(!can_serve(&table, choose, time as u32 - 1), "seed {seed}");
        let fewest = answer(&model, Query::MinimizeSources { within: time as u64 }, seed).unwrap();
        assert!(fewest == 0 || !can_serve(&table, fewest - 1, time as u32), "seed {seed}");
    }
}

#[test]
fn the_most_safe_cells_agree_with_brute_force() {
    for seed in 0..1000 {
        let mut random = Rng::with_seed(seed);
        let (mut map, moves) = random_map(&mut random, Role::Source, 3);
        map[Cell::ORIGIN] = Role::Source;
        let open: Vec<Cell> = map.cells_with(Role::Open).collect();
        let most_walls = match open.len() {
            few @ ..=12 => few,
            13..=20 => 4,
            21..=32 => 3,
            _ => 2,
        };
        let walls = random.usize(0..=most_walls);
        let model = Model::new(map, Rules { moves, ..Rules::default() });
        let query = Query::MaximizeSafe { walls };
        let choices =
            subsets(&open, walls).into_iter().map(|walls| Choice { chosen: Vec::new(), walls });
        let most = choices.filter_map(|choice| verify::value_of(&model, &query, &choice)).max();
        assert_eq!(answer(&model, query, seed), most, "seed {seed}");
    }
}

/// Too many walls to try every placing, so this tries every set of safe cells instead.
#[test]
fn many_walls_agree_with_the_best_shelter() {
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let size = Size::new(4, 6, 1);
        let mut map = Grid::filled(size, Role::Open);
        for (role, count) in [(Role::Wall, 3), (Role::Source, 3)] {
            (0..count).for_each(|_| map[size.cell(random.usize(..size.volume()))] = role);
        }
        let steps = Moves::Orthogonal.steps(size);
        let bits = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.map(|cell| 1_u32 << size.index(cell)).sum::<u32>()
        };
        let around = |cell: Cell| {
            bits(&mut steps.iter().map(|&step| cell + step).filter(|&near| size.contains(near)))
        };
        let (open, sources) =
            (bits(&mut map.cells_with(Role::Open)), bits(&mut map.cells_with(Role::Source)));
        // Each set of cells that could be safe, with all their neighbours.
        let mut shelters: Vec<(u32, u32)> = vec![(0, 0)];
        for cell in map.cells_with(Role::Open).filter(|&cell| around(cell) & sources == 0) {
            let (own, near) = (1 << size.index(cell), around(cell));
            shelters
                .extend(shelters.clone().into_iter().map(|(safe, rim)| (safe | own, rim | near)));
        }
        let walls = random.u32(3..8);
        let affordable =
            shelters.iter().filter(|&(safe, rim)| (rim & open & !safe).count_ones() <= walls);
        let most = affordable
            .map(|(safe, _)| safe.count_ones().min(open.count_ones() - walls) as usize)
            .max();
        let query = Query::MaximizeSafe { walls: walls as usize };
        assert_eq!(answer(&Model::new(map, Rules::default()), query, seed), most, "seed {seed}");
    }
}

#[test]
fn boards_have_their_domination_numbers() {
    let orthogonal = [1, 2, 3, 4, 7, 10, 12];
    let knight = [1, 4, 4, 4, 5, 8, 10];
    for (moves, numbers) in [(Moves::Orthogonal, orthogonal), (Moves::Knight, knight)] {
        for (side, number) in (1..).zip(numbers) {
            let map = Grid::filled(Size::new(side, side, 1), Role::Open);
            let model = Model::new(map, Rules { anywhere: true, moves, ..Rules::default() });
            assert_eq!(answer(&model, Query::MinimizeSources { within: 1 }, 0), Some(number));
        }
    }
}

#[test]
fn a_time_can_pass_sixteen_bits() {
    let mut map = Grid::filled(Size::new(1, 200_001, 1), Role::Open);
    for column in [0, 70_000, 120_000] {
        map[Cell::new(0, column, 0)] = Role::Candidate;
    }
    let model = Model::new(map, Rules { choose: 1, ..Rules::default() });
    assert_eq!(answer(&model, Query::MinimizeTime, 0), Some(119_999));
    assert_eq!(answer(&model, Query::MinimizeSources { within: 80_000 }, 0), Some(2));
    assert_eq!(answer(&model, Query::MinimizeSources { within: u64::MAX }, 0), Some(1));
}

#[test]
fn each_reason_has_its_witnesses() {
    let reason =
        |picture, choose, query| match run(&drawn(picture, choose), query, &Context::default()).0 {
            Outcome::Impossible(Value::None, model::Reason::Spread(reason)) => reason,
            other => panic!("{other:?}"),
        };
    let columns = |cells: &[Cell]| cells.iter().map(|cell| cell.column).collect::<Vec<_>>();
    assert!(matches!(reason("o.#..#o.", 1, Query::MinimizeTime),
        Reason::Unreachable(cells) if columns(&cells.first) == [3, 4]));
    assert!(matches!(reason("o.#*.#o#.o", 1, Query::MinimizeTime),
        Reason::TooFewSources(cells) if columns(&cells.first) == [1, 8]));
    assert!(matches!(reason("o....", 1, Query::MinimizeSources { within: 2 }),
        Reason::TooFar { cells, tick: 4, within: 2 } if columns(&cells.first) == [4, 3]));
}

#[test]
fn a_run_that_memory_stops_gives_true_bounds_and_its_best_choice() {
    let mut stops_with_bounds = 0;
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let model = random_model(&mut random);
        let query = [Query::MinimizeTime, Query::MinimizeSources { within: 2 }][seed as usize % 2];
        let Some(optimum) = answer(&model, query, 0) else { continue };
        let context = Context { memory: random.usize(500..5000), ..Context::default() };
        match run(&model, query, &context) {
            (Outcome::Stopped { cause, at_least: Some(least), at_most: Some(most) }, shown) => {
                assert_eq!(cause, Stop::Memory);
                assert!((least..=most.clone()).contains(&optimum.into()), "seed {seed}");
                assert_eq!(verify::value_of(&model, &query, &shown[0]).map(Into::into), Some(most));
                stops_with_bounds += 1;
            }
            (Outcome::Stopped { cause, .. }, _) => assert_eq!(cause, Stop::Memory),
            (outcome, _) => assert_eq!(outcome, Outcome::Solved(Value::Number(optimum.into()))),
        }
    }
    assert!(stops_with_bounds > 10);
}

#[test]
fn the_verifier_rejects_a_choice_that_breaks_a_rule() {
    let model = drawn("o.o#.o", 2);
    let value = |query, columns: &[i32]| {
        value_of_sources(
            &model,
            query,
            columns.iter().map(|&column| Cell::new(0, column, 0)).collect(),
        )
    };
    assert_eq!(value(Query::MinimizeTime, &[0, 5]), Some(1));
    for columns in [&[0, 2][..], &[5, 5], &[1, 5], &[0, 2, 5], &[0, 6]] {
        assert_eq!(value(Query::MinimizeTime, columns), None);
    }
    assert_eq!(value(Query::MinimizeSources { within: 0 }, &[0, 5]), None);
}

/// The value of a query, on one thread or three, after checking the choice that came with it.
fn answer(model: &Model, query: Query, seed: u64) -> Option<usize> {
    let context = Context { threads: if seed % 8 == 7 { 3 } else { 1 }, ..Context::default() };
    match run(model, query, &context) {
        (Outcome::Solved(value), shown) if shown.len() == 1 => {
            let attained = verify::value_of(model, &query, &shown[0])?;
            assert_eq!(value, Value::Number(attained.into()));
            Some(attained)
        }
        (Outcome::Impossible(Value::None, _), shown) if shown.is_empty() => None,
        other => panic!("seed {seed}: {other:?}"),
    }
}

fn run(model: &Model, query: Query, context: &Context) -> (Outcome, Vec<Choice>) {
    let mut shown = Vec::new();
    let sink = Sink::new(|solution| {
        let Solution::Spread(choice) = solution else { panic!("{solution:?}") };
        shown.push(choice);
        ControlFlow::Continue(())
    });
    let outcome = solve(model, &query, context, &sink);
    drop(sink);
    (outcome, shown)
}
