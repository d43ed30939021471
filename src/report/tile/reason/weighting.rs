//! A colouring with weights, drawn, and its sum in words that a reader can check by hand.

use super::drawing::drawing;
use super::groups::grouped;
use crate::geometry::{Cell, Grid};
use crate::model::tile::{Goal, Model, Role, Share, Weighting};
use crate::report::explanation::{Explanation, MOST_CELLS, Place};
use crate::words::counted;

/// Why there is no tiling.
pub(super) fn explain(model: &Model, weighting: &Weighting) -> Explanation {
    let (total, shares) = (weighting.total(), weighting.shares(model, None));
    let needed = total - weighting.ceiling(model, None);
    let line = |&(lightest, copies): &(i64, u64), pieces: &str| {
        let copies = match (lightest.signum(), copies) {
            (0, _) => String::new(),
            (1, 0) => ", and it need not be used".into(),
            (1, _) => format!(", and {} must be used", counted(copies, "copy")),
            _ => format!(", and at most {} can be used", counted(copies, "copy")),
        };
        format!("wherever it lies, {pieces} covers a weight of at least {lightest}{copies}")
    };
    let keyed = shares.iter().map(|share| (share.piece, (share.lightest, share.copies)));
    Explanation {
        message: format!(
            "with a weight on each cell, the pieces always cover at least {needed} in all, \
             but the whole board weighs {total}"
        ),
        labels: vec![(Place::Grid, format!("its weights add up to {total}"))],
        steps: grouped(keyed, line),
        ..shown(model, weighting, 1)
    }
}

/// Why no tiling is better. For the fewest pieces, the weights are shown with their signs turned.
pub(in super::super) fn optimality(model: &Model, goal: Goal, proof: &Weighting) -> Explanation {
    let sign = goal.gain(1);
    let (scale, total) = (proof.scale, proof.total() * i128::from(sign));
    let (ceiling, shares) = (proof.ceiling(model, Some(goal)), proof.shares(model, Some(goal)));
    let (covers, limit) = if sign > 0 { ("at least", "at most") } else { ("at most", "at least") };
    let line = |&(lightest, surplus, copies): &(i64, i128, u64), pieces: &str| {
        let due = i128::from(sign) * (i128::from(lightest) + surplus);
        let side = if (surplus > 0) == (sign > 0) { "under" } else { "over" };
        let limit = if surplus > 0 { "at most" } else { "at least" };
        let aside = match surplus * i128::from(copies) {
            0 => String::new(),
            _ => {
                format!(": {} {side} {due}, for {limit} {}", surplus.abs(), counted(copies, "copy"))
            }
        };
        format!("wherever it lies, {pieces} covers a weight of {covers} {}{aside}", sign * lightest)
    };
    let key = |share: &Share<'_>| match share.surplus * i128::from(share.copies) {
        0 => (share.lightest + share.surplus as i64, 0, 0),
        _ => (share.lightest, share.surplus, share.copies),
    };
    let mut steps = grouped(shares.iter().map(|share| (share.piece, key(share))), line);
    let sum = ceiling * i128::from(sign);
    steps.push(match sum == total {
        true => format!("the whole board weighs {total}"),
        false => format!("the whole board weighs {total}, which those differences make {sum}"),
    });
    let step = goal.step(shares.iter().map(|share| share.piece.shape.area()));
    let most = ceiling.div_euclid(scale.into()).unsigned_abs() as u64;
    let best = most - most % step as u64;
    if best < most {
        steps.push(format!("the pieces cover a multiple of {step} cells"));
    }
    let (unit, verb) = match goal {
        Goal::MostCovered => ("cell", "covered"),
        Goal::MostPieces | Goal::FewestPieces => ("piece", "used"),
    };
    let message = format!(
        "so, at {scale} for each {unit}, {limit} {} {} {verb}",
        counted(best, unit),
        if best == 1 { "is" } else { "are" }
    );
    Explanation { message, steps, ..shown(model, proof, sign) }
}

fn shown(model: &Model, weighting: &Weighting, sign: i64) -> Explanation {
    let (board, weight) = (model.board(), |cell: Cell| sign * weighting.weights[cell]);
    let own = |(cell, role)| (role != Role::Wall).then(|| weight(cell));
    let is_small = board.size().volume() <= MOST_CELLS;
    Explanation {
        code: "coloring",
        cells: board.size().cells().filter(|&cell| weight(cell) != 0).take(MOST_CELLS).collect(),
        weights: is_small.then(|| Grid::new(board.size(), board.iter().map(own).collect())),
        drawing: Some(drawing(model, "give the cells these weights", |c| weight(c).to_string())),
        ..Explanation::default()
    }
}
