//! Monte Carlo estimate of the size of a search tree (Knuth, "Estimating the efficiency of
//! backtrack programs", STAN-CS-74-442, 1974), from a batch of paths and not from one.
//!
//! A probe follows one batch of sampled states down the tree, and multiplies the rates at which
//! they grow. It costs about as much as one batch at each depth.

use fastrand::Rng;

use super::batch::{Batch, Rule};
use super::lanes::LANE_COUNT;
use super::matrix::Matrix;
use super::moves::Move;
use super::state::State;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;

/// The most moves that a probe, or the making of jobs, asks of one batch.
pub(super) const MOST_MOVES: usize = 4096;

/// Before symmetry and merging, which mostly leave a small part of them.
const MOST_STATES_IN_REACH: f64 = 1e10;

/// The size of a whole search, with no use of symmetry or merging.
#[derive(Clone, Copy, Default)]
pub(in super::super) struct Estimate {
    pub states: f64,
    pub tilings: f64,
}

impl Estimate {
    pub fn is_within_reach(self) -> bool {
        self.states <= MOST_STATES_IN_REACH
    }

    /// Whether so much of the tree is tilings that it would be slow to count them one by one.
    pub fn is_dense(self) -> bool {
        self.tilings * 10.0 > self.states
    }
}

pub(super) struct Prober<'p, 'a, const W: usize> {
    /// What the probes have cost, in states of a search.
    pub work: f64,
    matrix: &'p Matrix<'p, W>,
    batch: &'p mut Batch<'a>,
    context: &'p Context,
    rng: Rng,
}

impl<'p, 'a, const W: usize> Prober<'p, 'a, W> {
    pub fn new(matrix: &'p Matrix<'p, W>, batch: &'p mut Batch<'a>, context: &'p Context) -> Self {
        Self { work: 0.0, matrix, batch, context, rng: Rng::with_seed(0) }
    }

    /// Estimates the trees below these states.
    pub fn probe(&mut self, roots: &[State<W>], rule: Rule) -> Result<Estimate, Stop> {
        let (mut level, mut estimate) = (roots.to_vec(), Estimate::default());
        // How many states of the tree each one of the level stands for.
        let mut weight = 1.0;
        while !level.is_empty() {
            Pace::new(self.context).spend(2 * (self.matrix.table.len() + LANE_COUNT))?;
            let population = weight * level.len() as f64;
            let finished = level.iter().filter(|state| self.matrix.is_finished(state)).count();
            estimate.states += population;
            estimate.tilings += weight * finished as f64;
            let (parents, children) = self.branch_on_sample(&level, rule);
            (level, weight) = (children, population / parents as f64);
        }
        Ok(estimate)
    }

    /// The size of the sample, and its children.
    fn branch_on_sample(&mut self, level: &[State<W>], rule: Rule) -> (usize, Vec<State<W>>) {
        let mut size = level.len().min(LANE_COUNT);
        loop {
            // Its table is never narrowed, so a batch costs more than in a search.
            self.work += 2.0 * LANE_COUNT as f64;
            // Relatives lie together, so even steps take a fairer sample than chance would.
            let offset = self.rng.u32(..level.len() as u32) as usize;
            let pick = |step: usize| level[(step * level.len() + offset) / size];
            let sample: Vec<State<W>> = (0..size).map(pick).collect();
            let (taken, moves) =
                self.batch.branch(&self.matrix.table.options, rule, &sample, MOST_MOVES);
            if taken == size {
                let lay = |next: &Move| self.matrix.lay(&sample[next.state as usize], next.option);
                return (size, moves.iter().map(lay).collect());
            }
            size = taken;
        }
    }
}
