//! Small jobs on text that every stage shares: wording for messages, and finding words and lines.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    match count.to_string() {
        one if one == "1" => format!("1 {noun}"),
        many if noun.ends_with('x') => format!("{many} {noun}es"),
        many if noun == "copy" => format!("{many} copies"),
        many => format!("{many} {noun}s"),
    }
}

/// `a`, `a or b`, `a, b or c`, with any last word in place of `or`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, last_word: &str) -> String {
    joined(&mut items.into_iter().map(|item| item.to_string()), last_word)
}

/// Apart from [`listed`], so that it is compiled once.
fn joined(items: &mut dyn Iterator<Item = String>, last_word: &str) -> String {
    let mut items = Vec::from_iter(items);
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {last_word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A user's text with a visible stand-in for each character that a terminal would obey.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let stand_in = |character: char| match character {
        '\0'..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or('\u{fffd}'),
        _ if is_control(character) => '\u{fffd}',
        _ => character,
    };
    Cow::Owned(text.chars().map(stand_in).collect())
}

/// Control characters, line separators and the marks that reorder text.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's word in backticks, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", printable(&shortened(text, 40)))
}

/// A text in double quotes, as a spec or a spreadsheet's field holds it.
pub(crate) fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A text of at most so many characters, with a mark if there were more.
pub(crate) fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A text with spaces after it, to at least so many columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The range of each word between white space.
pub(crate) fn word_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let start_of = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    text.split_whitespace().map(move |word| start_of(word)..start_of(word) + word.len())
}

/// A name for a symbol that a reader cannot see, if it is one.
pub(crate) fn invisible_name(symbol: &str) -> Option<String> {
    let first = symbol.chars().next()?;
    let is_invisible = is_control(first) || symbol.width() == 0;
    is_invisible.then(|| format!("the invisible character U+{:04X}", u32::from(first)))
}

/// The range of each line, without its line end, which may be LF, CRLF or CR.
///
/// A text that ends in a line end has an empty last line.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text.as_bytes()[start..];
        let length = memchr::memchr2(b'\n', b'\r', rest);
        next = length.map(|at| start + at + if rest[at..].starts_with(b"\r\n") { 2 } else { 1 });
        Some(start..start + length.unwrap_or(rest.len()))
    })
}
