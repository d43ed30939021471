//! Takes each statement from the syntax tree to its stored form.

use super::atom::{Atom, atoms};
use super::statement::*;
use crate::diagnostic::{Code, Finding};
use crate::syntax::ast::{self, Body};
use crate::syntax::{Holds, Slot, fits_in_picture};

pub(super) type Converted<T> = Result<T, Box<Finding>>;

/// Takes statements from the syntax tree.
pub(super) struct Writer<'a> {
    /// Whether a picture stays in its file.
    pub is_kept: &'a dyn Fn(&ast::Shape) -> bool,
    /// Any other's rows, as they would stand between braces.
    pub rows_of: &'a dyn Fn(&ast::Shape) -> Option<Vec<String>>,
}

impl Writer<'_> {
    /// A `use` gives nothing, since what it brings in is written in its place.
    pub fn statement(&self, body: &Body) -> Converted<Option<Statement>> {
        let named = |name| Argument::Atom(Atom::of(name));
        let listed = |items: &[ast::Item]| {
            Argument::List(items.iter().map(|it| Argument::Item(Box::new(item(it)))).collect())
        };
        let arguments = match body {
            Body::DefinePiece { name, shape } | Body::DefineGrid { name, shape } => {
                vec![named(name), Argument::Shape(self.shape(shape)?)]
            }
            Body::DefineSet { name, items } => vec![named(name), listed(items)],
            Body::Grid(shape) => vec![Argument::Shape(self.shape(shape)?)],
            Body::NamedGrid(name) => vec![Argument::Shape(Shape::Name(Atom::of(name)))],
            Body::Legend(entries) => {
                vec![Argument::List(
                    entries.iter().map(legend_entry).map(Argument::LegendEntry).collect(),
                )]
            }
            Body::Pieces(items) => vec![listed(items)],
            Body::DrawnPieces { copies, motion, picture } => {
                let rows = self.rows(&ast::Shape::Picture(*picture))?;
                let copies = copies.as_deref().map(stored_copies);
                return Ok(Some(Statement::DrawnPieces(Drawn { copies, motion: *motion, rows })));
            }
            Body::Phrase(phrase) => self.arguments(phrase)?,
            Body::Query(query) => self.arguments(&query.ask)?,
            Body::Use(_) | Body::Broken { .. } => return Ok(None),
        };
        Ok(body.form().map(|form| Statement::Form(form, arguments)))
    }

    fn arguments(&self, phrase: &ast::Phrase) -> Converted<Vec<Argument>> {
        let mut shape = phrase.shape.as_ref().map(|shape| self.shape(shape)).transpose()?;
        let mut words = phrase.atoms.iter().map(Atom::of);
        let (mut pieces, mut cells) = (phrase.pieces.iter(), phrase.cells.iter());
        let (mut pairs, mut sights) = (phrase.color_pairs.iter(), phrase.sights.iter());
        let mut next = |holds| {
            Some(match holds {
                Holds::Size => Argument::Size(atoms(&phrase.size.as_ref()?.extents)),
                Holds::Shape => {
                    Argument::Shape(shape.take().or_else(|| words.next().map(Shape::Name))?)
                }
                Holds::Piece => Argument::Piece(piece_name(pieces.next()?)),
                Holds::Cells => Argument::Cells(stored_cells(cells.next()?)),
                Holds::ColorPair => {
                    let ast::ColorPair { piece, board } = pairs.next()?;
                    Argument::ColorPair((Atom::of(piece), Atom::of(board)))
                }
                Holds::Sight => {
                    let ast::Sight { side, label, .. } = sights.next()?;
                    Argument::Sight(Sight { side: *side, label: Atom::of(label) })
                }
                _ => Argument::Atom(words.next()?),
            })
        };
        let argument = |slot: Slot| match slot.separator {
            Some(_) => Argument::List(std::iter::from_fn(|| next(slot.holds)).collect()),
            None => next(slot.holds).expect("lowering fills every slot"),
        };
        Ok(phrase.form.slots().map(argument).collect())
    }

    fn shape(&self, shape: &ast::Shape) -> Converted<Shape> {
        match shape {
            ast::Shape::Size(size) => Ok(Shape::Size(atoms(&size.extents))),
            ast::Shape::Polygon { polygon, side, .. } => Ok(match polygon {
                ast::Polygon::Hexagon => Shape::Hexagon(Atom::of(side)),
                ast::Polygon::Triangle => Shape::Triangle(Atom::of(side)),
                ast::Polygon::Pyramid => Shape::Pyramid(Atom::of(side)),
            }),
            ast::Shape::File { path, skip, lines, columns } if (self.is_kept)(shape) => {
                Ok(Shape::File {
                    name: Atom::of(path),
                    skip: skip.as_deref().map(Atom::of),
                    lines: lines.as_deref().map(stored_part),
                    columns: columns.as_deref().map(stored_part),
                })
            }
            ast::Shape::Picture(_) | ast::Shape::File { .. } => self.rows(shape).map(Shape::Rows),
        }
    }

    fn rows(&self, shape: &ast::Shape) -> Converted<Vec<String>> {
        let (why, help) = match (self.rows_of)(shape) {
            Some(rows) if rows.iter().all(|row| fits_in_picture(row)) => return Ok(rows),
            Some(_) => {
                ("a brace in it would end a picture", "draw those cells with another symbol")
            }
            None => (
                "its rows cannot be read between braces",
                "check it with a puzzle that uses it, and give empty fields a symbol",
            ),
        };
        let finding = Finding::new(
            Code::Syntax,
            format!("this picture cannot be written into a document, since {why}"),
        );
        Err(finding.label(shape.span(), "this picture").help(help).into())
    }
}

fn stored_part(part: &ast::Part) -> (Atom, Option<Atom>) {
    (Atom::of(&part.first), part.last.as_ref().map(Atom::of))
}

fn legend_entry(entry: &ast::LegendEntry) -> LegendEntry {
    LegendEntry {
        role: entry.role.text.to_lowercase(),
        symbols: entry.symbols.iter().map(Atom::of_symbol).collect(),
        ranges: entry
            .ranges
            .iter()
            .map(|(first, last)| (Atom::of(first), Atom::of(last)))
            .collect(),
        others: entry.others.is_some(),
    }
}

pub(super) fn item(item: &ast::Item) -> Item {
    let (order, size) = match item.argument.as_deref() {
        None => (None, Vec::new()),
        Some(ast::Argument::Order(order)) => (Some(order), Vec::new()),
        Some(ast::Argument::Size(size)) => (None, atoms(&size.extents)),
    };
    Item {
        copies: item.copies.as_deref().map(stored_copies),
        motion: item.motion,
        name: Atom::of(&item.name),
        cells: order.map(|order| Atom::of(&order.first)),
        up_to: order.and_then(|order| order.last.as_ref()).map(Atom::of),
        size,
        except: item.except.iter().map(piece_name).collect(),
    }
}

fn stored_copies(copies: &ast::Copies) -> Copies {
    match copies {
        ast::Copies::Any => Copies::Any,
        ast::Copies::Exactly(count) => Copies::Exactly(Atom::of(count)),
        ast::Copies::AtLeast(least) => Copies::AtLeast(Atom::of(least)),
        ast::Copies::Between(least, most) => Copies::Between(Atom::of(least), Atom::of(most)),
    }
}

fn piece_name(name: &ast::PieceName) -> PieceName {
    match name {
        ast::PieceName::Word(word) => PieceName::Word(Atom::of(word)),
        ast::PieceName::Size(size) => PieceName::Size(atoms(&size.extents)),
    }
}

fn stored_cells(cells: &ast::Cells) -> Cells {
    let ends = |range: &ast::Interval| {
        (Atom::of(&range.first), Atom::of(range.last.as_ref().unwrap_or(&range.first)))
    };
    match cells {
        ast::Cells::Colored(cells, color) => {
            Cells::Colored(Box::new(stored_cells(cells)), Atom::of(color))
        }
        ast::Cells::Label(label) => Cells::Label(Atom::of(label)),
        ast::Cells::At { coordinates, .. } if coordinates.iter().all(|it| it.last.is_none()) => {
            Cells::Cell(coordinates.iter().map(|coordinate| Atom::of(&coordinate.first)).collect())
        }
        ast::Cells::At { coordinates, .. } => Cells::Block(coordinates.iter().map(ends).collect()),
    }
}
