//! Hexagons and triangles in text, with their outlines.
//!
//! ```text
//!                   ______
//!  / \ / \         /     /\
//! | a   a |       /a  a /b \
//!  \ / \ /       /_____/____\
//! ```

use unicode_width::UnicodeWidthStr;

use super::cell_text::CellText;
use super::paint::Paint;
use crate::geometry::{Cell, Lattice, LatticeKind, Size};

/// A drawing that would be larger than this with outlines has none.
const WIDEST_OUTLINED: usize = 120;
const TALLEST_OUTLINED: usize = 75;

/// How a cell is drawn. Places are a line and a column, counted from the box around it.
struct Stencil {
    /// The lines and the columns of text from one row and one column of cells to the next.
    pitch: [usize; 2],
    /// Where the text starts, and how wide it may be.
    text: ([usize; 2], usize),
    /// The strokes of each side, in the order of the lattice's steps.
    sides: &'static [(char, &'static [[usize; 2]])],
}

const HEXAGON: Stencil = Stencil {
    pitch: [2, 2],
    text: ([1, 1], 3),
    sides: &[
        ('\\', &[[0, 3]]),
        ('|', &[[1, 4]]),
        ('/', &[[2, 3]]),
        ('\\', &[[2, 1]]),
        ('|', &[[1, 0]]),
        ('/', &[[0, 1]]),
    ],
};

const UP_TRIANGLE: Stencil = Stencil {
    pitch: [3, 3],
    text: ([2, 2], 2),
    sides: &[
        ('\\', &[[1, 3], [2, 4], [3, 5]]),
        ('_', &[[3, 0], [3, 1], [3, 2], [3, 3], [3, 4], [3, 5]]),
        ('/', &[[1, 2], [2, 1], [3, 0]]),
    ],
};

const DOWN_TRIANGLE: Stencil = Stencil {
    sides: &[
        ('_', &[[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [0, 5]]),
        ('/', &[[1, 5], [2, 4], [3, 3]]),
        ('\\', &[[1, 0], [2, 1], [3, 2]]),
    ],
    ..UP_TRIANGLE
};

/// The lines that show a grid. `text_of` is asked about each of its places that can hold a cell.
pub(super) fn draw(
    lattice: Lattice,
    size: Size,
    paint: Paint,
    text_of: &dyn Fn(Cell) -> Option<CellText>,
) -> Vec<String> {
    let text_at = |place| lattice.has_place(place).then(|| text_of(place)).flatten();
    let grid = StaggeredGrid { lattice, size, paint, all: size.cells().map(text_at).collect() };
    let widest = grid.all.iter().flatten().map(|shown| shown.text.width()).max().unwrap_or(1);
    let Stencil { pitch: [down, across], text: (_, room), .. } = *grid.stencil(Cell::ORIGIN);
    let (height, width) = (size.rows * down + 1, size.columns * across + 3);
    let lines = match widest <= room && width <= WIDEST_OUTLINED && height <= TALLEST_OUTLINED {
        true => grid.outlined(height, width),
        false => grid.bare(widest),
    };
    let lines = lines.iter().map(|line| line.trim_end().to_owned());
    lines.skip_while(String::is_empty).collect()
}

struct StaggeredGrid {
    lattice: Lattice,
    size: Size,
    paint: Paint,
    /// For each place in reading order.
    all: Vec<Option<CellText>>,
}

impl StaggeredGrid {
    fn at(&self, place: Cell) -> Option<&CellText> {
        self.size.contains(place).then(|| self.all[self.size.index(place)].as_ref())?
    }

    fn stencil(&self, cell: Cell) -> &'static Stencil {
        match self.lattice.kind() {
            LatticeKind::Triangle if self.lattice.points_up(cell) => &UP_TRIANGLE,
            LatticeKind::Triangle => &DOWN_TRIANGLE,
            _ => &HEXAGON,
        }
    }

    fn outlined(&self, height: usize, width: usize) -> Vec<String> {
        let mut page = vec![vec![String::from(" "); width]; height];
        for (cell, shown) in self.size.cells().filter_map(|cell| Some((cell, self.at(cell)?))) {
            let Stencil { pitch, text: ([line, column], room), sides } = *self.stencil(cell);
            let (top, left) = (cell.row as usize * pitch[0], cell.column as usize * pitch[1]);
            for (other, &(stroke, places)) in self.lattice.neighbours(cell).zip(sides) {
                let is_joined =
                    |other: &CellText| shown.region.is_some() && other.region == shown.region;
                for [line, column] in
                    places.iter().filter(|_| !self.at(other).is_some_and(is_joined))
                {
                    // Where a level side meets a slanted one, the slanted one shows.
                    let place = &mut page[top + line][left + column];
                    if stroke != '_' || place == " " {
                        *place = stroke.into();
                    }
                }
            }
            let spare = room - shown.text.width();
            let text = [" ".repeat(spare / 2), shown.text.clone(), " ".repeat(spare.div_ceil(2))];
            let places = &mut page[top + line][left + column..][..room];
            places.fill(String::new());
            places[0] = self.paint.apply(shown.style, &text.concat());
        }
        page.into_iter().map(|line| line.concat()).collect()
    }

    /// As a spec draws it, with room between the texts.
    fn bare(&self, widest: usize) -> Vec<String> {
        let step = (widest + 1).div_ceil(self.lattice.east().column as usize);
        let line = |row: usize| {
            let (mut line, mut width) = (String::new(), 0);
            for column in 0..self.size.columns {
                let Some(shown) = self.at(Cell::new(row as i32, column as i32, 0)) else {
                    continue;
                };
                let end = column * step + widest;
                line += &" ".repeat(end - width - shown.text.width());
                line += &self.paint.apply(shown.style, &shown.text);
                width = end;
            }
            line
        };
        (0..self.size.rows).map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use anstyle::Style;

    use super::*;
    use crate::geometry::Grid;

    /// Each letter is a region, and is written so many times.
    fn drawn(kind: LatticeKind, first: Cell, picture: &str, times: usize) -> Vec<String> {
        let letters = Grid::drawn(picture, |letter| letter);
        draw(Lattice::through(kind, first), letters.size(), Paint::Plain, &|cell| {
            let letter = Some(letters[cell]).filter(|&letter| letter != ' ')?;
            let text = letter.to_string().repeat(times);
            Some(CellText { text, style: Style::new(), region: Some(letter as usize) })
        })
    }

    #[test]
    fn hexagons_of_one_region_share_an_outline() {
        let expected = [r" / \ / \", r"| a   a |", r" \ / \ /", r"  | b |", r"   \ /"];
        assert_eq!(drawn(LatticeKind::Hex, Cell::ORIGIN, "a a/ b ", 1), expected);
    }

    #[test]
    fn triangles_of_one_region_share_an_outline() {
        let expected = [r"   ______", r"  /     /\", r" /a  a /b \", r"/_____/____\"];
        assert_eq!(drawn(LatticeKind::Triangle, Cell::ORIGIN, "aab", 1), expected);
    }

    #[test]
    fn wide_texts_go_without_outlines() {
        assert_eq!(drawn(LatticeKind::Hex, Cell::ORIGIN, "a a/ b ", 4), ["aaaa  aaaa", "   bbbb"]);
        assert_eq!(drawn(LatticeKind::Triangle, Cell::new(0, 1, 0), "ab", 3), ["aaa bbb"]);
    }
}
