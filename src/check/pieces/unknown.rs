//! What to say of a name that is no piece.

use super::built_in::generated;
use crate::check::names::suggesting;
use crate::check::number::is_number;
use crate::check::piece_list::PieceList;
use crate::check::scope::Scope;
use crate::diagnostic::{Code, Finding, Fix, nearest};
use crate::model::tile::{Motion, catalog};
use crate::syntax::advice::items;
use crate::syntax::ast::{Copies, Item, PieceName};
use crate::syntax::{Keyword, keyword};
use crate::words::{listed, quoted};

/// Reports that an item names nothing, unless a mistake elsewhere may be why.
pub(super) fn unknown<'a, 's: 'a, T>(
    scope: &mut Scope<'s>,
    item: &Item,
    name: &str,
    locals: impl Iterator<Item = &'a str>,
) -> Option<T> {
    if scope.files.has_gaps || scope.definitions.is_broken(name) {
        return None;
    } else if let Some(finding) = size_without_box(scope, item) {
        return scope.refuse(finding);
    }
    let finding =
        Finding::new(Code::UnknownName, format!("there is no piece or set {}", quoted(name)))
            .label(item.name.span, "unknown piece");
    let defined = locals.chain(scope.definitions.pieces().iter().map(|(name, _)| &*name.text));
    let sets = catalog::SETS.iter().map(|set| set.0);
    let known: Vec<&str> =
        catalog::PIECES.iter().map(|it| it.0).chain(sets).chain(defined).take(2000).collect();
    let respelt = |finding: Finding, text: &str, is_certain: bool| match item.name.is_bare() {
        true => finding.fix(
            Fix::new(format!("write {}", quoted(text)), is_certain).edit(item.name.span, text),
        ),
        false => finding,
    };
    let after_count = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let tetromino = format!("{}4", name.to_uppercase());
    let written = scope.sources.slice(item.span);
    let near = nearest(name, known.iter().copied()).filter(|near| near.is_certain);
    let is_typo =
        |meant: &str| near.as_ref().is_some_and(|it| written.replace(name, it.word) == meant);
    let finding = if is_size(name) {
        let written = scope.sources.slice(item.name.span);
        finding.help(format!("a piece of that size is {}", quoted(&format!("box {written}"))))
    } else if Keyword::of(name) == Some(Keyword::Box) {
        finding.help("a box needs its size, as in `box 2 x 3` or `box 1 x 2 x 4`")
    } else if items::BLOCKS.split(' ').any(|block| block == name) && item.argument.is_none() {
        finding.help("give the size, as in `pieces any box 2 x 3`; `pieces any squares 1..12` has the squares of all those sizes")
    } else if after_count.len() < name.len() {
        let piece = after_count.trim_start_matches('x');
        let text = format!("{} {piece}", &name[..name.len() - after_count.len()]);
        match known.contains(&piece) && item.copies.is_none() && item.motion.is_none() {
            true => respelt(finding, &text, true)
                .help(format!("put a space between the copies and the piece: {}", quoted(&text))),
            false => finding.help("copies are a number, a space and the piece: `2 domino`"),
        }
    } else if known.contains(&&*tetromino) && !known.contains(&&*name.to_uppercase()) {
        let help = format!(
            "did you mean the tetromino {}? A letter alone names a pentomino",
            quoted(&tetromino)
        );
        respelt(finding, &tetromino, false).help(help)
    } else if let Some(list) = items::read(written)
        .filter(|it| it.names_a_piece && it.text != written && !is_typo(&it.text))
    {
        let advice = format!("write {}", quoted(&list.text));
        finding.help(advice.clone()).fix(Fix::new(advice, false).edit(item.span, list.text))
    } else if let Some(set) = catalog::set_of_numbered(name) {
        let list = generated(scope, set, Motion::Free, item.span)?;
        let [first, last] =
            [list.entries().first()?, list.entries().last()?].map(|it| quoted(&it.name));
        finding.help(format!("the pieces of that size are named from {first} to {last}"))
    } else if scope.definitions.grid(name).is_some() {
        finding.help("there is a grid of that name, but a grid is no piece")
    } else {
        let finding = finding.help(match keyword::starts_statement(name) {
            true => "a line end or a `;` separates two statements, not a comma",
            false => "define it with `piece NAME { ... }`; the pentominoes are F, I, L, N, P, T, U, V, W, X, Y and Z",
        });
        // A set that needs a number would only give the next error.
        let needs_number = |name: &str| {
            catalog::set(name).is_some_and(|(_, set)| !matches!(set, catalog::Named::Set(_)))
        };
        let mut fitting =
            known.into_iter().filter(|known| needs_number(known) == item.argument.is_some());
        suggesting(finding, &item.name, name, &mut fitting)
    };
    scope.refuse(finding)
}

fn is_size(text: &str) -> bool {
    let is_extent =
        |text: &str| is_number(text) || text.strip_prefix('$').is_some_and(keyword::is_word);
    let extents: Vec<&str> = text.split(['x', 'X']).map(str::trim).collect();
    matches!(extents.len(), 2 | 3) && extents.into_iter().all(is_extent)
}

/// `pieces 2x3` reads as two copies of `x3`.
fn size_without_box(scope: &Scope<'_>, item: &Item) -> Option<Finding> {
    let Some(Copies::Exactly(first)) = item.copies.as_deref() else { return None };
    let span = first.span.to(item.argument.as_ref().map_or(item.name.span, |it| it.span()));
    let size = Some(scope.sources.slice(span)).filter(|text| is_size(text))?;
    // After `except 2x2,` it may be one more piece to take out.
    let before = &scope.sources.text(span.file)[..span.start()];
    let is_certain = !before.rsplit(['\n', ';']).next()?.contains("except");
    let fix = Fix::new("add `box`", is_certain).edit(span, format!("box {size}"));
    let finding = Finding::new(Code::UnknownName, "a size alone is no piece")
        .label(span, "expected `box` before this")
        .help(format!("a piece of that size is {}", quoted(&format!("box {size}"))));
    Some(finding.fix(fix))
}

pub(super) fn not_in_set(
    written: &PieceName,
    name: &str,
    list: &PieceList,
    item: &Item,
) -> Finding {
    let mut names = list.entries().iter().map(|entry| &*entry.name);
    let more = (list.entries().len() > 12).then(|| "more".into());
    let help = match list.entries().len() {
        0 => "it is empty".into(),
        _ => format!("it holds {}", listed(names.clone().take(12).map(quoted).chain(more), "and")),
    };
    let message = format!("{} holds no piece {}", quoted(&item.name.written()), quoted(name));
    let finding =
        Finding::new(Code::UnknownName, message).label(written.span(), "not in the set").help(help);
    match written {
        PieceName::Word(atom) => suggesting(finding, atom, name, &mut names),
        PieceName::Size(_) => finding,
    }
}
