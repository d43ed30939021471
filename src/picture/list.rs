//! A picture that is a list, as JSON, Python, C, Java, Rust or NumPy print one.
//!
//! A text that is no well-formed list is left to the other forms, since brackets can be symbols.

use std::ops::Range;

use super::list_parser::{List, ListParser};
use super::list_tokens::{Bracket, ListToken, inside, tokens};
use super::origin::Origin;
use super::rows::Rows;
use crate::diagnostic::{Code, Finding, Fix};
use crate::source::Span;
use crate::words::quoted;

impl List {
    pub fn parse(text: &str, origin: &Origin) -> Result<Option<Self>, Box<Finding>> {
        if origin.dialect.has_bracket_cells {
            return Ok(None);
        }
        let mut parser = ListParser::default();
        for (range, token) in tokens(text, without_call(text, origin), origin.dialect.is_inline) {
            if parser.numbers > 0 && &text[range.clone()] == "..." {
                return Err(shortened(origin.span(range)).into());
            } else if parser.take(text, range, token, origin).is_none() {
                return Ok(None);
            }
        }
        let list = parser.finish(origin);
        match assignment(text, origin).filter(|_| list.is_some() && !origin.dialect.is_file) {
            Some(name) => Err(named(text, origin.span(name)).into()),
            None => Ok(list),
        }
    }

    /// The contents of each string, as rows.
    pub fn string_rows(&self, text: &str, origin: &Origin) -> Rows {
        let all = tokens(text, self.span.range(), origin.dialect.is_inline);
        let strings = all.filter(|(_, token)| *token == ListToken::String);
        Rows::of(origin, strings.map(|(string, _)| inside(text, string)))
    }
}

/// Rows of a list of strings whose brackets were not copied: each line holds just one string.
pub(super) fn loose_string_rows(text: &str, origin: &Origin) -> Option<Rows> {
    if origin.dialect.has_quote_cells || origin.dialect.is_sheet {
        return None;
    }
    let row = |line: Range<usize>| {
        let mut parts = tokens(text, line, false);
        let (string, ListToken::String) = parts.next()? else { return None };
        let is_alone = parts.next().is_none_or(|(_, token)| token == ListToken::Comma);
        let row = inside(text, string);
        (is_alone && parts.next().is_none() && !is_label(&text[row.clone()])).then_some(row)
    };
    let rows: Vec<_> = origin.filled_lines(text).map(row).collect::<Option<_>>()?;
    (!rows.is_empty()).then(|| Rows::of(origin, rows.into_iter()))
}

/// Whether it reads as a name, such as `Mo` or `may 1`, and not as a row of cells.
fn is_label(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    text.starts_with(char::is_uppercase) && text.chars().skip(1).all(char::is_lowercase)
        || text.contains(' ') && pairs.any(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
}

/// The text to read, without the `maze =` of a program, or the `array(` and `, dtype=int8)` that
/// NumPy prints around a list.
fn without_call(text: &str, origin: &Origin) -> Range<usize> {
    let mut body = origin.body(text);
    body.start = assignment(text, origin).map_or(body.start, |name| name.end);
    let filled =
        |body| tokens(text, body, origin.dialect.is_inline).filter(|it| it.1 != ListToken::LineEnd);
    let mut rest = filled(body.clone());
    let is_array = |(name, _): (Range<usize>, ListToken)| {
        matches!(&text[name], "array" | "np.array" | "numpy.array")
    };
    if rest.next().is_some_and(is_array)
        && let Some((open, ListToken::Open(Bracket::Round))) = rest.next()
        && let Some((last, _)) =
            filled(body.clone()).filter(|it| it.1 == ListToken::Close(Bracket::Square)).last()
        && matches!(rest.last(), Some((_, ListToken::Close(Bracket::Round))))
    {
        return open.end..last.end.max(open.end);
    }
    body
}

/// The `maze =`, `let m: [[u8; 2]; 2] =` or `int[][] m = new int[][]` that a picture starts with.
fn assignment(whole: &str, origin: &Origin) -> Option<Range<usize>> {
    let body = origin.body(whole);
    let (first, _) = tokens(whole, body.clone(), origin.dialect.is_inline)
        .find(|it| it.1 != ListToken::LineEnd)?;
    let text = &whole[first.start..body.end];
    let is_declaration = |c: char| c.is_alphanumeric() || " _[]<>:;,&".contains(c);
    let value = text.trim_start_matches(is_declaration).strip_prefix('=')?;
    let value = value.trim_start_matches(' ');
    let value =
        value.strip_prefix("new ").map_or(value, |rest| rest.trim_start_matches(is_declaration));
    text.starts_with(char::is_alphabetic).then_some(first.start..body.end - value.len())
}

/// A file is read as its program has it, but in a spec the name would only mislead.
fn named(text: &str, name: Span) -> Finding {
    let written = quoted(text[name.range()].trim());
    Finding::new(Code::Syntax, format!("{written} is no part of the list"))
        .label(name, "this came with it from a program")
        .help("the braces hold only the list")
        .fix(Fix::new(format!("remove {written}"), true).edit(name, ""))
}

fn shortened(dots: Span) -> Finding {
    Finding::new(Code::AmbiguousPicture, "this list was shortened when it was printed")
        .label(dots, "cells are missing here")
        .help("print all of it, such as with `print(array.tolist())`")
}
