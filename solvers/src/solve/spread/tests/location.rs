use fastrand::Rng;

use super::maps::{Draft, random_model, ticks};
use super::plain::{distances, sites, subsets, value_of_sources};
use super::{Off, answer_with, run, without};
use crate::geometry::Size;
use crate::model::spread::{Choice, Model, NEVER, Query, Role, Rules, Tick};
use crate::model::{Outcome, Value};
use crate::solve::spread::methods::{
    SUM_BOUND, SUM_BRANCH, SUM_CUTS, SUM_DOMINANCE, SUM_LAGRANGIAN, SUM_LAYOUT, SUM_MEDOID,
    SUM_RELOCATE, SUM_SWAP,
};
use crate::solve::{Context, MethodInfo};

const LEFT_OUT: [Off; 4] = [
    &[],
    &[SUM_SWAP, SUM_RELOCATE, SUM_CUTS],
    &[SUM_LAGRANGIAN],
    &[SUM_LAGRANGIAN, SUM_RELOCATE, SUM_MEDOID],
];

#[test]
fn both_sums_agree_with_brute_force() {
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let model = random_model(&mut random);
        let within = ticks(&model, [0, 1, 2, 3, 5, NEVER][random.usize(..6)]);
        let (reached, total) = (Query::MaximizeReached { within }, Query::MinimizeTotalTime);
        let choices = subsets(&sites(&model), model.rules().choose);
        let values = |query| {
            let model = &model;
            choices.iter().filter_map(move |chosen| value_of_sources(model, query, chosen.clone()))
        };
        for (query, best) in [(reached, values(reached).max()), (total, values(total).min())] {
            for off in LEFT_OUT {
                assert_eq!(answer_with(off, &model, query, seed), best, "seed {seed}");
            }
        }
    }
}

/// Here the bound at the root seldom settles it.
#[test]
fn larger_maps_agree_with_a_table_of_distances() {
    for seed in 0..160 {
        let random = &mut Rng::with_seed(seed);
        let (side, choose) = (random.usize(8..14), random.usize(2..5));
        let draft = Draft::open(Size::new(side, side, 1), random)
            .with(Role::Wall, side, random)
            .with(Role::Source, random.usize(..2), random)
            .with(Role::Candidate, 18, random);
        let model = draft.finish(Rules { choose, ..Rules::default() }, random);
        for (query, best) in optima(&model, ticks(&model, random.u64(2..7))) {
            for off in LEFT_OUT {
                assert_eq!(answer_with(off, &model, query, seed), best, "seed {seed}");
            }
        }
    }
}

#[test]
fn the_bounds_on_one_site_rule_out_no_best_one() {
    let settled =
        settled_by(SUM_MEDOID, 150, |random| {
            let size = Size::new(random.usize(3..11), random.usize(3..11), 1);
            let draft = Draft::open(size, random)
                .with(Role::Wall, random.usize(..12), random)
                .with(Role::Source, random.usize(..3), random);
            let rules = Rules {
                choose: 1,
                anywhere: true,
                reach_largest_region: random.bool(),
                ..Rules::default()
            };
            (draft.finish(rules, random), without(&[SUM_BOUND, SUM_LAGRANGIAN, SUM_RELOCATE]))
        });
    assert!(settled > 200, "{settled}");
}

#[test]
fn with_few_targets_dominance_leaves_a_best_choice() {
    let settled = settled_by(SUM_DOMINANCE, 150, |random| {
        let size = [Size::new(6, 7, 1), Size::new(3, 4, 3)][usize::from(random.u8(..5) == 0)];
        let draft = Draft::open(size, random)
            .with(Role::Wall, random.usize(..6), random)
            .with(Role::Source, random.usize(..2), random)
            .with(Role::Target, random.usize(3..9), random);
        let rules = Rules { choose: 2, anywhere: true, ..Rules::default() };
        (draft.finish(rules, random), without(&[SUM_BOUND, SUM_RELOCATE]))
    });
    assert!(settled > 200, "{settled}");
}

#[test]
fn branch_and_cut_settles_what_a_weak_relaxation_leaves() {
    let settled = settled_by(SUM_CUTS, 100, |random| {
        let draft = Draft::open(Size::new(6, 7, 1), random)
            .with(Role::Wall, 4, random)
            .with(Role::Source, random.usize(..2), random)
            .with(Role::Candidate, 14, random);
        let rules = Rules { choose: random.usize(2..5), ..Rules::default() };
        let mut context = without(&[SUM_BOUND, SUM_RELOCATE, SUM_SWAP]);
        let thresholds = &mut context.thresholds.spread;
        (thresholds.price_updates, thresholds.many_sites) = (0, 1.0);
        (draft.finish(rules, random), context)
    });
    assert!(settled > 80, "{settled}");
}

/// Holds both sums against brute force on so many maps, and counts the queries that a method
/// settled, or ran in if it only helps.
fn settled_by(method: &MethodInfo, seeds: u64, make: fn(&mut Rng) -> (Model, Context)) -> usize {
    let mut settled = 0;
    for seed in 0..seeds {
        let random = &mut Rng::with_seed(seed);
        let (model, _) = make(&mut random.clone());
        for (query, best) in optima(&model, ticks(&model, 1 + seed % 5)) {
            let (_, context) = make(&mut random.clone());
            match (run(&model, query, &context).0, best) {
                (Outcome::Impossible(..), None) => {}
                (outcome, best) => {
                    let best = best.map(|best| Outcome::Solved(Value::Number(best.into())));
                    assert_eq!(Some(outcome), best, "seed {seed}, {query:?}");
                }
            }
            let log = context.log();
            let mut records = log.iter().filter(|it| it.method == method);
            settled += usize::from(
                records.any(|it| it.has_settled || [SUM_DOMINANCE, SUM_LAYOUT].contains(&method)),
            );
        }
    }
    settled
}

/// The most reached and the least total time, from a table of distances.
fn optima(model: &Model, within: Tick) -> [(Query, Option<u128>); 2] {
    let needed = (0..model.map().size().volume()).filter(|&index| model.must_reach(index));
    let weights = Vec::from_iter(needed.map(|index| u128::from(model.weight(index))));
    let (table, mut most, mut least) = (distances(model), 0, None);
    for chosen in subsets(&Vec::from_iter(0..sites(model).len()), model.rules().choose) {
        let soonest = |(_, ticks): &(Tick, Vec<Tick>)| chosen.iter().map(|&site| ticks[site]).min();
        let ticks = table.iter().filter_map(soonest).zip(&weights);
        let reached = ticks.clone().filter(|&(tick, _)| tick <= within);
        most = most.max(reached.map(|(_, weight)| weight).sum());
        let total: Option<u128> =
            ticks.map(|(tick, weight)| (tick != NEVER).then(|| weight * tick as u128)).sum();
        least = least.into_iter().chain(total).min();
    }
    [(Query::MaximizeReached { within }, Some(most)), (Query::MinimizeTotalTime, least)]
}

#[test]
fn layouts_are_legal_choices_and_leave_the_optimum_as_it_is() {
    let settled = settled_by(SUM_LAYOUT, 30, |random| {
        let draft = Draft::open(Size::new(14, 16, 1), random)
            .with(Role::Wall, random.usize(..80), random)
            .with(Role::Source, random.usize(..2), random)
            .with(Role::Candidate, 8, random);
        let rules =
            Rules { choose: random.usize(1..3), reach_largest_region: true, ..Rules::default() };
        (draft.finish(rules, random), without(&[SUM_BOUND, SUM_LAGRANGIAN, SUM_RELOCATE]))
    });
    assert!(settled > 30, "{settled}");
}

#[test]
fn local_search_ends_where_no_site_gains_by_one_move() {
    let mut checked = 0;
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let draft = Draft::open(Size::new(10, 12, 1), random).with(Role::Wall, 10, random).with(
            Role::Source,
            random.usize(..2),
            random,
        );
        let rules = Rules {
            choose: random.usize(2..5),
            anywhere: true,
            reach_largest_region: true,
            ..Rules::default()
        };
        let model = draft.finish(rules, random);
        let reached = Query::MaximizeReached { within: ticks(&model, 3) };
        let query = if seed % 2 == 0 { Query::MinimizeTotalTime } else { reached };
        // The verifier checks the value that the search has kept up to date.
        let context = without(&[SUM_LAGRANGIAN, SUM_BRANCH]);
        let chosen = run(&model, query, &context).1.remove(0).chosen;
        let value = value_of_sources(&model, query, chosen.clone()).unwrap();
        for place in 0..chosen.len() {
            for site in sites(&model).into_iter().filter(|&it| model.is_walk(&[chosen[place], it]))
            {
                let mut other = chosen.clone();
                other[place] = site;
                other.sort_unstable();
                let other = value_of_sources(&model, query, other).unwrap_or(value);
                assert!(
                    if query == reached { other <= value } else { other >= value },
                    "seed {seed}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 300, "{checked}");
}

#[test]
fn no_source_reaches_more_than_the_model_says() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let size =
            Size::new(random.usize(1..12), random.usize(2..16), [1, 1, 7][seed as usize % 3]);
        let model = Draft::open(size, random)
            .with(Role::Source, 1, random)
            .finish(Rules::default(), random);
        let limits = (0..5).map(|moves| ticks(&model, moves));
        let ticks = model.ticks(&Choice::default());
        for limit in limits {
            let reached = ticks.iter().filter(|&tick| tick <= limit).count();
            assert!(reached as u64 <= model.most_within(limit), "seed {seed}");
        }
    }
}
