//! Cells that the pieces cannot add up to, and the mistakes that often lie behind that.

use std::collections::BTreeMap;

use crate::geometry::Cell;
use crate::model::tile::{AreaGap, Copies, Model, Role};
use crate::report::explanation::{Explanation, MOST_CELLS, Place};
use crate::words::counted;

pub(super) fn of_board(model: &Model, gap: AreaGap) -> Explanation {
    let help = drawn_with_walls(model, gap)
        .or_else(|| meant_any_few(model, gap))
        .or_else(|| meant_repeats(model, gap))
        .or_else(|| wants_gaps(gap));
    Explanation {
        code: "area",
        message: format!("the board has {}, but the pieces {}", cells(gap), totals(gap)),
        help,
        labels: vec![(Place::Grid, cells(gap))],
        ..Explanation::default()
    }
}

pub(super) fn of_region(region: &[Cell], gap: AreaGap) -> Explanation {
    let (first, cells, totals) = (region[0], cells(gap), totals(gap));
    Explanation {
        code: "area",
        message: format!("the region at {first} has {cells}, but the pieces that fit in it {totals}"),
        help: Some("no piece can lie partly in this region and partly outside, so it must be tiled by itself".into()),
        labels: vec![(Place::Cell(first), format!("a region of {} starts here", counted(region.len(), "cell")))],
        cells: region.iter().copied().take(MOST_CELLS).collect(),
        ..Explanation::default()
    }
}

fn cells(gap: AreaGap) -> String {
    match (gap.open, gap.optional) {
        (open, 0) => format!("{} to cover", counted(open, "cell")),
        (0, optional) => format!("room for {}", counted(optional, "cell")),
        (open, optional) => {
            format!("{} to cover and room for {optional} more", counted(open, "cell"))
        }
    }
}

fn totals(gap: AreaGap) -> String {
    match (gap.below, gap.above) {
        (Some(below), Some(above)) => {
            format!("can add up to {below} or {above} and nothing between")
        }
        (Some(below), None) => format!("cover only {below}"),
        (None, Some(above)) => format!("need {above}"),
        (None, None) => "cannot add up to that".into(),
    }
}

fn drawn_with_walls(model: &Model, gap: AreaGap) -> Option<String> {
    let walls = model.board().count(Role::Wall);
    let owed = total_owed(model);
    (walls > 0 && (owed == walls as u128 || gap.open + gap.optional == 0)).then(|| {
        format!(
            "the board has {}; if you drew its cells with `#`, draw them with `.`, \
             or add `legend {{ open: # / wall: . }}`",
            counted(walls, "wall")
        )
    })
}

/// Notices that the area would be right if a set's copies were those of the whole set.
fn meant_any_few(model: &Model, gap: AreaGap) -> Option<String> {
    let mut sets = BTreeMap::<(u64, usize), u128>::new();
    for piece in model.pieces().iter().filter(|piece| piece.copies.most == Some(piece.copies.least))
    {
        *sets.entry((piece.copies.least, piece.shape.area())).or_default() += 1;
    }
    let (owed, board) = (total_owed(model), gap.open as u128..=(gap.open + gap.optional) as u128);
    let ((copies, _), members) = sets.into_iter().find(|&((copies, area), members)| {
        let surplus = (members - 1) * u128::from(copies) * area as u128;
        copies > 1 && members > 1 && board.contains(&(owed - surplus))
    })?;
    Some(format!(
        "`{copies}` before a set means {copies} copies of each of its {members} pieces; \
         for any {copies} of them write `0..1`, or `any` to allow repeats"
    ))
}

/// Notices pieces that are used once each, and cover at most half of the board.
fn meant_repeats(model: &Model, gap: AreaGap) -> Option<String> {
    let are_single = model.pieces().iter().all(|piece| piece.copies == Copies::ONE);
    let gaps =
        wants_gaps(gap).filter(|_| are_single && 2 * total_owed(model) <= gap.open as u128)?;
    Some(format!("each piece is used once, unless `any` or a number stands before it; {gaps}"))
}

fn wants_gaps(gap: AreaGap) -> Option<String> {
    let bare = gap.open as u128 - gap.below.filter(|&below| below > 0)?;
    Some(format!(
        "if {} may stay bare, add `allow gaps`, or say which with `leave`",
        counted(bare, "cell")
    ))
}

/// The cells in the copies that must be used.
fn total_owed(model: &Model) -> u128 {
    model
        .pieces()
        .iter()
        .map(|piece| piece.shape.area() as u128 * u128::from(piece.copies.least))
        .sum()
}
