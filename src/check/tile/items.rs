//! What an item such as `2 one-sided pentominoes except X` stands for.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::piece_list::{Entry, MOST_PIECES, PieceList, too_many_pieces};
use crate::check::library::Pieces;
use crate::check::scope::{ITEM_STEPS, Scope, backwards_range};
use crate::check::shape::Form;
use crate::diagnostic::{Code, Finding};
use crate::model::tile::catalog::{self, Set};
use crate::model::tile::{Copies, Motion};
use crate::source::Span;
use crate::syntax::ast::{self, Atom, Item};
use crate::syntax::keyword;
use crate::words::{listed, quoted};

/// A piece that a puzzle defines for itself: the place of its name, and the piece unless it is faulty.
pub(super) type Local = (Span, Option<Arc<PieceList>>);
pub(super) type Locals = FxHashMap<Box<str>, Local>;

/// Works out the library's pieces and sets, each set after those that it holds.
pub(in crate::check) fn resolve_library(scope: &mut Scope<'_>) {
    let definitions = scope.library.pieces();
    scope.cache.tile.defined = vec![None; definitions.len()];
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
                        .library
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
            (scope.cache.tile.defined[index], is_done[index]) = (list, true);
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
pub(super) fn define(
    scope: &mut Scope<'_>,
    name: &str,
    place: Span,
    shape: &ast::Shape,
) -> Option<Arc<PieceList>> {
    let form = scope.form(shape)?;
    warn_if_disconnected(scope, name, place, &form)?;
    Some(PieceList::of(vec![Entry::new(name, form, place)]))
}

pub(super) fn warn_if_disconnected(
    scope: &mut Scope<'_>,
    name: &str,
    place: Span,
    form: &Form,
) -> Option<()> {
    let Form::Drawn(shape) = form else { return Some(()) };
    scope.spend(shape.size().volume(), place)?;
    if !shape.is_connected() {
        scope.report(
            Finding::new(Code::DisconnectedPiece, format!("the piece {} is in several parts", quoted(name)))
                .label(place, "not all its cells are joined")
                .help("its parts will move as one rigid piece; cells that touch only at a corner are not joined"),
        );
    }
    Some(())
}

pub(super) fn add_items(
    scope: &mut Scope<'_>,
    list: &mut PieceList,
    items: &[Item],
    locals: &Locals,
) -> Option<()> {
    let add = |scope: &mut Scope<'_>, item: &Item| {
        let entries = entries(scope, item, locals)?;
        list.extend(scope, entries, item.span)
    };
    scope.each(items, add).map(drop)
}

fn entries(scope: &mut Scope<'_>, item: &Item, locals: &Locals) -> Option<Vec<Entry>> {
    scope.spend(ITEM_STEPS, item.span)?;
    let motion = match item.motion {
        None => Motion::Free,
        Some(ast::Motion::OneSided) => Motion::OneSided,
        Some(ast::Motion::Fixed) => Motion::Fixed,
    };
    let copies = item.copies.as_deref().map(|written| copies(scope, written));
    let list = named(scope, item, motion, locals)?;
    let removed = scope.each(&item.except, |scope, name| removed(scope, name, &list, item))?;
    let removed: FxHashSet<&Arc<str>> = removed.into_iter().collect();
    let copies = copies.map_or(Some(None), |copies| copies.map(Some))?;
    let kept = list.entries().iter().filter(|entry| !removed.contains(family(entry)));
    let listed = |entry: &Entry| Entry {
        motion: if motion == Motion::Free || entry.motion == Motion::Fixed {
            entry.motion
        } else {
            motion
        },
        copies: copies.unwrap_or(entry.copies),
        place: item.span,
        ..entry.clone()
    };
    scope.spend(list.entries().len(), item.span)?;
    Some(kept.map(listed).collect())
}

/// The name that all turns of an entry's shape go by.
fn family(entry: &Entry) -> &Arc<str> {
    entry.turn_of.as_ref().unwrap_or(&entry.name)
}

fn removed<'a>(
    scope: &mut Scope<'_>,
    atom: &Atom,
    list: &'a PieceList,
    item: &Item,
) -> Option<&'a Arc<str>> {
    let name = scope.text(atom)?;
    list.position(&name).map(|index| family(&list.entries()[index])).or_else(|| {
        let names = list.entries().iter().map(|entry| &*entry.name);
        let more = if list.entries().len() > 12 { vec!["more".into()] } else { Vec::new() };
        let finding = Finding::new(
            Code::UnknownName,
            format!("{} holds no piece {}", quoted(&item.name.text), quoted(&name)),
        )
        .label(atom.span, "not in the set")
        .help(format!(
            "it holds {}",
            listed(names.clone().take(12).map(quoted).chain(more), "and")
        ));
        scope.refuse(if atom.form == ast::Form::Bare {
            finding.suggest(atom.span, &name, names)
        } else {
            finding
        })
    })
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

/// The piece or set that an item names: the puzzle's own, then the library's, then a built-in one.
fn named(
    scope: &mut Scope<'_>,
    item: &Item,
    motion: Motion,
    locals: &Locals,
) -> Option<Arc<PieceList>> {
    let name = scope.text(&item.name)?;
    let in_library = scope.library.find_pieces(&name).map(|index| {
        (scope.library.pieces()[index].0.span, scope.cache.tile.defined[index].clone())
    });
    let list = if let Some((definition, list)) = locals.get(&name).cloned().or(in_library) {
        scope.cache.index.link(item.name.span, definition);
        list?
    } else if let Some(shape) = catalog::piece(&name) {
        PieceList::of(vec![Entry::new(&name, Form::of(shape), item.span)])
    } else if let Some(set) = keyword::among(catalog::SET_NAMES, &name) {
        let set = built_in_set(scope, item, set)?;
        return generated(scope, set, motion, item.span);
    } else {
        return unknown(scope, item, &name, locals);
    };
    no_order(scope, item).map(|()| list)
}

fn built_in_set(scope: &mut Scope<'_>, item: &Item, name: &str) -> Option<Set> {
    let (family, largest): (fn(usize) -> Set, _) = match name {
        "polyominoes" => (Set::Polyominoes, catalog::LARGEST_POLYOMINO),
        "polycubes" => (Set::Polycubes, catalog::LARGEST_POLYCUBE),
        _ => {
            let area = ["trominoes", "tetrominoes", "pentominoes", "hexominoes"]
                .iter()
                .position(|&set| set == name);
            return no_order(scope, item)
                .map(|()| area.map_or(Set::Soma, |index| Set::Polyominoes(index + 3)));
        }
    };
    let help = format!("`{name} 5` holds the shapes of 5 cells");
    let Some(order) = &item.order else {
        let finding = Finding::new(Code::Syntax, format!("`{name}` needs a number of cells"));
        return scope
            .refuse(finding.label(item.name.span, "expected a number after this").help(help));
    };
    match scope.positive(order, "a number of cells", &help)? {
        area if area <= largest as u64 => Some(family(area as usize)),
        area => scope.refuse(
            Finding::new(
                Code::LimitExceeded,
                format!("`{name}` of {area} cells are past the limit of {largest}"),
            )
            .label(order.span, "too large")
            .help("define the pieces that you need with `piece`"),
        ),
    }
}

/// `pieces domino 2` has its number in the wrong place.
fn no_order(scope: &mut Scope<'_>, item: &Item) -> Option<()> {
    let Some(order) = &item.order else { return Some(()) };
    let (name, count) = (scope.sources.slice(item.name.span), scope.sources.slice(order.span));
    scope.refuse(
        Finding::new(Code::Syntax, format!("no number follows {}", quoted(name)))
            .label(order.span, "expected `,` or the end of the statement")
            .help(format!("copies come before the piece: {}", quoted(&format!("{count} {name}")))),
    )
}

fn generated(
    scope: &mut Scope<'_>,
    set: Set,
    motion: Motion,
    place: Span,
) -> Option<Arc<PieceList>> {
    let list = scope.cache.tile.built_in.entry((set, motion)).or_insert_with(|| {
        let entry = |member: catalog::Member| Entry {
            motion,
            turn_of: Some(member.turn_of),
            ..Entry::new(&member.name, Form::of(member.shape), place)
        };
        PieceList::of(set.members(motion).into_iter().map(entry).collect())
    });
    match list.entries().len() {
        count if count > MOST_PIECES => scope.refuse(too_many_pieces(place, count)),
        _ => Some(Arc::clone(list)),
    }
}

fn unknown<T>(scope: &mut Scope<'_>, item: &Item, name: &str, locals: &Locals) -> Option<T> {
    if scope.files.has_gaps || scope.library.is_broken(name) {
        return None;
    }
    let defined = locals
        .keys()
        .map(|name| &**name)
        .chain(scope.library.pieces().iter().map(|(name, _)| &*name.text));
    let built_in =
        catalog::PIECES.iter().map(|&(name, _)| name).chain(catalog::SET_NAMES.iter().copied());
    let after_count = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let help = match name {
        _ if after_count.len() < name.len() => {
            let count = &name[..name.len() - after_count.len()];
            format!("copies are a number, a blank and the piece: {}", quoted(&format!("{count} {}", after_count.trim_start_matches('x'))))
        }
        _ if keyword::starts_statement(name) => "a line end or a `;` parts two statements, not a comma".into(),
        _ if scope.library.grid(name).is_some() => "there is a grid of that name, but a grid is no piece".into(),
        _ => "define it with `piece NAME { ... }`; the pentominoes are F, I, L, N, P, T, U, V, W, X, Y and Z".into(),
    };
    let finding =
        Finding::new(Code::UnknownName, format!("there is no piece or set {}", quoted(name)))
            .label(item.name.span, "unknown piece")
            .help(help);
    let is_suggested = item.name.form == ast::Form::Bare && after_count.len() == name.len();
    let finding = if is_suggested {
        finding.suggest(item.name.span, name, built_in.chain(defined))
    } else {
        finding
    };
    scope.refuse(finding)
}
