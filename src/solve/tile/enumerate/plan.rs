//! Picks the demand to start with and the rule to go on with, by sampling the search.
//!
//! A probe follows one batch of evenly picked states down the tree, and multiplies the rates at
//! which they grow. It costs about as much as one batch at each depth, and probing stops once it
//! has cost a small part of the best search so far. Nothing here depends on the machine.

use super::batch::{Batch, Rule};
use super::lanes::LANE_COUNT;
use super::matrix::{Matrix, State};
use super::opening::Symmetries;
use crate::model::Stop;
use crate::solve::Context;

/// The most moves that a probe, or the making of jobs, asks of one batch.
pub(super) const MOST_MOVES: usize = 2048;
/// How much of the search's estimated cost may go into probes.
const PROBING_SHARE: f64 = 0.02;
/// What a state costs under `Rule::Sweep`, merging included, if it costs 1 under the other rule.
const SWEEP_COST: f64 = 0.5;
/// How much more a search costs when its first fork is not clean.
const UNCLEAN_COST: f64 = 2.0;
/// How many states of a sweep it takes to fill one place among the dead ends.
const STATES_FOR_EACH_DEAD_END: f64 = 32.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub first_demand: Option<usize>,
    pub rule: Rule,
    /// Whether tilings are so many that it pays to count them by the state, and not one by one.
    pub is_dense: bool,
    /// How many are worth remembering.
    pub dead_ends: usize,
}

/// The size of a whole search, with no use of symmetry or merging.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Estimate {
    pub states: f64,
    pub tilings: f64,
    /// The states that the probe itself cost.
    work: f64,
}

impl Plan {
    /// A query that `may_end_early` is not worth more than the first probes.
    pub fn by_probing<const W: usize>(
        matrix: &Matrix<'_, W>,
        symmetries: &Symmetries<'_>,
        may_end_early: bool,
        batch: &mut Batch<'_>,
        context: &Context,
    ) -> Result<Self, Stop> {
        let mut best =
            Self { first_demand: None, rule: Rule::FewestFits, is_dense: false, dead_ends: 0 };
        let (mut least_cost, mut work) = (f64::INFINITY, 0.0);
        let mut rules = vec![(Rule::FewestFits, 1.0), (Rule::Sweep, SWEEP_COST)];
        for (demand, factor) in candidates(matrix, symmetries) {
            for &(rule, rule_cost) in &rules {
                let estimate = probe(matrix, Some(demand), rule, f64::INFINITY, batch, context)?;
                let states = estimate.states * factor / symmetries.order() as f64;
                if states * rule_cost < least_cost {
                    least_cost = states * rule_cost;
                    let is_dense = estimate.tilings * matrix.depth as f64 > estimate.states;
                    let repeats = rule == Rule::Sweep && !may_end_early && !is_dense;
                    let dead_ends = if repeats { states / STATES_FOR_EACH_DEAD_END } else { 0.0 };
                    best = Self {
                        first_demand: Some(demand),
                        rule,
                        is_dense,
                        dead_ends: dead_ends as usize,
                    };
                }
                work += estimate.work;
            }
            // Which rule is better has little to do with the start.
            rules.retain(|&(rule, _)| rule == best.rule);
            if may_end_early || work > least_cost * PROBING_SHARE {
                break;
            }
        }
        Ok(best)
    }
}

/// The demands to start with, the likeliest first, each with a factor for its cost.
fn candidates<const W: usize>(
    matrix: &Matrix<'_, W>,
    symmetries: &Symmetries<'_>,
) -> Vec<(usize, f64)> {
    const MOST_CANDIDATES: usize = 24;
    let mut candidates: Vec<(f64, usize, f64)> = Vec::new();
    let mut unclean_sizes = Vec::new();
    for demand in matrix.open_demands(&matrix.start) {
        let rows: Vec<u32> = matrix.table.list(demand).collect();
        if symmetries.keep(1..symmetries.order(), &rows) {
            candidates.push((rows.len() as f64, demand, 1.0));
        } else {
            unclean_sizes.push((rows.len(), demand));
        }
    }
    // The rule would soon reach any other cell by itself.
    if let Some((size, demand)) = unclean_sizes.into_iter().min() {
        candidates.push((size as f64 * UNCLEAN_COST * 2.0, demand, UNCLEAN_COST));
    }
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    candidates.iter().take(MOST_CANDIDATES).map(|&(_, demand, factor)| (demand, factor)).collect()
}

/// It gives up once it has passed `most_states`.
pub(super) fn probe<const W: usize>(
    matrix: &Matrix<'_, W>,
    first_demand: Option<usize>,
    rule: Rule,
    most_states: f64,
    batch: &mut Batch<'_>,
    context: &Context,
) -> Result<Estimate, Stop> {
    let mut states: Vec<State<W>> = vec![matrix.start];
    if let Some(demand) = first_demand {
        let rows = matrix.table.list(demand).filter(|&row| matrix.fits(&matrix.start, row));
        states = rows.map(|row| matrix.lay(&matrix.start, row)).collect();
    }
    // How many states of the tree each one of the sample stands for.
    let mut weight = 1.0;
    let (mut estimate, mut rng) = (Estimate::default(), fastrand::Rng::with_seed(0));
    while !states.is_empty() && estimate.states <= most_states {
        context.check()?;
        let population = weight * states.len() as f64;
        estimate.states += population;
        estimate.tilings +=
            weight * states.iter().filter(|state| matrix.is_finished(state)).count() as f64;
        estimate.work += 2.0 * LANE_COUNT as f64;
        for place in 0..states.len().min(LANE_COUNT) {
            let other = rng.u32(place as u32..states.len() as u32);
            states.swap(place, other as usize);
        }
        let (taken, moves) = batch.branch(&matrix.table, rule, &states, MOST_MOVES);
        weight = population / taken as f64;
        states = moves.iter().map(|m| matrix.lay(&states[m.state as usize], m.row)).collect();
    }
    Ok(estimate)
}
