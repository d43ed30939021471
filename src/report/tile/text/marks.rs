//! Gives each placement of a tiling a symbol and a colour that tell it from its neighbours.
//!
//! A piece with a short name that lies once on the board is drawn by that name. Every other
//! placement gets a letter of its own. Where the alphabet would run out, copies of one piece share
//! a letter if they do not touch, even at a corner.

use std::collections::{BTreeSet, HashSet};

use unicode_width::UnicodeWidthStr;

use crate::geometry::{Cell, Grid, LatticeKind, Size};
use crate::model::tile::{Model, Placement, Tiling};
use crate::solve::sorting::inserted;
use crate::words::{is_control, printable};

const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const WIDEST_NAME: usize = 3;

pub(super) struct Marks<'a> {
    model: &'a Model,
    /// The placement on each cell.
    owners: Grid<Option<usize>>,
    /// For each piece, the symbols of its copies.
    symbols: Vec<Vec<String>>,
    /// One for each placement.
    marks: Vec<PieceMark>,
}

#[derive(Clone, Copy)]
struct PieceMark {
    piece: usize,
    /// An index into the piece's symbols.
    symbol: usize,
    color: usize,
}

impl<'a> Marks<'a> {
    pub fn new(model: &'a Model, tiling: &Tiling, color_count: usize) -> Self {
        let (pieces, owners) = (model.pieces(), Grid::filled(model.board().size(), None));
        let mut marks =
            Self { model, owners, symbols: vec![Vec::new(); pieces.len()], marks: Vec::new() };
        let widest = WIDEST_NAME - usize::from(model.lattice().kind() == LatticeKind::Triangle);
        let mut copies = vec![0; pieces.len()];
        tiling.placements.iter().for_each(|placement| copies[placement.piece] += 1);
        let keeps_name = |piece: usize| copies[piece] == 1 && is_short(&pieces[piece].name, widest);
        let names: HashSet<&str> = pieces.iter().map(|piece| &*piece.name).collect();
        let mut letters = (0..).map(letters).filter(|letters| !names.contains(letters.as_str()));
        let is_crowded = tiling.placements.len() > ALPHABET.len();

        for placement in &tiling.placements {
            let (piece, neighbours) = (placement.piece, marks.neighbours(placement));
            let symbols = &mut marks.symbols[piece];
            let is_taken =
                |symbol| neighbours.iter().any(|mark| (mark.piece, mark.symbol) == (piece, symbol));
            let may_share = is_crowded && pieces[piece].shape.is_connected();
            let shared = (0..symbols.len()).find(|&symbol| may_share && !is_taken(symbol));
            let symbol = shared.unwrap_or(symbols.len());
            if keeps_name(piece) {
                symbols.push(pieces[piece].name.to_string());
            } else if shared.is_none() {
                symbols.extend(letters.next());
            }
            // A piece keeps one colour from tiling to tiling, unless a neighbour has it.
            let mut colors = (piece..piece + color_count).map(|color| color % color_count);
            let color = colors.find(|&color| neighbours.iter().all(|mark| mark.color != color));
            placement.cells.iter().for_each(|&cell| marks.owners[cell] = Some(marks.marks.len()));
            marks.marks.push(PieceMark {
                piece,
                symbol,
                color: color.unwrap_or(piece % color_count),
            });
        }
        marks
    }

    /// The marks given so far to placements that touch this one.
    fn neighbours(&self, placement: &Placement) -> Vec<PieceMark> {
        let reach = if self.model.lattice().is_staggered() { 2 } else { 1 };
        let steps = Size::new(3, 2 * reach + 1, 3).cells();
        let steps = steps.map(|step| step - Cell::new(1, reach as i32, 1));
        let around =
            placement.cells.iter().flat_map(|&cell| steps.clone().map(move |step| cell + step));
        let owners: BTreeSet<usize> = inserted(around.filter_map(|cell| self.owners.get(cell)?));
        owners.into_iter().map(|owner| self.marks[owner]).collect()
    }

    /// The symbol and the colour on a cell, if it is covered.
    pub fn at(&self, cell: Cell) -> Option<(&str, usize)> {
        let mark = self.marks[self.owners[cell]?];
        Some((&self.symbols[mark.piece][mark.symbol], mark.color))
    }

    /// Whether no two placements share a symbol.
    pub fn are_unique(&self) -> bool {
        self.marks.len() <= ALPHABET.len()
    }

    /// The index of the placement on a cell, if it is covered.
    pub fn owner(&self, cell: Cell) -> Option<usize> {
        self.owners[cell]
    }

    /// Lines of about this width that say which piece each letter stands for.
    pub fn key(&self, width: usize) -> String {
        let mut lines: Vec<String> = Vec::new();
        for (piece, symbols) in self.model.pieces().iter().zip(&self.symbols) {
            let entry = match symbols.as_slice() {
                [] => continue,
                [only] if *only == *piece.name => continue,
                [first, _, _, _, .., last] => {
                    format!("{first} to {last} = {}", printable(&piece.name))
                }
                few => format!("{} = {}", few.join(" "), printable(&piece.name)),
            };
            match lines.last_mut() {
                Some(line) if line.width() + entry.width() < width => {
                    *line += &format!(", {entry}")
                }
                _ => lines.push(entry),
            }
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }
}

/// Whether a name can stand in a cell, and cannot be taken for a wall or a bare cell.
fn is_short(name: &str, widest: usize) -> bool {
    (1..=widest).contains(&name.width())
        && !name.contains(|character: char| character.is_whitespace() || is_control(character))
        && !matches!(name, "#" | ".")
}

/// `a` to `Z`, then `aa` and on.
fn letters(number: usize) -> String {
    let last = char::from(ALPHABET[number % ALPHABET.len()]);
    match number / ALPHABET.len() {
        0 => last.into(),
        rest => format!("{}{last}", letters(rest - 1)),
    }
}
