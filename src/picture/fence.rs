//! Notices the lines of a Markdown code fence, which came with a pasted picture.

use super::origin::Origin;
use crate::diagnostic::{Code, Finding, Fix};
use crate::source::lines;
use crate::syntax::is_code_fence;

/// Refuses a picture with a fence, unless its backticks may be cells.
pub(super) fn check(text: &str, origin: &Origin) -> Result<(), Box<Finding>> {
    if origin.dialect.has_quote_cells
        || memchr::memchr(b'`', text[origin.text.range()].as_bytes()).is_none()
    {
        return Ok(());
    }
    let rows = || origin.filled_lines(text);
    let fences = Vec::from_iter(rows().filter(|row| is_code_fence(&text[row.clone()])));
    let is_drawn_with_backticks = fences.len() == rows().count()
        || fences.len() < rows().filter(|row| text[row.clone()].contains('`')).count();
    if fences.is_empty() || is_drawn_with_backticks {
        return Ok(());
    }
    let line_of = |offset: usize| lines(&text[..offset]).count();
    let fix = match &fences[..] {
        [open, close, ..] if origin.dialect.is_file => {
            let (skip, last) = (line_of(open.start), line_of(close.start) - 1);
            Origin { skip, last_line: Some(last.max(skip + 1)), ..*origin }.fix()
        }
        _ => Fix::choice("remove each such line").edits(fences.iter().map(|fence| {
            let start = text[..fence.start].trim_end().len().max(origin.text.start());
            (origin.span(start..fence.end), "")
        })),
    };
    let finding = Finding::new(
        Code::AmbiguousPicture,
        "this line looks like a Markdown code fence, and not a row",
    )
    .label(origin.span(fences[0].clone()), "it came with the pasted text");
    Err(finding.reading("it is no part of the picture", fix).into())
}
