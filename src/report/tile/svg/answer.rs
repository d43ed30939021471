//! The pictures of a query's answer.

use super::renderer::BoardRenderer;
use crate::model::tile::{Model, Query};
use crate::report::drawing::{Illustration, Subject};
use crate::report::tile::shown::Shown;

/// For the pictures in the strips of one query.
const MOST_STRIP_BYTES: usize = 2 << 20;

pub(crate) fn weight(model: &Model) -> usize {
    model.board().size().volume()
}

pub(crate) fn draw(model: &Model, query: &Query, subject: &Subject<'_>) -> Illustration {
    let Some(renderer) = BoardRenderer::new(model, subject) else { return Illustration::default() };
    if subject.solutions.is_empty() {
        return renderer.bare(subject.explanation);
    }
    let (mut illustration, mut strip_bytes) = (Illustration::default(), MOST_STRIP_BYTES);
    let all = subject.solutions.iter().filter_map(|solution| Shown::of(model, query, solution));
    for (shown, number) in all.zip(1..) {
        let (mut figure, key) = renderer
            .tiled(&shown, challenge_title(query, subject, number).or(shown.caption.clone()));
        renderer.add_assembled(&shown, &mut figure);
        renderer.add_building(&shown, &mut figure, &mut strip_bytes);
        illustration.figures.push(figure);
        illustration.key = if key.len() > illustration.key.len() { key } else { illustration.key };
        illustration.figures.extend(shown.proof.iter().map(|proof| renderer.proof(proof)));
    }
    if renderer.is_solid() && !subject.scale.is_crowded() {
        illustration.key.extend(renderer.bottom_note());
        illustration.key.extend(renderer.pieces(&[], None));
    }
    illustration
}

pub(crate) fn has_cards(query: &Query) -> bool {
    matches!(query, Query::FewestGivens | Query::Challenges { .. })
}

/// What tells a challenge from the others, on its card and in the key.
pub(super) fn challenge_title(
    query: &Query,
    subject: &Subject<'_>,
    number: usize,
) -> Option<String> {
    let is_numbered = subject.scale.is_for_class || matches!(query, Query::Challenges { .. });
    (is_numbered && has_cards(query))
        .then(|| format!("challenge {}", subject.earlier_cards + number))
}
