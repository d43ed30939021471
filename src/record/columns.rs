//! Answers as the rows of one table.

use super::{Answer, Cell, Spread};
use crate::geometry;
use crate::words::{in_quotes, printable};

const BEFORE: [&str; 2] = ["file", "puzzle"];
const AFTER: [&str; 12] = [
    "query", "value", "status", "reason", "expected", "met", "at_least", "at_most", "rounded",
    "seconds", "chosen", "walls",
];

/// The columns of `puzzlespec run --format csv`, which has a row for each answer.
///
/// They are `file` and `puzzle`, one for each parameter, and then `query`, `value`, `status`,
/// `reason`, `expected`, `met`, `at_least`, `at_most`, `rounded`, `seconds`, `chosen` and `walls`.
/// A parameter that has one of those names gets its `$`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    parameters: Vec<String>,
    names: Vec<String>,
}

/// What a row holds in one column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// Nothing.
    Empty,
    /// Any text.
    Text(String),
    /// Digits, perhaps with a point among them.
    Number(String),
    /// True or false.
    Flag(bool),
}

impl Columns {
    /// With a column for each of these parameters, once and in order.
    pub fn new(parameters: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut distinct: Vec<String> = Vec::new();
        for name in parameters {
            if !distinct.iter().any(|known| known == name.as_ref()) {
                distinct.push(name.as_ref().into());
            }
        }
        let own =
            distinct.iter().map(|name| match BEFORE.iter().chain(&AFTER).any(|it| it == name) {
                true => format!("${name}"),
                false => name.clone(),
            });
        let names = BEFORE.map(String::from).into_iter().chain(own).chain(AFTER.map(String::from));
        Self { names: names.collect(), parameters: distinct }
    }

    /// The name of each column.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// An answer's field in each column. One part's answer has no value where another part does.
    ///
    /// `choice` is the query's last solution, if it is a spread's.
    pub fn row(&self, answer: &Answer, choice: Option<&Spread>) -> Vec<Field> {
        let text = |text: &str| Field::Text(text.into());
        let value = |value: Option<&String>| value.map_or(Field::Empty, |it| Field::guessed(it));
        let is_left_out = answer.shard.as_ref().is_some_and(|shard| !shard.has_value());
        let mut row = vec![text(&answer.file), text(&answer.puzzle)];
        row.extend(self.parameters.iter().map(|name| value(answer.parameters.get(name))));
        row.extend([
            text(&answer.query),
            value(answer.value.as_ref().filter(|_| !is_left_out)),
            text(if is_left_out { "left to another part" } else { &answer.status }),
            answer.reason.as_ref().map_or(Field::Empty, |reason| text(&reason.code)),
            value(answer.expected.as_ref()),
            answer.met.map_or(Field::Empty, Field::Flag),
            value(answer.at_least.as_ref()),
            value(answer.at_most.as_ref()),
            answer.rounding().map_or(Field::Empty, Field::Text),
            Field::Number(format!("{:.6}", answer.seconds)),
            Field::cells(choice.map_or(&[], |choice| &choice.chosen)),
            Field::cells(choice.map_or(&[], |choice| &choice.walls)),
        ]);
        row
    }

    /// The line of names, with its line end.
    pub fn header_csv(&self) -> String {
        line(self.names.iter().cloned().map(Field::Text))
    }

    /// An answer's line, with its line end.
    pub fn row_csv(&self, answer: &Answer, choice: Option<&Spread>) -> String {
        line(self.row(answer, choice).into_iter())
    }
}

fn line(fields: impl Iterator<Item = Field>) -> String {
    Vec::from_iter(fields.map(|field| field.to_csv())).join(",") + "\n"
}

impl Field {
    /// A number if it is spelt as one would be printed, so that a label such as `007` stays text.
    fn guessed(text: &str) -> Self {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        match is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0')) {
            true => Self::Number(text.into()),
            false => Self::Text(text.into()),
        }
    }

    /// As a spec lists them.
    fn cells(cells: &[Cell]) -> Self {
        let spelt = |cell: &Cell| {
            geometry::Cell::from_array(cell.map(|from_one| from_one.min(1 << 30) as i32 - 1))
                .to_string()
        };
        match cells {
            [] => Self::Empty,
            _ => Self::Text(Vec::from_iter(cells.iter().map(spelt)).join(", ")),
        }
    }

    /// As RFC 4180 has it. A text that a spreadsheet would take for a formula gets an apostrophe.
    pub(crate) fn to_csv(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Number(digits) => digits.clone(),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => {
                let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
                let text = format!("{}{}", if is_formula { "'" } else { "" }, printable(text));
                if text.contains([',', ';', '"']) { in_quotes(&text) } else { text }
            }
        }
    }
}
