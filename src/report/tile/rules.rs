//! The rules of a tile puzzle, in sentences for a pupil.

use super::spacing::ban;
use crate::geometry::Lattice;
use crate::model::tile::{Contents, Copies, Model, Motion, Piece, Query, Role};
use crate::solve::sorting::sort;
use crate::words::listed;

const AT_MOST_ONE: Copies = Copies { least: 0, most: Some(1) };

/// Every rule that the board and the pieces do not show by themselves.
pub(super) fn rules(model: &Model, query: &Query) -> Vec<String> {
    // No `..` here, so that a new part of the model needs its words.
    let Contents { board, pieces, clues, groups, footprint, colors, placed, spacings, weights } =
        model.contents();
    let is_solid = board.size().layers > 1;
    let has_colored_pieces = pieces.iter().any(|piece| !piece.shape.colors().is_empty());
    let copies = match shared_copies(model) {
        Some(Copies::ONE) => "Use each piece exactly once.",
        Some(Copies::ANY) => "Use as many of each piece as you like.",
        Some(_) => "Use each piece once, or not at all.",
        None => "Use each piece once, or as often as it says.",
    };
    let motion = match shared_motion(model) {
        Motion::Free if footprint.lattice() == Lattice::SPHERE => {
            "A piece may lie any way that fits, also slanting across the layers"
        }
        Motion::Free if is_solid => "You may turn a piece any way in space",
        Motion::Free => "You may turn a piece and flip it over",
        Motion::OneSided if is_solid => "You may turn a piece round, but not tip it over",
        Motion::OneSided => "You may turn a piece, but not flip it over",
        Motion::Fixed => "A piece must lie as it is drawn, with no turning or flipping",
    };
    let is_mixed = pieces.iter().any(|piece| piece.motion != shared_motion(model));
    let motion = format!("{motion}{}.", if is_mixed { ", unless it says otherwise" } else { "" });
    let cover = match Marked::of(model) {
        Marked::Optional if board.count(Role::Optional) == 0 => "Cover every cell.",
        Marked::Optional => "A cell with a dot may stay empty. Cover all the others.",
        Marked::Needed => "Cover every cell that has a ring. The others may stay empty.",
        Marked::Nothing => "Cells may stay empty.",
    };
    let fixed = [
        (true, copies),
        (true, &*motion),
        (true, cover),
        (!clues.is_empty(), "A cell with the name of a piece must be covered by that piece."),
        (!placed.is_empty(), "The pieces on the board stay there, and count with the others."),
        (
            has_colored_pieces && colors.board.is_some(),
            "A coloured cell of a piece must lie on its own colour, or on a plain cell.",
        ),
        (
            has_colored_pieces && pieces.iter().any(|piece| piece.motion == Motion::Free),
            "A piece has the same colours behind.",
        ),
        (
            weights.is_empty() && matches!(query, Query::Best(goal) if goal.is_weight()),
            "Each piece weighs 1.",
        ),
    ];
    let mut rules = Vec::from_iter(fixed.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    let (name, first) = (|color| colors.name(color).unwrap_or("plain"), rules.len());
    for &(color, under) in &colors.allowed {
        rules.push(format!("The colour {} may also lie on {}.", name(color), name(under)));
    }
    sort(&mut rules[first..]);
    // A placed copy is drawn with its colours only if it has them all.
    let in_part = placed.iter().filter(|copy| copy.colors.len() < copy.cells.len());
    for (cell, color) in in_part.flat_map(|copy| &copy.colors) {
        rules.push(format!("The piece at {cell} has the colour {} there.", name(*color)));
    }
    rules.extend(spacings.iter().map(|&rule| format!("No {}.", ban(model, rule))));
    for group in groups.iter().filter(|_| matches!(query, Query::Separable(_))) {
        let names = listed(group.iter().map(|&piece| &pieces[piece].name), "and");
        rules.push(format!("The pieces {names} need not come apart from each other."));
    }
    rules
}

/// What holds for a piece with so many copies left, where the [`rules`] do not say so.
pub(super) fn terms(model: &Model, piece: &Piece, left: Copies) -> [Option<String>; 2] {
    let times = |count| if count == 1 { "once".into() } else { format!("{count} times") };
    let copies = match left {
        _ if shared_copies(model).is_some() => None,
        Copies::ONE => None,
        Copies::ANY => Some("as often as you like".into()),
        Copies { least, most: None } => Some(format!("at least {}", times(least))),
        Copies { least: 0, most: Some(most) } => Some(format!("at most {}", times(most))),
        Copies { least, most: Some(most) } if least == most => Some(times(most)),
        Copies { least, most: Some(most) } => Some(format!("{least} to {most} times")),
    };
    let motion = match piece.motion {
        motion if motion == shared_motion(model) => None,
        Motion::Free => None,
        Motion::OneSided => Some("no flipping".into()),
        Motion::Fixed => Some("no turning or flipping".into()),
    };
    [copies, motion]
}

/// The copies that all pieces have, if giving one leaves the same to be said of the rest.
fn shared_copies(model: &Model) -> Option<Copies> {
    let is_shared = |&copies: &Copies| model.pieces().iter().all(|piece| piece.copies == copies);
    [Copies::ONE, Copies::ANY, AT_MOST_ONE].into_iter().find(is_shared)
}

/// The freest that a piece has.
fn shared_motion(model: &Model) -> Motion {
    let is_used = |&motion: &Motion| model.pieces().iter().any(|piece| piece.motion == motion);
    [Motion::Free, Motion::OneSided].into_iter().find(is_used).unwrap_or(Motion::Fixed)
}

/// Which cells of a bare board get a mark: the rarer kind.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marked {
    Optional,
    Needed,
    /// Every cell is optional, but for the clues and the placed pieces.
    Nothing,
}

impl Marked {
    pub fn of(model: &Model) -> Self {
        let placed = model.placed().iter().flat_map(|copy| &copy.cells);
        let clues = model.clues().iter().filter(|clue| !placed.clone().any(|&it| it == clue.cell));
        let given = clues.count() + placed.count();
        match (model.board().count(Role::Open) - given, model.board().count(Role::Optional)) {
            (needed, optional) if optional <= needed => Self::Optional,
            (0, _) => Self::Nothing,
            _ => Self::Needed,
        }
    }
}
