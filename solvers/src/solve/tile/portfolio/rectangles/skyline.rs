//! Backtracking on the skyline of a packing, which grows from the floor up.
//!
//! Each step fills the lower left corner of the narrowest valley, with the largest pieces first and
//! a bare cell last. A skyline is given up if the pieces that are left cannot add up to the width of
//! some valley, to its area, or to the room above some column.

use super::super::super::collector::Halt;
use super::super::shared::{Portfolio, Search};
use super::puzzle::{Kind, Laid, Rectangles, Sides};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

/// The piece that stands for a bare cell.
const GAP: u32 = u32::MAX;

pub(in super::super) struct Skyline<'a> {
    puzzle: Rectangles,
    /// Each turn of each kind, in the order that they are tried.
    options: Vec<(usize, Sides)>,
    heights: Vec<u16>,
    /// For each kind.
    used: Vec<usize>,
    area_bare: usize,
    area_owed: usize,
    path: Vec<Frame>,
    least_area_bare: usize,
    _memory: Reservation<'a>,
}

#[derive(Clone, Copy)]
struct Valley {
    x: usize,
    width: usize,
    floor: usize,
}

struct Frame {
    valley: Valley,
    /// The option that lies in the valley.
    option: usize,
}

/// A set of lengths, which is taken to hold all those from 128 on.
#[derive(Clone, Copy)]
struct Lengths(u128);

impl Lengths {
    fn has(self, length: usize) -> bool {
        length >= 128 || self.0 >> length & 1 == 1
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

impl<'a> Skyline<'a> {
    pub fn new(mut puzzle: Rectangles, context: &'a Context) -> Result<Self, Stop> {
        let area_bare = puzzle.width * puzzle.height;
        let turns = vec![Sides { width: 1, height: 1 }];
        puzzle.kinds.extend((puzzle.gaps > 0).then_some(Kind {
            piece: GAP,
            area: 1,
            turns,
            least: 0,
            most: puzzle.gaps,
        }));
        let kinds = puzzle.kinds.iter().enumerate();
        Ok(Self {
            _memory: context.reserve(area_bare * size_of::<Frame>())?,
            options: kinds
                .flat_map(|(index, kind)| kind.turns.iter().map(move |&sides| (index, sides)))
                .collect(),
            heights: vec![0; puzzle.width],
            used: vec![0; puzzle.kinds.len()],
            area_bare,
            area_owed: puzzle.kinds.iter().map(|kind| kind.least * kind.area).sum(),
            path: Vec::new(),
            least_area_bare: area_bare,
            puzzle,
        })
    }

    /// The kinds that have copies left, and how many.
    fn left(&self) -> impl Iterator<Item = (&Kind, usize)> {
        let kinds = self.puzzle.kinds.iter().zip(&self.used);
        kinds.map(|(kind, used)| (kind, kind.most - used)).filter(|&(_, left)| left > 0)
    }

    /// The narrowest valley, and of those the lowest, unless the skyline is a dead end.
    fn valley(&self) -> Option<Valley> {
        let (top, mut x, mut narrowest) = (self.puzzle.height, 0, None::<Valley>);
        let height_at = |x: usize| self.heights.get(x).map_or(top, |&height| height.into());
        for run in self.heights.chunk_by(|one, other| one == other) {
            let valley = Valley { x, width: run.len(), floor: run[0].into() };
            let rim = height_at(x.wrapping_sub(1)).min(height_at(x + run.len()));
            x += run.len();
            if rim > valley.floor {
                if !self.has_area_for(valley.width, rim - valley.floor) {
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
        let (mut widths, mut heights) = (Lengths(1), Lengths(1));
        for (kind, left) in self.left() {
            widths.add(kind.turns.iter().map(|sides| sides.width), left, valley.width);
        }
        if !widths.has(valley.width) {
            return None;
        }
        for (kind, left) in self.left() {
            heights.add(kind.turns.iter().map(|sides| sides.height), left, top);
        }
        self.heights.iter().all(|&height| heights.has(top - usize::from(height))).then_some(valley)
    }

    /// Whether the pieces that are narrow enough could fill a valley to its rim.
    fn has_area_for(&self, width: usize, depth: usize) -> bool {
        let mut area = 0;
        self.left().any(|(kind, left)| {
            let fitting = kind.turns.iter().filter(|sides| sides.width <= width);
            area += left
                * fitting.map(|sides| sides.width * sides.height.min(depth)).max().unwrap_or(0);
            area >= width * depth
        })
    }

    /// Lays the first option from this one on that fits the valley, and says whether there is one.
    fn lay(&mut self, valley: Valley, first: usize) -> bool {
        let fits = |&option: &usize| {
            let (kind, sides) = self.options[option];
            sides.width <= valley.width
                && valley.floor + sides.height <= self.puzzle.height
                && self.used[kind] < self.puzzle.kinds[kind].most
        };
        let Some(option) = (first..self.options.len()).find(fits) else { return false };
        let (index, sides) = self.options[option];
        let kind = &self.puzzle.kinds[index];
        self.heights[valley.x..][..sides.width].fill((valley.floor + sides.height) as u16);
        self.area_bare -= kind.area;
        self.area_owed -= if self.used[index] < kind.least { kind.area } else { 0 };
        self.used[index] += 1;
        self.path.push(Frame { valley, option });
        true
    }

    fn lift(&mut self) -> Option<Frame> {
        let frame = self.path.pop()?;
        let (index, sides) = self.options[frame.option];
        let kind = &self.puzzle.kinds[index];
        self.heights[frame.valley.x..][..sides.width].fill(frame.valley.floor as u16);
        self.used[index] -= 1;
        self.area_bare += kind.area;
        self.area_owed += if self.used[index] < kind.least { kind.area } else { 0 };
        Some(frame)
    }

    fn laid(&self) -> impl Iterator<Item = Laid> {
        let laid = self.path.iter().map(|&Frame { valley, option }| {
            let (kind, sides) = self.options[option];
            Laid { piece: self.puzzle.kinds[kind].piece, sides, x: valley.x, y: valley.floor }
        });
        laid.filter(|laid| laid.piece != GAP)
    }
}

impl Search for Skyline<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        while !pace.is_spent() {
            pace.step(self.heights.len() + 4 * self.options.len())?;
            if self.area_owed == 0 && (self.area_bare == 0 || self.puzzle.gaps > 0) {
                return self.puzzle.offer(self.laid(), portfolio);
            }
            if self.valley().is_some_and(|valley| self.lay(valley, 0)) {
                continue;
            }
            if self.area_bare < self.least_area_bare {
                self.least_area_bare = self.area_bare;
                portfolio
                    .collector
                    .note_partial(&self.puzzle.placements(self.laid(), portfolio.problem));
                pace.step(16 * self.path.len())?;
            }
            loop {
                let Some(Frame { valley, option }) = self.lift() else { return Ok(Turn::Settled) };
                if self.lay(valley, option + 1) {
                    break;
                }
            }
        }
        Ok(Turn::Paused)
    }
}
