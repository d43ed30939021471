//! Branch and bound on the linear relaxation, with reduced-cost fixing: finds a cover within the
//! budget, or proves that there is none.
//!
//! Each node is a smaller set cover problem with the basis of its parent. Its linear relaxation
//! may refute it, and else rules out the columns that cost too much. Dominance shrinks what is
//! left. Then the node branches on a [`split`]: one side gains it as a row, and the other loses its
//! columns, so no cover is lost and each side has fewer.
//!
//! Short of memory, a node that waits keeps only the decisions that lead to it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Verdict;
use super::dominance::Remainder;
use super::matrix::Matrix;
use super::relaxation::{Decision, Relaxation, is_allowed};
use super::split;
use crate::model::Stop;
use crate::solve::explore::explore;
use crate::solve::linear::{Simplex, Status};
use crate::solve::pace::Pace;

/// The simplex goes on until its objective passes the budget by this much, far more than its
/// rounding.
const MARGIN: f64 = 1e-4;
/// A node that needs more pivots than this goes back on the stack, so that the proof can pause.
const PIVOTS_AT_A_TIME: usize = 400;
/// After so many turns without a rise in its objective, it branches anyway.
const MOST_STALLS: u32 = 8;

pub(super) struct Proof<'a> {
    matrix: Arc<Matrix<'a>>,
    pub budget: usize,
    open: Vec<Node<'a>>,
    /// No cover has fewer columns, by the relaxation at the root.
    bound: AtomicUsize,
}

#[derive(Default)]
struct Node<'a> {
    /// The last of those that lead here.
    decision: Option<Arc<Decision>>,
    relaxation: Option<Relaxation<'a>>,
    /// How often it has gone back on the stack without a rise in its objective.
    stalls: u32,
}

impl<'a> Proof<'a> {
    pub fn new(matrix: &Arc<Matrix<'a>>, budget: usize) -> Self {
        Self { matrix: matrix.clone(), budget, open: vec![Node::default()], bound: 0.into() }
    }

    pub fn bound(&self) -> usize {
        self.bound.load(Relaxed)
    }

    pub fn advance(&mut self, pace: &Pace<'a>) -> Result<Verdict, Stop> {
        let Self { matrix, budget, open, bound } = self;
        let prover = Prover { matrix, budget: *budget, bound, cover: OnceLock::new(), pace };
        let pause = || prover.cover.get().is_some() || pace.is_spent();
        let no_tables = &mut vec![(); pace.context.threads];
        let ending = explore(open, no_tables, pace, &pause, |(), node| prover.expand(node));
        match prover.cover.into_inner() {
            Some(cover) => Ok(Verdict::Cover(cover)),
            None if open.is_empty() => Ok(Verdict::Refuted),
            None => ending.map(|()| Verdict::Undecided),
        }
    }

    /// Frees the memory of the nodes that wait. Says whether it has branched since it last did.
    pub fn shed(&mut self) -> bool {
        self.open.iter_mut().filter_map(|node| node.relaxation.take()).count() > 1
    }
}

struct Prover<'e, 'a> {
    matrix: &'e Arc<Matrix<'a>>,
    budget: usize,
    bound: &'e AtomicUsize,
    cover: OnceLock<Vec<u32>>,
    pace: &'e Pace<'a>,
}

impl<'a> Prover<'_, 'a> {
    fn expand(&self, node: &Node<'a>) -> Result<Vec<Node<'a>>, Stop> {
        let mut relaxation = match &node.relaxation {
            Some(relaxation) => relaxation.copy(self.pace)?,
            None => Relaxation::new(self.matrix, node.decision.as_deref(), self.pace)?,
        };
        let Relaxation { matrix, simplex, .. } = &mut relaxation;
        let before = simplex.objective();
        let status = simplex.solve(self.budget as f64 + MARGIN, PIVOTS_AT_A_TIME, self.pace)?;
        if node.decision.is_none() {
            self.bound.fetch_max(simplex.certificate().bound().max(0) as usize, Relaxed);
        }
        if status == Status::Paused && node.stalls < MOST_STALLS {
            let has_stalled = simplex.objective() < before + MARGIN && !self.pace.is_spent();
            let stalls = if has_stalled { node.stalls + 1 } else { 0 };
            let (decision, relaxation) = (node.decision.clone(), Some(relaxation));
            return Ok(vec![Node { decision, relaxation, stalls }]);
        }
        let Some(has_row) = self.tighten(matrix, simplex)? else { return Ok(Vec::new()) };
        let Relaxation { matrix, simplex, .. } = &relaxation;
        let mut split = None;
        if status == Status::Optimal {
            let used = simplex.solution().filter(|&(_, value)| value > 0.5);
            if self.offer(&relaxation, used.map(|(column, _)| column).collect()) {
                return Ok(Vec::new());
            }
            split = split::shared_by_costly_rows(matrix, simplex);
        }
        let Some(split) = split.or_else(|| split::half_a_row(matrix, simplex, &has_row)) else {
            // Each row has one column left, and each column a row.
            let allowed = matrix.columns.numbers().filter(|&column| is_allowed(simplex, column));
            self.offer(&relaxation, allowed.collect());
            return Ok(Vec::new());
        };
        let columns = relaxation.named(&split);
        let sides = [true, false].into_iter().zip(relaxation.branch(has_row, &split, self.pace)?);
        let child = |(has_one, relaxation)| {
            let decision =
                Decision { columns: columns.clone(), has_one, parent: node.decision.clone() };
            Node { decision: Some(Arc::new(decision)), relaxation: Some(relaxation), stalls: 0 }
        };
        Ok(sides.map(child).collect())
    }

    /// Forbids the columns that are too costly or dominated, and gives the rows that still matter.
    /// Gives nothing if the node is refuted.
    fn tighten(
        &self,
        matrix: &Matrix<'_>,
        simplex: &mut Simplex,
    ) -> Result<Option<Vec<bool>>, Stop> {
        let (certificate, budget) = (simplex.certificate(), self.budget as i64);
        if certificate.bound() > budget {
            return Ok(None);
        }
        let has_column = (matrix.columns.numbers()).map(|column| {
            is_allowed(simplex, column) && certificate.bound_with(column, 1) <= budget
        });
        let has_row = vec![true; matrix.rows.len()];
        let Some(remainder) = Remainder::of(matrix, has_row, has_column.collect(), self.pace)?
        else {
            return Ok(None);
        };
        let dropped =
            matrix.columns.numbers().filter(|&column| !remainder.has_column[column as usize]);
        dropped.for_each(|column| simplex.set_column_bounds(column, 0, 0));
        Ok(Some(remainder.has_row))
    }

    /// Keeps these columns as the answer, if they are one.
    fn offer(&self, relaxation: &Relaxation<'_>, columns: Vec<u32>) -> bool {
        let is_cover = columns.len() <= self.budget && relaxation.matrix.is_covered_by(&columns);
        if is_cover {
            self.cover.get_or_init(|| relaxation.named(&columns));
        }
        is_cover
    }
}
