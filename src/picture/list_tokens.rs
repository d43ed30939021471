//! The tokens of a list, as JSON, Python, C, Java, Rust and NumPy print one.

use std::borrow::Cow;
use std::ops::Range;

const RUST_OPENINGS: [&str; 2] = ["vec![", "&["];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ListToken {
    Open(Bracket),
    Close(Bracket),
    Comma,
    LineEnd,
    /// A cell without quotes, such as a number.
    Word,
    /// With its quotes.
    String,
    Semicolon,
    /// A quote that is never closed.
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Square,
    Round,
    Curly,
}

/// The tokens of a part of a text, without comments. In a picture on one line, `/` ends a line.
pub(super) fn tokens(
    text: &str,
    range: Range<usize>,
    is_inline: bool,
) -> impl Iterator<Item = (Range<usize>, ListToken)> {
    let is_line_end = |character: char| matches!(character, '\n' | '\r');
    let (mut rest, mut is_after_list) = (&text[range.clone()], false);
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() && !is_line_end(c));
        if rest.starts_with("//") || !is_inline && is_comment(rest, is_after_list) {
            rest = &rest[rest.find(is_line_end).unwrap_or(rest.len())..];
        }
        if let Some((inner, token, length)) = numpy_scalar(rest) {
            let start = range.end - rest.len();
            (rest, is_after_list) = (&rest[length..], false);
            return Some((start + inner.start..start + inner.end, token));
        }
        let (length, token) = match rest.chars().next()? {
            '[' => (1, ListToken::Open(Bracket::Square)),
            '&' | 'v'
                if let Some(open) = RUST_OPENINGS.iter().find(|it| rest.starts_with(**it)) =>
            {
                (open.len(), ListToken::Open(Bracket::Square))
            }
            '(' => (1, ListToken::Open(Bracket::Round)),
            ']' => (1, ListToken::Close(Bracket::Square)),
            ')' => (1, ListToken::Close(Bracket::Round)),
            '{' => (1, ListToken::Open(Bracket::Curly)),
            '}' => (1, ListToken::Close(Bracket::Curly)),
            ',' => (1, ListToken::Comma),
            ';' => (1, ListToken::Semicolon),
            '\r' if rest.starts_with("\r\n") => (2, ListToken::LineEnd),
            '\n' | '\r' => (1, ListToken::LineEnd),
            '/' if is_inline => (1, ListToken::LineEnd),
            quote @ ('"' | '\'' | '“' | '‘') => string_length(rest, quote)
                .map_or((quote.len_utf8(), ListToken::Stray), |length| (length, ListToken::String)),
            _ => (word_length(rest, is_inline), ListToken::Word),
        };
        let start = range.end - rest.len();
        rest = &rest[length..];
        if !matches!(token, ListToken::Comma | ListToken::LineEnd | ListToken::Semicolon) {
            is_after_list = matches!(token, ListToken::Close(_));
        }
        Some((start..start + length, token))
    })
}

/// Whether Python's comment starts here. `#` is a wall too, but no wall stands outside a row's brackets.
fn is_comment(text: &str, is_after_list: bool) -> bool {
    const LONGEST_SEARCHED: usize = 200;
    if !text.starts_with('#') {
        return false;
    }
    let mut line = text.chars().take(LONGEST_SEARCHED).take_while(|c| !matches!(c, '\n' | '\r'));
    let has_word =
        line.clone().zip(line.clone().skip(1)).any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
    match is_after_list {
        true => line.any(char::is_alphanumeric),
        false => has_word && !line.any(|c| matches!(c, ']' | '}')) && !text.starts_with("#,"),
    }
}

/// For `np.int64(0)`: where the value stands, what it is, and the length of the whole.
fn numpy_scalar(text: &str) -> Option<(Range<usize>, ListToken, usize)> {
    let call = text.strip_prefix("np.").filter(|call| !call.starts_with("array"))?;
    let value = call
        .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_')
        .strip_prefix('(')?;
    let (length, token) = match value.chars().next()? {
        quote @ ('"' | '\'') => (string_length(value, quote)?, ListToken::String),
        _ => (word_length(value, false), ListToken::Word),
    };
    let start = text.len() - value.len();
    (length > 0 && value[length..].starts_with(')')).then_some((
        start..start + length,
        token,
        start + length + 1,
    ))
}

fn word_length(text: &str, is_inline: bool) -> usize {
    let ends_word = |&(at, character): &(usize, char)| match character {
        '[' | ']' | '(' | ')' | '{' | '}' | ',' | ';' => true,
        '/' => is_inline || text[at..].starts_with("//"),
        _ => character.is_whitespace(),
    };
    text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at)
}

fn string_length(text: &str, open: char) -> Option<usize> {
    let close = match open {
        '“' => '”',
        '‘' => '’',
        straight => straight,
    };
    let mut is_escaped = false;
    for (at, character) in text.char_indices().skip(1) {
        match character {
            '\n' | '\r' => break,
            _ if character == close && !is_escaped => return Some(at + close.len_utf8()),
            _ => is_escaped = character == '\\' && !is_escaped,
        }
    }
    None
}

/// The range of a string without its quotes, and without a line end that was read with it.
pub(super) fn inside(text: &str, string: Range<usize>) -> Range<usize> {
    let quote = text[string.clone()].chars().next().map_or(0, char::len_utf8);
    let (start, mut inside) =
        (string.start + quote, &text[string.start + quote..string.end - quote]);
    for line_end in ["\\n", "\\r"] {
        inside =
            inside.strip_suffix(line_end).filter(|rest| !rest.ends_with('\\')).unwrap_or(inside);
    }
    start..start + inside.len()
}

/// A string's contents with JSON's escapes and `\'` undone. Other escapes stay as they are written.
pub(super) fn unescaped(inside: &str) -> Cow<'_, str> {
    if !inside.contains('\\') {
        return inside.into();
    }
    let json = inside.replace("\\'", "'").replace("\\\"", "\"").replace('"', "\\\"");
    serde_json::from_str::<String>(&format!("\"{json}\"")).map_or(inside.into(), Cow::Owned)
}
