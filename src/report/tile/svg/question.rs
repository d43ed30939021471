//! A board and its pieces, or a card for each challenge, as a worksheet shows them.

use super::super::rules::rules;
use super::answer::{draw, has_cards};
use super::cards::cards;
use crate::model::tile::{Copies, Distinct, Goal, Model, Query, Role, Separable};
use crate::report::drawing::block::Font;
use crate::report::drawing::board::SMALLEST_LABELLED;
use crate::report::drawing::{Illustration, Question, Reply, Subject};
use crate::words::counted;

/// A cell grows no larger than this for a name, and no board of more cells is searched for names.
const WIDEST_NAME: f64 = 72.0;
const MOST_NAMED: usize = 20_000;

pub(crate) fn question(model: &Model, query: &Query, subject: &Subject<'_>) -> Question {
    let subject = &subject.with_cells_of(least_cell(model, subject));
    let ((prompt, reply), mut rules) = (prompt(model, query, subject), rules(model, query));
    let (mut setting, mut illustration) = (Illustration::default(), Illustration::default());
    if !has_cards(query) {
        setting = draw(model, query, &Subject { solutions: &[], ..*subject });
    } else if let rules = std::mem::take(&mut rules).join(" ")
        && subject.found > 0
    {
        illustration = cards(model, query, subject, &rules).unwrap_or_default();
    }
    Question { prompt, rules, reply, setting, illustration }
}

/// The side at which a cell shows its marks, and its name in full.
fn least_cell(model: &Model, subject: &Subject<'_>) -> f64 {
    let side = |name: &str| Font::bold(9.0).width_of(name).clamp(SMALLEST_LABELLED, WIDEST_NAME);
    let clues = model.clues().iter().map(|clue| side(&model.pieces()[clue.piece].name));
    let names = model.board().size().cells().take(MOST_NAMED).filter_map(subject.name_of).map(side);
    let has = |role| model.board().count(role) > 0;
    let is_marked = has(Role::Optional) && has(Role::Open) || model.has_colors();
    clues.chain(names).fold(if is_marked { SMALLEST_LABELLED } else { 0.0 }, f64::max)
}

fn prompt(model: &Model, query: &Query, subject: &Subject<'_>) -> (String, Reply) {
    let (order, verb) = match model.board().count(Role::Optional) {
        0 => ("fill the board with these pieces", "fill the board"),
        _ => ("fit these pieces into the board", "fit into the board"),
    };
    let value = |words: &str| (words.to_owned(), Reply::Value);
    let drawing = |words: &str| (words.to_owned(), Reply::Drawing);
    let ways = ways(model, query);
    let (mut words, reply) = match query.plain() {
        Query::Find | Query::Count { .. } | Query::List { .. } => {
            match query.limit().map(|limit| subject.attainable(limit)) {
                Some(1) => drawing(&format!("Find a way to {order}, if there is one.")),
                Some(many) if subject.found == 0 => {
                    drawing(&format!("Find {many} ways to {order}, if there are any. {ways}"))
                }
                Some(many) => drawing(&format!("Find {many} ways to {order}. {ways}")),
                None => value(&format!("In how many ways do these pieces {verb}? {ways}")),
            }
        }
        Query::Separable(
            Separable::HighestLevel
            | Separable::Find
            | Separable::Count { .. }
            | Separable::List { .. },
        ) => value(&format!(
            "Find the way to {order} that is hardest to take apart. How many moves does it take, at best, until some part is off?"
        )),
        Query::Best(Goal::MostCovered) => {
            value("What is the most cells that these pieces can cover?")
        }
        Query::Best(Goal::MostPieces) => value(&format!("What is the most pieces that {verb}?")),
        Query::Best(Goal::FewestPieces) => value("How few pieces will do?"),
        Query::Best(Goal::MostWeight) => {
            value(&format!("What is the greatest weight of pieces that {verb}?"))
        }
        Query::Best(Goal::LeastWeight) => value("What is the least weight of pieces that will do?"),
        Query::Forced => drawing(
            "Draw each piece that lies in the same place in every solution, if there is any.",
        ),
        Query::FewestGivens | Query::Challenges { .. } if subject.found > 0 => {
            drawing("Finish each board with pieces that are left. There is only one way.")
        }
        Query::FewestGivens => drawing("There is no card, since no solution was found."),
        Query::Challenges { givens, .. } => drawing(&format!(
            "There is no card, since no challenge with {} was found.",
            counted(givens, "given")
        )),
    };
    if matches!(query, Query::Separable(_)) {
        words += " The pieces must slide into place, without turning. A move slides one piece, or several \
            together, any distance along a row, along a column, or up or down. The board has no walls to block it.";
    }
    (words, reply)
}

/// When two ways are one.
fn ways(model: &Model, query: &Query) -> String {
    let mut words = String::from(match query.distinct() {
        Distinct::No => {
            "A way that is turned or mirrored counts as another, if it looks different."
        }
        Distinct::UpToSymmetry => "Ways that differ only by a turn or a reflection count as one.",
        Distinct::UpToRotation => {
            "Ways that differ only by a turn count as one, but not mirror images."
        }
    });
    let is_repeated = |copies: Copies| copies.most.is_none_or(|most| most > 1);
    if model.pieces().iter().any(|piece| is_repeated(piece.copies)) {
        words += " Swapping two copies of one piece makes no new way.";
    }
    words
}
