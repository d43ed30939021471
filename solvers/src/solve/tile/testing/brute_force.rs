//! The language's definitions, followed as directly as they can be.

use std::collections::BTreeSet;

use crate::geometry::{Cell, Shape, Symmetry};
use crate::model::tile::{Clue, Distinct, Model, Placed, Placement, Role};

/// Every tiling as its sorted placements, sorted.
pub(in super::super) fn all_tilings(model: &Model) -> Vec<Vec<Placement>> {
    tilings_within(model, usize::MAX).expect("the steps never run out")
}

/// As `all_tilings`, unless that takes more than this many steps.
pub(super) fn tilings_within(model: &Model, steps: usize) -> Option<Vec<Vec<Placement>>> {
    let turns = (0..model.pieces().len()).map(|piece| turns(model, piece)).collect();
    let mut search = Search { model, turns, steps, laid: Vec::new(), found: Vec::new() };
    search.fill(&cells(model))?;
    search.found.sort();
    Some(search.found)
}

struct Search<'a> {
    model: &'a Model,
    turns: Vec<BTreeSet<Shape>>,
    steps: usize,
    laid: Vec<Placement>,
    found: Vec<Vec<Placement>>,
}

impl Search<'_> {
    fn fill(&mut self, free: &[Cell]) -> Option<()> {
        self.steps = self.steps.checked_sub(1)?;
        let pieces = self.model.pieces();
        let used = |piece| self.laid.iter().filter(|laid| laid.piece == piece).count() as u64;
        let used: Vec<u64> = (0..pieces.len()).map(used).collect();
        let Some(&first) = free.first() else {
            let is_laid = |copy: &Placed| {
                self.laid.iter().any(|laid| {
                    laid.piece == copy.piece
                        && laid.cells == copy.cells
                        && copy.allows(&laid.colors)
                })
            };
            if pieces.iter().zip(used).all(|(piece, used)| used >= piece.copies.least)
                && self.model.placed().iter().all(is_laid)
            {
                self.found.push(sorted(self.laid.clone()));
            }
            return Some(());
        };
        if self.model.board()[first] == Role::Optional {
            self.fill(&free[1..])?;
        }
        for piece in (0..pieces.len()).filter(|&p| Some(used[p]) != pieces[p].copies.most) {
            for shape in self.turns[piece].clone() {
                let shift = first - shape.cells().next().unwrap();
                let cells: Vec<Cell> = shape.cells().map(|cell| cell + shift).collect();
                let rest: Vec<Cell> = free.iter().copied().filter(|c| !cells.contains(c)).collect();
                let is_broken = |clue: &Clue| clue.piece != piece && cells.contains(&clue.cell);
                let may_lie = |(cell, color)| self.model.colors().may_lie(color, cell + shift);
                if rest.len() + cells.len() == free.len()
                    && self.model.lattice().seen_from(shift) == shape.lattice()
                    && shape.colored_cells().all(may_lie)
                    && !self.model.clues().iter().any(is_broken)
                    && self.is_apart(piece, &cells)
                {
                    self.laid.push(Placement { piece, cells, colors: shape.colors().to_vec() });
                    self.fill(&rest)?;
                    self.laid.pop();
                }
            }
        }
        Some(())
    }

    fn is_apart(&self, piece: usize, cells: &[Cell]) -> bool {
        self.model.spacings().iter().all(|rule| {
            let others =
                || self.laid.iter().filter(|laid| !rule.is_for_alike || laid.piece == piece);
            let mut around =
                cells.iter().flat_map(|&cell| self.model.lattice().touching(cell, rule.touch));
            others().next().is_none()
                || !around.any(|cell| others().any(|laid| laid.cells.contains(&cell)))
        })
    }
}

/// For each of the sorted tilings, the place of the first one in its orbit.
pub(in super::super) fn orbit_names(
    distinct: Distinct,
    model: &Model,
    tilings: &[Vec<Placement>],
) -> Vec<usize> {
    let mut names: Vec<usize> = (0..tilings.len()).collect();
    let cells = cells(model);
    let (lattice, is_flat) = (model.lattice(), cells.iter().all(|c| c.layer == cells[0].layer));
    let counts = |&symmetry: &Symmetry| match distinct {
        Distinct::No => false,
        Distinct::UpToSymmetry => true,
        Distinct::UpToRotation if is_flat => lattice.turns_in_plane(symmetry),
        Distinct::UpToRotation => symmetry.is_rotation(),
    };
    for symmetry in lattice.symmetries().filter(counts).filter(|_| !cells.is_empty()) {
        let turned = |cell: Cell| lattice.apply(symmetry, cell);
        let shift = cells[0] - cells.iter().copied().map(turned).min().unwrap();
        let moved = |cell: Cell| turned(cell) + shift;
        let Some(pieces) = exchange(model, symmetry) else { continue };
        let moved_clue = |clue: &Clue| Clue { cell: moved(clue.cell), piece: pieces[clue.piece] };
        let moved_copy = |copy: &Placed| Placed {
            piece: pieces[copy.piece],
            cells: sorted(copy.cells.iter().copied().map(moved).collect()),
            colors: sorted(copy.colors.iter().map(|&(it, color)| (moved(it), color)).collect()),
        };
        if cells.iter().any(|&cell| model.board().get(moved(cell)) != Some(model.board()[cell]))
            || cells.iter().any(|&cell| model.colors().at(moved(cell)) != model.colors().at(cell))
            || lattice.points_up(moved(cells[0])) != lattice.points_up(turned(cells[0]))
            || model.placed().iter().any(|copy| !model.placed().contains(&moved_copy(copy)))
            || model.clues().iter().any(|clue| !model.clues().contains(&moved_clue(clue)))
        {
            continue;
        }
        for (tiling, name) in tilings.iter().zip(&mut names) {
            let image = tiling.iter().map(|placement| {
                let cells = placement.colored_cells().map(|(cell, color)| (moved(cell), color));
                let (cells, mut colors): (_, Vec<_>) = sorted(cells.collect()).into_iter().unzip();
                colors.truncate(placement.colors.len());
                Placement { piece: pieces[placement.piece], cells, colors }
            });
            *name = (*name).min(tilings.binary_search(&sorted(image.collect())).unwrap());
        }
    }
    names
}

/// The piece that each piece becomes: the first one not yet taken that is like its image.
fn exchange(model: &Model, symmetry: Symmetry) -> Option<Vec<usize>> {
    let (pieces, mut images) = (model.pieces(), Vec::new());
    for (index, piece) in pieces.iter().enumerate() {
        let image: BTreeSet<Shape> =
            turns(model, index).iter().map(|s| s.transformed(symmetry)).collect();
        let is_like = |other: usize| match piece.copies.most {
            Some(0) => other == index,
            _ => pieces[other].copies == piece.copies && turns(model, other) == image,
        };
        images.push((0..pieces.len()).find(|other| !images.contains(other) && is_like(*other))?);
    }
    Some(images)
}

fn turns(model: &Model, piece: usize) -> BTreeSet<Shape> {
    let piece = &model.pieces()[piece];
    piece.turns().map(|turn| piece.shape.transformed(turn)).collect()
}

fn cells(model: &Model) -> Vec<Cell> {
    model.board().iter().filter(|&(_, role)| role != Role::Wall).map(|(cell, _)| cell).collect()
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}
