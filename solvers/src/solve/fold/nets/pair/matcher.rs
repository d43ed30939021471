//! Redelmeier's method in the product of two surfaces: grows every connected matching.
//!
//! For the problem, see Xu, Horiyama, Shirakawa and Uehara, "Common developments of three
//! incongruent boxes of area 30", LNCS 9076, 2015. Unlike their searches, this one is depth first
//! throughout and stores no nets.
//!
//! A link is *open* from when a neighbour is laid until one of its faces is taken. The search picks
//! the open link nearest the root, and either lays it or closes it for good. A branch ends when a
//! free face of either solid cannot be reached from an open link. All could be before the last
//! change, so the flood stops once it has the faces beside that change.

use super::flattener::Flattener;
use super::judge::Judge;
use super::product::{Link, Start};
use crate::model::Stop;
use crate::solve::fold::atlas::Pose;
use crate::solve::fold::frame::HEADINGS;
use crate::solve::fold::nets::census::{Jobs, Split};
use crate::solve::fold::nets::chart::Chart;
use crate::solve::fold::nets::face_set::{FaceSet, Surroundings};
use crate::solve::pace::Pace;

/// Each open link crosses its own edge of the first solid, and there are fewer edges than this.
const MOST_OPEN: usize = 256;
const LINKS: usize = 1 << 16;

pub(super) struct Matcher<'a, S, const BYTES: usize> {
    judge: Judge<'a>,
    flattener: Flattener<'a>,
    start: &'a Start,
    neighbours: &'a [[Link; 4]],
    surroundings: [Surroundings<S, BYTES>; 2],
    /// For each link, whether a neighbour is laid. It is opened only by the first.
    is_offered: Box<[bool; LINKS]>,
    laid: Vec<Link>,
    /// For each number of links laid, the open ones.
    open: Vec<[Link; MOST_OPEN]>,
    /// Up to this many links, a matching may be a job or lose to a symmetry.
    shallow: usize,
    jobs: Jobs<'a>,
    pace: Pace<'a>,
}

impl<'a, S: FaceSet, const BYTES: usize> Matcher<'a, S, BYTES> {
    pub fn new(judge: Judge<'a>, split: &'a Split) -> Self {
        let (product, area, context) = (judge.product, judge.problem.area(), judge.problem.context);
        Self {
            start: &product.starts[0],
            neighbours: &[],
            surroundings: [
                Surroundings::new(product.chart.atlas, |face| product.ranks[face]),
                Surroundings::new(product.second, |face| face),
            ],
            is_offered: Box::new([false; LINKS]),
            laid: vec![Link(0); area],
            open: vec![[Link(0); MOST_OPEN]; area + 1],
            shallow: split.depth.max(area / 3),
            jobs: Jobs::new(split, context),
            pace: Pace::new(context),
            flattener: Flattener::new(product.chart, judge.problem.allows_cuts, Pace::new(context)),
            judge,
        }
    }

    /// About what one worker takes.
    pub fn bytes(chart: &Chart) -> usize {
        let open = chart.area() * size_of::<[Link; MOST_OPEN]>();
        LINKS + open + Flattener::bytes(chart) + 2 * BYTES * size_of::<[S; 256]>()
    }

    /// Does the jobs that it gets, and gives the number that there are.
    pub fn run(mut self) -> Result<usize, Stop> {
        let product = self.judge.product;
        for start in &product.starts {
            self.judge.results.check()?;
            (self.start, self.neighbours) = (start, product.neighbours(start));
            self.open[0][0] = product.link(product.chart.root.face(), start.pose);
            self.branch(0, 1, [S::of(0..product.chart.area()); 2])?;
        }
        Ok(self.jobs.met())
    }

    /// With so many links laid and open, lays each open one in turn and then closes it.
    fn branch(&mut self, laid: usize, mut open: usize, free: [S; 2]) -> Result<(), Stop> {
        self.pace.step_with(2, || self.judge.results.check())?;
        loop {
            let links = &mut self.open[laid];
            let ranked =
                links[..open].iter().zip(0..).map(|(link, at)| u64::from(link.0) << 8 | at);
            let nearest = usize::from(ranked.fold(u64::MAX, u64::min) as u8);
            open -= 1;
            let made = links[nearest];
            links[nearest] = links[open % MOST_OPEN];
            let others = self.lay(made, laid, open, free)?;
            if open == 0 || !self.reaches(others, faces_of(made), free) {
                return Ok(());
            }
        }
    }

    /// Searches all that follows from laying a link, and gives the faces of the other open ones.
    ///
    /// Which links stay open is too hard to predict, so each is written, and the length grows only
    /// if it is to be kept.
    #[inline(always)]
    fn lay(&mut self, made: Link, laid: usize, open: usize, free: [S; 2]) -> Result<[S; 2], Stop> {
        let own = faces_of::<S>(made);
        let free = both(|solid| free[solid] & !own[solid]);
        let is_free = |link: Link| free[0].has(link.faces()[0]) & free[1].has(link.faces()[1]);
        let [.., before, after] = &mut self.open[..laid + 2] else { return Err(Stop::Unverified) };
        let (mut kept, mut others, mut reached) = (0, [S::EMPTY; 2], [S::EMPTY; 2]);
        let mut write = |link: Link, is_kept: bool| {
            after[kept % MOST_OPEN] = link;
            kept += usize::from(is_kept);
            reached = both(|solid| reached[solid] | S::from(is_kept) << link.faces()[solid]);
        };
        for &link in &before[..open] {
            write(link, is_free(link));
            others = both(|solid| others[solid] | S::only(link.faces()[solid]));
        }
        let onward = self.neighbours[made.index()];
        for link in onward {
            write(link, is_free(link) & !self.is_offered[link.index()]);
        }
        self.laid[laid] = made;
        let around = |solid: usize| self.surroundings[solid].of_one(made.faces()[solid]);
        let doubted = both(|solid| (around(solid) | others[solid]) & free[solid]);
        if kept == 0 {
            if free[0] == S::EMPTY {
                self.judge.judge(&self.laid, self.start, &mut self.flattener)?;
            }
        } else if self.reaches(reached, doubted, free)
            && (laid >= self.shallow || self.is_wanted(laid + 1, kept))
        {
            let was_offered = onward.map(|link| self.is_offered[link.index()]);
            onward.iter().for_each(|link| self.is_offered[link.index()] = true);
            self.branch(laid + 1, kept, free)?;
            for (link, was_offered) in onward.into_iter().zip(was_offered) {
                self.is_offered[link.index()] = was_offered;
            }
        }
        Ok(others)
    }

    /// Whether floods over the free faces lead from some to all of some others, on both solids.
    #[inline(always)]
    fn reaches(&self, mut reached: [S; 2], wanted: [S; 2], free: [S; 2]) -> bool {
        loop {
            let next = both(|solid| self.surroundings[solid].of(reached[solid]) & free[solid]);
            let is_short = both(|solid| wanted[solid] & !next[solid] != S::EMPTY);
            let is_stuck = both(|solid| is_short[solid] & (next[solid] == reached[solid]));
            if is_stuck[0] | is_stuck[1] | !(is_short[0] | is_short[1]) {
                return !(is_stuck[0] | is_stuck[1]);
            }
            reached = next;
        }
    }

    #[cold]
    fn is_wanted(&mut self, laid: usize, open: usize) -> bool {
        !self.is_outdone(&self.laid[..laid], &self.open[laid][..open]) && self.jobs.is_own(laid)
    }

    /// Whether a symmetry that keeps the start is sure to map the edges that the matching crosses
    /// to a greater set. Then the judge would count none of its nets. Only the first 64 are seen.
    fn is_outdone(&self, laid: &[Link], open: &[Link]) -> bool {
        let product = self.judge.product;
        let bit =
            |pose, heading| (1u64 << 63).unbounded_shr(product.chart.edge(pose, heading) as u32);
        let edges = laid.iter().flat_map(|link| {
            let pose = Pose::upright(product.chart.order[link.faces()[0]]);
            HEADINGS.map(move |heading| (pose, heading, self.neighbours[link.index()][heading]))
        });
        self.start.symmetries.iter().any(|&symmetry| {
            let (mut image, mut possible) = (0, u64::MAX);
            for (pose, heading, beyond) in edges.clone() {
                if laid.contains(&beyond) {
                    image |= bit(product.chart.symmetries[symmetry][pose.0 as usize], heading);
                } else if !open.contains(&beyond) {
                    possible &= !bit(pose, heading);
                }
            }
            image > possible
        })
    }
}

#[inline(always)]
fn both<T>(on: impl Fn(usize) -> T) -> [T; 2] {
    [on(0), on(1)]
}

#[inline(always)]
fn faces_of<S: FaceSet>(link: Link) -> [S; 2] {
    both(|solid| S::only(link.faces()[solid]))
}
