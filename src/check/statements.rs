//! Which statements a puzzle may hold, and how many of each.

use std::borrow::Cow;

use super::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::source::Span;
use crate::syntax::advice::{self, Advice};
use crate::syntax::ast::{Body, Head, Phrase, Puzzle, Query, Statement};
use crate::syntax::{Form, Keyword};
use crate::words::listed;

/// The statements of one puzzle that belong to its kind.
pub(super) struct Statements<'a> {
    pub head: &'a Head,
    all: Vec<&'a Statement>,
    has_gaps: bool,
    /// The first keywords of the statements that stand twice, so that neither can be trusted.
    doubled: Vec<Keyword>,
}

impl<'a> Statements<'a> {
    /// Leaves out, and reports, what belongs to another kind or stands once too often.
    pub fn new(scope: &mut Scope<'_>, head: &'a Head, puzzle: &'a Puzzle) -> Self {
        let (mut all, mut has_gaps) = (Vec::new(), puzzle.has_gaps);
        let (mut singles, mut doubled): (Vec<(&str, Span)>, _) = (Vec::new(), Vec::new());
        for statement in &puzzle.statements {
            let Some(form) = statement.body.form() else {
                all.push(statement);
                continue;
            };
            if form.is_lattice()
                && !form.kinds().contains(&head.kind)
                && form != Form::LatticeSquare
            {
                // It is reported with the puzzle, as one at the top level is.
            } else if !form.kinds().contains(&head.kind) {
                let (span, text) = (statement.span, scope.sources.text(statement.span.file));
                let advice = Advice::in_puzzle(text, span, puzzle);
                scope.report(advice.add_to(wrong_kind(statement, form, head), Some(puzzle), text));
                // It was meant as some other statement, which should not be missed.
                has_gaps = true;
            } else if let Some(help) = form.help_if_repeated()
                && let Some(&(_, first)) = singles.iter().find(|&&(seen, _)| seen == form.name())
            {
                scope.report(duplicate(statement, form, first).help(help));
                doubled.extend((!doubled.contains(&form.keyword())).then_some(form.keyword()));
            } else {
                singles.extend(form.help_if_repeated().map(|_| (form.name(), statement.span)));
                all.push(statement);
            }
        }
        Self { head, all, has_gaps, doubled }
    }

    /// What `pick` takes from each statement, with the statement's place.
    pub fn pick<T>(&self, pick: impl Fn(&'a Body) -> Option<T>) -> impl Iterator<Item = (Span, T)> {
        self.all.iter().filter_map(move |statement| Some((statement.span, pick(&statement.body)?)))
    }

    /// The statements of some forms, with their places.
    pub fn of(&self, forms: &[Form]) -> impl Iterator<Item = (Span, &'a Phrase)> {
        self.pick(|body| body.phrase().filter(|phrase| forms.contains(&phrase.form)))
    }

    /// The statements that start with a keyword, with their places.
    pub fn starting(&self, keyword: Keyword) -> impl Iterator<Item = (Span, &'a Phrase)> {
        self.pick(move |body| body.phrase().filter(|phrase| phrase.form.keyword() == keyword))
    }

    /// The place of the first statement that passes a test.
    pub fn find(&self, test: impl Fn(&Body) -> bool) -> Option<Span> {
        self.all.iter().find(|statement| test(&statement.body)).map(|statement| statement.span)
    }

    /// Whether the puzzle has a statement of some form.
    pub fn has(&self, form: Form) -> bool {
        self.find(|body| body.form() == Some(form)).is_some()
    }

    /// The queries in order, or the kind's default one.
    pub fn queries(&self, default: Form) -> Vec<Cow<'a, Query>> {
        let written =
            self.pick(|body| if let Body::Query(query) = body { Some(query) } else { None });
        let mut queries: Vec<_> = written.map(|(_, query)| Cow::Borrowed(query)).collect();
        let verbs = Form::all().iter().filter(|form| form.is_query()).map(|form| form.keyword());
        if queries.is_empty() && !self.may_have_lost(&verbs.collect::<Vec<_>>()) {
            queries.push(Cow::Owned(Query {
                span: self.head.span,
                ask: Box::new(Phrase::new(default)),
                expect: Vec::new(),
            }));
        }
        queries
    }

    /// Whether a syntax error may have cost the puzzle a statement with one of these keywords.
    pub fn may_have_lost(&self, keywords: &[Keyword]) -> bool {
        self.has_gaps || self.has_broken(keywords)
    }

    /// Whether a statement with one of these keywords has a mistake that leaves its meaning open.
    pub fn has_broken(&self, keywords: &[Keyword]) -> bool {
        let is_listed = |word: &str| keywords.iter().any(|keyword| keyword.spelling() == word);
        let is_broken =
            |body: &Body| matches!(body, Body::Broken { keyword, .. } if is_listed(keyword));
        self.doubled.iter().any(|keyword| keywords.contains(keyword))
            || self.find(is_broken).is_some()
    }

    /// Reports that a statement is missing, unless a syntax error may be why.
    pub fn missing<T>(&self, scope: &mut Scope<'_>, keywords: &[Keyword], help: &str) -> Option<T> {
        if self.may_have_lost(keywords) {
            return None;
        }
        let finding =
            Finding::new(Code::MissingStatement, format!("this puzzle has no `{}`", keywords[0]));
        scope.refuse(
            finding
                .label(self.head.span, format!("it needs a `{}` statement", keywords[0]))
                .help(help),
        )
    }
}

fn wrong_kind(statement: &Statement, form: Form, head: &Head) -> Finding {
    let owners = listed(form.kinds().iter().map(|kind| kind.name()), "and");
    let kind = head.kind.name();
    Finding::new(Code::WrongKind, format!("`{}` belongs to {owners} puzzles", form.name()))
        .label(statement.span, format!("not for {kind} puzzles"))
        .label(head.span, format!("this is a {kind} puzzle"))
        .help(advice::overview(Some(head.kind)))
}

fn duplicate(statement: &Statement, form: Form, first: Span) -> Finding {
    Finding::new(Code::DuplicateStatement, format!("this puzzle has a second `{}`", form.name()))
        .label(statement.span, "again here")
        .label(first, "first here")
}
