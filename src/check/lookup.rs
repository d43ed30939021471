//! What an editor asks of a checked program, whatever its mistakes.

use std::sync::{Arc, PoisonError};

use super::legend::Roles;
use super::scope::Scope;
use super::shape::Form;
use super::{Program, fold, spread, tile};
use crate::diagnostic::Findings;
use crate::geometry::{Shape, Size};
use crate::syntax::ast::{self, Kind};

/// A piece whose cells are built only if they are asked for.
pub(crate) struct Outline {
    pub name: Arc<str>,
    form: Form,
}

impl Outline {
    pub fn size(&self) -> Size {
        self.form.size()
    }

    pub fn area(&self) -> usize {
        match &self.form {
            Form::Block(size) => size.volume(),
            Form::Drawn(shape) => shape.area(),
        }
    }

    pub fn shape(&self) -> Arc<Shape> {
        self.form.build()
    }
}

impl Program {
    /// The piece that a definition draws, unless it has a mistake or depends on a parameter.
    pub fn outline(&self, name: &ast::Atom, shape: &ast::Shape) -> Option<Outline> {
        let form = self.outside_any_puzzle(|scope| scope.form(shape))?;
        Some(Outline { name: (*name.text).into(), form })
    }

    /// The pieces that an item stands for outside any puzzle, unless it has a mistake.
    pub fn outlines(&self, item: &ast::Item) -> Option<Vec<Outline>> {
        let members = self.outside_any_puzzle(|scope| tile::members(scope, item))?;
        Some(members.into_iter().map(|(name, form)| Outline { name, form }).collect())
    }

    fn outside_any_puzzle<T>(&self, look: impl FnOnce(&mut Scope<'_>) -> T) -> T {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let mut unheard = Findings::default();
        look(&mut Scope::new(&self.sources, &self.files, &self.library, &mut cache, &mut unheard))
    }
}

/// The name and the default symbols of each role in a kind of puzzle.
pub(crate) fn roles(kind: Kind) -> Vec<(&'static str, &'static [&'static str])> {
    fn of<R>(roles: &Roles<R>) -> Vec<(&'static str, &'static [&'static str])> {
        roles.all.iter().map(|role| (role.1, role.2)).collect()
    }
    match kind {
        Kind::Fold => of(&fold::ROLES),
        Kind::Tile => of(&tile::ROLES),
        Kind::Spread => of(&spread::ROLES),
    }
}
