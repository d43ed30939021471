//! The values that the list of a `for` stands for.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::number::{backwards_range, is_number, parse_number};
use super::piece_list::ListedPiece;
use crate::diagnostic::{Code, Finding, Fix};
use crate::source::Span;
use crate::syntax::ast::{self, Values};

pub(super) const MOST_RUNS: usize = 100_000;

const TIMES: &str = " x ";

/// What a parameter stands for in one run. Its numbers are judged where they are used.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// A number, a name or a label.
    Word(Box<str>),
    Size {
        extents: Vec<Box<str>>,
        spelling: Box<str>,
    },
    /// One of an `each`. Its name alone may stand for another piece, as Soma's `L` does.
    Piece(Arc<ListedPiece>),
}

/// The pieces of each `each`, under its place.
pub(super) type Sets = FxHashMap<Span, Vec<Value>>;

impl Value {
    fn size(extents: Vec<Box<str>>) -> Self {
        Self::Size { spelling: extents.join(TIMES).into(), extents }
    }

    /// As answers and messages show it.
    pub fn text(&self) -> &str {
        match self {
            Self::Word(text) | Self::Size { spelling: text, .. } => text,
            Self::Piece(piece) => &piece.name,
        }
    }

    pub fn into_text(self) -> Box<str> {
        match self {
            Self::Word(text) | Self::Size { spelling: text, .. } => text,
            Self::Piece(piece) => Box::from(&*piece.name),
        }
    }
}

/// The values in a list, counted before any range is written out.
pub(super) fn expand(
    list: &[Values],
    sets: &Sets,
    name: Span,
    runs_so_far: usize,
    most_runs: usize,
) -> Result<Vec<Value>, Box<Finding>> {
    let mut count: u128 = 0;
    for entry in list {
        count += match entry {
            Values::Range(first, last, step) => range(first, last, step.as_ref())?.1.into(),
            Values::Each(set) => sets[&set.span].len() as u128,
            Values::One(_) | Values::Size(_) => 1,
        };
    }
    check_runs(count, name, runs_so_far, most_runs)?;
    let mut values = Vec::new();
    for entry in list {
        match entry {
            Values::Range(first, last, step) => {
                let (from, count, step) = range(first, last, step.as_ref())?;
                values
                    .extend((0..count).map(|at| Value::Word((from + at * step).to_string().into())))
            }
            Values::Each(set) => values.extend_from_slice(&sets[&set.span]),
            Values::Size(size) => values
                .push(Value::size(size.extents.iter().map(|extent| extent.text.clone()).collect())),
            Values::One(word)
                if word.is_bare()
                    && word
                        .text
                        .split_once('-')
                        .is_some_and(|(a, b)| is_number(a) && is_number(b)) =>
            {
                let finding = Finding::new(Code::Syntax, "a range is written with `..`")
                    .label(word.span, "expected `..` in place of `-`");
                let range = word.text.replace('-', "..");
                let fix = Fix::new("write `..`", false).edit(word.span, &range);
                return Err(finding
                    .help(format!("write `{range}`, or quote it if it is a label"))
                    .fix(fix)
                    .into());
            }
            // Quotes around a size leave it one.
            Values::One(word) if word.text.contains(TIMES) => {
                values.push(Value::size(word.text.split(TIMES).map(Box::from).collect()))
            }
            Values::One(word) => values.push(Value::Word(word.text.clone())),
        }
    }
    Ok(values)
}

/// The first number of a range, how many it holds, and the step between them.
fn range(
    first: &ast::Atom,
    last: &ast::Atom,
    step: Option<&ast::Atom>,
) -> Result<(u64, u64, u64), Box<Finding>> {
    let number = |atom: &ast::Atom| parse_number(&atom.text, atom.span);
    let (from, to, stride) = (number(first)?, number(last)?, step.map_or(Ok(1), number)?);
    match step {
        _ if from > to => Err(backwards_range(first.span.to(last.span), from, to).into()),
        Some(step) if stride == 0 => Err(Finding::new(Code::BadNumber, "a step cannot be 0")
            .label(step.span, "expected 1 or more")
            .help("`for n in 2..20 step 2` takes every second number")
            .into()),
        _ => Ok((from, (to - from) / stride + 1, stride)),
    }
}

pub(super) fn check_runs(
    values: u128,
    place: Span,
    runs_so_far: usize,
    most_runs: usize,
) -> Result<(), Box<Finding>> {
    let runs = values.saturating_mul(runs_so_far as u128);
    if runs <= most_runs as u128 {
        return Ok(());
    }
    let in_file = runs.saturating_add((MOST_RUNS - most_runs) as u128);
    let finding = Finding::new(
        Code::LimitExceeded,
        format!("this makes {in_file} runs in one file, and the limit is {MOST_RUNS}"),
    );
    Err(finding
        .label(place, "too many runs")
        .help("sweep over fewer values, and give the rest with `--set`")
        .into())
}
