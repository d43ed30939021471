//! What may be typed next.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::View;
use super::context::Context;
use super::glossary::{self, Term};
use super::names::Definition;
use crate::check::lookup::roles;
use crate::geometry::Side;
use crate::model::tile::catalog;
use crate::syntax::Keyword;
use crate::syntax::ast::Kind;
use crate::syntax::is_placeholder;
use crate::syntax::keyword::{self, is_word_character};
use crate::syntax::tokens::Class;

/// Something that may be typed at a cursor.
#[derive(Clone, Debug)]
pub struct Completion {
    range: Range<usize>,
    text: String,
    kind: CompletionKind,
    meaning: Option<String>,
}

/// What a completion stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CompletionKind {
    /// One or more words of the language.
    Keyword,
    /// The name of a piece.
    Piece,
    /// The name of a set of pieces.
    Set,
    /// The name of a grid.
    Grid,
    /// A parameter, with its `$`.
    Parameter,
    /// A role in a legend.
    Role,
}

impl Completion {
    fn new(text: &str, kind: CompletionKind) -> Self {
        Self { range: 0..0, text: text.into(), kind, meaning: None }
    }

    /// What it replaces: the part of a word before the cursor, which may be empty.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// What to insert, and to show in a list.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it stands for.
    pub fn kind(&self) -> CompletionKind {
        self.kind
    }

    /// A sentence about it or, for a built-in piece, its picture.
    pub fn meaning(&self) -> Option<&str> {
        self.meaning.as_deref()
    }
}

impl View {
    /// All that could stand in place of the word before a cursor, best first.
    pub fn completions(&self, offset: usize) -> Vec<Completion> {
        let before = self.text()[..offset].trim_end_matches(is_word_character);
        let start = before.strip_suffix('$').unwrap_or(before).len();
        let mut completions = match self.context(start) {
            _ if self.is_in_free_text(offset) => Vec::new(),
            _ if before.ends_with('$') => self.defined(start, &[CompletionKind::Parameter]),
            context => self.after(&context, start),
        };
        let mut seen = FxHashSet::default();
        completions.retain(|completion| seen.insert(completion.text.clone()));
        // Where the user's own symbol may stand, a letter or two are one, and no start of a keyword.
        if (1..3).contains(&(offset - start)) {
            let stands_for_symbol = |it: Keyword| matches!(it, Keyword::Others | Keyword::Border);
            completions.retain(|it| !Keyword::of(&it.text).is_some_and(stands_for_symbol));
        }
        completions.iter_mut().for_each(|completion| completion.range = start..offset);
        completions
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

    fn after(&self, context: &Context, offset: usize) -> Vec<Completion> {
        let words = self.words(&context.statement);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let forms = || glossary::statements(context.is_in_puzzle, context.kind);
        let is_query =
            |verb| forms().any(|form| form.is_query && form.words().next() == Some(verb));
        match (context.block.as_deref(), &words[..]) {
            (Some("legend"), []) => context.kind.map_or(Vec::new(), role_completions),
            (Some("legend"), [_, ":", ..]) => keywords(&["others"]),
            (Some(_), _) => Vec::new(),
            (_, [kind, head @ ..]) if Kind::of(kind).is_some() => {
                let sweep = head.rsplit(|&word| word == "for").next().unwrap_or_default();
                let values = sweep.get(2..).unwrap_or_default();
                let value = values.rsplit(|&word| word == ",").next().unwrap_or_default();
                match (head, value) {
                    ([.., "for", _], _) => keywords(&["in"]),
                    ([.., "for" | ".." | "x"], _) => Vec::new(),
                    ([.., "in" | ","], []) => keywords(&["each"]),
                    (_, ["each", item @ ..]) => {
                        let (start, ends) =
                            (words.len() - item.len(), item.iter().any(|it| is_name(it)));
                        let mut all = self.in_item(context, &words, start, offset);
                        all.retain(|it| {
                            it.kind != CompletionKind::Piece || item.contains(&"except")
                        });
                        all.retain(|it| it.text != "any");
                        [all, keywords(if ends { &["for"] } else { &[] })].concat()
                    }
                    (_, [_, "..", _]) => keywords(&["step", "for"]),
                    _ => keywords(&["for"]),
                }
            }
            _ if let Some(start) = start_of_items(&words) => {
                self.in_item(context, &words, start, offset)
            }
            (_, ["grid"]) if context.is_in_puzzle => {
                let names = self.defined(offset, &[CompletionKind::Grid, CompletionKind::Piece]);
                [names, shapes(context.kind)].concat()
            }
            (_, ["cost" | "weight"]) if context.kind == Some(Kind::Spread) => {
                [keywords(&["labels", "from"]), self.defined(offset, &[CompletionKind::Grid])]
                    .concat()
            }
            (_, ["place"] | ["weight", .., "for" | ","]) if context.kind != Some(Kind::Spread) => {
                [self.defined(offset, &[CompletionKind::Piece]), built_in_pieces()].concat()
            }
            (_, [.., "from", _] | [.., "from", "$", _]) => keywords(&["skip", "lines", "columns"]),
            (_, [.., "expect"]) => keywords(&["some", "none"]),
            (_, ["find", "view"] | ["find", "view", .., ","]) if !words.contains(&"expect") => {
                let sides = Side::ALL.map(|side| Keyword::from(side).spelling());
                keywords(&Vec::from_iter(sides.into_iter().filter(|side| !words.contains(side))))
            }
            (_, ["find", "view", _, _, ..]) if !words.contains(&"expect") => keywords(&["expect"]),
            (_, &[verb, .., ","]) if is_query(verb) => keywords(&["some", "none"]),
            (_, ["allow", .., ",", _]) => keywords(&["on"]),
            (_, words) => {
                forms().flat_map(|form| continuations(form, words, context.kind)).collect()
            }
        }
    }

    /// In a list of `[COPIES] [MOTION] NAME [except NAME ...]`, whose first word has an index.
    fn in_item(
        &self,
        context: &Context,
        words: &[&str],
        start: usize,
        offset: usize,
    ) -> Vec<Completion> {
        let first =
            words.iter().rposition(|&word| word == ",").map_or(start, |comma| start.max(comma + 1));
        let item = &words[first..];
        let is_parameter = |at: usize| item[at].starts_with('$') || at > 0 && item[at - 1] == "$";
        match (0..item.len()).find(|&at| is_name(item[at]) && !is_parameter(at)) {
            Some(name) if item.contains(&"except") => {
                let pieces = self.pieces(context.statement[first + name]).unwrap_or_default();
                pieces
                    .iter()
                    .map(|piece| Completion::new(&piece.name, CompletionKind::Piece))
                    .collect()
            }
            _ if item.contains(&"box") => Vec::new(),
            Some(_) => keywords(&["except"]),
            None => {
                let mut completions =
                    self.defined(offset, &[CompletionKind::Piece, CompletionKind::Set]);
                let sets = catalog::SETS.iter().map(|&(name, _, meaning)| Completion {
                    meaning: Some(meaning.into()),
                    ..Completion::new(name, CompletionKind::Set)
                });
                completions.extend(sets);
                completions.extend(keywords(match item {
                    [] => &["any", "one-sided", "fixed"],
                    [.., "one-sided" | "fixed"] => &[],
                    _ => &["one-sided", "fixed"],
                }));
                completions.extend(keywords(&["box"]));
                completions.extend(built_in_pieces());
                completions
            }
        }
    }

    /// The names of some kinds that the user has defined.
    fn defined(&self, offset: usize, kinds: &[CompletionKind]) -> Vec<Completion> {
        let named = self.definitions(offset).filter(|definition| definition.name().is_bare());
        let all = named.map(|definition| match definition {
            Definition::Piece(name, _) => Completion::new(&name.text, CompletionKind::Piece),
            Definition::Set(name) => Completion::new(&name.text, CompletionKind::Set),
            Definition::Grid(name, _) => Completion::new(&name.text, CompletionKind::Grid),
            Definition::Parameter(sweep) => {
                Completion::new(&format!("${}", sweep.name.text), CompletionKind::Parameter)
            }
        });
        all.filter(|completion| kinds.contains(&completion.kind)).collect()
    }
}

fn is_name(word: &str) -> bool {
    word.contains(char::is_alphabetic) && !keyword::is_reserved(word)
}

fn built_in_pieces() -> Vec<Completion> {
    let completion = |(name, rows): &(&str, &str)| Completion {
        meaning: Some(rows.replace('/', "\n")),
        ..Completion::new(name, CompletionKind::Piece)
    };
    catalog::PIECES.iter().map(completion).collect()
}

/// The keywords that a shape may start with.
fn shapes(kind: Option<Kind>) -> Vec<Completion> {
    keywords(match kind {
        Some(Kind::Fold) => &["from"],
        Some(Kind::Spread) => &["from", "hexagon", "triangle"],
        _ => &["from", "hexagon", "triangle", "pyramid"],
    })
}

fn keywords(words: &[&str]) -> Vec<Completion> {
    let completion = |word: &&str| Completion {
        meaning: glossary::word(word).map(|entry| entry.meaning.into()),
        ..Completion::new(word, CompletionKind::Keyword)
    };
    words.iter().map(completion).collect()
}

fn role_completions(kind: Kind) -> Vec<Completion> {
    let completion = |(role, _)| Completion {
        meaning: glossary::role(kind, role),
        ..Completion::new(role, CompletionKind::Role)
    };
    roles(kind).into_iter().map(completion).collect()
}

/// The index of the word that a statement's list of items starts at, if it has come that far.
fn start_of_items(words: &[&str]) -> Option<usize> {
    glossary::statements(true, None).chain(glossary::statements(false, None)).find_map(|form| {
        let start = form.words().position(|word| word == "ITEM,")?;
        (form.shared_words(words) >= start).then_some(start)
    })
}

/// The next keywords of a form, if it starts with some words.
fn continuations(form: Term, words: &[&str], kind: Option<Kind>) -> Vec<Completion> {
    if form.shared_words(words) < words.len() {
        return Vec::new();
    }
    let rest = || form.words().skip(words.len());
    match rest().next() {
        None if form.is_query => keywords(&["expect"]),
        Some("SHAPE") => shapes(kind),
        Some("CELLS") => keywords(&["border"]),
        Some(word) if !is_placeholder(word) => {
            let next: Vec<&str> = rest().take_while(|word| !is_placeholder(word)).collect();
            let completion = Completion::new(&next.join(" "), CompletionKind::Keyword);
            vec![Completion { meaning: Some(form.meaning.into()), ..completion }]
        }
        _ => Vec::new(),
    }
}
