//! What to show over a word.

use std::cmp::Reverse;
use std::ops::Range;

use super::View;
use super::glossary::{self, Term};
use super::names::Definition;
use crate::check::lookup::NamedFigure;
use crate::report::chart;
use crate::source::lines;
use crate::syntax::ast::{self, Values};
use crate::syntax::tokens::Class;
use crate::syntax::{Form, Keyword, is_placeholder, normalized};
use crate::words::{counted, printable, shortened};

const MOST_LINES: usize = 24;
const LONGEST_LINE: usize = 100;
const MOST_PIECES: usize = 36;
const WIDEST_CHART: usize = 64;

/// What to show over a word.
#[derive(Clone, Debug)]
pub struct Hover {
    range: Range<usize>,
    description: Description,
}

impl Hover {
    /// The word that it is about.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// A statement's form or a drawing, for a fixed-width font.
    ///
    /// It may hold text from the spec, so never show it as markup.
    pub fn figure(&self) -> &str {
        &self.description.figure
    }

    /// A sentence or two, with keywords in backticks. It holds no text from the spec.
    pub fn meaning(&self) -> &str {
        &self.description.meaning
    }
}

#[derive(Clone, Debug)]
struct Description {
    figure: String,
    meaning: String,
}

impl From<Term> for Description {
    fn from(entry: Term) -> Self {
        Self { figure: entry.form.into(), meaning: entry.meaning.into() }
    }
}

impl View {
    /// The word under a cursor, and what it means.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let index = self.token_at(offset)?;
        let token = self.tokens[index];
        let description = match (self.definition(token), token.class) {
            (Some(Definition::Parameter(sweep)), _) => self.parameter(sweep),
            (Some(Definition::Grid(name, shape)), _) => self.grid(name, shape),
            (Some(Definition::Piece(..) | Definition::Set(_)), _)
            | (_, Class::Pieces | Class::Grid) => pieces(&self.pieces(index)?),
            (_, Class::Excepted) => self.excepted(index)?,
            (_, Class::Label) if let Some(word) = self.word_among_cells(index) => {
                glossary::word(word.spelling())?.into()
            }
            (_, Class::Amount) if Keyword::of(self.spelling(token)) == Some(Keyword::Last) => {
                glossary::word(Keyword::Last.spelling())?.into()
            }
            (_, Class::Role) => {
                let role = self.spelling(token).to_ascii_lowercase();
                let meaning = glossary::role(self.context(offset).kind?, &role)?;
                Description { figure: role, meaning }
            }
            (_, Class::Kind | Class::Verb | Class::Word) => self.keyword(index)?.into(),
            _ => return None,
        };
        Some(Hover { range: token.span.range(), description })
    }

    /// The meaning of the statement that a keyword is part of, unless it has its own.
    fn keyword(&self, index: usize) -> Option<Term> {
        let token = self.tokens[index];
        let context = self.context(token.span.end());
        let first = *context.statement.first()?;
        let longest = Form::all().iter().map(|form| form.spelling().split(' ').count()).max()?;
        let ends = [Class::Verb, Class::Close, Class::Separator, Class::Comment];
        let is_inside = |&later: &usize| {
            later <= index
                || self.tokens.get(later).is_some_and(|token| !ends.contains(&token.class))
        };
        let words = self.words(&(first..first + longest).take_while(is_inside).collect::<Vec<_>>());
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let is_in_puzzle = context.is_in_puzzle && token.class != Class::Kind;
        let word = self.words(&[first, index]).remove(1);
        let entries = glossary::statements(is_in_puzzle, context.kind).filter(|entry| {
            entry.shared_words(&words) > index - first
                && entry.words().nth(index - first) == Some(&word)
        });
        let best = entries.min_by_key(|entry| {
            let placeholders = entry.words().filter(|&word| is_placeholder(word)).count();
            (Reverse(entry.shared_words(&words)), entry.words().count(), placeholders)
        });
        // A list or a cell takes more tokens than its place in a form does.
        let in_this_statement = || {
            let mut entries = glossary::statements(is_in_puzzle, context.kind);
            entries.find(|entry| {
                entry.shared_words(&words) > 0 && entry.words().any(|own| own == word)
            })
        };
        best.or_else(|| glossary::word(&word)).or_else(in_this_statement)
    }

    fn parameter(&self, sweep: &ast::Sweep) -> Description {
        let span = |values: &Values| match values {
            Values::One(value) => value.span,
            Values::Range(first, last, step) => first.span.to(step.as_ref().unwrap_or(last).span),
            Values::Each(set) => set.span,
            Values::Size(size) => size.span,
        };
        let values: Vec<&str> =
            sweep.values.iter().map(|values| self.sources().slice(span(values))).collect();
        Description {
            figure: excerpt(&format!("for {} in {}", sweep.name.text, values.join(", "))),
            meaning: "A parameter. The puzzle runs once for each value.".into(),
        }
    }

    /// A grid is shown as it is written, because only a puzzle's legend says what it means.
    fn grid(&self, name: &ast::Atom, shape: &ast::Shape) -> Description {
        let slice = |span| self.sources().slice(span);
        let written = match shape {
            ast::Shape::Picture(picture) => format!("{{{}}}", slice(picture.rows)),
            ast::Shape::Size(_) | ast::Shape::Polygon { .. } => slice(shape.span()).into(),
            ast::Shape::File { path, .. } => {
                let text =
                    self.program.files.picture(path).map_or("", |file| self.sources().text(file));
                format!("from {}\n\n{}", slice(path.span), text.trim_end())
            }
        };
        Description {
            figure: excerpt(&format!("grid {} {written}", name.text)),
            meaning: "A grid.".into(),
        }
    }

    /// After `except`, a name is one in its set: Soma's `L` is no pentomino.
    fn excepted(&self, index: usize) -> Option<Description> {
        let set = self.tokens[..index].iter().rposition(|token| token.class == Class::Pieces)?;
        let name = normalized(self.spelling(self.tokens[index]));
        let piece = self.pieces(set)?.into_iter().find(|piece| *piece.name == *name)?;
        Some(pieces(&[piece]))
    }
}

fn pieces(pieces: &[NamedFigure]) -> Description {
    let cells = counted(pieces.iter().map(NamedFigure::area).sum::<usize>(), "cell");
    let meaning = match pieces.len() {
        1 => format!("A piece of {cells}."),
        count => format!("{count} different pieces, with {cells} in all."),
    };
    Description { figure: chart::side_by_side(pieces, MOST_PIECES, WIDEST_CHART), meaning }
}

/// The start of each of a text's first lines.
fn excerpt(text: &str) -> String {
    let shorten =
        |line| printable(&shortened(line, LONGEST_LINE).replace('\t', "    ")).into_owned();
    let mut shown: Vec<String> =
        lines(text).take(MOST_LINES + 1).map(|line| shorten(&text[line])).collect();
    if let Some(extra) = shown.get_mut(MOST_LINES) {
        *extra = "…".into();
    }
    shown.join("\n")
}
