use super::super::plain;
use super::super::testing::{agrees_with_brute_force, piece, random_models, rectangle, solve_with};
use super::*;
use crate::geometry::Size;
use crate::model::Outcome;
use crate::model::tile::{Copies, Distinct, Model, Motion};

const COUNTS: [Query; 2] =
    [Query::Count { distinct: Distinct::No }, Query::Count { distinct: Distinct::UpToSymmetry }];

fn any(size: Size, picture: &str) -> Model {
    rectangle(size, vec![piece(picture, Motion::Free, Copies::ANY)])
}

/// The count by the scan alone, with this much memory beside the problem's.
fn scanned(model: &Model, query: Query, threads: usize, memory: usize) -> Result<BigUint, Stop> {
    let roomy = Context::default();
    let mut problem = ExactCover::new(model, &roomy)?;
    problem.distinct = query.distinct();
    count(&problem, query, &Context { threads, memory, ..Context::default() })
}

/// In short turns.
fn count(problem: &ExactCover<'_>, query: Query, context: &Context) -> Result<BigUint, Stop> {
    let mut frontier = FrontierCount::new(problem, query, context)?;
    loop {
        if let Some(count) = frontier.advance(&mut Pace::with_budget(context, 100))? {
            return Ok(count);
        }
    }
}

fn run(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    if context.shard.owns(0) {
        collector.add(count(problem, query, context)?);
    }
    Ok(())
}

#[test]
fn a_search_lists_what_brute_force_does() {
    let lists = [Distinct::No, Distinct::UpToSymmetry]
        .map(|distinct| Query::List { distinct, limit: None });
    for model in random_models(8, 200) {
        agrees_with_brute_force(list, &model, &lists);
    }
}

#[test]
fn a_search_that_forgets_its_dead_ends_loses_no_tiling() {
    let (model, mut answered) = (any(Size::new(10, 10, 1), "####/.#.."), 0);
    for memory in [300, 400, 600, 1 << 20].map(|kib| kib << 10) {
        let query = Query::List { distinct: Distinct::No, limit: None };
        match solve_with(list, &model, query, &Context { memory, ..Context::default() }).0 {
            Outcome::Stopped { cause, .. } => assert_eq!(cause, Stop::Memory),
            outcome => {
                assert_eq!(outcome, Outcome::counted(350_u32));
                answered += 1;
            }
        }
    }
    assert!(answered > 1);
}

#[test]
fn it_agrees_with_brute_force() {
    for model in random_models(4, 600) {
        agrees_with_brute_force(run, &model, &COUNTS);
    }
}

#[test]
fn it_agrees_with_the_plain_search_in_any_memory() {
    let tees = piece("###/.#.", Motion::Free, Copies { least: 1, most: Some(3) });
    let corners = piece("##/#.", Motion::Free, Copies { least: 2, most: None });
    let models = [
        any(Size::new(6, 6, 1), "##"),
        any(Size::new(10, 10, 1), "####/.#.."),
        any(Size::new(2, 3, 4), "##/#."),
        rectangle(Size::new(6, 6, 1), vec![tees, corners]),
    ];
    for (model, query) in models.iter().flat_map(|model| COUNTS.map(|query| (model, query))) {
        let (expected, _) = solve_with(plain::run, model, query, &Context::default());
        // From the least memory that a scan gets by with, which sets the most aside.
        let fits = |&memory: &usize| scanned(model, query, 1, memory).is_ok();
        let least = std::iter::successors(Some(4096), |memory| Some(memory + memory / 8))
            .find(fits)
            .unwrap();
        for (threads, memory) in [(1, least), (1, least + least / 4), (2, 2 * least), (2, 1 << 30)]
        {
            assert_eq!(Outcome::counted(scanned(model, query, threads, memory).unwrap()), expected);
        }
    }
}

#[test]
fn counts_are_exact_past_any_word() {
    let fibonacci =
        (0..300).fold((BigUint::ZERO, BigUint::from(1u8)), |(a, b), _| (b.clone(), a + b)).1;
    assert_eq!(scanned(&any(Size::new(2, 300, 1), "##"), COUNTS[0], 1, 1 << 30), Ok(fibonacci));
}

#[test]
fn windows_of_every_width_agree_with_the_plain_search() {
    for length in [62, 63, 64, 65, 127, 128, 129, 256, 257, 500] {
        let ends = piece(
            &format!("#{}#", ".".repeat(length - 2)),
            Motion::Fixed,
            Copies { least: 0, most: Some(3) },
        );
        let bar = piece(&"#".repeat(length), Motion::Fixed, Copies::ANY);
        let dots = piece("#", Motion::Fixed, Copies::ANY);
        for pieces in [vec![ends, dots.clone()], vec![bar, dots]] {
            let model = rectangle(Size::new(1, length + 4, 1), pieces);
            let (expected, _) = solve_with(plain::run, &model, COUNTS[1], &Context::default());
            assert_eq!(Outcome::counted(scanned(&model, COUNTS[1], 1, 1 << 30).unwrap()), expected);
        }
    }
}
