//! The reasons why a spread has no solution, in words.

use super::numbers::duration;
use super::timeline::route_in_words;
use crate::geometry::Cell;
use crate::model::spread::{Model, Moves, Query, Reason, Remedy, Role, Tick, Witnesses};
use crate::report::explanation::{Explanation, Place};
use crate::words::counted;

/// More labels than this would crowd the picture.
const MOST_LABELS: usize = 4;

pub(crate) fn explain(
    model: &Model,
    query: Query,
    reason: &Reason,
    remedy: Option<Remedy>,
) -> Explanation {
    let mut explanation = match reason {
        Reason::Unreachable(cells) if query == Query::FindPath => return no_route(model, cells),
        Reason::Unreachable(cells) => unreachable(model, cells),
        Reason::TooFar { cells, tick, within } => return too_far(model, cells, *tick, *within),
        Reason::TooFewSources(cells) => too_few_sources(model, cells),
        Reason::Unstoppable(path) => return unstoppable(path),
    };
    if remedy == Some(Remedy::ReachLargestRegion) {
        // In the message, which records have too.
        explanation.message += "; `reach largest region` leaves out what is cut off";
    }
    explanation
}

fn no_route(model: &Model, targets: &Witnesses) -> Explanation {
    let (message, help) = match model.cells(Role::is_source).next().is_some() {
        true => (
            format!("no path leads from a source to {}", subject(targets)),
            "open a way through the walls, or allow other `moves`",
        ),
        false => (
            format!("the grid has no source, so no path leads to {}", subject(targets)),
            "draw a source (`*`), or give its cell: `source (1, 1)`",
        ),
    };
    Explanation { message, help: Some(help.into()), ..unreachable(model, targets) }
}

fn unstoppable(path: &[Cell]) -> Explanation {
    let route = route_in_words(path).unwrap_or_default();
    let ends = [path.last(), path.first()].into_iter().flatten().map(|&cell| Place::Cell(cell));
    Explanation {
        code: "unstoppable",
        message: format!("the spread goes {route}, and passes no open cell that could be a wall"),
        help: Some(
            "only open cells can become walls, so leave one on every way to a target".into(),
        ),
        labels: ends
            .zip(["this target", "is reached from this source"].map(String::from))
            .collect(),
        cells: path.to_vec(),
        ..Explanation::default()
    }
}

fn unreachable(model: &Model, cells: &Witnesses) -> Explanation {
    let starts = starts(model);
    let (message, label, help) = match starts {
        Some(starts) => (
            format!("no {starts} can reach {}", subject(cells)),
            "the spread never gets here",
            match model.rules().moves {
                Moves::Knight => "if a cell need not be reached, make it optional (`?`)",
                _ => {
                    "open a way through the walls, or make what need not be reached optional (`?`)"
                }
            },
        ),
        None => (
            format!("the grid has no source or candidate, so nothing reaches {}", subject(cells)),
            "this must be reached",
            "draw a source (`*`) or a candidate (`o`), or say `choose 1 anywhere`",
        ),
    };
    Explanation {
        code: "unreachable",
        message,
        help: Some(help.into()),
        labels: vec![(Place::Cell(cells.first[0]), label.into())],
        cells: cells.first.clone(),
        ..Explanation::default()
    }
}

fn too_far(model: &Model, cells: &Witnesses, tick: Tick, within: Tick) -> Explanation {
    let (starts, limit) = (starts(model).unwrap_or("source"), duration(model, within));
    let tick = model.time(tick);
    Explanation {
        code: "unreachable",
        message: format!("no {starts} can reach {} within {limit}", subject(cells)),
        help: Some(format!("the least limit that can be met is `within {tick}`")),
        labels: vec![
            (Place::Cell(cells.first[0]), format!("reached at tick {tick} at the soonest")),
            (Place::Query, format!("this allows {limit}")),
        ],
        cells: cells.first.clone(),
        ..Explanation::default()
    }
}

fn too_few_sources(model: &Model, cells: &Witnesses) -> Explanation {
    let (regions, choose) = (cells.count, model.rules().choose);
    let (need, help) = match regions {
        1 => ("1 region needs a source".to_owned(), "choose at least 1".to_owned()),
        _ => (
            format!("{regions} separate regions each need a source"),
            format!("no move leads from one region to another, so choose at least {regions}"),
        ),
    };
    let region = |(number, &cell)| (Place::Cell(cell), format!("region {number}"));
    let mut labels: Vec<_> = (1..=MOST_LABELS).zip(&cells.first).map(region).collect();
    labels.push((Place::Choose, format!("this gives {}", counted(choose, "source"))));
    Explanation {
        code: "too-few-sources",
        message: format!("{need}, but the puzzle chooses {choose}"),
        help: Some(help),
        labels,
        cells: cells.first.clone(),
        ..Explanation::default()
    }
}

/// What the spread can start from in this puzzle, if anything.
fn starts(model: &Model) -> Option<&'static str> {
    let has = |test| model.cells(test).next().is_some();
    match (has(Role::is_source), has(Role::is_candidate)) {
        (true, true) => Some("source or candidate"),
        (true, false) => Some("source"),
        (false, true) => Some("candidate"),
        (false, false) => None,
    }
}

/// `(1, 4)`, or `(1, 4) or 2 other cells`.
fn subject(cells: &Witnesses) -> String {
    match cells.count - 1 {
        0 => cells.first[0].to_string(),
        others => format!("{} or {}", cells.first[0], counted(others, "other cell")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Grid;
    use crate::model::spread::Rules;

    #[test]
    fn each_reason_names_a_witness() {
        let cells =
            || Witnesses::gather([3, 4].map(|column| Cell::new(0, column, 0)).into_iter()).unwrap();
        let message = |picture, reason| {
            let role = |symbol| if symbol == 'o' { Role::Candidate } else { Role::Open };
            let model =
                Model::new(Grid::drawn(picture, role), Rules { choose: 1, ..Rules::default() });
            explain(&model, Query::MinimizeTime, &reason, None).message
        };
        assert_eq!(
            message("o....", Reason::Unreachable(cells())),
            "no candidate can reach (1, 4) or 1 other cell"
        );
        assert_eq!(
            message(".....", Reason::Unreachable(cells())),
            "the grid has no source or candidate, so nothing reaches (1, 4) or 1 other cell"
        );
        assert_eq!(
            message("o....", Reason::TooFar { cells: cells(), tick: 4, within: 2 }),
            "no candidate can reach (1, 4) or 1 other cell within 2 ticks"
        );
        assert_eq!(
            message("o....", Reason::TooFewSources(cells())),
            "2 separate regions each need a source, but the puzzle chooses 1"
        );
    }
}
