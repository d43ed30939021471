use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::super::solve;
use super::super::testing::{
    all_tilings, number, orbit_names, piece, random_models, rectangle, with_small_thresholds,
};
use super::confirm::has_one_tiling;
use crate::geometry::Size;
use crate::model::tile::{Challenge, Copies, Distinct, Model, Motion, Placement, Query, Tiling};
use crate::model::{Outcome, Solution, Value};
use crate::solve::{Context, Sink};

fn answer(model: &Model, query: Query, context: &Context) -> (Outcome, Vec<Challenge>) {
    let mut shown = Vec::new();
    let sink = Sink::new(|solution| {
        let Solution::Challenge(challenge) = solution else { panic!("{solution:?} has no givens") };
        shown.push(challenge);
        ControlFlow::Continue(())
    });
    let outcome = solve(model, &query, context, &sink);
    drop(sink);
    (outcome, shown)
}

/// The models whose tilings are few and short enough to try every subset of.
fn small_models(seed: u64, count: usize) -> impl Iterator<Item = (Model, Vec<Vec<Placement>>)> {
    let solved = random_models(seed, usize::MAX).map(|model| (all_tilings(&model), model));
    let small = solved.filter(|(all, _)| all.len() < 40 && all.iter().all(|one| one.len() < 9));
    small.map(|(tilings, model)| (model, tilings)).take(count)
}

fn having<'a>(
    tilings: &[Vec<Placement>],
    givens: impl Iterator<Item = &'a Placement> + Clone,
) -> usize {
    tilings.iter().filter(|tiling| givens.clone().all(|given| tiling.contains(given))).count()
}

/// Those that `place` does not already put in every tiling.
fn further(model: &Model, tilings: &[Vec<Placement>], tiling: &[Placement]) -> Vec<Placement> {
    let is_placed = |one: &Placement| {
        model.placed().iter().any(|copy| copy.cells == one.cells)
            && having(tilings, [one].into_iter()) == tilings.len()
    };
    tiling.iter().filter(|one| !is_placed(one)).cloned().collect()
}

/// The numbers of givens that can leave only this tiling.
fn sizes(model: &Model, tilings: &[Vec<Placement>], tiling: &[Placement]) -> BTreeSet<usize> {
    let further = further(model, tilings, tiling);
    let members = |set: u32| (0..).zip(&further).filter(move |(bit, _)| set >> bit & 1 == 1);
    let is_unique = |&set: &u32| having(tilings, members(set).map(|(_, one): (u32, _)| one)) == 1;
    (0..1 << further.len()).filter(is_unique).map(|set| set.count_ones() as usize).collect()
}

#[test]
fn the_forced_placements_are_those_of_every_tiling() {
    for (model, tilings) in small_models(41, 120) {
        let (outcome, shown) = answer(&model, Query::Forced, &with_small_thresholds());
        let Some(first) = tilings.first() else {
            assert!(matches!(outcome, Outcome::Impossible(Value::None, _)) && shown.is_empty());
            continue;
        };
        let mut forced = further(&model, &tilings, first);
        forced.retain(|one| having(&tilings, [one].into_iter()) == tilings.len());
        assert_eq!(outcome, Outcome::Solved(Value::Number(forced.len().into())), "{model:?}");
        assert!(shown[0].given_placements().eq(&forced), "{model:?}");
    }
}

#[test]
fn challenges_agree_with_trying_every_subset() {
    let context = with_small_thresholds();
    for (round, (model, tilings)) in small_models(42, 80).enumerate() {
        let sizes: Vec<_> = tilings.iter().map(|tiling| sizes(&model, &tilings, tiling)).collect();
        let (outcome, shown) = answer(&model, Query::FewestGivens, &context);
        let fewest = sizes.iter().flatten().min().copied();
        assert_eq!(shown.first().map(|shown| shown.givens.len()), fewest, "{model:?}");
        assert_eq!(number(&outcome), fewest.unwrap_or(0));
        assert!(shown.iter().all(|shown| having(&tilings, shown.given_placements()) == 1));

        let (size, limit) = (fewest.unwrap_or(0) + round % 3, (round % 2 == 0).then_some(3));
        let orbits = orbit_names(Distinct::UpToSymmetry, &model, &tilings);
        let settable = orbits.iter().zip(&sizes).filter(|(_, sizes)| sizes.contains(&size));
        let all = settable.map(|(orbit, _)| orbit).collect::<BTreeSet<_>>().len();
        let expected = limit.map_or(all, |limit| all.min(limit as usize));
        let (outcome, shown) =
            answer(&model, Query::Challenges { limit, givens: size as u64 }, &context);
        let orbit = |shown: &Challenge| {
            assert_eq!((shown.givens.len(), having(&tilings, shown.given_placements())), (size, 1));
            orbits[tilings.binary_search(&shown.tiling.placements).unwrap()]
        };
        let different = shown.iter().map(orbit).collect::<BTreeSet<_>>().len();
        assert_eq!([number(&outcome), shown.len(), different], [expected; 3], "{size}: {model:?}");
    }
}

#[test]
fn the_separate_search_accepts_just_the_givens_that_leave_one_tiling() {
    let mut rng = fastrand::Rng::with_seed(0);
    for (model, tilings) in small_models(43, 100) {
        for placements in tilings.iter().take(6).cloned() {
            let givens = (0..placements.len()).filter(|_| rng.bool()).collect();
            let challenge = Challenge { tiling: Tiling { placements }, givens };
            let is_unique = having(&tilings, challenge.given_placements()) == 1;
            assert_eq!(has_one_tiling(&model, &challenge, &Context::default()), Ok(is_unique));
        }
    }
}

#[test]
fn a_stopped_search_shows_a_challenge_between_true_bounds() {
    let model = rectangle(Size::new(8, 8, 1), vec![piece("##", Motion::Free, Copies::ANY)]);
    let context = Context { step_limit: Some(3_000_000), ..with_small_thresholds() };
    let (outcome, shown) = answer(&model, Query::FewestGivens, &context);
    let Outcome::Stopped { at_least: Some(least), at_most: Some(most), .. } = outcome else {
        panic!("{outcome:?} has no bounds")
    };
    assert_eq!(most, shown[0].givens.len().into());
    assert!((least..=most).contains(&4u8.into()));
}
