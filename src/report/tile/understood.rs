//! The pieces in play and the board, as they were understood.

use crate::model::tile::{Copies, Model, Motion, Piece, Role};
use crate::report::terminal::{Understood, extent, small_grid, tally};
use crate::words::{counted, listed, printable, shortened};

const MOST_LINES: usize = 12;
const MOST_NAMES: usize = 18;

pub(crate) fn understood(model: &Model) -> Understood {
    let mut kinds: Vec<(u32, Vec<&Piece>)> = Vec::new();
    let kind = |piece: &Piece| (piece.shape.area(), piece.copies, piece.motion);
    let mut others = 0;
    for (index, piece) in model.pieces().iter().enumerate() {
        let weight = model.weight(index);
        match kinds.iter().position(|(own, alike)| *own == weight && kind(alike[0]) == kind(piece))
        {
            Some(known) => kinds[known].1.push(piece),
            None if kinds.len() < MOST_LINES => kinds.push((weight, vec![piece])),
            None => others += 1,
        }
    }
    let mut facts = vec![reading(model)];
    facts.extend(kinds.iter().map(|(weight, alike)| match model.has_weights() {
        true => format!("{}, weight {}", line(model, alike), model.in_decimal((*weight).into())),
        false => line(model, alike),
    }));
    facts.extend((others > 0).then(|| format!("and {}", counted(others, "more piece"))));
    facts.extend(
        model.spacings().iter().map(|&rule| format!("no {}", super::spacing::ban(model, rule))),
    );
    facts.extend(model.groups().iter().map(|group| {
        let names = group.iter().map(|&piece| printable(&model.pieces()[piece].name));
        format!("{} may stay together", listed(names, "and"))
    }));
    let symbol = |cell| {
        let placed =
            model.placed().iter().find(|copy| copy.cells.contains(&cell)).map(|it| it.piece);
        let clue = || model.clues().iter().find(|clue| clue.cell == cell).map(|clue| clue.piece);
        match (model.board()[cell], model.colors().name(model.colors().at(cell))) {
            _ if let Some(piece) = placed.or_else(clue) => (&*model.pieces()[piece].name, ""),
            (Role::Wall, _) => ("#", "not covered"),
            (Role::Optional, _) => ("?", "may be covered"),
            (Role::Open, color) => (color.unwrap_or("."), ""),
        }
    };
    Understood { facts, drawing: small_grid(model.footprint(), model.board().size(), symbol) }
}

/// `F I L: 5 cells, 1 copy of each, may turn and flip`
fn line(model: &Model, alike: &[&Piece]) -> String {
    let name = |piece: &&Piece| printable(&shortened(&piece.name, 24)).into_owned();
    let mut names = Vec::from_iter(alike.iter().take(MOST_NAMES).map(name)).join(" ");
    if alike.len() > MOST_NAMES {
        names += &format!(" and {} more", alike.len() - MOST_NAMES);
    }
    let Piece { shape, copies, motion, .. } = alike[0];
    let copies = match *copies {
        Copies::ANY => "any number".into(),
        Copies { least, most: None } => format!("{least} or more copies"),
        Copies { least, most: Some(most) } if least == most => counted(least, "copy"),
        Copies { least, most: Some(most) } => format!("{least} to {most} copies"),
    };
    let motion = match motion {
        Motion::Free if model.board().size().layers > 1 => "may turn in space",
        Motion::Free => "may turn and flip",
        Motion::OneSided => "may turn but not flip",
        Motion::Fixed => "may not turn",
    };
    let each = if alike.len() > 1 { " of each" } else { "" };
    format!("{names}: {}, {copies}{each}, {motion}", counted(shape.area(), "cell"))
}

/// One line that says how the grid was read.
fn reading(model: &Model) -> String {
    let board = model.board();
    let counts = [
        (board.count(Role::Open), "open cell"),
        (board.count(Role::Optional), "optional cell"),
        (board.count(Role::Wall) - model.footprint().spaces(), "wall"),
        (model.clues().len(), "clue"),
        (model.colors().names.len(), "colour"),
    ];
    let placed = match model.placed().len() {
        0 => String::new(),
        count => format!(", {count} placed"),
    };
    format!(
        "{}: {}; {}{placed}",
        extent("board", board.size(), model.lattice()),
        tally(counts),
        counted(model.pieces().len(), "piece")
    )
}
