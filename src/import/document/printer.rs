//! Writes the text of a spec, and notes which value of the document each range came from.

use std::ops::Range;

use crate::diagnostic::{Code, Finding};
use crate::syntax::fits_in_picture;

/// A picture with more rows has one path for them all.
const MOST_ROWS_NAMED: usize = 10_000;

/// A document's spec, and the path to the value behind each range of it. Inner ranges come first.
#[derive(Debug, Default)]
pub(crate) struct Printed {
    pub text: String,
    pub paths: Vec<(Range<usize>, String)>,
}

#[derive(Default)]
pub(super) struct Printer {
    pub printed: Printed,
    path: String,
    pub margin: &'static str,
    pub fault: Option<Finding>,
}

impl Printer {
    pub fn put(&mut self, text: &str) {
        if text.contains(['\n', '\r', '\0']) {
            self.refuse(
                "holds a line end or a zero byte",
                "a name, a label or a row is one line of text",
            );
        }
        self.printed.text += text;
    }

    pub fn line_end(&mut self) {
        self.printed.text.push('\n');
    }

    fn refuse(&mut self, what: &str, help: &str) {
        let message = format!("the value at `{}` {what}", self.path.trim_start_matches('.'));
        self.fault.get_or_insert(Finding::new(Code::Syntax, message).help(help));
    }

    /// Prints each element of the list in a field, and notes its path.
    pub fn each<T>(
        &mut self,
        field: &str,
        elements: &[T],
        separator: &str,
        print: impl Fn(&mut Self, &T),
    ) {
        for (index, element) in elements.iter().enumerate() {
            self.printed.text += if index > 0 { separator } else { "" };
            let (start, outer) = (self.printed.text.len(), self.path.len());
            self.path += &format!(".{field}[{index}]");
            print(self, element);
            if index < MOST_ROWS_NAMED || !field.ends_with("rows") {
                self.printed.paths.push((start..self.printed.text.len(), self.path[1..].into()));
            }
            self.path.truncate(outer);
        }
    }

    pub fn line(&mut self, print: impl FnOnce(&mut Self)) {
        self.put(self.margin);
        print(self);
        self.line_end();
    }

    pub fn picture(&mut self, field: &str, rows: &[String]) {
        self.put("{");
        self.line_end();
        self.each(field, rows, "", |printer, row| {
            if !fits_in_picture(row) {
                printer.refuse(
                    "has a brace that would end the picture",
                    "draw those cells with another symbol",
                );
            } else if !row.is_empty() {
                printer.put(&format!("{}    {row}", printer.margin));
            }
            printer.line_end();
        });
        self.put(&format!("{}}}", self.margin));
    }
}
