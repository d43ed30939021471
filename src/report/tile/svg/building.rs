//! What shows how a solid is built: the data of the page's model, and a strip of the steps.

use serde_json::json;

use super::super::moves::{COMPASS, Step, level, slide, steps};
use super::super::shown::Shown;
use super::renderer::BoardRenderer;
use crate::geometry::{Cell, Direction};
use crate::model::tile::Placement;
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::color::{Color, INK, Stroke, WHITE};
use crate::report::drawing::markup::point;
use crate::report::drawing::{Animation, Figure, isometric};

/// A tiling of more cells gets no model, and its strip has only words.
const MOST_CELLS: usize = 125_000;
const STEP_WIDTH: f64 = 124.0;
const LARGEST_CUBE: f64 = 13.0;

/// The placements as the layers show them.
struct Solid<'a> {
    placements: &'a [Placement],
    colors: Vec<Color>,
    names: Vec<String>,
}

impl BoardRenderer<'_, '_> {
    /// Gives a figure its model, and if it has moves, their strip. Once that has used up so many
    /// bytes, its steps have only words.
    pub fn add_building(&self, shown: &Shown<'_>, figure: &mut Figure, bytes_left: &mut usize) {
        let placements = &shown.tiling.placements[..];
        if placements.is_empty() || !self.is_solid() && shown.disassembly.is_none() {
            return;
        }
        let (laid, owners) = (self.laid(shown, true), 0..placements.len());
        let solid = Solid {
            placements,
            colors: owners.clone().map(|owner| self.palette[laid.shade(owner)]).collect(),
            names: owners.map(|owner| laid.name_in_words(owner)).collect(),
        };
        let steps = shown.disassembly.and_then(steps).unwrap_or_default();
        let fits = placements.iter().map(|it| it.cells.len()).sum::<usize>() <= MOST_CELLS;
        let has_balls = !self.model.lattice().is_square();
        figure.animation = fits.then(|| solid.animation(&steps, self.window.first, has_balls));
        figure.caption.extend(shown.disassembly.map(level));
        if !steps.is_empty() {
            let heading = format!("To build it ({COMPASS}):");
            figure
                .strip
                .push(Block { width: 620.0, ..Font::bold(12.0).paragraph(&heading, 620.0) });
        }
        for (step, number) in steps.iter().rev().zip(1..) {
            let picture =
                if fits && *bytes_left > 0 { solid.picture(step) } else { Block::default() };
            *bytes_left = bytes_left.saturating_sub(picture.body.len());
            let words = format!("{number}. {}", step.together(&|piece| solid.names[piece].clone()));
            let words = Font::new(10.0, INK).paragraph(&words, STEP_WIDTH);
            figure.strip.push(Block { width: STEP_WIDTH, ..picture.above(2.0, &words) });
        }
    }
}

impl Solid<'_> {
    fn animation(&self, steps: &[Step<'_>], first: Cell, has_balls: bool) -> Animation {
        let vector = |cell: Cell| [cell.column, cell.row, cell.layer];
        let piece = |(placement, color): (&Placement, &Color)| {
            let cells = placement.cells.iter().flat_map(|&cell| vector(cell - first));
            json!({ "color": color.0, "cells": Vec::from_iter(cells) })
        };
        let name = |piece: usize| self.names[piece].clone();
        let step = |step: &Step<'_>| {
            json!({
                "pieces": step.made.pieces,
                "slide": vector(self.slide(step)),
                "separates": step.made.distance.is_none(),
                "apart": step.apart(&name),
                "together": step.together(&name),
            })
        };
        let data = json!({
            "hasBalls": has_balls,
            "pieces": Vec::from_iter(self.placements.iter().zip(&self.colors).map(piece)),
            "moves": Vec::from_iter(steps.iter().map(step)),
        });
        Animation { player: "tile", data: data.to_string() }
    }

    /// A separation goes until there is a gap between the two parts.
    fn slide(&self, step: &Step<'_>) -> Cell {
        let way = step.made.direction.step().to_array();
        let along = |(cell, _): (Cell, usize)| -> i32 {
            cell.to_array().iter().zip(way).map(|(at, way)| at * way).sum()
        };
        let clearance = || {
            let rear = self.cubes(step, &step.made.pieces).map(along).min().unwrap_or(0);
            (self.cubes(step, &step.resting).map(along).max().unwrap_or(0) + 3 - rear).max(2)
        };
        slide(step.made.direction, step.made.distance.map_or_else(clearance, |cells| cells as i32))
    }

    fn cubes(&self, step: &Step<'_>, pieces: &[usize]) -> impl Iterator<Item = (Cell, usize)> {
        pieces.iter().flat_map(move |&piece| {
            self.placements[piece].cells.iter().map(move |&cell| (cell + step.shifts[piece], piece))
        })
    }

    /// The part before a step of building. What is about to slide is in its full colour.
    fn picture(&self, step: &Step<'_>) -> Block {
        let (out, moving) = (self.slide(step), &step.made.pieces);
        let cubes = self.cubes(step, moving).map(|(cell, piece)| (cell + out, piece));
        let cubes = cubes.chain(self.cubes(step, &step.resting)).collect();
        let color = |piece: usize| {
            self.colors[piece].mixed(WHITE, if moving.contains(&piece) { 0.0 } else { 0.7 })
        };
        let view = isometric::draw(cubes, color, LARGEST_CUBE, STEP_WIDTH - 14.0);
        let mut picture = arrow(step.made.direction.opposite());
        picture.place(&view, point(STEP_WIDTH - view.width, STEP_WIDTH - 14.0 - view.height));
        picture
    }
}

fn arrow(direction: Direction) -> Block {
    let (middle, way) = (point(10.0, 10.0), isometric::project(direction.step()));
    let (tail, tip) = (middle + way * -8.0, middle + way * 8.0);
    let [left, right] = [-3.5, 3.5].map(|aside| middle + way * 3.0 + point(-way.y, way.x) * aside);
    let path = format!("M{tail} {tip}M{left} {tip} {right}");
    let body = format!("<path d=\"{path}\" fill=\"none\" {}/>\n", Stroke::solid(1.5));
    Block { width: 20.0, height: 20.0, body }
}
