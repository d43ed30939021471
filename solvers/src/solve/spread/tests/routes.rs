use fastrand::Rng;

use super::maps::{Draft, drawn};
use super::{answer, run};
use crate::geometry::Grid;
use crate::model::spread::{Choice, Model, Moves, NEVER, Query, Role, Rules};
use crate::model::spread::{NO_SOURCE, Solution};
use crate::model::{Outcome, Stop};
use crate::solve::Context;

/// The ticks come from relaxing every move until nothing changes.
#[test]
fn the_quickest_route_agrees_with_repeated_relaxation() {
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let draft =
            Draft::small(random).with(Role::Source, 1, random).with(Role::Target, 1, random);
        let draft = draft.with(Role::SourceTarget, usize::from(seed % 20 == 0), random);
        let model = draft.finish(Rules::default(), random);
        let map = model.map();
        let pairs =
            map.size().cells().flat_map(|from| map.size().cells().map(move |to| [from, to]));
        let moves = Vec::from_iter(pairs.filter(|pair| model.is_walk(pair)));
        let mut ticks = map.map(|role| if role.is_source() { 0 } else { NEVER });
        for &[from, to] in moves.iter().cycle().take(moves.len() * map.size().volume()) {
            ticks[to] = ticks[to].min(ticks[from].saturating_add(model.move_time(from, to)));
        }
        assert!(model.ticks(&Choice::default()).iter().eq(ticks.values().iter().copied()));
        let first = model.cells(Role::is_target).map(|target| ticks[target]).min();
        let time = first.filter(|&tick| tick != NEVER).map(u128::from);
        assert_eq!(answer(&model, Query::FindPath, seed), time, "seed {seed}");
    }
}

#[test]
fn a_diagonal_needs_its_whole_block() {
    let time = |picture, moves| {
        let model =
            Model::new(drawn(picture, 0).map().clone(), Rules { moves, ..Rules::default() });
        answer(&model, Query::FindPath, 0)
    };
    assert_eq!(time("*#/#T", Moves::King), Some(1));
    for (picture, ticks) in
        [("*#/#T", None), ("*#/.T", Some(2)), ("*./..|../.T", Some(1)), ("*./..|#./.T", Some(2))]
    {
        assert_eq!(time(picture, Moves::KingWithoutCorners), ticks, "{picture}");
    }
}

#[test]
fn of_two_largest_regions_the_first_counts() {
    let model = drawn(".#..#..", 0).with_largest_region();
    assert_eq!(model.region(), Some(&Grid::drawn("..XX...", |symbol| symbol == 'X')));
}

#[test]
fn the_largest_region_never_leaves_out_every_target() {
    assert_eq!(answer(&drawn("*..#T", 0).with_largest_region(), Query::MinimizeTime, 0), None);
    assert_eq!(answer(&drawn("*.T#T", 0).with_largest_region(), Query::MinimizeTime, 0), Some(2));
}

#[test]
fn the_largest_region_is_sought_only_while_there_is_time() {
    let model = drawn(&format!("*{}", ".".repeat(50_000)), 0).with_largest_region();
    let context = Context { step_limit: Some(100), ..Context::default() };
    assert!(matches!(run(&model, Query::MinimizeTime, &context).0, Outcome::Stopped { .. }));
    assert_eq!(model.find_region(&mut |_| Err(Stop::Cancelled)), Err(Stop::Cancelled));
}

#[test]
fn the_nearest_source_is_the_first_that_is_as_quick_alone() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut draft = Draft::small(random).with(Role::Candidate, 4, random);
        draft.map = draft.map.map(|role| if role == Role::Source { Role::Open } else { role });
        let model = draft.finish(Rules::default(), random);
        let choice = |chosen| Choice { chosen, ..Choice::default() };
        let all = choice(model.map().cells_with(Role::Candidate).collect());
        let solution = Solution { ticks: model.ticks(&all).into(), choice: all };
        let (sources, nearest) = (model.sources(&solution.choice), model.nearest(&solution));
        let alone = Vec::from_iter(sources.iter().map(|&it| model.ticks(&choice(vec![it]))));
        for (cell, found) in nearest.iter() {
            match solution.ticks.of(cell) {
                NEVER => assert_eq!(found, NO_SOURCE, "seed {seed}"),
                tick => assert_eq!(alone[found as usize].of(cell), tick, "seed {seed}"),
            }
            if model.quickest_move() > 0 && found != NO_SOURCE {
                let earlier = &alone[..found as usize];
                assert!(
                    earlier.iter().all(|it| it.of(cell) > solution.ticks.of(cell)),
                    "seed {seed}"
                );
            }
        }
    }
}
