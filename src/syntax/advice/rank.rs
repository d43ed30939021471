//! Ranks the topics of a kind of puzzle by how much of a line each accounts for.

use super::fill::{Filled, fill};
use super::line::Line;
use super::terms::{has, is_among, terms};
use super::topic::Topic;
use super::values::Class;
use crate::solve::sorting::{sort_by, sort_by_key};
use crate::syntax::kind::Kind;
use crate::syntax::table::Form;
use crate::syntax::table::hints::Action;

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
    /// Whether the line has one of its phrases or all its keywords, and not just a stray keyword.
    pub is_named: bool,
}

impl Match {
    /// Whether the line is like it by more than chance.
    pub fn is_sound(&self) -> bool {
        self.is_named || self.filled.used > 0
    }

    /// Its statement, if it is one and the line has all its arguments.
    pub fn text(&self) -> Option<&str> {
        self.filled.text.as_deref()
    }
}

/// All the topics that have something to do with a line, the best first.
pub(super) fn rank(line: &Line<'_>) -> Vec<Match> {
    let explaining = Topic::of(line.kind).map(|topic| (topic, topic.explains(&line.terms)));
    let explaining = Vec::from_iter(explaining);
    let worth = |index: usize| match &*line.terms[index] {
        term if has(VAGUE_TERMS, term) => VAGUE_TERM,
        _ => 1.0 + 1.0 / explaining.iter().filter(|it| it.1.0[index]).count().max(1) as f64,
    };
    let worths = Vec::from_iter((0..line.terms.len()).map(worth));
    let has_size = line.values.iter().any(|value| value.class == Class::Size);
    let is_unknown = explaining.iter().all(|it| !it.1.0.contains(&true));
    let is_size = line.terms.is_empty() || has_size && is_unknown && !line.text.is_empty();
    let mut matches = Vec::new();
    for (topic, (mut explained, longest)) in explaining {
        // `pallet 6 x 10` and `from S to E` have no terms that the table knows.
        let is_bare = is_size && topic.form == Some(Form::Grid)
            || line.is_route && topic.writes == [Form::Source, Form::Target, Form::FindPath];
        if !explained.contains(&true) && !is_bare && topic.form != Some(Form::Pieces) {
            continue;
        }
        let mut filled = fill(topic, line);
        if filled.takes_all {
            explained.fill(true);
        }
        if !explained.contains(&true) && !((is_bare || filled.takes_all) && filled.used > 0) {
            continue;
        }
        let is_explained =
            |term: &String| line.terms.iter().zip(&explained).any(|it| it == (term, &true));
        // The 8 of `8 directions` is no argument.
        filled.left.retain(|it| it.terms.is_empty() || !it.terms.clone().all(|at| explained[at]));
        let unsaid = topic.keywords.iter().filter(|keyword| !line.terms.contains(keyword)).count();
        let is_negated = line.terms.iter().any(|term| term == "no" && !is_explained(term));
        // To maximize the minimum is not to minimize the maximum.
        let mut optima = line.terms.iter().filter(|term| is_among("minimize maximize", term));
        let (outer, inner) = (optima.next(), optima.next());
        let is_reversed = inner.is_some() && inner != outer && inner == topic.keywords.first();
        let most_spare = if topic.action == Action::Write { usize::MAX } else { 1 };
        let counts = [
            (usize::from(topic.keywords.first() == line.terms.first()), SAME_FIRST_WORD),
            (longest.saturating_sub(1), FURTHER_TERM_OF_PHRASE),
            (unsaid, UNSAID_KEYWORD),
            (filled.used, USED_VALUE),
            (filled.missing, MISSING_VALUE),
            (filled.left.len().min(most_spare), SPARE_VALUE),
            (usize::from(is_negated || is_reversed), IGNORED_NEGATION),
        ];
        let said: f64 = worths.iter().zip(&explained).filter(|it| *it.1).map(|it| it.0).sum();
        let score = said + counts.iter().map(|&(count, worth)| count as f64 * worth).sum::<f64>();
        let words = line.terms.iter().filter(|term| term.starts_with(char::is_alphabetic));
        let mut telling = words.filter(|term| !has(VAGUE_TERMS, term));
        let is_close = (0..explained.len()).all(|at| explained[at] || !line.is_telling(at));
        let is_denial = line.terms.iter().any(|term| term == "no");
        let is_fair = match telling
            .any(|term| is_explained(term) && (term != "no" || filled.used > 0))
        {
            true => score > 0.0,
            false => {
                is_bare || filled.takes_all || is_close && !is_denial && score >= LEAST_VAGUE_SCORE
            }
        };
        if is_fair || topic.action == Action::Refuse {
            let is_named = longest > 0 || unsaid == 0;
            matches.push(Match { topic, filled, score, explained, is_named });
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
