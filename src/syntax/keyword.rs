//! Finds words and keywords in a text.

use std::fmt;
use std::sync::LazyLock;

use super::grammar::{Rule, matched};
use super::table::{Form, Keyword, OTHER_SPELLINGS};
use crate::geometry::Side;

/// Words that may not name a definition, so that the language can grow into them.
pub(crate) const KEPT_FOR_LATER: &[&str] = &["wrap", "mirrored", "version", "let", "where"];

impl Keyword {
    /// The keyword that a word spells, in any letter case.
    pub fn of(word: &str) -> Option<Self> {
        let is_spelt = |keyword: &Self| keyword.spelling().eq_ignore_ascii_case(word);
        let other = || OTHER_SPELLINGS.iter().find(|other| other.0.eq_ignore_ascii_case(word));
        Self::ALL.iter().copied().find(is_spelt).or_else(|| Some(other()?.1))
    }

    /// Its spelling after the number 1: without its `s`, if the language has that word too.
    pub fn singular(self) -> &'static str {
        let singular = self.spelling().strip_suffix('s').filter(|word| Self::of(word).is_some());
        singular.unwrap_or(self.spelling())
    }

    /// The keyword that a text starts with.
    pub fn starting(text: &str) -> Option<Self> {
        Self::of(first_word(text))
    }
}

impl From<Side> for Keyword {
    fn from(side: Side) -> Self {
        match side {
            Side::Top => Self::Top,
            Side::Bottom => Self::Bottom,
            Side::Front => Self::Front,
            Side::Back => Self::Back,
            Side::Left => Self::Left,
            Side::Right => Self::Right,
        }
    }
}

impl fmt::Display for Keyword {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spelling())
    }
}

/// Whether a word is one of the keywords that may not be a name.
pub(crate) fn is_reserved(word: &str) -> bool {
    let others = OTHER_SPELLINGS.iter().filter(|other| other.2).map(|other| other.0);
    let mut spellings = Keyword::RESERVED.iter().map(|keyword| keyword.spelling()).chain(others);
    spellings.any(|spelling| spelling.eq_ignore_ascii_case(word))
}

/// The one of these words that a word spells, in any letter case.
pub(crate) fn among(words: &[&'static str], word: &str) -> Option<&'static str> {
    words.iter().copied().find(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a text starts with the keyword of a statement, a definition or a puzzle.
pub(crate) fn starts_statement(text: &str) -> bool {
    Keyword::starting(text)
        .is_some_and(|first| Form::all().iter().any(|form| form.keyword() == first))
}

/// Whether a character can be part of a word. The grammar decides, and is asked once about ASCII.
pub(crate) fn is_word_character(character: char) -> bool {
    fn ask(character: char) -> bool {
        matched(Rule::word_or_nothing, character.encode_utf8(&mut [0; 4])) > 0
    }
    static ASCII: LazyLock<[bool; 128]> =
        LazyLock::new(|| std::array::from_fn(|code| ask(char::from(code as u8))));
    ASCII.get(character as usize).copied().unwrap_or_else(|| ask(character))
}

/// The word that a text starts with, which may be empty.
pub(crate) fn first_word(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii() && is_word_character(c));
    let beyond_ascii = match rest.starts_with(|c: char| !c.is_ascii()) {
        true => matched(Rule::word_or_nothing, rest),
        false => 0,
    };
    &text[..text.len() - rest.len() + beyond_ascii]
}

/// The word that a text ends with, which may be empty.
pub(crate) fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word_character).len()..]
}

/// Whether a text is one word, which a spec can hold without quotes.
pub(crate) fn is_word(text: &str) -> bool {
    !text.is_empty() && first_word(text).len() == text.len()
}
