//! Small random puzzles that use all of the language, many of them symmetric and solvable.

use std::sync::Arc;

use fastrand::Rng;

use super::brute_force::tilings_within;
use super::variety::{on_other_lattice, with_colors, with_placed, with_spacings, with_weights};
use crate::geometry::{Cell, Direction, Grid, Shape, Size, Symmetry};
use crate::model::tile::{Clue, Copies, Model, Motion, Piece, Role};

/// Models that brute force solves at once. About two in three have a tiling.
pub(in super::super) fn random_models(seed: u64, count: usize) -> impl Iterator<Item = Model> {
    let mut rng = Rng::with_seed(seed);
    let attempts = std::iter::repeat_with(move || {
        let model = random_model(&mut rng);
        let tilings = tilings_within(&model, 2000)?;
        (tilings.len() < 300 && (!tilings.is_empty() || rng.u8(..8) == 0)).then_some(model)
    });
    attempts.flatten().take(count)
}

/// Models that have no tiling.
pub(in super::super) fn unsolvable_models(seed: u64, count: usize) -> impl Iterator<Item = Model> {
    let mut rng = Rng::with_seed(seed);
    let attempts = std::iter::repeat_with(move || random_model(&mut rng));
    attempts.filter(|model| tilings_within(model, 100) == Some(Vec::new())).take(count)
}

/// Half are squares or cubes, and the rest hexagons, triangles or balls. Some have colours,
/// placed copies or pieces that are kept apart.
fn random_model(rng: &mut Rng) -> Model {
    let model = if rng.bool() { square_model(rng) } else { on_other_lattice(rng) };
    let model = if rng.u8(..4) == 0 { with_colors(rng, &model) } else { model };
    let model = if rng.u8(..4) == 0 { with_spacings(rng, &model) } else { model };
    let model = with_weights(rng, model);
    if rng.u8(..8) == 0 { with_placed(rng, model) } else { model }
}

fn square_model(rng: &mut Rng) -> Model {
    let is_solid = rng.u8(..4) == 0;
    let board = random_board(rng, is_solid);
    let mut pieces: Vec<Piece> = Vec::new();
    for _ in 0..rng.usize(1..=3) {
        let (shape, copies) = (random_shape(rng, is_solid), random_copies(rng));
        let motions = [Motion::Free, Motion::Free, Motion::OneSided, Motion::Fixed];
        let motion = motions[rng.usize(..motions.len())];
        // A turned or mirrored second piece makes twins, and pairs that a symmetry exchanges.
        let second = (rng.u8(..3) == 0).then(|| shape.transformed(random_symmetry(rng, is_solid)));
        for shape in [Some(shape), second].into_iter().flatten() {
            let name = format!("p{}", pieces.len()).into();
            pieces.push(Piece { name, shape: Arc::new(shape), motion, copies });
        }
    }
    let mut cells: Vec<Cell> = board.size().cells().collect();
    rng.shuffle(&mut cells);
    cells.truncate(if rng.u8(..5) == 0 { rng.usize(1..=2) } else { 0 });
    let clues =
        cells.into_iter().map(|cell| Clue { cell, piece: rng.usize(..pieces.len()) }).collect();
    Model::new(board, pieces, clues)
}

fn random_board(rng: &mut Rng, is_solid: bool) -> Grid<Role> {
    let size = match is_solid {
        true => Size::new(rng.usize(1..=3), rng.usize(2..=3), rng.usize(2..=3)),
        false => Size::new(rng.usize(1..=5), rng.usize(2..=6), 1),
    };
    let mut board = Grid::filled(size, if rng.u8(..8) == 0 { Role::Optional } else { Role::Open });
    let keeps_half_turn = rng.bool();
    for _ in 0..rng.usize(..6).saturating_sub(2) {
        let (index, role) =
            (rng.usize(..size.volume()), [Role::Wall, Role::Optional][rng.usize(..2)]);
        board[size.cell(index)] = role;
        if keeps_half_turn {
            board[size.cell(size.volume() - 1 - index)] = role;
        }
    }
    board
}

/// Now and then it is in several parts.
fn random_shape(rng: &mut Rng, is_solid: bool) -> Shape {
    let directions = &Direction::ALL[..if is_solid { 6 } else { 4 }];
    let (area, mut cells) = (rng.usize(1..=5), vec![Cell::ORIGIN]);
    while cells.len() < area {
        let step = directions[rng.usize(..directions.len())].step();
        let gap = if rng.u8(..16) == 0 { step } else { Cell::ORIGIN };
        let cell = cells[rng.usize(..cells.len())] + step + gap;
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    Shape::from_cells(cells.into_iter()).unwrap()
}

pub(super) fn random_copies(rng: &mut Rng) -> Copies {
    let least = rng.u64(..3);
    match rng.u8(..8) {
        0..3 => Copies::ANY,
        3 | 4 => Copies::ONE,
        5 => Copies { least, most: None },
        _ => Copies { least, most: Some(least + rng.u64(..3)) },
    }
}

fn random_symmetry(rng: &mut Rng, is_solid: bool) -> Symmetry {
    let all: Vec<Symmetry> = Symmetry::all().filter(|s| is_solid || s.keeps_layers()).collect();
    all[rng.usize(..all.len())]
}
