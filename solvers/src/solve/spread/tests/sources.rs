use fastrand::Rng;

use super::maps::{Draft, random_model, ticks};
use super::plain::{can_serve, distances, sites, subsets, value_of_sources};
use super::{Off, answer, answer_with, run, without};
use crate::geometry::{Cell, Grid, Size};
use crate::model::spread::{MAX_COST, Model, Moves, NEVER, Numbers, Query, Role, Rules};
use crate::model::{Outcome, Value};
use crate::solve::spread::methods::{COVER_BRANCH, COVER_DYNAMIC, COVER_LOCAL, FULL_POOL, GREEDY};
use crate::solve::{Context, MethodInfo};

const DYNAMIC_PROGRAMMING: Off = &[GREEDY, COVER_LOCAL, COVER_BRANCH];
const BRANCH_AND_BOUND: Off = &[GREEDY, COVER_LOCAL, COVER_DYNAMIC];

/// Leaves all the methods, or a proof with nothing to help it, on all the targets or a growing pool.
fn left_out(seed: u64) -> Vec<&'static MethodInfo> {
    let off = [&[], DYNAMIC_PROGRAMMING, &[], BRANCH_AND_BOUND, &[]][seed as usize % 5];
    off.iter().copied().chain((seed % 7 >= 3).then_some(FULL_POOL)).collect()
}

#[test]
fn the_least_time_agrees_with_brute_force() {
    for seed in 0..1200 {
        let (model, query) = (random_model(&mut Rng::with_seed(seed)), Query::MinimizeTime);
        let choices = subsets(&sites(&model), model.rules().choose).into_iter();
        let least = choices.filter_map(|chosen| value_of_sources(&model, query, chosen)).min();
        assert_eq!(answer_with(&left_out(seed), &model, query, seed), least, "seed {seed}");
    }
}

#[test]
fn the_fewest_sources_agree_with_brute_force() {
    for seed in 0..1200 {
        let mut random = Rng::with_seed(seed);
        let model = random_model(&mut random);
        let query = Query::MinimizeSources { within: ticks(&model, random.u64(0..6)) };
        let sites = sites(&model);
        if sites.len() <= 12 {
            let mut choices = (0..=sites.len()).flat_map(|count| subsets(&sites, count));
            let fewest = choices.find_map(|chosen| value_of_sources(&model, query, chosen));
            assert_eq!(answer_with(&left_out(seed), &model, query, seed), fewest, "seed {seed}");
        }
    }
}

/// Greedy guesses settle most tiny maps. These need the pool, and many need a proof.
#[test]
fn larger_maps_agree_with_a_table_of_distances() {
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let anywhere = seed % 3 == 0;
        let side = if anywhere { random.usize(6..10) } else { random.usize(10..24) };
        let draft = Draft::open(Size::new(side, side, 1), random)
            .with(Role::Wall, side * random.usize(..2), random)
            .with(Role::Source, random.usize(..2), random)
            .with(Role::Candidate, 24, random);
        let choose = random.usize(2..if anywhere { 5 } else { 8 });
        let rules =
            Rules { choose, anywhere, reach_largest_region: random.bool(), ..Rules::default() };
        let model = draft.finish(rules, random);
        let table = distances(&model);
        let answer = |query| answer_with(&left_out(seed), &model, query, seed);
        let Some(time) = answer(Query::MinimizeTime).map(|time| time as u64) else {
            assert!(!can_serve(&table, choose, NEVER - 1), "seed {seed}");
            continue;
        };
        assert!(time == 0 || !can_serve(&table, choose, time - 1), "seed {seed}");
        let fewest = answer(Query::MinimizeSources { within: time }).unwrap() as usize;
        assert!(fewest == 0 || !can_serve(&table, fewest - 1, time), "seed {seed}");
    }
}

/// Too large for brute force, and large enough for wide tables and deep trees.
#[test]
fn the_two_proofs_agree_on_sites_of_short_reach() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let size = Size::new(random.usize(5..9), random.usize(8..13), 1);
        let draft = Draft::open(size, random).with(Role::Wall, random.usize(10..30), random);
        let model = draft.finish(Rules { anywhere: true, ..Rules::default() }, random);
        if model.rules().moves != Moves::Knight {
            let query = Query::MinimizeSources { within: ticks(&model, random.u64(1..3)) };
            let values = [DYNAMIC_PROGRAMMING, BRANCH_AND_BOUND, &[]]
                .map(|off| answer_with(off, &model, query, seed));
            assert_eq!(values, [values[0]; 3], "seed {seed}");
        }
    }
}

#[test]
fn a_pattern_and_a_packing_settle_open_ground_without_a_search() {
    for (size, within, fewest) in
        [([100, 90, 1], 4, 120), ([31, 64, 1], 7, 15), ([10, 11, 6], 2, 12_u8)]
    {
        let map = Grid::filled(Size::new(size[0], size[1], size[2]), Role::Open);
        let model =
            Model::new(map, Rules { anywhere: true, moves: Moves::King, ..Rules::default() });
        let context = Context { step_limit: Some(1), ..without(&[]) };
        let (outcome, _) = run(&model, Query::MinimizeSources { within }, &context);
        assert_eq!(outcome, Outcome::Solved(Value::Number(fewest.into())));
    }
}

#[test]
fn a_full_memory_ceiling_does_not_end_a_proof() {
    let map = Grid::filled(Size::new(8, 8, 1), Role::Open);
    let model = Model::new(map, Rules { anywhere: true, ..Rules::default() });
    let context = Context { memory: 100_000, ..without(&[]) };
    let (outcome, _) = run(&model, Query::MinimizeSources { within: 1 }, &context);
    assert_eq!(outcome, Outcome::Solved(Value::Number(16_u8.into())));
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
fn a_time_can_pass_thirty_two_bits() {
    let mut map = Grid::filled(Size::new(1, 20_001, 1), Role::Open);
    for column in [0, 7_000, 12_000] {
        map[Cell::new(0, column, 0)] = Role::Candidate;
    }
    let numbers = Numbers { costs: Some(map.map(|_| MAX_COST.into())), ..Numbers::default() };
    let model = Model::new(map, Rules { choose: 1, ..Rules::default() }).with_numbers(numbers);
    assert_eq!(answer(&model, Query::MinimizeTime, 0), Some(11_999_000_000));
    assert_eq!(answer(&model, Query::MinimizeSources { within: 8_000_000_000 }, 0), Some(2));
    assert_eq!(answer(&model, Query::MinimizeSources { within: u64::MAX }, 0), Some(1));
    assert_eq!(answer(&model, Query::MinimizeTotalTime, 0), Some(103_993_000_000_000));
}
