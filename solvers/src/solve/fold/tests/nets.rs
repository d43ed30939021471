use super::plain::{self, PlainSolid};
use super::*;
use crate::model::fold::Reason;
use crate::model::{self, Stop};
use crate::solve::Shard;

fn count(solids: &[Shape], allows_cuts: bool) -> usize {
    let (outcome, solutions) = run(&model(None, solids, allows_cuts), Query::CountNets);
    assert!(solutions.is_empty());
    number(outcome)
}

/// The nets of a list, which must be as many as its value, and all different.
pub(super) fn list_in(context: &Context, model: &Model, limit: Option<u64>) -> BTreeSet<Shape> {
    let (outcome, solutions) = run_in(context, model, Query::ListNets { limit });
    let net = |solution: &Solution| match solution {
        Solution::Net(net) => free_form(net),
        other => panic!("no net: {other:?}"),
    };
    let nets: BTreeSet<Shape> = solutions.iter().map(net).collect();
    assert_eq!([nets.len(), solutions.len()], [number(outcome); 2]);
    nets
}

fn list(solids: &[Shape], allows_cuts: bool, limit: Option<u64>) -> BTreeSet<Shape> {
    list_in(&Context::default(), &model(None, solids, allows_cuts), limit)
}

fn folds(net: &Shape, solids: &[Shape], allows_cuts: bool) -> bool {
    run(&model(Some(net), solids, allows_cuts), Query::Find).0 == Outcome::Solved(Value::Some)
}

#[test]
fn the_nets_of_small_boxes_are_the_polyominoes_that_fold() {
    for (solid, area, nets) in [(block(1, 1, 1), 6, 11), (block(2, 1, 1), 10, 723)] {
        let (plain, mut expected) = (PlainSolid::new(&solid), polyominoes(area));
        expected.retain(|net| plain::count(net, &[&plain], false) > 0);
        assert_eq!(expected.len(), nets);
        let solids = [solid];
        for allows_cuts in [false, true] {
            assert_eq!(count(&solids, allows_cuts), nets);
            assert_eq!(list(&solids, allows_cuts, None), expected);
            assert_eq!(list(&solids, allows_cuts, Some(u64::MAX)), expected);
        }
    }
}

#[test]
fn published_counts_hold() {
    assert_eq!(
        [false, true].map(|allows_cuts| count(&[block(1, 1, 3)], allows_cuts)),
        [14978, 15057]
    );
    assert_eq!(count(&[block(2, 1, 2)], false), 94391);
    assert_eq!(count(&[block(1, 1, 4)], false), 228_547);
    assert_eq!(count(&[block(1, 1, 5), block(1, 2, 3)], false), 2263);
}

#[test]
fn common_nets_are_those_of_one_solid_that_fold_into_the_others() {
    let (bar, bent) = (block(1, 3, 1), Shape::drawn("##/#."));
    for allows_cuts in [false, true] {
        let both = [bent.clone(), bar.clone()];
        let [common, of_bar] = [&both, &both[1..]].map(|solids| list(solids, allows_cuts, None));
        assert!(!common.is_empty() && common.is_subset(&of_bar));
        for net in of_bar.iter().step_by(7) {
            assert_eq!(common.contains(net), folds(net, &both, allows_cuts), "{net:?}");
        }
    }
}

#[test]
fn a_third_solid_thins_out_the_nets_of_two() {
    let solids = [block(1, 1, 4), Shape::drawn("###/.#."), Shape::drawn("##/#.|.#/..")];
    let context = Context { shard: Shard { index: 1, count: 8 }, ..Context::default() };
    let list = |solids: &[Shape]| list_in(&context, &model(None, solids, false), None);
    let mut expected = list(&solids[..2]);
    let of_two = expected.len();
    expected.retain(|net| folds(net, &solids, false));
    assert!((1..of_two).contains(&expected.len()));
    assert_eq!(list(&solids), expected);
}

#[test]
fn shards_and_threads_divide_the_same_nets() {
    let model = model(None, &[block(1, 1, 3), Shape::drawn("##/#.")], false);
    let whole = list_in(&Context::default(), &model, None);
    let part = |index, threads| {
        list_in(
            &Context { threads, shard: Shard { index, count: 3 }, ..Context::default() },
            &model,
            None,
        )
    };
    let mut parts: Vec<Shape> = (0..3).flat_map(|index| part(index, 1)).collect();
    parts.sort();
    assert_eq!(parts, Vec::from_iter(whole));
    assert_eq!(part(1, 3), part(1, 1));
    assert_eq!(
        list_in(&Context { threads: 3, ..Context::default() }, &model, Some(200)).len(),
        200
    );
}

#[test]
fn some_nets_are_found_of_solids_too_large_to_count() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut problems =
        vec![vec![block(20, 20, 20)], vec![block(1, 1, 300)], vec![block(1, 1, 5), block(1, 2, 3)]];
    for _ in 0..10 {
        problems.push(vec![block(random.usize(2..9), random.usize(1..9), random.usize(1..9))]);
        problems.push(vec![random_polycube(random.usize(5..30), &mut random)]);
    }
    for solids in problems {
        let allows_cuts = random.bool();
        let nets = list(&solids, allows_cuts, Some(4));
        assert_eq!(nets.len(), 4);
        assert!(allows_cuts || nets.iter().all(|net| folds(net, &solids, false)));
    }
}

#[test]
fn a_stopped_list_says_how_many_it_has_shown() {
    for solid in [block(2, 2, 2), block(2, 3, 4), block(3, 4, 4), block(5, 5, 5)] {
        let mut shown = 0u8;
        let sink = Sink::new(|_| {
            shown += 1;
            if shown < 20 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let query = Query::ListNets { limit: None };
        let outcome =
            super::super::solve(&model(None, &[solid], false), &query, &Context::default(), &sink);
        assert_eq!(
            outcome,
            Outcome::Stopped { cause: Stop::Cancelled, at_least: Some(20u8.into()), at_most: None }
        );
    }
}

#[test]
fn little_memory_costs_no_net() {
    let context = Context { threads: 8, memory: 600_000, ..Context::default() };
    assert_eq!(
        list_in(&context, &model(None, &[block(1, 1, 3)], false), Some(10_000)).len(),
        10_000
    );
}

#[test]
fn solids_of_unequal_area_have_no_net() {
    let outcome = run(&model(None, &[block(1, 1, 2), block(1, 1, 3)], false), Query::FindNet).0;
    let reason = model::Reason::Fold(Reason::UnequalAreas([(0, 10), (1, 14)]));
    assert_eq!(outcome, Outcome::Impossible(Value::None, reason));
}
