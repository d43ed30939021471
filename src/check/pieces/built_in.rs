//! The pieces that need no definition, such as `pentominoes`, `polycubes 3..4` and `box 2 x 3`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::check::figure::Figure;
use crate::check::piece_list::{ListedPiece, MOST_PIECES, PieceList, too_many_pieces};
use crate::check::scope::Scope;
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::{MAX_CELLS, Size};
use crate::model::tile::Motion;
use crate::model::tile::catalog::{self, Family, Named, Set};
use crate::source::Span;
use crate::syntax::ast::{self, Argument, Item, PieceName};
use crate::words::quoted;

/// The pieces of an item that names a built-in set.
pub(super) fn built_in_set(
    scope: &mut Scope<'_>,
    item: &Item,
    (name, named): (&str, Named),
    motion: Motion,
) -> Option<Arc<PieceList>> {
    let is_solid = matches!(
        named,
        Named::Set(Set::Soma | Set::Sized(Family::Polycubes, _)) | Named::Family(Family::Polycubes)
    );
    if is_solid && motion == Motion::OneSided {
        return scope.refuse(one_sided_solids(scope, item, name));
    }
    match named {
        Named::Set(set) => {
            no_order(scope, item)?;
            generated(scope, set, motion, item.span)
        }
        Named::Squares => {
            let sides = orders(scope, item, name, "length", MAX_CELLS.isqrt())?;
            let square = |side| {
                ListedPiece::new(
                    &format!("{side}x{side}"),
                    Figure::Block(Size::new(side, side, 1)),
                    item.span,
                )
            };
            Some(PieceList::of(sides.map(square).collect()))
        }
        Named::Family(family) => {
            let mut lists = Vec::new();
            for area in orders(scope, item, name, "number of cells", family.largest())? {
                lists.push(generated(scope, Set::Sized(family, area), motion, item.span)?);
            }
            let count = lists.iter().map(|list| list.entries().len()).sum();
            match lists.len() {
                1 => lists.pop(),
                _ if count > MOST_PIECES => scope.refuse(too_many_pieces(item.span, count)),
                _ => {
                    Some(PieceList::of(lists.iter().flat_map(|it| it.entries()).cloned().collect()))
                }
            }
        }
    }
}

/// The literature calls polycubes one-sided if they are never mirrored, which ours never are.
fn one_sided_solids(scope: &Scope<'_>, item: &Item, set: &str) -> Finding {
    let before = item.span.file.span(item.span.start()..item.name.span.start());
    let at = scope.sources.slice(before).to_ascii_lowercase().rfind("one-sided").unwrap_or(0);
    let word = before.file.span(before.start() + at..before.end());
    let named = format!("give `{set}` a name with `set`, and make that `one-sided`");
    Finding::new(Code::AmbiguousStatement, "`one-sided` has two meanings for polycubes")
        .label(word, "here it would keep them from being tipped over")
        .reading(
            "they turn in space and mirror images differ",
            Fix::choice("remove `one-sided`").edit(word, ""),
        )
        .reading("they turn only in the plane", Fix::choice(named))
}

/// The number or the range after the name of a set that needs one.
fn orders(
    scope: &mut Scope<'_>,
    item: &Item,
    name: &str,
    what: &str,
    largest: usize,
) -> Option<RangeInclusive<usize>> {
    let help = format!("give one or a range: `{name} 5`, `{name} 1..4`");
    let Some(Argument::Order(order)) = item.argument.as_deref() else {
        let finding = Finding::new(Code::Syntax, format!("`{name}` needs a {what}"));
        return scope
            .refuse(finding.label(item.name.span, "expected a number after this").help(help));
    };
    scope.positive(&order.first, &format!("a {what}"), &help)?;
    match scope.interval(order)?.into_inner() {
        (first, last) if last <= largest as u64 => Some(first as usize..=last as usize),
        (_, last) => scope.refuse(
            Finding::new(
                Code::LimitExceeded,
                format!("`{name} {last}` is past the limit of {largest} for the {what}"),
            )
            .label(order.last.as_ref().unwrap_or(&order.first).span, "too large")
            .help("define the pieces that you need with `piece`"),
        ),
    }
}

/// The one piece of `box SIZE`.
pub(super) fn block(scope: &mut Scope<'_>, size: &ast::Size, place: Span) -> Option<ListedPiece> {
    let figure = Figure::Block(scope.size(size)?);
    let name = scope.piece_name(&match &size.extents[..] {
        [whole] => PieceName::Word(whole.clone()),
        _ => PieceName::Size(size.clone()),
    })?;
    Some(ListedPiece::new(&name, figure, place))
}

/// A piece with a name of its own, such as `L3`, or a numbered one, such as `P6_1`.
pub(super) fn built_in_piece(
    scope: &mut Scope<'_>,
    name: &str,
    place: Span,
) -> Option<ListedPiece> {
    if let Some(shape) = catalog::piece(name) {
        return Some(ListedPiece::new(name, Figure::of(shape), place));
    }
    let list = generated(scope, catalog::set_of_numbered(name)?, Motion::Free, place)?;
    let figure = list.entries()[list.position(name)?].figure.clone();
    Some(ListedPiece::new(name, figure, place))
}

/// `pieces domino 2` has its number in the wrong place.
pub(super) fn no_order(scope: &mut Scope<'_>, item: &Item) -> Option<()> {
    let Some(order) = &item.argument else { return Some(()) };
    let (name, count) = (scope.sources.slice(item.name.span), scope.sources.slice(order.span()));
    let finding = Finding::new(Code::Syntax, format!("no number follows {}", quoted(name)))
        .label(order.span(), "expected `,` or the end of the statement")
        .help(format!("copies come before the piece: {}", quoted(&format!("{count} {name}"))));
    let is_in_sweep = scope.sources.slice(item.span).to_ascii_lowercase().starts_with("each ");
    if item.copies.is_some() || is_in_sweep {
        return scope.refuse(finding);
    }
    // `L 3` may as well be meant for the piece `L3`.
    let is_certain =
        catalog::piece(&format!("{name}{count}")).is_none() && catalog::set(name).is_none();
    let fix = Fix::new("put the number first", is_certain)
        .edit(item.span.before(), format!("{count} "))
        .edit(item.name.span.after().to(order.span()), "");
    scope.refuse(finding.fix(fix))
}

pub(super) fn generated(
    scope: &mut Scope<'_>,
    set: Set,
    motion: Motion,
    place: Span,
) -> Option<Arc<PieceList>> {
    let list = scope.cache.built_in_sets.entry((set, motion)).or_insert_with(|| {
        let entry = |member: catalog::Member| ListedPiece {
            motion,
            turn_of: Some(member.turn_of),
            ..ListedPiece::named(member.name, Figure::of(member.shape), place)
        };
        Some(PieceList::of(set.members(motion, MOST_PIECES)?.into_iter().map(entry).collect()))
    });
    list.clone().or_else(|| {
        let message = format!("this set has more different pieces than the limit of {MOST_PIECES}");
        let help =
            "a piece that turns freely counts once, so leave the motion out, or take a smaller set";
        let finding = Finding::new(Code::LimitExceeded, message).label(place, "too many pieces");
        scope.refuse(finding.help(help))
    })
}
