//! A board and its pieces, or a card for each challenge, as a worksheet shows them.

use super::super::shown::Shown;
use super::super::spacing::ban;
use super::answer::{challenge_title, draw};
use super::renderer::BoardRenderer;
use crate::model::Solution;
use crate::model::tile::{Distinct, Goal, Model, Query, Role, Separable};
use crate::report::drawing::block::Block;
use crate::report::drawing::color::{FAINT_INK, Stroke};
use crate::report::drawing::markup::{Px, point};
use crate::report::drawing::{Figure, Illustration, Question, Reply, Subject};

/// Two cards of this width stand side by side on paper, with their margins.
const CARD_WIDTH: f64 = 296.0;
const CARD_MARGIN: f64 = 12.0;
const LARGEST_CARD_UNIT: f64 = 30.0;

pub(crate) fn question(model: &Model, query: &Query, subject: &Subject<'_>) -> Question {
    let (prompt, reply) = prompt(model, query);
    let prompt = model
        .spacings()
        .iter()
        .fold(prompt, |text, &rule| format!("{text} No {}.", ban(model, rule)));
    let bare = || draw(model, query, &Subject { solutions: &[], ..*subject });
    let (setting, illustration) = match query {
        Query::FewestGivens | Query::Challenges { .. } if !subject.solutions.is_empty() => {
            // At a set size, the bare board brings the pieces to cut out.
            let setting = subject.scale.cell.map(|_| bare()).unwrap_or_default();
            (setting, cards(model, query, subject).unwrap_or_default())
        }
        _ => (bare(), Illustration::default()),
    };
    Question { prompt, reply, setting, illustration }
}

fn prompt(model: &Model, query: &Query) -> (String, Reply) {
    let alike = match query.distinct() {
        Distinct::No => "",
        Distinct::UpToSymmetry => " Ways that differ only by a turn or a reflection count as one.",
        Distinct::UpToRotation => " Ways that differ only by a turn count as one.",
    };
    let has_gaps = model.board().count(Role::Optional) > 0;
    let sliding = match query {
        Query::Separable(_) => " The pieces must slide into place, without turning.",
        _ => "",
    };
    let (words, reply) = match (query.plain(), query.limit()) {
        (Query::Separable(Separable::HighestLevel), _) => {
            ("Once it is built, how many moves can it take to free the first piece?", Reply::Value)
        }
        (Query::Best(Goal::MostCovered), _) => {
            ("How many cells can these pieces cover?", Reply::Value)
        }
        (Query::Best(Goal::MostPieces), _) if has_gaps => {
            ("How many pieces can you fit in?", Reply::Value)
        }
        (Query::Best(Goal::MostPieces), _) => {
            ("What is the most pieces that fill the board?", Reply::Value)
        }
        (Query::Best(Goal::FewestPieces), _) => {
            ("How few pieces can fill the board?", Reply::Value)
        }
        (Query::Best(Goal::MostWeight), _) if has_gaps => {
            ("What is the greatest weight that you can fit in?", Reply::Value)
        }
        (Query::Best(Goal::MostWeight), _) => {
            ("What is the greatest weight of pieces that fill the board?", Reply::Value)
        }
        (Query::Best(Goal::LeastWeight), _) => {
            ("What is the least weight of pieces that fill the board?", Reply::Value)
        }
        (Query::Forced, _) => {
            ("Draw each piece that lies in the same place in every solution.", Reply::Drawing)
        }
        (Query::FewestGivens | Query::Challenges { .. }, _) => {
            ("Put in the pieces that are left. There is only one way.", Reply::Drawing)
        }
        (_, Some(1)) if has_gaps => ("Fit these pieces into the board.", Reply::Drawing),
        (_, Some(1)) => ("Fill the board with these pieces.", Reply::Drawing),
        (_, Some(many)) if has_gaps => {
            return (
                format!("Find {many} ways to fit these pieces into the board.{alike}"),
                Reply::Drawing,
            );
        }
        (_, Some(many)) => {
            return (
                format!("Find {many} ways to fill the board with these pieces.{sliding}{alike}"),
                Reply::Drawing,
            );
        }
        (_, None) if has_gaps => {
            ("In how many ways do these pieces fit into the board?", Reply::Value)
        }
        (_, None) => ("In how many ways do these pieces fill the board?", Reply::Value),
    };
    (format!("{words}{sliding}{}", if query.limit() == Some(1) { "" } else { alike }), reply)
}

fn cards(model: &Model, query: &Query, subject: &Subject<'_>) -> Option<Illustration> {
    let mut renderer = BoardRenderer::new(model, subject)?;
    if subject.scale.cell.is_none() {
        let is_small = renderer.window.size.columns <= 20 || model.lattice().is_staggered();
        renderer.room.unit =
            renderer.window.like_square(if renderer.is_solid() { 22.0 } else { LARGEST_CARD_UNIT });
        renderer.room.width = if is_small { CARD_WIDTH - 4.0 } else { 2.0 * CARD_WIDTH };
    }
    let mut illustration = Illustration::default();
    for (solution, number) in subject.solutions.iter().zip(1..) {
        let Solution::Challenge(challenge) = solution else { continue };
        let shown = Shown::givens_of(model, challenge);
        let (figure, key) = renderer.tiled(&shown, challenge_title(query, number));
        let width = figure.drawing.width.max(CARD_WIDTH);
        let pieces =
            Block::flow(&renderer.pieces(&shown.tiling.placements, None), point(7.0, 4.0), width);
        let drawing = Block { width, ..figure.drawing }.above(8.0, &pieces);
        illustration.figures.push(Figure { drawing, ..figure });
        illustration.key = if key.len() > illustration.key.len() { key } else { illustration.key };
    }
    let height =
        illustration.figures.iter().map(|figure| figure.drawing.height).fold(0.0, f64::max);
    illustration
        .figures
        .iter_mut()
        .for_each(|figure| figure.drawing = framed(&figure.drawing, height));
    illustration.key.extend(renderer.bottom_note());
    Some(illustration)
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
