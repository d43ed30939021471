//! Reads a picture as a grid, in which every symbol must have a role.

mod doubts;
mod guess;
mod pasted;
#[cfg(test)]
mod tests;
mod unknown;

use std::sync::Arc;

use self::doubts::{Basis, Doubts};
use self::unknown::Unknown;
use super::legend::{Legend, meant_range, spelt};
use super::role::Role;
use super::scope::{ITEM_STEPS, Scope};
use crate::diagnostic::{Code, Finding, Fix};
use crate::picture::{Origin, Reading, Symbol};
use crate::source::Span;
use crate::words::quoted;

pub(super) type Implications<'a> = &'a dyn Fn(&str) -> Implied;

/// What the rest of a puzzle says of a symbol.
pub(super) enum Implied {
    No,
    /// A role that no legend can give, and where it comes from.
    Yes(Role, Span),
    /// A statement names the symbol, which comes before a default role and a format's own.
    Named(Role),
    /// A colour, or the way that a triangle points. It hides the symbol's default role.
    Cell(Role),
    /// A mistake elsewhere leaves it open.
    Perhaps,
}

/// What it takes to read a picture as a grid.
pub(super) struct Drawing<'a> {
    pub legend: &'a Legend,
    pub implied: Implications<'a>,
}

impl Drawing<'_> {
    pub fn read(&self, scope: &mut Scope<'_>, origin: Origin) -> Option<(Arc<Reading>, Vec<Role>)> {
        if let Some(finding) = pasted::line_maze(scope.sources, origin, self.legend) {
            return scope.refuse(finding);
        }
        let reading = scope.reading(origin)?;
        let text = scope.sources.text(origin.text.file);
        let size_line =
            || reading.ragged.first().and_then(|_| pasted::size_line(scope.sources, origin));
        let column = reading.column_of_numbers(text, &origin).filter(|_| !self.legend.roles.is_net);
        if let Some(finding) = column.or_else(size_line) {
            return scope.refuse(finding);
        }
        let symbols = reading.symbols.all();
        scope.spend(symbols.len() * ITEM_STEPS, origin.place)?;
        self.check_listed(scope, &reading)?;
        let listed = self.legend.listed_for(scope, &reading.symbols)?;
        let stated = |symbol: &Symbol| match (listed(&symbol.text), (self.implied)(&symbol.text)) {
            _ if symbol.is_label => Some(Role::Open),
            _ if origin.dialect.is_on_page && symbol.is_blank() => Some(Role::Wall),
            (Some(role), _) | (None, Implied::Named(role)) => Some(role),
            _ if let Some(role) = self.role_by_form(&reading, &symbol.text) => Some(role),
            (None, Implied::Yes(role, _) | Implied::Cell(role)) => Some(role),
            _ => None,
        };
        let role = |symbol: &Symbol| match stated(symbol) {
            Some(role) => (Some(role), Basis::Stated),
            None if let Some(role) = self.legend.default(&symbol.text) => {
                (Some(role), Basis::Default)
            }
            None => (self.legend.other(&symbol.text), Basis::Leftover),
        };
        let (roles, bases): (Vec<Option<Role>>, Vec<Basis>) = symbols.iter().map(role).unzip();
        if let Some(mut finding) = self.blanks(scope, origin, &reading, &roles) {
            // Filling the spaces in would not settle a symbol that has no role.
            finding.fixes.retain(|_| !roles.contains(&None));
            scope.spend(origin.text.range().len(), origin.place);
            return scope.refuse(finding);
        }
        reading.ragged.iter().for_each(|finding| scope.report(finding.clone()));
        let clashes: Vec<Finding> =
            symbols.iter().filter_map(|symbol| self.clash(symbol)).collect();
        let is_sound = clashes.is_empty() && reading.grid.is_some();
        clashes.into_iter().for_each(|finding| scope.report(finding));
        let is_unknown = |&index: &usize| {
            // In a ragged picture, a long symbol is most likely two cells that ran together.
            let is_cell = reading.grid.is_some() || symbols[index].text.chars().count() == 1;
            roles[index].is_none()
                && is_cell
                && matches!((self.implied)(&symbols[index].text), Implied::No)
        };
        let unknown: Vec<usize> = (0..symbols.len()).filter(is_unknown).collect();
        if !unknown.is_empty() {
            scope.spend(unknown.len() * ITEM_STEPS, origin.place)?;
            let picture = Unknown {
                legend: self.legend,
                reading: &reading,
                roles: &roles,
                bases: &bases,
                unknown: &unknown,
            };
            return scope.refuse(picture.finding(origin, scope.sources));
        }
        let roles: Vec<Role> = roles.into_iter().collect::<Option<_>>().filter(|_| is_sound)?;
        let (legend, sources) = (self.legend, scope.sources);
        let doubts =
            Doubts { legend, reading: &reading, origin, roles: &roles, bases: &bases, sources };
        // In a sweep, only the roles of `0` and `1` are cheap enough to be looked at in each run.
        let is_new = scope.cache.reviewed.insert((origin, legend.place()));
        match is_new.then(|| doubts.about_the_reading()).flatten().or_else(|| doubts.about_digits())
        {
            Some(doubt) => scope.refuse(doubt),
            None => Some((reading, roles)),
        }
    }

    /// The role that a symbol has in this form of picture, unless the legend lists it.
    fn role_by_form(&self, reading: &Reading, symbol: &str) -> Option<Role> {
        match symbol {
            " " if self.legend.roles.is_net => Some(Role::Wall),
            "@" | "O" | "T" | "W" if reading.is_moving_ai() => Some(Role::Wall),
            "." | "G" | "S" if reading.is_moving_ai() => Some(Role::Open),
            _ => None,
        }
    }

    fn blanks(
        &self,
        scope: &Scope<'_>,
        origin: Origin,
        reading: &Reading,
        roles: &[Option<Role>],
    ) -> Option<Finding> {
        let is_word_with_gap = |symbol: &str| {
            self.legend.roles.is_net && reading.grid.is_none() && symbol.contains('.')
        };
        if origin.dialect.is_on_page
            || roles.contains(&Some(Role::Wall))
            || reading.symbols.all().iter().any(|symbol| is_word_with_gap(&symbol.text))
        {
            return None;
        }
        let filler = self
            .legend
            .symbols_of(Role::Wall)
            .into_iter()
            .find(|symbol| !self.legend.is_range(symbol));
        let filler = filler.unwrap_or(if self.legend.roles.is_net { "." } else { "#" });
        let text = scope.sources.text(origin.text.file);
        if self.legend.roles.is_net {
            reading.gaps_drawn_as_blanks(text, filler)
        } else {
            reading.walls_drawn_as_blanks(text, filler)
        }
    }

    /// `wall: #@` lists one symbol, which a picture of single characters cannot hold.
    fn check_listed(&self, scope: &mut Scope<'_>, reading: &Reading) -> Option<()> {
        let listed =
            if reading.is_by_character() { self.legend.listed_symbols() } else { Vec::new() };
        let is_drawn = |character: char| {
            reading.symbols.index_of(character.encode_utf8(&mut [0; 4])).is_some()
        };
        let is_several = |symbol: &str| {
            symbol.is_ascii()
                && symbol.len() > 1
                && symbol.chars().any(is_drawn)
                && !self.legend.is_range(symbol)
        };
        let Some((span, symbol)) = listed.into_iter().find(|&(_, symbol)| is_several(symbol))
        else {
            return Some(());
        };
        let message =
            format!("{} is one symbol, but each character of this grid is a cell", quoted(symbol));
        let finding =
            Finding::new(Code::UnknownSymbol, message).label(span, "no cell can have this symbol");
        let (help, text) = match meant_range(symbol) {
            Some(range) => ("a range is written", range),
            None => {
                let spaced: Vec<String> = symbol.matches(|_| true).take(20).map(spelt).collect();
                ("the symbols of a role are separated by spaces:", spaced.join(" "))
            }
        };
        let finding = finding.help(format!("{help} {}", quoted(&text)));
        let fix = Fix::new(format!("write {}", quoted(&text)), false).edit(span, text);
        scope.refuse(if symbol.len() <= 20 { finding.fix(fix) } else { finding })
    }

    /// A piece's name that is also a symbol with a default role.
    fn clash(&self, symbol: &Symbol) -> Option<Finding> {
        let Implied::Yes(_, piece) = (self.implied)(&symbol.text) else { return None };
        self.legend.default(&symbol.text).filter(|_| self.legend.listed(&symbol.text).is_none())?;
        let message =
            format!("{} is both a piece and a symbol with a default role", quoted(&symbol.text));
        Some(
            Finding::new(Code::DuplicateName, message)
                .label(symbol.first, "is this a clue?")
                .label(piece, "the piece is put in play here")
                .help("give the piece another name, or settle it in a legend, such as `legend { wall: # }`"),
        )
    }
}
