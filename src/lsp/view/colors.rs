//! How to highlight each part of a spec.

use std::ops::Range;

use super::View;
use crate::source::lines;
use crate::syntax::keyword;
use crate::syntax::tokens::{Class, Token};

/// The rest of a longer spec stays plain.
const MOST_COLORED: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lsp) enum Color {
    Keyword,
    Comment,
    /// A picture's row, a symbol, a label or a path.
    Text,
    Number,
    Operator,
    Title,
    /// A piece, a set or a grid.
    Name,
    Parameter,
    Role,
}

impl View {
    /// In order, never overlapping, and each within one line.
    pub fn colors(&self) -> impl Iterator<Item = (Range<usize>, Color)> {
        let by_line = self.tokens.iter().flat_map(move |&token| {
            let start = token.span.start();
            lines(self.spelling(token))
                .flat_map(move |line| self.line_colors(token, start + line.start..start + line.end))
        });
        by_line.flatten().filter(|(range, _)| !range.is_empty()).take(MOST_COLORED)
    }

    /// The colours in one line of a token. Only a picture has several lines, and comments in them.
    fn line_colors(&self, token: Token, line: Range<usize>) -> [Option<(Range<usize>, Color)>; 2] {
        let text = &self.text()[line.clone()];
        if token.class != Class::Picture {
            return [color(token.class, text).map(|color| (line, color)), None];
        }
        let comment =
            text.find("//").filter(|&at| text[..at].matches('"').count().is_multiple_of(2));
        let row = &text[..comment.unwrap_or(text.len())];
        let start =
            row.len() - row.trim_start_matches(|c: char| c == '{' || c.is_whitespace()).len();
        let end = row.trim_end_matches(|c: char| c == '}' || c.is_whitespace()).len();
        [
            Some((line.start + start..line.start + end, Color::Text)),
            Some((line.start + row.len()..line.end, Color::Comment)),
        ]
    }
}

fn color(class: Class, text: &str) -> Option<Color> {
    use Class::*;
    Some(match class {
        Comment => Color::Comment,
        NewParameter => Color::Parameter,
        _ if text.starts_with('$') => Color::Parameter,
        Amount | Label | Word if text.bytes().all(|byte| byte.is_ascii_digit()) => Color::Number,
        Kind | Verb | Word
            if keyword::find(text).is_some() || text.eq_ignore_ascii_case("wall") =>
        {
            Color::Keyword
        }
        Label if keyword::among(&["some", "none"], text).is_some() => Color::Keyword,
        Label | Path | Symbol => Color::Text,
        Stray if text.starts_with('"') => Color::Text,
        Title => Color::Title,
        NewPiece | NewSet | NewGrid | Pieces | Excepted | Grid => Color::Name,
        Role => Color::Role,
        Dots | Times | Equals => Color::Operator,
        _ => return None,
    })
}
