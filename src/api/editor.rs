//! What an editor needs: formatting, diagnostics with fixes, highlighting, completion, hover,
//! definitions, painting and a puzzle's setup. Nothing here solves a puzzle.
//!
//! Places are offsets in bytes into the text as it was given. An offset past the end means the
//! end, and one inside a character means its start.
//!
//! ```
//! use puzzlespec::editor::{self, View};
//!
//! let text = "tile { gird 2 x 3; pieces any domino }";
//! let view = View::parse("draft", text);
//! let mistake = view.diagnostics()[0].to_record();
//! assert_eq!(mistake.fixes[0].edits[0].text, "grid");
//!
//! let hover = view.hover(text.find("domino").unwrap()).unwrap();
//! assert_eq!(hover.meaning(), "A piece of 2 cells.");
//!
//! assert_eq!(editor::format("draft", "piece  P 1x2")?, "piece P 1 x 2\n");
//! # Ok::<(), puzzlespec::Errors>(())
//! ```

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Refusal;
pub use super::canvas::Canvas;
pub use super::setup::Setup;
use super::source::{errors, only};
use crate::diagnostic::{Diagnostic, Errors};
use crate::ide;
pub use crate::ide::{
    Change, Completion, CompletionKind, Guess, Highlight, Hover, Offer, Piece, Side,
};
use crate::source::{FileId, Loader, NoFiles, Sources};

/// A spec in the standard layout, with its own line ends and byte-order mark.
///
/// This reads no file, and fails only for a mistake of syntax. Diagnostics call the text `name`.
pub fn format(name: &str, text: &str) -> Result<String, Errors> {
    let (mark, text) =
        text.split_at(text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len());
    let formatted = ide::format::format(text)
        .map_err(|findings| errors(findings, &only(name, text.into()).into()))?;
    Ok(mark.to_owned() + &formatted)
}

/// Whole specs for the bare grid in a file, which the loader has at `path`. The likeliest comes first.
///
/// There is none for a file that holds a spec. A symbol with two likely roles is left as an error.
pub fn guesses(path: &str, loader: &dyn Loader) -> Vec<Guess> {
    ide::guesses(path, loader)
}

/// One text of a spec as an editor sees it, however unfinished. Make a new one after each change.
pub struct View {
    view: ide::View,
}

impl View {
    /// Checks the text of a spec, and lets it read no file. Diagnostics call it `name`.
    pub fn parse(name: &str, text: &str) -> Self {
        Self::with_loader(name, text, &NoFiles)
    }

    /// Checks the text of a spec whose path is `name`. The files that it names come from the loader.
    pub fn with_loader(name: &str, text: &str, loader: &dyn Loader) -> Self {
        Self { view: ide::View::new(name, text, loader) }
    }

    /// Every error and warning, with stand-ins for the control characters in its wording.
    ///
    /// A mistake in another file is also reported at the path that leads to that file.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.view.diagnostics
    }

    /// What to colour: in order, never overlapping, and each range within one line.
    pub fn highlights(&self) -> impl Iterator<Item = (Range<usize>, Highlight)> {
        self.view.highlights()
    }

    /// All that could stand in place of the word before a cursor, best first. The editor filters them.
    pub fn completions(&self, offset: usize) -> Vec<Completion> {
        self.view.completions(self.cursor(offset))
    }

    /// What the word under a cursor means.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        self.view.hover(self.cursor(offset))
    }

    /// Where the name under a cursor is defined or, for a path, the start of its file.
    pub fn definition(&self, offset: usize) -> Option<(File, Range<usize>)> {
        let span = self.view.go_to_definition(self.cursor(offset))?;
        Some((self.file_of(span.file), span.range()))
    }

    /// The place and the name of each grid and piece in the puzzle at a cursor, and outside any puzzle.
    pub fn drawings(&self, offset: usize) -> Vec<(Range<usize>, String)> {
        self.view.drawings(offset)
    }

    /// The drawing under a cursor, or else the grid of its puzzle, to be painted.
    pub fn canvas(&self, offset: usize) -> Result<Canvas<'_>, Refusal> {
        self.view.canvas(offset).map(Canvas).map_err(Refusal)
    }

    /// The puzzle at a cursor, to be given other pieces, rules or questions. Its syntax must be right.
    pub fn setup(&self, offset: usize) -> Result<Setup<'_>, Refusal> {
        self.view.setup(self.cursor(offset)).map(Setup).map_err(Refusal)
    }

    /// The spec's own text.
    pub fn file(&self) -> File {
        self.file_of(FileId::MAIN)
    }

    /// The spec's own text, and then each file that was read for it.
    pub fn files(&self) -> impl Iterator<Item = File> {
        self.view.sources().files().map(|id| self.file_of(id))
    }

    fn file_of(&self, id: FileId) -> File {
        File { sources: Arc::clone(self.view.sources()), id }
    }

    fn cursor(&self, offset: usize) -> usize {
        self.view.text().floor_char_boundary(offset)
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("file", &self.file()).finish_non_exhaustive()
    }
}

/// One of a view's texts, whose places it also counts as editors and JavaScript do.
///
/// Lines end in LF, CRLF or CR. Lines and columns count from 0, and a column is in UTF-16 units.
#[derive(Clone)]
pub struct File {
    sources: Arc<Sources>,
    id: FileId,
}

impl File {
    /// What diagnostics and fixes call it. For a file that was read, this is its path.
    pub fn name(&self) -> &str {
        self.sources.name(self.id)
    }

    /// The line and the column of an offset.
    pub fn utf16_position(&self, offset: usize) -> (usize, usize) {
        let position = self.sources.line_index(self.id).position(offset);
        (position.line - 1, position.utf16_column - 1)
    }

    /// The offset of a line and a column. Past the end of the line or the text, it is that end.
    pub fn offset_of_utf16(&self, line: usize, column: usize) -> usize {
        self.sources
            .line_index(self.id)
            .utf16_offset(line.saturating_add(1), column.saturating_add(1))
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("File").field(&self.name()).finish()
    }
}
