//! The skyline of a packing, which grows from the floor up, and the copies that it has used.
//!
//! The next copy goes into the lower left corner of the narrowest valley. A position is a dead end
//! if the copies that are left cannot add up to the width of that valley or to the area of any, or
//! if the room above the columns needs more of the small ones than there are.

use super::puzzle::{Kind, Laid, Rectangles, Sides};
use crate::solve::bits::hash_words;

/// The piece that stands for a bare cell.
const GAP: u32 = u32::MAX;

/// The puzzle with a last kind for its bare cells, and the ways to fill a valley.
pub(super) struct Options {
    pub puzzle: Rectangles,
    /// Each turn of each kind, the largest first.
    pub turns: Vec<(usize, Sides)>,
}

impl Options {
    pub fn new(mut puzzle: Rectangles) -> Self {
        let turns = vec![Sides { width: 1, height: 1 }];
        let gap = Kind { piece: GAP, area: 1, turns, least: 0, most: puzzle.gaps };
        puzzle.kinds.extend((puzzle.gaps > 0).then_some(gap));
        let mut turns = Vec::new();
        for (index, kind) in puzzle.kinds.iter().enumerate() {
            turns.extend(kind.turns.iter().map(|&sides| (index, sides)));
        }
        Self { puzzle, turns }
    }

    /// About what it takes to find a position's valley.
    pub fn steps(&self) -> usize {
        self.puzzle.width + 4 * self.turns.len()
    }

    /// The copies that these moves lay.
    pub fn laid(&self, moves: &[Move]) -> impl Iterator<Item = Laid> {
        let laid = moves.iter().map(|&Move { valley, option }| {
            let (kind, sides) = self.turns[option];
            Laid { piece: self.puzzle.kinds[kind].piece, sides, x: valley.x, y: valley.floor }
        });
        laid.filter(|laid| laid.piece != GAP)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Valley {
    x: usize,
    width: usize,
    floor: usize,
}

/// An option in the corner of a valley.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub valley: Valley,
    pub option: usize,
}

#[derive(Clone)]
pub(super) struct Position {
    heights: Vec<u16>,
    /// For each kind.
    used: Vec<usize>,
    pub area_bare: usize,
    area_owed: usize,
}

impl Position {
    pub fn empty(puzzle: &Rectangles) -> Self {
        Self {
            heights: vec![0; puzzle.width],
            used: vec![0; puzzle.kinds.len()],
            area_bare: puzzle.width * puzzle.height,
            area_owed: puzzle.kinds.iter().map(|kind| kind.least * kind.area).sum(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.heights[..]) + size_of_val(&self.used[..])
    }

    pub fn is_finished(&self, puzzle: &Rectangles) -> bool {
        self.area_owed == 0 && (self.area_bare == 0 || puzzle.gaps > 0)
    }

    pub fn hash(&self, seed: u64) -> u64 {
        let runs = self.heights.chunk_by(|one, other| one == other);
        let runs = runs.map(|run| (run.len() as u64) << 16 | u64::from(run[0]));
        let words = runs.chain(self.used.iter().map(|&used| used as u64));
        words.fold(seed, |hash, word| hash_words(&[hash, word]))
    }

    /// How often the height changes from one column to the next.
    pub fn ledges(&self) -> usize {
        self.heights.windows(2).map(|pair| usize::from(pair[0] != pair[1])).sum()
    }

    /// The kinds that have copies left, and how many.
    fn left<'a>(&'a self, puzzle: &'a Rectangles) -> impl Iterator<Item = (&'a Kind, usize)> {
        let kinds = puzzle.kinds.iter().zip(&self.used);
        kinds.map(|(kind, used)| (kind, kind.most - used)).filter(|&(_, left)| left > 0)
    }

    /// The narrowest valley, and of those the lowest, unless this is a dead end.
    pub fn valley(&self, puzzle: &Rectangles) -> Option<Valley> {
        let (top, mut x, mut narrowest) = (puzzle.height, 0, None::<Valley>);
        let height_at = |x: usize| self.heights.get(x).map_or(top, |&height| height.into());
        for run in self.heights.chunk_by(|one, other| one == other) {
            let valley = Valley { x, width: run.len(), floor: run[0].into() };
            let rim = height_at(x.wrapping_sub(1)).min(height_at(x + run.len()));
            x += run.len();
            if rim > valley.floor {
                if !self.has_area_for(puzzle, valley.width, rim - valley.floor) {
                    return None;
                }
                if narrowest
                    .is_none_or(|other| (valley.width, valley.floor) < (other.width, other.floor))
                {
                    narrowest = Some(valley);
                }
            }
        }
        let valley = narrowest.filter(|_| self.area_owed <= self.area_bare)?;
        let mut widths = Lengths(1);
        for (kind, left) in self.left(puzzle) {
            widths.add(kind.turns.iter().map(|sides| sides.width), left, valley.width);
        }
        (widths.shortfall(valley.width) == 0 && self.has_enough_small_copies(puzzle))
            .then_some(valley)
    }

    /// Whether the pieces that are narrow enough could fill a valley to its rim.
    fn has_area_for(&self, puzzle: &Rectangles, width: usize, depth: usize) -> bool {
        let mut area = 0;
        self.left(puzzle).any(|(kind, left)| {
            let fitting = kind.turns.iter().filter(|sides| sides.width <= width);
            area += left
                * fitting.map(|sides| sides.width * sides.height.min(depth)).max().unwrap_or(0);
            area >= width * depth
        })
    }

    /// Wherever the kinds are parted into large and small, what the heights of the large ones cannot
    /// fill of each column is left to the small ones. Says whether they have the area for it.
    fn has_enough_small_copies(&self, puzzle: &Rectangles) -> bool {
        let mut small: usize = self.left(puzzle).map(|(kind, left)| kind.area * left).sum();
        let (top, mut large, mut unfilled) = (puzzle.height, Lengths(1), self.area_bare);
        for (kind, left) in self.left(puzzle) {
            large.add(kind.turns.iter().map(|sides| sides.height), left, top);
            small -= kind.area * left;
            // It only falls, so it is worked out again only when that could matter.
            if unfilled > small {
                let runs = self.heights.chunk_by(|one, other| one == other);
                unfilled =
                    runs.map(|run| run.len() * large.shortfall(top - usize::from(run[0]))).sum();
            }
            if unfilled > small {
                return false;
            }
        }
        unfilled == 0
    }

    /// The move of the first option from this one on that fits the valley.
    pub fn next_move(&self, options: &Options, valley: Valley, first: usize) -> Option<Move> {
        let fits = |&option: &usize| {
            let (kind, sides) = options.turns[option];
            sides.width <= valley.width
                && valley.floor + sides.height <= options.puzzle.height
                && self.used[kind] < options.puzzle.kinds[kind].most
        };
        (first..options.turns.len()).find(fits).map(|option| Move { valley, option })
    }

    pub fn lay(&mut self, options: &Options, Move { valley, option }: Move) {
        let (index, sides) = options.turns[option];
        let kind = &options.puzzle.kinds[index];
        self.heights[valley.x..][..sides.width].fill((valley.floor + sides.height) as u16);
        self.area_bare -= kind.area;
        self.area_owed -= if self.used[index] < kind.least { kind.area } else { 0 };
        self.used[index] += 1;
    }

    /// Takes back the last move.
    pub fn lift(&mut self, options: &Options, Move { valley, option }: Move) {
        let (index, sides) = options.turns[option];
        let kind = &options.puzzle.kinds[index];
        self.heights[valley.x..][..sides.width].fill(valley.floor as u16);
        self.used[index] -= 1;
        self.area_bare += kind.area;
        self.area_owed += if self.used[index] < kind.least { kind.area } else { 0 };
    }
}

/// A set of lengths, which is taken to hold all those from 128 on.
#[derive(Clone, Copy)]
struct Lengths(u128);

impl Lengths {
    /// By how much the greatest one up to this length falls short of it. The set holds 0.
    fn shortfall(self, length: usize) -> usize {
        if length >= 128 { 0 } else { (self.0 << (127 - length)).leading_zeros() as usize }
    }

    /// Adds the sums with up to so many copies, each of one of these lengths.
    fn add(&mut self, lengths: impl Iterator<Item = usize> + Clone, copies: usize, longest: usize) {
        let wanted = u128::MAX >> 127_usize.saturating_sub(longest);
        for _ in 0..copies {
            let shifted = lengths.clone().map(|length| self.0.unbounded_shl(length as u32));
            let sums = shifted.fold(self.0, |sums, shifted| sums | shifted) & wanted;
            if std::mem::replace(&mut self.0, sums) == sums {
                break;
            }
        }
    }
}
