//! Backtracking on the skyline of a packing, with the largest pieces first and a bare cell last.

use super::super::super::collector::Halt;
use super::super::shared::{Portfolio, Search};
use super::position::{Move, Options, Position};
use super::puzzle::Rectangles;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

pub(in super::super) struct Skyline<'a> {
    options: Options,
    position: Position,
    path: Vec<Move>,
    least_area_bare: usize,
    _memory: Reservation<'a>,
}

impl<'a> Skyline<'a> {
    pub fn new(puzzle: Rectangles, context: &'a Context) -> Result<Self, Stop> {
        let options = Options::new(puzzle);
        let position = Position::empty(&options.puzzle);
        Ok(Self {
            _memory: context.reserve(position.area_bare * size_of::<Move>())?,
            least_area_bare: position.area_bare,
            path: Vec::new(),
            options,
            position,
        })
    }
}

impl Search for Skyline<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        let Self { options, position, path, .. } = self;
        let puzzle = &options.puzzle;
        while !pace.is_spent() {
            pace.step(options.steps())?;
            if position.is_finished(puzzle) {
                return puzzle.offer(options.laid(path), portfolio);
            }
            let mut next =
                position.valley(puzzle).and_then(|it| position.next_move(options, it, 0));
            if next.is_none() && position.area_bare < self.least_area_bare {
                self.least_area_bare = position.area_bare;
                let partial = puzzle.placements(options.laid(path), portfolio.problem);
                portfolio.collector.note_partial(&partial);
                pace.step(16 * path.len())?;
            }
            let next = loop {
                if let Some(next) = next {
                    break next;
                }
                let Some(last) = path.pop() else { return Ok(Turn::Settled) };
                position.lift(options, last);
                next = position.next_move(options, last.valley, last.option + 1);
            };
            position.lay(options, next);
            path.push(next);
        }
        Ok(Turn::Paused)
    }
}
