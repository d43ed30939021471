//! Holds the searches against a brute force over all sets of pieces and all distances.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow;

use fastrand::Rng;

use super::super::methods;
use super::super::testing::{all_tilings, number, orbit_names, piece, random_models, rectangle};
use super::assembly::{Assembly, MOST_WORDS, Workspace};
use super::plan::plan;
use super::pulls_straight_apart;
use super::verify::comes_apart;
use crate::geometry::{Cell, Direction, Grid, Shape, Size, Symmetry};
use crate::model::tile::{
    Copies, Disassembly, Distinct, Model, Motion, Move, Piece, Placed, Placement, Query, Role,
    Separable, Tiling,
};
use crate::model::{Outcome, Solution, Stop, Task};
use crate::solve::{Context, Shard, Sink, solve};

/// The level if the pieces are separable. It tries every separation, and not only the first.
fn brute_force(model: &Model, pieces: &[Placement]) -> Option<usize> {
    let count = pieces.len();
    let is_grouped =
        (0..count).all(|a| (0..a).all(|b| model.are_grouped(pieces[a].piece, pieces[b].piece)));
    let (mut level, start) = (None, vec![Cell::ORIGIN; count]);
    let (mut seen, mut queue) = (BTreeSet::from([start.clone()]), VecDeque::from([(start, 1)]));
    let mut tried = BTreeSet::new();
    while let Some((offsets, moves)) = queue.pop_front() {
        let shifted = |(piece, &offset): (&Placement, &Cell)| {
            Placement::plain(piece.piece, piece.cells.iter().map(|&cell| cell + offset).collect())
        };
        let now = Vec::from_iter(pieces.iter().zip(&offsets).map(shifted));
        // The first piece always stays.
        for set in (2..1_usize << count).step_by(2) {
            let side = |bit| (0..count).filter(move |piece| set >> piece & 1 == bit);
            let cells = |bit| side(bit).flat_map(|piece| now[piece].cells.iter().copied());
            for step in Direction::ALL.map(Direction::step) {
                let Some(room) = room(cells(1), cells(0), step) else {
                    let part = |bit| Vec::from_iter(side(bit).map(|piece| now[piece].clone()));
                    let level = *level.get_or_insert(moves);
                    if tried.insert(set)
                        && (0..2).all(|bit| brute_force(model, &part(bit)).is_some())
                    {
                        return Some(level);
                    }
                    continue;
                };
                let mut next = offsets.clone();
                for _ in (0..room).filter(|_| level.is_none_or(|level| moves <= level)) {
                    side(1).for_each(|piece| next[piece] = next[piece] + step);
                    if seen.insert(next.clone()) {
                        queue.push_back((next.clone(), moves + 1));
                    }
                }
            }
        }
    }
    is_grouped.then_some(0)
}

/// How many steps some cells can take before they meet others, unless they never do.
fn room(
    moving: impl Iterator<Item = Cell>,
    staying: impl Iterator<Item = Cell>,
    step: Cell,
) -> Option<i32> {
    let (staying, mut least) = (Vec::from_iter(staying), None::<i32>);
    for from in moving {
        for to in &staying {
            let (r, c, l) = (to.row - from.row, to.column - from.column, to.layer - from.layer);
            let along = r * step.row + c * step.column + l * step.layer;
            if along > 0 && along == r.abs() + c.abs() + l.abs() {
                least = Some(least.map_or(along - 1, |least| least.min(along - 1)));
            }
        }
    }
    least
}

/// A box whose cells are dealt out at random to some pieces, or left empty.
fn dealt(rng: &mut Rng, size: Size, count: usize, empty: usize) -> Vec<Vec<Cell>> {
    let mut cells = Vec::from_iter(size.cells());
    rng.shuffle(&mut cells);
    let mut pieces = vec![Vec::new(); count];
    for (place, &cell) in cells[empty..].iter().enumerate() {
        pieces[if place < count { place } else { rng.usize(..count).min(rng.usize(..count)) }]
            .push(cell);
    }
    pieces
}

fn model_of(rng: &mut Rng, size: Size, cells: &[Vec<Cell>], motion: Motion) -> Model {
    let piece = |cells: &Vec<Cell>| Piece {
        name: format!("{cells:?}").into(),
        shape: Shape::from_cells(cells.iter().copied()).unwrap().into(),
        motion,
        copies: Copies::ONE,
    };
    let groups = (0..rng.usize(..5).saturating_sub(2))
        .map(|_| (0..cells.len()).filter(|_| rng.bool()).collect())
        .collect();
    let board = Grid::filled(size, Role::Optional);
    Model::new(board, cells.iter().map(piece).collect(), Vec::new()).with_groups(groups)
}

fn ask(model: &Model, query: Separable, context: &Context) -> (Outcome, Vec<Disassembly>) {
    let (mut shown, mut context) = (Vec::new(), context.clone());
    // On boards this small, the colourings would take most of the time.
    context.switch_off(methods::COLORING.name).unwrap();
    let sink = Sink::new(|solution| {
        let Solution::Disassembly(found) = solution else { panic!("{solution:?} has no moves") };
        shown.push(found);
        ControlFlow::Continue(())
    });
    let outcome = solve(Task::Tile(model, &Query::Separable(query)), &context, &sink);
    drop(sink);
    (outcome, shown)
}

/// A context in which small tilings take the paths of large ones.
fn as_if_large() -> Context {
    let mut context = Context::default();
    context.thresholds.tile.most_pieces_in_a_word = 2;
    context.thresholds.tile.first_separable_steps = 1;
    context
}

#[test]
fn one_tiling_has_the_level_that_brute_force_gives() {
    let (mut rng, mut levels) = (Rng::with_seed(1), BTreeSet::new());
    for _ in 0..300 {
        let (size, count) = (Size::new(4, 4, rng.usize(3..=4)), rng.usize(2..=4));
        let empty = size.volume() * rng.usize(40..65) / 100;
        let cells = dealt(&mut rng, size, count, empty);
        let placed = cells.iter().cloned().enumerate().map(|(piece, cells)| Placed {
            piece,
            cells,
            colors: Vec::new(),
        });
        let model = model_of(&mut rng, size, &cells, Motion::Fixed).with_placed(placed.collect());
        let laid = model.placed().iter().map(|it| Placement::plain(it.piece, it.cells.clone()));
        let expected = brute_force(&model, &Vec::from_iter(laid));
        for context in [Context::default(), as_if_large()] {
            let (outcome, shown) = ask(&model, Separable::HighestLevel, &context);
            let level = shown.first().map(Disassembly::level);
            assert_eq!((level, number(&outcome)), (expected, level.unwrap_or(0)), "{model:?}");
        }
        levels.insert(expected);
    }
    assert!(levels.contains(&None) && levels.len() > 5, "{levels:?}");
}

/// Some pieces that share a small box, with room to slide.
fn tangle(rng: &mut Rng) -> Vec<Placement> {
    let (size, count) = (Size::new(3, 4, rng.usize(3..=4)), rng.usize(2..=5));
    let empty = size.volume() * rng.usize(25..60) / 100;
    let laid = |mut cells: Vec<Cell>| {
        cells.sort();
        Placement::plain(0, cells)
    };
    dealt(rng, size, count, empty).into_iter().map(laid).collect()
}

/// A model for the searches that ask it only for its groups.
fn without_groups() -> Model {
    rectangle(Size::new(1, 1, 1), Vec::new())
}

/// The verdict of the depth-first search, with sets of so many words.
fn slides_apart<const W: usize>(work: &mut Workspace<'_>, pieces: &[Placement]) -> bool {
    let bodies = Vec::from_iter(pieces.iter().map(|it| work.tables.body(it.piece, &it.cells)));
    Assembly::<W>::new(work, &bodies).unwrap().comes_apart().unwrap()
}

/// Asserts that each stage has the fewest moves for its part, as that lies by then.
fn assert_fewest_moves(model: &Model, found: &Disassembly) {
    let mut pieces = found.tiling.placements.clone();
    let mut parts = vec![0; pieces.len()];
    for (stage, number) in found.stages().zip(1..) {
        let members = (0..pieces.len()).filter(|&it| parts[it] == parts[stage[0].pieces[0]]);
        let part = Vec::from_iter(members.map(|it| pieces[it].clone()));
        assert_eq!(Some(stage.len()), brute_force(model, &part), "stage {number} of {found:?}");
        for Move { pieces: moving, direction, distance } in stage {
            let slide = direction.step().to_array().map(|at| at * distance.unwrap_or(0) as i32);
            for &piece in moving {
                pieces[piece].cells.iter_mut().for_each(|it| *it = *it + Cell::from_array(slide));
                parts[piece] = if distance.is_none() { number } else { parts[piece] };
            }
        }
    }
}

#[test]
fn the_verdict_and_every_stage_are_those_of_brute_force() {
    let (mut rng, model, context) = (Rng::with_seed(4), without_groups(), Context::default());
    let work = &mut Workspace::new(&model, &context).unwrap();
    let (mut locked, mut locked_later, mut deep, mut deep_later) = (0, 0, 0, 0);
    for _ in 0..400 {
        let pieces = tangle(&mut rng);
        let is_separable = brute_force(&model, &pieces).is_some();
        assert_eq!(slides_apart::<1>(work, &pieces), is_separable, "{pieces:?}");
        let found = plan(work, Tiling { placements: pieces }, usize::MAX).unwrap();
        assert_eq!(comes_apart(&model, &found), is_separable, "{found:?}");
        if is_separable {
            assert_fewest_moves(&model, &found);
            deep += usize::from(found.level() > 1);
            deep_later += usize::from(found.stages().skip(1).any(|stage| stage.len() > 1));
        } else if found.moves.is_empty() {
            locked += 1;
        } else {
            locked_later += 1;
        }
    }
    let kinds = [locked, locked_later, deep, deep_later];
    assert!(kinds.iter().all(|&count| count >= 10), "{kinds:?}");
}

/// Tangles in a row come apart if each does, and no piece of these can be pulled straight out.
#[test]
fn over_a_hundred_interlocked_pieces_come_apart_unless_a_few_are_locked() {
    let (mut rng, model, context) = (Rng::with_seed(5), without_groups(), Context::default());
    let work = &mut Workspace::new(&model, &context).unwrap();
    let (mut deep, mut locked) = (Vec::new(), Vec::new());
    while deep.concat::<Placement>().len() < 140 || locked.len() < 3 {
        let pieces = tangle(&mut rng);
        match brute_force(&model, &pieces) {
            None => locked.push(pieces),
            Some(2..) => deep.push(pieces),
            Some(_) => {}
        }
    }
    let in_a_row = |tangles: &[Vec<Placement>]| {
        let shifted = |place: i32, piece: &Placement| {
            Placement::plain(
                0,
                piece.cells.iter().map(|&it| it + Cell::new(3 * place, 0, 0)).collect(),
            )
        };
        let tangles = (0..).zip(tangles);
        Vec::from_iter(
            tangles.flat_map(|(place, all)| all.iter().map(move |it| shifted(place, it))),
        )
    };
    let placements = in_a_row(&deep);
    assert!(slides_apart::<MOST_WORDS>(work, &placements));
    assert!(comes_apart(&model, &plan(work, Tiling { placements }, usize::MAX).unwrap()));
    for (place, pieces) in [0, deep.len() / 2, deep.len()].into_iter().zip(locked) {
        let mut tangles = deep.clone();
        tangles.insert(place, pieces);
        assert!(!slides_apart::<MOST_WORDS>(work, &in_a_row(&tangles)), "locked at {place}");
    }
}

/// Asserts every query on one thread, on two, in shards and as if it were large. Gives the numbers of
/// tilings that are separable and that are not.
fn agrees_with_brute_force(model: &Model) -> [usize; 2] {
    let tilings = all_tilings(model);
    let levels = Vec::from_iter(tilings.iter().map(|tiling| brute_force(model, tiling)));
    let place = |found: &Disassembly| tilings.binary_search(&found.tiling.placements).unwrap();
    let shard = |index| Context { shard: Shard { index, count: 2 }, ..Context::default() };
    let setups = [Context { threads: 2, ..Context::default() }, as_if_large()];
    for distinct in [Distinct::No, Distinct::UpToSymmetry, Distinct::UpToRotation] {
        let orbits = orbit_names(distinct, model, &tilings);
        let separable = (0..tilings.len()).filter(|&tiling| levels[tiling].is_some());
        let expected = BTreeSet::from_iter(separable.map(|tiling| orbits[tiling])).len();
        let count =
            |context: &Context| number(&ask(model, Separable::Count { distinct }, context).0);
        assert_eq!(count(&shard(0)) + count(&shard(1)), expected, "{distinct:?} of {model:?}");
        for (context, limit) in setups.iter().zip([Some(3), None]) {
            assert_eq!(count(context), expected, "{distinct:?} of {model:?}");
            let (outcome, shown) = ask(model, Separable::List { distinct, limit }, context);
            let different = BTreeSet::from_iter(shown.iter().map(|found| orbits[place(found)]));
            let expected = expected.min(limit.unwrap_or(u64::MAX) as usize);
            assert_eq!(
                [number(&outcome), shown.len(), different.len()],
                [expected; 3],
                "{model:?}"
            );
            assert!(shown.iter().all(|found| levels[place(found)] == Some(found.level())));
        }
    }
    let (context, highest) = (Context::default(), levels.iter().copied().max().flatten());
    let (_, best) = ask(model, Separable::HighestLevel, &context);
    assert_eq!(best.first().map(Disassembly::level), highest, "{model:?}");
    assert_eq!(number(&ask(model, Separable::Find, &context).0), usize::from(highest.is_some()));
    let separable = levels.iter().flatten().count();
    [separable, levels.len() - separable]
}

#[test]
fn counts_and_lists_agree_with_brute_force() {
    let (mut rng, mut mixed) = (Rng::with_seed(2), 0);
    for _ in 0..30 {
        let (size, empty) = (Size::new(3, 3, 2), rng.usize(..2));
        let count = 4 - empty;
        let cells = dealt(&mut rng, size, count, empty);
        let model = model_of(&mut rng, size, &cells, Motion::Free);
        let open = Grid::filled(size, if empty == 0 { Role::Open } else { Role::Optional });
        let verdicts = agrees_with_brute_force(&model.varied(open, model.pieces().to_vec()));
        mixed += usize::from(!verdicts.contains(&0));
    }
    assert!(mixed > 0, "no puzzle has tilings of both kinds");
}

#[test]
fn copies_clues_and_the_shortcut_for_flat_boards_and_boxes_agree_with_brute_force() {
    let is_small = |model: &Model| {
        let tilings = all_tilings(model);
        (1..40).contains(&tilings.len())
            && tilings.iter().all(|tiling| (1..=5).contains(&tiling.len()))
    };
    let models = random_models(6, 600).filter(|model| model.lattice().is_square());
    let mut counts = [0; 2];
    for model in models.filter(is_small) {
        let count = &mut counts[usize::from(pulls_straight_apart(&model))];
        if *count < 15 {
            *count += 1;
            agrees_with_brute_force(&model);
        }
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn a_reflection_need_not_keep_the_groups() {
    let (mut rng, size) = (Rng::with_seed(3), Size::new(3, 3, 2));
    let mirror = Symmetry::all().find(|symmetry| !symmetry.is_rotation()).unwrap();
    let mut uneven = 0;
    for _ in 0..12 {
        let cells = dealt(&mut rng, size, 2, 0);
        let mut pieces = model_of(&mut rng, size, &cells, Motion::Free).pieces().to_vec();
        pieces.iter_mut().for_each(|piece| piece.copies.least = 0);
        let images = pieces.clone().into_iter().map(|piece| Piece {
            name: format!("{}'", piece.name).into(),
            shape: piece.shape.transformed(mirror).into(),
            ..piece
        });
        pieces.extend(images);
        let model = rectangle(size, pieces).with_groups(vec![vec![2, 3]]);
        uneven += usize::from(!agrees_with_brute_force(&model).contains(&0));
    }
    assert!(uneven > 3, "{uneven}");
}

#[test]
fn hundreds_of_pieces_come_apart() {
    let bent = piece("##/#.", Motion::Free, Copies::ANY);
    let (outcome, shown) =
        ask(&rectangle(Size::new(6, 6, 6), vec![bent]), Separable::Find, &Context::default());
    assert_eq!((number(&outcome), shown[0].stages().count()), (1, 71));
}

#[test]
fn a_stopped_search_for_the_highest_level_gives_its_best() {
    let model = rectangle(Size::new(3, 4, 4), vec![piece("##/#.", Motion::Free, Copies::ANY)]);
    let context = Context { step_limit: Some(3_000_000), ..Context::default() };
    let (outcome, shown) = ask(&model, Separable::HighestLevel, &context);
    let at_least = Some(shown[0].level().into());
    assert_eq!(outcome, Outcome::Stopped { cause: Stop::Timeout, at_least, at_most: None });
}

#[test]
fn the_verifier_notices_each_false_move() {
    let letters = Grid::drawn("aaaa/ab.a/aa.a", |letter| letter);
    let laid = |(piece, letter)| Placement::plain(piece, letters.cells_with(letter).collect());
    let tiling = Tiling { placements: [(0, 'a'), (1, 'b')].map(laid).into() };
    let model = rectangle(letters.size(), vec![piece("#", Motion::Free, Copies::ONE); 2]);
    let check = |model: &Model, moves: &[(&[usize], Direction, Option<u32>)]| {
        let step = |&(pieces, direction, distance): &(&[usize], _, _)| Move {
            pieces: pieces.into(),
            direction,
            distance,
        };
        comes_apart(
            model,
            &Disassembly { tiling: tiling.clone(), moves: moves.iter().map(step).collect() },
        )
    };
    use Direction::{East, South, Up};
    assert!(check(&model, &[(&[1], East, Some(1)), (&[1], South, None)]));
    assert!(!check(&model, &[(&[1], South, None)]), "it is in the way");
    assert!(!check(&model, &[(&[1], East, Some(3)), (&[1], South, None)]), "it jumps a wall");
    assert!(!check(&model, &[(&[0, 1], Up, None)]), "all move together");
    assert!(!check(&model, &[(&[1], Up, Some(9))]), "they are never separated");
    assert!(check(&model.with_groups(vec![vec![0, 1]]), &[]));
}
