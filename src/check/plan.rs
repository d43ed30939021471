//! One run: first as a plan, which is cheap, and then built.

use std::sync::Arc;

use super::expect::Expectation;
use crate::geometry::Cell;
use crate::model::Puzzle;
use crate::picture::Reading;
use crate::source::{Sources, Span};
use crate::syntax::Form;

/// A run that has been checked, but whose grids are not built yet.
pub(super) struct Plan {
    pub puzzle: Box<dyn FnOnce() -> Puzzle>,
    pub questions: Vec<Question>,
    pub places: Places,
}

impl Plan {
    pub fn build(self) -> Bound {
        Bound { puzzle: (self.puzzle)(), questions: self.questions, places: self.places }
    }
}

/// The last arm of a kind's match on its forms, which those of other kinds never reach.
pub(super) fn unplanned(form: Form) -> ! {
    unreachable!("the table of forms allows `{}` in a kind that does not plan it", form.words())
}

/// A run's model and queries, and where its spec wrote them.
#[derive(Debug)]
pub(crate) struct Bound {
    pub puzzle: Puzzle,
    /// One for each of the puzzle's queries.
    pub questions: Vec<Question>,
    pub places: Places,
}

/// What the spec says about one query.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// In its standard spelling, with the run's values.
    pub text: String,
    /// The same with its parameter left open.
    pub written: String,
    pub span: Span,
    pub expectation: Option<Expectation>,
}

/// Where the parts of a model are written.
#[derive(Debug, Default)]
pub(crate) struct Places {
    pub grid: Option<Span>,
    pub picture: Option<Arc<Reading>>,
    pub pieces: Arc<[Span]>,
    pub targets: Vec<Span>,
    pub choose: Option<Span>,
}

impl Places {
    /// Where a cell is drawn, unless the grid is only a size.
    pub fn cell(&self, cell: Cell, sources: &Sources) -> Option<Span> {
        self.picture.as_ref()?.span_of(sources, cell)
    }
}
