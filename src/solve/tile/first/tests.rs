use super::super::testing::{
    agrees_with_brute_force, number, piece, random_models, rectangle, solve_with,
};
use super::*;
use crate::geometry::Size;
use crate::model::Outcome;
use crate::model::tile::{Copies, Motion};

fn list(limit: u64, distinct: bool) -> Query {
    Query::List { distinct, limit: Some(limit) }
}

#[test]
fn it_agrees_with_brute_force() {
    let queries = [Query::Find, list(1, true), list(3, false), list(1000, false), list(1000, true)];
    for model in random_models(5, 150) {
        agrees_with_brute_force(run, &model, &queries);
    }
}

#[test]
fn it_stays_complete_across_restarts() {
    for (side, shape, tilings) in [(10, "####/.#..", 350), (10, "####", 0), (6, "###/#..", 0)] {
        let model =
            rectangle(Size::new(side, side, 1), vec![piece(shape, Motion::Free, Copies::ANY)]);
        for threads in [1, 2] {
            let context = Context { threads, ..Context::default() };
            assert_eq!(number(&solve_with(run, &model, list(1000, false), &context).0), tilings);
        }
    }
}

#[test]
fn it_tiles_a_large_board_with_counted_copies() {
    let pieces =
        vec![piece("##/#.", Motion::Free, Copies::ANY), piece("#", Motion::Free, Copies::ONE)];
    let (outcome, _) =
        solve_with(run, &rectangle(Size::new(50, 50, 1), pieces), Query::Find, &Context::default());
    assert_eq!(number(&outcome), 1);
}

#[test]
fn it_gives_the_answer_or_says_that_memory_is_short() {
    let model = rectangle(Size::new(5, 10, 1), vec![piece("####/.#..", Motion::Free, Copies::ANY)]);
    let mut answered = 0;
    for (memory, threads) in (1..=20).flat_map(|size| [(size << 11, 1), (size << 11, 2)]) {
        let context = Context { threads, memory, ..Context::default() };
        match solve_with(run, &model, list(20, false), &context).0 {
            Outcome::Stopped { cause, .. } => assert_eq!(cause, Stop::Memory),
            outcome => {
                assert_eq!(number(&outcome), 10);
                answered += 1;
            }
        }
    }
    assert!((1..40).contains(&answered), "{answered}");
}
