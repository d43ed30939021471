//! Shows which square of a net becomes which face.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::geometry::{Cell, Direction, Grid, Shape};
use crate::model::fold::{Face, Folding, Model, Net, Target};
use crate::report::terminal::{Paint, fits, left_out};
use crate::words::{counted, printable};

/// The most rows and columns that a map may have.
const LARGEST_MAP: usize = 40;
/// The widest that a map may be, in columns of the terminal, to stand beside the net's labels.
const WIDEST_PAIR: usize = 100;
/// The most cubes of a polycube that are told apart by number.
const MOST_NUMBERED_CUBES: usize = 20;

const KEY: &str = "U up, D down, N north, E east, S south, W west";

/// A map square by square, or else by blocks, or else a summary.
pub(super) fn describe(model: &Model, folding: &Folding, paint: Paint, columns: usize) -> String {
    let Some(net) = model.net() else { return String::new() };
    let cubes = match &model.targets()[folding.target] {
        Target::Solid(shape) if shape.area() <= MOST_NUMBERED_CUBES => Some(&**shape),
        _ => None,
    };
    let is_narrow = |map: &String| fits(map.lines().take_while(|&line| line != KEY), columns);
    let is_small = net.size().rows.max(net.size().columns) <= LARGEST_MAP;
    let squares = is_small.then(|| map_of_squares(net, folding, cubes, paint, columns));
    let blocks = || map_of_blocks(net, folding, paint).filter(is_narrow);
    squares.filter(is_narrow).or_else(blocks).unwrap_or_else(|| summary(folding))
}

fn map_of_squares(
    net: &Net,
    folding: &Folding,
    cubes: Option<&Shape>,
    paint: Paint,
    room: usize,
) -> String {
    let cubes: Vec<Cell> = cubes.into_iter().flat_map(Shape::cells).collect();
    let label = |cell| StyledWord::plain(net.label(cell).map_or(".".into(), printable));
    let place = |cell| {
        let face = folding
            .faces
            .binary_search_by_key(&cell, |face| face.cell)
            .ok()
            .map(|at| folding.faces[at]);
        let mut word = StyledWord::side(face.map(|face| face.side));
        if let Some(cube) = cubes.iter().position(|&cube| Some(cube) == face.map(|face| face.cube))
        {
            word.text += &(cube + 1).to_string();
        }
        word
    };
    let [rows, columns, _] = net.size().to_array().map(|extent| extent as i32);
    let line = |row: i32, has_labels: bool| {
        let cells = (0..columns).map(|column| Cell::new(row, column, 0));
        let arrow = StyledWord::plain(if row == rows / 2 { " -> " } else { "" });
        let labels = cells.clone().map(label).chain([arrow]).filter(|_| has_labels);
        labels.chain(cells.map(place)).collect::<Vec<_>>()
    };
    let table = |has_labels| (0..rows).map(|row| line(row, has_labels)).collect::<Vec<_>>();
    let has_room =
        widths(&table(true)).iter().map(|width| width + 1).sum::<usize>() <= WIDEST_PAIR.min(room);
    let mut text = format!("{}{KEY}\n", lay_out(&table(has_room), paint));
    for (cubes, first) in cubes.chunks(5).zip((1..).step_by(5)) {
        let place = |(cube, number): (&Cell, usize)| {
            format!("cube {number} is ({}, {}, {})", cube.row + 1, cube.column + 1, cube.layer + 1)
        };
        text += &(Vec::from_iter(cubes.iter().zip(first..).map(place)).join(", ") + "\n");
    }
    text
}

/// Draws each run of equal rows once, and likewise the columns.
fn map_of_blocks(net: &Net, folding: &Folding, paint: Paint) -> Option<String> {
    let mut sides = Grid::filled(net.size(), None);
    folding.faces.iter().for_each(|face| sides[face.cell] = Some(face.side));
    let [rows, columns, _] = net.size().to_array().map(|extent| extent as i32);
    let side = |row, column| sides[Cell::new(row, column, 0)];
    let row_runs = runs(rows, |row| (0..columns).all(|at| side(row, at) == side(row - 1, at)))?;
    let column_runs = runs(columns, |column| {
        row_runs.iter().all(|&(at, _)| side(at, column) == side(at, column - 1))
    })?;
    let range = |&(first, last): &(i32, i32)| match first == last {
        true => StyledWord::plain(format!("{}", first + 1)),
        false => StyledWord::plain(format!("{}..{}", first + 1, last + 1)),
    };
    let mut table = vec![Vec::from_iter(
        [StyledWord::plain("row \\ column")].into_iter().chain(column_runs.iter().map(range)),
    )];
    for run in &row_runs {
        let blocks = column_runs.iter().map(|&(column, _)| StyledWord::side(side(run.0, column)));
        table.push([range(run)].into_iter().chain(blocks).collect());
    }
    Some(format!("{}{KEY}\n", lay_out(&table, paint)))
}

/// The first and last index of each run, unless there are too many to draw.
fn runs(length: i32, is_like_the_last: impl Fn(i32) -> bool) -> Option<Vec<(i32, i32)>> {
    let starts = (0..length).filter(|&index| index == 0 || !is_like_the_last(index));
    let bounds: Vec<i32> = starts.take(LARGEST_MAP / 2).chain([length]).collect();
    (bounds.len() <= LARGEST_MAP / 2)
        .then(|| bounds.windows(2).map(|pair| (pair[0], pair[1] - 1)).collect())
}

fn summary(folding: &Folding) -> String {
    let line = |side: Direction| {
        let mut faces = folding.faces.iter().filter(|face| face.side == side);
        let Face { cell, .. } = faces.next()?;
        Some(format!("{side:5}  {}, from {cell}\n", counted(faces.count() + 1, "square")))
    };
    let lines: String = Direction::ALL.into_iter().filter_map(line).collect();
    format!("{lines}{}\n", left_out("net"))
}

struct StyledWord {
    text: String,
    style: Style,
}

impl StyledWord {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), style: Style::new() }
    }

    fn side(side: Option<Direction>) -> Self {
        let (letter, color) = match side {
            None => return Self::plain("."),
            Some(Direction::North) => ("N", AnsiColor::Blue),
            Some(Direction::East) => ("E", AnsiColor::Red),
            Some(Direction::South) => ("S", AnsiColor::Green),
            Some(Direction::West) => ("W", AnsiColor::Magenta),
            Some(Direction::Up) => ("U", AnsiColor::Cyan),
            Some(Direction::Down) => ("D", AnsiColor::Yellow),
        };
        Self { text: letter.into(), style: color.on_default().bold() }
    }
}

fn widths(table: &[Vec<StyledWord>]) -> Vec<usize> {
    let width = |column: usize| table.iter().map(|row| row[column].text.width()).max().unwrap_or(0);
    (0..table.first().map_or(0, Vec::len)).map(width).collect()
}

fn lay_out(table: &[Vec<StyledWord>], paint: Paint) -> String {
    let widths = widths(table);
    let padded = |(word, width): (&StyledWord, &usize)| {
        paint.apply(word.style, &word.text) + &" ".repeat(width + 1 - word.text.width())
    };
    let line = |row: &Vec<StyledWord>| row.iter().zip(&widths).map(padded).collect::<String>();
    table.iter().map(|row| format!("{}\n", line(row).trim_end())).collect()
}
