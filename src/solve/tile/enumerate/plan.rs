//! Picks the demand to start with and the rule to go on with, by probing the trees that they give.
//!
//! Probing stops once it has cost a small part of the best search so far. Nothing here depends on
//! the machine, so all the shards of a count make the same plan.

use super::batch::{Batch, Rule};
use super::matrix::{Matrix, State};
use super::opening::Symmetries;
use super::probe::{Estimate, Prober};
use crate::model::Stop;
use crate::solve::Context;

const MOST_STARTS: usize = 24;
/// How much of the search's estimated cost may go into probes.
const PROBING_SHARE: f64 = 0.015;
/// What a state costs under `Rule::Sweep`, merging included, if it costs 1 under the other rule.
const SWEEP_COST: f64 = 0.67;
/// How much more a search costs when its first fork is not clean.
const UNCLEAN_LOSS: f64 = 3.0;
/// Such a start is probed before a clean one only if it has this many times fewer rows.
const UNCLEAN_RANK: usize = 4;
/// In a sweep of fewer states, remembering dead ends costs more than it saves.
const LONG_SWEEP: usize = 4_000_000;
/// How many states of a sweep it takes to fill one place among the dead ends.
const STATES_FOR_EACH_DEAD_END: usize = 32;
/// How many states of a sweep it takes to pay for trying one row in one opening.
const STATES_FOR_EACH_LOOKAHEAD: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub first_demand: Option<usize>,
    pub rule: Rule,
    /// Whether tilings are so many that it pays to count them by the state, and not one by one.
    pub is_dense: bool,
    /// How many are worth remembering.
    pub dead_ends: usize,
    /// With more, each is too short to be worth trying every row in it first.
    pub most_openings_to_look_ahead: usize,
}

/// A demand to start with.
struct Start<const W: usize> {
    demand: usize,
    /// The states to probe.
    roots: Vec<State<W>>,
    /// How much of their trees is left once all the symmetry is used.
    share: f64,
}

/// A start and a rule, with what the probes have said of them.
struct Trial<'a, const W: usize> {
    start: &'a Start<W>,
    rule: Rule,
    total: Estimate,
    probes: u32,
}

impl<const W: usize> Trial<'_, W> {
    fn states(&self) -> f64 {
        self.start.share * self.total.states / f64::from(self.probes)
    }

    fn cost(&self) -> f64 {
        self.states() * if self.rule == Rule::Sweep { SWEEP_COST } else { 1.0 }
    }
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
        let mut prober = Prober::new(matrix, batch, context);
        let may_go_on = |prober: &Prober<'_, '_, W>, best: &Trial<'_, W>| {
            !may_end_early && prober.work < best.cost() * PROBING_SHARE
        };
        let (starts, mut trials) = (starts(matrix, symmetries), Vec::new());
        for start in &starts {
            // Which rule is better has little to do with the start.
            let rules = match trials.first() {
                None => vec![Rule::FewestFits, Rule::Sweep],
                Some(best) if may_go_on(&prober, best) => vec![best.rule],
                Some(_) => break,
            };
            let new = |rule| Trial { start, rule, total: Estimate::default(), probes: 0 };
            let first_new = trials.len();
            trials.extend(rules.into_iter().map(new));
            prober.rank(&mut trials, first_new)?;
        }
        // One probe is rough, so the better half is probed again.
        while trials.len() > 2 && may_go_on(&prober, &trials[0]) {
            trials.truncate(trials.len().div_ceil(2));
            prober.rank(&mut trials, 0)?;
        }
        let trivial = Self {
            first_demand: None,
            rule: Rule::Sweep,
            is_dense: false,
            dead_ends: 0,
            most_openings_to_look_ahead: 0,
        };
        Ok(trials.first().map_or(trivial, |best| Self::after(best, matrix, may_end_early)))
    }

    fn after<const W: usize>(
        best: &Trial<'_, W>,
        matrix: &Matrix<'_, W>,
        may_end_early: bool,
    ) -> Self {
        let is_dense = best.total.tilings * matrix.depth as f64 > best.total.states;
        let is_whole_sweep = best.rule == Rule::Sweep && !may_end_early;
        let swept = if is_whole_sweep { best.states() as usize } else { 0 };
        let remembers = swept > LONG_SWEEP && !is_dense;
        // Looking ahead leaves far corners with few fits, which draws a sweep to them. That is a
        // loss where it lives on merges: in a long one, or with copies.
        let looks_ahead = !remembers && !matrix.has_copies;
        let lookaheads = if looks_ahead { swept / STATES_FOR_EACH_LOOKAHEAD } else { 0 };
        Self {
            first_demand: Some(best.start.demand),
            rule: best.rule,
            is_dense,
            dead_ends: if remembers { swept / STATES_FOR_EACH_DEAD_END } else { 0 },
            most_openings_to_look_ahead: lookaheads / matrix.table.len().max(1),
        }
    }
}

/// The likeliest first.
fn starts<const W: usize>(matrix: &Matrix<'_, W>, symmetries: &Symmetries<'_>) -> Vec<Start<W>> {
    let order = symmetries.order();
    let fits = |demand| matrix.table.list(demand).filter(|&row| matrix.fits(&matrix.start, row));
    let (mut ranked, mut unclean) = (Vec::new(), Vec::new());
    for demand in matrix.open_demands(&matrix.start) {
        let rows: Vec<u32> = fits(demand).collect();
        if symmetries.keep(1..order, &rows) {
            ranked.push((rows.len(), demand, true));
        } else {
            unclean.push((UNCLEAN_RANK * rows.len(), demand, false));
        }
    }
    // The rule would soon reach any other cell by itself.
    ranked.extend(unclean.into_iter().min());
    ranked.sort_unstable();
    let start = |&(size, demand, is_clean): &(usize, usize, bool)| {
        let is_least = |&row: &u32| (1..order).all(|other| symmetries.image(other, row) >= row);
        let leaders = fits(demand).filter(|row| !is_clean || is_least(row));
        let roots: Vec<State<W>> = leaders.map(|row| matrix.lay(&matrix.start, row)).collect();
        let share = match is_clean {
            // Where a row keeps a symmetry, later forks win about half of what they might.
            true => (size as f64 / (roots.len() * order).max(1) as f64).sqrt(),
            false => UNCLEAN_LOSS / order as f64,
        };
        Start { demand, roots, share }
    };
    ranked.iter().take(MOST_STARTS).map(start).collect()
}

impl<const W: usize> Prober<'_, '_, W> {
    /// Probes the trials from this one on, and sorts them all by cost.
    fn rank(&mut self, trials: &mut [Trial<'_, W>], first: usize) -> Result<(), Stop> {
        for trial in &mut trials[first..] {
            let estimate = self.probe(&trial.start.roots, trial.rule, f64::INFINITY)?;
            trial.total.states += estimate.states;
            trial.total.tilings += estimate.tilings;
            trial.probes += 1;
        }
        trials.sort_by(|one, other| one.cost().total_cmp(&other.cost()));
        Ok(())
    }
}
