//! Beam search of the broken [`profile`](super::super::profile), one piece at a time, for large
//! sets of different pieces. It proves nothing.
//!
//! A position scores by how awkward the pieces are that it has used, less the length of its open
//! boundary. So the pieces that fit almost anywhere are kept for the end. How awkward a piece is
//! comes from a pilot run with endless copies: the logarithm of how seldom it is picked. Each run
//! after that is wider, and the pieces that the last one had left over count for more.
//!
//! A second beam also scores each placement by its share in the tiling of most [`entropy`].

mod entropy;
mod level;
mod scorer;

use fastrand::Rng;

use self::level::Level;
use self::scorer::{SIDE, Scorer};
use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::super::index::Index;
use super::candidates::{Candidates, moves_to};
use super::shared::{Portfolio, Search};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

const MOST_CELLS: u32 = u16::MAX as u32;
const PILOT_WIDTH: usize = 32;
/// The score of a piece that the pilot run picks e times less often than another.
const WORTH_OF_RARITY: f64 = 3.0 * SIDE as f64;
/// What a piece gains if all the last positions of a run still owe it.
const WORTH_OF_BEING_LEFT: f64 = 2.0 * SIDE as f64;
/// The score of a placement whose share is e times that of another.
const WORTH_OF_SHARE: f64 = 4.0 * SIDE as f64;

pub(super) struct Beam<'a> {
    problem: &'a ExactCover<'a>,
    scorer: Scorer<'a>,
    /// For each piece, the score of using a copy.
    worths: Vec<i32>,
    /// During the pilot run, how often each piece was picked.
    picks: Option<Vec<u32>>,
    width: usize,
    level: Level,
    /// The positions of the level before this one have given their candidates.
    expanded: usize,
    candidates: Candidates,
    /// For each position of each level but the first, its parent and the placement that led to it.
    history: Vec<Vec<(u32, u32)>>,
    rng: Rng,
    memory: Reservation<'a>,
    context: &'a Context,
}

impl<'a> Beam<'a> {
    /// `has_gaps` says that it will be given the problem with gaps, in which every cell is required.
    pub fn suits(problem: &ExactCover<'_>, has_gaps: bool) -> bool {
        let cells = problem.board.cell_count();
        problem.is_on_cells
            && (1..=MOST_CELLS).contains(&cells)
            && (has_gaps || problem.board.is_all_required())
    }

    pub fn new(problem: &'a ExactCover<'a>, seed: u64, context: &'a Context) -> Result<Self, Stop> {
        let mut rng = Rng::with_seed(seed);
        let scorer = Scorer::new(problem, &mut rng, context)?;
        let mut beam = Self {
            problem,
            worths: vec![0; problem.supplies.len()],
            picks: Some(vec![0; problem.supplies.len()]),
            width: PILOT_WIDTH,
            level: scorer.start(),
            scorer,
            expanded: 0,
            candidates: Candidates::new(PILOT_WIDTH),
            history: Vec::new(),
            rng,
            memory: context.reserve(0)?,
            context,
        };
        beam.memory.resize(beam.bytes_for(PILOT_WIDTH))?;
        Ok(beam)
    }

    /// About what [`by_entropy`](Self::by_entropy) takes.
    pub fn steps_for_entropy(problem: &ExactCover<'_>) -> u64 {
        entropy::steps(problem)
    }

    /// Before it starts, makes it prefer the placements with large shares.
    pub fn by_entropy(mut self, index: &Index<'_>) -> Result<Self, Stop> {
        let _memory =
            self.context.reserve(self.problem.placement_count() as usize * size_of::<f64>())?;
        let logs = entropy::log_shares(self.problem, index, &mut Pace::new(self.context))?;
        self.scorer.set_worths(logs.iter().map(|log| (log * WORTH_OF_SHARE) as i32).collect())?;
        Ok(self)
    }

    fn bytes_for(&self, width: usize) -> usize {
        let depth = self.problem.most_laid() as usize;
        width
            * (2 * self.level.bytes_for_a_position()
                + Candidates::BYTES_FOR_A_PLACE
                + depth * size_of::<(u32, u32)>())
    }

    /// Goes down to the best candidates, and offers the tilings among them.
    fn descend(&mut self, portfolio: &Portfolio<'_, '_>, pace: &mut Pace<'_>) -> Result<(), Halt> {
        let best = self.candidates.take_best();
        if best.is_empty() {
            return Ok(self.start_again(portfolio)?);
        }
        let (cells, pieces) = (self.scorer.profile.place_count() as usize, self.worths.len());
        pace.step(best.len() * (70 + cells / 64 + pieces / 4))?;
        let (level, edges) = self.scorer.after(&self.level, &best, self.picks.is_none());
        (self.level, self.expanded) = (level, 0);
        if let Some(picks) = &mut self.picks {
            edges.iter().for_each(|&(_, laid)| picks[self.problem.piece(laid) as usize] += 1);
        }
        self.history.push(edges);
        for (position, summary) in self.level.summaries.iter().enumerate() {
            if self.picks.is_none() && summary.place as usize == cells && summary.spare_area == 0 {
                portfolio.offer_searched(&moves_to(&self.history, position))?;
            }
        }
        Ok(())
    }

    fn start_again(&mut self, portfolio: &Portfolio<'_, '_>) -> Result<(), Stop> {
        if let Some(picks) = self.picks.take() {
            let most = picks.iter().copied().max().unwrap_or(0);
            let rarity = |picks: u32| (f64::from(most + 2) / f64::from(picks + 2)).ln();
            self.worths =
                picks.into_iter().map(|picks| (rarity(picks) * WORTH_OF_RARITY) as i32).collect();
        } else {
            portfolio.note_partial(&moves_to(&self.history, 0));
            for counter in &self.scorer.profile.counters {
                let owes = |&position: &usize| counter.owed(self.level.state(position)) > 0;
                let owing = (0..self.level.len()).filter(owes).count();
                let share = owing as f64 / self.level.len() as f64;
                self.worths[counter.piece as usize] += (share * WORTH_OF_BEING_LEFT) as i32;
            }
            let wider = self.width + self.width / 3;
            if self.bytes_for(wider) < self.context.memory_left() {
                self.memory.resize(self.bytes_for(wider))?;
                self.width = wider;
            }
        }
        self.scorer.reseed(&mut self.rng);
        (self.level, self.expanded) = (self.scorer.start(), 0);
        self.candidates = Candidates::new(self.width);
        self.history.clear();
        Ok(())
    }
}

impl Search for Beam<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        while !pace.is_spent() {
            if self.expanded == self.level.len() {
                self.descend(portfolio, pace)?;
            } else {
                let Self { scorer, level, worths, candidates, .. } = self;
                pace.step(scorer.expand(level, self.expanded, worths, candidates)?)?;
                self.expanded += 1;
            }
        }
        Ok(Turn::Paused)
    }
}
