//! A list of pieces in which each name stands once.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::figure::Figure;
use super::names::{duplicate_name, suggesting};
use super::number::LARGEST_NUMBER;
use super::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::geometry::LatticeKind;
use crate::model::tile::{Copies, Motion, Piece};
use crate::source::Span;
use crate::syntax::ast::PieceName;
use crate::words::quoted;

pub(super) const MOST_PIECES: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ListedPiece {
    pub name: Arc<str>,
    pub figure: Figure,
    pub motion: Motion,
    pub copies: Copies,
    /// The item that puts it in this list.
    pub place: Span,
    /// In a built-in set, the first piece that this is a turn of.
    pub turn_of: Option<Arc<str>>,
    /// Whether it is one of a `pieces { }`, which no item can name.
    pub is_drawn: bool,
}

impl ListedPiece {
    /// One copy of a piece that turns freely.
    pub fn new(name: &str, figure: Figure, place: Span) -> Self {
        Self::named(name.into(), figure, place)
    }

    pub fn named(name: Arc<str>, figure: Figure, place: Span) -> Self {
        Self {
            name,
            figure,
            motion: Motion::Free,
            copies: Copies::ONE,
            place,
            turn_of: None,
            is_drawn: false,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct PieceList {
    entries: Vec<ListedPiece>,
    /// Made when it is first needed, which for a large built-in set is seldom.
    by_name: OnceLock<FxHashMap<Arc<str>, usize>>,
}

impl PieceList {
    /// The names must differ.
    pub fn of(entries: Vec<ListedPiece>) -> Arc<Self> {
        Arc::new(Self { entries, by_name: OnceLock::new() })
    }

    pub fn entries(&self) -> &[ListedPiece] {
        &self.entries
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let named = |(entry, index): (&ListedPiece, usize)| (Arc::clone(&entry.name), index);
        let by_name =
            self.by_name.get_or_init(|| self.entries.iter().zip(0..).map(named).collect());
        by_name.get(name).copied()
    }

    /// Adds the pieces of one item, whose names differ. The copies of a piece that is already here add up.
    pub fn extend(&mut self, entries: Vec<ListedPiece>, place: Span) -> Result<(), Box<Finding>> {
        if self.entries.is_empty() && entries.len() <= MOST_PIECES {
            *self = Self { entries, by_name: OnceLock::new() };
            return Ok(());
        }
        let count = self.entries.len()
            + entries.iter().filter(|entry| self.position(&entry.name).is_none()).count();
        if count > MOST_PIECES {
            return Err(too_many_pieces(place, count).into());
        }
        for entry in entries {
            match self.position(&entry.name) {
                Some(index) => merge(&mut self.entries[index], &entry)?,
                None => {
                    let by_name = self.by_name.get_mut().expect("`position` has made it");
                    by_name.insert(Arc::clone(&entry.name), self.entries.len());
                    self.entries.push(entry);
                }
            }
        }
        Ok(())
    }

    /// Turns each piece of squares in one layer into balls.
    pub fn make_balls_of_flat_pieces(&mut self, scope: &mut Scope<'_>) -> Option<()> {
        for ListedPiece { figure, place, .. } in &mut self.entries {
            if figure.lattice() == LatticeKind::Square && figure.size().layers == 1 {
                scope.spend(figure.size().volume(), *place)?;
                *figure = Figure::of(figure.build().as_balls());
            }
        }
        Some(())
    }

    /// For a statement that names a piece which is not in the list.
    pub fn not_in_play(&self, written: &PieceName, name: &str) -> Finding {
        let finding =
            Finding::new(Code::UnknownName, format!("no piece {} is in play", quoted(name)))
                .label(written.span(), "unknown piece");
        let mut known = self.entries.iter().map(|entry| &*entry.name);
        match written {
            PieceName::Word(atom) => suggesting(finding, atom, name, &mut known),
            PieceName::Size(_) => finding,
        }
    }

    pub fn build(&self) -> Vec<Piece> {
        let piece = |entry: &ListedPiece| Piece {
            name: Arc::clone(&entry.name),
            shape: entry.figure.build(),
            motion: entry.motion,
            copies: entry.copies,
        };
        self.entries.iter().map(piece).collect()
    }
}

pub(super) fn too_many_pieces(place: Span, count: usize) -> Finding {
    Finding::new(
        Code::LimitExceeded,
        format!("this makes {count} different pieces, and the limit is {MOST_PIECES}"),
    )
    .label(place, "too many pieces")
    .help("copies of one piece count once")
}

fn merge(first: &mut ListedPiece, second: &ListedPiece) -> Result<(), Box<Finding>> {
    let name = quoted(&first.name);
    let (message, help) = if first.figure != second.figure {
        (
            format!("two different pieces are called {name}"),
            "give one another name, or take one out with `except`",
        )
    } else if first.motion != second.motion {
        (
            format!("{name} is listed with two different motions"),
            "a piece has one motion; define a second piece for the other",
        )
    } else {
        let most = first.copies.most.zip(second.copies.most).map(|(a, b)| a + b);
        let copies = Copies { least: first.copies.least + second.copies.least, most };
        let largest = most.unwrap_or(copies.least);
        if largest > LARGEST_NUMBER {
            let message =
                format!("this makes {largest} copies of {name}, and the limit is {LARGEST_NUMBER}");
            return Err(Finding::new(Code::LimitExceeded, message)
                .label(second.place, "too many copies")
                .help("`any` allows any number")
                .into());
        }
        first.copies = copies;
        return Ok(());
    };
    Err(duplicate_name(message, second.place, first.place).help(help).into())
}
