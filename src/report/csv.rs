//! A solution as a sheet of the same shape as its grid.

use rustc_hash::FxHashMap;

use super::records;
use crate::geometry::{Cell, Size};
use crate::model::spread::{NEVER, Tick};
use crate::model::{Solution, Task};
use crate::record::{self, Field};

pub(crate) fn solution(task: Task<'_>, solution: &Solution) -> String {
    if let (Task::Spread(model, _), Solution::Spread(found)) = (task, solution) {
        let places = model.tick_places() as usize;
        return sheet(found.ticks.size(), |index, text| tick(found.ticks.at(index), places, text));
    }
    match (task, records::solution(task, solution)) {
        (Task::Tile(model, _), record::Solution::Tiling(tiling)) => {
            let names = piece_names(&tiling.placements);
            let cells = tiling.placements.iter().zip(&names);
            let cells = cells.flat_map(|(it, name)| it.cells.iter().map(move |&at| (at, &**name)));
            labelled(model.board().size(), cells)
        }
        (Task::Fold(model, _), record::Solution::Folding(folding)) => {
            let sides = folding.faces.iter().map(|face| (face.cell, face.side));
            model.net().map(|net| labelled(net.size(), sides)).unwrap_or_default()
        }
        (_, record::Solution::Net(net)) => {
            let marks = net.rows.concat().into_bytes();
            let size = Size::new(net.rows.len(), marks.len() / net.rows.len(), 1);
            sheet(size, |index, text| text.push(marks[index].into()))
        }
        (_, record::Solution::View(view)) => {
            let labels = [view.top, view.bottom, view.front, view.back, view.left, view.right];
            let labels = Vec::from_iter(labels.map(|label| Field::Text(label).to_csv()));
            format!("top,bottom,front,back,left,right\n{}\n", labels.join(","))
        }
        _ => String::new(),
    }
}

/// The name of each placement's piece, with a number where it has several.
fn piece_names(placements: &[record::Placement]) -> Vec<String> {
    let mut copies = FxHashMap::<&str, (usize, usize)>::default();
    placements.iter().for_each(|it| copies.entry(&it.piece).or_default().0 += 1);
    let name = |placement: &record::Placement| {
        let (all, seen) = copies.get_mut(&*placement.piece).expect("each piece was counted");
        *seen += 1;
        if *all == 1 { placement.piece.clone() } else { format!("{} #{seen}", placement.piece) }
    };
    placements.iter().map(name).collect()
}

fn labelled(size: Size, cells: impl Iterator<Item = (record::Cell, impl ToString)>) -> String {
    let mut labels = vec![String::new(); size.volume()];
    for (cell, label) in cells {
        labels[size.index(Cell::from_array(cell.map(|from_one| from_one as i32 - 1)))] =
            Field::Text(label.to_string()).to_csv();
    }
    sheet(size, |index, text| *text += &labels[index])
}

/// `field` adds that of the cell with a number.
fn sheet(size: Size, mut field: impl FnMut(usize, &mut String)) -> String {
    let mut text = String::new();
    for row in 0..size.rows * size.layers {
        if row > 0 && row % size.rows == 0 {
            text.push('\n');
        }
        let start = text.len();
        for column in 0..size.columns {
            if column > 0 {
                text.push(',');
            }
            field(row * size.columns + column, &mut text);
        }
        // An empty line would end the layer.
        text += if text.len() == start { "\"\"\n" } else { "\n" };
    }
    text
}

/// Writes a tick as a `Decimal` is printed, without making one for each of millions of cells.
fn tick(tick: Tick, places: usize, text: &mut String) {
    if tick == NEVER {
        return;
    }
    let (mut rest, mut places) = (tick, places);
    while places > 0 && rest % 10 == 0 {
        (rest, places) = (rest / 10, places - 1);
    }
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(rest);
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
    *text += if whole.is_empty() { "0" } else { whole };
    if places > 0 {
        text.push('.');
        (fraction.len()..places).for_each(|_| text.push('0'));
        *text += fraction;
    }
}

#[cfg(test)]
mod tests {
    use crate::model::Decimal;

    #[test]
    fn a_tick_is_written_as_its_decimal() {
        for (units, places) in (0..1300).flat_map(|units| (0..5).map(move |it| (units, it))) {
            let mut text = String::from("10,");
            super::tick(units, places, &mut text);
            assert_eq!(text, format!("10,{}", Decimal::new(units, places as u32)));
        }
    }
}
