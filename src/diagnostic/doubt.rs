//! A doubt: text that has several likely readings. It is refused, with a fix for each.

use super::{Finding, Fix};
use crate::source::Span;

impl Finding {
    /// Adds one reading: what may be meant, and the fix that says so outright.
    ///
    /// The help gains "if `meaning`, " and the fix's message. A fix without edits is only that advice.
    pub(crate) fn reading(mut self, meaning: impl std::fmt::Display, fix: Fix) -> Self {
        let advice = format!("if {meaning}, {}", fix.message);
        self.help = Some(match self.help {
            Some(earlier) => format!("{earlier}\n{advice}"),
            None => advice,
        });
        if fix.edits.is_empty() { self } else { self.fix(fix) }
    }
}

impl Fix {
    /// One of several, so that `check --fix` leaves the choice to the user.
    pub(crate) fn choice(message: impl Into<String>) -> Self {
        Self::new(message, false)
    }

    /// The same with many edits. If they are too many to offer, it stays advice.
    pub(crate) fn edits<T: Into<String>>(mut self, edits: impl Iterator<Item = (Span, T)>) -> Self {
        const MOST_EDITS: usize = 10_000;
        for (span, text) in edits.take(MOST_EDITS + 1) {
            self = self.edit(span, text);
        }
        if self.edits.len() > MOST_EDITS {
            self.edits.clear();
        }
        self
    }
}
