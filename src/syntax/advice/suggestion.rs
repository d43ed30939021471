//! Words a match as a line of help and a fix, in the light of the rest of its puzzle.

use super::Advice;
use super::rank::Match;
use crate::diagnostic::Fix;
use crate::solve::sorting::sort_by_key;
use crate::source::Span;
use crate::syntax::ast::{Body, Puzzle, Statement};
use crate::syntax::table::Keyword;
use crate::syntax::table::hints::{Action, clash};
use crate::words::{printable, shortened};

pub(super) struct Suggestion {
    pub line: String,
    pub fix: Option<Fix>,
}

/// Where a line stands.
pub(super) struct Site<'a> {
    pub advice: &'a Advice,
    pub puzzle: Option<&'a Puzzle>,
    /// That of the whole file.
    pub text: &'a str,
}

impl Site<'_> {
    /// The other statements of the puzzle.
    fn others(&self) -> impl Iterator<Item = &Statement> {
        let all = self.puzzle.into_iter().flat_map(|puzzle| &puzzle.statements);
        all.filter(|statement| statement.span.start() != self.advice.span.start())
    }

    /// Whether the puzzle can take what a match would add.
    pub fn allows(&self, candidate: &Match) -> bool {
        let forms = [Some(candidate), candidate.companion.as_deref()];
        let mut forms = forms.into_iter().filter_map(|it| it?.topic.form);
        forms.all(|form| {
            !self.others().filter_map(|it| it.body.form()).any(|other| clash(form, other))
        })
    }

    pub fn suggestion(&self, found: &Match) -> Suggestion {
        let row = found.topic.row;
        let meaning = |found: &Match| match found.topic.form {
            Some(form) => in_brief(form.meaning(self.advice.kind), found),
            None => found.topic.row.meanings[0].into(),
        };
        let mut meanings = Vec::from_iter(found.statements().into_iter().map(meaning));
        meanings.dedup();
        let meaning = meanings.join("; ");
        let example = row.examples.first().copied().unwrap_or(row.spelling);
        let (lead, shown, fix) = match (found.topic.action, &found.filled.text) {
            (Action::Write, Some(_)) => {
                let statements = found.statements();
                let texts =
                    Vec::from_iter(statements.iter().filter_map(|it| it.filled.text.as_deref()));
                let is_query = statements.last().is_some_and(|last| last.is_query());
                let text = texts.join("; ") + if is_query { &self.advice.expectation } else { "" };
                // A fix loses none of the line's values.
                let is_whole = found.filled.left.is_empty();
                let takes_picture = self.advice.has_picture && is_whole;
                let shown = if takes_picture { format!("{text} {{ ... }}") } else { text.clone() };
                let fix = Fix::new(format!("write `{}`", printable(&shown)), false);
                ("write", shown, is_whole.then(|| fix.edit(self.advice.span, text)))
            }
            // The meaning speaks of the placeholders for numbers, and an example shows any other.
            (Action::Write, None)
                if row.spelling.split(' ').all(|it| it.len() == 1 || it == it.to_lowercase()) =>
            {
                ("write", row.spelling.into(), None)
            }
            (Action::Modify(word), _) if let Some((shown, fix)) = self.modified(word) => {
                ("write", shown, Some(fix))
            }
            (Action::Write | Action::Modify(_) | Action::Show, _) => {
                ("write, say,", example.into(), None)
            }
            (Action::Option, _) => ("run with", example.into(), self.removal()),
            (Action::Default, _) => {
                return Suggestion {
                    line: format!("leave it out: {meaning}"),
                    fix: self.removal(),
                };
            }
            (Action::Refuse, _) => {
                let line = format!("{} cannot be asked for: {meaning}", row.spelling);
                return Suggestion { line, fix: None };
            }
        };
        Suggestion {
            line: format!("{lead} `{}`: {meaning}", printable(&shortened(&shown, 80))),
            fix,
        }
    }

    /// The line with its line end, if it has one to itself.
    fn whole_line(&self) -> Option<Span> {
        let span = Some(self.advice.span).filter(|_| !self.advice.has_picture)?;
        let before = self.text.get(..span.start())?.trim_end_matches([' ', '\t']);
        let is_alone = self.text[span.end()..].starts_with(['\n', '\r']) && before.ends_with('\n');
        let start = if is_alone {
            before.trim_end_matches('\n').trim_end_matches('\r').len()
        } else {
            span.start()
        };
        Some(span.file.span(start..span.end()))
    }

    fn removal(&self) -> Option<Fix> {
        Some(Fix::new("remove this statement", false).edit(self.whole_line()?, ""))
    }

    /// The first `pieces` with a word before each of its items, and the fix that puts it in all.
    fn modified(&self, word: Keyword) -> Option<(String, Fix)> {
        let (mut shown, mut edits) = (None, vec![(self.whole_line()?, String::new())]);
        for statement in self.others() {
            let Body::Pieces(items) = &statement.body else { continue };
            // `1 x 2` without its `box` is read as a piece `x`.
            if items.iter().any(|item| item.copies.is_some() && item.name.text.starts_with('x')) {
                return None;
            }
            let places = items.iter().filter_map(|item| match word {
                Keyword::Any => item.copies.is_none().then_some(item.span.start()),
                _ => item.motion.is_none().then_some(item.name.span.start()),
            });
            let mut text = self.text[statement.span.range()].to_owned();
            for at in places.rev() {
                text.insert_str(at - statement.span.start(), &format!("{word} "));
                edits.push((statement.span.file.span(at..at), format!("{word} ")));
            }
            shown.get_or_insert(text);
        }
        sort_by_key(&mut edits, |(span, _)| span.start());
        let fix = Fix::new(format!("put `{word}` before the pieces"), false);
        let is_changed = edits.len() > 1;
        let fix = edits.into_iter().fold(fix, |fix, (span, text)| fix.edit(span, text));
        Some((shown.filter(|_| is_changed)?, fix))
    }
}

/// The first sentence of a meaning, as a clause, with the line's numbers for its placeholders.
fn in_brief(meaning: &str, found: &Match) -> String {
    let sentence = meaning.split(". ").next().unwrap_or(meaning).trim_end_matches('.');
    let sentence = sentence.split(": a ").next().unwrap_or(sentence);
    let placeholders = found.topic.row.spelling.split(' ').filter(|word| word.len() == 1);
    let numbers = found.filled.numbers.iter().filter(|_| found.filled.text.is_some());
    let numbers = Vec::from_iter(placeholders.zip(numbers));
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
