//! What an editor or a converter asks of a checked program, whatever its mistakes.

use std::sync::Arc;

use super::cache::Cache;
use super::definitions::Definitions;
use super::editable::{EditableGrid, NotEditable};
use super::figure::Figure;
use super::files::Files;
pub(crate) use super::kinds::roles;
use super::piece_list::{ListedPiece, PieceList};
use super::pieces::{Locals, add_items};
use super::program::Program;
use super::scope::Scope;
use super::statements::Statements;
use crate::diagnostic::{Code, Finding, Findings};
use crate::geometry::{Shape, Size};
use crate::model::tile::NamedShape;
use crate::picture::{self, Purpose};
use crate::source::{FileId, Sources};
use crate::syntax::{self, ast};

/// A piece whose cells are built only if they are asked for.
#[derive(Debug)]
pub(crate) struct NamedFigure {
    pub name: Arc<str>,
    figure: Figure,
}

impl NamedFigure {
    pub fn area(&self) -> usize {
        self.figure.area()
    }
}

impl NamedShape for NamedFigure {
    fn name(&self) -> &str {
        &self.name
    }

    fn size(&self) -> Size {
        self.figure.size()
    }

    fn shape(&self) -> Arc<Shape> {
        self.figure.build()
    }
}

impl Program {
    /// A puzzle's grid, to be painted.
    pub fn editable_grid(
        &self,
        shape: &ast::Shape,
        puzzle: &ast::Puzzle,
    ) -> Result<EditableGrid, NotEditable> {
        self.in_scope(|scope, _| {
            let head = puzzle.head.as_ref().ok_or(NotEditable::Unreadable)?;
            let statements = Statements::new(scope, head, puzzle);
            super::kinds::editable_grid(scope, shape, &statements)
        })
    }

    /// A piece or several, to be painted.
    pub fn editable_piece(
        &self,
        shape: &ast::Shape,
        purpose: Purpose,
    ) -> Result<EditableGrid, NotEditable> {
        self.in_scope(|scope, _| EditableGrid::of_pieces(scope, shape, purpose))
    }

    /// The piece that a definition draws, unless it has a mistake or depends on a parameter.
    pub fn named_figure(&self, name: &ast::Atom, shape: &ast::Shape) -> Option<NamedFigure> {
        let figure = self.in_scope(|scope, _| scope.figure(shape))?;
        Some(NamedFigure { name: (*name.text).into(), figure })
    }

    /// The pieces that an item stands for outside any puzzle, unless it has a mistake.
    pub fn named_figures(&self, item: &ast::Item) -> Option<Vec<NamedFigure>> {
        let (mut list, items) = (PieceList::default(), std::slice::from_ref(item));
        self.in_scope(|scope, _| add_items(scope, &mut list, items, &Locals::default()))?;
        Some(figures_of(&list))
    }
}

/// The built-in pieces that a text of one `pieces` statement lists, and all that is wrong with it.
pub(crate) fn listed_pieces(sources: &Sources) -> (Vec<NamedFigure>, Vec<Finding>) {
    let (mut findings, mut list) = (Findings::default(), PieceList::default());
    let statement =
        syntax::parse_statement(sources.text(FileId::MAIN), FileId::MAIN, &mut findings);
    let (files, definitions) = (Files::default(), Definitions::default());
    let mut cache = Cache::with_budget_for(sources);
    let scope = &mut Scope::new(sources, &files, &definitions, &mut cache, &mut findings);
    match statement.map(|statement| (statement.span, statement.body)) {
        Some((_, ast::Body::Pieces(items))) => {
            _ = add_items(scope, &mut list, &items, &Locals::default())
        }
        None | Some((_, ast::Body::Broken { .. })) => {}
        Some((span, _)) => scope.report(
            Finding::new(Code::Syntax, "only pieces that have names can be shown")
                .label(span, "expected the names of pieces or sets")
                .help("for example `pieces pentominoes except X`"),
        ),
    }
    (figures_of(&list), findings.into_sorted())
}

fn figures_of(list: &PieceList) -> Vec<NamedFigure> {
    let named = |entry: &ListedPiece| NamedFigure {
        name: Arc::clone(&entry.name),
        figure: entry.figure.clone(),
    };
    list.entries().iter().map(named).collect()
}

/// The lines that draw a shape between braces. There are none for a size, or if `skip` is a
/// parameter.
pub(crate) fn standalone_rows(program: &Program, shape: &ast::Shape) -> Option<Vec<String>> {
    let origin = program.in_scope(|scope, _| scope.checked_origin(shape))?;
    let origin = program.sources.array(origin.text.file).is_none().then_some(origin)?;
    picture::standalone_rows(program.sources.text(origin.text.file), &origin)
}
