//! Rectangle packing by the cumulative relaxation: every copy gets its columns first, the largest
//! first, so that the heights in no column add up to more than the board's. Only then does
//! [`Stacking`] look for their rows.
//!
//! The bound is on wasted space. For each of some heights, the copies still to come that are at least
//! so high must fit into the room that subset sums of their heights can use in each column. Prefix
//! sums give that for all the places of a copy at once. When the rows cannot be found, the search
//! jumps back to the fewest copies that cannot be stacked.

use super::super::super::collector::Halt;
use super::super::shared::{Portfolio, Search};
use super::puzzle::{Laid, Rectangles, Sides};
use super::stacking::Stacking;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

const MOST_COPIES: usize = 128;
const THRESHOLDS: usize = 8;

/// An area for each threshold of height.
type Areas = [i32; THRESHOLDS];

pub(in super::super) struct Columns<'a> {
    puzzle: Rectangles,
    /// The kind of each copy, in the order that they get their columns.
    copies: Vec<usize>,
    /// For each copy, the bound on those after it.
    bounds: Vec<Bound>,
    /// The height that is left in each column.
    room: Vec<u16>,
    /// The copies that have their columns. Their rows mean nothing yet.
    laid: Vec<Laid>,
    /// For each copy that has its columns, and the next: the places that are yet to be tried.
    places: Vec<Vec<(usize, Sides)>>,
    stacking: Option<Stacking>,
    _memory: Reservation<'a>,
}

struct Bound {
    /// Of the copies that are at least as high as the threshold.
    needed: Areas,
    /// For each height of a column, the most of it that those copies can fill.
    usable: Vec<Areas>,
}

impl<'a> Columns<'a> {
    /// Whether the copies are few, and their numbers are fixed.
    pub fn suits(puzzle: &Rectangles) -> bool {
        let area: usize = puzzle.kinds.iter().map(|kind| kind.least * kind.area).sum();
        area + puzzle.gaps == puzzle.width * puzzle.height
            && (1..=MOST_COPIES).contains(&puzzle.kinds.iter().map(|kind| kind.least).sum())
    }

    pub fn new(puzzle: Rectangles, context: &'a Context) -> Result<Self, Stop> {
        let kinds = puzzle.kinds.iter().enumerate();
        let copies: Vec<usize> =
            kinds.flat_map(|(index, kind)| std::iter::repeat_n(index, kind.least)).collect();
        let _memory = context
            .reserve(copies.len() * (puzzle.height + 2 * puzzle.width + 1) * size_of::<Areas>())?;
        let bound =
            |copy: usize| context.check().map(|()| Bound::new(&puzzle, &copies[copy + 1..]));
        let mut columns = Self {
            bounds: (0..copies.len()).map(bound).collect::<Result<_, _>>()?,
            room: vec![puzzle.height as u16; puzzle.width],
            laid: Vec::new(),
            places: vec![Vec::new(); copies.len()],
            stacking: None,
            puzzle,
            copies,
            _memory,
        };
        columns.find_places();
        Ok(columns)
    }

    /// Lists the places of the next copy that pass the bound, the leftmost last.
    fn find_places(&mut self) {
        let copy = self.laid.len();
        let (Bound { needed, usable }, places) = (&self.bounds[copy], &mut self.places[copy]);
        let add = |sum: Areas, term: Areas| -> Areas { std::array::from_fn(|i| sum[i] + term[i]) };
        let less = |sum: Areas, term: Areas| -> Areas { std::array::from_fn(|i| sum[i] - term[i]) };
        let all =
            self.room.iter().fold([0; THRESHOLDS], |sum, &room| add(sum, usable[room as usize]));
        // Copies of one kind stand from left to right, and the first of all in the left half.
        let is_twin = copy > 0 && self.copies[copy - 1] == self.copies[copy];
        let least_x = if is_twin { self.laid[copy - 1].x } else { 0 };
        for &sides in &self.puzzle.kinds[self.copies[copy]].turns {
            let end =
                if copy == 0 { self.room.len().midpoint(sides.width) } else { self.room.len() };
            let loss = |x: usize| {
                let room = self.room[x] as usize;
                less(usable[room], usable[room - sides.height])
            };
            let (mut spare, mut run) = (less(all, *needed), 0);
            for x in (least_x..end).rev() {
                if (self.room[x] as usize) < sides.height {
                    (spare, run) = (less(all, *needed), 0);
                    continue;
                }
                spare = less(spare, loss(x));
                run += 1;
                if run >= sides.width {
                    if spare.iter().fold(0, |signs, area| signs | area) >= 0 {
                        places.push((x, sides));
                    }
                    spare = add(spare, loss(x + sides.width - 1));
                }
            }
        }
    }

    fn lay(&mut self, x: usize, sides: Sides) {
        let piece = self.puzzle.kinds[self.copies[self.laid.len()]].piece;
        self.room[x..][..sides.width].iter_mut().for_each(|room| *room -= sides.height as u16);
        self.laid.push(Laid { piece, sides, x, y: 0 });
    }

    /// Says whether there was a copy to lift.
    fn lift(&mut self) -> bool {
        self.places.get_mut(self.laid.len()).into_iter().for_each(Vec::clear);
        let Some(Laid { x, sides, .. }) = self.laid.pop() else { return false };
        self.room[x..][..sides.width].iter_mut().for_each(|room| *room += sides.height as u16);
        true
    }

    fn start_stacking(&mut self) {
        self.stacking = Some(Stacking::new(&self.laid, self.puzzle.width, self.puzzle.height));
    }
}

impl Search for Columns<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        while !pace.is_spent() {
            pace.step(self.room.len())?;
            if let Some(stacking) = &mut self.stacking {
                match stacking.advance(pace)? {
                    None => {}
                    Some(true) if self.laid.len() == self.copies.len() => {
                        return self.puzzle.offer(stacking.laid(), portfolio);
                    }
                    Some(true) => self.stacking = None,
                    Some(false) if self.lift() => self.start_stacking(),
                    Some(false) => return Ok(Turn::Settled),
                }
            } else if let Some((x, sides)) = self.places[self.laid.len()].pop() {
                self.lay(x, sides);
                if self.laid.len() == self.copies.len() {
                    self.start_stacking()
                } else {
                    self.find_places()
                }
            } else if !self.lift() {
                return Ok(Turn::Settled);
            }
        }
        Ok(Turn::Paused)
    }
}

impl Bound {
    fn new(puzzle: &Rectangles, copies: &[usize]) -> Self {
        let kinds = || copies.iter().map(|&kind| &puzzle.kinds[kind]);
        let lowest = |turns: &[Sides]| turns.iter().map(|sides| sides.height).min().unwrap_or(0);
        let mut heights: Vec<usize> = kinds().map(|kind| lowest(&kind.turns)).collect();
        heights.sort_unstable();
        heights.dedup();
        let mut bound =
            Self { needed: [0; THRESHOLDS], usable: vec![[0; THRESHOLDS]; puzzle.height + 1] };
        for lane in 0..THRESHOLDS {
            let Some(&threshold) = heights.get(lane * heights.len() / THRESHOLDS) else { break };
            let mut is_sum = vec![false; puzzle.height + 1];
            is_sum[0] = true;
            for kind in kinds().filter(|kind| lowest(&kind.turns) >= threshold) {
                bound.needed[lane] += kind.area as i32;
                for sum in (1..is_sum.len()).rev() {
                    let follows = |sides: &Sides| sum >= sides.height && is_sum[sum - sides.height];
                    is_sum[sum] |= kind.turns.iter().any(follows);
                }
            }
            for (room, &is_sum) in is_sum.iter().enumerate().skip(1) {
                bound.usable[room][lane] =
                    if is_sum { room as i32 } else { bound.usable[room - 1][lane] };
            }
        }
        bound
    }
}
