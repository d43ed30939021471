//! Writes the `place` statement that puts a piece on some cells.

use super::{Keyword, is_word};
use crate::geometry::{Cell, bounding_box};
use crate::words::in_quotes;

/// The cells are in reading order, each with the piece's colour there, unless `colors` is empty.
/// A box of one colour is one block, and so is each run in a row.
pub(crate) fn place_statement(name: &str, cells: &[Cell], colors: &[Option<&str>]) -> String {
    let is_plain = is_word(name) && name.starts_with(char::is_alphabetic);
    let is_size =
        name.split('x').all(|side| side.parse::<u32>().is_ok_and(|n| n.to_string() == side));
    let is_bare =
        is_plain && Keyword::of(name).is_none() || is_size && name.split('x').count() <= 3;
    let name = if is_bare { name.into() } else { in_quotes(name) };
    format!("place {name} at {}", cell_list(cells, colors))
}

/// The same cells as any statement lists them.
pub(crate) fn cell_list(cells: &[Cell], colors: &[Option<&str>]) -> String {
    let is_box =
        bounding_box(cells.iter().copied()).is_some_and(|(_, size)| size.volume() == cells.len());
    let is_box = is_box && colors.windows(2).all(|pair| pair[0] == pair[1]);
    let colors = colors.iter().copied().chain(std::iter::repeat(None));
    let cells = Vec::from_iter(cells.iter().copied().zip(colors));
    let runs = cells.chunk_by(|one, next| is_box || (one.0 + Cell::new(0, 1, 0), one.1) == *next);
    let blocks = Vec::from_iter(runs.map(|run| {
        let block = block(run[0].0, run[run.len() - 1].0);
        match run[0].1 {
            None => block,
            Some(color) if is_word(color) && Keyword::of(color).is_none() => {
                format!("{block} {color}")
            }
            Some(color) => format!("{block} {}", in_quotes(color)),
        }
    }));
    blocks.join(", ")
}

fn block(first: Cell, last: Cell) -> String {
    let axes = first.to_array().into_iter().zip(last.to_array());
    let ranges =
        axes.take(if last.layer == 0 { 2 } else { 3 }).map(|(first, last)| match first == last {
            true => (first + 1).to_string(),
            false => format!("{}..{}", first + 1, last + 1),
        });
    format!("({})", Vec::from_iter(ranges).join(", "))
}
