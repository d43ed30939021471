//! What an item such as `2 one-sided pentominoes except X` stands for.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::built_in::{block, built_in_piece, built_in_set, no_order};
use super::unknown::{not_in_set, unknown};
use crate::check::number::backwards_range;
use crate::check::piece_list::{ListedPiece, PieceList};
use crate::check::scope::{ITEM_STEPS, Scope};
use crate::check::values::Value;
use crate::diagnostic::{Code, Finding, Fix};
use crate::model::tile::catalog;
use crate::model::tile::{Copies, Motion};
use crate::source::Span;
use crate::syntax::ast::{self, Argument, Atom, Item, PieceName};
use crate::words::quoted;

/// A piece that a puzzle defines for itself: the place of its name, and the piece unless it is faulty.
pub(in crate::check) type Local = (Span, Option<Arc<PieceList>>);
pub(in crate::check) type Locals = FxHashMap<Box<str>, Local>;

pub(in crate::check) fn add_items(
    scope: &mut Scope<'_>,
    list: &mut PieceList,
    items: &[Item],
    locals: &Locals,
) -> Option<()> {
    for (index, item) in items.iter().enumerate() {
        let names =
            items[index + 1..].iter().take_while(|it| it.span == it.name.span).map(|it| &it.name);
        if let Some(doubt) = comma_after_except(scope, item, names, locals, |it| format!("1 {it}"))
        {
            return scope.refuse(doubt);
        }
    }
    let add = |scope: &mut Scope<'_>, item: &Item| {
        let entries = entries(scope, item, locals)?;
        add_entries(scope, list, entries, item.span)
    };
    scope.each(items, add).map(drop)
}

/// In `except X, I`, the comma would add the I that was probably to be taken out.
///
/// `names` follow the item in its list, and `outright` spells one so that it is surely an entry of its own.
pub(in crate::check) fn comma_after_except<'a>(
    scope: &mut Scope<'_>,
    item: &Item,
    names: impl Iterator<Item = &'a Atom>,
    locals: &Locals,
    outright: fn(&str) -> String,
) -> Option<Finding> {
    let mut names = names.peekable();
    item.except.first().and(names.peek())?;
    let members = scope.holding(|scope| entries(scope, item, locals)).0?;
    let mut is_member = |name: &&Atom| {
        scope
            .holding(|scope| scope.text(name))
            .0
            .is_some_and(|name| members.iter().any(|it| *it.name == *name))
    };
    let names = Vec::from_iter(names.take_while(|name| is_member(name)));
    let first = names.first()?.span;
    let befores = [item.span].into_iter().chain(names.iter().map(|name| name.span));
    let commas = befores
        .zip(&names)
        .map(|(before, name)| (before.file.span(before.end()..name.span.start()), " "));
    let (name, own) = (quoted(scope.sources.slice(first)), outright(scope.sources.slice(first)));
    Some(
        Finding::new(
            Code::AmbiguousStatement,
            format!("this comma ends `except`, so {name} would be added"),
        )
        .label(first, "taken out, or added?")
        .reading("it is to be taken out too", Fix::choice("remove the comma").edits(commas))
        .reading(
            "it is to be added",
            Fix::choice(format!("write {}", quoted(&own))).edit(first, own),
        ),
    )
}

/// Adds the pieces of one item, within the budget.
pub(in crate::check) fn add_entries(
    scope: &mut Scope<'_>,
    list: &mut PieceList,
    entries: Vec<ListedPiece>,
    place: Span,
) -> Option<()> {
    scope.spend(entries.len() * 2 * ITEM_STEPS, place)?;
    list.extend(entries, place).map_err(|finding| scope.report(*finding)).ok()
}

pub(in crate::check) fn entries(
    scope: &mut Scope<'_>,
    item: &Item,
    locals: &Locals,
) -> Option<Vec<ListedPiece>> {
    scope.spend(ITEM_STEPS, item.span)?;
    let usage = Usage::new(scope, item.copies.as_deref(), item.motion);
    let list = named(scope, item, motion(item.motion), locals)?;
    let removed = scope.each(&item.except, |scope, name| removed(scope, name, &list, item))?;
    let removed: FxHashSet<&Arc<str>> = removed.into_iter().flatten().collect();
    let usage = usage?;
    let kept = list.entries().iter().filter(|entry| !removed.contains(family(entry)));
    let listed = |entry: &ListedPiece| ListedPiece { place: item.span, ..usage.apply(entry) };
    scope.spend(list.entries().len(), item.span)?;
    let mut entries = Vec::with_capacity(list.entries().len());
    entries.extend(kept.map(listed));
    Some(entries)
}

/// The copies and the motion that stand before some pieces.
pub(in crate::check) struct Usage {
    copies: Option<Copies>,
    motion: Motion,
}

impl Usage {
    pub fn new(
        scope: &mut Scope<'_>,
        written_copies: Option<&ast::Copies>,
        written_motion: Option<ast::Motion>,
    ) -> Option<Self> {
        let copies =
            written_copies.map_or(Some(None), |written| copies(scope, written).map(Some))?;
        Some(Self { copies, motion: motion(written_motion) })
    }

    /// A piece with these copies, if they are written, and the stricter of the two motions.
    pub fn apply(&self, entry: &ListedPiece) -> ListedPiece {
        let keeps_motion = self.motion == Motion::Free || entry.motion == Motion::Fixed;
        ListedPiece {
            motion: if keeps_motion { entry.motion } else { self.motion },
            copies: self.copies.unwrap_or(entry.copies),
            ..entry.clone()
        }
    }
}

fn motion(written: Option<ast::Motion>) -> Motion {
    match written {
        None => Motion::Free,
        Some(ast::Motion::OneSided) => Motion::OneSided,
        Some(ast::Motion::Fixed) => Motion::Fixed,
    }
}

/// The name that all turns of an entry's shape go by.
fn family(entry: &ListedPiece) -> &Arc<str> {
    entry.turn_of.as_ref().unwrap_or(&entry.name)
}

/// The pieces that one entry after `except` takes out.
fn removed<'a>(
    scope: &mut Scope<'_>,
    written: &PieceName,
    list: &'a PieceList,
    item: &Item,
) -> Option<Vec<&'a Arc<str>>> {
    let find = |name: &str| list.position(name).map(|index| family(&list.entries()[index]));
    // In a set that has a piece `x`, `except $a x $b` names three pieces.
    if let (PieceName::Size(size), Some(x)) = (written, find("x"))
        && size.extents.iter().all(Atom::is_parameter)
    {
        let names = scope.each(&size.extents, Scope::text)?;
        if let Some(others) = names.iter().map(|name| find(name)).collect::<Option<Vec<_>>>() {
            return Some([others, vec![x]].concat());
        }
    }
    let name = scope.piece_name(written)?;
    let piece = find(&name).or_else(|| scope.refuse(not_in_set(written, &name, list, item)))?;
    Some(vec![piece])
}

fn copies(scope: &mut Scope<'_>, written: &ast::Copies) -> Option<Copies> {
    match written {
        ast::Copies::Any => Some(Copies::ANY),
        ast::Copies::Exactly(count) => {
            scope.number(count).map(|count| Copies { least: count, most: Some(count) })
        }
        ast::Copies::AtLeast(least) => Some(Copies { least: scope.number(least)?, most: None }),
        ast::Copies::Between(first, last) => match (scope.number(first), scope.number(last)) {
            (Some(least), Some(most)) if least > most => {
                scope.refuse(backwards_range(first.span.to(last.span), least, most))
            }
            (least, most) => Some(Copies { least: least?, most: Some(most?) }),
        },
    }
}

/// The piece or set that an item names: the puzzle's own, that of an `each`, the file's, or a
/// built-in one.
fn named(
    scope: &mut Scope<'_>,
    item: &Item,
    motion: Motion,
    locals: &Locals,
) -> Option<Arc<PieceList>> {
    if let Some(Argument::Size(size)) = item.argument.as_deref() {
        return block(scope, size, item.span).map(|block| PieceList::of(vec![block]));
    }
    let value = scope.value(&item.name)?;
    let name = value.text();
    let list = if let Some((definition, list)) = locals.get(name) {
        scope.cache.index.link(item.name.span, *definition);
        list.clone()?
    } else if let Some(list) = outside_puzzle(scope, &value, item.name.span) {
        list?
    } else if let Some(set) = catalog::set(name) {
        return built_in_set(scope, item, set, motion);
    } else {
        return unknown(scope, item, name, locals.keys().map(|name| &**name));
    };
    no_order(scope, item).map(|()| list)
}

/// The piece or the defined set that a value names, if there is one, unless it has a mistake.
pub(in crate::check) fn outside_puzzle(
    scope: &mut Scope<'_>,
    value: &Value,
    place: Span,
) -> Option<Option<Arc<PieceList>>> {
    let entry = if let Value::Piece(entry) = value {
        ListedPiece::clone(entry)
    } else if let Some(index) = scope.definitions.find_pieces(value.text()) {
        scope.cache.index.link(place, scope.definitions.pieces()[index].0.span);
        return Some(scope.cache.defined_pieces[index].clone());
    } else {
        built_in_piece(scope, value.text(), place)?
    };
    Some(Some(PieceList::of(vec![entry])))
}
