use std::fmt;
use std::time::Duration;

use super::id::QueryId;
use super::{MethodWork, Query};
use crate::check::Expected;
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::model::{self, Decimal, Outcome, Stop};
use crate::record;
use crate::report::reason::{Explanation, Place, explain};
use crate::report::records;
use crate::solve::sorting::inserted;
use crate::source::{FileId, Span};
use crate::words::quoted;

/// What a query gave.
#[derive(Clone, Debug)]
pub struct Answer {
    value: Result<Value, Stop>,
    record: record::Answer,
    pub(super) explanation: Option<Explanation>,
    /// What a `distinct` query that found tilings divided by.
    pub(super) symmetries: Option<model::tile::Symmetries>,
    diagnostics: Vec<Diagnostic>,
    pub(super) methods: Vec<MethodWork>,
    pub(super) origin: QueryId,
}

/// The proven value of a query.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A count or an optimum.
    Number(Number),
    /// The label of a square, or several, sorted and joined by ` or `.
    Label(String),
    /// There is a solution.
    Some,
    /// There is no solution.
    None,
}

/// An exact number of any size. It has a fraction only where the puzzle's own numbers do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub(super) Decimal);

impl Answer {
    /// The value, or why the query was stopped before it had one.
    pub fn value(&self) -> Result<&Value, Stop> {
        self.value.as_ref().map_err(|&stop| stop)
    }

    /// Whether the query's `expect` held, if it has one and was not stopped.
    pub fn met(&self) -> Option<bool> {
        self.record.met
    }

    /// The reason for "no solution" and a failed `expect`, each drawn on the spec's text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The solvers' methods that ran, and what each did. A query that needs no search has none.
    pub fn methods(&self) -> &[MethodWork] {
        &self.methods
    }

    /// All of the answer as data, with a stopped query's bounds.
    pub fn record(&self) -> &record::Answer {
        &self.record
    }

    /// The same as one part's answer, which judges no expectation and gives no reason.
    pub(super) fn into_part(self, shard: record::Shard) -> Self {
        let shard = record::Shard { reason: self.record.reason, ..shard };
        let record = record::Answer { reason: None, met: None, shard: Some(shard), ..self.record };
        Self { record, explanation: None, diagnostics: Vec::new(), ..self }
    }

    /// Says how far a count had come, if it was stopped.
    pub(super) fn with_progress(mut self, fraction: f64) -> Self {
        let fraction = (fraction.min(1.0) * 1e3).floor() / 1e3;
        self.record.progress = (self.value.is_err() && fraction > 0.0).then_some(fraction);
        self
    }

    pub(super) fn new(query: &Query<'_>, outcome: Outcome, elapsed: Duration) -> Self {
        let (mut explanation, mut bounds) = (None, (None, None));
        let value = match outcome {
            Outcome::Solved(value) => Ok(Value::from(value)),
            Outcome::Impossible(value, reason) => {
                explanation = Some(explain(query.task(), &reason));
                Ok(Value::from(value))
            }
            Outcome::Stopped { cause, at_least, at_most } => {
                bounds = (at_least, at_most);
                Err(cause)
            }
        };
        let (sources, expectation) =
            (&query.run.program().sources, query.question().expectation.as_ref());
        let text = value.as_ref().ok().map(Value::to_string);
        let met = expectation
            .zip(text.as_deref())
            .map(|(expectation, text)| expectation.value.is_met(text, explanation.is_none()));
        let record = record::Answer {
            file: sources.name(FileId::MAIN).into(),
            puzzle: query.run.puzzle().into(),
            kind: query.run.kind().into(),
            parameters: inserted(query.run.values().map(|(name, value)| (name.into(), value))),
            query: query.text().into(),
            status: if value.is_ok() { "answered" } else { "stopped" }.into(),
            value: text,
            reason: explanation.as_ref().map(records::reason),
            expected: expectation.map(|expectation| expectation.value.to_string()),
            met,
            seconds: elapsed.as_micros() as f64 / 1e6,
            stopped_by: value.as_ref().err().map(|&stop| stop.name().into()),
            at_least: bounds.0.as_ref().map(Decimal::to_string),
            at_most: bounds.1.as_ref().map(Decimal::to_string),
            progress: None,
            rounded: records::rounded(query.task()),
            shard: None,
        };
        let reason = explanation.as_ref().map(|explanation| reason_finding(query, explanation));
        let failure = value
            .as_ref()
            .ok()
            .filter(|_| met == Some(false))
            .and_then(|value| failure_finding(query, value));
        let diagnostics = reason
            .into_iter()
            .chain(failure)
            .map(|finding| Diagnostic::new(finding, sources))
            .collect();
        Self {
            value,
            record,
            explanation,
            symmetries: None,
            diagnostics,
            methods: Vec::new(),
            origin: query.id(),
        }
    }
}

fn reason_finding(query: &Query<'_>, explanation: &Explanation) -> Finding {
    let (places, asked) = (&query.run.bound.places, query.question().span);
    let mut labels: Vec<(Span, String)> = Vec::new();
    for (place, text) in &explanation.labels {
        let (span, text) = match *place {
            Place::Cell(cell) => match places.cell(cell, &query.run.program().sources) {
                Some(span) => (Some(span), text.clone()),
                None => (places.grid, format!("cell {cell}: {text}")),
            },
            Place::Grid => (places.grid, text.clone()),
            Place::Piece(index) => (places.pieces.get(index).copied(), text.clone()),
            Place::Target(index) => (places.targets.get(index).copied(), text.clone()),
            Place::Choose => (places.choose, text.clone()),
            Place::Query => (None, text.clone()),
        };
        labels.push((span.unwrap_or(asked), text));
    }
    Finding {
        labels,
        help: explanation.help.clone(),
        ..Finding::new(Code::Reason(explanation.code), &explanation.message)
    }
}

fn failure_finding(query: &Query<'_>, value: &Value) -> Option<Finding> {
    let expectation = query.question().expectation.as_ref()?;
    let shown = |text: String| {
        if matches!(expectation.value, Expected::Exactly(_)) && !matches!(value, Value::Label(_)) {
            text
        } else {
            quoted(&text)
        }
    };
    let values = query.run.settings();
    let when = if values.is_empty() {
        String::new()
    } else {
        format!(", when {}", crate::words::listed(values, "and"))
    };
    let (found, expected) = (shown(value.to_string()), shown(expectation.value.to_string()));
    let finding = Finding::new(
        Code::ExpectFailed,
        format!("`{}` gives {found}, not {expected}{when}", query.text()),
    );
    Some(finding.label(expectation.span, format!("the answer is {found}")))
}

impl From<model::Value> for Value {
    fn from(value: model::Value) -> Self {
        match value {
            model::Value::Number(number) => Self::Number(Number(number)),
            model::Value::Label(label) => Self::Label(label),
            model::Value::Some => Self::Some,
            model::Value::None => Self::None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Label(label) => f.pad(label),
            Self::Some => f.pad("some"),
            Self::None => f.pad("none"),
        }
    }
}

impl Number {
    /// The number, if it is whole and fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(self.0.whole()?).ok()
    }

    /// The nearest floating-point number, which may be infinite.
    pub fn to_f64(&self) -> f64 {
        self.to_string().parse().expect("a float can be read from any digits")
    }
}

impl From<u64> for Number {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
