//! A puzzle's pieces, lattice, rules and question, changed by edits of its text.
//!
//! The checker reads each new text first, and a change that brings a new error is refused with it.

mod lattice;
mod offers;
mod pieces;
#[cfg(test)]
mod tests;

pub use self::offers::Offer;
pub use self::pieces::Piece;
use super::View;
use super::rewrite::{Change, Rewrite, is_closed, picture_in};
use crate::syntax::ast::{Body, Kind, Puzzle, Statement};

pub(crate) struct Setup<'a> {
    view: &'a View,
    puzzle: &'a Puzzle,
    pub kind: Kind,
    cursor: usize,
}

impl View {
    pub fn setup(&self, offset: usize) -> Result<Setup<'_>, String> {
        let puzzle = self.nearest_puzzle(offset).ok_or("there is no puzzle here")?;
        let is_whole = |statement: &Statement| {
            statement.body.form().is_some()
                && picture_in(statement).is_none_or(|picture| is_closed(picture, self.text()))
        };
        let is_read = !puzzle.has_gaps
            && !puzzle.statements.is_empty()
            && puzzle.statements.iter().chain(&self.tree().definitions).all(is_whole);
        let head = puzzle.head.as_ref().filter(|_| is_read);
        let kind = head.ok_or("the text has a mistake to fix first")?.kind;
        Ok(Setup { view: self, puzzle, kind, cursor: offset })
    }
}

impl<'a> Setup<'a> {
    fn rewrite(&self) -> Rewrite<'a> {
        Rewrite::new(self.view.text())
    }

    /// The last statement that passes a test, or else the last that is no query, or else the first.
    fn place_after(&self, test: &dyn Fn(&Body) -> bool) -> &'a Statement {
        let statements = &self.puzzle.statements;
        let setting = || statements.iter().rfind(|it| !matches!(it.body, Body::Query(_)));
        statements.iter().rfind(|it| test(&it.body)).or_else(setting).unwrap_or(&statements[0])
    }

    /// The change, unless it brings a new error.
    fn checked(&self, rewrite: Rewrite<'_>) -> Result<Change, String> {
        Ok(self.tried(rewrite)?.0)
    }

    /// The same, with a view of the new text.
    fn tried(&self, rewrite: Rewrite<'_>) -> Result<(Change, View), String> {
        let change = rewrite.finish(self.cursor);
        let (old, view) =
            (self.view.errors(), self.view.revised(&change.made_in(self.view.text())));
        let mut errors = view.errors().into_iter();
        match errors.find(|new| old.iter().all(|old| old.message != new.message)) {
            Some(error) => Err(error.message),
            None => Ok((change, view)),
        }
    }
}
