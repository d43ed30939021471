//! Checks a spread puzzle.

use super::board::Board;
use super::drawing::Clue;
use super::expect::question;
use super::legend::{Legend, Roles};
use super::plan::{Places, Plan};
use super::scope::Scope;
use super::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::model::Puzzle;
use crate::model::spread::{Model, Moves, Query, Role, Rules};
use crate::source::Span;
use crate::syntax::ast::{self, Ask, Atom, Body};
use crate::words::counted;

pub(crate) const ROLES: Roles<Role> = Roles {
    all: &[
        (Role::Open, "open", &[".", "0"]),
        (Role::Target, "target", &[]),
        (Role::Wall, "wall", &["#", "1"]),
        (Role::Source, "source", &["*"]),
        (Role::Candidate, "candidate", &["o", "2"]),
        (Role::Optional, "optional", &["?"]),
    ],
    fallback: None,
    absent: Role::Wall,
    present: Role::Open,
};

pub(super) fn plan(scope: &mut Scope<'_>, statements: &Statements<'_>) -> Option<Plan> {
    let legend = Legend::new(scope, statements, &ROLES);
    let board = Board::new(scope, statements, &legend, &|_| Clue::No);
    let choose = statements
        .pick(|body| {
            if let Body::Choose { count, anywhere } = body {
                Some((count.as_ref(), *anywhere))
            } else {
                None
            }
        })
        .next();
    let moves = statements
        .pick(|body| if let Body::Moves(moves) = body { Some(*moves) } else { None })
        .next();
    let rules = Rules {
        choose: 0,
        anywhere: choose.is_some_and(|(_, (_, anywhere))| anywhere),
        reach_candidates: statements.find(|body| matches!(body, Body::ReachCandidates)).is_some(),
        moves: match moves {
            None | Some((_, ast::Moves::Orthogonal)) => Moves::Orthogonal,
            Some((_, ast::Moves::King)) => Moves::King,
            Some((_, ast::Moves::Knight)) => Moves::Knight,
        },
    };
    let (choose, count) = (choose.map(|(span, _)| span), choose.and_then(|(_, (count, _))| count));
    let spread = Spread { statements, board: board.as_ref(), rules, choose, count };
    let chosen = spread.chosen(scope);
    let written = statements.queries(Ask::MinimizeTime);
    let queries = scope.each(&written, |scope, query| spread.query(scope, query));
    let questions = scope.each(&written, |scope, query| question(scope, query, None));
    let (board, rules, queries) = (board?, Rules { choose: chosen?, ..rules }, queries?);
    let places = Places { choose, ..board.places() };
    let puzzle = move || Puzzle::Spread(Model::new(board.build(|role| role), rules), queries);
    Some(Plan { puzzle: Box::new(puzzle), questions: questions?, places })
}

struct Spread<'a> {
    statements: &'a Statements<'a>,
    board: Option<&'a Board<Role>>,
    rules: Rules,
    /// The `choose` statement, and its K.
    choose: Option<Span>,
    count: Option<&'a Atom>,
}

impl Spread<'_> {
    fn choosable(&self) -> Option<usize> {
        Some(self.board?.count(|role| self.rules.may_choose(role)))
    }

    fn chosen(&self, scope: &mut Scope<'_>) -> Option<usize> {
        let Some(atom) = self.count else { return Some(0) };
        if self.statements.has_broken(&["choose"]) {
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
        let finding =
            Finding::new(Code::BadNumber, format!("cannot choose {count} from {there_are}"));
        scope.refuse(
            finding
                .label(atom.span, "too many")
                .label(self.board?.span, format!("this grid has {there_are}"))
                .help(help),
        )
    }

    fn query(&self, scope: &mut Scope<'_>, query: &ast::Query) -> Option<Query> {
        match &query.ask {
            Ask::MaximizeSafe(walls) => self.maximize_safe(scope, query.span, walls),
            Ask::MinimizeSources(time) => {
                self.warn_if_nothing_to_reach(scope);
                Some(Query::MinimizeSources { within: scope.number(time)? })
            }
            _ if self.count.is_none() && self.choosable()? > 0 => {
                self.missing_count(scope, query.span)
            }
            _ => {
                self.warn_if_nothing_to_reach(scope);
                Some(Query::MinimizeTime)
            }
        }
    }

    fn missing_count(&self, scope: &mut Scope<'_>, query: Span) -> Option<Query> {
        let head = self.statements.head.span;
        let mut finding = Finding::new(
            Code::MissingStatement,
            "this puzzle does not say how many sources to choose",
        )
        .label(self.choose.unwrap_or(head), "it needs `choose K`");
        if query != head {
            finding = finding.label(query, "the least time depends on how many");
        }
        let help = match self.choose {
            Some(_) => "give the number too: `choose 2 anywhere`".into(),
            None => format!(
                "the grid has {}: add `choose 1` to pick one; cells that are always active are sources, `*`",
                counted(self.choosable()?, "candidate")
            ),
        };
        if self.statements.may_have_lost(&["choose"]) {
            None
        } else {
            scope.refuse(finding.help(help))
        }
    }

    fn maximize_safe(&self, scope: &mut Scope<'_>, query: Span, atom: &Atom) -> Option<Query> {
        let walls = scope.number(atom)?;
        let finding = if let Some(choose) = self.choose {
            Finding::new(Code::WrongKind, "`maximize safe` does not go with `choose`")
                .label(query, "this places walls against fixed sources")
                .label(choose, "this chooses sources")
                .help("ask the two in separate puzzles, which can share a named grid")
        } else if self.board?.count(|role| role == Role::Source) == 0 {
            Finding::new(
                Code::MissingStatement,
                "`maximize safe` needs a source, and the grid has none",
            )
            .label(query, "safe from what?")
            .label(self.board?.span, "no cell here is a source")
            .help("mark the sources with `*`, or name their symbol: `legend { source: 2 }`")
        } else {
            let open = self.board?.count(|role| role == Role::Open);
            if walls <= open as u64 {
                return Some(Query::MaximizeSafe { walls: walls as usize });
            }
            Finding::new(
                Code::BadNumber,
                format!(
                    "cannot place {} on {}",
                    counted(walls, "wall"),
                    counted(open, "open cell")
                ),
            )
            .label(atom.span, "too many")
            .label(self.board?.span, format!("this grid has {}", counted(open, "open cell")))
            .help("only open cells can become walls")
        };
        scope.refuse(finding)
    }

    fn warn_if_nothing_to_reach(&self, scope: &mut Scope<'_>) {
        let is_needed = |role| {
            matches!(role, Role::Open | Role::Target)
                || role == Role::Candidate && self.rules.reach_candidates
        };
        if let Some(board) = self.board.filter(|board| board.count(is_needed) == 0) {
            scope.report(
                Finding::new(
                    Code::NothingToReach,
                    "no cell of this grid has to be reached, so the time is 0",
                )
                .label(board.span, "it has no open cell and no target")
                .help("open cells are `.` or `0`; `reach candidates` makes the candidates count"),
            );
        }
    }
}
