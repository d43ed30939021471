//! The level of a tiling, and its moves both ways.

use super::super::moves::{COMPASS, level, steps};
use super::marks::Marks;
use crate::model::tile::{Disassembly, Model};
use crate::words::printable;

/// Lines, each with its line end. A copy goes by its mark in the drawing, if it has one of its own.
pub(super) fn moves(model: &Model, disassembly: &Disassembly, marks: Option<&Marks<'_>>) -> String {
    let (level, placements) = (level(disassembly), &disassembly.tiling.placements);
    let Some(steps) = steps(disassembly) else {
        return format!(
            "{level}; the moves are too many to show here, and `--format json` lists them\n"
        );
    };
    if steps.is_empty() {
        return format!("{level}; nothing needs to move\n");
    }
    let mut copies = vec![0; model.pieces().len()];
    placements.iter().for_each(|placement| copies[placement.piece] += 1);
    let name = |place: usize| {
        let (piece, cell) = (placements[place].piece, placements[place].cells[0]);
        let own = printable(&model.pieces()[piece].name);
        match marks.filter(|marks| marks.are_unique()).and_then(|marks| marks.at(cell)) {
            _ if copies[piece] == 1 => own.into(),
            Some((mark, _)) => mark.into(),
            None => format!("the {own} at {cell}"),
        }
    };
    let width = steps.len().to_string().len() + 2;
    let line = |(words, number): (String, usize)| format!("{number:width$}. {words}\n");
    let apart = String::from_iter(steps.iter().map(|step| step.apart(&name)).zip(1..).map(line));
    let together = steps.iter().rev().map(|step| step.together(&name)).zip(1..).map(line);
    format!(
        "\n{level}\n{COMPASS}\nto take it apart:\n{apart}to build it:\n{}",
        String::from_iter(together)
    )
}
