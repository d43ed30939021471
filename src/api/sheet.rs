//! Answers as pictures.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use super::id::{PuzzleId, QueryId, RunId};
use super::{Answer, Options, Query, Run, Solution};
use crate::geometry::Cell;
use crate::model::{self, Task};
use crate::report::contents::{Contents, Kept, NO_MEMORY, Purpose, fits_in};
use crate::report::pictures::{self, CellSize, Scale, Subject};
use crate::report::{html, svg, text};
use crate::solve::{Sink, solve};
use crate::source::FileId;

/// How long the further solving for one query's pictures may take, such as folding its nets.
const FOLLOW_UP_TIME: Duration = Duration::from_secs(3);

/// The pictures of any number of answers, to be written as one SVG image or one web page.
///
/// It draws the first solutions of each query, and says so when it is too full to take more.
/// A [`Runner`](super::Runner::sheet) fills it, or you can, query by query:
///
/// ```
/// use std::ops::ControlFlow;
///
/// use puzzlespec::{Options, Sheet, Spec};
///
/// let spec = Spec::parse("strip", "tile { grid 2 x 3; pieces any domino; list }")?;
/// let mut sheet = Sheet::new();
/// for run in spec.runs() {
///     for query in run.queries() {
///         let answer = query.solve_each(&Options::new(), |solution| {
///             sheet.keep(solution);
///             ControlFlow::Continue(())
///         });
///         sheet.add(&query, &answer);
///     }
///     sheet.end_run(&run);
/// }
/// assert!(sheet.to_svg().contains("list: 3"));
/// assert_eq!(sheet.to_html().matches("<figure>").count(), 3);
/// # Ok::<(), puzzlespec::Errors>(())
/// ```
#[derive(Default)]
pub struct Sheet {
    answers: Contents,
    questions: Option<Contents>,
    limits: Options,
    /// That of the last section.
    puzzle: Option<PuzzleId>,
    /// That of the open panel.
    run: Option<RunId>,
    /// The solutions of the queries whose answers are still to come.
    kept: Vec<(QueryId, Kept)>,
    /// How many the worksheet has so far.
    cards: usize,
}

impl Sheet {
    /// An empty sheet.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty sheet that also draws each query without its answer, as a numbered worksheet.
    /// The answers get the same numbers and words, and are its key.
    #[must_use]
    pub fn with_questions(self) -> Self {
        let contents = |purpose| Contents::new(purpose, self.answers.cell_size);
        let (answers, questions) = (contents(Purpose::Key), Some(contents(Purpose::Questions)));
        Self { answers, questions, limits: self.limits, ..Self::default() }
    }

    /// Sets the printed side of a cell, from 1 to 200 mm, before anything is added.
    #[must_use]
    pub fn cell_size(mut self, millimetres: f64) -> Self {
        self.each(|contents| contents.cell_size = Some(CellSize::new(millimetres)));
        self
    }

    /// Holds the drawing of each query to the timeout, memory ceiling and cancellation of these.
    #[must_use]
    pub fn within(self, options: &Options) -> Self {
        Self { limits: options.without_observer(), ..self }
    }

    /// Keeps a solution until its query is added.
    pub fn keep(&mut self, solution: &Solution<'_>) {
        if !self.has_room() {
            return;
        }
        let known = self.kept.iter().rposition(|(query, _)| query == solution.origin);
        let index = known.unwrap_or_else(|| {
            let (is_for_class, memory) = (self.questions.is_some(), self.limits.context().memory);
            self.kept
                .push((solution.origin.clone(), Kept::new(solution.task, is_for_class, memory)));
            self.kept.len() - 1
        });
        self.kept[index].1.offer(solution.task, solution.found);
    }

    /// Draws a query's answer, with the solutions that were kept for it.
    ///
    /// The answer of another query is only written down, and gets no picture.
    pub fn add(&mut self, query: &Query<'_>, answer: &Answer) {
        let (run, task, id) = (query.run, query.task(), query.id());
        let kept = self.kept.iter().position(|(query, _)| *query == id);
        let kept =
            kept.map_or_else(|| Kept::new(task, false, 0), |index| self.kept.remove(index).1);
        if !self.has_room() {
            return self.each(Contents::leave_out);
        }
        self.enter(run);
        let subject = Subject {
            solutions: kept.solutions(),
            found: kept.offered,
            earlier_cards: self.cards,
            details: &self.solve_follow_ups(task, kept.solutions()),
            explanation: answer.explanation.as_ref(),
            name_of: &|cell| name_of(run, cell),
            scale: self.scale(run),
        };
        let (is_own, fits) = (answer.origin == id, self.can_draw(task));
        let note = match fits {
            true => kept.shortfall(answer.value().is_err()).filter(|_| is_own),
            false => Some(NO_MEMORY.into()),
        };
        let drawn = (is_own && fits).then_some((task, &subject));
        self.each(|contents| contents.add(drawn, answer.record(), note.clone()));
        if self.questions.is_some() && pictures::has_cards(task) {
            self.cards += kept.solutions().len();
        }
    }

    /// Follows a run's last answer. A run that has nothing else to show gets its bare grid.
    pub fn end_run(&mut self, run: &Run<'_>) {
        let id = RunId::of(run);
        self.kept.retain(|(query, _)| query.run != id);
        if self.run.take_if(|open| *open == id).is_some() {
            let (task, scale) = (run.bound.puzzle.task(0), self.scale(run));
            let name_of = &|cell| name_of(run, cell);
            let (solutions, found, earlier_cards, details) = Default::default();
            let bare = Subject {
                solutions,
                found,
                earlier_cards,
                details,
                explanation: None,
                name_of,
                scale,
            };
            if self.can_draw(task) {
                self.answers.fall_back_on(task, &bare);
            }
        }
    }

    /// Adds a note that the work was stopped with queries still to run.
    pub(super) fn cut_short(&mut self) {
        self.each(|contents| contents.is_cut_short = true);
    }

    /// Adds a note that the spec of this name has errors, and was not run.
    pub fn note_failure(&mut self, name: &str) {
        self.each(|contents| contents.failures.push(name.into()));
    }

    /// Whether it has no answer, and was not cut short.
    pub fn is_empty(&self) -> bool {
        self.answers.is_blank()
    }

    /// The sheet as an SVG file.
    pub fn to_svg(&self) -> String {
        svg::document(&self.answers)
    }

    /// The sheet as a web page that needs no other file and no network.
    pub fn to_html(&self) -> String {
        html::document(&self.answers)
    }

    /// The worksheet as an SVG file. It is empty unless the sheet is [`with_questions`](Self::with_questions).
    pub fn questions_to_svg(&self) -> String {
        svg::document(self.questions.as_ref().unwrap_or(&Contents::default()))
    }

    /// The same as a web page, which prints on as many pages as it needs.
    pub fn questions_to_html(&self) -> String {
        html::document(self.questions.as_ref().unwrap_or(&Contents::default()))
    }

    fn each(&mut self, change: impl FnMut(&mut Contents)) {
        [&mut self.answers].into_iter().chain(&mut self.questions).for_each(change);
    }

    /// A worksheet and its key are full together, so that they have the same numbers.
    fn has_room(&self) -> bool {
        self.answers.has_room() && self.questions.as_ref().is_none_or(Contents::has_room)
    }

    fn can_draw(&self, task: Task<'_>) -> bool {
        fits_in(self.limits.context().memory, pictures::weight(task, None))
    }

    fn scale(&self, run: &Run<'_>) -> Scale {
        let cell = self.answers.cell_size.map(CellSize::unit);
        Scale {
            cell,
            runs: run.template().runs(),
            is_for_class: self.questions.is_some(),
            least_cell: None,
        }
    }

    /// Starts the run's panel and its puzzle's section, unless they are open.
    fn enter(&mut self, run: &Run<'_>) {
        let id = RunId::of(run);
        if self.puzzle.as_ref() != Some(&id.puzzle) {
            let title = text::title(run.kind(), run.puzzle(), std::iter::empty::<(&str, &str)>());
            // A class sees only the name, and an unnamed puzzle has its title for one.
            let name = Some(run.puzzle()).filter(|&name| name != title).unwrap_or_default();
            let title = if self.questions.is_some() { name } else { &title };
            let file = run.program().sources.name(FileId::MAIN);
            let first = if run.template().runs() > 1 { "the first run: " } else { "" };
            let reading =
                format!("{first}{}", text::understood(&run.bound.puzzle).facts.join(" · "));
            let (spec, is_over_set) =
                (spec_text(run), run.template().is_over_set(&run.program().files));
            self.each(|contents| contents.begin_puzzle(title, file, spec, &reading, is_over_set));
            self.puzzle = Some(id.puzzle.clone());
        }
        if self.run.as_ref() != Some(&id) {
            self.each(|contents| contents.begin_run(run.values(), run.swept_size()));
            self.run = Some(id);
        }
    }

    /// What the picture of each solution wants solved, as far as the limits allow.
    fn solve_follow_ups(
        &self,
        task: Task<'_>,
        solutions: &[model::Solution],
    ) -> Vec<Vec<model::Solution>> {
        let mut context = self.limits.context();
        context.timeout = Some(context.timeout.unwrap_or(Duration::MAX).min(FOLLOW_UP_TIME));
        context.threads = 1;
        let details = |solution| {
            let mut found = Vec::new();
            if let Some(follow_up) = pictures::follow_up(task, solution) {
                let keep = |detail| {
                    found.push(detail);
                    match found.len() < follow_up.most_solutions {
                        true => ControlFlow::Continue(()),
                        false => ControlFlow::Break(()),
                    }
                };
                solve(follow_up.puzzle.task(0), &context, &Sink::new(keep));
            }
            found
        };
        solutions
            .iter()
            .map(Some)
            .chain(solutions.is_empty().then_some(None))
            .map(details)
            .collect()
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet").finish_non_exhaustive()
    }
}

/// The puzzle, with the comments and definitions since the one before. The last puzzle also has
/// those after it.
fn spec_text<'a>(run: &'a Run<'_>) -> &'a str {
    let program = run.program();
    let (text, puzzles) = (program.sources.text(FileId::MAIN), &program.files.main().puzzles);
    let span = run.template().span(&program.files);
    let index = puzzles.partition_point(|puzzle| puzzle.span.start() < span.start());
    let start = index.checked_sub(1).map_or(0, |before| puzzles[before].span.end());
    let end = if index + 1 < puzzles.len() { span.end() } else { text.len() };
    text.get(start..end).unwrap_or_default().trim()
}

/// A grid names its cells if it has many symbols. A name stands once, and is not the sign of a wall.
fn name_of<'a>(run: &'a Run<'_>, cell: Cell) -> Option<&'a str> {
    const FEWEST_NAMES: usize = 6;
    let picture = run.bound.places.picture.as_ref()?;
    let symbols = Some(picture.symbols.all()).filter(|symbols| symbols.len() >= FEWEST_NAMES)?;
    let symbol = &symbols[picture.grid.as_ref()?.get(cell)? as usize];
    Some(&*symbol.text).filter(|&text| symbol.count == 1 && !matches!(text, "#" | "." | "?" | " "))
}
