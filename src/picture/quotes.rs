//! Where quoted text ends, in a spreadsheet's fields and among words.

/// The length of the quoted text that a field starts with, in which `""` is one quote.
#[inline]
pub(super) fn quoted_length(field: &str) -> Option<usize> {
    let mut rest = if has_quote_first(field) { &field[1..] } else { return None };
    loop {
        rest = &rest[rest.find('"')? + 1..];
        match rest.strip_prefix('"') {
            Some(more) => rest = more,
            None => return Some(field.len() - rest.len()),
        }
    }
}

/// Each field of a large file is asked this several times.
#[inline]
pub(super) fn has_quote_first(field: &str) -> bool {
    matches!(field.as_bytes(), [b'"', ..])
}

/// What stands between the quotes of a field that has them.
#[inline]
pub(super) fn unquoted(field: &str) -> Option<&str> {
    (quoted_length(field) == Some(field.len())).then(|| &field[1..field.len() - 1])
}

/// The length of the word in quotes that a text starts with, and what stands between them.
///
/// Quotes that are cells, as in `" . "`, stand apart from their neighbours and make no word.
pub(super) fn quoted_word(text: &str) -> Option<(usize, &str)> {
    let open = text.chars().next()?;
    let rest = &text[open.len_utf8()..];
    let inside = match open {
        '"' => &text[1..quoted_length(text)? - 1],
        '\'' => &rest[..rest.find('\'')?],
        '“' => &rest[..rest.find(['”', '“'])?],
        '‘' => &rest[..rest.find(['’', '‘'])?],
        _ => return None,
    };
    let length = open.len_utf8() + inside.len() + open.len_utf8();
    let is_tight = match open {
        '"' => inside == inside.trim() || inside == " ",
        _ => inside == inside.trim() && !inside.is_empty(),
    };
    let ends_word = text[length..]
        .chars()
        .next()
        .is_none_or(|next| next.is_whitespace() || matches!(next, ',' | ';' | '/' | ']' | ')'));
    (is_tight && ends_word).then_some((length, inside))
}

/// Where a mark first stands in a row, outside the row's quoted fields and words.
pub(super) fn find_unquoted(row: &str, mark: &str) -> Option<usize> {
    let first = memchr::memmem::find(row.as_bytes(), mark.as_bytes())?;
    if !row[..first].contains(['"', '\'', '“', '‘']) {
        return Some(first);
    }
    let is_separator = |character: char| matches!(character, ',' | ';' | '\t');
    let (mut at, mut starts_field, mut starts_word) = (0, true, true);
    while let Some(character) = row[at..].chars().next() {
        let rest = &row[at..];
        if rest.starts_with(mark) {
            return Some(at);
        }
        let is_field = |&length: &usize| {
            at > 0 && row[..at].trim_end_matches(' ').ends_with(is_separator)
                || rest[length..].trim_start_matches(' ').starts_with(is_separator)
        };
        let field = starts_field.then(|| quoted_length(rest).filter(is_field)).flatten();
        let word = || starts_word.then(|| Some(quoted_word(rest)?.0)).flatten();
        at += field.or_else(word).unwrap_or(character.len_utf8());
        starts_field = is_separator(character) || starts_field && character.is_whitespace();
        starts_word = character.is_whitespace() || matches!(character, ',' | '[' | '(');
    }
    None
}
