//! Depth-first branch and bound on the linear relaxation, with reduced-cost fixing.
//!
//! A node takes the placement that the relaxation uses most but not wholly, and later does without
//! it. One simplex serves the whole tree, and only its exact certificates cut anything off.

use super::super::index::Index;
use super::shared::Shared;
use crate::model::Stop;
use crate::solve::linear::{Program, Simplex, Status};
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

pub(super) struct Brancher<'a> {
    shared: &'a Shared<'a>,
    index: Index<'a>,
    simplex: Simplex,
    /// The placements that have been taken or ruled out on the way to this node.
    trail: Vec<u32>,
    /// Each taken placement whose other branch is still open, as its place on the trail, with the
    /// bound of its node.
    forks: Vec<(usize, i64)>,
    memory: Reservation<'a>,
}

impl<'a> Brancher<'a> {
    pub fn new(shared: &'a Shared<'a>, context: &'a Context) -> Result<Self, Stop> {
        let problem = shared.problem;
        let memory = context.reserve(16 * problem.entry_count())?;
        let (index, mut program) = (Index::new(problem, context)?, Program::default());
        for placement in 0..problem.placement_count() {
            program.add_column(-shared.gain_of(&[placement]), 1);
        }
        let row = |placements: &[u32]| Vec::from_iter(placements.iter().map(|&column| (column, 1)));
        for cell in 0..problem.board.cell_count() {
            let least = problem.board.is_required(cell).then_some(1);
            program.add_row(row(index.covering(cell)), least, Some(1));
        }
        for (piece, supply) in (0..).zip(&problem.supplies) {
            let least = (supply.least > 0).then_some(supply.least.into());
            let most = supply.is_limited.then_some(supply.most.into());
            if least.or(most).is_some() {
                program.add_row(row(index.of_piece(piece)), least, most);
            }
        }
        let (simplex, trail, forks) = (Simplex::new(program), Vec::new(), Vec::new());
        Ok(Self { shared, index, simplex, trail, forks, memory })
    }

    /// Says whether it can go on.
    pub fn advance(&mut self, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        while !pace.is_spent() && !self.shared.is_settled() {
            let cutoff = 0.001 - self.shared.target() as f64;
            let status = self.simplex.solve(cutoff, 500, pace)?;
            self.memory.resize(self.simplex.bytes())?;
            if status == Status::Paused {
                continue;
            }
            pace.step(3 * self.shared.problem.entry_count())?;
            if !self.descend() && !self.backtrack() {
                self.shared.prove(self.shared.gain());
            }
        }
        Ok(true)
    }

    /// Goes to the node's first child, unless it holds no better tiling.
    fn descend(&mut self) -> bool {
        let (certificate, shared) = (self.simplex.certificate(), self.shared);
        let all = 0..shared.problem.placement_count();
        self.offer(all.clone().filter(|&placement| self.simplex.value(placement) > 0.5).collect());
        let (bound, target) = (-certificate.bound(), shared.target());
        if bound < target {
            return false;
        }
        shared.prove(self.forks.iter().map(|&(_, bound)| bound).fold(bound, i64::max));
        let mut chosen = None::<(u32, f64)>;
        for placement in all.clone() {
            if self.simplex.column_bounds(placement) != (0, 1) {
                continue;
            } else if -certificate.bound_with(placement, 1) < target {
                self.fix(placement, 0);
                continue;
            }
            let value = self.simplex.value(placement);
            let merit = if value < 1.0 - 1e-6 { value } else { 1e-7 };
            if chosen.is_none_or(|(_, best)| merit > best) {
                chosen = Some((placement, merit));
            }
        }
        let Some((placement, _)) = chosen else {
            self.offer(all.filter(|&taken| self.simplex.column_bounds(taken).0 == 1).collect());
            return false;
        };
        self.forks.push((self.trail.len(), bound));
        self.fix(placement, 1);
        for &cell in shared.problem.cells(placement) {
            for place in 0..self.index.covering(cell).len() {
                let other = self.index.covering(cell)[place];
                if self.simplex.column_bounds(other) == (0, 1) {
                    self.fix(other, 0);
                }
            }
        }
        true
    }

    /// Goes to the last open branch, if there is one.
    fn backtrack(&mut self) -> bool {
        while let Some((place, bound)) = self.forks.pop() {
            let taken = self.trail[place];
            self.trail.drain(place..).for_each(|free| self.simplex.set_column_bounds(free, 0, 1));
            if bound >= self.shared.target() {
                self.fix(taken, 0);
                return true;
            }
        }
        false
    }

    fn fix(&mut self, placement: u32, value: u32) {
        self.simplex.set_column_bounds(placement, value, value);
        self.trail.push(placement);
    }

    /// Hands in these placements if they are a better tiling.
    fn offer(&self, placements: Vec<u32>) {
        let problem = self.shared.problem;
        if self.shared.gain_of(&placements) <= self.shared.gain() {
            return;
        }
        let mut covers = vec![0; problem.board.cell_count() as usize];
        let mut used = vec![0; problem.supplies.len()];
        for &placement in &placements {
            problem.cells(placement).iter().for_each(|&cell| covers[cell as usize] += 1);
            used[problem.piece(placement) as usize] += 1;
        }
        let is_met = |(cell, count)| count == 1 || count == 0 && !problem.board.is_required(cell);
        let mut supplies = problem.supplies.iter().zip(used);
        if (0..).zip(covers).all(is_met) && supplies.all(|(s, n)| (s.least..=s.most).contains(&n)) {
            self.shared.offer(&placements);
        }
    }
}
