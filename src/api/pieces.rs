use super::source::{errors, only};
use crate::check::lookup::{NamedFigure, listed_pieces};
use crate::diagnostic::{Errors, Finding};
use crate::report::chart;
use crate::syntax::Keyword;
use crate::words::counted;

const COLUMNS: usize = 79;

/// Some built-in pieces, to be drawn with their names.
///
/// ```
/// let pieces = puzzlespec::Pieces::parse("trominoes")?;
/// assert_eq!(pieces.to_text(), "I3    L3\n###   #.\n      ##\n\n2 pieces, with 6 cells in all\n");
/// # Ok::<(), puzzlespec::Errors>(())
/// ```
#[derive(Debug)]
pub struct Pieces {
    items: String,
    figures: Vec<NamedFigure>,
}

impl Pieces {
    /// Reads a list of items, as they would follow `pieces` in a spec.
    pub fn parse(items: &str) -> Result<Self, Errors> {
        let sources = only("<pieces>", format!("{} {items}", Keyword::Pieces));
        let (figures, findings) = listed_pieces(&sources);
        if !findings.iter().any(Finding::is_error) {
            return Ok(Self { items: items.into(), figures });
        }
        Err(errors(findings, &sources.into()))
    }

    /// Each piece as a spec would draw it, and a last line that counts them.
    pub fn to_text(&self) -> String {
        let drawing = chart::side_by_side(&self.figures, usize::MAX, COLUMNS);
        let cells = counted(self.figures.iter().map(NamedFigure::area).sum::<usize>(), "cell");
        match self.figures.len() {
            0 => "no pieces\n".into(),
            1 => format!("{drawing}\n\n1 piece of {cells}\n"),
            count => format!("{drawing}\n\n{count} pieces, with {cells} in all\n"),
        }
    }

    /// The pieces as an SVG file. Of very many, it shows the first.
    pub fn to_svg(&self) -> String {
        chart::document(&self.items, &self.figures)
    }
}
