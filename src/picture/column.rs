//! Notices numbers that stand one to a row. With nothing between cells, each digit would be one.

use super::numbers::is_number;
use super::split::Split;
use super::{Origin, Reading};
use crate::diagnostic::{Code, Finding, Fix};

/// No program writes a longer number.
const LONGEST_NUMBER: usize = 32;

impl Reading {
    /// For a board or a map whose rows are all numbers, at least half of them with a point or a sign.
    ///
    /// Rows of digits alone are how maps are usually written, and raise no doubt.
    pub fn column_of_numbers(&self, text: &str, origin: &Origin) -> Option<Finding> {
        let rows = || self.rows.texts(text).map(str::trim);
        let is_marked = |row: &&str| {
            row.contains('.') || row.starts_with('-') && !origin.dialect.has_dash_cells
        };
        if self.split != Split::Characters
            || self.rows.len() < 2
            || !rows().all(is_printed_number)
            || 2 * rows().filter(is_marked).count() < self.rows.len()
        {
            return None;
        }
        let spans = || (0..self.rows.len()).map(|row| self.rows.trimmed(text, row));
        let commas = spans().map(|row| (row.after(), ","));
        let finding = Finding::new(Code::AmbiguousPicture, "these rows look like one number each")
            .label(self.rows.trimmed(text, 0), "each character would be a cell")
            .reading(
                "each number is one cell",
                Fix::choice("write a comma after each").edits(commas),
            );
        if self.grid.is_none() {
            return Some(finding);
        }
        let spaced = spans()
            .zip(rows())
            .map(|(span, row)| (span, Vec::from_iter(row.matches(|_| true)).join(" ")));
        Some(
            finding.reading(
                "each character is",
                Fix::choice("write spaces between them").edits(spaced),
            ),
        )
    }
}

/// Whether a program would print a number so, unlike `.1`, `1.` or `011`.
fn is_printed_number(row: &str) -> bool {
    match row.strip_prefix('-').unwrap_or(row).as_bytes() {
        _ if row.len() > LONGEST_NUMBER => false,
        [b'0', b'0'..=b'9', ..] | [b'.', ..] | [.., b'.'] => false,
        word => is_number(row) || [b"nan", b"inf"].iter().any(|it| word.eq_ignore_ascii_case(*it)),
    }
}
