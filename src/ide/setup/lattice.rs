//! Another kind of cell for a puzzle and all its drawings.

use super::Setup;
use crate::geometry::LatticeKind;
use crate::ide::rewrite::Change;
use crate::syntax::Form;
use crate::syntax::ast::Statement;

const LATTICES: [(Form, LatticeKind); 4] = [
    (Form::LatticeSquare, LatticeKind::Square),
    (Form::LatticeHex, LatticeKind::Hex),
    (Form::LatticeTriangle, LatticeKind::Triangle),
    (Form::LatticeSphere, LatticeKind::Sphere),
];

impl Setup<'_> {
    /// What the cells of each lattice that this kind takes are called, and whether it is the puzzle's.
    pub fn lattices(&self) -> Vec<(&'static str, bool)> {
        let own = self.lattice();
        self.possible_lattices().map(|(_, kind)| (kind.cells(), kind == own)).collect()
    }

    /// Each drawing keeps its rows, and the order of the cells in them.
    pub fn set_lattice(&self, index: usize) -> Result<Change, String> {
        let (form, kind) = self.possible_lattices().nth(index).ok_or("there is no such lattice")?;
        let (tree, mut rewrite) = (self.view.tree(), self.rewrite());
        if kind == self.lattice() {
            return Ok(rewrite.finish(self.cursor));
        }
        // What stands outside the puzzle changes with it, unless another puzzle may need it.
        let is_whole_file = tree.puzzles.len() == 1 && !tree.definitions.is_empty();
        for (range, _) in self.view.drawings(self.puzzle.span.start()) {
            if is_whole_file || self.puzzle.span.range().contains(&range.start) {
                self.view.canvas(range.start)?.put_on_lattice(kind, &mut rewrite)?;
            }
        }
        let (own, shared) = (stated(&self.puzzle.statements), stated(&tree.definitions));
        let (old, first) = match is_whole_file {
            true => (shared, &tree.definitions[0]),
            false => (own, &self.puzzle.statements[0]),
        };
        own.filter(|_| is_whole_file).inspect(|own| rewrite.remove(own));
        let is_default = kind == LatticeKind::Square && (is_whole_file || shared.is_none());
        match old {
            Some(old) if is_default => rewrite.remove(old),
            Some(old) => rewrite.replace(old.span.range(), form.spelling()),
            None if is_default => {}
            None => rewrite.add_before(first, form.spelling()),
        }
        self.checked(rewrite)
    }

    pub(super) fn lattice(&self) -> LatticeKind {
        let statement = stated(&self.puzzle.statements).or(stated(&self.view.tree().definitions));
        let form = statement.and_then(|statement| statement.body.form());
        LATTICES.iter().find(|it| Some(it.0) == form).map_or(LatticeKind::Square, |it| it.1)
    }

    fn possible_lattices(&self) -> impl Iterator<Item = (Form, LatticeKind)> {
        LATTICES.into_iter().filter(|(form, _)| form.kinds().contains(&self.kind))
    }
}

fn stated(statements: &[Statement]) -> Option<&Statement> {
    statements.iter().find(|statement| statement.body.lattice().is_some())
}
