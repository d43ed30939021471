//! The rules of a fold puzzle, in sentences for a pupil.

use crate::model::fold::{Arrow, Contents, Model, Query, Target};

/// Every rule that the net and the solids do not show by themselves.
pub(super) fn rules(model: &Model, query: &Query) -> Vec<String> {
    // No `..` here, so that a new part of the model needs its words.
    let Contents { net, targets, allows_cuts, keeps_faces } = model.contents();
    let is_view = matches!(query, Query::FindView(_) | Query::ListViews { .. });
    let is_unit = |target: &Target| matches!(target, Target::Cube | Target::OpenCube);
    let has_large_faces =
        !targets.iter().all(is_unit) || net.is_some_and(|net| net.squares().nth(6).is_some());
    let has_arrows = net.is_some_and(|net| net.labels().any(|label| Arrow::of(label).is_some()));
    let is_open_box = |target: &Target| matches!(target, Target::OpenBox(_));
    let rules = [
        (net.is_none(), "A net is made of whole squares, which cover the solid once."),
        (!allows_cuts, "Fold along the lines, without cutting."),
        (allows_cuts, "You may cut between squares, as long as the net stays in one piece."),
        (allows_cuts && targets.len() > 1, "The same cuts must do for every solid."),
        (has_large_faces && keeps_faces, "Each face must stay in one piece."),
        (
            has_large_faces && !keeps_faces,
            "A face may be put together from several parts of the net.",
        ),
        (
            targets.iter().any(is_open_box),
            "An open box has no lid, and its last length is its height.",
        ),
        (has_large_faces && net.is_some(), "Either side of the paper may face out."),
        (is_view, "On a cube that is seen, the printed side faces out."),
        (is_view && !has_arrows, "It does not matter which way up a label stands."),
        (
            is_view && has_arrows,
            "An arrow must point the right way. Any other label may stand any way up.",
        ),
    ];
    rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1.into()).collect()
}
