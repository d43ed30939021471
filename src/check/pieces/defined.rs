//! The pieces and sets that a spec defines.

use std::sync::Arc;

use super::items::{Locals, add_items};
use crate::check::definitions::Pieces;
use crate::check::figure::Figure;
use crate::check::piece_list::{ListedPiece, PieceList};
use crate::check::scope::{ITEM_STEPS, Scope};
use crate::diagnostic::{Code, Finding};
use crate::source::Span;
use crate::syntax::ast::{self, Atom};
use crate::words::quoted;

/// Works out the defined pieces and sets, each set after those that it holds.
pub(in crate::check) fn resolve_definitions(scope: &mut Scope<'_>) {
    let definitions = scope.definitions.pieces();
    scope.cache.defined_pieces = vec![None; definitions.len()];
    let (mut is_started, mut is_done) =
        (vec![false; definitions.len()], vec![false; definitions.len()]);
    for first in 0..definitions.len() {
        // Each definition on the way, with how many of its items have been followed.
        let mut path = vec![(first, 0)];
        while let Some((index, followed)) = path.pop().filter(|&(index, _)| !is_done[index]) {
            is_started[index] = true;
            let (name, pieces) = &definitions[index];
            let list = match pieces {
                Pieces::One(shape) => define(scope, &name.text, name.span, shape),
                Pieces::Set(items) if let Some(item) = items.get(followed) => {
                    path.push((index, followed + 1));
                    match scope
                        .definitions
                        .find_pieces(&item.name.text)
                        .filter(|&inner| !is_done[inner])
                    {
                        Some(inner) if is_started[inner] => {
                            scope.report(cycle(&definitions[inner].0, &item.name))
                        }
                        inner => path.extend(inner.map(|inner| (inner, 0))),
                    }
                    continue;
                }
                Pieces::Set(items) => {
                    let mut list = PieceList::default();
                    let added = add_items(scope, &mut list, items, &Locals::default());
                    // These lists are all kept, so the budget bounds their memory too.
                    added
                        .and(scope.spend(list.entries().len() * 4 * ITEM_STEPS, name.span))
                        .map(|()| Arc::new(list))
                }
            };
            (scope.cache.defined_pieces[index], is_done[index]) = (list, true);
        }
    }
}

fn cycle(set: &Atom, inner: &Atom) -> Finding {
    Finding::new(Code::Cycle, format!("the set {} holds itself", quoted(&set.text)))
        .label(inner.span, "it comes round again here")
        .label(set.span, "defined here")
        .help("a set holds pieces and other sets; give the larger set a name of its own")
}

/// The list that holds just one defined piece.
pub(in crate::check) fn define(
    scope: &mut Scope<'_>,
    name: &str,
    place: Span,
    shape: &ast::Shape,
) -> Option<Arc<PieceList>> {
    let figure = scope.figure(shape)?;
    warn_if_disconnected(scope, name, place, &figure)?;
    Some(PieceList::of(vec![ListedPiece::new(name, figure, place)]))
}

pub(in crate::check) fn warn_if_disconnected(
    scope: &mut Scope<'_>,
    name: &str,
    place: Span,
    figure: &Figure,
) -> Option<()> {
    let Figure::Drawn(shape) = figure else { return Some(()) };
    scope.spend(shape.size().volume(), place)?;
    if !shape.is_connected() {
        scope.report(
            Finding::new(Code::DisconnectedPiece, format!("the piece {} is not connected", quoted(name)))
                .label(place, "not all its cells are joined")
                .help("it will still move as one rigid piece; cells that touch only at a corner are not joined"),
        );
    }
    Some(())
}
