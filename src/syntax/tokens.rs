//! A text as a row of tokens, comments included, for the formatter and the language server.
//!
//! The tree says where each name, number and picture is, and what it stands for. In a sound text,
//! only keywords, marks and comments lie between those, so the grammar is not needed a second time.

use super::ast::{self, Ask, Atom, Body, Copies, Item, Leave, Shape, Target, Values};
use super::keyword::first_word;
use crate::source::{FileId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub span: Span,
    pub class: Class,
}

/// What a token is there for. A parameter has the class of what it stands in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// The first word of a puzzle.
    Kind,
    /// The first word of a statement.
    Verb,
    /// A later keyword, or any word of a statement that could not be read.
    Word,
    Comment,
    /// With its braces.
    Picture,

    Title,
    NewParameter,
    NewPiece,
    NewSet,
    NewGrid,
    /// The name of a piece or a set, where it is used.
    Pieces,
    /// A name after `except`.
    Excepted,
    Grid,
    Amount,
    Label,
    Path,
    Role,
    Symbol,

    Open,
    Close,
    Left,
    Right,
    Comma,
    Colon,
    Equals,
    Dots,
    Times,
    /// `;`, or the `/` in a legend.
    Separator,
    /// Anything else in a statement that could not be read.
    Stray,
}

/// All of a text but its blanks and line ends, in order. The tree may have any mistakes.
pub(crate) fn tokens(text: &str, file: FileId, tree: &ast::File) -> Vec<Token> {
    let mut known = Known { text, tokens: Vec::new() };
    tree.definitions.iter().for_each(|statement| known.statement(statement));
    tree.puzzles.iter().for_each(|puzzle| known.puzzle(puzzle));
    known.tokens.sort_by_key(|token| token.span.start());
    let (mut tokens, mut at) = (Vec::new(), 0);
    for token in known.tokens {
        // The parser reads some mistakes as if they were mended, and what it adds has no place.
        if token.span.start() >= at && text.get(token.span.range()).is_some_and(|t| !t.is_empty()) {
            add_between(&text[..token.span.start()], file, at, &mut tokens);
            tokens.push(token);
            at = token.span.end();
        }
    }
    add_between(text, file, at, &mut tokens);
    tokens
}

/// Adds the tokens from an offset to the end of a text, which the tree knows nothing of.
fn add_between(text: &str, file: FileId, mut at: usize, tokens: &mut Vec<Token>) {
    while let Some(blanks) = text[at..].find(|character: char| !character.is_whitespace()) {
        at += blanks;
        let (class, length) = first_token(&text[at..]);
        tokens.push(Token { span: file.span(at..at + length), class });
        at += length;
    }
}

fn first_token(text: &str) -> (Class, usize) {
    let first = text.chars().next().unwrap_or_default();
    let up_to = |marks: &[char]| text[1..].find(marks).map_or(text.len(), |at| at + 1);
    let class = match (first, first_word(text)) {
        _ if text.starts_with("//") => return (Class::Comment, up_to(&['\n', '\r'])),
        _ if text.starts_with("..") => return (Class::Dots, 2),
        ('"', _) => {
            let end = up_to(&['"', '\n', '\r']);
            return (Class::Stray, end + usize::from(text[end..].starts_with('"')));
        }
        ('*' | '×', _) | (_, "x" | "X") => Class::Times,
        ('{', _) => Class::Open,
        ('}', _) => Class::Close,
        ('(', _) => Class::Left,
        (')', _) => Class::Right,
        (',', _) => Class::Comma,
        (':', _) => Class::Colon,
        ('=', _) => Class::Equals,
        (';' | '/', _) => Class::Separator,
        (_, "") => Class::Stray,
        (_, word) => return (Class::Word, word.len()),
    };
    (class, first.len_utf8())
}

/// The tokens that a tree holds.
struct Known<'a> {
    text: &'a str,
    tokens: Vec<Token>,
}

impl Known<'_> {
    fn puzzle(&mut self, puzzle: &ast::Puzzle) {
        self.first_word(Class::Kind, puzzle.span);
        if let Some(head) = &puzzle.head {
            self.atoms(Class::Title, &head.name);
            for sweep in &head.sweeps {
                self.atoms(Class::NewParameter, [&sweep.name]);
                sweep.values.iter().for_each(|values| self.values(values));
            }
        }
        puzzle.statements.iter().for_each(|statement| self.statement(statement));
    }

    fn values(&mut self, values: &Values) {
        match values {
            Values::One(value) => self.atoms(Class::Label, [value]),
            Values::Range(first, last) => self.atoms(Class::Amount, [first, last]),
            Values::Size(size) => self.atoms(Class::Amount, &size.extents),
        }
    }

    fn statement(&mut self, statement: &ast::Statement) {
        self.first_word(Class::Verb, statement.span);
        match &statement.body {
            Body::DefinePiece { name, .. } => self.atoms(Class::NewPiece, [name]),
            Body::DefineGrid { name, .. } => self.atoms(Class::NewGrid, [name]),
            Body::DefineSet { name, items } => {
                self.atoms(Class::NewSet, [name]);
                items.iter().for_each(|item| self.item(item));
            }
            Body::Use(path) => self.atoms(Class::Path, [path]),
            Body::NamedGrid(name) => self.atoms(Class::Grid, [name]),
            Body::Legend(entries) => entries.iter().for_each(|entry| {
                self.atoms(Class::Role, [&entry.role]);
                self.atoms(Class::Symbol, &entry.symbols);
            }),
            Body::Pieces(items) => items.iter().for_each(|item| self.item(item)),
            Body::DrawnPieces(picture) => self.picture(picture),
            Body::Leave(cells) => cells.iter().for_each(|cell| match cell {
                Leave::Cell { coordinates, .. } => self.atoms(Class::Amount, coordinates),
                Leave::Label(label) => self.atoms(Class::Label, [label]),
            }),
            Body::Into(Target::Box(size)) => self.atoms(Class::Amount, &size.extents),
            Body::Choose { count, .. } => self.atoms(Class::Amount, count),
            Body::Query(query) => {
                let is_label = matches!(query.ask, Ask::FindOpposite(_));
                self.atoms(
                    if is_label { Class::Label } else { Class::Amount },
                    query.ask.argument(),
                );
                self.atoms(Class::Label, &query.expect);
            }
            Body::Grid(_)
            | Body::Into(_)
            | Body::AllowGaps
            | Body::AllowCuts
            | Body::ReachCandidates
            | Body::Moves(_)
            | Body::Broken { .. } => {}
        }
        match statement.body.shape() {
            Some(Shape::Picture(picture)) => self.picture(picture),
            Some(Shape::File { path, skip }) => {
                self.atoms(Class::Path, [path]);
                self.atoms(Class::Amount, skip.as_deref());
            }
            Some(Shape::Size(size)) => self.atoms(Class::Amount, &size.extents),
            None => {}
        }
    }

    fn item(&mut self, item: &Item) {
        match item.copies.as_deref() {
            Some(Copies::Exactly(n) | Copies::AtLeast(n)) => self.atoms(Class::Amount, [n]),
            Some(Copies::Between(least, most)) => self.atoms(Class::Amount, [least, most]),
            Some(Copies::Any) | None => {}
        }
        self.atoms(Class::Pieces, [&item.name]);
        self.atoms(Class::Amount, item.order.as_deref());
        self.atoms(Class::Excepted, &item.except);
    }

    fn picture(&mut self, picture: &ast::Picture) {
        let end = picture.rows.end();
        let is_closed = self.text.as_bytes().get(end) == Some(&b'}');
        let span = picture.open.file.span(picture.open.start()..end + usize::from(is_closed));
        self.tokens.push(Token { span, class: Class::Picture });
    }

    fn first_word(&mut self, class: Class, span: Span) {
        let length = self.text.get(span.start()..).map_or(0, |rest| first_word(rest).len());
        self.tokens
            .push(Token { span: span.file.span(span.start()..span.start() + length), class });
    }

    fn atoms<'a>(&mut self, class: Class, atoms: impl IntoIterator<Item = &'a Atom>) {
        self.tokens.extend(atoms.into_iter().map(|atom| Token { span: atom.span, class }));
    }
}
