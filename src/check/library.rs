//! The pieces, sets and grids that are defined outside any puzzle.

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::Files;
use super::scope::{Scope, duplicate_name};
use super::tile;
use crate::diagnostic::{Code, Finding, Findings};
use crate::source::Span;
use crate::syntax::ast::{Atom, Body, Form, Item, Shape};
use crate::syntax::keyword;
use crate::words::quoted;

#[derive(Debug, Default)]
pub(super) struct Library {
    /// Pieces and sets, which share their names, in the order that they are defined.
    pieces: Vec<(Atom, Pieces)>,
    by_name: FxHashMap<Box<str>, usize>,
    grids: FxHashMap<Box<str>, (Span, Shape)>,
    /// The names of definitions that have a syntax error.
    broken: FxHashSet<Box<str>>,
}

#[derive(Debug)]
pub(super) enum Pieces {
    One(Shape),
    Set(Vec<Item>),
}

impl Library {
    pub fn collect(files: &Files, findings: &mut Findings) -> Self {
        let mut library = Self::default();
        for statement in files.definitions() {
            let (name, first) = match &statement.body {
                Body::DefinePiece { name, shape } => {
                    (name, library.add(name, Pieces::One(shape.clone())))
                }
                Body::DefineSet { name, items } => {
                    (name, library.add(name, Pieces::Set(items.clone())))
                }
                Body::DefineGrid { name, shape } => {
                    let entry = library
                        .grids
                        .entry(name.text.clone())
                        .or_insert((name.span, shape.clone()));
                    (name, entry.0)
                }
                Body::Broken { name, .. } => {
                    library.broken.insert(name.clone());
                    continue;
                }
                _ => continue,
            };
            findings.extend(check_name(name, first));
        }
        library
    }

    /// Adds a definition unless its name is taken, and gives the place of the first with that name.
    fn add(&mut self, name: &Atom, pieces: Pieces) -> Span {
        let index = *self.by_name.entry(name.text.clone()).or_insert(self.pieces.len());
        if index == self.pieces.len() {
            self.pieces.push((name.clone(), pieces));
        }
        self.pieces[index].0.span
    }

    pub fn pieces(&self) -> &[(Atom, Pieces)] {
        &self.pieces
    }

    /// An index into the pieces.
    pub fn find_pieces(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn grid(&self, name: &str) -> Option<&(Span, Shape)> {
        self.grids.get(name)
    }

    pub fn grid_names(&self) -> impl Iterator<Item = &str> {
        self.grids.keys().map(|name| &**name)
    }

    pub fn is_broken(&self, name: &str) -> bool {
        self.broken.contains(name)
    }
}

/// Checks every definition, used or not. A grid's picture waits for a puzzle's legend.
pub(super) fn check(scope: &mut Scope<'_>) {
    tile::resolve_library(scope);
    for (_, shape) in scope.library.grids.values() {
        if let Shape::Size(size) = shape {
            scope.size(size);
        }
    }
}

/// What is wrong with a definition's name, given the place of the first definition that has it.
pub(super) fn check_name(name: &Atom, first: Span) -> Option<Finding> {
    let shown = quoted(&name.text);
    if first != name.span {
        return Some(
            duplicate_name(format!("{shown} is defined twice"), name.span, first)
                .help("give one another name"),
        );
    }
    let why = match keyword::among(keyword::KEPT_FOR_LATER, &name.text) {
        _ if name.form == Form::Parameter => return None,
        Some(_) => "is kept for later versions of the language",
        None => keyword::find(&name.text).map(|_| "is a keyword")?,
    };
    let finding =
        Finding::new(Code::Syntax, format!("{shown} {why}, so it cannot name a definition"));
    Some(
        finding
            .label(name.span, "expected another name")
            .help(format!("`my_{}` would do", name.text)),
    )
}
