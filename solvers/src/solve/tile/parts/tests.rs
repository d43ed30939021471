use fastrand::Rng;
use num_bigint::BigUint;

use super::super::collector::{Collector, Halt};
use super::super::methods::{CUTS, DECOMPOSITION, PRESOLVE};
use super::super::testing::{
    agrees_with_brute_force, all_tilings, model, piece, random_models, unsolvable_models,
    with_small_thresholds,
};
use super::super::verify;
use super::part::{Label, Quota};
use super::presolve::Keep;
use super::tables::Tabulation;
use super::*;
use crate::model::tile::{Copies, Distinct, Model, Motion, Placement, Query};
use crate::solve::MethodInfo;
use crate::solve::dynamic::Dynamic;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::turns::Turn;

const SWITCHES: [&[&MethodInfo]; 6] = [
    &[],
    &[PRESOLVE],
    &[DECOMPOSITION],
    &[DECOMPOSITION, PRESOLVE],
    &[DECOMPOSITION, CUTS],
    &[DECOMPOSITION, PRESOLVE, CUTS],
];

fn without(off: &[&'static MethodInfo]) -> Context {
    Context { switched_off: off.to_vec(), ..with_small_thresholds() }
}

fn count(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    // Half of the runs have no presolve, which would leave little to the tables.
    let context = &Context { shard: context.shard, ..without(SWITCHES[context.threads - 1]) };
    let mut parts = PartsCount::new(problem, query, usize::MAX, context);
    while parts.advance(&mut Pace::with_budget(context, 500))? == Turn::Paused {}
    collector.add(parts.count.filter(|_| context.shard.owns(0)).unwrap_or_default());
    Ok(())
}

#[test]
fn a_count_agrees_with_brute_force() {
    let distincts = [Distinct::No, Distinct::UpToSymmetry, Distinct::UpToRotation];
    for model in random_models(51, 250) {
        agrees_with_brute_force(
            count,
            &model,
            &distincts.map(|distinct| Query::Count { distinct }),
        );
    }
}

#[test]
fn a_search_finds_the_best_tiling_of_brute_force() {
    let goals = [Goal::MostCovered, Goal::FewestPieces, Goal::MostWeight, Goal::LeastWeight];
    let goals = goals.into_iter().map(Some).chain([None]).cycle();
    for (model, goal) in random_models(52, 250).chain(unsolvable_models(53, 50)).zip(goals) {
        let gain = |tiling: &Vec<Placement>| -> i64 {
            goal.map_or(0, |goal| tiling.iter().map(|copy| goal.gain(&model, copy.piece)).sum())
        };
        let best = all_tilings(&model).iter().map(gain).max();
        for context in SWITCHES.map(without) {
            let problem = ExactCover::new(&model, &context).unwrap();
            let mut search =
                PartsSearch::new(&problem, goal, &context, &mut Pace::new(&context)).unwrap();
            while !search.advance(i64::MIN, &mut Pace::with_budget(&context, 500)).unwrap() {}
            let found = search.better_than(i64::MIN).map(|tiling| problem.tiling(&tiling));
            assert!(found.iter().all(|tiling| verify::is_tiling(&model, tiling)), "{model:?}");
            assert_eq!(found.map(|tiling| gain(&tiling.placements)), best, "{goal:?} {model:?}");
        }
    }
}

/// Options of a few items that lie near each other on a ring, with wide gaps in the relaxation.
fn random_part<'a>(rng: &mut Rng, context: &'a Context) -> Part<'a> {
    let (items, reach, highest) =
        (rng.u32(12..24), rng.u32(4..12), [1, 1, 5, 1000][rng.usize(..4)]);
    let share_required = [0, 0, 2, 6][rng.usize(..4)];
    let quota =
        |rng: &mut Rng| Quota { least: rng.u32(..3), most: rng.bool().then(|| rng.u32(2..6)) };
    let quotas = Vec::from_iter((0..rng.usize(..5).saturating_sub(2)).map(|_| quota(rng)));
    let (mut options, mut labels) = (SparseRows::default(), Vec::new());
    for placement in 0..2 * items {
        let first = rng.u32(..items);
        let mut own =
            Vec::from_iter((0..rng.u32(3..5)).map(|_| (first + rng.u32(..reach)) % items));
        own.sort_unstable();
        own.dedup();
        options.push(own);
        let gain = rng.i64(1..=highest) * if share_required > 2 && rng.bool() { -2 } else { 2 };
        let quota = Some(rng.u32(..3)).filter(|&quota| quota < quotas.len() as u32);
        labels.push(Label { placement, gain, quota, copies: 1 + u32::from(rng.u8(..8) == 0) });
    }
    let is_required = (0..items).map(|_| rng.u8(..10) < share_required).collect();
    Part::new(options, is_required, labels, quotas, context).unwrap()
}

/// Visits every set of options from `next` on that take no item twice.
fn each_packing(
    part: &Part<'_>,
    next: u32,
    taken: u32,
    chosen: &mut Vec<u32>,
    visit: &mut dyn FnMut(&[u32]),
) {
    visit(chosen);
    for option in next..part.options.len() as u32 {
        let own: u32 = part.options[option].iter().map(|item| 1 << item).sum();
        if own & taken == 0 {
            chosen.push(option);
            each_packing(part, option + 1, taken | own, chosen, visit);
            chosen.pop();
        }
    }
}

#[test]
fn each_method_agrees_with_brute_force_on_random_matrices() {
    let (roomy, mut cut) = (Context::default(), 0);
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let (part, mut gains) = (random_part(rng, &roomy), Vec::new());
        let mut first = Vec::new();
        each_packing(&part, 0, 0, &mut Vec::new(), &mut |options| {
            if part.is_solution(options) {
                gains.push(options.iter().map(|&option| part.label(option).gain).sum::<i64>());
                if gains.len() <= 20 {
                    first = options.to_vec();
                }
            }
        });
        let best = gains.iter().copied().max();
        for (context, slack) in SWITCHES
            .map(without)
            .iter()
            .zip([1 << 40, 0, 2, -1].into_iter().cycle().skip(seed as usize % 4))
        {
            let (mut presolve, target) = (Presolve::new(&part), best.unwrap_or(0) - slack);
            let forest =
                Forest::new(&mut presolve, &|_, _| None, context, &mut Pace::new(context)).unwrap();
            let mut search = PartsSearch {
                forest,
                stand_ins: presolve.stand_ins,
                placements: part.options.len(),
            };
            search.suggest(&first);
            let best = best.filter(|&best| best >= target);
            while !search.advance(target, &mut Pace::with_budget(context, 500)).unwrap() {
                assert!(best <= Some(search.bound()), "seed {seed}");
            }
            let found = search.better_than(target - 1);
            assert!(found.iter().all(|options| part.is_solution(options)), "seed {seed}");
            assert_eq!(found.map(|options| part.choice(&options).gain), best, "seed {seed}");
            cut += usize::from(context.log().iter().any(|record| record.method == CUTS));
        }
        let (context, mut presolve) = (&without(&[]), Presolve::new(&part));
        presolve.reduce(Keep::AllSolutions, &mut Pace::new(context)).unwrap();
        let count = presolve.split(context, &mut Pace::new(context)).unwrap().map(|components| {
            let count =
                |part| Dynamic::<Tabulation<BigUint>>::new(part).advance(part, 1 << 40, context);
            components.iter().map(|it| count(&it.part).unwrap().unwrap()).product::<BigUint>()
        });
        assert_eq!(count.unwrap_or_default(), gains.len().into(), "seed {seed}");
    }
    assert!(cut > 50, "{cut}");
}

#[test]
fn clause_learning_meets_each_solution_of_a_random_matrix_once() {
    let context = &with_small_thresholds();
    for seed in 0..120 {
        let (mut part, mut all) = (random_part(&mut Rng::with_seed(seed), context), Vec::new());
        part.labels.iter_mut().for_each(|label| label.copies = 1);
        each_packing(&part, 0, 0, &mut Vec::new(), &mut |options| {
            all.extend(part.is_solution(options).then(|| options.to_vec()));
        });
        if all.len() > 2000 {
            continue;
        }
        let (mut learner, mut found) = (Learner::new(part, context).unwrap(), Vec::new());
        while let Event::Solution(options) = learner.resume(&mut Pace::new(context)).unwrap() {
            found.push(options);
        }
        found.sort_unstable();
        assert_eq!(found, all, "seed {seed}");
    }
}

/// Too large for brute force, so that nodes are handed over with their cuts, and again.
#[test]
fn branch_and_cut_agrees_with_dynamic_programming_on_boards_with_holes() {
    let shapes = ["###/.#.", "##/#.", "##./.##", "###", "###/#.."];
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mut row =
            || String::from_iter((0..10).map(|_| if rng.u8(..7) == 0 { '#' } else { '?' }));
        let picture = Vec::from_iter((0..8).map(|_| row())).join("/");
        let model =
            model(&picture, vec![piece(shapes[seed as usize % 5], Motion::Free, Copies::ANY)]);
        let most = |context: Context| {
            let (problem, pace) =
                (ExactCover::new(&model, &context).unwrap(), &mut Pace::new(&context));
            let mut search =
                PartsSearch::new(&problem, Some(Goal::MostPieces), &context, pace).unwrap();
            assert!(search.advance(0, pace).unwrap());
            search.better_than(-1).unwrap().len()
        };
        let expected = most(Context::default());
        assert_eq!(most(without(SWITCHES[2 + seed as usize % 2])), expected, "{picture}");
    }
}

#[test]
fn a_board_is_irregular_unless_it_is_convex() {
    let verdict = |is_wall: &dyn Fn(i32, i32) -> bool| {
        let row =
            |row| String::from_iter((-12..=12).map(|it| if is_wall(row, it) { '#' } else { '.' }));
        let picture = Vec::from_iter((-12..=12).map(row)).join("/");
        let board: Model = model(&picture, vec![piece("##", Motion::Free, Copies::ANY)]);
        is_irregular(&ExactCover::new(&board, &Context::default()).unwrap())
    };
    assert!(
        !verdict(&|_, _| false) && !verdict(&|r, c| r > c) && !verdict(&|r, c| r * r + c * c > 150)
    );
    assert!(verdict(&|r, c| r > -6 && c > -6) && verdict(&|r, c| r == 0 || c == 0));
    assert!(verdict(&|r, c| (r * 7 + c * 3) % 13 == 0));
}
