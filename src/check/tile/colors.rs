//! The colours of a run: those of its board and its pieces, and the pairs that `allow` joins.

use rustc_hash::FxHashSet;

use crate::check::board::Board;
use crate::check::names::suggesting;
use crate::check::scope::{ITEM_STEPS, Scope};
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::geometry::Color;
use crate::model::tile::Colors;
use crate::picture::symbol_key;
use crate::solve::sorting::sort;
use crate::syntax::Form;
use crate::syntax::ast::Atom;
use crate::words::{listed, quoted};

const MOST_LISTED: usize = 12;

/// All but the board's grid of colours, which [`painted`] adds.
pub(super) fn colors(
    scope: &mut Scope<'_>,
    statements: &Statements<'_>,
    board: &Board,
    of_pieces: &FxHashSet<Color>,
) -> Option<Colors> {
    let mut used = of_pieces.clone();
    used.extend(board.colors.iter().filter(|color| !color.is_plain()));
    scope.spend(used.len() * ITEM_STEPS, board.span)?;
    let mut known = used.clone();
    known.extend(scope.site(board.span)?.colors());
    let pairs = statements.of(&[Form::AllowColors]).flat_map(|(_, allow)| &allow.color_pairs);
    let allowed = scope.each(pairs, |scope, pair| {
        let [piece, board] = [&pair.piece, &pair.board].map(|atom| named(scope, atom, &known));
        piece.zip(board)
    })?;
    let names =
        in_order(&used).into_iter().map(|color| (color, scope.cache.palette.name(color).clone()));
    Some(Colors { names: names.collect(), board: None, allowed: allowed.into_iter().collect() })
}

pub(super) fn painted(colors: Colors, board: &Board) -> Colors {
    let is_colored = board.colors.iter().any(|color| !color.is_plain());
    let grid = is_colored.then(|| board.symbols().map(|symbol| board.colors[symbol as usize]));
    Colors { board: grid, ..colors }
}

pub(super) fn named(scope: &mut Scope<'_>, atom: &Atom, known: &FxHashSet<Color>) -> Option<Color> {
    scope.spend(ITEM_STEPS, atom.span)?;
    let (name, palette) = (scope.text(atom)?, &scope.cache.palette);
    if let Some(color) = palette.find(&symbol_key(&name)).filter(|color| known.contains(color)) {
        return Some(color);
    }
    let mut names = in_order(known).into_iter().map(|color| &**palette.name(color));
    let help = match known.len() {
        1..=MOST_LISTED => {
            format!("the colours here are {}", listed(names.clone().map(quoted), "and"))
        }
        _ => "`colors` lists the symbols that are colours, as in `colors B W`".into(),
    };
    let finding = Finding::new(Code::UnknownName, format!("there is no colour {}", quoted(&name)))
        .label(atom.span, "unknown colour")
        .help(help);
    scope.refuse(suggesting(finding, atom, &name, &mut names))
}

fn in_order(colors: &FxHashSet<Color>) -> Vec<Color> {
    let mut colors = Vec::from_iter(colors.iter().copied());
    sort(&mut colors);
    colors
}
