//! Answers as text.

use std::fmt;

use anstyle::Style;

use super::id::PuzzleId;
use super::summary::Summary;
use super::{Answer, Run, Solution};
use crate::record;
use crate::report::text::{self, Paint, Table, Understood};
use crate::source::FileId;
use crate::syntax::ast::Ask;
use crate::words::printable;

/// The margin of a drawing.
const MARGIN: &str = "    ";

/// A query's drawings wait for its value only while they take fewer bytes than this.
const MOST_HELD: usize = 1 << 16;

/// The text that `puzzlespec run` prints: a block for each run, or a table for a sweep.
///
/// A [`Runner`](super::Runner::transcript) writes it, or you can take the steps yourself. Each
/// returns the text to print next, which may be empty.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use puzzlespec::{Options, Paint, Spec, Transcript};
///
/// let spec = Spec::parse("strips", "tile for n in 3..4 { grid 2 x $n; pieces any domino; count }")?;
/// let (mut transcript, mut text) = (Transcript::new(Paint::Plain), String::new());
/// for run in spec.runs() {
///     text += &transcript.begin_run(&run);
///     for query in run.queries() {
///         let answer = query.solve_each(&Options::new(), |solution| {
///             text += &transcript.solution(solution);
///             ControlFlow::Continue(())
///         });
///         text += &transcript.answer(&answer);
///     }
///     transcript.end_run();
/// }
/// text += &transcript.take_rows();
/// assert!(text.ends_with("  n  grid   count\n  3  2 x 3  3\n  4  2 x 4  5\n"));
/// # Ok::<(), puzzlespec::Errors>(())
/// ```
pub struct Transcript {
    paint: Paint,
    puzzle: Option<PuzzleId>,
    /// Present while the runs of a sweep are its rows.
    table: Option<Table>,
    row: Vec<String>,
    summary: Option<Summary>,
    /// The drawing of the run's latest solution.
    latest: String,
    /// The queries of the run in hand.
    queries: Vec<String>,
    /// Drawings that wait for their query's value, and the index of that query.
    held: (String, usize),
    /// Whether the query in hand has so many drawings, or so slow, that they wait no longer.
    is_streaming: bool,
    columns: usize,
    /// The file of the latest run, if files are named.
    file: Option<String>,
}

impl Transcript {
    /// One that has printed nothing.
    pub fn new(paint: Paint) -> Self {
        Self {
            paint,
            puzzle: None,
            table: None,
            row: Vec::new(),
            summary: None,
            latest: String::new(),
            queries: Vec::new(),
            held: Default::default(),
            is_streaming: false,
            columns: usize::MAX,
            file: None,
        }
    }

    /// The same for a terminal of so many columns, and perhaps with each file's name above its puzzles.
    pub(super) fn laid_out(self, columns: usize, names_files: bool) -> Self {
        let (columns, file) = (columns.saturating_sub(MARGIN.len()), names_files.then(String::new));
        Self { columns, file, ..self }
    }

    /// The run's heading, unless it is a further row of a table.
    ///
    /// If the run is of another puzzle, the rows that were not yet taken come first.
    #[must_use]
    pub fn begin_run(&mut self, run: &Run<'_>) -> String {
        self.latest.clear();
        self.queries = run.queries().map(|query| printable(query.text()).into()).collect();
        self.row = run.values().map(|(_, value)| printable(&value).into()).collect();
        self.row.extend(run.swept_size());
        let puzzle = PuzzleId::of(run);
        let is_same_puzzle = self.puzzle.as_ref() == Some(&puzzle);
        let rows = if is_same_puzzle { String::new() } else { self.take_rows() };
        if !is_same_puzzle {
            self.summary = Summary::new(run);
        }
        self.summary.iter_mut().for_each(|summary| summary.begin_run(run));
        if self.is_table() && is_same_puzzle {
            return String::new();
        }
        let gap = if self.puzzle.replace(puzzle).is_some() { "\n" } else { "" };
        self.table = empty_table(run);
        let parameters = run.values().filter(|_| !self.is_table());
        let title = text::title(run.kind(), run.puzzle(), parameters);
        let Understood { mut facts, drawing } = text::understood(&run.bound.puzzle);
        if self.is_table() {
            facts[0] += &format!(" (for {})", run.settings().join(", "));
        }
        let drawing =
            if text::fits(&drawing, self.columns) { drawing.join("\n") } else { String::new() };
        let reading = indented(&facts.join("\n"), "  ") + &indented(&drawing, MARGIN);
        let end = if self.is_table() { "\n" } else { "" };
        let (file, title) = (self.file_heading(run), self.paint.apply(Style::new().bold(), &title));
        format!("{rows}{gap}{file}{title}\n{reading}{end}")
    }

    fn file_heading(&mut self, run: &Run<'_>) -> String {
        let name = printable(run.program().sources.name(FileId::MAIN));
        let Some(file) = self.file.as_mut().filter(|file| **file != name) else {
            return String::new();
        };
        *file = name.into();
        format!("{}\n\n", self.paint.apply(Style::new().underline(), &format!("== {file} ==")))
    }

    /// Whether the run in hand is a row of a table, which shows values and no solutions.
    pub(super) fn is_table(&self) -> bool {
        self.table.is_some()
    }

    /// Keeps the drawing of a solution, to follow its query's value. Those of a long list are given
    /// as they come.
    #[must_use]
    pub fn solution(&mut self, solution: &Solution<'_>) -> String {
        if self.is_table() {
            return String::new();
        }
        let drawing = solution.text_within(self.paint, self.columns);
        if text::skips_repeats(solution.task) && self.latest.starts_with(&drawing) {
            return String::new();
        }
        self.latest = drawing;
        self.held.0 += &set_off(&self.latest);
        self.held.1 = solution.origin.index;
        match self.is_streaming || self.held.0.len() > MOST_HELD {
            true => self.take_drawings(),
            false => String::new(),
        }
    }

    /// The drawings that wait for the value of a list, which will then close it.
    pub(super) fn take_drawings(&mut self) -> String {
        let query = self.queries.get(self.held.1).filter(|query| query.starts_with("list"));
        let Some(query) = query.filter(|_| !self.held.0.is_empty()) else { return String::new() };
        let drawings = std::mem::take(&mut self.held.0);
        match std::mem::replace(&mut self.is_streaming, true) {
            true => drawings,
            false => format!("\n  {query}, as they are found:\n{drawings}"),
        }
    }

    /// The query and its value, above its drawings or that of its reason. Its diagnostics are not
    /// included.
    #[must_use]
    pub fn answer(&mut self, answer: &Answer) -> String {
        let record = answer.record();
        self.summary.iter_mut().for_each(|summary| summary.add(answer));
        if self.is_table() {
            let note = answer.symmetries.map(|it| format!(" {}", text::symmetries_in_short(it)));
            self.row.push(record.verdict(Paint::Plain) + &note.unwrap_or_default());
            return String::new();
        }
        self.is_streaming = false;
        let proof = answer.explanation.as_ref().and_then(|it| text::proof(it, self.columns));
        let drawings =
            std::mem::take(&mut self.held.0) + &proof.as_deref().map(set_off).unwrap_or_default();
        let notes = answer.symmetries.map(text::symmetries).into_iter().chain(text::advice(record));
        let note =
            |note: String| format!("{MARGIN}{}\n", self.paint.apply(Style::new().dimmed(), &note));
        let (query, verdict) = (printable(&record.query), record.verdict(self.paint));
        format!("\n  {query}: {verdict}\n{}{drawings}", String::from_iter(notes.map(note)))
    }

    /// Finishes the run's row, if it is one.
    pub fn end_run(&mut self) {
        self.summary.iter_mut().for_each(Summary::end_run);
        if let Some(table) = &mut self.table {
            table.add(std::mem::take(&mut self.row));
        }
    }

    /// The finished rows that were not yet taken. Rows that are taken together line up.
    ///
    /// After the last run of a long sweep, a line that sums up each query follows them.
    #[must_use]
    pub fn take_rows(&mut self) -> String {
        let rows = self.table.as_mut().map(Table::take_lines).unwrap_or_default();
        let summary = self.summary.take_if(|summary| summary.is_complete());
        let lines = summary.map(|summary| summary.lines()).unwrap_or_default();
        indented(&format!("{rows}{}{lines}", if lines.is_empty() { "" } else { "\n" }), "  ")
    }
}

impl fmt::Debug for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transcript").finish_non_exhaustive()
    }
}

/// A table with only its heading, if the run is one of a sweep that lists nothing.
fn empty_table(run: &Run<'_>) -> Option<Table> {
    let template = run.template();
    if template.runs() == 1 || template.asks(&run.program().files).any(Ask::is_list) {
        return None;
    }
    let mut table = Table::default();
    let parameters = run.values().map(|(name, _)| printable(name).into());
    table.add(
        parameters
            .chain(run.swept_size().map(|_| "grid".into()))
            .chain(run.query_headings())
            .collect(),
    );
    Some(table)
}

fn set_off(drawing: &str) -> String {
    format!("\n{}", indented(drawing, MARGIN))
}

fn indented(lines: &str, margin: &str) -> String {
    lines.lines().flat_map(|line| [if line.is_empty() { "" } else { margin }, line, "\n"]).collect()
}

impl record::Answer {
    /// The puzzle and its parameters, such as `tile calendar, month = Oct`.
    pub fn title(&self) -> String {
        let parameters = self.parameters.iter().map(|(name, value)| (&**name, &**value));
        text::title(&self.kind, &self.puzzle, parameters)
    }

    /// The value, or what is known in its place, and how it compares with the expectation.
    pub fn verdict(&self, paint: Paint) -> String {
        text::verdict(self, paint)
    }
}
