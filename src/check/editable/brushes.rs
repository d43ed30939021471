//! What a grid can be painted with, in the symbols that its author already uses.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{BareGrid, Marks};
use crate::check::lattice::points_up;
use crate::check::legend::Legend;
use crate::check::role::Role;
use crate::check::shape::is_gap;
use crate::check::statements::Statements;
use crate::diagnostic::Fix;
use crate::geometry::{Cell, Lattice, LatticeKind};
use crate::picture::{Purpose, Symbols};
use crate::solve::sorting::{sort, sort_by_key};
use crate::source::Sources;
use crate::syntax::Form;
use crate::syntax::ast::{Cells, Kind};

/// With more clues, costs or labels than this, none of them gets a brush.
const MOST_LABELS: usize = 12;
const MOST_BRUSHES: usize = 40;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The first brush makes a cell, and the second a wall or a gap.
pub(crate) struct Brushes {
    pub all: Vec<(Ink, &'static str)>,
    /// Each ink whose symbol has no role yet, with the edit of the legend that gives it one.
    pub additions: Vec<(Ink, Fix)>,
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
    /// No symbol, but an entry of `leave`, so that a cell keeps its label.
    Leave,
}

impl Ink {
    pub fn symbol_at(&self, cell: Cell, lattice: Lattice, marks: &Marks) -> Arc<str> {
        match self {
            Self::Symbol(symbol) => Arc::clone(symbol),
            Self::Arrow => if lattice.points_up(cell) { "^" } else { "v" }.into(),
            Self::Leave => marks.get(&cell).cloned().unwrap_or(" ".into()),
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
            Self::NewLabel | Self::Leave => false,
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

    pub(super) fn of_pieces(bare: &BareGrid, colors: &[Arc<str>]) -> Self {
        let drawn = bare.drawn();
        let symbols = || drawn.iter().map(|(symbol, _)| &**symbol);
        let gap = symbols().find(|&symbol| is_gap(symbol) && symbol != " ").unwrap_or(".");
        let is_several = bare.dialect.purpose == Purpose::Pieces;
        let colors = if is_several { &[] } else { colors };
        let is_plain = |symbol: &&str| !is_gap(symbol) && !colors.iter().any(|it| **it == **symbol);
        let unused = characters("X").filter(|_| !is_several).chain(characters(LETTERS));
        let unused = unused.filter(is_plain).filter(|&new| symbols().all(|old| old != new));
        let mut solids = symbols().filter(is_plain).chain(unused.take(1)).map(ink);
        let (solid, role) = (solids.next().unwrap_or(ink("X")), "solid");
        let solid = if bare.wants_arrows() { Ink::Arrow } else { solid };
        let mut all = vec![(solid, role), (ink(gap), "gap")];
        all.extend(solids.filter(|_| is_several).map(|solid| (solid, role)));
        all.extend(colors.iter().map(|color| (ink(color), "color")));
        all.truncate(MOST_BRUSHES);
        let role_of = |symbol: &str| (symbol.into(), if is_gap(symbol) { "gap" } else { role });
        Self { all, additions: Vec::new(), roles: symbols().chain([" "]).map(role_of).collect() }
    }

    pub(super) fn of_grid(
        bare: &BareGrid,
        colors: &[Arc<str>],
        legend: &Legend,
        statements: &Statements<'_>,
        sources: &Sources,
    ) -> Self {
        let is_triangle = bare.lattice.kind() == LatticeKind::Triangle;
        let named = named_labels(statements);
        let stated = |symbol: &str| {
            let gives = |name: &str| named.iter().any(|it| it.0 == symbol && it.1.words() == name);
            legend.roles.all.iter().find(|role| gives(role.1)).map(|role| role.0)
        };
        let role_of = |symbol: &str| match legend.listed(symbol).or_else(|| stated(symbol)) {
            Some(role) => Some(role),
            None if symbol == " " => Some(Role::Wall),
            None if is_triangle && points_up(symbol).is_some() => Some(Role::Open),
            None if colors.iter().any(|color| **color == *symbol) => None,
            None => legend.default(symbol).or(legend.other(symbol)),
        };
        let mut drawn = bare.drawn();
        sort_by_key(&mut drawn, |&(_, count)| Reverse(count));
        let symbols = || drawn.iter().map(|(symbol, _)| &**symbol);
        let is_numeric = !drawn.is_empty() && symbols().all(is_digits);
        let cells = |test: &dyn Fn(&str) -> bool| -> usize {
            drawn.iter().filter(|(symbol, _)| test(symbol)).map(|&(_, count)| count).sum()
        };
        let present_cells = cells(&|symbol| role_of(symbol) == Some(Role::Open));
        // A calendar's `Jan` is an open cell, but no other cell is to become one more `Jan`.
        let is_name = |symbol: &str| {
            let is_usual =
                legend.default(symbol).is_some() || legend.symbols_of(Role::Open) == [symbol];
            role_of(symbol) == Some(Role::Open)
                && (named.iter().any(|it| it.0 == symbol)
                    || symbol.contains(char::is_alphanumeric)
                        && !(is_usual || is_triangle && points_up(symbol).is_some())
                        && 2 * cells(&|other| other == symbol) <= present_cells)
        };
        let (no_symbols, mut additions) = (Symbols::default(), Vec::new());
        let mut ink_of = |role: Role| {
            let mut own = legend.symbols_of(role);
            own.retain(|symbol| !legend.is_range(symbol));
            own.extend(symbols().filter(|symbol| stated(symbol) == Some(role)));
            sort_by_key(&mut own, |&it| {
                (symbols().all(|other| other != it), is_digits(it) != is_numeric)
            });
            let others = symbols().filter(|&symbol| symbol != " ").chain([".", "#", "X"]);
            let mut known = own.into_iter().chain(others);
            known.find(|it| role_of(it) == Some(role) && !is_name(it)).map(ink).unwrap_or_else(
                || {
                    let usual =
                        legend.roles.all.iter().filter(|it| it.0 == role).flat_map(|it| it.2);
                    let is_free = |&new: &&str| {
                        symbols().all(|old| old != new)
                            && legend.listed(new).or(legend.default(new)).is_none()
                            && additions.iter().all(|(other, _): &(Ink, Fix)| !other.is(new))
                    };
                    let new =
                        usual.copied().chain(characters("TE+=%&")).find(is_free).unwrap_or("Ω");
                    let drawn = bare.reading.as_ref().map_or(&no_symbols, |it| &it.symbols);
                    additions.push((ink(new), legend.adding(&[(new, role)], drawn, sources)));
                    ink(new)
                },
            )
        };
        let faces = drawn.iter().filter(|(symbol, _)| role_of(symbol) == Some(Role::Open));
        let is_labelled = bare.dialect.purpose == Purpose::Net
            && legend.symbols_of(Role::Open).is_empty()
            && faces.clone().all(|&(_, count)| count == 1)
            && faces.clone().any(|(symbol, _)| &**symbol != "#");
        let first = match (bare.wants_arrows(), is_labelled) {
            (true, _) => Ink::Arrow,
            (_, true) => Ink::NewLabel,
            _ => ink_of(Role::Open),
        };
        let second = ink_of(Role::Wall);
        let mut all =
            vec![(first, legend.name_of(Role::Open)), (second, legend.name_of(Role::Wall))];
        let roles =
            legend.roles.all.iter().filter(|role| role.0 != Role::Open && role.0 != Role::Wall);
        all.extend(roles.map(|&(role, name, _)| (ink_of(role), name)));
        let leaves = statements.has(Form::Leave) || symbols().any(is_name);
        all.extend(
            (statements.head.kind == Kind::Tile && leaves).then_some((Ink::Leave, "left free")),
        );
        all.extend(bare.lattice.is_staggered().then(|| (ink(" "), "no cell")));
        all.extend(colors.iter().map(|color| (ink(color), "color")));
        let is_label = |&it: &&str| role_of(it).is_none() && !all.iter().any(|(ink, _)| ink.is(it));
        let mut labels = Vec::from_iter(symbols().filter(is_label));
        sort(&mut labels);
        if labels.len() <= MOST_LABELS {
            all.extend(labels.into_iter().map(|label| (ink(label), "label")));
        }
        all.truncate(MOST_BRUSHES);
        let with_role = |symbol: &str| Some((symbol.into(), legend.name_of(role_of(symbol)?)));
        Self { all, additions, roles: symbols().filter_map(with_role).collect() }
    }
}

impl BareGrid {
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

/// Each label that a statement lists among its cells, with that statement's form.
fn named_labels<'a>(statements: &Statements<'a>) -> Vec<(&'a str, Form)> {
    let mut labels = Vec::new();
    for (_, phrase) in statements.pick(|body| body.phrase()) {
        for cells in &phrase.cells {
            if let Cells::Label(label) = cells
                && !label.is_parameter()
            {
                labels.push((&*label.text, phrase.form));
            }
        }
    }
    labels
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
