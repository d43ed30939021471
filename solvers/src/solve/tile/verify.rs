//! Checks a tiling against the model alone, sharing no table with any strategy.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::{Cell, Grid, Lattice, Shape};
use crate::model::Stop;
use crate::model::tile::{Model, Piece, Placed, Placement, Role, Tiling};
use crate::solve::Context;
use crate::solve::pace::Pace;

/// Whether the tiling keeps every rule of the puzzle.
pub(super) fn is_tiling(model: &Model, tiling: &Tiling) -> bool {
    keeps_rules(model, tiling, true)
}

/// Whether it breaks no rule, though it may leave cells bare and pieces out.
pub(super) fn is_packing(model: &Model, tiling: &Tiling) -> bool {
    keeps_rules(model, tiling, false)
}

fn keeps_rules(model: &Model, tiling: &Tiling, is_whole: bool) -> bool {
    let (board, pieces) = (model.board(), model.pieces());
    let clues: FxHashMap<Cell, usize> = model.clues().iter().map(|c| (c.cell, c.piece)).collect();
    let mut covered = Grid::filled(board.size(), false);
    let mut used = vec![0; pieces.len()];
    // For each piece, the shapes already accepted, as seen from their first cell.
    let mut accepted = vec![FxHashSet::default(); pieces.len()];
    let mut seen = (Lattice::SQUARE, Vec::new());
    for placement in &tiling.placements {
        for (cell, color) in placement.colored_cells() {
            let is_free = board.get(cell).is_some_and(|role| role != Role::Wall) && !covered[cell];
            if !is_free
                || !model.colors().may_lie(color, cell)
                || clues.get(&cell).is_some_and(|&piece| piece != placement.piece)
            {
                return false;
            }
            covered[cell] = true;
        }
        let Some(piece) = pieces.get(placement.piece) else { return false };
        let Some(&first) = placement.cells.first() else { return false };
        seen.0 = model.lattice().seen_from(first);
        seen.1.clear();
        seen.1.extend(placement.colored_cells().map(|(cell, color)| (cell - first, color)));
        if !accepted[placement.piece].contains(&seen) {
            if !is_turn_of(piece, model.lattice(), placement) {
                return false;
            }
            accepted[placement.piece].insert(seen.clone());
        }
        used[placement.piece] += 1;
    }
    let within_copies = |(piece, used): (&Piece, u64)| {
        (!is_whole || piece.copies.least <= used)
            && piece.copies.most.is_none_or(|most| used <= most)
    };
    let mut cells = board.values().iter().zip(covered.values());
    pieces.iter().zip(used).all(within_copies)
        && are_apart(model, tiling)
        && (!is_whole
            || has_placed(model, tiling)
                && cells.all(|(&role, &covered)| covered || role != Role::Open))
}

/// The placements are on the board, and do not overlap.
fn are_apart(model: &Model, Tiling { placements }: &Tiling) -> bool {
    model.spacings().iter().all(|rule| {
        let cells = (0..)
            .zip(placements)
            .flat_map(|(owner, it)| it.cells.iter().map(move |&cell| (cell, owner)));
        let owners: FxHashMap<Cell, usize> = cells.collect();
        owners.iter().all(|(&cell, &owner)| {
            let mut others =
                model.lattice().touching(cell, rule.touch).filter_map(|next| owners.get(&next));
            others.all(|&other| {
                other == owner || !rule.holds_between(&placements[owner], &placements[other])
            })
        })
    })
}

fn has_placed(model: &Model, tiling: &Tiling) -> bool {
    let mut missing: FxHashMap<_, _> =
        model.placed().iter().map(|copy| ((copy.piece, &copy.cells), copy)).collect();
    for placement in &tiling.placements {
        if missing.is_empty() {
            break;
        }
        let placed = missing.remove(&(placement.piece, &placement.cells));
        if placed.is_some_and(|copy| !copy.allows(&placement.colors)) {
            return false;
        }
    }
    missing.is_empty()
}

fn is_turn_of(piece: &Piece, lattice: Lattice, placement: &Placement) -> bool {
    let Some(laid) = Shape::colored(lattice, placement.colored_cells()) else { return false };
    placement.colors.len() == piece.shape.colors().len()
        && piece.turns().any(|turn| {
            piece.shape.size_after(turn) == laid.size() && piece.shape.transformed(turn) == laid
        })
}

/// Visits the cells, in reading order, of each placement of one piece.
pub(super) fn ways_to_lay(
    model: &Model,
    index: usize,
    context: &Context,
    visit: &mut dyn FnMut(&[Cell]),
) -> Result<(), Stop> {
    let (board, piece) = (model.board(), &model.pieces()[index]);
    let clues: FxHashMap<Cell, usize> = model.clues().iter().map(|c| (c.cell, c.piece)).collect();
    let placed: FxHashMap<Cell, &Placed> = (model.placed().iter())
        .flat_map(|copy| copy.cells.iter().map(move |&cell| (cell, copy)))
        .collect();
    let own_clues = model.clues().iter().filter(|clue| clue.piece == index).count();
    let clues_owed = if piece.copies.most == Some(1) { own_clues } else { 0 };
    let (mut seen, mut cells, mut pace) = (FxHashSet::default(), Vec::new(), Pace::new(context));
    for turn in piece.turns().filter(|_| piece.copies.most != Some(0)) {
        context.check()?;
        if !board.size().holds(piece.shape.size_after(turn)) {
            continue;
        }
        let shape = piece.shape.transformed(turn);
        let far = shape.size().far_corner();
        let (steps, lattice): (Vec<_>, _) = (shape.colored_cells().collect(), shape.lattice());
        if !seen.insert(shape) {
            continue;
        }
        for corner in board.size().cells().filter(|&corner| {
            board.size().contains(corner + far) && model.lattice().seen_from(corner) == lattice
        }) {
            pace.step(steps.len())?;
            cells.clear();
            cells.extend(steps.iter().map_while(|&(step, color)| {
                let cell = corner + step;
                let is_allowed = board[cell] != Role::Wall
                    && model.colors().may_lie(color, cell)
                    && clues.get(&cell).is_none_or(|&other| other == index);
                is_allowed.then_some(cell)
            }));
            let is_this = |copy: &&Placed| {
                let has = |&(step, color): &(Cell, _)| (corner + step, color);
                copy.piece == index
                    && copy.cells == cells
                    && copy.colors.iter().all(|&it| steps.iter().map(has).any(|own| own == it))
            };
            if cells.len() == steps.len()
                && cells.iter().filter(|cell| clues.contains_key(cell)).count() >= clues_owed
                && cells.iter().find_map(|cell| placed.get(cell)).is_none_or(is_this)
            {
                visit(&cells);
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::testing::{model, piece};
    use super::*;
    use crate::geometry::Touch;
    use crate::model::tile::{Clue, Copies, Motion, Spacing};

    /// Each letter of the picture is a copy of the first piece, and each digit one of the second.
    fn check(model: &Model, picture: &str) -> bool {
        let letters = Grid::drawn(picture, |letter| letter);
        let placements = "ab12".chars().filter(|&letter| letters.count(letter) > 0).map(|letter| {
            let cells = letters.cells_with(letter).collect();
            Placement::plain(usize::from(letter.is_numeric()), cells)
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
    fn touching_is_noticed() {
        let pieces =
            vec![piece("##", Motion::Free, Copies::ANY), piece("#", Motion::Free, Copies::ANY)];
        let verdicts = |touch, is_for_alike| {
            let model = model("????/????", pieces.clone())
                .with_spacings(vec![Spacing { touch, is_for_alike }]);
            ["aa../...1", "aa../..1.", "aa../.1..", "aa../..bb", "aa../.bb."]
                .map(|it| check(&model, it))
        };
        assert_eq!(verdicts(Touch::Side, false), [true, true, false, true, false]);
        assert_eq!(verdicts(Touch::Corner, false), [true, false, false, false, false]);
        assert_eq!(verdicts(Touch::Corner, true), [true, true, true, false, false]);
    }

    #[test]
    fn an_overlap_is_noticed() {
        let model = model(".", vec![piece("#", Motion::Free, Copies::ANY)]);
        let placement = Placement::plain(0, vec![Cell::ORIGIN]);
        assert!(!is_tiling(&model, &Tiling { placements: vec![placement; 2] }));
    }
}
