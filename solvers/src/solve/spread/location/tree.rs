//! Branch and bound on whether a site is chosen, the node with the best bound first.

use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex, OnceLock};

use super::cuts::BranchAndCut;
use super::loss::{Loss, LossBounds, Objective};
use super::relaxation::{Relaxation, Subproblem};
use super::savings::Savings;
use super::swap::Swaps;
use crate::model::Stop;
use crate::solve::explore::explore;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by;
use crate::solve::spread::methods::{SUM_CUTS, SUM_LAGRANGIAN, SUM_SWAP};
use crate::solve::spread::ranked::Ranked;
use crate::solve::spread::survey::Survey;
use crate::solve::turns::{Method, Turn, take_turns};
use crate::solve::{Context, Reservation, locked};

/// Branch and cut has from a sixteenth of this weight in the turns to four times as much.
const BRANCHING_WEIGHT: u64 = 16;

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
    let (underestimated, root) = Default::default();
    let tree = Tree { savings, bounds, flood, underestimated, root, context };
    let mut tables = vec![Tables::new(&tree)?];
    let first = &mut tables[0].swaps;
    tree.try_sites(first, hint, &savings.useful, &Pace::new(context))?;
    let prices = Arc::new(Prices { values: first.prices(), _memory: context.reserve(0)? });
    let root = Subproblem { open: Vec::new(), free: savings.useful.clone() };
    let mut open = BinaryHeap::from([tree.node(root, prices, i64::MAX, 0)?]);
    let mut branch = |tables: &mut Vec<_>, pace: &mut Pace<'_>| {
        let pause = || pace.is_spent() || tree.is_over();
        let ending = explore(&mut open, tables, pace, &pause, |tables, node| {
            tree.expand(&node.item, tables, pace)
        });
        tree.prove(open.iter().map(|node| node.item.bound));
        ending?;
        while tables.len() < context.threads && context.memory_left() > context.memory / 2 {
            tables.push(Tables::new(&tree)?);
        }
        Ok(if tree.is_over() { Turn::Settled } else { Turn::Paused })
    };
    // Both searches go on from what the root leaves.
    let mut root_turn = Pace::with_budget(context, 1);
    context.settle(SUM_LAGRANGIAN, || branch(&mut tables, &mut root_turn))?;
    if let Some(root) = tree.root.get().filter(|_| !tree.is_over()) {
        let (tables, tree, mut search) = (Mutex::new(tables), &tree, None);
        let cut = Method::sharing(SUM_CUTS, &tables, move |tables, pace| {
            let search = match &mut search {
                Some(search) => search,
                none => none.insert(BranchAndCut::new(tree, root.clone(), pace)?),
            };
            search.advance(tree, &mut tables[0].swaps, pace)
        });
        // The more sites are chosen, the more gaps there are for branching to multiply.
        let thresholds = &context.thresholds.spread;
        let mut share = (bounds.count as f64 / thresholds.many_sites).powi(3).min(4.0);
        if bounds.objective == Objective::TotalTime {
            // Its program has a row for each distance, and seldom repays that for fewer sites.
            share *= share.min(1.0);
        }
        let start = 16 * root.entries(savings) as u64 + (savings.clients() as u64).pow(2);
        let branch = Method::sharing(SUM_LAGRANGIAN, &tables, branch);
        let methods = vec![
            branch.weighted(BRANCHING_WEIGHT).delayed(root_turn.steps()).needed(),
            cut.weighted((share * BRANCHING_WEIGHT as f64) as u64).delayed(start),
        ];
        take_turns(methods, thresholds.first_sum_turn / 4, context)?;
    }
    Ok(tree.underestimated.get().cloned())
}

/// What the searches on one table share.
pub(super) struct Tree<'a> {
    pub savings: &'a Savings<'a>,
    pub bounds: &'a LossBounds<'a>,
    /// The exact loss of a choice.
    flood: &'a (dyn Fn(&[u32]) -> Result<Loss, Stop> + Sync),
    underestimated: OnceLock<Vec<u32>>,
    /// What the relaxation has left of the whole problem.
    root: OnceLock<Subproblem>,
    pub context: &'a Context,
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

    pub fn is_over(&self) -> bool {
        self.underestimated.get().is_some() || self.bounds.is_settled()
    }

    /// Notes the bounds of all the nodes that a search has left.
    pub fn prove(&self, bounds: impl Iterator<Item = i64>) {
        if self.underestimated.get().is_none() {
            self.bounds.prove(bounds.max().map_or(Loss::MAX, |it| self.savings.loss_after(it)));
        }
    }

    /// The least that a choice must save to beat the best.
    pub fn wanted(&self) -> i64 {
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
        if node.depth == 0 {
            self.root.get_or_init(|| problem.clone());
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
    pub fn try_sites(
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
            } else if self.savings.dropped_bits > 0
                || swaps.chosen.iter().any(|&site| self.savings.column(site).is_empty())
            {
                self.bounds.offer((self.flood)(&swaps.chosen)?, &swaps.chosen);
            } else {
                self.bounds.offer(self.savings.loss_after(swaps.saved), &swaps.chosen);
            }
        }
        ending.map(drop)
    }
}
