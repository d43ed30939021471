//! Forward checking for *islands*: an option is not worth laying if it cuts off fewer bare cells
//! than any piece has.
//!
//! Say that an option fits, and that k of its cells touch a bare cell of its *rim*. That cell is cut
//! off if it has no more than k bare neighbours. A *leaf*, which is a bare cell with only one, is no
//! way out and need not be counted. So a few vectors for each cell tell for all the options, and in
//! all the states of a batch, where they would leave an island of up to three cells.

use super::super::board::Board;
use super::super::exact_cover::ExactCover;
use super::MOST_CELLS;
use super::fits::Fits;
use super::lanes::{Lanes, Vector};
use super::rows::{RowLists, unrolled};
use super::state::with_bits;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;

/// The largest k. Each cell has a row for each k from 1.
const MOST_TOUCHING: usize = 3;
const LARGEST_ISLAND: u32 = 3;
const MOST_NEIGHBOURS: usize = 12;
/// No more cells of a rim are looked at.
const LONGEST_RIM: usize = 12;

pub(super) struct Islands {
    /// Of each cell.
    neighbours: SparseRows,
    /// Whether a cell with its leaves is too small for any piece, and not only a cell alone.
    discounts_leaves: bool,
    /// For each option, the row of each cell of its rim.
    rims: RowLists,
}

impl Islands {
    /// The most memory that it takes.
    pub fn bytes(options: usize) -> usize {
        let cells = MOST_CELLS as usize;
        RowLists::bytes(options, LONGEST_RIM)
            + SparseRows::bytes_for(cells, cells * MOST_NEIGHBOURS)
    }

    /// The rows of room that a batch needs for so many cells.
    pub fn rows(cells: usize) -> usize {
        (MOST_TOUCHING + 1) * cells + 1
    }

    /// For a problem whose only options are its placements, if an island could not be covered.
    pub fn of(problem: &ExactCover<'_>, pace: &mut Pace<'_>) -> Result<Option<Self>, Stop> {
        let (board, cells) = (&problem.board, problem.board.cell_count());
        let pieces = problem.supplies.iter().zip(problem.model.pieces());
        let in_play = pieces.filter(|(supply, _)| supply.most > 0);
        let smallest = in_play.clone().map(|(supply, _)| supply.area).min().unwrap_or(0);
        let suits = problem.is_on_cells
            && cells <= MOST_CELLS
            && smallest > 1
            && board.required_cells().next().is_some()
            && in_play.clone().all(|(_, piece)| piece.shape.is_connected());
        if !suits {
            return Ok(None);
        }
        let mut neighbours = SparseRows::default();
        for cell in 0..cells {
            let around = board.lattice.neighbours(board.cell(cell));
            neighbours.push(around.filter_map(|next| board.number(next)));
        }
        let (options, touching) = (problem.placement_count(), Touching::new(board, &neighbours));
        // The mean of a sample, cut down to a width that unrolls.
        let (sample, mut rim) = ((0..options).step_by(options as usize / 64 + 1), Vec::new());
        sample.clone().for_each(|option| touching.add_rim(problem.cells(option), &mut rim));
        let width = (rim.len() / sample.len().max(1) / 4 * 4).clamp(4, LONGEST_RIM);
        let mut rims =
            RowLists::with_capacity(options as usize, width, cells as usize * MOST_TOUCHING);
        for option in 0..options {
            pace.step(4 * problem.cells(option).len())?;
            rim.clear();
            touching.add_rim(problem.cells(option), &mut rim);
            rims.push(&rim);
        }
        Ok(Some(Self { neighbours, discounts_leaves: smallest > LARGEST_ISLAND, rims }))
    }

    /// Takes from each option the states in which it leaves an island.
    #[inline(always)]
    pub fn avoid<V: Vector>(&self, bare: &[Lanes], room: &mut [Lanes], fits: &mut Fits) {
        let (cut_off, ways_out) = room.split_at_mut(self.rims.padding + 1);
        self.find::<V>(bare, ways_out, cut_off);
        unrolled!(width = self.rims.width, [4, 8, 12], {
            let cut_off = self.rims.reading(cut_off, width);
            fits.retain(
                #[inline(always)]
                |option, fitted: V| fitted.without(cut_off.any(option)),
            );
        });
    }

    /// Fills each cell's row for each k with the states in which k neighbours cut it off.
    #[inline(always)]
    fn find<V: Vector>(&self, bare: &[Lanes], ways_out: &mut [Lanes], cut_off: &mut [Lanes]) {
        let none = V::splat(0);
        let rows = cut_off.as_chunks_mut::<MOST_TOUCHING>().0;
        for (cell, around) in self.neighbours.iter().enumerate() {
            let (is_bare, [mut one, mut two, mut three, mut four]) =
                (V::load(&bare[cell]), [none; 4]);
            if is_bare.any() {
                for &next in around {
                    let next = V::load(&bare[next as usize]);
                    four = four | three & next;
                    three = three | two & next;
                    two = two | one & next;
                    one = one | next;
                }
            }
            ways_out[cell] = if self.discounts_leaves { is_bare & two } else { is_bare }.store();
            rows[cell][2] = is_bare.without(four).store();
        }
        for (around, rows) in self.neighbours.iter().zip(rows) {
            let (has_few, [mut one, mut two, mut three]) = (V::load(&rows[2]), [none; 3]);
            if has_few.any() {
                for &next in around {
                    let next = V::load(&ways_out[next as usize]);
                    three = three | two & next;
                    two = two | one & next;
                    one = one | next;
                }
            }
            (rows[0], rows[1]) = (has_few.without(two).store(), has_few.without(three).store());
        }
    }
}

type Cells = [u64; MOST_CELLS as usize / 64];

/// Which cells touch, as sets.
struct Touching {
    around: Vec<Cells>,
    required: Cells,
    /// Those with fewer neighbours than some other has.
    outer: Cells,
    words: usize,
}

impl Touching {
    fn new(board: &Board<'_>, neighbours: &SparseRows) -> Self {
        let most = neighbours.iter().map(<[u32]>::len).max();
        let (mut around, mut required, mut outer) =
            (Vec::new(), Cells::default(), Cells::default());
        for (cell, next) in neighbours.iter().enumerate() {
            around.push(with_bits(next.iter().map(|&next| next as usize)));
            required[cell / 64] |= u64::from(board.is_required(cell as u32)) << (cell % 64);
            outer[cell / 64] |= u64::from(Some(next.len()) < most) << (cell % 64);
        }
        Self { around, required, outer, words: neighbours.len().div_ceil(64) }
    }

    /// Adds the rows of the required cells around these, the likeliest to be cut off first.
    fn add_rim(&self, cells: &[u32], rim: &mut Vec<u32>) {
        let [mut one, mut two, mut three, mut four] = [Cells::default(); 4];
        let mut outside = self.required;
        for &cell in cells {
            outside[cell as usize / 64] &= !(1 << (cell % 64));
            for (word, &next) in self.around[cell as usize].iter().enumerate() {
                four[word] |= three[word] & next;
                three[word] |= two[word] & next;
                two[word] |= one[word] & next;
                one[word] |= next;
            }
        }
        let (outer, inner) = (self.outer, self.outer.map(|word| !word));
        let all = [!0; _];
        let classes = [
            (3, &three, &four, &all),
            (2, &two, &three, &all),
            (1, &one, &two, &outer),
            (1, &one, &two, &inner),
        ];
        for (count, enough, too_many, among) in classes {
            for word in 0..self.words {
                let mut class = outside[word] & enough[word] & !too_many[word] & among[word];
                while class != 0 {
                    let cell = 64 * word as u32 + class.trailing_zeros();
                    rim.push(cell * MOST_TOUCHING as u32 + count - 1);
                    class &= class - 1;
                }
            }
        }
    }
}
