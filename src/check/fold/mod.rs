//! Checks a fold puzzle.

mod net;
mod query;
mod target;
mod view;

pub(super) use self::net::ROLES;
use self::net::{build_net, flat_board};
use self::query::{IntoStatement, is_net_query, query};
pub(super) use self::target::Cache;
use self::target::target;
use super::board::{Board, is_grid};
use super::expect::question;
use super::legend::Legend;
use super::plan::{Places, Plan};
use super::scope::Scope;
use super::statements::Statements;
use crate::model::Puzzle;
use crate::model::fold::Model;
use crate::syntax::{Form, Keyword};

pub(super) fn plan(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    cache: &mut Cache,
) -> Option<Plan> {
    let written = statements.queries(Form::Find);
    let intos: Vec<IntoStatement<'_>> = statements.starting(Keyword::Into).collect();
    let grid = statements.find(is_grid);
    let legend = Legend::new(scope, statements, &ROLES);
    let needs_grid = grid.is_some() || written.iter().any(|query| !is_net_query(query.ask.form));
    let board = needs_grid.then(|| flat_board(scope, statements, &legend));
    let targets = scope.each(&intos, |scope, &(span, into)| target(scope, span, into, cache));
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
    let allows_cuts = statements.has(Form::AllowCuts);
    let keeps_faces = statements.has(Form::KeepFaces);
    let puzzle = move || {
        let model = Model::new(board.as_ref().map(build_net), targets, allows_cuts);
        Puzzle::Fold(model.keeping_faces(keeps_faces), queries)
    };
    Some(Plan { puzzle: Box::new(puzzle), questions: questions?, places })
}
