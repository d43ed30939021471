//! Random puzzles with hexagons, triangles, balls, colours, placed copies and rules for pieces.

use std::sync::Arc;

use fastrand::Rng;

use super::brute_force::tilings_within;
use super::random::random_copies;
use crate::geometry::{Cell, Color, Footprint, Grid, Lattice, LatticeKind, Shape, Touch};
use crate::model::tile::{Clue, Colors, Model, Motion, Piece, Placed, Role, Spacing};

/// The board is the images of a small shape under one symmetry, so that it keeps that symmetry.
pub(super) fn on_other_lattice(rng: &mut Rng) -> Model {
    let kind = [LatticeKind::Hex, LatticeKind::Triangle, LatticeKind::Sphere][rng.usize(..3)];
    let lattice = Lattice::through(kind, Cell::ORIGIN);
    let symmetries: Vec<_> = lattice.symmetries().collect();
    let (symmetry, area) = (symmetries[rng.usize(..symmetries.len())], rng.usize(2..=9));
    let mut cells = grown(rng, lattice, area);
    while cells.len() < 20
        && let Some(image) = (cells.iter().map(|&cell| lattice.apply(symmetry, cell)))
            .find(|image| !cells.contains(image))
    {
        cells.push(image);
    }
    let shape = Shape::on(lattice, cells.into_iter()).unwrap();
    let is_cell =
        Grid::new(shape.size(), shape.size().cells().map(|c| shape.contains(c)).collect());
    let role = if rng.u8(..8) == 0 { Role::Optional } else { Role::Open };
    let mut board = is_cell.map(|is_cell| if is_cell { role } else { Role::Wall });
    let some_cell = |rng: &mut Rng| shape.cells().nth(rng.usize(..shape.area())).unwrap();
    if rng.u8(..4) == 0 {
        board[some_cell(rng)] = [Role::Wall, Role::Optional][rng.usize(..2)];
    }
    let mut pieces: Vec<Piece> = Vec::new();
    for _ in 0..rng.usize(1..=3) {
        let (area, copies) = (rng.usize(1..=4), random_copies(rng));
        let shape = Shape::on(lattice, grown(rng, lattice, area).into_iter()).unwrap();
        let motion = [Motion::Free, Motion::Free, Motion::OneSided, Motion::Fixed][rng.usize(..4)];
        let second = (rng.u8(..3) == 0)
            .then(|| shape.transformed(symmetries[rng.usize(..symmetries.len())]));
        for shape in [Some(shape), second].into_iter().flatten() {
            let name = format!("p{}", pieces.len()).into();
            pieces.push(Piece { name, shape: Arc::new(shape), motion, copies });
        }
    }
    let clue = Clue { cell: some_cell(rng), piece: rng.usize(..pieces.len()) };
    let clues = Vec::from_iter((rng.u8(..6) == 0).then_some(clue));
    Model::new(board, pieces, clues).with_footprint(Footprint::new(shape.lattice(), is_cell))
}

/// So many connected cells around the origin.
fn grown(rng: &mut Rng, lattice: Lattice, area: usize) -> Vec<Cell> {
    let mut cells = vec![Cell::ORIGIN];
    while cells.len() < area {
        let from = cells[rng.usize(..cells.len())];
        let cell = from + lattice.steps(from)[rng.usize(..lattice.steps(from).len())];
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    cells
}

/// The same puzzle with two colours on some pieces, and perhaps on the board.
pub(super) fn with_colors(rng: &mut Rng, model: &Model) -> Model {
    let mut pieces = model.pieces().to_vec();
    for piece in &mut pieces {
        let choices = [1, 2, 3, 3][rng.usize(..4)];
        let cells = piece.shape.cells().map(|cell| (cell, Color(rng.u16(..choices))));
        piece.shape = Arc::new(Shape::colored(piece.shape.lattice(), cells).unwrap());
    }
    let (size, pattern) = (model.board().size(), rng.u8(..4));
    let color = |cell: Cell| match pattern {
        0 => Color::PLAIN,
        1 => Color(1 + (cell.row + cell.column + cell.layer) as u16 % 2),
        2 => Color(cell.row as u16 % 2),
        _ => Color(rng.u16(..6).saturating_sub(3)),
    };
    let colors = Colors {
        names: vec![(Color(1), "B".into()), (Color(2), "W".into())],
        board: Some(Grid::new(size, size.cells().map(color).collect())),
        allowed: (rng.u8(..4) == 0).then_some((Color(1), Color(2))).into_iter().collect(),
    };
    Model::new(model.board().clone(), pieces, model.clues().to_vec())
        .with_footprint(model.footprint().clone())
        .with_colors(colors)
}

/// The same puzzle with some copies placed as in one of its tilings.
pub(super) fn with_placed(rng: &mut Rng, model: Model) -> Model {
    let Some(mut tiling) = tilings_within(&model, 2000).and_then(|all| rng.choice(all)) else {
        return model;
    };
    rng.shuffle(&mut tiling);
    let placed = tiling.into_iter().take(rng.usize(1..=2));
    model.with_placed(
        placed
            .map(|laid| {
                let colors = laid
                    .cells
                    .iter()
                    .copied()
                    .zip(laid.colors)
                    .take(laid.cells.len() % 2)
                    .collect();
                Placed { piece: laid.piece, cells: laid.cells, colors }
            })
            .collect(),
    )
}

/// The same puzzle with a rule or two that keep pieces apart, and with most cells optional.
pub(super) fn with_spacings(rng: &mut Rng, model: &Model) -> Model {
    let rule = |rng: &mut Rng, is_for_alike| Spacing {
        touch: [Touch::Side, Touch::Corner][rng.usize(..2)],
        is_for_alike,
    };
    let rules = match rng.u8(..6) {
        0..3 => vec![rule(rng, false)],
        3..5 => vec![rule(rng, true)],
        _ => vec![rule(rng, false), rule(rng, true)],
    };
    let mut board = model.board().clone();
    if !rules[0].is_for_alike || rng.u8(..3) == 0 {
        let spared = if rng.u8(..3) == 0 { 8 } else { 0 };
        board = board.map(|role| {
            if role == Role::Open && rng.u8(..40) >= spared { Role::Optional } else { role }
        });
        model.clues().iter().for_each(|clue| board[clue.cell] = Role::Open);
    }
    model.varied(board, model.pieces().to_vec()).with_spacings(rules)
}

/// Some are nothing, some have a common factor, and some are as heavy as can be.
pub(super) fn with_weights(rng: &mut Rng, model: Model) -> Model {
    let (most, factor) = [(3, 1), (20, 1), (6, 5), (Model::HEAVIEST, 1)][rng.usize(..4)];
    let weights = model.pieces().iter().map(|_| rng.u32(..=most) * factor).collect();
    model.with_weights(weights, 0)
}
