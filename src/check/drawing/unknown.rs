//! One error for all the symbols of a grid that have no role, with each legend that is likely.

use super::doubts::Basis;
use super::guess::look_alikes;
use crate::check::legend::Legend;
use crate::check::role::Role;
use crate::diagnostic::{Code, Finding, Fix};
use crate::picture::{Origin, Reading, Symbol, stray_mark};
use crate::source::Sources;
use crate::words::{counted, listed, quoted};

const MOST_SHOWN: usize = 6;
/// With more symbols than this, no legend is guessed.
const MOST_GUESSED: usize = 5000;

/// A picture, with the roles that its symbols have so far.
pub(super) struct Unknown<'a> {
    pub legend: &'a Legend,
    pub reading: &'a Reading,
    pub roles: &'a [Option<Role>],
    pub bases: &'a [Basis],
    /// The index of each symbol that needs a role.
    pub unknown: &'a [usize],
}

impl<'a> Unknown<'a> {
    pub(super) fn symbols(&self) -> impl Iterator<Item = &'a Symbol> + Clone + use<'a> {
        let all = self.reading.symbols.all();
        self.unknown.iter().map(move |&index| &all[index])
    }

    pub fn finding(&self, origin: Origin, sources: &Sources) -> Finding {
        let (finding, is_by_word) = (self.complaint(), !self.reading.is_by_character());
        let columns = self.reading.grid.as_ref().map(|grid| grid.size().columns);
        let mark = self.symbols().take(MOST_SHOWN).find_map(|symbol| stray_mark(&symbol.text));
        if let Some(mark) = mark.filter(|_| is_by_word) {
            let help = "if these symbols are cells, list them in the legend";
            return finding.help(format!("{}; {help}", mark.advice()));
        } else if self.reading.is_by_quoted_word() && self.symbols().any(Symbol::is_blank) {
            // A legend that lists the space would make each character a cell, the quotes too.
            return finding
                .help("put a symbol between each pair of quotes, such as `#` for a wall");
        } else if self.unknown.len() > MOST_GUESSED {
            return finding
                .help("in a legend, `others` stands for all the symbols that have no role");
        }
        let mut finding = finding.help(self.advice());
        // Until the rows are even, it is not known which symbols there are. Nor is it if each whole
        // row became one symbol, as one stray comma makes it.
        if origin.dialect.is_sheet && columns == Some(1) {
            let fix = Fix::choice("name the file `.txt`: in a sheet, each line is one field");
            return finding.reading("each character is a cell", fix);
        } else if columns.is_none_or(|columns| is_by_word && columns == 1) {
            return finding;
        } else if let Some(fix) = self.costs(sources) {
            return finding.reading("the numbers are the costs of moves", fix);
        }
        let guesses = self.guesses();
        for guess in &guesses {
            let differs = |(at, it): &(usize, &(&str, Role))| {
                guesses.iter().any(|other| other[*at].1 != it.1)
            };
            let meaning = match guess.iter().enumerate().rfind(differs) {
                Some((_, &(" ", role))) => {
                    format!("empty fields are {} cells", self.legend.name_of(role))
                }
                Some((_, &(text, role))) => {
                    format!("{} stands for {} cells", quoted(text), self.legend.name_of(role))
                }
                None => "they mean what they look like".into(),
            };
            finding =
                finding.reading(meaning, self.legend.adding(guess, &self.reading.symbols, sources));
        }
        finding
    }

    fn complaint(&self) -> Finding {
        let shown = self.symbols().take(MOST_SHOWN);
        let name =
            |it: &Symbol| if it.is_blank() { "the empty field".into() } else { quoted(&it.text) };
        let more = self.unknown.len().checked_sub(MOST_SHOWN).filter(|&more| more > 0);
        let names =
            listed(shown.clone().map(name).chain(more.map(|it| format!("{it} more"))), "and");
        let message = match self.unknown.len() {
            1 if self.symbols().all(Symbol::is_blank) => "this field is empty".into(),
            1 => format!("the symbol {names} has no role"),
            _ => format!("the symbols {names} have no role"),
        };
        let mut finding = Finding::new(Code::UnknownSymbol, message);
        for symbol in shown.clone() {
            let label = match symbol.count {
                1 if symbol.is_blank() => "no symbol here".into(),
                1 => "unknown symbol".into(),
                count => format!("the first of {}", counted(count, "cell")),
            };
            finding = finding.label(symbol.first, label);
        }
        match shown.clone().find_map(|symbol| self.legend.took_default_of(&symbol.text)) {
            Some((span, role)) => {
                finding.label(span, format!("listing `{role}` takes its default symbols away"))
            }
            None => finding,
        }
    }

    fn advice(&self) -> String {
        let alike = self.symbols().take(1).flat_map(|symbol| look_alikes(&symbol.text));
        let alike =
            listed(alike.filter(|it| self.legend.default(it).is_some()).map(|it| quoted(it)), "or");
        let start = match self.unknown.len() {
            1 if self.symbols().all(Symbol::is_blank) => {
                "fill it in, or give empty fields a role".into()
            }
            1 if !alike.is_empty() => format!("did you mean {alike}? If not, give it a role"),
            1 => "give it a role".into(),
            _ => String::from("give them roles"),
        };
        let lacks_target = self.legend.roles.has(Role::Target) && !self.legend.lists(Role::Target);
        let more = if lacks_target { ", and there is `target`" } else { "" };
        format!("{start} in a legend; so far, the roles are {}{more}", self.legend.summary())
    }

    /// On a map of many numbers, a legend for some would leave `1` a wall and `2` a candidate.
    fn costs(&self, sources: &Sources) -> Option<Fix> {
        let is_cost = |symbol: &Symbol| symbol.text.parse::<f64>().is_ok_and(|cost| cost > 0.0);
        let grid = self.legend.place();
        let has_costs =
            self.reading.symbols.index_of("1").is_some_and(|one| self.bases[one] == Basis::Stated);
        let is_likely = self.legend.roles.has(Role::Target) && !has_costs && self.unknown.len() > 1;
        (is_likely && self.symbols().all(is_cost)).then(|| {
            let text = format!("cost labels{}", sources.separator(grid));
            Fix::choice("add `cost labels`").edit(grid.before(), text)
        })
    }
}
