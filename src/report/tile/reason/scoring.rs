//! A colouring with scores, drawn, and its sum in words that a reader can check by hand.

use super::drawing::drawing;
use super::groups::grouped;
use crate::geometry::{Cell, Grid};
use crate::model::tile::{Goal, Model, Role, Scoring, Share};
use crate::report::explanation::{Explanation, MOST_CELLS, Place};
use crate::words::counted;

/// Why there is no tiling.
pub(super) fn explain(model: &Model, scoring: &Scoring) -> Explanation {
    let (total, shares) = (scoring.total(), scoring.shares(model, None));
    let needed = total - scoring.ceiling(model, None);
    let line = |&(lowest, copies): &(i64, u64), pieces: &str| {
        let copies = match (lowest.signum(), copies) {
            (0, _) => String::new(),
            (1, 0) => ", and it need not be used".into(),
            (1, _) => format!(", and {} must be used", counted(copies, "copy")),
            _ => format!(", and at most {} can be used", counted(copies, "copy")),
        };
        format!("wherever it lies, {pieces} scores at least {lowest}{copies}")
    };
    let keyed = shares.iter().map(|share| (share.piece, (share.lowest, share.copies)));
    Explanation {
        message: format!(
            "with a score on each cell, the pieces always score at least {needed} in all, \
             but the whole board scores {total}"
        ),
        labels: vec![(Place::Grid, format!("its scores add up to {total}"))],
        steps: grouped(keyed, line),
        ..shown(model, scoring, 1)
    }
}

/// Why no tiling is better. For a minimum, the scores are shown with their signs turned.
pub(in super::super) fn optimality(model: &Model, goal: Goal, proof: &Scoring) -> Explanation {
    let sign = goal.sign();
    let (scale, total) = (proof.scale, proof.total() * i128::from(sign));
    let (ceiling, shares) = (proof.ceiling(model, Some(goal)), proof.shares(model, Some(goal)));
    let (covers, limit) = if sign > 0 { ("at least", "at most") } else { ("at most", "at least") };
    let line = |&(lowest, surplus, copies): &(i64, i128, u64), pieces: &str| {
        let due = i128::from(sign) * (i128::from(lowest) + surplus);
        let side = if (surplus > 0) == (sign > 0) { "under" } else { "over" };
        let limit = if surplus > 0 { "at most" } else { "at least" };
        let aside = match surplus * i128::from(copies) {
            0 => String::new(),
            _ => {
                format!(": {} {side} {due}, for {limit} {}", surplus.abs(), counted(copies, "copy"))
            }
        };
        format!("wherever it lies, {pieces} scores {covers} {}{aside}", sign * lowest)
    };
    let key = |share: &Share<'_>| match share.surplus * i128::from(share.copies) {
        0 => (share.lowest + share.surplus as i64, 0, 0),
        _ => (share.lowest, share.surplus, share.copies),
    };
    let mut steps = grouped(shares.iter().map(|share| (share.piece, key(share))), line);
    let sum = ceiling * i128::from(sign);
    steps.push(match sum == total {
        true => format!("the whole board scores {total}"),
        false => format!("the whole board scores {total}, which those differences make {sum}"),
    });
    let step = goal.step(model, shares.iter().map(|share| share.index));
    let most = ceiling.div_euclid(scale.into());
    let [most, best] =
        [most, most - most.rem_euclid(step.into())].map(|it| it.unsigned_abs() as u64);
    let are = if best == 1 { "is" } else { "are" };
    let (multiple, unit, conclusion) = match goal {
        Goal::MostCovered => (
            format!("cover a multiple of {step} cells"),
            "cell".into(),
            format!("{limit} {} {are} covered", counted(best, "cell")),
        ),
        Goal::MostPieces | Goal::FewestPieces => (
            String::new(),
            "piece".into(),
            format!("{limit} {} {are} used", counted(best, "piece")),
        ),
        Goal::MostWeight | Goal::LeastWeight => (
            format!("weigh a multiple of {}", model.in_decimal(step as u64)),
            format!("{} of weight", model.in_decimal(1)),
            format!("the pieces weigh {limit} {}", model.in_decimal(best)),
        ),
    };
    steps.extend((best != most).then(|| format!("the pieces {multiple}")));
    let message = format!("so, at {scale} for each {unit}, {conclusion}");
    Explanation { message, steps, ..shown(model, proof, sign) }
}

fn shown(model: &Model, scoring: &Scoring, sign: i64) -> Explanation {
    let (board, score) = (model.board(), |cell: Cell| sign * scoring.scores[cell]);
    let own = |(cell, role)| (role != Role::Wall).then(|| score(cell));
    let is_small = board.size().volume() <= MOST_CELLS;
    Explanation {
        code: "coloring",
        cells: board.size().cells().filter(|&cell| score(cell) != 0).take(MOST_CELLS).collect(),
        scores: is_small.then(|| Grid::new(board.size(), board.iter().map(own).collect())),
        drawing: Some(drawing(model, "give the cells these scores", &|c| score(c).to_string())),
        ..Explanation::default()
    }
}
