//! Warns of what `others`, or a net's "any symbol is a face", took but was probably no such cell.

use super::guess::{look_alikes, looks_empty};
use crate::check::legend::{Legend, meant_range};
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::Grid;
use crate::picture::{Header, Mark, Origin, Reading, Symbol, stray_mark, whole_number};
use crate::source::{Sources, Span};
use crate::words::{counted, quoted};

/// Only so many symbols are compared with so many of the legend's.
const MOST_COMPARED: (usize, usize) = (500, 40);

/// A sound grid, and which of its symbols have a role only because they are left over.
pub(super) struct Leftovers<'a, R: 'static> {
    pub legend: &'a Legend<R>,
    pub reading: &'a Reading,
    pub origin: Origin,
    pub roles: &'a [R],
    pub is_leftover: &'a [bool],
}

impl<R: Copy + PartialEq> Leftovers<'_, R> {
    /// The likeliest sign that the picture was misread, if there is any.
    pub fn warning(&self, sources: &Sources) -> Option<Finding> {
        (self.header(sources).or_else(|| self.marks()))
            .or_else(|| self.near_miss())
            .or_else(|| self.run_together())
            .or_else(|| self.background(sources))
    }

    fn symbols(&self) -> impl Iterator<Item = (&Symbol, R)> {
        let all = self.reading.symbols.all().iter().zip(self.roles.iter().copied());
        all.zip(self.is_leftover).filter(|&(_, &is_leftover)| is_leftover).map(|(pair, _)| pair)
    }

    fn read_as(&self, symbol: &Symbol, role: R, doubt: &str) -> Finding {
        let message = format!(
            "{} is read as one {} cell, but {doubt}",
            quoted(&symbol.text),
            self.legend.name_of(role)
        );
        Finding::new(Code::StraySymbol, message).label(
            symbol.first,
            match symbol.count {
                1 => "here".into(),
                count => format!("the first of {}", counted(count, "cell")),
            },
        )
    }

    fn header(&self, sources: &Sources) -> Option<Finding> {
        let is_meant = |(index, symbol): (usize, &Symbol)| {
            !self.is_leftover[index] && &*symbol.text != " " && whole_number(&symbol.text).is_none()
        };
        let is_suspect = self.origin.dialect.is_file
            && (self.reading.has_row_numbers() || self.reading.starts_with_heading(self.origin));
        if !is_suspect || self.reading.first_row().any(is_meant) {
            return None;
        }
        let header = Header::find(sources.text(self.origin.text.file), self.origin, self.reading)?;
        let finding = Finding::new(
            Code::LooksLikeSheet,
            "this looks like a header, but it is read as a row of cells",
        );
        Some(header.explain(finding.label(header.line, "unlike the other rows"), self.origin))
    }

    fn marks(&self) -> Option<Finding> {
        // Walls are drawn with bars and brackets, but not around other symbols.
        let is_wall = |symbol: &Symbol, mark| {
            self.origin.dialect.has_other_walls
                && mark != Mark::Quote
                && !self.is_every_other_word(symbol)
                && !symbol.text.contains(char::is_alphanumeric)
        };
        let (symbol, role, mark) = self.symbols().find_map(|(symbol, role)| {
            Some((symbol, role, stray_mark(&symbol.text).filter(|&mark| !is_wall(symbol, mark))?))
        })?;
        let finding = self.read_as(symbol, role, "looks like part of a list or a table");
        Some(finding.help(format!("{}; if it is a cell, list it in the legend", mark.advice())))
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
            } else if let Some((symbol, other)) =
                others.find(|(symbol, _)| is_near(&symbol.text, known, is_missed))
            {
                let name = self.legend.name_of(role);
                let finding = self.read_as(symbol, other, &format!("looks like {}", quoted(known)));
                let finding = finding.help(format!(
                    "spell the two alike, or list {} in the legend",
                    quoted(&symbol.text)
                ));
                return Some(span.into_iter().fold(finding, |finding, span| {
                    finding.label(span, format!("this is listed as `{name}`"))
                }));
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
        let mut symbols = self.symbols().take(MOST_COMPARED.0);
        let (symbol, role) = symbols
            .find(|(symbol, _)| symbol.text.chars().count() > 1 && is_several(&symbol.text))?;
        let help = "give each cell a word, a field or an item of its own; if it is one cell, list it in the legend";
        Some(self.read_as(symbol, role, "looks like several").help(help))
    }

    /// A net without an outside, around which one symbol stands.
    fn background(&self, sources: &Sources) -> Option<Finding> {
        let (grid, absent) = (self.reading.grid.as_ref()?, self.legend.roles.absent);
        let (size, symbols) = (grid.size(), self.reading.symbols.all());
        if self.legend.roles.fallback.is_none()
            || self.roles.contains(&absent)
            || size.rows.min(size.columns) < 2
        {
            return None;
        }
        let cells = size.volume();
        let corners = [0, size.columns - 1, cells - size.columns, cells - 1]
            .map(|at| grid.values()[at] as usize);
        let fills = |&index: &usize| {
            let count = symbols[index].count;
            self.is_leftover[index] && count >= 3 && 5 * count >= cells && cells - count >= 5
        };
        let likelihood = |&index: &usize| {
            let (symbol, at_corners) =
                (&symbols[index], corners.iter().filter(|&&corner| corner == index).count());
            (at_corners, looks_empty(&symbol.text), symbol.count)
        };
        let symbol = &symbols[corners.into_iter().filter(fills).max_by_key(likelihood)?];
        let addition =
            self.legend.adding(&[(&symbol.text, absent)], &self.reading.symbols, sources);
        let message = format!(
            "every cell of this net is a face, even the {} around it",
            quoted(&symbol.text)
        );
        Some(
            Finding::new(Code::FilledBackground, message)
                .label(symbol.first, format!("the first of {}", counted(symbol.count, "such face")))
                .help(format!("if it is the background, say so: `{}`", addition.text))
                .fix(addition.fix),
        )
    }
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
