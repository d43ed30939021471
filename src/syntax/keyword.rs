//! The words of the language.

pub(crate) const KINDS: &[&str] = &["fold", "tile", "spread"];

/// The words that start a definition.
pub(crate) const DEFINITIONS: &[&str] = &["piece", "grid", "set", "use"];

/// The words that start a statement inside a puzzle.
pub(crate) const STATEMENTS: &[&str] = &[
    "grid", "legend", "piece", "pieces", "leave", "allow", "into", "choose", "reach", "moves",
    "find", "count", "list", "minimize", "minimise", "maximize", "maximise",
];

/// The keywords that stand later in a statement.
const INNER: &[&str] = &[
    "any",
    "anywhere",
    "box",
    "candidates",
    "cube",
    "cuts",
    "distinct",
    "except",
    "expect",
    "fixed",
    "for",
    "from",
    "gaps",
    "in",
    "king",
    "knight",
    "net",
    "nets",
    "none",
    "of",
    "one-sided",
    "opposite",
    "orthogonal",
    "others",
    "safe",
    "skip",
    "solid",
    "some",
    "sources",
    "time",
    "walls",
    "with",
    "within",
];

/// Words that may not name a definition, so that the language can grow into them.
pub(crate) const KEPT_FOR_LATER: &[&str] =
    &["hex", "triangle", "lattice", "wrap", "mirrored", "version", "let", "where"];

/// The keyword that a word spells, in any letter case.
pub(crate) fn find(word: &str) -> Option<&'static str> {
    [KINDS, DEFINITIONS, STATEMENTS, INNER].into_iter().find_map(|group| among(group, word))
}

/// The one of these keywords that a word spells, in any letter case.
pub(crate) fn among(keywords: &[&'static str], word: &str) -> Option<&'static str> {
    keywords.iter().copied().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// The letters, digits, `_` and `-` that a text starts with.
pub(crate) fn first_word(text: &str) -> &str {
    let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '-');
    &text[..text.find(|character| !is_word(character)).unwrap_or(text.len())]
}

/// Whether a text starts with the keyword of a statement, a definition or a puzzle.
pub(crate) fn starts_statement(text: &str) -> bool {
    let word = first_word(text);
    [KINDS, DEFINITIONS, STATEMENTS].into_iter().any(|group| among(group, word).is_some())
}
