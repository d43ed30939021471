//! A card for each challenge. It is cut out, so it holds its own number and rules.

use super::super::shown::{Shown, placed};
use super::answer::challenge_title;
use super::pieces::MOST_PIECES;
use super::renderer::BoardRenderer;
use crate::model::Solution;
use crate::model::tile::{Model, Query};
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::color::{FAINT_INK, Stroke};
use crate::report::drawing::markup::{Px, point};
use crate::report::drawing::{Figure, Illustration, Subject, key};

/// Two cards of this width stand side by side on paper, with their margins.
const CARD_WIDTH: f64 = 296.0;
const WIDE_CARD: f64 = 2.0 * CARD_WIDTH + 40.0;
const CARD_MARGIN: f64 = 12.0;
const LARGEST_CARD_UNIT: f64 = 30.0;
/// The least width of the words and the pieces, if they stand beside the board.
const NARROWEST_SIDE: f64 = 200.0;

pub(super) fn cards(
    model: &Model,
    query: &Query,
    subject: &Subject<'_>,
    rules: &str,
) -> Option<Illustration> {
    let mut renderer = BoardRenderer::new(model, subject)?;
    if subject.scale.cell.is_none() {
        let is_small = renderer.window.size.columns <= 20 || model.lattice().is_staggered();
        renderer.room.unit =
            renderer.window.like_square(if renderer.is_solid() { 22.0 } else { LARGEST_CARD_UNIT });
        renderer.room.width = if is_small { CARD_WIDTH - 4.0 } else { 2.0 * CARD_WIDTH };
    }
    let has_many = model.pieces().len() > MOST_PIECES;
    let (mut cards, mut key) = (Vec::new(), Vec::new());
    for (solution, number) in subject.solutions.iter().zip(1..) {
        let Solution::Challenge(challenge) = solution else { continue };
        let shown = Shown::givens_of(model, challenge);
        let (Figure { drawing: board, caption, .. }, own_key) = renderer.tiled(&shown, None);
        let side = WIDE_CARD - board.width - CARD_MARGIN;
        let is_wide = board.width > CARD_WIDTH + 8.0 && side >= NARROWEST_SIDE;
        let width = if is_wide { side } else { board.width.max(CARD_WIDTH) };
        let words = |text: &str| Font::new(9.5, FAINT_INK).paragraph(text, width);
        let pieces = match has_many {
            true => words("The pieces are drawn after the cards. Those on this board are in use."),
            false => Block::flow(
                &renderer.pieces(&shown.tiling.placements, None),
                point(7.0, 4.0),
                width,
            ),
        };
        let rest = Block { width, ..pieces.above(4.0, &words(rules)).above(2.0, &words(&caption)) };
        let title = Font::bold(13.0).paragraph(&challenge_title(query, subject, number)?, width);
        let mut card = title.above(2.0, &board);
        card.place(
            &rest,
            if is_wide { point(WIDE_CARD - side, 0.0) } else { point(0.0, card.height + 6.0) },
        );
        cards.push(card);
        key = if own_key.len() > key.len() { own_key } else { key };
    }
    let height = cards.iter().map(|card| card.height).fold(0.0, f64::max);
    let figure = |card| Figure { drawing: framed(card, height), ..Figure::default() };
    key.extend(renderer.bottom_note());
    if let Some(limit) = query.limit().filter(|&limit| subject.found < limit) {
        key.push(key::remark(&format!("only {} of {limit} challenges were found", subject.found)));
    }
    // At a set size, the pieces are there to cut out.
    let to_cut_out = subject.scale.cell.map(|_| renderer.room);
    if has_many || to_cut_out.is_some() {
        key.extend(renderer.pieces(&placed(model).placements, to_cut_out));
    }
    Some(Illustration { figures: cards.iter().map(figure).collect(), key })
}

/// Within a line to cut along.
fn framed(contents: &Block, height: f64) -> Block {
    let (width, height) = (contents.width + 2.0 * CARD_MARGIN, height + 2.0 * CARD_MARGIN);
    let body = format!(
        "<rect x=\".5\" y=\".5\" width=\"{}\" height=\"{}\" rx=\"8\" fill=\"none\" {}/>\n",
        Px(width - 1.0),
        Px(height - 1.0),
        Stroke { color: FAINT_INK, ..Stroke::solid(0.7) }
    );
    let mut card = Block { width, height, body };
    card.place(contents, point(CARD_MARGIN, CARD_MARGIN));
    card
}
