//! Gives each cell, and each piece whose copies matter, its bits in a state.
//!
//! The cells come first. The copies of a piece are counted down in a field whose top bit is set
//! at the start and clears with the last copy, so to the search that bit is just one more cell.
//! A piece that is used at most once has a field of that bit alone.
//!
//! The search ends a tiling when no item is left, so nothing may fit by then. Where a spare piece
//! could still lie on optional cells alone, a *gap* of one cell is added as a last piece, and every
//! cell must be covered. Gaps are also added to a tight packing, since they soon run out.

use super::super::exact_cover::{ExactCover, Supply};

/// Where everything lies in a state.
pub(super) struct Layout {
    pub bit_count: usize,
    /// For each piece, and then for the gap if there is one.
    pub counters: Vec<CopyCounter>,
    pub has_gaps: bool,
    /// No tiling has more placements and gaps than this.
    pub depth: usize,
}

/// The fields that count the copies of one piece.
pub(super) struct CopyCounter {
    /// The copies that may still be laid.
    pub left: Option<Field>,
    /// The copies that must still be laid. It is `left` itself if the two are equal.
    pub owed: Option<Field>,
    /// Whether every tiling has exactly one copy.
    pub is_single: bool,
}

/// A number within one word, whose top bit is set until 1 has been subtracted `copies` times.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub low_bit: usize,
    pub top_bit: usize,
    pub copies: u32,
}

impl Field {
    /// Its first value, in its place in its word.
    pub fn start(self) -> u64 {
        ((1 << (self.top_bit - self.low_bit)) + u64::from(self.copies) - 1) << (self.low_bit % 64)
    }
}

impl Layout {
    pub fn of(problem: &ExactCover<'_>) -> Self {
        let cells = u64::from(problem.board.cell_count());
        let required = problem.board.required_count() as u64;
        let slack = cells.saturating_sub(problem.area_owed());
        let tightened = |&supply: &Supply| {
            let most = supply.most.min(supply.least + (slack / u64::from(supply.area)) as u32);
            Supply { most, is_limited: supply.is_limited || most < supply.most, ..supply }
        };
        let mut supplies: Vec<Supply> = problem.supplies.iter().map(tightened).collect();
        let optional = cells - required;
        let is_tight = slack < optional && slack * 4 <= cells;
        let has_gaps = is_tight || has_spare_on_optional_cells(problem, &supplies);
        if has_gaps {
            let most = slack.min(optional) as u32;
            supplies.push(Supply {
                area: 1,
                largest_area: 1,
                least: 0,
                most,
                is_limited: slack < optional,
            });
        }
        let copies: u64 = supplies.iter().map(|supply| u64::from(supply.most)).sum();
        let smallest = supplies.iter().map(|supply| u64::from(supply.area)).min().unwrap_or(1);
        let depth = copies.min(cells / smallest) as usize;
        let mut layout = Self { bit_count: cells as usize, counters: Vec::new(), has_gaps, depth };
        let greatest_area = greatest_area(&supplies);
        for supply in supplies {
            let area = u64::from(supply.largest_area);
            let left_by_others =
                required.saturating_sub(greatest_area - u64::from(supply.most) * area);
            layout.add_counter(supply, left_by_others.div_ceil(area));
        }
        layout
    }

    /// Any cover of the required cells has at least `forced_copies` of the piece.
    fn add_counter(&mut self, supply: Supply, forced_copies: u64) {
        let Supply { least, most, is_limited, .. } = supply;
        let is_single = is_single(supply);
        let is_counted = is_single || is_limited || u64::from(least) > forced_copies;
        let left = is_counted.then(|| self.add_field(most, most));
        let owed = match least {
            0 => None,
            _ if least == most => left,
            _ => is_counted.then(|| self.add_field(least, most.max(least))),
        };
        self.counters.push(CopyCounter { left, owed, is_single });
    }

    fn add_field(&mut self, copies: u32, most_subtracted: u32) -> Field {
        let width = most_subtracted.next_power_of_two().ilog2() as usize + 1;
        if self.bit_count % 64 + width > 64 {
            self.bit_count = self.bit_count.next_multiple_of(64);
        }
        self.bit_count += width;
        Field { low_bit: self.bit_count - width, top_bit: self.bit_count - 1, copies }
    }
}

fn is_single(supply: Supply) -> bool {
    (supply.least, supply.most) == (1, 1)
}

fn greatest_area(supplies: &[Supply]) -> u64 {
    supplies.iter().map(|supply| u64::from(supply.most) * u64::from(supply.largest_area)).sum()
}

fn has_spare_on_optional_cells(problem: &ExactCover<'_>, supplies: &[Supply]) -> bool {
    (0..problem.placement_count()).any(|placement| {
        !is_single(supplies[problem.piece(placement) as usize])
            && !problem.cells(placement).iter().any(|&cell| problem.board.is_required(cell))
    })
}
