//! A rule that keeps pieces apart, in words.

use crate::geometry::{LatticeKind, Touch};
use crate::model::tile::{Model, Spacing};

/// What follows "no", such as `two pieces may share an edge`.
pub(super) fn ban(model: &Model, rule: Spacing) -> String {
    let who = if rule.is_for_alike { "two copies of one piece" } else { "two pieces" };
    let how = match (model.lattice().kind(), rule.touch) {
        (LatticeKind::Hex | LatticeKind::Sphere, _) => "touch",
        (_, Touch::Corner) => "touch, not even at a corner",
        (_, Touch::Side) if model.board().size().layers > 1 => "share a face",
        (_, Touch::Side) => "share an edge",
    };
    format!("{who} may {how}")
}
