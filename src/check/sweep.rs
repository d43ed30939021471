//! The values of a puzzle's parameters, and which of them each run takes.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::names::duplicate_name;

use super::values::{IndexedList, Sets, Value, ValueList, check_runs, expand};
use crate::diagnostic::{Finding, Findings};
use crate::source::{Sources, Span};
use crate::syntax;
use crate::syntax::ast::{self, Values};
use crate::words::{listed, printable, quoted};

/// The texts of a parameter's values are kept so many at a time.
const KEPT_TOGETHER: usize = 1024;

/// Other values for each parameter of this name.
pub(super) struct Override {
    pub name: Box<str>,
    pub values: Vec<Values>,
}

impl Override {
    /// Adds the values to the sources, so that a finding can point into them.
    pub(super) fn parse(
        name: &str,
        values: &str,
        sources: &mut Sources,
        findings: &mut Findings,
    ) -> Option<Self> {
        let file = sources.add(format!("--set {name}"), values.into());
        let values =
            syntax::parse_values(values, file).map_err(|finding| findings.add(*finding)).ok()?;
        Some(Self { name: syntax::normalized(name.trim()), values })
    }
}

/// All the parameters of one puzzle. The last varies fastest.
#[derive(Debug, Default)]
pub(super) struct Sweep {
    parameters: Vec<Parameter>,
    by_name: FxHashMap<Box<str>, usize>,
    pub runs: usize,
    /// The number of runs that the spec itself has, which its expectations are for.
    pub written_runs: usize,
}

#[derive(Debug)]
struct Parameter {
    name: ast::Atom,
    values: ValueList,
    /// The texts that have been lent for as long as the sweep lives.
    kept: Vec<OnceLock<Vec<Box<str>>>>,
    /// How many runs in a row share a value.
    stride: usize,
    /// If the values are overridden, the spec's own.
    written: Option<IndexedList>,
    written_count: usize,
}

impl Sweep {
    /// The sweep of a puzzle, unless it has more than `most_runs` or another mistake.
    pub fn new(
        head: &ast::Head,
        overrides: &[Override],
        sets: &Sets,
        most_runs: usize,
    ) -> Result<Self, Box<Finding>> {
        let mut sweep = Self { runs: 1, written_runs: 1, ..Self::default() };
        for ast::Sweep { name, values } in &head.sweeps {
            if let Some(first) = sweep.by_name.insert(name.text.clone(), sweep.parameters.len()) {
                let message = format!("the parameter {} is declared twice", quoted(&name.text));
                return Err(duplicate_name(message, name.span, sweep.parameters[first].name.span)
                    .help("give one another name")
                    .into());
            }
            let mut values = expand(values, sets, name.span, sweep.written_runs, most_runs)?;
            let (written_count, mut written) = (values.len(), None);
            if let Some(other) = overrides.iter().rfind(|other| other.name == name.text) {
                let others = expand(&other.values, sets, name.span, sweep.runs, most_runs)?;
                let own = IndexedList::new(std::mem::replace(&mut values, others));
                // A name among the spec's own values stands for the same piece as it does there.
                for value in values.listed_mut().filter(|value| matches!(value, Value::Word(_))) {
                    if let Some(position) = own.position(value.text()) {
                        *value = own.list.get(position).into_owned();
                    }
                }
                written = Some(own);
            }
            check_runs(values.len() as u128, name.span, sweep.runs, most_runs)?;
            (sweep.runs, sweep.written_runs) =
                (sweep.runs * values.len(), sweep.written_runs * written_count);
            sweep.parameters.push(Parameter {
                name: name.clone(),
                kept: vec![OnceLock::new(); values.len().div_ceil(KEPT_TOGETHER)],
                values,
                stride: 0,
                written,
                written_count,
            });
        }
        check_runs(1, head.span, sweep.runs, most_runs)?;
        let mut stride = sweep.runs;
        for parameter in &mut sweep.parameters {
            stride /= parameter.values.len();
            parameter.stride = stride;
        }
        Ok(sweep)
    }

    pub fn is_overridden(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.written.is_some())
    }

    /// Each parameter's name and its value in a run.
    pub fn values(&self, run: usize) -> impl Iterator<Item = (&str, String)> {
        self.parameters.iter().map(move |it| (&*it.name.text, it.value(run).text().into()))
    }

    /// The same, but the sweep keeps each value that was asked for.
    pub fn kept_values(&self, run: usize) -> impl Iterator<Item = (&str, &str)> {
        self.parameters.iter().map(move |parameter| {
            let (position, values) = (parameter.position(run), &parameter.values);
            let kept = parameter.kept[position / KEPT_TOGETHER].get_or_init(|| {
                let later = position - position % KEPT_TOGETHER..values.len();
                later.take(KEPT_TOGETHER).map(|at| values.get(at).text().into()).collect()
            });
            (&*parameter.name.text, &*kept[position % KEPT_TOGETHER])
        })
    }

    pub fn len(&self) -> usize {
        self.parameters.len()
    }
}

impl Parameter {
    fn position(&self, run: usize) -> usize {
        run / self.stride % self.values.len()
    }

    fn value(&self, run: usize) -> Cow<'_, Value> {
        self.values.get(self.position(run))
    }
}

/// The values of one run.
#[derive(Clone)]
pub(super) struct Binding {
    pub sweep: Arc<Sweep>,
    pub run: usize,
    /// The puzzle, outside of which its parameters mean nothing.
    pub puzzle: Span,
}

impl Binding {
    /// Where a parameter is declared, and its value.
    pub fn get(&self, name: &str) -> Option<(Span, Cow<'_, Value>)> {
        let parameter = &self.sweep.parameters[*self.sweep.by_name.get(name)?];
        Some((parameter.name.span, parameter.value(self.run)))
    }

    /// Whether the sweep had a mistake, which leaves it without parameters or runs.
    pub fn is_broken(&self) -> bool {
        self.sweep.runs == 0
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sweep.values(self.run).map(|(name, _)| name)
    }

    /// Which of the spec's own runs this is, if it is one of them.
    pub fn written_run(&self) -> Option<usize> {
        self.sweep.parameters.iter().try_fold(0, |run, parameter| {
            let position = match &parameter.written {
                Some(written) => written.position(parameter.value(self.run).text())?,
                None => parameter.position(self.run),
            };
            Some(run * parameter.written_count + position)
        })
    }

    /// `n = 0`, for the parameters that some short texts mention.
    pub fn describe<'a>(&self, texts: impl Iterator<Item = &'a str>) -> Option<String> {
        let mut values: Vec<String> = Vec::new();
        for after in texts.filter(|text| text.len() < 500).flat_map(|text| text.split('$').skip(1))
        {
            let word = crate::syntax::keyword::first_word(after);
            for name in [word, word.trim_end_matches(['x', 'X'])] {
                let value = self
                    .get(name)
                    .map(|(_, value)| format!("{name} = {}", printable(value.text())));
                values.extend(value.filter(|value| !values.contains(value)));
            }
        }
        (!values.is_empty()).then(|| listed(values, "and"))
    }
}
