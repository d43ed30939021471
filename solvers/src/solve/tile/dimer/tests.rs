use std::sync::Arc;

use fastrand::Rng;

use super::super::testing::{all_tilings, piece, rectangle};
use super::super::verify::is_tiling;
use super::*;
use crate::geometry::{Cell, Color, Footprint, Grid, Lattice, LatticeKind, Shape, Size};
use crate::model::tile::{Copies, Model, Motion, Piece, Role};

/// A board with holes, with one or two pieces of two cells.
fn random_model(rng: &mut Rng, kind: LatticeKind) -> Model {
    let lattice = Lattice::through(kind, Cell::ORIGIN);
    let columns = if kind == LatticeKind::Square { 5 } else { 9 };
    let size = Size::new(rng.usize(2..=5), rng.usize(columns - 3..=columns), 1);
    let optional = if rng.bool() || size.volume() > 24 { 0 } else { rng.u8(1..12) };
    let role = |cell| match rng.u8(..12) {
        roll if roll == 11 || !lattice.has_place(cell) => Role::Wall,
        roll if roll < optional => Role::Optional,
        _ => Role::Open,
    };
    let board = Grid::new(size, size.cells().map(role).collect());
    let cells = [Cell::ORIGIN, lattice.steps(Cell::ORIGIN)[1]].map(|cell| (cell, Color::PLAIN));
    let shape = Arc::new(Shape::colored(lattice, cells.into_iter()).unwrap());
    let dimer =
        |motion| Piece { name: "d".into(), shape: shape.clone(), motion, copies: Copies::ANY };
    let mut pieces = vec![dimer(Motion::Free)];
    pieces.extend((size.volume() <= 16).then(|| dimer(Motion::Fixed)));
    let is_cell = board.map(|role| role != Role::Wall);
    Model::new(board, pieces, Vec::new()).with_footprint(Footprint::new(lattice, is_cell))
}

#[test]
fn matchings_and_counts_agree_with_brute_force_on_every_lattice() {
    let (mut rng, context) = (Rng::with_seed(1), Context::default());
    for kind in [LatticeKind::Square, LatticeKind::Hex, LatticeKind::Triangle] {
        let (mut counted, mut weighted) = (0, 0);
        for model in (0..250).map(|_| random_model(&mut rng, kind)) {
            let (problem, tilings) =
                (ExactCover::new(&model, &context).unwrap(), all_tilings(&model));
            assert!(suits(&problem));
            if let Some(count) = count(&problem, &context).unwrap() {
                assert_eq!(count, tilings.len().into(), "{model:?}");
                counted += usize::from(tilings.len() > 1);
            }
            match find(&problem, &context).unwrap() {
                Ok(tiling) => {
                    let largest = largest(&problem, &context).unwrap();
                    assert!(is_tiling(&model, &problem.tiling(&tiling)), "{model:?}");
                    assert!(is_tiling(&model, &problem.tiling(&largest)), "{model:?}");
                    assert_eq!(Some(largest.len()), tilings.iter().map(Vec::len).max());
                }
                Err(reason) => {
                    assert_eq!(tilings.len(), 0, "{model:?}");
                    assert!(kind == LatticeKind::Hex || reason != Reason::Exhausted, "{model:?}");
                    weighted += usize::from(reason != Reason::Exhausted);
                }
            }
        }
        assert!(counted >= 5 && weighted >= 5, "{kind}: {counted} and {weighted}");
    }
}

#[test]
fn a_count_of_many_digits_is_exact() {
    let model = rectangle(Size::new(16, 16, 1), vec![piece("##", Motion::Free, Copies::ANY)]);
    let context = Context { threads: 2, ..Context::default() };
    let count = count(&ExactCover::new(&model, &context).unwrap(), &context).unwrap().unwrap();
    assert_eq!(count.to_string(), "2444888770250892795802079170816");
}
