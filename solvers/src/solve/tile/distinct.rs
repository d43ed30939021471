//! Counts and lists distinct tilings where the mirror is a symmetry of only some of them.

use num_bigint::BigUint;

use super::symmetry::{MirrorSplit, symmetries};
use crate::model::tile::{Distinct, Model, Query};
use crate::model::{Outcome, Stop, Value};
use crate::solve::{Context, Shard};

/// Answers a query with `solve`, on the parts of a [`MirrorSplit`] if it needs one.
pub(super) fn by_chirality(
    model: &Model,
    query: Query,
    context: &Context,
    solve: &dyn Fn(&Model, Query) -> Result<Outcome, Stop>,
) -> Result<Outcome, Stop> {
    let split = match query.distinct() {
        Distinct::UpToSymmetry => MirrorSplit::of(model, context)?,
        Distinct::No | Distinct::UpToRotation => None,
    };
    let Some(split) = split else { return solve(model, query) };
    if symmetries(model, Distinct::UpToSymmetry, context)?.reflections == 0 {
        return solve(model, query);
    }
    let mut total = BigUint::ZERO;
    let others = split.others().map(|part| (part, Distinct::UpToRotation));
    for (part, distinct) in [(split.mirrored(), Distinct::UpToSymmetry)].into_iter().chain(others) {
        let left = query.limit().map(|limit| limit - u64::try_from(&total).unwrap_or(limit));
        let query = match query {
            _ if left == Some(0) => break,
            Query::List { .. } => Query::List { distinct, limit: left },
            _ => Query::Count { distinct },
        };
        match solve(&part, query).unwrap_or_else(Outcome::from) {
            Outcome::Solved(Value::Number(count)) => total += count.in_units(0),
            Outcome::Stopped { cause, at_least, .. } => {
                // The share of one part says nothing of the whole.
                context.set_progress(0.0);
                let at_least =
                    Some((total + at_least.map(|it| it.in_units(0)).unwrap_or_default()).into());
                return Ok(Outcome::Stopped { cause, at_least, at_most: None });
            }
            _ => {}
        }
    }
    // A part's reason would be about other COPIES than the puzzle has.
    let is_impossible = total == BigUint::ZERO && context.shard == Shard::WHOLE;
    if is_impossible { solve(model, query) } else { Ok(Outcome::counted(total)) }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::testing::{all_tilings, number, piece, rectangle};
    use super::*;
    use crate::geometry::{Cell, Size, Symmetry};
    use crate::model::tile::{Copies, Motion, Placement};
    use crate::solve::Sink;

    /// The pieces differ in shape, so a tiling is its partition of the box.
    fn classes(tilings: &[Vec<Placement>], size: Size) -> usize {
        let image = |tiling: &Vec<Placement>, turn: Symmetry| {
            let far = turn.apply(size.far_corner()).to_array();
            let shift = Cell::from_array(far.map(|along| (-along).max(0)));
            let cells =
                |it: &Placement| it.cells.iter().map(|&cell| turn.apply(cell) + shift).collect();
            tiling.iter().map(cells).collect::<BTreeSet<BTreeSet<Cell>>>()
        };
        let least = |tiling| Symmetry::all().map(|turn| image(tiling, turn)).min();
        BTreeSet::from_iter(tilings.iter().map(least)).len()
    }

    #[test]
    fn mirror_images_are_one_whenever_both_are_tilings() {
        let (mut random, size) = (fastrand::Rng::with_seed(1), Size::new(2, 3, 2));
        for _ in 0..12 {
            let mut screw = |picture| {
                let least = random.u64(..2) * random.u64(..2);
                piece(picture, Motion::Free, Copies { least, most: Some(least + random.u64(..3)) })
            };
            let mut pieces = vec![screw("##/#.|.#/.."), screw("##/#.|../#.")];
            pieces.extend(["##/##", "##/#."].map(|it| piece(it, Motion::Free, Copies::ANY)));
            pieces.push(piece("##", Motion::Free, Copies { least: 0, most: Some(1) }));
            let model = rectangle(size, pieces);
            let expected = classes(&all_tilings(&model), size);
            let value = |query| {
                let context = Context::default();
                let sink = Sink::new(|_| std::ops::ControlFlow::Continue(()));
                number(&super::super::solve(&model, &query, &context, &sink))
            };
            let distinct = Distinct::UpToSymmetry;
            assert_eq!(value(Query::Count { distinct }), expected, "{model:?}");
            for limit in [expected.max(2) - 1, expected + 1] {
                let list = Query::List { distinct, limit: Some(limit as u64) };
                assert_eq!(value(list), expected.min(limit), "{model:?}");
            }
        }
    }
}
