use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::figure::Figure;
use super::index::Index;
use super::palette::Palette;
use super::piece_list::PieceList;
use crate::model::tile::Motion;
use crate::model::tile::catalog::Set;
use crate::picture::{Dialect, Origin, Reading};
use crate::source::{Sources, Span};

/// Checking may take so many steps, and a few more for each byte. A step is about one cell's work.
pub(super) const BUDGET: usize = 150_000_000;
/// The budget is for so many runs, and each further one brings its own share.
pub(super) const RUNS_IN_BUDGET: usize = 100_000;
const BUDGET_PER_BYTE: usize = 4;

/// What is worked out once, however many runs need it, in any kind of puzzle.
#[derive(Debug, Default)]
pub(super) struct Cache {
    pub index: Index,
    pub readings: FxHashMap<Origin, Arc<Reading>>,
    /// The pictures that have been searched for signs of a misreading, each with its puzzle's `grid`.
    pub reviewed: FxHashSet<(Origin, Span)>,
    /// The pictures of squares that have been held against the other lattices.
    pub doubted: FxHashSet<Origin>,
    pub palette: Palette,
    /// How the picture at each place was last read.
    pub dialects: FxHashMap<Span, Dialect>,
    pub figures: FxHashMap<Origin, Option<Figure>>,
    /// What each defined piece and set holds, unless it has a mistake.
    pub defined_pieces: Vec<Option<Arc<PieceList>>>,
    /// Those with too many pieces have none.
    pub built_in_sets: FxHashMap<(Set, Motion), Option<Arc<PieceList>>>,
    pub steps_left: usize,
    pub runs_checked: usize,
}

impl Cache {
    pub fn with_budget_for(sources: &Sources) -> Self {
        Self { steps_left: BUDGET + BUDGET_PER_BYTE * sources.total_bytes(), ..Self::default() }
    }

    pub fn lift_budget(&mut self) {
        self.steps_left = usize::MAX;
    }
}
