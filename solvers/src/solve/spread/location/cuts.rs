//! Branch and cut on the sparse dual simplex, for a choice of many sites that each help few clients.
//!
//! There the Lagrangian bound is off by a little in many places, and branching alone would go through
//! all their combinations. Cuts close each of those gaps by itself.
//!
//! The program is that of the p-median problem by radii. Each saving that a client can get is a
//! *level*, whose column is 1 if it gets less, and costs the step down to the next. Its row says that
//! it is 1 if the level above is, unless one of its own sites is chosen.

use std::collections::BinaryHeap;

use super::relaxation::Subproblem;
use super::savings::Savings;
use super::swap::Swaps;
use super::tree::Tree;
use crate::model::Stop;
use crate::solve::Reservation;
use crate::solve::linear::{Program, Simplex, Status};
use crate::solve::pace::Pace;
use crate::solve::sorting::{sort, sort_by};
use crate::solve::spread::ranked::Ranked;
use crate::solve::turns::Turn;

/// Savings with more bits are rounded up, for the simplex to tell its prices apart.
const COST_BITS: u32 = 20;
const TOLERANCE: f64 = 1e-5;
const CUTS_AT_A_TIME: usize = 100;
/// The root branches after so many rounds of cuts that each closed under a hundredth of its gap.
const MOST_STALLS: u32 = 4;

pub(super) struct BranchAndCut<'a> {
    /// Its first columns are the free sites, and its first rows are not cuts.
    simplex: Simplex,
    rows: u32,
    root: Subproblem,
    /// What a choice saves, in the table's units, if the program's cost is 0.
    most_saved: i64,
    /// The program counts in units of 2 to this.
    unit_bits: u32,
    open: BinaryHeap<Ranked<Node<'a>>>,
    /// Of the rounds of cuts: the last objective, and how many have been in vain.
    objective: f64,
    stalls: u32,
    memory: Reservation<'a>,
}

struct Node<'a> {
    /// The columns that it fixes, with their values.
    fixed: Vec<(u32, u32)>,
    /// None of its choices saves more.
    bound: i64,
    depth: usize,
    _memory: Reservation<'a>,
}

impl<'a> BranchAndCut<'a> {
    pub fn new(tree: &Tree<'a>, root: Subproblem, pace: &Pace<'_>) -> Result<Self, Stop> {
        let savings = tree.savings;
        let memory = tree.context.reserve(256 * root.entries(savings))?;
        let mut floors = vec![0; savings.clients()];
        for entry in root.open.iter().flat_map(|&site| savings.column(site)) {
            floors[entry.client as usize] = entry.saving.max(floors[entry.client as usize]);
        }
        let unit_bits = savings.shift.max(Savings::BITS - COST_BITS);
        let units = |saving: u32| saving.div_ceil(1 << unit_bits);
        let (mut program, mut offers) = (Program::default(), vec![Vec::new(); floors.len()]);
        for &site in &root.free {
            let column = program.add_column(0, 1);
            for entry in savings.column(site) {
                let gain = units(entry.saving.saturating_sub(floors[entry.client as usize]));
                offers[entry.client as usize].extend((gain > 0).then_some((gain, column)));
            }
        }
        let places = (tree.bounds.count - root.open.len()) as i64;
        let mut rows =
            program.add_row((0..root.free.len() as u32).map(|it| (it, 1)), None, Some(places));
        let mut most_saved: i64 = floors.iter().map(|&floor| i64::from(floor)).sum();
        for offers in &mut offers {
            sort(offers);
            most_saved += offers.last().map_or(0, |&(gain, _)| i64::from(gain) << unit_bits);
            let (mut levels, mut above) =
                (offers.chunk_by(|a, b| a.0 == b.0).rev().peekable(), None);
            while let Some(level) = levels.next() {
                let step = level[0].0 - levels.peek().map_or(0, |next| next[0].0);
                let column = program.add_column(step.into(), 1);
                let sites = level.iter().map(|&(_, site)| (site, 1));
                let entries = sites.chain(above).chain([(column, 1)]);
                rows = program.add_row(entries, Some(above.is_none().into()), None);
                above = Some((column, -1));
            }
        }
        pace.spend(16 * root.entries(savings))?;
        let first = Node {
            fixed: Vec::new(),
            bound: i64::MAX,
            depth: 0,
            _memory: tree.context.reserve(0)?,
        };
        Ok(Self {
            simplex: Simplex::new(program),
            rows: rows + 1,
            root,
            most_saved,
            unit_bits,
            open: BinaryHeap::from([Ranked::new(first, i64::MAX, 0, tree.context)]),
            objective: f64::MIN,
            stalls: 0,
            memory,
        })
    }

    pub fn advance(
        &mut self,
        tree: &Tree<'a>,
        swaps: &mut Swaps<'_>,
        pace: &Pace<'_>,
    ) -> Result<Turn, Stop> {
        while !pace.is_spent() && !tree.is_over() {
            let Some(node) = self.open.pop() else { break };
            if node.item.bound >= tree.wanted() {
                self.expand(node.item, tree, swaps, pace)?;
            }
        }
        tree.prove(self.open.iter().map(|node| node.item.bound));
        Ok(if tree.is_over() { Turn::Settled } else { Turn::Paused })
    }

    /// Puts the node back if there is more to do there, and else its children.
    fn expand(
        &mut self,
        mut node: Node<'a>,
        tree: &Tree<'a>,
        swaps: &mut Swaps<'_>,
        pace: &Pace<'_>,
    ) -> Result<(), Stop> {
        let (columns, sites) = (self.simplex.column_count() as u32, self.root.free.len() as u32);
        (0..columns).for_each(|column| self.simplex.set_column_bounds(column, 0, 1));
        node.fixed.iter().for_each(|&(it, value)| self.simplex.set_column_bounds(it, value, value));
        let status = self.simplex.solve(self.budget(tree) as f64 + 0.01, usize::MAX, pace)?;
        let certificate = self.simplex.certificate();
        pace.spend(self.simplex.bytes() / 16)?;
        if certificate.bound() > self.budget(tree) {
            return Ok(());
        }
        node.bound =
            node.bound.min(self.most_saved - (certificate.bound().max(0) << self.unit_bits));
        if status == Status::Paused {
            return self.keep(node, tree);
        }
        self.round(tree, swaps, pace)?;
        if node.depth == 0 && status == Status::Optimal && self.cut(tree, pace)? {
            return self.keep(node, tree);
        }

        let budget = self.budget(tree);
        for column in (0..sites).filter(|&it| self.simplex.column_bounds(it) == (0, 1)) {
            let value = (0..2).find(|&value| certificate.bound_with(column, 1 - value) > budget);
            node.fixed.extend(value.map(|value| (column, value)));
        }
        node.fixed.iter().for_each(|&(it, value)| self.simplex.set_column_bounds(it, value, value));
        // A site that is wholly chosen comes after any fraction, and before one that is left out.
        let doubt = |column: u32| {
            let value = self.simplex.value(column);
            (value * (1.0 - value)).max(TOLERANCE * value)
        };
        let free = (0..sites).filter(|&it| self.simplex.column_bounds(it) == (0, 1));
        let Some(column) = free.max_by(|&a, &b| doubt(a).total_cmp(&doubt(b))) else {
            let chosen = (0..sites).filter(|&it| self.simplex.column_bounds(it) == (1, 1));
            let chosen = chosen.map(|column| self.root.free[column as usize]);
            return tree.try_sites(
                swaps,
                self.root.open.iter().copied().chain(chosen).collect(),
                &[],
                pace,
            );
        };
        for value in [0, 1] {
            let fixed = [&node.fixed[..], &[(column, value)]].concat();
            let _memory =
                tree.context.reserve(2 * size_of::<Node<'_>>() + size_of_val(&fixed[..]))?;
            self.keep(Node { fixed, bound: node.bound, depth: node.depth + 1, _memory }, tree)?;
        }
        Ok(())
    }

    fn keep(&mut self, node: Node<'a>, tree: &Tree<'a>) -> Result<(), Stop> {
        let (bound, depth) = (node.bound, node.depth);
        self.open.push(Ranked::new(node, bound, depth, tree.context));
        self.memory.resize(2 * self.simplex.bytes())
    }

    /// The most that the program may cost for a choice to beat the best.
    fn budget(&self, tree: &Tree<'_>) -> i64 {
        (self.most_saved - tree.wanted()) >> self.unit_bits
    }

    /// Offers the sites that the solution uses most, after swaps with the others that it uses.
    fn round(&self, tree: &Tree<'a>, swaps: &mut Swaps<'_>, pace: &Pace<'_>) -> Result<(), Stop> {
        let free = &self.root.free;
        let mut used =
            Vec::from_iter(self.simplex.solution().take_while(|it| (it.0 as usize) < free.len()));
        sort_by(&mut used, |a, b| b.1.total_cmp(&a.1));
        let used = Vec::from_iter(used.iter().map(|&(column, _)| free[column as usize]));
        let likely = self.root.open.iter().chain(&used).copied().take(tree.bounds.count).collect();
        tree.try_sites(swaps, likely, &used, pace)
    }

    /// Replaces the cuts that have slack by new ones, and says whether to solve again.
    fn cut(&mut self, tree: &Tree<'_>, pace: &Pace<'_>) -> Result<bool, Stop> {
        let before = std::mem::replace(&mut self.objective, self.simplex.objective());
        let gap = (self.budget(tree) + 1) as f64 - self.objective;
        self.stalls += u32::from(self.objective - before <= gap.abs() / 100.0);
        let cuts = match self.stalls < MOST_STALLS {
            true => self.simplex.zero_half_cuts(CUTS_AT_A_TIME, pace)?,
            false => Vec::new(),
        };
        let rows = 0..self.simplex.row_count();
        let kept =
            Vec::from_iter(rows.filter(|&row| row < self.rows || self.simplex.is_tight(row)));
        let columns = Vec::from_iter(0..self.simplex.column_count() as u32);
        self.simplex = self.simplex.restricted(&kept, &columns);
        for cut in &cuts {
            self.simplex.add_row(cut.entries.iter().copied(), None, Some(cut.most));
        }
        Ok(!cuts.is_empty())
    }
}
