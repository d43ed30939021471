//! Counts each net of a matching at its canonical form.
//!
//! Foldings into both solids are ordered by their start, then by the edges of the first solid that
//! their matching crosses, and then by those that are joins. A net is folded again in all its ways,
//! and counts only if no symmetric image of any is greater than the way that it came from. The
//! search leaves out only matchings that lose in this order.

use super::flattener::Flattener;
use super::product::{Link, Product, Start};
use crate::geometry::Cell;
use crate::model::Stop;
use crate::solve::fold::atlas::{Atlas, Pose};
use crate::solve::fold::chain::Chain;
use crate::solve::fold::cutter::Rules;
use crate::solve::fold::frame::{HEADINGS, Heading};
use crate::solve::fold::nets::NetPuzzle;
use crate::solve::fold::nets::chart::EdgeSet;
use crate::solve::fold::nets::results::{Found, Results};
use crate::solve::fold::paper::Paper;

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub problem: NetPuzzle<'a>,
    pub product: &'a Product<'a>,
    pub results: &'a Results<'a>,
}

/// For each face of the first solid, the pose on the second of a square that is upright there.
struct Matching(Vec<Pose>);

impl Judge<'_> {
    #[cold]
    pub fn judge(
        &self,
        links: &[Link],
        start: &Start,
        flattener: &mut Flattener,
    ) -> Result<(), Stop> {
        let mut matching = Matching(vec![Pose::default(); links.len()]);
        for (face, pose) in links.iter().map(|&link| self.product.square(link, start)) {
            matching.0[face] = pose;
        }
        let symmetries = &self.product.chart.symmetries;
        let own = (start.pose, self.crossed(&matching, &symmetries[0]));
        let is_greater = |symmetry: &Vec<Pose>| {
            let start = self.start(&matching, symmetry);
            start > own.0 || start == own.0 && self.crossed(&matching, symmetry) > own.1
        };
        if symmetries[1..].iter().any(is_greater) {
            return Ok(());
        }
        let crossed = |face| {
            HEADINGS
                .filter(|&heading| self.crosses(&matching, face, heading))
                .map(|edge| 1 << edge)
                .sum()
        };
        flattener.flatten(crossed, &mut |squares| self.hand_in(squares, &matching, own))
    }

    fn hand_in(
        &self,
        squares: &[(Cell, Pose)],
        matching: &Matching,
        own: (Pose, EdgeSet),
    ) -> Result<(), Stop> {
        self.results.check()?;
        let paper = &Paper::new(squares.iter().map(|&(cell, _)| cell), self.problem.context)?;
        let on_first = squares.iter().map(|&(_, pose)| pose);
        let on_second =
            on_first.clone().map(|pose| self.product.turned(pose, matching.0[pose.face()]));
        let mut found = Found { paper, poses: vec![on_first.collect(), on_second.collect()] };
        if self.is_canonical(&found, own)? && self.fold_further_solids(&mut found)? {
            self.results.add_from_census(&found)?;
        }
        Ok(())
    }

    fn is_canonical(
        &self,
        found: &Found,
        (own_start, own_crossed): (Pose, EdgeSet),
    ) -> Result<bool, Stop> {
        let (chart, atlases, paper) = (self.product.chart, &self.problem.atlases[..2], found.paper);
        let own_joins = chart.join_set(
            paper,
            &found.held_joins(atlases),
            &found.poses[0],
            &chart.symmetries[0],
        );
        let mut chain = self.chain(paper, atlases)?;
        while chain.advance()? {
            let (joins, poses) = (chain.held_joins(), chain.poses(0));
            let mut matching = Matching(vec![Pose::default(); poses.len()]);
            for (&on_first, on_second) in poses.iter().zip(chain.poses(1)) {
                matching.0[on_first.face()] = self.product.uprighted(on_first, on_second);
            }
            for symmetry in &chart.symmetries {
                let start = self.start(&matching, symmetry);
                // The same start and joins are the same way.
                let wins_tie = || {
                    let joins = chart.join_set(paper, &joins, &poses, symmetry);
                    joins != own_joins
                        && (self.crossed(&matching, symmetry), joins) > (own_crossed, own_joins)
                };
                if start > own_start || start == own_start && wins_tie() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether the squares on both sides of an edge of the first solid are joined on the second.
    fn crosses(&self, matching: &Matching, face: usize, heading: Heading) -> bool {
        let (beyond, pose) = self.product.step(face, matching.0[face], heading);
        matching.0.get(beyond) == Some(&pose)
    }

    /// The image of the edges that a matching crosses.
    fn crossed(&self, matching: &Matching, symmetry: &[Pose]) -> EdgeSet {
        let edges =
            (0..matching.0.len()).flat_map(|face| HEADINGS.map(move |heading| (face, heading)));
        let crossed = edges.filter(|&(face, heading)| self.crosses(matching, face, heading));
        let image = |(face, heading)| (symmetry[Pose::upright(face).0 as usize], heading);
        self.product.chart.edge_set(crossed.map(image))
    }

    /// The start from which the search would grow the image of a matching.
    fn start(&self, matching: &Matching, symmetry: &[Pose]) -> Pose {
        let root = self.product.chart.root.face();
        let mut images = symmetry.iter().step_by(8).zip(&matching.0);
        let (&on_first, &on_second) =
            images.find(|(on_first, _)| on_first.face() == root).expect("a symmetry is onto");
        self.product.standard(self.product.uprighted(on_first, on_second))
    }

    /// Gives the net poses on the solids after the first two, if it folds into them too.
    fn fold_further_solids(&self, found: &mut Found) -> Result<bool, Stop> {
        let atlases = self.problem.atlases;
        if atlases.len() > found.poses.len() {
            let mut chain = self.chain(found.paper, atlases)?;
            if !chain.advance()? {
                return Ok(false);
            }
            found.poses = (0..atlases.len()).map(|solid| chain.poses(solid)).collect();
        }
        Ok(true)
    }

    fn chain<'b>(&'b self, paper: &'b Paper, atlases: &'b [&Atlas]) -> Result<Chain<'b>, Stop> {
        let rules = Rules { allows_cuts: self.problem.allows_cuts, allows_printed_side_in: true };
        Chain::new(paper, atlases, rules, self.problem.context)
    }
}
