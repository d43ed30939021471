//! Branch and bound on whether a site is chosen, the node with the best bound first.

use std::collections::BinaryHeap;
use std::sync::{Arc, OnceLock};

use super::relaxation::{Relaxation, Subproblem};
use super::savings::Savings;
use super::standing::Standing;
use super::swap::Swaps;
use crate::model::Stop;
use crate::solve::explore::explore;
use crate::solve::pace::Pace;
use crate::solve::spread::ranked::Ranked;
use crate::solve::{Context, Reservation};

const STEPS_IN_A_ROUND: usize = if cfg!(test) { 3 } else { 20 };
const FIRST_TURN: u64 = if cfg!(test) { 1 << 10 } else { 1 << 22 };

/// Settles the standing, or else gives a choice that the table flatters into seeming the best.
pub(super) fn search(
    savings: &Savings<'_>,
    standing: &Standing<'_>,
    hint: Vec<u32>,
    may_swap: bool,
    context: &Context,
) -> Result<Option<Vec<u32>>, Stop> {
    let tree = Tree { savings, standing, may_swap, flattered: OnceLock::new(), context };
    let mut tables = vec![Tables::new(&tree)?];
    let first = &mut tables[0].swaps;
    tree.try_sites(first, hint, &savings.useful, &Pace::new(context))?;
    let prices = Arc::new(Prices { values: first.prices(), _memory: context.reserve(0)? });
    let root = Subproblem { open: Vec::new(), free: savings.useful.clone() };
    let mut open = BinaryHeap::from([tree.node(root, prices, i64::MAX, 0)?]);
    let mut steps = FIRST_TURN;
    while tree.flattered.get().is_none() && !standing.is_settled() {
        let pace = Pace::with_budget(context, steps);
        let pause = || pace.is_spent() || tree.flattered.get().is_some();
        let ending = explore(&mut open, &mut tables, &pace, pause, |tables, node| {
            tree.expand(&node.item, tables, &pace)
        });
        if tree.flattered.get().is_none() {
            let losses = open.iter().map(|node| savings.loss_after(node.item.bound));
            standing.prove(losses.min().unwrap_or(standing.loss()));
        }
        ending?;
        while tables.len() < context.threads && context.memory_left() > context.memory / 2 {
            tables.push(Tables::new(&tree)?);
        }
        steps = steps.saturating_add(steps / 8);
    }
    Ok(tree.flattered.into_inner())
}

struct Tree<'a> {
    savings: &'a Savings<'a>,
    standing: &'a Standing<'a>,
    may_swap: bool,
    flattered: OnceLock<Vec<u32>>,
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
            relaxation: Relaxation::new(tree.savings, tree.standing.count),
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
        self.savings.saving_to_beat(self.standing.loss())
    }

    fn expand(
        &self,
        node: &Node<'a>,
        Tables { relaxation, swaps, .. }: &mut Tables<'a>,
        pace: &Pace<'_>,
    ) -> Result<Vec<Ranked<Node<'a>>>, Stop> {
        let (mut problem, count) = (node.problem.clone(), self.standing.count);
        // A node branches once its bound has fallen by too small a share of the gap, so often.
        let (least_share, mut stalls_left) = if node.depth == 0 { (50, 4) } else { (8, 1) };
        let mut bound = node.bound;
        for round in 0.. {
            if bound < self.wanted() || self.flattered.get().is_some() {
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
                sites.sort_by(|a, b| usage(b).total_cmp(&usage(a)));
                let likely = problem.open.iter().chain(&sites).copied().take(count).collect();
                sites.retain(|site| usage(site) > 1e-3);
                self.try_sites(swaps, likely, &sites, pace)?;
            }
            if stalls_left == 0 {
                break;
            }
            let (before, wanted) = (relaxation.bound, self.wanted());
            relaxation.improve(&mut problem, wanted, STEPS_IN_A_ROUND, pace)?;
            bound = bound.min(relaxation.bound);
            stalls_left -=
                usize::from(before - relaxation.bound <= (before - wanted) / least_share);
            if node.depth == 0 {
                self.standing.prove(self.savings.loss_after(bound.max(wanted - 1)));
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
        swaps.start(sites, self.standing.count, pace)?;
        let ending = if self.may_swap { swaps.descend(others, pace) } else { Ok(()) };
        if swaps.saved >= self.wanted() {
            if swaps.is_flattered() {
                self.flattered.get_or_init(|| swaps.chosen.clone());
            } else {
                self.standing.offer(self.savings.loss_after(swaps.saved), &swaps.chosen);
            }
        }
        ending
    }
}
