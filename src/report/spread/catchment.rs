//! Where the weight lies, and which source serves each cell.

use super::map::{FIXED, Shade, frame, mark_roles, number, numbered, window};
use super::scale::NumberScale;
use crate::geometry::{Cell, Grid};
use crate::model::spread::{Choice, Model, NO_SOURCE, Role};
use crate::report::drawing::Illustration;
use crate::report::drawing::block::Block;
use crate::report::drawing::board::{Board, Room};
use crate::report::drawing::color::{Color, DISTINCT, FAINT_INK, INK, Stroke, WHITE};
use crate::report::drawing::key;

/// A hue for each source, where `nearest` gives them, and a shade for each weight.
pub(super) fn draw(
    model: &Model,
    choice: &Choice,
    nearest: Option<&Grid<u32>>,
    room: Room,
) -> Illustration {
    let weights = model.weights().map(|weights| NumberScale::new(model, weights));
    let shades = |hue: Color| NumberScale::colors(hue.mixed(WHITE, 0.9), hue);
    let hues = [FAINT_INK].into_iter().chain(DISTINCT);
    let palette = Vec::from_iter(FIXED.into_iter().chain(hues.flat_map(shades)));
    let shade = |cell: Cell| {
        let source = nearest.map(|nearest| nearest[cell]).filter(|&source| source != NO_SOURCE);
        let hue = source.map_or(0, |source| 1 + source as usize % DISTINCT.len());
        match (model.map()[cell], &weights) {
            (Role::Wall, _) => Shade::Wall as usize,
            (_, Some(weights)) => FIXED.len() + hue * NumberScale::SHADES + weights.shade(cell),
            (_, None) if source.is_none() => Shade::Unreached as usize,
            (_, None) => FIXED.len() + hue * NumberScale::SHADES + NumberScale::SHADES / 2,
        }
    };
    let mut board = Board::new(window(model), room, true);
    board.paint(&palette, &|cell| model.footprint().has(cell).then(|| shade(cell)));
    frame(&mut board, model);
    mark_roles(&mut board, model, choice);
    let mut key = Vec::new();
    if let Some(weights) = &weights {
        let has_weight = |cell| model.weight(model.map().size().index(cell)) > 0;
        for cell in numbered(&mut board, "the weights", weights.width(), &has_weight) {
            let set = |color| number(&board, cell, weights.number(cell), weights.width(), color);
            // A pale rim keeps it legible on the mark of a source.
            let rim = Stroke { color: WHITE, ..Stroke::solid(3.0) };
            let text =
                match model.map()[cell].is_source() || choice.chosen.binary_search(&cell).is_ok() {
                    true => format!("<g {rim} paint-order=\"stroke\">{}</g>\n", set(INK)),
                    false => set(palette[shade(cell)].lettering()),
                };
            board.add(&text);
        }
        key.extend(weights.legend("weight", shades(FAINT_INK)));
    }
    if let Some(nearest) = nearest {
        draw_borders(&mut board, nearest);
    }
    let words = [
        weights.map(|_| "the weight of each cell".into()),
        nearest.map(|_| "a colour for the cells of each source".into()),
    ];
    Illustration { figures: vec![board.into_figure(&words)], key }
}

/// Parts the cells that different sources serve, and gives the line's key if it could.
pub(super) fn draw_borders(board: &mut Board, nearest: &Grid<u32>) -> Option<Block> {
    let source = |cell| nearest.get(cell).filter(|&source| source != NO_SOURCE);
    let stroke = Stroke { dashes: &[3.0, 2.0], ..board.outline() };
    let is_border = |a, b| source(a).zip(source(b)).is_some_and(|(a, b)| a != b);
    board.lines(stroke, &is_border).then(|| key::line(stroke, "between two sources' cells"))
}
