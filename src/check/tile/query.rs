use super::apart::separable;
use crate::check::plan::unplanned;
use crate::check::scope::Scope;
use crate::model::tile::{Distinct, Goal, Query, Separable};
use crate::source::Span;
use crate::syntax::Form;
use crate::syntax::ast::Ask;

pub(super) fn query(scope: &mut Scope<'_>, place: Span, ask: &Ask) -> Option<Query> {
    let limit = scope.list_limit(ask.limit());
    let list = |distinct| Some(Query::List { distinct, limit: limit? });
    Some(match ask.form {
        Form::Find => Query::Find,
        Form::Count => Query::Count { distinct: Distinct::No },
        Form::CountDistinct => Query::Count { distinct: Distinct::UpToSymmetry },
        Form::CountUpToRotation => Query::Count { distinct: Distinct::UpToRotation },
        Form::List | Form::ListFirst => list(Distinct::No)?,
        Form::ListDistinct | Form::ListFirstDistinct => list(Distinct::UpToSymmetry)?,
        Form::ListUpToRotation | Form::ListFirstUpToRotation => list(Distinct::UpToRotation)?,
        Form::MaximizeCovered => Query::Best(Goal::MostCovered),
        Form::MaximizePieces => Query::Best(Goal::MostPieces),
        Form::MinimizePieces => Query::Best(Goal::FewestPieces),
        Form::MaximizeWeight => Query::Best(Goal::MostWeight),
        Form::MinimizeWeight => Query::Best(Goal::LeastWeight),
        Form::FindForced => Query::Forced,
        Form::MinimizeGivens => Query::FewestGivens,
        Form::ListChallenges | Form::ListFirstChallenges => {
            Query::Challenges { givens: scope.number(ask.atoms.last()?)?, limit: limit? }
        }
        other => return separable(scope, place, about_separable(other, limit)?),
    })
}

/// The limit is missing if it is faulty.
fn about_separable(form: Form, limit: Option<Option<u64>>) -> Option<Separable> {
    let list = |distinct| Some(Separable::List { distinct, limit: limit? });
    Some(match form {
        Form::FindSeparable => Separable::Find,
        Form::CountSeparable => Separable::Count { distinct: Distinct::No },
        Form::CountSeparableDistinct => Separable::Count { distinct: Distinct::UpToSymmetry },
        Form::CountSeparableUpToRotation => Separable::Count { distinct: Distinct::UpToRotation },
        Form::ListSeparable | Form::ListFirstSeparable => list(Distinct::No)?,
        Form::ListSeparableDistinct | Form::ListFirstSeparableDistinct => {
            list(Distinct::UpToSymmetry)?
        }
        Form::ListSeparableUpToRotation | Form::ListFirstSeparableUpToRotation => {
            list(Distinct::UpToRotation)?
        }
        Form::MaximizeLevel => Separable::HighestLevel,
        other => unplanned(other),
    })
}
