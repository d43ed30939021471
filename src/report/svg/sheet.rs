//! Gathers the drawings of a whole command, within caps that keep a file quick to open.

use super::{Figure, Plate, Subject, draw, excerpt, weight};
use crate::api::{Answer, Query, Run};
use crate::check::{Program, Template};
use crate::geometry::Cell;
use crate::model::{Solution, Task};
use crate::record;
use crate::report::reason::Explanation;
use crate::report::text::{self, Paint};
use crate::source::FileId;
use crate::words::counted;

/// The solutions that are drawn for one query, and the cells in them.
const MOST_SOLUTIONS: usize = 60;
const MOST_CELLS_KEPT: usize = 100_000;
/// Once a sheet has reached one of these, it takes no more answers.
const MOST_ANSWERS: usize = 1_000;
const MOST_FIGURES: usize = 600;
const MOST_BYTES: usize = 8 << 20;
const MOST_CELLS: usize = 50_000_000;

#[derive(Default)]
pub(crate) struct Sheet {
    sections: Vec<Section>,
    /// Whether the command stopped with queries still to run.
    pub is_cut_short: bool,
    is_wanted: bool,
    /// The answers of the run in hand.
    entries: Vec<Entry>,
    used: Usage,
    answers_left_out: usize,
}

/// One puzzle.
pub(crate) struct Section {
    pub title: String,
    pub file: String,
    /// The lines of its spec.
    pub spec: Vec<String>,
    pub panels: Vec<Panel>,
}

/// One run.
pub(crate) struct Panel {
    /// The values of its parameters, or nothing.
    pub heading: String,
    pub entries: Vec<Entry>,
}

/// One query.
pub(crate) struct Entry {
    /// The query and its value.
    pub answer: String,
    /// Why there is no solution, or how many are not drawn.
    pub notes: Vec<String>,
    pub plate: Plate,
}

#[derive(Default)]
struct Usage {
    answers: usize,
    figures: usize,
    bytes: usize,
    cells: usize,
}

/// The first solutions of a query, and a count of them all.
pub(crate) struct Kept {
    solutions: Vec<Solution>,
    cells: usize,
    offered: u64,
    is_open: bool,
}

impl Kept {
    pub fn offer(&mut self, task: Task<'_>, solution: Solution) {
        self.offered += 1;
        if self.is_open {
            self.cells += weight(task, Some(&solution));
            self.solutions.push(solution);
            self.is_open = self.solutions.len() < MOST_SOLUTIONS && self.cells < MOST_CELLS_KEPT;
        }
    }

    fn shortfall(&self) -> Option<String> {
        let (drawn, all) = (self.solutions.len(), self.offered);
        let cap = if drawn < MOST_SOLUTIONS { " of this size" } else { "" };
        ((drawn as u64) < all).then(|| {
            format!(
                "showing the first {drawn} of {all} solutions, the most{cap} that one query gets"
            )
        })
    }
}

impl Sheet {
    pub fn new() -> Self {
        Self { is_wanted: true, ..Self::default() }
    }

    /// A sheet that keeps and draws nothing.
    pub fn unwanted() -> Self {
        Self::default()
    }

    pub fn sections(&self) -> impl Iterator<Item = &Section> + Clone {
        self.sections.iter().filter(|section| !section.panels.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.sections.is_empty()
    }

    /// The title of its only puzzle, or how many there are.
    pub fn title(&self) -> String {
        match Vec::from_iter(self.sections()).as_slice() {
            [only] => only.title.clone(),
            all => counted(all.len(), "puzzle"),
        }
    }

    /// What the sheet lacks.
    pub fn footnotes(&self) -> impl Iterator<Item = String> {
        let full = (self.answers_left_out > 0).then(|| {
            let (shown, rest) = (counted(self.used.answers, "answer"), self.answers_left_out);
            format!("the sheet is full after {shown}, and leaves out {rest} more; `--puzzle` and `--set` choose fewer")
        });
        let stopped = "the command was stopped, and the queries after these were not run";
        full.into_iter().chain(self.is_cut_short.then(|| stopped.into()))
    }

    fn has_room(&self) -> bool {
        let Usage { answers, figures, bytes, cells } = self.used;
        self.is_wanted
            && answers < MOST_ANSWERS
            && figures < MOST_FIGURES
            && bytes < MOST_BYTES
            && cells < MOST_CELLS
    }

    pub fn begin_puzzle(&mut self, program: &Program, template: &Template) {
        if self.has_room() {
            let spec = excerpt::of_puzzle(program, template);
            self.used.bytes += spec.iter().map(String::len).sum::<usize>();
            self.sections.push(Section {
                title: text::title(template.kind.name(), &template.name, std::iter::empty()),
                file: program.sources.name(FileId::MAIN).into(),
                spec,
                panels: Vec::new(),
            });
        }
    }

    /// Where the next query's solutions go.
    pub fn keep(&self) -> Kept {
        Kept { solutions: Vec::new(), cells: 0, offered: 0, is_open: self.has_room() }
    }

    pub fn add(&mut self, query: &Query<'_>, kept: &Kept, answer: &Answer) {
        if !self.has_room() {
            self.answers_left_out += 1;
            return;
        }
        // A picture is the same however long its answer took.
        let record = record::Answer { seconds: 0.0, ..answer.record().clone() };
        let explanation = answer.explanation.as_ref();
        let mut notes = explanation.map_or_else(|| Vec::from_iter(kept.shortfall()), reasoning);
        if explanation.is_some() && self.entries.iter().any(|entry| entry.notes == notes) {
            notes.clear();
        }
        let plate = match (explanation, kept.solutions.as_slice()) {
            (None, []) => Plate::default(),
            (Some(_), _) if notes.is_empty() => Plate::default(),
            (_, solutions) => self.draw(query, solutions, explanation),
        };
        let answer = format!("{}: {}", record.query, text::verdict(&record, Paint::Plain));
        self.used.answers += 1;
        self.used.bytes += answer.len();
        self.entries.push(Entry { answer, notes, plate });
    }

    /// A run that has nothing else to show gets its bare grid.
    pub fn end_run(&mut self, run: &Run<'_>) {
        let mut entries = std::mem::take(&mut self.entries);
        let is_bare = entries.iter().all(|entry| entry.plate.figures.is_empty());
        let Some((last, query)) = entries.last_mut().zip(run.queries().next()) else { return };
        if is_bare {
            last.plate = self.draw(&query, &[], None);
        }
        let values = run.parameters().map(|(name, value)| format!("{name} = {value}"));
        if let Some(section) = self.sections.last_mut() {
            section.panels.push(Panel { heading: Vec::from_iter(values).join(", "), entries });
        }
    }

    fn draw(
        &mut self,
        query: &Query<'_>,
        solutions: &[Solution],
        explanation: Option<&Explanation>,
    ) -> Plate {
        let name_of = |cell| name_of(query.run, cell);
        let plate = draw(query.task(), &Subject { solutions, explanation, name_of: &name_of });
        self.used.figures += plate.figures.len();
        for Figure { drawing, motion, .. } in &plate.figures {
            self.used.bytes +=
                drawing.body.len() + motion.as_ref().map_or(0, |motion| motion.data.len());
        }
        self.used.bytes += plate.key.iter().map(|entry| entry.body.len()).sum::<usize>();
        self.used.cells += weight(query.task(), solutions.first()) * solutions.len().max(1);
        plate
    }
}

/// The reason, and the steps that the text report prints under its own picture.
fn reasoning(explanation: &Explanation) -> Vec<String> {
    let steps = explanation.drawing.as_deref().and_then(|drawing| drawing.rsplit("\n\n").next());
    let lines = [explanation.message.as_str()].into_iter().chain(steps.unwrap_or_default().lines());
    lines.map(typeset).collect()
}

/// With quotation marks for the backticks round a name.
fn typeset(line: &str) -> String {
    let marks = ["‘", "’"].into_iter().cycle().take(line.matches('`').count());
    match line.matches('`').count() % 2 {
        0 => line.split('`').zip(marks.chain([""])).flat_map(|(text, mark)| [text, mark]).collect(),
        _ => line.into(),
    }
}

/// A grid names its cells if it has many symbols. A name stands once, and is not the sign of a wall.
fn name_of<'a>(run: &'a Run<'_>, cell: Cell) -> Option<&'a str> {
    const FEWEST_NAMES: usize = 6;
    let picture = run.bound.places.picture.as_ref()?;
    let symbols = Some(picture.symbols.all()).filter(|symbols| symbols.len() >= FEWEST_NAMES)?;
    let symbol = &symbols[picture.grid.as_ref()?.get(cell)? as usize];
    Some(&*symbol.text).filter(|&text| symbol.count == 1 && !matches!(text, "#" | "." | "?" | " "))
}
