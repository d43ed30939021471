//! The families of colourings that are tried, from the simplest on.

use super::super::board::Board;
use super::super::exact_cover::ExactCover;
use crate::geometry::{Cell, Direction, Size};
use crate::solve::sorting::sort_by_key;

const LONGEST_PERIOD: i32 = 16;
const MOST_DOT_COLORS: usize = 36;

/// A way to colour any board. Each colour in turn is then the shaded one.
#[derive(Clone, Copy)]
pub(super) enum Pattern {
    /// Parallel lines or planes: a chessboard, stripes, diagonals.
    Lines { normal: [i32; 3], period: i32 },
    /// A box of cells, each of its own colour, repeated.
    Dots(Size),
    /// A chessboard of squares or cubes with this side.
    Blocks(i32),
    /// By how many neighbours a cell lacks: none, or at least so many.
    Rim(usize),
}

impl Pattern {
    /// The patterns worth trying, with periods that suit the pieces' sides and areas.
    pub fn all(problem: &ExactCover<'_>) -> Vec<Self> {
        let sides = problem.board.size.to_array();
        let mut periods = vec![2, 3, 4];
        for shape in problem.model.pieces().iter().map(|piece| &piece.shape) {
            let lengths = shape.size().to_array().into_iter().chain([shape.area()]);
            periods.extend(lengths.map(|length| length as i32));
        }
        let mut patterns = Vec::new();
        for period in (2..=LONGEST_PERIOD).filter(|period| periods.contains(period)) {
            patterns.extend(normals(sides, period).map(|normal| Self::Lines { normal, period }));
            let [rows, columns, layers] = sides.map(|side| side.min(period as usize));
            let dots = Size::new(rows, columns, layers);
            patterns.extend((dots.volume() <= MOST_DOT_COLORS).then_some(Self::Dots(dots)));
            patterns.push(Self::Blocks(period));
        }
        patterns.extend([Self::Rim(1), Self::Rim(2)]);
        patterns
    }

    pub fn color_count(self) -> u8 {
        match self {
            Self::Lines { period, .. } => period as u8,
            Self::Dots(size) => size.volume() as u8,
            Self::Blocks(_) | Self::Rim(_) => 2,
        }
    }

    pub fn color(self, board: &Board<'_>, cell: Cell) -> u8 {
        let place = (cell - board.corner).to_array();
        match self {
            Self::Lines { normal, period } => {
                let height: i32 =
                    place.iter().zip(normal).map(|(value, factor)| value * factor).sum();
                height.rem_euclid(period) as u8
            }
            Self::Dots(size) => {
                let within = std::array::from_fn(|axis| place[axis] % size.to_array()[axis] as i32);
                size.index(Cell::from_array(within)) as u8
            }
            Self::Blocks(side) => (place.iter().map(|value| value / side).sum::<i32>() % 2) as u8,
            Self::Rim(least) => {
                let steps = Direction::ALL.map(Direction::step);
                let spans = |step: Cell| board.size.contains(step) || board.size.contains(-step);
                let lacking = steps
                    .iter()
                    .filter(|&&step| spans(step) && board.number(cell + step).is_none());
                u8::from(lacking.count() < least)
            }
        }
    }
}

/// The directions across lines, diagonal ones first, along the axes on which the board extends.
fn normals(sides: [usize; 3], period: i32) -> impl Iterator<Item = [i32; 3]> {
    let factors = move |axis: usize| {
        let count = if sides[axis] == 1 { 1 } else { period.min(3) as usize };
        [0, 1, -1].into_iter().take(count)
    };
    let mut normals: Vec<[i32; 3]> = factors(0)
        .flat_map(|row| {
            factors(1).flat_map(move |column| factors(2).map(move |layer| [row, column, layer]))
        })
        .filter(|&normal| normal > [0; 3])
        .collect();
    sort_by_key(&mut normals, |normal| normal.iter().filter(|&&factor| factor == 0).count());
    normals.into_iter()
}
