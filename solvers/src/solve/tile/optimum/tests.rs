use std::ops::ControlFlow;

use super::super::methods::OPTIMUM_BOUND;
use super::super::testing::{all_tilings, piece, random_models};
use super::super::{solve as solve_query, subquery};
use super::*;
use crate::geometry::{Grid, Size};
use crate::model::Value;
use crate::model::tile::{Copies, Model, Motion, Placement, Query, Role};

const GOALS: [Goal; 5] =
    [Goal::MostCovered, Goal::MostPieces, Goal::FewestPieces, Goal::MostWeight, Goal::LeastWeight];

fn gain(model: &Model, goal: Goal, tiling: &[Placement]) -> i64 {
    tiling.iter().map(|placement| goal.gain(model, placement.piece)).sum()
}

fn answer(model: &Model, goal: Goal, context: &Context) -> (Outcome, Option<Optimum>) {
    let mut shown = None;
    let sink = Sink::new(|solution| {
        let Solution::Optimum(optimum) = solution else { panic!("{solution:?} is no optimum") };
        assert!(shown.replace(optimum).is_none());
        ControlFlow::Continue(())
    });
    let outcome = solve_query(model, &Query::Best(goal), context, &sink);
    drop(sink);
    (outcome, shown)
}

fn packing(side: usize, shape: &str) -> Model {
    let pieces = vec![piece(shape, Motion::Free, Copies::ANY)];
    Model::new(Grid::filled(Size::new(side, side, 1), Role::Optional), pieces, Vec::new())
}

#[test]
fn the_best_is_that_of_brute_force() {
    for (model, threads) in random_models(31, 150).zip([1, 1, 2].into_iter().cycle()) {
        let tilings = all_tilings(&model);
        for goal in GOALS {
            let best = tilings.iter().map(|tiling| gain(&model, goal, tiling)).max();
            match (answer(&model, goal, &Context { threads, ..Context::default() }), best) {
                ((Outcome::Solved(value), Some(shown)), Some(best)) => {
                    assert_eq!(value, Value::Number(best.unsigned_abs().into()), "{model:?}");
                    assert!(tilings.contains(&shown.tiling.placements));
                    assert_eq!(gain(&model, goal, &shown.tiling.placements), best);
                }
                ((Outcome::Impossible(Value::None, _), None), None) => {}
                other => panic!("{other:?} for {goal:?} of {model:?}"),
            }
        }
    }
}

/// Each starts from the worst tiling, with even scores or with the relaxation's.
#[test]
fn each_method_alone_keeps_true_bounds_and_the_complete_ones_close_them() {
    let (context, mut improved) = (Context::default(), [0; 5]);
    for (number, model) in random_models(32, 200).enumerate() {
        let (problem, goal) = (ExactCover::new(&model, &context).unwrap(), GOALS[number % 5]);
        let all = subquery::tilings(&problem, 1000, &mut Pace::new(&context));
        let all = all.unwrap().unwrap();
        let gain_of = |tiling: &&Vec<u32>| gain(&model, goal, &problem.tiling(tiling).placements);
        let Some(worst) = all.iter().min_by_key(gain_of) else { continue };
        let best = all.iter().map(|tiling| gain_of(&tiling)).max().unwrap();
        for (place, is_complete) in [false, true, false, true, false].into_iter().enumerate() {
            let brief =
                Context { step_limit: (!is_complete).then_some(200_000), ..Context::default() };
            let shared = Shared::new(&problem, goal, worst.clone(), &context).unwrap();
            if number % 2 == 0 {
                relax(&shared, &mut None, &context, &mut Pace::new(&context)).unwrap();
            }
            if !shared.is_settled() {
                let method = methods(&shared, &brief).into_iter().skip(place).take(1);
                // One that has nothing to do takes no steps, so another ends the turns.
                let idle = Method::resuming(OPTIMUM_BOUND, |pace| {
                    pace.spend(pace.left() as usize / 16).map(|()| Turn::Paused)
                });
                let methods = method.chain((place == 4).then_some(idle));
                let ending = take_turns(methods.collect(), 500, &brief);
                assert!(ending == Ok(true) || !is_complete && ending != Err(Stop::Unverified));
            }
            assert!(
                (shared.gain()..=shared.bound()).contains(&best),
                "{place}: {goal:?} {model:?}"
            );
            assert!(
                verify::is_tiling(&model, &problem.tiling(&shared.best())),
                "{place} {model:?}"
            );
            improved[place] += usize::from(shared.gain() > gain_of(&worst));
        }
    }
    assert!(improved[1..].iter().all(|&count| count >= 10), "{improved:?}");
}

#[test]
fn a_stopped_search_shows_its_best_between_true_bounds() {
    let context = Context { step_limit: Some(1_000_000), ..Context::default() };
    let (outcome, shown) = answer(&packing(14, "#../#../###"), Goal::MostPieces, &context);
    let Outcome::Stopped { at_least: Some(least), at_most: Some(most), .. } = outcome else {
        panic!("{outcome:?} has no bounds")
    };
    assert_eq!(least, shown.unwrap().tiling.placements.len().into());
    assert!((least..=most).contains(&37u8.into()));
}

#[test]
fn scores_are_shown_where_area_is_no_proof() {
    let proof =
        |model: &Model| answer(model, Goal::MostPieces, &Context::default()).1.unwrap().proof;
    let model = packing(7, "##./.##");
    let shown = proof(&model).unwrap();
    assert_eq!(shown.ceiling(&model, Some(Goal::MostPieces)) / i128::from(shown.scale), 9);
    assert_eq!(proof(&packing(5, "###")), None);
}
