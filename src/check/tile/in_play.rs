//! The pieces that one run has in play.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::drawn::{check_total, read_drawn};
use super::same_shape;
use crate::check::names::check_name;
use crate::check::piece_list::{ListedPiece, PieceList};
use crate::check::pieces::{Local, Locals, Usage, add_entries, add_items, define};
use crate::check::scope::{Scope, ValuesByName};
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Color, LatticeKind};
use crate::source::Span;
use crate::syntax::Keyword;
use crate::syntax::ast::{self, Atom, Body, PieceName};
use crate::words::quoted;

/// Lists of pieces that many runs share.
#[derive(Debug, Default)]
pub(in crate::check) struct Cache {
    /// The pieces of the last run, under its puzzle and the values that they depend on.
    last: Option<(Span, ValuesByName, Option<Arc<InPlay>>)>,
    /// The pieces of each `pieces { }`, under its opening brace.
    drawn: FxHashMap<Span, Option<Arc<PieceList>>>,
}

#[derive(Debug)]
pub(super) struct InPlay {
    pub list: PieceList,
    /// Where each piece is put in play.
    pub places: Arc<[Span]>,
    /// All that the pieces have.
    pub colors: FxHashSet<Color>,
}

impl InPlay {
    /// The pieces of this run, which are those of the last if none of their parameters has changed.
    pub fn shared(
        scope: &mut Scope<'_>,
        statements: &Statements<'_>,
        cache: &mut Cache,
    ) -> Option<Arc<Self>> {
        let binding = scope.binding.clone()?;
        if let Some((puzzle, values, pieces)) = &cache.last
            && *puzzle == binding.puzzle
            && values
                .iter()
                .all(|(name, value)| binding.get(name).is_some_and(|(_, now)| *now == *value))
        {
            return pieces.clone();
        }
        scope.parameters_read.clear();
        let pieces = Self::new(scope, statements, cache).map(Arc::new);
        cache.last =
            Some((binding.puzzle, std::mem::take(&mut scope.parameters_read), pieces.clone()));
        pieces
    }

    fn new(scope: &mut Scope<'_>, statements: &Statements<'_>, cache: &mut Cache) -> Option<Self> {
        let (locals, in_order) = locals(scope, statements);
        let listings: Vec<(Span, &Body)> =
            statements.pick(|body| is_listing(body).then_some(body)).collect();
        let mut list = PieceList::default();
        let mut add = |scope: &mut Scope<'_>, pieces: Option<Arc<PieceList>>, place: Span| {
            add_entries(scope, &mut list, pieces?.entries().to_vec(), place)
        };
        if listings.is_empty() {
            if locals.is_empty() {
                let help = "name some, such as `pieces pentominoes`, or define them here with `piece NAME { ... }`";
                return statements.missing(scope, &[Keyword::Pieces, Keyword::Piece], help);
            }
            scope.each(in_order, |scope, (place, pieces)| add(scope, pieces, place))?;
        } else {
            scope.each(listings, |scope, (place, body)| match body {
                Body::Pieces(items) => add_items(scope, &mut list, items, &locals),
                Body::DrawnPieces { copies, motion, picture } => {
                    let usage = Usage::new(scope, copies.as_deref(), *motion);
                    let (pieces, usage) = (drawn(scope, picture, cache)?, usage?);
                    let entries = pieces
                        .entries()
                        .iter()
                        .map(|entry| ListedPiece { is_drawn: true, ..usage.apply(entry) });
                    add_entries(scope, &mut list, entries.collect(), place)
                }
                _ => unreachable!("only listings were picked"),
            })?;
        }
        if scope.site(statements.head.span)?.lattice == LatticeKind::Sphere {
            list.make_balls_of_flat_pieces(scope)?;
        }
        check_total(
            scope,
            list.entries().iter().map(|entry| (entry.place, entry.figure.room_to_turn())),
        )?;
        let items = list
            .entries()
            .chunk_by(|a, b| (a.place, a.figure.lattice()) == (b.place, b.figure.lattice()));
        scope.each(items, |scope, pieces| {
            scope.check_lattice(&pieces[0].name, pieces[0].place, pieces[0].figure.lattice())
        })?;
        same_shape::warn(scope, list.entries());
        let colors = list.entries().iter().flat_map(|entry| entry.figure.colors());
        let colors = colors.copied().filter(|color| !color.is_plain()).collect();
        let places = list.entries().iter().map(|entry| entry.place).collect();
        (!statements.has_broken(&[Keyword::Pieces, Keyword::Piece])).then_some(Self {
            list,
            places,
            colors,
        })
    }
}

/// The index of a piece that a statement names.
pub(super) fn piece_in_play(
    scope: &mut Scope<'_>,
    pieces: &PieceList,
    written: &PieceName,
    help: &str,
) -> Option<usize> {
    let name = scope.piece_name(written)?;
    pieces.position(&name).or_else(|| scope.refuse(pieces.not_in_play(written, &name).help(help)))
}

fn is_listing(body: &Body) -> bool {
    matches!(body, Body::Pieces(_) | Body::DrawnPieces { .. })
}

/// The puzzle's own pieces by name, and in the order written.
fn locals(scope: &mut Scope<'_>, statements: &Statements<'_>) -> (Locals, Vec<Local>) {
    let (mut locals, mut in_order) = (Locals::default(), Vec::new());
    for (span, body) in statements.pick(Some) {
        match body {
            Body::DefinePiece { name: atom, shape } => {
                let name = scope.text(atom).unwrap_or_else(|| atom.text.clone());
                let pieces = define(scope, &name, atom.span, shape);
                let first = locals.entry(name.clone()).or_insert((atom.span, pieces.clone())).0;
                check_name(&Atom { text: name, ..atom.clone() }, first)
                    .into_iter()
                    .for_each(|finding| scope.report(finding));
                in_order.push((atom.span, pieces.filter(|_| first == atom.span)));
            }
            Body::Broken { keyword, name } if *keyword == Keyword::Piece.spelling() => {
                _ = locals.insert(name.clone(), (span, None))
            }
            _ => {}
        }
    }
    (locals, in_order)
}

/// The pieces of `pieces { PICTURE }`: one for each symbol.
fn drawn(
    scope: &mut Scope<'_>,
    picture: &ast::Picture,
    cache: &mut Cache,
) -> Option<Arc<PieceList>> {
    cache.drawn.entry(picture.open).or_insert_with(|| read_drawn(scope, picture)).clone()
}

/// Warns of the puzzle's own pieces that no run puts in play.
pub(in crate::check) fn warn_of_unused_pieces(scope: &mut Scope<'_>, puzzle: &ast::Puzzle) {
    if !puzzle.statements.iter().any(|statement| is_listing(&statement.body)) {
        return;
    }
    for statement in &puzzle.statements {
        if let Body::DefinePiece { name, .. } = &statement.body
            && !scope.cache.index.is_used(name.span)
        {
            scope.report(
                Finding::new(Code::UnusedDefinition, format!("the piece {} is not in play", quoted(&name.text)))
                    .label(name.span, "defined here, but never listed")
                    .help("once a puzzle has `pieces`, only what that lists is used: list it, or remove it"),
            );
        }
    }
}
