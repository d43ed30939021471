//! Isomorph rejection by canonical form (see McKay, "Isomorph-free exhaustive generation", J.
//! Algorithms 26, 1998): decides whether a net that the census has grown is to be counted here.
//! Only finished nets get the full test.
//!
//! The census grows a polyomino once for each way to fold it, and for each symmetry of the solid.
//! A way is known by the edges of the solid that are joins, which fix the polyomino. The net counts
//! at its greatest way, its *canonical form*. So no net needs to be remembered, and each belongs to
//! exactly one job.
//!
//! Without cuts, most nets fold in just one way. Walking them from the other starts shows it
//! within a few squares, and the walks that failed among squares that have not moved since are
//! not repeated. Every other net is folded again in all its ways.

use super::NetPuzzle;
use super::chart::Chart;
use super::moves::Move;
use super::results::{Found, Results};
use crate::model::Stop;
use crate::solve::fold::atlas::Pose;
use crate::solve::fold::cutter::{Cutter, Rules};
use crate::solve::fold::frame::Heading;
use crate::solve::fold::paper::Paper;

pub(super) struct Canonical<'a> {
    problem: NetPuzzle<'a>,
    chart: &'a Chart<'a>,
    results: &'a Results<'a>,
    /// In the order laid.
    squares: Vec<Square>,
    /// How many of them are as they were when the rivals were last walked.
    unchanged: usize,
    /// The other starts of the solid, each with the square at which its last walk failed.
    rivals: Vec<(Pose, usize)>,
    rival_poses: Vec<Pose>,
    /// Nets that the results have yet to be told of, if they only count.
    uncounted: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Square {
    pub made: Move,
    /// An earlier square, and the heading that leads from there to this one.
    pub joined_to: usize,
    pub heading: Heading,
}

impl<'a> Canonical<'a> {
    pub fn new(problem: NetPuzzle<'a>, chart: &'a Chart<'a>, results: &'a Results<'a>) -> Self {
        let (first, area) = (chart.atlas, chart.area());
        let rivals = first.starts().iter().filter(|&&start| start != first.standard(chart.root));
        Self {
            problem,
            chart,
            results,
            squares: vec![Square { made: Move::NONE, joined_to: 0, heading: 0 }; area],
            unchanged: 0,
            rivals: rivals.map(|&start| (start, area)).collect(),
            rival_poses: vec![Pose::default(); area],
            uncounted: 0,
        }
    }

    /// Takes note of the square that is laid after this many others.
    #[inline(always)]
    pub fn note(&mut self, earlier: usize, square: Square) {
        self.squares[earlier] = square;
        self.unchanged = self.unchanged.min(earlier);
    }

    /// Hands in the finished net if this way is canonical. The growth has seen no greater image of
    /// the joins in their prefix, and says whether it saw an equal one.
    pub fn judge(&mut self, has_tie: bool) -> Result<(), Stop> {
        let is_only_way = !self.problem.allows_cuts && !has_tie && self.all_rivals_overlap();
        if is_only_way && self.results.only_counts() {
            self.uncounted += 1;
            return Ok(());
        }
        self.results.check()?;
        let mut moves: Vec<Move> = self.squares.iter().map(|square| square.made).collect();
        moves.sort_unstable_by_key(|made| made.place());
        let paper = Paper::new(
            moves.iter().map(|made| self.chart.cell(made.place())),
            self.problem.context,
        )?;
        let poses = vec![moves.iter().map(|made| made.pose()).collect()];
        let found = Found { paper: &paper, poses };
        if !is_only_way && self.has_greater_way(&found)? {
            return Ok(());
        }
        self.results.add_from_census(&found)
    }

    fn all_rivals_overlap(&mut self) -> bool {
        let unchanged = std::mem::replace(&mut self.unchanged, self.squares.len());
        let (steps, poses) = (&self.chart.steps, &mut self.rival_poses);
        let mut all_overlap = true;
        for (start, failure) in self.rivals.iter_mut().filter(|(_, failure)| *failure >= unchanged)
        {
            let lid = 1u128 << self.squares.len();
            let mut covered = lid | 1 << start.face();
            (poses[0], *failure) = (*start, self.squares.len());
            for (number, square) in self.squares.iter().enumerate().skip(1) {
                let pose = steps[poses[square.joined_to].0 as usize][square.heading].pose();
                if covered >> pose.face() & 1 == 1 {
                    *failure = number;
                    break;
                }
                covered |= 1 << pose.face();
                poses[number] = pose;
            }
            all_overlap &= *failure < self.squares.len();
        }
        all_overlap
    }

    fn has_greater_way(&self, found: &Found) -> Result<bool, Stop> {
        let (chart, paper, NetPuzzle { atlases, allows_cuts, context }) =
            (self.chart, found.paper, self.problem);
        let own = chart.join_set(
            paper,
            &found.held_joins(atlases),
            &found.poses[0],
            &chart.symmetries[0],
        );
        let rules = Rules { allows_cuts, allows_printed_side_in: true };
        let mut cutter = Cutter::new(paper, chart.atlas, paper.joins().clone(), rules, context)?;
        while cutter.advance()? {
            let (joins, poses) = (cutter.held_joins(), cutter.poses());
            if chart
                .symmetries
                .iter()
                .any(|image| chart.join_set(paper, &joins, &poses, image) > own)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Drop for Canonical<'_> {
    fn drop(&mut self) {
        self.results.add_count(self.uncounted);
    }
}
