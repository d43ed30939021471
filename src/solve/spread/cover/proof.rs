//! Branch and bound: finds a cover within the budget, or proves that there is none.
//!
//! Each node is a smaller set cover problem with the basis of its parent. Its linear relaxation
//! may refute it, and else rules out the columns that cost too much. Dominance shrinks what is
//! left. Then a few [`split`]s are tried for some pivots each, and the node branches on the one
//! that raises both sides' bounds most. One side gains the split as a row, and the other loses its
//! columns, so no cover is lost and each side has fewer.

use std::sync::{Arc, OnceLock};

use super::Verdict;
use super::dominance::Remainder;
use super::matrix::{Matrix, new_numbers};
use super::simplex::{Simplex, Status};
use super::split;
use crate::model::Stop;
use crate::solve::spread::effort::Effort;
use crate::solve::spread::explore::explore;
use crate::solve::{Context, Reservation};

/// A bound must pass the budget by this much, which is far more than its rounding.
const MARGIN: f64 = 1e-5;
/// A node that needs more pivots than this goes back on the stack, so that the proof can pause.
const PIVOTS_AT_A_TIME: usize = 200;
const SPLITS_TRIED: usize = 8;
const PIVOTS_FOR_A_TRIAL: usize = 25;

pub(super) struct Proof<'a> {
    budget: usize,
    open: Vec<Node<'a>>,
}

struct Node<'a> {
    matrix: Arc<Matrix<'a>>,
    /// Each column's number at the root.
    names: Arc<[u32]>,
    simplex: Simplex,
    /// How often it has gone back on the stack without a rise in its objective.
    stalls: u32,
    _memory: Reservation<'a>,
}

impl<'a> Proof<'a> {
    pub fn new(
        matrix: &Arc<Matrix<'a>>,
        budget: usize,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let names = matrix.columns.numbers().collect();
        Ok(Self { budget, open: vec![Node::new(matrix, &names, Simplex::new(matrix), context)?] })
    }

    pub fn advance(&mut self, effort: &Effort<'a>) -> Result<Verdict, Stop> {
        let prover = Prover { budget: self.budget, cover: OnceLock::new(), effort };
        let pause = || prover.cover.get().is_some() || effort.is_spent();
        explore(&mut self.open, effort, pause, |_| Some(|node: &Node<'a>| prover.expand(node)))?;
        Ok(match prover.cover.into_inner() {
            Some(cover) => Verdict::Cover(cover),
            None if self.open.is_empty() => Verdict::Refuted,
            None => Verdict::Undecided,
        })
    }
}

impl<'a> Node<'a> {
    fn new(
        matrix: &Arc<Matrix<'a>>,
        names: &Arc<[u32]>,
        simplex: Simplex,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let _memory = context.reserve(2 * simplex.bytes() + size_of_val(&**names))?;
        Ok(Self { matrix: matrix.clone(), names: names.clone(), simplex, stalls: 0, _memory })
    }

    fn with(&self, simplex: Simplex, context: &'a Context) -> Result<Self, Stop> {
        Self::new(&self.matrix, &self.names, simplex, context)
    }
}

struct Prover<'e, 'a> {
    budget: usize,
    cover: OnceLock<Vec<u32>>,
    effort: &'e Effort<'a>,
}

impl<'a> Prover<'_, 'a> {
    fn limit(&self) -> f64 {
        self.budget as f64 + MARGIN
    }

    fn expand(&self, node: &Node<'a>) -> Result<Vec<Node<'a>>, Stop> {
        let (matrix, mut simplex) = (&*node.matrix, node.simplex.clone());
        let status = simplex.solve(matrix, self.limit() + MARGIN, PIVOTS_AT_A_TIME, self.effort)?;
        if status == Status::OutOfPivots && node.stalls < 4 {
            let has_risen = simplex.objective() > node.simplex.objective() + MARGIN;
            let stalls = if has_risen { 0 } else { node.stalls + 1 };
            return Ok(vec![Node { stalls, ..node.with(simplex, self.effort.context)? }]);
        }
        let Some(has_row) = self.tighten(matrix, &mut simplex)? else { return Ok(Vec::new()) };
        let mut splits = Vec::new();
        if status == Status::Optimal {
            let used = simplex
                .solution()
                .filter(|&(column, value)| value > 0.5 && node.simplex.is_allowed(column));
            if self.offer(node, used.map(|(column, _)| column).collect()) {
                return Ok(Vec::new());
            }
            splits = split::promising(matrix, &simplex, SPLITS_TRIED);
        }
        if splits.is_empty() {
            splits.extend(split::plain(matrix, &simplex, &has_row));
        }
        if splits.is_empty() {
            // Each row has one column left, and each column a row.
            let allowed = matrix.columns.numbers().filter(|&column| simplex.is_allowed(column));
            self.offer(node, allowed.collect());
            return Ok(Vec::new());
        }
        self.branch(&self.compact(node, &simplex, has_row, &splits)?, splits.len())
    }

    /// Forbids the columns that are too dear or dominated, and gives the rows that still matter.
    /// Gives nothing if the node is refuted.
    fn tighten(
        &self,
        matrix: &Matrix<'_>,
        simplex: &mut Simplex,
    ) -> Result<Option<Vec<bool>>, Stop> {
        let certificate = simplex.certificate(matrix);
        let room = self.limit() - certificate.bound;
        if room < 0.0 {
            return Ok(None);
        }
        let has_row = matrix.rows.numbers().map(|row| simplex.is_required(row)).collect();
        let has_column = (0..)
            .zip(&certificate.penalties)
            .map(|(column, &penalty)| simplex.is_allowed(column) && penalty <= room);
        let Some(remainder) = Remainder::of(matrix, has_row, has_column.collect(), self.effort)?
        else {
            return Ok(None);
        };
        let dropped =
            matrix.columns.numbers().filter(|&column| !remainder.has_column[column as usize]);
        dropped.for_each(|column| simplex.forbid(column));
        Ok(Some(remainder.has_row))
    }

    /// Keeps these columns as the answer, if they are one.
    fn offer(&self, node: &Node<'_>, columns: Vec<u32>) -> bool {
        let is_cover = columns.len() <= self.budget
            && node.matrix.is_covered_by(&columns, |row| node.simplex.is_required(row));
        if is_cover {
            self.cover.get_or_init(|| {
                columns.iter().map(|&column| node.names[column as usize]).collect()
            });
        }
        is_cover
    }

    /// The node without what neither matters nor is in the kernel, and with the splits as its last
    /// rows, none of them required yet.
    fn compact(
        &self,
        node: &Node<'a>,
        simplex: &Simplex,
        mut has_row: Vec<bool>,
        splits: &[Vec<u32>],
    ) -> Result<Node<'a>, Stop> {
        let (matrix, context) = (&node.matrix, self.effort.context);
        let mut has_column: Vec<bool> =
            matrix.columns.numbers().map(|column| simplex.is_allowed(column)).collect();
        simplex.solution().for_each(|(column, _)| has_column[column as usize] = true);
        simplex.prices().for_each(|(row, _)| has_row[row as usize] = true);
        let marked =
            |marks: &[bool]| (0..marks.len() as u32).filter(|&at| marks[at as usize]).collect();
        let (rows, columns): (Vec<u32>, Vec<u32>) = (marked(&has_row), marked(&has_column));
        let numbers = new_numbers(&columns, has_column.len());
        let mut lists = matrix.renumbered_rows(&rows, &numbers);
        splits
            .iter()
            .for_each(|split| lists.push(split.iter().map(|&column| numbers[column as usize])));
        self.effort.spend(4 * matrix.size())?;
        let names = columns.iter().map(|&column| node.names[column as usize]).collect();
        let matrix = Arc::new(Matrix::new(lists, columns.len(), context)?);
        Node::new(&matrix, &names, simplex.restricted(&rows, &columns, splits.len()), context)
    }

    /// The sides of the best of the splits, but for those that are refuted already.
    fn branch(&self, node: &Node<'a>, splits: usize) -> Result<Vec<Node<'a>>, Stop> {
        let matrix = &*node.matrix;
        let (mut best, mut best_score) = (Vec::new(), f64::NEG_INFINITY);
        for split in matrix.rows.numbers().skip(matrix.rows.len() - splits) {
            let (mut with, mut without) = (node.simplex.clone(), node.simplex.clone());
            with.require(split, matrix);
            matrix.rows[split].iter().for_each(|&column| without.forbid(column));
            let mut sides = Vec::new();
            for mut side in [without, with] {
                side.solve(matrix, self.limit() + MARGIN, PIVOTS_FOR_A_TRIAL, self.effort)?;
                if side.objective() <= self.limit()
                    || side.certificate(matrix).bound <= self.limit()
                {
                    sides.push(side);
                }
            }
            if sides.len() < 2 {
                best = sides;
                break;
            }
            let rise = |side: &Simplex| (side.objective() - node.simplex.objective()).max(1e-4);
            let score = sides.iter().map(rise).product();
            if score > best_score {
                (best, best_score) = (sides, score);
            }
        }
        // The side with more room goes last, to be searched first.
        best.sort_by(|a, b| b.objective().total_cmp(&a.objective()));
        best.into_iter().map(|side| node.with(side, self.effort.context)).collect()
    }
}
