//! What an editor or a converter asks of a checked program, whatever its mistakes.

use std::sync::Arc;

use super::cache::Cache;
use super::definitions::Definitions;
use super::figure::Figure;
use super::files::Files;
pub(crate) use super::kinds::roles;
use super::piece_list::{ListedPiece, PieceList};
use super::pieces::{Locals, add_items};
use super::program::Program;
use super::scope::Scope;
use super::sketch::{Sketch, Unsketched};
use super::statements::Statements;
use crate::diagnostic::{Code, Finding, Findings};
use crate::geometry::{Shape, Size};
use crate::model::tile::NamedShape;
use crate::picture::{self, Purpose};
use crate::source::{FileId, Sources};
use crate::syntax::{self, ast};

/// A piece whose cells are built only if they are asked for.
#[derive(Debug)]
pub(crate) struct Outline {
    pub name: Arc<str>,
    figure: Figure,
}

impl Outline {
    pub fn area(&self) -> usize {
        self.figure.area()
    }
}

impl NamedShape for Outline {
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
    pub fn grid_sketch(
        &self,
        shape: &ast::Shape,
        puzzle: &ast::Puzzle,
    ) -> Result<Sketch, Unsketched> {
        self.in_scope(|scope, _| {
            let head = puzzle.head.as_ref().ok_or(Unsketched::Unreadable)?;
            let statements = Statements::new(scope, head, puzzle);
            super::kinds::sketch(scope, shape, &statements)
        })
    }

    /// A piece or several, to be painted.
    pub fn piece_sketch(&self, shape: &ast::Shape, purpose: Purpose) -> Result<Sketch, Unsketched> {
        self.in_scope(|scope, _| Sketch::of_pieces(scope, shape, purpose))
    }

    /// The piece that a definition draws, unless it has a mistake or depends on a parameter.
    pub fn outline(&self, name: &ast::Atom, shape: &ast::Shape) -> Option<Outline> {
        let figure = self.in_scope(|scope, _| scope.figure(shape))?;
        Some(Outline { name: (*name.text).into(), figure })
    }

    /// The pieces that an item stands for outside any puzzle, unless it has a mistake.
    pub fn outlines(&self, item: &ast::Item) -> Option<Vec<Outline>> {
        let (mut list, items) = (PieceList::default(), std::slice::from_ref(item));
        self.in_scope(|scope, _| add_items(scope, &mut list, items, &Locals::default()))?;
        Some(outlines_of(&list))
    }
}

/// The built-in pieces that a text of one `pieces` statement lists, and all that is wrong with it.
pub(crate) fn listed_pieces(sources: &Sources) -> (Vec<Outline>, Vec<Finding>) {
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
    (outlines_of(&list), findings.into_sorted())
}

fn outlines_of(list: &PieceList) -> Vec<Outline> {
    let outline = |entry: &ListedPiece| Outline {
        name: Arc::clone(&entry.name),
        figure: entry.figure.clone(),
    };
    list.entries().iter().map(outline).collect()
}

/// The lines that draw a shape between braces. There are none for a size, or if `skip` is a
/// parameter.
pub(crate) fn standalone_rows(program: &Program, shape: &ast::Shape) -> Option<Vec<String>> {
    let origin = program.in_scope(|scope, _| scope.checked_origin(shape))?;
    picture::standalone_rows(program.sources.text(origin.text.file), &origin)
}
