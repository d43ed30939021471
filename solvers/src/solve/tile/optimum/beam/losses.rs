//! The moves of a profile, with what each loses of the scores' ceiling.

use std::sync::Arc;

use super::super::super::exact_cover::{ExactCover, Supply};
use super::super::super::obstacle::Scores;
use super::super::super::profile::{Counter, Move, Moves, Profile};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;
use crate::solve::{Context, Reservation};

pub(super) struct Losses<'a> {
    pub scores: Arc<Scores>,
    pub profile: Profile<'a>,
    /// For each place, the moves that decide it and their losses, which rise.
    tables: Vec<(Moves, Vec<i64>)>,
    _memory: Reservation<'a>,
}

impl<'a> Losses<'a> {
    pub fn new(
        problem: &'a ExactCover<'a>,
        scores: Arc<Scores>,
        context: &'a Context,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Stop> {
        let counted = |(&supply, &surplus): (&Supply, &i64)| Supply {
            // Each copy of such a piece that stays unused is a loss, so they are counted.
            is_limited: supply.is_limited || surplus > 0,
            ..supply
        };
        let supplies = Vec::from_iter(problem.supplies.iter().zip(&scores.surpluses).map(counted));
        let profile = Profile::new(problem, &supplies, None, context, pace)?;
        let cells = problem.board.cell_count();
        let mut bytes = cells as usize * size_of::<(Moves, Vec<i64>)>();
        let (mut memory, mut tables) =
            (context.reserve(bytes)?, Vec::with_capacity(cells as usize));
        for cell in 0..cells {
            let loss = |way: Move| {
                let Some(placement) = way.placement() else { return scores.cells[cell as usize] };
                let piece = problem.piece(placement) as usize;
                let due = scores.lowest[piece].unwrap_or(0)
                    + if way.counter.is_some() { 0 } else { scores.surpluses[piece].min(0) };
                scores.of_placement(problem, placement) - due
            };
            let mut ways = Vec::from_iter(profile.ways_at(cell).iter().map(|&w| (loss(w), w)));
            sort_by_key(&mut ways, |&(loss, _)| loss);
            let (losses, ways): (Vec<i64>, _) = ways.into_iter().unzip();
            let moves = profile.table(cell, ways);
            bytes += moves.bytes() + size_of_val(&losses[..]);
            memory.resize(bytes)?;
            context.check()?;
            tables.push((moves, losses));
        }
        Ok(Self { scores, profile, tables, _memory: memory })
    }

    /// Visits each move from a state that loses no more than `room`, as the next undecided place,
    /// the state there, the loss and the move. Gives the steps that it took.
    #[inline]
    pub fn each(
        &self,
        place: usize,
        state: &[u64],
        room: i64,
        child: &mut [u64],
        mut visit: impl FnMut(usize, &[u64], i64, Move),
    ) -> usize {
        let ((moves, losses), mut rank) = (&self.tables[place], 0);
        while rank < losses.len() && losses[rank] <= room {
            if moves.fits(rank, state) {
                let (way, mut loss) = (moves.ways[rank], losses[rank]);
                if let Some(counter) = self.profile.counter(way).filter(|c| c.owed(state) == 0) {
                    loss -= self.surplus(counter).min(0);
                }
                if loss <= room
                    && let Some(distance) = self.profile.make(state, way, moves.mask(rank), child)
                {
                    visit(place + distance as usize, child, loss, way);
                }
            }
            rank += 1;
        }
        4 + 2 * rank
    }

    /// What a last state loses by the copies that it has not used, unless some are owed.
    pub fn close(&self, state: &[u64]) -> Option<i64> {
        let loss = |counter: &Counter| {
            let unused = i64::from(counter.supply.most - counter.used(state));
            (counter.owed(state) == 0).then(|| unused * self.surplus(counter).max(0))
        };
        self.profile.counters.iter().map(loss).sum()
    }

    #[inline]
    fn surplus(&self, counter: &Counter) -> i64 {
        self.scores.surpluses[counter.piece as usize]
    }
}
