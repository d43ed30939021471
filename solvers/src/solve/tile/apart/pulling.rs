//! Pulls single pieces straight out of a large tiling, in time that does not grow with their pairs.

use crate::geometry::{Cell, Direction};
use crate::model::Stop;
use crate::model::tile::{Move, Placement};
use crate::solve::pace::Pace;

const WAYS: [Direction; 6] = {
    use Direction::{Down, East, North, South, Up, West};
    [Up, East, South, West, North, Down]
};

/// The moves, and the places of the pieces that are left, of which there is at least one.
pub(super) fn pull_out(
    placements: &[Placement],
    pace: &mut Pace<'_>,
) -> Result<(Vec<Move>, Vec<usize>), Stop> {
    let (mut moves, mut left) = (Vec::new(), Vec::from_iter(0..placements.len()));
    let mut idle_ways = 0;
    for direction in WAYS.into_iter().cycle() {
        if idle_ways == WAYS.len() || left.len() < 2 {
            break;
        }
        let mut pulled = in_order_of_leaving(placements, &left, direction, pace)?;
        pulled.truncate(left.len() - 1);
        idle_ways = if pulled.is_empty() { idle_ways + 1 } else { 0 };
        let pull = |&piece: &usize| Move { pieces: vec![piece], direction, distance: None };
        moves.extend(pulled.iter().map(pull));
        pulled.sort_unstable();
        left.retain(|piece| pulled.binary_search(piece).is_err());
    }
    Ok((moves, left))
}

/// A topological sort by what lies next ahead, which leaves out the pieces behind a cycle.
fn in_order_of_leaving(
    placements: &[Placement],
    left: &[usize],
    direction: Direction,
    pace: &mut Pace<'_>,
) -> Result<Vec<usize>, Stop> {
    let step = direction.step().to_array();
    let line_and_place = |cell: &Cell| {
        let cell = cell.to_array();
        let line = [0, 1, 2].map(|axis| if step[axis] == 0 { cell[axis] } else { 0 });
        (line, (0..3).map(|axis| cell[axis] * step[axis]).sum::<i32>())
    };
    let cells_of = |&piece: &usize| {
        placements[piece].cells.iter().map(move |cell| (line_and_place(cell), piece))
    };
    let mut cells = Vec::from_iter(left.iter().flat_map(cells_of));
    pace.step(8 * cells.len())?;
    cells.sort_unstable();
    let (mut behind, mut ahead) = (vec![Vec::new(); placements.len()], vec![0; placements.len()]);
    for (((line, _), piece), ((next_line, _), next)) in cells.iter().zip(&cells[1..]) {
        if line == next_line && piece != next {
            behind[*next].push(*piece);
            ahead[*piece] += 1;
        }
    }
    let (mut order, mut done) =
        (Vec::from_iter(left.iter().copied().filter(|&p| ahead[p] == 0)), 0);
    while let Some(&gone) = order.get(done) {
        for &piece in &behind[gone] {
            ahead[piece] -= 1;
            order.extend((ahead[piece] == 0).then_some(piece));
        }
        done += 1;
    }
    Ok(order)
}
