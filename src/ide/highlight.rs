//! How to highlight each part of a spec.

use std::ops::Range;

use super::View;
use crate::source::lines;
use crate::syntax::Keyword;
use crate::syntax::tokens::{Class, Token};

/// The rest of a longer spec stays plain.
const MOST_HIGHLIGHTS: usize = 200_000;

/// What a stretch of text is, so that an editor can choose its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Highlight {
    /// A word of the language.
    Keyword,
    /// From `//` to the end of the line.
    Comment,
    /// A picture's row, a symbol, a label or a path.
    Text,
    /// A number outside a picture.
    Number,
    /// The `x` of a size, the `..` of a range, or `=`.
    Operator,
    /// A puzzle's name.
    Title,
    /// The name of a piece, a set or a grid.
    Name,
    /// A parameter, where it is declared or used.
    Parameter,
    /// A role in a legend.
    Role,
}

impl View {
    /// In order, never overlapping, and each within one line.
    pub fn highlights(&self) -> impl Iterator<Item = (Range<usize>, Highlight)> {
        let by_line = self.tokens.iter().enumerate().flat_map(move |(index, &token)| {
            let is_border = token.class == Class::Label && self.word_among_cells(index).is_some();
            let token = if is_border { Token { class: Class::Word, ..token } } else { token };
            let start = token.span.start();
            lines(self.spelling(token)).flat_map(move |line| {
                self.line_highlights(token, start + line.start..start + line.end)
            })
        });
        by_line.flatten().filter(|(range, _)| !range.is_empty()).take(MOST_HIGHLIGHTS)
    }

    /// The colours in one line of a token. Only a picture has several lines, and comments in them.
    fn line_highlights(
        &self,
        token: Token,
        line: Range<usize>,
    ) -> [Option<(Range<usize>, Highlight)>; 2] {
        let text = &self.text()[line.clone()];
        if token.class != Class::Picture {
            return [highlight(token.class, text).map(|highlight| (line, highlight)), None];
        }
        let comment =
            text.find("//").filter(|&at| text[..at].matches('"').count().is_multiple_of(2));
        let row = &text[..comment.unwrap_or(text.len())];
        let start =
            row.len() - row.trim_start_matches(|c: char| c == '{' || c.is_whitespace()).len();
        let end = row.trim_end_matches(|c: char| c == '}' || c.is_whitespace()).len();
        [
            Some((line.start + start..line.start + end, Highlight::Text)),
            Some((line.start + row.len()..line.end, Highlight::Comment)),
        ]
    }
}

fn highlight(class: Class, text: &str) -> Option<Highlight> {
    use Class::*;
    Some(match class {
        Comment => Highlight::Comment,
        NewParameter => Highlight::Parameter,
        _ if text.starts_with('$') => Highlight::Parameter,
        Amount | Label | Word if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Highlight::Number
        }
        Kind | Verb | Word if Keyword::of(text).is_some() => Highlight::Keyword,
        Label if matches!(Keyword::of(text), Some(Keyword::Some | Keyword::None)) => {
            Highlight::Keyword
        }
        Label | Path | Symbol => Highlight::Text,
        Stray if text.starts_with('"') => Highlight::Text,
        Title => Highlight::Title,
        NewPiece | NewSet | NewGrid | Pieces | Excepted | Grid => Highlight::Name,
        Role => Highlight::Role,
        Dots | Times | Equals => Highlight::Operator,
        _ => return None,
    })
}
