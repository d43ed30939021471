//! Gives a grid's symbols their roles.

mod addition;
mod dialect;
mod range;

use rustc_hash::FxHashMap;

pub(super) use self::addition::{LONGEST_LIST, spelt};
use self::dialect::names_a_spelling;
pub(super) use self::range::meant_range;
use self::range::{SymbolRange, no_range};
use super::names::duplicate_name;
use super::role::{Role, Roles};
use super::scope::{ITEM_STEPS, Scope};
use super::statements::Statements;
use crate::diagnostic::{Code, Finding, Fix, nearest};
use crate::picture::{NumberCells, symbol_key};
use crate::solve::sorting::sort;
use crate::source::Span;
use crate::syntax::advice;
use crate::syntax::ast::{Body, LegendEntry};
use crate::syntax::{Form, Keyword};
use crate::words::{listed, quoted};

const ONE_ROLE: &str = "a symbol has one role, but a target may also be a source or a candidate";

pub(super) struct Legend {
    pub roles: &'static Roles,
    symbols: FxHashMap<Box<str>, (Role, Span)>,
    ranges: Vec<(Role, SymbolRange)>,
    listed_roles: Vec<ListedRole>,
    others: Option<(Role, Span)>,
    keeps_spellings: bool,
    numbers: NumberCells,
    /// The `legend` statement if there is one, and the `grid` statement.
    span: Option<Span>,
    grid: Span,
    /// Whether a mistake leaves it unknown what the legend says.
    pub is_broken: bool,
}

struct ListedRole {
    role: Role,
    name: Span,
    /// From the role's name to its last symbol.
    whole: Span,
}

impl Legend {
    pub fn new(scope: &mut Scope<'_>, statements: &Statements<'_>, roles: &'static Roles) -> Self {
        let is_broken = statements.has_broken(&[Keyword::Legend]);
        let mut legend = Self {
            roles,
            symbols: FxHashMap::default(),
            listed_roles: Vec::new(),
            ranges: Vec::new(),
            others: None,
            keeps_spellings: names_a_spelling(scope, statements),
            numbers: NumberCells::Symbols,
            span: statements.find(|body| matches!(body, Body::Legend(_))),
            grid: statements.find(|body| body.form() == Some(Form::Grid)).unwrap_or_default(),
            is_broken,
        };
        let entries = statements
            .pick(|body| if let Body::Legend(entries) = body { Some(entries) } else { None });
        for entry in entries.flat_map(|(_, entries)| entries) {
            let is_read = legend.add(scope, entry).is_some();
            legend.is_broken |= !is_read;
        }
        legend
    }

    fn add(&mut self, scope: &mut Scope<'_>, entry: &LegendEntry) -> Option<()> {
        scope.spend((entry.symbols.len() + 1) * ITEM_STEPS, entry.role.span)?;
        let role = self.role_named(scope, entry)?;
        if let Some(first) = self.entry(role).map(|entry| entry.name) {
            let message = format!("the legend lists the role {} twice", quoted(&entry.role.text));
            scope.report(
                duplicate_name(message, entry.role.span, first)
                    .help("list all its symbols after one `:`"),
            );
        } else {
            let ends = entry.symbols.iter().chain(entry.ranges.iter().map(|(_, last)| last));
            let last = ends.map(|atom| atom.span).chain(entry.others).max();
            let name = entry.role.span;
            self.listed_roles.push(ListedRole { role, name, whole: name.to(last.unwrap_or(name)) });
        }
        if let Some(others) = entry.others {
            self.others = Some(joined(scope, "`others`", self.others, (role, others)));
        }
        for atom in &entry.symbols {
            let symbol = scope.text(atom)?;
            if let Some(range) =
                SymbolRange::parse(&symbol, atom.span).filter(|_| !atom.is_quoted())
            {
                self.ranges.push((role, range));
            }
            let (key, what) = (symbol_key(&symbol), format!("the symbol {}", quoted(&symbol)));
            let earlier = self.symbols.get(&key).copied();
            self.symbols.insert(key, joined(scope, &what, earlier, (role, atom.span)));
        }
        for (first, last) in &entry.ranges {
            let (text, span) = (
                format!("{}..{}", scope.text(first)?, scope.text(last)?),
                first.span.to(last.span),
            );
            let range =
                SymbolRange::parse(&text, span).or_else(|| scope.refuse(no_range(&text, span)))?;
            self.ranges.push((role, range));
        }
        Some(())
    }

    /// The role that an entry names or, after reporting a slip, the one that it meant.
    fn role_named(&self, scope: &mut Scope<'_>, entry: &LegendEntry) -> Option<Role> {
        let named = |name: &str| {
            self.roles.all.iter().find(|role| role.1.eq_ignore_ascii_case(name)).map(|role| role.0)
        };
        let (name, names) = (&entry.role, self.roles.all.iter().map(|role| role.1));
        named(&name.text).or_else(|| {
            let everyday = advice::role_called(&name.text, names.clone());
            let fixes = everyday
                .map(|role| Fix::new(format!("write `{role}`"), false).edit(name.span, role));
            scope.report(
                Finding {
                    fixes: Vec::from_iter(fixes),
                    ..Finding::new(
                        Code::UnknownName,
                        format!("there is no role {} in this kind of puzzle", quoted(&name.text)),
                    )
                }
                .label(name.span, "unknown role")
                .help(format!("the roles are {}", listed(names.clone().map(quoted), "and")))
                .suggest(name.span, &name.text, &mut names.clone()),
            );
            named(everyday.or_else(|| Some(nearest(&name.text, names)?.word))?)
        })
    }

    /// The role that the legend lists a symbol under, by itself or else in a range.
    pub fn listed(&self, symbol: &str) -> Option<Role> {
        let in_range = || Some(self.ranges.iter().find(|(_, range)| range.contains(symbol))?.0);
        self.listed_alone(symbol).or_else(in_range)
    }

    fn listed_alone(&self, symbol: &str) -> Option<Role> {
        if self.symbols.is_empty() { None } else { Some(self.symbols.get(&symbol_key(symbol))?.0) }
    }

    /// A place in this legend's puzzle, which tells it from any other.
    pub fn place(&self) -> Span {
        self.grid
    }

    /// Whether the puzzle has a `legend`.
    pub fn is_written(&self) -> bool {
        self.span.is_some()
    }

    pub fn is_range(&self, symbol: &str) -> bool {
        self.ranges.iter().any(|(_, range)| *range.text == *symbol)
    }

    pub fn name_of(&self, role: Role) -> &'static str {
        self.roles.name_of(role)
    }

    /// A symbol's default role, if it still has it.
    pub fn default(&self, symbol: &str) -> Option<Role> {
        let role = self.roles.usual(symbol)?;
        let is_lost =
            self.lists(role) || self.others.is_some() && symbol.chars().all(char::is_alphanumeric);
        (!is_lost).then_some(role)
    }

    /// The role of a symbol that has none otherwise.
    pub fn other(&self, symbol: &str) -> Option<Role> {
        let fallback = (self.roles.is_net && !self.lists(Role::Open)).then_some(Role::Open);
        self.others.map(|(role, _)| role).or(fallback).filter(|_| symbol != " ")
    }

    pub fn lists(&self, role: Role) -> bool {
        self.entry(role).is_some()
    }

    fn entry(&self, role: Role) -> Option<&ListedRole> {
        self.listed_roles.iter().find(|entry| entry.role == role)
    }

    /// Where the legend lists the role that a symbol would have by default.
    pub fn took_default_of(&self, symbol: &str) -> Option<(Span, &'static str)> {
        let role = self.roles.usual(symbol)?;
        self.entry(role).map(|entry| (entry.name, self.name_of(role)))
    }

    /// The listed symbols and their places, in the order written.
    pub fn listed_symbols(&self) -> Vec<(Span, &str)> {
        let mut symbols: Vec<_> =
            self.symbols.iter().map(|(symbol, &(_, span))| (span, &**symbol)).collect();
        sort(&mut symbols);
        symbols
    }

    /// The symbols that have a role, but for `others`.
    pub fn symbols_of(&self, role: Role) -> Vec<&str> {
        let defaults = self.roles.all.iter().flat_map(|role| role.2).copied();
        let defaults = defaults
            .filter(|symbol| self.listed(symbol).is_none() && self.default(symbol) == Some(role));
        let listed = self.listed_symbols().into_iter().map(|(_, symbol)| symbol);
        listed.filter(|symbol| self.listed(symbol) == Some(role)).chain(defaults).collect()
    }

    /// `open (. 0), wall (#)`
    pub fn summary(&self) -> String {
        let describe = |&(role, name, _): &(Role, &str, _)| {
            let symbols: Vec<String> =
                self.symbols_of(role).into_iter().take(5).map(quoted).collect();
            (!symbols.is_empty()).then(|| format!("{name} ({})", symbols.join(" ")))
        };
        listed(self.roles.all.iter().filter_map(describe), "and")
    }
}

/// The role of something that may have been listed before, and its place.
fn joined(
    scope: &mut Scope<'_>,
    what: &str,
    earlier: Option<(Role, Span)>,
    (role, place): (Role, Span),
) -> (Role, Span) {
    let Some((other, first)) = earlier else { return (role, place) };
    let both = other.with(role).or_else(|| {
        let finding = duplicate_name(format!("{what} has two roles"), place, first);
        scope.refuse(finding.help(ONE_ROLE))
    });
    (both.unwrap_or(role), place)
}
