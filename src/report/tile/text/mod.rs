//! A tiling, drawn with a symbol for each piece.

mod marks;
mod moves;
mod remarks;

use anstyle::{Ansi256Color, Style};

use self::marks::Marks;
use self::moves::moves;
pub(crate) use self::remarks::PlaceStatement;
use self::remarks::remarks;
use super::shown::Shown;
use crate::geometry::Cell;
use crate::model::Solution;
use crate::model::tile::{Model, Query, Role, Symmetries, Tiling};
use crate::report::terminal::grid::{self, GridStyle, PAGE_WIDTH};
use crate::report::terminal::{CellText, Paint, fits, left_out};
use crate::words::{counted, listed, printable};

/// A board with more columns or more cells than this is summed up and not drawn.
const MOST_COLUMNS: usize = 120;
const MOST_CELLS: usize = 15_000;
const MOST_PIECES_SUMMED_UP: usize = 8;

/// Light backgrounds that are easy to tell apart, from the terminal's 256 colours.
const PALETTE: [u8; 12] = [210, 117, 221, 114, 183, 215, 80, 218, 149, 111, 180, 252];
const BLACK: u8 = 16;

/// Lines that show a solution, each with its line end.
pub(crate) fn solution(
    model: &Model,
    query: &Query,
    solution: &Solution,
    paint: Paint,
    columns: usize,
    place_statement: PlaceStatement,
) -> String {
    let Some(shown) = Shown::of(model, query, solution) else { return String::new() };
    if shown.is_hint && shown.givens.is_empty() {
        "nothing is forced\n".into()
    } else {
        tiled(model, &shown, paint, columns) + &remarks(model, &shown, columns, place_statement)
    }
}

fn tiled(model: &Model, shown: &Shown<'_>, paint: Paint, columns: usize) -> String {
    let (tiling, is_whole) = (&*shown.tiling, !shown.is_hint && shown.caption.is_none());
    let size = model.board().size();
    let in_words = || {
        let summary = if is_whole { summary(model, tiling) } else { String::new() };
        let moves = shown.disassembly.map_or_else(String::new, |found| moves(model, found, None));
        format!("{summary}{}\n{moves}", left_out("board"))
    };
    if size.columns > MOST_COLUMNS || size.volume() > MOST_CELLS {
        return in_words();
    }
    let marks = Marks::new(model, tiling, PALETTE.len());
    let piece_text = |cell: Cell| match marks.at(cell) {
        Some((symbol, color)) => CellText {
            text: symbol.into(),
            style: Ansi256Color(BLACK).on(Ansi256Color(PALETTE[color])),
            region: marks.owner(cell),
        },
        None => bare_text(model, cell),
    };
    let mut text = drawing(model, paint, &piece_text);
    if !fits(text.lines(), columns) {
        return in_words();
    }
    text += &marks.key(PAGE_WIDTH.min(columns));
    if let Some(colors) = tiling.colors(size) {
        text += "\nthe pieces' colours:\n";
        text += &drawing(model, paint, &|cell| match model.colors().name(colors[cell]) {
            Some(name) => CellText { text: printable(name).into(), ..piece_text(cell) },
            None if marks.owner(cell).is_some() => {
                CellText { text: "-".into(), ..piece_text(cell) }
            }
            None => piece_text(cell),
        });
    }
    text.extend(shown.disassembly.map(|found| moves(model, found, Some(&marks))));
    text
}

/// What a `distinct` query divided by, in a line to stand under its value.
pub(crate) fn symmetries(Symmetries { rotations, reflections }: Symmetries) -> String {
    match (rotations, reflections) {
        (1, 0) => "up to 1 symmetry, the one that moves nothing".into(),
        (_, 0) => format!("up to {rotations} symmetries, all of them rotations"),
        _ => format!(
            "up to {} symmetries; `up to rotation` leaves out the {}",
            rotations + reflections,
            counted(reflections, "reflection")
        ),
    }
}

/// The same for a cell of a table.
pub(crate) fn symmetries_in_short(symmetries: Symmetries) -> String {
    match symmetries.rotations + symmetries.reflections {
        1 => "(1 symmetry)".into(),
        count => format!("({count} symmetries)"),
    }
}

fn summary(model: &Model, tiling: &Tiling) -> String {
    let mut used = vec![0; model.pieces().len()];
    tiling.placements.iter().for_each(|placement| used[placement.piece] += 1);
    let used: Vec<_> = model.pieces().iter().zip(used).filter(|&(_, copies)| copies > 0).collect();
    let pieces = match used.len() {
        1..=MOST_PIECES_SUMMED_UP => listed(
            used.iter().map(|(piece, copies)| format!("{copies} of `{}`", printable(&piece.name))),
            "and",
        ),
        _ => counted(tiling.placements.len(), "piece"),
    };
    format!("a tiling with {pieces}; `--format json` lists it\n")
}

/// What a cell shows when it is not covered.
fn bare_text(model: &Model, cell: Cell) -> CellText {
    let text = if model.board()[cell] == Role::Wall { "#" } else { "." };
    CellText { text: text.into(), style: Style::new().dimmed(), region: None }
}

/// The board with a text on each cell, each line with its line end.
fn drawing(model: &Model, paint: Paint, text_of: &dyn Fn(Cell) -> CellText) -> String {
    let lines =
        grid::draw(model.footprint(), model.board().size(), GridStyle::Tiles, paint, text_of);
    lines.into_iter().map(|line| line + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Grid, Shape};
    use crate::model::tile::{Copies, Motion, Piece, Placement};

    /// Draws the tiling in which each digit is one placement of the piece named at that place.
    fn draw(picture: &str, names: &[&str], paint: Paint) -> String {
        let digits = Grid::drawn(picture, |symbol| symbol);
        let (mut pieces, mut placements) = (Vec::<Piece>::new(), Vec::new());
        for (&name, digit) in names.iter().zip('0'..) {
            let cells: Vec<Cell> = digits.cells_with(digit).collect();
            if pieces.last().is_none_or(|piece| &*piece.name != name) {
                let shape = Shape::from_cells(cells.iter().copied()).unwrap().into();
                pieces.push(Piece {
                    name: name.into(),
                    shape,
                    motion: Motion::Free,
                    copies: Copies::ANY,
                });
            }
            placements.push(Placement::plain(pieces.len() - 1, cells));
        }
        let board = digits.map(|symbol| if symbol == '#' { Role::Wall } else { Role::Optional });
        let model = Model::new(board, pieces, Vec::new());
        solution(
            &model,
            &Query::Find,
            &Solution::Tiling(Tiling { placements }),
            paint,
            80,
            |_, _, _| String::new(),
        )
    }

    #[test]
    fn short_names_stand_for_themselves() {
        assert_eq!(draw("00#/11.", &["A", "B"], Paint::Plain), "A A #\nB B .\n");
        assert_eq!(draw("00#/11.", &["日", "B"], Paint::Plain), "日 日 #\nB  B  .\n");
    }

    #[test]
    fn copies_and_long_names_get_letters_and_a_key() {
        let text = draw("0012/3312", &["domino", "domino", "a", "#"], Paint::Plain);
        assert_eq!(text, "b b c a\nd d c a\nb c = domino, d = #\n");
    }

    #[test]
    fn layers_stand_side_by_side() {
        assert_eq!(draw("00|11", &["A", "B"], Paint::Plain), "layer 1   layer 2\nA A       B B\n");
    }

    #[test]
    fn copies_that_touch_differ_in_color() {
        let text = draw("01", &["M", "M"], Paint::Color);
        assert!(text.contains("48;5;210") && text.contains("48;5;117"), "{text:?}");
    }

    #[test]
    fn a_huge_board_is_summed_up() {
        let text = draw(&format!("01{}", ".".repeat(200)), &["M", "M"], Paint::Plain);
        assert!(text.starts_with("a tiling with 2 of `M`; ") && text.contains("--svg"), "{text}");
        let styled =
            |columns| draw(&format!("01{}", ".".repeat(columns)), &["M", "M"], Paint::Color);
        assert!(!styled(38).contains("--svg") && styled(39).contains("--svg"));
    }
}
