//! The numbers that say which edges meet. They stand inside the paper, so cutting keeps them.

use rustc_hash::FxHashSet;

use super::hinges::Hinges;
use super::labels::{Labels, may_be_misread};
use crate::geometry::{Cell, Size};
use crate::model::fold::Edge;
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::board::Board;
use crate::report::drawing::color::{Color, Stroke};
use crate::report::drawing::key;
use crate::report::drawing::markup::{Point, point};

const NUMBER: Color = Color::hex(0x39404d);
/// A smaller square has no room for a legible number at each of its edges.
const SMALLEST_NUMBERED: f64 = 22.0;
/// The side of the patch of paper that a number then takes.
const PATCH: f64 = 20.0;

/// Numbers the seams, one from each straight run, and gives a remark if it had to pick among them.
pub(super) fn write_numbers(
    board: &mut Board,
    hinges: &Hinges<'_>,
    seams: &[[Edge; 2]],
    labels: &Labels<'_>,
) -> Option<String> {
    if !board.is_detailed() {
        return Some("too large to show its creases and seams".into());
    }
    let spaced = (board.unit() < SMALLEST_NUMBERED).then(|| spaced_out(board, hinges, seams));
    // A net of narrow strips has no patches, and keeps all its numbers for a larger print.
    let Some(spaced) = spaced
        .filter(|spaced| spaced.len() as f64 * 4.0 * PATCH >= seams.len() as f64 * board.unit())
    else {
        let widest = Font::new(1.0, NUMBER).width_of(&seams.len().to_string());
        let (share, rise) = if labels.are_words { (0.13, 0.27) } else { (0.16, 0.0) };
        let size = (board.unit() * share).max(8.5).min(board.unit() * 0.32 / widest.max(1.2));
        let rise = board.unit() * rise;
        write(board, seams, Font::new(size, NUMBER), 0.0, rise);
        return None;
    };
    write(board, &spaced, Font::new(8.5, NUMBER), 4.0, 0.0);
    let (numbered, all) = (spaced.len(), seams.len());
    (numbered < all).then(|| format!("{numbered} of the {all} seams are numbered, each at a notch"))
}

/// The numbers at a square's left and right may rise, to leave its middle to a word.
fn write(board: &mut Board, seams: &[[Edge; 2]], font: Font, notch: f64, rise: f64) {
    for (seam, number) in seams.iter().zip(1_usize..) {
        let number = number.to_string();
        let font = Font { is_underlined: may_be_misread(&number, std::iter::empty()), ..font };
        for edge in seam {
            let step = edge.side.step();
            let inwards = point(-f64::from(step.column), -f64::from(step.row));
            let level =
                board.middle(edge.cell) + point(0.0, if step.row == 0 { -rise } else { 0.0 });
            let start = level + inwards * (-board.unit() / 2.0);
            let half = if step.row == 0 { font.width_of(&number) / 2.0 } else { font.size * 0.4 };
            let clearance = notch + board.outline().width / 2.0 + font.size * 0.18;
            board.add(&font.centred(&number, start + inwards * (clearance + half)));
            if notch > 0.0 {
                board.add(&format!(
                    "<path d=\"M{start}l{}\" {}/>\n",
                    inwards * notch,
                    Stroke::solid(1.0)
                ));
            }
        }
    }
}

/// The seams that have a patch of paper to themselves behind both of their edges.
fn spaced_out(board: &Board, hinges: &Hinges<'_>, seams: &[[Edge; 2]]) -> Vec<[Edge; 2]> {
    let reach = (PATCH / board.unit()).ceil() as i32;
    let patch = |edge: Edge| {
        let out = edge.side.step();
        let offsets = Size::new(reach as usize, reach as usize | 1, 1).cells();
        offsets.map(move |offset| {
            let (depth, along) = (offset.row, offset.column - reach / 2);
            edge.cell
                + Cell::new(
                    along * out.column - depth * out.row,
                    along * out.row - depth * out.column,
                    0,
                )
        })
    };
    let mut taken = FxHashSet::default();
    let claim = |seam: &[Edge; 2]| {
        let mut cells = FxHashSet::default();
        let is_free =
            |cell| hinges.face(cell).is_some() && !taken.contains(&cell) && cells.insert(cell);
        let has_room = seam.iter().copied().flat_map(patch).all(is_free);
        taken.extend(cells.into_iter().filter(|_| has_room));
        has_room
    };
    seams.iter().copied().filter(claim).collect()
}

/// The entry for the numbers in a key.
pub(super) fn meaning(meaning: &str) -> Block {
    let font = Font::new(10.0, NUMBER);
    let numbers = [5.0, 23.0].map(|x| font.centred("1", Point { x, y: 9.0 })).concat();
    let body = format!("<path d=\"M11 2v14M17 2v14\" {}/>\n{numbers}", Stroke::solid(1.5));
    key::entry(28.0, body, meaning)
}
