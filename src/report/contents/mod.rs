//! What a sheet holds: the drawings of many answers, within caps that keep a file quick to open.

mod kept;
mod layout;
mod section;

pub(crate) use self::kept::{Kept, NO_MEMORY, fits_in};
pub(super) use self::layout::{Card, CardItem, SectionLayout};
pub(crate) use self::section::Purpose;
use self::section::{Panel, PanelEntry, Section};
use super::drawing::block::Block;
use super::drawing::markup::typeset;
use super::drawing::{CellSize, Figure, Illustration, Paging, Subject};
use super::explanation::Explanation;
use super::text::{self, Paint};
use super::{excerpt, pictures};
use crate::model::Task;
use crate::record;
use crate::words::counted;

/// Once a sheet has reached one of these, it takes no more answers.
const MOST_ANSWERS: usize = 1_000;
const MOST_FIGURES: usize = 600;
const MOST_BYTES: usize = 8 << 20;
const MOST_CELLS: usize = 50_000_000;
/// How many faulty specs are named.
const MOST_FAILURES: usize = 20;

#[derive(Default)]
pub(crate) struct Contents {
    pub purpose: Purpose,
    pub cell_size: Option<CellSize>,
    /// Whether the command stopped with queries still to run.
    pub is_cut_short: bool,
    /// The names of the specs that could not be run.
    pub failures: Vec<String>,
    sections: Vec<Section>,
    used: Usage,
}

#[derive(Default)]
struct Usage {
    runs: usize,
    answers: usize,
    answers_left_out: usize,
    figures: usize,
    bytes: usize,
    cells: usize,
}

impl Contents {
    pub fn new(purpose: Purpose, cell_size: Option<CellSize>) -> Self {
        Self { purpose, cell_size, ..Self::default() }
    }

    pub fn layouts(&self) -> impl Iterator<Item = SectionLayout<'_>> + Clone {
        let sections = self.sections.iter().filter(|section| !section.panels.is_empty());
        sections.map(|section| SectionLayout::new(section, self.purpose))
    }

    pub fn is_blank(&self) -> bool {
        self.sections.is_empty() && !self.is_cut_short
    }

    /// What it is for, or the title of its only puzzle, or how many there are.
    pub fn title(&self) -> String {
        match (self.purpose, self.sections.as_slice()) {
            (Purpose::Questions, _) => "Questions".into(),
            (Purpose::Key, _) => "Answers".into(),
            (Purpose::Answers, [only]) => only.title.clone(),
            (Purpose::Answers, all) => counted(all.len(), "puzzle"),
        }
    }

    /// What the sheet lacks.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let failed = |name: &String| format!("‘{name}’ has errors, so its puzzles are missing");
        let more = self.failures.len().saturating_sub(MOST_FAILURES);
        let more = (more > 0).then(|| format!("and so for {}", counted(more, "more spec")));
        let full = (self.used.answers_left_out > 0).then(|| {
            let (shown, rest) = (counted(self.used.answers, "answer"), self.used.answers_left_out);
            format!("the sheet is full after {shown}, and leaves out {rest} more; run fewer puzzles or values at a time")
        });
        let stopped = "the run was stopped, and the queries after these were not run";
        let failures = self.failures.iter().take(MOST_FAILURES).map(failed).chain(more);
        failures.chain(full).chain(self.is_cut_short.then(|| stopped.into()))
    }

    pub fn has_room(&self) -> bool {
        let Usage { answers, figures, bytes, cells, .. } = self.used;
        answers < MOST_ANSWERS && figures < MOST_FIGURES && bytes < MOST_BYTES && cells < MOST_CELLS
    }

    /// How a drawing is printed, if it is larger than a page and may not just shrink.
    pub fn paging(&self, drawing: &Block) -> Option<Paging> {
        let keeps_size = self.cell_size.is_some() || self.purpose == Purpose::Questions;
        Paging::of(drawing, self.cell_size).filter(|_| keeps_size)
    }

    /// Starts a section, which shows `spec` as the puzzle's text. If it sweeps over a set, whose
    /// order may give answers away, a class gets its runs mixed.
    pub fn begin_puzzle(
        &mut self,
        title: &str,
        file: &str,
        spec: &str,
        reading: &str,
        is_over_set: bool,
    ) {
        let spec = excerpt::abridged(spec);
        self.used.bytes += spec.iter().map(String::len).sum::<usize>();
        let (title, file) = (title.into(), file.into());
        self.sections.push(Section {
            title,
            file,
            spec,
            reading: reading.into(),
            is_mixed: is_over_set && self.purpose != Purpose::Answers,
            panels: Vec::new(),
        });
    }

    /// Starts a panel in the last section.
    pub fn begin_run<'a>(
        &mut self,
        parameters: impl Iterator<Item = (&'a str, String)>,
        size: Option<String>,
    ) {
        if let Some(section) = self.sections.last_mut() {
            self.used.runs += 1;
            let parameters = parameters.map(|(name, value)| (name.into(), value)).collect();
            section.panels.push(Panel {
                number: self.used.runs,
                parameters,
                size,
                rules: Vec::new(),
                entries: Vec::new(),
            });
        }
    }

    /// Counts an answer for which there was no room.
    pub fn leave_out(&mut self) {
        self.used.answers_left_out += 1;
    }

    /// Adds a query to the last panel. Without a subject it gets no picture.
    pub fn add(
        &mut self,
        drawn: Option<(Task<'_>, &Subject<'_>)>,
        answer: &record::Answer,
        shortfall: Option<String>,
    ) {
        let mut entry = PanelEntry { asked: format!("{}:", answer.query), ..PanelEntry::default() };
        // A picture is the same however long its answer took.
        let record = record::Answer { seconds: 0.0, ..answer.clone() };
        if self.purpose != Purpose::Questions {
            entry.answer = text::verdict(&record, Paint::Plain);
            entry.is_failed = answer.met == Some(false);
        }
        // To say how many solutions are not drawn would answer a question, unless they are its cards.
        let has_cards = drawn.is_some_and(|(task, _)| pictures::has_cards(task));
        let is_secret = self.purpose == Purpose::Questions && drawn.is_some() && !has_cards;
        entry.notes.extend(shortfall.filter(|_| !is_secret));
        // Cards are numbered as they come.
        self.sections.last_mut().into_iter().for_each(|section| section.is_mixed &= !has_cards);
        if let Some((task, subject)) = drawn {
            if self.purpose != Purpose::Answers {
                self.ask(&mut entry, task, subject, answer);
            }
            if self.purpose != Purpose::Questions {
                self.show(&mut entry, task, subject);
            }
            let solutions = subject.solutions;
            self.used.cells += pictures::weight(task, solutions.first()) * solutions.len();
        }
        self.used.answers += 1;
        self.push(entry);
    }

    /// Words an entry for a class, and gives it the question's pictures if it is no answer.
    fn ask(
        &mut self,
        entry: &mut PanelEntry,
        task: Task<'_>,
        of: &Subject<'_>,
        answer: &record::Answer,
    ) {
        let question = pictures::question(task, &Subject { explanation: None, ..*of });
        entry.asked = question.prompt;
        if let Some(Panel { rules, .. }) = self.panel() {
            for rule in question.rules {
                rules.extend((!rules.contains(&rule)).then_some(rule));
            }
        }
        if self.purpose == Purpose::Questions {
            (entry.answer, entry.illustration) =
                (question.reply.blank().into(), question.illustration);
            let is_shown = |figure: &Figure| {
                self.figures().any(|shown| shown.drawing.body == figure.drawing.body)
            };
            if !question.setting.figures.iter().all(is_shown) {
                self.used.cells += pictures::weight(task, None);
                self.push(PanelEntry { illustration: question.setting, ..PanelEntry::default() });
            }
        } else if let Some(value) = answer.value.as_deref()
            && !entry.is_failed
            && answer.shard.is_none()
        {
            entry.answer = question.reply.word(value, answer.reason.is_none());
        }
    }

    /// Gives an entry the answer's pictures. A reason that the panel has given is not given again.
    fn show(&mut self, entry: &mut PanelEntry, task: Task<'_>, subject: &Subject<'_>) {
        if self.figures().next().is_none()
            && let Some(illustration) = pictures::setting(task, subject)
        {
            self.push(PanelEntry { illustration, ..PanelEntry::default() });
        }
        if let Some(explanation) = subject.explanation {
            let notes = match pictures::brief_reason(task, subject) {
                Some(words) => vec![words.into()],
                None => reasoning(explanation, self.purpose == Purpose::Answers),
            };
            if self.entries().iter().any(|earlier| earlier.notes == notes) {
                return;
            }
            entry.notes = notes;
            self.used.cells += pictures::weight(task, None);
        } else if subject.solutions.is_empty() {
            return;
        }
        entry.illustration = pictures::draw(task, subject);
    }

    /// Gives the last panel the bare grid, if it has nothing else to show.
    pub fn fall_back_on(&mut self, task: Task<'_>, bare: &Subject<'_>) {
        if self.figures().next().is_none()
            && let Some(last) = self.panel().and_then(|panel| panel.entries.pop())
        {
            self.used.cells += pictures::weight(task, None);
            self.push(PanelEntry { illustration: pictures::draw(task, bare), ..last });
        }
    }

    fn panel(&mut self) -> Option<&mut Panel> {
        self.sections.last_mut()?.panels.last_mut()
    }

    /// Those of the last panel.
    fn entries(&self) -> &[PanelEntry] {
        let panel = self.sections.last().and_then(|section| section.panels.last());
        panel.map_or(&[], |panel| &panel.entries)
    }

    fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.entries().iter().flat_map(|entry| &entry.illustration.figures)
    }

    fn push(&mut self, mut entry: PanelEntry) {
        let Illustration { figures, key } = &entry.illustration;
        for drawing in figures.iter().map(|figure| &figure.drawing).chain(key) {
            let Some(paging) = self.paging(drawing) else { continue };
            self.used.bytes += paging.copies() * drawing.body.len();
            entry.notes.extend(Some(paging.remark()).filter(|it| !entry.notes.contains(it)));
        }
        let animations =
            figures.iter().flat_map(|figure| &figure.animation).map(|animation| &animation.data);
        let drawings = figures.iter().flat_map(|one| [&one.drawing].into_iter().chain(&one.strip));
        let blocks = drawings.chain(key);
        let texts = blocks.map(|block| &block.body).chain(animations);
        self.used.bytes +=
            texts.chain([&entry.asked, &entry.answer]).map(String::len).sum::<usize>();
        self.used.figures += figures.len();
        if let Some(panel) = self.panel() {
            panel.entries.push(entry);
        }
    }
}

/// The reason, the steps that lead to it, and for the spec's author what would help.
fn reasoning(explanation: &Explanation, is_for_author: bool) -> Vec<String> {
    let Explanation { message, steps, help, .. } = explanation;
    let help = help.iter().filter(|_| is_for_author);
    [message].into_iter().chain(steps).chain(help).map(|line| typeset(line)).collect()
}
