//! Gives the definitions of several files one lattice and one list of colours, as a document has.

use std::collections::BTreeMap;

use super::Puzzle;
use super::atom::Atom;
use super::statement::{Argument, Shape, Statement};
use super::writer::Converted;
use crate::diagnostic::{Code, Finding};
use crate::solve::sorting::sort;
use crate::source::{FileId, Span};
use crate::syntax::Form;
use crate::syntax::ast::Kind;

/// The definitions with their places, as one file's. A puzzle gets a `lattice` if it needs one.
///
/// This fails where no one file could say the same.
pub(super) fn merge(
    definitions: Vec<(Span, Statement)>,
    puzzles: &mut [(Span, Puzzle)],
) -> Converted<Vec<Statement>> {
    let (mut lattices, mut colors) = (BTreeMap::new(), BTreeMap::new());
    for (place, definition) in &definitions {
        lattices.extend(definition.lattice().map(|lattice| (place.file, lattice)));
        colors.extend(definition.colors().map(|list| (place.file, list)));
    }
    let is_one_file = definitions.iter().all(|(place, _)| place.file == FileId::MAIN);
    if is_one_file || lattices.is_empty() && colors.is_empty() {
        return Ok(definitions.into_iter().map(|(_, definition)| definition).collect());
    }
    let lattice_of = |file| lattices.get(&file).copied().unwrap_or(Form::LatticeSquare);
    let mut all_colors: Vec<Atom> = colors.values().flatten().cloned().collect();
    sort(&mut all_colors);
    all_colors.dedup();
    let gained = |own: &[&[Atom]]| {
        Vec::from_iter(all_colors.iter().filter(|it| !own.iter().any(|list| list.contains(it))))
    };
    let colors_of = |file| colors.get(&file).map_or(&[][..], Vec::as_slice);
    let mut lattice = None;
    for (place, definition) in &definitions {
        let Some(shape) = definition.shape() else {
            continue;
        };
        if *lattice.get_or_insert(lattice_of(place.file)) != lattice_of(place.file) {
            return Err(differs(*place, "lattice"));
        } else if may_draw(shape, &gained(&[colors_of(place.file)])) {
            return Err(differs(*place, "colours"));
        }
    }
    let (own, lattice) = (lattice_of(FileId::MAIN), lattice.unwrap_or(lattice_of(FileId::MAIN)));
    for (place, Puzzle { kind, statements, .. }) in puzzles {
        if lattice != own && !statements.iter().any(|it| it.lattice().is_some()) {
            if *kind == Kind::Fold {
                return Err(differs(*place, "lattice"));
            }
            statements.insert(0, Statement::Form(own, Vec::new()));
        }
        let stated = statements.iter().find_map(Statement::colors);
        let gained = gained(&[colors_of(FileId::MAIN), &stated.unwrap_or_default()]);
        let is_changed =
            |statement: &Statement| statement.shape().is_some_and(|shape| may_draw(shape, &gained));
        if *kind == Kind::Tile && statements.iter().any(is_changed) {
            return Err(differs(*place, "colours"));
        }
    }
    let mut merged = Vec::from_iter(
        (lattice != Form::LatticeSquare).then_some(Statement::Form(lattice, Vec::new())),
    );
    if !all_colors.is_empty() {
        let list = Argument::List(all_colors.into_iter().map(Argument::Atom).collect());
        merged.push(Statement::Form(Form::Colors, vec![list]));
    }
    let others = definitions.into_iter().map(|(_, definition)| definition);
    merged.extend(others.filter(|it| it.lattice().is_none() && it.colors().is_none()));
    Ok(merged)
}

impl Statement {
    fn lattice(&self) -> Option<Form> {
        if let Self::Form(form, _) = *self { form.is_lattice().then_some(form) } else { None }
    }

    fn colors(&self) -> Option<Vec<Atom>> {
        let Self::Form(Form::Colors, arguments) = self else { return None };
        let [Argument::List(list)] = &arguments[..] else { return None };
        let atom =
            |it: &Argument| if let Argument::Atom(atom) = it { Some(atom.clone()) } else { None };
        list.iter().map(atom).collect()
    }

    fn shape(&self) -> Option<&Shape> {
        let Self::Form(_, arguments) = self else { return None };
        if let Argument::Shape(shape) = arguments.last()? { Some(shape) } else { None }
    }
}

/// Whether one of these symbols may stand in the picture of a shape.
fn may_draw(shape: &Shape, symbols: &[&Atom]) -> bool {
    symbols.iter().filter_map(|symbol| symbol.literal()).any(|symbol| match shape {
        Shape::Rows(rows) => rows.iter().any(|row| row.contains(symbol)),
        _ => matches!(shape, Shape::File { .. }),
    })
}

fn differs(place: Span, what: &str) -> Box<Finding> {
    let message =
        format!("these files cannot be written as one, since they differ in their {what}");
    let finding = Finding::new(Code::Syntax, message).label(place, "this would change its meaning");
    finding.help("move the pieces and grids that differ into the puzzles that use them").into()
}
