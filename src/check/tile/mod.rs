//! Checks a tile puzzle.

mod apart;
mod colors;
mod drawn;
mod gaps;
mod in_play;
mod inside_out;
mod leave;

mod place;
mod placing_slips;
mod query;
mod same_shape;
mod spacing;
mod weights;

use std::sync::Arc;

use self::colors::{colors, painted};
use self::in_play::InPlay;
pub(super) use self::in_play::{Cache, warn_of_unused_pieces};
use self::leave::{left_cells, left_labels};
use self::query::query;
use super::board::Board;
use super::cells::CellList;
use super::drawing::Implied;
use super::expect::question;
use super::legend::Legend;
use super::piece_list::PieceList;
use super::plan::{Places, Plan};
use super::role::{Role, Roles};
use super::scope::Scope;
use super::statements::Statements;
use crate::model::Puzzle;
use crate::model::tile::{self, Model};
use crate::syntax::Form;

pub(super) const ROLES: Roles = Roles {
    all: &[
        (Role::Open, "open", &[".", "0"]),
        (Role::Wall, "wall", &["#", "1"]),
        (Role::Optional, "optional", &["?"]),
    ],
    is_net: false,
};

pub(super) fn plan(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    cache: &mut Cache,
) -> Option<Plan> {
    let pieces = InPlay::shared(scope, statements, cache);
    let legend = Legend::new(scope, statements, &ROLES);
    let left_labels = left_labels(scope, statements);
    let is_left = |symbol: &str| left_labels.iter().any(|label| **label == *symbol);
    let implied = |symbol: &str| match &pieces {
        _ if legend.default(symbol).is_some() && is_left(symbol) => Implied::Named(Role::Wall),
        Some(pieces) => pieces.list.position(symbol).map_or(Implied::No, |index| {
            Implied::Yes(Role::Clue(index as u32), pieces.places[index])
        }),
        None if symbol.chars().all(char::is_alphanumeric) => Implied::Perhaps,
        None => Implied::No,
    };
    let mut board = Board::new(scope, statements, &legend, &implied);
    if let (Some(drawn), Some(pieces)) = (&board, &pieces)
        && inside_out::check(scope, &legend, drawn, &pieces.list).is_none()
    {
        board = None;
    }
    let left = left_cells(scope, statements, &mut board);
    let written = statements.queries(Form::Find);
    let queries = scope.each(&written, |scope, written| query(scope, written.span, &written.ask));
    let questions = scope.each(&written, |scope, query| question(scope, query, None));
    let (board, pieces, queries) = (board?, pieces?, queries?);
    let colors = colors(scope, statements, &board, &pieces.colors);
    let weights = weights::weights(scope, statements, &pieces.list);
    let (left, colors, weights) = (left?, colors?, weights?);
    let groups = apart::groups(scope, statements, &pieces.list, &queries)?;
    let placed = place::placed(scope, statements, &board, &pieces.list, &left)?;
    placing_slips::warn_of_drawn_copies(scope, statements, &board, &pieces.list, &placed);
    let has_gaps = gaps::check(scope, statements, &board);
    let spacings =
        spacing::spacings(scope, statements, &board, &pieces.list, &left, &placed, has_gaps)?;
    for query in &written {
        gaps::check_optimum(scope, statements, query, &pieces.list, has_gaps);
    }
    let allows_gaps = statements.has(Form::AllowGaps);
    let places = Places { pieces: Arc::clone(&pieces.places), ..board.places() };
    let puzzle = move || {
        let model = build(&board, &pieces.list, &left, allows_gaps).with_placed(placed);
        let model = weights.give_to(model.with_spacings(spacings).with_groups(groups));
        Puzzle::Tile(model.with_colors(painted(colors, &board)), queries)
    };
    Some(Plan { puzzle: Box::new(puzzle), questions: questions?, places })
}

fn build(board: &Board, pieces: &PieceList, left: &CellList, allows_gaps: bool) -> Model {
    let mut roles = board.build(|role| match role {
        Role::Wall => tile::Role::Wall,
        Role::Optional => tile::Role::Optional,
        Role::Open if allows_gaps => tile::Role::Optional,
        _ => tile::Role::Open,
    });
    left.for_each(board, |cell, _| roles[cell] = tile::Role::Wall);
    let mut clues = Vec::new();
    if board.roles.iter().any(|role| matches!(role, Role::Clue(_))) {
        for (cell, symbol) in
            board.symbols().iter().filter(|&(cell, _)| roles[cell] != tile::Role::Wall)
        {
            if let Role::Clue(piece) = board.roles[symbol as usize] {
                clues.push(tile::Clue { cell, piece: piece as usize });
            }
        }
    }
    Model::new(roles, pieces.build(), clues).with_footprint(board.footprint.clone())
}
