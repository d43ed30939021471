//! The moves that take a tiling apart, as a person follows them either way.

use crate::geometry::{Cell, Direction};
use crate::model::tile::{Disassembly, Move};
use crate::words::{counted, listed};

/// With more, only the records have them.
const MOST_MOVES: usize = 1_000;
const MOST_NAMED_AT_REST: usize = 3;

pub(super) const COMPASS: &str =
    "north is towards row 1, west towards column 1 and down towards layer 1";

/// One move, with the part that it happens in.
pub(super) struct Step<'a> {
    pub made: &'a Move,
    /// The other pieces of the part.
    pub resting: Vec<usize>,
    /// How far each piece has slid before it, apart from separations.
    pub shifts: Vec<Cell>,
}

/// In the order of taking apart, unless they are too many to follow.
pub(super) fn steps(Disassembly { tiling, moves }: &Disassembly) -> Option<Vec<Step<'_>>> {
    let count = tiling.placements.len();
    let (mut parts, mut shifts) = (vec![0; count], vec![Cell::ORIGIN; count]);
    let step = |(made, number): (_, usize)| {
        let Move { pieces, direction, distance }: &Move = made;
        let is_resting = |piece: &usize| {
            parts[*piece] == parts[pieces[0]] && pieces.binary_search(piece).is_err()
        };
        let step =
            Step { made, resting: (0..count).filter(is_resting).collect(), shifts: shifts.clone() };
        for &piece in pieces {
            match distance {
                Some(cells) => shifts[piece] = shifts[piece] + slide(*direction, *cells as i32),
                None => parts[piece] = number,
            }
        }
        step
    };
    (moves.len() <= MOST_MOVES).then(|| moves.iter().zip(1..).map(step).collect())
}

pub(super) fn slide(direction: Direction, cells: i32) -> Cell {
    Cell::from_array(direction.step().to_array().map(|step| step * cells))
}

/// As designers write it: the moves for each separation, without the ones at the end.
pub(super) fn level(disassembly: &Disassembly) -> String {
    let mut stages = Vec::from_iter(disassembly.stages().map(<[Move]>::len));
    stages.resize(stages.iter().rposition(|&moves| moves > 1).map_or(1, |last| last + 1), 0);
    format!("level {}", Vec::from_iter(stages.iter().map(usize::to_string)).join("."))
}

impl Step<'_> {
    pub fn apart(&self, name: &dyn Fn(usize) -> String) -> String {
        let (moving, direction) = (self.moving(name), self.made.direction);
        match self.made.distance {
            Some(cells) => format!("slide {moving} {direction} by {cells}"),
            None => format!("slide {moving} {direction}, off {}", self.resting(name)),
        }
    }

    /// The same move undone.
    pub fn together(&self, name: &dyn Fn(usize) -> String) -> String {
        let (moving, direction) = (self.moving(name), self.made.direction.opposite());
        if let Some(cells) = self.made.distance {
            return format!("slide {moving} {direction} by {cells}");
        }
        let (first, anchor) = (self.made.pieces[0], self.resting[0]);
        let shift = (self.shifts[first] - self.shifts[anchor]).to_array();
        let cells_along = |way: Direction| {
            let cells: i32 = way.step().to_array().iter().zip(shift).map(|(a, b)| a * b).sum();
            (cells > 0).then(|| format!("{cells} {way}"))
        };
        let end = match Vec::from_iter(Direction::ALL.into_iter().filter_map(cells_along)) {
            ways if ways.is_empty() => String::new(),
            ways => format!(
                ", until {} lies {} of its final place by {}",
                name(first),
                listed(ways, "and"),
                name(anchor)
            ),
        };
        format!("slide {moving} {direction}, onto {}{end}", self.resting(name))
    }

    fn moving(&self, name: &dyn Fn(usize) -> String) -> String {
        listed(self.made.pieces.iter().map(|&piece| name(piece)), "and")
    }

    fn resting(&self, name: &dyn Fn(usize) -> String) -> String {
        match self.resting.len() {
            ..=MOST_NAMED_AT_REST => listed(self.resting.iter().map(|&piece| name(piece)), "and"),
            all => format!("{} and {}", name(self.resting[0]), counted(all - 1, "other")),
        }
    }
}
