//! A connected matrix, with its best cover and its bound, and the two exact methods that close the
//! gap between them.

use std::sync::Arc;

use super::dynamic::Dynamic;
use super::proof::Proof;
use super::{Matrix, Verdict, local};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::spread::methods::{COVER_BRANCH, COVER_DYNAMIC};
use crate::solve::{Context, Reservation};

pub(super) struct Part<'a> {
    pub matrix: Arc<Matrix<'a>>,
    /// What the caller calls each column.
    names: Vec<u32>,
    pub best: Vec<u32>,
    /// No cover has fewer columns.
    pub bound: usize,
    dynamic: Dynamic<'a>,
    /// The proofs under way, each for another budget.
    proofs: Vec<Proof<'a>>,
    _memory: Reservation<'a>,
}

impl<'a> Part<'a> {
    pub fn new(
        matrix: Matrix<'a>,
        names: Vec<u32>,
        hint: impl Iterator<Item = u32>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        Ok(Self {
            _memory: context.reserve(2 * size_of_val(&names[..]) + 2 * size_of::<Self>())?,
            best: local::complete(&matrix, hint, context)?,
            bound: matrix.packing_bound(),
            dynamic: Dynamic::new(&matrix),
            matrix: Arc::new(matrix),
            names,
            proofs: Vec::new(),
        })
    }

    pub fn is_open(&self) -> bool {
        self.bound < self.best.len()
    }

    pub fn named_best(&self) -> impl Iterator<Item = u32> {
        self.best.iter().map(|&column| self.names[column as usize])
    }

    /// Gives each method a turn at finding a cover within the budget, or refuting one. The budget
    /// is between the bound and the best.
    pub fn prove(
        &mut self,
        budget: usize,
        dynamic_share: f64,
        pace: &Pace<'a>,
    ) -> Result<(), Stop> {
        let (steps, context) = ((pace.left() as f64 * dynamic_share) as u64, pace.context);
        if steps > 0
            && let Some(cover) = context
                .attempt(COVER_DYNAMIC, || self.dynamic.advance(&self.matrix, steps, context))?
        {
            if cover.len() > self.best.len() || !self.matrix.is_covered_by(&cover) {
                return Err(Stop::Unverified);
            }
            (self.bound, self.best) = (cover.len(), cover);
        } else if context.is_on(COVER_BRANCH) {
            let place = self.proofs.iter().take_while(|proof| proof.budget != budget).count();
            if place == self.proofs.len() {
                self.proofs.push(Proof::new(&self.matrix, budget));
            }
            let proof = &mut self.proofs[place];
            let verdict = context.settle(COVER_BRANCH, || proof.advance(pace));
            self.bound = self.bound.max(proof.bound());
            match verdict? {
                Verdict::Cover(cover) => self.best = cover,
                Verdict::Refuted => self.bound = self.bound.max(budget + 1),
                Verdict::Undecided => {}
            }
        } else {
            pace.spend(pace.left() as usize)?;
        }
        self.proofs.retain(|proof| (self.bound..self.best.len()).contains(&proof.budget));
        if !self.is_open() {
            self.dynamic.retire();
        }
        Ok(())
    }

    /// Frees the memory of the nodes that wait, and says whether that was any to speak of.
    pub fn shed_nodes(&mut self) -> bool {
        self.proofs.iter_mut().fold(false, |has_shed, proof| proof.shed() | has_shed)
    }

    /// Gives up dynamic programming, and says whether that freed any tables.
    pub fn shed_tables(&mut self) -> bool {
        self.dynamic.retire()
    }
}
