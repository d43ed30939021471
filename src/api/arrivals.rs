use std::sync::Arc;

use crate::check::Bound;
use crate::model::{Puzzle, spread};
use crate::record;
use crate::report::records;

/// When a spread reaches each cell, and from which source. It outlives its
/// [`Solution`](super::Solution), and its clones share the map.
///
/// Cells come layer by layer and row by row, walls included.
#[derive(Clone, Debug)]
pub struct Arrivals {
    pub(super) run: Arc<Bound>,
    pub(super) solution: spread::Solution,
}

impl Arrivals {
    /// The tick of a wall, and of a cell that is never reached.
    pub const NEVER: u64 = spread::NEVER;
    /// The nearest source of such a cell.
    pub const NO_SOURCE: u32 = spread::NO_SOURCE;

    /// The grid's rows, columns and layers.
    pub fn size(&self) -> [usize; 3] {
        self.solution.ticks.size().to_array()
    }

    /// The ticks are in units of this decimal place: with 2, the tick 150 is the time 1.5.
    pub fn places(&self) -> u32 {
        self.model().tick_places()
    }

    /// Each cell's tick, or [`NEVER`](Self::NEVER).
    pub fn ticks(&self) -> impl ExactSizeIterator<Item = u64> {
        let ticks = &*self.solution.ticks;
        (0..ticks.size().volume()).map(|index| ticks.at(index))
    }

    /// The fixed and the chosen sources together, in reading order.
    pub fn sources(&self) -> Vec<record::Cell> {
        records::cells(&self.model().sources(&self.solution.choice))
    }

    /// For each cell, the place among the [`sources`](Self::sources) of the one that reaches it,
    /// or [`NO_SOURCE`](Self::NO_SOURCE). Of equals it is the first. Each call goes over the map.
    pub fn nearest(&self) -> Vec<u32> {
        self.model().nearest(&self.solution).into_values()
    }

    fn model(&self) -> &spread::Model {
        match &self.run.puzzle {
            Puzzle::Spread(model, _) => model,
            _ => unreachable!("only a spread has such a solution"),
        }
    }
}
