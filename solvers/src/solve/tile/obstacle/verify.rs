//! Checks a colouring against the model alone, sharing no table with the code that found it.
//!
//! The *excess* of some cells is their shaded ones less what the rate allows, scaled to a whole
//! number. Excess adds up over the pieces of a tiling, so what holds for each copy's excess holds
//! for the total, whatever the rate. A good rate only makes that strong enough.

use super::super::verify::ways_to_lay;
use crate::geometry::Grid;
use crate::model::Stop;
use crate::model::tile::{Claim, Coloring, Model, Progression, Role, Scoring};
use crate::solve::Context;

/// Whether the colouring's covers are right, its claim follows, and the board breaks the claim.
pub(super) fn is_proof(
    model: &Model,
    coloring: &Coloring,
    context: &Context,
) -> Result<bool, Stop> {
    let Coloring { shaded, covers, claim, rate } = coloring;
    let count = |wanted: fn(Role, bool) -> bool| {
        let cells = model.board().values().iter().zip(shaded.values());
        cells.filter(|&(&role, &shaded)| wanted(role, shaded)).count() as i128
    };
    let (open, all) = (count(|role, _| role == Role::Open), count(|role, _| role != Role::Wall));
    let open_shaded = count(|role, shaded| shaded && role == Role::Open);
    let all_shaded = count(|role, shaded| shaded && role != Role::Wall);
    let scale = i128::from(rate.cells);
    let excess = |shaded: i128, cells: i128| scale * shaded - i128::from(rate.shaded) * cells;

    // For each piece that fits, the numbers of copies at both ends, and each possible excess.
    let mut pieces = Vec::new();
    for ((index, piece), cover) in model.pieces().iter().enumerate().zip(covers) {
        let counts = shaded_counts(model, index, shaded, context)?;
        if !counts.iter().all(|&count| cover.is_some_and(|cover| holds(cover, count))) {
            return Ok(false);
        }
        let area = piece.shape.area() as i128;
        let most = piece.copies.most.map_or(i128::MAX, i128::from).min(all / area);
        let excesses: Vec<i128> =
            counts.into_iter().map(|count| excess(count.into(), area)).collect();
        pieces.extend(
            (!excesses.is_empty()).then_some(([piece.copies.least.into(), most], excesses)),
        );
    }
    let totals = pieces.iter().map(|(copies, excesses)| {
        excesses.iter().flat_map(|excess| copies.map(|copies| copies * excess))
    });
    let is_sound = match *claim {
        Claim::AtMost(most) => {
            let greatest: i128 = totals.filter_map(Iterator::max).sum();
            let most = i128::from(most);
            rate.shaded >= 0 && greatest < excess(most + 1, all) && most < open_shaded
        }
        Claim::AtLeast(least) => {
            let smallest: i128 = totals.filter_map(Iterator::min).sum();
            let least = i128::from(least);
            rate.shaded >= 0 && smallest > excess(least - 1, open) && least > all_shaded
        }
        Claim::Remainder { modulus, remainder } => {
            let is_multiple =
                |value: i128| value.checked_rem(scale * i128::from(modulus)) == Some(0);
            let is_steady = |([least, most], excesses): &([i128; 2], Vec<i128>)| {
                let base = if least == most { excesses[0] } else { 0 };
                excesses.iter().all(|excess| is_multiple(excess - base))
            };
            let total: i128 = pieces.iter().map(|([least, _], excesses)| least * excesses[0]).sum();
            (open == all && pieces.iter().all(is_steady))
                && is_multiple(total - excess(remainder.into(), all))
                && !is_multiple(total - excess(all_shaded, all))
        }
    };
    Ok(is_sound && scale > 0 && covers.len() == model.pieces().len())
}

fn holds(cover: Progression, count: u32) -> bool {
    (cover.least..=cover.most).contains(&count) && (count - cover.least).is_multiple_of(cover.step)
}

/// How many shaded cells the piece covers, in every place where it can lie.
fn shaded_counts(
    model: &Model,
    index: usize,
    shaded: &Grid<bool>,
    context: &Context,
) -> Result<Vec<u32>, Stop> {
    let mut is_met = vec![false; model.pieces()[index].shape.area() + 1];
    ways_to_lay(model, index, context, &mut |cells| {
        is_met[cells.iter().filter(|&&cell| shaded[cell]).count()] = true;
    })?;
    Ok((0..).zip(is_met).filter_map(|(count, is_met)| is_met.then_some(count)).collect())
}

/// Whether the scores keep their rules, and no copy covers less than it is said to.
pub(super) fn is_scoring(
    model: &Model,
    scoring: &Scoring,
    context: &Context,
) -> Result<bool, Stop> {
    let Scoring { scores, lowest, scale } = scoring;
    let mut is_sound = *scale >= 0
        && lowest.len() == model.pieces().len()
        && model.board().iter().all(|(cell, role)| match role {
            Role::Open => true,
            Role::Optional => scores[cell] >= 0,
            Role::Wall => scores[cell] == 0,
        });
    for (index, lowest) in lowest.iter().enumerate().take(model.pieces().len()) {
        ways_to_lay(model, index, context, &mut |cells| {
            let score: i128 = cells.iter().map(|&cell| i128::from(scores[cell])).sum();
            is_sound &= lowest.is_some_and(|lowest| i128::from(lowest) <= score);
        })?;
    }
    Ok(is_sound)
}
