use puzzlespec::editor::{Canvas, Side};
use puzzlespec::record::Cell;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::editor::Editor;

/// A larger drawing gets no thumbnail.
const MOST_IN_OUTLINE: usize = 500;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stroke {
    Paint { cells: Vec<Cell>, brush: usize },
    Grow(#[serde(with = "SideName")] Side),
    Shrink(#[serde(with = "SideName")] Side),
}

#[derive(Deserialize)]
#[serde(remote = "Side", rename_all = "lowercase")]
enum SideName {
    Top,
    Bottom,
    Left,
    Right,
    Back,
}

#[wasm_bindgen]
impl Editor {
    /// The `Drawings` for a cursor.
    pub fn drawings(&self, at: usize) -> String {
        let at = self.offsets.to_bytes(at);
        let choices = self.view.drawings(at).into_iter().map(|(range, title)| {
            let (from, to) = self.offsets.range(range);
            json!({ "from": from, "to": to, "title": title })
        });
        let (canvas, refusal) = match self.view.canvas(at) {
            Ok(canvas) => (Some(self.describe(&canvas)), None),
            Err(refusal) => (None, Some(refusal.to_string())),
        };
        json!({ "choices": Value::from_iter(choices), "canvas": canvas, "refusal": refusal })
            .to_string()
    }

    /// The `Change` that a `Stroke` makes to the drawing at a cursor.
    pub fn draw(&self, at: usize, stroke: &str) -> Result<String, String> {
        let stroke = serde_json::from_str(stroke).map_err(|error| error.to_string())?;
        let edit = self.view.canvas(self.offsets.to_bytes(at)).and_then(|canvas| match stroke {
            Stroke::Paint { cells, brush } => canvas.paint(&cells, brush),
            Stroke::Grow(side) => canvas.grow(side),
            Stroke::Shrink(side) => canvas.shrink(side),
        });
        let (range, text) = edit.map_err(|refusal| refusal.to_string())?;
        Ok(self.change(range, &text).to_string())
    }
}

impl Editor {
    /// The corners of each solid cell of the drawing that starts at an offset, seen from above.
    pub(crate) fn outline(&self, start: usize) -> Vec<Vec<[f64; 2]>> {
        let canvas = self.view.canvas(start).ok().filter(|canvas| canvas.range().start == start);
        let Some(canvas) = canvas.filter(|it| it.cells().count() <= MOST_IN_OUTLINE) else {
            return Vec::new();
        };
        let is_solid = |cell: &Cell| canvas.brush(*cell) != Some(1);
        canvas.cells().filter(is_solid).map(|cell| canvas.corners(cell)).collect()
    }

    fn describe(&self, canvas: &Canvas<'_>) -> Value {
        let brushes = canvas.brushes().enumerate().map(|(index, (symbol, role))| {
            json!({ "symbol": symbol, "role": role, "eraser": canvas.eraser(index) })
        });
        let cells = canvas.cells().map(|cell| {
            json!({
                "cell": cell,
                "corners": canvas.corners(cell),
                "symbol": canvas.label(cell),
                "brush": canvas.brush(cell),
            })
        });
        json!({
            "from": self.offsets.to_units(canvas.range().start),
            "hasDepth": canvas.can_have_layers(),
            "layerShift": canvas.layer_shift(),
            "brushes": Value::from_iter(brushes),
            "cells": Value::from_iter(cells),
        })
    }
}
