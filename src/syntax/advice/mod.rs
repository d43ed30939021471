//! Finds what somebody was looking for who does not know the language's words.
//!
//! A line is taken as a search. Its words and numbers are held against the keywords and everyday
//! words of each row of the table, and the best rows are written out with the line's own values.

mod fill;
pub(crate) mod items;
mod line;
mod rank;
mod suggestion;
pub(super) mod sweep;
mod terms;
#[cfg(test)]
mod tests;
mod topic;

use self::line::Line;
pub(super) use self::rank::likely_kind;
use self::rank::{Match, rank};
use self::suggestion::{Site, Suggestion};
pub(crate) use self::topic::role_called;
pub(super) use self::topic::{definition_called, is_known};
use super::ast::{Kind, Puzzle};
use super::draft::Surroundings;
use super::pattern::Part;
use super::table::Keyword;
use super::table::hints::Action;
use crate::diagnostic::{Code, Finding};
use crate::solve::sorting::sort_by;
use crate::source::Span;
use crate::words::listed;

/// A longer line is no attempt at a statement.
const LONGEST_LINE: usize = 300;
const MOST_SUGGESTIONS: usize = 3;
/// A suggestion needs this share of the best one's score.
const LEAST_SHARE: f64 = 0.7;

/// What a line may have been meant to say.
pub(crate) struct Advice {
    span: Span,
    kind: Option<Kind>,
    has_picture: bool,
    expectation: String,
    /// The best first. One for something that the language lacks stands alone.
    matches: Vec<Match>,
}

impl Advice {
    /// For a statement of a puzzle of this kind.
    pub fn new(text: &str, span: Span, kind: Option<Kind>) -> Self {
        let line = text.split('{').next().unwrap_or(text).trim_end();
        let span = if line.len() < text.len() {
            span.file.span(span.start()..span.start() + line.len())
        } else {
            span
        };
        Self::within(
            line,
            span,
            text.contains('{'),
            &Surroundings { kind, ..Surroundings::default() },
        )
    }

    /// The same, where `span` ends before the picture, if there is one.
    pub(super) fn within(text: &str, span: Span, has_picture: bool, around: &Surroundings) -> Self {
        let line =
            Line::new(if text.len() <= LONGEST_LINE { text } else { "" }, has_picture, around);
        let (refusals, mut matches): (Vec<_>, Vec<_>) =
            rank(&line, around.kind).into_iter().partition(|it| it.topic.action == Action::Refuse);
        // To answer the rest of `find path via (1, 4)` would be to answer another question.
        let says_more = |refusal: &Match| {
            let best = matches.first().map_or(&[][..], |best| &best.explained);
            (0..line.terms.len()).any(|at| refusal.explained[at] && best.get(at) != Some(&true))
        };
        if let Some(refusal) = refusals.into_iter().find(says_more) {
            matches = vec![refusal];
        }
        matches
            .iter_mut()
            .take(MOST_SUGGESTIONS)
            .for_each(|it| it.find_companion(&line, around.kind));
        sort_by(&mut matches, |one, other| other.score.total_cmp(&one.score));
        Self { span, kind: around.kind, has_picture, expectation: line.expectation.into(), matches }
    }

    pub fn is_unsupported(&self) -> bool {
        self.matches.first().is_some_and(|best| best.topic.action == Action::Refuse)
    }

    /// Whether one whole statement accounts for all of a line of several words.
    pub fn is_exact(&self) -> bool {
        self.matches.first().is_some_and(|best| {
            let is_whole = best.topic.form.is_some() && best.filled.text.is_some();
            is_whole && best.is_close && best.explained.len() > 1 && !best.filled.takes_all
        })
    }

    /// Whether it says more than the examples for the line's first keyword would.
    pub(super) fn is_telling(&self) -> bool {
        self.is_unsupported()
            || self.matches.first().is_some_and(|best| {
                let filled = &best.filled;
                best.explained.iter().skip(1).any(|&is_explained| is_explained)
                    || filled.used > 0 && filled.text.is_some() && filled.left.is_empty()
            })
    }

    /// The first keywords of the statements that the line most likely stands for.
    pub(super) fn keywords(&self) -> Vec<Keyword> {
        let best = self.matches.iter().take(1).flat_map(Match::statements);
        let parts = best.flat_map(|it| it.topic.parts.split(|&part| part == Part::Mark(";")));
        parts
            .filter_map(
                |parts| if let [Part::Keyword(first), ..] = parts { Some(*first) } else { None },
            )
            .collect()
    }

    /// Whether it accounts for a word after the first, and so beats a doubtful repair of its marks.
    pub(super) fn is_thorough(&self) -> bool {
        let has_all =
            |best: &Match| best.explained.iter().skip(1).any(|&is_explained| is_explained);
        self.is_unsupported() || self.matches.first().is_some_and(has_all)
    }

    /// An error with the advice as its help and fixes. `text` is that of the whole file.
    pub fn add_to(&self, error: Finding, puzzle: Option<&Puzzle>, text: &str) -> Finding {
        if self.is_unsupported() {
            let row = self.matches[0].topic.row;
            return Finding::new(
                Code::Unsupported,
                format!("{} cannot be asked for", row.spelling),
            )
            .label(self.span, "the language has nothing for this")
            .help(row.meanings[0]);
        }
        let suggestions = self.suggestions(puzzle, text);
        let is_close = |it: &Match| it.companion.is_some() || it.is_close;
        let lead = match (suggestions.len(), self.kind) {
            (0, _) => return error,
            (_, Some(kind)) if !self.matches.iter().take(MOST_SUGGESTIONS).any(is_close) => {
                &format!(
                    "this comes nearest, and `puzzlespec explain {}` shows all there is:\n",
                    kind.name()
                )
            }
            (1, _) => "",
            _ => "did you mean one of these?\n",
        };
        let lines = Vec::from_iter(suggestions.iter().map(|it| it.line.as_str())).join("\n");
        let fixes = suggestions.iter().filter_map(|it| it.fix.clone()).collect();
        Finding { fixes, ..error.help(format!("{lead}{lines}")) }
    }

    fn suggestions(&self, puzzle: Option<&Puzzle>, text: &str) -> Vec<Suggestion> {
        let site = Site { advice: self, puzzle, text };
        let mut fitting = self.matches.iter().filter(|it| site.allows(it)).peekable();
        let least = fitting.peek().map_or(0.0, |best| best.score * LEAST_SHARE);
        let mut kept: Vec<&Match> = Vec::new();
        for candidate in fitting.take_while(|it| it.score >= least) {
            // `into open cube` adds nothing to `into cube`, unless the line speaks of a lid.
            let is_twin = |other: &&Match| {
                let mut both = candidate.explained.iter().zip(&other.explained);
                let is_longer =
                    other.topic.keywords.iter().all(|it| candidate.topic.keywords.contains(it));
                let is_said =
                    other.statements().iter().any(|it| std::ptr::eq(it.topic, candidate.topic));
                is_said
                    || other.topic.form.is_some()
                        && is_longer
                        && both.all(|(own, other)| own <= other)
            };
            if kept.len() < MOST_SUGGESTIONS && !kept.iter().any(is_twin) {
                kept.push(candidate);
            }
        }
        kept.into_iter().map(|it| site.suggestion(it)).collect()
    }
}

/// The help for a line that is like nothing in the language.
pub(crate) fn overview(kind: Option<Kind>) -> String {
    let Some(kind) = kind else { return "`puzzlespec explain` shows the language".into() };
    let mut queries = Vec::new();
    for form in super::Form::in_puzzle(Some(kind)).filter(|form| form.is_query()) {
        let name = Vec::from_iter(form.words().split(' ').take(2)).join(" ");
        let name = format!("`{}`", if name.ends_with("total") { form.words() } else { &name });
        queries.extend((!queries.contains(&name)).then_some(name));
    }
    let (queries, kind) = (listed(queries, "or"), kind.name());
    format!(
        "a {kind} puzzle can ask {queries}; `puzzlespec explain {kind}` shows all its statements, \
         and what is not there cannot be said"
    )
}

/// What the language has for some everyday words, a line for each, with the kinds that it is for.
pub(crate) fn search(words: &str) -> Vec<(Vec<Kind>, Vec<String>)> {
    let mut found: Vec<(Vec<Kind>, Vec<String>)> = Vec::new();
    for &kind in Kind::ALL {
        let advice = Advice::new(words, Span::default(), Some(kind));
        let lines = Vec::from_iter(advice.suggestions(None, "").into_iter().map(|it| it.line));
        match found.iter_mut().find(|it| it.1 == lines) {
            Some((kinds, _)) => kinds.push(kind),
            None => found.extend((!lines.is_empty()).then(|| (vec![kind], lines))),
        }
    }
    found
}
