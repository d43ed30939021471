//! Checks a fold puzzle.

use std::sync::Arc;

use super::board::{Board, is_grid};
use super::drawing::Clue;
use super::expect::question;
use super::legend::{Legend, Roles};
use super::picture::{Dialect, too_many_cells};
use super::plan::{Places, Plan};
use super::scope::Scope;
use super::shape::Form;
use super::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::geometry::solid::{Flaw, surface_area};
use crate::geometry::{MAX_CELLS, Size};
use crate::model::Puzzle;
use crate::model::fold::{Model, Net, Query, Target};
use crate::source::Span;
use crate::syntax::ast::{self, Ask, Body};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Outside,
    Face,
}

pub(crate) const ROLES: Roles<Role> = Roles {
    all: &[(Role::Outside, "outside", &[".", "0"]), (Role::Face, "face", &[])],
    fallback: Some(Role::Face),
    absent: Role::Outside,
    present: Role::Face,
};

type Into<'a> = (Span, &'a ast::Target);

pub(super) fn plan(scope: &mut Scope<'_>, statements: &Statements<'_>) -> Option<Plan> {
    let written = statements.queries(Ask::Find);
    let intos: Vec<Into<'_>> = statements
        .pick(|body| if let Body::Into(target) = body { Some(target) } else { None })
        .collect();
    let grid = statements.find(is_grid);
    let legend = Legend::new(scope, statements, &ROLES);
    let needs_grid = grid.is_some() || written.iter().any(|query| !is_net_query(&query.ask));
    let board = needs_grid.then(|| flat_board(scope, statements, &legend));
    let targets = scope.each(&intos, |scope, &(span, into)| target(scope, span, into));
    let net = board.as_ref().and_then(Option::as_ref);
    let queries = scope.each(&written, |scope, written| query(scope, written, net, grid, &intos));
    let labels = net.and_then(|net| net.picture.as_ref()).map(|picture| &picture.symbols);
    let questions = scope.each(&written, |scope, query| question(scope, query, labels));
    let places = Places {
        targets: intos.iter().map(|&(span, _)| span).collect(),
        ..net.map(Board::places).unwrap_or_default()
    };
    let (board, targets, queries) =
        (board.map_or(Some(None), |board| board.map(Some))?, targets?, queries?);
    let allows_cuts = statements.find(|body| matches!(body, Body::AllowCuts)).is_some();
    let puzzle = move || {
        Puzzle::Fold(Model::new(board.as_ref().map(build_net), targets, allows_cuts), queries)
    };
    Some(Plan { puzzle: Box::new(puzzle), questions: questions?, places })
}

fn is_net_query(ask: &Ask) -> bool {
    matches!(ask, Ask::FindNet | Ask::CountNets | Ask::ListNets(_))
}

fn flat_board(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    legend: &Legend<Role>,
) -> Option<Board<Role>> {
    let board = Board::new(scope, statements, legend, &|_| Clue::No)?;
    if board.size.layers == 1 {
        return Some(board);
    }
    scope.refuse(
        Finding::new(
            Code::BadNumber,
            format!("a net has 1 layer, and this has {}", board.size.layers),
        )
        .label(board.span, "not flat")
        .help("the grid is the flat net; the solid is named with `into box` or `into solid`"),
    )
}

fn build_net(board: &Board<Role>) -> Net {
    let text = |symbol: usize| {
        board
            .picture
            .as_ref()
            .map_or("#".into(), |picture| Arc::clone(&picture.symbols.all()[symbol].text))
    };
    let labels = board
        .roles
        .iter()
        .enumerate()
        .map(|(symbol, &role)| (role == Role::Face).then(|| text(symbol)));
    Net::new(board.symbols(), labels.collect())
}

fn target(scope: &mut Scope<'_>, span: Span, into: &ast::Target) -> Option<Target> {
    match into {
        ast::Target::Cube => Some(Target::Cube),
        ast::Target::AnyBox => Some(Target::AnyBox),
        ast::Target::Box(size) => {
            let extents = scope.extents(size)?;
            boxed(scope, size.span, extents)
        }
        ast::Target::Solid(shape) => match scope.form(shape)? {
            Form::Block(size) => {
                boxed(scope, shape.span(), size.to_array().map(|extent| extent as u64))
            }
            Form::Drawn(solid) => {
                let source = scope.source(shape, Dialect::default())?;
                match *scope.cache.surfaces.entry(source).or_insert_with(|| surface_area(&solid)) {
                    Ok(area) if area > MAX_CELLS => scope.refuse(too_large(span, area)),
                    Ok(_) => Some(Target::Solid(solid)),
                    Err(flaw) => scope.refuse(bad_solid(span, flaw)),
                }
            }
        },
    }
}

fn boxed(scope: &mut Scope<'_>, span: Span, extents: [u64; 3]) -> Option<Target> {
    let [a, b, c] = extents.map(u128::from);
    let area = 2 * (a * b + b * c + c * a);
    if area > MAX_CELLS as u128 {
        return scope.refuse(too_large(span, area));
    }
    Some(Target::Box(Size::new(a as usize, b as usize, c as usize)))
}

fn too_large(span: Span, area: impl std::fmt::Display) -> Finding {
    let message = format!("this surface has {area} squares, and the limit is {MAX_CELLS}");
    Finding { message, ..too_many_cells(span, area) }
}

fn bad_solid(span: Span, flaw: Flaw) -> Finding {
    let (message, label) = match flaw {
        Flaw::Disconnected(a, b) => (
            "this solid is in several parts",
            format!("no chain of faces joins its cubes {a} and {b}"),
        ),
        Flaw::Hollow(cell) => {
            ("this solid is hollow", format!("the gap at {cell} is sealed inside"))
        }
        Flaw::PinchedEdge(a, b) => (
            "this solid is pinched along an edge",
            format!("its cubes {a} and {b} share only an edge"),
        ),
        Flaw::PinchedCorner(cell) => (
            "this solid is pinched at a corner",
            format!("its surface touches itself at a corner of {cell}"),
        ),
    };
    Finding::new(Code::BadSolid, message).label(span, label).help(
        "one sheet can only wrap a solid whose surface is one piece and nowhere touches itself",
    )
}

fn query(
    scope: &mut Scope<'_>,
    query: &ast::Query,
    net: Option<&Board<Role>>,
    grid: Option<Span>,
    intos: &[Into<'_>],
) -> Option<Query> {
    let any_box =
        intos.iter().find(|(_, into)| matches!(into, ast::Target::AnyBox)).map(|&(span, _)| span);
    let clash = |other: Span, what: &str, help: &str| {
        Finding::new(
            Code::WrongKind,
            format!("`{}` does not go with {what}", query.ask.words().trim_end_matches(" of")),
        )
        .label(query.span, "this query")
        .label(other, "cannot use this")
        .help(help)
    };
    match &query.ask {
        ask if is_net_query(ask)
            && let Some(grid) = grid =>
        {
            scope.refuse(clash(
                grid,
                "a grid",
                "it looks for nets itself; `find` and `count` fold the net that is drawn",
            ))
        }
        ask if is_net_query(ask)
            && let Some(any_box) = any_box =>
        {
            scope.refuse(clash(
                any_box,
                "`any box`",
                "without a net there is no area to go by, so name the box: `into box 1 x 2 x 3`",
            ))
        }
        Ask::FindOpposite(label) => {
            let help = "it takes a single `into cube` or `into box`";
            match intos {
                [_, (second, _), ..] => {
                    return scope.refuse(clash(*second, "several solids", help));
                }
                [(span, ast::Target::AnyBox)] => {
                    return scope.refuse(clash(*span, "`any box`", help));
                }
                [(span, ast::Target::Solid(_))] => {
                    return scope.refuse(clash(*span, "`into solid`", help));
                }
                _ => {}
            }
            let symbol = net?.label(scope, label, |role| role == Role::Face)?;
            Some(Query::Opposite {
                label: net?.picture.as_ref()?.symbols.all()[symbol].text.to_string(),
            })
        }
        Ask::Count => Some(Query::Count),
        Ask::FindNet => Some(Query::FindNet),
        Ask::CountNets => Some(Query::CountNets),
        Ask::ListNets(limit) => Some(Query::ListNets { limit: scope.list_limit(limit.as_ref())? }),
        _ => Some(Query::Find),
    }
}
