//! Prints a document as a spec.

use super::atom::{joined, word};
use super::printer::{Printed, Printer};
use super::read::unknown_version;
use super::spelling::range;
use super::{Document, Puzzle, VERSION, Values};
use crate::diagnostic::Finding;
use crate::syntax::{Keyword, keyword};
use crate::words::in_quotes;

/// Fails for a value that would not stay one value in a spec's text.
pub(crate) fn print(document: &Document) -> Result<Printed, Box<Finding>> {
    if !(1..=VERSION).contains(&document.version) {
        return Err(unknown_version(document.version).into());
    }
    let mut printer = Printer::default();
    printer.each("definitions", &document.definitions, "", |printer, definition| {
        printer.line(|printer| printer.statement(definition))
    });
    if !document.definitions.is_empty() && !document.puzzles.is_empty() {
        printer.line_end();
    }
    printer.each("puzzles", &document.puzzles, "\n", Printer::puzzle);
    printer.fault.map_or(Ok(printer.printed), |fault| Err(fault.into()))
}

impl Printer {
    fn puzzle(&mut self, puzzle: &Puzzle) {
        self.put(puzzle.kind.name());
        if let Some(name) = &puzzle.name {
            self.put(&format!(
                " {}",
                if keyword::is_reserved(name) { in_quotes(name) } else { word(name) }
            ));
        }
        self.each("sweeps", &puzzle.sweeps, "", |printer, sweep| {
            printer.put(&format!(" for {} in ", word(&sweep.name)));
            printer.each("values", &sweep.values, ", ", Self::values);
        });
        self.printed.text += " {\n";
        self.margin = "    ";
        self.each("statements", &puzzle.statements, "", |printer, statement| {
            printer.line(|printer| printer.statement(statement))
        });
        self.each("queries", &puzzle.queries, "", |printer, query| {
            printer.line(|printer| printer.query(query))
        });
        self.margin = "";
        self.printed.text += "}\n";
    }

    fn values(&mut self, values: &Values) {
        match values {
            Values::Value(value) => self.put(&value.as_label()),
            Values::Range(first, last) => self.put(&range(first, last)),
            Values::SteppedRange(first, last, step) => {
                self.put(&format!("{} {} {}", range(first, last), Keyword::Step, step.as_name()))
            }
            Values::Size(size) => self.put(&joined(size, " x ")),
            Values::Each(set) => {
                self.put(&format!("{} ", Keyword::Each));
                self.item(set);
            }
        }
    }
}
