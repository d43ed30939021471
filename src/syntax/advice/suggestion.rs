//! Words a reading as a line of help and a fix, in the light of the rest of its puzzle.

use super::rank::Match;
use super::reading::Reading;
use super::{Advice, items, template};
use crate::diagnostic::Fix;
use crate::solve::sorting::sort_by_key;
use crate::source::Span;
use crate::syntax::ast::{Body, Puzzle, Statement};
use crate::syntax::keyword::first_word;
use crate::syntax::table::hints::{Action, clash, needs};
use crate::syntax::table::{Form, Keyword};
use crate::words::{listed, printable, quoted, shortened};

const MOST_SUGGESTIONS: usize = 3;
/// A suggestion needs this share of the best one's score.
const LEAST_SHARE: f64 = 0.7;

pub(super) struct Suggestion {
    pub line: String,
    pub fix: Option<Fix>,
}

/// The advice for a line, with the puzzle that the line stands in.
pub(super) struct Adviser<'a> {
    advice: &'a Advice,
    puzzle: Option<&'a Puzzle>,
    /// That of the whole file.
    text: &'a str,
    /// Those that the puzzle has, or will have by the advice for other lines.
    forms: Vec<Form>,
}

impl<'a> Adviser<'a> {
    pub fn new(
        advice: &'a Advice,
        puzzle: Option<&'a Puzzle>,
        text: &'a str,
        added: &[Form],
    ) -> Self {
        let mut adviser = Self { advice, puzzle, text, forms: Vec::new() };
        adviser.forms =
            adviser.others().filter_map(|it| it.body.form()).chain(added.to_vec()).collect();
        adviser
    }

    /// The other statements of the puzzle.
    fn others(&self) -> impl Iterator<Item = &'a Statement> {
        let all = self.puzzle.into_iter().flat_map(|puzzle| &puzzle.statements);
        all.filter(|statement| statement.span.start() != self.advice.span.start())
    }

    /// Whether the puzzle has a statement with this keyword, or a line that stands for one.
    fn has(&self, first: Keyword) -> bool {
        let is_meant = |it: &Statement| matches!(it.body, Body::Broken { keyword, .. } if keyword == first.spelling());
        self.forms.iter().any(|form| form.keyword() == first) || self.others().any(is_meant)
    }

    /// Whether some cell may have a role, by its name or its usual symbols. Any grid elsewhere may.
    fn may_have(&self, role: &str, symbols: &[char]) -> bool {
        let Some(puzzle) = self.puzzle else { return true };
        let body = self.text[puzzle.span.range()].split_once('{').map_or("", |it| it.1);
        let mut pictures = body.split('{').skip(1).filter_map(|it| it.split('}').next());
        body.contains(role)
            || body.contains("from \"")
            || self.others().any(|it| matches!(it.body, Body::NamedGrid(_)))
            || pictures.any(|it| it.contains(symbols) && !it.contains(':'))
    }

    fn may_have_candidates(&self) -> bool {
        self.has(Keyword::Candidate) || self.may_have("candidate", &['o', '2'])
    }

    /// The statement that a reading does not work without, if the puzzle lacks it.
    pub fn needed(&self, reading: &Reading) -> Option<Form> {
        reading.forms().find_map(needs).filter(|&needed| {
            let is_drawn = match needed {
                Form::AllowGaps => self.may_have("optional", &['?']),
                _ => self.may_have_candidates(),
            };
            let is_said = reading.forms().any(|form| form.keyword() == needed.keyword());
            !is_drawn && !is_said && !self.has(needed.keyword())
        })
    }

    /// A statement of the puzzle that does not go with a reading.
    fn clashing(&self, reading: &Reading) -> Option<Form> {
        self.forms.iter().copied().find(|&other| reading.forms().any(|form| clash(form, other)))
    }

    /// The help for a line that can be said, but not in this puzzle.
    pub fn obstacle(&self) -> Option<String> {
        let best = self
            .advice
            .readings
            .first()
            .filter(|best| best.unread.is_empty() && best.matches.len() == 1)?;
        let (other, text) = (quoted(self.clashing(best)?.name()), best.text()?);
        let text = printable(&text);
        Some(format!(
            "`{text}` says this, but does not go with the puzzle's {other}: keep one of the two"
        ))
    }

    /// The readings to show. Those that leave something out show only if all do.
    pub fn best_readings(&self) -> Vec<&'a Reading> {
        let fits = |reading: &&Reading| {
            let chooses = reading.forms().any(|form| form == Form::Choose);
            self.clashing(reading).is_none() && (!chooses || self.may_have_candidates())
        };
        let mut kept: Vec<&Reading> = Vec::new();
        for reading in self.advice.readings.iter().filter(fits) {
            let is_worse = |best: &&Reading| {
                reading.score < best.score * LEAST_SHARE
                    || reading.matches.len() > best.matches.len()
                    || reading.unread.len() > best.unread.len()
            };
            let topic = reading.first().topic;
            // `into open cube` adds nothing to `into cube`, unless the line speaks of a lid.
            let is_twin = |other: &&Reading| {
                let mut both = reading.explained.iter().zip(&other.explained);
                let first = other.first().topic;
                let is_longer = first.keywords.iter().all(|it| topic.keywords.contains(it));
                other.matches.iter().any(|it| std::ptr::eq(it.topic, topic))
                    || first.form.is_some() && is_longer && both.all(|(own, other)| own <= other)
            };
            if !kept.first().is_some_and(is_worse) && !kept.iter().any(is_twin) {
                kept.push(reading);
            }
        }
        kept.truncate(MOST_SUGGESTIONS);
        kept
    }

    pub fn suggestion(&self, reading: &Reading) -> Suggestion {
        let Suggestion { line, fix } = self.whole_suggestion(reading);
        if reading.unread.is_empty() {
            return Suggestion { line, fix };
        }
        let unread = listed(reading.unread.iter().take(6).map(|word| quoted(word)), "and");
        Suggestion { line: format!("without {unread}, {line}"), fix: None }
    }

    fn whole_suggestion(&self, reading: &Reading) -> Suggestion {
        let Match { topic, filled, .. } = reading.first();
        let meaning = |found: &Match| match found.topic.form {
            Some(form) => in_brief(form.meaning(self.advice.kind), found),
            None => found.topic.row.meanings[0].into(),
        };
        let mut meanings = Vec::from_iter(reading.statements().into_iter().map(meaning));
        meanings.dedup();
        let meaning = meanings.join("; ");
        let own = topic
            .row
            .template
            .and_then(|it| template::filled(it, self.advice, &filled.left, self.puzzle, self.text));
        let stock = topic.row.examples.first().copied().unwrap_or(topic.row.spelling);
        let example = own.as_deref().unwrap_or(stock);
        let needed =
            self.needed(reading).map_or(String::new(), |it| format!("{}; ", it.spelling()));
        let (lead, shown, fix) = match (topic.action, reading.text()) {
            (_, Some(text)) => {
                let expectation = if reading.is_query() { &*self.advice.expectation } else { "" };
                let text = format!("{needed}{text}{expectation}");
                let takes_picture = self.advice.has_picture && filled.left.is_empty();
                let shown = if takes_picture { format!("{text} {{ ... }}") } else { text.clone() };
                let fix = Fix::new(format!("write `{}`", printable(&shown)), false);
                let removals = self.advice.others.iter().map(|&other| (self.whole_line(other), ""));
                let mut fix = fix.edit(self.advice.span, text).edits(removals);
                sort_by_key(&mut fix.edits, |edit| edit.span.start());
                ("write", shown, Some(fix))
            }
            (Action::Modify(word), _) if let Some((shown, fix)) = self.modified(word) => {
                ("write", shown, fix)
            }
            (Action::Write | Action::Modify(_) | Action::Show, _) => {
                ("write, say,", needed + filled.sample.as_deref().unwrap_or(example), None)
            }
            (Action::Option, _) => ("run with", example.into(), self.removal()),
            (Action::Default, _) => {
                let line = format!("leave it out: {meaning}");
                return Suggestion { line, fix: self.removal() };
            }
            (Action::Refuse, _) => {
                let line = format!("{} cannot be asked for: {meaning}", topic.row.spelling);
                return Suggestion { line, fix: None };
            }
        };
        let line = format!("{lead} `{}`: {meaning}", printable(&shortened(&shown, 100)));
        Suggestion { line, fix }
    }

    /// A statement with its line end, if it has one to itself.
    fn whole_line(&self, span: Span) -> Span {
        let before = self.text[..span.start()].trim_end_matches([' ', '\t']);
        let is_alone = self.text[span.end()..].starts_with(['\n', '\r']) && before.ends_with('\n');
        let start = before.trim_end_matches('\n').trim_end_matches('\r').len();
        if is_alone { span.file.span(start..span.end()) } else { span }
    }

    fn removal(&self) -> Option<Fix> {
        let fix = Fix::new("remove this statement", false);
        let is_removable = self.puzzle.is_some() && !self.advice.has_picture;
        is_removable.then(|| fix.edit(self.whole_line(self.advice.span), ""))
    }

    /// The first `pieces` with a word before each of its items, and the fix that puts it in all.
    fn modified(&self, word: Keyword) -> Option<(String, Option<Fix>)> {
        let (mut shown, mut fix, mut is_as_written) = (None, self.removal()?, true);
        for statement in self.others() {
            let Body::Pieces(items) = &statement.body else { continue };
            let places = items.iter().filter_map(|item| match word {
                Keyword::Any => item.copies.is_none().then_some(item.span.start()),
                _ => item.motion.is_none().then_some(item.name.span.start()),
            });
            let written = &self.text[statement.span.range()];
            // A list that has a slip of its own is shown mended, and gets its fix after that.
            let list = written[first_word(written).len()..].trim_start();
            if let Some(mended) = items::read(list).filter(|it| it.text != list) {
                let each = mended.text.split(", ").map(|item| format!("{word} {item}"));
                let list = items::read(&Vec::from_iter(each).join(", "))?.text;
                shown.get_or_insert(format!("{} {list}", Keyword::Pieces));
                is_as_written = false;
                continue;
            }
            let mut text = written.to_owned();
            for at in places.rev() {
                text.insert_str(at - statement.span.start(), &format!("{word} "));
                fix = fix.edit(statement.span.file.span(at..at), format!("{word} "));
            }
            shown = shown.or(Some(text).filter(|text| text != written));
        }
        sort_by_key(&mut fix.edits, |edit| edit.span.start());
        fix.message = format!("put `{word}` before the pieces");
        Some((shown?, is_as_written.then_some(fix)))
    }
}

/// The first sentence of a meaning, as a clause, with the line's numbers for its placeholders.
fn in_brief(meaning: &str, found: &Match) -> String {
    let sentence = meaning.split(". ").next().unwrap_or(meaning).trim_end_matches('.');
    let sentence = sentence.split(": a ").next().unwrap_or(sentence);
    let placeholders = found.topic.row.spelling.split(' ').filter(|word| word.len() == 1);
    let numbers = Vec::from_iter(placeholders.zip(&found.filled.numbers));
    let word = |(index, word): (usize, &str)| {
        let stem = word.trim_end_matches([',', ':']);
        match numbers.iter().find(|it| it.0 == stem) {
            Some((_, number)) => word.replace(stem, number),
            None if index == 0 && !matches!(word, "N" | "K" | "T") => word.to_lowercase(),
            None => word.into(),
        }
    };
    Vec::from_iter(sentence.split(' ').enumerate().map(word)).join(" ")
}
