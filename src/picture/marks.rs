//! What is left of a list or a table that was not read as one.

use super::table::is_bar;

/// A mark that belongs to a list or a table, in a symbol.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StrayMark {
    Bracket,
    Bar,
    Quote,
}

impl StrayMark {
    pub fn advice(self) -> &'static str {
        match self {
            Self::Bracket => "a list has brackets that match, with nothing before or after it",
            Self::Bar => {
                "each row of a table starts and ends with a bar, and has one between any two cells"
            }
            Self::Quote => "quotes go around a whole cell, with spaces or commas between the cells",
        }
    }
}

/// Labels such as `[A]` and `B'` hold none.
pub(crate) fn stray_mark(symbol: &str) -> Option<StrayMark> {
    let is_unmatched =
        |(open, close): (char, char)| symbol.matches(open).count() != symbol.matches(close).count();
    let is_ruled = symbol.contains("--") && symbol.contains('+');
    let is_list = symbol.contains('[') && symbol.contains(',');
    if is_list || [('[', ']'), ('(', ')'), ('{', '}')].into_iter().any(is_unmatched) {
        Some(StrayMark::Bracket)
    } else if is_ruled || symbol.contains(|c| is_bar(c) || ('─'..='╿').contains(&c)) {
        Some(StrayMark::Bar)
    } else {
        symbol.starts_with(['"', '\'', '“', '‘', '`']).then_some(StrayMark::Quote)
    }
}
