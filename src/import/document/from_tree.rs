//! From a checked spec to its document.

use std::collections::BTreeMap;

use super::atom::{Atom, atoms};
use super::files::{is_kept, kept_files};
use super::writer::{Converted, Writer, item};
use super::{Document, Puzzle, Query, Sweep, VERSION, Values, sites};
use crate::check::{Program, standalone_rows};
use crate::syntax::ast::{self, Body};

pub(crate) fn from_program(program: &Program) -> Converted<Document> {
    let writer = Writer {
        is_kept: &|shape| is_kept(program, shape),
        rows_of: &|shape| standalone_rows(program, shape),
    };
    let document = from_tree(program.files.definitions(), &program.files.main().puzzles, &writer)?;
    Ok(Document { files: kept_files(program)?, ..document })
}

/// Fails for a picture that cannot be written in braces, and for files that cannot be one.
pub(super) fn from_tree<'a>(
    definitions: impl Iterator<Item = &'a ast::Statement>,
    puzzles: &[ast::Puzzle],
    writer: &Writer<'_>,
) -> Converted<Document> {
    let definitions = definitions.filter_map(|statement| {
        Some(writer.statement(&statement.body).transpose()?.map(|it| (statement.span, it)))
    });
    let definitions = definitions.collect::<Converted<_>>()?;
    let puzzles = puzzles.iter().filter_map(|puzzle| {
        let head = puzzle.head.as_ref()?;
        Some(writer.puzzle(head, puzzle).map(|puzzle| (head.span, puzzle)))
    });
    let mut puzzles: Vec<_> = puzzles.collect::<Converted<_>>()?;
    Ok(Document {
        version: VERSION,
        definitions: sites::merge(definitions, &mut puzzles)?,
        puzzles: puzzles.into_iter().map(|(_, puzzle)| puzzle).collect(),
        files: BTreeMap::new(),
    })
}

impl Writer<'_> {
    fn puzzle(&self, head: &ast::Head, puzzle: &ast::Puzzle) -> Converted<Puzzle> {
        let (mut statements, mut queries) = (Vec::new(), Vec::new());
        for ast::Statement { body, .. } in &puzzle.statements {
            match (self.statement(body)?, body) {
                (Some(ask), Body::Query(query)) => {
                    queries.push(Query { ask, expect: atoms(&query.expect) })
                }
                (statement, _) => statements.extend(statement),
            }
        }
        Ok(Puzzle {
            kind: head.kind,
            name: head.name.as_ref().map(|name| name.text.to_string()),
            sweeps: head.sweeps.iter().map(sweep).collect(),
            statements,
            queries,
        })
    }
}

fn sweep(sweep: &ast::Sweep) -> Sweep {
    let values = sweep.values.iter().map(|values| match values {
        ast::Values::One(value) => Values::Value(Atom::of(value)),
        ast::Values::Range(first, last, None) => Values::Range(Atom::of(first), Atom::of(last)),
        ast::Values::Range(first, last, Some(step)) => {
            Values::SteppedRange(Atom::of(first), Atom::of(last), Atom::of(step))
        }
        ast::Values::Each(set) => Values::Each(Box::new(item(set))),
        ast::Values::Size(size) => Values::Size(atoms(&size.extents)),
    });
    Sweep { name: sweep.name.text.to_string(), values: values.collect() }
}
