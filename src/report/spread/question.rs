//! A bare map, as a worksheet shows it.

use super::numbers::{diagonal, duration};
use crate::model::spread::{Model, Moves, Query};
use crate::report::drawing::{Illustration, Question, Reply, Subject};
use crate::words::counted;

pub(crate) fn question(model: &Model, query: &Query, subject: &Subject<'_>) -> Question {
    let rules = model.rules();
    let step = match rules.moves {
        Moves::Orthogonal if !model.footprint().lattice().is_square() => "across one edge",
        Moves::Orthogonal => "one cell along a row or a column",
        Moves::King => "as a king moves",
        Moves::KingWithoutCorners => "as a king moves, but not past the corner of a wall",
        Moves::Knight => "as a knight moves",
    };
    let mut setting = match model.costs() {
        None => format!("At each tick the spread goes {step}."),
        Some(_) => format!(
            "The spread goes {step}. A move takes one tick, or as many as the cell that it enters shows."
        ),
    };
    if let Some(factor) = diagonal(model) {
        setting += &format!(" A diagonal move takes {factor} times as long.");
    }
    if model.weights().is_some() {
        setting += " Each cell counts as often as its weight says, and one without weight need not be reached.";
    }
    if rules.reach_largest_region {
        setting += " Only the largest region has to be reached.";
    }
    let place = if rules.anywhere { "anywhere" } else { "among the candidates" };
    let choose = match rules.choose {
        0 => String::new(),
        count => format!("Choose {} {place}. ", counted(count, "source")),
    };
    let asked = match *query {
        Query::MinimizeTime if rules.choose == 0 => "After how many ticks is it done?".into(),
        Query::MinimizeTime => format!("{choose}In how few ticks can it be done?"),
        Query::MinimizeTotalTime => {
            format!(
                "{choose}Add up the ticks at which the cells are reached. What is the least total?"
            )
        }
        Query::MaximizeReached { within } => {
            format!("{choose}How many cells can be reached in {}?", duration(model, within))
        }
        Query::FindPath => "Draw a quickest path to a target. How many ticks does it take?".into(),
        Query::MinimizeWalls => "How few walls will keep it from every target?".into(),
        Query::MinimizeSources { within } => format!(
            "Choose sources {place}. How few will do, if it must be done in {}?",
            duration(model, within)
        ),
        Query::MaximizeSafe { walls } => {
            format!("Build {}. How many cells can you keep safe?", counted(walls, "wall"))
        }
    };
    Question {
        prompt: format!("{setting} {asked}"),
        reply: Reply::Value,
        setting: super::svg::draw(model, query, &Subject { solutions: &[], ..*subject }),
        illustration: Illustration::default(),
    }
}
