//! The solutions of one query that get a picture.

use crate::model::{Solution, Task};
use crate::report::pictures::{has_cards, weight};

const MOST_SOLUTIONS: usize = 60;
/// Each card of a worksheet is a question of its own.
const MOST_CARDS: usize = 500;
const MOST_CELLS: usize = 100_000;
/// About what it takes to keep and to draw a cell of a solution.
const BYTES_PER_CELL: usize = 32;

pub(crate) const NO_MEMORY: &str = "a picture would pass the memory ceiling";

/// The first solutions of a query, and a count of them all.
pub(crate) struct Kept {
    solutions: Vec<Solution>,
    cells: usize,
    pub offered: u64,
    most: usize,
    /// The ceiling, in bytes.
    memory: usize,
    is_out_of_memory: bool,
}

/// Whether so many cells can be drawn within a ceiling in bytes.
pub(crate) fn fits_in(memory: usize, cells: usize) -> bool {
    cells.saturating_mul(BYTES_PER_CELL) <= memory
}

impl Kept {
    pub fn new(task: Task<'_>, is_for_class: bool, memory: usize) -> Self {
        let most = if is_for_class && has_cards(task) { MOST_CARDS } else { MOST_SOLUTIONS };
        Self { solutions: Vec::new(), cells: 0, offered: 0, most, memory, is_out_of_memory: false }
    }

    pub fn offer(&mut self, task: Task<'_>, solution: &Solution) {
        self.offered += 1;
        if self.solutions.len() == self.most || self.cells >= MOST_CELLS {
            return;
        }
        let cells = self.cells + weight(task, Some(solution));
        self.is_out_of_memory |= !fits_in(self.memory, cells);
        if !self.is_out_of_memory {
            self.cells = cells;
            self.solutions.push(solution.clone());
        }
    }

    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// Says that not all are drawn, if that is so.
    pub fn shortfall(&self, was_stopped: bool) -> Option<String> {
        let (drawn, all) = (self.solutions.len(), self.offered);
        let all = match was_stopped {
            true => format!("the {all} solutions that were found before it stopped"),
            false => format!("{all} solutions"),
        };
        let cap = match drawn {
            0 => NO_MEMORY,
            _ if self.is_out_of_memory => "more would pass the memory ceiling",
            _ if drawn == self.most => "one query gets no more",
            _ => "one query gets no more of this size",
        };
        ((drawn as u64) < self.offered).then(|| match drawn {
            0 => cap.into(),
            _ => format!("showing the first {drawn} of {all}; {cap}"),
        })
    }
}
