//! A bare map, as a worksheet shows it.

use super::map::cell_for_numbers;
use super::numbers::duration;
use super::rules::rules;
use super::scale::NumberScale;
use crate::model::spread::{Model, Query, Role};
use crate::report::drawing::board::SMALLEST_MARKED;
use crate::report::drawing::{Illustration, Question, Reply, Subject};
use crate::words::counted;

/// The size of the numbers on a question's map, at the least.
const LEGIBLE: f64 = 7.0;
/// So few marks may be larger than their cells.
const FEW_MARKS: usize = 8;

pub(crate) fn question(model: &Model, query: &Query, subject: &Subject<'_>) -> Question {
    let place =
        if model.rules().anywhere { "on any cells but walls" } else { "among the candidates" };
    let more = if model.cells(Role::is_source).next().is_some() { "more source" } else { "source" };
    let choose = match model.rules().choose {
        0 => String::new(),
        count => format!("Choose {} {place}. ", counted(count, more)),
    };
    let walls = "only on open cells that have no mark";
    let prompt = match *query {
        Query::MinimizeTime if choose.is_empty() => "After how many ticks is it done?".into(),
        Query::MinimizeTime => {
            format!("{choose}In how few ticks can it be done?")
        }
        Query::MinimizeTotalTime => {
            format!(
                "{choose}Add up the ticks at which the cells that count are reached. What is the least total?"
            )
        }
        Query::MaximizeReached { within } => {
            format!(
                "{choose}How many of the cells that count can be reached in {}?",
                duration(model, within)
            )
        }
        Query::FindPath => {
            "Draw a quickest path from a source to any target. How many ticks does it take?".into()
        }
        Query::MinimizeWalls => {
            format!("Build walls, {walls}. How few will keep it from every target?")
        }
        Query::MinimizeSources { within } => format!(
            "Choose {more}s {place}. How few will do, if it must be done in {}?",
            duration(model, within)
        ),
        Query::MaximizeSafe { walls: count } => format!(
            "Build exactly {}, {walls}. How many of the other such cells can you keep safe from it?",
            counted(count, "wall")
        ),
    };
    let bare = Subject { solutions: &[], ..subject.with_cells_of(least_cell(model)) };
    let (setting, illustration) = (super::svg::draw(model, query, &bare), Illustration::default());
    Question { prompt, rules: rules(model, *query), reply: Reply::Value, setting, illustration }
}

/// The side at which a cell shows its mark and its numbers.
fn least_cell(model: &Model) -> f64 {
    let mut marked = model.cells(|role| !matches!(role, Role::Open | Role::Wall));
    let has_marks = marked.nth(FEW_MARKS).is_some() || model.map().count(Role::Optional) > 0;
    let numbers = [model.costs(), model.weights()].into_iter().flatten();
    let sides =
        numbers.map(|numbers| cell_for_numbers(NumberScale::new(model, numbers).width(), LEGIBLE));
    sides.fold(if has_marks { SMALLEST_MARKED } else { 0.0 }, f64::max)
}
