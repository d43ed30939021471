//! Branch and bound on whether a site is chosen, the node with the best bound first.

use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex, OnceLock};

use super::loss::{Loss, LossBounds};
use super::relaxation::{Relaxation, Subproblem};
use super::savings::Savings;
use super::swap::Swaps;
use crate::model::Stop;
use crate::solve::explore::explore;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by;
use crate::solve::spread::methods::{SUM_LAGRANGIAN, SUM_SWAP};
use crate::solve::spread::ranked::Ranked;
use crate::solve::spread::survey::Survey;
use crate::solve::turns::{Turn, take_rounds};
use crate::solve::{Context, Reservation, locked};

/// Closes the bounds, or else gives a choice that seems the best only because the table
/// underestimates its loss.
pub(super) fn search(
    savings: &Savings<'_>,
    survey: &mut Survey<'_>,
    bounds: &LossBounds<'_>,
    hint: Vec<u32>,
    context: &Context,
) -> Result<Option<Vec<u32>>, Stop> {
    let survey = Mutex::new(survey);
    let flood = &|sites: &[u32]| {
        let mut survey = locked(&survey);
        survey.spread(sites, bounds.objective.horizon()).map(|()| bounds.loss_of_flood(&survey))
    };
    let tree = Tree { savings, bounds, flood, underestimated: OnceLock::new(), context };
    let mut tables = vec![Tables::new(&tree)?];
    let first = &mut tables[0].swaps;
    tree.try_sites(first, hint, &savings.useful, &Pace::new(context))?;
    let prices = Arc::new(Prices { values: first.prices(), _memory: context.reserve(0)? });
    let root = Subproblem { open: Vec::new(), free: savings.useful.clone() };
    let mut open = BinaryHeap::from([tree.node(root, prices, i64::MAX, 0)?]);
    let mut branch = |(): &mut (), steps: u64| {
        if tree.underestimated.get().is_some() || bounds.is_settled() {
            return Ok(Turn::Settled);
        }
        let pace = Pace::with_budget(context, steps);
        let pause = || pace.is_spent() || tree.underestimated.get().is_some();
        let ending = explore(&mut open, &mut tables, &pace, pause, |tables, node| {
            tree.expand(&node.item, tables, &pace)
        });
        if tree.underestimated.get().is_none() {
            let losses = open.iter().map(|node| savings.loss_after(node.item.bound));
            bounds.prove(losses.min().unwrap_or(bounds.loss()));
        }
        ending?;
        while tables.len() < context.threads && context.memory_left() > context.memory / 2 {
            tables.push(Tables::new(&tree)?);
        }
        Ok(Turn::Paused)
    };
    let (first, next) =
        (context.thresholds.spread.first_sum_round, |steps: u64| steps.saturating_add(steps / 8));
    take_rounds(&mut (), &mut [(SUM_LAGRANGIAN, &mut branch)], first, next, context)?;
    Ok(tree.underestimated.into_inner())
}

struct Tree<'a> {
    savings: &'a Savings<'a>,
    bounds: &'a LossBounds<'a>,
    /// The exact loss of a choice.
    flood: &'a (dyn Fn(&[u32]) -> Result<Loss, Stop> + Sync),
    underestimated: OnceLock<Vec<u32>>,
    context: &'a Context,
}

struct Node<'a> {
    problem: Subproblem,
    /// Its parent's.
    prices: Arc<Prices<'a>>,
    /// None of its choices saves more.
    bound: i64,
    depth: usize,
    _memory: Reservation<'a>,
}

struct Prices<'a> {
    values: Vec<u32>,
    _memory: Reservation<'a>,
}

/// What one thread works with.
struct Tables<'a> {
    relaxation: Relaxation<'a>,
    swaps: Swaps<'a>,
    _memory: Reservation<'a>,
}

impl<'a> Tables<'a> {
    fn new(tree: &Tree<'a>) -> Result<Self, Stop> {
        Ok(Self {
            _memory: tree.context.reserve(2 * Relaxation::bytes(tree.savings))?,
            relaxation: Relaxation::new(tree.savings, tree.bounds.count),
            swaps: Swaps::new(tree.savings),
        })
    }
}

impl<'a> Tree<'a> {
    fn node(
        &self,
        problem: Subproblem,
        prices: Arc<Prices<'a>>,
        bound: i64,
        depth: usize,
    ) -> Result<Ranked<Node<'a>>, Stop> {
        let sites = problem.open.len() + problem.free.len();
        let _memory = self.context.reserve(2 * size_of::<Node<'_>>() + sites * size_of::<u32>())?;
        let node = Node { problem, prices, bound, depth, _memory };
        Ok(Ranked::new(node, bound, depth, self.context))
    }

    fn wanted(&self) -> i64 {
        self.savings.saving_to_beat(self.bounds.loss())
    }

    fn expand(
        &self,
        node: &Node<'a>,
        Tables { relaxation, swaps, .. }: &mut Tables<'a>,
        pace: &Pace<'_>,
    ) -> Result<Vec<Ranked<Node<'a>>>, Stop> {
        let (mut problem, count) = (node.problem.clone(), self.bounds.count);
        // A node branches once its bound has fallen by too small a share of the gap, so often.
        let (least_share, mut stalls_left) = if node.depth == 0 { (50, 4) } else { (8, 1) };
        let mut bound = node.bound;
        for round in 0.. {
            if bound < self.wanted() || self.underestimated.get().is_some() {
                return Ok(Vec::new());
            } else if problem.open.len() == count
                || problem.open.len() + problem.free.len() <= count
            {
                let sites = problem.open.into_iter().chain(problem.free).take(count).collect();
                self.try_sites(swaps, sites, &[], pace)?;
                return Ok(Vec::new());
            } else if round == 0 {
                relaxation.load(&problem, &node.prices.values, pace)?;
            } else if node.depth == 0 || stalls_left == 0 {
                let mut sites = problem.free.clone();
                let usage = |site: &u32| relaxation.usage[*site as usize];
                sort_by(&mut sites, |a, b| usage(b).total_cmp(&usage(a)));
                let likely = problem.open.iter().chain(&sites).copied().take(count).collect();
                sites.retain(|site| usage(site) > 1e-3);
                self.try_sites(swaps, likely, &sites, pace)?;
            }
            if stalls_left == 0 {
                break;
            }
            let (before, wanted) = (relaxation.bound, self.wanted());
            relaxation.improve(
                &mut problem,
                wanted,
                self.context.thresholds.spread.price_updates,
                pace,
            )?;
            bound = bound.min(relaxation.bound);
            stalls_left -=
                usize::from(before - relaxation.bound <= (before - wanted) / least_share);
            if node.depth == 0 {
                self.bounds.prove(self.savings.loss_after(bound.max(wanted - 1)));
            }
        }
        let doubt = |site: u32| (relaxation.usage[site as usize] - 0.6).abs();
        let place = (0..problem.free.len())
            .min_by(|&a, &b| doubt(problem.free[a]).total_cmp(&doubt(problem.free[b])));
        let site = problem.free.remove(place.ok_or(Stop::Unverified)?);
        let _memory = self.context.reserve(size_of_val(&relaxation.prices[..]))?;
        let prices = Arc::new(Prices { values: relaxation.prices.clone(), _memory });
        let mut with = problem.clone();
        with.open.push(site);
        let child = |problem| self.node(problem, prices.clone(), bound, node.depth + 1);
        [problem, with].into_iter().map(child).collect()
    }

    /// Improves a choice with some other sites, and offers it.
    fn try_sites(
        &self,
        swaps: &mut Swaps<'_>,
        sites: Vec<u32>,
        others: &[u32],
        pace: &Pace<'_>,
    ) -> Result<(), Stop> {
        swaps.start(sites, self.bounds.count, pace)?;
        let ending = self.context.assist(SUM_SWAP, || swaps.descend(others, pace));
        if swaps.saved >= self.wanted() {
            if swaps.is_underestimated() {
                self.underestimated.get_or_init(|| swaps.chosen.clone());
            } else if self.savings.dropped_bits > 0 {
                self.bounds.offer((self.flood)(&swaps.chosen)?, &swaps.chosen);
            } else {
                self.bounds.offer(self.savings.loss_after(swaps.saved), &swaps.chosen);
            }
        }
        ending.map(drop)
    }
}
