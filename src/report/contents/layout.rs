//! What stands where on a sheet, in either format. What its runs share is said once.

use super::section::{Panel, PanelEntry, Purpose, Section};
use crate::report::drawing::Figure;
use crate::report::drawing::block::{Block, Font};
use crate::solve::sorting::sort_by_key;

/// More runs than this stand in columns, if none has more figures than that.
const MOST_LOOSE_RUNS: usize = 4;
const MOST_FIGURES_IN_COLUMN: usize = 2;
/// The narrowest column for a few words, and for a sentence.
const NARROWEST_COLUMNS: [f64; 2] = [104.0, 200.0];
const LONGEST_FEW_WORDS: usize = 32;

/// One puzzle.
pub(crate) struct SectionLayout<'a> {
    pub section: &'a Section,
    /// For its author, what was understood. For a class, the question and the rules that all its runs have.
    pub prompt: String,
    pub cards: Vec<Card<'a>>,
    /// The entries that the keys of all its runs have.
    pub key: Vec<&'a Block>,
}

/// One run.
pub(crate) struct Card<'a> {
    pub number: usize,
    pub parameters: &'a [(String, String)],
    /// May be empty.
    pub heading: String,
    pub items: Vec<CardItem<'a>>,
}

/// One query, or the grid or the rules that several have.
#[derive(Default)]
pub(crate) struct CardItem<'a> {
    /// What is asked and its answer, as far as the headings do not say so.
    pub line: String,
    pub is_failed: bool,
    pub figures: &'a [Figure],
    pub key: Vec<&'a Block>,
    pub notes: &'a [String],
}

impl<'a> SectionLayout<'a> {
    pub(super) fn new(section: &'a Section, purpose: Purpose) -> Self {
        let is_sweep = section.panels.len() > 1;
        let entries = section.panels.iter().flat_map(|panel| &panel.entries);
        let prompt = shared_prompt(entries).filter(|_| is_sweep && purpose != Purpose::Answers);
        let key = shared_key(&section.panels);
        let is_shared = |rule: &&String| section.panels.iter().all(|it| it.rules.contains(rule));
        let rules =
            Vec::from_iter(section.panels[0].rules.iter().filter(is_shared).map(|it| &**it));
        let mut panels = Vec::from_iter(section.panels.iter().zip(1..));
        if section.is_mixed {
            // Fibonacci hashing spreads any stretch of neighbours evenly over the whole.
            sort_by_key(&mut panels, |&(_, place)| u32::wrapping_mul(place, 0x9e37_79b9));
        }
        let card = |(&(panel, _), number)| {
            Card::new(panel, number, purpose, prompt.is_some(), &rules, &key)
        };
        let cards = panels.iter().zip(section.panels[0].number..).map(card).collect();
        let reading = if purpose == Purpose::Answers { &section.reading } else { "" };
        Self { section, prompt: spaced(&[prompt.unwrap_or(reading), &rules.join(" ")]), cards, key }
    }

    /// The least width of a column, if the runs stand in columns.
    pub fn column_width(&self) -> Option<f64> {
        let figures = |card: &Card<'_>| card.items.iter().map(|item| item.figures.len()).sum();
        let most_figures: usize = self.cards.iter().map(figures).max()?;
        let items = self.cards.iter().flat_map(|card| &card.items);
        let words = items.clone().flat_map(|item| item.notes.iter().chain([&item.line]));
        let has_sentences = words.map(String::len).any(|length| length > LONGEST_FEW_WORDS);
        let headings =
            self.cards.iter().map(|card| Font::bold(14.0).width_of(&card.heading).ceil());
        let figures = items.clone().flat_map(|item| item.figures).map(|figure| &figure.drawing);
        let blocks = figures.chain(items.flat_map(|item| item.key.iter().copied()));
        let narrowest = headings.fold(NARROWEST_COLUMNS[usize::from(has_sentences)], f64::max);
        let narrowest = narrowest.min(NARROWEST_COLUMNS[1]);
        (self.cards.len() > MOST_LOOSE_RUNS && most_figures <= MOST_FIGURES_IN_COLUMN)
            .then(|| blocks.map(|block| block.width.ceil()).fold(narrowest, f64::max))
    }
}

impl<'a> Card<'a> {
    fn new(
        panel: &'a Panel,
        number: usize,
        purpose: Purpose,
        is_asked: bool,
        shared_rules: &[&str],
        shared_key: &[&Block],
    ) -> Self {
        let Panel { parameters, size, rules, entries, .. } = panel;
        let queries = || entries.iter().filter(|entry| !entry.asked.is_empty());
        let prompt = shared_prompt(entries.iter());
        let only = queries().next().filter(|only| queries().count() == 1 && !only.is_failed);
        let heading = match purpose {
            Purpose::Answers => spaced(&[
                &Self::values(parameters),
                &size.as_ref().map(|it| format!("({it})")).unwrap_or_default(),
            ]),
            Purpose::Questions | Purpose::Key => spaced(&[
                &format!("{number}."),
                prompt.filter(|_| !is_asked).unwrap_or_default(),
                only.map_or("", |only| &only.answer),
            ]),
        };
        let mut letters = 0;
        let item = |entry: &'a PanelEntry| {
            let PanelEntry { asked, answer, is_failed, notes, illustration } = entry;
            let line = match purpose {
                Purpose::Answers => spaced(&[asked, answer]),
                _ if only.is_some() || asked.is_empty() => String::new(),
                _ => {
                    letters += 1;
                    let letter =
                        if queries().count() > 1 { letter(letters) } else { String::new() };
                    spaced(&[&letter, if prompt.is_some() { "" } else { asked }, answer])
                }
            };
            let key = illustration.key.iter().filter(|entry| !has(shared_key, entry)).collect();
            CardItem { line, is_failed: *is_failed, figures: &illustration.figures, key, notes }
        };
        let rules = rules.iter().map(|rule| &**rule).filter(|rule| !shared_rules.contains(rule));
        let line = Vec::from_iter(rules).join(" ");
        let rules = (!line.is_empty()).then(|| CardItem { line, ..CardItem::default() });
        let items = rules.into_iter().chain(entries.iter().map(item)).collect();
        Self { number, parameters, heading, items }
    }

    /// `month = Oct, day = 6`
    pub fn values(parameters: &[(String, String)]) -> String {
        let values = parameters.iter().map(|(name, value)| format!("{name} = {value}"));
        Vec::from_iter(values).join(", ")
    }
}

fn shared_prompt<'a>(entries: impl Iterator<Item = &'a PanelEntry>) -> Option<&'a str> {
    let mut prompts = entries.map(|entry| &*entry.asked).filter(|prompt| !prompt.is_empty());
    prompts.next().filter(|&first| prompts.all(|prompt| prompt == first))
}

/// The entries that every run has, of those that have a key, if those are several.
fn shared_key(panels: &[Panel]) -> Vec<&Block> {
    let keys =
        panels.iter().map(|panel| panel.entries.iter().flat_map(|entry| &entry.illustration.key));
    let keys: Vec<Vec<&Block>> = keys.map(Vec::from_iter).filter(|key| !key.is_empty()).collect();
    let mut shared = Vec::new();
    if let [first, others @ ..] = keys.as_slice()
        && !others.is_empty()
    {
        for &entry in first {
            if !has(&shared, entry) && others.iter().all(|other| has(other, entry)) {
                shared.push(entry);
            }
        }
    }
    shared
}

fn has(key: &[&Block], entry: &Block) -> bool {
    key.iter().any(|other| other.body == entry.body)
}

/// `a)` to `z)`, and then `27)`.
fn letter(number: usize) -> String {
    ('a'..='z').nth(number - 1).map_or(format!("{number})"), |letter| format!("{letter})"))
}

fn spaced(words: &[&str]) -> String {
    Vec::from_iter(words.iter().copied().filter(|word| !word.is_empty())).join(" ")
}
