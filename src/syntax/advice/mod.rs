//! Finds what somebody was looking for who does not know the language's words.
//!
//! A line is taken as a search. Its words and numbers are held against the keywords and everyday
//! words of each row of the table, and the best rows are written out with the line's own values.
//! A suggestion that leaves out part of the line says so, and is no fix.

mod fill;
pub(crate) mod items;
mod line;
mod rank;
mod reading;
mod suggestion;
pub(super) mod sweep;
mod template;
mod terms;
#[cfg(test)]
mod tests;
mod topic;
mod values;

use self::line::Line;
pub(super) use self::rank::likely_kind;
use self::rank::{Match, rank};
use self::reading::{Reading, readings};
use self::suggestion::Adviser;
pub(crate) use self::topic::role_called;
pub(super) use self::topic::{definition_called, is_known, is_wording};
use super::ast::{Kind, Puzzle};
use super::draft::Surroundings;
use super::table::hints::Action;
use super::table::{Form, Keyword};
use crate::diagnostic::{Code, Finding};
use crate::source::Span;
use crate::words::{listed, quoted};

/// A longer line is no attempt at a statement.
const LONGEST_LINE: usize = 300;

/// What a line may have been meant to say.
pub(crate) struct Advice {
    span: Span,
    /// Later lines, which say the rest of the same statement.
    others: Vec<Span>,
    /// The line, with the language's word for what it counts.
    said: String,
    kind: Option<Kind>,
    has_picture: bool,
    expectation: String,
    counted: Option<String>,
    /// The symbol of the grid, in a line that is only a word for it.
    symbol: Option<String>,
    /// The best first. One for something that the language lacks stands alone.
    readings: Vec<Reading>,
}

impl Advice {
    /// For some words, in a puzzle of this kind.
    pub fn new(text: &str, span: Span, kind: Option<Kind>) -> Self {
        Self::within(text, span, false, &Surroundings { kind, ..Surroundings::default() })
    }

    /// For a statement of a puzzle that has been read. `text` is that of the whole file.
    pub fn in_puzzle(text: &str, span: Span, puzzle: &Puzzle) -> Self {
        let mut around = puzzle.head.as_ref().map(Surroundings::of).unwrap_or_default();
        puzzle.statements.iter().for_each(|statement| around.note(&statement.body, text));
        let whole = &text[span.range()];
        let line = whole.split('{').next().unwrap_or(whole).trim_end();
        let span = span.part(0..line.len());
        Self::within(line, span, whole.contains('{'), &around)
    }

    /// The same while it is being read. `span` ends before the picture, if there is one.
    pub(super) fn within(text: &str, span: Span, has_picture: bool, around: &Surroundings) -> Self {
        let line =
            Line::new(if text.len() <= LONGEST_LINE { text } else { "" }, has_picture, around);
        let (refusals, matches): (Vec<_>, Vec<_>) =
            rank(&line).into_iter().partition(|it| it.topic.action == Action::Refuse);
        let mut readings = readings(&line, matches);
        // To answer the rest of `find path via (1, 4)` would be to answer another question.
        let says_more = |refusal: &Match| {
            let best = readings.first().map_or(&[][..], |best| &best.explained);
            (0..line.terms.len()).any(|at| refusal.explained[at] && best.get(at) != Some(&true))
        };
        if let Some(refusal) = refusals.into_iter().find(says_more) {
            readings = vec![Reading::new(&line, refusal, 1)];
        }
        let is_short = text.split_whitespace().count() <= 3;
        let symbol = line.values.last().filter(|it| is_short && it.is_drawn);
        Self {
            span,
            others: Vec::new(),
            said: line
                .counted
                .as_ref()
                .map_or(text.into(), |own| text.replace(own, counted_things(around.kind))),
            kind: around.kind,
            has_picture,
            expectation: line.expectation.into(),
            symbol: symbol.map(|it| it.text.clone()),
            counted: line.counted,
            readings,
        }
    }

    /// The advice for this line and a later one, if they are halves of one statement, as
    /// `sensor range 2` and `fewest sensors` are.
    pub(super) fn joined(&self, later: &Self, around: &Surroundings) -> Option<Self> {
        let lacks_value = |it: &Self| it.best().is_some_and(|best| best.filled.missing > 0);
        let is_apart = |it: &Self| it.has_picture || it.is_unsupported();
        let is_view =
            |it: &Self| it.best().is_some_and(|best| best.topic.form == Some(Form::FindView));
        let is_split = lacks_value(self) || lacks_value(later) || is_view(self) && is_view(later);
        if !is_split || is_apart(self) || is_apart(later) {
            return None;
        }
        let halves = if self.expectation.is_empty() { [self, later] } else { [later, self] };
        let both = halves.map(|half| &*half.said).join(" ");
        let joined = Self::within(&both, self.span, false, around);
        let reading = joined.readings.first()?;
        // `virus 2` is a statement by itself, whatever number another line lacks.
        let stands_alone = |best: &Match| {
            let is_other = !std::ptr::eq(best.topic, reading.first().topic);
            is_other && best.text().is_some() && !best.topic.is_query()
        };
        let is_one = reading.matches.len() == 1
            && reading.unread.is_empty()
            && reading.text().is_some()
            && !halves.iter().any(|half| half.best().is_some_and(stands_alone));
        let counted = self.counted.clone().or(later.counted.clone());
        let others = [&self.others[..], &[later.span], &later.others].concat();
        is_one.then_some(Self { others, counted, ..joined })
    }

    fn best(&self) -> Option<&Match> {
        self.readings.first().map(Reading::first)
    }

    pub fn is_unsupported(&self) -> bool {
        self.best().is_some_and(|best| best.topic.action == Action::Refuse)
    }

    pub(super) fn is_query(&self) -> bool {
        self.readings.first().is_some_and(Reading::is_query)
    }

    /// Whether it accounts for all of a statement that the grammar reads, and does not just repeat it.
    pub fn rewords(&self, statement: &str) -> bool {
        let bare = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
        self.readings.first().is_some_and(|best| {
            let differs = match best.text() {
                Some(text) => {
                    best.forms().all(|form| Some(form.keyword()) == Keyword::starting(statement))
                        && bare(&(text + &self.expectation)) != bare(statement)
                }
                None => best.first().topic.action == Action::Show,
            };
            differs && best.unread.is_empty() && !best.first().filled.takes_all
        })
    }

    /// Whether it says more than the examples for the line's first keyword would.
    pub(super) fn is_telling(&self) -> bool {
        let is_filled = |best: &Reading| {
            let has_rest = best.matches.last().is_some_and(|last| !last.filled.left.is_empty());
            best.first().filled.used > 0 && best.text().is_some() && !has_rest
        };
        self.is_thorough() || self.readings.first().is_some_and(is_filled)
    }

    /// Whether it accounts for a word after the first, and so beats a doubtful repair of its marks.
    pub(super) fn is_thorough(&self) -> bool {
        let matches = self.readings.iter().take(1).flat_map(|best| &best.matches);
        self.is_unsupported() || matches.flat_map(|it| it.explained.iter().skip(1)).any(|&it| it)
    }

    /// The first keywords of the statements that the line most likely stands for.
    pub(super) fn keywords(&self) -> Vec<Keyword> {
        self.readings.iter().take(1).flat_map(Reading::forms).map(Form::keyword).collect()
    }

    /// An error with the advice as its help and fixes. `text` is that of the whole file.
    pub fn add_to(&self, error: Finding, puzzle: Option<&Puzzle>, text: &str) -> Finding {
        self.add_beside(error, puzzle, text, &mut Vec::new())
    }

    /// The same where the advice for other lines has `added` statements, to which it adds its own.
    pub(super) fn add_beside(
        &self,
        mut error: Finding,
        puzzle: Option<&Puzzle>,
        text: &str,
        added: &mut Vec<Form>,
    ) -> Finding {
        if let Some(best) = self.best().filter(|_| self.is_unsupported()) {
            let row = best.topic.row;
            return Finding::new(
                Code::Unsupported,
                format!("{} cannot be asked for", row.spelling),
            )
            .label(self.span, "the language has nothing for this")
            .help(row.meanings[0]);
        }
        error.labels.extend(self.others.iter().map(|&span| (span, "this is part of it".into())));
        let adviser = Adviser::new(self, puzzle, text, added);
        let kept = adviser.best_readings();
        let is_understood = kept.first().is_some_and(|best| best.unread.is_empty());
        if let Some(help) = adviser.obstacle().filter(|_| !is_understood) {
            return Finding { fixes: Vec::new(), ..error.help(help) };
        } else if let Some(symbol) = self.symbol.as_ref().filter(|_| kept.is_empty()) {
            return error.help(role_help(symbol, self.kind));
        }
        let Some(best) = kept.first() else { return error };
        let suggestions = Vec::from_iter(kept.iter().map(|it| adviser.suggestion(it)));
        let mut lines = Vec::from_iter(suggestions.iter().map(|it| it.line.clone()));
        let noun = counted_things(self.kind);
        if !is_understood {
            lines.insert(
                0,
                "no one statement says all of this, and what is left out may change the question"
                    .into(),
            );
            lines.push(if best.is_query() { questions(self.kind) } else { manual(self.kind) });
        } else if let Some(own) = &self.counted {
            lines.insert(0, format!("if {} means the {noun}:", quoted(own)));
            lines.push(format!("if not, {}", manual(self.kind)));
        } else if lines.len() > 1 {
            lines.insert(0, "did you mean one of these?".into());
        }
        if is_understood {
            added.extend(best.forms().chain(adviser.needed(best)));
        }
        let fixes = suggestions.into_iter().filter_map(|it| it.fix).collect();
        Finding { fixes, ..error.help(lines.join("\n")) }
    }
}

/// The help for a line that is like nothing in the language.
pub(crate) fn overview(kind: Option<Kind>) -> String {
    let mut settings = Vec::new();
    for form in Form::in_puzzle(kind).filter(|form| !form.is_query()) {
        settings.extend(Some(quoted(form.name())).filter(|name| !settings.contains(name)));
    }
    let Some(name) = kind.map(Kind::name) else { return manual(kind) };
    let (settings, questions) = (listed(settings, "and"), questions(kind));
    format!(
        "no statement is like this, so see whether one of these says it\na {name} puzzle is set up by {settings}\n{questions}"
    )
}

/// All that a kind of puzzle can answer, in everyday words.
fn questions(kind: Option<Kind>) -> String {
    let offered = Form::in_puzzle(kind).filter(|form| form.is_query());
    let lines =
        offered.filter_map(|it| Some(format!("  `{}`: {}\n", it.spelling(), it.offer(kind?)?)));
    format!(
        "it can answer only these kinds of question:\n{}{}",
        String::from_iter(lines),
        manual(kind)
    )
}

fn counted_things(kind: Option<Kind>) -> &'static str {
    if kind == Some(Kind::Tile) { "pieces" } else { "sources" }
}

fn manual(kind: Option<Kind>) -> String {
    match kind {
        Some(kind) => format!("`puzzlespec explain {}` shows all its statements", kind.name()),
        None => "`puzzlespec explain` shows the language".into(),
    }
}

/// The help for `rotten 2`, where `2` is a symbol of the grid.
fn role_help(symbol: &str, kind: Option<Kind>) -> String {
    let (role, roles) = match kind {
        Some(Kind::Spread) => (
            "source",
            "a `source` starts the spread, an `open` cell or a `target` is to be reached, and a `wall` stops it",
        ),
        Some(Kind::Tile) => {
            ("wall", "an `open` cell is covered, a `wall` is not, and an `optional` one may be")
        }
        _ => ("outside", "a symbol is a `face` of the net, or `outside` it"),
    };
    let legend = quoted(&format!("legend {{ {role}: {symbol} }}"));
    format!(
        "if this says what {} stands for, give it a role, as in {legend}: {roles}\n{}",
        quoted(symbol),
        manual(kind)
    )
}

/// What the language has for some everyday words, a line for each, with the kinds that it is for.
pub(crate) fn search(words: &str) -> Vec<(Vec<Kind>, Vec<String>)> {
    let mut found: Vec<(Vec<Kind>, Vec<String>)> = Vec::new();
    for &kind in Kind::ALL {
        let advice = Advice::new(words, Span::default(), Some(kind));
        let adviser = Adviser::new(&advice, None, "", &[]);
        let lines =
            Vec::from_iter(adviser.best_readings().iter().map(|it| adviser.suggestion(it).line));
        match found.iter_mut().find(|it| it.1 == lines) {
            Some((kinds, _)) => kinds.push(kind),
            None => found.extend((!lines.is_empty()).then(|| (vec![kind], lines))),
        }
    }
    found
}
