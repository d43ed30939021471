//! Replays moves cell by cell, sharing no table with the search.

use rustc_hash::FxHashMap;

use crate::geometry::Cell;
use crate::model::tile::{Disassembly, Model, Move};

/// Whether no move runs into a piece, and in the end only pieces of a group are together.
pub(super) fn comes_apart(model: &Model, Disassembly { tiling, moves }: &Disassembly) -> bool {
    let cells = Vec::from_iter(tiling.placements.iter().map(|placement| placement.cells.clone()));
    let mut replay = Replay {
        parts: vec![0; cells.len()],
        sizes: vec![cells.len()],
        cells,
        owners: FxHashMap::default(),
        bounds: [(0, 0); 3],
    };
    (0..replay.cells.len()).for_each(|piece| replay.occupy(piece));
    if !moves.iter().all(|step| replay.make(step)) {
        return false;
    }
    let mut parts = vec![Vec::new(); replay.sizes.len()];
    for (placement, &part) in tiling.placements.iter().zip(&replay.parts) {
        parts[part].push(placement.piece);
    }
    let is_in_a_group = |pair: [&usize; 2]| {
        model.groups().iter().any(|group| pair.iter().all(|it| group.contains(it)))
    };
    parts.iter().all(|part| {
        (0..part.len()).all(|last| part[..last].iter().all(|it| is_in_a_group([it, &part[last]])))
    })
}

/// The pieces after some moves. Parts that have been separated are too far apart to meet.
struct Replay {
    cells: Vec<Vec<Cell>>,
    parts: Vec<usize>,
    /// The pieces in each part.
    sizes: Vec<usize>,
    owners: FxHashMap<(usize, Cell), usize>,
    /// Along each axis, no piece has ever been beyond these.
    bounds: [(i32, i32); 3],
}

impl Replay {
    fn occupy(&mut self, piece: usize) {
        for &cell in &self.cells[piece] {
            self.owners.insert((self.parts[piece], cell), piece);
            for ((least, most), at) in self.bounds.iter_mut().zip(cell.to_array()) {
                (*least, *most) = (at.min(*least), at.max(*most));
            }
        }
    }

    fn make(&mut self, Move { pieces, direction, distance }: &Move) -> bool {
        let part_of = |piece: &usize| self.parts.get(*piece).copied();
        let Some(part) = pieces.first().and_then(part_of) else { return false };
        if pieces.iter().any(|piece| part_of(piece) != Some(part))
            || !pieces.is_sorted_by(|a, b| a < b)
            || pieces.len() >= self.sizes[part]
        {
            return false;
        }
        for cell in pieces.iter().flat_map(|&piece| &self.cells[piece]) {
            self.owners.remove(&(part, *cell));
        }
        let is_near = |cell: &Cell| {
            self.bounds
                .iter()
                .zip(cell.to_array())
                .all(|(&(least, most), at)| (least..=most).contains(&at))
        };
        let next = |&cell: &Cell| Some(cell + direction.step());
        let is_clear = |cell: &Cell| {
            let ray = std::iter::successors(next(cell), next).take_while(is_near);
            let mut ray = ray.take(distance.map_or(usize::MAX, |cells| cells as usize));
            ray.all(|cell| !self.owners.contains_key(&(part, cell)))
        };
        if !pieces.iter().flat_map(|&piece| &self.cells[piece]).all(is_clear) {
            return false;
        }
        if distance.is_none() {
            pieces.iter().for_each(|&piece| self.parts[piece] = self.sizes.len());
            self.sizes[part] -= pieces.len();
            self.sizes.push(pieces.len());
        }
        let slide = direction.step().to_array().map(|at| at * distance.unwrap_or(0) as i32);
        for &piece in pieces {
            self.cells[piece].iter_mut().for_each(|cell| *cell = *cell + Cell::from_array(slide));
            self.occupy(piece);
        }
        true
    }
}
