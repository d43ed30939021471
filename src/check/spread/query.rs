//! The queries of a spread puzzle, and the number of sources that they choose.

use super::map::Map;
use crate::check::plan::unplanned;
use crate::check::scope::Scope;
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding, Fix};
use crate::model::Decimal;
use crate::model::spread::{Model, Query, Role, Rules, Tick};
use crate::source::Span;
use crate::syntax::ast::{self, Atom};
use crate::syntax::{Form, Keyword};
use crate::words::counted;

const WALLS_AGAINST_SOURCES: &str = "this places walls against fixed sources";

/// What the queries of one run depend on.
pub(super) struct Spread<'a> {
    pub statements: &'a Statements<'a>,
    pub map: Option<&'a Map>,
    pub rules: Rules,
    /// The `choose` statement, and its K.
    pub choose: Option<Span>,
    pub count: Option<&'a Atom>,
}

/// A query whose time limit is still to be put in the ticks of its model.
pub(super) enum Asked {
    Plain(Query),
    Within(Decimal, fn(Tick) -> Query),
}

impl Asked {
    pub fn on(self, model: &Model) -> Query {
        match self {
            Self::Plain(query) => query,
            Self::Within(time, query) => query(model.tick_by(&time)),
        }
    }
}

impl Spread<'_> {
    fn choosable(&self) -> Option<usize> {
        Some(self.map?.count(|role| self.rules.may_choose(role)))
    }

    pub fn chosen(&self, scope: &mut Scope<'_>) -> Option<usize> {
        let Some(atom) = self.count else { return Some(0) };
        if self.statements.has_broken(&[Keyword::Choose]) {
            return None;
        }
        let (count, choosable) = (scope.number(atom)?, self.choosable()?);
        if count <= choosable as u64 {
            return Some(count as usize);
        }
        let there_are =
            counted(choosable, if self.rules.anywhere { "free cell" } else { "candidate" });
        let help = match self.rules.anywhere {
            true => "choose fewer",
            false => "choose fewer, mark more candidates with `o` or `2`, or add `anywhere`",
        };
        let mut finding =
            Finding::new(Code::BadNumber, format!("cannot choose {count} from {there_are}"));
        if choosable == 0 && !self.rules.anywhere {
            let fix = Fix::choice("add `anywhere`").edit(atom.span.after(), " anywhere");
            finding = finding.fix(fix);
        }
        scope.refuse(
            finding
                .label(atom.span, "too many")
                .label(self.map?.board.span, format!("this grid has {there_are}"))
                .help(help),
        )
    }

    pub fn query(&self, scope: &mut Scope<'_>, query: &ast::Query) -> Option<Asked> {
        let atoms = &query.ask.atoms;
        let plain = match query.ask.form {
            Form::MaximizeSafe => self.maximize_safe(scope, query, &atoms[0]),
            Form::MinimizeSources => {
                self.needs_sites(scope, query)?;
                self.warn_if_nothing_to_reach(scope, "time");
                let time = scope.decimal(&atoms[0])?;
                return Some(Asked::Within(time, |within| Query::MinimizeSources { within }));
            }
            Form::MinimizeTime => {
                self.needs_count(scope, query.span, "time").map(|()| Query::MinimizeTime)
            }
            Form::MinimizeTotalTime => {
                self.needs_count(scope, query.span, "time").map(|()| Query::MinimizeTotalTime)
            }
            Form::MaximizeReached => {
                let time = scope.decimal(&atoms[0]);
                self.needs_count(scope, query.span, "count")?;
                return Some(Asked::Within(time?, |within| Query::MaximizeReached { within }));
            }
            Form::FindPath => {
                self.needs_no_choice(scope, query, "this starts from fixed sources")?;
                self.needs(scope, query, Role::Target, "a path to where?")?;
                Some(Query::FindPath)
            }
            Form::MinimizeWalls => {
                self.needs_no_choice(scope, query, WALLS_AGAINST_SOURCES)?;
                self.needs(scope, query, Role::Source, "walls against what?")?;
                self.needs(scope, query, Role::Target, "walls to protect what?")?;
                Some(Query::MinimizeWalls)
            }
            other => unplanned(other),
        };
        plain.map(Asked::Plain)
    }

    /// Checks a query whose value depends on how many sources are chosen.
    fn needs_count(&self, scope: &mut Scope<'_>, query: Span, value: &str) -> Option<()> {
        if self.count.is_none() && self.choosable()? > 0 {
            return self.missing_count(scope, query);
        }
        self.warn_if_nothing_to_reach(scope, value);
        Some(())
    }

    fn missing_count(&self, scope: &mut Scope<'_>, query: Span) -> Option<()> {
        let head = self.statements.head.span;
        let mut finding = Finding::new(
            Code::MissingStatement,
            "this puzzle does not say how many sources to choose",
        )
        .label(self.choose.unwrap_or(head), "it needs `choose K`");
        if query != head {
            finding = finding.label(query, "the answer depends on how many");
        }
        let help = match self.choose {
            Some(_) => "give the number too: `choose 2 anywhere`".into(),
            None => format!(
                "the grid has {}: add `choose 1` to pick one; cells that are always active are sources, `*`",
                counted(self.choosable()?, "candidate")
            ),
        };
        if self.statements.may_have_lost(&[Keyword::Choose]) {
            None
        } else {
            scope.refuse(finding.help(help))
        }
    }

    /// Checks that there is a source, or a cell that may become one.
    fn needs_sites(&self, scope: &mut Scope<'_>, query: &ast::Query) -> Option<()> {
        let map = self.map?;
        if self.choosable()? + map.count(|role| role == Role::Source) > 0 || self.choose.is_some() {
            return Some(());
        } else if self.statements.may_have_lost(&[Keyword::Choose]) {
            return None;
        }
        let before = query.span.before();
        let choose =
            format!("{}{}", Form::ChooseAnywhere.spelling(), scope.sources.separator(query.span));
        scope.refuse(
            Finding::new(
                Code::MissingStatement,
                "this puzzle does not say where sources may stand",
            )
            .label(query.span, "the fewest among which cells?")
            .label(map.board.span, "no cell here is a candidate")
            .help("add `choose anywhere`, or give the cells, as in `candidate (1, 1..5)`")
            .fix(Fix::new("add `choose anywhere`", false).edit(before, choose)),
        )
    }

    fn needs_no_choice(&self, scope: &mut Scope<'_>, query: &ast::Query, why: &str) -> Option<()> {
        let Some(choose) = self.choose else { return Some(()) };
        scope.refuse(
            Finding::new(Code::WrongKind, format!("`{}` does not go with `choose`", name(query)))
                .label(query.span, why)
                .label(choose, "this chooses sources")
                .help("ask the two in separate puzzles, which can share a named grid"),
        )
    }

    /// Checks that the map has a source, or a target.
    fn needs(
        &self,
        scope: &mut Scope<'_>,
        query: &ast::Query,
        role: Role,
        label: &str,
    ) -> Option<()> {
        if self.map?.count(if role == Role::Source { Role::is_source } else { Role::is_target }) > 0
        {
            return Some(());
        }
        let (keyword, help) = match role {
            Role::Source => (
                Keyword::Source,
                "mark the sources with `*`, give their cells, as in `source (1, 1)`, or name their symbol: `legend { source: 2 }`",
            ),
            _ => (
                Keyword::Target,
                "give the targets' cells, as in `target (4, 5)` or `target border`, or name their symbol: `legend { target: T }`",
            ),
        };
        if self.statements.may_have_lost(&[keyword]) {
            return None;
        }
        let message = format!("`{}` needs a {keyword}, and the grid has none", name(query));
        scope.refuse(
            Finding::new(Code::MissingStatement, message)
                .label(query.span, label)
                .label(self.map?.board.span, format!("no cell here is a {keyword}"))
                .help(help),
        )
    }

    fn maximize_safe(
        &self,
        scope: &mut Scope<'_>,
        query: &ast::Query,
        atom: &Atom,
    ) -> Option<Query> {
        let walls = scope.number(atom)?;
        self.needs_no_choice(scope, query, WALLS_AGAINST_SOURCES)?;
        self.needs(scope, query, Role::Source, "safe from what?")?;
        let map = self.map?;
        let open = map.count(|role| role == Role::Open);
        if walls > open as u64 {
            let (walls, open) = (counted(walls, "wall"), counted(open, "open cell"));
            return scope.refuse(
                Finding::new(Code::BadNumber, format!("cannot place {walls} on {open}"))
                    .label(atom.span, "too many")
                    .label(map.board.span, format!("this grid has {open}"))
                    .help("only open cells can become walls"),
            );
        }
        let targets = map.count(Role::is_target);
        let is_other = |other: &ast::Query| other.ask.form != Form::MaximizeSafe;
        let is_for_another = self.statements.queries(query.ask.form).iter().any(|it| is_other(it));
        if targets > 0 && !is_for_another {
            let protect = Fix::choice("ask `minimize walls`").edit(query.span, "minimize walls");
            return scope.refuse(
                Finding::new(Code::TargetsNotCounted, "`maximize safe` does not count targets")
                    .label(query.span, "this protects open cells only")
                    .label(map.board.span, format!("this grid has {}", counted(targets, "target")))
                    .reading("the spread is to be kept from the targets", protect)
                    .reading("they count like other cells", Fix::choice("make them open cells")),
            );
        }
        Some(Query::MaximizeSafe { walls: walls as usize })
    }

    fn warn_if_nothing_to_reach(&self, scope: &mut Scope<'_>, value: &str) {
        let is_needed = |role: Role| {
            role == Role::Open
                || role.is_target()
                || role == Role::Candidate && self.rules.reach_candidates
        };
        if let Some(map) = self.map.filter(|map| map.count(is_needed) == 0) {
            scope.report(
                Finding::new(
                    Code::NothingToReach,
                    format!("no cell of this grid has to be reached, so the {value} is 0"),
                )
                .label(map.board.span, "it has no open cell and no target")
                .help("open cells are `.` or `0`; `reach candidates` makes the candidates count"),
            );
        }
    }
}

/// A query's first two words.
fn name(query: &ast::Query) -> String {
    Vec::from_iter(query.ask.form.words().split(' ').take(2)).join(" ")
}
