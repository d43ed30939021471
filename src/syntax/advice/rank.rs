//! Ranks the topics of a kind of puzzle by how much of a line each accounts for.

use super::fill::{Filled, fill};
use super::line::{Class, Line};
use super::terms::{has, terms};
use super::topic::Topic;
use crate::solve::sorting::{sort_by, sort_by_key};
use crate::syntax::kind::Kind;
use crate::syntax::table::Form;
use crate::syntax::table::hints::{Action, clash};

/// Terms that many lines have, whatever they are about.
const VAGUE_TERMS: &str = "find allow all show print can";
/// A match on those alone needs this score.
const LEAST_VAGUE_SCORE: f64 = 0.9;

/// A term is worth 1, and up to 1 more the fewer topics share it. These are on that scale.
const VAGUE_TERM: f64 = 0.4;
const SAME_FIRST_WORD: f64 = 0.35;
const FURTHER_TERM_OF_PHRASE: f64 = 0.3;
const UNSAID_KEYWORD: f64 = -0.15;
const USED_VALUE: f64 = 0.8;
const MISSING_VALUE: f64 = -0.6;
const SPARE_VALUE: f64 = -0.5;
/// `no gaps` must not lead to `allow gaps`.
const IGNORED_NEGATION: f64 = -4.0;

pub(super) struct Match {
    pub topic: &'static Topic,
    pub filled: Filled,
    pub score: f64,
    /// For each term of the line.
    pub explained: Vec<bool>,
    /// Whether it leaves no telling word of the line aside.
    pub is_close: bool,
    /// A second statement, which accounts for what the first leaves of the line.
    pub companion: Option<Box<Match>>,
}

impl Match {
    /// Whether it is a statement with all its arguments.
    fn is_whole(&self) -> bool {
        self.topic.action == Action::Write && self.filled.text.is_some()
    }

    /// It and its companion, with a grid first and a query last.
    pub fn statements(&self) -> Vec<&Self> {
        let mut both = Vec::from_iter([self].into_iter().chain(self.companion.as_deref()));
        sort_by_key(&mut both, |it| (it.is_query(), it.topic.form != Some(Form::Grid)));
        both
    }

    pub fn is_query(&self) -> bool {
        self.topic.form.is_some_and(Form::is_query)
    }

    /// `count nets of a 1 x 1 x 2 box` says two things.
    pub fn find_companion(&mut self, line: &Line<'_>, kind: Option<Kind>) {
        let has_picture = line.values.iter().any(|value| value.class == Class::Picture);
        if !self.is_whole() || self.filled.left.is_empty() || has_picture {
            return;
        }
        let terms =
            line.terms.iter().zip(&self.explained).filter(|it| !it.1).map(|it| it.0.clone());
        let rest = Line {
            text: "",
            expectation: "",
            terms: terms.collect(),
            values: self.filled.left.clone(),
        };
        let Some(form) = self.topic.form else { return };
        let fits = |other: &Match| {
            let goes_with = other.topic.form.is_some_and(|other| !clash(form, other));
            let takes_the_rest = other.filled.used > 0 && other.filled.left.is_empty();
            other.is_whole()
                && takes_the_rest
                && goes_with
                && !(self.is_query() && other.is_query())
        };
        // With no words left, more values are for the same statement once more.
        let again = || {
            let (topic, filled) = (self.topic, fill(self.topic, &rest));
            Match {
                topic,
                filled,
                score: USED_VALUE,
                explained: Vec::new(),
                is_close: true,
                companion: None,
            }
        };
        let other = if rest.terms.is_empty() {
            Some(again())
        } else {
            rank(&rest, kind).into_iter().next()
        };
        self.companion = other.filter(fits).map(Box::new);
        if let Some(companion) = &self.companion {
            self.score += companion.score / 2.0;
            self.filled.left.clear();
        }
    }
}

/// All the topics that have something to do with a line, the best first.
pub(super) fn rank(line: &Line<'_>, kind: Option<Kind>) -> Vec<Match> {
    let explaining = Topic::of(kind).map(|topic| (topic, topic.explains(&line.terms)));
    let explaining = Vec::from_iter(explaining);
    let worth = |index: usize| match &*line.terms[index] {
        term if has(VAGUE_TERMS, term) => VAGUE_TERM,
        _ => 1.0 + 1.0 / explaining.iter().filter(|it| it.1.0[index]).count().max(1) as f64,
    };
    let worths = Vec::from_iter((0..line.terms.len()).map(worth));
    let mut matches = Vec::new();
    for (topic, (mut explained, longest)) in explaining {
        if !explained.contains(&true) && !line.terms.is_empty() && topic.form != Some(Form::Pieces)
        {
            continue;
        }
        let mut filled = fill(topic, line);
        if filled.takes_all {
            explained.fill(true);
        }
        // `6 x 10` and `from S to E` have no terms.
        let is_bare = line.terms.is_empty()
            && (topic.form == Some(Form::Grid) || line.text.starts_with("from "));
        if !explained.contains(&true) && !((is_bare || filled.takes_all) && filled.used > 0) {
            continue;
        }
        let is_explained =
            |term: &String| line.terms.iter().zip(&explained).any(|it| it == (term, &true));
        // The 8 of `8 directions` is no argument.
        filled.left.retain(|it| {
            it.class != Class::Number || !terms(&it.text).first().is_some_and(is_explained)
        });
        let unsaid = topic.keywords.iter().filter(|keyword| !line.terms.contains(keyword));
        let is_negated = line.terms.iter().any(|term| term == "no" && !is_explained(term));
        let counts = [
            (usize::from(topic.keywords.first() == line.terms.first()), SAME_FIRST_WORD),
            (longest.saturating_sub(1), FURTHER_TERM_OF_PHRASE),
            (unsaid.count(), UNSAID_KEYWORD),
            (filled.used, USED_VALUE),
            (filled.missing, MISSING_VALUE),
            (filled.left.len(), SPARE_VALUE),
            (usize::from(is_negated), IGNORED_NEGATION),
        ];
        let said: f64 = worths.iter().zip(&explained).filter(|it| *it.1).map(|it| it.0).sum();
        let score = said + counts.iter().map(|&(count, worth)| count as f64 * worth).sum::<f64>();
        let words = line.terms.iter().filter(|term| !term.starts_with(char::is_numeric));
        let mut telling = words.filter(|term| !has(VAGUE_TERMS, term));
        let is_close = telling.clone().all(is_explained);
        let is_fair =
            match telling.any(|term| is_explained(term) && (term != "no" || filled.used > 0)) {
                true => score > 0.0,
                false => is_close && (line.terms.is_empty() || score >= LEAST_VAGUE_SCORE),
            };
        if is_fair || topic.action == Action::Refuse {
            matches.push(Match { topic, filled, score, explained, is_close, companion: None });
        }
    }
    sort_by(&mut matches, |one, other| other.score.total_cmp(&one.score));
    matches
}

/// The kind of puzzle that a head and the text after it speak of, if one stands out.
pub(in crate::syntax) fn likely_kind(head: &str, body: &str) -> Option<Kind> {
    let start = |text: &str| {
        let text = &text[..text.floor_char_boundary(2000)];
        terms(text.split("\n}").next().unwrap_or(text))
    };
    let (head, body) = (start(head), start(body));
    let score = |kind: Kind| {
        let is_head = |topic: &&Topic| topic.row.spelling.starts_with(kind.name());
        let named = Topic::all().iter().filter(is_head).take(1);
        let named = named.flat_map(|topic| [(topic, &head), (topic, &head), (topic, &body)]);
        let own = Topic::of(Some(kind)).filter(|it| it.form.is_some() && it.row.kinds.len() == 1);
        let mut is_own = vec![false; body.len()];
        for topic in own {
            is_own.iter_mut().zip(topic.explains(&body).0).for_each(|(all, one)| *all |= one);
        }
        let named = named.flat_map(|(topic, terms)| topic.explains(terms).0);
        named.chain(is_own).filter(|&is_explained| is_explained).count()
    };
    let mut scores = Vec::from_iter(Kind::ALL.iter().map(|&kind| (score(kind), kind)));
    sort_by_key(&mut scores, |&(score, _)| std::cmp::Reverse(score));
    (scores[0].0 > scores[1].0).then_some(scores[0].1)
}
