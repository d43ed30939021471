//! The moves for a tiling that is to be shown.

use super::super::methods;
use super::assembly::{Assembly, MOST_WORDS, Workspace};
use super::pulling::pull_out;
use crate::model::Stop;
use crate::model::tile::{Disassembly, Move, Tiling};

/// The moves of at least the first so many separations of a separable tiling, as far as it has them.
pub(super) fn plan(
    work: &mut Workspace<'_>,
    tiling: Tiling,
    separations: usize,
) -> Result<Disassembly, Stop> {
    let (context, placements) = (work.pace.context, &tiling.placements);
    let moves = context.logged(methods::FEWEST_MOVES, || {
        let (mut moves, left) = match work.fits_a_word(placements.len()) {
            true => (Vec::new(), Vec::from_iter(0..placements.len())),
            false => pull_out(placements, &mut work.pace)?,
        };
        let separations = separations.saturating_sub(moves.len());
        let body =
            |&place: &usize| work.tables.body(placements[place].piece, &placements[place].cells);
        let bodies = Vec::from_iter(left.iter().map(body));
        let later = match work.fits_a_word(left.len()) {
            true => Assembly::<1>::new(work, &bodies)?.moves(separations)?,
            false => Assembly::<MOST_WORDS>::new(work, &bodies)?.moves(separations)?,
        };
        moves.extend(later.into_iter().map(|step| Move {
            pieces: step.pieces.iter().map(|&piece| left[piece]).collect(),
            ..step
        }));
        Ok::<_, Stop>(moves)
    })?;
    Ok(Disassembly { tiling, moves })
}
