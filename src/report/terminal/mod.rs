//! What every kind's text is made with.

mod cell_text;
pub(super) mod grid;
mod paint;
mod staggered;

pub(super) use self::cell_text::CellText;
pub use self::paint::Paint;
use super::explanation::Explanation;
use crate::geometry::{Lattice, Size};
use crate::words::counted;

/// `6 x 10 board`, or `board of hexagons in 5 rows`.
pub(super) fn extent(noun: &str, size: Size, lattice: Lattice) -> String {
    match lattice.is_square() {
        true => format!("{size} {noun}"),
        false => format!("{noun} of {} in {}", lattice.kind().cells(), counted(size.rows, "row")),
    }
}

/// `3 open cells, 1 wall`, without the nouns that count nothing.
pub(super) fn tally<const N: usize>(counts: [(usize, &str); N]) -> String {
    let present = counts.into_iter().filter(|&(count, _)| count > 0);
    Vec::from_iter(present.map(|(count, noun)| counted(count, noun))).join(", ")
}

/// The drawing of a reason with its steps below, if it has one.
pub(crate) fn proof(explanation: &Explanation) -> Option<String> {
    let drawing = explanation.drawing.as_ref()?;
    Some(format!("{drawing}\n{}\n", explanation.steps.join("\n")))
}
