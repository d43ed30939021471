//! Solutions and reasons as records.

use super::reason::Explanation;
use crate::geometry::{Cell, Shape};
use crate::model::{Solution, Task, fold, tile};
use crate::record;

pub(crate) fn solution(task: Task<'_>, solution: &Solution) -> record::Solution {
    match (solution, task) {
        (Solution::Tiling(found), Task::Tile(model, _)) => {
            record::Solution::Tiling(tiling(model, found))
        }
        (Solution::Folding(found), Task::Fold(model, _)) => {
            record::Solution::Folding(folding(model, found))
        }
        (Solution::Net(found), _) => record::Solution::Net(net(found)),
        (Solution::Spread(choice), _) => record::Solution::Spread(record::Spread {
            chosen: cells(&choice.chosen),
            walls: cells(&choice.walls),
        }),
        _ => unreachable!("a solver gives solutions of its own kind"),
    }
}

pub(crate) fn reason(explanation: &Explanation) -> record::Reason {
    record::Reason {
        code: explanation.code.into(),
        message: explanation.message.clone(),
        cells: cells(&explanation.cells),
    }
}

fn tiling(model: &tile::Model, tiling: &tile::Tiling) -> record::Tiling {
    let placement = |placement: &tile::Placement| record::Placement {
        piece: model.pieces()[placement.piece].name.to_string(),
        cells: cells(&placement.cells),
    };
    record::Tiling { placements: tiling.placements.iter().map(placement).collect() }
}

fn folding(model: &fold::Model, folding: &fold::Folding) -> record::Folding {
    let face = |face: &fold::Face| record::Face {
        cell: cell(face.cell),
        label: model.net().and_then(|net| net.label(face.cell)).unwrap_or_default().into(),
        cube: cell(face.cube),
        side: face.side,
        top: face.top,
    };
    let edge = |edge: fold::Edge| record::Edge { cell: cell(edge.cell), edge: edge.side };
    record::Folding {
        size: folding.size.to_array().map(|extent| extent as u32),
        faces: folding.faces.iter().map(face).collect(),
        seams: folding.seams.iter().map(|seam| seam.map(edge)).collect(),
        printed_side_out: folding.printed_side_out,
    }
}

fn net(shape: &Shape) -> record::Net {
    let symbols: Vec<char> =
        shape.size().cells().map(|cell| if shape.contains(cell) { '#' } else { '.' }).collect();
    record::Net { rows: symbols.chunks(shape.size().columns).map(String::from_iter).collect() }
}

fn cell(cell: Cell) -> record::Cell {
    cell.to_array().map(|coordinate| coordinate as u32 + 1)
}

fn cells(cells: &[Cell]) -> Vec<record::Cell> {
    cells.iter().copied().map(cell).collect()
}
