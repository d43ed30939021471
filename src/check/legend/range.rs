//! A range of symbols in a legend: `1..3` or `a..z`.

use super::{Legend, ONE_ROLE};
use crate::check::names::duplicate_name;
use crate::check::role::Role;
use crate::check::scope::Scope;
use crate::diagnostic::{Code, Finding, Fix};
use crate::picture::Symbols;
use crate::source::Span;
use crate::words::quoted;

#[derive(Clone, Debug)]
pub(super) struct SymbolRange {
    /// As a symbol of this spelling would be written.
    pub text: Box<str>,
    pub span: Span,
    kind: Alphabet,
    first: i64,
    last: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Alphabet {
    Number,
    LowerCase,
    OtherLetter,
}

/// What kind of range a symbol can be in, and its place there.
fn rank(symbol: &str) -> Option<(Alphabet, i64)> {
    if let Ok(number) = symbol.parse() {
        return Some((Alphabet::Number, number));
    }
    let letter = symbol.parse().ok().filter(|letter: &char| letter.is_alphabetic())?;
    let kind = if letter.is_lowercase() { Alphabet::LowerCase } else { Alphabet::OtherLetter };
    Some((kind, u32::from(letter).into()))
}

impl SymbolRange {
    pub fn parse(text: &str, span: Span) -> Option<Self> {
        let (first, last) = text.split_once("..")?;
        let ((kind, first), (other, last)) = (rank(first)?, rank(last)?);
        (kind == other).then(|| Self { text: text.into(), span, kind, first, last })
    }

    pub fn contains(&self, symbol: &str) -> bool {
        let is_between = |number: f64| (self.first as f64..=self.last as f64).contains(&number);
        match rank(symbol) {
            Some((kind, at)) => kind == self.kind && (self.first..=self.last).contains(&at),
            None => self.kind == Alphabet::Number && symbol.parse().is_ok_and(is_between),
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.kind == other.kind && self.first.max(other.first) <= self.last.min(other.last)
    }

    pub fn runs_backwards(&self) -> Option<Finding> {
        let (first, last) = self.text.split_once("..").filter(|_| self.first > self.last)?;
        let turned = format!("{last}..{first}");
        Some(
            Finding::new(
                Code::BadNumber,
                format!("the range {} runs backwards", quoted(&self.text)),
            )
            .label(self.span, "this holds no symbol")
            .help(format!("write {}", quoted(&turned)))
            .fix(Fix::new("turn it round", false).edit(self.span, turned)),
        )
    }
}

impl Legend {
    /// The role that each symbol is listed under, without the ranges that are just a symbol of this
    /// picture. There is none if a range has a mistake.
    pub fn listed_for(
        &self,
        scope: &mut Scope<'_>,
        drawn: &Symbols,
    ) -> Option<impl Fn(&str) -> Option<Role> + use<'_>> {
        let is_range = |(_, range): &&(Role, SymbolRange)| drawn.index_of(&range.text).is_none();
        let ranges: Vec<_> = self.ranges.iter().filter(is_range).collect();
        for (index, (role, range)) in ranges.iter().enumerate() {
            scope.spend(index + drawn.all().len(), range.span)?;
            let clashes = |(other, first): &&&(Role, SymbolRange)| {
                other.with(*role).is_none() && first.overlaps(range)
            };
            if let Some(finding) = range.runs_backwards() {
                return scope.refuse(finding);
            } else if let Some((_, first)) = ranges[..index].iter().find(clashes) {
                let message = format!(
                    "{} and {} share symbols, but not their role",
                    quoted(&first.text),
                    quoted(&range.text)
                );
                return scope
                    .refuse(duplicate_name(message, range.span, first.span).help(ONE_ROLE));
            }
        }
        Some(move |symbol: &str| {
            let roles = ranges.iter().filter(|(_, range)| range.contains(symbol)).map(|it| it.0);
            let in_range = || roles.reduce(|one, other| one.with(other).unwrap_or(one));
            self.listed_alone(symbol).or_else(in_range)
        })
    }
}

/// For a range with a parameter, which cannot be a symbol instead.
pub(super) fn no_range(text: &str, span: Span) -> Finding {
    Finding::new(Code::BadNumber, format!("{} is not a range of symbols", quoted(text)))
        .label(span, "these ends do not go together")
        .help("a range is between two numbers or two letters: `1..3`, `a..z`")
}

/// The range that a symbol such as `1-3` or `a...z` was probably meant as.
pub(in crate::check) fn meant_range(symbol: &str) -> Option<String> {
    let (first, last) =
        ["...", "..=", "-", "–", "…"].iter().find_map(|mark| symbol.split_once(mark))?;
    let range = SymbolRange::parse(&format!("{first}..{last}"), Span::default())?;
    (range.first < range.last).then(|| range.text.into())
}
