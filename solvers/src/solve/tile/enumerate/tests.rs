use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use num_bigint::BigUint;

use super::super::collector::Strategy;
use super::super::plain;
use super::super::testing::{
    ALL_QUERIES, agrees_with_brute_force, number, piece, random_models, rectangle, solve_with,
};
use super::super::tilings::answer;
use super::*;
use crate::geometry::{Cell, Direction, Footprint, Grid, Lattice, LatticeKind, Shape, Size};
use crate::model::tile::{Copies, Distinct, Model, Motion, Piece, Placement, Role};
use crate::model::{Outcome, Stop};
use crate::solve::pace::Pace;
use crate::solve::{Shard, Sink};

const COUNT: Query = Query::Count { distinct: Distinct::No };
const COUNT_DISTINCT: Query = Query::Count { distinct: Distinct::UpToSymmetry };
const LIST: Query = Query::List { distinct: Distinct::No, limit: None };
const LIST_DISTINCT: Query = Query::List { distinct: Distinct::UpToSymmetry, limit: None };

/// The strategy on the `SET`-th instruction set, or the last that there is, with the first item
/// that it picks itself but the rest of the plan forced.
fn forced<const SET: usize, const SCANS: bool, const IS_DENSE: bool>(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    let instructions = Instructions::available().nth(SET).unwrap_or(Instructions::fastest());
    let amend = |plan| {
        let rule = if SCANS { Rule::Scan } else { Rule::FewestFits };
        Plan {
            rule,
            is_dense: IS_DENSE,
            dead_ends: 10_usize.pow(SET as u32 * 2),
            most_openings_to_look_ahead: if SCANS { usize::MAX } else { 0 },
            ..plan
        }
    };
    let shard = context.shard;
    Enumeration { problem, query, shard, context, collector, instructions, amend }.run()
}

const VARIANTS: [Strategy; 7] = [
    run,
    forced::<0, false, false>,
    forced::<0, true, true>,
    forced::<1, false, true>,
    forced::<1, true, false>,
    forced::<2, false, false>,
    forced::<2, true, false>,
];

#[test]
fn it_agrees_with_brute_force() {
    for (model, &strategy) in random_models(2, 280).zip(VARIANTS.iter().cycle()) {
        agrees_with_brute_force(strategy, &model, &ALL_QUERIES);
    }
}

#[test]
fn it_agrees_with_the_plain_search_on_states_of_every_width() {
    let (mut rng, mut widths) = (Rng::with_seed(3), BTreeSet::new());
    for (round, &strategy) in VARIANTS.iter().cycle().take(28).enumerate() {
        let model = jigsaw(&mut rng, [6, 10, 13, 16][round % 4]);
        let context = Context { threads: 1 + round % 2, ..Context::default() };
        widths
            .insert(Layout::of(&ExactCover::new(&model, &context).unwrap()).bit_count.div_ceil(64));
        let expected = sorted(solve_with(plain::run, &model, LIST, &Context::default()).1);
        assert!(!expected.is_empty());
        assert_eq!(sorted(solve_with(strategy, &model, LIST, &context).1), expected, "{model:?}");
        assert_eq!(number(&solve_with(strategy, &model, COUNT, &context).0), expected.len());
    }
    assert!(widths.is_superset(&[1, 2, 3, 5].into()), "{widths:?}");
}

#[test]
fn avoiding_islands_loses_no_tiling_on_any_lattice() {
    let (mut rng, mut checked) = (Rng::with_seed(4), 0);
    let staggered = |kind| Lattice::through(kind, Cell::ORIGIN);
    let boards = [
        (Lattice::SQUARE, Size::new(5, 6, 1)),
        (Lattice::SQUARE, Size::new(3, 3, 2)),
        (staggered(LatticeKind::Triangle), Size::new(4, 9, 1)),
        (staggered(LatticeKind::Hex), Size::new(4, 10, 1)),
        (Lattice::SPHERE, Size::new(3, 3, 2)),
    ];
    for (round, &strategy) in VARIANTS.iter().cycle().take(140).enumerate() {
        let (lattice, size) = boards[round % boards.len()];
        let model = cut_up(&mut rng, lattice, size, 2 + round % 4);
        let context = Context { step_limit: Some(1 << 20), ..Context::default() };
        let (outcome, expected) = solve_with(plain::run, &model, LIST, &context);
        if !matches!(outcome, Outcome::Stopped { .. }) {
            let context = Context::default();
            let found = solve_with(strategy, &model, LIST, &context).1;
            assert_eq!(sorted(found), sorted(expected), "{model:?}");
            let problem = ExactCover::new(&model, &context).unwrap();
            let islands = islands::Islands::of(&problem, &mut Pace::new(&context)).unwrap();
            checked += usize::from(islands.is_some() && !Layout::of(&problem).has_gaps);
        }
    }
    assert!(checked > 80, "{checked}");
}

#[test]
fn a_piece_that_is_not_connected_may_cover_an_island() {
    let model = rectangle(Size::new(1, 8, 1), each(&["#.#"], Copies::ANY));
    assert_eq!(number(&solve_with(run, &model, COUNT, &Context::default()).0), 1);
}

#[test]
fn it_agrees_with_the_plain_search_over_many_batches_in_any_memory() {
    for model in busy_models() {
        for query in [COUNT, COUNT_DISTINCT] {
            let expected = solve_with(plain::run, &model, query, &Context::default()).0;
            for (round, strategy) in VARIANTS.into_iter().enumerate() {
                let memory = [1 << 30, 1 << 20, 1 << 19][round % 3];
                let context = Context { threads: 1 + round % 2, memory, ..Context::default() };
                let outcome = solve_with(strategy, &model, query, &context).0;
                assert_eq!(outcome, expected, "variant {round}, {query:?} of {model:?}");
            }
        }
    }
}

#[test]
fn a_shard_is_the_same_on_any_machine_and_holds_whole_orbits() {
    let model = rectangle(Size::new(5, 8, 1), each(&TETROMINOES, exactly(2)));
    let mut total = 0;
    for index in 0..3 {
        let list = |strategy, query, threads, memory| {
            let shard = Shard { index, count: 3 };
            let context = Context { threads, memory, shard, ..Context::default() };
            sorted(solve_with(strategy, &model, query, &context).1)
        };
        let orbits = list(forced::<0, true, false> as Strategy, LIST_DISTINCT, 1, 1 << 30);
        assert_eq!(list(forced::<1, true, false>, LIST_DISTINCT, 2, 1 << 30), orbits);
        assert_eq!(list(forced::<2, true, false>, LIST_DISTINCT, 3, 1 << 20), orbits);
        let tilings = list(forced::<2, true, false>, LIST, 1, 1 << 30);
        assert!(orbits.iter().all(|member| tilings.binary_search(member).is_ok()));
        assert!(orbits.len() > 100, "the shards are about even");
        total += orbits.len();
    }
    assert_eq!(total, 783);
}

#[test]
fn a_limit_too_large_to_remember_still_lists_each_orbit_once() {
    let model = rectangle(Size::new(6, 6, 1), each(&["##"], Copies::ANY));
    let query = Query::List { distinct: Distinct::UpToSymmetry, limit: Some(u64::MAX) };
    assert_eq!(solve_with(run, &model, query, &Context::default()).1.len(), 930);
}

#[test]
fn it_counts_the_pentomino_rectangles() {
    for (options, columns, orbits) in [(3, 20, 2), (4, 15, 368), (10, 6, 2339)] {
        let model = rectangle(Size::new(options, columns, 1), each(&PENTOMINOES, Copies::ONE));
        let context = Context::default();
        assert_eq!(number(&solve_with(run, &model, COUNT_DISTINCT, &context).0), orbits);
        assert!((context.progress() - 1.0).abs() < 1e-6);
    }
}

#[test]
fn a_count_may_pass_64_bits() {
    let model = rectangle(Size::new(2, 100, 1), each(&["##"], Copies::ANY));
    let fibonacci: BigUint = "573147844013817084101".parse().unwrap();
    assert_eq!(solve_with(run, &model, COUNT, &Context::default()).0, Outcome::counted(fibonacci));
}

#[test]
fn a_list_among_countless_tilings_starts_at_once_and_can_be_stopped() {
    let model = rectangle(Size::new(16, 16, 1), each(&["##", "#"], Copies::ANY));
    for query in [LIST, Query::List { distinct: Distinct::UpToSymmetry, limit: Some(5000) }] {
        let context = Context { threads: 2, ..Context::default() };
        let sink = Sink::new(|_| {
            context.cancelled.store(true, Relaxed);
            ControlFlow::Continue(())
        });
        let problem = ExactCover::new(&model, &context).unwrap();
        let (cause, at_least) = (Stop::Cancelled, Some(1u8.into()));
        let outcome = answer(run, &problem, query, &context, &sink);
        assert_eq!(outcome, Outcome::Stopped { cause, at_least, at_most: None });
    }
}

#[test]
fn an_estimate_tells_a_vast_tree_and_a_dense_one() {
    let traits = |side, shape| {
        let model = rectangle(Size::new(side, side, 1), each(&[shape], Copies::ANY));
        let context = Context::default();
        let tree = estimate(&ExactCover::new(&model, &context).unwrap(), &context).unwrap()?;
        Some((tree.is_within_reach(), tree.is_dense()))
    };
    assert_eq!(traits(15, "####/.#.."), Some((true, false)));
    assert_eq!(traits(8, "##"), Some((true, true)));
    assert_eq!(traits(16, "##"), Some((false, true)));
    assert_eq!(traits(17, "##"), None);
}

const TETROMINOES: [&str; 5] = ["####", "##/##", "###/.#.", "###/#..", "##./.##"];
const PENTOMINOES: [&str; 12] = [
    ".##/##./.#.",
    "#####",
    "####/#...",
    "##../.###",
    "###/##.",
    "###/.#./.#.",
    "#.#/###",
    "###/#../#..",
    "#../##./.##",
    ".#./###/.#.",
    "####/.#..",
    "##./.#./.##",
];

/// Between them: clean and unclean forks, counted copies, gaps and many merges.
fn busy_models() -> Vec<Model> {
    let ranges = [("###/.#.", 1, Some(2)), ("##/#.", 2, None), ("#", 0, Some(2))];
    let ranges =
        ranges.map(|(shape, least, most)| piece(shape, Motion::Free, Copies { least, most }));
    let roomy = Grid::filled(Size::new(5, 5, 1), Role::Optional);
    let tight = Grid::filled(Size::new(4, 6, 1), Role::Optional);
    vec![
        rectangle(Size::new(5, 5, 1), ranges.to_vec()),
        rectangle(Size::new(4, 6, 1), each(&TETROMINOES, Copies { least: 0, most: Some(2) })),
        rectangle(Size::new(2, 3, 4), each(&["##"], Copies::ANY)),
        rectangle(Size::new(2, 3, 4), each(&TETROMINOES[2..], exactly(2))),
        Model::new(roomy, each(&PENTOMINOES[7..10], Copies::ONE), Vec::new()),
        Model::new(tight, each(&TETROMINOES, Copies::ONE), Vec::new()),
    ]
}

/// A square cut into random pieces, of which a few may be left out or come twice.
fn jigsaw(rng: &mut Rng, side: usize) -> Model {
    let size = Size::new(side, side, 1);
    let mut board = Grid::filled(size, Role::Open);
    let (mut is_cut, mut pieces) = (Grid::filled(size, false), Vec::new());
    for first in size.cells() {
        if std::mem::replace(&mut is_cut[first], true) {
            continue;
        }
        let mut cells: Vec<Cell> = vec![first];
        for _ in 0..side * side / 2 {
            let cell = cells[rng.usize(..cells.len())] + Direction::ALL[rng.usize(..4)].step();
            if is_cut.get(cell) == Some(false) {
                is_cut[cell] = true;
                cells.push(cell);
            }
        }
        if cells.len() < 4 {
            cells
                .iter()
                .for_each(|&cell| board[cell] = [Role::Wall, Role::Optional][rng.usize(..2)]);
            continue;
        }
        let copies =
            if rng.u8(..4) == 0 { Copies { least: 0, most: Some(2) } } else { Copies::ONE };
        let shape = Arc::new(Shape::from_cells(cells.into_iter()).unwrap());
        let name = format!("p{}", pieces.len()).into();
        pieces.push(Piece { name, shape, motion: Motion::OneSided, copies });
    }
    Model::new(board, pieces, Vec::new())
}

/// Random pieces of about so many cells, on the board that they make. Other cells may be optional.
fn cut_up(rng: &mut Rng, lattice: Lattice, size: Size, least_area: usize) -> Model {
    let (mut board, mut pieces) = (Grid::filled(size, Role::Wall), Vec::new());
    let places = size.cells().filter(|&cell| lattice.has_place(cell));
    for first in places.clone() {
        let (mut cells, area) = (vec![first], least_area + rng.usize(..2));
        for _ in 0..60 {
            let around = Vec::from_iter(lattice.neighbours(cells[rng.usize(..cells.len())]));
            let next = around[rng.usize(..around.len())];
            if cells.len() < area && board.get(next) == Some(Role::Wall) && !cells.contains(&next) {
                cells.push(next);
            }
        }
        if board[first] == Role::Wall && cells.len() == area {
            cells.iter().for_each(|&cell| board[cell] = Role::Open);
            let shape = Arc::new(Shape::on(lattice, cells.into_iter()).unwrap());
            let name = format!("p{}", pieces.len()).into();
            let motion = if area < 4 { Motion::Fixed } else { Motion::Free };
            pieces.push(Piece { name, shape, motion, copies: Copies::ONE });
        }
    }
    let spare = Vec::from_iter(places.filter(|&cell| board[cell] == Role::Wall && rng.bool()));
    spare.into_iter().for_each(|cell| board[cell] = Role::Optional);
    let footprint = Footprint::new(lattice, board.map(|role| role != Role::Wall));
    Model::new(board, pieces, Vec::new()).with_footprint(footprint)
}

fn each(pictures: &[&str], copies: Copies) -> Vec<Piece> {
    pictures.iter().map(|picture| piece(picture, Motion::Free, copies)).collect()
}

fn exactly(copies: u64) -> Copies {
    Copies { least: copies, most: Some(copies) }
}

fn sorted(mut tilings: Vec<Vec<Placement>>) -> Vec<Vec<Placement>> {
    tilings.sort();
    tilings
}
