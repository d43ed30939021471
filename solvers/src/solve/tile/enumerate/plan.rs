//! Picks the item to start with and the rule to go on with, by probing the trees that they give.
//!
//! Probing stops once it has cost a small part of the best search so far. Nothing here depends on
//! the machine, so all the shards of a count make the same plan.

use std::ops::RangeInclusive;

use super::batch::{Batch, Rule};
use super::matrix::Matrix;
use super::opening::OptionSymmetries;
use super::probe::{Estimate, Prober};
use super::state::State;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::sorting::{sort, sort_by};

const MOST_STARTS: usize = 24;
/// How much of the search's estimated cost may go into probes.
const PROBING_SHARE: f64 = 0.015;
/// What a state costs under `Rule::Scan`, merging included, if it costs 1 under the other rule.
const SCAN_COST: f64 = 0.67;
/// How much more a search costs when its first fork is not clean.
const UNCLEAN_LOSS: f64 = 3.0;
/// Such a start is probed before a clean one only if it has this many times fewer options.
const UNCLEAN_RANK: usize = 4;
/// In a scan of fewer states, remembering dead ends costs more than it saves.
const LONG_SCAN: usize = 4_000_000;
/// How many states of a scan it takes to fill one place among the dead ends.
const STATES_FOR_EACH_DEAD_END: usize = 32;
/// How many states of a scan it takes to pay for trying one option in one opening.
const STATES_FOR_EACH_LOOKAHEAD: usize = 16;

/// A scan that costs less than so many probes is not worth one for the other rule.
const PROBES_IN_A_SHORT_SCAN: f64 = 8.0;
/// More make fuller batches and more merges, but wider tables, and memory that is slow to touch first.
const MOVES_IN_A_LEVEL: RangeInclusive<usize> = 2048..=8192;
const STATES_FOR_EACH_MOVE_IN_A_LEVEL: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub first_item: Option<usize>,
    pub rule: Rule,
    /// Whether tilings are so many that it pays to count them by the state, and not one by one.
    pub is_dense: bool,
    pub moves_in_a_level: usize,
    /// How many are worth remembering.
    pub dead_ends: usize,
    /// With more, each is too short to be worth trying every option in it first.
    pub most_openings_to_look_ahead: usize,
}

/// An item to start with.
struct Start<const W: usize> {
    item: usize,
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
        self.states() * if self.rule == Rule::Scan { SCAN_COST } else { 1.0 }
    }
}

impl Plan {
    /// A query that `may_end_early` is not worth more than the first probes.
    pub fn by_probing<const W: usize>(
        matrix: &Matrix<'_, W>,
        symmetries: &OptionSymmetries<'_>,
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
            let rule = match trials.first() {
                None => Rule::Scan,
                Some(best) if may_go_on(&prober, best) => best.rule,
                Some(_) => break,
            };
            let new = |rule| Trial { start, rule, total: Estimate::default(), probes: 0 };
            let first_new = trials.len();
            trials.push(new(rule));
            prober.rank(&mut trials, first_new)?;
            if first_new == 0 && trials[0].cost() > PROBES_IN_A_SHORT_SCAN * prober.work {
                trials.push(new(Rule::FewestFits));
                prober.rank(&mut trials, 1)?;
            }
        }
        // One probe is rough, so the better half is probed again.
        while trials.len() > 2 && may_go_on(&prober, &trials[0]) {
            trials.truncate(trials.len().div_ceil(2));
            prober.rank(&mut trials, 0)?;
        }
        let trivial = Self {
            first_item: None,
            rule: Rule::Scan,
            is_dense: false,
            moves_in_a_level: *MOVES_IN_A_LEVEL.start(),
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
        let is_whole_scan = best.rule == Rule::Scan && !may_end_early;
        let scanned = if is_whole_scan { best.states() as usize } else { 0 };
        let remembers = scanned > LONG_SCAN && !is_dense;
        // Looking ahead leaves far corners with few fits, which draws a scan to them. That is a
        // loss where it lives on merges: in a long one, or with copies.
        let looks_ahead = !remembers && !matrix.has_copies;
        let lookaheads = if looks_ahead { scanned / STATES_FOR_EACH_LOOKAHEAD } else { 0 };
        Self {
            first_item: Some(best.start.item),
            rule: best.rule,
            is_dense,
            moves_in_a_level: (best.states() as usize / STATES_FOR_EACH_MOVE_IN_A_LEVEL)
                .clamp(*MOVES_IN_A_LEVEL.start(), *MOVES_IN_A_LEVEL.end()),
            dead_ends: if remembers { scanned / STATES_FOR_EACH_DEAD_END } else { 0 },
            most_openings_to_look_ahead: lookaheads / matrix.table.len().max(1),
        }
    }
}

/// The likeliest first.
fn starts<const W: usize>(
    matrix: &Matrix<'_, W>,
    symmetries: &OptionSymmetries<'_>,
) -> Vec<Start<W>> {
    let order = symmetries.order();
    let fits = |item| matrix.meeting(item).filter(|&option| matrix.fits(&matrix.start, option));
    let (mut ranked, mut unclean) = (Vec::new(), Vec::new());
    for item in matrix.open_items(&matrix.start) {
        let options: Vec<u32> = fits(item).collect();
        if symmetries.keep(1..order, &options) {
            ranked.push((options.len(), item, true));
        } else {
            unclean.push((UNCLEAN_RANK * options.len(), item, false));
        }
    }
    // The rule would soon reach any other cell by itself.
    ranked.extend(unclean.into_iter().min());
    sort(&mut ranked);
    let start = |&(size, item, is_clean): &(usize, usize, bool)| {
        let is_least =
            |&option: &u32| (1..order).all(|other| symmetries.image(other, option) >= option);
        let representatives = fits(item).filter(|option| !is_clean || is_least(option));
        let roots: Vec<State<W>> =
            representatives.map(|option| matrix.lay(&matrix.start, option)).collect();
        let share = match is_clean {
            // Where an option keeps a symmetry, later forks win about half of what they might.
            true => (size as f64 / (roots.len() * order).max(1) as f64).sqrt(),
            false => UNCLEAN_LOSS / order as f64,
        };
        Start { item, roots, share }
    };
    ranked.iter().take(MOST_STARTS).map(start).collect()
}

impl<const W: usize> Prober<'_, '_, W> {
    /// Probes the trials from this one on, and sorts them all by cost.
    fn rank(&mut self, trials: &mut [Trial<'_, W>], first: usize) -> Result<(), Stop> {
        for trial in &mut trials[first..] {
            let estimate = self.probe(&trial.start.roots, trial.rule)?;
            trial.total.states += estimate.states;
            trial.total.tilings += estimate.tilings;
            trial.probes += 1;
        }
        sort_by(trials, |one, other| one.cost().total_cmp(&other.cost()));
        Ok(())
    }
}
