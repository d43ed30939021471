//! A text as a row of tokens, comments included, for the formatter and the editor.
//!
//! The parser keeps each token that pest matched. Between those lie only comments, separators, a
//! puzzle's closing brace, and the text of statements that could not be read.

use super::ast::{File, Picture};
use super::draft::Draft;
use super::grammar::{Pair, Rule};
use super::keyword::first_word;
use super::table::Keyword;
pub(crate) use super::token::{Class, Token};
use crate::source::FileId;

/// All of a text but its spaces and line ends, in order. The tree may have any mistakes.
pub(crate) fn tokens(text: &str, file: FileId, tree: &File) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    for &token in &tree.tokens {
        add_between(&text[..token.span.start()], file, at, &mut tokens);
        tokens.push(token);
        at = token.span.end();
    }
    add_between(text, file, at, &mut tokens);
    tokens
}

/// Adds a token, unless it has no place of its own: what a repair inserts has none.
pub(super) fn keep(tokens: &mut Vec<Token>, token: Token) {
    let at = tokens.last().map_or(0, |last| last.span.end());
    if token.span.start() >= at && !token.span.range().is_empty() {
        tokens.push(token);
    }
}

/// Keeps the tokens that pest matched in one statement or head.
pub(super) struct Keeper<'a> {
    /// The whole file.
    pub text: &'a str,
    pub draft: &'a Draft,
    /// The picture that ends the statement, for which the draft has only `{}`.
    pub picture: Picture,
    pub tokens: &'a mut Vec<Token>,
}

impl Keeper<'_> {
    pub fn keep_all(&mut self, pair: Pair<'_>) {
        let mut has_name = false;
        let parent = match (pair.as_rule(), self.draft.surroundings.kind) {
            // Labels are written as the names of pieces are.
            (Rule::piece_weight, Some(super::ast::Kind::Spread)) => Rule::weight,
            (rule, _) => rule,
        };
        let mut parts = pair.into_inner();
        while let Some(part) = parts.next() {
            let rule = part.as_rule();
            let is_last = || parts.peek().is_none();
            // The size that names a box is one word, unless it has parameters to point at.
            let is_name = rule == Rule::size && !part.as_str().contains('$');
            let rule = match parent {
                Rule::except | Rule::each_except | Rule::place | Rule::piece_weight if is_name => {
                    Rule::name
                }
                _ => rule,
            };
            if let Some(class) = atom_class(rule, parent, has_name, is_last) {
                has_name = true;
                let start = part.as_span().start();
                let span = self.draft.span(start..start + part.as_str().trim_end().len());
                if self.text.get(span.range()).is_some() {
                    keep(self.tokens, Token { span, class });
                }
            } else if rule == Rule::picture {
                self.keep_picture();
            } else if let Some(class) = mark_class(rule) {
                has_name |= rule == Rule::BOX;
                self.keep_mark(&part, class);
            } else {
                self.keep_all(part);
            }
        }
    }

    /// A keyword or a mark, without the line ends and comments that some rules take along.
    fn keep_mark(&mut self, pair: &Pair<'_>, class: Class) {
        let (matched, mut range) = (pair.as_str(), pair.as_span().start()..pair.as_span().end());
        match pair.as_rule() {
            Rule::comma => range.end = range.start + 1,
            Rule::open => range.start = range.end - 1,
            Rule::EXPECT => range.start += matched.len() - Keyword::Expect.spelling().len(),
            _ => {}
        }
        let span = self.draft.span(range.clone());
        // One that a repair wrote is not what the file has in its place.
        if self.draft.is_unedited() || self.text.get(span.range()) == Some(&self.draft.text[range])
        {
            keep(self.tokens, Token { span, class });
        }
    }

    fn keep_picture(&mut self) {
        let Picture { open, rows, .. } = self.picture;
        let is_closed = self.text.as_bytes().get(rows.end()) == Some(&b'}');
        let span = open.file.span(open.start()..rows.end() + usize::from(is_closed));
        keep(self.tokens, Token { span, class: Class::Picture });
    }
}

/// What a name, number, label or parameter is there for, by the rule that it is part of.
fn atom_class(
    rule: Rule,
    parent: Rule,
    follows_atom: bool,
    is_last: impl FnOnce() -> bool,
) -> Option<Class> {
    use Rule::*;
    Some(match (rule, parent) {
        (number | fraction | LAST, _) => Class::Amount,
        (role, _) => Class::Role,
        (title | string, puzzle_head) => Class::Title,
        (word, sweep) if !follows_atom => Class::NewParameter,
        (name | parameter, define_piece) if !follows_atom => Class::NewPiece,
        (name, define_set) => Class::NewSet,
        (name, grid) if is_last() => Class::Grid,
        (name, grid) => Class::NewGrid,
        (name | parameter, item | each) if !follows_atom => Class::Pieces,
        (parameter | string | bare_label, place) if !follows_atom => Class::Pieces,
        (parameter | string | bare_label, piece_weight) if follows_atom => Class::Pieces,
        (name | parameter, except | each_except) => Class::Excepted,
        (string, use_file | picture_file) => Class::Path,
        (parameter, picture_file) if !follows_atom => Class::Path,
        (symbol | string | parameter, legend_entry) | (word | parameter, symbol_range) => {
            Class::Symbol
        }
        (bare_label | string | parameter, colors | color_pair | colored) => Class::Symbol,
        (name, cost | weight) => Class::Grid,
        (parameter, cost | weight) if follows_atom => Class::Label,
        (parameter, leave | place | assign | find | sight | expect)
        | (word | bare_label | string, _) => Class::Label,
        (name, _) => Class::Pieces,
        (parameter, _) => Class::Amount,
        _ => return None,
    })
}

fn mark_class(rule: Rule) -> Option<Class> {
    Some(match rule {
        Rule::open => Class::Open,
        Rule::close => Class::Close,
        Rule::left => Class::Left,
        Rule::right => Class::Right,
        Rule::comma => Class::Comma,
        Rule::colon => Class::Colon,
        Rule::equals => Class::Equals,
        Rule::dots => Class::Dots,
        Rule::times => Class::Times,
        _ => Keyword::of_rule(rule).map(|_| Class::Word)?,
    })
}

/// Adds the tokens from an offset to the end of a text, which no rule has matched.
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
