use std::collections::BTreeSet;

use super::super::testing::{
    all_tilings, model, piece, random_models, rectangle, unsolvable_models,
};
use super::*;
use crate::geometry::{Grid, Size};
use crate::model::tile::{AreaGap, Claim, Coloring, Copies, Motion, Piece, Scoring};

fn reason(model: &Model) -> Option<Reason> {
    let context = Context::default();
    let in_problem = || in_problem(&ExactCover::new(model, &context).unwrap(), &context).unwrap();
    in_model(model, &context).unwrap().or_else(in_problem)
}

fn any(picture: &str) -> Vec<Piece> {
    vec![piece(picture, Motion::Free, Copies::ANY)]
}

fn coloring(model: &Model) -> Coloring {
    match reason(model) {
        Some(Reason::Coloring(coloring)) => coloring,
        other => panic!("{other:?} is no colouring"),
    }
}

#[test]
fn a_puzzle_with_a_tiling_gets_no_reason() {
    for model in random_models(2, 1500).filter(|model| reason(model).is_some()) {
        assert_eq!(all_tilings(&model).len(), 0, "{model:?}");
    }
}

#[test]
fn every_kind_of_reason_turns_up_and_is_verified() {
    let kind = |reason| match reason {
        Reason::Area(_) => "area",
        Reason::UnplaceablePiece(_) => "piece",
        Reason::UncoverableCells(_) => "cell",
        Reason::RegionArea(..) => "region",
        Reason::Scoring(_) | Reason::Inseparable | Reason::NoChallenge { .. } => unreachable!(),
        Reason::Coloring(Coloring { claim: Claim::AtMost(_), .. }) => "at most",
        Reason::Coloring(Coloring { claim: Claim::AtLeast(_), .. }) => "at least",
        Reason::Coloring(Coloring { claim: Claim::Remainder { .. }, .. }) => "remainder",
    };
    let kinds: BTreeSet<_> =
        unsolvable_models(3, 5000).filter_map(|m| reason(&m)).map(kind).collect();
    assert_eq!(kinds.len(), 7, "{kinds:?}");
}

#[test]
fn area_names_the_nearest_totals() {
    let gap = |open, below, above| Some(Reason::Area(AreaGap { open, optional: 0, below, above }));
    assert_eq!(
        reason(&model(".......", [any("#####"), any("###")].concat())),
        gap(7, Some(6), Some(8))
    );
    assert_eq!(
        reason(&model("...", vec![piece("##", Motion::Free, Copies::ONE)])),
        gap(3, Some(2), None)
    );
    let countless = piece("##", Motion::Free, Copies { least: u64::MAX, most: None });
    assert_eq!(reason(&model("..", vec![countless])), gap(2, None, Some(2 * u128::from(u64::MAX))));
}

#[test]
fn the_smallest_region_that_does_not_add_up_is_named() {
    let Some(Reason::RegionArea(cells, gap)) = reason(&model(".....#...#..", any("##"))) else {
        panic!()
    };
    assert_eq!(cells, [6, 7, 8].map(|column| Cell::new(0, column, 0)));
    assert_eq!((gap.below, gap.above), (Some(2), Some(4)));
}

#[test]
fn the_classic_colorings_are_found() {
    let claim = |model: Model| coloring(&model).claim;
    let [even, odd] = [0, 1].map(|remainder| Claim::Remainder { modulus: 2, remainder });
    assert_eq!(claim(model("#.../..../..../...#", any("##"))), Claim::AtLeast(7));
    assert_eq!(claim(rectangle(Size::new(10, 10, 1), any("###/.#."))), odd);
    assert_eq!(claim(rectangle(Size::new(10, 10, 1), any("###/#.."))), odd);
    assert_eq!(claim(rectangle(Size::new(10, 10, 1), any("####"))), even);
    assert_eq!(claim(rectangle(Size::new(6, 6, 6), any("####/####"))), even);
    let squares = piece("##/##", Motion::Free, Copies { least: 5, most: Some(5) });
    assert_eq!(claim(model(&["?????"; 5].join("/"), vec![squares])), Claim::AtLeast(5));
}

#[test]
fn the_verifier_rejects_a_proof_that_was_tampered_with() {
    let is_proof = |model: &Model, proof: &Coloring| {
        verify::is_proof(model, proof, &Context::default()).unwrap()
    };
    for shape in ["###/.#.", "####"] {
        let model = rectangle(Size::new(6, 6, 1), any(shape));
        let proof = coloring(&model);
        assert!(is_proof(&model, &proof));
        let unfounded = Claim::Remainder { modulus: 7, remainder: 0 };
        for claim in [Claim::AtMost(0), Claim::AtLeast(36), unfounded] {
            assert!(!is_proof(&model, &Coloring { claim, ..proof.clone() }), "{claim:?}");
        }
        assert!(!is_proof(&model, &Coloring { covers: vec![None], ..proof.clone() }));
        assert!(!is_proof(&rectangle(Size::new(6, 6, 1), any("##")), &proof));
    }
}

fn scoring(model: &Model) -> Option<Scoring> {
    let context = Context::default();
    match by_relaxation(&ExactCover::new(model, &context).unwrap(), &context).unwrap()? {
        crate::model::Reason::Tile(Reason::Scoring(scoring)) => Some(scoring),
        crate::model::Reason::Exhausted if !model.spacings().is_empty() => {
            assert!(all_tilings(model).is_empty(), "{model:?}");
            None
        }
        other => panic!("{other:?} has no scores"),
    }
}

#[test]
fn scores_rule_out_only_what_has_no_tiling() {
    let mut refuted = 0;
    for model in random_models(5, 300).chain(unsolvable_models(6, 800)) {
        if reason(&model).is_none() && scoring(&model).is_some() {
            assert_eq!(all_tilings(&model).len(), 0, "{model:?}");
            refuted += 1;
        }
    }
    assert!(refuted >= 3, "{refuted}");
}

#[test]
fn small_scores_keep_42_bricks_out_of_a_cube_of_7() {
    let bricks = |count| {
        let brick = piece("####/####", Motion::Free, Copies { least: count, most: Some(count) });
        Model::new(Grid::filled(Size::new(7, 7, 7), Role::Optional), vec![brick], Vec::new())
    };
    let (model, context) = (bricks(42), Context::default());
    let proof = scoring(&model).unwrap();
    assert!(proof.scores.values().iter().all(|score| (0..100).contains(score)), "{proof:?}");
    assert!(proof.ceiling(&model, None) < 0 && scoring(&bricks(41)).is_none());

    let heavier = proof.lowest.iter().map(|score| Some((*score)? + 1)).collect();
    let mut negative = proof.scores.clone();
    negative[Cell::ORIGIN] = -1;
    for tampered in [
        Scoring { lowest: heavier, ..proof.clone() },
        Scoring { lowest: vec![None], ..proof.clone() },
        Scoring { scores: negative, lowest: vec![Some(-1)], ..proof.clone() },
    ] {
        assert_eq!(verify::is_scoring(&model, &tampered, &context), Ok(false));
    }
}
