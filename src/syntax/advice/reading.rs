//! Covers a line with statements by greedy set cover, and names what none of them says.

use super::fill::fill;
use super::line::Line;
use super::rank::{Match, rank};
use super::values::Class;
use crate::solve::sorting::{sort_by, sort_by_key};
use crate::syntax::table::Form;
use crate::syntax::table::hints::{Action, clash};

/// Only so many of the best matches get further statements.
const MOST_EXTENDED: usize = 6;
const MOST_STATEMENTS: usize = 3;
/// On the scale of a match's score.
const UNREAD_WORD: f64 = -1.0;

/// One way to say a line: `count nets of a 1 x 1 x 2 box` takes two statements.
pub(super) struct Reading {
    /// The first is the one that the line is most like.
    pub matches: Vec<Match>,
    pub score: f64,
    /// For each term of the line.
    pub explained: Vec<bool>,
    /// The words and values of the line that it leaves out. With any, it may be another question.
    pub unread: Vec<String>,
}

/// A reading for each match that is more than chance: those that leave nothing out first.
pub(super) fn readings(line: &Line<'_>, matches: Vec<Match>) -> Vec<Reading> {
    let read = |(index, first)| {
        Reading::new(line, first, if index < MOST_EXTENDED { MOST_STATEMENTS } else { 1 })
    };
    let mut all = Vec::from_iter(matches.into_iter().enumerate().map(read));
    all.retain(|it| it.unread.is_empty() || it.first().is_sound());
    sort_by(&mut all, |one, other| {
        other.unread.is_empty().cmp(&one.unread.is_empty()).then(other.score.total_cmp(&one.score))
    });
    all
}

impl Reading {
    pub fn new(line: &Line<'_>, first: Match, most_statements: usize) -> Self {
        let explained = vec![false; line.terms.len()];
        let mut reading = Self { matches: Vec::new(), score: 0.0, explained, unread: Vec::new() };
        let (mut rest, mut next) = (Line { text: "", ..line.clone() }, Some(first));
        while let Some(found) = next {
            let used = rest.values.iter().filter(|value| !found.filled.left.contains(value));
            let spelt = Vec::from_iter(used.flat_map(|value| value.terms.clone()));
            for at in (0..line.terms.len()).filter(|at| found.explained[*at] || spelt.contains(at))
            {
                reading.explained[at] = true;
                rest.terms[at].clear();
            }
            rest.values.clone_from(&found.filled.left);
            reading.score += found.score / if reading.matches.is_empty() { 1.0 } else { 2.0 };
            reading.matches.push(found);
            reading.unread = reading.left_out(line, &rest);
            let goes_on = reading.matches.len() < most_statements && !reading.unread.is_empty();
            next = if goes_on { reading.further(&rest) } else { None };
        }
        reading.score += UNREAD_WORD * reading.unread.len() as f64;
        reading
    }

    pub fn first(&self) -> &Match {
        &self.matches[0]
    }

    /// Its matches, with a grid first and a query last.
    pub fn statements(&self) -> Vec<&Match> {
        let mut all = Vec::from_iter(&self.matches);
        sort_by_key(&mut all, |it| (it.topic.is_query(), !it.topic.writes.contains(&Form::Grid)));
        all
    }

    pub fn forms(&self) -> impl Iterator<Item = Form> + Clone {
        self.matches.iter().flat_map(|it| it.topic.writes.iter().copied())
    }

    pub fn is_query(&self) -> bool {
        self.forms().any(Form::is_query)
    }

    /// Its statements, if the line has all their arguments.
    pub fn text(&self) -> Option<String> {
        let texts = self.statements().into_iter().map(Match::text);
        Some(texts.collect::<Option<Vec<&str>>>()?.join("; "))
    }

    fn left_out(&self, line: &Line<'_>, rest: &Line<'_>) -> Vec<String> {
        // Advice that writes no statement speaks of any values and any pieces.
        let writes = self.first().topic.action == Action::Write;
        let defines =
            line.text.starts_with("piece ") || self.forms().any(|form| form == Form::DefinePiece);
        let is_name = |word: &str| defines && line.text.split_whitespace().nth(1) == Some(word);
        let words = (0..line.terms.len()).filter(|&at| {
            !self.explained[at]
                && line.is_telling(at)
                && !is_name(&line.words[at])
                && (writes || !line.is_piece(at))
        });
        let values = rest.values.iter().filter(|_| writes).filter_map(|value| match value.class {
            Class::Picture => Some("{ ... }".into()),
            Class::Cell if !value.terms.is_empty() => None,
            _ => Some(value.text.clone()),
        });
        let mut unread = Vec::from_iter(words.map(|at| line.words[at].clone()).chain(values));
        unread.dedup();
        unread
    }

    /// A statement that says more of the line, and goes with those so far.
    fn further(&self, rest: &Line<'_>) -> Option<Match> {
        let last = self.matches.last()?;
        if last.text().is_none()
            || !last.is_sound()
            || rest.values.iter().any(|value| value.class == Class::Picture)
        {
            return None;
        }
        // More values may be for the same statement once more.
        let again = (!rest.values.is_empty()).then(|| {
            let (filled, explained) = (fill(last.topic, rest), vec![false; rest.terms.len()]);
            Match { filled, explained, score: 0.0, ..*last }
        });
        rank(rest).into_iter().chain(again).find(|other| {
            let is_telling = |at: usize| other.explained[at] && rest.is_telling(at);
            let says_more = other.filled.used > 0 || (0..rest.terms.len()).any(is_telling);
            let goes_with = |&own: &Form| {
                self.forms().all(|form| !(clash(form, own) || form.is_query() && own.is_query()))
            };
            other.text().is_some()
                && other.is_sound()
                && says_more
                && other.topic.writes.iter().all(goes_with)
        })
    }
}
