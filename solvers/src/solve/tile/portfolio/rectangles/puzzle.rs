//! A puzzle of rectangles, as its searches see it.

use super::super::super::collector::Halt;
use super::super::super::exact_cover::ExactCover;
use super::super::shared::{Portfolio, is_plain_box};
use crate::solve::sorting::sort_by_key;
use crate::solve::turns::Turn;

const LONGEST_SIDE: usize = 1 << 10;
const MOST_KINDS: usize = 256;

/// A puzzle of rectangles. Either every cell must be covered, or none.
#[derive(Clone)]
pub(in super::super) struct Rectangles {
    pub(super) width: usize,
    pub(super) height: usize,
    /// The largest first.
    pub(super) kinds: Vec<Kind>,
    /// The cells that stay bare.
    pub(super) gaps: usize,
    /// Whether x, and not y, runs along the slower axis of the board's numbering.
    is_transposed: bool,
}

/// The copies of one piece.
#[derive(Clone)]
pub(super) struct Kind {
    pub(super) piece: u32,
    pub(super) area: usize,
    pub(super) turns: Vec<Sides>,
    pub(super) least: usize,
    pub(super) most: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Sides {
    pub(super) width: usize,
    pub(super) height: usize,
}

/// One copy on the board.
#[derive(Clone, Copy)]
pub(super) struct Laid {
    pub(super) piece: u32,
    pub(super) sides: Sides,
    pub(super) x: usize,
    pub(super) y: usize,
}

impl Rectangles {
    pub fn of(problem: &ExactCover<'_>) -> Option<Self> {
        let board = &problem.board;
        let [height, width, depth] = board.axes.map(|axis| board.size.to_array()[axis]);
        let (required, pieces) = (board.required_count(), problem.model.pieces());
        let is_simple = is_plain_box(problem)
            && depth == 1
            && height <= LONGEST_SIDE
            && pieces.len() <= MOST_KINDS;
        if !is_simple || ![0, width * height].contains(&required) {
            return None;
        }
        let mut kinds = Vec::new();
        for ((piece, supply), model) in (0..).zip(&problem.supplies).zip(pieces) {
            let (least, area) = (supply.least as usize, supply.area as usize);
            let most = if required == 0 { least } else { supply.most as usize };
            if most.max(least) == 0 {
                continue;
            }
            let sides = |placement: u32| {
                let last = problem.cells(placement)[area - 1] as usize;
                Sides { width: last % width + 1, height: last / width + 1 }
            };
            let at_corner =
                problem.starting_at(0).filter(|&placement| problem.piece(placement) == piece);
            let turns: Vec<Sides> = at_corner.map(sides).collect();
            if area != model.shape.size().volume()
                || least > most
                || (turns.is_empty() && least > 0)
            {
                return None;
            }
            kinds.extend((!turns.is_empty()).then_some(Kind { piece, area, turns, least, most }));
        }
        sort_by_key(&mut kinds, |kind| std::cmp::Reverse(kind.area));
        let spare = (width * height).checked_sub(problem.area_owed() as usize)?;
        if spare == 0 {
            kinds.retain(|kind| kind.least > 0);
            kinds.iter_mut().for_each(|kind| kind.most = kind.least);
        }
        let gaps = if required == 0 { spare } else { 0 };
        Some(Self { width, height, kinds, gaps, is_transposed: false })
    }

    pub fn transposed(&self) -> Self {
        let mut kinds = self.kinds.clone();
        for sides in kinds.iter_mut().flat_map(|kind| &mut kind.turns) {
            *sides = Sides { width: sides.height, height: sides.width };
        }
        let is_transposed = !self.is_transposed;
        Self { width: self.height, height: self.width, kinds, gaps: self.gaps, is_transposed }
    }

    pub(super) fn placements(
        &self,
        laid: impl Iterator<Item = Laid>,
        problem: &ExactCover<'_>,
    ) -> Vec<u32> {
        let number = |x: usize, y: usize| {
            (if self.is_transposed { x * self.height + y } else { y * self.width + x }) as u32
        };
        let placement = |Laid { piece, sides, x, y }| {
            let last = number(x + sides.width - 1, y + sides.height - 1);
            let is_it =
                |&p: &u32| problem.piece(p) == piece && problem.cells(p).last() == Some(&last);
            problem
                .starting_at(number(x, y))
                .find(is_it)
                .expect("a rectangle fits anywhere in the board")
        };
        laid.map(placement).collect()
    }

    pub(super) fn offer(
        &self,

        laid: impl Iterator<Item = Laid>,
        portfolio: &Portfolio<'_, '_>,
    ) -> Result<Turn, Halt> {
        portfolio.offer(&self.placements(laid, portfolio.problem))?;
        Ok(Turn::Retired)
    }
}
