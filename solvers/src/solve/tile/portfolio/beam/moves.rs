//! Scores the placements on a position's first bare cell.
//!
//! Most of the work is on a *window* of the 128 cells from that one on. A placement that reaches
//! further is checked cell by cell, but only if its score is good enough.

use fastrand::Rng;

use super::super::super::exact_cover::ExactCover;
use super::SIDE;
use super::level::{Candidate, Candidates, Position};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::{Context, Reservation};

/// A hollow of more cells than this is not looked into.
const LARGEST_HOLLOW: usize = 12;

pub(super) struct Moves<'a> {
    problem: &'a ExactCover<'a>,
    neighbours: SparseRows,
    /// For each cell that has been a first bare one, its placements, by piece.
    tables: Vec<Option<Table>>,
    /// Random numbers for the cells, and then for the pieces, whose sum is a position's hash.
    keys: Vec<u64>,
    /// For each cell, the last flood that came to it.
    marks: Vec<u64>,
    floods: u64,
    flooded: Vec<u32>,
    bytes: usize,
    memory: Reservation<'a>,
}

struct Table {
    /// Each piece, with the end of its moves.
    pieces: Vec<(u32, u32)>,
    /// For each move, its cells in the window.
    cells: Vec<u128>,
    rims: Vec<Rim>,
}

struct Rim {
    /// The cells of the window that touch the placement at least once, and at least twice.
    touching: [u128; 2],
    /// What it adds to the open boundary, if all of those are bare.
    sides: i32,
}

impl<'a> Moves<'a> {
    pub fn new(
        problem: &'a ExactCover<'a>,
        rng: &mut Rng,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let (board, lattice) = (&problem.board, problem.model.lattice());
        let cells = board.cell_count() as usize;
        let bytes = cells * (size_of::<Option<Table>>() + 48);
        let (memory, mut pace) = (context.reserve(bytes)?, Pace::new(context));
        let mut neighbours = SparseRows::default();
        for cell in 0..board.cell_count() {
            pace.step(8)?;
            neighbours
                .push(lattice.neighbours(board.cell(cell)).filter_map(|next| board.number(next)));
        }
        let mut moves = Self {
            problem,
            neighbours,
            tables: (0..cells).map(|_| None).collect(),
            keys: vec![0; cells + problem.supplies.len()],
            marks: vec![0; cells],
            floods: 0,
            flooded: Vec::new(),
            bytes,
            memory,
        };
        moves.reseed(rng);
        Ok(moves)
    }

    /// Changes the hashes, and so the order among equal scores.
    pub fn reseed(&mut self, rng: &mut Rng) {
        self.keys.fill_with(|| rng.u64(..));
    }

    /// Adds the position's candidates, and gives the steps that it took.
    pub fn expand(
        &mut self,
        position: Position<'_>,
        worths: &[i32],
        candidates: &mut Candidates,
    ) -> Result<usize, Stop> {
        let (problem, first) = (self.problem, position.summary.first_bare);
        if first == problem.board.cell_count() {
            return Ok(1);
        }
        let mut steps = worths.len();
        let table = match self.tables[first as usize].take() {
            Some(table) => table,
            None => self.new_table(first, &mut steps)?,
        };
        let areas = problem.supplies.iter().zip(position.left).filter(|&(_, &left)| left > 0);
        let smallest =
            areas.map(|(supply, _)| supply.area as usize).min().unwrap_or(0).min(LARGEST_HOLLOW);
        let (window, mut start) = (window(position.covered, first as usize), 0);
        for &(piece, end) in &table.pieces {
            let (piece, ranks) =
                (piece as usize, std::mem::replace(&mut start, end) as usize..end as usize);
            let is_affordable =
                || position.summary.spare_area >= problem.supplies[piece].area.into();
            if position.left[piece] == 0 || !(position.owes(piece, problem) || is_affordable()) {
                continue;
            }
            steps += 2 * ranks.len();
            let base = position.summary.score + worths[piece];
            for rank in ranks.filter(|&rank| table.cells[rank] & window == 0) {
                let Rim { touching, sides } = &table.rims[rank];
                let contacts =
                    (touching[0] & window).count_ones() + (touching[1] & window).count_ones();
                let score = base - SIDE * (sides - 2 * contacts as i32);
                if score > candidates.threshold {
                    let placement = problem.starting_at(first).start + rank as u32;
                    steps += 64;
                    if self.leaves_no_hollow(position, placement, smallest) {
                        let keys =
                            problem.cells(placement).iter().map(|&cell| self.keys[cell as usize]);
                        let hash = keys
                            .chain([self.keys[self.marks.len() + piece]])
                            .fold(position.summary.hash, u64::wrapping_add);
                        candidates.push(Candidate {
                            score,
                            hash,
                            parent: position.number,
                            placement,
                        });
                    }
                }
            }
        }
        self.tables[first as usize] = Some(table);
        Ok(steps)
    }

    /// Whether the placement fits, and shuts in no fewer cells than `smallest`.
    fn leaves_no_hollow(
        &mut self,
        position: Position<'_>,
        placement: u32,
        smallest: usize,
    ) -> bool {
        let is_covered = |cell: u32| position.covered[cell as usize / 64] >> (cell % 64) & 1 == 1;
        let cells = self.problem.cells(placement);
        if cells.iter().any(|&cell| is_covered(cell)) {
            return false;
        }
        self.floods += 1;
        let own = self.floods;
        cells.iter().for_each(|&cell| self.marks[cell as usize] = own);
        for &start in cells.iter().flat_map(|&cell| &self.neighbours[cell]) {
            if is_covered(start) || self.marks[start as usize] >= own {
                continue;
            }
            self.floods += 1;
            self.marks[start as usize] = self.floods;
            self.flooded.clear();
            self.flooded.push(start);
            let mut done = 0;
            'flood: while self.flooded.len() < smallest {
                let Some(&cell) = self.flooded.get(done) else { return false };
                done += 1;
                for &next in self.neighbours[cell].iter().filter(|&&next| !is_covered(next)) {
                    let mark = self.marks[next as usize];
                    if mark < own {
                        self.marks[next as usize] = self.floods;
                        self.flooded.push(next);
                    } else if mark != own && mark != self.floods {
                        // An earlier flood found room enough here.
                        break 'flood;
                    }
                }
            }
        }
        true
    }

    fn new_table(&mut self, first: u32, steps: &mut usize) -> Result<Table, Stop> {
        let (problem, placements) = (self.problem, self.problem.starting_at(first));
        self.bytes +=
            placements.len() * (size_of::<u128>() + size_of::<Rim>() + size_of::<(u32, u32)>());
        self.memory.resize(self.bytes)?;
        let bit = |cell: u32| 1_u128.unbounded_shl(cell - first);
        let (cells, rims) =
            (Vec::with_capacity(placements.len()), Vec::with_capacity(placements.len()));
        let mut table = Table { pieces: Vec::new(), cells, rims };
        for (placement, end) in placements.zip(1..) {
            let (cells, piece) = (problem.cells(placement), problem.piece(placement));
            self.floods += 1;
            cells.iter().for_each(|&cell| self.marks[cell as usize] = self.floods);
            let mut rim = Rim { touching: [0; 2], sides: 0 };
            for &next in cells.iter().flat_map(|&cell| &self.neighbours[cell]) {
                if next < first {
                    rim.sides -= 1;
                } else if self.marks[next as usize] != self.floods {
                    rim.sides += 1;
                    rim.touching = [
                        rim.touching[0] | bit(next),
                        rim.touching[1] | rim.touching[0] & bit(next),
                    ];
                }
            }
            table.cells.push(cells.iter().fold(0, |mask, &cell| mask | bit(cell)));
            table.rims.push(rim);
            table.pieces.pop_if(|&mut (last, _)| last == piece);
            table.pieces.push((piece, end));
            *steps += 8 * cells.len();
        }
        Ok(table)
    }
}

/// The 128 bits from this one on.
fn window(words: &[u64], first: usize) -> u128 {
    let [low, middle, high] = [0, 1, 2].map(|offset| u128::from(words[first / 64 + offset]));
    (low | middle << 64) >> (first % 64) | high.unbounded_shl(128 - first as u32 % 64)
}
