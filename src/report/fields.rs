//! The fields that the records of every kind have: cells and reasons.

use super::explanation::Explanation;
use crate::geometry::Cell;
use crate::record;

pub(crate) fn reason(explanation: &Explanation) -> record::Reason {
    record::Reason {
        code: explanation.code.into(),
        message: explanation.message.clone(),
        cells: cells(&explanation.cells),
        weights: (explanation.scores.iter())
            .flat_map(|scores| explanation.cells.iter().filter_map(|&cell| scores[cell]))
            .collect(),
    }
}

pub(super) fn cell(cell: Cell) -> record::Cell {
    cell.to_array().map(|coordinate| coordinate as u32 + 1)
}

pub(crate) fn cells(cells: &[Cell]) -> Vec<record::Cell> {
    cells.iter().copied().map(cell).collect()
}
