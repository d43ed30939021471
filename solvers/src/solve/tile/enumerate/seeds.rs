//! Splits the search among shards and threads.
//!
//! The top of the tree is grown level by level into *seeds*, which are dealt to the shards in turn.
//! Up to there nothing depends on the threads or the machine. A shard then grows its own seeds
//! until its threads have enough, and they take them in ever shorter runs.

use std::collections::VecDeque;

use super::batch::{Batch, Rule};
use super::matrix::Matrix;
use super::opening::Opening;
use super::probe::MOST_MOVES;
use super::state::State;
use crate::model::Stop;
use crate::solve::jobs::JobQueue;
use crate::solve::sorting::sort_by_key;
use crate::solve::{Context, Reservation, Shard};

const SEEDS_FOR_EACH_SHARD: usize = 256;
const SEEDS_FOR_EACH_THREAD: usize = 256;
const MOST_SEEDS: usize = 1 << 18;

/// The root of a subtree.
pub(super) struct Seed<const W: usize> {
    pub opening: usize,
    pub state: State<W>,
    /// All that led here, the opening's included.
    pub options: Vec<u32>,
    /// Its part of the work, if siblings have equal parts.
    share: f64,
}

pub(super) struct Seeds<'a, const W: usize> {
    seeds: VecDeque<Seed<W>>,
    queue: JobQueue,
    threads: usize,
    memory: Reservation<'a>,
}

/// What growing a seed takes.
pub(super) struct Grower<'g, 'a, const W: usize> {
    pub matrix: &'g Matrix<'a, W>,
    pub openings: &'g [Opening<W>],
    pub rule: Rule,
    pub batch: &'g mut Batch<'a>,
}

impl<'a, const W: usize> Seeds<'a, W> {
    pub fn new(
        mut grower: Grower<'_, '_, W>,
        shard: Shard,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let seed = |(opening, start): (usize, &Opening<W>)| Seed {
            opening,
            state: start.state,
            options: start.options().collect(),
            share: start.share,
        };
        let seeds = grower.openings.iter().enumerate().map(seed).collect();
        let (threads, memory) = (context.threads, context.reserve(0)?);
        let mut jobs = Self { seeds, queue: JobQueue::default(), threads, memory };
        if shard.count > 1 {
            let wanted = SEEDS_FOR_EACH_SHARD.saturating_mul(shard.count);
            jobs.grow(&mut grower, wanted, context)?;
            let mut numbers = 0..;
            jobs.seeds.retain(|_| numbers.next().is_some_and(|seed| shard.owns(seed)));
        }
        if threads > 1 {
            let affordable = context.memory_left() / 16 / Self::seed_bytes(grower.matrix.depth);
            let wanted = SEEDS_FOR_EACH_THREAD.saturating_mul(threads).min(affordable);
            jobs.grow(&mut grower, wanted, context)?;
        }
        sort_by_key(jobs.seeds.make_contiguous(), |seed| seed.opening);
        let total: f64 = jobs.seeds.iter().map(|seed| seed.share).sum();
        jobs.seeds.iter_mut().for_each(|seed| seed.share /= total);
        Ok(jobs)
    }

    /// Seeds of one opening, and their part of the shard's work.
    pub fn take(&self, most: usize) -> Option<(&[Seed<W>], f64)> {
        let (seeds, _) = self.seeds.as_slices();
        let jobs = self.queue.take(|first| {
            let left = &seeds[first..];
            let fair = if self.threads > 1 { left.len().div_ceil(4 * self.threads) } else { most };
            let run = left.iter().take(fair.min(most));
            run.take_while(|seed| seed.opening == left[0].opening).count()
        })?;
        let seeds = &seeds[jobs];
        Some((seeds, seeds.iter().map(|seed| seed.share).sum()))
    }

    /// Replaces the oldest seeds by their children until there are enough, or only tilings.
    fn grow(
        &mut self,
        grower: &mut Grower<'_, '_, W>,
        wanted: usize,
        context: &Context,
    ) -> Result<(), Stop> {
        const STEP: usize = 64;
        let Grower { matrix, openings, rule, batch } = grower;
        let mut finished = Vec::new();
        while !self.seeds.is_empty() && self.seeds.len() + finished.len() < wanted.min(MOST_SEEDS) {
            context.check()?;
            let states: Vec<_> = self.seeds.iter().take(STEP).map(|seed| seed.state).collect();
            let (taken, moves) =
                batch.branch(&matrix.table.options, *rule, &states, MOST_MOVES / 8);
            let count = self.seeds.len() + finished.len() + moves.len();
            let depth = self.seeds.back().map_or(0, |seed| seed.options.len()) + 1;
            self.memory.resize(count * Self::seed_bytes(depth))?;
            let parents: Vec<Seed<W>> = self.seeds.drain(..taken).collect();
            let mut children = [0.0; STEP];
            moves.iter().for_each(|next| children[next.state as usize] += 1.0);
            for next in moves {
                let Seed { opening, state, options, share } = &parents[next.state as usize];
                if !openings[*opening].bans(next.option) {
                    let (state, options) =
                        (matrix.lay(state, next.option), [options, &[next.option][..]].concat());
                    let share = share / children[next.state as usize];
                    self.seeds.push_back(Seed { opening: *opening, state, options, share });
                }
            }
            finished.extend(parents.into_iter().filter(|seed| matrix.is_finished(&seed.state)));
        }
        self.seeds.extend(finished);
        Ok(())
    }

    fn seed_bytes(depth: usize) -> usize {
        size_of::<Seed<W>>() + depth * size_of::<u32>()
    }
}
