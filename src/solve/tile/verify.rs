//! Checks a tiling against the model alone, sharing no table with any strategy.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::{Cell, Grid, Shape};
use crate::model::tile::{Model, Piece, Role, Tiling};

/// Whether the tiling keeps every rule of the puzzle.
pub(super) fn is_tiling(model: &Model, tiling: &Tiling) -> bool {
    let (board, pieces) = (model.board(), model.pieces());
    let clues: FxHashMap<Cell, usize> = model.clues().iter().map(|c| (c.cell, c.piece)).collect();
    let mut covered = Grid::filled(board.size(), false);
    let mut used = vec![0; pieces.len()];
    // For each piece, the shapes already accepted, as the steps from their first cell.
    let (mut accepted, mut steps) = (vec![FxHashSet::default(); pieces.len()], Vec::new());
    for placement in &tiling.placements {
        for &cell in &placement.cells {
            let is_free = board.get(cell).is_some_and(|role| role != Role::Wall) && !covered[cell];
            if !is_free || clues.get(&cell).is_some_and(|&piece| piece != placement.piece) {
                return false;
            }
            covered[cell] = true;
        }
        let Some(piece) = pieces.get(placement.piece) else { return false };
        steps.clear();
        steps.extend(placement.cells.iter().map(|&cell| cell - placement.cells[0]));
        if !accepted[placement.piece].contains(&steps) {
            if !is_turn_of(piece, &steps) {
                return false;
            }
            accepted[placement.piece].insert(steps.clone());
        }
        used[placement.piece] += 1;
    }
    let within_copies = |(piece, used): (&Piece, u64)| {
        piece.copies.least <= used && piece.copies.most.is_none_or(|most| used <= most)
    };
    let mut cells = board.values().iter().zip(covered.values());
    pieces.iter().zip(used).all(within_copies)
        && cells.all(|(&role, &covered)| covered || role != Role::Open)
}

fn is_turn_of(piece: &Piece, cells: &[Cell]) -> bool {
    let Some(laid) = Shape::from_cells(cells.iter().copied()) else { return false };
    let far = Cell::from_array(piece.shape.size().to_array().map(|side| side as i32));
    piece.motion.turns().any(|turn| {
        let sides = turn.apply(far).to_array().map(|side| side.unsigned_abs() as usize);
        sides == laid.size().to_array() && piece.shape.transformed(turn) == laid
    })
}

#[cfg(test)]
mod tests {
    use super::super::testing::{model, piece};
    use super::*;
    use crate::model::tile::{Clue, Copies, Motion, Placement};

    /// Each letter of the picture is a copy of the first piece, and each digit one of the second.
    fn check(model: &Model, picture: &str) -> bool {
        let letters = Grid::drawn(picture, |letter| letter);
        let placements = "ab12".chars().filter(|&letter| letters.count(letter) > 0).map(|letter| {
            let cells = letters.cells_with(letter).collect();
            Placement { piece: usize::from(letter.is_numeric()), cells }
        });
        is_tiling(model, &Tiling { placements: placements.collect() })
    }

    #[test]
    fn each_broken_rule_is_noticed() {
        let dominoes = piece("##", Motion::Fixed, Copies { least: 1, most: Some(2) });
        let pieces = vec![dominoes, piece("#", Motion::Free, Copies { least: 0, most: Some(1) })];
        let plain = model("..?/..#", pieces.clone());
        assert!(check(&plain, "aa./bb."));
        assert!(check(&plain, "aa1/bb."));
        assert!(!check(&plain, "ab./ab."), "a fixed piece is turned");
        assert!(!check(&plain, "aa./1.."), "an open cell is bare");
        assert!(!check(&plain, "aa./bb1"), "a wall is covered");
        assert!(!check(&plain, "aa./12."), "too many copies");
        assert!(!check(&model("?.", pieces.clone()), ".1"), "too few copies");
        let clue = Clue { cell: Cell::ORIGIN, piece: 1 };
        assert!(!check(&Model::new(plain.board().clone(), pieces, vec![clue]), "aa./bb."));
    }

    #[test]
    fn an_overlap_is_noticed() {
        let model = model(".", vec![piece("#", Motion::Free, Copies::ANY)]);
        let placement = Placement { piece: 0, cells: vec![Cell::ORIGIN] };
        assert!(!is_tiling(&model, &Tiling { placements: vec![placement; 2] }));
    }
}
