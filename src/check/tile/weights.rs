//! What `weight` says of the pieces.

use rustc_hash::FxHashMap;

use crate::check::piece_list::PieceList;
use crate::check::scope::{ITEM_STEPS, Scope};
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::model::Decimal;
use crate::model::tile::Model;
use crate::source::Span;
use crate::syntax::ast::PieceName;
use crate::syntax::{Form, Keyword};
use crate::words::quoted;

#[derive(Default)]
pub(super) struct Weights {
    /// For each piece, unless the puzzle has no `weight`.
    units: Vec<u32>,
    /// The decimal places of a unit.
    places: u32,
}

impl Weights {
    pub fn give_to(self, model: Model) -> Model {
        if self.units.is_empty() { model } else { model.with_weights(self.units, self.places) }
    }
}

pub(super) fn weights(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    pieces: &PieceList,
) -> Option<Weights> {
    let written = Vec::from_iter(statements.of(&[Form::WeightOfPieces]));
    let Some(&(first, _)) = written.first() else { return Some(Weights::default()) };
    // For each piece that has a weight: that, where it stands and where the piece is named.
    let mut given = FxHashMap::<usize, (Decimal, Span, Span)>::default();
    scope.each(written, |scope, (_, statement)| {
        let weight = scope.decimal(&statement.atoms[0]);
        scope.each(&statement.pieces, |scope, name| {
            for piece in named(scope, name, pieces)? {
                let own = (weight.clone()?, statement.atoms[0].span, name.span());
                if let Some((_, _, earlier)) = given.insert(piece, own) {
                    let message =
                        format!("{} has a second weight", quoted(&pieces.entries()[piece].name));
                    let finding = Finding::new(Code::DuplicateStatement, message)
                        .label(name.span(), "again here");
                    return scope.refuse(
                        finding.label(earlier, "first here").help("a piece has one weight"),
                    );
                }
            }
            Some(())
        })
    })?;
    warn_if_unused(scope, statements, pieces, first);
    let finest = given.values().map(|(weight, span, _)| (weight.places(), *span)).max();
    let (places, finest) = finest.unwrap_or((0, first));
    let one = (Decimal::from(1_u64), finest, finest);
    let units = (0..pieces.entries().len()).map(|piece| {
        let (weight, span, _) = given.get(&piece).unwrap_or(&one);
        let units = u32::try_from(weight.in_units(places)).ok();
        units.filter(|&units| units <= Model::HEAVIEST).ok_or((weight, *span))
    });
    match units.collect() {
        Ok(units) => Some(Weights { units, places }),
        Err((weight, span)) => {
            let (unit, most) =
                (Decimal::new(1_u64, places), Decimal::new(u64::from(Model::HEAVIEST), places));
            let message = format!(
                "a weight of {weight} is past the limit of {most} for weights in steps of {unit}"
            );
            let finding = Finding::new(Code::LimitExceeded, message).label(span, "too many digits");
            let finding = if finest == span || places == 0 {
                finding
            } else {
                finding.label(finest, "this sets the step")
            };
            scope.refuse(finding.help("weights are exact, and have nine digits between them; round them, or take a larger unit"))
        }
    }
}

/// The piece of a name, or all the turns that a set has made of it.
fn named(scope: &mut Scope<'_>, written: &PieceName, pieces: &PieceList) -> Option<Vec<usize>> {
    let name = scope.piece_name(written)?;
    scope.spend(ITEM_STEPS + pieces.entries().len(), written.span())?;
    let entries = pieces.entries().iter().enumerate();
    let named =
        entries.filter(|(_, it)| *it.name == *name || it.turn_of.as_deref() == Some(&*name));
    let named = Vec::from_iter(named.map(|(index, _)| index));
    if named.is_empty() {
        let help = "`weight` names the pieces that `pieces` lists, each by its own name";
        return scope.refuse(pieces.not_in_play(written, &name).help(help));
    }
    Some(named)
}

fn warn_if_unused(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    pieces: &PieceList,
    first: Span,
) {
    if !statements.has(Form::MaximizeWeight)
        && !statements.has(Form::MinimizeWeight)
        && !statements.may_have_lost(&[Keyword::Maximize, Keyword::Minimize])
    {
        scope.report(
            Finding::new(Code::UnusedDefinition, "no query of this puzzle looks at weights")
                .label(first, "this changes no answer")
                .help("ask for `maximize weight` or `minimize weight`"),
        );
    } else if pieces.entries().iter().all(|it| it.copies.most == Some(it.copies.least)) {
        scope.report(
            Finding::new(
                Code::UnusedDefinition,
                "every piece must be used, so all tilings weigh the same",
            )
            .label(first, "this cannot make one tiling better")
            .help("to choose among the pieces, write `0..1` or `any` before them"),
        );
    }
}
