use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;

use super::super::testing::{
    agrees_with_brute_force, all_tilings, number, piece, random_models, rectangle, solve_with,
};
use super::super::{enumerate, plain, verify};
use super::*;
use crate::geometry::Size;
use crate::model::Outcome;
use crate::model::tile::{Copies, Model, Motion, Piece, Query, Role};
use crate::solve::pace::Pace;

fn list(limit: u64, distinct: Distinct) -> Query {
    Query::List { distinct, limit: Some(limit) }
}

/// A strategy that has only these techniques.
macro_rules! only {
    ($($technique:ident),*) => {
        |problem: &ExactCover<'_>, query: Query, context: &Context, collector: &Collector<'_, '_>| {
            let (wanted, tree) = (query.limit().unwrap(), enumerate::estimate(problem, context)?);
            let portfolio = Portfolio::new(problem, query.distinct(), wanted, tree, context, collector)?;
            portfolio.showing().run(&[$(Technique::$technique),*], Vec::new(), context).map(drop)
        }
    };
}

/// Whether one technique finds a tiling or shows that there is none, unless it does neither in time.
fn verdict(technique: Technique, model: &Model, steps: u64) -> Option<bool> {
    let context = Context::default();
    let problem = ExactCover::new(model, &context).unwrap();
    let check = |tiling: &[u32]| {
        let tiling = problem.tiling(tiling);
        assert!(verify::is_tiling(model, &tiling), "{technique:?} gives {tiling:?} on {model:?}");
        Ok(())
    };
    let collector = Collector::for_receiver(&problem, Query::Find, &context, &check);
    let portfolio =
        Portfolio::new(&problem, Distinct::No, 1, None, &context, &collector).unwrap().showing();
    let run =
        |turns: &Context| Halt::or_enough(portfolio.run(&[technique], Vec::new(), turns), false);
    let is_complete = Pace::with_budget(&context, steps).within(run).unwrap();
    if portfolio.tilings_seen() > 0 {
        Some(true)
    } else {
        is_complete.filter(|&is| is).map(|_| false)
    }
}

fn any(shape: &str) -> Piece {
    piece(shape, Motion::Free, Copies::ANY)
}

#[test]
fn each_complete_technique_agrees_with_brute_force() {
    let queries = [
        Query::Find,
        list(3, Distinct::No),
        list(1000, Distinct::No),
        list(1000, Distinct::UpToSymmetry),
    ];
    for model in random_models(5, 100) {
        agrees_with_brute_force(only!(Restarts), &model, &queries);
        agrees_with_brute_force(only!(Frontier), &model, &queries);
        agrees_with_brute_force(only!(Clauses), &model, &queries);
        agrees_with_brute_force(only!(Enumeration), &model, &queries[..2]);
    }
}

#[test]
fn no_technique_says_none_of_a_board_with_a_tiling() {
    let found = Technique::ALL.map(|_| AtomicUsize::new(0));
    for model in random_models(7, 300) {
        let has_tiling = !all_tilings(&model).is_empty();
        for (technique, found) in Technique::ALL.into_iter().zip(&found).skip(1) {
            let verdict = verdict(technique, &model, 1 << 17);
            assert_ne!(verdict, Some(!has_tiling), "{technique:?} on {model:?}");
            found.fetch_add(usize::from(verdict == Some(true)), Relaxed);
        }
    }
    let found = found.map(AtomicUsize::into_inner);
    assert!(
        found[Technique::Beam as usize] > 10
            && found[Technique::EntropyBeam as usize] > 10
            && found[Technique::Repair as usize] > 100,
        "{found:?}"
    );
}

/// Rectangles that fill most of a small board, with or without gaps.
fn random_packing(rng: &mut Rng) -> Model {
    let size = Size::new(rng.usize(2..=7), rng.usize(2..=7), 1);
    let (has_gaps, mut pieces, mut area) = (rng.bool(), Vec::new(), 0);
    for _ in 0..12 {
        let (rows, columns, least) = (rng.usize(1..=4), rng.usize(1..=4), rng.u64(1..=2));
        if rows <= size.rows
            && columns <= size.columns
            && area + rows * columns * least as usize <= size.volume()
        {
            area += rows * columns * least as usize;
            let motion = if rng.bool() { Motion::Free } else { Motion::Fixed };
            let copies = Copies { least, most: Some(least + u64::from(rng.u8(..6) == 0)) };
            pieces.push(piece(&vec!["#".repeat(columns); rows].join("/"), motion, copies));
        }
    }
    let role = if has_gaps { Role::Optional } else { Role::Open };
    Model::new(crate::geometry::Grid::filled(size, role), pieces, Vec::new())
}

#[test]
fn the_searches_for_rectangles_agree_with_the_plain_one() {
    let (mut rng, mut verdicts) = (Rng::with_seed(3), [[0; 2]; 2]);
    for model in std::iter::repeat_with(|| random_packing(&mut rng)).take(400) {
        let context = Context { step_limit: Some(1 << 21), ..Context::default() };
        let outcome = solve_with(plain::run, &model, Query::Find, &context).0;
        for (technique, verdicts) in
            [Technique::Columns, Technique::Skyline].into_iter().zip(&mut verdicts)
        {
            if !matches!(outcome, Outcome::Stopped { .. })
                && let Some(verdict) = verdict(technique, &model, 1 << 22)
            {
                assert_eq!(verdict, number(&outcome) > 0, "{technique:?} on {model:?}");
                verdicts[usize::from(verdict)] += 1;
            }
        }
    }
    assert!(verdicts.as_flattened().iter().all(|&count| count >= 20), "{verdicts:?}");
}

#[test]
fn the_skyline_beam_finds_a_small_packing_whenever_there_is_one() {
    let (mut rng, mut found) = (Rng::with_seed(4), 0);
    for model in std::iter::repeat_with(|| random_packing(&mut rng)).take(300) {
        let context = Context { step_limit: Some(1 << 19), ..Context::default() };
        let outcome = solve_with(plain::run, &model, Query::Find, &context).0;
        let problem = ExactCover::new(&model, &context);
        let suits = |problem: ExactCover<'_>| {
            Rectangles::of(&problem).is_some() && counted_pieces(&problem) > 1
        };
        if !matches!(outcome, Outcome::Stopped { .. }) && problem.is_ok_and(suits) {
            let has_tiling = number(&outcome) > 0;
            let steps = if has_tiling { 1 << 24 } else { 1 << 14 };
            assert_eq!(
                verdict(Technique::SkylineBeam, &model, steps),
                has_tiling.then_some(true),
                "{model:?}"
            );
            found += usize::from(has_tiling);
        }
    }
    assert!(found > 40, "{found}");
}

#[test]
fn blocks_tile_long_sides_solids_and_counted_copies() {
    let one_dot = piece("#", Motion::Free, Copies::ONE);
    for (size, pieces) in [
        (Size::new(12, 140, 1), vec![any("###/.#.")]),
        (Size::new(67, 71, 1), vec![any("##/#."), piece("##", Motion::Fixed, Copies::ONE)]),
        (Size::new(11, 11, 1), vec![any("##/#."), one_dot]),
        (Size::new(3, 5, 22), vec![any("##/#.")]),
    ] {
        assert_eq!(
            verdict(Technique::Blocks, &rectangle(size, pieces), 1 << 30),
            Some(true),
            "{size}"
        );
    }
}

#[test]
fn a_beam_lays_all_the_pentominoes() {
    let shapes = ".##/##./.#. ##### ####/#... ###./..## ###/##. ###/.#./.#. #.#/### #../#../### \
                  #../##./.## .#./###/.#. ####/.#.. ##./.#./.##";
    let pieces = shapes.split(' ').map(|shape| piece(shape, Motion::Free, Copies::ONE)).collect();
    let model = rectangle(Size::new(6, 10, 1), pieces);
    for technique in [Technique::Beam, Technique::EntropyBeam] {
        assert_eq!(verdict(technique, &model, 1 << 28), Some(true), "{technique:?}");
    }
}

#[test]
fn it_stays_complete_across_restarts_and_turns() {
    for (side, shape, tilings) in [(10, "####/.#..", 350), (10, "####", 0), (6, "###/#..", 0)] {
        let model = rectangle(Size::new(side, side, 1), vec![any(shape)]);
        for threads in [1, 2] {
            let context = Context { threads, ..Context::default() };
            let strategy = only!(Repair, Blocks, Restarts, Clauses);
            assert_eq!(
                number(&solve_with(strategy, &model, list(1000, Distinct::No), &context).0),
                tilings
            );
        }
    }
}
