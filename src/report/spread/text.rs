//! A spread as a map of its ticks, or of its route.

use anstyle::{AnsiColor, Style};

use super::numbers::{range, width};
use super::timeline::{CellState, Timeline, route_in_words, timed};
use crate::geometry::{Cell, Grid};
use crate::model::Solution;
use crate::model::spread::{Model, Query, Role, Tick};
use crate::report::terminal::grid::{self, GridStyle};
use crate::report::terminal::{self, CellText, Paint, left_out};

/// A map that would take more characters across, or more lines, is summed up instead.
const WIDEST_DRAWING: usize = 160;
const TALLEST_DRAWING: usize = 100;
const MOST_CELLS_LISTED: usize = 40;
const CELLS_IN_A_LINE: usize = 8;

/// Lines that show a solution, each with its line end.
pub(crate) fn solution(
    model: &Model,
    query: &Query,
    solution: &Solution,
    paint: Paint,
    columns: usize,
) -> String {
    let Solution::Spread(found) = solution else { return String::new() };
    let (choice, mut lines) = (&found.choice, Vec::new());
    let map = |drawing: Option<Vec<String>>| {
        let drawing = drawing.filter(|lines| terminal::fits(lines, columns));
        drawing.unwrap_or_else(|| vec![left_out("map")])
    };
    if *query == Query::FindPath {
        lines.extend(map(route_drawing(model, &choice.path, paint)));
        lines.extend(cell_list("path:", &choice.path));
        lines.extend(route_in_words(&choice.path));
    } else {
        let timeline = Timeline::new(model, *query, found);
        lines.extend(map(spread_drawing(&timeline, paint)));
        lines.extend(cell_list("chosen:", &choice.chosen));
        lines.extend(cell_list("new walls:", &choice.walls));
        lines.extend(cell_list("path:", &choice.path));
        lines.extend(timeline.summary());
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// How a cell is drawn.
#[derive(Clone, Copy, PartialEq)]
enum MapMark {
    Tick(Tick),
    /// The tick of a cell on the route, or of one that must be reached and is among the last.
    BoldTick(Tick),
    Source,
    Chosen,
    Target,
    Wall,
    NewWall,
    Late,
    Unreached,
    /// A cell beside the route, and one that costs more than the cheapest.
    Aside,
    Slow,
}

impl MapMark {
    fn text(self, model: &Model) -> String {
        match self {
            Self::Tick(tick) | Self::BoldTick(tick) => model.time(tick).to_string(),
            Self::Source => "*".into(),
            Self::Chosen => "@".into(),
            Self::Target => "T".into(),
            Self::Wall => "#".into(),
            Self::NewWall => "X".into(),
            Self::Late => "-".into(),
            Self::Unreached | Self::Aside => ".".into(),
            Self::Slow => "~".into(),
        }
    }

    fn style(self) -> Style {
        match self {
            Self::Tick(_) | Self::Aside | Self::Slow => Style::new(),
            Self::BoldTick(_) => AnsiColor::Yellow.on_default().bold(),
            Self::Source => AnsiColor::Red.on_default().bold(),
            Self::Chosen | Self::NewWall => AnsiColor::Cyan.on_default().bold(),
            Self::Wall => Style::new().dimmed(),
            Self::Unreached | Self::Late | Self::Target => AnsiColor::Green.on_default(),
        }
    }
}

/// The map with the tick at which each cell is reached, and a key, unless that is too large.
fn spread_drawing(timeline: &Timeline<'_>, paint: Paint) -> Option<Vec<String>> {
    let (map, latest) = (timeline.model.map(), timeline.latest());
    if !fits(timeline.model, latest) {
        return None;
    }
    let mark = |(cell, role)| match (timeline.state(cell), role) {
        (CellState::Wall, _) => MapMark::Wall,
        (CellState::NewWall, _) => MapMark::NewWall,
        (CellState::Start, Role::Source | Role::SourceTarget) => MapMark::Source,
        (CellState::Start, _) => MapMark::Chosen,
        (CellState::Reached(tick), _) => MapMark::Tick(tick),
        (CellState::Late, _) => MapMark::Late,
        (_, Role::Target | Role::CandidateTarget) if timeline.query == Query::MinimizeWalls => {
            MapMark::Target
        }
        (CellState::Safe | CellState::Unreached, _) => MapMark::Unreached,
    };
    let mut marks = Grid::new(map.size(), map.iter().map(mark).collect());
    for cell in timeline.last_reached().chain(timeline.choice.path.iter().copied()) {
        if let MapMark::Tick(tick) = marks[cell] {
            marks[cell] = MapMark::BoldTick(tick);
        }
    }
    let meanings = [
        (MapMark::Source, "source"),
        (MapMark::Chosen, "chosen"),
        (MapMark::Target, "target"),
        (MapMark::NewWall, "new wall"),
        (MapMark::Late, "too late"),
        (MapMark::Unreached, if timeline.places_walls() { "safe" } else { "never reached" }),
    ];
    let mut lines = rows(timeline.model, &marks, paint);
    lines.extend(key(
        timeline.model,
        &marks,
        &meanings,
        (latest > 0).then_some("numbers are ticks"),
        paint,
    ));
    Some(lines)
}

/// The map with the ticks along a route, and a key, unless that is too large.
fn route_drawing(model: &Model, path: &[Cell], paint: Paint) -> Option<Vec<String>> {
    let map = model.map();
    if !fits(model, timed(model, path).last()?.1) {
        return None;
    }
    let costs = model.costs().map(|costs| (&costs.units, *range(model, costs).start()));
    let mark = |(cell, role)| match role {
        Role::Wall => MapMark::Wall,
        Role::Source | Role::SourceTarget => MapMark::Source,
        Role::Target | Role::CandidateTarget => MapMark::Target,
        _ if costs.is_some_and(|(costs, cheapest)| costs[cell] > cheapest) => MapMark::Slow,
        _ => MapMark::Aside,
    };
    let mut marks = Grid::new(map.size(), map.iter().map(mark).collect());
    timed(model, path).skip(1).for_each(|(cell, tick)| marks[cell] = MapMark::BoldTick(tick));
    let meanings =
        [(MapMark::Source, "source"), (MapMark::Target, "other target"), (MapMark::Slow, "slow")];
    let mut lines = rows(model, &marks, paint);
    lines.extend(key(model, &marks, &meanings, Some("numbers are ticks along the path"), paint));
    Some(lines)
}

/// Whether a map with ticks up to this one is small enough to draw.
fn fits(model: &Model, latest: Tick) -> bool {
    let size = model.map().size();
    size.columns * (width(latest, model.tick_places()) + 1) <= WIDEST_DRAWING
        && (size.rows + 1) * size.layers <= TALLEST_DRAWING + 1
}

fn rows(model: &Model, marks: &Grid<MapMark>, paint: Paint) -> Vec<String> {
    grid::draw(model.footprint(), marks.size(), GridStyle::Numbers, paint, &|cell| CellText {
        text: marks[cell].text(model),
        style: marks[cell].style(),
        region: None,
    })
}

/// The meanings of the marks that are used, and of the numbers.
fn key(
    model: &Model,
    marks: &Grid<MapMark>,
    meanings: &[(MapMark, &str)],
    numbers: Option<&str>,
    paint: Paint,
) -> Option<String> {
    let used = meanings.iter().filter(|(mark, _)| marks.values().contains(mark));
    let entries = used.map(|(mark, meaning)| {
        format!("{} {meaning}", paint.apply(mark.style(), &mark.text(model)))
    });
    let entries = Vec::from_iter(entries.chain(numbers.map(String::from)));
    (!entries.is_empty()).then(|| entries.join("   "))
}

/// Lines that name the first of the cells.
fn cell_list(title: &str, cells: &[Cell]) -> Vec<String> {
    let (shown, others) = cells.split_at(cells.len().min(MOST_CELLS_LISTED));
    let line = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
    let mut lines: Vec<String> = shown.chunks(CELLS_IN_A_LINE).map(line).collect();
    if !others.is_empty() {
        lines.push(format!("and {} more (`--format json` gives them all)", others.len()));
    }
    let margins = std::iter::once(title).chain(std::iter::repeat(""));
    margins.zip(lines).map(|(margin, line)| format!("{margin:0$} {line}", title.len())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Size;
    use crate::model::spread::{self, Choice, Rules};
    use crate::report::spread::understood::reading;

    fn model(picture: &str) -> Model {
        let role = |symbol| match symbol {
            '#' => Role::Wall,
            '*' => Role::Source,
            'o' => Role::Candidate,
            _ => Role::Open,
        };
        Model::new(Grid::drawn(picture, role), Rules::default())
    }

    fn shown(model: &Model, query: Query, chosen: &[Cell], walls: &[Cell]) -> String {
        let choice = Choice { chosen: chosen.to_vec(), walls: walls.to_vec(), path: Vec::new() };
        let found = spread::Solution { ticks: model.ticks(&choice).into(), choice };
        solution(model, &query, &Solution::Spread(found), Paint::Plain, 80)
    }

    #[test]
    fn a_choice_is_drawn_with_its_ticks() {
        let model = model("o.#o/..#*");
        assert_eq!(reading(&model), "2 x 4 grid: 3 open cells, 2 walls, 1 source, 2 candidates");
        assert_eq!(
            shown(&model, Query::MinimizeTime, &[Cell::ORIGIN], &[]),
            "@ 1 # 1\n1 2 # *\n* source   @ chosen   numbers are ticks\nchosen: (1, 1)\nlast reached: (2, 2) at tick 2\n"
        );
    }

    #[test]
    fn new_walls_are_drawn_in_each_layer() {
        assert_eq!(
            shown(&model("*#.|..."), Query::MaximizeSafe { walls: 1 }, &[], &[Cell::new(0, 0, 1)]),
            "layer 1\n* # .\nlayer 2\nX . .\n* source   X new wall   . safe\nnew walls: (1, 1, 2)\nopen cells: 3 safe, 0 reached\n"
        );
    }

    #[test]
    fn a_long_list_is_folded_and_cut_short() {
        let lines = cell_list("chosen:", &Size::new(1, 43, 1).cells().collect::<Vec<_>>());
        assert_eq!(lines[0], "chosen: (1, 1) (1, 2) (1, 3) (1, 4) (1, 5) (1, 6) (1, 7) (1, 8)");
        assert_eq!(lines[5..], ["        and 3 more (`--format json` gives them all)"]);
    }

    #[test]
    fn a_large_map_is_summed_up() {
        let model = Model::new(Grid::filled(Size::new(200, 200, 1), Role::Open), Rules::default());
        assert_eq!(
            shown(&model, Query::MinimizeTime, &[Cell::ORIGIN], &[]),
            left_out("map") + "\nchosen: (1, 1)\nlast reached: (200, 200) at tick 398\n"
        );
    }
}
