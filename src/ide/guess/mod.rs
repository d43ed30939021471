//! Whole specs for a bare grid, each with a question that may be meant.
//!
//! The checker's own fixes give the symbols their roles. Where it knows two likely readings, its
//! error stays in the spec for the user to settle.

use super::View;
use super::format::INDENTATION;
use super::rewrite::Rewrite;
use crate::check::editable::MOST_PLACES;
use crate::check::standalone_rows;
use crate::diagnostic::Code;
use crate::geometry::{Cell, Shape, Size};
use crate::model::Puzzle;
use crate::model::spread::{Model, Role};
use crate::source::{FileId, Loader};
use crate::syntax::keyword::starts_statement;
use crate::syntax::{Form, cell_list};
use crate::words::in_quotes;

/// A fix can uncover a mistake that has a fix of its own.
const MOST_FIXES: usize = 5;
/// A larger grid is a plan sooner than a board, and no net.
const LARGEST_BOARD: usize = 400;
/// A drawing with spaces for cells has few other symbols, even in box-drawing characters.
const MOST_AMONG_BLANKS: usize = 16;
/// Stands in for the question while a map's symbols get their roles.
const ANY_SPREAD: &str = "choose anywhere; minimize sources within 1";

/// A spec for a grid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guess {
    /// What the grid is taken for, such as "a maze to find the route through".
    pub meaning: &'static str,
    /// The spec.
    pub text: String,
    /// Whether it still names the grid's file. A grid that can be painted is drawn in the text.
    pub needs_file: bool,
    /// Whether the grid says so itself, as one with a start and an end does.
    pub is_plain: bool,
    /// Whether the grid could be read. If not, this is the only guess, and its errors say why.
    pub is_read: bool,
}

/// A spec that ends in a placeholder for its question.
struct Draft {
    text: String,
    ending: String,
    needs_file: bool,
    /// What it means with the first fix of each error.
    puzzle: Option<Puzzle>,
}

/// The likeliest comes first. There is none for a file that holds a spec.
pub(crate) fn guesses(path: &str, loader: &dyn Loader) -> Vec<Guess> {
    let text =
        String::from_utf8_lossy(&loader.read(path.as_ref()).unwrap_or_default()).into_owned();
    let start = text.trim_start_matches(|mark: char| mark.is_whitespace() || mark == '\u{feff}');
    if start.contains('{') && (start.starts_with("//") || starts_statement(start)) {
        return Vec::new();
    }
    let has_blank_cells = has_blank_cells(&text);
    let draft = |kind, blank_role: &str, ending| {
        let with = |legend: &str| Draft::new(kind, legend, path, ending, loader);
        let plain = with("");
        let blanks = (plain.puzzle.is_none() && has_blank_cells).then(|| with(blank_role));
        blanks.filter(|draft| draft.puzzle.is_some()).unwrap_or(plain)
    };
    let map = draft("spread", "open", ANY_SPREAD);
    let board = draft("tile", "wall", "pieces any polyominoes 1");
    let net = draft("fold", "outside", "find");
    let mut all = Vec::new();
    let mut is_plan = false;
    if let Some(Puzzle::Spread(model, _)) = &map.puzzle {
        let (size, is_wall) =
            (model.map().size(), |cell: &&Cell| model.map()[**cell] == Role::Wall);
        let is_marked = model.cells(|it| it != Role::Open && it != Role::Wall).next().is_some();
        let is_walled = 4 * ring(size).iter().filter(is_wall).count() > 3 * ring(size).len();
        is_plan =
            is_marked || is_walled || model.costs().is_some() || size.volume() > LARGEST_BOARD;
        all.extend(
            questions(model).into_iter().map(|(meaning, lines, is_plain)| Guess {
                is_plain,
                ..map.asking(meaning, &lines)
            }),
        );
    }
    if board.puzzle.is_some() {
        all.insert(if is_plan { all.len() } else { 0 }, board.asking("a board for pieces", "find"));
    }
    if let Some(Puzzle::Fold(model, _)) = &net.puzzle
        && let Some(drawn) = model.net().filter(|net| net.size().volume() <= LARGEST_BOARD)
        && let Some(shape) = Shape::from_cells(drawn.squares()).filter(Shape::is_connected)
        && (shape.area() % 2 == 0 && shape.area() >= 6 && shape.area() < drawn.size().volume())
    {
        let is_plain =
            shape.area() == 6 && shape.size().volume() > 6 && !all.iter().any(|it| it.is_plain);
        let guess = net
            .asking("a net to fold", if shape.area() == 6 { "find" } else { "into any box\nfind" });
        all.insert(if is_plain { 0 } else { all.len() }, Guess { is_plain, ..guess });
    }
    if map.puzzle.is_none() {
        let guess = map.asking("a map", "choose anywhere\nminimize sources within 5");
        all.push(Guess { is_read: !all.is_empty(), ..guess });
    }
    all
}

/// Whether a text's spaces may be its floor, and are not just between the words of uneven rows.
fn has_blank_cells(text: &str) -> bool {
    let mut symbols = Vec::new();
    for symbol in text.chars().filter(|it| !it.is_whitespace()) {
        symbols.extend(
            (symbols.len() <= MOST_AMONG_BLANKS && !symbols.contains(&symbol)).then_some(symbol),
        );
    }
    text.lines().any(|line| line.trim_end().contains(' '))
        && text.split_whitespace().any(|word| word.chars().count() > 2)
        && !text.contains(['.', '0', ','])
        && symbols.iter().filter(|it| it.is_alphabetic()).count() <= 6
        && symbols.len() <= MOST_AMONG_BLANKS
}

/// What a map is taken for, the statements that ask it, and whether its symbols say so.
fn questions(model: &Model) -> Vec<(&'static str, String, bool)> {
    const ROUTE: &str = "a maze to find the route through";
    const SENSORS: &str = "a plan to place sensors on";
    let (size, has) = (model.map().size(), |test| model.cells(test).next().is_some());
    let reach = ((size.rows + size.columns) / 8).max(2).to_string();
    let fewest = Form::MinimizeSources.spelt(&[&reach]);
    let route = |from: Cell, to: Cell, meaning| {
        let [from, to] = [from, to].map(|cell| cell_list(&[cell], &[]));
        (meaning, format!("source {from}\ntarget {to}\nfind path"), false)
    };
    match (has(Role::is_source), has(Role::is_target)) {
        _ if has(Role::is_candidate) => return vec![(SENSORS, fewest, false)],
        (true, true) => return vec![(ROUTE, "find path".into(), true)],
        (true, false) => return vec![("a map to spread over", "minimize time".into(), true)],
        (false, true) => return vec![(SENSORS, format!("choose anywhere\n{fewest}"), false)],
        (false, false) => {}
    }
    let mut all = vec![(SENSORS, format!("choose anywhere\n{fewest}"), false)];
    let is_open = |cell: &Cell| model.map()[*cell] != Role::Wall;
    let mut ring = ring(size);
    let first_wall = ring.iter().position(|cell| !is_open(cell)).unwrap_or(0);
    ring.rotate_left(first_wall);
    let doors = Vec::from_iter(ring.split(|cell| !is_open(cell)).filter(|door| !door.is_empty()));
    if let [one, other] = doors[..]
        && 4 * (one.len() + other.len()) < ring.len()
        && model.footprint().lattice().is_square()
    {
        let [one, other] = [one, other].map(|door| door[door.len() / 2]);
        all.insert(0, route(one.min(other), one.max(other), ROUTE));
    } else if is_open(&Cell::ORIGIN) && is_open(&size.far_corner()) && size.volume() > 1 {
        let across = route(Cell::ORIGIN, size.far_corner(), "a map to cross from corner to corner");
        all.insert(usize::from(model.costs().is_none()), across);
    }
    all
}

/// The outer cells of the first layer, clockwise.
fn ring(size: Size) -> Vec<Cell> {
    let Cell { row: bottom, column: right, .. } = size.far_corner();
    let mut cells = Vec::from_iter((0..right).map(|column| Cell::new(0, column, 0)));
    cells.extend((0..bottom).map(|row| Cell::new(row, right, 0)));
    cells.extend((0..right).map(|step| Cell::new(bottom, right - step, 0)));
    cells.extend((0..bottom).map(|step| Cell::new(bottom - step, 0, 0)));
    cells
}

impl Draft {
    /// `blank_role` is the role of the space, unless it is empty.
    fn new(kind: &str, blank_role: &str, path: &str, ending: &str, loader: &dyn Loader) -> Self {
        let legend = match blank_role {
            "" => String::new(),
            role => format!("{INDENTATION}legend {{ {role}: \" \" }}\n"),
        };
        let (path, ending) = (in_quotes(path), format!("{ending}\n}}\n"));
        let text =
            format!("{kind} {{\n{legend}{INDENTATION}grid from {path}\n{INDENTATION}{ending}");
        let (mut view, mut doubted) = (View::new("spec", &text, loader), None);
        for _ in 0..MOST_FIXES {
            let Some((text, is_doubt)) = view.with_first_fix(&ending) else { break };
            let old = std::mem::replace(&mut view, View::new("spec", &text, loader));
            doubted = doubted.or(is_doubt.then_some(old));
        }
        let puzzle = view.first_run(0);
        let size = match &puzzle {
            Some(Puzzle::Fold(model, _)) => model.net().map(|net| net.size()),
            Some(Puzzle::Tile(model, _)) => Some(model.board().size()),
            Some(Puzzle::Spread(model, _)) => Some(model.map().size()),
            None => None,
        };
        let view = doubted.unwrap_or(view);
        let is_small = size.map_or(view.sources().total_bytes(), |it| it.volume()) <= MOST_PLACES;
        let drawn = is_small.then(|| view.with_grid_drawn()).flatten();
        let needs_file = drawn.is_none();
        Self { text: drawn.unwrap_or_else(|| view.text().into()), ending, needs_file, puzzle }
    }

    fn asking(&self, meaning: &'static str, lines: &str) -> Guess {
        let start = self.text.strip_suffix(&self.ending).unwrap_or(&self.text);
        let text = format!("{start}{}\n}}\n", lines.replace('\n', &format!("\n{INDENTATION}")));
        Guess { meaning, text, needs_file: self.needs_file, is_plain: false, is_read: true }
    }
}

impl View {
    /// The text after the first fix that leaves its ending alone, and whether its error is a doubt.
    fn with_first_fix(&self, ending: &str) -> Option<(String, bool)> {
        let (name, text) = (self.sources().name(FileId::MAIN), self.text());
        self.errors().iter().find_map(|error| {
            let (edits, mut rewrite) = (&error.fixes.first()?.edits, Rewrite::new(text));
            for edit in edits {
                (edit.file == name && edit.offset + edit.length <= text.len() - ending.len())
                    .then(|| rewrite.replace(edit.offset..edit.offset + edit.length, &edit.text))?;
            }
            Some((
                rewrite.finish(0).made_in(text),
                error.fixes.len() > 1 || error.code == Code::AmbiguousPicture.name(),
            ))
        })
    }

    /// The text with the file's rows in place of its name, if the checker finds the same in it.
    fn with_grid_drawn(&self) -> Option<String> {
        let statements = &self.tree().puzzles.first()?.statements;
        let grid = statements.iter().find(|it| it.body.form() == Some(Form::Grid))?;
        let rows = standalone_rows(&self.program, grid.body.shape()?)?;
        let rows =
            String::from_iter(rows.iter().flat_map(|row| [INDENTATION, INDENTATION, row, "\n"]));
        let mut rewrite = Rewrite::new(self.text());
        rewrite.replace(grid.span.range(), &format!("grid {{\n{rows}{INDENTATION}}}"));
        let text = rewrite.finish(0).made_in(self.text());
        // A mistake in a file is reported twice: there, and where the spec names it.
        let codes = |view: &Self| {
            let mut codes = Vec::from_iter(view.errors().into_iter().map(|error| error.code));
            codes.dedup();
            codes
        };
        (codes(self) == codes(&self.revised(&text))).then_some(text)
    }
}

#[cfg(test)]
mod tests;
