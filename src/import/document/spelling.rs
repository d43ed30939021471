//! Prints each stored statement as a spec writes it.

use super::atom::{Atom, joined, word};
use super::printer::Printer;
use super::statement::*;
use super::variants::{DRAWN_ITEM, DRAWN_PIECES};
use crate::syntax::ast::Motion;
use crate::syntax::{Form, Holds, Keyword, Part, Slot};

impl Printer {
    pub fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Form(form, arguments) => self.form(*form, arguments),
            Statement::DrawnPieces(Drawn { copies, motion, rows }) => {
                let prefix = prefix(copies, *motion);
                self.put(&format!("{} {prefix}", Keyword::Pieces));
                match prefix.is_empty() {
                    true => self.picture(DRAWN_PIECES, rows),
                    false => self.picture(&format!("{DRAWN_ITEM}.rows"), rows),
                }
            }
        }
    }

    fn form(&mut self, form: Form, arguments: &[Argument]) {
        let (mut arguments, mut fields) = (arguments.iter(), form.fields().iter());
        for (index, &part) in form.parts().iter().enumerate() {
            let is_after_one = self.printed.text.ends_with(" 1");
            self.put(if index > 0 { " " } else { "" });
            match part {
                Part::Keyword(keyword) if is_after_one => self.put(keyword.singular()),
                Part::Keyword(keyword) => self.put(keyword.spelling()),
                Part::Mark(mark) => self.put(mark),
                Part::Slot(slot) => {
                    let path =
                        [form.is_query().then_some("ask"), form.stored(), fields.next().copied()];
                    let path = Vec::from_iter(path.into_iter().flatten()).join(".");
                    self.argument(slot, &path, arguments.next().expect("each slot has one"));
                }
            }
        }
    }

    fn argument(&mut self, slot: Slot, path: &str, argument: &Argument) {
        match argument {
            Argument::Atom(atom) => self.put(&match slot.holds {
                Holds::Label => atom.as_label(),
                Holds::Symbol => atom.as_symbol(),
                Holds::Number => atom.as_number(),
                _ => atom.as_name(),
            }),
            Argument::Size(size) => self.put(&joined(size, " x ")),
            Argument::Shape(shape) => self.shape(path, shape),
            Argument::Piece(piece) => self.put(&piece.spelt(Atom::as_label)),
            Argument::Cells(cells) => self.put(&spelt_cells(cells)),
            Argument::ColorPair((piece, board)) => {
                self.put(&format!("{} {} {}", piece.as_symbol(), Keyword::On, board.as_symbol()))
            }
            Argument::Sight(Sight { side, label }) => {
                self.put(&format!("{} {}", Keyword::from(*side), label.as_label()))
            }
            Argument::Item(item) => self.item(item),
            Argument::LegendEntry(entry) => self.put(&spelt_entry(entry)),
            Argument::List(entries) => {
                let separator = slot.separator.unwrap_or_default();
                self.each(path, entries, separator, |printer, it| printer.argument(slot, path, it))
            }
        }
    }

    fn shape(&mut self, path: &str, shape: &Shape) {
        match shape {
            Shape::Rows(rows) => self.picture(&format!("{path}.rows"), rows),
            Shape::Size(size) => self.put(&joined(size, " x ")),
            Shape::Hexagon(side) => self.put(&format!("{} {}", Keyword::Hexagon, side.as_name())),
            Shape::Triangle(side) => self.put(&format!("{} {}", Keyword::Triangle, side.as_name())),
            Shape::Pyramid(side) => self.put(&format!("{} {}", Keyword::Pyramid, side.as_name())),
            Shape::File { name, skip, lines, columns } => {
                self.put(&format!("{} {}", Keyword::From, name.as_path()));
                if let Some(skip) = skip {
                    self.put(&format!(" {} {}", Keyword::Skip, skip.as_name()));
                }
                for (keyword, part) in [(Keyword::Lines, lines), (Keyword::Columns, columns)] {
                    if let Some((first, last)) = part {
                        let last = last.as_ref().map(Atom::as_name).unwrap_or_default();
                        self.put(&format!(" {keyword} {}..{last}", first.as_name()));
                    }
                }
            }
            Shape::Name(name) => self.put(&name.as_name()),
        }
    }

    pub fn item(&mut self, item: &Item) {
        self.put(&prefix(&item.copies, item.motion));
        self.put(&item.name.as_name());
        if let Some(first) = &item.cells {
            self.put(&format!(" {}", first.as_name()));
        }
        if let Some(last) = &item.up_to {
            self.put(&format!("..{}", last.as_name()));
        }
        if !item.size.is_empty() {
            self.put(&format!(" {}", joined(&item.size, " x ")));
        }
        if !item.except.is_empty() {
            let names: Vec<String> =
                item.except.iter().map(|name| name.spelt(Atom::as_name)).collect();
            self.put(&format!(" {} {}", Keyword::Except, names.join(" ")));
        }
    }

    pub fn query(&mut self, query: &Query) {
        self.statement(&query.ask);
        if !query.expect.is_empty() {
            self.put(&format!(" {} ", Keyword::Expect));
        }
        self.each("expect", &query.expect, ", ", |printer, value| printer.put(&value.as_label()));
    }
}

/// The copies and the motion of an item, each with a space after it.
fn prefix(copies: &Option<Copies>, motion: Option<Motion>) -> String {
    let copies = copies.as_ref().map(|copies| match copies {
        Copies::Any => Keyword::Any.to_string(),
        Copies::Exactly(count) => count.as_name(),
        Copies::AtLeast(least) => format!("{}..", least.as_name()),
        Copies::Between(least, most) => range(least, most),
    });
    let motion = motion.map(|motion| match motion {
        Motion::OneSided => Keyword::OneSided.to_string(),
        Motion::Fixed => Keyword::Fixed.to_string(),
    });
    copies.into_iter().chain(motion).map(|word| word + " ").collect()
}

pub(super) fn range(first: &Atom, last: &Atom) -> String {
    format!("{}..{}", first.as_name(), last.as_name())
}

impl PieceName {
    fn spelt(&self, spell: fn(&Atom) -> String) -> String {
        match self {
            Self::Word(word) => spell(word),
            Self::Size(size) => joined(size, " x "),
        }
    }
}

fn spelt_cells(cells: &Cells) -> String {
    match cells {
        Cells::Cell(coordinates) => format!("({})", joined(coordinates, ", ")),
        Cells::Block(ranges) => {
            // A block of one cell keeps a range, since a single cell is held to stricter rules.
            let is_one_cell = ranges.iter().all(|(first, last)| first == last);
            let spelt = |(first, last): &(Atom, Atom)| match first == last && !is_one_cell {
                true => first.as_name(),
                false => range(first, last),
            };
            format!("({})", ranges.iter().map(spelt).collect::<Vec<_>>().join(", "))
        }
        Cells::Colored(cells, color) => format!("{} {}", spelt_cells(cells), color.as_label()),
        Cells::Label(label) => label.as_label(),
    }
}

fn spelt_entry(entry: &LegendEntry) -> String {
    let symbols = entry
        .symbols
        .iter()
        .map(Atom::as_symbol)
        .chain(entry.ranges.iter().map(|(first, last)| range(first, last)))
        .chain(entry.others.then(|| Keyword::Others.to_string()));
    format!("{}: {}", word(&entry.role), symbols.collect::<Vec<_>>().join(" "))
}
