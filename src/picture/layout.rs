//! Decides which form a picture has, and so where its rows are and how they split into cells.

use super::list::loose_string_rows;
use super::list_parser::List;
use super::origin::{Origin, Purpose};
use super::preamble::Preamble;
use super::rows::Rows;
use super::split::{Split, quoted_words};
use super::{coordinates, spreadsheet, table};
use crate::diagnostic::Finding;
use crate::geometry::Shape;

pub(super) enum Layout {
    Rows { rows: Rows, split: Split, form: Form },
    Coordinates(Shape),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Form {
    /// Characters, words or fields, with nothing around them.
    #[default]
    Plain,
    /// A list or a table.
    Framed,
    After(Preamble),
}

impl Layout {
    pub fn find(text: &str, origin: &Origin) -> Result<Self, Box<Finding>> {
        if origin.dialect.is_on_page {
            let mut rows = Rows::gather(text, origin, None)?;
            rows.drop_shared_indentation(text);
            return Ok(Self::Rows { split: rows.with_blanks(text)?, rows, form: Form::Plain });
        }
        let (preamble, origin) = &Preamble::of(text, origin);
        let separator = match preamble {
            Some(Preamble::Separator(separator)) => Some(*separator),
            Some(Preamble::MovingAi { .. }) => None,
            None if let Some(framed) = Self::framed(text, origin)? => return Ok(framed),
            None => spreadsheet::separator(text, origin)?,
        };
        let mut rows = Rows::gather(text, origin, separator)?;
        if separator.is_none() && origin.dialect.has_blank_cells && !origin.dialect.is_file {
            rows.drop_shared_indentation(text);
        }
        let split = split_as_drawn(text, origin, &mut rows, separator)?;
        Ok(Self::Rows { rows, split, form: preamble.map_or(Form::Plain, Form::After) })
    }

    /// The layout of a list or a table, if the picture is one.
    pub fn framed(text: &str, origin: &Origin) -> Result<Option<Self>, Box<Finding>> {
        let (rows, split) = if let Some(list) = List::parse(text, origin)? {
            if origin.dialect.purpose == Purpose::Figure
                && origin.columns.is_none()
                && let Some(shape) = coordinates::shape(text, origin, &list)?
            {
                return Ok(Some(Self::Coordinates(shape)));
            }
            match list.doubt {
                Some(doubt) => return Err(doubt.into()),
                None if list.has_string_rows => {
                    strings(text, origin, list.string_rows(text, origin))?
                }
                None => (list.rows, Split::Items { is_inline: origin.dialect.is_inline }),
            }
        } else if let Some(rows) = table::rows(text, origin)? {
            (rows, Split::Bars)
        } else if let Some(rows) = loose_string_rows(text, origin) {
            strings(text, origin, rows)?
        } else {
            return Ok(None);
        };
        Ok(Some(Self::Rows { rows, split, form: Form::Framed }))
    }
}

/// Each row is the inside of a string.
fn strings(text: &str, origin: &Origin, mut rows: Rows) -> Result<(Rows, Split), Box<Finding>> {
    if rows.texts(text).any(|row| row.contains('\\')) {
        return Ok((rows, Split::Escaped));
    }
    let separator = rows.texts(text).any(|row| row.contains(',')).then_some(',');
    if !origin.dialect.has_blank_cells {
        rows.trim_ends(text);
    }
    let split = split_as_drawn(text, origin, &mut rows, separator)?;
    Ok((rows, split))
}

fn split_as_drawn(
    text: &str,
    origin: &Origin,
    rows: &mut Rows,
    separator: Option<char>,
) -> Result<Split, Box<Finding>> {
    let is_spaced = |row: &str| row.trim_start().contains(char::is_whitespace);
    let is_quoted = |row: &str| {
        row.contains(['"', '\'', '“', '‘']) && quoted_words(row).any(|(_, inside)| inside.is_some())
    };
    let has_quotes =
        |rows: &Rows| !origin.dialect.has_quote_cells && rows.texts(text).any(is_quoted);
    let is_all_quoted = |row: &str| quoted_words(row).all(|(_, inside)| inside.is_some());
    Ok(match separator {
        Some(separator) => rows.fields(text, origin, separator)?,
        None if has_quotes(rows) && rows.texts(text).all(is_all_quoted) => Split::QuotedWords,
        None if origin.dialect.has_blank_cells => rows.with_blanks(text)?,
        None if !rows.texts(text).any(is_spaced) => Split::Characters,
        None if has_quotes(rows) => Split::QuotedWords,
        None => Split::Words,
    })
}
