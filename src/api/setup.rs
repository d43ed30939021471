use std::fmt;

use super::Refusal;
use crate::ide::{self, Change, Offer, Piece};

/// A puzzle's pieces, lattice, rules and question, from [`View::setup`](super::editor::View::setup).
///
/// It never changes. Each change is an edit of the spec's text, and is refused if the checker finds a
/// new error in the result. An index counts in the list that this same setup gives.
///
/// ```
/// use puzzlespec::editor::View;
///
/// let mut text = String::from("tile { grid 2 x 2; piece bar 1 x 2; count }");
/// let change = View::parse("draft", &text).setup(0)?.set_usage(0, "2", "")?;
/// text.replace_range(change.range, &change.text);
/// assert_eq!(text, "tile { grid 2 x 2; piece bar 1 x 2; pieces 2 bar; count }");
/// # Ok::<(), puzzlespec::Refusal>(())
/// ```
pub struct Setup<'a>(pub(super) ide::Setup<'a>);

impl Setup<'_> {
    /// `fold`, `tile` or `spread`.
    pub fn kind(&self) -> &'static str {
        self.0.kind.name()
    }

    /// What the puzzle lists, and then the rest of what it defines.
    pub fn pieces(&self) -> Vec<Piece> {
        self.0.pieces()
    }

    /// Adds a piece to be painted. It is an error until it has a cell.
    pub fn add_piece(&self) -> Result<Change, Refusal> {
        self.0.add_piece().map_err(Refusal)
    }

    /// The names of the built-in sets and pieces that suit the lattice.
    pub fn built_ins(&self) -> Vec<&'static str> {
        self.0.built_ins()
    }

    /// Puts one of the [built-ins](Self::built_ins) in play.
    pub fn add_built_in(&self, name: &str) -> Result<Change, Refusal> {
        self.0.add_built_in(name).map_err(Refusal)
    }

    /// Takes a piece out, with its clues and all that is said of it, even if it is the last.
    pub fn remove_piece(&self, index: usize) -> Result<Change, Refusal> {
        self.0.remove_piece(index).map_err(Refusal)
    }

    /// Renames a piece wherever it is named. A space becomes `_`.
    pub fn rename_piece(&self, index: usize, name: &str) -> Result<Change, Refusal> {
        self.0.rename_piece(index, name).map_err(Refusal)
    }

    /// Gives a piece other copies and another motion, written as in [`Piece`].
    pub fn set_usage(&self, index: usize, copies: &str, motion: &str) -> Result<Change, Refusal> {
        self.0.set_usage(index, copies, motion).map_err(Refusal)
    }

    /// What the cells of each possible lattice are called, and whether it is the puzzle's.
    pub fn lattices(&self) -> Vec<(&'static str, bool)> {
        self.0.lattices()
    }

    /// Puts the puzzle on another lattice. Each drawing keeps its rows.
    pub fn set_lattice(&self, index: usize) -> Result<Change, Refusal> {
        self.0.set_lattice(index).map_err(Refusal)
    }

    /// The questions and rules of this kind of puzzle. One suits it unless [`choose`](Self::choose) refuses.
    pub fn offers(&self) -> Vec<Offer> {
        self.0.offers()
    }

    /// Asks a question in place of all others, adds a rule, or gives either other values.
    pub fn choose(&self, index: usize, values: &[&str]) -> Result<Change, Refusal> {
        self.0.choose(index, values).map_err(Refusal)
    }

    /// Takes a rule away.
    pub fn lift(&self, index: usize) -> Result<Change, Refusal> {
        self.0.lift(index).map_err(Refusal)
    }
}

impl fmt::Debug for Setup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup").field("kind", &self.kind()).finish_non_exhaustive()
    }
}
