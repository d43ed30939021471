//! What checking one run needs at hand, and how it reads the atoms of the syntax tree.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::files::Files;
use super::index::Index;
use super::library::Library;
use super::picture::{Reading, Source, too_many_cells};
use super::sweep::Binding;
use super::{shape, tile};
use crate::diagnostic::{Code, Finding, Findings};
use crate::geometry::{MAX_CELLS, Size};
use crate::source::{Sources, Span};
use crate::syntax::ast::{self, Atom, Form};
use crate::words::quoted;

/// The largest number that may be written, other than in `expect`.
pub(super) const LARGEST_NUMBER: u64 = 1_000_000_000_000_000_000;

/// Checking may take so many steps, and a few more for each byte. A step is about one cell's work.
const BUDGET: usize = 150_000_000;
const BUDGET_PER_BYTE: usize = 4;
/// The steps for one statement, symbol, piece or message in one run.
pub(super) const ITEM_STEPS: usize = 15;

/// Parameters by name.
pub(super) type Values = FxHashMap<Box<str>, Box<str>>;

/// What is worked out once, however many runs need it.
#[derive(Debug, Default)]
pub(super) struct Cache {
    pub index: Index,
    pub readings: FxHashMap<Source, Arc<Reading>>,
    pub forms: FxHashMap<Source, Option<shape::Form>>,
    pub surfaces: FxHashMap<Source, Result<usize, crate::geometry::solid::Flaw>>,
    pub tile: tile::Cache,
    steps_left: usize,
}

impl Cache {
    pub fn with_budget_for(sources: &Sources) -> Self {
        Self { steps_left: BUDGET + BUDGET_PER_BYTE * sources.total_bytes(), ..Self::default() }
    }

    pub fn lift_budget(&mut self) {
        self.steps_left = usize::MAX;
    }
}

/// A method that gives `None` has reported why, or knows that an earlier one did.
pub(super) struct Scope<'a> {
    pub sources: &'a Sources,
    pub files: &'a Files,
    pub library: &'a Library,
    pub cache: &'a mut Cache,
    pub binding: Option<Binding>,
    /// The parameters whose values have been asked for, so that a cache knows what it depends on.
    pub parameters_read: Values,
    findings: &'a mut Findings,
    /// While this is some, findings are gathered here and not reported.
    held: Option<Vec<Finding>>,
}

impl<'a> Scope<'a> {
    pub fn new(
        sources: &'a Sources,
        files: &'a Files,
        library: &'a Library,
        cache: &'a mut Cache,
        findings: &'a mut Findings,
    ) -> Self {
        Self {
            sources,
            files,
            library,
            cache,
            binding: None,
            parameters_read: Values::default(),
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
        if atom.form != Form::Parameter {
            return Some(atom.text.clone());
        }
        let binding = self.binding.as_ref().filter(|binding| binding.puzzle.contains(atom.span));
        if let Some((definition, value)) = binding.and_then(|binding| binding.get(&atom.text)) {
            self.cache.index.link(atom.span, definition);
            self.parameters_read.insert(atom.text.clone(), value.into());
            return Some(value.into());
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
        .suggest(name, &atom.text, binding.into_iter().flat_map(Binding::names));
        self.refuse(finding)
    }

    pub fn number(&mut self, atom: &Atom) -> Option<u64> {
        let text = self.text(atom)?;
        parse_number(&text, atom.span).map_err(|finding| self.report(*finding)).ok()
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
        let parts: Vec<Atom> = match &size.extents[..] {
            [whole] => {
                let text = self.text(whole)?;
                let part =
                    |text: &str| Atom { span: whole.span, text: text.into(), form: Form::Bare };
                let parts: Vec<Atom> = text.split(" x ").map(part).collect();
                if !matches!(parts.len(), 2 | 3) {
                    let finding =
                        Finding::new(Code::BadNumber, format!("{} is not a size", quoted(&text)));
                    return self.refuse(finding.label(whole.span, "expected a size").help(help));
                }
                parts
            }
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
        let results: Vec<Option<T>> = items.into_iter().map(|item| check(self, item)).collect();
        results.into_iter().collect()
    }
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn parse_number(text: &str, span: Span) -> Result<u64, Box<Finding>> {
    match text.parse() {
        _ if !is_number(text) => {
            let help = if text.contains('-') {
                "a range is written `1..5`, and no number is negative"
            } else {
                "only a whole number can stand here"
            };
            Err(Finding::new(Code::BadNumber, format!("{} is not a number", quoted(text)))
                .label(span, "expected a number")
                .help(help)
                .into())
        }
        Ok(number) if number <= LARGEST_NUMBER => Ok(number),
        _ => {
            let message =
                format!("{} is larger than the limit for a number, {LARGEST_NUMBER}", quoted(text));
            Err(Finding::new(Code::LimitExceeded, message)
                .label(span, "too large")
                .help("only `expect` takes numbers of any size")
                .into())
        }
    }
}

pub(super) fn backwards_range(span: Span, first: u64, last: u64) -> Finding {
    Finding::new(Code::BadNumber, format!("the range {first}..{last} runs backwards"))
        .label(span, "this holds no number")
        .help(format!("write the smaller number first: `{last}..{first}`"))
}

/// A second thing with a name that a first already has.
pub(super) fn duplicate_name(message: String, second: Span, first: Span) -> Finding {
    Finding::new(Code::DuplicateName, message)
        .label(second, "again here")
        .label(first, "first here")
}
