//! How a puzzle's legend and statements change the reading of its picture.

use super::Legend;
use crate::check::role::Role;
use crate::check::scope::Scope;
use crate::check::statements::Statements;
use crate::picture::{Dialect, NumberCells, Purpose, is_bar, is_respelt};
use crate::source::{Span, lines};
use crate::syntax::ast::{Body, Kind};

impl Legend {
    /// Has the grid read as a raster. `labels` are the symbols that statements name.
    pub fn read_numbers<'a>(&mut self, mut labels: impl Iterator<Item = &'a str>) {
        let is_fraction =
            |text: &str| text.parse().is_ok_and(|it: f64| it > 0.0 && it.fract() > 0.0);
        let names_one = labels.any(is_fraction) || self.symbols.keys().any(|it| is_fraction(it));
        self.numbers = match names_one || !self.ranges.is_empty() {
            true => NumberCells::NamedMeasures,
            false => NumberCells::Measures,
        };
    }

    pub fn dialect(&self) -> Dialect {
        let lists = |test: fn(char) -> bool| {
            self.symbols.keys().any(|symbol| symbol.parse().is_ok_and(test))
        };
        let is_net = self.roles.is_net;
        let is_absent = |(role, _): (Role, Span)| role == Role::Wall;
        let gaps = self.symbols.iter().filter(|&(_, &entry)| is_absent(entry));
        Dialect {
            purpose: if is_net { Purpose::Net } else { Purpose::Board },
            has_blank_cells: self.symbols.contains_key(" "),
            has_dash_cells: self.symbols.contains_key("-"),
            has_bracket_cells: lists(|mark| matches!(mark, '[' | ']' | '(' | ')')),
            has_bar_cells: lists(is_bar),
            has_quote_cells: lists(|mark| matches!(mark, '"' | '\'' | '`')),
            has_other_walls: !is_net && self.others.is_some_and(is_absent),
            keeps_spellings: self.keeps_spellings
                || self.symbols.keys().any(|symbol| is_respelt(&symbol.replace(',', "."))),
            numbers: self.numbers,
            gap: gaps.filter_map(|(symbol, _)| symbol.parse().ok()).min(),
            ..Dialect::default()
        }
    }
}

/// Whether a statement names a number by a spelling such as `1.0`.
///
/// Looks at the words of each statement that draws nothing, so that no form can be overlooked.
pub(super) fn names_a_spelling(scope: &mut Scope<'_>, statements: &Statements<'_>) -> bool {
    let draws = |body: &Body| body.shape().is_some() || matches!(body, Body::DrawnPieces { .. });
    // The N of a cost, and the numbers of a spread's query, are no symbols.
    let is_spread = statements.head.kind == Kind::Spread;
    let may_name = |body: &Body| !(draws(body) || is_spread && matches!(body, Body::Query(_)));
    let spans = || {
        statements.pick(|body| may_name(body).then_some(body)).map(|(span, body)| {
            let amount = body.phrase().filter(|_| is_spread).and_then(|it| it.atoms.first());
            amount.map_or(span, |amount| amount.span.after().to(span.after()))
        })
    };
    let length: usize = spans().map(|span| span.range().len()).sum();
    if scope.spend(length / 8, statements.head.span).is_none() {
        return false;
    }
    let is_spelling = |word: &str| match word.strip_prefix('$') {
        Some(name) => {
            let value = scope.binding.as_ref().and_then(|binding| binding.get(name));
            value.is_some_and(|(_, value)| is_respelt(value.text()))
        }
        None => is_respelt(word),
    };
    let is_break =
        |character: char| character.is_whitespace() || ",;:/{}()\"“”".contains(character);
    let in_line = |line: &str| {
        line.split("//").take(1).flat_map(|code| code.split(is_break)).any(is_spelling)
    };
    spans().any(|span| {
        let text = scope.sources.slice(span);
        lines(text).any(|line| in_line(&text[line]))
    })
}
