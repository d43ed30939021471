//! What every kind's text is made with.

mod balls;
mod cell_text;
pub(super) mod grid;
mod paint;
mod staggered;
mod understood;

use unicode_width::UnicodeWidthStr;

pub(super) use self::cell_text::CellText;
pub use self::paint::Paint;
pub(crate) use self::understood::{Understood, small_grid};
use super::explanation::Explanation;
use crate::geometry::{Lattice, LatticeKind, Size};
use crate::words::counted;

/// `6 x 10 board`, or `board of hexagons in 5 rows`.
pub(super) fn extent(noun: &str, size: Size, lattice: Lattice) -> String {
    let cells = lattice.kind().cells();
    match lattice.kind() {
        LatticeKind::Square => format!("{size} {noun}"),
        LatticeKind::Sphere => format!("{noun} of {cells} in {}", counted(size.layers, "layer")),
        LatticeKind::Hex | LatticeKind::Triangle => {
            format!("{noun} of {cells} in {}", counted(size.rows, "row"))
        }
    }
}

/// `3 open cells, 1 wall`, without the nouns that count nothing.
pub(super) fn tally<const N: usize>(counts: [(usize, &str); N]) -> String {
    let present = counts.into_iter().filter(|&(count, _)| count > 0);
    Vec::from_iter(present.map(|(count, noun)| counted(count, noun))).join(", ")
}

/// The drawing of a reason with its steps below, if it has one.
pub(crate) fn proof(explanation: &Explanation, columns: usize) -> Option<String> {
    let drawing = explanation.drawing.as_deref()?;
    let steps = explanation.steps.join("\n");
    Some(match fits(drawing.lines(), columns) {
        true => format!("{drawing}\n{steps}\n"),
        false => format!("{}\n{steps}\n", left_out("colouring")),
    })
}

/// Whether a terminal of so many columns shows some lines without wrapping them.
pub(crate) fn fits(lines: impl IntoIterator<Item = impl AsRef<str>>, columns: usize) -> bool {
    let width = |line: &str| {
        let mut parts = line.split('\u{1b}');
        let first = parts.next().unwrap_or_default();
        let styled = parts.map(|part| part.split_once('m').map_or(0, |(_, text)| text.width()));
        first.width() + styled.sum::<usize>()
    };
    lines.into_iter().all(|line| width(line.as_ref()) <= columns)
}

/// What stands in place of a picture that is too large.
pub(super) fn left_out(noun: &str) -> String {
    format!("the {noun} is too large to draw here; `--svg FILE` or `--html FILE` shows it")
}
