//! What may be typed next.

use rustc_hash::FxHashSet;

use super::View;
use super::context::Context;
use super::glossary::{self, Entry, is_placeholder};
use super::names::Definition;
use crate::check::lookup::roles;
use crate::model::tile::catalog;
use crate::syntax::ast::{Form, Kind};
use crate::syntax::keyword;
use crate::syntax::tokens::Class;

pub(in crate::lsp) struct Suggestion {
    pub text: String,
    pub sort: Sort,
    pub meaning: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lsp) enum Sort {
    Keyword,
    Piece,
    Set,
    Grid,
    Parameter,
    Role,
}

impl Suggestion {
    fn name(text: &str, sort: Sort) -> Self {
        Self { text: text.into(), sort, meaning: None }
    }
}

impl View {
    /// Where the word before a cursor starts, and all that could stand in its place, best first.
    pub fn complete(&self, offset: usize) -> (usize, Vec<Suggestion>) {
        let is_in_word =
            |character: char| character.is_alphanumeric() || matches!(character, '_' | '-');
        let before = self.text()[..offset].trim_end_matches(is_in_word);
        let start = before.strip_suffix('$').unwrap_or(before).len();
        let mut suggestions = match self.context(start) {
            _ if self.is_in_free_text(offset) => Vec::new(),
            _ if before.ends_with('$') => self.defined(start, &[Sort::Parameter]),
            context => self.after(&context, start),
        };
        let mut seen = FxHashSet::default();
        suggestions.retain(|suggestion| seen.insert(suggestion.text.clone()));
        (start, suggestions)
    }

    /// Whether a cursor is in a comment, a picture or a string.
    fn is_in_free_text(&self, offset: usize) -> bool {
        let token = offset
            .checked_sub(1)
            .and_then(|before| self.token_at(before))
            .map(|index| self.tokens[index]);
        token.filter(|token| offset <= token.span.end()).is_some_and(|token| {
            matches!(token.class, Class::Comment | Class::Picture)
                || self.spelling(token).starts_with(['"', '“', '„'])
        })
    }

    fn after(&self, context: &Context, offset: usize) -> Vec<Suggestion> {
        let words = self.words(&context.statement);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match (context.block.as_deref(), &words[..]) {
            (Some("legend"), []) => context.kind.map_or(Vec::new(), role_suggestions),
            (Some("legend"), [_, ":", ..]) => keywords(&["others"]),
            (Some(_), _) => Vec::new(),
            (_, ["fold" | "tile" | "spread", .., "for", _]) => keywords(&["in"]),
            (_, ["fold" | "tile" | "spread", .., "for" | "in" | "," | ".." | "x"]) => Vec::new(),
            (_, ["fold" | "tile" | "spread", ..]) => keywords(&["for"]),
            (_, ["pieces", ..] | ["set", _, "=", ..]) => self.in_item(context, &words, offset),
            (_, ["grid"]) if context.is_in_puzzle => {
                self.defined(offset, &[Sort::Grid]).into_iter().chain(keywords(&["from"])).collect()
            }
            (_, ["grid", _]) if !context.is_in_puzzle => keywords(&["from"]),
            (_, ["piece", _] | ["into", "solid"]) => keywords(&["from"]),
            (_, [.., "from", _]) => keywords(&["skip"]),
            (
                _,
                [.., "expect"] | ["find" | "minimize" | "maximize" | "count" | "list", .., ","],
            ) => keywords(&["some", "none"]),
            (_, words) => continuations(context, words),
        }
    }

    /// In `[COPIES] [MOTION] NAME [except NAME ...]`.
    fn in_item(&self, context: &Context, words: &[&str], offset: usize) -> Vec<Suggestion> {
        let first = words.iter().rposition(|&word| matches!(word, "," | "=")).unwrap_or(0) + 1;
        let item = &words[first..];
        let is_name =
            |word: &&str| word.contains(char::is_alphabetic) && keyword::find(word).is_none();
        let is_parameter = |at: usize| item[at].starts_with('$') || at > 0 && item[at - 1] == "$";
        match (0..item.len()).find(|&at| is_name(&item[at]) && !is_parameter(at)) {
            Some(name) if item.contains(&"except") => {
                let pieces = self.pieces(context.statement[first + name]).unwrap_or_default();
                pieces.iter().map(|piece| Suggestion::name(&piece.name, Sort::Piece)).collect()
            }
            Some(_) => keywords(&["except"]),
            None => {
                let mut suggestions = self.defined(offset, &[Sort::Piece, Sort::Set]);
                let sets = keywords(catalog::SET_NAMES).into_iter();
                suggestions.extend(sets.map(|set| Suggestion { sort: Sort::Set, ..set }));
                suggestions.extend(keywords(match item {
                    [] => &["any", "one-sided", "fixed"],
                    [.., "one-sided" | "fixed"] => &[],
                    _ => &["one-sided", "fixed"],
                }));
                suggestions.extend(catalog::PIECES.iter().map(|(name, rows)| Suggestion {
                    meaning: Some(rows.replace('/', "\n")),
                    ..Suggestion::name(name, Sort::Piece)
                }));
                suggestions
            }
        }
    }

    /// The names of some sorts that the user has defined.
    fn defined(&self, offset: usize, sorts: &[Sort]) -> Vec<Suggestion> {
        let named =
            self.definitions(offset).filter(|definition| definition.name().form == Form::Bare);
        let all = named.map(|definition| match definition {
            Definition::Piece(name, _) => Suggestion::name(&name.text, Sort::Piece),
            Definition::Set(name) => Suggestion::name(&name.text, Sort::Set),
            Definition::Grid(name, _) => Suggestion::name(&name.text, Sort::Grid),
            Definition::Parameter(sweep) => {
                Suggestion::name(&format!("${}", sweep.name.text), Sort::Parameter)
            }
        });
        all.filter(|suggestion| sorts.contains(&suggestion.sort)).collect()
    }
}

fn keywords(words: &[&str]) -> Vec<Suggestion> {
    let suggestion = |word: &&str| Suggestion {
        meaning: glossary::word(word).map(|entry| entry.meaning.into()),
        ..Suggestion::name(word, Sort::Keyword)
    };
    words.iter().map(suggestion).collect()
}

fn role_suggestions(kind: Kind) -> Vec<Suggestion> {
    let suggestion = |(role, _)| Suggestion {
        meaning: glossary::role(kind, role),
        ..Suggestion::name(role, Sort::Role)
    };
    roles(kind).into_iter().map(suggestion).collect()
}

/// The next keywords of each statement that starts with some words.
fn continuations(context: &Context, words: &[&str]) -> Vec<Suggestion> {
    let continuation = |entry: Entry| {
        let rest: Vec<&str> = entry.words().skip(words.len()).collect();
        if rest.is_empty() {
            return entry.is_query().then(|| keywords(&["expect"]).remove(0));
        }
        let next: Vec<&str> = rest.into_iter().take_while(|word| !is_placeholder(word)).collect();
        let suggestion = Suggestion::name(&next.join(" "), Sort::Keyword);
        (!next.is_empty()).then(|| Suggestion { meaning: Some(entry.meaning.into()), ..suggestion })
    };
    let entries = glossary::statements(context.is_in_puzzle, context.kind);
    entries
        .filter(|entry| entry.shared_words(words) == words.len())
        .filter_map(continuation)
        .collect()
}
