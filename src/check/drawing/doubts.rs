//! Doubts about a grid whose symbols all have a role, but perhaps not the one that was meant.

use super::guess::{look_alikes, looks_empty};
use crate::check::legend::{LONGEST_LIST, Legend, meant_range};
use crate::check::role::Role;
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::Grid;
use crate::picture::{Header, Origin, Reading, StrayMark, Symbol, stray_mark, whole_number};
use crate::source::{Sources, Span};
use crate::words::{counted, quoted};

/// Only so many symbols are compared with so many of the legend's.
const MOST_COMPARED: (usize, usize) = (500, 40);

/// Why a symbol has its role. One that is stated is never questioned.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Basis {
    Stated,
    Default,
    /// `others` took it, or a net's "any symbol is a face".
    Leftover,
}

/// A sound grid, with the role of each symbol.
pub(super) struct Doubts<'a> {
    pub legend: &'a Legend,
    pub reading: &'a Reading,
    pub origin: Origin,
    pub roles: &'a [Role],
    pub bases: &'a [Basis],
    pub sources: &'a Sources,
}

impl Doubts<'_> {
    /// The likeliest sign that the picture was misread, if there is any.
    pub fn about_the_reading(&self) -> Option<Finding> {
        let is_text = self.sources.array(self.origin.text.file).is_none();
        (self.reading.doubt.clone().or_else(|| self.header()))
            .or_else(|| self.marks().filter(|_| is_text))
            .or_else(|| self.near_miss())
            .or_else(|| self.run_together())
            .or_else(|| self.background())
    }

    /// `0` and `1` have their usual roles as a pair, and a net's `0` only where it is the one gap.
    pub fn about_digits(&self) -> Option<Finding> {
        let is_net = self.legend.roles.is_net;
        let symbols = self.reading.symbols.all();
        let find = |text| {
            self.reading
                .symbols
                .index_of(text)
                .map(|at| (&symbols[at], self.roles[at], self.bases[at]))
        };
        let is_absent_beside = |digit: &str| {
            symbols
                .iter()
                .zip(self.roles)
                .any(|(it, &role)| role == Role::Wall && &*it.text != digit)
        };
        let has_more_digits = || {
            self.symbols()
                .any(|(it, _)| !matches!(&*it.text, "0" | "1") && whole_number(&it.text).is_some())
        };
        let (symbol, why, roles) = match (find("0")?, find("1")) {
            ((zero, _, Basis::Default), _) if is_net => {
                let why = "the outside is drawn with another symbol too";
                is_absent_beside("0").then_some((zero, why, [Role::Open, Role::Wall]))?
            }
            _ if is_net => return None,
            ((_, role, Basis::Stated), Some((one, _, Basis::Default)))
                if role != Role::Open && !self.legend.lists(Role::Open) =>
            {
                (one, "`0` has lost its usual role", [Role::Open, Role::Wall])
            }
            ((zero, _, Basis::Default), Some((_, role, Basis::Stated)))
                if role != Role::Wall
                    && !self.legend.lists(Role::Wall)
                    && !is_absent_beside("1") =>
            {
                (zero, "`1` has lost its usual role", [Role::Wall, Role::Open])
            }
            ((_, other, Basis::Leftover), Some((one, role, Basis::Leftover)))
                if role == other
                    && role != Role::Wall
                    && !self.legend.lists(Role::Wall)
                    && !is_absent_beside("1")
                    && !has_more_digits() =>
            {
                (one, "`others` would make it the same as `0`", [Role::Wall, role])
            }
            _ => return None,
        };
        let message =
            format!("{} could have either of two roles, since {why}", quoted(&symbol.text));
        let finding = at_first(Finding::new(Code::AmbiguousSymbol, message), symbol);
        // A legend would otherwise give the other digit its usual role again.
        let others = [find("0"), find("1")].into_iter().flatten().filter(|(other, _, basis)| {
            *basis == Basis::Stated && self.legend.listed(&other.text).is_none()
        });
        let others = Vec::from_iter(others.map(|(other, role, _)| (&*other.text, role)));
        Some(
            roles
                .into_iter()
                .fold(finding, |finding, role| self.or_role(finding, symbol, role, &others)),
        )
    }

    /// The symbols that are left over.
    fn symbols(&self) -> impl Iterator<Item = (&Symbol, Role)> {
        let all = self.reading.symbols.all().iter().zip(self.roles.iter().copied());
        all.zip(self.bases).filter(|&(_, &basis)| basis == Basis::Leftover).map(|(pair, _)| pair)
    }

    /// Adds the reading in which a symbol has a role.
    fn or_role(
        &self,
        finding: Finding,
        symbol: &Symbol,
        role: Role,
        others: &[(&str, Role)],
    ) -> Finding {
        let roles = [others, &[(&symbol.text, role)]].concat();
        let fix = self.legend.adding(&roles, &self.reading.symbols, self.sources);
        finding.reading(format!("it stands for one {} cell", self.legend.name_of(role)), fix)
    }

    fn stray(&self, symbol: &Symbol, doubt: &str) -> Finding {
        let message = format!("{} could be one cell, but {doubt}", quoted(&symbol.text));
        at_first(Finding::new(Code::StraySymbol, message), symbol)
    }

    /// One doubt for all the symbols that look alike, with one fix that lists them.
    fn strays<'s>(
        &self,
        strays: impl Iterator<Item = (&'s Symbol, Role)>,
        doubt: &str,
        help: &str,
    ) -> Option<Finding> {
        let strays = Vec::from_iter(strays.take(MOST_COMPARED.0));
        let (first, role) = *strays.first()?;
        let roles = Vec::from_iter(strays.iter().map(|&(symbol, role)| (&*symbol.text, role)));
        // A longer list would be written as `others`, which settles nothing.
        let fix = self.legend.adding(
            &roles[..roles.len().min(LONGEST_LIST)],
            &self.reading.symbols,
            self.sources,
        );
        let meaning = format!("it stands for one {} cell", self.legend.name_of(role));
        Some(self.stray(first, doubt).help(help).reading(meaning, fix))
    }

    fn header(&self) -> Option<Finding> {
        let is_meant = |(index, symbol): (usize, &Symbol)| {
            self.bases[index] != Basis::Leftover
                && !symbol.is_blank()
                && whole_number(&symbol.text).is_none()
        };
        let is_suspect =
            self.origin.dialect.is_file && self.reading.starts_with_heading(self.origin);
        if !is_suspect || self.reading.first_row().any(is_meant) {
            return None;
        }
        let text = self.sources.text(self.origin.text.file);
        Some(Header::find(text, self.origin, self.reading)?.doubt(self.origin))
    }

    fn marks(&self) -> Option<Finding> {
        // Walls are drawn with bars and brackets, but not around other symbols.
        let is_wall = |symbol: &Symbol, mark| {
            self.origin.dialect.has_other_walls
                && mark != StrayMark::Quote
                && !self.is_every_other_word(symbol)
                && !symbol.text.contains(char::is_alphanumeric)
        };
        let mark = |symbol: &Symbol| stray_mark(&symbol.text).filter(|&it| !is_wall(symbol, it));
        let advice = self.symbols().find_map(|(symbol, _)| mark(symbol))?.advice();
        let strays = self.symbols().filter(|(symbol, _)| mark(symbol).is_some());
        self.strays(strays, "looks like part of a list or a table", advice)
    }

    /// Whether it stands at both ends of each row and between any two others, as a table's bar does.
    fn is_every_other_word(&self, symbol: &Symbol) -> bool {
        let is_alternating = |grid: &Grid<u32>| {
            let is_here =
                |index: u32| self.reading.symbols.all()[index as usize].first == symbol.first;
            grid.size().columns > 3
                && grid.iter().all(|(cell, index)| is_here(index) == (cell.column % 2 == 0))
        };
        !self.reading.is_by_character() && self.reading.grid.as_deref().is_some_and(is_alternating)
    }

    /// A symbol that is nearly one with another role, or a listed one that is nearly a range.
    fn near_miss(&self) -> Option<Finding> {
        let is_drawn = |symbol: &str| self.reading.symbols.index_of(symbol).is_some();
        let listed =
            self.legend.listed_symbols().into_iter().map(|(span, text)| (Some(span), text));
        let defaults = self.legend.roles.all.iter().flat_map(|role| role.2);
        let defaults =
            defaults.filter(|_| !self.origin.dialect.keeps_spellings).map(|&text| (None, text));
        for (span, known) in listed.take(MOST_COMPARED.1).chain(defaults) {
            let Some(role) = self.legend.listed(known).or(self.legend.default(known)) else {
                continue;
            };
            let mut others =
                self.symbols().take(MOST_COMPARED.0).filter(|&(_, other)| other != role);
            let is_missed = span.is_some() && !is_drawn(known);
            if let Some(span) = span.filter(|_| is_missed)
                && let Some(range) = meant_range(known)
            {
                return self.symbols().next().map(|_| no_range(span, known, &range));
            } else if let Some((symbol, other)) = others.find(|(symbol, _)| {
                *symbol.text != *known && is_near(&symbol.text, known, is_missed)
            }) {
                let mut finding = self.stray(symbol, &format!("looks like {}", quoted(known)));
                if let Some(span) = span {
                    let name = self.legend.name_of(role);
                    finding = finding.label(span, format!("this is listed as `{name}`"));
                }
                return Some(self.or_role(
                    self.or_role(finding, symbol, role, &[]),
                    symbol,
                    other,
                    &[],
                ));
            }
        }
        None
    }

    /// A word such as `..#` or a field such as `1 0 1`.
    fn run_together(&self) -> Option<Finding> {
        let has_role = |part: &str| {
            part == "." || self.legend.listed(part).or(self.legend.default(part)).is_some()
        };
        let is_several = |text: &str| {
            let characters =
                || text.char_indices().map(|(at, character)| &text[at..at + character.len_utf8()]);
            let is_spaced = text.split(' ').all(|word| word.chars().count() == 1);
            match text.contains(' ') {
                true => is_spaced && (text.len() > 3 || text.split(' ').all(has_role)),
                false => {
                    !text.chars().all(char::is_alphanumeric)
                        && characters().all(has_role)
                        && whole_number(text).is_none()
                }
            }
        };
        let strays = self.symbols().take(MOST_COMPARED.0);
        let strays = strays.filter(|(it, _)| it.text.chars().count() > 1 && is_several(&it.text));
        let help = "give each cell a word, a field or an item of its own";
        self.strays(strays, "looks like several", help)
    }

    /// A net without an outside, around which one symbol stands.
    fn background(&self) -> Option<Finding> {
        let grid = self.reading.grid.as_ref()?;
        let (size, symbols) = (grid.size(), self.reading.symbols.all());
        if !self.legend.roles.is_net
            || self.roles.contains(&Role::Wall)
            || size.rows.min(size.columns) < 2
        {
            return None;
        }
        let cells = size.volume();
        let corners = [0, size.columns - 1, cells - size.columns, cells - 1]
            .map(|at| grid.values()[at] as usize);
        let fills = |&index: &usize| {
            let count = symbols[index].count;
            self.bases[index] == Basis::Leftover
                && count >= 3
                && 5 * count >= cells
                && cells - count >= 5
        };
        let likelihood = |&index: &usize| {
            let (symbol, at_corners) =
                (&symbols[index], corners.iter().filter(|&&corner| corner == index).count());
            (at_corners, looks_empty(&symbol.text), symbol.count)
        };
        let symbol = &symbols[corners.into_iter().filter(fills).max_by_key(likelihood)?];
        let message = format!("{} fills the room around this net", quoted(&symbol.text));
        let finding = at_first(Finding::new(Code::FilledBackground, message), symbol);
        Some(self.or_role(self.or_role(finding, symbol, Role::Wall, &[]), symbol, Role::Open, &[]))
    }
}

fn at_first(finding: Finding, symbol: &Symbol) -> Finding {
    let label = match symbol.count {
        1 => "here".into(),
        count => format!("the first of {}", counted(count, "cell")),
    };
    finding.label(symbol.first, label)
}

fn no_range(span: Span, symbol: &str, range: &str) -> Finding {
    Finding::new(Code::StraySymbol, format!("{} is one symbol, and no cell has it", quoted(symbol)))
        .label(span, "not a range")
        .help(format!("a range is written {}", quoted(range)))
        .fix(Fix::new(format!("write {}", quoted(range)), false).edit(span, range))
}

/// A known symbol that no cell has is missed, and makes fainter likenesses count.
fn is_near(symbol: &str, known: &str, is_missed: bool) -> bool {
    let number = |text: &str| whole_number(&text.replace(',', "."));
    let bare = symbol.trim_matches(|character| "[](){}\"'`*,;:".contains(character));
    let length = known.chars().count();
    bare == known
        || number(symbol).is_some() && number(symbol) == number(known)
        || (is_missed || length > 2) && symbol.to_lowercase() == known.to_lowercase()
        || is_missed && look_alikes(symbol).contains(&known)
        || is_missed
            && (4..40).contains(&length)
            && symbol.len() < 160
            && !known.contains(char::is_numeric)
            && strsim::osa_distance(symbol, known) == 1
}
