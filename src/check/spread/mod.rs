//! Checks a spread puzzle.

mod costs;
mod map;
mod query;

use rustc_hash::FxHashMap;

use self::costs::{Costs, is_cost};
use self::map::{Map, role_of};
use self::query::Spread;
use super::board::Board;
use super::drawing::Clue;
use super::expect::question;
use super::legend::{Legend, Roles};
use super::plan::{Places, Plan, unplanned};
use super::scope::Scope;
use super::statements::Statements;
use crate::model::Puzzle;
use crate::model::spread::{Model, Moves, Role, Rules};
use crate::picture::symbol_key;
use crate::syntax::ast::Cells;
use crate::syntax::{Form, Keyword};

pub(super) const ROLES: Roles<Role> = Roles {
    all: &[
        (Role::Open, "open", &[".", "0"]),
        (Role::Target, "target", &[]),
        (Role::Wall, "wall", &["#", "1"]),
        (Role::Source, "source", &["*"]),
        (Role::Candidate, "candidate", &["o", "2"]),
        (Role::Optional, "optional", &["?"]),
    ],
    fallback: None,
    both: Role::with,
    absent: Role::Wall,
    present: Role::Open,
};

/// Under `cost labels`, no digit has a role by default.
const ROLES_BESIDE_COSTS: Roles<Role> = Roles {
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

pub(super) fn roles(statements: &Statements<'_>) -> &'static Roles<Role> {
    if statements.has(Form::CostLabels) { &ROLES_BESIDE_COSTS } else { &ROLES }
}

pub(super) fn plan(scope: &mut Scope<'_>, statements: &Statements<'_>) -> Option<Plan> {
    let board = board(scope, statements);
    let costs = Costs::new(scope, statements, board.as_ref());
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
    let (choose, count) =
        (choose.map(|(span, _)| span), choose.and_then(|(_, it)| it.atoms.first()));
    let spread = Spread { statements, map: map.as_ref(), rules, choose, count };
    let chosen = spread.chosen(scope);
    let written = statements.queries(Form::MinimizeTime);
    let queries = scope.each(&written, |scope, query| spread.query(scope, query));
    let questions = scope.each(&written, |scope, query| question(scope, query, None));
    let (map, costs, rules, queries) = (map?, costs?, Rules { choose: chosen?, ..rules }, queries?);
    let places = Places { choose, ..map.board.places() };
    let puzzle = move || {
        let costs = costs.build(&map.board);
        let model = Model::on(map.board.footprint.clone(), map.build(), rules);
        Puzzle::Spread(model.with_costs(costs), queries)
    };
    Some(Plan { puzzle: Box::new(puzzle), questions: questions?, places })
}

/// The grid. A symbol that has no role is open if it is a cost, or if a statement names it.
fn board(scope: &mut Scope<'_>, statements: &Statements<'_>) -> Option<Board<Role>> {
    let cost_labels = statements.of(&[Form::CostLabels]).next().map(|(span, _)| span);
    let legend = Legend::new(scope, statements, roles(statements));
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
    let is_in_doubt = statements.has_broken(&[
        Keyword::Cost,
        Keyword::Source,
        Keyword::Target,
        Keyword::Candidate,
        Keyword::Wall,
    ]);
    let clue = |symbol: &str| match (named.get(&symbol_key(symbol)), legend.default(symbol)) {
        (Some(&Some(role)), _) => Clue::Named(role),
        // A number on a wall would do nothing.
        (Some(None), None | Some(Role::Wall)) => Clue::Named(Role::Open),
        (_, Some(_)) => Clue::No,
        _ if let Some(place) = cost_labels.filter(|_| is_cost(symbol)) => {
            Clue::Yes(Role::Open, place)
        }
        _ if is_in_doubt => Clue::Perhaps,
        _ => Clue::No,
    };
    Board::new(scope, statements, &legend, &clue)
}
