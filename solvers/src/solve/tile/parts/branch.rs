//! Branch and cut on the linear [`relaxation`] of one part, with reduced-cost fixing.
//!
//! The root is tightened by rounds of [`cuts`]. A node then takes an option that the relaxation uses
//! in part, and later does without it. One simplex serves the whole tree, and only its exact
//! certificates cut anything off. A node whose options have become few, or have fallen apart, is
//! handed over to a [`Forest`] of its components.

use super::super::methods::CUTS;
use super::forest::{Forest, INFEASIBLE, Record};
use super::node::Node;
use super::part::Part;
use super::{cuts, relaxation};
use crate::model::Stop;
use crate::solve::linear::{Simplex, Status};
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// Cuts end once so many rounds have closed less than this share of the gap to the target.
const ROUNDS_JUDGED: usize = 3;
const LEAST_SHARE_CLOSED: f64 = 0.1;
/// A gap of more steps of the gain is mostly the fault of the best solution so far.
const WIDEST_GAP: f64 = 4.0;
/// Denser cuts are sought only in a round with less than one clique for so many items.
const ITEMS_FOR_A_CLIQUE: usize = 50;

pub(super) struct BranchAndCut<'a> {
    /// Made in the first turn, unless it is inherited.
    simplex: Option<Simplex>,
    /// The objective after each round of cuts, until they end.
    rounds: Option<Vec<f64>>,
    /// The options that have been taken or ruled out on the way to this node.
    trail: Vec<u32>,
    /// Each taken option whose other branch is still open, as its place on the trail, with the
    /// bound of its node.
    forks: Vec<(usize, i64)>,
    /// What this node has been handed over to.
    rest: Option<Box<Forest<'a>>>,
    /// The search of a neighbourhood of the relaxation's solution, with the steps that it has left.
    guess: Option<(Box<Forest<'a>>, u64)>,
    /// The steps of the tree itself, and how many it will have had at the next guess.
    steps: u64,
    next_guess: u64,
    memory: Option<Reservation<'a>>,
}

impl<'a> BranchAndCut<'a> {
    pub fn new(simplex: Option<Simplex>) -> Self {
        let (trail, forks, rest, guess, memory) = Default::default();
        Self {
            simplex,
            rounds: Some(Vec::new()),
            trail,
            forks,
            rest,
            guess,
            steps: 0,
            next_guess: 0,
            memory,
        }
    }

    /// Whether all that is left has been handed over.
    pub fn has_restarted(&self) -> bool {
        self.rest.is_some() && self.forks.is_empty()
    }

    /// Goes on until the pace is spent or the record is closed.
    pub fn advance(
        &mut self,
        part: &Part<'_>,
        record: &mut Record,
        context: &'a Context,
        pace: &mut Pace<'_>,
    ) -> Result<(), Stop> {
        let mut simplex = self.simplex.take().unwrap_or_else(|| relaxation::of(part));
        let mut memory = self.memory.take().map_or_else(|| context.reserve(0), Ok)?;
        while !pace.is_spent() && !record.is_closed() {
            memory.resize(simplex.bytes())?;
            let before = pace.steps();
            if let Some((guess, steps)) = &mut self.guess {
                let turn = &mut Pace::with_budget(pace.context, pace.left().min(*steps));
                let is_done = guess.advance(record.target(), turn)?;
                pace.charge(turn.steps());
                *steps = steps.saturating_sub(turn.steps());
                guess.better_than(INFEASIBLE).into_iter().for_each(|found| record.offer(found));
                if is_done || *steps == 0 {
                    self.guess = None;
                }
            } else if let Some(rest) = &mut self.rest {
                let is_done = rest.advance(record.target(), pace)?;
                rest.better_than(INFEASIBLE).into_iter().for_each(|found| record.offer(found));
                let bound = rest.bound();
                self.prove(bound, record);
                if is_done {
                    self.rest = None;
                    self.backtrack(&mut simplex, record);
                }
            } else {
                let status = simplex.solve(0.001 - record.target() as f64, 500, pace)?;
                if status != Status::Paused {
                    let node = &mut Node { part, simplex: &mut simplex, record, context, status };
                    if !self.visit(node, pace)? {
                        self.backtrack(&mut simplex, record);
                    }
                }
                self.steps += pace.steps() - before;
            }
        }
        (self.simplex, self.memory) = (Some(simplex), Some(memory));
        Ok(())
    }

    /// Notes the bound of the node in hand.
    fn prove(&self, bound: i64, record: &mut Record) {
        record.prove(self.forks.iter().map(|&(_, bound)| bound).fold(bound, i64::max));
    }

    /// Takes the next step at a node whose relaxation is solved, unless nothing that is sought is there.
    fn visit(&mut self, node: &mut Node<'_, 'a>, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        let (part, certificate) = (node.part, node.simplex.certificate());
        pace.step(6 * part.options.entry_count())?;
        node.offer(|simplex, option| simplex.value(option) > 0.5);
        let (bound, target) = (-certificate.bound(), node.record.target());
        if bound < target {
            return Ok(false);
        }
        self.prove(bound, node.record);
        for option in part.options.numbers() {
            if !node.is_free(option) {
                continue;
            } else if -certificate.bound_with(option, 1) < target {
                self.fix(node.simplex, option, 0);
            } else if -certificate.bound_with(option, 0) < target {
                self.take(node, option);
            }
        }
        let largest = node.largest_component();
        if largest == 0 {
            node.offer(|simplex, option| simplex.column_bounds(option).0 == 1);
            return Ok(false);
        } else if node.is_few(largest) {
            self.rest = Some(node.forest(&|_| true, pace)?);
        } else if self.cut(node, pace)? {
            return Ok(true);
        } else if self.steps >= self.next_guess {
            self.next_guess = 2 * self.steps + 1;
            self.guess = node.neighbourhood(pace)?.map(|guess| (guess, self.steps / 2 + 1));
        } else {
            let option = node.branching_option();
            self.forks.push((self.trail.len(), bound));
            self.take(node, option);
        }
        Ok(true)
    }

    /// Adds a round of cuts, unless they have stopped paying.
    fn cut(&mut self, node: &mut Node<'_, 'a>, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        let (part, objective) = (node.part, node.simplex.objective());
        let Some(mut rounds) = self.rounds.take().filter(|_| node.status == Status::Optimal) else {
            return Ok(false);
        };
        let gap = (-objective - node.record.target() as f64).min(WIDEST_GAP * part.step as f64);
        let earlier = rounds.iter().rev().nth(ROUNDS_JUDGED - 1);
        if earlier.is_some_and(|earlier| objective - earlier < LEAST_SHARE_CLOSED * gap.max(0.1)) {
            *node.simplex = relaxation::without_slack_cuts(part, node.simplex);
            return Ok(true);
        }
        let separate = || {
            let mut found = cuts::cliques(part, node.simplex, pace)?;
            if found.len() * ITEMS_FOR_A_CLIQUE < part.items.len() {
                found.extend(cuts::gomory(part, node.simplex, pace)?);
            }
            Ok::<_, Stop>(found)
        };
        let found = node.context.assist(CUTS, separate)?.unwrap_or_default();
        if found.is_empty() {
            return Ok(false);
        }
        *node.simplex = relaxation::without_slack_cuts(part, node.simplex);
        for cut in found {
            node.simplex.add_row(cut.entries, None, Some(cut.most));
        }
        rounds.push(objective);
        self.rounds = Some(rounds);
        Ok(true)
    }

    /// Goes to the last open branch, or else closes the record.
    fn backtrack(&mut self, simplex: &mut Simplex, record: &mut Record) {
        while let Some((place, bound)) = self.forks.pop() {
            let taken = self.trail[place];
            self.trail.drain(place..).for_each(|free| simplex.set_column_bounds(free, 0, 1));
            if bound >= record.target() {
                return self.fix(simplex, taken, 0);
            }
        }
        record.prove(INFEASIBLE);
    }

    fn take(&mut self, node: &mut Node<'_, 'a>, option: u32) {
        self.fix(node.simplex, option, 1);
        for &other in node.part.options[option].iter().flat_map(|&item| &node.part.items[item]) {
            if node.is_free(other) {
                self.fix(node.simplex, other, 0);
            }
        }
    }

    fn fix(&mut self, simplex: &mut Simplex, option: u32, value: u32) {
        simplex.set_column_bounds(option, value, value);
        self.trail.push(option);
    }
}
