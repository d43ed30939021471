//! What checking one run needs at hand, and how it reads the atoms of the syntax tree.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::cache::{BUDGET, Cache};
use super::definitions::Definitions;
use super::files::Files;

use super::number::{backwards_range, mixed_times, parse_decimal, parse_number};
use super::sweep::Binding;
use super::values::Value;
use crate::diagnostic::{Code, Finding, Findings};
use crate::geometry::{MAX_CELLS, Size};
use crate::model::Decimal;
use crate::picture::too_many_cells;
use crate::source::{Sources, Span};
use crate::syntax::ast::{self, Atom};
use crate::words::quoted;

/// The steps for one statement, symbol, piece or message in one run.
pub(super) const ITEM_STEPS: usize = 15;
/// So many cells of a grid are visited in one step of the budget.
pub(super) const CELLS_IN_A_STEP: usize = 16;

/// Parameters by name.
pub(super) type ValuesByName = FxHashMap<Box<str>, Value>;

/// A method that gives `None` has reported why, or knows that an earlier one did.
pub(super) struct Scope<'a> {
    pub sources: &'a Sources,
    pub files: &'a Files,
    pub definitions: &'a Definitions,
    pub cache: &'a mut Cache,
    pub binding: Option<Binding>,
    /// The parameters whose values have been asked for, so that a cache knows what it depends on.
    pub parameters_read: ValuesByName,
    findings: &'a mut Findings,
    /// While this is some, findings are gathered here and not reported.
    held: Option<Vec<Finding>>,
}

impl<'a> Scope<'a> {
    pub fn new(
        sources: &'a Sources,
        files: &'a Files,
        definitions: &'a Definitions,
        cache: &'a mut Cache,
        findings: &'a mut Findings,
    ) -> Self {
        Self {
            sources,
            files,
            definitions,
            cache,
            binding: None,
            parameters_read: ValuesByName::default(),
            findings,
            held: None,
        }
    }

    /// Adds a finding, with the values of the parameters that its labels cover.
    pub fn report(&mut self, mut finding: Finding) {
        self.cache.steps_left = self.cache.steps_left.saturating_sub(4 * ITEM_STEPS);
        if let Some(held) = &mut self.held {
            return held.push(finding);
        }
        let texts = finding.labels.iter().map(|&(span, _)| self.sources.slice(span));
        if let Some(values) = self.binding.as_ref().and_then(|binding| binding.describe(texts)) {
            finding.message += &format!(", when {values}");
        }
        self.findings.add(finding);
    }

    /// Reports a finding in place of a value.
    pub fn refuse<T>(&mut self, finding: Finding) -> Option<T> {
        self.report(finding);
        None
    }

    /// Does some checking, and gives what it finds instead of reporting it.
    pub fn holding<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, Vec<Finding>) {
        let outer = self.held.replace(Vec::new());
        let result = check(self);
        (result, std::mem::replace(&mut self.held, outer).unwrap_or_default())
    }

    /// Takes steps from the budget, which keeps runs times pieces times cells from adding up.
    pub fn spend(&mut self, steps: usize, place: Span) -> Option<()> {
        self.cache.steps_left = self.cache.steps_left.saturating_sub(steps);
        if self.cache.steps_left == 0 && !self.findings.has_errors() {
            let message = format!("checking this spec takes more than the limit of {BUDGET} steps");
            self.findings.add(
                Finding::new(Code::LimitExceeded, message)
                    .label(place, "the limit was reached here")
                    .help("each run of a sweep is checked with all its statements and pieces, so use fewer of either"),
            );
        }
        (self.cache.steps_left > 0 && !self.findings.is_full()).then_some(())
    }

    /// An atom's text, or its parameter's value in this run.
    pub fn text(&mut self, atom: &Atom) -> Option<Box<str>> {
        self.value(atom).map(Value::into_text)
    }

    /// What an atom stands for in this run.
    pub fn value(&mut self, atom: &Atom) -> Option<Value> {
        if !atom.is_parameter() {
            return Some(Value::Word(atom.text.clone()));
        }
        let binding = self.binding.as_ref().filter(|binding| binding.puzzle.contains(atom.span));
        if let Some((definition, value)) = binding.and_then(|binding| binding.get(&atom.text)) {
            self.cache.index.link(atom.span, definition);
            self.parameters_read.insert(atom.text.clone(), value.clone().into_owned());
            return Some(value.into_owned());
        }
        if binding.is_some_and(Binding::is_broken) {
            return None;
        }
        let name =
            atom.span.file.span((atom.span.start() + 1).min(atom.span.end())..atom.span.end());
        let finding = Finding::new(
            Code::UnknownName,
            format!("there is no parameter {}", quoted(&atom.text)),
        )
        .label(atom.span, "unknown parameter")
        .help(format!("a puzzle declares one before its brace: `for {} in 1..5`", atom.text))
        .suggest(name, &atom.text, &mut binding.into_iter().flat_map(Binding::names));
        self.refuse(finding)
    }

    pub fn number(&mut self, atom: &Atom) -> Option<u64> {
        let text = self.text(atom)?;
        parse_number(&text, atom.span).map_err(|finding| self.report(*finding)).ok()
    }

    /// A number that may have a fraction.
    pub fn decimal(&mut self, atom: &Atom) -> Option<Decimal> {
        let text = self.text(atom)?;
        parse_decimal(&text, atom.span).map_err(|finding| self.report(*finding)).ok()
    }

    /// A number that must be at least 1.
    pub fn positive(&mut self, atom: &Atom, what: &str, help: &str) -> Option<u64> {
        match self.number(atom)? {
            0 => self.refuse(
                Finding::new(Code::BadNumber, format!("{what} cannot be 0"))
                    .label(atom.span, "expected 1 or more")
                    .help(help),
            ),
            number => Some(number),
        }
    }

    /// The numbers from the first to the last, of which there is at least one.
    pub fn interval(&mut self, interval: &ast::Interval) -> Option<RangeInclusive<u64>> {
        let first = self.number(&interval.first);
        let last = interval.last.as_ref().map_or(first, |last| self.number(last));
        match (first?, last?) {
            (first, last) if first > last => {
                self.refuse(backwards_range(interval.span(), first, last))
            }
            (first, last) => Some(first..=last),
        }
    }

    /// The name of a piece. That of a box is its size without spaces, such as `2x3`.
    pub fn piece_name(&mut self, name: &ast::PieceName) -> Option<Box<str>> {
        match name {
            ast::PieceName::Word(atom) => Some(match self.value(atom)? {
                Value::Size { extents, .. } => extents.join("x").into(),
                other => other.into_text(),
            }),
            ast::PieceName::Size(size) => {
                let extents = self.each(&size.extents, Self::number)?;
                Some(extents.iter().map(u64::to_string).collect::<Vec<_>>().join("x").into())
            }
        }
    }

    /// The N of `list N`, if it is written.
    pub fn list_limit(&mut self, limit: Option<&Atom>) -> Option<Option<u64>> {
        let help = "`list` alone prints them all, and `count` prints none";
        limit.map_or(Some(None), |limit| {
            self.positive(limit, "the length of a list", help).map(Some)
        })
    }

    /// Rows, columns and layers, each at least 1, but of any size.
    pub fn extents(&mut self, size: &ast::Size) -> Option<[u64; 3]> {
        let help = "a size is `ROWS x COLUMNS`, or `ROWS x COLUMNS x LAYERS`";
        if let Some(finding) = mixed_times(size, self.sources) {
            return self.refuse(finding);
        }
        let parts: Vec<Atom> = match &size.extents[..] {
            [whole] => match self.value(whole)? {
                Value::Size { extents, .. } if matches!(extents.len(), 2 | 3) => {
                    let part = |text: Box<str>| Atom::bare(whole.span, &text);
                    extents.into_iter().map(part).collect()
                }
                other => {
                    let message = format!("{} is not a size", quoted(other.text()));
                    let finding = Finding::new(Code::BadNumber, message);
                    return self.refuse(finding.label(whole.span, "expected a size").help(help));
                }
            },
            parts => parts.to_vec(),
        };
        let extents = self.each(&parts, |scope, part| scope.positive(part, "a size", help))?;
        Some([extents[0], extents[1], extents.get(2).copied().unwrap_or(1)])
    }

    /// A size within the limit for a shape.
    pub fn size(&mut self, size: &ast::Size) -> Option<Size> {
        let extents = self.extents(size)?;
        let cells: num_bigint::BigUint = extents.into_iter().product();
        if cells > MAX_CELLS.into() {
            return self.refuse(too_many_cells(size.span, cells));
        }
        let [rows, columns, layers] = extents.map(|extent| extent as usize);
        Some(Size::new(rows, columns, layers))
    }

    /// Checks every item, even after one has failed, and gives the results if none did.
    pub fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut check: impl FnMut(&mut Self, I) -> Option<T>,
    ) -> Option<Vec<T>> {
        let (mut results, mut is_sound) = (Vec::new(), true);
        for item in items {
            match check(self, item) {
                Some(result) => results.push(result),
                None => is_sound = false,
            }
        }
        is_sound.then_some(results)
    }
}
