use std::path::Path;
use std::sync::Arc;

use super::source::{errors, placeless};
use super::{Analysis, OwnedRun, Run, Selection, Source};
use crate::check::{Program, Template, no_puzzle};
use crate::diagnostic::{Code, Diagnostic, Errors, Finding};
use crate::import::document::{self, Document};
use crate::record::Columns;
use crate::source::{Loader, NoFiles};

/// A spec that has been checked and has no error. Its clones share it, so they are cheap.
#[derive(Clone, Debug)]
pub struct Spec {
    pub(crate) program: Arc<Program>,
    warnings: Arc<[Diagnostic]>,
    pub(super) selection: Arc<Selection>,
}

impl Spec {
    /// Checks the text of a spec or a document, and lets it read no file. Diagnostics call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Errors> {
        Source::decode(name, text)?.analyse(&NoFiles, &Selection::new()).into_spec()
    }

    /// Reads and checks a spec, and the files that it names, all through the loader.
    pub fn load(path: impl AsRef<Path>, loader: &dyn Loader) -> Result<Self, Errors> {
        Source::load(path, loader)?.analyse(loader, &Selection::new()).into_spec()
    }

    /// Checks a spec with a selection, each of whose names must be one that the spec has.
    pub fn select(
        source: &Source,
        loader: &dyn Loader,
        selection: &Selection,
    ) -> Result<Self, Errors> {
        let spec = source.analyse(loader, selection).into_spec()?;
        spec.require_puzzle()?;
        selection
            .validate(std::slice::from_ref(&spec))
            .map_err(|refusal| placeless(Finding::new(Code::UnknownName, refusal.0)))?;
        Ok(spec)
    }

    /// Checks a document. Diagnostics call it `name`.
    pub fn from_document(name: &str, document: &Document) -> Result<Self, Errors> {
        Analysis::of_document(name, document, &[]).into_spec()
    }

    /// The spec as data. This fails if one document cannot say what its files do.
    pub fn to_document(&self) -> Result<Document, Errors> {
        document::from_program(&self.program).map_err(|finding| self.error(*finding))
    }

    /// What is allowed, but may not be what was meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Fails for a spec that holds only definitions, which others can use but nobody can run.
    pub fn require_puzzle(&self) -> Result<(), Errors> {
        if self.program.templates.is_empty() { Err(self.error(no_puzzle())) } else { Ok(()) }
    }

    /// The puzzles in order, or those that its [`Selection`] picks.
    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle<'_>> + Clone {
        (0..self.program.templates.len())
            .map(|index| self.puzzle(index))
            .filter(|puzzle| self.selection.picks(puzzle.name()))
    }

    /// Each puzzle in order, once for each combination of its parameters' values.
    ///
    /// A run's grids are built when the iterator reaches it.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.puzzles().flat_map(|puzzle| puzzle.runs())
    }

    /// The same as [`runs`](Self::runs), but neither the iterator nor its runs borrow anything.
    pub fn into_runs(self) -> impl Iterator<Item = OwnedRun> {
        let puzzles: Vec<_> =
            self.puzzles().map(|puzzle| (puzzle.index, puzzle.template.runs())).collect();
        let places =
            puzzles.into_iter().flat_map(|(puzzle, runs)| (0..runs).map(move |run| (puzzle, run)));
        places.map(move |(puzzle, run)| Run::new(self.puzzle(puzzle), run).into_owned())
    }

    pub(super) fn new(program: Program, warnings: Vec<Diagnostic>, selection: Selection) -> Self {
        Self { program: program.into(), warnings: warnings.into(), selection: selection.into() }
    }

    pub(super) fn puzzle(&self, index: usize) -> Puzzle<'_> {
        Puzzle { spec: self, template: &self.program.templates[index], index }
    }

    fn error(&self, finding: Finding) -> Errors {
        errors(vec![finding], &self.program.sources)
    }
}

impl Columns {
    /// With a column for each parameter of the puzzles that these specs run.
    pub fn of(specs: &[Spec]) -> Self {
        let puzzles = specs.iter().flat_map(Spec::puzzles);
        Self::new(puzzles.flat_map(|puzzle| puzzle.template.parameters(0)).map(|(name, _)| name))
    }
}

/// One puzzle of a spec, with its parameters still open.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    pub(super) spec: &'a Spec,
    pub(super) template: &'a Template,
    /// Its place among all the spec's templates.
    pub(super) index: usize,
}

impl<'a> Puzzle<'a> {
    /// Its name, or its kind and place in the file if it has none.
    pub fn name(&self) -> &'a str {
        &self.template.name
    }

    /// `fold`, `tile` or `spread`.
    pub fn kind(&self) -> &'static str {
        self.template.kind.name()
    }

    /// One run for each combination of its parameters' values, built when it is reached.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = Run<'a>> + use<'a> {
        let puzzle = *self;
        (0..self.template.runs()).map(move |index| Run::new(puzzle, index))
    }
}
