//! Beam search on the skyline of a packing, ever wider. It proves nothing.
//!
//! Backtracking soon spends the small pieces, without which no packing ends, and then never climbs
//! back out. Here a position scores by the small pieces that it has kept, and by a level skyline.

use super::super::super::collector::Halt;
use super::super::candidates::{Candidate, Candidates, moves_to};
use super::super::shared::{Portfolio, Search};
use super::position::{Move, Options, Position};
use super::puzzle::Rectangles;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

const FIRST_WIDTH: usize = 32;
/// What a ledge of the skyline costs.
const LEDGE: i32 = 64;
/// What it costs to use a copy of the mean area. For another, that is in inverse proportion to the
/// root of its area.
const MEAN_COPY: f64 = 1.5 * LEDGE as f64;

pub(in super::super) struct SkylineBeam<'a> {
    options: Options,
    /// Of a copy of each kind.
    costs: Vec<i32>,
    width: usize,
    /// Whether this run has had no room for some position, so that a wider one could do better.
    was_full: bool,
    /// Positions of equally many copies, each with what those cost.
    level: Vec<(Position, i32)>,
    /// The positions of the level before this one have given their candidates.
    expanded: usize,
    candidates: Candidates,
    /// For each position of each level but the first, its parent and the move that led to it.
    history: Vec<Vec<(u32, Move)>>,
    memory: Reservation<'a>,
}

impl<'a> SkylineBeam<'a> {
    pub fn new(puzzle: Rectangles, context: &'a Context) -> Result<Self, Stop> {
        let copies: usize = puzzle.kinds.iter().map(|kind| kind.most).sum();
        let area: usize = puzzle.kinds.iter().map(|kind| kind.most * kind.area).sum();
        let options = Options::new(puzzle);
        let cost = |own: usize| (MEAN_COPY * (area as f64 / (copies * own) as f64).sqrt()) as i32;
        Ok(Self {
            costs: options.puzzle.kinds.iter().map(|kind| cost(kind.area)).collect(),
            width: FIRST_WIDTH,
            was_full: false,
            level: vec![(Position::empty(&options.puzzle), 0)],
            expanded: 0,
            candidates: Candidates::new(FIRST_WIDTH),
            history: Vec::new(),
            memory: context.reserve(0)?,
            options,
        })
    }

    /// Adds the next position's candidates, and gives the steps that it took.
    fn expand(&mut self) -> usize {
        let (options, (position, spent)) = (&self.options, &mut self.level[self.expanded]);
        let (puzzle, mut steps) = (&options.puzzle, options.steps());
        let mut next = position.valley(puzzle).and_then(|it| position.next_move(options, it, 0));
        while let Some(made) = next {
            position.lay(options, made);
            let cost = spent.saturating_add(self.costs[options.turns[made.option].0]);
            let score = -cost.saturating_add(LEDGE * position.ledges() as i32);
            steps += 4 + puzzle.width / 8;
            if score > self.candidates.threshold {
                steps += options.steps();
                if position.is_finished(puzzle) || position.valley(puzzle).is_some() {
                    let hash = position.hash(self.width as u64);
                    let (parent, rank) = (self.expanded as u32, made.option as u32);
                    self.candidates.push(Candidate { score, hash, parent, rank });
                }
            }
            position.lift(options, made);
            next = position.next_move(options, made.valley, made.option + 1);
        }
        self.expanded += 1;
        steps
    }

    /// Goes down to the best candidates, or starts again with a wider beam if there are none. Says
    /// whether it is worth going on.
    fn descend(&mut self, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        self.was_full |= self.candidates.threshold > i32::MIN;
        let (options, best) = (&self.options, self.candidates.take_best());
        self.was_full |= best.len() == self.width;
        if best.is_empty() && !std::mem::take(&mut self.was_full) {
            return Ok(false);
        }
        let for_levels = 2 * self.level[0].0.bytes() + Candidates::BYTES_FOR_A_PLACE;
        let for_history = (self.history.len() + 1) * size_of::<(u32, Move)>();
        self.memory.resize(self.width * (for_levels + for_history))?;
        let (mut level, mut edges) =
            (Vec::with_capacity(best.len()), Vec::with_capacity(best.len()));
        for Candidate { parent, rank, .. } in best {
            pace.step(2 * options.steps())?;
            let (mut position, spent) = self.level[parent as usize].clone();
            let valley = position.valley(&options.puzzle).expect("it has a candidate");
            let made = Move { valley, option: rank as usize };
            position.lay(options, made);
            level.push((position, spent.saturating_add(self.costs[options.turns[made.option].0])));
            edges.push((parent, made));
        }
        self.history.push(edges);
        if level.is_empty() {
            level.push((Position::empty(&options.puzzle), 0));
            self.width += self.width / 2;
            self.candidates = Candidates::new(self.width);
            self.history.clear();
        }
        (self.level, self.expanded) = (level, 0);
        Ok(true)
    }
}

impl Search for SkylineBeam<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        while !pace.is_spent() {
            match self.level.get(self.expanded) {
                None => {
                    if !self.descend(pace)? {
                        return Ok(Turn::Retired);
                    }
                }
                Some((position, _)) if position.is_finished(&self.options.puzzle) => {
                    let moves = moves_to(&self.history, self.expanded);
                    return self.options.puzzle.offer(self.options.laid(&moves), portfolio);
                }
                Some(_) => pace.step(self.expand())?,
            }
        }
        Ok(Turn::Paused)
    }
}
