//! Checks a spread puzzle.

mod map;
mod measure;
mod numbers;
mod query;
mod raster;

use rustc_hash::FxHashMap;

use self::map::{Map, role_of};
use self::measure::looks_like_number;
use self::numbers::StatedNumbers;
use self::query::Spread;
use super::board::Board;
use super::drawing::Implied;
use super::expect::question;
use super::legend::Legend;
use super::plan::{Places, Plan, unplanned};
use super::role::{Role, Roles};
use super::scope::Scope;
use super::statements::Statements;
use crate::model::Puzzle;
use crate::model::spread::{self, Model, Moves, Rules};
use crate::picture::symbol_key;
use crate::source::Span;
use crate::syntax::ast::Cells;
use crate::syntax::{Form, Keyword};

pub(super) const ROLES: Roles = Roles {
    all: &[
        (Role::Open, "open", &[".", "0"]),
        (Role::Target, "target", &[]),
        (Role::Wall, "wall", &["#", "1"]),
        (Role::Source, "source", &["*"]),
        (Role::Candidate, "candidate", &["o", "2"]),
        (Role::Optional, "optional", &["?"]),
    ],
    is_net: false,
};

/// Under `cost labels` and `weight labels`, no digit has a role by default.
const ROLES_BESIDE_NUMBERS: Roles = Roles {
    all: &[
        (Role::Open, "open", &["."]),
        (Role::Target, "target", &[]),
        (Role::Wall, "wall", &["#"]),
        (Role::Source, "source", &["*"]),
        (Role::Candidate, "candidate", &["o"]),
        (Role::Optional, "optional", &["?"]),
    ],
    ..ROLES
};

pub(super) fn roles(statements: &Statements<'_>) -> &'static Roles {
    if labels(statements).is_some() { &ROLES_BESIDE_NUMBERS } else { &ROLES }
}

/// The statement that makes the map's own symbols its costs or its weights.
fn labels(statements: &Statements<'_>) -> Option<Span> {
    statements.of(&[Form::CostLabels, Form::WeightLabels]).next().map(|(span, _)| span)
}

pub(super) fn plan(scope: &mut Scope<'_>, statements: &Statements<'_>) -> Option<Plan> {
    scope.check_no_balls(statements.head.span)?;
    let board = board(scope, statements);
    let numbers = StatedNumbers::new(scope, statements, board.as_ref());
    let map = Map::new(scope, statements, board);
    let choose = statements.starting(Keyword::Choose).next();
    let moves = statements.starting(Keyword::Moves).next().map(|(span, moves)| (span, moves.form));
    if let Some((span, _)) = moves.filter(|&(_, moves)| moves != Form::MovesOrthogonal) {
        let help = "among hexagons and triangles, a spread moves across edges; leave `moves` out";
        scope.check_squares("this kind of move", span, help)?;
    }
    let rules = Rules {
        choose: 0,
        anywhere: choose.is_some_and(|(_, choose)| choose.form != Form::Choose),
        reach_candidates: statements.has(Form::ReachCandidates),
        reach_largest_region: statements.has(Form::ReachLargestRegion),
        moves: match moves {
            None | Some((_, Form::MovesOrthogonal)) => Moves::Orthogonal,
            Some((_, Form::MovesKing)) => Moves::King,
            Some((_, Form::MovesKingWithoutCorners)) => Moves::KingWithoutCorners,
            Some((_, Form::MovesKnight)) => Moves::Knight,
            Some((_, other)) => unplanned(other),
        },
    };
    let numbers = numbers.filter(|numbers| {
        !statements.has_broken(&[Keyword::Moves, Keyword::Cost, Keyword::Weight])
            && map.as_ref().and_then(|map| numbers.check(scope, map, rules.moves)).is_some()
    });
    let numbers =
        numbers.filter(|numbers| match (&map, statements.starting(Keyword::Weight).last()) {
            (Some(map), Some((last, _)))
                if !rules.reach_candidates
                    && !statements.has_broken(&[Keyword::Reach])
                    && !statements.has(Form::MaximizeSafe)
                    && map.count(spread::Role::is_candidate) > 0
                    && map.count(spread::Role::is_target) == 0 =>
            {
                numbers.check_candidates(scope, map, last).is_some()
            }
            _ => true,
        });
    let (choose, count) =
        (choose.map(|(span, _)| span), choose.and_then(|(_, it)| it.atoms.first()));
    let spread = Spread { statements, map: map.as_ref(), rules, choose, count };
    let chosen = spread.chosen(scope);
    let written = statements.queries(Form::MinimizeTime);
    let queries = scope.each(&written, |scope, query| spread.query(scope, query));
    let questions = scope.each(&written, |scope, query| question(scope, query, None));
    let (map, numbers, rules, queries) =
        (map?, numbers?, Rules { choose: chosen?, ..rules }, queries?);
    let places = Places { choose, ..map.board.places() };
    let puzzle = move || {
        let numbers = numbers.build(&map);
        let model = Model::on(map.board.footprint.clone(), map.build(), rules);
        let model = model.with_numbers(numbers);
        let queries = queries.into_iter().map(|query| query.on(&model)).collect();
        Puzzle::Spread(model, queries)
    };
    Some(Plan { puzzle: Box::new(puzzle), questions: questions?, places })
}

/// The grid. A symbol that has no role is open if it is a number under `labels`, or if a statement names it.
fn board(scope: &mut Scope<'_>, statements: &Statements<'_>) -> Option<Board> {
    let labels = labels(statements);
    let mut legend = Legend::new(scope, statements, roles(statements));
    let mut named = FxHashMap::default();
    for (_, phrase) in statements.pick(|body| body.phrase()) {
        for cells in &phrase.cells {
            if let Cells::Label(label) = cells
                && let Some(text) = scope.text(label)
            {
                let first: &mut Option<Role> = named.entry(symbol_key(&text)).or_default();
                *first = first.or(role_of(phrase.form));
            }
        }
    }
    if labels.is_some() {
        legend.read_numbers(named.keys().map(|label| &**label));
    }
    let is_in_doubt = statements.has_broken(&[
        Keyword::Cost,
        Keyword::Weight,
        Keyword::Source,
        Keyword::Target,
        Keyword::Candidate,
        Keyword::Wall,
    ]);
    let implied = |symbol: &str| match (named.get(&symbol_key(symbol)), legend.default(symbol)) {
        (Some(&Some(role)), _) => Implied::Named(role),
        // A number on a wall would do nothing.
        (Some(None), None | Some(Role::Wall)) => Implied::Named(Role::Open),
        // Among numbers that stand for kinds of ground, `2` is one more.
        (Some(None), Some(Role::Candidate)) if symbol == "2" => Implied::Named(Role::Open),
        (_, Some(_)) => Implied::No,
        _ if let Some(place) = labels.filter(|_| looks_like_number(symbol)) => {
            Implied::Yes(Role::Open, place)
        }
        _ if is_in_doubt => Implied::Perhaps,
        _ => Implied::No,
    };
    Board::new(scope, statements, &legend, &implied)
}
