//! A statement that could not be read, as its terms and the values written in it.

use super::items::BLOCKS;
use super::terms::{has, is_among, terms};
use super::topic::Topic;
use super::values::{Class, SIDES, Value, has_unit, value};
use crate::syntax::draft::Surroundings;
use crate::syntax::keyword::first_word;
use crate::syntax::kind::Kind;
use crate::syntax::table::hints::{LIGHT_WORDS, subject_matter};

#[derive(Clone)]
pub(super) struct Line<'a> {
    /// Without its expectation.
    pub text: &'a str,
    /// From `expect` on, with the space before it.
    pub expectation: &'a str,
    pub kind: Option<Kind>,
    pub terms: Vec<String>,
    /// Each term as it is written.
    pub words: Vec<String>,
    pub values: Vec<Value>,
    /// Whether it leads from one thing to another.
    pub is_route: bool,
    /// The user's own word that was taken for the sources or the pieces.
    pub counted: Option<String>,
}

impl<'a> Line<'a> {
    pub fn new(whole: &'a str, has_picture: bool, around: &Surroundings) -> Self {
        let (text, expectation) = whole.split_at(whole.find(" expect ").unwrap_or(whole.len()));
        let (terms, words, values) = Default::default();
        let (kind, is_route) = (around.kind, text.contains("from ") && text.contains(" to "));
        let mut line =
            Self { text, expectation, kind, terms, words, values, is_route, counted: None };
        if has("is are does do can will", first_word(text)) {
            line.push("whether");
        }
        // `n = 4` names a number, unless the grid has such cells.
        if let Some((name, _)) = text.split_once('=').filter(|it| it.0.trim().len() == 1) {
            line.push(if around.picture.contains(name.trim()) { "cost" } else { "variable" });
            line.text = "";
        }
        let (mut rest, mut after) = (text, String::new());
        while let Some(first) = rest.chars().next() {
            let value = value(rest, around, rest.len() == text.len());
            let word = first_word(rest).len().max(first.len_utf8());
            let word = word + usize::from(rest[word..].starts_with("'t")) * 2;
            let (written, later) = rest.split_at(value.as_ref().map_or(word, |value| value.2));
            let start = line.terms.len();
            let is_cell =
                |text| matches!(super::values::value(text, around, false), Some((Class::Cell, ..)));
            match &value {
                None if written == "to"
                    && kind == Some(Kind::Spread)
                    && !is_route
                    && is_cell(later.trim_start()) =>
                {
                    line.push("target")
                }
                // A number or the name of a place may be part of a phrase, and no argument.
                None => line.push(written),
                Some((Class::Number, number, _)) if !number.starts_with('$') => line.push(written),
                Some((Class::Cell, ..)) if !written.contains(['(', '[']) => {
                    let is_word = |word: &&str| word.chars().all(|c| !c.is_numeric());
                    written.split(' ').filter(is_word).for_each(|word| line.push(word));
                }
                Some((Class::Size, ..)) if has_unit(written) => line.push("cm"),
                Some(_) => {}
            }
            if let Some((class, text, _)) = value {
                let is_drawn = later.is_empty() && around.picture.contains(&text);
                let terms = start..if class == Class::Size { start } else { line.terms.len() };
                let before = std::mem::take(&mut after);
                let after = side_after(later).map_or(before, String::from);
                // The number in `two opposite corners` only counts them.
                if class == Class::Cell && text.contains("), (") {
                    line.values.pop_if(|it| it.class == Class::Number && it.terms.end == start);
                }
                line.values.push(Value { class, text, after, is_drawn, terms });
            } else if let Some(last) = line.terms[start..].last() {
                after.clone_from(last);
            }
            rest = later.trim_start();
        }
        let (text, after) = Default::default();
        let picture = Value { class: Class::Picture, text, after, is_drawn: false, terms: 0..0 };
        line.values.extend(has_picture.then_some(picture));
        line.find_counted();
        line
    }

    fn push(&mut self, written: &str) {
        self.terms.extend(terms(written));
        self.words.resize(self.terms.len(), written.into());
    }

    /// Whether a statement that leaves this term out may say something else than the line.
    pub fn is_telling(&self, at: usize) -> bool {
        let term = &self.terms[at];
        // What is counted is always the question: `count pieces` is not `count`.
        let is_object = self.follows(at, "count list");
        let is_plain =
            is_among(LIGHT_WORDS, term) || !is_object && is_among(subject_matter(self.kind), term);
        term.starts_with(char::is_alphabetic) && !is_plain
    }

    pub fn is_piece(&self, at: usize) -> bool {
        self.words[at].contains("omino") || has(BLOCKS, &self.words[at])
    }

    fn follows(&self, at: usize, words: &str) -> bool {
        at > 0 && terms(&self.words[at - 1]).iter().any(|term| is_among(words, term))
    }

    /// People have their own names for sources and pieces: `2 clinics`, `fewest boxes`.
    fn find_counted(&mut self) {
        let (usual, is_spread) = match self.kind {
            Some(Kind::Spread) => ("source", true),
            Some(Kind::Tile) => ("piece", false),
            _ => return,
        };
        let is_own = |at: usize| {
            let term = &self.terms[at];
            let is_known = || Topic::of(self.kind).any(|topic| topic.has_term(term));
            self.is_telling(at) && (!is_spread && self.is_piece(at) || !is_known())
        };
        let word = |at: usize| self.words.get(at).map_or("", String::as_str);
        let is_number = |at: usize| self.values.iter().any(|it| it.terms == (at..at + 1));
        let is_many =
            |at: usize| word(at).strip_suffix('s').is_some_and(|stem| !stem.ends_with(['s', 'u']));
        let is_compound = |at: usize| {
            let others = "wall barrier firebreak obstacle move step cell target path route tiling";
            !is_many(at) && is_many(at + 1) && !is_among(others, &self.terms[at + 1])
        };
        let has_size = self.values.iter().any(|value| value.class == Class::Size);
        let is_counted = |&at: &usize| {
            let is_plural = is_many(at) || is_compound(at) || at > 0 && has("many", word(at - 1));
            let says = |words: &str| self.terms.iter().any(|term| is_among(words, term));
            let is_sought = self.follows(at, "minimize maximize")
                || self.follows(at, "count") && says("fit need within range reach cover");
            let is_placed =
                at > 0 && is_number(at - 1) && (is_plural || has("1 one", word(at - 1)))
                    || is_plural && at == 0 && is_number(1) && self.terms.len() == 2
                    || is_plural && self.follows(at, "place put build")
                    || is_many(at)
                        && at > 1
                        && is_number(at - 2)
                        && self.follows(at - 2, "place put build choose")
                    || has("range radius reach reaches cover covers", word(at + 1));
            let is_sized = !is_spread && has_size && self.terms.len() == 1;
            is_own(at) && (is_plural && (is_sought || is_sized) || is_spread && is_placed)
        };
        let Some(at) = (0..self.terms.len()).find(is_counted) else { return };
        let first = at
            - usize::from(
                at > 0 && is_compound(at - 1) && (is_own(at - 1) || at > 1 && is_number(at - 2)),
            );
        let last = at + usize::from(is_compound(at));
        self.counted = Some(self.words[first..=last].join(" ")).filter(|_| !self.is_piece(last));
        self.terms[first..=last].fill(terms(usual).remove(0));
    }
}

/// The side that follows a label, as in `A on top`.
fn side_after(text: &str) -> Option<&str> {
    let rest = [" on ", " in ", " at "].iter().find_map(|word| text.strip_prefix(word))?;
    Some(first_word(rest.trim_start_matches("the "))).filter(|word| has(SIDES, word))
}
