//! What a query is expected to give, and whether it ever could.

use std::fmt;

use super::names::suggesting;
use super::number::is_number;
use super::plan::Question;
use super::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::model::Decimal;
use crate::picture::Symbols;
use crate::solve::sorting::sort;
use crate::source::Span;
use crate::syntax::ast::{Atom, Query};
use crate::syntax::{Form, Gives, Keyword};
use crate::words::{counted, quoted};

#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub value: Expected,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    /// There is a solution.
    Some,
    /// There is none.
    None,
    /// A number or a label, spelt as the answer would spell it.
    Exactly(String),
}

impl Expected {
    /// Whether an answer with this value is the expected one.
    pub fn is_met(&self, value: &str, has_solution: bool) -> bool {
        match self {
            Self::Some => has_solution,
            Self::None => !has_solution,
            // A square may be labelled `none`, and that is not the same as having no folding.
            Self::Exactly(text) => text == value && (has_solution || value == "0"),
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Some => "some",
            Self::None => "none",
            Self::Exactly(text) => text,
        })
    }
}

/// The text and the expectation of a query in this run. `labels` are those of a fold's net.
pub(super) fn question(
    scope: &mut Scope<'_>,
    query: &Query,
    labels: Option<&Symbols>,
) -> Option<Question> {
    let atoms = query.ask.arguments();
    let arguments = scope.each(&atoms, |scope, atom| scope.text(atom));
    let expectation = match written(scope, query)? {
        Some(atom) => {
            Some(Expectation { value: expected(scope, query, atom, labels)?, span: atom.span })
        }
        None => None,
    };
    let written: Vec<String> = atoms.into_iter().map(Atom::written).collect();
    Some(Question {
        text: query.ask.spelt(&arguments?),
        written: query.ask.spelt(&written),
        span: query.span,
        expectation,
    })
}

/// The value that `expect` lists for this run, if it has one.
fn written<'a>(scope: &mut Scope<'_>, query: &'a Query) -> Option<Option<&'a Atom>> {
    let binding = scope.binding.as_ref()?;
    let (runs, run) = (binding.sweep.written_runs, binding.written_run());
    match &query.expect[..] {
        [] => Some(None),
        [only] => Some(run.map(|_| only)),
        _ if binding.is_broken() => None,
        values if values.len() == runs => Some(run.map(|run| &values[run])),
        [first, .., last] => {
            let has_thousands = query.expect[1..]
                .iter()
                .all(|group| group.text.len() == 3 && is_number(&group.text));
            let message = format!(
                "`expect` lists {} values for {}",
                query.expect.len(),
                counted(runs, "run")
            );
            let help = match runs {
                1 if has_thousands => "write a number without commas",
                1 => "a puzzle without `for` runs once, so it takes one value",
                _ => "give one value for all the runs, or one for each",
            };
            let wanted = if runs == 1 {
                "expected 1 value".into()
            } else {
                format!("expected 1 or {runs} values")
            };
            scope.refuse(
                Finding::new(Code::BadExpect, message)
                    .label(first.span.to(last.span), wanted)
                    .help(help),
            )
        }
    }
}

fn expected(
    scope: &mut Scope<'_>,
    query: &Query,
    atom: &Atom,
    labels: Option<&Symbols>,
) -> Option<Expected> {
    let text = scope.text(atom)?;
    let is_word = |word: Keyword| !atom.is_quoted() && Keyword::of(&text) == Some(word);
    let form = query.ask.form;
    let gives: String = match form.gives()? {
        Gives::Amount if is_word(Keyword::None) => "always gives a number".into(),
        _ if is_word(Keyword::Some) => return Some(Expected::Some),
        _ if is_word(Keyword::None) => return Some(Expected::None),
        Gives::SomeOrNone => "gives `some` or `none`".into(),
        Gives::LabelOrNone => match opposite_labels(&text, labels?) {
            Some(labels) => return Some(Expected::Exactly(labels)),
            None => "gives a label of the net, or `none`".into(),
        },
        Gives::Amount | Gives::AmountOrNone => match text.parse::<Decimal>() {
            Ok(number) => return Some(Expected::Exactly(number.to_string())),
            Err(_) => "gives a number".into(),
        },
        _ if !is_number(&text) => "gives a whole number".into(),
        Gives::NumberOrNone | Gives::List => {
            let digits = text.trim_start_matches('0');
            let limit = query.ask.limit().and_then(|limit| scope.number(limit));
            match limit {
                Some(limit)
                    if digits.len() > 19
                        || digits.parse().is_ok_and(|count: u64| count > limit) =>
                {
                    format!("prints at most {limit} here")
                }
                _ => {
                    return Some(Expected::Exactly(
                        if digits.is_empty() { "0" } else { digits }.into(),
                    ));
                }
            }
        }
    };
    let words = query
        .ask
        .form
        .words()
        .trim_end_matches(" of")
        .trim_end_matches(" with")
        .trim_end_matches(" within");
    let is_count = form == Form::Find && is_number(&text);
    let finding =
        Finding::new(Code::BadExpect, format!("`{words}` can never give {}", quoted(&text)))
            .label(atom.span, "not a value of this query")
            .help(format!(
                "`{words}` {gives}{}",
                if is_count { "; `count` gives a number" } else { "" }
            ));
    let known =
        labels.into_iter().flat_map(|labels| labels.all()).map(|symbol| &*symbol.text).take(1000);
    scope.refuse(suggesting(finding, atom, &text, &mut ["some", "none"].into_iter().chain(known)))
}

/// One label, or several joined by ` or `, as the net spells and the answer sorts them.
fn opposite_labels(text: &str, labels: &Symbols) -> Option<String> {
    let spelt = |label: &str| labels.index_of(label).map(|index| &*labels.all()[index].text);
    if let Some(label) = spelt(text) {
        return Some(label.into());
    }
    let mut several: Vec<&str> = text.split(" or ").map(spelt).collect::<Option<_>>()?;
    sort(&mut several);
    Some(several.join(" or "))
}
