//! Holds the fold solvers against plain searches.

mod classroom;
mod drawn;
mod nets;
mod plain;
mod views;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::geometry::{Cell, Direction, Grid, Shape, Size, Symmetry, solid};
use crate::model::fold::{Model, Net, Query, Target};
use crate::model::{Outcome, Solution, Value};
use crate::solve::{Context, Sink};

fn run_in(context: &Context, model: &Model, query: Query) -> (Outcome, Vec<Solution>) {
    let mut solutions = Vec::new();
    let sink = Sink::new(|solution| {
        solutions.push(solution);
        ControlFlow::Continue(())
    });
    let outcome = super::solve(model, &query, context, &sink);
    drop(sink);
    (outcome, solutions)
}

fn run(model: &Model, query: Query) -> (Outcome, Vec<Solution>) {
    run_in(&Context::default(), model, query)
}

fn number(outcome: Outcome) -> usize {
    match outcome {
        Outcome::Solved(Value::Number(number)) | Outcome::Impossible(Value::Number(number), _) => {
            number.whole().unwrap().try_into().unwrap()
        }
        other => panic!("no count: {other:?}"),
    }
}

/// Reads `".a../bcde"`, where each character but `.` labels a square.
fn drawn_net(picture: &str) -> Net {
    let labels = (0..128u8).map(|code| (code != b'.').then(|| char::from(code).to_string().into()));
    Net::new(Arc::new(Grid::drawn(picture, u32::from)), labels.collect())
}

fn net_of(shape: &Shape) -> Net {
    let symbols = shape.size().cells().map(|cell| u32::from(shape.contains(cell)));
    Net::new(Arc::new(Grid::new(shape.size(), symbols.collect())), vec![None, Some("#".into())])
}

fn block(rows: usize, columns: usize, layers: usize) -> Shape {
    Shape::block(Size::new(rows, columns, layers))
}

fn model(net: Option<&Shape>, solids: &[Shape], allows_cuts: bool) -> Model {
    let targets = solids.iter().map(|solid| Target::Solid(Arc::new(solid.clone())));
    Model::new(net.map(net_of), targets.collect(), allows_cuts)
}

fn free_form(shape: &Shape) -> Shape {
    let flat = Symmetry::all().filter(|symmetry| symmetry.keeps_layers());
    flat.map(|symmetry| shape.transformed(symmetry)).min().unwrap()
}

fn polyominoes(area: usize) -> BTreeSet<Shape> {
    let grown = |shape: Shape| {
        let beside = shape.cells().flat_map(|cell| Direction::FLAT.map(|way| cell + way.step()));
        let add = |cell| free_form(&Shape::from_cells(shape.cells().chain([cell])).unwrap());
        beside.filter(|&cell| !shape.contains(cell)).map(add).collect::<Vec<_>>()
    };
    (1..area).fold(BTreeSet::from([block(1, 1, 1)]), |shapes, _| {
        shapes.into_iter().flat_map(grown).collect()
    })
}

fn random_polycube(cubes: usize, random: &mut fastrand::Rng) -> Shape {
    let mut cells = vec![Cell::ORIGIN];
    loop {
        let shape = Shape::from_cells(cells.iter().copied()).unwrap();
        if solid::surface_area(&shape).is_err() {
            cells.pop();
        } else if shape.area() == cubes {
            return shape;
        }
        cells.push(cells[random.usize(..cells.len())] + Direction::ALL[random.usize(..6)].step());
    }
}
