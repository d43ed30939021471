//! The parts of a sheet.

use crate::report::drawing::Illustration;

/// Who a sheet is for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Purpose {
    /// The spec's author.
    #[default]
    Answers,
    /// A class.
    Questions,
    /// Its teacher.
    Key,
}

/// One puzzle.
pub(crate) struct Section {
    /// May be empty.
    pub title: String,
    pub file: String,
    /// The lines of its spec.
    pub spec: Vec<String>,
    /// What was understood of it.
    pub(super) reading: String,
    /// Whether a class gets its runs in a mixed order.
    pub(super) is_mixed: bool,
    pub(super) panels: Vec<Panel>,
}

/// One run.
pub(super) struct Panel {
    /// From 1, through the whole sheet.
    pub number: usize,
    pub parameters: Vec<(String, String)>,
    /// That of its grid, if the runs may differ in it.
    pub size: Option<String>,
    /// For a class, in sentences.
    pub rules: Vec<String>,
    pub entries: Vec<PanelEntry>,
}

/// One query, or else the grid that several are about.
#[derive(Default)]
pub(super) struct PanelEntry {
    /// The query, or the question that it puts to a class. Empty for a grid.
    pub asked: String,
    /// Its value, or the space for one.
    pub answer: String,
    /// Whether an expectation failed.
    pub is_failed: bool,
    /// Why there is no solution, or how many are not drawn.
    pub notes: Vec<String>,
    pub illustration: Illustration,
}
