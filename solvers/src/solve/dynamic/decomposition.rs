//! A branch decomposition of the columns: the order in which sets of them are merged.
//!
//! A *cluster* is a set of columns, and its *boundary* the rows that it shares with the rest. Two
//! greedy rules keep boundaries short. One merges the two clusters whose union has the shortest,
//! which suits most maps. The other lets one cluster take in the rest, as a scan does, which
//! suits long ones. A decomposition follows the first up to some width, and then the second.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::random::Rng;
use crate::solve::sparse_rows::SparseRows;

/// No merge may involve more rows than a table has bits for.
pub(in crate::solve) const WIDEST: usize = 128;
/// To join two entries.
pub(in crate::solve) const STEPS_FOR_A_PAIR: usize = 12;
/// As many rows of a boundary as an average column covers double a table about so many times.
const GROWTH: f64 = 2.3;
/// The rows that a merge closes rule out pairs of entries at this share of that rate.
const CLOSING: f64 = 0.4;
const STEPS_FOR_AN_ENTRY: f64 = 60.0;
/// The guess is about right for a scan, and so many times too high for the other rule.
const SCAN_PENALTY: f64 = 8.0;
/// In tables that keep every entry, each row of a boundary doubles them about so many times.
const FULL_GROWTH: f64 = 0.7;

/// Which columns have which rows.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Incidence<'m> {
    pub rows: &'m SparseRows,
    pub columns: &'m SparseRows,
    /// Whether few entries of its tables dominate others, as in a count.
    pub keeps_all: bool,
    /// The most rows that one merge may involve.
    pub widest: usize,
}

impl<'m> Incidence<'m> {
    pub fn new(rows: &'m SparseRows, columns: &'m SparseRows) -> Self {
        Self { rows, columns, keeps_all: false, widest: WIDEST }
    }
}

pub(in crate::solve) struct Decomposition {
    /// The clusters are the columns, and then the results of these merges in turn.
    pub merges: Vec<[u32; 2]>,
    /// The boundary of each cluster.
    pub boundaries: Vec<Vec<u32>>,
    /// The most rows that any merge involves.
    pub width: usize,
    /// A guess at the steps that its tables take.
    pub work: f64,
}

/// How to make one decomposition.
#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe {
    /// The scan starts once every merge would leave a longer boundary than this.
    pub scan_from: usize,
    /// Breaks ties.
    pub seed: u64,
}

impl Decomposition {
    /// Gives nothing if it would be too wide. There is at least one column.
    pub(super) fn new(
        matrix: Incidence<'_>,
        recipe: Recipe,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Self>, Stop> {
        let mut clusters = Clusters::new(matrix);
        let mut random = Rng::with_seed(recipe.seed);
        if recipe.scan_from > 0 {
            clusters.pair_up(recipe.scan_from, &mut random, pace)?;
        }
        let paired = std::mem::take(&mut clusters.decomposition.work);
        clusters.scan(matrix.keeps_all, &mut random, pace)?;
        let penalty = if matrix.keeps_all { 1.0 } else { SCAN_PENALTY };
        clusters.decomposition.work = paired + penalty * clusters.decomposition.work;
        Ok(clusters.is_within_reach().then_some(clusters.decomposition))
    }

    /// A bit for each row of a boundary. The rows that one merge involves have different ones.
    pub fn bits(&self, rows: usize) -> Vec<u8> {
        const NO_BIT: u8 = u8::MAX;
        let (Self { merges, boundaries, .. }, mut bits) = (self, vec![NO_BIT; rows]);
        // From the last merge back, each row that a merge closes gets a bit that is free there.
        for (&[one, _], boundary) in merges.iter().rev().zip(boundaries.iter().rev()) {
            let mut used: u128 = boundary.iter().map(|&row| 1 << bits[row as usize]).sum();
            for &row in &boundaries[one as usize] {
                if bits[row as usize] == NO_BIT {
                    bits[row as usize] = used.trailing_ones() as u8;
                    used |= 1 << used.trailing_ones();
                }
            }
        }
        bits
    }

    pub fn bytes(&self) -> usize {
        self.boundaries.iter().map(|boundary| 48 + size_of_val(&boundary[..])).sum()
    }
}

struct Clusters {
    decomposition: Decomposition,
    widest: usize,
    is_merged: Vec<bool>,
    /// A guess at the size of each cluster's table.
    sizes: Vec<f64>,
    /// How many times each row of a boundary doubles a table, as a rule.
    growth: f64,
    /// For each row, the clusters that have it on their boundary.
    holders: Vec<Vec<u32>>,
    /// How much shorter than both together each cluster's boundary with the one in hand is.
    savings: Vec<u32>,
    touched: Vec<u32>,
}

impl Clusters {
    fn new(matrix: Incidence<'_>) -> Self {
        let shared = |rows: &[u32]| {
            Vec::from_iter(rows.iter().copied().filter(|&row| matrix.rows[row].len() > 1))
        };
        let boundaries = Vec::from_iter(matrix.columns.iter().map(shared));
        let count = boundaries.len();
        Self {
            decomposition: Decomposition { merges: Vec::new(), boundaries, width: 0, work: 0.0 },
            widest: matrix.widest,
            is_merged: vec![false; count],
            sizes: vec![2.0; count],
            growth: match matrix.keeps_all {
                true => FULL_GROWTH,
                false => (GROWTH * count as f64 / matrix.rows.entry_count() as f64).min(0.6),
            },
            holders: matrix.rows.iter().map(<[u32]>::to_vec).collect(),
            savings: vec![0; 2 * count],
            touched: Vec::new(),
        }
    }

    fn is_within_reach(&self) -> bool {
        self.decomposition.width <= self.widest
    }

    /// Merges the two clusters whose union has the shortest boundary, for as long as it is no
    /// longer than this. The heap holds each cluster's best partner, as it was at the time.
    fn pair_up(
        &mut self,
        longest: usize,
        random: &mut Rng,
        pace: &mut Pace<'_>,
    ) -> Result<(), Stop> {
        let mut pairs = BinaryHeap::new();
        let mut unpaired = 0..self.sizes.len() as u32;
        while self.is_within_reach() {
            for cluster in unpaired {
                let mut best = (usize::MAX, 0, cluster);
                pace.step(self.visit_neighbours(cluster, |other, width| {
                    if width <= best.0 {
                        best = best.min((width, random.u32(..), other));
                    }
                }))?;
                pairs.extend((best.0 <= longest).then_some(Reverse((best, cluster))));
            }
            let Some(Reverse(((.., other), one))) = pairs.pop() else { break };
            unpaired = match (self.is_merged[one as usize], self.is_merged[other as usize]) {
                (true, _) => 0..0,
                (false, true) => one..one + 1,
                (false, false) => {
                    let union = self.merge(one, other);
                    union..union + 1
                }
            };
        }
        Ok(())
    }

    /// Lets one cluster take in the rest, each time the neighbour that lengthens its boundary
    /// least, and of equals the one that has waited longest. If it starts `at_an_end`, then in a
    /// corridor it has one front and not two.
    fn scan(&mut self, at_an_end: bool, random: &mut Rng, pace: &mut Pace<'_>) -> Result<(), Stop> {
        let left = Vec::from_iter((0..self.sizes.len()).filter(|&it| !self.is_merged[it]));
        let shortness = |&cluster: &usize| self.decomposition.boundaries[cluster].len();
        let sample = (0..1 << random.u32(..8)).map(|_| left[random.usize(..left.len())]);
        let mut front = sample.min_by_key(shortness).unwrap_or(left[0]) as u32;
        if at_an_end {
            front = self.farthest_from(front, pace)?;
        }
        let mut others = left.iter().map(|&cluster| cluster as u32);
        let mut met_at = vec![usize::MAX; self.savings.len()];
        for turn in 1..left.len() {
            let mut best = (usize::MAX, 0, front);
            pace.step(self.visit_neighbours(front, |other, width| {
                let met_at = &mut met_at[other as usize];
                *met_at = turn.min(*met_at);
                best = best.min((width, *met_at, other));
            }))?;
            if best.2 == front {
                let is_left = |&other: &u32| other != front && !self.is_merged[other as usize];
                let other = others.find(is_left).expect("each turn has a cluster");
                best.2 = self.farthest_from(other, pace)?;
            }
            front = self.merge(front, best.2);
            if !self.is_within_reach() {
                break;
            }
        }
        Ok(())
    }

    /// The last cluster of a breadth-first search.
    fn farthest_from(&mut self, start: u32, pace: &mut Pace<'_>) -> Result<u32, Stop> {
        let (mut queue, mut done) = (vec![start], 0);
        let mut seen = FxHashSet::from_iter([start]);
        while let Some(&cluster) = queue.get(done) {
            pace.step(self.visit_neighbours(cluster, |other, _| {
                queue.extend(seen.insert(other).then_some(other));
            }))?;
            done += 1;
        }
        Ok(queue[done - 1])
    }

    /// Visits each cluster that shares a row with one, with the length of their union's boundary.
    /// Gives the steps taken.
    fn visit_neighbours(&mut self, cluster: u32, mut visit: impl FnMut(u32, usize)) -> usize {
        let boundaries = &self.decomposition.boundaries;
        let mut steps = 0;
        for &row in &boundaries[cluster as usize] {
            let holders = &self.holders[row as usize];
            steps += holders.len();
            for &other in holders.iter().filter(|&&other| other != cluster) {
                self.touched.extend((self.savings[other as usize] == 0).then_some(other));
                self.savings[other as usize] += if holders.len() == 2 { 2 } else { 1 };
            }
        }
        steps = 4 * steps + 8 * self.touched.len() + 200;
        for other in self.touched.drain(..) {
            let both = boundaries[cluster as usize].len() + boundaries[other as usize].len();
            visit(other, both - std::mem::take(&mut self.savings[other as usize]) as usize);
        }
        steps
    }

    fn merge(&mut self, one: u32, other: u32) -> u32 {
        let Decomposition { merges, boundaries, width, work } = &mut self.decomposition;
        let union = boundaries.len() as u32;
        let (mut boundary, mut closed) = (Vec::new(), 0);
        for &row in boundaries[one as usize].iter().chain(&boundaries[other as usize]) {
            let holders = &mut self.holders[row as usize];
            if holders.last().is_some_and(|&last| last != union) {
                holders.retain(|&holder| holder != one && holder != other);
                if holders.is_empty() {
                    closed += 1;
                } else {
                    holders.push(union);
                    boundary.push(row);
                }
            }
        }
        let pairs = self.sizes[one as usize] * self.sizes[other as usize];
        let size = pairs.min(2.0 * (self.growth * boundary.len() as f64).exp2());
        let fitting = pairs * (-CLOSING * self.growth * f64::from(closed)).exp2();
        *work += STEPS_FOR_A_PAIR as f64 * fitting + (STEPS_FOR_AN_ENTRY + size / 256.0) * size;
        *width = (*width).max(boundary.len() + closed as usize);
        merges.push([one, other]);
        boundaries.push(boundary);
        self.sizes.push(size);
        self.is_merged.push(false);
        (self.is_merged[one as usize], self.is_merged[other as usize]) = (true, true);
        union
    }
}
