//! A spread as a heat map of its ticks, a route over its map, or a bare map with the cells that
//! cannot be reached.

use std::collections::BTreeMap;

use serde_json::json;

use super::scale::{CostScale, TickScale};
use super::timeline::{CellState, Timeline, cost_range, route_in_words, timed};
use crate::geometry::{Cell, Grid};
use crate::model::Solution;
use crate::model::spread::{Choice, Model, Query, Role, Tick};
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::board::{Board, Room, Window};
use crate::report::drawing::color::{BLUE, Color, INK, Stroke, VERMILION, WHITE};
use crate::report::drawing::key::{self, Marker};
use crate::report::drawing::witness::{self, Witness};
use crate::report::drawing::{Animation, Illustration, Subject};
use crate::words::listed;

const ROOM: Room = Room { unit: 30.0, width: 880.0, height: 760.0 };
/// Cells that are smaller than this take no number.
const SMALLEST_NUMBERED: f64 = 16.0;
/// A smaller number could not be read.
const SMALLEST_FONT: f64 = 5.0;
/// More cells than this are not named in a caption, nor marked as the last to be reached.
const MOST_NAMED: usize = 24;
const MOST_MARKED_LAST: usize = 8;

/// The shades that come before those of the ticks, or of the costs.
#[derive(Clone, Copy)]
enum Shade {
    Wall,
    Unreached,
    Safe,
    Source,
    NewWall,
    Witness,
    Late,
}

const FIXED: [Color; 7] = [
    Color::hex(0x3b4250),
    WHITE,
    Color::hex(0xd3ebf8),
    Color::hex(0x009e73),
    BLUE,
    witness::COLOR,
    Color::hex(0xd9dce1),
];

impl Shade {
    fn meaning(self, meaning: &str) -> Block {
        key::swatch(FIXED[self as usize], meaning)
    }
}

pub(crate) fn weight(model: &Model) -> usize {
    model.map().size().volume()
}

pub(crate) fn draw(model: &Model, query: &Query, subject: &Subject<'_>) -> Illustration {
    let room = Room { unit: window(model).like_square(ROOM.unit), ..ROOM };
    let room = subject.scale.fit(room, model.map().size());
    match subject.solutions.last() {
        Some(Solution::Spread(found)) if *query == Query::FindPath => {
            route(model, &found.choice, room)
        }
        Some(Solution::Spread(found)) => heat_map(&Timeline::new(model, *query, found), room),
        _ => bare_map(model, &Witness::new(subject.explanation), room),
    }
}

fn window(model: &Model) -> Window {
    Window::whole(model.map().size()).on(model.footprint().lattice())
}

fn bare_map(model: &Model, witness: &Witness<'_>, room: Room) -> Illustration {
    let (mut board, mut key) = ground(model, |cell| witness.includes(cell), room);
    let slow =
        |cell| Some(model.cost(cell)).filter(|&cost| cost > 1 && model.map()[cell] != Role::Wall);
    let widest = cost_range(model).map_or(1, |costs| *costs.end());
    for (cell, cost) in
        board.cells_of_at_least(SMALLEST_NUMBERED).filter_map(|cell| Some((cell, slow(cell)?)))
    {
        board.add(&number(&board, cell, cost, widest.into(), INK));
    }
    key.extend(mark_roles(&mut board, model, &Choice::default()));
    key.extend(witness.point_out(&mut board));
    Illustration { figures: vec![board.into_figure(None)], key }
}

fn route(model: &Model, choice: &Choice, room: Room) -> Illustration {
    let (mut board, mut key) = ground(model, |_| false, room);
    let time = timed(model, &choice.path).last().map_or(0, |(_, tick)| tick);
    let is_numbered = board.has_cells_of(SMALLEST_NUMBERED);
    let color = if is_numbered { VERMILION.mixed(WHITE, 0.55) } else { VERMILION };
    let stroke = Stroke { color, ..Stroke::solid((board.unit() * 0.6).max(2.0)) };
    let mut line = String::new();
    for run in choice.path.chunk_by(|a, b| a.layer == b.layer).filter(|run| board.shows(run[0])) {
        let mut last = board.middle(run[0]);
        line += &format!("M{last}");
        for (place, &cell) in run.iter().enumerate() {
            // A long route has many cells to a pixel.
            let point = board.middle(cell);
            if (point.x - last.x).abs() + (point.y - last.y).abs() >= 1.0 || place + 1 == run.len()
            {
                line += &format!("L{point}");
                last = point;
            }
        }
    }
    board.add(&format!("<path fill=\"none\" {stroke} d=\"{line}\"/>\n"));
    for (cell, tick) in timed(model, &choice.path).skip(1).filter(|_| is_numbered) {
        board.add(&number(&board, cell, tick, time, INK));
    }
    let meaning = if is_numbered { "path, with its ticks" } else { "path" };
    key.push(key::line(Stroke { width: stroke.width.min(8.0), ..stroke }, meaning));
    key.extend(mark_roles(&mut board, model, choice));
    Illustration { figures: vec![board.into_figure(route_in_words(&choice.path))], key }
}

/// The walls and the costs, with some cells picked out.
fn ground(model: &Model, is_picked: impl Fn(Cell) -> bool, room: Room) -> (Board, Vec<Block>) {
    let (map, costs) = (model.map(), CostScale(cost_range(model).unwrap_or(1..=1)));
    let mut board = Board::new(window(model), room, true);
    let shade = |cell| match map[cell] {
        Role::Wall => Shade::Wall as usize,
        _ if is_picked(cell) => Shade::Witness as usize,
        _ => FIXED.len() + costs.shade(model.cost(cell)),
    };
    board.paint(&Vec::from_iter(FIXED.into_iter().chain(CostScale::colors())), |cell| {
        model.footprint().has(cell).then(|| shade(cell))
    });
    frame(&mut board, model);
    (board, Vec::from_iter(costs.legend()))
}

fn heat_map(timeline: &Timeline<'_>, room: Room) -> Illustration {
    let (model, choice, map) = (timeline.model, timeline.choice, timeline.model.map());
    let mut board = Board::new(window(model), room, true);
    let heat = TickScale::new(timeline.latest(), board.is_detailed() && model.costs().is_none());
    let is_source_painted =
        !board.can_mark(model.cells(Role::is_source).count().max(choice.chosen.len()));
    let shade = |cell: Cell| match timeline.state(cell) {
        CellState::Wall => Shade::Wall as usize,
        CellState::NewWall => Shade::NewWall as usize,
        CellState::Safe => Shade::Safe as usize,
        CellState::Unreached => Shade::Unreached as usize,
        CellState::Late => Shade::Late as usize,
        CellState::Start if is_source_painted => Shade::Source as usize,
        CellState::Start => FIXED.len(),
        CellState::Reached(tick) => FIXED.len() + heat.shade(tick),
    };
    let shades = Grid::new(map.size(), map.size().cells().map(|cell| shade(cell) as u32).collect());
    let palette = Vec::from_iter(FIXED.into_iter().chain(heat.colors()));
    board.paint(&palette, |cell| model.footprint().has(cell).then(|| shades[cell] as usize));
    frame(&mut board, model);
    write_ticks(&mut board, timeline, &heat, &palette);

    let mut key = Vec::from_iter(heat.legend());
    key.extend(mark_roles(&mut board, model, choice));
    let is_new_wall_marked = board.mark(Marker::Cross, choice.walls.iter().copied());
    key.extend(is_new_wall_marked.then(|| Marker::Cross.meaning("new wall")));
    let last = timeline.last_reached().take_while(|&cell| timeline.ticks.of(cell) > 1);
    let last = Vec::from_iter(last.take(MOST_MARKED_LAST + 1));
    if last.len() <= MOST_MARKED_LAST && board.mark(Marker::Frame, last.into_iter()) {
        key.push(Marker::Frame.meaning("reached last"));
    }
    let meanings = [
        (Shade::Source, "source"),
        (Shade::Safe, "safe"),
        (Shade::Late, "reached too late"),
        (Shade::Unreached, "never reached"),
    ];
    let meanings =
        meanings.into_iter().chain((!is_new_wall_marked).then_some((Shade::NewWall, "new wall")));
    let used = meanings.filter(|&(shade, _)| shades.values().contains(&(shade as u32)));
    key.extend(used.map(|(shade, meaning)| shade.meaning(meaning)));

    let words = [named("chosen", &choice.chosen), named("new walls", &choice.walls)];
    let mut figure = board.into_figure(words.into_iter().flatten());
    let data =
        json!({ "firstShade": FIXED.len(), "ticksPerShade": heat.band, "lastTick": heat.last });
    figure.animation =
        (heat.last > 0).then_some(Animation { player: "spread", data: data.to_string() });
    Illustration { figures: vec![figure], key }
}

/// `chosen: (1, 2) and (3, 4)`
fn named(title: &str, cells: &[Cell]) -> Option<String> {
    let (shown, others) = cells.split_at(cells.len().min(MOST_NAMED));
    let others = (!others.is_empty()).then(|| format!("{} more", others.len()));
    let names = shown.iter().map(Cell::to_string).chain(others);
    (!cells.is_empty()).then(|| format!("{title}: {}", listed(names, "and")))
}

fn frame(board: &mut Board, model: &Model) {
    let map = model.map();
    let has = |place| map.size().contains(place) && model.footprint().has(place);
    board.rule(|cell| map.get(cell).is_some_and(|role| role != Role::Wall));
    let outline = Stroke { color: FIXED[Shade::Wall as usize], ..board.outline() };
    board.lines(outline, |a, b| has(a) != has(b));
}

/// Marks the sources and the cells with special roles, and gives the key to them and the walls.
fn mark_roles(board: &mut Board, model: &Model, choice: &Choice) -> Vec<Block> {
    let (map, is_large) = (model.map(), board.has_cells_of(8.0));
    let unchosen =
        |test| model.cells(test).filter(|cell| choice.chosen.binary_search(cell).is_err());
    let mut key = Vec::new();
    if board.mark(Marker::Disc, model.cells(Role::is_source)) {
        key.push(Marker::Disc.meaning("source"));
    }
    if board.mark(Marker::Star, choice.chosen.iter().copied()) {
        key.push(Marker::Star.meaning("chosen source"));
    }
    if board.mark(Marker::Ring, unchosen(Role::is_candidate)) {
        key.push(Marker::Ring.meaning("candidate"));
    }
    if board.mark(Marker::Diamond, unchosen(Role::is_target)) {
        key.push(Marker::Diamond.meaning("target"));
    }
    if is_large && board.mark(Marker::Corner, unchosen(|role| role == Role::Optional)) {
        key.push(Marker::Corner.meaning_on(WHITE, "optional"));
    }
    key.extend(
        (map.count(Role::Wall) > model.footprint().spaces()).then(|| Shade::Wall.meaning("wall")),
    );
    key
}

/// Each tick's numbers are a group, which a page shows and hides with that tick's cells.
fn write_ticks(board: &mut Board, timeline: &Timeline<'_>, heat: &TickScale, palette: &[Color]) {
    let mut groups = BTreeMap::<usize, String>::new();
    for cell in board.cells_of_at_least(SMALLEST_NUMBERED) {
        if let CellState::Reached(tick) = timeline.state(cell) {
            let shade = FIXED.len() + heat.shade(tick);
            *groups.entry(shade).or_default() +=
                &number(board, cell, tick, heat.last, palette[shade].lettering());
        }
    }
    for (shade, numbers) in groups {
        board.add(&format!("<g data-shade=\"{shade}\">\n{numbers}</g>\n"));
    }
}

/// A number on a cell, in a size at which the greatest would fit.
fn number(board: &Board, cell: Cell, value: Tick, greatest: Tick, color: Color) -> String {
    let widest = Font::new(1.0, INK).width_of(&greatest.to_string());
    let size = (board.unit() * 0.42).max(9.0).min(board.unit() * 0.8 / widest);
    if size < SMALLEST_FONT || !board.shows(cell) {
        return String::new();
    }
    Font::new(size, color).centred(&value.to_string(), board.middle(cell))
}
