//! Pieces as text, under their names.

use unicode_width::UnicodeWidthStr;

use crate::geometry::{Cell, LatticeKind, Shape};
use crate::model::tile::NamedShape;
use crate::words::printable;

const WIDEST: usize = 64;
const TALLEST: usize = 32;
const GUTTER: usize = 3;

/// The first pieces, in as many bands of some width as they need.
pub(crate) fn side_by_side(pieces: &[impl NamedShape], most: usize, widest: usize) -> String {
    let mut bands: Vec<Vec<String>> = Vec::new();
    for drawing in pieces.iter().take(most).map(draw) {
        match bands.last_mut().filter(|band| width(band) + GUTTER + width(&drawing) <= widest) {
            Some(band) => add_beside(band, &drawing),
            None => bands.push(drawing),
        }
    }
    if pieces.len() > most {
        bands.push(vec![format!("and {} more", pieces.len() - most)]);
    }
    let text = |band: &Vec<String>| Vec::from_iter(band.iter().map(|it| it.trim_end())).join("\n");
    Vec::from_iter(bands.iter().map(text)).join("\n\n")
}

/// A piece's name, and its picture as a spec would draw it or, if that is too large, its size.
fn draw(piece: &impl NamedShape) -> Vec<String> {
    let mut lines = vec![printable(piece.name()).chars().take(WIDEST).collect()];
    let [rows, columns, layers] = piece.size().to_array();
    if columns > WIDEST || (rows + 1) * layers > TALLEST {
        lines.push(format!("({})", piece.size()));
        return lines;
    }
    let shape = piece.shape();
    for layer in 0..layers as i32 {
        if layer > 0 {
            lines.push("---".into());
        }
        for row in 0..rows as i32 {
            let symbol = |column| symbol_at(&shape, Cell::new(row, column, layer));
            lines.push((0..columns as i32).map(symbol).collect());
        }
    }
    lines
}

fn symbol_at(shape: &Shape, place: Cell) -> char {
    match (shape.lattice().kind(), shape.contains(place)) {
        (LatticeKind::Square | LatticeKind::Sphere, false) => '.',
        (_, false) => ' ',
        (LatticeKind::Triangle, true) if shape.lattice().points_up(place) => '^',
        (LatticeKind::Triangle, true) => 'v',
        (_, true) => '#',
    }
}

fn add_beside(band: &mut Vec<String>, drawing: &[String]) {
    let start = width(band) + GUTTER;
    band.resize(band.len().max(drawing.len()), String::new());
    for (line, more) in band.iter_mut().zip(drawing) {
        *line += &(" ".repeat(start - line.width()) + more);
    }
}

fn width(lines: &[String]) -> usize {
    lines.iter().map(|line| line.width()).max().unwrap_or(0)
}
