//! The spelling of a form as keywords and slots, which lowering and documents follow.

use super::table::Keyword;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Keyword(Keyword),
    Slot(Slot),
    /// Anything else, such as `=` or a brace.
    Mark(&'static str),
}

/// The place of one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub holds: Holds,
    /// What stands between its entries, if it is a list.
    pub separator: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Number,
    Name,
    Label,
    Symbol,
    Size,
    Shape,
    Piece,
    Cells,
    ColorPair,
    Sight,
    Item,
    LegendEntry,
}

/// The placeholders that a spelling may have. One that is followed by `, ...` or ` ...` is a list.
const PLACEHOLDERS: &[(&str, Holds, Option<&str>)] = &[
    ("N", Holds::Number, None),
    ("K", Holds::Number, None),
    ("T", Holds::Number, None),
    ("NAME", Holds::Name, None),
    ("LABEL", Holds::Label, None),
    ("SYMBOL", Holds::Symbol, None),
    ("SIZE", Holds::Size, None),
    ("SHAPE", Holds::Shape, None),
    ("PIECE", Holds::Piece, None),
    ("CELLS", Holds::Cells, Some(", ")),
    ("COLOR on COLOR", Holds::ColorPair, None),
    ("SIDE LABEL", Holds::Sight, None),
    ("ITEM", Holds::Item, None),
    ("ROLE: SYMBOL ...", Holds::LegendEntry, Some(" / ")),
];

pub(super) fn parts(mut spelling: &'static str) -> Vec<Part> {
    let mut parts = Vec::new();
    while !spelling.is_empty() {
        let (part, rest) = slot(spelling).unwrap_or_else(|| {
            let (word, rest) = spelling.split_once(' ').unwrap_or((spelling, ""));
            (Keyword::of(word).map_or(Part::Mark(word), Part::Keyword), rest)
        });
        parts.push(part);
        spelling = rest.trim_start();
    }
    parts
}

/// The slot that a spelling starts with, and the rest.
fn slot(spelling: &str) -> Option<(Part, &str)> {
    PLACEHOLDERS.iter().find_map(|&(placeholder, holds, separator)| {
        let rest =
            spelling.strip_prefix(placeholder).filter(|it| !it.starts_with(char::is_alphabetic))?;
        let list =
            |separator| Some((Some(separator), rest.strip_prefix(separator)?.strip_prefix("...")?));
        let (separator, rest) = list(", ").or_else(|| list(" ")).unwrap_or((separator, rest));
        Some((Part::Slot(Slot { holds, separator }), rest))
    })
}
