//! The values that the list of a `for` stands for.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::number::{backwards_range, is_number, parse_number};
use super::piece_list::ListedPiece;
use crate::diagnostic::{Code, Finding, Fix};
use crate::source::Span;
use crate::syntax::ast::{self, Values};

pub(super) const MOST_RUNS: usize = 10_000_000;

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

/// The values of one parameter, in which a range takes no more room than one.
#[derive(Debug, Default)]
pub(super) struct ValueList {
    /// Each with the position of its first value.
    entries: Vec<(usize, Stretch)>,
    len: usize,
}

#[derive(Debug)]
enum Stretch {
    One(Value),
    Range { first: u64, count: u64, step: u64 },
}

impl ValueList {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, position: usize) -> Cow<'_, Value> {
        match &self.entries[self.entries.partition_point(|&(start, _)| start <= position) - 1] {
            (_, Stretch::One(value)) => Cow::Borrowed(value),
            (start, Stretch::Range { first, step, .. }) => Cow::Owned(Value::Word(
                (first + (position - start) as u64 * step).to_string().into(),
            )),
        }
    }

    /// Those that are written out, and in no range.
    pub fn listed_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.entries
            .iter_mut()
            .filter_map(|(_, it)| if let Stretch::One(one) = it { Some(one) } else { None })
    }

    fn push(&mut self, value: Value) {
        self.entries.push((self.len, Stretch::One(value)));
        self.len += 1;
    }
}

/// A list in which a value can be looked up by its text.
#[derive(Debug)]
pub(super) struct IndexedList {
    pub list: ValueList,
    listed: FxHashMap<Box<str>, usize>,
    /// The places of the ranges among the entries.
    ranges: Vec<usize>,
}

impl IndexedList {
    pub fn new(list: ValueList) -> Self {
        let (mut listed, mut ranges) = (FxHashMap::default(), Vec::new());
        for (place, (position, entry)) in list.entries.iter().enumerate() {
            match entry {
                Stretch::One(value) => _ = listed.entry(value.text().into()).or_insert(*position),
                Stretch::Range { .. } => ranges.push(place),
            }
        }
        Self { list, listed, ranges }
    }

    /// Where a value first stands.
    pub fn position(&self, text: &str) -> Option<usize> {
        let number = text.parse().ok().filter(|number: &u64| number.to_string() == text);
        let in_range = self.ranges.iter().find_map(|&place| {
            let (start, Stretch::Range { first, count, step }) = self.list.entries[place] else {
                return None;
            };
            let beyond = number?.checked_sub(first)?;
            (beyond % step == 0 && beyond / step < count).then(|| start + (beyond / step) as usize)
        });
        in_range.into_iter().chain(self.listed.get(text).copied()).min()
    }
}

/// The values in a list, unless they make too many runs.
pub(super) fn expand(
    list: &[Values],
    sets: &Sets,
    name: Span,
    runs_so_far: usize,
    most_runs: usize,
) -> Result<ValueList, Box<Finding>> {
    let mut count: u128 = 0;
    for entry in list {
        count += match entry {
            Values::Range(first, last, step) => range(first, last, step.as_ref())?.1.into(),
            Values::Each(set) => sets[&set.span].len() as u128,
            Values::One(_) | Values::Size(_) => 1,
        };
    }
    check_runs(count, name, runs_so_far, most_runs)?;
    let mut values = ValueList::default();
    for entry in list {
        match entry {
            Values::Range(first, last, step) => {
                let (first, count, step) = range(first, last, step.as_ref())?;
                values.entries.push((values.len, Stretch::Range { first, count, step }));
                values.len += count as usize;
            }
            Values::Each(set) => sets[&set.span].iter().cloned().for_each(|it| values.push(it)),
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
        .help("sweep over fewer values, and put the rest in another file")
        .into())
}
