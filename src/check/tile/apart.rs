//! The groups of pieces that may stay together, and what taking apart needs.

use super::in_play::piece_in_play;
use crate::check::piece_list::PieceList;
use crate::check::scope::Scope;
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::model::tile::{Query, Separable};
use crate::source::Span;
use crate::syntax::{Form, Keyword};

/// The query that stands at a place, if the cells there are cubes.
pub(super) fn separable(scope: &mut Scope<'_>, place: Span, query: Separable) -> Option<Query> {
    let help = "only cubes are slid apart; `find`, `count` and `list` work on every lattice";
    scope.check_squares("taking a tiling apart", place, help)?;
    Some(Query::Separable(query))
}

pub(super) fn groups(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    pieces: &PieceList,
    queries: &[Query],
) -> Option<Vec<Vec<usize>>> {
    if let Some((place, _)) = statements.of(&[Form::Group]).next()
        && !queries.iter().any(|query| matches!(query, Query::Separable(_)))
        && !statements.may_have_lost(&[
            Keyword::Find,
            Keyword::Count,
            Keyword::List,
            Keyword::Maximize,
        ])
    {
        scope.report(
            Finding::new(Code::UnusedDefinition, "no query takes the pieces apart")
                .label(place, "so this has no effect")
                .help("a group need not come apart under `find separable`, `count separable`, `list separable` or `maximize level`"),
        );
    }
    let help = "`group` takes pieces that `pieces` lists";
    scope.each(statements.of(&[Form::Group]), |scope, (_, group)| {
        scope.each(&group.pieces, |scope, name| piece_in_play(scope, pieces, name, help))
    })
}
