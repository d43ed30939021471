//! Which mark separates a picture's fields, as a spreadsheet saves or copies them.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::blanks::without_tabs;
use super::numbers::is_number;
use super::origin::Origin;
use super::quotes::{find_unquoted, unquoted};
use super::rows::{Rows, shared_indentation};
use super::split::{fields, is_empty_field};
use crate::diagnostic::{Code, Finding, Fix};
use crate::words::word_ranges;

/// The one mark that separates the picture's fields, if it has fields.
///
/// Semicolons come before commas, because a spreadsheet that uses them writes `1,5` for 1.5.
pub(super) fn separator(text: &str, origin: &Origin) -> Result<Option<char>, Box<Finding>> {
    let find = |mark: &str| {
        let is_there = text[origin.text.range()].contains(mark);
        let in_line =
            |(line, _): (Range<usize>, bool)| Some(line.start + find_unquoted(&text[line], mark)?);
        is_there.then(|| origin.lines(text).find_map(in_line)).flatten()
    };
    if find("\t").is_some() && (origin.dialect.has_tab_fields || has_tab_fields(text, origin)) {
        return Ok(Some('\t'));
    }
    let rows = || origin.filled_lines(text).map(|line| &text[line]);
    // A file with one column has no separator, but its fields are no rows of characters.
    let is_one_column = || {
        let is_quoted = |field: &str| !origin.dialect.has_quote_cells && unquoted(field).is_some();
        let is_saved_number =
            |field: &str| field.contains('.') && field.contains(['e', 'E']) && is_number(field);
        // NumPy and R put spaces between the cells, whatever the file is called.
        let is_cell = |word: &str| is_number(word.trim_matches('"')) || word.chars().count() == 1;
        let is_spaced = |row: &str| {
            row.contains('\t') || row.contains(' ') && row.split_whitespace().all(is_cell)
        };
        (origin.dialect.is_sheet || origin.dialect.is_one_column)
            && !rows().last().is_some_and(is_spaced)
            || rows().all(is_quoted)
            || rows().all(is_saved_number)
    };
    // Between commas, a semicolon may be part of a field.
    let has_comma_fields = || {
        let has = |row: &str, mark| find_unquoted(row, mark).is_some();
        origin.dialect.is_sheet
            && rows().last().is_some_and(|row| has(row, ","))
            && rows().any(|row| !has(row, ";") && has(row, ","))
    };
    match find(";") {
        Some(_) if origin.dialect.is_file && !has_comma_fields() => Ok(Some(';')),
        Some(at) if !origin.dialect.is_file => Err(semicolon(text, origin, at).into()),
        _ => Ok((find(",").is_some() || is_one_column()).then_some(',')),
    }
}

/// Whether tabs separate fields, and do not just line words up.
fn has_tab_fields(text: &str, origin: &Origin) -> bool {
    let is_row = |row: &&str| !row.trim().is_empty() && !origin.dialect.starts_layer(row.trim());
    let rows = || origin.lines(text).map(|(line, _)| &text[line]).filter(is_row);
    let mut filled = vec![0; rows().next().map_or(0, |row| fields(row, '\t').count())];
    let (mut count, mut has_phrases) = (0, false);
    for row in rows() {
        if fields(row, '\t').count() != filled.len() {
            return false;
        }
        for (filled, field) in filled.iter_mut().zip(fields(row, '\t')) {
            has_phrases |= row[field.clone()].contains(' ');
            *filled += usize::from(!is_empty_field(&row[field]));
        }
        count += 1;
    }
    let lengths = || rows().map(|row| word_ranges(row).count());
    let is_no_words = || {
        let has_commas = rows().any(|row| row.contains([',', ';']));
        !has_commas
            && (origin.dialect.has_blank_cells
                || has_phrases && (origin.dialect.is_sheet || lengths().min() != lengths().max()))
    };
    filled.iter().any(|&rows| 0 < rows && rows < count)
        || filled.iter().filter(|&&rows| rows > 0).count() > 1 && is_no_words()
}

/// The doubt about tabs that were read as spacing between words, but may have separated fields.
pub(super) fn looks_like_spreadsheet(text: &str, rows: &Rows) -> Option<Finding> {
    if !rows.texts(text).all(|row| row.trim().contains('\t')) {
        return None;
    }
    let is_phrase = |field: &str| {
        let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
        field.contains(' ') && unquoted(field).is_none() && field.split(' ').any(is_word)
    };
    let has_phrase = |row: &str| fields(row, '\t').any(|field| is_phrase(&row[field]));
    let places = |row: &str| {
        let page = without_tabs(row);
        word_ranges(&page).map(|word| page[..word.start].width()).take(50).collect::<Vec<_>>()
    };
    let first = places(rows.texts(text).next()?);
    let filled =
        |row: &str| Vec::from_iter(row.split('\t').take(50).map(|it| !it.trim().is_empty()));
    let first_filled = filled(rows.texts(text).next()?);
    let is_shifted = |row: &str| {
        !row.trim().contains(' ') && places(row) != first && filled(row) != first_filled
    };
    let is_short = |row: &str| word_ranges(row).all(|word| word.len() < 8);
    let (row, label) = match rows.texts(text).position(has_phrase) {
        Some(row) => (row, "each word of this row is a cell"),
        None if !rows.texts(text).all(is_short) => return None,
        None => {
            (rows.texts(text).position(is_shifted)?, "no cell is read where a tab leaves a gap")
        }
    };
    let indentation = shared_indentation(rows.texts(text));
    let tabs_as = |mark: &'static str| {
        rows.spans().flat_map(move |row| {
            let tabs =
                text[row.range()].char_indices().skip(indentation).filter(|&(_, it)| it == '\t');
            tabs.map(move |(at, _)| (row.part(at..at + 1), mark))
        })
    };
    Some(
        Finding::new(Code::LooksLikeSheet, "these tabs could separate a sheet's fields, or words")
            .label(rows.trimmed(text, row), label)
            .reading("it is a sheet", Fix::choice("write commas for the tabs").edits(tabs_as(",")))
            .reading("each word is a cell", Fix::choice("write spaces").edits(tabs_as(" "))),
    )
}

fn semicolon(text: &str, origin: &Origin, first: usize) -> Finding {
    let span = |at: usize| origin.span(at..at + 1);
    let finding = Finding::new(Code::Syntax, "a `;` cannot stand in a picture")
        .label(span(first), "expected a symbol");
    if !origin.dialect.is_inline {
        return finding.help(
            "each row has a line of its own, or `/` after it in a picture on one line; commas separate cells",
        );
    }
    let all = text[first..origin.text.end()].match_indices(';').take(1000);
    // Between single cells, semicolons are as likely to separate the fields of one row.
    let is_row = |row: &str| row.trim().chars().count() > 1 && !is_number(row.trim());
    let body = &text[origin.text.range()];
    let is_certain = !body.contains('/') && body.split(';').all(is_row);
    let finding = finding.help("`/` separates the rows of a picture on one line: `{ .XX / XX. }`");
    if body.contains(['[', '(']) {
        return finding;
    }
    let fix = Fix::new("write `/`", is_certain);
    finding.fix(all.fold(fix, |fix, (at, _)| fix.edit(span(first + at), " /")))
}
