use fastrand::Rng;

use super::maps::{Draft, random_model, ticks};
use super::plain::{distances, sites, subsets, value_of_sources};
use super::{Off, answer_with};
use crate::geometry::Size;
use crate::model::spread::{Choice, NEVER, Query, Role, Rules, Tick};
use crate::solve::spread::methods::{SUM_LAGRANGIAN, SUM_SHIFT, SUM_SWAP};

const LEFT_OUT: [Off; 4] =
    [&[], &[SUM_SWAP, SUM_SHIFT], &[SUM_LAGRANGIAN], &[SUM_LAGRANGIAN, SUM_SHIFT]];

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
        let (table, within) = (distances(&model), ticks(&model, random.u64(2..7)));
        let needed = (0..side * side).filter(|&index| model.must_reach(index));
        let weights = Vec::from_iter(needed.map(|index| u128::from(model.weight(index))));
        let (mut most, mut least) = (0, None);
        for chosen in subsets(&Vec::from_iter(0..sites(&model).len()), choose) {
            let soonest =
                |(_, ticks): &(Tick, Vec<Tick>)| chosen.iter().map(|&site| ticks[site]).min();
            let ticks = table.iter().filter_map(soonest).zip(&weights);
            let reached = ticks.clone().filter(|&(tick, _)| tick <= within);
            most = most.max(reached.map(|(_, weight)| weight).sum());
            let total: Option<u128> =
                ticks.map(|(tick, weight)| (tick != NEVER).then(|| weight * tick as u128)).sum();
            least = least.into_iter().chain(total).min();
        }
        for off in LEFT_OUT {
            let answer = |query| answer_with(off, &model, query, seed);
            assert_eq!(answer(Query::MaximizeReached { within }), Some(most), "seed {seed}");
            assert_eq!(answer(Query::MinimizeTotalTime), least, "seed {seed}");
        }
    }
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
