//! Finds where a picture ends, even if its closing brace is missing.

use super::ast::{Kind, Picture};
use super::grammar::{self, Rule};
use super::keyword;
use crate::diagnostic::{Code, Finding, Fix};
use crate::source::{FileId, line_start, lines, margin};

/// A picture as far as it reaches.
pub(super) struct Scanned {
    pub picture: Picture,
    /// The offset after it.
    pub end: usize,
    pub finding: Option<Finding>,
}

/// Reads the picture whose brace is at `open`.
///
/// Any line can be a row, so a picture that has lost its brace takes its puzzle's. Only a caller
/// who knows that `brace_is_missing` has it end at the first row that reads as a statement.
pub(super) fn scan(text: &str, file: FileId, open: usize, brace_is_missing: bool) -> Scanned {
    let scanner = Scanner { text, file, open };
    let (mut first_line_end, mut rows_end, mut close) = (open + 1, open + 1, None);
    for part in grammar::apply(Rule::loose_picture, &text[open..])
        .into_iter()
        .flat_map(|pairs| pairs.flatten())
    {
        let end = open + part.as_span().end();
        match part.as_rule() {
            Rule::opening_line => (first_line_end, rows_end) = (end, end),
            Rule::pasted_list => {
                let rows = file.span(open + 1..end);
                let is_inline = !text[rows.range()].contains(['\n', '\r']);
                let picture = scanner.picture(end, is_inline, false);
                return Scanned { picture, end: end + 1, finding: None };
            }
            Rule::later_lines => rows_end = end,
            Rule::close => close = Some(end - 1),
            _ => {}
        }
    }
    let is_inline = close == Some(first_line_end);
    let early_end = || scanner.early_end(first_line_end, rows_end, is_inline);
    match close {
        Some(_) if brace_is_missing && let Some(end) = early_end() => scanner.unclosed(end),
        Some(close) => scanner.closed(first_line_end, close),
        None => scanner.unclosed(early_end().unwrap_or(rows_end)),
    }
}

struct Scanner<'a> {
    text: &'a str,
    file: FileId,
    open: usize,
}

impl Scanner<'_> {
    fn picture(&self, end: usize, is_inline: bool, is_broken: bool) -> Picture {
        let (open, rows) =
            (self.file.span(self.open..self.open + 1), self.file.span(self.open + 1..end));
        Picture { open, rows, is_inline, is_broken }
    }

    fn closed(&self, first_line_end: usize, close: usize) -> Scanned {
        let is_inline = close == first_line_end;
        let first_line = &self.text[self.open + 1..first_line_end];
        let finding = (!is_inline && !first_line.trim().is_empty()).then(|| {
            let row = first_line_end - first_line.trim_start().len();
            let finding = Finding::new(
                Code::Syntax,
                "a picture of several lines starts on the line after its `{`",
            )
            .label(
                self.file.span(row..row + first_line.trim().len()),
                "move this to a line of its own",
            )
            .help("or write the whole picture on one line, with `/` between its rows");
            self.own_line("move it to the next line").into_iter().fold(finding, Finding::fix)
        });
        Scanned {
            picture: self.picture(close, is_inline, finding.is_some()),
            end: close + 1,
            finding,
        }
    }

    /// The fix for a list that was pasted right after the brace, which keeps it in its column.
    fn own_line(&self, message: &str) -> Option<Fix> {
        let rest = self.text[self.open + 1..].trim_start_matches([' ', '\t']);
        let start = self.text.len() - rest.len();
        let line = &self.text[line_start(self.text, start)..start];
        let margin: String = line.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
        let (span, is_list) = (self.file.span(self.open + 1..start), rest.starts_with(['[', '(']));
        is_list.then(|| Fix::new(message, true).edit(span, format!("\n{margin}")))
    }

    /// The end of the last text that is surely the picture's, if something else comes before `limit`.
    fn early_end(&self, first_line_end: usize, limit: usize, is_inline: bool) -> Option<usize> {
        let first_line = &self.text[self.open + 1..first_line_end];
        if let Some((rows, rest)) = first_line.split_once(';')
            && keyword::starts_statement(rest.trim_start())
        {
            return Some(self.open + 1 + rows.len());
        }
        let mut end = first_line_end;
        for line in lines(&self.text[first_line_end..limit]).skip(1) {
            let whole = &self.text[first_line_end..limit][line.clone()];
            let row = whole.split("//").next().unwrap_or(whole).trim_end();
            if reads_as_statement(row.trim_start()) {
                return Some(end);
            } else if row.ends_with('}') {
                return Some(first_line_end + line.start + row.len());
            } else if !row.is_empty() {
                end = first_line_end + line.end;
            }
        }
        (!is_inline && !first_line.trim().is_empty()).then_some(end)
    }

    fn unclosed(&self, end: usize) -> Scanned {
        let rows = self.text[self.open + 1..end].trim_end();
        let last = self.open + 1 + rows.len();
        let is_inline = !rows.contains(['\n', '\r']);
        let indentation = margin(self.text, self.open);
        let finding = Finding::new(Code::UnclosedBrace, "this picture is never closed")
            .label(self.file.span(self.open..self.open + 1), "opened here");
        let fix = Fix::new("close the picture", !rows.is_empty());
        let (finding, rows_end) = if let Some(before) = rows.strip_suffix('}') {
            let brace = self.file.span(self.open + 1 + before.trim_end().len()..last);
            let finding = finding
                .label(self.file.span(last - 1..last), "this is read as part of the row")
                .help("a picture of several lines ends at a line that starts with `}`");
            let fix = self.own_line("give the rows lines of their own").unwrap_or(fix);
            (finding.fix(fix.edit(brace, format!("\n{indentation}}}"))), last - 1)
        } else {
            let brace = if is_inline { " }".into() } else { format!("\n{indentation}}}") };
            let finding = finding.label(self.file.span(last..last), "it probably ends here").help(
                if is_inline {
                    "add `}` after its last row"
                } else {
                    "add a line with `}` after its last row"
                },
            );
            (finding.fix(fix.edit(self.file.span(last..last), brace)), last)
        };
        let first_line = rows.split(['\n', '\r']).next().unwrap_or(rows);
        let is_broken = rows.is_empty()
            || !is_inline
                && !first_line.split("//").next().is_some_and(|row| row.trim().is_empty());
        Scanned {
            picture: self.picture(rows_end, is_inline, is_broken),
            end: last,
            finding: Some(finding),
        }
    }
}

fn reads_as_statement(row: &str) -> bool {
    let is_head = || Kind::of(keyword::first_word(row)).is_some();
    let reads =
        || row.len() < 1000 && grammar::apply(Rule::statement, row.trim_end_matches(',')).is_ok();
    keyword::starts_statement(row) && (row.contains('{') || is_head() || reads())
}
