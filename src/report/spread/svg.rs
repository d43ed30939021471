//! A spread as a heat map of its ticks, a route over its map, or a bare map with the cells that
//! cannot be reached.

use std::collections::BTreeMap;

use serde_json::json;

use super::catchment;
use super::map::{FIXED, SMALLEST_NUMBERED, Shade, frame, mark_roles, number, numbered, window};
use super::numbers::width;
use super::scale::{NumberScale, TickScale};
use super::timeline::{CellState, Timeline, route_in_words, timed};
use crate::geometry::{Cell, Grid};
use crate::model::spread::{Choice, Model, Query, Role};
use crate::model::{Decimal, Solution};
use crate::report::drawing::block::Block;
use crate::report::drawing::board::{Board, Room};
use crate::report::drawing::color::{BLUE, Color, INK, PAPER, Stroke, VERMILION, WHITE};
use crate::report::drawing::key::{self, Marker};
use crate::report::drawing::witness::Witness;
use crate::report::drawing::{Animation, Illustration, Subject};
use crate::words::listed;

const ROOM: Room = Room::new(30.0, 880.0, 760.0);
const COSTLIEST: Color = Color::hex(0x7f9a62);
/// More cells than this are not named in a caption, nor marked as the last to be reached.
const MOST_NAMED: usize = 24;
const MOST_MARKED_LAST: usize = 8;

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
        Some(Solution::Spread(found)) => {
            let timeline = Timeline::new(model, *query, found);
            let has_rivals =
                !timeline.places_walls() && model.starts(&found.choice).nth(1).is_some();
            let nearest = has_rivals.then(|| model.nearest(found));
            // An image takes no lines, so its sources need a figure of their own.
            let is_image = !Board::new(window(model), room, false).is_detailed();
            let second = (model.weights().is_some() || has_rivals && is_image)
                .then(|| catchment::draw(model, &found.choice, nearest.as_ref(), room));
            joined(heat_map(&timeline, nearest.as_ref(), room), second)
        }
        _ => {
            let weights =
                model.weights().map(|_| catchment::draw(model, &Choice::default(), None, room));
            joined(bare_map(model, &Witness::new(subject.explanation), room), weights)
        }
    }
}

fn joined(mut first: Illustration, second: Option<Illustration>) -> Illustration {
    let second = second.unwrap_or_default();
    first.figures.extend(second.figures);
    first.key.extend(second.key);
    first
}

fn bare_map(model: &Model, witness: &Witness<'_>, room: Room) -> Illustration {
    let (mut board, mut key) = ground(model, &|cell| witness.includes(cell), room);
    if let Some(costs) = model.costs().map(|costs| NumberScale::new(model, costs)) {
        let one = Decimal::from(1_u8);
        let has_cost = |cell| model.map()[cell] != Role::Wall && costs.number(cell) != one;
        for cell in numbered(&mut board, "the costs", costs.width(), &has_cost) {
            board.add(&number(&board, cell, costs.number(cell), costs.width(), INK));
        }
    }
    key.extend(mark_roles(&mut board, model, &Choice::default()));
    key.extend(witness.point_out(&mut board));
    Illustration { figures: vec![board.into_figure(&[])], key }
}

fn route(model: &Model, choice: &Choice, room: Room) -> Illustration {
    let (mut board, mut key) = ground(model, &|_| false, room);
    let time = timed(model, &choice.path).last().map_or(0, |(_, tick)| tick);
    let is_numbered = board.has_cells_of(SMALLEST_NUMBERED);
    let color = if is_numbered { VERMILION.mixed(WHITE, 0.55) } else { VERMILION };
    let stroke = Stroke { color, ..Stroke::solid((board.unit() * 0.6).max(2.0)) };
    draw_route(&mut board, &choice.path, stroke);
    for (cell, tick) in timed(model, &choice.path).skip(1).filter(|_| is_numbered) {
        board.add(&number(&board, cell, model.time(tick), width(time, model.tick_places()), INK));
    }
    let meaning = if is_numbered { "path, with its ticks" } else { "path" };
    key.push(key::line(Stroke { width: stroke.width.min(8.0), ..stroke }, meaning));
    key.extend(mark_roles(&mut board, model, choice));
    Illustration { figures: vec![board.into_figure(&[route_in_words(&choice.path)])], key }
}

fn draw_route(board: &mut Board, path: &[Cell], stroke: Stroke) {
    let mut line = String::new();
    for run in path.chunk_by(|a, b| a.layer == b.layer).filter(|run| board.shows(run[0])) {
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
}

/// The walls and the costs, with some cells picked out.
fn ground(model: &Model, is_picked: &dyn Fn(Cell) -> bool, room: Room) -> (Board, Vec<Block>) {
    let (map, costs) = (model.map(), model.costs().map(|costs| NumberScale::new(model, costs)));
    let colors = || NumberScale::colors(PAPER, COSTLIEST);
    let mut board = Board::new(window(model), room, true);
    let shade = |cell| match map[cell] {
        Role::Wall => Shade::Wall as usize,
        _ if is_picked(cell) => Shade::Witness as usize,
        _ => FIXED.len() + costs.as_ref().map_or(0, |costs| costs.shade(cell)),
    };
    board.paint(&Vec::from_iter(FIXED.into_iter().chain(colors())), &|cell| {
        model.footprint().has(cell).then(|| shade(cell))
    });
    frame(&mut board, model);
    (board, Vec::from_iter(costs.and_then(|costs| costs.legend("cost", colors()))))
}

fn heat_map(timeline: &Timeline<'_>, nearest: Option<&Grid<u32>>, room: Room) -> Illustration {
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
    board.paint(&palette, &|cell| model.footprint().has(cell).then(|| shades[cell] as usize));
    frame(&mut board, model);
    let mut key = Vec::from_iter(heat.legend(model));
    key.extend(nearest.and_then(|nearest| catchment::draw_borders(&mut board, nearest)));
    if !choice.path.is_empty() {
        let line = Stroke::solid((board.unit() * 0.2).clamp(2.0, 6.0));
        let stroke = Stroke { color: BLUE, opacity: 0.5, ..line };
        draw_route(&mut board, &choice.path, stroke);
        key.push(key::line(stroke, "path"));
    }
    write_ticks(&mut board, timeline, &heat, &palette);

    key.extend(mark_roles(&mut board, model, choice));
    let is_new_wall_marked = board.can_mark(choice.walls.len());
    if is_new_wall_marked {
        key.extend(board.mark(Marker::Cross, "new wall", choice.walls.iter().copied()));
    }
    let last = timeline.last_reached().take_while(|&cell| timeline.ticks.of(cell) > 1);
    let last = Vec::from_iter(last.take(MOST_MARKED_LAST + 1));
    if last.len() <= MOST_MARKED_LAST {
        key.extend(board.mark(Marker::Frame, "reached last", last.iter().copied()));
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
    let mut figure = board.into_figure(&words);
    let data = json!({ "firstShade": FIXED.len(), "ticksPerShade": heat.band, "lastTick": heat.last, "places": model.tick_places() });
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

/// Each tick's numbers are a group, which a page shows and hides with that tick's cells.
fn write_ticks(board: &mut Board, timeline: &Timeline<'_>, heat: &TickScale, palette: &[Color]) {
    let (model, width) = (timeline.model, width(heat.last, timeline.model.tick_places()));
    let mut groups = BTreeMap::<usize, String>::new();
    let is_reached = |cell| matches!(timeline.state(cell), CellState::Reached(_));
    for cell in numbered(board, "the number of each tick", width, &is_reached) {
        if let CellState::Reached(tick) = timeline.state(cell) {
            let shade = FIXED.len() + heat.shade(tick);
            *groups.entry(shade).or_default() +=
                &number(board, cell, model.time(tick), width, palette[shade].lettering());
        }
    }
    for (shade, numbers) in groups {
        board.add(&format!("<g data-shade=\"{shade}\">\n{numbers}</g>\n"));
    }
}
