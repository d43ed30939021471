//! Which statements a puzzle may hold, and how many of each.

use std::borrow::Cow;

use super::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::source::Span;
use crate::syntax::ast::{Ask, Body, Head, Kind, Puzzle, Query, Statement};
use crate::words::listed;

/// The statements of one puzzle that belong to its kind.
pub(super) struct Statements<'a> {
    pub head: &'a Head,
    all: Vec<&'a Statement>,
    has_gaps: bool,
    /// The statements that stand twice, so that neither can be trusted.
    doubled: Vec<&'static str>,
}

impl<'a> Statements<'a> {
    /// Leaves out, and reports, what belongs to another kind or stands once too often.
    pub fn new(scope: &mut Scope<'_>, head: &'a Head, puzzle: &'a Puzzle) -> Self {
        let (mut all, mut has_gaps) = (Vec::new(), puzzle.has_gaps);
        let (mut singles, mut doubled): (Vec<(&str, Span)>, _) = (Vec::new(), Vec::new());
        for statement in &puzzle.statements {
            let (name, kinds) = name_and_kinds(&statement.body);
            if !kinds.contains(&head.kind) {
                scope.report(wrong_kind(statement, name, kinds, head));
                // If it was meant as the query, the default one should not be checked in its place.
                has_gaps |= matches!(statement.body, Body::Query(_));
            } else if let Some(&(_, first)) = singles.iter().find(|&&(seen, _)| seen == name) {
                scope.report(duplicate(statement, name, first));
                doubled.extend((!doubled.contains(&name)).then_some(name));
            } else {
                singles.extend(stands_once(&statement.body).then_some((name, statement.span)));
                all.push(statement);
            }
        }
        Self { head, all, has_gaps, doubled }
    }

    /// What `pick` takes from each statement, with the statement's place.
    pub fn pick<T>(&self, pick: impl Fn(&'a Body) -> Option<T>) -> impl Iterator<Item = (Span, T)> {
        self.all.iter().filter_map(move |statement| Some((statement.span, pick(&statement.body)?)))
    }

    /// The place of the first statement that passes a test.
    pub fn find(&self, test: impl Fn(&Body) -> bool) -> Option<Span> {
        self.all.iter().find(|statement| test(&statement.body)).map(|statement| statement.span)
    }

    /// The queries in order, or the kind's default one.
    pub fn queries(&self, default: Ask) -> Vec<Cow<'a, Query>> {
        let written =
            self.pick(|body| if let Body::Query(query) = body { Some(query) } else { None });
        let mut queries: Vec<_> = written.map(|(_, query)| Cow::Borrowed(query)).collect();
        if queries.is_empty()
            && !self.may_have_lost(&[
                "find", "count", "list", "minimize", "maximize", "minimise", "maximise",
            ])
        {
            queries.push(Cow::Owned(Query {
                span: self.head.span,
                ask: default,
                expect: Vec::new(),
            }));
        }
        queries
    }

    /// Whether a syntax error may have cost the puzzle a statement with one of these keywords.
    pub fn may_have_lost(&self, keywords: &[&str]) -> bool {
        self.has_gaps || self.has_broken(keywords)
    }

    /// Whether a statement with one of these keywords has a mistake that leaves its meaning open.
    pub fn has_broken(&self, keywords: &[&str]) -> bool {
        let is_broken = |body: &Body| matches!(body, Body::Broken { keyword, .. } if keywords.contains(keyword));
        self.doubled.iter().any(|name| keywords.contains(name)) || self.find(is_broken).is_some()
    }

    /// Reports that a statement is missing, unless a syntax error may be why.
    pub fn missing<T>(&self, scope: &mut Scope<'_>, keywords: &[&str], help: &str) -> Option<T> {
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

fn name_and_kinds(body: &Body) -> (&'static str, &'static [Kind]) {
    use Kind::{Fold, Spread, Tile};
    match body {
        Body::Grid(_) | Body::NamedGrid(_) => ("grid", &[Fold, Tile, Spread]),
        Body::Legend(_) => ("legend", &[Fold, Tile, Spread]),
        Body::DefinePiece { .. } => ("piece", &[Tile]),
        Body::Pieces(_) | Body::DrawnPieces(_) => ("pieces", &[Tile]),
        Body::Leave(_) => ("leave", &[Tile]),
        Body::AllowGaps => ("allow gaps", &[Tile]),
        Body::Into(_) => ("into", &[Fold]),
        Body::AllowCuts => ("allow cuts", &[Fold]),
        Body::Choose { .. } => ("choose", &[Spread]),
        Body::ReachCandidates => ("reach candidates", &[Spread]),
        Body::Moves(_) => ("moves", &[Spread]),
        Body::Query(query) => (
            query.ask.words(),
            match query.ask {
                Ask::Find | Ask::Count => &[Fold, Tile],
                Ask::CountDistinct | Ask::List(_) | Ask::ListDistinct(_) => &[Tile],
                Ask::FindOpposite(_) | Ask::FindNet | Ask::CountNets | Ask::ListNets(_) => &[Fold],
                Ask::MinimizeTime | Ask::MinimizeSources(_) | Ask::MaximizeSafe(_) => &[Spread],
            },
        ),
        Body::Broken { .. } | Body::DefineGrid { .. } | Body::DefineSet { .. } | Body::Use(_) => {
            ("", &[Fold, Tile, Spread])
        }
    }
}

fn stands_once(body: &Body) -> bool {
    use Body::*;
    matches!(
        body,
        Grid(_)
            | NamedGrid(_)
            | Legend(_)
            | AllowGaps
            | AllowCuts
            | Choose { .. }
            | ReachCandidates
            | Moves(_)
    )
}

fn wrong_kind(statement: &Statement, name: &str, kinds: &[Kind], head: &Head) -> Finding {
    let (owners, kind) = (listed(kinds.iter().map(|kind| kind.name()), "and"), head.kind.name());
    let takes = match (head.kind, matches!(statement.body, Body::Query(_))) {
        (Kind::Fold, true) => {
            "`find`, `find opposite of`, `count`, `find net`, `count nets` and `list nets`"
        }
        (Kind::Tile, true) => "`find`, `count`, `count distinct`, `list` and `list distinct`",
        (Kind::Spread, true) => {
            "`minimize time`, `minimize sources within` and `maximize safe with`"
        }
        (Kind::Fold, false) => "`grid`, `legend`, `into` and `allow cuts`",
        (Kind::Tile, false) => "`grid`, `legend`, `piece`, `pieces`, `leave` and `allow gaps`",
        (Kind::Spread, false) => "`grid`, `legend`, `choose`, `reach candidates` and `moves`",
    };
    Finding::new(Code::WrongKind, format!("`{name}` belongs to {owners} puzzles"))
        .label(statement.span, format!("not part of {kind}"))
        .label(head.span, format!("this is a {kind} puzzle"))
        .help(format!("a {kind} puzzle takes {takes}"))
}

fn duplicate(statement: &Statement, name: &str, first: Span) -> Finding {
    let help = match name {
        "choose" => "keep one; `choose 2 anywhere` says both how many and where",
        "legend" => "put all the roles in one legend",
        "grid" => "a puzzle has one grid: remove one, or start another puzzle",
        _ => "remove one",
    };
    Finding::new(Code::DuplicateStatement, format!("this puzzle has a second `{name}`"))
        .label(statement.span, "again here")
        .label(first, "first here")
        .help(help)
}
