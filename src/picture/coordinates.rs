//! A piece or a solid that is given as a list of its cells: `(0, 0), (0, 1), (1, 1)`.

use rustc_hash::FxHashSet;

use super::list_parser::List;
use super::list_tokens::{ListToken, tokens};
use super::numbers::whole_number;
use super::origin::Origin;
use super::rows::too_many_cells;
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::{Cell, Grid, MAX_CELLS, Shape, Size};
use crate::source::Span;
use crate::words::shortened;

/// A larger drawing is not offered as a fix.
const LARGEST_DRAWN: usize = 10_000;

/// The list's pairs or triples, the latter with a length of 3.
struct Tuples {
    values: Vec<[i64; 3]>,
    length: usize,
}

/// The shape whose coordinates a list holds, unless its inner lists are the rows of a picture.
pub(super) fn shape(
    text: &str,
    origin: &Origin,
    list: &List,
) -> Result<Option<Shape>, Box<Finding>> {
    let Some(tuples) = Tuples::of(text, origin, list) else { return Ok(None) };
    let mut seen = FxHashSet::default();
    let repeated = tuples.values.iter().position(|tuple| !seen.insert(tuple));
    let solid = tuples.numbers().find(|&number| number != 0);
    let is_bits = tuples.numbers().all(|number| matches!(number, 0 | 1));
    let is_picture = solid.is_some_and(|solid| (1..10).contains(&solid))
        && tuples.numbers().all(|number| number == 0 || Some(number) == solid);
    let shape = if repeated.is_none() { tuples.shape(origin.place)? } else { None };
    let is_connected = shape.as_ref().is_some_and(Shape::is_connected);
    match shape {
        // One pair is a row. In round brackets it may as well be one cell.
        Some(_) if tuples.values.len() == 1 && !list.has_round_rows => Ok(None),
        Some(shape)
            if tuples.values.len() == 1
                && tuples.numbers().filter(|&it| Some(it) == solid).count() > 1
                && is_picture =>
        {
            Err(ambiguous(text, origin, list, &tuples, &shape).into())
        }
        Some(shape) if is_connected && (!is_bits || tuples.values.contains(&[0; 3])) => {
            Ok(Some(shape))
        }
        Some(shape) if list.has_round_rows && is_picture && (is_connected || !is_bits) => {
            Err(ambiguous(text, origin, list, &tuples, &shape).into())
        }
        _ if is_picture || is_bits => Ok(None),
        _ => Err(neither(list, repeated).into()),
    }
}

impl Tuples {
    fn of(text: &str, origin: &Origin, list: &List) -> Option<Self> {
        let (mut values, mut length) = (Vec::new(), None);
        for row in list.rows.spans() {
            let (mut tuple, mut count) = ([0; 3], 0);
            for (word, token) in tokens(text, row.range(), origin.dialect.is_inline) {
                if matches!(token, ListToken::Word | ListToken::String) {
                    *tuple.get_mut(count)? = whole_number(&text[word])?.parse::<i32>().ok()?.into();
                    count += 1;
                }
            }
            if count < 2 || *length.get_or_insert(count) != count {
                return None;
            }
            values.push(tuple);
        }
        Some(Self { values, length: length.filter(|_| list.rows.layers.len() == 1)? })
    }

    fn numbers(&self) -> impl Iterator<Item = i64> {
        self.values.iter().flat_map(|tuple| &tuple[..self.length]).copied()
    }

    /// The cells as a shape, unless they lie far apart.
    fn shape(&self, place: Span) -> Result<Option<Shape>, Box<Finding>> {
        let along = |axis: usize| self.values.iter().map(move |tuple| tuple[axis]);
        let least = [0, 1, 2].map(|axis| along(axis).min().unwrap_or(0));
        let extents = [0, 1, 2].map(|axis| along(axis).max().unwrap_or(0) - least[axis] + 1);
        let volume: u128 = extents.iter().map(|&extent| extent as u128).product();
        if extents.iter().any(|&extent| extent as usize > self.values.len().max(10)) {
            return Ok(None);
        } else if volume > MAX_CELLS as u128 {
            return Err(too_many_cells(place, volume).into());
        }
        let cell = |tuple: &[i64; 3]| {
            Cell::from_array([0, 1, 2].map(|axis| (tuple[axis] - least[axis]) as i32))
        };
        Ok(Shape::from_cells(self.values.iter().map(cell)))
    }
}

fn ambiguous(text: &str, origin: &Origin, list: &List, tuples: &Tuples, shape: &Shape) -> Finding {
    let cells = shape.solid().clone();
    let size = Size::new(tuples.values.len(), tuples.length, 1);
    let rows = Grid::new(size, tuples.numbers().map(|number| number != 0).collect());
    let finding = Finding::new(
        Code::AmbiguousPicture,
        "these could be coordinates, or the rows of a picture",
    )
    .label(list.span, "both readings give a shape");
    if cells.size().volume() > LARGEST_DRAWN {
        return finding.help("draw the shape with `X` and `.`");
    }
    let line_end = origin.row_break(text, list.span.start());
    let fix = |grid| {
        let message = format!("draw `{{ {} }}`", shortened(&drawn(grid, " / "), 200));
        Fix::choice(message).edit(list.span, drawn(grid, &line_end))
    };
    finding.reading("they are coordinates", fix(&cells)).reading("they are rows", fix(&rows))
}

fn drawn(grid: &Grid<bool>, line_end: &str) -> String {
    let Size { rows, columns, .. } = grid.size();
    let row = |row: &[bool]| row.iter().map(|&solid| if solid { 'X' } else { '.' }).collect();
    let layer = |layer: &[bool]| layer.chunks(columns).map(row).collect::<Vec<String>>();
    let layers = grid.values().chunks(rows * columns).map(|cells| layer(cells).join(line_end));
    layers.collect::<Vec<_>>().join(&format!("{line_end}---{line_end}"))
}

/// For numbers that are too many different ones to be a picture's symbols.
fn neither(list: &List, repeated: Option<usize>) -> Finding {
    let finding = |message| Finding::new(Code::UnknownSymbol, message);
    match repeated {
        Some(row) => finding("these look like coordinates, but one cell is listed twice")
            .label(list.rows.span(row), "again here")
            .help("list each cell once"),
        None => finding("these look like coordinates, but the cells are not connected")
            .label(list.span, "not all these cells are joined")
            .help("for a piece in several parts, draw it with `X` and `.`"),
    }
}
