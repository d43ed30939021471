//! What a grid can be painted with, in the symbols that its author already uses.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Draft, Marks};
use crate::check::lattice::points_up;
use crate::check::legend::Legend;
use crate::check::shape::is_gap;
use crate::geometry::{Cell, Lattice, LatticeKind};
use crate::picture::Purpose;
use crate::solve::sorting::sort_by_key;

/// With more clues, costs or labels than this, none of them gets a brush.
const MOST_LABELS: usize = 12;
const MOST_BRUSHES: usize = 40;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The first brush makes a cell, and the second a wall or a gap.
pub(crate) struct Brushes {
    pub all: Vec<(Ink, &'static str)>,
    /// The role of each symbol that is drawn.
    roles: FxHashMap<Arc<str>, &'static str>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Ink {
    Symbol(Arc<str>),
    /// `^` or `v`, as the triangle points.
    Arrow,
    /// A label that no other face has.
    NewLabel,
}

impl Ink {
    pub fn symbol_at(&self, cell: Cell, lattice: Lattice, marks: &Marks) -> Arc<str> {
        match self {
            Self::Symbol(symbol) => Arc::clone(symbol),
            Self::Arrow => if lattice.points_up(cell) { "^" } else { "v" }.into(),
            Self::NewLabel => {
                let has = |label: &&str| marks.values().any(|symbol| **symbol == **label);
                let digits = characters("123456789");
                let has_digits = digits.clone().any(|digit| has(&digit));
                let mut labels = digits.filter(|_| has_digits).chain(characters(LETTERS));
                labels.find(|label| !has(label)).unwrap_or("X").into()
            }
        }
    }

    /// Whether this ink leaves just that symbol, or its other arrow.
    pub fn is(&self, symbol: &str) -> bool {
        match self {
            Self::Symbol(own) => **own == *symbol,
            Self::Arrow => points_up(symbol).is_some(),
            Self::NewLabel => false,
        }
    }
}

impl Brushes {
    pub fn present(&self) -> &Ink {
        &self.all[0].0
    }

    pub fn absent(&self) -> &Ink {
        &self.all[1].0
    }

    /// The brush that paints a symbol, or else the first of the same role.
    pub fn index_of(&self, symbol: &str) -> Option<usize> {
        self.all.iter().position(|(ink, _)| ink.is(symbol)).or_else(|| {
            let role = self.roles.get(symbol)?;
            self.all.iter().position(|(_, other)| other == role)
        })
    }

    pub(super) fn of_pieces(draft: &Draft, colors: &[Arc<str>]) -> Self {
        let drawn = draft.drawn();
        let symbols = || drawn.iter().map(|(symbol, _)| &**symbol);
        let gap = symbols().find(|&symbol| is_gap(symbol) && symbol != " ").unwrap_or(".");
        let is_several = draft.dialect.purpose == Purpose::Pieces;
        let colors = if is_several { &[] } else { colors };
        let is_plain = |symbol: &&str| !is_gap(symbol) && !colors.iter().any(|it| **it == **symbol);
        let unused = characters("X").filter(|_| !is_several).chain(characters(LETTERS));
        let unused = unused.filter(is_plain).filter(|&new| symbols().all(|old| old != new));
        let mut solids = symbols().filter(is_plain).chain(unused.take(1)).map(ink);
        let (solid, role) = (solids.next().unwrap_or(ink("X")), "solid");
        let solid = if draft.wants_arrows() { Ink::Arrow } else { solid };
        let mut all = vec![(solid, role), (ink(gap), "gap")];
        all.extend(solids.filter(|_| is_several).map(|solid| (solid, role)));
        all.extend(colors.iter().map(|color| (ink(color), "color")));
        all.truncate(MOST_BRUSHES);
        let role_of = |symbol: &str| (symbol.into(), if is_gap(symbol) { "gap" } else { role });
        Self { all, roles: symbols().chain([" "]).map(role_of).collect() }
    }

    pub(super) fn of_grid<R: Copy + PartialEq>(
        draft: &Draft,
        colors: &[Arc<str>],
        legend: &Legend<R>,
    ) -> Self {
        let (present, absent) = (legend.roles.present, legend.roles.absent);
        let is_triangle = draft.lattice.kind() == LatticeKind::Triangle;
        let role_of = |symbol: &str| match legend.listed(symbol) {
            Some(role) => Some(role),
            None if symbol == " " => Some(absent),
            None if is_triangle && points_up(symbol).is_some() => Some(present),
            None if colors.iter().any(|color| **color == *symbol) => None,
            None => legend.default(symbol).or(legend.other(symbol)),
        };
        let mut drawn = draft.drawn();
        sort_by_key(&mut drawn, |&(_, count)| Reverse(count));
        let symbols = || drawn.iter().map(|(symbol, _)| &**symbol);
        let is_numeric = !drawn.is_empty() && symbols().all(is_digits);
        let ink_of = |role: R| {
            let mut own = legend.symbols_of(role);
            own.retain(|symbol| !legend.is_range(symbol));
            sort_by_key(&mut own, |&it| {
                (symbols().all(|other| other != it), is_digits(it) != is_numeric)
            });
            let others = symbols().filter(|&symbol| symbol != " ").chain(["#", "X", "."]);
            own.into_iter().chain(others).find(|symbol| role_of(symbol) == Some(role)).map(ink)
        };
        let faces = drawn.iter().filter(|(symbol, _)| role_of(symbol) == Some(present));
        let is_labelled = draft.dialect.purpose == Purpose::Net
            && legend.symbols_of(present).is_empty()
            && faces.clone().all(|&(_, count)| count == 1)
            && faces.clone().any(|(symbol, _)| &**symbol != "#");
        let first = match ink_of(present) {
            _ if draft.wants_arrows() => Ink::Arrow,
            _ if is_labelled => Ink::NewLabel,
            first => first.unwrap_or(ink(".")),
        };
        let second = ink_of(absent).unwrap_or(ink("#"));
        let mut all = vec![(first, legend.name_of(present)), (second, legend.name_of(absent))];
        let roles = legend.roles.all.iter().filter(|role| role.0 != present && role.0 != absent);
        all.extend(roles.filter_map(|&(role, name, _)| Some((ink_of(role)?, name))));
        all.extend(draft.lattice.is_staggered().then(|| (ink(" "), "no cell")));
        all.extend(colors.iter().map(|color| (ink(color), "color")));
        let is_label = |&it: &&str| role_of(it).is_none() && !all.iter().any(|(ink, _)| ink.is(it));
        let mut labels = Vec::from_iter(symbols().filter(is_label));
        labels.sort_unstable();
        if labels.len() <= MOST_LABELS {
            all.extend(labels.into_iter().map(|label| (ink(label), "label")));
        }
        all.truncate(MOST_BRUSHES);
        let named = |symbol: &str| Some((symbol.into(), legend.name_of(role_of(symbol)?)));
        Self { all, roles: symbols().filter_map(named).collect() }
    }
}

impl Draft {
    /// Triangles are painted as arrows, unless their author has written another plain symbol.
    fn wants_arrows(&self) -> bool {
        let has =
            |symbol| self.reading.as_ref().and_then(|it| it.symbols.index_of(symbol)).is_some();
        let plain = if self.dialect.purpose == Purpose::Board { "." } else { "X" };
        self.lattice.kind() == LatticeKind::Triangle
            && self.dialect.purpose != Purpose::Pieces
            && (has("^") || has("v") || !has(plain))
    }
}

fn ink(symbol: &str) -> Ink {
    Ink::Symbol(symbol.into())
}

fn is_digits(symbol: &str) -> bool {
    symbol.bytes().all(|byte| byte.is_ascii_digit())
}

fn characters<'a>(ascii: &'static str) -> impl Iterator<Item = &'a str> + Clone {
    (0..ascii.len()).map(move |index| &ascii[index..=index])
}
