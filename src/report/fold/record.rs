//! Foldings and nets as records.

use super::text::net_rows;
use crate::model::{Solution, fold};
use crate::record;
use crate::report::fields::cell;

pub(crate) fn solution(model: &fold::Model, solution: &Solution) -> Option<record::Solution> {
    match solution {
        Solution::Folding(found) => Some(record::Solution::Folding(folding(model, found))),
        Solution::View(found) => Some(record::Solution::View(view(model.net()?, found))),
        Solution::Net(found) => Some(record::Solution::Net(record::Net { rows: net_rows(found) })),
        _ => None,
    }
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

fn view(net: &fold::Net, view: &fold::View) -> record::View {
    use crate::geometry::Side::{Back, Bottom, Front, Left, Right, Top};
    let [top, bottom, front, back, left, right] =
        [Top, Bottom, Front, Back, Left, Right].map(|side| view.label(net, side).into());
    record::View { top, bottom, front, back, left, right }
}
